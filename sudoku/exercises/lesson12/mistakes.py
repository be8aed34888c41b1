"""Mistakes in lesson 12's exercises."""

from collections.abc import Sequence

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises.boards import blanks_of
from sudoku.exercises.shared.results import board_after, is_board
from sudoku.rules import is_solved, is_valid


def _trusts_the_givens(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    """It is right on the valid boards, and returns True for every full one that is not valid."""
    is_fooled = False
    for case, outcome in zip(cases, outcomes, strict=True):
        board, after = case.args[0], board_after(case, outcome)
        if is_valid(board):
            is_left_right = (
                is_board(after) and is_solved(after) if case.expected else after == board
            )
            if outcome.value is not case.expected or not is_left_right:
                return False
        elif not blanks_of(board):
            if outcome.value is not True:
                return False
            is_fooled = True
    return is_fooled


IN_PLACE = (
    Mistake(
        "never checks the givens",
        "This board breaks a rule before the search starts, and you do not notice. Which line "
        "tests the givens?",
        examples=(),
        when=_trusts_the_givens,
    ),
)

TIGHTEST = (
    Mistake(
        "never updates the fewest",
        "You always return the last blank. When you find a better one, do you remember its count "
        "as well as its place?",
        (lambda board: max(blanks_of(board), default=None),),
    ),
)


HIDDEN = (
    Mistake(
        "finds naked singles",
        "You report blanks that have one candidate, and those are the naked singles. A hidden "
        "single may share its blank with other candidates. What has to be unique for a hidden "
        "single?",
        (lambda options: {min(ds): cell for cell, ds in options.items() if len(ds) == 1},),
    ),
)
