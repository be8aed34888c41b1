"""Queens on a chessboard, with a line between any two that attack."""

from collections.abc import Sequence
from itertools import combinations, product

from sudoku.display.beyond.panels import Attempts, panels
from sudoku.display.plots.canvas import RED, Axes, Plot
from sudoku.errors import SudokuError
from sudoku.geometry import Position
from sudoku.running.kernel import only_shows

_SQUARES = ("#f6efe0", "#cdb994")


@only_shows
def plot_queens(size: int, attempts: Attempts = ()) -> Plot:
    """Up to three boards. In each attempt, item r is the column of the queen in row r."""
    if not isinstance(size, int) or size < 1:
        raise SudokuError(f"A chessboard's size is a whole number from 1 up, not {size!r:.40}.")

    def attacks(columns: Sequence[int]) -> list[tuple[Position, Position]]:
        pairs = combinations(enumerate(columns), 2)
        return [(a, b) for a, b in pairs if abs(a[1] - b[1]) in (0, b[0] - a[0])]

    def faults(columns: Sequence[int]) -> list[str]:
        return [f"{a} attacks {b}" for a, b in attacks(columns)]

    def paint(axes: Axes, columns: Sequence[int]) -> None:
        from matplotlib.patches import Rectangle

        ends, indexes = (-0.5, size - 0.5), range(size)
        axes.set(xlim=ends, ylim=ends[::-1], xticks=indexes, yticks=indexes, aspect="equal")
        for r, c in product(indexes, repeat=2):
            axes.add_patch(Rectangle((c - 0.5, r - 0.5), 1, 1, color=_SQUARES[(r + c) % 2], lw=0))
        for r, c in enumerate(columns):
            axes.text(c, r, "♛", size=140 / size, ha="center", va="center")
        for a, b in attacks(columns):
            axes.plot([a[1], b[1]], [a[0], b[0]], color=RED, linewidth=3)

    heading = f"Queens on the {size}x{size} board"
    return panels(
        heading, attempts, faults, paint, needed=size, most=3, height=3.5, allowed=range(size)
    )
