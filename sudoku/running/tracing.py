"""One call of a learner's code, recorded a line at a time.

The call is made twice. A rehearsal, on rows that report what is read, finds the cells and the
length of the run. The real run, on plain lists, gives the rest. If they differ, no cell is shown.
"""

import dis
import inspect
import linecache
import random
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from sudoku.geometry import Position
from sudoku.running import cells_read
from sudoku.running.cells_read import WatchedRow
from sudoku.running.frames import origin
from sudoku.running.guard import Guard
from sudoku.running.outcome import Outcome
from sudoku.running.reach import reach
from sudoku.running.state import Snapshot
from sudoku.running.variables import TOO_LARGE, is_board, named_values, plain

KEEP = 1_000, 1_000  # the first moments, and the last
MAX_STACK = 8
MAX_CHARACTERS = 600_000  # of different values; after that, only short ones are kept
_CACHED = type(cache(len))


class Moment(NamedTuple):
    """One event. At a "line", the line is about to run, and `read` is what it goes on to read."""

    number: int  # its place in the whole run, from 0
    event: str  # "call", "line", "return", "yield" or "exception"
    function: int  # an index into `Trace.functions`
    line: int  # in its cell or file
    source: str
    depth: int  # 1 in the outermost function
    stack: tuple[tuple[str, int], ...]  # (name, line) of the newest calls, this one first
    variables: dict[str, Any]
    value: Any  # what is returned or yielded, or the name of the exception
    board: Any  # the one that this function, or its nearest caller, was given; or None
    read: tuple[Position, ...]
    printed: int  # how much of `Trace.printed` has been printed


@dataclass(frozen=True)
class Trace:
    """The first and last moments of a call. A gap in their numbers shows what was left out."""

    outcome: Outcome
    moments: tuple[Moment, ...]
    left_out: int
    functions: tuple[tuple[str, int, str], ...]  # name, first line, source
    read: set[Position] | None  # every cell read of the first board; None if that is not known
    printed: str

    def to_plain(self) -> tuple[Any, ...]:
        """For a pipe. Each value is sent once, however many moments hold it."""
        pool: dict[int, tuple[int, Any]] = {}

        def place(value: Any) -> int:
            return pool.setdefault(id(value), (len(pool), value))[0]

        def fields(moment: Moment) -> list[Any]:
            names = [tuple(field) if field is moment.variables else field for field in moment]
            return [*names, *moment.variables.values()]

        moments = [list(map(place, fields(moment))) for moment in self.moments]
        values = [value for _, value in pool.values()]
        outcome, _, *rest = vars(self).values()
        return tuple(vars(outcome).values()), moments, values, *rest

    @staticmethod
    def from_plain(data: tuple[Any, ...]) -> "Trace":
        outcome, places, values, *rest = data
        moments, count = [], len(Moment._fields)
        for row in ([values[place] for place in row] for row in places):
            moment = Moment(*row[:count])
            variables = dict(zip(moment.variables, row[count:], strict=True))
            moments.append(moment._replace(variables=variables))
        return Trace(Outcome(*outcome), tuple(moments), *rest)


def record(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    *,
    keep: tuple[int, int] = KEEP,
    max_steps: int = 300_000,
    forbidden: Mapping[int, str] | None = None,
    state: Snapshot | None = None,
    hidden: Collection[CodeType] = (),
) -> Trace:
    """Record `function` on copies of `args`, keeping so many of the first and the last moments.

    `state` is put back after each run; by default it is whatever the function can reach.
    """
    found = state or Snapshot(reach({"f": function}, "f"))
    chance = random.getstate()  # so that both runs draw the same numbers

    def run(watcher: _Watcher, given: tuple[Any, ...]) -> Outcome:
        for value in (function, *found.values):
            if isinstance(value, _CACHED):  # or the second run would skip every line
                value.cache_clear()
        watcher.guard = Guard(max_steps, forbidden, watcher)
        try:
            outcome = watcher.guard.run(partial(function, *given))
            return replace(outcome, value=plain(outcome.value))
        finally:
            watcher.finish()
            found.restore()
            random.setstate(chance)

    rehearsal, copies = _Rehearsal(hidden), deepcopy(args)
    frozen = [is_board(arg) and type(arg) is not list for arg in args]
    copies = tuple(list(map(list, a)) if f else a for a, f in zip(copies, frozen, strict=True))
    rehearsed = run(rehearsal, copies)
    real = _Recorder(hidden, keep, len(rehearsal.path))
    outcome = run(real, deepcopy(args))
    if outcome.stopped:  # the two may be stopped a little apart
        del rehearsal.path[len(real.path) :]
        agree = bool(rehearsed.stopped) and real.path[: len(rehearsal.path)] == rehearsal.path
    else:
        agree = real.path == rehearsal.path and repr(outcome) == repr(rehearsed)
    if len(real.moments) < min(sum(keep), len(real.path)) or len(real.path) > real.end + keep[1]:
        real = _Recorder(hidden, keep, len(real.path))  # the rehearsal misplaced the end
        outcome = run(real, deepcopy(args))
    cells = rehearsal.cells if agree else {}
    del real.moments[keep[0] : max(len(real.moments) - keep[1], 0)]
    moments = [m._replace(read=tuple(cells.get(m.number, ()))) for m in real.moments]
    read = rehearsal.read if agree and rehearsal.boards else None
    left_out = len(real.path) - len(moments)
    return Trace(
        outcome, tuple(moments), left_out, tuple(map(_source, real.codes)), read, real.printed
    )


def _source(code: CodeType) -> tuple[str, int, str]:
    try:
        lines, first = inspect.getsourcelines(code)
    except Exception:  # a file that is gone or has changed fails in many ways
        lines, first = [], code.co_firstlineno
    return code.co_name, first, "".join(lines)[:20_000]


@dataclass
class _Call:
    frame: FrameType
    owner: "_Call | None"  # for a comprehension, the call of the function that it is written in
    depth: int
    board: Any
    moment: int  # the number of its latest


class _Watcher:
    """Follows the learner's calls, and numbers the events that are worth showing."""

    guard: Guard

    def __init__(self, hidden: Collection[CodeType]) -> None:
        self.path: list[int] = []  # the line of each event
        self.calls: list[_Call] = []
        self._hidden = hidden

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if event == "call":
            if frame.f_globals is vars(cells_read) or code is _Rehearsal.on_read.__code__:
                self.guard.steps_left += 1
                return
            if origin(code) != "learner" or code in self._hidden:
                return
            self._enter(frame)
        if not self.calls or self.calls[-1].frame is not frame or self.guard.stopped:
            return
        call = self.calls[-1]
        shown = event if event in ("call", "line") else _event_name(frame, event, arg)
        if shown and not (call.owner and shown in ("call", "return", "yield")):
            call.moment = len(self.path)
            self.path.append(frame.f_lineno or code.co_firstlineno)
            self.note(call, shown, arg[0].__name__ if shown == "exception" else arg)
        if event == "return":
            self.calls.pop()

    def _enter(self, frame: FrameType) -> None:
        code, top = frame.f_code, self.calls[-1] if self.calls else None
        if top and code.co_name[0] == "<" and code in top.frame.f_code.co_consts:
            self.calls.append(replace(top, frame=frame, owner=top))
            return
        given = (v for name, v in named_values(frame).items() if " " not in name and is_board(v))
        board = next(given, top.board if top else None)
        self.calls.append(_Call(frame, None, top.depth + 1 if top else 1, board, len(self.path)))

    def note(self, call: _Call, event: str, value: Any) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        self.calls.clear()


def _event_name(frame: FrameType, event: str, arg: Any) -> str:
    """Python also reports a yield, and leaving by an exception, as "return"."""
    operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
    if event == "exception":
        ends_a_loop = arg[0] is StopIteration and "CALL" not in operation
        return "" if ends_a_loop or arg[0] is GeneratorExit else event
    if event == "return" and operation.startswith("RETURN"):
        return event
    return "yield" if event == "return" and arg is not None else ""


class _Rehearsal(_Watcher):
    """Puts watched rows into each board that a function is given."""

    def __init__(self, hidden: Collection[CodeType]) -> None:
        super().__init__(hidden)
        self.boards: list[list[Any]] = []
        self.cells: dict[int, dict[Position, None]] = {}  # by moment, in order
        self.read: set[Position] = set()

    def note(self, call: _Call, event: str, value: Any) -> None:
        board = call.board
        if event == "call" and type(board) is list and list in map(type, board):
            rows = {id(row): WatchedRow(row, self.on_read) for row in board if type(row) is list}
            board[:] = [rows.get(id(row), row) for row in board]
            self.boards.append(board)

    def on_read(self, row: WatchedRow, columns: Iterable[int]) -> None:
        # No comprehension here: before Python 3.12 it would be a call, and cost the learner a step.
        if self.calls:
            call = self.calls[-1]
            for board in (call.board, self.boards[0]):
                for r, other in enumerate(board or ()):
                    for c in columns if other is row else ():
                        if board is call.board:
                            self.cells.setdefault(call.moment, {})[r, c] = None
                        if board is self.boards[0]:
                            self.read.add((r, c))

    def finish(self) -> None:
        super().finish()
        for board in self.boards:
            board[:] = [row.original if type(row) is WatchedRow else row for row in board]


class _Recorder(_Watcher):
    """Keeps the first moments, and those just before the `end` that is expected."""

    def __init__(self, hidden: Collection[CodeType], keep: tuple[int, int], end: int) -> None:
        super().__init__(hidden)
        self.moments: list[Moment] = []
        self.codes: dict[CodeType, int] = {}
        self.printed, self.end, self._keep = "", end, keep
        self._values: dict[str, Any] = {}
        self._room = MAX_CHARACTERS

    def note(self, call: _Call, event: str, value: Any) -> None:
        first, last = self._keep
        if call.moment >= first and not -last <= call.moment - self.end < last:
            return
        line, named, outer = self.path[-1], named_values(call.frame), call
        while outer.owner:
            outer = outer.owner
            named = named_values(outer.frame) | named
        code = outer.frame.f_code
        callers = [c.frame for c in self.calls[-4 * MAX_STACK :] if not c.owner][-2::-1]
        stack = (code.co_name, line), *((f.f_code.co_name, f.f_lineno) for f in callers)
        self.printed = getattr(sys.stdout, "kept", "")
        self.moments.append(
            Moment(
                call.moment,
                event,
                self.codes.setdefault(code, len(self.codes)),
                line,
                self._shared(linecache.getline(code.co_filename, line).strip()),
                call.depth,
                stack[:MAX_STACK],
                {name: self._shared(named[name]) for name in list(named)[:40]},
                self._shared(value),
                self._shared(call.board),
                (),
                len(self.printed),
            )
        )

    def _shared(self, value: Any) -> Any:
        """A plain copy. Equal values are one object, so `is` tells whether a variable changed."""
        copy = plain(value)
        text = repr(copy)
        if text not in self._values:
            if len(text) > max(self._room, 40):
                return TOO_LARGE
            self._values[text], self._room = copy, self._room - len(text)
        return self._values[text]
