"""The catalogue of exercises. Each folder `lessonNN` lists one lesson's in `EXERCISES`.

Beside that list, `answers.py` has the model answers, and `mistakes.py` has wrong answers that run.
A mistake's message says what the answer *does*, since that is what was seen, then asks a question.
"""

import difflib
import importlib
import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from sudoku.checking import Case, Exercise, Result
from sudoku.course import syllabus
from sudoku.course.syllabus import Syllabus
from sudoku.errors import SudokuError
from sudoku.feedback.subject import Watchable

_registered: dict[str, Exercise] = {}


@cache
def _built_in() -> dict[str, Exercise]:
    names = sorted(m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson"))
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    return {exercise.name: exercise for module in modules for exercise in module.EXERCISES}


def register(exercise: Exercise) -> Exercise:
    """Add a teacher's own exercise. Registering its name again replaces it."""
    if exercise.name in _built_in():
        raise SudokuError(f"The course has an exercise named {exercise.name}. Choose another name.")
    _registered[exercise.name] = exercise
    return exercise


def fix_cases(name: str, cases: Sequence[Case]) -> None:
    """Give a registered exercise these cases for every seed. A student's edition needs it."""
    register(replace(_registered[name], cases=lambda rng: cases))


def load_file(path: str | Path) -> list[Exercise]:
    """Run a teacher's file of exercises, and return those that it registered."""
    before, module = set(_registered.values()), ModuleType(Path(path).stem)
    module.__file__ = str(path)
    sys.modules.setdefault(module.__name__, module)  # a student's notebook imports it
    try:
        exec(compile(Path(path).read_bytes(), str(Path(path).resolve()), "exec"), vars(module))
    except Exception as error:
        raise SudokuError(f"{path} could not be loaded: {type(error).__name__}: {error}") from error
    added = [exercise for exercise in _registered.values() if exercise not in before]
    if not added:
        raise SudokuError(f"{path} adds no exercise. It has to call register(Exercise(...)).")
    return added


@lru_cache(maxsize=8)
def _own(course: Syllabus) -> dict[str, Exercise]:
    """The exercises in a course's files. They belong to that course alone."""
    others = dict(_registered)
    try:
        return {e.name: e for path in course.exercise_files for e in load_file(path)}
    finally:
        _registered.clear()
        _registered.update(others)


def every_exercise() -> dict[str, Exercise]:
    """As they are written, whatever the course file skips or changes."""
    return _built_in() | _registered | _own(syllabus.current())


def catalogue() -> dict[str, Exercise]:
    """Every exercise of the course by name, in order."""
    course = syllabus.current()
    return {
        name: _worth(exercise, course.points[name]) if name in course.points else exercise
        for name, exercise in every_exercise().items()
        if name not in course.skipped
    }


@cache
def _worth(exercise: Exercise, points: Any) -> Exercise:
    return replace(exercise, points=points)


def find(name: str) -> Exercise:
    """The exercise of that name. A method's is "Class.method"."""
    known = catalogue()
    if name in syllabus.current().skipped:
        raise SudokuError(f"Your teacher has left `{name}` out of the course, so it has no check.")
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Keep the name that the lesson gives."
        raise SudokuError(f"There is no exercise named {name!r}. {advice}")
    return known[name]


def in_lesson(lesson: str | int) -> list[Exercise]:
    """One lesson's exercises, in order. "02", "2" and 2 are the same lesson."""
    found = [e for e in catalogue().values() if e.lesson.zfill(2) == str(lesson).zfill(2)]
    if not found:
        known = ", ".join(dict.fromkeys(e.lesson for e in catalogue().values()))
        raise SudokuError(f"There is no lesson {lesson!r}. The lessons are {known}.")
    return found


def mark(exercise: Exercise, subject: Watchable, seed: int = 0) -> Result:
    """The one checker: `check()`, pytest, the grader and every export end up here."""
    # A submission's own process starts sooner without this.
    from sudoku.feedback.marking import mark_with_feedback

    everything = list(catalogue().values())
    earlier = everything[: everything.index(exercise)]
    if "." in exercise.name:  # an assignment stands alone: no lesson's answer is lent to it
        earlier = [e for e in earlier if e.lesson == exercise.lesson]
    earlier += [e for e in everything if e.name in exercise.may_call]
    later = [e for e in everything[everything.index(exercise) + 1 :] if e.lesson == exercise.lesson]
    return mark_with_feedback(exercise, subject, earlier, seed, later)
