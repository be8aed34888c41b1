"""Run only the part of a notebook that some names depend on, so that no demonstration is run."""

import ast
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

from sudoku.course.parsed import compiled, names_in
from sudoku.errors import SudokuError
from sudoku.running.guard import Guard
from sudoku.running.stops import what_happened

MAX_STEPS, MAX_SECONDS = 5_000_000, 30  # for one statement
_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
_CHANGE_A_BOARD = {"solve_in_place", "solve_recurse"}  # no other function of ours changes anything


def excerpt(statements: Sequence[ast.stmt], roots: Collection[ast.stmt]) -> list[ast.stmt]:
    """The `roots`, and each statement that sets or may change what they use."""
    names = {node: names_in(node) for node in statements}
    defined = [names[node] for node in statements if isinstance(node, _DEFINITIONS)]
    variables = {"random"}.union(*(names[n][1] for n in names if not isinstance(n, _DEFINITIONS)))
    ours = [n for n in names if isinstance(n, ast.ImportFrom) and str(n.module)[:6] == "sudoku"]
    shows = {"print", "display"}.union(*(names[node][1] for node in ours)) - _CHANGE_A_BOARD

    def through_functions(used: set[str]) -> set[str]:
        more = used.union(*(reads for reads, sets in defined if sets & used))
        return used if more == used else through_functions(more)

    kept: list[ast.stmt] = []
    needed: set[str] = set()
    while True:  # an answer reads its variables when it is checked, so after the last cell
        count, at_the_end = len(kept), set(needed)
        kept, live = [], set(needed)
        for node in reversed(statements):
            reads, sets = through_functions(names[node][0]), names[node][1]
            may_change = not (_only_shows(node, shows) or isinstance(node, _DEFINITIONS))
            is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
            if node in roots or is_star or sets & live or (may_change and reads & live & variables):
                kept.insert(0, node)
                live -= sets - at_the_end if isinstance(node, ast.Assign) else set()
                live |= reads
                needed |= reads if isinstance(node, _DEFINITIONS) else set()
        if len(kept) == count:
            return kept


def _only_shows(node: ast.stmt, shows: Collection[str]) -> bool:
    """A method may change its object even there, as in `print(rng.random())`."""
    call = node.value if isinstance(node, ast.Expr) else None
    if not isinstance(call, ast.Call) or ast.unparse(call.func) not in shows:
        return False
    calls = (inner for inner in ast.walk(call) if isinstance(inner, ast.Call))
    return not any(isinstance(inner.func, ast.Attribute) for inner in calls)


def run(statements: Iterable[ast.stmt], names: dict[str, Any]) -> None:
    """Under the guard, so that it ends and shows nothing."""
    for node in statements:
        guard = Guard(MAX_STEPS, max_seconds=MAX_SECONDS)
        outcome = guard.run(partial(exec, compiled(node), names))
        if not outcome.returned:
            raise SudokuError(f"Line {node.lineno} {what_happened(outcome)}.")
