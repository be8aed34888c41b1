"""`sudoku solutions`: rebuild notebooks/solutions/ after a lesson or a model answer changes."""

import sys
from typing import Annotated

import typer

from sudoku.files import NOTEBOOKS, chosen_lessons
from sudoku.publish.worked import write_worked


def solutions(
    lessons: Annotated[
        list[str] | None, typer.Argument(help="Lesson numbers. All of them, if none is given.")
    ] = None,
) -> None:
    """Answer and run the lessons, and save them in notebooks/solutions/."""
    for path in chosen_lessons(lessons):
        print(f"Running {path.name}", file=sys.stderr)
        write_worked(path, NOTEBOOKS / "solutions" / path.name)
