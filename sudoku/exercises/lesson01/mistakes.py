"""Mistakes in lesson 01's exercises."""

from sudoku.checking import Mistake

SAME_BOARD = (
    Mistake(
        "compares the containers",
        "You are wrong only when one board is a `Grid` and the other is a list of lists. A `Grid` "
        "never equals a list, and its rows are tuples, which never equal lists. What can you "
        "compare in both kinds of board?",
        (lambda a, b: a == b,),
    ),
)
