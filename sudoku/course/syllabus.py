"""What a teacher's course file changes for the checker, in a form that can go to students.

A handout carries it as JSON, inside its wheel and beside its notebooks.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from sudoku.checking import Exercise
from sudoku.checking.exercise import Scheme
from sudoku.errors import SudokuError
from sudoku.exercises import key_of
from sudoku.files import PACKAGE

FILE_NAME = "sudoku-course.json"
_INSTALLED = PACKAGE / "_course"


@dataclass(frozen=True, eq=False)
class Syllabus:
    """An exercise is listed by its key, or by its name alone if that holds in every lesson."""

    title: str = "Sudoku course"
    lessons: list[str] = field(default_factory=list)  # none means all
    notebooks: dict[str, str] = field(default_factory=dict)  # lesson -> the teacher's own file
    exercise_files: list[str] = field(default_factory=list)
    variants: dict[str, int] = field(default_factory=dict)  # by lesson
    has_our_project: bool | None = None  # whether lesson 15 is ours, if a course file says
    skipped: list[str] = field(default_factory=list)  # exercises
    points: dict[str, float] = field(default_factory=dict)  # by exercise, where they are changed
    marking: dict[str, dict[str, Any]] = field(default_factory=dict)  # by lesson, as a `Scheme`
    without_solutions: list[str] = field(default_factory=list)  # lessons where they are off
    with_solutions: list[str] = field(default_factory=list)  # where the teacher asks for them
    held_back: list[str] = field(default_factory=list)  # assignments, and lessons still to come
    solutions: bool | None = None  # --solutions or --no-solutions, if the handout had either
    is_published: bool = False  # the notebooks that come with it are adapted already

    @property
    def hidden(self) -> set[str]:
        """The lessons whose model answers students do not get."""
        return {*self.without_solutions, *self.held_back}

    def skips(self, exercise: Exercise) -> bool:
        return key_of(exercise) in self.skipped or exercise.name in self.skipped

    def points_for(self, exercise: Exercise) -> Any:
        """None where they are not changed."""
        return self.points.get(key_of(exercise), self.points.get(exercise.name))

    def scheme_for(self, lesson: str) -> Scheme:
        return Scheme(**self.marking.get(lesson, {}))

    def __bytes__(self) -> bytes:
        return f"{json.dumps(asdict(self), indent=1)}\n".encode()


def found_in(*folders: Path) -> Syllabus:
    """The installed one comes first, since a corrected handout replaces it. Then each folder's.

    An earlier handout's --no-solutions holds until a later one says otherwise.
    """
    paths = (place / FILE_NAME for place in (_INSTALLED, *folders))
    newest, *earlier = [_read(path) for path in paths if path.is_file()] or [Syllabus()]
    if earlier and newest.solutions is None:
        return replace(newest, solutions=earlier[0].solutions)
    return newest


def _read(path: Path) -> Syllabus:
    try:
        syllabus = Syllabus(**json.loads(path.read_bytes()))
        files = [str(path.parent / name) for name in syllabus.exercise_files]
    except (ValueError, TypeError) as error:
        raise SudokuError(f"{path} is damaged ({error}). Copy it from the handout again.") from None
    return replace(syllabus, exercise_files=files, is_published=path.parent == _INSTALLED)
