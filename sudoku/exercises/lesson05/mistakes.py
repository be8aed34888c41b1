"""Mistakes in lesson 05's exercises."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from sudoku.checking import Mistake
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson04.mistakes import joined
from sudoku.exercises.shared.recognising import HAS_TOTAL
from sudoku.exercises.shared.unit_mistakes import Answer
from sudoku.geometry import Board

BLANKS_PER_ROW = (
    Mistake(
        "leaves out full rows",
        "You leave out each row that has no blanks, but it should have the value 0. Does the line "
        "that stores a value run for every row?",
        (lambda board: {r + 1: row.count(0) for r, row in enumerate(board) if 0 in row},),
    ),
)


def _tally(board: Board) -> Counter[Any]:
    """How often each value occurs, the blank included."""
    return Counter(sum(map(list, board), []))


def _digit_tally(board: Board) -> Counter[Any]:
    counts = _tally(board)
    del counts[0]
    return counts


COUNT_DIGITS = (
    Mistake(
        "a new map for each row",
        "Your counts come from the last row only. Where do you make the empty dict, and how often "
        "does that line run?",
        (lambda board: _digit_tally(board[8:]),),
    ),
)

STILL_NEEDED = (
    Mistake(
        "looks only at the digits that occur",
        "You leave out every digit that is not a key of `counts`, but the board needs nine of each "
        "of those. Should you loop over the keys of the dict, or over all nine digits?",
        (lambda counts: {digit: 9 - n for digit, n in counts.items() if n < 9},),
    ),
    Mistake(
        "keeps the finished digits",
        "You include digits that the board already has nine of. What has to be true before a digit "
        "is stored?",
        (lambda counts: {digit: 9 - counts.get(digit, 0) for digit in DIGITS},),
    ),
)


def _if_valid(test: Callable[[Board], bool]) -> Answer:
    obeys_the_rules = joined({})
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
    Mistake(
        "adds up to 405",
        "You accept any board whose cells add up to 405, even one that breaks a rule. A board that "
        "is full of 5s has that total too. Can a total tell you which digits are there?",
        (lambda board: sum(map(sum, board)) == 405,),
        sign=HAS_TOTAL,
    ),
    Mistake(
        "one full count is enough",
        "You accept a board as soon as any one digit occurs nine times. One good count proves "
        "nothing about the other eight. When can you be sure that the answer is `True`?",
        (_if_valid(lambda board: 9 in _digit_tally(board).values()),),
    ),
)
