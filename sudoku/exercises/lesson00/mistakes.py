"""Mistakes in lesson 00's exercises."""

from sudoku.checking import Mistake
from sudoku.exercises.boards import DIGITS

BLANKS_IN = (
    Mistake(
        "counts every cell",
        "You count every cell, whatever it holds. How can your code tell a blank from a digit?",
        (lambda unit: len(unit),),
    ),
    Mistake(
        "counts the digits",
        "You count the cells that are filled in. Which value stands for a blank?",
        (lambda unit: 9 - unit.count(0),),
    ),
    Mistake(
        "uses a cell as an index",
        "Your results are the same as if each cell's value were used as an index. In `for x in "
        "unit`, is `x` a place in the list, or the value that is there?",
        (lambda unit: sum(unit[cell] == 0 for cell in unit),),
    ),
)

LAST_DIGIT = (
    Mistake(
        "returns the blank's place",
        "You return the position of the blank. Which digit belongs there?",
        (lambda unit: unit.index(0), lambda unit: unit.index(0) + 1),
    ),
)


DIGITS_THAT_FIT = (
    Mistake(
        "one unit is enough",
        "You keep a digit if it is missing from any one of the units. From how many of the three "
        "units does it have to be missing?",
        (lambda *units: [d for d in DIGITS if any(d not in unit for unit in units)],),
    ),
)
