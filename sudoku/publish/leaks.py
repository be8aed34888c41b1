"""Which answers an edition may hold, and which it really holds."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from sudoku.course import syllabus
from sudoku.course.definitions import answers_in
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import parse_notebook
from sudoku.course.syllabus import Syllabus
from sudoku.exercises import catalogue, every_exercise
from sudoku.files import Files, shipped_lessons
from sudoku.running.reach import codes, function_of, instructions

_PACKAGE_FILE = re.compile(r"sudoku/(?!_course/|exercises/\w+/answers\.py)")  # holds no model


def for_students(lessons: Collection[str], solutions: bool | None) -> Syllabus:
    """The course as it goes out with these lessons. `solutions` is what the teacher has said."""
    course = syllabus.current()
    every = {exercise.lesson.zfill(2) for exercise in every_exercise().values()}
    no_notebook = every - {path.name[:2] for path in shipped_lessons()} - course.notebooks.keys()
    asked = every if solutions else {*course.with_solutions}
    allowed = {n for n in lessons if not _is_assignment(n)} | asked & {*lessons, *no_notebook}
    off = every if solutions is False else {*course.without_solutions}
    held_back = every - allowed - off | {*course.held_back}
    return replace(
        course, without_solutions=sorted(off), held_back=sorted(held_back), solutions=solutions
    )


def _is_assignment(lesson: str) -> bool:
    has_method = any("." in n and e.lesson.zfill(2) == lesson for n, e in every_exercise().items())
    return has_method or any("header" in cell.tags for cell in lesson_cells(lesson))


def models_in(files: Files) -> set[str]:
    """The lessons of which these files hold a model answer, in a module or in a notebook."""
    held: set[str] = set()
    bodies: list[object] = []
    for name, content in _unpacked(files):
        if name.endswith(".py") and not _PACKAGE_FILE.match(name):
            bodies += map(instructions, codes(compile(content, name, "exec")))
        elif name.endswith(".ipynb") and (notebook := parse_notebook(name, content)):
            answered = answers_in(notebook.tagged("exercise"), Path(name).name[:2])
            held |= {catalogue()[exercise].lesson for exercise in answered}
    for exercise in every_exercise().values():
        model = function_of(exercise.model)
        if model and instructions(model.__code__) in bodies:
            held.add(exercise.lesson)
    return {lesson.zfill(2) for lesson in held}


def _unpacked(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in files.items():
        if not name.endswith((".zip", ".whl")):
            yield name, content
        elif not name.endswith(".whl") or "sudoku_course" in name:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from ((inside, archive.read(inside)) for inside in archive.namelist())


def summary(files: Files, lessons: Collection[str], solutions: bool | None) -> Iterator[str]:
    """Which model answers these files hold, in words."""
    held = sorted(models_in(files))
    if held:
        yield f"It holds the model answers to {', '.join(held)}, and to no other lesson."
    else:
        yield "It holds no model answers."
    waiting = {*lessons} & {*for_students(lessons, solutions).held_back}
    if names := ", ".join(sorted(waiting)):
        yield f"Those to an assignment ({names}) go out only with --solutions."
