"""Mistakes in lesson 02's exercises."""

from sudoku.checking import Mistake
from sudoku.exercises.shared.unit_mistakes import BLANKS_REPEAT, NEIGHBOURS, checks, unit_mistakes

REPEATS = BLANKS_REPEAT, NEIGHBOURS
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
