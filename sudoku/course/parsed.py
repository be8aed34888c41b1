"""A cell's code as Python parses it. For code that may not be valid, see `definitions`."""

import ast
import dis
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType

from sudoku.course.notebook import Cell
from sudoku.running.reach import codes


def statements_in(cell: Cell) -> list[ast.stmt]:
    """A cell that is not plain Python has none."""
    try:
        return ast.parse(cell.source).body if cell.cell_type == "code" else []
    except (SyntaxError, ValueError):
        return []


def every_def_in(cell: Cell) -> Iterator[tuple[str, ast.FunctionDef]]:
    """In order, with a method as "Class.method". A name may come more than once."""
    for node in statements_in(cell):
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = (item for item in node.body if isinstance(item, ast.FunctionDef))
            yield from ((f"{node.name}.{method.name}", method) for method in methods)


def functions_in(cell: Cell) -> dict[str, ast.FunctionDef]:
    """The last `def` of each name."""
    return dict(every_def_in(cell))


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


def body_of(node: ast.FunctionDef) -> list[ast.stmt]:
    """A function's statements, less its docstring."""
    return node.body if ast.get_docstring(node) is None else node.body[1:]


def compiled(node: ast.stmt) -> CodeType:
    module = ast.Module([node], [])
    code: CodeType = compile(module, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


def names_in(node: ast.stmt) -> tuple[set[str], set[str]]:
    """The notebook's names that a statement reads, and those that it sets."""
    try:
        top = compiled(node)
    except SyntaxError:  # such as a stray `return`, which is reported if it has to be run
        return set(), set()
    steps = [(step, code is top) for code in codes(top) for step in dis.get_instructions(code)]
    reads = {step.argval for step, _ in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    return reads, {s.argval for s, is_top in steps if is_top and s.opname == "STORE_NAME"}


def bound_by(cells: Iterable[Cell]) -> set[str]:
    """The names that some cells import, define or assign."""
    return {name for cell in cells for node in statements_in(cell) for name in names_in(node)[1]}
