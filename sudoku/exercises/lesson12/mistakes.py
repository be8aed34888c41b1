"""Mistakes in lesson 12's exercises."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises import boards
from sudoku.exercises.shared.child_checks import blanks_of, is_board
from sudoku.exercises.shared.recognising import HAS_RANGE, by_symptom
from sudoku.geometry import Board, Position, positions
from sudoku.rules import is_solved, is_valid
from sudoku.strategies import candidates

Options = Mapping[Position, set[int]]


def board_after(case: Case, outcome: Outcome) -> Any:
    return (outcome.changed_args or case.args)[0]


def givens_changed(before: Board, after: Board) -> list[Position]:
    return [(r, c) for r, c in positions() if before[r][c] not in (0, after[r][c])]


def is_all_forced(board: Board) -> bool:
    """True when every blank has one candidate, so that a search need never go back."""
    return all(len(digits) == 1 for digits in boards.options(board).values())


def _diagnose(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> str:
    """Name the mistake by what it does, since right searches differ in their order."""
    runs = list(zip(cases, outcomes, strict=False))
    last, ending = runs[-1]
    if any(outcome.error for outcome in outcomes):
        return ""
    if ending.stopped == "recursion":
        return "recurses on the same board"
    done = [(c, c.args[0], o.value, board_after(c, o)) for c, o in runs if o.returned]
    if not all(is_board(after) for *_, after in done):
        return ""
    if any(givens_changed(before, after) for _, before, _, after in done):
        return "writes over a given"

    # What became of the boards that have one blank and a solution, by the digit that fits.
    ones = {
        min(candidates(before, *case.marks[0])): (value, after != before and is_solved(after))
        for case, before, value, after in done
        if case.expected and case.marks
    }
    if len(ones) < 9 or outcomes[0].value is not True:
        return ""
    if any(not isinstance(value, bool | None) for value, _ in ones.values()):
        return ""
    results = set(ones.values())
    if {digit for digit in ones if ones[digit] != (True, True)} == {9}:
        return "never tries 9"
    if results == {(True, False)} and all(after == before for _, before, _, after in done):
        return "undoes the solution"
    if all(value is not True for value, _ in results):
        return "ignores the recursive result"
    if results != {(True, True)}:
        return ""

    legal = [(c, before, value, after) for c, before, value, after in done if is_valid(before)]
    if any(value is True and blanks_of(after) for *_, value, after in legal):
        return "reports success too soon"
    if any(not value and after != before for _, before, value, after in legal):
        return "never undoes a guess"
    if ending.stopped in ("loop", "time", "printing") and is_valid(last.args[0]):
        return "never prunes" if is_all_forced(last.args[0]) else "moves on to the next blank"
    if all(value is case.expected for case, _, value, _ in legal) and (
        ending.stopped or any(value and not is_valid(before) for _, before, value, _ in done)
    ):
        return "never checks the givens"
    missed = [run for run in done if run[2] != run[0].expected]
    if missed and all(
        value is False and after == before and not is_all_forced(before)
        for _, before, value, after in missed
    ):
        return "gives up after one digit"
    return ""


def _in_place(name: str, message: str, sign: str | None = None) -> Mistake:
    return by_symptom(name, message, lambda *run: _diagnose(*run) == name, sign)


IN_PLACE = (
    _in_place(
        "moves on to the next blank",
        "Your search works until it reaches a dead end, and then it does not come back. When no "
        "digit works in one blank, can filling a different blank help? What should that call do?",
    ),
    _in_place(
        "ignores the recursive result",
        "You return `True` only for a board that is full from the start. When a recursive call "
        "gets a full board and returns `True`, what does its caller do with that result?",
    ),
    _in_place(
        "reports success too soon",
        "You return `True` while there are still blanks on the board. A digit that fits may still "
        "lead to a dead end. Do you look at what the recursive call returned?",
    ),
    _in_place(
        "never undoes a guess",
        "Your wrong guesses are still on the board, so the rest of the search treats them as "
        "givens. What should a cell hold after all of its digits have failed?",
    ),
    _in_place(
        "recurses on the same board",
        "Your function keeps calling itself without getting nearer to a full board. At the moment "
        "of the recursive call, has a blank been filled?",
    ),
    _in_place(
        "gives up after one digit",
        "You solve a board on which every blank has one candidate, but not a board that needs a "
        "second try. Do you return `False` only after every candidate has failed?",
    ),
    _in_place(
        "never tries 9",
        "You can fill the last blank with every digit except 9. What is the last number that your "
        "`range` gives?",
        HAS_RANGE,
    ),
    _in_place(
        "writes over a given",
        "A given has changed. Before you write in a cell, or erase it, how do you know that it was "
        "a blank?",
    ),
    _in_place(
        "undoes the solution",
        "You return `True`, but the solution is not on the caller's board. Do you erase a digit "
        "after the recursive call has succeeded, or do you solve a copy?",
    ),
    _in_place(
        "never checks the givens",
        "You are right on every valid board, but this one breaks a rule before the search starts. "
        "Which line tests the givens?",
    ),
    _in_place(
        "never prunes",
        "Each blank here has one candidate, so the search should finish quickly. Do you continue "
        "the search with digits that already break a rule?",
    ),
)


def _never_picks_a_dead_end(board: Board, stop_at_one: bool = False) -> Position | None:
    counts = {cell: len(candidates(board, *cell)) for cell in blanks_of(board)}
    cells = [cell for cell in counts if counts[cell] or (stop_at_one and 1 not in counts.values())]
    return min(cells, key=counts.__getitem__, default=None)


TIGHTEST = (
    Mistake(
        "never updates the fewest",
        "You always return the last blank. When you find a better one, do you remember its count "
        "as well as its place?",
        (lambda board: max(blanks_of(board), default=None),),
    ),
    Mistake(
        "passes over a dead end",
        "You skip a blank that has no candidates. That blank has the fewest of all. What does it "
        "tell the search?",
        (_never_picks_a_dead_end, partial(_never_picks_a_dead_end, stop_at_one=True)),
    ),
)


def _places(options: Options) -> dict[int, list[Position]]:
    return {digit: [cell for cell in options if digit in options[cell]] for digit in range(1, 10)}


HIDDEN = (
    Mistake(
        "finds naked singles",
        "You report blanks that have one candidate, and those are the naked singles. A hidden "
        "single may share its blank with other candidates. What has to be unique for a hidden "
        "single?",
        (lambda options: {min(ds): cell for cell, ds in options.items() if len(ds) == 1},),
    ),
    Mistake(
        "keeps digits with several places",
        "You report every digit that has a place. What should happen to a digit that also appears "
        "in a second blank?",
        (
            lambda options: {d: cells[0] for d, cells in _places(options).items() if cells},
            lambda options: {d: cells[-1] for d, cells in _places(options).items() if cells},
        ),
    ),
    Mistake(
        "maps blank to digit",
        "You have found the singles, but your dict maps each blank to a digit. Which should be the "
        "key?",
        (lambda options: {ps[0]: d for d, ps in _places(options).items() if len(ps) == 1},),
    ),
)

TO_BITS = (
    Mistake(
        "adds the bits",
        "A digit that occurs twice turns on the wrong bit, because 1 + 1 is 10 in binary. Which "
        "operator leaves a 1 as it is?",
        (lambda digits: sum(1 << digit for digit in digits),),
    ),
)

SINGLE = (
    Mistake(
        "counts no bits as one",
        "You return `True` for 0, but 0 is the empty set. How many of its bits are 1?",
        (lambda bits: bits & (bits - 1) == 0,),
    ),
)
