"""`sudoku handout`: write lessons for a class."""

from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.teacher_options import CourseFile, Lessons, Solutions, as_remembered, print_summary
from sudoku.course.course_file import open_course
from sudoku.course.vetting import vetted
from sudoku.publish.bundle import write_new
from sudoku.publish.colab import colab_files, wheel_address
from sudoku.publish.student_pack import handout_files


def handout(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write.")],
    lesson: Lessons = None,
    solutions: Solutions = None,
    course_file: CourseFile = None,
    colab: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="For Google Colab: the web folder that will hold the wheel."
        ),
    ] = None,
) -> None:
    """Write lessons for a class, with their data, the package and set-up notes."""
    course = vetted(open_course(course_file))
    paths = course.chosen_lessons(lesson)
    address = "" if colab is None else wheel_address(colab)
    solutions = as_remembered(course, solutions)
    if address:
        files = colab_files(course, paths, solutions, address)
    else:
        files = handout_files(course, paths, solutions)
    write_new(folder, files)
    print(f"Wrote {', '.join(path.stem for path in paths)} to {folder}.")
    if address:
        print(f"Give students the notebooks, and publish the wheel at {address}")
    print_summary(course, files, paths, solutions)
    print("The package's own functions solve the same problems, and so does any chatbot.")
