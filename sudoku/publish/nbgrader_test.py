"""What each test cell of `sudoku export nbgrader` calls, in the student's own kernel."""

import sys
from importlib import import_module

from sudoku.running.kernel import only_shows
from sudoku.tutor import check


class _Points(float):
    """nbgrader reads part marks from a cell's last value, which `%precision` must not round."""

    def _repr_pretty_(self, printer: object, cycle: bool) -> None:
        printer.text(repr(self))  # type: ignore[attr-defined]


@only_shows
def points_for(name: str) -> float:
    """Show an exercise's check, and give its points. To nbgrader, an error is no points."""
    # So is anything on standard error. A logger holds the stream itself, so it is not swapped.
    stream = sys.stderr
    stream.write = len  # type: ignore[method-assign]
    try:
        result = check(name)
    finally:
        del stream.write
    import_module("IPython.display").display(result)
    if not result.score:
        raise AssertionError(result.title)
    return _Points(result.score)
