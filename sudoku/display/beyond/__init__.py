"""Queens, maps and timetables: a safe way to run a learner's search, and pictures of its results.

Each picture takes a list of attempts, such as a search's solutions, and draws the first few. It
works out for itself which rules they break, so a wrong judge's "solution" is shown to be wrong.
"""

from sudoku.display.beyond.counted_search import Found, run_search
from sudoku.display.beyond.maps import neighbours_in, plot_map
from sudoku.display.beyond.queens import plot_queens
from sudoku.display.beyond.timetables import plot_timetable

__all__ = ["Found", "neighbours_in", "plot_map", "plot_queens", "plot_timetable", "run_search"]
