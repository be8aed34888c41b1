"""A lesson's cells as it is taught, and how a learner's copy stands beside them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from sudoku.checking import Exercise
from sudoku.course import Course
from sudoku.course.definitions import definitions, is_stub_text
from sudoku.course.fingerprints import fingerprint
from sudoku.course.markers import NAMED
from sudoku.course.notebook import Cell, Notebook, code_of
from sudoku.course.parsed import bound_by
from sudoku.course.teachers_copy import Lesson, lesson_in
from sudoku.course.variant_text import cells_in
from sudoku.errors import SudokuError, blaming

_SETUP = "from sudoku import check, hint, progress, ready, solution"
_IN_ANY_LESSON = re.compile(r"^(progress|practice|ready)\(", re.M)


def our_cells(course: Course, path: Path) -> Sequence[Cell]:
    """The cells that a teacher's copy of a lesson began with. A new lesson has none."""
    return cells_in(course, path.name[:2], path) if course.as_taught(path) != path else ()


def taught(course: Course, path: Path, notes: bool = False) -> Lesson:
    """A lesson as the course file has it, less what a teacher's copy holds besides."""
    cells = cells_in(course, path.name[:2], course.as_taught(path))
    if course.syllabus.is_published:
        return Lesson(dict(enumerate(cells, start=1)))
    exercises = {e.name: e for e in course.as_written if e.lesson == path.name[:2]}
    ours, name = our_cells(course, path), course.as_taught(path).name
    with blaming(name):
        lesson = lesson_in(cells, exercises, ours, notes)
        named = [cell.id for cell in lesson.in_order if cell.id.startswith(NAMED)]
        if twice := next((n for n in named if named.count(n) > 1), "").removeprefix(NAMED):
            raise SudokuError(f"Two written questions are named `{twice}`.")
    if any(exercise.is_from_notebook for exercise in exercises.values()):
        _complete(lesson, len(cells))
    return lesson


def _complete(lesson: Lesson, last: int) -> None:
    """Add the import of `check` and the total, where a teacher's notebook lacks them."""
    if not any("setup" in cell.tags and "check" in cell.source for cell in lesson.in_order):
        lesson.added.setdefault(1, []).insert(0, Cell("code", _SETUP, "setup-checks", ("setup",)))
    if not any("progress()" in source for source in code_of(lesson.in_order)):
        lesson.added.setdefault(last, []).append(Cell("code", "progress()", "total"))


@cache
def lesson_cells(course: Course, lesson: str) -> Sequence[Cell]:
    """Those of the lesson as it is taught, or none for a lesson that has no notebook."""
    path = course.lesson_files.get(lesson)
    return taught(course, path).in_order if path else ()


def names_given(course: Course, exercise: Exercise) -> set[str]:
    """What a model answer may use without defining it, because its lesson's notebook does."""
    cells = lesson_cells(course, exercise.lesson) if exercise.is_from_notebook else ()
    return course.names_in(exercise.lesson) | bound_by(cells)


@cache
def own_cells(course: Course, lesson: str) -> frozenset[str]:
    """The fingerprints of a lesson's cells as we hand them out."""
    path = course.lesson_files.get(lesson)
    cells = *(our_cells(course, path) if path else ()), *lesson_cells(course, lesson)
    return frozenset(map(fingerprint, code_of(cells)))


def handed_out(notebook: Notebook) -> dict[str, str]:
    """Each cell's id and fingerprint when a learner's copy was made, if it says."""
    try:
        return dict(pair.split(":") for pair in notebook.metadata["sudoku"]["cells"].split())
    except (KeyError, TypeError, ValueError, AttributeError):
        return {}


def is_worked_in(course: Course, notebook: Notebook, lesson: str) -> bool:
    """False while all of its code is as it was handed out."""
    given = {*own_cells(course, lesson), *handed_out(notebook).values(), fingerprint("")}
    return any(fingerprint(source) not in given for source in code_of(notebook.cells))


def answers_in(course: Course, cells: Iterable[Cell], lesson: str) -> dict[str, str]:
    """A fingerprint of each answer that is neither a stub nor what its lesson came with."""
    exercises = course.seen_from(lesson)
    defined = definitions(code_of(cells))
    found = [(name, code) for name, code in defined if name in exercises and not is_stub_text(code)]
    lessons = {lesson, *(exercises[name].lesson for name, _ in found)}
    given = {code for number in lessons for code in _given(course, number)}
    return {name: fingerprint(code) for name, code in found if code not in given}


@cache
def _given(course: Course, lesson: str) -> set[str]:
    """The code that a lesson comes with, such as a function that is there to be improved."""
    exercises, cells = course.seen_from(lesson), lesson_cells(course, lesson)
    return {code for name, code in definitions(code_of(cells)) if name in exercises}


def lesson_of(course: Course, cells: Sequence[Cell], defined: Iterable[str] = ()) -> str:
    """By the title, or else by the lesson's own cells, or else by what is defined. Or "".

    `defined` names functions and classes that are known to exist, though no cell shows them.
    """
    title = re.match(r"\s*# (\d\d)\b", next((c.source for c in cells if c.cell_type != "code"), ""))
    if title and any(exercise.lesson == title[1] for exercise in course.exercises):
        return title[1]
    sources = code_of(cells)
    found = (part for name, _ in definitions(sources) for part in name.split("."))
    return _by_cells(course, sources) or _by_names(course, {*defined, *found})


def _by_cells(course: Course, sources: Iterable[str]) -> str:
    """The lesson with the most of these cells, not counting those that other lessons have too.

    A handout may hold one lesson, so cells such as `progress()` are known by what they call.
    """
    numbers = {exercise.lesson for exercise in course.exercises}
    lessons, found = {n: own_cells(course, n) for n in numbers}, Counter[str]()
    for mark in {fingerprint(source) for source in sources if not _IN_ANY_LESSON.search(source)}:
        holders = [lesson for lesson, cells in lessons.items() if mark in cells]
        found.update(holders if len(holders) == 1 else ())
    return max(found, key=lambda lesson: (found[lesson], lesson), default="")


def _by_names(course: Course, defined: set[str]) -> str:
    """The latest lesson that is at least half there, since earlier answers get pasted in."""
    exercises = course.exercises
    sizes = Counter(e.lesson for e in exercises)
    found = Counter(e.lesson for e in exercises if defined.issuperset(e.name.split(".")))
    half = [lesson for lesson in found if 2 * found[lesson] >= sizes[lesson]]
    return max(half) if half else max(found, key=lambda n: (found[n], n), default="")
