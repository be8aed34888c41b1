"""`sudoku slides`: write a deck for each lesson."""

from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.teacher_options import CourseFile, Lessons, print_changes
from sudoku.course.course_file import open_course
from sudoku.course.vetting import vetted
from sudoku.errors import SudokuError
from sudoku.files import PLANS
from sudoku.publish.bundle import write_new

TO_SHARE = "for-students"


def slides(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write.")],
    lesson: Lessons = None,
    reveal: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="A copy of reveal.js, for use with no internet."),
    ] = None,
    course_file: CourseFile = None,
) -> None:
    """Write each lesson as slides, with speaker notes and no model answers."""
    from sudoku.publish.decks import REVEAL_FILES, Deck  # slow to import

    if not PLANS.is_file():
        raise SudokuError("Slides are made from the whole course, and this is a student's handout.")
    course = vetted(open_course(course_file))
    paths, files = course.chosen_lessons(lesson), {}
    if reveal:
        if missing := [name for name in REVEAL_FILES if not (reveal / name).is_file()]:
            raise SudokuError(f"{reveal} is not a copy of reveal.js 4: it has no {missing[0]}.")
        files = {f"reveal.js/{name}": (reveal / name).read_bytes() for name in REVEAL_FILES}
    for path in paths:
        deck, name = Deck(course, path), f"{path.stem}.html"
        files[name] = deck.page("reveal.js" if reveal else "")
        files[f"{TO_SHARE}/{name}"] = deck.page("../reveal.js" if reveal else "", notes=False)
    write_new(folder, files)
    names = ", ".join(f"{path.stem}.html" for path in paths)
    print(f"Wrote {names} to {folder}. Open one in a browser. Press S for the notes.")
    print(f"The copies in {folder / TO_SHARE} have no notes.")
    print_changes(course, paths)
