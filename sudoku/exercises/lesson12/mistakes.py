"""Mistakes in lesson 12's exercises."""

from collections.abc import Callable, Sequence
from typing import Any

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises import boards
from sudoku.exercises.shared.child_checks import blanks_of, is_board
from sudoku.exercises.shared.recognising import When, by_symptom
from sudoku.geometry import Board
from sudoku.rules import is_solved, is_valid
from sudoku.running.stops import TOO_LONG


def board_after(case: Case, outcome: Outcome) -> Any:
    return (outcome.changed_args or case.args)[0]


def is_all_forced(board: Board) -> bool:
    """True when every blank has one candidate, so that a search need never go back."""
    return all(len(digits) == 1 for digits in boards.options(board).values())


def _is_right_on_valid_boards(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    """Leaving aside a last call that was stopped for taking too long."""

    def is_right(case: Case, outcome: Outcome) -> bool:
        after = board_after(case, outcome)
        is_left_right = (is_board(after) and is_solved(after)) or not case.expected
        return outcome.value is case.expected and is_left_right

    runs = zip(cases, outcomes, strict=True)
    return all(is_right(c, o) for c, o in runs if o.stopped not in TOO_LONG and is_valid(c.args[0]))


def _hangs_on(is_its_board: Callable[[Board], bool]) -> When:
    """It is right until a valid board of some kind, with several blanks, where it never ends."""

    def when(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
        board = cases[-1].args[0]
        if outcomes[-1].stopped not in TOO_LONG or len(blanks_of(board)) < 2 or not is_valid(board):
            return False
        return is_its_board(board) and _is_right_on_valid_boards(cases, outcomes)

    return when


def _trusts_the_givens(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    if outcomes[-1].stopped and is_valid(cases[-1].args[0]):
        return False
    on_broken = [o for c, o in zip(cases, outcomes, strict=True) if not is_valid(c.args[0])]
    is_fooled = any(o.value is True or o.stopped in TOO_LONG for o in on_broken)
    return is_fooled and _is_right_on_valid_boards(cases, outcomes)


IN_PLACE = (
    by_symptom(
        "moves on to the next blank",
        "Your search works until it reaches a dead end, and then it does not come back. When no "
        "digit works in one blank, can filling a different blank help? What should that call do?",
        _hangs_on(lambda board: not is_all_forced(board)),
    ),
    by_symptom(
        "never prunes",
        "Each blank here has one candidate, so the search should finish quickly. Do you continue "
        "the search with digits that already break a rule?",
        _hangs_on(is_all_forced),
    ),
    by_symptom(
        "never checks the givens",
        "You are right on every valid board, but this one breaks a rule before the search starts. "
        "Which line tests the givens?",
        _trusts_the_givens,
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

SINGLE = (
    Mistake(
        "counts no bits as one",
        "You return `True` for 0, but 0 is the empty set. How many of its bits are 1?",
        (lambda bits: bits & (bits - 1) == 0,),
    ),
)
