"""Lessons as nbgrader's source notebooks. Each test cell calls the course's own `check()`."""

import ast
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from textwrap import indent

from sudoku.checking import Exercise
from sudoku.checking.source import source_of
from sudoku.course.course_file import Course
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.writing import written_cells
from sudoku.exercises import catalogue, in_lesson
from sudoku.files import Files, lesson_files
from sudoku.publish.answering import stubs_in
from sudoku.publish.editions import learners_copies
from sudoku.publish.leaks import for_students
from sudoku.publish.student_edition import files_beside
from sudoku.tutor import names_in

# It reads and sets no variable, since any name may be one of the student's.
TEST = '__import__("sudoku.publish.nbgrader_test").publish.nbgrader_test.points_for("{name}")'
_NO_MODEL = "### BEGIN SOLUTION\nraise NotImplementedError\n### END SOLUTION"


def nbgrader_files(paths: Sequence[Path], solutions: bool | None, course: Course) -> Files:
    """One assignment for each lesson, laid out as in an nbgrader course folder."""
    files: Files = {}
    for path in paths:
        number = path.name[:2]
        sent = for_students([number], solutions)
        step = partial(mark_up, written=course.written.get(number, {}), hidden=sent.hidden)
        copies = learners_copies([path], step, course=sent, companions=False)
        copies |= files_beside(sent, absent=lesson_files().keys() - {number})
        files |= {f"source/{path.stem}/{name}": data for name, data in copies.items()}
    return files


def mark_up(notebook: Notebook, written: Mapping[str, float], hidden: Collection[str]) -> None:
    """Put in nbgrader's solution regions, its test cells, and the cells to be marked by hand."""
    for name, cell in written_cells(notebook).items():
        if name == "header":  # nbgrader would empty a cell that has no region
            if name not in written:
                continue
            cell.source += "\n\nAnything else for the marker:\n\nBEGIN SOLUTION\nEND SOLUTION"
        by_hand = {"grade": True, "points": written.get(name, 0)}
        cell.metadata["nbgrader"] = _metadata(f"written-{name}", solution=True) | by_hand
    for cell in notebook.tagged("exercise"):
        cell.source = _with_solution_regions(cell.source, notebook.name[:2] in hidden)
        cell.metadata["nbgrader"] = _metadata(f"answer-{cell.id}", solution=True)
    # The tests come last, so that each sees the final version of every answer.
    for exercise in in_lesson(notebook.name[:2]):
        grade_id = exercise.name.replace(".", "-")
        cell = Cell("code", TEST.format(name=exercise.name), f"mark-{grade_id}")
        cell.metadata["nbgrader"] = _metadata(grade_id, False) | {"points": exercise.points}
        notebook.cells.append(cell)


def _metadata(grade_id: str, solution: bool) -> dict[str, object]:
    flags = {"solution": solution, "grade": not solution, "locked": not solution}
    return {"schema_version": 3, "grade_id": grade_id, **flags}


def _with_solution_regions(source: str, is_hidden: bool) -> str:
    lines = source.splitlines()
    for exercise, node in reversed(stubs_in(source)):
        if exercise.name not in catalogue():  # skipped, and given
            continue
        first = node.body[ast.get_docstring(node) is not None]
        region = indent(_NO_MODEL if is_hidden else _region(exercise), " " * first.col_offset)
        if exercise.starter:  # the code to be mended has to reach the student
            advice = "# Delete the `raise` line, and mend the code below it."
            lines.insert(first.lineno - 1, f"{' ' * first.col_offset}{advice}\n{region}")
        else:
            lines[first.lineno - 1 : node.end_lineno] = [region]
    return "\n".join(lines)


def _region(exercise: Exercise) -> str:
    """The model's body with all that it needs, since nbgrader removes only what is in here."""
    model = source_of(exercise.model, names_in(exercise.lesson))
    function = ast.parse(model.code).body[0]
    assert isinstance(function, ast.FunctionDef)
    if ast.get_docstring(function):
        del function.body[0]
    body = [*model.imports, *model.helpers, *map(ast.unparse, function.body)]
    return "\n".join(["### BEGIN SOLUTION", *body, "### END SOLUTION"])
