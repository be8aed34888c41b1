"""Mistakes in lesson 03's exercises."""

from itertools import product

from sudoku.checking import Mistake
from sudoku.exercises.shared.unit_mistakes import has_repeat, unit_mistakes
from sudoku.geometry import Board


def _slices_the_rows_twice(board: Board, spot: int) -> Board:
    top, left = (3 * n for n in divmod(spot - 1, 3))
    return board[top : top + 3][left : left + 3]


MINI_SQUARE = (
    Mistake(
        "slices the rows twice",
        "You return whole rows, or none. In `board[a:b][c:d]`, the second slice picks rows again, "
        "and not columns. How can you slice each row?",
        (_slices_the_rows_twice,),
        sign=r":.*\]\[.*:",
    ),
)


def _checks_overlapping_squares(board: Board) -> bool:
    corners = product(range(3), repeat=2)
    squares = ([row[left : left + 3] for row in board[top : top + 3]] for top, left in corners)
    return not any(has_repeat(sum(map(list, square), [])) for square in squares)


OVERLAPPING = Mistake(
    "offsets 0, 1, 2 in place of 0, 3, 6",
    "The mini-squares that you check overlap, because their corners are only one cell apart. "
    "At which indexes do mini-squares begin?",
    (_checks_overlapping_squares,),
)
MINI_SQUARES = (
    *unit_mistakes("mini-square"),
    OVERLAPPING,
    Mistake(
        "set is reset for each row of a mini-square",
        "You find a repeat only when both digits are in the same row of a mini-square. All nine "
        "cells make one unit. How many of them does your set, or your helper, see at a time?",
        (
            lambda board: (
                not any(has_repeat(row[left : left + 3]) for row in board for left in (0, 3, 6))
            ),
        ),
    ),
)
