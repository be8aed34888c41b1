"""Record a search as a list of `Step`s: `Solver`'s, or that of any function, by watching it run."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from sudoku.backtracking import Solver, solve_recurse
from sudoku.board.steps import Step
from sudoku.display.running import name_of, not_written
from sudoku.display.watching import WatchedSearch
from sudoku.efficiency.searches import QuickSolver
from sudoku.errors import SearchLimitError, SudokuError
from sudoku.geometry import Board, Lists
from sudoku.grid import Grid
from sudoku.rules import is_solved
from sudoku.running.reach import first_stub
from sudoku.words import plural

SOLVER_LIMIT = 100_000  # grids
WATCHED_LIMIT = 2_000  # lower, because watching makes a search many times slower
ARGUMENTS = {"solve_recurse": 2, "first_solution": 1, "solve_in_place": 1}  # as the exercises state
WHAT_IS_WATCHED = (
    "A replay can follow a function that calls itself with each new board, passes each one to "
    "evaluate, or writes its guesses on the board that it was given. Others can be right too."
)

Search = Callable[..., Any]


@dataclass(frozen=True)
class Recording:
    """A search from `start`. `ending` says how it ended, and `line` quotes the code at fault."""

    start: Grid
    steps: tuple[Step, ...]
    ending: str
    line: str = ""
    whole: bool = True  # False when the search cannot be shown, and so has no steps
    recursive: bool = True
    end: Grid | None = None  # the board that the search left, if it returned
    broke_promise: bool = False  # it returned True or False, and `end` does not bear that out
    note: str = ""  # what a grid is, or what can be shown

    @property
    def grids(self) -> int:
        """The starting board, and one more grid for each guess."""
        return 1 + sum(step.kind == "placed" for step in self.steps)

    def board_after(self, count: int) -> Lists:
        """The board as it stood after the first `count` steps."""
        board = self.start.to_lists()
        for step in self.steps[:count]:
            if step.cell and step.kind in ("placed", "undone"):
                r, c = step.cell
                board[r][c] = self.start[r][c] if step.kind == "undone" else step.digit
        return board


def record(board: Board, search: Search | None = None, limit: int | None = None) -> Recording:
    """Run a search on a copy of the board, for at most `limit` grids. It always comes back.

    `search` is called as its exercise states, or else as `search(board)` or, if it needs a second
    argument, `search(board, solutions)`. With None, the search is `Solver`'s.
    """
    if limit is not None and (type(limit) is not int or limit < 1):
        raise SudokuError(f"limit is a number of grids from 1 up, not {limit!r}.")
    if search is None or search is Solver or search is solve_recurse:
        return _record_solver(Grid(board), limit or SOLVER_LIMIT)
    return _record_watched(Grid(board), search, limit or WATCHED_LIMIT)


def _cut_short(limit: int) -> str:
    return f"The recording stops at its limit of {plural(limit, 'grid')}. The search was not over."


def _record_solver(start: Grid, limit: int) -> Recording:
    steps: list[Step] = []
    try:
        found = QuickSolver(start, max_steps=limit, on_step=steps.append).solve()
        ending = f"The search is over, and found {plural(len(found), 'solution')}."
    except SearchLimitError:
        ending = _cut_short(limit)
    return Recording(start, tuple(steps), ending)


def _takes_solutions(search: Search) -> bool:
    """An exercise says how it is called. Any other function gets only the arguments it needs."""
    advice = "Pass the function itself, as in replay(board, solve_recurse), without calling it."
    try:
        signature = inspect.signature(search)
    except (TypeError, ValueError):
        raise SudokuError(f"A search is a function, not {search!r:.60}. {advice}") from None
    for name, count in ARGUMENTS.items():
        if name_of(search) == name or getattr(search, "__globals__", {}).get(name) is search:
            return count == 2
    for count in (1, 2):
        with suppress(TypeError):
            signature.bind(*range(count))
            return count == 2
    raise SudokuError(
        f"A search takes (board) or (board, solutions), but {name_of(search)} takes {signature}."
    )


def _record_watched(start: Grid, search: Search, limit: int) -> Recording:
    seen = WatchedSearch(start, search, limit, [] if _takes_solutions(search) else None)
    name, outcome = name_of(search), seen.outcome
    if (unwritten := first_stub(search)) == name:
        return Recording(start, (), not_written(name), whole=False)
    if outcome.stopped == "limit":
        said, line = f"{name} was stopped." if seen.unseen else _cut_short(limit), ""
    else:
        said = f"{name} {_result(seen) if outcome.returned else seen.why_stopped}."
        line = outcome.line
    if unwritten and not any(grid.accepted for grid in seen.trail.grids):
        said += f" Your {unwritten} is not written yet."
    left = outcome.value if seen.cells_of(outcome.value) else seen.board
    end = Grid(left) if outcome.returned and seen.cells_of(left) else None
    known = Recording(start, (), said, line, end=end, broke_promise=bool(_broken_promise(seen)))
    if seen.unseen:
        said += f" The search cannot be shown: {seen.unseen}."
        return replace(known, ending=said, whole=False, note=WHAT_IS_WATCHED)
    steps = tuple(_steps(seen, len(start)))
    return replace(known, steps=steps, recursive=seen.trail is seen.calls, note=seen.trail.meaning)


def _result(seen: WatchedSearch) -> str:
    """What a search gave back, and how that differs from what it left."""
    result = seen.outcome.value
    if seen.solutions is not None:
        boards = [board for board in seen.solutions if seen.cells_of(board)]
        said = f"returned, with {plural(len(boards), 'board')} in the list that it was given"
        if unsolved := sum(not is_solved(board) for board in boards):
            said += f" ({unsolved:,} not solved)"
        if others := [item for item in seen.solutions if not seen.cells_of(item)]:
            said += f", and {plural(len(others), 'other value')}, such as {others[0]!r:.30}"
        return said
    if result is None or type(result) in (bool, int):
        return f"returned {result}{_broken_promise(seen)}"
    return f"returned a {'board' if seen.cells_of(result) else type(result).__name__}"


def _broken_promise(seen: WatchedSearch) -> str:
    result, left = seen.outcome.value, seen.cells_of(seen.board)
    if seen.solutions is None and result is True and 0 in left:
        return f", but left the board with {plural(left.count(0), 'blank')}"
    if seen.solutions is None and result is False and left != seen.trail.grids[0].cells:
        return ", but did not leave the board as it was"
    return ""


def _steps(seen: WatchedSearch, size: int) -> Iterator[Step]:
    """A grid is abandoned when the search went back from it, and it is not a solution."""
    grids = seen.trail.grids
    went_on = {one.cells for one, then in pairwise(grids) if then.guess.depth > one.guess.depth}
    if not seen.outcome.returned or (seen.outcome.value and not grids[-1].undone):
        went_on.add(grids[-1].cells)  # for all that is known
    for grid in grids:
        if grid.guess.cell:
            yield grid.guess
        rows = [grid.cells[i : i + size] for i in range(0, size * size, size)]
        if grid.accepted:
            yield replace(grid.guess, kind="accepted")
        elif grid.cells not in went_on and (0 in grid.cells or not is_solved(rows)):
            yield replace(grid.guess, kind="abandoned")
        yield from grid.undone
