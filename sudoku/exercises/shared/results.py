"""Read the boards that an answer gives back, which may be any value at all."""

from itertools import chain
from typing import Any

from sudoku.board.faults import find_faults
from sudoku.board.rule_set import Rules
from sudoku.checking import Case, Outcome
from sudoku.checking.explain import brief
from sudoku.exercises.boards import blanks_of, givens_of
from sudoku.geometry import Board, Position, cell_name, positions
from sudoku.running.outcome import same


def is_board(value: Any) -> bool:
    """True for nine lists of nine cells."""
    if not isinstance(value, list) or [isinstance(r, list) and len(r) for r in value] != [9] * 9:
        return False
    kinds = set(map(type, chain.from_iterable(value)))  # a search's check asks this of every guess
    return not any(issubclass(kind, list | tuple | dict | set) for kind in kinds)


def differences(board: Board, other: Board) -> list[Position]:
    suspects = [(r, c) for r, c in positions() if board[r][c] is not other[r][c]]
    return [(r, c) for r, c in suspects if not same(board[r][c], other[r][c])]


def as_lists(value: Any) -> Any:
    """The value, with a list in place of every tuple."""
    if not isinstance(value, list | tuple):
        return value
    return [item if type(item) is int else as_lists(item) for item in value]


def is_many(value: Any) -> bool:
    """True for a list of boards."""
    return isinstance(value, list | tuple) and all(map(is_board, value))


def board_after(case: Case, outcome: Outcome) -> Any:
    """The first argument, as the call left it."""
    return (outcome.changed_args or case.args)[0]


def givens_changed(puzzle: Board, board: Board) -> list[Position]:
    return [(r, c) for r, c in givens_of(puzzle) if board[r][c] != puzzle[r][c]]


def why_unsolved(puzzle: Board, board: Board, rules: Rules | None = None) -> str:
    """The end of the sentence "This board ...", or "" if it is a solution of the puzzle."""
    if changed := givens_changed(puzzle, board):
        return f"has changed the given in {cell_name(changed[0])}"
    if blanks_of(board):
        return "still has a blank"
    if not (faults := find_faults(board, rules=rules)):
        return ""
    if faults[0].unit:
        return f"breaks a rule: {faults[0]}"
    value, place = brief(faults[0].value, 30), cell_name(faults[0].cells[0])
    return f"has {value} in {place}, but the digits of this board are 1 to {len(board)}"
