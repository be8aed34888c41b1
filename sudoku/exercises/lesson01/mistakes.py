"""Mistakes in lesson 01's exercises."""

from sudoku.checking import Mistake
from sudoku.geometry import positions

READ_ROW = (
    Mistake(
        "drops the blanks",
        "Your row has the digits but not the blanks, so the digits have moved to other columns. "
        "What do you add to the list for a dot?",
        (lambda text: [int(ch) for ch in text if ch != "."],),
    ),
)

SAME_BOARD = (
    Mistake(
        "one match is enough",
        "You return `True` as soon as one cell matches. Which tells you the answer at "
        "once: a match, or a difference?",
        (lambda a, b: any(a[r][c] == b[r][c] for r, c in positions()),),
    ),
    Mistake(
        "compares the containers",
        "You are wrong only when one board is a `Grid` and the other is a list of lists. A `Grid` "
        "never equals a list, and its rows are tuples, which never equal lists. What can you "
        "compare in both kinds of board?",
        (lambda a, b: a == b,),
    ),
)
