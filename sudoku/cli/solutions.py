"""`sudoku solutions`: write a teacher's key, or rebuild notebooks/solutions/."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.teacher_options import CourseFile
from sudoku.course import Course
from sudoku.course.course_file import DEFAULT, open_course
from sudoku.course.vetting import vetted
from sudoku.errors import SudokuError
from sudoku.files import NOTEBOOKS, Files
from sudoku.publish.bundle import write_new
from sudoku.publish.worked import key_files, write_worked


def solutions(
    lessons: Annotated[
        list[str] | None, typer.Argument(help="Lesson numbers. All of them, if none is given.")
    ] = None,
    course_file: CourseFile = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write your own course's key here.")
    ] = None,
) -> None:
    """Answer and run the lessons. Without --out, rebuild the copies in notebooks/solutions/."""
    if course_file and not out:
        raise SudokuError("Name a folder for your course's key with --out DIR.")
    if DEFAULT.exists() and not out:
        print(f"{DEFAULT} is not used. For your course's key, add --out DIR.", file=sys.stderr)
    course = vetted(open_course(course_file)) if out else Course()
    files: Files = {}
    for path in course.chosen_lessons(lessons):
        print(f"Running {path.name}", file=sys.stderr)
        if out:
            files |= key_files(course, path)
        else:
            write_worked(course, path, NOTEBOOKS / "solutions" / path.name)
    if out:
        write_new(out, files)
        print(f"Wrote the key to {out}. It holds every answer, so keep it from students.")
