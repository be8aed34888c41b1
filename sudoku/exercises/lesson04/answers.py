"""Lesson 04's model answers."""

from sudoku.rules import (
    columns_are_valid,
    has_only_valid_data,
    mini_squares_are_valid,
    rows_are_valid,
)


def is_corner(r, c):
    """True when (r, c) is one of the board's four corners."""
    return (r == 0 or r == 8) and (c == 0 or c == 8)


def can_clash(a, b):
    """True when a and b are different cells that share a unit."""
    same_row = a[0] == b[0]
    same_column = a[1] == b[1]
    same_mini_square = a[0] // 3 == b[0] // 3 and a[1] // 3 == b[1] // 3
    return a != b and (same_row or same_column or same_mini_square)


def is_digit(cell):
    """True when the cell is an int from 1 to 9."""
    return isinstance(cell, int) and 1 <= cell <= 9


def has_full_row(board):
    """True when at least one row has no blank."""
    return any(all(cell != 0 for cell in row) for row in board)


def is_valid(board):
    """True when the board breaks no rule. It may still have blanks."""
    return (
        has_only_valid_data(board)
        and rows_are_valid(board)
        and columns_are_valid(board)
        and mini_squares_are_valid(board)
    )
