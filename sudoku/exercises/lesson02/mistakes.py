"""Mistakes in lesson 02's exercises."""

from sudoku.checking import Mistake
from sudoku.exercises.shared.unit_mistakes import (
    checks,
    neighbours_match,
    repeats_any_value,
    unit_mistakes,
)

REPEATS = (
    Mistake(
        "blanks count as repeats",
        "You report a repeat whenever there are two blanks, but blanks are allowed to repeat. "
        "Where do you leave out the 0s?",
        (repeats_any_value,),
    ),
    Mistake(
        "valid confused with complete",
        "You report a repeat whenever a digit is missing. A list with blanks has fewer than nine "
        "different digits, even when nothing repeats. How many different digits should it have?",
        (lambda values: len(set(values) - {0}) != 9,),
    ),
    Mistake(
        "compares only neighbours",
        "You find a repeat only when the two digits are next to each other. How could you compare "
        "each digit with all the digits before it?",
        (neighbours_match,),
    ),
)

ROWS = unit_mistakes("row")
COLUMNS = (
    *unit_mistakes("column"),
    Mistake(
        "checks rows in place of columns",
        "Your results are the right ones for rows, and not for columns. In `board[r][c]`, which of "
        "the two indexes changes along one column?",
        (checks("row"),),
    ),
)
