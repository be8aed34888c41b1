"""Record a search as a list of `Step`s: `Solver`'s, or that of any function, by watching it run."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sudoku.backtracking import Solver, solve_recurse
from sudoku.board.steps import Step
from sudoku.display.running import name_of, not_written
from sudoku.display.watching import Cells, Tried, WatchedSearch
from sudoku.efficiency.searches import QuickSolver
from sudoku.errors import SearchLimitError, SudokuError
from sudoku.geometry import Board, Lists
from sudoku.grid import Grid
from sudoku.rules import is_solved, is_valid
from sudoku.running.reach import first_stub
from sudoku.words import plural

SOLVER_LIMIT = 100_000  # grids
WATCHED_LIMIT = 2_000  # lower, because watching makes a search many times slower

Search = Callable[..., Any]


@dataclass(frozen=True)
class Recording:
    """A search from `start`. `ending` says how it ended, and `line` quotes the code at fault."""

    start: Grid
    steps: tuple[Step, ...]
    ending: str
    line: str = ""
    whole: bool = True  # False when the search did work that could not be watched
    recursive: bool = True
    end: Grid | None = None  # the board that the search left, if it returned
    broke_promise: bool = False  # it returned True or False, and `end` does not bear that out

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

    `search` is called as `search(board, solutions)` if it needs two arguments, and as
    `search(board)` if it needs one. With None, the search is `Solver`'s.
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
    advice = "Pass the function itself, as in replay(board, solve_recurse), without calling it."
    try:
        signature = inspect.signature(search)
    except (TypeError, ValueError):
        raise SudokuError(f"A search is a function, not {search!r:.60}. {advice}") from None
    for count in (1, 2):
        try:
            signature.bind(*range(count))
        except TypeError:
            continue
        return count == 2
    raise SudokuError(
        f"A search takes (board) or (board, solutions), but {name_of(search)} takes {signature}."
    )


def _record_watched(start: Grid, search: Search, limit: int) -> Recording:
    seen = WatchedSearch(start, search, limit, [] if _takes_solutions(search) else None)
    name, outcome, line = name_of(search), seen.outcome, seen.outcome.line or seen.unseen_line
    in_order = list(_branch_by_branch(seen.grids[0]))
    if outcome.stopped == "limit":
        said, line = [_cut_short(limit)], ""
    else:
        said = [f"{name} {_result(seen) if outcome.returned else seen.why_stopped}."]
    if (unwritten := first_stub(search)) == name:
        said = [not_written(name)]
    elif unwritten and not any(grid.accepted for grid in seen.grids):
        said.append(f"Your {unwritten} is not written yet.")
    elif seen.unseen:
        said.append(f"It {seen.unseen}, so the recording stops there and is no count of its work.")
    elif len(seen.grids) == 1 and not seen.grids[0].accepted and outcome.stopped != "limit":
        said.append("No board with a new digit in it was seen.")
    if in_order != seen.grids:
        said.append("It made some grids before it went on from them. They are shown by branch.")

    left = outcome.value if seen.cells_of(outcome.value) else seen.board
    end = seen.cells_of(left) if outcome.returned else ()
    steps = () if unwritten == name else tuple(_steps(seen, in_order, len(start), end))
    last = Grid(left) if end else None
    whole, broke = not seen.unseen, bool(_broken_promise(seen))
    return Recording(start, steps, " ".join(said), line, whole, seen.recursive, last, broke)


def _result(seen: WatchedSearch) -> str:
    """What a search gave back, and how that differs from what it left."""
    result = seen.outcome.value
    if seen.solutions is not None:
        boards = [board for board in seen.solutions if seen.cells_of(board)]
        said = f"returned, with {plural(len(boards), 'board')} in its list of solutions"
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
        said = f", but left the board with {plural(left.count(0), 'blank')}"
        return said + (". It had filled a board before that" if seen.full else "")
    if seen.solutions is None and result is False and left != seen.grids[0].cells:
        return ", but did not leave the board as it was"
    return ""


def _branch_by_branch(root: Tried) -> Iterator[Tried]:
    waiting = [root]
    while waiting:
        yield (grid := waiting.pop())
        waiting += reversed(grid.children)


def _steps(seen: WatchedSearch, grids: list[Tried], size: int, end: Cells) -> Iterator[Step]:
    """The steps through the grids, and on to `end`. A guess that is never erased is not undone."""
    returned = seen.outcome.returned and not seen.unseen
    exhausted = returned and (seen.solutions is not None or not any(g.accepted for g in grids))
    # Such a search may have kept a grid for later, and have ended before it came back to it.
    by_branch = grids != seen.grids
    keeps = by_branch or len({grid.cells for grid in grids}) < len(grids)
    went_on = {grid.cells for grid in grids if grid.children or grid.accepted}
    guesses: dict[int, Step] = {}

    def is_abandoned(grid: Tried) -> bool:
        if grid.cells in went_on or (not grid.parent and not returned):
            return False
        if grid.searched or exhausted or not (keeps or grid is grids[-1]):
            return True
        rows = [grid.cells[i : i + size] for i in range(0, size * size, size)]
        is_unjudged = grid is seen.grids[-1] or (grid.site and by_branch)
        return not is_unjudged and not is_valid(rows)

    def undo(cells: Cells, index: int | None) -> Iterator[Step]:
        for i in [i for i in reversed(guesses) if i == index or cells[i] != guesses[i].digit]:
            guess = guesses.pop(i)
            yield Step("undone", guess.depth, guess.cell, guess.digit)

    for grid in grids:
        guess = Step("placed", 0)
        if grid.parent:
            yield from undo(grid.cells, grid.index)
            guess = Step("placed", grid.depth, divmod(grid.index, size), grid.cells[grid.index])
            guesses[grid.index] = guess
            yield guess
        if grid.accepted or is_abandoned(grid):
            kind: Any = "accepted" if grid.accepted else "abandoned"
            yield Step(kind, guess.depth, guess.cell, guess.digit)
    if end and not seen.unseen:
        yield from undo(end, None)
