"""Write the exercises of a teacher's notebook as a file of exercises, which every command takes."""

import ast
import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from sudoku.checking.source import at_margin
from sudoku.course.definitions import is_stub_text
from sudoku.course.excerpts import excerpt, run
from sudoku.course.markers import MARKER, calls_in, stubbed
from sudoku.course.notebook import Cell, read_notebook
from sudoku.course.parsed import every_def_in, functions_in, names_in, statements_in, top_of
from sudoku.errors import SudokuError, blaming
from sudoku.exercises.by_example import from_examples, listed
from sudoku.running.reach import reach

_IMPORTS = """\
from dataclasses import replace as _replace
from sudoku.exercises import register as _register
from sudoku.exercises.by_example import from_examples as _from_examples"""


@cache
def _folder() -> "TemporaryDirectory[str]":
    """It lasts as long as this process does."""
    return TemporaryDirectory(prefix="sudoku-", ignore_cleanup_errors=True)


def python_in(cell: Cell) -> list[ast.stmt]:
    """A cell's statements, with any magics as IPython rewrites them."""
    if (found := statements_in(cell)) or cell.cell_type != "code":
        return found
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import

    manager: Any = TransformerManager
    return statements_in(Cell("code", manager().transform_cell(cell.source)))


def exercise_file(lesson: str, path: Path) -> str:
    """The path of a file with the answers, what they use, and the examples as data, if any."""
    cells = dict(enumerate(read_notebook(path).cells, start=1))
    if not any("exercise(" in cell.source for cell in cells.values()):
        return ""
    numbers = {node: n for n, cell in cells.items() for node in python_in(cell)}
    calls = {node: call for node in numbers for call in calls_in([node])}
    _refuse_hidden_names(path, numbers, {numbers[node] for node in calls})
    used: dict[str, tuple[str, object]] = {}  # what the answers read: the place, and its value then
    titles = [ast.unparse(call.args[0]) for call in calls.values()]
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    names |= {"_from_examples": from_examples, "_listed": listed}
    texts = {node: _text_of(node, cells[n]) for node, n in numbers.items()}
    with ExitStack() as afterwards:
        afterwards.callback(os.chdir, Path.cwd())
        os.chdir(path.parent)  # where the teacher's kernel runs
        for node in excerpt([*numbers], calls):
            with blaming(place := f"{path.name}, cell {numbers[node]}"):
                if call := calls.get(node):
                    if titles.count(title := ast.unparse(call.args[0])) > 1:
                        raise SudokuError(f"Put all the examples of `{title}` in one call.")
                    starter = _starter(title, cells)
                    _give_data(call, names)
                    used |= {b.name: (place, b.value) for b in reach(names, title)}
                    given = "_starter" if starter else None
                    ours = f"{lesson=}, {place=}, starter={given}"
                    texts[node] = f"{starter}\n_register(_replace({ast.unparse(call)}, {ours}))"
                else:
                    run([node], names)
                    _refuse_new_values(used, names)
    parts = [texts[node] for node in excerpt([*numbers], calls)]  # less what made the examples
    file = Path(mkdtemp(dir=_folder().name), f"lesson{lesson}_exercises.py")
    file.write_text("\n\n".join([_IMPORTS, *parts, ""]), encoding="utf-8")
    return str(file) if calls else ""


def _refuse_hidden_names(path: Path, numbers: dict[ast.stmt, int], hidden: set[int]) -> None:
    """Students do not get the cells of examples, so no other cell may need what those define."""
    theirs = {node: names_in(node) for node, n in numbers.items() if n not in hidden}
    given = set().union(*(sets for _, sets in theirs.values()))
    ours = {name: n for node, n in numbers.items() if n in hidden for name in names_in(node)[1]}
    for node, (reads, _) in theirs.items():
        for name in sorted(reads & ours.keys() - given):
            raise SudokuError(
                f"{path.name}, cell {numbers[node]}: This uses `{name}`, which is set only in cell "
                f"{ours[name]}. Students do not get a cell of examples, so set it in another cell."
            )


def _refuse_new_values(used: dict[str, tuple[str, object]], names: dict[str, Any]) -> None:
    """An answer is marked after the last cell, so it would not give the results that were shown."""
    for name, (place, value) in used.items():
        if names.get(name, value) is not value and names[name] != value:
            raise SudokuError(
                f"This gives `{name}` another value than it had for the examples in {place}. "
                "Use another name here."
            )


def _give_data(call: ast.Call, names: dict[str, Any]) -> None:
    """Change the call into one of `from_examples` that lists its examples, and try it."""
    if len(call.args) != 2:
        raise SudokuError("Write exercise(function, [examples]), with the examples in one list.")
    run(ast.parse(f"_examples = _listed({ast.unparse(call.args[1])})").body, names)
    call.func = ast.copy_location(ast.Name("_from_examples", ast.Load()), call)
    call.args[1] = ast.parse(repr(names["_examples"]), mode="eval").body
    run(ast.parse(ast.unparse(call)).body, names)


def _text_of(node: ast.stmt, cell: Cell) -> str:
    """A definition keeps its comments, since `solution()` shows it."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef) or not MARKER.search(cell.source):
        return ast.unparse(node)
    return MARKER.sub("", "\n".join(cell.source.split("\n")[top_of(node) : node.end_lineno]))


def _starter(name: str, cells: dict[int, Cell]) -> str:
    """The function that students begin with, if it has code outside the markers."""
    found = [n for n, cell in cells.items() for other, _ in every_def_in(cell) if other == name]
    if len(found) != 1:
        raise SudokuError(f"`{name}` needs one `def`, in a cell with no magics, not {len(found)}.")
    cell = cells[found[0]]
    texts = {n: ast.get_source_segment(cell.source, f) for n, f in functions_in(cell).items()}
    marked = [n for n, text in texts.items() if n == name or "." in n or MARKER.search(text or "")]
    with blaming(f"its answer, in cell {found[0]}"):
        node = functions_in(stub := stubbed(cell, marked))[name]
        if ast.dump(node) == ast.dump(functions_in(cell)[name]):
            raise SudokuError("Put ### BEGIN SOLUTION and ### END SOLUTION around it.")
    text = at_margin("\n".join(stub.source.split("\n")[node.lineno - 1 : node.end_lineno]))
    return "" if is_stub_text(text) else text.replace(f" {node.name}", " _starter", 1)
