"""Boards you can touch. Each function returns a widget: make it the last line of a cell.

Where a widget cannot run, as on a git host or in a reopened notebook, a still picture shows.
"""

from sudoku.display.widgets.cost_sliders import explore_costs
from sudoku.display.widgets.game import play
from sudoku.display.widgets.search import replay
from sudoku.display.widgets.units import explore_units
from sudoku.display.widgets.walks import watch_counts, watch_set

__all__ = ["explore_costs", "explore_units", "play", "replay", "watch_counts", "watch_set"]
