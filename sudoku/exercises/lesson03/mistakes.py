"""Mistakes in lesson 03's exercises."""

from collections.abc import Sequence
from itertools import product

from sudoku.checking import Mistake
from sudoku.checking.exercise import Function
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.shared.unit_mistakes import has_repeat, unit_mistakes, values_by
from sudoku.geometry import Board, Lists, Position, spot_of, units_of

_CORNERS = list(product((0, 3, 6), (0, 3, 6)))
_OFFSETS = "offsets 0, 1, 2 in place of 0, 3, 6"
_ONE_CELL_APART = (
    "Your corners are at indexes 0, 1 and 2, so you move one cell for each mini-square. How many "
    "cells wide is a mini-square?"
)


def _square_at(board: Board, top: int, left: int) -> Lists:
    return [list(row[left : left + 3]) for row in board[top : top + 3]]


def _slices_the_rows_twice(board: Board, spot: int) -> Board:
    top, left = _CORNERS[spot - 1]
    return board[top : top + 3][left : left + 3]


CORNER_OF = (Mistake(_OFFSETS, _ONE_CELL_APART, (lambda spot: divmod(spot - 1, 3),)),)
MINI_SQUARE = (
    Mistake(
        _OFFSETS, _ONE_CELL_APART, (lambda board, spot: _square_at(board, *divmod(spot - 1, 3)),)
    ),
    Mistake(
        "slices the rows twice",
        "You return whole rows, or none. In `board[a:b][c:d]`, the second slice picks rows again, "
        "and not columns. How can you slice each row?",
        (_slices_the_rows_twice,),
        sign=r":.*\]\[.*:",
    ),
)


def _checks_at(corners: Sequence[Position]) -> Function:
    return lambda board: not any(has_repeat(sum(_square_at(board, *at), [])) for at in corners)


WRONG_SQUARES = (
    Mistake(
        "only the diagonal",
        "You find a mini-square's repeats only in spots 1, 5 and 9. The corners of those spots "
        "have the same index for the row and the column. Can your row and your column change "
        "separately?",
        (_checks_at(_CORNERS[::4]),),
    ),
    Mistake(
        _OFFSETS,
        "The mini-squares that you check overlap, because their corners are only one cell apart. "
        "At which indexes do mini-squares begin?",
        (_checks_at(list(product(range(3), range(3)))),),
    ),
)
MINI_SQUARES = (
    *unit_mistakes("mini-square"),
    *WRONG_SQUARES,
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


def _allowed_by(*kinds: str) -> Function:
    def answer(board: Board, r: int, c: int) -> set[int]:
        cells = [cell for unit in units_of((r, c)) if unit.kind in kinds for cell in unit.cells]
        return set(DIGITS) - {board[i][j] for i, j in cells}

    return answer


def _allowed_by_any(board: Board, r: int, c: int) -> set[int]:
    square = values_by("mini-square", board)[spot_of((r, c)) - 1]
    return set(DIGITS) - (set(board[r]) & {row[c] for row in board} & set(square))


DIGITS_ALLOWED = (
    Mistake(
        "leaves out the mini-square",
        "The cell's mini-square has no effect on your answer. Do its nine values reach your set?",
        (_allowed_by("row", "column"),),
    ),
    Mistake(
        "leaves out the column",
        "The cell's column has no effect on your answer. A column is not stored as a list. How did "
        "you collect one in lesson 02?",
        (
            _allowed_by("row", "mini-square"),
            lambda board, r, c: _allowed_by("row", "mini-square")(board, r, c) - set(board[c]),
        ),
    ),
    Mistake(
        "one unit is enough",
        "You leave out a digit only when all three units have it. Does `&` give the values that "
        "are in any of the sets, or in all of them?",
        (_allowed_by_any,),
        sign="&",
    ),
)
