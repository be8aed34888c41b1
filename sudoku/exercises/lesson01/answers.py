"""Lesson 01's model answers."""


def read_row(text):
    """One line of a board file as a list of ints, with 0 for each dot."""
    return [int(character) for character in text.replace(".", "0")]


def is_full(board):
    """True when no cell is blank."""
    for row in board:
        for cell in row:
            if cell == 0:
                return False
    return True


def first_blank(board):
    """The (row, column) of the first blank in reading order, or None when there is none."""
    for r, row in enumerate(board):
        if 0 in row:
            return r, row.index(0)
    return None


def copy_board(board):
    """A new board with the same cells, sharing no row with the old one."""
    return [list(row) for row in board]


def with_digit(board, r, c, digit):
    """A new board with the digit at (r, c). The old board stays as it was."""
    new = copy_board(board)
    new[r][c] = digit
    return new


def same_board(a, b):
    """True when the two boards match in every cell, however each is stored."""
    for r in range(9):
        for c in range(9):
            if a[r][c] != b[r][c]:
                return False
    return True
