"""Our exercises, and the way for a teacher to add more. Each `lessonNN` lists its `EXERCISES`.

Beside that list, `answers.py` has the model answers, and any `mistakes.py` has wrong answers.
A mistake's message says what the answer *does*, since that is what was seen, then asks a question.
"""

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from io import StringIO
from pathlib import Path
from traceback import walk_tb
from types import ModuleType

from sudoku.checking import Case, Exercise
from sudoku.errors import SudokuError
from sudoku.running.frames import first_learners_line

_registered: dict[str, Exercise] = {}


def lesson_number(lesson: str | int) -> str:
    """Two digits: "02" for 2 or "2". A name such as "extra" stays as it is."""
    return str(lesson).zfill(2) if str(lesson).isdigit() else str(lesson)


def key_of(exercise: Exercise) -> str:
    """Its lesson and its name, as in "02/rows_are_valid". Two lessons may use one name."""
    return f"{exercise.lesson}/{exercise.name}"


@cache
def built_in() -> tuple[Exercise, ...]:
    names = sorted(m.name for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson"))
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    return tuple(exercise for module in modules for exercise in module.EXERCISES)


def register(exercise: Exercise) -> Exercise:
    """Add a teacher's own exercise. It replaces any that has the same lesson and name."""
    from sudoku.exercises.methods import method_driver  # which loads a lesson

    caller = sys._getframe(1)
    place = exercise.place or f"{Path(caller.f_code.co_filename).name}, line {caller.f_lineno}"
    drive = exercise.drive or method_driver(exercise.name)
    exercise = replace(exercise, lesson=lesson_number(exercise.lesson), place=place, drive=drive)
    _registered[key_of(exercise)] = exercise
    return exercise


def registered() -> tuple[Exercise, ...]:
    """Those that a notebook has added, as by importing a teacher's file."""
    return tuple(_registered.values())


def fix_cases(name: str, cases: Sequence[Case], lesson: str = "") -> None:
    """Give a registered exercise these cases for every seed. A student's edition calls it."""
    *_, exercise = (e for e in registered() if e.name == name and lesson in ("", e.lesson))
    _registered[key_of(exercise)] = replace(exercise, cases=lambda rng: cases, has_model=False)


def exercises_in(path: str | Path) -> tuple[Exercise, ...]:
    """Run a teacher's file, and return what it registers, which no other course will see."""
    others, module = dict(_registered), ModuleType(Path(path).stem)
    module.__file__ = str(path)
    sys.modules.setdefault(module.__name__, module)  # a student's notebook imports it
    _registered.clear()
    try:
        code = compile(Path(path).read_bytes(), str(Path(path).resolve()), "exec")
        with redirect_stdout(StringIO()):
            exec(code, vars(module))
        added = registered()
    except Exception as error:
        line = first_learners_line(reversed([*walk_tb(error.__traceback__)]))
        cause = f"{type(error).__name__}: {error}\n{line}".strip()
        raise SudokuError(f"{path} could not be loaded: {cause}") from error
    finally:
        _registered.clear()
        _registered.update(others)
    if not added:
        raise SudokuError(f"{path} adds no exercise. It has to call register(Exercise(...)).")
    return added
