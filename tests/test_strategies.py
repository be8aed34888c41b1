from random import Random

import pytest

from sudoku import Grid, SearchLimitError, SudokuError, examples, generate, strategies
from sudoku.board import steps
from sudoku.efficiency.ladder import RACE_PUZZLES, watched
from sudoku.strategies import from_bits, to_bits

SOLVERS = [
    strategies.solve_in_place,
    strategies.solve_fewest_first,
    strategies.solve_with_singles,
    strategies.solve_with_bits,
]


@pytest.mark.parametrize("solver", SOLVERS, ids=lambda solver: solver.__name__)
class TestEveryRung:
    def test_it_leaves_the_solution_in_the_same_lists(self, solver):
        for puzzle, solution in [
            (examples.CLASSIC, examples.CLASSIC_SOLUTION),
            (examples.SMALL, examples.SMALL_SOLUTION),
            (examples.SOLUTION_1, examples.SOLUTION_1),
        ]:
            board = puzzle.to_lists()
            rows = board[:]
            assert solver(board) is True
            assert Grid(rows) == solution

    def test_it_solves_other_sizes_and_open_boards(self, solver):
        pattern = [[(r * 4 + r // 4 + c) % 16 + 1 for c in range(16)] for r in range(16)]
        large = [[0 if (r + c) % 5 == 0 else pattern[r][c] for c in range(16)] for r in range(16)]
        for puzzle in (generate(seed=1, size=6), examples.EMPTY, Grid(large)):
            board = puzzle.to_lists()
            assert solver(board)
            assert Grid(board).is_legal() and Grid(board).is_full()
            assert all(a in (0, b) for a, b in zip(sum(puzzle, ()), sum(board, []), strict=True))

    def test_a_board_with_no_solution_is_left_as_it_was(self, solver):
        clash, dirty = (Grid([top] + ["." * 9] * 8) for top in ("11.......", "w........"))
        for puzzle in (examples.NO_SOLUTION, examples.LATIN_SQUARE, clash, dirty):
            board = puzzle.to_lists()
            assert solver(board) is False
            assert Grid(board) == puzzle

    def test_giving_up_leaves_the_board_as_it_was(self, solver, monkeypatch):
        monkeypatch.setattr(steps, "MAX_STEPS", 20)
        monkeypatch.setattr(strategies, "MAX_CHOICES", 20)
        board = examples.CLASSIC.to_lists()
        with pytest.raises(SearchLimitError) as caught:
            solver(board)
        assert (caught.value.steps, caught.value.solutions) == (20, [])
        assert Grid(board) == examples.CLASSIC

    def test_the_stop_button_leaves_the_board_as_it_was(self, solver):
        def interrupt(step):
            if step.depth == 10:
                raise KeyboardInterrupt

        board = watched(examples.CLASSIC, interrupt)
        with pytest.raises(KeyboardInterrupt):
            solver(board)
        assert Grid(board) == examples.CLASSIC

    @pytest.mark.parametrize(
        ("board", "words"),
        [(examples.CLASSIC, "to_lists"), ([[0] * 9] * 9, "same list"), ([[0] * 9], "rows")],
    )
    def test_a_board_that_cannot_be_written_on_is_refused(self, solver, board, words):
        with pytest.raises(SudokuError, match=words):
            solver(board)


def test_bit_sets_take_the_very_steps_that_sets_do():
    for puzzle in (*RACE_PUZZLES.values(), examples.NO_SOLUTION):
        by_sets, by_bits = [], []
        strategies.solve_with_singles(watched(puzzle, by_sets.append))
        strategies.solve_with_bits(watched(puzzle, by_bits.append))
        assert by_sets == by_bits != []


def test_bits_go_there_and_back():
    assert to_bits([1, 3]) == 0b1010
    for count in range(17):
        digits = Random(count).sample(range(1, 17), count)
        assert from_bits(to_bits(digits)) == sorted(digits)


def test_candidates_leave_out_the_row_the_column_and_the_mini_square():
    assert strategies.candidates(examples.CLASSIC, 0, 2) == {1, 2, 4}
    assert strategies.candidates(examples.CLASSIC, 4, 4) == {5}
