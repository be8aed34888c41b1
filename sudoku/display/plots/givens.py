"""How many givens the puzzles of each difficulty have."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean

from sudoku.display.plots.canvas import BLUE, Figure, Plot, drawn, new_figure
from sudoku.errors import SudokuError
from sudoku.running.kernel import only_shows


@only_shows
def plot_givens(counts: Mapping[str, Sequence[int]]) -> Plot:
    """A bar chart for each level, on one scale. `counts` has each puzzle's number of givens."""
    if not counts or not all(counts.values()):
        raise SudokuError("plot_givens needs at least one level, with at least one count in each.")
    means = {level: mean(givens) for level, givens in counts.items()}
    gap = max(means.values()) - min(means.values())
    title = f"The levels' average numbers of givens are within {gap:.1f} of each other"
    facts = tuple(
        f"{level}: {min(givens)} to {max(givens)} givens, average {means[level]:.1f}"
        for level, givens in counts.items()
    )

    def draw() -> Figure:
        figure = new_figure(title, 1.2 + 0.95 * len(counts))
        charts = figure.subplots(len(counts), sharex=True, sharey=True, squeeze=False)[:, 0]
        for axes, (level, givens) in zip(charts, counts.items(), strict=True):
            tally = Counter(givens)
            axes.bar(list(tally), list(tally.values()), color=BLUE)
            axes.grid(axis="y")
            axes.set_ylabel("puzzles", size=11)
            label = f"{level}\naverage {means[level]:.1f}"
            axes.text(1.02, 0.5, label, transform=axes.transAxes, va="center", size=13)
        charts[-1].locator_params("x", integer=True)
        charts[-1].set_xlabel("givens in the puzzle")
        return figure

    return Plot(title, facts, "", means, drawn(draw))
