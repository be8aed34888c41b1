"""Lesson 03's model answers."""

from sudoku.rules import contains_nonzero_repeat


def corner_of(spot):
    """The position of the top left cell of a mini-square."""
    down = (spot - 1) // 3
    across = (spot - 1) % 3
    return down * 3, across * 3


def mini_square(board, spot):
    """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
    top, left = corner_of(spot)
    return [list(row[left : left + 3]) for row in board[top : top + 3]]


def mini_squares_are_valid(board):
    """True when no mini-square repeats a digit."""
    for spot in range(1, 10):
        values = []
        for row in mini_square(board, spot):
            values.extend(row)
        if contains_nonzero_repeat(values):
            return False
    return True


def spot_at(r, c):
    """The spot of the mini-square that holds the cell at (r, c)."""
    down = r // 3
    across = c // 3
    return down * 3 + across + 1


def digits_allowed(board, r, c):
    """The set of digits that could go in the blank at (r, c) without a repeat."""
    column = [row[c] for row in board]
    taken = set(board[r]) | set(column)
    for row in mini_square(board, spot_at(r, c)):
        taken = taken | set(row)
    return set(range(1, 10)) - taken
