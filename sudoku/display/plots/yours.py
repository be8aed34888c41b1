"""Try a learner's function for a plot. Whatever it does, the plot is drawn, with a note."""

from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from typing import Any

from sudoku.display.running import name_of, not_written
from sudoku.errors import SearchLimitError
from sudoku.running.guard import Guard, Output
from sudoku.running.reach import first_stub, function_of, is_stub
from sudoku.running.stops import TOO_LONG, in_plain_text

# The limits on one call. The seconds are processor time, so a busy machine changes no plot.
MAX_SECONDS, MAX_LINES = 3.0, 1_000_000


class CannotPlot(Exception):
    """A learner's function cannot be drawn, or drawn further. The message is the plot's note."""

    def __init__(self, message: str, too_long: bool = False) -> None:
        super().__init__(message)
        self.too_long = too_long


class GuardedFunction:
    """A learner's function that is written, and the notes for what it may do wrong."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise CannotPlot(
                f"The plot was given {function!r:.40}, not a function. Pass the function's name "
                "alone, with no parentheses after it."
            )
        self.function = function
        self.name = name_of(function, "function")
        if (plain := function_of(function)) and is_stub(plain):
            raise CannotPlot(not_written(self.name))

    def fault(self, what: str, too_long: bool = False) -> CannotPlot:
        """The note for a function that did `what`."""
        if stub := first_stub(self.function):
            return CannotPlot(not_written(stub))  # the likely cause
        return CannotPlot(f"Your {self.name} {what}. The plot goes on without it.", too_long)

    def run(self, work: Callable[[], Any]) -> Any:
        """What `work`, which calls the function, returns."""
        guard = Guard(MAX_LINES, max_seconds=MAX_SECONDS)
        outcome = guard.run(work)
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
