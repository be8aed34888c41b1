"""Plots of the experiments in `sudoku.efficiency`.

Each function returns a `Plot`, which shows itself as the last expression of a cell. Each takes a
learner's own function as `yours`. One that is unwritten, wrong or endless gets a note under the
plot in place of a line on it.
"""

from sudoku.display.plots.canvas import Plot
from sudoku.display.plots.doubling import plot_growth
from sudoku.display.plots.lookup_costs import plot_data_checks, plot_repeat_finding
from sudoku.display.plots.pruning import plot_brute_force, plot_cost_by_blanks, plot_grids_by_depth
from sudoku.display.plots.race import plot_race
from sudoku.display.plots.tree import plot_search_tree

__all__ = [
    "Plot",
    "plot_brute_force",
    "plot_cost_by_blanks",
    "plot_data_checks",
    "plot_grids_by_depth",
    "plot_growth",
    "plot_race",
    "plot_repeat_finding",
    "plot_search_tree",
]
