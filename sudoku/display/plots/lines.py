"""Curves on logarithmic axes, each labelled where it ends."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import log10
from typing import Any

from sudoku.display.plots import canvas
from sudoku.display.plots.canvas import AMBER, BLUE, GREEN, GREY, PURPLE, RED, YOURS, Axes, Figure
from sudoku.display.plots.numerals import number
from sudoku.efficiency import Curve

# Each line differs in marker as well as colour.
_STYLES = [(RED, "o"), (BLUE, "s"), (GREEN, "^"), (AMBER, "v")]
_OWN_STYLES = {"set": _STYLES[2], YOURS: (PURPLE, "D")}  # the same in every plot


def new_axes(title: str, across: str, up: str, log_x: bool = False) -> tuple[Figure, Axes]:
    """One pair of axes. The upright one is logarithmic: each step up multiplies."""
    if log_x:
        across += "; both scales are logarithmic"
    else:
        up += " (log scale)"
    figure = canvas.new_figure(title)
    axes = figure.add_subplot(xlabel=across, ylabel=up)
    use_log_scale(axes, log_x)
    return figure, axes


def use_log_scale(axes: Axes, log_x: bool, write: Callable[[float], str] = number) -> None:
    """`write` gives the labels of the upright axis."""
    axes.set(xscale="log" if log_x else "linear", yscale="log")
    axes.grid(axis="y")
    axes.minorticks_off()
    axes.xaxis.set_major_formatter(lambda value, _: number(value))
    axes.yaxis.set_major_formatter(lambda value, _: write(value))


@dataclass(frozen=True)
class LineEnd:
    """Where a line ends, and the words to put there."""

    text: str
    x: float
    y: float
    colour: str = GREY
    is_yours: bool = False


def draw_curves(axes: Axes, curves: Iterable[Curve]) -> list[LineEnd]:
    """Draw lines with their spread, and return the labels for `label_ends`."""
    ends = []
    for i, curve in enumerate(curves):
        points = [point for point in curve.points if point.low > 0]  # a log axis has no 0
        if not points:
            continue
        colour, marker = _OWN_STYLES.get(curve.label, _STYLES[i % len(_STYLES)])
        style: dict[str, Any] = {"markersize": 6 if len(points) < 20 else 3, "linewidth": 2}
        if curve.label == YOURS:  # hollow and dashed, so that a line beneath it still shows
            style.update(markersize=style["markersize"] + 3, fillstyle="none", linestyle="--")
        style["markevery"] = 1 if len(points) < 60 else 5
        sizes, costs = [p.size for p in points], [float(p.cost) for p in points]
        lows, highs = [float(p.low) for p in points], [float(p.high) for p in points]
        axes.fill_between(sizes, lows, highs, color=colour, alpha=0.16, linewidth=0)
        axes.plot(sizes, costs, color=colour, marker=marker, label=curve.label, **style)
        ends.append(LineEnd(curve.label, sizes[-1], costs[-1], colour, curve.label == YOURS))
    return ends


def label_ends(axes: Axes, ends: Sequence[LineEnd]) -> None:
    """Name each line at its right-hand end. A name that has to move is tied to its line.

    Call this once the axes' limits are settled.
    """
    bottom, top = map(log10, axes.get_ylim())
    right = max(end.x for end in ends)
    taken: list[tuple[float, float]] = []
    for end in sorted(ends, key=lambda end: end.y):
        x, y, colour = end.x, end.y, end.colour
        own = (log10(y) - bottom) / (top - bottom)
        height = max([own, *(h + 0.06 for other, h in taken if other == x)])
        taken.append((x, height))
        under = end.is_yours and x < right  # clear of the lines that go on
        label = axes.annotate(
            end.text,
            (x, height),
            xycoords=("data", "axes fraction"),
            xytext=(-6, -21) if under else (9 if x < right else 28, 0),
            textcoords="offset points",
            va="center",
            color=colour,
            weight="normal" if colour == GREY else "bold",
            annotation_clip=False,
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.85},
        )
        if x == right:
            tie = {"arrowstyle": "-", "color": colour, "linewidth": 0.9, "shrinkB": 4}
            axes.annotate("", (x, y), (0, 0.5), "data", label, tie, annotation_clip=False)
