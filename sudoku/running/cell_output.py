"""How much of a cell's output is shown, so that a flood fills neither the page nor the file."""

from collections.abc import Callable
from typing import Any

from sudoku.running.guard import IN_BROWSER

SHOWN_OUTPUT, MAX_OUTPUT = 30_000, 1_000_000  # characters
PICTURE = 200  # characters charged for one call of `display`
LEAST_WRITE = 25 if IN_BROWSER else 0  # and for one write, since a browser draws each by itself

_TOO_MUCH = """
[There is too much output. The rest is not shown. If the cell does end, you can
see it all by beginning it with: from sudoku import time_limit; time_limit(None)]
"""


class OutputLimit:
    """`write`, `publish` and `clear` each wrap the function that is their first argument."""

    def __init__(self, say: Callable[[str], Any]) -> None:
        self._say = say
        self._printed = 0

    @property
    def is_cut(self) -> bool:
        return self._printed > SHOWN_OUTPUT

    @property
    def is_a_flood(self) -> bool:
        return self._printed > MAX_OUTPUT

    def write(self, write: Callable[[str], Any], text: str) -> int:
        if self._printed < SHOWN_OUTPUT:
            write(text[: SHOWN_OUTPUT - self._printed])
        self._has_room(max(len(text), LEAST_WRITE))
        return len(text)

    def publish(self, publish: Callable[..., Any], *args: Any, **options: Any) -> None:
        if options.get("update") or self._has_room(PICTURE):
            publish(*args, **options)

    def clear(self, clear: Callable[..., Any], *args: Any, **options: Any) -> None:
        self._printed = 0
        clear(*args, **options)

    def _has_room(self, size: int) -> bool:
        """Count some output, and say once that the rest is left out."""
        if self._printed <= SHOWN_OUTPUT < self._printed + size:
            self._say(_TOO_MUCH)
        self._printed += size
        return not self.is_cut
