"""Lessons as nbgrader's source notebooks. Each test cell calls the course's own `check()`."""

import ast
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import indent

from sudoku.checking import Exercise
from sudoku.checking.source import source_of
from sudoku.course import Course
from sudoku.course.lessons import names_given
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.parsed import body_of
from sudoku.course.writing import written_cells
from sudoku.files import Files
from sudoku.publish.answering import stubs_in
from sudoku.publish.editions import learners_copies
from sudoku.publish.leaks import for_students
from sudoku.publish.student_edition import files_beside

# It reads and sets no variable, since any name may be one of the student's.
TEST = '__import__("sudoku.publish.nbgrader_test").publish.nbgrader_test.points_for("{name}")'
_NO_MODEL = "### BEGIN SOLUTION\nraise NotImplementedError\n### END SOLUTION"


def nbgrader_files(course: Course, paths: Sequence[Path], solutions: bool | None) -> Files:
    """One assignment for each lesson, laid out as in an nbgrader course folder."""
    files: Files = {}
    for path in paths:
        number = path.name[:2]
        sent = for_students(course, [number], solutions)
        copies = learners_copies(sent, [path], partial(mark_up, sent), companions=False)
        copies |= files_beside(sent, absent=course.lesson_files.keys() - {number})
        files |= {f"source/{path.stem}/{name}": data for name, data in copies.items()}
    return files


def mark_up(course: Course, notebook: Notebook) -> None:
    """Put in nbgrader's solution regions, its test cells, and the cells to be marked by hand."""
    lesson = notebook.name[:2]
    written = course.written.get(lesson, {})
    for name, cell in written_cells(notebook).items():
        if name == "header":  # nbgrader would empty a cell that has no region
            if name not in written:
                continue
            cell.source += "\n\nAnything else for the marker:\n\nBEGIN SOLUTION\nEND SOLUTION"
        by_hand = {"grade": True, "points": written.get(name, 0)}
        cell.metadata["nbgrader"] = _metadata(f"written-{name}", solution=True) | by_hand
    for cell in notebook.tagged("exercise"):
        cell.source = _with_solution_regions(course, lesson, cell.source)
        cell.metadata["nbgrader"] = _metadata(f"answer-{cell.id}", solution=True)
    # The tests come last, so that each sees the final version of every answer.
    for exercise in course.in_lesson(lesson):
        grade_id = exercise.name.replace(".", "-")
        cell = Cell("code", TEST.format(name=exercise.name), f"mark-{grade_id}")
        cell.metadata["nbgrader"] = _metadata(grade_id, False) | {"points": exercise.points}
        notebook.cells.append(cell)


def _metadata(grade_id: str, solution: bool) -> dict[str, object]:
    flags = {"solution": solution, "grade": not solution, "locked": not solution}
    return {"schema_version": 3, "grade_id": grade_id, **flags}


def _with_solution_regions(course: Course, lesson: str, source: str) -> str:
    lines, is_hidden = source.splitlines(), lesson in course.syllabus.hidden
    for exercise, node in reversed(stubs_in(course, lesson, source)):
        if course.syllabus.skips(exercise):  # then its code is given
            continue
        first = body_of(node)[0]
        margin = " " * first.col_offset
        region = indent(_NO_MODEL if is_hidden else _region(course, exercise), margin)
        if exercise.starter:  # the code to be mended has to reach the student
            advice = "# Delete the `raise` line, and mend the code below it."
            lines.insert(first.lineno - 1, f"{margin}{advice}\n{region}")
        else:
            lines[first.lineno - 1 : node.end_lineno] = [region]
    return "\n".join(lines)


def _region(course: Course, exercise: Exercise) -> str:
    """The model's body with all that it needs, since nbgrader removes only what is in here."""
    model = source_of(exercise.model, names_given(course, exercise))
    function = ast.parse(model.code).body[0]
    assert isinstance(function, ast.FunctionDef)
    body = [*model.imports, *model.helpers, *map(ast.unparse, body_of(function))]
    return "\n".join(["### BEGIN SOLUTION", *body, "### END SOLUTION"])
