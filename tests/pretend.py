"""Stand-ins that make the tests of plots and widgets quick, and the same on every machine."""

import sys
from itertools import count


def steady_clock(monkeypatch):
    """Every timed call takes one second, and so is made only once for each measurement."""
    monkeypatch.setattr("sudoku.efficiency.measure.clock", lambda: count().__next__)


def no_matplotlib(monkeypatch):
    """A plot then has its words and its data, and no figure, which is the slow part."""
    for module in ["matplotlib", *(m for m in sys.modules if m.startswith("matplotlib."))]:
        monkeypatch.setitem(sys.modules, module, None)


def short_patience(monkeypatch):
    """An endless loop is stopped after thousands of lines, in place of millions."""
    for limit in (
        "plots.yours.MAX_LINES",
        "plots.doubling.MAX_LINES",
        "watching.IDLE_LINES",
        "widgets.game.MAX_LINES",
        "beyond.counted_search.LINES_PER_VERDICT",
    ):
        monkeypatch.setattr(f"sudoku.display.{limit}", 5_000)
