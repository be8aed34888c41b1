"""What is lent in place of a learner's faulty method of `SudokuBoard`.

These call what the assignment forbids, which the guard allows to a file of this name.
"""

from typing import Any

from sudoku import rules
from sudoku.exercises.boards import DIGITS
from sudoku.geometry import Lists


def has_only_valid_data(self: Any) -> bool:
    return rules.has_only_valid_data(self.board)


def rows_are_valid(self: Any) -> bool:
    return rules.rows_are_valid(self.board)


def columns_are_valid(self: Any) -> bool:
    return rules.columns_are_valid(self.board)


def mini_square(self: Any, spot: int) -> Lists:
    """As with the model, there are no rows in spot 0 or spot 10, and no error."""
    return rules.mini_square(self.board, spot) if spot in DIGITS else []


def mini_squares_are_valid(self: Any) -> bool:
    return rules.mini_squares_are_valid(self.board)


def is_valid(self: Any) -> bool:
    return rules.is_valid(self.board)


def is_solved(self: Any) -> bool:
    return rules.is_solved(self.board)
