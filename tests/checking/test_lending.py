"""One fault costs once: never twice, and never nothing."""

from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest
from learner import COURSE, cell, checked, find, model_answers

from sudoku import progress
from sudoku.checking.exercise import cases_of
from sudoku.checking.marking import settle
from sudoku.classroom.intake.choice import read_path
from sudoku.classroom.isolation.remote import RemoteSubject
from sudoku.classroom.isolation.sandbox import find_sandbox
from sudoku.feedback.subject import LocalSubject

RULES = [f"SudokuBoard._{kind}_are_valid" for kind in ("rows", "columns", "mini_squares")]
CHECKER = model_answers("08")
FAULTY = CHECKER.replace("for value in values if", "for value in values[1:] if")
FITS = """
from sudoku import first_blank
import sudoku
def is_valid(board, r, c, d):
    box = [board[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)]
    return d not in board[r] + [row[c] for row in board] + box

def solve_recurse(board, solutions):
    if sudoku.is_valid(board) and not first_blank(board):
        solutions.append([row[:] for row in board])
    elif sudoku.is_valid(board):
        r, c = first_blank(board)
        for d in range(1, 10):
            if is_valid(board, r, c, d):
                board[r][c] = d
                solve_recurse(board, solutions)
                board[r][c] = 0

def first_solution(board):
    if not first_blank(board):
        return board if sudoku.is_valid(board) else None
    r, c = first_blank(board)
    for d in range(1, 10):
        child = [row[:] for row in board]
        child[r][c] = d
        if is_valid(board, r, c, d) and (found := first_solution(child)):
            return found
"""


@cache
def with_fewer_cases(name):
    """Each loan that is tried runs the cases again, and a third of them show these faults."""
    cases = cases_of(find(name), 0)[::3]
    return replace(find(name), cases=lambda rng: cases)


def verdicts(source, *names):
    """The verdict on each of these exercises, in a lesson that has only them."""
    subject, lesson = LocalSubject(cell(source)), [*map(with_fewer_cases, names)]
    return [settle(e, subject, lesson[:i], 0, lesson[i + 1 :]) for i, e in enumerate(lesson)]


def shares(source, *names):
    return [verdict.share for verdict in verdicts(source, *names)]


def as_a_method(decorator, parameters):
    """The helper in the class, with the opposite sense, and blind to the digit 9."""
    helper = f"""    {decorator}
    def _ok({parameters}):
        digits = [value for value in values if 0 < value < 9]
        return len(set(digits)) == len(digits)

    def _rows_are_valid"""
    start = CHECKER.index("class SudokuBoard")
    body = CHECKER[start:].replace("repeats_a_digit(", "not self._ok(")
    return CHECKER[:start] + body.replace("    def _rows_are_valid", helper)


@pytest.mark.parametrize(
    ("source", "helper"),
    [
        (FAULTY, "repeats_a_digit"),
        (CHECKER.replace("value != 0]", "value != 0].sort()"), "repeats_a_digit"),
        (as_a_method("", "self, values"), "SudokuBoard._ok"),
        (as_a_method("@staticmethod", "values"), "SudokuBoard._ok"),
        (as_a_method("@classmethod", "cls, values"), "SudokuBoard._ok"),
    ],
    ids=["function", "raises", "method", "static", "class"],
)
def test_a_shared_helper_costs_the_first_method_alone(source, helper):
    rows, columns = verdicts(source, *RULES[:2])
    assert (rows.status, columns.status) == ("failed", "passed")
    assert [lent.name for lent in columns.shown.standins] == [helper]
    assert f"`check({RULES[0]})`" in columns.blocks[-1]


def test_a_second_bug_still_costs():
    source = FAULTY.replace("for c in range(9)]", "for c in range(5)]")
    assert shares(source, *RULES) == [0.75, 0.25, 1]
    source = FAULTY.replace("for row in self.board)", "for row in self.board[:5])")
    assert shares(source, *RULES[:2]) == [0.25, 1]


@pytest.mark.parametrize(
    ("lesson", "method", "scores"),
    [("08", "_rows_are_valid", [2, 0, 2, 3, 3, 0, 4]), ("11", "is_legal", [2, 2, 0, 4, 0, 5])],
)
def test_a_misspelt_method_does_not_cost_the_answers_that_need_its_callers(lesson, method, scores):
    names = cell(model_answers(lesson).replace(f"def {method}(", "def misspelt("))
    report = eval(f"progress({lesson!r})", names | {"progress": progress})
    assert [result.score for result in report.results] == scores


def test_a_sound_helper_is_not_blamed_for_two_methods_that_misuse_it():
    source = CHECKER.replace("not any(repeats_a_digit(", "all(repeats_a_digit(")
    assert shares(source, *RULES) == [0, 0, 1]


def test_the_grader_lends_the_same_helper(tmp_path):
    path = tmp_path / "08.py"
    path.write_text(FAULTY, encoding="utf-8")
    lesson = [find(name) for name in RULES[:2]]
    work = read_path(COURSE, path, "08")
    with closing(RemoteSubject(COURSE, work, "08", 0, find_sandbox())) as subject:
        graded = settle(lesson[1], subject, lesson[:1])
    _, here = verdicts(FAULTY, *RULES[:2])
    assert (graded.status, graded.shown) == ("passed", here.shown)


def test_a_shared_test_of_a_digit_costs_one_search():
    source = FITS.replace("c // 3 * 3 + j", "c // 3 + j")
    wrong, excused = verdicts(source, "solve_recurse", "first_solution")
    assert (wrong.status, wrong.shown.standins) == ("failed", ())
    assert (excused.share, excused.shown.standins) == (1, (("is_valid", "not clashes"),))


def test_a_wrong_function_with_another_lessons_name_is_charged_here():
    source = model_answers("05") + "\ndef is_valid(board): return True"
    assert checked("is_solved", source).status == "failed"


def test_nothing_is_lent_to_a_call_that_it_would_not_fit():
    source = """
def mini_square(board, r, c):
    return [board[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)]
def digits_allowed(board, r, c):
    return set(range(1, 10)) - {*board[r], *mini_square(board, r, c)}"""
    result = checked("digits_allowed", source)
    assert (result.status, result.shown.standins) == ("failed", ())
