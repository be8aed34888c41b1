"""Try a learner's function for a plot. Whatever it does, the plot is drawn, with a note."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any

from sudoku.display.running import name_of, not_written
from sudoku.errors import SearchLimitError
from sudoku.running.guard import SLOWDOWN, Guard, Output
from sudoku.running.reach import first_stub, function_of, is_stub
from sudoku.running.stops import TOO_LONG, in_plain_text

# Of processor time, for all the calls that one plot makes. A busy machine takes longer by the
# clock, and that should not change what is drawn.
MAX_SECONDS = 3.0
MAX_LINES = 1_000_000  # lines and calls, for each of those calls


class CannotPlot(Exception):
    """A learner's function cannot be drawn, or drawn further. The message is the plot's note."""

    def __init__(self, message: str, too_long: bool = False) -> None:
        super().__init__(message)
        self.too_long = too_long


class GuardedFunction:
    """Guarded calls of one function, which share one allowance of time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise CannotPlot(
                f"The plot was given {function!r:.40}, not a function. Pass the function's name "
                "alone, with no parentheses after it."
            )
        self.function = function
        self.name = name_of(function, "function")
        self._seconds_left = MAX_SECONDS
        if (plain := function_of(function)) and is_stub(plain):
            raise CannotPlot(not_written(self.name))

    def fault(self, what: str, too_long: bool = False) -> CannotPlot:
        """The note for a function that did `what`."""
        if stub := first_stub(self.function):
            return CannotPlot(not_written(stub))  # the likely cause
        return CannotPlot(f"Your {self.name} {what}. The plot goes on without it.", too_long)

    def run(self, work: Callable[[], Any]) -> Any:
        """What `work`, which calls the function, returns."""
        guard, began = Guard(MAX_LINES, max_seconds=self._seconds_left), time.process_time()
        outcome = guard.run(work)
        self._seconds_left -= (time.process_time() - began) / SLOWDOWN
        if isinstance(guard.exception, CannotPlot):
            raise guard.exception
        if isinstance(guard.exception, SearchLimitError):
            raise self.fault(f"was still searching after {guard.exception.steps:,} steps", True)
        if not outcome.returned:
            raise self.fault(in_plain_text(outcome), outcome.stopped in TOO_LONG)
        return outcome.value


def stops_at(size: int) -> str:
    """The note for a line that is shorter than the others."""
    return f"Your line stops at {size:,}, because the next size took too long."


def silence() -> AbstractContextManager[object]:
    """Drop what is printed: a function that is being timed is called thousands of times."""
    return redirect_stdout(Output())  # type: ignore[type-var,unused-ignore]
