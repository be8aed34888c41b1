"""A progress bar that appears only when someone is waiting, and leaves nothing behind."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from sudoku.efficiency.curves import OnProgress

PATIENCE = 0.4  # seconds before the bar appears, and between its updates


def _someone_is_watching() -> bool:
    # A program that runs a notebook to save or test it tells the kernel that nobody can type.
    request = getattr(get_ipython(), "parent_header", None) or {}
    return bool(request.get("content", {}).get("allow_stdin"))


@contextmanager
def progress_bar(doing: str) -> Iterator[OnProgress]:
    """Yields the function to call with (parts done, parts in all)."""
    watched, due = _someone_is_watching(), time.monotonic() + PATIENCE
    handle: Any = None

    def show(done: int, total: int) -> None:
        nonlocal due, handle
        if not watched or time.monotonic() < due:
            return
        due = time.monotonic() + PATIENCE
        bar = {
            "text/html": f'{escape(doing)} <progress value="{done}" max="{total}"></progress>',
            "text/plain": f"{doing}: {done:,} of {total:,}",
        }
        if handle:
            handle.update(bar, raw=True)
        else:
            handle = display(bar, raw=True, display_id=True)

    try:
        yield show
    finally:
        if handle:
            handle.update({"text/plain": ""}, raw=True)
