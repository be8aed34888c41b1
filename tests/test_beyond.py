"""Lesson 14's pictures, and the runner that keeps its cells from hanging or misleading."""

import pretend
import pytest
from learner import cell

from sudoku import Evaluation, SudokuError
from sudoku.display.beyond import neighbours_in, plot_map, plot_queens, plot_timetable, run_search
from sudoku.exercises.lesson14.answers import backtrack, judge_queens

ISLAND = ["01.", "23.", "..4"]
WEEK = {"rooms": 2, "exams": [("Art", {1, 2}), ("Law", {3}), ("Latin", {2})]}


def test_the_queens_have_their_known_numbers_of_solutions():
    found = [run_search(backtrack, judge_queens, n, range(n)) for n in range(1, 7)]
    assert [len(f.solutions) for f in found] == [1, 0, 0, 2, 10, 4]
    assert repr(found[0]) == "1 solution, after 2 verdicts"
    assert repr(found[-1]) == "4 solutions, after 895 verdicts"


def test_an_unwritten_function_is_named_and_never_reported_as_no_solution():
    names = cell("def helper(): ...\ndef judge(problem, chosen): return helper()")
    assert "Your helper is not written" in repr(run_search(backtrack, names["judge"], 4, [0]))
    assert "Your helper is not written" in repr(run_search(names["helper"], judge_queens, 4, [0]))


def endless(*args):
    return endless(*args)


@pytest.mark.parametrize(
    ("search", "judge", "note"),
    [
        (backtrack, lambda size, chosen: Evaluation.CONTINUE, "Stopped at 200 choices"),
        (backtrack, lambda size, chosen: True, "returned True for [], not an Evaluation"),
        (backtrack, judge_queens, "Stopped after 500 verdicts"),
        (endless, judge_queens, "The search went hundreds of calls deep"),
        (backtrack, cell("def j(*a):\n while True: pass")["j"], "j was still running long after"),
        (cell("def s(*a):\n while True: pass")["s"], judge_queens, "The search was still running"),
        (backtrack, lambda size, chosen: chosen[0], "raised IndexError"),
        (lambda *args: [1, 3], judge_queens, "returned [1, 3], not a list of lists"),
        (lambda *args: [[[], []]], judge_queens, "holds [], which is not one of the options"),
        (
            lambda judge, *args: [judge(8, [0] * n) for n in range(300)],
            judge_queens,
            "judge_queens said ABANDON, so why",
        ),
    ],
)
def test_a_search_that_goes_wrong_says_why(search, judge, note, monkeypatch):
    pretend.short_patience(monkeypatch)
    found = run_search(search, judge, 8, range(8), limit=500)
    assert note in repr(found)
    assert found.solutions == []


def test_a_corner_is_no_border():
    assert neighbours_in(ISLAND) == {0: [1, 2], 1: [0, 3], 2: [0, 3], 3: [1, 2], 4: []}


def test_each_picture_finds_the_broken_rules_for_itself():
    assert plot_queens(4, [[1, 3, 0, 2], [0, 3, 2], [1, 1]]).data == [
        [],
        ["(0, 0) attacks (2, 2)", "(1, 3) attacks (2, 2)"],
        ["(0, 1) attacks (1, 1)"],
    ]
    attempts = [["red", "blue", "blue", "red"], ["red", "blue", "red"]]
    assert plot_map(ISLAND, attempts).data == [[], ["Neighbours 0 and 2 are both red"]]
    assert plot_timetable(WEEK, ["Mon", "Tue"], [["Mon", "Mon", "Tue"]]).data == [[]]
    assert plot_timetable(WEEK, ["Mon"], [["Mon"] * 3]).data == [
        ["Group 2 has 2 exams on Mon", "Mon has 3 exams for 2 rooms"]
    ]


def test_no_attempts_draws_the_bare_problem():
    assert plot_queens(4, []).facts == ("[]: 4 choices still to make",)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plot_queens(4, [1, 3]), "in a list of its own"),
        (lambda: plot_queens(4, [[4]]), "not 4"),
        (lambda: plot_queens(2, [[0, 1, 0]]), "has 3 choices"),
        (lambda: plot_queens(0), "from 1 up"),
        (lambda: plot_map(ISLAND, [["mauve"]]), "not 'mauve'"),
        (lambda: plot_map("01"), "list of strings"),
        (lambda: plot_map(["0x"]), "not 'x'"),
        (lambda: plot_map(["02"]), "no region 1"),
        (lambda: plot_timetable(WEEK, ["Mon"], [["Sun"]]), "not 'Sun'"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(SudokuError, match=cause):
        call()
