"""Put model answers into a lesson's cells."""

import ast
from collections.abc import Collection
from textwrap import indent

from sudoku.checking import Exercise
from sudoku.checking.source import source_of
from sudoku.course import Course
from sudoku.course.lessons import names_given
from sudoku.course.notebook import Cell, Notebook, every_def_in, statements_in


def stubs_in(course: Course, lesson: str, source: str) -> list[tuple[Exercise, ast.FunctionDef]]:
    """The exercises that a cell defines, as functions or as methods, in order."""
    known = course.seen_from(lesson) | {e.name: e for e in course.as_written if e.lesson == lesson}
    defined = every_def_in(Cell("code", source))
    return [(known[name], node) for name, node in defined if name in known]


def answer_cell(
    course: Course, lesson: str, source: str, defined: Collection[str] = (), only: str = ""
) -> str:
    """An exercise cell with each stub, or `only` one, replaced by its model answer."""
    lines = source.splitlines()
    known = {*defined, *bound_by(source)}
    needs: list[str] = []
    answers = []
    for exercise, node in stubs_in(course, lesson, source):
        if only and exercise.name != only:
            continue
        model = source_of(exercise.model, known | names_given(course, exercise))
        needs += filter(None, ["\n".join(model.imports), *model.helpers])
        known |= bound_by("\n".join(needs))
        answers.append((node, indent(model.code, " " * node.col_offset)))
    for node, code in reversed(answers):
        lines[node.lineno - 1 : node.end_lineno] = [code]
    return "\n\n\n".join([*needs, "\n".join(lines)])


def bound_by(source: str) -> set[str]:
    """The names that a cell imports or defines. A cell with magics in it counts as none."""
    names = set()
    for node in statements_in(Cell("code", source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {alias.asname or alias.name for alias in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            names |= {t.id for t in node.targets if isinstance(t, ast.Name) and t.id.isupper()}
    return names


def fill_in_answers(course: Course, notebook: Notebook) -> None:
    """Answer every exercise and every written question."""
    defined: set[str] = set()
    for cell in notebook.cells:
        if "exercise" in cell.tags:
            cell.source = answer_cell(course, notebook.name[:2], cell.source, defined)
        cell.source = cell.metadata.pop("answer", cell.source)
        if cell.cell_type == "code":
            defined |= bound_by(cell.source)
