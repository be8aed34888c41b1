"""What the class page takes from an answer's text: an example to project, and copied models."""

import ast
import builtins
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from sudoku.checking import Result
from sudoku.checking.source import source_of
from sudoku.course import Course
from sudoku.course.lessons import lesson_cells
from sudoku.course.parsed import every_def_in
from sudoku.exercises import built_in
from sudoku.feedback.deciding import statement_at

# In parts of a `shape`: one function, and all of a student's. Less is often equal by chance.
LONG_ALONE, LONG_TOGETHER = 90, 250
_UNREADABLE = SyntaxError, LookupError, ValueError, RecursionError, MemoryError
# The strings that stay in an example. Any other could say who wrote it.
_PLAIN = re.compile(r"(?i)\W*|.|\.?0?123456789[.0]?|true|false|none|accept|abandon|continue")


def example(result: Result, sources: Mapping[str, str]) -> tuple[str, int]:
    """The code without its comments and text, and the number of its faulty line, or 0."""
    with suppress(*_UNREADABLE):
        parts = {name.rpartition(".")[2]: ast.parse(text).body[0] for name, text in sources.items()}
        parts.pop("__init__", None)  # every method reaches it
        faulty = None
        if result.line and result.blames:
            cell, at = ast.parse(result.source), result.line
            functions = (f for f in ast.walk(cell) if isinstance(f, ast.FunctionDef))
            holder = next((f for f in functions if f.lineno <= at <= (f.end_lineno or 0)), None)
            faulty = statement_at(holder or cell, at)  # type: ignore[arg-type]
            answer = result.name.rpartition(".")[2]
            parts = {holder.name: holder} if holder else {"": faulty, answer: parts[answer]}
        tree = ast.Module([*parts.values()], [])
        code = ast.unparse(_Anonymous().visit(tree))
        pairs = zip(_statements(tree), _statements(ast.parse(code)), strict=True)
        return code, next((new.lineno for old, new in pairs if old is faulty), 0)
    return "", 0


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


class _Anonymous(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if _is_docstring(node) else self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        is_text = isinstance(node.value, str | bytes)
        return ast.Constant("…") if is_text and not _PLAIN.fullmatch(str(node.value)) else node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def copies(course: Course, lesson: str, sources: Mapping[str, str]) -> dict[str, str]:
    """The functions that equal a model, each with its lesson, if they are long enough to tell."""
    models, found, sizes = _models(course, lesson), {}, [0]
    for name, text in sources.items():
        with suppress(*_UNREADABLE):
            if (parts := shape(ast.parse(text).body[0])) in models:
                found[name] = models[parts]
                sizes.append(len(parts))
    return found if max(sizes) >= LONG_ALONE or sum(sizes) >= LONG_TOGETHER else {}


@cache
def _models(course: Course, lesson: str) -> dict[tuple[str, ...], str]:
    """Those of every lesson, and their helpers, but for the code that this lesson hands out."""
    models: dict[tuple[str, ...], str] = {}
    for exercise in *built_in(), *course.exercises, *course.in_lesson(lesson):
        with suppress(OSError, TypeError, *_UNREADABLE):  # a teacher's model may have no source
            functions = ast.parse(str(source_of(exercise.model))).body
            models |= dict.fromkeys(map(shape, functions), exercise.lesson)
    given = {shape(f) for cell in lesson_cells(course, lesson) for _, f in every_def_in(cell)}
    return {parts: number for parts, number in models.items() if parts not in given}


def shape(node: object) -> tuple[str, ...]:
    """Code without the names that its writer chose. A function's is the same as a method."""
    match node:
        case ast.FunctionDef(body=body):
            return shape(body)
        case ast.Name(name) if hasattr(builtins, name):
            return (name,)
        case ast.Name() | ast.Attribute(ast.Name("self")) | ast.arg():
            return ("name",)
        case ast.Call(function, given) if shape(function) == ("name",):  # a method has no `board`
            return "call", *shape([value for value in given if shape(value) != ("name",)])
        case list():
            items = (item for item in node if not _is_docstring(item))
            return *(part for item in items for part in shape(item)), "end"
        case ast.AST():
            values = (value for field, value in ast.iter_fields(node) if field != "ctx")
            return type(node).__name__, *shape([value for value in values if value is not None])
    return (repr(node),)
