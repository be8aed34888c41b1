"""Which of the files that came with a notebook go with it into the grader."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.shipped import read_answers
from sudoku.classroom.intake.submission import MAX_CODE, Work
from sudoku.classroom.intake.systems import personal_words, true_name
from sudoku.classroom.intake.uploads import File
from sudoku.course import Course
from sudoku.course.helpers import CODE_SUFFIXES, find_helpers
from sudoku.course.notebook import Notebook, Unreadable

MAX_DATA = 2_000_000  # bytes


@dataclass
class Helpers:
    contents: dict[str, bytes] = field(default_factory=dict)  # as in `Work.files`
    files: list[File] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)


def helpers_of(
    course: Course, main: File, work: Work, files: Sequence[File], are_theirs: bool = True
) -> Helpers:
    """Unless the files `are_theirs`, one with answers under someone else's name is refused."""
    found, home = Helpers(), PurePosixPath(main.name).parent
    modules: dict[str, str] = {}

    def take_data(place: str, file: File) -> list[str] | None:
        data = (content for name, content in found.contents.items() if name not in modules)
        if file.size + sum(map(len, data)) > MAX_DATA:
            return None
        try:
            found.contents[place] = file.read()
        except Unreadable:
            return None
        return []

    def take(place: str, file: File) -> list[str] | None:
        if not place.endswith(CODE_SUFFIXES):
            return take_data(place, file)
        read = read_answers(course, file)
        theirs, mine = (
            personal_words(course, PurePosixPath(name).stem) for name in (place, main.name)
        )
        problem = "" if file.size == 0 else read.problem
        if not are_theirs and read.answers and theirs and mine and not theirs & mine:
            problem = "It has answers of its own, so it may be another student's."
        elif sum(map(len, modules.values())) > MAX_CODE:
            problem = f"The helpers are over the limit of {MAX_CODE:,} characters."
        if problem:
            step = "If it is their own, put the two files in a folder named after the student."
            found.flags.append(Flag(f"The helper {file.path} was not used. {problem}", step, True))
            return None
        cells = [c for c in read.work.cells if c.cell_type == "code"] if read.work else []
        is_script = not read.work or read.work.is_script
        found.contents[place] = file.read() if is_script else bytes(Notebook(place, cells))
        modules[place] = "\n".join(cell.source for cell in cells)
        return [modules[place]]

    others = [file for file in files if file.path != main.path]
    others.sort(key=lambda f: (f.order, PurePosixPath(f.name).parent == home, f.age), reverse=True)
    paths = [
        (posixpath.relpath(f"/{name}", f"/{home}"), file)
        for file in others
        for name in dict.fromkeys([file.name, true_name(file.name)])
    ]
    found.files = list(find_helpers((source for _, source in work.code), paths, take).values())
    return found
