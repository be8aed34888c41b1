"""`Grid`, a board that cannot change, and the nine boards that follow from any board."""

from collections.abc import Iterable
from typing import Any

from sudoku import rules
from sudoku.board.frozen_rows import FrozenRows, read_rows
from sudoku.geometry import Board, Lists, Position, digits


def copy_board(board: Board) -> Lists:
    """A new board with the same cells, sharing no row with the old one."""
    return [list(row) for row in board]


def first_blank(board: Board) -> Position | None:
    """The (row, column) of the first blank in reading order, or None when there is none."""
    for r, row in enumerate(board):
        if 0 in row:
            return r, row.index(0)
    return None


def next9_grids(board: Board) -> list[Lists] | None:
    """Nine new boards, with the first blank set to 1, 2, ... 9. None when there is no blank."""
    choices = digits(board)
    blank = first_blank(board)
    if blank is None:
        return None
    r, c = blank
    children = []
    for digit in choices:
        child = copy_board(board)
        child[r][c] = digit
        children.append(child)
    return children


class Grid(FrozenRows):
    """A board that cannot change, so it is safe to share and can go in a set.

    Make one from strings such as "53..7...." or from lists of ints. A cell that is not a blank or
    a digit is kept as it is, and makes the grid illegal. `FrozenRows` provides
    grid[r][c], len(grid) and printing.
    """

    __slots__ = ()  # no other attributes, which keeps a grid small

    def __init__(self, rows: Iterable[Iterable[Any]]) -> None:
        self._rows = read_rows(rows)  # a tuple of tuples

    def is_legal(self) -> bool:
        """True when the grid breaks no rule. It may still have blanks."""
        return rules.is_valid(self._rows)

    def is_full(self) -> bool:
        """True when every cell holds a digit."""
        return rules.is_full(self._rows)

    def next9_grids(self) -> list["Grid"] | None:
        """Nine new grids, with the first blank set to 1, 2, ... 9. None when there is no blank."""
        blank = first_blank(self._rows)
        if blank is None:
            return None
        return [Grid._with_digit(self._rows, blank, digit) for digit in digits(self._rows)]

    def to_lists(self) -> Lists:
        """A list of lists that you may change."""
        return copy_board(self._rows)

    def to_line(self) -> str:
        """One character a cell: `.` for a blank, `A` to `G` for 10 to 16."""
        return str(self).replace("\n", "")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._rows == other._rows

    def __hash__(self) -> int:
        # A class that defines __eq__ is unhashable until it defines this too.
        return hash(self._rows)
