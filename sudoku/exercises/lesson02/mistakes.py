"""Mistakes in lesson 02's exercises."""

from collections.abc import Callable, Container
from typing import Any

from sudoku.checking import Mistake
from sudoku.exercises.shared.recognising import HAS_RANGE, HAS_TOTAL, by_symptom, raises
from sudoku.exercises.shared.unit_mistakes import (
    Answer,
    Values,
    checks,
    neighbours_match,
    unit_mistakes,
)

_ROW_IN_A_SET = by_symptom(
    "puts a whole row in a set",
    "You put a whole list into a set, but a set needs single cells. The items of the board are "
    "rows. What do you pass to your set, or to your helper?",
    raises("unhashable type: 'list'"),
)

MISSING_DIGITS = (
    Mistake(
        "subtracts the wrong way round",
        "You return what is in the row but is not a digit. `a - b` keeps what is only in `a`: "
        "which of your two sets should come first?",
        (lambda values: set(values) - set(range(1, 10)),),
    ),
)


def _cells_pass(test: Callable[[Any], bool], rows: int = 9, columns: int = 9) -> Answer:
    return lambda board: all(test(cell) for row in board[:rows] for cell in row[:columns])


def _cells_in(allowed: Container[Any], rows: int = 9, columns: int = 9) -> Answer:
    return _cells_pass(lambda cell: cell in allowed, rows, columns)


VALID_DATA = (
    Mistake(
        "range test is always true",
        "You accept every number. Try 10 in your condition by hand, and then try 5. Is there any "
        "number that changes its result?",
        (
            _cells_pass(lambda cell: cell >= 0 or cell <= 9),
            _cells_pass(lambda cell: isinstance(cell, int) and (cell >= 0 or cell <= 9)),
            _cells_pass(lambda cell: not (cell < 0 and cell > 9)),
        ),
        sign="[<>]",
    ),
    Mistake(
        "compares text with <",
        "You are right about numbers, but a string in a cell makes your code raise an error. `<` "
        "cannot compare a string with an int. Which operator asks whether any value is in a set?",
        (_cells_pass(lambda cell: 0 <= cell <= 9),),
        sign="[<>]",
    ),
    Mistake(
        "blank is not allowed",
        "You reject every board that has a blank. A blank is stored as 0: is 0 among the values "
        "that you allow?",
        (_cells_in(range(1, 10)),),
    ),
    Mistake(
        "range stops before 9",
        "You reject every board that has a 9. What is the last number that your `range` gives?",
        (_cells_in(range(9)),),
        sign=HAS_RANGE,
    ),
    Mistake(
        "stops one short",
        "You miss bad data only in the last row or the last column. What is the last number that "
        "your `range` gives?",
        (_cells_in(range(10), 8, 9), _cells_in(range(10), 9, 8), _cells_in(range(10), 8, 8)),
        sign=HAS_RANGE,
    ),
    _ROW_IN_A_SET,
)


def _adds_before_asking(values: Values) -> bool:
    seen = set()
    for value in values:
        seen.add(value)
        if value != 0 and value in seen:
            return True
    return False


REPEATS = (
    Mistake(
        "blanks count as repeats",
        "You report a repeat whenever there are two blanks, but blanks are allowed to repeat. "
        "Where do you leave out the 0s?",
        (lambda values: len(set(values)) < len(values),),
    ),
    Mistake(
        "valid confused with complete",
        "You report a repeat whenever a digit is missing. A list with blanks has fewer than nine "
        "different digits, even when nothing repeats. How many different digits should it have?",
        (lambda values: len(set(values) - {0}) != 9,),
    ),
    Mistake(
        "adds before asking",
        "You report a repeat as soon as there is any digit at all. At the moment when you ask "
        "whether the set has this value, have you already added it?",
        (_adds_before_asking,),
    ),
    Mistake(
        "compares only neighbours",
        "You find a repeat only when the two digits are next to each other. How could you compare "
        "each digit with all the digits before it?",
        (neighbours_match,),
    ),
    Mistake(
        "adds up to 45",
        "Your results depend only on the total of the values. But 5, 5, 5 has the same total as 4, "
        "5, 6. Can a total tell you which digits are there?",
        (lambda values: sum(values) != 45, lambda values: sum(values) > 45),
        sign=HAS_TOTAL,
    ),
)

ROWS = (*unit_mistakes("row"), _ROW_IN_A_SET)
COLUMNS = (
    *unit_mistakes("column"),
    Mistake(
        "checks rows in place of columns",
        "Your results are the right ones for rows, and not for columns. In `board[r][c]`, which of "
        "the two indexes changes along one column?",
        (checks("row"),),
    ),
    _ROW_IN_A_SET,
)
