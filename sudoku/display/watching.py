"""Watch a search run, and keep only what is certain.

Three things are: the boards that the function itself is called with, the boards that `evaluate`
is called with, and the digits written on the board that we gave it. Each leaves a `Trail`, and the
longest is the search. If that one has a gap, `unseen` says why, and there is nothing to show.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, count, takewhile
from operator import ne
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from sudoku.backtracking import evaluate
from sudoku.board.steps import Step
from sudoku.display.running import name_of
from sudoku.grid import Grid
from sudoku.running.frames import variables_of
from sudoku.running.guard import Guard
from sudoku.running.reach import function_of
from sudoku.running.stops import in_plain_text

IDLE_LINES = 600_000  # lines and calls with no new grid, after which a search is stopped
MAX_SECONDS = 20.0

Cells = tuple[Any, ...]  # a board in reading order


@dataclass(eq=False, slots=True)
class Tried:
    """One grid. `undone` has the guesses that were taken back before the next one."""

    cells: Cells
    guess: Step
    undone: list[Step]
    accepted: bool = False


class Trail:
    """Boards in the order seen. Each takes back any number of guesses, and makes at most one."""

    def __init__(self, start: Grid, each_grid: str) -> None:
        self.meaning = f"Each grid is {each_grid}."
        self.gap = ""  # why this is not a whole search
        self._size = len(start)
        self._start = self._cells = tuple(chain(*start))
        self.grids = [Tried(self._start, Step("placed", 0), [])]
        self.latest = {self._start: self.grids[0]}
        self._on_board: dict[int, Step] = {}  # each guess, by its place in the cells
        self._path: list[int] = []  # the places of the guesses that led to the last grid

    def see(self, cells: Cells) -> bool:
        """True when the board is a new grid."""
        if not cells:
            self.gap = self.gap or "it made a board that is not rows of digits"
            return False
        changed = list(compress(count(), map(ne, cells, self._cells)))
        self._cells = cells
        for i in [i for i in reversed(self._on_board) if i in changed]:
            guess = self._on_board.pop(i)
            self.grids[-1].undone.append(Step("undone", guess.depth, guess.cell, guess.digit))
        self._path = list(takewhile(self._on_board.__contains__, self._path))
        written = [i for i in changed if cells[i] not in (0, self._start[i])]
        if not written:
            return False
        i = written[0]
        self._path.append(i)
        self._on_board[i] = Step("placed", len(self._path), divmod(i, self._size), cells[i])
        self.latest[cells] = Tried(cells, self._on_board[i], [])
        self.grids.append(self.latest[cells])
        self.gap = self.gap or self._fault_in(cells, written)
        return True

    def _fault_in(self, cells: Cells, written: list[int]) -> str:
        if any(map(ne, compress(cells, self._start), filter(None, self._start))):
            return "it changed a given"
        if len(written) > 1:
            return "several digits appeared at once, so its guesses were not seen one by one"
        if (digit := cells[written[0]]) not in range(1, self._size + 1):
            return f"it wrote {digit!r:.20}, which is not a digit of this board"
        return ""

    def accept(self, cells: Cells) -> None:
        if cells in self.latest:
            self.latest[cells].accepted = True
        else:
            self.gap = self.gap or "it found a solution by steps that were not seen"


class WatchedSearch:
    """Runs `search(board)`, or `search(board, solutions)`, for at most `limit` grids.

    Afterwards `board` is as the search left it, and `trail` is the search, unless it was `unseen`.
    """

    def __init__(
        self,
        start: Grid,
        search: Callable[..., Any],
        limit: int,
        solutions: list[Any] | None = None,
    ) -> None:
        self.board, self.solutions = start.to_lists(), solutions
        self.writes = Trail(start, "the board after a new digit was written on it")
        self.calls = Trail(start, f"a board that {name_of(search, 'the function')} was called with")
        self._evaluated = Trail(start, "a board that was passed to evaluate")
        self._trails = self.writes, self.calls, self._evaluated
        self._start, self._limit = start, limit
        self._last_look = start.to_lists()
        self._collected = 0
        self._open_calls: list[Cells] = []
        self._depths: dict[Trail, list[int]] = {trail: [] for trail in self._trails}
        self._code = _code_of(search)
        own_evaluate = getattr(function_of(search), "__globals__", {}).get("evaluate")
        self._evaluate = _code_of(own_evaluate) or evaluate.__code__
        self._judged: Cells = ()

        self._guard = Guard(IDLE_LINES, watch=self._watch, max_seconds=MAX_SECONDS)
        arguments = [self.board] if solutions is None else [self.board, solutions]
        self.outcome = self._guard.run(partial(search, *arguments))
        if self.outcome.returned:
            self._finish()
        self.trail = max(self._trails, key=lambda trail: (len(trail.grids), not trail.gap))
        self.unseen = self.trail.gap or self._doubt()
        has_calls = len(self.calls.grids) > 1 and not self.calls.gap
        if self.unseen and self.trail is self._evaluated and has_calls and self.outcome.returned:
            self.trail = self.calls  # it evaluates children before it searches them
            self.unseen = self._doubt()

    @property
    def why_stopped(self) -> str:
        """For a search that did not return: words that follow its name."""
        if self.outcome.stopped == "loop":
            return (
                "was stopped after a long time with no new digit on a board. Either it is stuck "
                "in a loop, or it keeps its guesses where they cannot be watched"
            )
        if self.outcome.stopped == "time":
            return "was stopped before its end, because watching it took too long"
        return in_plain_text(self.outcome)

    def cells_of(self, value: Any) -> Cells:
        """The cells of a board of this size, and none for any other value."""
        size = len(self._start)
        if type(value) not in (list, tuple, Grid) or len(value) != size:
            return ()
        if not all(type(row) in (list, tuple) and len(row) == size for row in value):
            return ()
        cells = tuple(chain(*value))
        return cells if {int, str}.issuperset(map(type, cells)) else ()

    def _watch(self, frame: FrameType, event: str, arg: Any) -> None:
        try:
            is_written = self.board != self._last_look
        except ValueError:  # a row has become an array, which has no one answer
            is_written = True
        if is_written:
            if cells := self.cells_of(self.board):
                self._last_look = [row[:] for row in self.board]
            self._see(self.writes, cells, frame)
        if event == "call":
            if frame.f_code is self._code:
                self._open_calls.append(self._board_in(frame))
                for cells in self._open_calls[-2:]:  # back to the caller's board, and then on
                    self._see(self.calls, cells, frame)
            elif frame.f_code is self._evaluate:
                self._judged = self._board_in(frame)
                self._see(self._evaluated, self._judged, frame)
        elif event == "return":
            if frame.f_code is self._code and self._open_calls:
                self._open_calls.pop()
            elif frame.f_code is self._evaluate and getattr(arg, "name", "") == "ACCEPT":
                for trail in self._trails:  # a child may be evaluated before it is searched
                    if self._judged in trail.latest:
                        trail.accept(self._judged)
        if self.solutions and len(self.solutions) != self._collected:
            for solution in self.solutions[self._collected :]:
                self._accept(self.cells_of(solution))
            self._collected = len(self.solutions)

    def _board_in(self, frame: FrameType) -> Cells:
        """A call's first argument."""
        return self.cells_of(variables_of(frame)[frame.f_code.co_varnames[0]])

    def _see(self, trail: Trail, cells: Cells, frame: FrameType) -> None:
        if self._guard.stopped or not trail.see(cells):
            return
        if len(trail.grids) > self._limit:
            trail.grids.pop()
            self._guard.stop("limit")
        self._guard.steps_left = IDLE_LINES
        if trail.grids[-1].guess.depth == len(trail.grids) - 1:  # no guess was taken back yet
            self._depths[trail].append(len(list(walk_stack(frame))))

    def _accept(self, cells: Cells) -> None:
        for trail in self._trails if cells else ():
            trail.accept(cells)

    def _finish(self) -> None:
        """Take note of what the search gave back, and of how it left the board."""
        left = self.cells_of(self.board)
        if self.solutions is None:
            is_filled = self.outcome.value is True and 0 not in left
            self._accept(left if is_filled else self.cells_of(self.outcome.value))
        if left == self.calls.grids[0].cells:
            self.calls.see(left)
            self._evaluated.see(left)

    def _doubt(self) -> str:
        """Why a trail with no gap may still not be the search."""
        grids, depths = self.trail.grids, self._depths[self.trail]
        if len(grids) == 1 and self._start.is_legal() and not self._start.is_full():
            is_cut = self.outcome.stopped == "limit"
            return self.writes.gap or ("" if is_cut else "no board with a new digit was seen")
        if self.trail is self._evaluated and len(self.trail.latest) < len(grids):
            return "it came back to boards that it had evaluated before"
        # An answer that was found elsewhere and is copied in has no wrong digit, and no recursion.
        if len(depths) == len(grids) - 1 and depths != sorted(set(depths)):
            return "it never changed a guess, so it may have been copying from another board"
        return ""


def _code_of(function: object) -> CodeType | None:
    """The code of a function whose first parameter is a board, and that starts once a call."""
    plain = function_of(function)
    if plain is None or plain is not inspect.unwrap(function):  # type: ignore[arg-type]
        return None  # a method or a partial, which has other arguments before the board
    is_usable = plain.__code__.co_argcount and not inspect.isgeneratorfunction(plain)
    return plain.__code__ if is_usable else None
