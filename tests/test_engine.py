import csv
from inspect import signature
from random import Random

import numpy as np
import pytest
import verifier
from hypothesis import given

from sudoku import (
    FormatError,
    Grid,
    SearchLimitError,
    SudokuError,
    count_solutions,
    data_file,
    examples,
    load,
    load_all,
    parse,
    solve,
)
from sudoku.engine import MAX_GUESSES, Search, is_implied, solutions


def empty(size):
    return [[0] * size for _ in range(size)]


def disguised(board, rng):
    def order():
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    down, across, names = order(), order(), [0, *rng.sample(range(1, 10), 9)]
    return [[names[board[r][c]] for c in across] for r in down]


@given(verifier.boards(sizes=(4, 6, 9), max_blanks=45, dirty=True))
def test_finds_what_the_verifier_finds(board):
    before = [row[:] for row in board]
    assert sorted(map(tuple, solutions(board, None))) == verifier.all_solutions(board)
    assert board == before


@pytest.mark.parametrize("seed", range(20))
def test_sparse_6x6_boards_keep_every_solution(seed):
    """Some get stuck at once, and so exercise locked candidates in oblong mini-squares."""
    rng, board = Random(seed), empty(6)
    while sum(map(bool, sum(board, []))) < 9:
        trial = [row[:] for row in board]
        trial[rng.randrange(6)][rng.randrange(6)] = rng.randint(1, 6)
        board = trial if verifier.legal(trial) else board
    assert sorted(map(tuple, solutions(board, None))) == verifier.all_solutions(board)


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_fills_an_empty_board(size):
    answer = solve(empty(size))
    assert verifier.solves(answer, empty(size))
    assert answer == Grid(answer.to_lists())
    assert hash(answer) == hash(Grid(answer.to_lists()))


def test_counts_up_to_the_limit():
    assert [count_solutions(empty(4), n) for n in (1, 2, 287, 289, None)] == [1, 2, 287, 288, 288]
    assert count_solutions(empty(9)) == 2
    assert count_solutions(examples.TWO_SOLUTIONS, 10) == 2
    assert count_solutions(examples.NO_SOLUTION) == 0
    assert solve(examples.CLASSIC_SOLUTION) == examples.CLASSIC_SOLUTION


@pytest.mark.parametrize("bad", [10, -1, "w", "5", "", None, True, False, 0.0, 5.0, [], 2**70])
def test_bad_data_has_no_solution(bad):
    board = empty(9)
    board[8][8] = bad
    assert solve(board) is None
    assert count_solutions(board) == 0


@pytest.mark.parametrize("other", [(0, 8), (8, 0), (1, 1)])
def test_givens_that_clash_are_refused_without_a_guess(other):
    board = empty(9)
    board[0][0] = board[other[0]][other[1]] = 7
    assert solve(board, max_steps=1) is None


@pytest.mark.parametrize("board", [[], None, 7, "1" * 81, empty(5), [*empty(9)[:8], [0] * 8]])
def test_a_misshapen_board_is_an_error(board):
    with pytest.raises(FormatError):
        solve(board)


def test_takes_whatever_grid_takes():
    assert solve(str(examples.CLASSIC).split()) == examples.CLASSIC_SOLUTION
    assert solve(np.array(examples.CLASSIC.to_lists())) == examples.CLASSIC_SOLUTION


@pytest.mark.parametrize("name", ["limit", "max_steps"])
@pytest.mark.parametrize("value", [0, -1, 1.5, "2"])
def test_a_senseless_limit_is_named(name, value):
    with pytest.raises(SudokuError, match=name):
        count_solutions(examples.CLASSIC, **{name: value})


def test_giving_up_keeps_what_was_found():
    with pytest.raises(SearchLimitError) as caught:
        solutions(empty(16), None, max_steps=200)
    assert caught.value.steps == 200
    assert len(set(caught.value.solutions)) == len(caught.value.solutions) > 0
    assert verifier.solves(caught.value.solutions[-1], empty(16))


@pytest.mark.parametrize("function", [solutions, solve, count_solutions, is_implied])
def test_every_search_has_a_limit_unless_it_is_lifted(function):
    assert signature(function).parameters["max_steps"].default == MAX_GUESSES


def test_steps_nest_and_agree_with_the_count_of_guesses():
    def count_guesses(board):
        return Search(board, 1, None).run().guesses

    puzzle = max(load_all(data_file("puzzles/expert.txt")), key=count_guesses)
    steps, path = [], []
    (answer,) = solutions(puzzle, 1, on_step=steps.append)
    for step in steps:
        if step.kind == "placed":
            path.append((step.cell, step.digit))
        assert (step.depth, (step.cell, step.digit)) == (len(path), path[-1])
        if step.kind == "undone":
            path.pop()
    assert {step.kind for step in steps} == {"placed", "abandoned", "undone", "accepted"}
    assert all(answer[r][c] == digit for (r, c), digit in path)
    assert sum(step.kind == "placed" for step in steps) == count_guesses(puzzle)


@pytest.mark.parametrize(
    "board, verdict", [(examples.CLASSIC, "accepted"), (examples.ABANDON_ROW, "abandoned")]
)
def test_a_board_that_needs_no_guess_gets_one_verdict(board, verdict):
    steps = []
    solutions(board, on_step=steps.append)
    assert [(step.kind, step.depth, step.cell) for step in steps] == [(verdict, 0, None)]


def test_locked_candidates_save_guesses_on_sparse_boards_and_lose_no_solution(monkeypatch):
    solved, rng = examples.CLASSIC_SOLUTION, Random(0)
    boards = [[[d * (rng.random() < 0.3) for d in row] for row in solved] for _ in range(40)]
    boards = [board for board in boards if count_solutions(board, 300) < 300]
    boards += load_all(data_file("puzzles/expert.txt"))
    with_locks = [Search(board, None, None).run() for board in boards]
    monkeypatch.setattr(Search, "_lock_candidates", lambda self, *unchanged: unchanged)
    without = [Search(board, None, None).run() for board in boards]
    assert [sorted(s.found) for s in with_locks] == [sorted(s.found) for s in without]
    assert sum(s.guesses for s in with_locks) < sum(s.guesses for s in without)


def test_a_digit_is_implied_where_all_solutions_agree():
    board = examples.TWO_SOLUTIONS
    one, other = verifier.all_solutions(board)
    for r, c in [(r, c) for r in range(9) for c in range(9) if not board[r][c]]:
        assert is_implied(board, (r, c), one[r][c]) == (one[r][c] == other[r][c])


def test_course_samples(samples):
    with open(samples / "course" / "expected.tsv", encoding="utf-8") as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert len(expected) == 23
    for row in expected:
        found = solutions(load(samples / "course" / row["file"]), 1000)
        assert len(found) == int(row["solutions"].lstrip(">=")), row["file"]
        if row["solution"] != "-":
            assert sorted(grid.to_line() for grid in found) == row["solution"].split(",")


def test_awkward_samples_in_any_disguise(samples):
    rng = Random(0)
    for line in (samples / "awkward.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        cells, count, why = line.split("\t")
        board = parse(cells)
        for version in [board, *(disguised(board, rng) for _ in range(30))]:
            assert count_solutions(version, 100, max_steps=2000) == int(count.rstrip("+")), why


def test_sample_solution_counts(samples):
    for line in (samples / "puzzles" / "solution-counts.txt").read_text(encoding="utf-8").split():
        cells, count, *answer = line.split(":")
        found = solutions(parse(cells), None)
        assert len(set(found)) == len(found) == int(count)
        if count == "1":
            assert [found[0].to_line()] == answer


@pytest.mark.parametrize("name", ["puzzles/top95.txt", "formats/16x16-one-line.txt"])
def test_hard_samples(samples, name):
    for puzzle in load_all(samples / name):
        assert verifier.solves(solve(puzzle), puzzle)
