"""Lesson 00's model answers."""


def blanks_in(unit):
    """How many cells of the unit are blank."""
    count = 0
    for cell in unit:
        if cell == 0:
            count += 1
    return count


def last_digit(unit):
    """The digit that belongs in the unit's only blank."""
    return 45 - sum(unit)


def digits_that_fit(row, column, square):
    """The digits that are in none of the three units, smallest first."""
    fitting = []
    for digit in range(1, 10):
        if digit not in row and digit not in column and digit not in square:
            fitting.append(digit)
    return fitting
