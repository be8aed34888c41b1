"""What a teacher writes in a notebook: nbgrader's solution markers, and calls of `exercise`."""

import ast
import re
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from sudoku.course.definitions import PLACEHOLDER, STUB
from sudoku.course.notebook import Cell
from sudoku.course.parsed import end_of_head, functions_in, statements_in, top_of
from sudoku.errors import SudokuError

NAMED = "written_"  # begins the id of a written answer that its marker names
MARKER = re.compile(r"(?im)^[ \t]*#[# \t]*(BEGIN|END)[ _-]*SOLUTION\b(.*)\n?")
# nbgrader finds its words anywhere in a line. Those, and Otter's, must not go out unnoticed.
_NEARLY = re.compile(
    r"(BEGIN|END) (SOLUTION|ANSWER|HIDDEN TESTS|MARK SCHEME)|# *SOLUTION( NO PROMPT)? *$"
    r"|(?i:^\W*(begin|start|end)[ _-]*(of )?(solu\w*|answer)\W*$)"
)
_LABEL = re.compile(r"(?P<name>[A-Za-z][\w-]*)?\W*?((?P<points>\d*\.?\d+) points?)?\)?", re.ASCII)
_NO_DEF = "The markers have to be in a `def`, in a cell that is valid Python with no magics."
_NO_EXAMPLES = "`{0}` has no examples. In the next cell, list some: exercise({0}, [...])."


def calls_in(statements: list[ast.stmt]) -> list[ast.Call]:
    """Those that are `exercise(...)`."""
    calls = (s.value for s in statements if isinstance(s, ast.Expr))
    names = "exercise", "sudoku.exercise"
    return [c for c in calls if isinstance(c, ast.Call) and ast.unparse(c.func) in names and c.args]


def _hidden_lines(lines: list[str]) -> set[int]:
    """The indexes of the markers, and of the lines between them."""
    hidden, is_open = set(), False
    for i, line in enumerate(lines):
        marker = MARKER.match(line)
        if not marker and _NEARLY.search(line):
            raise SudokuError(
                f"“{line.strip()}” is not a marker that can be used. Write ### BEGIN SOLUTION and "
                "### END SOLUTION, each on a line of its own."
            )
        if marker or is_open:
            hidden.add(i)
        if marker and is_open == (marker[1].upper() == "BEGIN"):
            lacking = "END" if is_open else "BEGIN"
            raise SudokuError(f"There is no ### {lacking} SOLUTION before line {i + 1}.")
        is_open ^= bool(marker)
    if is_open:
        raise SudokuError("There is no ### END SOLUTION after its ### BEGIN SOLUTION.")
    return hidden


def _margin(line: str) -> str:
    return line.removesuffix(line.lstrip())


def stubbed(cell: Cell, exercises: Collection[str]) -> Cell:
    """A code cell with a stub for each marked part of an exercise, and no other marked code."""
    lines = cell.source.split("\n")
    if not (hidden := _hidden_lines(lines)):
        return cell
    functions, margins = functions_in(cell), dict[int, str]()
    for name, node in functions.items():
        first, is_whole = top_of(node), node.lineno - 1 in hidden
        if name in exercises:
            hidden -= {*range(first, end_of_head(node, lines))} if is_whole else set()
            inner = (s for s in ast.walk(node) if isinstance(s, ast.stmt) and s is not node)
            margins |= {s.lineno - 1: _margin(lines[s.lineno - 1]) for s in inner}
        elif hidden & {*range(first, node.end_lineno or 0)} and ("." in name or not is_whole):
            if name.endswith(".__init__"):
                raise SudokuError("Every example needs `__init__`, so give it with no markers.")
            raise SudokuError(_NO_EXAMPLES.format(name))
    if not functions.keys() & exercises:
        raise SudokuError(_NO_EXAMPLES.format(next(iter(functions))) if functions else _NO_DEF)
    kept: list[str] = []
    for is_hidden, run in groupby(range(len(lines)), hidden.__contains__):
        if is_hidden:
            kept += [margins[i] + STUB for i in run if i in margins][:1]
        else:
            kept += (lines[i] for i in run)
    stub = replace(cell, source="\n".join(kept).strip("\n"), tags=("exercise",))
    if functions_in(stub).keys() & exercises != functions.keys() & exercises:
        raise SudokuError("Put the markers inside the function, around whole statements.")
    return stub


def as_handed_out(cell: Cell, exercises: Collection[str]) -> list[Cell]:
    """The cells that take the place of one of a teacher's."""
    if cell.cell_type != "code":
        return _question_and_answer(cell) if cell.cell_type == "markdown" else [cell]
    calls = calls_in(statements_in(cell)) if "exercise(" in cell.source else []
    if calls and functions_in(cell).keys() & exercises:
        raise SudokuError("Move `exercise(...)` to a cell of its own, which students will not get.")
    names = [ast.unparse(call.args[0]) for call in calls]
    checks = [Cell("code", f"check({name})", f"check-{name.replace('.', '-')}") for name in names]
    return checks or [stubbed(cell, exercises)]


def _question_and_answer(cell: Cell) -> list[Cell]:
    """The text between the markers is the marking guide, and any other text is the question."""
    lines = cell.source.split("\n")
    if not (hidden := _hidden_lines(lines)):
        return [cell]
    begin, _, *others = MARKER.finditer(cell.source)
    if others or not (label := _LABEL.fullmatch(begin[2].strip(" \r#:"))):
        raise SudokuError(
            "A written question has one pair of markers in its cell. Only a name and points may "
            "follow the first, as in: ### BEGIN SOLUTION why-sets, 2 points"
        )
    metadata: dict[str, object] = {"answer": "\n".join(lines[min(hidden) + 1 : max(hidden)])}
    metadata |= {"points": float(label["points"])} if label["points"] else {}
    id_ = NAMED + label["name"] if label["name"] else cell.id
    answer = Cell("markdown", PLACEHOLDER, id_, ("written",), metadata)
    text = "\n".join(line for i, line in enumerate(lines) if i not in hidden).strip()
    question = replace(cell, source=text, id=id_ and f"asked_{id_}", tags=())
    return [question, answer] if text else [answer]
