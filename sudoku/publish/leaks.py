"""Which answers an edition may hold, and which it really holds."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from sudoku.checking import Exercise
from sudoku.course import Course
from sudoku.course.lessons import answers_in, lesson_cells
from sudoku.course.notebook import parse_notebook
from sudoku.exercises import built_in
from sudoku.exercises.assignments import LESSONS
from sudoku.exercises.assignments.keys import key_file
from sudoku.files import Files, shipped_lessons
from sudoku.running.reach import codes, function_of, instructions

_HOLDS_NO_MODEL = re.compile(r"sudoku/(?!_course/|exercises/\w+/(answers\.py|key\d\d\.txt))")
_KEYS = tuple(key_file(lesson).name for lesson in LESSONS)


def for_students(course: Course, lessons: Collection[str], solutions: bool | None) -> Course:
    """The course as it goes out with these lessons. `solutions` is what the teacher has said."""
    syllabus = course.syllabus
    every = {exercise.lesson for exercise in course.as_written}
    ours = {path.name[:2] for path in shipped_lessons()} - course.taken
    no_notebook = every - ours - syllabus.notebooks.keys()
    asked = every if solutions else {*syllabus.with_solutions}
    allowed = {n for n in lessons if not _is_assignment(course, n)}
    allowed |= asked & {*lessons, *no_notebook}
    off = every if solutions is False else {*syllabus.without_solutions}
    held_back = every - allowed - off | {*syllabus.held_back}
    sent = replace(
        syllabus, without_solutions=sorted(off), held_back=sorted(held_back), solutions=solutions
    )
    return replace(course, syllabus=sent)


def _is_assignment(course: Course, lesson: str) -> bool:
    has_method = any("." in e.name and e.lesson == lesson for e in course.as_written)
    return has_method or any("header" in cell.tags for cell in lesson_cells(course, lesson))


def with_models(course: Course) -> tuple[Exercise, ...]:
    """All whose models are in our files or the teacher's. One that is replaced still tells."""
    return *built_in(), *course.drawn, *course.own


def models_in(course: Course, files: Files) -> set[str]:
    """The lessons of which these files hold a model answer, in a module or in a notebook."""
    held: set[str] = set()
    bodies: list[object] = []
    for name, content in _unpacked(files):
        if name.endswith((".py", *_KEYS)) and not _HOLDS_NO_MODEL.match(name):
            bodies += map(instructions, codes(compile(content, name, "exec")))
        elif name.endswith(".ipynb") and (notebook := parse_notebook(name, content)):
            lesson = Path(name).name[:2]
            answered = answers_in(course, notebook.tagged("exercise"), lesson)
            held |= {course.seen_from(lesson)[exercise].lesson for exercise in answered}
    for exercise in with_models(course):
        model = function_of(exercise.model)
        if model and instructions(model.__code__) in bodies:
            held.add(exercise.lesson)
    return held


def _unpacked(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in files.items():
        if not name.endswith((".zip", ".whl")):
            yield name, content
        elif not name.endswith(".whl") or "sudoku_course" in name:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from ((inside, archive.read(inside)) for inside in archive.namelist())


def summary(
    course: Course, files: Files, lessons: Collection[str], solutions: bool | None
) -> Iterator[str]:
    """Which model answers these files hold, in words."""
    held = sorted(models_in(course, files))
    if held:
        yield f"It holds the model answers to {', '.join(held)}, and to no other lesson."
    else:
        yield "It holds no model answers."
    waiting = {*lessons} & {*for_students(course, lessons, solutions).syllabus.held_back}
    if names := ", ".join(sorted(waiting)):
        yield f"Those to an assignment ({names}) go out only with --solutions."
