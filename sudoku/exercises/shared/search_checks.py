"""Follow a learner's search through a case, and judge what it found."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from itertools import chain
from typing import Any

from sudoku.checking import Case, Outcome, Problem
from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import brief
from sudoku.exercises import boards
from sudoku.exercises.boards import blanks_of
from sudoku.exercises.shared.results import as_lists, is_board, why_unsolved
from sudoku.geometry import BLANK, Board, Lists
from sudoku.grid import copy_board
from sudoku.rules import is_valid
from sudoku.running.outcome import same
from sudoku.running.reach import reach
from sudoku.words import plural

KEPT = 120  # boards and solutions reported from one search

Report = dict[str, Any]


def allowance(board: Board) -> int:
    """More boards than a search that prunes needs on one of these cases, in any usual order."""
    most = 10 + 12 * len(blanks_of(board)) ** 2
    return most if is_valid(board) else min(most, 60)


def _in_rows(cells: list[Any]) -> Lists:
    return [cells[i : i + 9] for i in range(0, len(cells), 9)]


def _rows_in(grid: Any) -> Any:
    return getattr(grid, "values", None)


class _TooMany(BaseException):
    """Ends a search that has used up its allowance."""


class SearchRecorder:
    """The boards that a search calls itself with, each beside its caller's place in the list."""

    def __init__(self, board: Lists, blank: object = BLANK) -> None:
        """`blank` is what the search has in an empty cell. The report has 0 there."""
        self._board, self._before = board, copy_board(board)
        self._zero = {blank: BLANK}
        self._allowance = allowance(boards.rewritten(board, self._zero))
        self._boards: list[tuple[int, list[Any]]] = []
        self._path = [-1]
        self._finished: tuple[int, list[Any]] | None = None  # the call that has just returned
        self._repeating = self._repeats = self._gave_up = False
        self._returned: Any = None  # by the outermost call, which ends last

    def around(self, search: Function, rows_of: Callable[[Sequence[Any]], Any]) -> Function:
        """The same search, recorded. `rows_of` finds the board among a call's arguments."""

        @wraps(search)
        def recorded(*args: Any, **kwargs: Any) -> Any:
            if self._repeating:
                return search(*args, **kwargs)
            try:
                cells = [*chain.from_iterable(rows_of([*args, *kwargs.values()]))]
                cells = [*map(self._zero.get, cells, cells)]
            except (TypeError, AttributeError, IndexError):
                cells = []
            place = caller = self._path[-1]
            if cells and (caller, cells) == self._finished:
                # Asking twice is wasteful but not wrong, so it is kept out of the allowance.
                self._repeats = True
                if is_board(self._returned if len(args) == 1 else _rows_in(self._returned)):
                    return self._returned  # or the work would double with every blank
                self._repeating = True
            elif caller < 0 or cells != self._boards[caller][1]:
                place = len(self._boards)
                if place > self._allowance and not self._is_only_unlucky(caller):
                    self._gave_up = True
                    raise _TooMany
                self._boards.append((caller, cells))
            self._path.append(place)
            try:
                self._returned = search(*args, **kwargs)
                return self._returned
            finally:
                self._path.pop()
                self._finished, self._repeating = (caller, cells), False

        return recorded

    def _is_only_unlucky(self, caller: int) -> bool:
        """True for a search that prunes, and may have chosen its blanks in the worst order."""
        rows = _in_rows(self._boards[caller][1])
        return len(self._boards) < 5 * self._allowance and is_board(rows) and is_valid(rows)

    def follow(self, start: Callable[[], Any]) -> Report:
        """Run the search, and report it as plain data."""
        with suppress(_TooMany):
            start()
        if self._gave_up:  # the search had no chance to put things back
            self._board[:] = self._before
        seen = {"gave_up": self._gave_up, "repeats": self._repeats, "calls": self._boards[:KEPT]}
        return {"returned": self._returned, **seen}


def _follow_function(names: Names, name: str, board: Lists, *more: Any) -> Report:
    recorder, answer = SearchRecorder(board), names[name]
    recorded = recorder.around(answer, lambda args: args[0])
    mentions = [binding for binding in reach(names, name) if binding.value is answer]
    for binding in mentions:
        binding.set(recorded)
    try:
        return recorder.follow(lambda: recorded(board, *more))
    finally:
        for binding in mentions:
            binding.set(answer)


def collected(solutions: Sequence[Any], earlier: Sequence[Lists]) -> Report:
    """What a search has added to a list that began with the `earlier` solutions."""
    found = [rows for rows in solutions[: len(earlier) + KEPT] if rows not in earlier[:1]]
    return {"found": found, "removes": len(solutions) < len(earlier)}


def drive_solve_recurse(names: Names, board: Lists, earlier: Sequence[Lists] = ()) -> Report:
    solutions = list(earlier)
    report = _follow_function(names, "solve_recurse", board, solutions)
    return report | collected(solutions, earlier)


def drive_first_solution(names: Names, board: Lists) -> Report:
    report = _follow_function(names, "first_solution", board)
    return report | {"found": [] if report["returned"] is None else [report["returned"]]}


@dataclass(frozen=True)
class SearchRun:
    """One case, and what a search was seen to do with it."""

    case: Case
    outcome: Outcome

    def seen(self, key: str) -> Any:
        report = self.outcome.value
        return report.get(key) if isinstance(report, dict) else None

    @property
    def board(self) -> Any:
        return self.case.args[0]

    @property
    def expected(self) -> Any:
        return self.case.expected

    @cached_property
    def found(self) -> list[Any]:
        found = as_lists(self.seen("found"))
        return found if isinstance(found, list) else []

    @property
    def has_blanks(self) -> bool:
        return bool(blanks_of(self.board))

    @cached_property
    def guesses(self) -> list[tuple[int, Lists, Lists]]:
        """For each recursive call: the caller's number, the caller's board and the new board."""
        calls = [(caller, _in_rows(cells)) for caller, cells in self.seen("calls") or ()]
        return [
            (caller, calls[caller][1], rows)
            for caller, rows in calls
            if caller >= 0 and is_board(rows) and is_board(calls[caller][1])
        ]


def unsound(run: SearchRun, verb: str) -> Problem | None:
    """What is wrong with the search, or with any one board that it took for a solution."""
    if run.seen("gave_up"):
        return Problem(
            f"had tried {allowance(run.board)} boards and had not finished, so it was stopped",
            "This board needs far fewer. Print each board that your function gets. Which of them "
            "should it never reach?",
            "tries too many boards",
            about="effect",
        )
    for rows in run.found:
        if any(same(rows, solution) for solution in run.expected):
            continue
        if not is_board(rows):
            return Problem(f"{verb} {brief(rows, 60)}, which is not a board")
        fault = why_unsolved(run.board, rows) or "breaks a rule"  # a variant has one more rule
        return Problem(f"{verb} a board that {fault}", tables=(("Your solution", rows),))
    return None


def compare_all(case: Case, outcome: Outcome) -> Problem | None:
    """Every solution once, in any order. Where any form will do, it may be there twice."""
    run = SearchRun(case, outcome)
    if problem := unsound(run, "collected"):
        return problem
    if run.seen("removes"):
        return Problem("removed solutions that were in the list before the call", about="effect")
    if sorted(run.found) == sorted(run.expected) or (case.any_form and run.found):
        return None
    if any(run.found.count(rows) > 1 for rows in run.found):
        return Problem("collected the same solution more than once")
    missed = next(rows for rows in run.expected if rows not in run.found)
    has = f"the board has {len(run.expected)}" if run.has_blanks else "a solved board has 1: itself"
    count = plural(len(run.found), "solution") if run.found else "no solution"
    if case.args[1:]:
        count += f" in a second search, with {len(case.args[1])} already in the list"
    return Problem(f"collected {count}, but {has}", tables=(("Missed", missed),), about="effect")


def compare_one(case: Case, outcome: Outcome) -> Problem | None:
    """Any one solution, or None when there is none."""
    run = SearchRun(case, outcome)
    if problem := unsound(run, "returned"):
        return problem
    if run.expected and not run.found:
        tables = (("A solution", run.expected[0]),)
        return Problem("returned `None`, but the board has a solution", tables=tables)
    return None
