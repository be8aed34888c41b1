"""Lesson 02's model answers."""


def missing_digits(values):
    """The set of digits from 1 to 9 that are not among the values."""
    return set(range(1, 10)) - set(values)


def has_only_valid_data(board):
    """True when every cell is a blank or a digit."""
    allowed = set(range(10))
    for row in board:
        for cell in row:
            if cell not in allowed:
                return False
    return True


def contains_nonzero_repeat(values):
    """True when some value other than 0 occurs twice."""
    seen = set()
    for value in values:
        if value != 0:
            if value in seen:
                return True
            seen.add(value)
    return False


def rows_are_valid(board):
    """True when no row repeats a digit."""
    for row in board:
        if contains_nonzero_repeat(row):
            return False
    return True


def columns_are_valid(board):
    """True when no column repeats a digit."""
    for c in range(9):
        column = [row[c] for row in board]
        if contains_nonzero_repeat(column):
            return False
    return True
