"""Put model answers into a lesson's cells."""

import ast
from collections.abc import Collection
from textwrap import indent

from sudoku.checking import Exercise
from sudoku.checking.source import source_of
from sudoku.course import Course
from sudoku.course.lessons import names_given
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.parsed import bound_by, every_def_in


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
    known = {*defined, *bound_by([Cell("code", source)])}
    needs: list[str] = []
    answers = []
    for exercise, node in stubs_in(course, lesson, source):
        if only and exercise.name != only:
            continue
        model = source_of(exercise.model, known | names_given(course, exercise))
        needs += filter(None, ["\n".join(model.imports), *model.helpers])
        known |= bound_by(Cell("code", text) for text in needs)
        answers.append((node, indent(model.code, " " * node.col_offset)))
    for node, code in reversed(answers):
        lines[node.lineno - 1 : node.end_lineno] = [code]
    return "\n\n\n".join([*needs, "\n".join(lines)])


def fill_in_answers(course: Course, notebook: Notebook) -> None:
    """Answer every exercise and every written question."""
    defined: set[str] = set()
    for cell in notebook.cells:
        if "exercise" in cell.tags:
            cell.source = answer_cell(course, notebook.name[:2], cell.source, defined)
        cell.source = cell.metadata.pop("answer", cell.source)
        defined |= bound_by([cell])
