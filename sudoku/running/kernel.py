"""What the package knows of the IPython shell that it runs in: a learner's, or the grader's."""

import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, TypeVar, cast

from sudoku.running.cell_guard import off_the_clock

STARTED = time.time()  # a lesson's first cell imports this module

# The grader sets this to a function's name while it runs a cell's last line, if that line is a
# call of the function. Nobody will see what the call gives, and no code can use it.
unseen = ""
# It also puts its own way of pausing a cell's guard here.
pause: Callable[[], AbstractContextManager[None]] = off_the_clock

F = TypeVar("F", bound=Callable[..., Any])


def only_shows(function: F) -> F:
    """For a check, a widget or a plot, which guards what it runs, and which the grader may skip."""

    @wraps(function)
    def shown(*args: Any, **options: Any) -> Any:
        __tracebackhide__ = True  # Jupyter leaves this frame out of a traceback
        with pause():
            return None if unseen == function.__name__ else function(*args, **options)

    return cast(F, shown)


def running_shell() -> Any:
    """None outside IPython."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def cells_run() -> list[str]:
    """The text of each cell that has been run since the kernel started, in order."""
    shell = running_shell()
    return list(shell.history_manager.input_hist_raw) if shell else []
