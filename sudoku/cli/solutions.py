"""`sudoku solutions`: rebuild notebooks/solutions/ after a lesson or a model answer changes."""

import sys
from typing import Annotated

import typer

from sudoku.course import Course
from sudoku.files import NOTEBOOKS
from sudoku.publish.worked import write_worked


def solutions(
    lessons: Annotated[
        list[str] | None, typer.Argument(help="Lesson numbers. All of them, if none is given.")
    ] = None,
) -> None:
    """Answer and run the lessons, and save them in notebooks/solutions/."""
    course = Course()
    for path in course.chosen_lessons(lessons):
        print(f"Running {path.name}", file=sys.stderr)
        write_worked(course, path, NOTEBOOKS / "solutions" / path.name)
