"""Runs of a learner's code under the guard: `run_safely`, and what keeps them quick."""

import dis
import io
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from sudoku.errors import SudokuError
from sudoku.running.guard import SLOWDOWN, Guard
from sudoku.running.stops import in_plain_text
from sudoku.words import plural

PROVEN_RETURNS = 20
SHOWN_OUTPUT, MAX_OUTPUT = 5_000, 200_000  # characters


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MAX_OUTPUT:
            raise SudokuError(
                f"Your code printed more than {MAX_OUTPUT:,} characters, so it was stopped. The "
                "start is above. Does the search ever end? If it does, take out your `print`."
            )
        return super().write(text)


def run_safely(function: Callable[..., Any], *args: Any, seconds: float = 10 * SLOWDOWN) -> Any:
    """`function(*args)`, or a `SudokuError` if it runs or prints for too long.

    The call is several times slower than a plain one, and a debugger cannot pause it.
    """
    __tracebackhide__ = True  # Jupyter leaves this frame out of a traceback
    guard, printed = Guard(10**12, watch=Proven(), max_seconds=seconds / SLOWDOWN), _Printed()

    def work() -> Any:
        with redirect_stdout(printed):
            return function(*args)

    outcome = guard.run(work)
    _show(printed.getvalue())
    if guard.exception:
        raise _from(work.__code__, guard.exception)
    if outcome.returned:
        return outcome.value
    what = in_plain_text(outcome)
    if outcome.stopped == "time":
        what = (
            f"was still running after {plural(seconds, 'second')}, so it was stopped. If it is "
            f"only slow, add seconds={seconds * 10:g} to the call of run_safely"
        )
    raise SudokuError(f"Your code {what}.\n{outcome.line}".strip())


def _from(caller: CodeType, error: BaseException) -> BaseException:
    """The error as a plain call would raise it: without the guard's frames.

    The guard runs its work inside a handler for `StopIteration`, so that is taken off the chain.
    """
    entry, first = error.__traceback__, error
    while entry and entry.tb_frame.f_code is not caller:
        entry = entry.tb_next
    while first.__context__ and type(first.__context__) is not StopIteration:
        first = first.__context__
    first.__context__ = None
    return error.with_traceback(entry and entry.tb_next)


def name_of(function: object, nameless: str = "The function") -> str:
    """What a message calls a function. `nameless` is for a lambda or a `partial`."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else nameless


def not_written(name: str) -> str:
    """What a plot or a widget says in place of the work of a stub."""
    return f"Your {name} is not written yet. Write it, then run this cell again."


def _show(text: str) -> None:
    more = f"\n... and {len(text) - SHOWN_OUTPUT:,} more characters\n"
    print(text if len(text) <= SHOWN_OUTPUT else text[:SHOWN_OUTPUT] + more, end="")


@lru_cache(maxsize=1024)
def only_counted_loops(code: CodeType) -> bool:
    """True when each loop is a `for`, so that no `while` can hang."""
    listing = [i for i in dis.get_instructions(code) if i.opname != "EXTENDED_ARG"]
    starts = {i.argval for i in listing if "JUMP" in i.opname and i.argval <= i.offset}
    return all(next(i for i in listing if i.offset >= at).opname == "FOR_ITER" for at in starts)


class Proven:
    """Stops counting the lines of a helper that has no `while` and has often returned.

    That makes a guarded search several times quicker. Its calls are still counted, and so is every
    line of a function that calls itself.
    """

    def __init__(self) -> None:
        self.running: dict[int, int] = defaultdict(int)  # each of these is by the id of the code
        self.returns: dict[int, int] = defaultdict(int)
        self.recursive: set[int] = set()

    def __call__(self, frame: FrameType, event: str, arg: object) -> None:
        if event == "call":
            key = id(frame.f_code)
            if self.running[key]:
                self.recursive.add(key)
            self.running[key] += 1
            if self.returns[key] > PROVEN_RETURNS and key not in self.recursive:
                frame.f_trace_lines = False
        elif event == "return":
            key = id(frame.f_code)
            self.running[key] -= 1
            if self.returns[key] != PROVEN_RETURNS or only_counted_loops(frame.f_code):
                self.returns[key] += 1
