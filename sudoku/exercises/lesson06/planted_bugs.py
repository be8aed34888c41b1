"""The bugs that lesson 06's learners hunt. Every one gets all eight board files right."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from sudoku import rules
from sudoku.exercises.shared.unit_mistakes import has_repeat, values_by
from sudoku.files import data_file
from sudoku.formats import load
from sudoku.geometry import Board, Lists


@dataclass(frozen=True)
class Bug:
    """A wrong function, and a clue to the kind of board that would show it up."""

    clue: str
    function: Callable[..., Any]


def _valid_but(
    skip: str = "", keep: int = 9, low: int = 0, high: int = 9, unseen: int = 0
) -> Callable[[Board], bool]:
    """`is_valid`, but it checks only `keep` units of one kind, or has another idea of a digit."""

    def is_valid(board: Board) -> bool:
        if not all(type(cell) is int and low <= cell <= high for row in board for cell in row):
            return False
        return not any(
            has_repeat([value for value in values if value != unseen])
            for kind in ("row", "column", "mini-square")
            for values in values_by(kind, board)[: keep if kind == skip else 9]
        )

    return is_valid


IS_VALID = (
    Bug("One of them never checks a certain row.", _valid_but("row", 8)),
    Bug("One of them never checks a certain column.", _valid_but("column", 8)),
    Bug("One of them stops before it has seen every mini-square.", _valid_but("mini-square", 6)),
    Bug("One of them accepts a number that is too big.", _valid_but(high=10**9)),
    Bug("One of them accepts a number that is too small.", _valid_but(low=-(10**9))),
    Bug("One of them does not notice when a certain digit repeats.", _valid_but(unseen=9)),
)


def _counts_are_nine(board: Board) -> bool:
    return list(rules.count_digits(board).values()) == [9] * 9


def _blank_is_a_symbol(board: Board) -> bool:
    cells = [cell for row in board for cell in row]
    return rules.is_valid(board) and all(cells.count(cell) == 9 for cell in set(cells))


@cache
def board_in(name: str) -> Lists:
    """One of the eight board files. The lists are shared, so they are only for reading."""
    return load(data_file(f"boards/{name}")).to_lists()


IS_SOLVED = (
    Bug(
        "One of them accepts one particular solved board, and returns `False` for any other.",
        lambda board: [list(row) for row in board] == board_in("valid-complete.sdk"),
    ),
    Bug(
        "One of them accepts any board that has nine of each digit, wherever they are.",
        _counts_are_nine,
    ),
    Bug(
        "One of them looks for a blank only in the last cell.",
        lambda board: rules.is_valid(board) and board[8][8] != 0,
    ),
    Bug(
        "One of them checks rows and mini-squares, but no columns. Which two cells of a solved "
        "board could you swap to break only the columns?",
        lambda board: rules.is_full(board) and _valid_but("column", 0)(board),
    ),
    Bug(
        "One of them counts the blank as if it were a digit, and asks that every count is nine.",
        _blank_is_a_symbol,
    ),
)
