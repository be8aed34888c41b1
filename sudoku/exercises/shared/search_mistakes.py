"""Mistakes in a backtracking search.

Right searches differ in the order of their guesses, so these are known by their symptoms.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises.boards import blanks_of
from sudoku.exercises.shared.results import board_after, differences, is_board
from sudoku.exercises.shared.search_checks import SearchRun
from sudoku.rules import is_valid

SearchRuns = Sequence[SearchRun]


class Symptom(NamedTuple):
    name: str
    message: str
    shows: Callable[[SearchRuns], bool]


def _mistakes(*symptoms: Symptom) -> tuple[Mistake, ...]:
    """One fault can show several symptoms. The first in the list is the nearest to its cause."""

    def mistake(n: int, symptom: Symptom) -> Mistake:
        def when(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
            runs = list(map(SearchRun, cases, outcomes))
            return symptom.shows(runs) and not any(other.shows(runs) for other in symptoms[:n])

        return Mistake(symptom.name, symptom.message, examples=(), when=when)

    return tuple(mistake(n, symptom) for n, symptom in enumerate(symptoms))


def _solvable(runs: SearchRuns) -> list[SearchRun]:
    return [run for run in runs if run.expected and run.has_blanks]


def _all(runs: SearchRuns, test: Callable[[SearchRun], object]) -> bool:
    return bool(runs) and all(run.outcome.returned and test(run) for run in runs)


def _keeps_an_alias(runs: SearchRuns) -> bool:
    def only_the_puzzle(run: SearchRun) -> bool:
        return run.found in ([run.board], [run.board] * len(run.expected))

    # Code that keeps whatever board it is given would keep these too.
    unsolvable = [run for run in runs if not run.expected and not run.case.why]
    return _all(_solvable(runs), only_the_puzzle) and _all(unsolvable, lambda run: not run.found)


def _leaves_guesses(runs: SearchRuns) -> bool:
    def has_filled_blanks(run: SearchRun) -> bool:
        after = board_after(run.case, run.outcome)
        return is_board(after) and set(differences(run.board, after)) <= set(blanks_of(run.board))

    return _all([run for run in runs if run.outcome.changed_args], has_filled_blanks)


def _does_not_prune(runs: SearchRuns) -> bool:
    cut_short = [run for run in runs if run.seen("gave_up")]
    return any(not is_valid(old) for run in cut_short for _, old, _ in run.guesses)


def _moves_on(runs: SearchRuns) -> bool:
    for run in runs:
        cells: dict[int, Any] = {}
        for caller, old, new in run.guesses:
            changed = differences(old, new)
            if len(changed) == 1 and cells.setdefault(caller, changed) != changed:
                return True
    return False


def _trusts_the_givens(runs: SearchRuns) -> bool:
    def is_solved(run: SearchRun) -> bool:
        return bool(run.found) and all(rows in run.expected for rows in run.found)

    broken = [run for run in runs if run.case.why and run.has_blanks]
    return _all(_solvable(runs), is_solved) and _all(
        broken, lambda run: any(map(is_board, run.found))
    )


def _returns_them(runs: SearchRuns) -> bool:
    solved = [run for run in runs if run.expected and not run.has_blanks]
    return _all(runs, lambda run: not run.found) and _all(
        solved, lambda run: run.seen("returned") in (run.board, [run.board])
    )


def _loses_them(runs: SearchRuns) -> bool:
    """Nothing comes back from a recursive call, although one of them held a solution."""
    short = [run for run in _solvable(runs) if len(blanks_of(run.board)) <= 4]
    return _all(_solvable(runs), lambda run: not run.found) and _all(
        short, lambda run: any(new in run.expected for _, _, new in run.guesses)
    )


def _one_step_on(runs: SearchRuns) -> bool:
    def fits(run: SearchRun) -> bool:
        return any(is_board(new) and len(differences(run.board, new)) == 1 for new in run.found)

    return _all([run for run in _solvable(runs) if len(blanks_of(run.board)) > 1], fits)


_ALIAS = Symptom(
    "keeps an alias as the solution",
    "What you give as a solution is the puzzle itself, with its blanks. Do you keep a copy with "
    "its own rows, or the same board on which you later erase your guesses?",
    _keeps_an_alias,
)
_NO_UNDO = Symptom(
    "never undoes a guess",
    "Digits that you wrote are still on the board when the search ends. Do you write each guess on "
    "a copy with its own rows, or erase it afterwards?",
    _leaves_guesses,
)
_NO_PRUNING = Symptom(
    "does not prune",
    "You continue to fill boards that already break a rule, as brute force does. What should "
    "happen to an illegal board that still has blanks?",
    _does_not_prune,
)
_TRUSTS_GIVENS = Symptom(
    "never checks the givens",
    "You solve boards whose givens already break a rule. Which line tests the board that the "
    "search starts from?",
    _trusts_the_givens,
)

SOLVE_RECURSE = _mistakes(
    _ALIAS,
    _NO_UNDO,
    _NO_PRUNING,
    Symptom(
        "moves on to the next blank",
        "After trying a digit in one blank, the same call continues with another blank. What "
        "should a call do after it has tried the nine digits in its own blank?",
        _moves_on,
    ),
    _TRUSTS_GIVENS,
    Symptom(
        "returns in place of appending",
        "You return a solution, but you never add it to the list. The caller looks only in the "
        "list. How does a solution get there?",
        _returns_them,
    ),
    Symptom(
        "solutions never reach the caller",
        "Your search reaches the solution, but it never appears in the caller's list. Do you "
        "append it? Do all the calls share that one list, or does a call make a new one?",
        _loses_them,
    ),
)

FIRST_SOLUTION = _mistakes(
    _ALIAS,
    _NO_UNDO,
    _NO_PRUNING,
    _TRUSTS_GIVENS,
    Symptom(
        "throws away the recursive result",
        "A recursive call reaches the solution, but the first call does not return it. `return` "
        "passes a value up only one level. What does your loop do with the result of each call?",
        _loses_them,
    ),
    Symptom(
        "returns the child, not its solution",
        "You return a board that has only one more digit in it. Which value is the solution "
        "itself: the child, or the result of searching it?",
        _one_step_on,
    ),
)
