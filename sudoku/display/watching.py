"""Watch any search run, and keep the tree of the grids that it was seen to try.

A search shows a grid in one of two ways: it writes a digit on a board that it holds, or it hands a
board with one more digit to a function. Where it works in some other way, such as on a flat list,
`unseen` says so and the tree is no count of its work. The replay and the plots all read this.
"""

import dis
import inspect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, compress, count
from operator import ne
from types import CodeType, FrameType
from typing import Any, Literal

from sudoku import examples
from sudoku.geometry import cell_name
from sudoku.grid import Grid
from sudoku.running.frames import ANSWERS, origin, quote_line, variables_of
from sudoku.running.guard import Guard
from sudoku.running.stops import in_plain_text

IDLE_LINES = 600_000  # lines and calls with no new grid, after which a search is stopped
MAX_SECONDS = 20.0
TRIAL_GRIDS = 20  # enough to see which lines guess
ELSEWHERE = "filled cells in a way that cannot be watched, perhaps from a list or map of its own"
NO_BOARD = "changed the board into something other than rows of digits"

_PLAIN = {int, str}.issuperset
_SOLVERS = ("sudoku.backtracking", "sudoku.strategies")  # the rest of the package only helps
_HELPERS = ("candidates", "evaluate", "tightest_blank")
_CLOSELY = ("writes", "searches")
_STORES = ("STORE_SUBSCR", "STORE_SLICE")

Cells = tuple[Any, ...]  # a board in reading order
Site = tuple[CodeType, int]  # a line of code


@dataclass(eq=False, slots=True)
class Tried:
    """One grid, which differs from its parent at `cells[index]`."""

    cells: Cells
    parent: "Tried | None" = None
    index: int = 0
    depth: int = 0
    site: Site | None = None  # the line that wrote the digit, if that was seen
    children: list["Tried"] = field(default_factory=list)
    searched: bool = False  # a recursive call was given it, and has returned
    accepted: bool = False


@dataclass(eq=False, slots=True)
class _Held:
    """One of the search's own boards, as it was at the last look."""

    board: Any
    rows: Any
    cells: Cells
    grid: Tried
    original: Any = None  # boards are looked up by id, which Python reuses once one is freed


Role = Literal["writes", "searches", "helps", "ignored"]


def _role(frame: FrameType) -> Role:
    """How closely some code is watched: at each line, at each call and return, or when called."""
    code, whose = frame.f_code, origin(frame.f_code)
    if whose in ANSWERS:
        writes = any(i.opname in _STORES for i in dis.get_instructions(code))
        return "writes" if writes else "searches"
    if whose == "library" or code.co_name.startswith(("<", "__")):
        return "ignored"
    is_solver = frame.f_globals.get("__name__") in _SOLVERS and code.co_name not in _HELPERS
    return "searches" if is_solver else "helps"


class WatchedSearch:
    """Runs `search(board)`, or `search(board, solutions)`, for at most `limit` grids.

    Afterwards `grids` has what it tried, in the order seen, and `board` is as the search left it.
    """

    def __init__(
        self,
        start: Grid,
        search: Callable[..., Any],
        limit: int,
        solutions: list[Any] | None = None,
    ) -> None:
        self.board, self.solutions = start.to_lists(), solutions
        self.grids = [Tried(tuple(chain(*start)))]
        self.unseen = self.unseen_line = ""  # why `grids` is not the whole search, and where
        self.full: Tried | None = None  # the last grid with no blank
        self.recursive = False
        self._size, self._start, self._limit = len(start), self.grids[0].cells, limit
        self._known = {self._start: self.grids[0]}
        self._newest = _Held(self.board, start.to_lists(), self._start, self.grids[0])
        self._held = {id(self.board): self._newest}
        self._calls: list[tuple[FrameType | None, list[_Held], Tried | None]] = []
        self._calls.append((None, [self._newest], None))
        self._site: Site | None = None
        self._writers: set[Site | None] = set()
        self._accepted = 0
        self._running, self._roles = Counter[int](), dict[int, Role]()
        self.guard = Guard(IDLE_LINES, watch=self._watch, max_seconds=MAX_SECONDS)
        arguments = [self.board] if solutions is None else [self.board, solutions]
        self.outcome = self.guard.run(partial(search, *arguments))
        if solutions is None and self.outcome.returned:
            self._limit += 1  # the guard has ended, so nothing may stop it now
            if self.cells_of(self.outcome.value):
                self._accept(self.outcome.value)
            elif self.outcome.value is True:
                (self.full or self.grids[-1]).accepted = True
        may_be_copied = self.outcome.returned and start != examples.NO_SOLUTION
        if may_be_copied and self.full and self._is_copied_out(self.full, search):
            self._lose_from(self.full.site)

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
        size = self._size
        if type(value) not in (list, tuple, Grid) or len(value) != size:
            return ()
        if not all(type(row) in (list, tuple) and len(row) == size for row in value):
            return ()
        cells = tuple(chain(*value))
        return cells if _PLAIN(map(type, cells)) else ()

    def _watch(self, frame: FrameType, event: str, arg: object) -> None:
        code = frame.f_code
        role = self._roles.get(id(code)) or self._roles.setdefault(id(code), _role(frame))
        if event == "line":
            if role == "writes":
                self._look()
                self._site = code, frame.f_lineno
        elif role == "helps":
            if (
                event == "call"
                and frame.f_back
                and self._roles.get(id(frame.f_back.f_code)) in _CLOSELY
            ):
                self._enter(frame)
        elif role != "ignored":
            self._running[id(code)] += (event == "call") - (event == "return")
            if role == "writes":
                frame.f_trace_lines = True
            elif code.co_name[0] == "<" and code.co_name != "<lambda>":  # a comprehension
                return
            if event == "call":
                self._enter(frame)
            elif event == "return":
                self._look()
                if self._calls[-1][0] is frame and (grid := self._calls.pop()[2]):
                    grid.searched = True

    def _look(self) -> None:
        """Notice what has changed since the last line."""
        if self.unseen or self.guard.stopped:
            return
        if (newest := self._newest).board != newest.rows:
            self._changed(newest)
        for held in self._calls[-1][1]:
            if held is not newest and held.board != held.rows:
                self._changed(held)
        while self.solutions and self._accepted < len(self.solutions):
            self._accepted += 1
            self._accept(self.solutions[self._accepted - 1])

    def _enter(self, frame: FrameType) -> None:
        """Hold the boards that a call is given."""
        self._look()
        code = frame.f_code
        if code.co_name.startswith("__"):  # its object may not be made yet
            return
        boards = [held for value in _lists_in(frame) if (held := self._hold(value))]
        if not boards or self.unseen or self.guard.stopped:
            return
        held = self._newest = (
            max(boards, key=lambda one: one.grid.depth) if boards[1:] else boards[0]
        )
        running = self._running.get(id(code), 0)
        grid, recursive = held.grid, running > 1
        self.recursive |= recursive
        # A generator also returns in order to yield, and then comes back to the same grid.
        searching = recursive and not code.co_flags & inspect.CO_GENERATOR
        if searching and grid.searched and grid.parent and not grid.site:  # it is searched twice
            held.grid = self._add(grid.cells, grid.parent, grid.index)
        if running:  # 0 for the package's helpers, whose returns are not watched
            self._calls.append((frame, boards, held.grid if searching else None))

    def _hold(self, board: Any) -> _Held | None:
        if held := self._held.get(id(board)):
            if held.board != held.rows:
                self._changed(held)
        elif (cells := self.cells_of(board)) and (grid := self._find(cells)):
            rows = board if type(board) is list else list(board)
            held = self._held[id(board)] = _Held(rows, [row[:] for row in rows], cells, grid, board)
        return held

    def _find(self, cells: Cells) -> Tried | None:
        """The grid that a new board is. None for one that is no step, such as a transposed one."""
        grid, start = self._known.get(cells), self._start
        if grid and (not grid.parent or self._known[grid.parent.cells] is grid.parent):
            return grid
        filled = list(compress(count(), map(ne, cells, start)))
        for i in reversed(filled):
            if parent := self._known.get((*cells[:i], start[i], *cells[i + 1 :])):
                return self._add(cells, parent, i)
        if not any(start[i] for i in filled):
            self._lose(ELSEWHERE)
        return None

    def _changed(self, held: _Held) -> None:
        """Follow what was written on a board, or erased from it."""
        board, size, before, cells, grid = held.board, self._size, held.cells, held.cells, held.grid
        changed: list[int] = []
        for r in compress(count(), map(ne, board, held.rows)):
            row, first = board[r], r * size
            if type(row) not in (list, tuple) or len(row) != size or not _PLAIN(map(type, row)):
                return self._lose(NO_BOARD, self._site)
            changed += compress(count(first), map(ne, row, held.rows[r]))
            held.rows[r] = row[:]
            cells = cells[:first] + tuple(row) + cells[first + size :]
        if len(board) != size:
            return self._lose(NO_BOARD, self._site)
        held.cells = cells
        new = [i for i in changed if cells[i] != self._start[i]]
        erased = {i for i in changed if before[i] != self._start[i]}
        while erased and grid.parent:
            if grid.index in erased:
                erased.remove(grid.index)
                held.grid = grid.parent
            grid = grid.parent
        if cells == self.grids[-1].cells and held is not self._newest:  # they share their rows
            held.grid = self.grids[-1]
        elif not new or self._copies_back(cells):
            pass
        elif len(new) > 1:
            self._lose(ELSEWHERE)
        else:
            held.grid = self._add(cells, held.grid, new[0], self._site)

    def _copies_back(self, cells: Cells) -> bool:
        """True when the search is copying a solution on to another board, which is no guess.

        The line that writes has never made a guess, and the board is part of a full grid.
        """
        if not self.full or not self._site or self._site in self._writers:
            return False
        found = (grid for grid in reversed(self.grids) if 0 not in grid.cells)
        pairs = (zip(cells, grid.cells, strict=True) for grid in found)
        return any(all(mine in (0, theirs) for mine, theirs in pair) for pair in pairs)

    def _add(self, cells: Cells, parent: Tried, index: int, site: Site | None = None) -> Tried:
        if type(cells[index]) is not int or not 0 <= cells[index] <= self._size:
            place = cell_name(divmod(index, self._size))
            self._lose(f"wrote {cells[index]!r:.20} in {place}, which is not a digit", self._site)
        if self.unseen:
            return parent
        if len(self.grids) == self._limit:
            self.guard.stop("limit")
        self.guard.steps_left = IDLE_LINES
        grid = self._known[cells] = Tried(cells, parent, index, parent.depth + 1, site)
        self.grids.append(grid)
        parent.children.append(grid)
        self._writers.add(site)
        if 0 not in cells:
            self.full = grid
        return grid

    def _accept(self, board: Any) -> None:
        if (cells := self.cells_of(board)) and (grid := self._find(cells)) and not self.unseen:
            grid.accepted = True

    def _lose(self, why: str, site: Site | None = None) -> None:
        """Stop keeping grids, because the search can no longer be followed. `site` is to blame."""
        if not self.unseen:
            self.unseen = why
            self.unseen_line = quote_line(*site) if site else ""

    def _is_copied_out(self, full: Tried, search: Callable[..., Any]) -> bool:
        """True when the line that completed the board only writes out an answer found unseen.

        A line that guesses is sometimes wrong. If this one never was, it may only have been lucky,
        so the search is given a board with no solution. There it has no answer to write out.
        """
        right = set()
        for grid in (grid for grid in self.grids if grid.accepted or grid is full):
            while grid.parent:
                right.add(grid)
                grid = grid.parent
        if any(grid.site == full.site and grid not in right for grid in self.grids[1:]):
            return False
        solutions = None if self.solutions is None else list[Any]()
        trial = WatchedSearch(examples.NO_SOLUTION, search, TRIAL_GRIDS, solutions)
        return full.site not in trial._writers

    def _lose_from(self, site: Site | None) -> None:
        """Forget the first grid that a line made, and all that came after it."""
        self._lose(ELSEWHERE)
        first = next(n for n, grid in enumerate(self.grids) if grid.parent and grid.site == site)
        for grid in self.grids[first:]:
            grid.parent.children.remove(grid)  # type: ignore[union-attr]
        del self.grids[first:]


def _lists_in(frame: FrameType) -> list[Any]:
    """What may be a board among a call's variables, and the attributes of the learner's objects."""
    found = []
    for value in (variables_of(frame) if frame.f_code.co_cellvars else frame.f_locals).values():
        if (kind := type(value)) is list or kind is tuple or kind is Grid:
            found.append(value)
        elif kind.__dictoffset__ and kind.__module__ != "builtins":
            found += [item for item in vars(value).values() if type(item) is list]
    return found
