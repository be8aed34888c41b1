"""What a learner's call does not say: their variables, their course, and the exercise they mean."""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from sudoku.checking import Exercise
from sudoku.course import Course
from sudoku.course.syllabus import found_in
from sudoku.errors import SudokuError
from sudoku.exercises import registered
from sudoku.feedback.subject import LocalSubject
from sudoku.learner.whereabouts import this_lesson
from sudoku.running.frames import origin, variables_of
from sudoku.running.kernel import running_shell
from sudoku.running.reach import function_of, learners_function, look_up, reach


def callers_names() -> dict[str, Any]:
    """The variables of whoever called the package."""
    frame = sys._getframe(1)
    while frame.f_back and origin(frame.f_code) == "package":
        frame = frame.f_back
    return {**frame.f_globals, **variables_of(frame)}


def learners_course() -> Course:
    """The installed handout's or the folder's, with any exercises that the notebook has imported.

    The folder in which the kernel started counts too, so that `%cd` does not change the course.
    """
    started = getattr(running_shell(), "starting_dir", None) or Path.cwd()
    return _course_in((Path(started), Path.cwd()), registered())


@cache
def _course_in(folders: tuple[Path, ...], imported: tuple[Exercise, ...]) -> Course:
    course = Course.of(found_in(*folders))
    return replace(course, own=(*imported, *course.own))


def exercises_named(course: Course, name: str, names: dict[str, Any]) -> list[Exercise]:
    """The exercise of that name, or the methods of that class, as this notebook's lesson has it."""
    lessons = {e.lesson for e in course.as_written if name in (e.name, e.name.partition(".")[0])}
    lesson = this_lesson(course, names) if len(lessons) > 1 else next(iter(lessons), "")
    if len(lessons) > 1 and not lesson:
        raise SudokuError(
            f"Lessons {' and '.join(sorted(lessons))} each have a `{name}`, and nothing shows "
            "which lesson this is. Save the notebook, run its cells, and try again."
        )
    known = course.seen_from(lesson).values()
    methods = [e for e in known if e.name.startswith(f"{name}.")]
    return [e for e in methods if e.lesson == lesson] or methods or [course.find(name, lesson)]


def subject_for(course: Course, answer: Any, names: dict[str, Any]) -> tuple[str, LocalSubject]:
    """The name that an answer goes by, and the learner's code around it."""
    name = name_of(course, answer, names)
    if not isinstance(answer, str) and "." not in name:
        function = learners_function(answer)
        names |= function.__globals__ if function else {}
        names[name] = answer
        names |= {b.name: b.value for b in reach(names, name) if callable(b.value)}
        names[name] = answer
    return name, LocalSubject(names)


def name_of(course: Course, answer: Any, names: dict[str, Any]) -> str:
    """The exercise or class that is meant by a name, a function, a method or a class."""
    if isinstance(answer, str):
        methods = [e for e in course.exercises if e.name.endswith(f".{answer}")]
        if methods and any(e.name == answer for e in course.exercises):  # a function has it too
            methods = [e for e in methods if e.lesson == this_lesson(course, names)]
        return methods[0].name if methods else answer
    if not callable(answer):
        raise SudokuError(
            f"That is a value of type {type(answer).__name__}. Give the function itself, with no "
            "parentheses after its name: check(is_full), not check(is_full(board))."
        )
    known = dict.fromkeys(n for e in course.exercises for n in (e.name, e.name.partition(".")[0]))
    own = getattr(function_of(answer) or answer, "__qualname__", "").rpartition("<locals>.")[2]
    bound = [name for name in known if look_up(names, name) is answer]
    return own if own in bound or not bound else bound[0]
