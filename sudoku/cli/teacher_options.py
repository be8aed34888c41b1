"""The options that the commands for teachers share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from sudoku.course import Course
from sudoku.course.staging import write_files
from sudoku.files import Files
from sudoku.publish.leaks import summary
from sudoku.publish.review import changes_in
from sudoku.words import printable

NO_SOLUTIONS = Path("no-solutions.txt")
_ABOUT = b"While this file is here, `sudoku handout`, `site` and `export` assume --no-solutions.\n"

Lessons = Annotated[
    list[str] | None,
    typer.Option("--lesson", metavar="NN", help="A lesson, or several: 02,03. The default is all."),
]
Solutions = Annotated[
    bool | None,
    typer.Option(
        "--solutions/--no-solutions",
        help="Model answers to the assignments too, or none at all. By default, the lessons' go.",
    ),
]
CourseFile = Annotated[
    Path | None,
    typer.Option("--course", metavar="FILE", help="The course file. By default, course.toml."),
]


def as_remembered(course: Course, solutions: bool | None) -> bool | None:
    """--no-solutions holds for every later edition of a course, since each replaces the last."""
    if solutions is False and not NO_SOLUTIONS.exists():
        write_files(Path(), {NO_SOLUTIONS.name: _ABOUT})
    places = NO_SOLUTIONS, (course.path or NO_SOLUTIONS).with_name(NO_SOLUTIONS.name)
    if solutions or not (note := next(filter(Path.exists, places), None)):
        return solutions
    print(f"Model answers stay off until you delete {note}, or give --solutions.")
    return False


def print_summary(
    course: Course, files: Files, paths: Sequence[Path], solutions: bool | None
) -> None:
    print_changes(course, paths)
    print(*summary(course, files, [path.name[:2] for path in paths], solutions), sep="\n")


def print_changes(course: Course, paths: Sequence[Path]) -> None:
    for path in paths:
        for line in changes_in(course, path):
            print(printable(line))
