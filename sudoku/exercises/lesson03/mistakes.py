"""Mistakes in lesson 03's exercises."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product

from sudoku.checking import Mistake
from sudoku.checking.exercise import Function
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.shared.recognising import HAS_RANGE, by_symptom, raises
from sudoku.exercises.shared.unit_mistakes import has_repeat, unit_mistakes, values_by
from sudoku.geometry import Board, Lists, Position, spot_of, units_of

Corner = Callable[[int], Position]

# The arithmetic goes wrong alike in corner_of and in mini_square: (name, message, the corner).
_WRONG_CORNERS: tuple[tuple[str, str, Corner], ...] = (
    (
        "spots counted from 0",
        "Each of your results is the right one for the next spot. `//` and `%` need numbers that "
        "start at 0, but spots start at 1. What should you do to `spot` first?",
        lambda spot: (spot // 3 * 3, spot % 3 * 3),
    ),
    (
        "offsets 0, 1, 2 in place of 0, 3, 6",
        "Your corners are at indexes 0, 1 and 2, so you move one cell for each mini-square. How "
        "many cells wide is a mini-square?",
        lambda spot: ((spot - 1) // 3, (spot - 1) % 3),
    ),
    (
        "// and % are swapped",
        "Your spots are numbered down the board, but they should be numbered across it. From spot "
        "1 to spot 2, which changes: the row or the column? Which of `//` and `%` changes at every "
        "step?",
        lambda spot: ((spot - 1) % 3 * 3, (spot - 1) // 3 * 3),
    ),
)


def _corner(spot: int) -> Position:
    return (spot - 1) // 3 * 3, (spot - 1) % 3 * 3


CORNER_OF = tuple(Mistake(name, message, (corner,)) for name, message, corner in _WRONG_CORNERS)


def _sliced(board: Board, top: int, left: int, side: int = 3) -> Lists:
    return [list(row[left : left + side]) for row in board[top : top + side]]


def _indexed(board: Board, top: int, left: int) -> Lists:
    return [[board[top + r][left + c] for c in range(3)] for r in range(3)]


def _cut_at(corner: Corner) -> tuple[Function, ...]:
    """Off the board, a slice is empty where an index raises, so both ways of cutting are kept."""
    return (
        lambda board, spot: _sliced(board, *corner(spot)),
        lambda board, spot: _indexed(board, *corner(spot)),
    )


def _slices_the_rows_twice(board: Board, spot: int) -> Board:
    top, left = _corner(spot)
    return board[top : top + 3][left : left + 3]


MINI_SQUARE = (
    *(Mistake(name, message, _cut_at(corner)) for name, message, corner in _WRONG_CORNERS),
    Mistake(
        "slices the rows twice",
        "You return whole rows, or none. In `board[a:b][c:d]`, the second slice picks rows again, "
        "and not columns. How can you slice each row?",
        (_slices_the_rows_twice,),
        sign=r":.*\]\[.*:",
    ),
)


def _checks_at(corners: Iterable[Position], side: int = 3) -> Function:
    every = list(corners)
    return lambda board: not any(has_repeat(sum(_sliced(board, *at, side), [])) for at in every)


_CORNERS = [_corner(spot) for spot in DIGITS]


def _for_a_mini_square(mistake: Mistake) -> Mistake:
    """A mini-square stops short at two edges, and the last mini-square has a mistake of its own."""
    if mistake.name != "stops one short":
        return mistake
    return replace(
        mistake,
        message="You miss a repeat only when it is at the right or bottom edge of a mini-square. "
        "What is the last index that your `range` or your slice includes?",
        examples=(mistake.examples[1], _checks_at(_CORNERS, side=2)),
    )


MINI_SQUARES = (
    *map(_for_a_mini_square, unit_mistakes("mini-square")),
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
    Mistake(
        "only the diagonal",
        "You find repeats only in spots 1, 5 and 9. The corners of those spots have the same index "
        "for the row and the column. Can your row and your column change separately?",
        (_checks_at(_CORNERS[::4]),),
    ),
    Mistake(
        "offsets 0, 1, 2 in place of 0, 3, 6",
        "The squares that you check overlap, because their corners are only one cell apart. At "
        "which indexes do mini-squares begin?",
        (_checks_at(product(range(3), range(3))), _checks_at(product(range(7), range(7)))),
    ),
    Mistake(
        "never reaches spot 9",
        "You miss a repeat only when it is in spot 9. Spots are numbered from 1 to 9. Which "
        "numbers does your `range` give?",
        (_checks_at(_CORNERS[:8]),),
        sign=HAS_RANGE,
    ),
    by_symptom(
        "spots counted from 0",
        "You ask for spot 0, but spots are counted from 1, unlike indexes. Which number should "
        "your loop start with, and which should it end with?",
        raises("there is no spot 0"),
    ),
    by_symptom(
        "rows in place of cells",
        "You put a whole row into a set, but a set needs single cells. A mini-square is three "
        "lists. How can you join them into one list of nine values first?",
        raises("unhashable type: 'list'"),
    ),
)


def _allowed_by(*kinds: str) -> Function:
    def answer(board: Board, r: int, c: int) -> set[int]:
        cells = [cell for unit in units_of((r, c)) if unit.kind in kinds for cell in unit.cells]
        return set(DIGITS) - {board[i][j] for i, j in cells}

    return answer


_in_all_three = _allowed_by("row", "column", "mini-square")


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
    Mistake(
        "returns the digits that are taken",
        "You return the values that are already there. Which digits are left?",
        (
            lambda board, r, c: set(DIGITS) - _in_all_three(board, r, c),
            lambda board, r, c: set(range(10)) - _in_all_three(board, r, c),
        ),
    ),
)
