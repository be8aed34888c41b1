"""Where an exercise stands in a notebook's text, and whether it is still a stub.

Nothing is run or compiled, since the text need not be valid Python.
"""

import ast
import re
from collections.abc import Sequence

from sudoku.course.notebook import Cell, Notebook

STUB, PLACEHOLDER = "...  # Your code here", "*Your answer here.*"

_NOT_CODE = re.compile(r'(?s:""".*?"""|\'\'\'.*?\'\'\')|#.*')
_STUB = re.compile(r"def\w+\([^()]*\)(->[^:]+)?:(\.\.\.|pass|raiseNotImplementedError(\(.*\))?)*")


def without_comments(source: str) -> str:
    """Docstrings go too."""
    return _NOT_CODE.sub("", source)


def is_stub_text(function: str) -> bool:
    """True for a `def` whose body is only `...`, `pass` or `raise NotImplementedError`."""
    return bool(_STUB.fullmatch("".join(without_comments(function).split())))


def top_of(node: ast.stmt) -> int:
    """The index of a statement's first line, or of its first decorator's."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1


def end_of_head(node: ast.FunctionDef, lines: Sequence[str]) -> int:
    """The index of the first line after the docstring, or after the `def` if there is none."""
    first = node.body[0]
    if ast.get_docstring(node) is not None:
        return first.end_lineno or first.lineno
    above = range(first.lineno - 1, node.lineno - 1, -1)
    return next((n for n in above if lines[n - 1].partition("#")[0].strip()), node.lineno - 1)


def defines(cell: Cell, exercise: str) -> bool:
    """True for a code cell that has a `def` of the exercise, or assigns a function to its name."""
    name = exercise.rpartition(".")[2]
    found = re.search(rf"(?m)^\s*def +{name}\b|^{name} *=", cell.source)
    return cell.cell_type == "code" and bool(found)


def heading_of(exercise: str, notebook: Notebook) -> tuple[str, str]:
    """The heading that names an exercise, or else the one above its code, and its cell's id."""
    name, place = exercise.rpartition(".")[2], ("", "")
    above_a_stub: list[tuple[str, str]] = []
    above_a_copy: list[tuple[str, str]] = []
    for cell in notebook.cells:
        for heading in cell.headings:
            place = heading, cell.id
            if f"`{name}`" in heading:
                return place
        if defines(cell, exercise):
            (above_a_stub if "exercise" in cell.tags else above_a_copy).append(place)
    return next(iter(above_a_stub + above_a_copy), ("", ""))
