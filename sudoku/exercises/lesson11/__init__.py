"""Assignment 11: the learner's own `Grid` and `Solver`, with a mark for each method."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ContextDecorator, ExitStack, suppress
from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any

from sudoku import backtracking, examples, rules
from sudoku import grid as package
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.exercise import Function, Names
from sudoku.exercises import boards
from sudoku.exercises.boards import board_with
from sudoku.exercises.lesson01 import full_cases
from sudoku.exercises.lesson11 import answers, mistakes, stand_ins
from sudoku.exercises.shared import (
    ZEN_TIP,
    BuiltInExercise,
    child_checks,
    search_checks,
    search_mistakes,
)
from sudoku.exercises.shared.near_solutions import fooling_boards
from sudoku.geometry import Board, Lists, cell_name, positions

_NOT_A_GRID = "<not a Grid>"
_SHOWN_LAST = 999  # a weight
_DOTS = bytes.maketrans(bytes(range(10)), b".123456789")


def _strings(board: Board) -> list[str]:
    return [bytes(row).translate(_DOTS).decode() for row in board]


def _grid_class(names: Names) -> Any:
    """The learner's Grid. If its cell did not even run, the Solver is marked with ours."""
    theirs = names.get("Grid")
    is_theirs = isinstance(theirs, type) and theirs is not package.Grid
    return theirs if is_theirs else _lent_grid_class()


@cache
def _lent_grid_class() -> type:
    """The given methods with the stand-ins, since a student's edition may have no models."""
    given = EXERCISES[0].model.__globals__["Grid"]
    methods = {e.model.__name__: e.standin for e in EXERCISES if e.name.startswith("Grid.")}
    return type("Grid", (given,), methods)


def _values(grid: Any) -> Any:
    """A Grid is known by name, since running the cell again makes another class.

    A plain board becomes a tuple, which will do only where any form will.
    """
    if type(grid).__name__ == "Grid" and hasattr(grid, "values"):
        return grid.values
    return tuple(grid) if isinstance(grid, list) else _NOT_A_GRID


def _on_a_grid(use: Function) -> Function:
    """A drive that hands `use` the board as a Grid, and copies any change to it back."""

    def drive(names: Names, board: Lists, *more: Any) -> Any:
        grid = _grid_class(names)(_strings(board))
        if more and isinstance(more[-1], dict):  # from `_then_edited`
            grid.values, more = board_with({}, more[-1]["before"]), more[:-1]
            use(names, grid, *more)
            grid.values[:] = board_with({}, board)
        result = use(names, grid, *more)
        board[:] = grid.values
        return result

    return drive


def _then_edited(call: str, cases: Callable[[Random], Iterable[Case]]) -> Function:
    """One more case, on a grid that gave another result before its values were edited."""

    def with_one_more(rng: Random) -> list[Case]:
        some = list(cases(rng))
        before = next(case.args[0] for case in some if case.expected != some[1].expected)
        again = f"{call}  # again, after grid.values was edited"
        args = *some[1].args, {"before": before}
        return [*some, replace(some[1], args=args, call=again, weight=_SHOWN_LAST)]

    return with_one_more


class _Replacing(ExitStack, ContextDecorator):
    """A decorator, so that the method is put back by library code, which is never stopped."""

    def __init__(self, owner: type, name: str, method: Function) -> None:
        super().__init__()
        if name in vars(owner):
            self.callback(setattr, owner, name, vars(owner)[name])
        else:
            self.callback(delattr, owner, name)
        setattr(owner, name, method)


def _with_working_equality(drive: Function) -> Function:
    """`==`, `in` and `count` reach `__eq__` without naming it, so no stand-in would be found."""

    def lend(names: Names, *args: Any) -> Any:
        lending = _Replacing(_grid_class(names), "__eq__", lambda a, b: a.values == _values(b))
        return lending(drive)(names, *args)

    return lend


def _asked_once(is_legal: Function) -> Function:
    """The learner's own method. It may be slow, and a search may ask it nine times about a grid."""
    known: dict[str, Any] = {}

    def remembered(grid: Any, *args: Any, **kwargs: Any) -> Any:
        if (question := repr([grid.values, args, kwargs])) not in known:
            known[question] = is_legal(grid, *args, **kwargs)
        return known[question]

    return remembered


def _equals(names: Names, grid: Any, other: Any, kind: str) -> Any:
    if kind == "grid":
        other = type(grid)(_strings(other))
    lookalike = SimpleNamespace(values=grid.values)
    return grid == {"itself": grid, "lookalike": lookalike}.get(kind, other)


def _next9_grids(names: Names, grid: Any, parent: Lists | None = None) -> Any:
    if parent:
        with suppress(Exception):  # the other cases show what is wrong with the children
            child = type(grid)(_strings(parent)).next9_grids()[0]
            child.values, grid = grid.values, child
    made = grid.next9_grids()
    return type(made)(map(_values, made)) if type(made) in (list, tuple) else made


def _child_cases(rng: Random) -> Iterator[Case]:
    first, *others = child_checks.child_cases(rng)
    board = boards.erased(boards.solved_board(rng), [(1, 0)])
    args, call = (board, boards.erased(board, [(0, 8)])), "grid.next9_grids()  # grid is a child"
    yield from [first, *others, replace(first, args=args, call=call, weight=_SHOWN_LAST)]


def _evaluate(names: Names, grid: Any, is_used: bool = False) -> Any:
    # The problem is another grid, as it is everywhere in a search but at the root.
    problem = examples.ABANDON_ROW if is_used else examples.PUZZLE_1
    solver = names["Solver"](type(grid)(_strings(problem)))
    solver.solutions = [grid] if is_used else []
    return solver.evaluate(grid)


def _verdict_cases(rng: Random) -> Iterator[Case]:
    cases = [replace(c, call="solver.evaluate(grid)") for c in child_checks.verdict_cases(rng)]
    solved = next(case for case in cases if case.expected is backtracking.Evaluation.ACCEPT)
    why = f"{solved.why}, whatever `self.problem` and `self.solutions` hold"
    yield from [*cases, replace(solved, args=(*solved.args, True), why=why, weight=_SHOWN_LAST)]


def _solve(names: Names, grid: Any, earlier: Sequence[Lists] = ()) -> search_checks.Report:
    owner, recorder = names["Solver"], search_checks.SearchRecorder(grid.values)
    solver, is_legal = owner(grid), getattr(type(grid), "is_legal", stand_ins.is_legal)
    if earlier:
        solver.solve()
        solver.solutions = [type(grid)(_strings(board)) for board in earlier]

    @_Replacing(type(grid), "is_legal", _asked_once(is_legal))
    @_Replacing(owner, "solve_recurse", recorder.around(owner.solve_recurse, lambda a: a[1].values))
    def search() -> Any:
        return solver.solve_recurse(grid) if earlier else solver.solve()

    report = recorder.follow(search)
    found = search_checks.collected(list(map(_values, solver.solutions)), earlier)
    returned = report["returned"]
    if type(returned) is list and returned:
        returned = returned[0]
    returned = getattr(returned, "values", returned)
    return report | found | {"returned": returned}


def _grids_only(compare: Callable[[Case, Outcome], Problem | None], verb: str) -> Function:
    def strict(case: Case, outcome: Outcome) -> Problem | None:
        value = outcome.value
        items = value.get("found") if isinstance(value, dict) else value
        wrong = str if case.any_form else str | tuple
        if isinstance(items, list | tuple) and any(isinstance(item, wrong) for item in items):
            return Problem(
                f"{verb} something that is not one of your `Grid` objects",
                "What do you append: the grid itself, or its `values`?",
                "not a Grid",
            )
        return compare(case, outcome)

    return strict


def _equal_cases(rng: Random) -> Iterator[Case]:
    def versus(board: Lists, other: Lists, why: str, *marks: Any) -> Case:
        return Case(
            (board, other, "grid"), board == other, f"`other` {why}", marks, "grid == other"
        )

    def one_cell_apart() -> Iterator[Case]:
        for n, (r, c) in enumerate(positions()):
            board = full if n % 2 else sparse
            digit = 0 if n % 4 == 1 else board[r][c] % 9 + 1
            why = f"has {f'the digit {digit}' if digit else 'a blank'} in {cell_name((r, c))}"
            yield versus(board, board_with({(r, c): digit}, board), why, (r, c))

    sparse, full = child_checks.puzzle(rng, 75), boards.solved_board(rng)
    equal = [
        versus(board, board_with({}, board), "is another Grid with the same cells")
        for board in (sparse, full, board_with({}), examples.LATIN_SQUARE.to_lists())
    ]
    moved = [
        (full, full[::-1]),
        (full, [row[::-1] for row in full]),
        (full, [list(column) for column in zip(*full, strict=True)]),
        (board_with({(0, 0): 5}), board_with({(0, 1): 5})),
        (examples.SOLUTION_1.to_lists(), examples.SOLUTION_2.to_lists()),
    ]
    values: list[Any] = [None, 7, 2.5, True, "", (), {}, set()]
    strangers = {repr(value): value for value in values}
    strangers |= {"grid.values": board_with({}, sparse), "str(grid)": "\n".join(_strings(sparse))}
    why, lookalike = "that is not a Grid", "grid == SimpleNamespace(values=grid.values)"
    clear = [*equal, versus(full, board_with({}), "differs in every cell")]
    yield from requirement(
        "tells an equal grid from a very different one",
        [Case((sparse, None, "itself"), True, call="grid == grid"), *clear],
    )
    yield from requirement(
        "tells whether two grids differ in any cell",
        one_cell_apart(),
        (versus(*pair, "has its digits in other places") for pair in moved),
        equal,
    )
    yield from requirement(
        "is right for an `other` of any type",
        (Case((sparse, v, "other"), False, why, call=f"grid == {t}") for t, v in strangers.items()),
        [Case((sparse, None, "lookalike"), False, why, call=lookalike), *clear],
    )


def _legal_cases(rng: Random) -> Iterator[Case]:
    fine = "no row, column or mini-square repeats a digit"
    fooling = list(fooling_boards(rng))
    for kind in boards.KINDS:
        pairs = list(boards.repeats(rng, kind, alone=True))
        # Code that rejects too much must not seem to find these repeats.
        twins = [board_with({p.cells[0]: p.digit % 9 + 1}, p.board) for p in pairs[::30]]
        twins.append(board_with({(1, 2): 7, (6, 7): 7}))
        yield from requirement(
            f"tells whether a {kind} repeats a digit",
            (pair.case(False) for pair in pairs),
            (case for case in fooling if case.why.startswith(kind)),
            (Case((board,), True, fine) for board in twins),
        )
    fives = board_with(dict.fromkeys(positions(), 5))
    why = "every row, column and mini-square repeats a digit"
    yield from requirement(
        "tells a legal puzzle from a clearly illegal one",
        (Case((child_checks.puzzle(rng, n),), True, fine) for n in (81, 80, 78, 70, 55, 20, 5, 1)),
        (Case((board,), True, fine) for board in child_checks.stuck_boards(rng)),
        (pair.case(True, fine) for pair in boards.near_misses(rng, boards.KINDS)),
        (Case((boards.with_blanks(rng, fives, n),), False, why) for n in (1, 2)),
    )
    yield from requirement(
        "tells a solution from a clearly illegal grid",
        (Case((boards.solved_board(rng),), True, fine) for _ in range(6)),
        (Case((board_with(dict.fromkeys(positions(), d)),), False, why) for d in (3, 6, 7, 8)),
    )


EXERCISES = (
    BuiltInExercise(
        points=2,
        model=answers.Grid.is_full,
        lent=stand_ins.is_full,
        why="`in` searches one row, and `all` stops at the first row that has a blank.",
        hints=(
            "The cells are in `self.values`, a list of nine rows. How is a blank stored?",
            "One 0 in any row makes the answer `False`. You can return `True` only after you have "
            "looked at every row.",
        ),
        cases=_then_edited("grid.is_full()", full_cases),
        drive=_on_a_grid(lambda names, grid: grid.is_full()),
        techniques=(ZEN_TIP,),
        library=rules.is_full,
        forbidden=(package.Grid.is_full,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.Grid.__eq__,
        lent=stand_ins.equals,
        why="`and` stops when `other` is not a Grid, so `other.values` is read only when it "
        "exists. `==` on two lists of lists already compares every cell.",
        hints=(
            "There are two questions: is `other` a Grid, and does it have the same cells?",
            "`isinstance(other, Grid)` answers the first question, and you must ask it first. You "
            "can compare two lists of lists with one `==`.",
        ),
        cases=_then_edited("grid == other", _equal_cases),
        drive=_on_a_grid(_equals),
        mistakes=mistakes.EQUALS,
        techniques=(ZEN_TIP,),
        forbidden=(package.Grid.__eq__,),
    ),
    BuiltInExercise(
        points=5,
        model=answers.Grid.is_legal,
        lent=stand_ins.is_legal,
        why="Rows, columns and mini-squares all become lists of nine values, so one helper checks "
        "all 27. It returns at the first repeat, which matters because most grids in a search are "
        "illegal.",
        hints=(
            "Write a helper that says whether a list of nine values repeats a digit. Then call it "
            "on nine rows, nine columns and nine mini-squares.",
            "Column `c` is `row[c]` from every row. The top row of a mini-square has the index 0, "
            "3 or 6. Its left column also has one of those indexes.",
            "Loop over `top`, and inside that loop over `left`. Start a new list for each pair. "
            "Append `self.values[top + r][left + c]` to it, for each `r` and `c` in `range(3)`.",
        ),
        cases=_then_edited("grid.is_legal()", _legal_cases),
        drive=_on_a_grid(lambda names, grid: grid.is_legal()),
        mistakes=mistakes.IS_LEGAL,
        techniques=(ZEN_TIP,),
        library=rules.is_valid,
        forbidden=(
            rules.rows_are_valid,
            rules.columns_are_valid,
            rules.mini_squares_are_valid,
            find_faults,
            package.Grid.is_legal,
        ),
    ),
    BuiltInExercise(
        points=4,
        model=answers.Grid.next9_grids,
        lent=stand_ins.children,
        why="The first `return` ends the loop at the first blank, so only a full grid reaches the "
        "last line. Each child is a new copy, and the digit is written in the copy.",
        hints=(
            "Find the row and column of one blank first. If there is none, return `None`.",
            "`self.copy()` returns a new Grid. How many copies do you need? Should you write in "
            "`self.values`, or in the `values` of a copy?",
            "For each digit in `range(1, 10)`: make a copy, set the copy's `values[r][c]`, and "
            "append the copy to a list. Return the list after the loop.",
        ),
        cases=_then_edited("grid.next9_grids()", _child_cases),
        drive=_with_working_equality(_on_a_grid(_next9_grids)),
        compare=_grids_only(child_checks.compare_children, "returned a list with"),
        new_lists=True,
        library=package.next9_grids,
        forbidden=(package.Grid.next9_grids,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.Solver.evaluate,
        lent=stand_ins.evaluate,
        why="The grid has a method for each of the two questions. The code tests whether it is "
        "legal first, because an illegal grid is abandoned even when it is full.",
        hints=(
            "Use `grid`, and not `self.problem`. It has a method for each of the two facts that "
            "you need.",
            "Return `Evaluation.ABANDON` if `grid.is_legal()` is false. After that, "
            "`grid.is_full()` chooses between the other two verdicts.",
        ),
        cases=_verdict_cases,
        drive=_with_working_equality(_on_a_grid(_evaluate)),
        compare=child_checks.compare_verdicts,
        mistakes=mistakes.EVALUATE,
        techniques=(ZEN_TIP,),
        library=backtracking.evaluate,
        forbidden=(backtracking.Solver.evaluate,),
    ),
    BuiltInExercise(
        points=5,
        model=answers.Solver.solve_recurse,
        why="Every call has the same `self`, so all the calls append to one list. `ABANDON` needs "
        "no code. The call simply returns, and that is how the search goes back.",
        hints=(
            "Begin with `self.evaluate(grid)`, and give each verdict its own branch.",
            "Append a solution to `self.solutions`. For an illegal grid, do nothing.",
            "On `CONTINUE`, loop over `grid.next9_grids()`, and call `self.solve_recurse` on each "
            "child. Do not put a `return` in that loop, and do not make a new Solver.",
        ),
        cases=lambda rng: (
            replace(case, call="Solver(grid).solve()") for case in search_checks.search_cases(rng)
        ),
        drive=_with_working_equality(_on_a_grid(_solve)),
        compare=_grids_only(search_checks.compare_all, "collected"),
        max_steps=search_checks.MAX_LINES,
        mistakes=search_mistakes.SOLVE_RECURSE,
        techniques=(search_checks.SEARCHES_BY_RECURSION, search_checks.MAKES_CHILDREN_ONCE),
        library=backtracking.solve_recurse,
        forbidden=search_checks.SOLVERS,
    ),
)
