"""Mistakes in lesson 05's exercises."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from sudoku.checking import Mistake
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson04.mistakes import joined
from sudoku.exercises.shared.unit_mistakes import Answer, checks
from sudoku.geometry import Board


def _tally(board: Board) -> Counter[Any]:
    """How often each value occurs, the blank included."""
    return Counter(sum(map(list, board), []))


def _digit_tally(board: Board) -> Counter[Any]:
    counts = _tally(board)
    del counts[0]
    return counts


STILL_NEEDED = (
    Mistake(
        "looks only at the digits that occur",
        "You leave out every digit that is not a key of `counts`, but the board needs nine of each "
        "of those. Should you loop over the keys of the dict, or over all nine digits?",
        (lambda counts: {digit: 9 - n for digit, n in counts.items() if n < 9},),
    ),
)


def _if_valid(test: Callable[[Board], bool]) -> Answer:
    obeys_the_rules = joined(checks("mini-square"))
    return lambda board: test(board) and obeys_the_rules(board)


IS_SOLVED = (
    Mistake(
        "counts the blank as a digit",
        "You accept a board with nine blanks in place of one digit. The blank has a count of nine "
        "too, and the missing digit has no key. Which nine keys must be there?",
        (_if_valid(lambda board: set(_tally(board).values()) == {9}),),
    ),
    Mistake(
        "looks only at the digits that occur",
        "You accept a board when the digits that occur have the right counts, even if some never "
        "occur. Those digits have no key. Should you loop over the keys of the dict, or over all "
        "nine digits?",
        (_if_valid(lambda board: set(_digit_tally(board).values()) <= {9}),),
    ),
    Mistake(
        "never calls is_valid",
        "You accept full boards that break a rule. Counts say how many of each digit there are, "
        "but not where they are. Which function tests where they are?",
        (lambda board: _digit_tally(board) == dict.fromkeys(DIGITS, 9),),
    ),
)
