from functools import cache

import pytest

from sudoku import SudokuError, data_file, examples, generate, load_all, solve
from sudoku.geometry import positions
from sudoku.techniques import DEDUCTIONS, LEVELS, blanks_left, candidates, difficulty, next_move


@cache
def puzzles(level):
    return load_all(data_file(f"puzzles/{level}.txt"))


@cache
def follow_hints(puzzle):
    """The moves that the hints give, each checked against the solution, and the last board."""
    board, answer, moves = puzzle.to_lists(), solve(puzzle), []
    while move := next_move(board):
        r, c = move.cell
        assert (board[r][c], move.digit) == (0, answer[r][c])
        assert f"row {r + 1}, column {c + 1}" in move.reason
        board[r][c] = move.digit
        moves.append(move)
    return moves, board


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_hints_finish_a_puzzle_with_the_deductions_of_its_level(level):
    for puzzle in puzzles(level)[:5]:
        moves, board = follow_hints(puzzle)
        assert board == solve(puzzle).to_lists()
        used = {DEDUCTIONS.get(move.technique, ("easy",))[0] for move in moves}
        assert max(used, key=LEVELS.index) == level


def test_hints_on_expert_puzzles_are_right_until_they_run_out():
    runs = [follow_hints(puzzle) for puzzle in puzzles("expert")[:8]]
    assert "XY-wing" in {move.technique for moves, _ in runs for move in moves}
    assert any(candidates(board) for _, board in runs)


@pytest.mark.parametrize("size", [4, 6])
def test_hints_on_small_boards(size):
    puzzle = generate(1, size, "easy")
    assert follow_hints(puzzle)[1] == solve(puzzle).to_lists()


@pytest.fixture(scope="module")
def stuck():
    """The pencil marks where singles run out, each with the puzzle's solution."""
    found = []
    for puzzle in puzzles("hard")[:20] + puzzles("expert")[:20]:
        answer, board = solve(puzzle), solve(puzzle).to_lists()
        for r, c in blanks_left(puzzle, "easy"):
            board[r][c] = 0
        found.append((candidates(board), answer))
    return found


@pytest.mark.parametrize("name", DEDUCTIONS)
def test_no_deduction_crosses_out_a_right_digit(name, stuck):
    crossed = 0
    for marks, answer in stuck:
        for found in DEDUCTIONS[name][1](marks, 9):
            assert all(answer[r][c] != digit for (r, c), digit in found.crossed_out), found.reason
            crossed += len(found.crossed_out)
    assert crossed


def test_an_x_wing_clears_its_two_columns():
    marks = {cell: {5} for cell in positions(9) if cell[0] not in (1, 4) or cell[1] in (2, 7)}
    (found,) = DEDUCTIONS["X-wing"][1](marks, 9)
    assert {cell for cell, _ in found.crossed_out} == {
        (r, c) for r in (0, 2, 3, 5, 6, 7, 8) for c in (2, 7)
    }
    assert found.reason.startswith("In row 2 and row 5, 5 fits only in column 3 and column 8")


def test_a_reason_counts_from_one():
    board = examples.CLASSIC_SOLUTION.to_lists()
    board[0][8] = 0
    move = next_move(board)
    assert (move.cell, move.digit) == ((0, 8), 2)
    assert move.reason == "In mini-square 3, the only place left for 2 is row 1, column 9."


def test_a_hint_leaves_out_crossing_out_that_led_nowhere():
    moves = [move for puzzle in puzzles("medium")[:5] for move in follow_hints(puzzle)[0]]
    sentences = [move.reason.count(".") for move in moves if move.technique in DEDUCTIONS]
    assert sum(sentences) / len(sentences) < 2.6


@pytest.mark.parametrize("name", ["CLASSIC_SOLUTION", "NO_SOLUTION", "ABANDON_ROW", "EMPTY"])
def test_no_hint_where_none_would_help(name):
    assert next_move(getattr(examples, name)) is None


@pytest.mark.parametrize("name, cause", [("NO_SOLUTION", "none"), ("EMPTY", "more than one")])
def test_only_a_proper_puzzle_has_a_difficulty(name, cause):
    with pytest.raises(SudokuError, match=cause):
        difficulty(getattr(examples, name))


def test_difficulty_is_not_the_number_of_givens():
    def givens(puzzle):
        return 81 - len(candidates(puzzle))

    sparse, crowded = min(puzzles("easy"), key=givens), max(puzzles("expert"), key=givens)
    assert givens(sparse) < givens(crowded)
    assert (difficulty(sparse), difficulty(crowded)) == ("easy", "expert")


def test_the_hardest_samples_are_expert(samples):
    assert set(map(difficulty, load_all(samples / "puzzles" / "hard375.txt")[:10])) == {"expert"}
