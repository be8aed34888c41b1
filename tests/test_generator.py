from itertools import product

import pytest
import verifier

from sudoku import Solver, SudokuError, count_solutions, data_file, generate, load, solve
from sudoku.generator import ATTEMPTS
from sudoku.geometry import positions
from sudoku.techniques import LEVELS, difficulty


def givens(puzzle):
    return [(r, c) for r, c in positions(len(puzzle)) if puzzle[r][c]]


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("seed", range(3))
def test_a_puzzle_has_one_solution_and_no_given_to_spare(size, seed):
    puzzle = generate(seed=seed, size=size)
    assert count_solutions(puzzle) == 1
    if size < 9:
        assert verifier.all_solutions(puzzle) == [tuple(solve(puzzle))]
    for r, c in givens(puzzle):
        board = puzzle.to_lists()
        board[r][c] = 0
        assert count_solutions(board) == 2


SLOW = {(6, "medium"), (16, "medium"), (16, "hard"), (16, "expert")}


@pytest.mark.parametrize(
    "size, level",
    [
        pytest.param(*case, marks=[pytest.mark.repeat] if case in SLOW else [])
        for case in product([6, 9, 16], LEVELS)
    ],
)
def test_each_level_at_each_size(size, level):
    puzzle = generate(seed=4, size=size, difficulty=level)
    assert (len(puzzle), count_solutions(puzzle), difficulty(puzzle)) == (size, 1, level)


def test_the_seed_alone_decides():
    assert generate(seed=7) == generate(seed=7) == generate(seed="7")
    assert len({generate(seed=seed) for seed in (0, 7, -7, "seven", None, None)}) == 6


def test_min_givens_stops_the_digging():
    assert len(givens(generate(1, min_givens=40))) == 40


@pytest.mark.parametrize(
    "request_, cause",
    [
        ({"size": 5}, "4, 6, 9 or 16"),
        ({"size": 9.0}, "whole number"),
        ({"seed": [1]}, "seed"),
        ({"difficulty": "evil"}, "easy, medium, hard, expert"),
        ({"size": 4, "difficulty": "hard"}, "every 4x4"),
        ({"min_givens": 81}, "0 to 80"),
        ({"min_givens": 79, "difficulty": "hard"}, "fewer givens"),
    ],
)
def test_an_impossible_request_says_why(request_, cause, monkeypatch):
    monkeypatch.setitem(ATTEMPTS, 9, 3)
    with pytest.raises(SudokuError, match=cause):
        generate(**request_)


@pytest.mark.parametrize("count", [1, pytest.param(50, marks=pytest.mark.exhaustive)])
def test_the_recorded_commands_make_the_puzzle_files(command, tmp_path, count):
    folder = data_file("puzzles")
    for line in (folder / "README.md").read_text(encoding="utf-8").splitlines():
        if line.startswith("sudoku "):
            words = line.replace("--count 50", f"--count {count}").split()
            assert command(*words[1:]).returncode == 0

    def contents(where):
        paths = [path for path in where.iterdir() if path.suffix in (".txt", ".sdk")]
        return {path.name: path.read_text("utf-8").split("\n")[:count] for path in paths}

    assert contents(tmp_path) == contents(folder)


def test_plain_backtracking_finishes_the_first_puzzle():
    assert len(Solver(load(data_file("puzzles/first.sdk")), max_steps=10_000).solve()) == 1
