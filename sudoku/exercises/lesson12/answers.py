"""Lesson 12's model answers."""

from sudoku.grid import first_blank
from sudoku.rules import is_valid
from sudoku.strategies import candidates


def fill_blanks(board):
    """Fill every blank of a valid board and return True, or change nothing and return False."""
    blank = first_blank(board)
    if blank is None:
        return True
    r, c = blank
    for digit in sorted(candidates(board, r, c)):
        board[r][c] = digit
        if fill_blanks(board):
            return True
        board[r][c] = 0
    return False


def solve_in_place(board):
    """Solve the board and return True, or leave it as it was and return False."""
    return is_valid(board) and fill_blanks(board)


def tightest_blank(board):
    """The (row, column) of a blank with the fewest candidates, or None when there is no blank."""
    best, fewest = None, 10
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                options = len(candidates(board, r, c))
                if options < fewest:
                    best, fewest = (r, c), options
    return best


def hidden_singles(options):
    """Each digit that is a candidate of just one of a unit's blanks, with that blank."""
    singles = {}
    for digit in range(1, 10):
        places = [blank for blank in options if digit in options[blank]]
        if len(places) == 1:
            singles[digit] = places[0]
    return singles


def to_bits(digits):
    """The int in which bit d is 1 for each digit d, and every other bit is 0."""
    bits = 0
    for digit in digits:
        bits = bits | (1 << digit)
    return bits


def is_single(bits):
    """True when exactly one bit is 1."""
    return bits != 0 and bits & (bits - 1) == 0
