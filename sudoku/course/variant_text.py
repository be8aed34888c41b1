"""A variant's text: the classic notebook, with the passages that its `wording` has for variants.

A passage is listed under "variant", or under the name of one choice. In its new text, a `$field`
is one of the variant's words, and a line such as `# %% code check-extra` begins a further cell.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import Template

from sudoku.course import Course
from sudoku.course.definitions import without_comments
from sudoku.course.notebook import Cell, code_of, read_notebook
from sudoku.course.rewording import passages, reworded
from sudoku.errors import SudokuError
from sudoku.exercises.assignments.examples import Examples
from sudoku.exercises.assignments.variant import Variant

_NAMED = re.compile(r"""examples_for\(\s*["'](\d\d)["']\s*,\s*(?:variant\s*=\s*)?(\d+)""")
_NEW_CELL = re.compile(r"\n# %% (code|markdown) ([\w-]+)\n")


def variants_named(cells: Iterable[Cell], lesson: str) -> set[int]:
    """By the line in the set-up, which is still there in a notebook's export to `.py`."""
    found = _NAMED.findall(without_comments("\n".join(code_of(cells))))
    return {int(number) for of, number in found if of == lesson}


def mismatch(course: Course, lesson: str, named: set[int]) -> str:
    """Finishes "This notebook ...", for one that names these variants. Or "", if it is right."""
    wanted = course.syllabus.variants.get(lesson)
    if wanted in (named or [None]):
        return ""
    made = "names no variant, like the classic assignment"
    if named:
        made = f"was made for variant {min(named)}"
    ours = "the classic assignment" if wanted is None else f"variant {wanted}"
    return f"{made}, but lesson {lesson} of this course is {ours}"


def cells_in(course: Course, lesson: str, path: Path) -> Sequence[Cell]:
    """Those of our notebook or of a teacher's copy, as the course's variant has them."""
    cells, number = read_notebook(path).cells, course.syllabus.variants.get(lesson)
    if named := variants_named(cells, lesson):  # it is a copy of a variant already
        if problem := mismatch(course, lesson, named):
            raise SudokuError(f"{path.name} {problem}.")
        return cells
    if number is None:
        return cells
    changes = {
        old: Template(new).substitute(_words(number))
        for name in sorted(Variant(number).names)
        for old, new in passages(course, lesson, name).items()
    }
    text = "\n".join(cell.source for cell in cells)
    if lost := next((old for old in changes if old not in text), ""):
        raise SudokuError(
            f"Variant {number} has to reword “{lost[:70]}”, which {path.name} no longer has. Put "
            "those words back, or else edit a copy of the variant's own notebook."
        )
    return [part for cell in cells for part in _reworded(cell, changes)]


@cache
def _words(number: int) -> dict[str, object]:
    """Some of them describe boards, which take time to draw."""
    return Variant(number).words | Examples(Variant(number)).words()


def _reworded(cell: Cell, changes: dict[str, str]) -> Iterator[Cell]:
    first, *more = _NEW_CELL.split(reworded(cell.source, changes))
    if "answer" in cell.metadata:
        cell.metadata["answer"] = reworded(cell.metadata["answer"], changes)
    yield replace(cell, source=first)
    yield from map(Cell, more[0::3], more[2::3], more[1::3])
