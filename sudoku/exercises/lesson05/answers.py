"""Lesson 05's model answers."""

from sudoku.rules import is_valid


def blanks_per_row(board):
    """A dict from each row's number, 1 to 9, to how many blanks it has."""
    blanks = {}
    for number, row in enumerate(board, start=1):
        blanks[number] = row.count(0)
    return blanks


def count_digits(board):
    """A dict from each digit on the board to how often it occurs."""
    counts = {}
    for row in board:
        for cell in row:
            if cell != 0:
                counts[cell] = counts.get(cell, 0) + 1
    return counts


def still_needed(counts):
    """A dict from each unfinished digit to how many more of it the board needs."""
    needed = {}
    for digit in range(1, 10):
        have = counts.get(digit, 0)
        if have < 9:
            needed[digit] = 9 - have
    return needed


def is_solved(board):
    """True when the board has nine of every digit and is valid."""
    counts = count_digits(board)
    return all(counts.get(digit) == 9 for digit in range(1, 10)) and is_valid(board)
