"""A course with a variant of both assignments, and what some code earns in it."""

import ast
from functools import cache, partial

from learner import cell, model_answers
from sampling import with_fewer_cases

from sudoku.checking.marking import settle
from sudoku.course import Course
from sudoku.course.notebook import Cell
from sudoku.course.parsed import every_def_in
from sudoku.course.syllabus import Syllabus
from sudoku.feedback.subject import LocalSubject
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import edition

IMPORTS = "from sudoku import Evaluation, draw, load\n"


@cache
def course_of(number):
    return Course(Syllabus(variants={"08": number, "11": number}))


@cache
def notebook_of(lesson, number, answered=False):
    course = course_of(number)
    changes = [partial(fill_in_answers, course)] if answered else []
    return edition(course, course.lesson_files[lesson], *changes)


def classes_in(lesson, number, answered=False):
    cells = notebook_of(lesson, number, answered).tagged("exercise")
    return "\n".join([IMPORTS, *(c.source for c in cells), ""])


def pasted_into(lesson, number, answers=None):
    """The variant's own classes, with every helper and method of some answers copied in.

    This earns more than pasting whole classes, whose `__init__` stores the wrong blank.
    """
    answers = answers or model_answers(lesson)
    helpers = [n for n in ast.parse(answers).body if isinstance(n, ast.FunctionDef)]
    methods = {n: node for n, node in every_def_in(Cell("code", answers)) if "." in n}
    tree = ast.parse(classes_in(lesson, number))
    for owner in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        given = {"__init__", "__str__", "copy", "solve"}
        owner.body += [
            node
            for name, node in methods.items()
            if name.startswith(f"{owner.name}.") and node.name not in given
        ]
    return "\n".join(map(ast.unparse, [*helpers, tree]))


def points(lesson, number, source, in_full=None):
    """For each exercise. If some methods are named `in_full`, the others get only a few cases."""
    exercises = [
        e if in_full is None or e.model.__name__ in in_full else with_fewer_cases(e)
        for e in course_of(number).in_lesson(lesson)
    ]
    subject = LocalSubject(cell(source))
    return [
        round(e.points * settle(e, subject, exercises[:i], 0, exercises[i + 1 :]).share, 2)
        for i, e in enumerate(exercises)
    ]
