"""Run source text as a learner's notebook cell would be run, and check what it defines."""

import linecache
from functools import partial
from itertools import count
from textwrap import dedent

import sudoku
from sudoku.checking.source import source_of
from sudoku.course import Course
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import edition

COURSE = Course()  # as it comes
find, in_lesson, mark = COURSE.find, COURSE.in_lesson, COURSE.mark
with_answers = partial(fill_in_answers, COURSE)
_cells = count(1)


def catalogue():
    return {exercise.name: exercise for exercise in COURSE.exercises}


def cell(source, names=None):
    """Run `source` in `names`, keeping its text where tracebacks and inspect can find it."""
    names = {"__name__": "__main__"} if names is None else names
    source, filename = dedent(source), f"<cell {next(_cells)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), names)
    return names


def checked(name, source, seed=0):
    """The Result of `check(name)` after running `source`."""
    return eval(f"_check({name}, {seed})", cell(source) | {"_check": sudoku.check})


def model_answers(lesson):
    """One lesson's model answers, as the text of a Python file."""
    exercises = in_lesson(lesson)
    if any("." in exercise.name for exercise in exercises):  # methods need their starter class
        wanted = edition(COURSE, COURSE.lesson_files[lesson], with_answers).tagged(
            "setup", "exercise"
        )
        return "\n\n\n".join(cell.source for cell in wanted) + "\n"
    return "\n\n\n".join(str(source_of(e.model, COURSE.names_in(lesson))) for e in exercises) + "\n"
