"""`run_safely`, and the words that plots and widgets have for a learner's function."""

from collections.abc import Callable
from typing import Any

from sudoku.errors import SudokuError
from sudoku.running.cell_guard import CellGuard, Stopped, off_the_clock
from sudoku.running.guard import SLOWDOWN


class _OneCall(CellGuard):
    IF_SLOW = "If the code is only slow, add seconds={} to the call of run_safely."


def run_safely(function: Callable[..., Any], *args: Any, seconds: float = 10 * SLOWDOWN) -> Any:
    """`function(*args)` under a cell's guard, even in a script. A stop is a `SudokuError`."""
    __tracebackhide__ = True  # Jupyter leaves this frame out of a traceback
    try:
        with off_the_clock(), _OneCall(seconds):
            return function(*args)
    except Stopped as stop:
        raise SudokuError(str(stop)) from None


def name_of(function: object, nameless: str = "The function") -> str:
    """What a message calls a function. `nameless` is for a lambda or a `partial`."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else nameless


def not_written(name: str) -> str:
    """What a plot or a widget says in place of the work of a stub."""
    return f"Your {name} is not written yet. Write it, then run this cell again."
