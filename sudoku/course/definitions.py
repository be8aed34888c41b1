"""Which exercises a notebook's text answers. Nothing is run, and the code may not be valid."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import Cell, code_of
from sudoku.course.stubs import is_stub_text, without_comments

_DEFINITION = re.compile(r"^([ \t]*)def +(\w+).*(?:\n(?:\1[ \t)].*)?$)*|^(\w+) *=[^=].*", re.M)


def answers_in(course: Course, cells: Iterable[Cell], lesson: str) -> dict[str, str]:
    """A fingerprint of each answer that is neither a stub nor what its lesson came with."""
    exercises = course.seen_from(lesson)
    defined = _definitions(code_of(cells), exercises)
    found = [(name, text) for name, text in defined if not is_stub_text(text)]
    lessons = {lesson, *(exercises[name].lesson for name, _ in found)}
    given = {text for number in lessons for text in _given(course, number)}
    return {name: fingerprint(text) for name, text in found if text not in given}


def answers_in_text(cells: Sequence[Cell], names: Iterable[str]) -> dict[str, int]:
    """Those of some exercises that are defined in a Markdown or raw cell, and in which."""
    return {
        name: number
        for name in names
        for number, cell in enumerate(cells, start=1)
        if cell.cell_type != "code"
        and re.search(rf"^[ \t>`]*def +{name.rpartition('.')[2]} *\(.*:", cell.source, re.M)
    }


def functions_written(text: str, names: Collection[str]) -> dict[str, str]:
    """The code, without comments or spaces, of each of these that is more than a stub."""
    found = _DEFINITION.finditer(without_comments(text))
    code = ((match[2], "".join(match[0].split())) for match in found if match[2] in names)
    return {name: text for name, text in code if not is_stub_text(text)}


@cache
def _given(course: Course, lesson: str) -> set[str]:
    """The code that a lesson comes with, such as a function that is there to be improved."""
    sources = code_of(lesson_cells(course, lesson))
    return {text for _, text in _definitions(sources, course.seen_from(lesson))}


def _definitions(sources: Iterable[str], exercises: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each exercise's name and code, without comments or spaces."""
    for source in sources:
        code = without_comments(source).strip()
        for outer in re.split(r"^(?=[^\s)])", code, flags=re.M):
            owner = re.match(r"class +(\w+)", outer)
            for match in _DEFINITION.finditer(outer):
                name = (f"{owner[1]}." if owner else "") + (match[2] or match[3])
                if name in exercises:
                    yield name, "".join(match[0].split())
