"""The guard for a whole cell of a notebook, so that no call of an endless answer can hang it.

Unlike a check, a cell is the learner's own: its output is shown, and `input`, `sleep` and the
debugger work as they always do. The lines of their code run several times more slowly.
"""

import builtins
import dis
import sys
import time
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from inspect import isbuiltin
from sys import settrace  # a debugger later replaces it with one that prints warnings
from textwrap import fill
from traceback import clear_frames, walk_stack
from types import CodeType, FrameType
from typing import Any, NoReturn

from sudoku.errors import SudokuError
from sudoku.running.cell_output import OutputLimit
from sudoku.running.frames import origin, quote_line
from sudoku.running.guard import IN_BROWSER, LOOK_EVERY, Guard, Stop, spins
from sudoku.running.stops import STOPS
from sudoku.words import plural

CELL_SECONDS = 20 if IN_BROWSER else 10  # of processor time
TIMED_SECONDS = 60  # for a cell that measures time, since `%timeit` makes many calls
WAITING = 1 / 3  # of the time by the clock is charged at least, so that a loop that sleeps ends too
LONGEST_LINE = 0.5  # seconds charged for one line, which may be a long install
SPARE_DEPTH = 60  # calls kept free under Python's limit, because the guard needs some itself

_CLOCKS = {"time", "time_ns", "perf_counter", "perf_counter_ns", "process_time", "monotonic", "now"}
_TIMERS = {
    "timeit.timeit",
    "cProfile.runctx",
    *(f"IPython.core.magics.execution.{magic}" for magic in ("time", "timeit", "prun")),
    "sudoku.efficiency.measure.time_calls",
}
_guards: dict[int, "CellGuard | None"] = {}  # the innermost, by thread


class Stopped(Stop):
    """Ends a cell. Jupyter shows its text in place of a traceback."""

    def __init__(self, guard: Guard, text: str) -> None:
        super().__init__(guard)
        self.args = (text,)

    def _render_traceback_(self) -> list[str]:
        clear_frames(self.__traceback__)  # Jupyter keeps the last error, with all that it holds
        return [str(self)]


class TooDeep(Stopped, RecursionError):
    """Comes just before Python's own error, which would turn tracing off."""


class CellGuard(Guard):
    """Stops the code in a `with` block when it runs, grows or prints for too long.

    A block that reads a clock is not traced from there on, so that its times are true.
    """

    IF_SLOW = (
        "If the code is right but slow, put this line at the top of the cell:\n\n"
        "    from sudoku import time_limit; time_limit({})"
    )

    def __init__(self, seconds: float, display: Any = None) -> None:
        super().__init__(sys.maxsize)
        self.allow(seconds)
        self._display = display
        self._is_learners: dict[int, bool] = {}  # by the id of the code
        self._met: list[CodeType] = []  # kept, because Python reuses the id of what it frees
        self._calls = 0
        self._report = ""
        self._is_timed = self._is_paused = False
        self._ticks = ExitStack()

    def __enter__(self) -> None:
        self._shown = OutputLimit(sys.stdout.write)
        for stream in (sys.stdout, sys.stderr):
            self._wrap(stream, "write", self._shown.write)
        if self._display:
            self._wrap(self._display, "publish", self._shown.publish)
            self._wrap(self._display, "clear_output", self._shown.clear)
        self._wrap(builtins, "input", _unhurried)
        self._tracer, self._outer = sys.gettrace(), _guards.get(get_ident())
        _guards[get_ident()], self._active = self, True
        settrace(self._on_call)

    def __exit__(self, *error: object) -> None:
        if not self._active:  # `time_limit(None)` has ended it already
            return
        _guards[get_ident()], self._active = self._outer, False
        if sys.gettrace() in (None, self._on_call):  # or else a debugger has begun
            settrace(self._tracer)
        self._restore()
        self._ticks.close()

    def allow(self, seconds: float) -> None:
        """Give the rest of the block this much time."""
        self._seconds = self._seconds_left = seconds
        self._looked_at, self._next_look = (time.process_time(), time.monotonic()), 0.0

    def stop(self, reason: str, frame: FrameType | None = None) -> NoReturn:
        if not self.stopped:
            self._report = self._explain(reason, frame or sys._getframe())
        self._be_ready_to_resume()
        if reason == "recursion":  # a program may catch this one, and go on
            raise TooDeep(self, self._report)
        self.stopped, self._next_look = reason, 0.0
        raise Stopped(self, self._report)

    def _explain(self, reason: str, frame: FrameType) -> str:
        lines = [quote_line(f.f_code, line) for f, line in walk_stack(frame)][::-1]
        place = "\n".join([f"    {line}" for line in dict.fromkeys(lines) if line][-6:])
        longer = f"{self._seconds * 10:g}"
        what, way_out = {
            "loop": (f"was still running after {plural(self._seconds, 'second')}", longer),
            "time": ("kept on using more memory", ""),
            "printing": ("kept on printing", ""),
            "recursion": ("went hundreds of calls deep without returning (RecursionError)", ""),
        }[reason]
        parts = [
            fill(f"Your code was stopped, because it {what}. It had reached:"),
            place,
            fill(f"{STOPS[reason].advice} An exercise's check looks for the cause."),
            self.IF_SLOW.format(way_out) if way_out else "",
        ]
        return "\n\n".join(filter(None, parts))

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        is_learners = self._is_learners.get(id(frame.f_code))
        if not (self._meet(frame) if is_learners is None else is_learners):
            return None
        if self._seen[id(frame.f_code)]:
            frame.f_trace_opcodes = True
        if self._calls % 8 == 0 and _is_nearly_too_deep():
            self.stop("recursion", frame.f_back)  # and the next call is looked at too
        self._calls += 1
        return self._on_line

    def _meet(self, frame: FrameType) -> bool:
        """True for a learner's code, which is the only kind that is ever stopped."""
        code = frame.f_code
        self._met.append(code)
        if code.co_name == "<module>":  # what earlier statements made was made on purpose
            self._memory = 0
        is_learners = self._is_learners[id(code)] = origin(code) == "learner"
        self._seen[id(code)] = is_learners and spins(code)
        name = f"{frame.f_globals.get('__name__')}.{code.co_name}"
        if name in _TIMERS or (is_learners and _reads_a_clock(frame)):
            self._stop_tracing()
        return is_learners

    def _stop_tracing(self) -> None:
        """Ticks take the place of lines, where there can be any."""
        if self._is_timed or self.stopped:
            return
        self._is_timed = True
        settrace(None)
        if sys.getprofile() == self.resume:
            sys.setprofile(None)
        if self._seconds == CELL_SECONDS:
            self.allow(TIMED_SECONDS)
        if not IN_BROWSER:
            from sudoku.running.ticks import ticking

            with suppress(ValueError, RuntimeError):  # not the main thread, or no room for another
                self._ticks.enter_context(ticking(LOOK_EVERY, self._on_tick))

    def _on_tick(self, frame: FrameType | None) -> None:
        is_ours = self._active and not self._is_paused and not sys.gettrace()
        if is_ours and frame and origin(frame.f_code) == "learner":
            self._look(frame)

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if time.monotonic() > self._next_look and event in ("line", "opcode"):
            self._look(frame)
        return self._on_line

    def _look(self, frame: FrameType) -> None:
        self._charge()
        if self.stopped:
            self.stop(self.stopped)
        if self._shown.is_a_flood:
            self.stop("printing", frame)
        if self._seconds_left <= 0:
            self.stop("printing" if self._shown.is_cut else "loop", frame)
        if self._has_grown_too_much():
            self.stop("time", frame)

    def _charge(self, most: float = LONGEST_LINE) -> None:
        """Take the time since the last look from what is left."""
        (working, clock), self._looked_at = self._looked_at, (time.process_time(), time.monotonic())
        spent = max(self._looked_at[0] - working, WAITING * (self._looked_at[1] - clock))
        self._seconds_left -= min(spent, most)
        self._next_look = time.monotonic() + LOOK_EVERY

    def _wrap(self, owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
        plain = vars(owner)[name] = getattr(owner, name)
        self._replace(vars(owner), name, partial(wrapper, plain))


def _is_nearly_too_deep() -> bool:
    limit = 1_000 if IN_BROWSER else sys.getrecursionlimit()  # Pyodide reports more than it allows
    try:
        return bool(sys._getframe(limit - SPARE_DEPTH))
    except ValueError:  # there is no such frame
        return False


def _reads_a_clock(frame: FrameType) -> bool:
    """True for code with `time.time()`, `datetime.now()`, an imported `perf_counter` and so on."""
    for i in dis.get_instructions(frame.f_code):
        if i.opname in ("LOAD_ATTR", "LOAD_METHOD") and i.argval in _CLOCKS:
            return True
        if i.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            value = frame.f_globals.get(i.argval)
            if isbuiltin(value) and value.__name__ in _CLOCKS:
                return True
    return False


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For work that has a guard of its own: it runs at full speed, and costs the cell no time."""
    guard, tracer = _guards.get(get_ident()), sys.gettrace()
    if not guard or guard._is_paused or tracer not in (None, guard._on_call):
        yield
        return
    settrace(None)
    guard._charge()
    guard._is_paused = True
    try:
        yield
    finally:
        guard._charge(most=0)
        guard._is_paused, guard._next_look = False, 0.0
        settrace(tracer)


def _unhurried(ask: Callable[..., str], *args: Any, **options: Any) -> str:
    with off_the_clock():
        return ask(*args, **options)


def time_limit(seconds: float | None) -> None:
    """Let the rest of this cell run for so long. With None it has no limits, and is faster."""
    if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
        raise SudokuError(f"time_limit needs a number of seconds or None, not {seconds!r}.")
    if guard := _guards.get(get_ident()):
        if seconds is None:
            guard.__exit__()
        else:
            guard.allow(seconds)


def guard_cells(shell: Any) -> None:
    """Guard each cell that this shell runs from now on. The grader's has limits of its own."""
    if not hasattr(shell, "kernel") or "run_ast_nodes" in vars(shell):
        return
    with suppress(ImportError):  # it measures memory, except in a browser
        import_module("psutil")
    run_freely = shell.run_ast_nodes

    async def run_guarded(*args: Any, **options: Any) -> Any:
        with CellGuard(CELL_SECONDS, shell.display_pub):
            return await run_freely(*args, **options)

    def run(*args: Any, **options: Any) -> Any:
        debugger = sys.modules.get("debugpy")  # it needs the trace function for itself
        is_free = _guards.get(get_ident()) or (debugger and debugger.is_client_connected())
        return (run_freely if is_free else run_guarded)(*args, **options)

    shell.run_ast_nodes = run
