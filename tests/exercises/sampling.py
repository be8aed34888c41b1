"""A check on a few of its cases, for tests of something other than the cases themselves."""

from dataclasses import replace

from learner import COURSE, cell

from sudoku.checking.exercise import cases_of
from sudoku.course import Course
from sudoku.feedback.subject import LocalSubject

ABOUT = 6  # cases for each exercise


def with_fewer_cases(exercise):
    def cases(rng):
        *others, last = cases_of(exercise, 0)
        return [*others[:: len(others) // ABOUT + 1], last]

    return exercise if exercise.grade else replace(exercise, cases=cases)


SAMPLED = Course(own=tuple(map(with_fewer_cases, COURSE.exercises)))


def shortened(name, source, count, max_steps):
    """The Result on the first cases, with a lower limit. A wrong search is slow to run out."""
    cases = cases_of(COURSE.find(name), 0)[:count]
    exercise = replace(COURSE.find(name), cases=lambda rng: cases, max_steps=max_steps)
    return Course(own=(exercise,)).mark(exercise, LocalSubject(cell(source)))


def sampled(name, source):
    """The Result for `name` after running `source`."""
    return SAMPLED.mark(SAMPLED.find(name), LocalSubject(cell(source)))
