"""`sudoku progress`: show each saved lesson's points as last checked, and what is next."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sudoku.course import Course
from sudoku.course.syllabus import found_in
from sudoku.errors import SudokuError
from sudoku.learner.contents import contents_of


def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]", help="Your course's folder. By default, my-course or here."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")] = False,
) -> None:
    """Show each saved lesson's points as last checked, and the next unfinished exercise."""
    folder = folder or Path("my-course" if Path("my-course").is_dir() else ".")
    if not folder.is_dir():
        raise SudokuError(f"{folder} is not a folder. Name the one that holds your lessons.")
    found = contents_of(Course.of(found_in(folder.resolve())), folder)
    keys = "lesson", "score", "max_score", "file", "next", "unchecked"
    lessons = [{key: getattr(saved, key) for key in keys} for saved in found.lessons]
    print(json.dumps({"lessons": lessons, "notes": found.notes}, indent=1) if as_json else found)
