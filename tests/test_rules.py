import pytest
import verifier
from hypothesis import given

import sudoku
from sudoku import FormatError, SudokuError, examples
from sudoku.geometry import peers, units


@given(verifier.boards(sizes=(4, 6, 9, 16), dirty=True))
def test_rules_and_faults_agree_with_the_verifier(board):
    legal = verifier.legal(board)
    assert sudoku.is_valid(board) is legal
    assert sudoku.Grid(board).is_legal() is legal
    assert (sudoku.find_faults(board) == []) is legal
    assert sudoku.is_solved(board) is (legal and all(map(all, board)))


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (examples.ABANDON_ROW, [False, True, True]),
        (examples.ABANDON_COLUMN, [True, False, True]),
        (examples.ABANDON_MINI_SQUARE, [True, True, False]),
        (examples.LATIN_SQUARE, [True, True, False]),
        (examples.EMPTY, [True, True, True]),
    ],
)
def test_each_helper_minds_its_own_rule(grid, expected):
    helpers = [sudoku.rows_are_valid, sudoku.columns_are_valid, sudoku.mini_squares_are_valid]
    assert [helper(grid) for helper in helpers] == expected


@pytest.mark.parametrize("bad", [10, -1, "w", "5", None, True, False, 5.0, [1]])
def test_bad_data_is_invalid_and_pointed_at(bad):
    board = examples.EMPTY.to_lists()
    board[8][3] = bad
    assert not sudoku.has_only_valid_data(board)
    assert not sudoku.is_valid(board)
    assert not sudoku.is_solved(board)
    assert sudoku.clashes(board) == {(8, 3)}


def test_mini_squares_of_the_classic_puzzle():
    assert sudoku.mini_square(examples.CLASSIC, 1) == [[5, 3, 0], [6, 0, 0], [0, 9, 8]]
    assert sudoku.mini_square(examples.CLASSIC, 5) == [[0, 6, 0], [8, 0, 3], [0, 2, 0]]


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_mini_squares_match_the_units(size):
    board = [[(r, c) for c in range(size)] for r in range(size)]
    for unit in units(size)[2 * size :]:
        assert tuple(sum(sudoku.mini_square(board, unit.number), [])) == unit.cells
    near = {p for row in board for p in row if verifier.share_a_unit(p, (3, 2), size)}
    assert peers((3, 2), size) == near - {(3, 2)}


@pytest.mark.parametrize("spot", [0, 10, -1, "1"])
def test_a_spot_out_of_range_is_an_error(spot):
    with pytest.raises(SudokuError, match="Spots run from 1 to 9"):
        sudoku.mini_square(examples.CLASSIC, spot)


def test_counts_leave_out_blanks():
    assert sudoku.count_digits(examples.EMPTY) == {}
    assert sudoku.count_digits(examples.LATIN_SQUARE) == dict.fromkeys(range(1, 10), 9)
    assert sum(sudoku.count_digits(examples.CLASSIC).values()) == 30


def test_full_means_a_digit_in_every_cell():
    board = examples.LATIN_SQUARE.to_lists()
    assert sudoku.is_full(board)
    for value in (0, 10, "w"):
        board[8][8] = value
        assert not sudoku.is_full(board)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([], "has 0"),
        ([[0] * 9] * 8, "has 8"),
        ([[0] * 9] * 8 + [[0] * 8], "Row 9 has 8 cells"),
        ([0] * 81, "list of rows"),
        (None, "list of rows"),
        ("." * 81, "parse"),
    ],
)
def test_a_misshapen_board_is_an_error(board, cause):
    for name in ["is_valid", "is_full", "is_solved", "rows_are_valid", "next9_grids", "Grid"]:
        with pytest.raises(FormatError, match=cause):
            getattr(sudoku, name)(board)
