import csv
import pickle
from collections import Counter

import pytest
import verifier
from hypothesis import given

from sudoku import Evaluation, SearchLimitError, Solver, SudokuError, evaluate, load, solve_recurse
from sudoku import examples as ex
from sudoku.engine import solutions


def test_the_classic_puzzle_takes_41680_grids():
    solver = Solver(ex.CLASSIC)
    assert solver.solve() == solver.solutions == [ex.CLASSIC_SOLUTION]
    assert solver.steps == 41_680


@pytest.mark.exhaustive  # the examples and the random boards below show the same
def test_course_samples(samples):
    with open(samples / "course" / "expected.tsv", encoding="utf-8") as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    slow = {"cs46b-puzzle3.sdk", "cs46b-inkala.sdk"}
    rows = [row for row in expected if row["solutions"].isdigit() and row["file"] not in slow]
    assert len(rows) == 19
    for row in rows:
        found = Solver(load(samples / "course" / row["file"])).solve()
        assert (",".join(sorted(grid.to_line() for grid in found)) or "-") == row["solution"]


@given(verifier.boards(max_blanks=16))
def test_both_searches_find_every_solution_in_order(board):
    expected = verifier.all_solutions(board)
    found = []
    solve_recurse(board, found)
    assert [tuple(map(tuple, s)) for s in found] == expected
    assert [tuple(s) for s in Solver(board).solve()] == expected


@pytest.mark.parametrize("n", [1, 2, 3])
def test_each_example_puzzle_has_its_solution(n):
    assert solutions(getattr(ex, f"PUZZLE_{n}"), None) == [getattr(ex, f"SOLUTION_{n}")]


def test_the_other_examples_are_what_their_names_say():
    assert Solver(ex.SMALL).solve() == [ex.SMALL_SOLUTION]
    assert len(Solver(ex.TWO_SOLUTIONS).solve()) == 2
    assert ex.NO_SOLUTION.is_legal() and Solver(ex.NO_SOLUTION).solve() == []
    assert evaluate(ex.ACCEPT_GRID) is Evaluation.ACCEPT
    assert evaluate(ex.CONTINUE_GRID) is Evaluation.CONTINUE
    for grid in (ex.ABANDON_ROW, ex.ABANDON_COLUMN, ex.ABANDON_MINI_SQUARE, ex.LATIN_SQUARE):
        assert Solver(grid).evaluate(grid) is Evaluation.ABANDON


def test_the_step_limit_keeps_what_was_found():
    solver = Solver([[0] * 4] * 4, max_steps=200)
    with pytest.raises(SearchLimitError, match="gave up after 200 steps") as caught:
        solver.solve()
    assert caught.value.solutions == solver.solutions != []
    assert pickle.loads(pickle.dumps(caught.value)).solutions == solver.solutions


def test_solve_recurse_has_a_step_limit_that_starts_afresh(monkeypatch):
    monkeypatch.setattr("sudoku.board.steps.MAX_STEPS", 200)
    found = []
    with pytest.raises(SearchLimitError) as caught:
        solve_recurse([[0] * 4] * 4, found)
    assert caught.value.solutions == found != []
    solve_recurse(ex.SMALL, found := [])
    assert found == [ex.SMALL_SOLUTION.to_lists()]


def test_a_limit_on_solutions_stops_without_an_error():
    solver = Solver([[0] * 4] * 4, max_solutions=3)
    assert len(solver.solve()) == len(solver.solve()) == 3


@pytest.mark.parametrize("limit", [0, -1, 2.5, "3"])
def test_a_bad_limit_is_an_error(limit):
    with pytest.raises(SudokuError, match="max_steps"):
        Solver(ex.SMALL, max_steps=limit)


def test_the_steps_replay_the_search():
    steps = []
    solver = Solver(ex.SMALL, on_step=steps.append)
    solver.solve()
    board = ex.SMALL.to_lists()
    for step in steps:
        r, c = step.cell
        if step.kind in ("placed", "undone"):
            board[r][c] = step.digit if step.kind == "placed" else 0
        else:
            assert verifier.legal(board) is (step.kind == "accepted")
    kinds = Counter(step.kind for step in steps)
    assert kinds["placed"] == kinds["undone"] == solver.steps - 1
    assert kinds["accepted"] == 1
