"""Mistakes in lesson 05's exercises."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson04.mistakes import obeys_the_rules
from sudoku.exercises.shared.recognising import HAS_OR, HAS_RANGE, HAS_TOTAL, by_symptom
from sudoku.exercises.shared.unit_mistakes import Answer
from sudoku.geometry import Board

Counts = Mapping[Any, int]

BLANKS_PER_ROW = (
    Mistake(
        "rows numbered from 0",
        "Your counts are right, but your keys go from 0 to 8. What number should the top row have?",
        (lambda board: {r: row.count(0) for r, row in enumerate(board)},),
    ),
    Mistake(
        "count is never reset",
        "Each of your values includes the blanks of the rows above it. What is in your counter "
        "when a new row begins?",
        (lambda board: {r + 1: _tally(board[: r + 1])[0] for r in range(9)},),
    ),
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


def _with_or_without_zeros(
    *answers: Callable[[Board], Counts],
) -> tuple[Callable[[Board], Counts], ...]:
    """Each answer as it is, and as it would be if it began with a 0 for every digit."""

    def padded(answer: Callable[[Board], Counts]) -> Callable[[Board], Counts]:
        return lambda board: {**dict.fromkeys(DIGITS, 0), **answer(board)}

    return (*answers, *map(padded, answers))


COUNT_DIGITS = (
    Mistake(
        "stores the count back without adding 1",
        "Your count for a digit never grows, even when the digit occurs many times. When you see a "
        "digit again, what do you store? Is it different from the old count?",
        _with_or_without_zeros(
            lambda board: dict.fromkeys(_digit_tally(board), 1),
            lambda board: dict.fromkeys(_digit_tally(board), 0),
        ),
    ),
    Mistake(
        "a new map for each row",
        "Your counts come from the last row only. Where do you make the empty dict, and how often "
        "does that line run?",
        _with_or_without_zeros(lambda board: _digit_tally(board[8:])),
    ),
    Mistake(
        "each row overwrites the count",
        "Each of your counts comes from only one row. When a later row has the same digit, do you "
        "add to its count, or replace it?",
        _with_or_without_zeros(
            lambda board: {cell: row.count(cell) for row in board for cell in row if cell}
        ),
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
    return lambda board: test(board) and obeys_the_rules(board)


def _nine_of_each(board: Board, digits: range = DIGITS) -> bool:
    counts = _tally(board)
    return all(counts[digit] == 9 for digit in digits)


def _adds_up(board: Board) -> bool:
    return bool(sum(map(sum, board)) == 405)


def _is_clean(board: Board) -> bool:
    return _tally(board).keys() <= {0, *DIGITS}


def _raises_only_on_bad_data(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    return all(
        not _is_clean(case.args[0]) if outcome.error else outcome.value is case.expected
        for case, outcome in zip(cases, outcomes, strict=True)
    ) and any(outcome.error for outcome in outcomes)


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
        (
            _if_valid(lambda board: set(_digit_tally(board).values()) <= {9}),
            _if_valid(lambda board: set(_digit_tally(board).values()) == {9}),
        ),
    ),
    Mistake(
        "never calls is_valid",
        "You accept full boards that break a rule. Counts say how many of each digit there are, "
        "but not where they are. Which function tests where they are?",
        (
            lambda board: _nine_of_each(board),
            lambda board: set(_tally(board).values()) == {9},
            lambda board: set(_digit_tally(board).values()) <= {9},
            lambda board: 0 not in _tally(board),
            lambda board: _tally(board).keys() <= {*DIGITS},
        ),
    ),
    Mistake(
        "adds up to 405",
        "You accept any board whose cells add up to 405, even one that breaks a rule. A board that "
        "is full of 5s has that total too. Can a total tell you which digits are there?",
        (lambda board: _adds_up(board), lambda board: _is_clean(board) and _adds_up(board)),
        sign=HAS_TOTAL,
    ),
    Mistake(
        "one full count is enough",
        "You accept a board as soon as any one digit occurs nine times. One good count proves "
        "nothing about the other eight. When can you be sure that the answer is `True`?",
        (
            _if_valid(lambda board: 9 in _digit_tally(board).values()),
            _if_valid(lambda board: 9 in _tally(board).values()),
            lambda board: 9 in _digit_tally(board).values(),
        ),
    ),
    Mistake(
        "only the last one counts",
        "Only the last cell, or the last digit, affects your answer. If you keep the result in a "
        "variable, what happens to a `False` in it when the next test passes?",
        (
            _if_valid(lambda board: board[8][8] != 0),
            _if_valid(lambda board: _digit_tally(board)[board[8][8]] == 9),
            _if_valid(lambda board: _nine_of_each(board, range(9, 10))),
        ),
    ),
    Mistake(
        "range stops before 9",
        "You notice every missing digit except 9. What is the last number that your `range` gives?",
        (_if_valid(lambda board: _nine_of_each(board, range(1, 9))),),
        sign=HAS_RANGE,
    ),
    Mistake(
        "valid confused with solved",
        "You accept every valid board, even one with blanks. What else does a solved board need, "
        "and does that test reach your `return`?",
        (_if_valid(lambda board: True),),
    ),
    Mistake(
        "or in place of and",
        "You accept a board that is valid, and also one that has the right counts. Is either "
        "enough by itself?",
        (lambda board: _nine_of_each(board) or obeys_the_rules(board),),
        sign=HAS_OR,
    ),
    by_symptom(
        "counting trips over bad data",
        "You are right on every board except those with bad data, where your code raises an error. "
        "Which question could you ask first, so that such a board is never counted?",
        _raises_only_on_bad_data,
    ),
)
