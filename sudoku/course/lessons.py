"""Which lesson some cells are, and which of those cells are the lesson's own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from sudoku.course import syllabus
from sudoku.course.fingerprints import fingerprint, release_1
from sudoku.course.notebook import Cell, Notebook, code_of, read_notebook
from sudoku.course.teachers_copy import Lesson, lesson_in
from sudoku.exercises import catalogue
from sudoku.files import as_taught, lesson_files


def our_cells(path: Path) -> Sequence[Cell]:
    """The cells that a teacher's copy of a lesson began with. A new lesson has none."""
    return read_notebook(path).cells if as_taught(path) != path else ()


def taught(path: Path, notes: bool = False) -> Lesson:
    """A lesson as the course file has it, less what a teacher's copy holds besides."""
    cells = read_notebook(as_taught(path)).cells
    if syllabus.current().is_published:
        return Lesson(dict(enumerate(cells, start=1)))
    return lesson_in(cells, path.name[:2], our_cells(path), notes)


def lesson_cells(lesson: str) -> Sequence[Cell]:
    """Those of the lesson as it is taught, or none for a lesson that has no notebook."""
    path = lesson_files().get(lesson)
    return _lesson_cells(path, as_taught(path)) if path else ()


@cache
def _lesson_cells(path: Path, teachers: Path) -> list[Cell]:
    return list(taught(path).cells.values())


def own_cells(lesson: str) -> frozenset[str]:
    """The fingerprints of a lesson's cells as we hand them out, today and in release 1."""
    path = lesson_files().get(lesson)
    return _own_cells(lesson, path, path and as_taught(path))


@cache
def _own_cells(lesson: str, path: Path | None, teachers: Path | None) -> frozenset[str]:
    today = map(fingerprint, code_of([*(our_cells(path) if path else ()), *lesson_cells(lesson)]))
    return frozenset([*today, *release_1()["learner"].get(lesson, {}).values()])


def handed_out(notebook: Notebook) -> dict[str, str]:
    """Each cell's id and fingerprint when a learner's copy was made. Release 1 made no stamp."""
    try:
        return dict(pair.split(":") for pair in notebook.metadata["sudoku"]["cells"].split())
    except (KeyError, TypeError, ValueError, AttributeError):
        return release_1()["learner"].get(notebook.name[:2], {})


def is_worked_in(notebook: Notebook, lesson: str) -> bool:
    """False while all of its code is as it was handed out."""
    given = {*own_cells(lesson), *handed_out(notebook).values(), fingerprint("")}
    return any(fingerprint(source) not in given for source in code_of(notebook.cells))


def lesson_of(cells: Sequence[Cell], defined: Iterable[str] = ()) -> str:
    """By the title, or else by the lesson's own cells, or else by what is defined. Or "".

    `defined` names functions and classes that are known to exist, though no cell shows them.
    """
    title = re.match(r"\s*# (\d\d)\b", next((c.source for c in cells if c.cell_type != "code"), ""))
    if title and any(exercise.lesson == title[1] for exercise in catalogue().values()):
        return title[1]
    sources = code_of(cells)
    found = re.findall(r"^[ \t]*(?:def|class) +(\w+)|^(\w+) *=", "\n".join(sources), re.M)
    return _by_cells(sources) or _by_names({*defined, *map("".join, found)})


def _by_cells(sources: Iterable[str]) -> str:
    """A cell that several lessons have, such as `progress()`, says nothing."""
    numbers = {exercise.lesson for exercise in catalogue().values()}
    lessons, found = {n: own_cells(n) for n in numbers}, Counter[str]()
    for mark in set(map(fingerprint, sources)):
        holders = [lesson for lesson, cells in lessons.items() if mark in cells]
        found.update(holders if len(holders) == 1 else ())
    return max(found, key=lambda lesson: (found[lesson], lesson), default="")


def _by_names(defined: set[str]) -> str:
    """The latest lesson that is at least half there, since earlier answers get pasted in."""
    exercises = catalogue().values()
    sizes = Counter(e.lesson for e in exercises)
    found = Counter(e.lesson for e in exercises if defined.issuperset(e.name.split(".")))
    half = [lesson for lesson in found if 2 * found[lesson] >= sizes[lesson]]
    return max(half) if half else max(found, key=lambda n: (found[n], n), default="")
