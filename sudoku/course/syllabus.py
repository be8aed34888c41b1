"""What a teacher's course file changes for the checker, in a form that can go to students.

A handout carries it as JSON, inside its wheel and beside its notebooks.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

from sudoku.errors import SudokuError

FILE_NAME = "sudoku-course.json"
_INSTALLED = Path(__file__).parent.with_name("_course")


@dataclass(frozen=True, eq=False)
class Syllabus:
    """With no arguments, it is the course as it comes."""

    title: str = "Sudoku course"
    lessons: list[str] = field(default_factory=list)  # none means all
    notebooks: dict[str, str] = field(default_factory=dict)  # lesson -> the teacher's own file
    exercise_files: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # exercises
    points: dict[str, float] = field(default_factory=dict)  # by exercise, where they are changed
    without_solutions: list[str] = field(default_factory=list)  # lessons where they are off
    with_solutions: list[str] = field(default_factory=list)  # where the teacher asks for them
    held_back: list[str] = field(default_factory=list)  # assignments, and lessons still to come
    solutions: bool | None = None  # --solutions or --no-solutions, if the handout had either
    is_published: bool = False  # the notebooks that come with it are adapted already

    @property
    def hidden(self) -> set[str]:
        """The lessons whose model answers students do not get."""
        return {*self.without_solutions, *self.held_back}

    def __bytes__(self) -> bytes:
        return f"{json.dumps(asdict(self), indent=1)}\n".encode()


_chosen: list[Syllabus] = []


def follow(syllabus: Syllabus) -> None:
    """Make this the course, for the rest of this process."""
    _chosen[:] = [syllabus]


def current() -> Syllabus:
    """The one that is followed, or the installed handout's, or the one beside the notebook."""
    if not _chosen:
        follow(found_in(Path.cwd()))
    return _chosen[0]


def found_in(folder: Path | None = None) -> Syllabus:
    """The installed one comes first, since a corrected handout replaces it.

    An earlier handout's --no-solutions holds until a later one says otherwise.
    """
    paths = (place / FILE_NAME for place in (_INSTALLED, folder) if place)
    newest, *earlier = [_read(path) for path in paths if path.is_file()] or [_AS_IT_COMES]
    if earlier and newest.solutions is None:
        return replace(newest, solutions=earlier[0].solutions)
    return newest


@cache
def _read(path: Path) -> Syllabus:
    try:
        syllabus = Syllabus(**json.loads(path.read_bytes()))
        files = [str(path.parent / name) for name in syllabus.exercise_files]
    except (ValueError, TypeError) as error:
        raise SudokuError(f"{path} is damaged ({error}). Copy it from the handout again.") from None
    return replace(syllabus, exercise_files=files, is_published=path.parent == _INSTALLED)


_AS_IT_COMES = Syllabus()
