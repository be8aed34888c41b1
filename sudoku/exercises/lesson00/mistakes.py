"""Mistakes in lesson 00's exercises."""

from sudoku.checking import Mistake

BLANKS_IN = (
    Mistake(
        "counts every cell",
        "You count every cell, whatever it holds. How can your code tell a blank from a digit?",
        (lambda unit: len(unit),),
    ),
)

LAST_DIGIT = (
    Mistake(
        "returns the blank's place",
        "You return the position of the blank. Which digit belongs there?",
        (lambda unit: unit.index(0),),
    ),
)
