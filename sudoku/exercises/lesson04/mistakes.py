"""Mistakes in lesson 04's exercises."""

from dataclasses import replace

from sudoku.checking import Mistake
from sudoku.exercises.lesson03.mistakes import OVERLAPPING
from sudoku.exercises.shared.unit_mistakes import Answer, checks


def joined(squares: Answer) -> Answer:
    """The rules for data, rows and columns, and this test of the mini-squares."""
    rules = checks("row"), checks("column"), squares
    return lambda board: set().union(*board) <= set(range(10)) and all(r(board) for r in rules)


# For any function that looks for repeats in all three kinds of unit.
FINDING_REPEATS = (
    # Checking a mini-square row by row finds only what the row check finds, so the two look alike.
    Mistake(
        "no mini-square check",
        "You never notice a repeat that is only in a mini-square. Which line tests that rule? Do "
        "you test all nine cells together, or each row of three separately?",
        (joined(lambda board: True),),
    ),
    replace(OVERLAPPING, examples=(joined(OVERLAPPING.examples[0]),)),
)
