"""Log-log plots of the ways to check data and to find a repeat."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from sudoku.display.plots.canvas import GREY, YOURS, Axes, Figure, Plot, drawn
from sudoku.display.plots.lines import LineEnd, draw_curves, label_ends, new_axes
from sudoku.display.plots.numerals import duration, number
from sudoku.display.plots.yours import CannotPlot, GuardedFunction, silence, stops_at
from sudoku.efficiency import DATA_CHECKS, REPEAT_FINDERS, Curve, Point, measure_all
from sudoku.efficiency.lookups import Grow, data_inputs, repeat_inputs
from sudoku.efficiency.measure import REPEATS, Function, Inputs, Measure
from sudoku.running.counting import with_counting_ints
from sudoku.running.kernel import only_shows

_SPREAD = f"(median and range of {REPEATS} runs)"
_ORDERS = {"m": {0: "1", 1: "m"}, "n": {1: "n", 2: "n²"}}  # the reference lines, by their slopes


@only_shows
def plot_data_checks(
    grow: Grow = "m",
    measure: Measure = "operations",
    yours: Function | None = None,
    sizes: Iterable[int] | None = None,
) -> Plot:
    """The cost of checking data with a list, a sorted list, a set and no storage.

    `grow` is "m", the number of allowed values, or "n", the number of cells. `measure` is
    "operations" (comparisons and hashes) or "time". `yours(cells, allowed)` returns True when
    every cell is in `allowed`, which is a sorted list.
    """
    inputs = data_inputs(grow, measure, sizes)
    probes = [(([1, 9, 5], [*range(1, 10)]), True), (([3, 10, 4], [*range(1, 10)]), False)]
    curves, note = _measured(DATA_CHECKS, inputs, measure, yours, probes, expected=True)
    first, last = min(inputs), max(inputs)
    if grow == "m":
        cells = len(inputs[first][0])
        curves = {label: _divided(curve, cells) for label, curve in curves.items()}
        title = f"At m = {last:,}, the list {_against_the_set(curves, 'list', measure)}"
        across, each, sudoku = "m, the number of allowed values", " for each cell", 9
    else:
        title = _growth(curves, measure)
        across, each, sudoku = "n, the number of cells (m = 9)", "", 81
    return _log_log(title, curves, note, measure, across, each, grow, sudoku)


@only_shows
def plot_repeat_finding(
    measure: Measure = "operations",
    yours: Function | None = None,
    sizes: Iterable[int] | None = None,
) -> Plot:
    """The cost of finding that n values hold no repeat: by comparing every pair, and with a set.

    `measure` is "operations" or "time". `yours(values)` is a `contains_nonzero_repeat`.
    """
    inputs = repeat_inputs(sizes)
    probes = [(([1, 9, 5],), False), (([3, 1, 4, 3],), True)]
    curves, note = _measured(REPEAT_FINDERS, inputs, measure, yours, probes, expected=False)
    gap = _against_the_set(curves, "pairs", measure)
    title = f"On {max(inputs):,} values, comparing pairs {gap}"
    return _log_log(title, curves, note, measure, "n, the number of values", "", "n", 9)


def _measured(
    functions: Mapping[str, Function],
    inputs: Inputs,
    measure: Measure,
    yours: Function | None,
    probes: Iterable[tuple[tuple[Any, ...], bool]],
    expected: bool,
) -> tuple[dict[str, Curve], str]:
    """The curves and the note. A learner's function is measured unguarded, so it is tried first."""
    if yours is None:
        return measure_all(functions, inputs, measure), ""
    try:
        guarded = GuardedFunction(yours)
        for args, right in probes:
            _expect(guarded, args, right, ", ".join(map(str, args)))
        largest, note = _largest_size(guarded, inputs, expected)
        try:
            with silence():
                curves = measure_all({**functions, YOURS: yours}, inputs, measure, {YOURS: largest})
                missed = measure == "operations" and _uncounted(yours, inputs[largest])
        except Exception as error:
            raise guarded.fault(f"raised {type(error).__name__} while it was measured") from None
        if missed:
            raise CannotPlot(f"Your {guarded.name} {missed}. Try measure='time'.")
    except CannotPlot as reason:
        return measure_all(functions, inputs, measure), str(reason)
    return curves, note


def _largest_size(guarded: GuardedFunction, inputs: Inputs, expected: bool) -> tuple[int, str]:
    """The largest size that the function gets through, and a note if that is not the last."""
    largest = 0
    for size, args in inputs.items():
        try:
            _expect(guarded, args, expected, f"the input of size {size:,}")
        except CannotPlot as reason:
            if reason.too_long and largest:
                return largest, stops_at(largest)
            raise
        largest = size
    return largest, ""


def _uncounted(yours: Function, args: tuple[Any, ...]) -> str:
    """Why a count of the comparisons and hashes of the first list's values would mislead."""
    first, every = Counter[str](), Counter[str]()
    yours(with_counting_ints(args[0], first), *map(list, args[1:]))
    yours(*with_counting_ints(args, every))
    if first["conversions"] or first["comparisons"] + first["hashes"] < len(args[0]):
        return "does not compare or hash the values themselves, so its work cannot be counted"
    if every.total() - first.total() > 2 * sum(map(len, args)):
        return "goes through the allowed values again and again, which this count would leave out"
    return ""


def _expect(guarded: GuardedFunction, args: tuple[Any, ...], right: bool, shown: str) -> None:
    result = guarded.run(partial(guarded.function, *map(list, args)))
    if result is not right:
        raise guarded.fault(f"returned {result!r:.40} for {shown}, where {right} is right")


def _divided(curve: Curve, by: float) -> Curve:
    points = (Point(p.size, p.cost / by, p.low / by, p.high / by) for p in curve.points)
    return Curve(curve.label, tuple(points))


def _against_the_set(curves: Mapping[str, Curve], label: str, measure: Measure) -> str:
    ratio = number(round(curves[label].costs[-1] / curves["set"].costs[-1], 1))
    if measure == "time":
        return f"takes {ratio} times as long as the set"
    return f"needs {ratio} times as many operations as the set"


def _growth(curves: Mapping[str, Curve], measure: Measure) -> str:
    sizes = curves["set"].sizes
    factors = [curves[label].costs[-1] / curves[label].costs[0] for label in DATA_CHECKS]
    low, high = (number(round(factor, 1)) for factor in (min(factors), max(factors)))
    start = f"With {number(sizes[-1] / sizes[0])} times the cells,"
    if measure == "time":
        return f"{start} the four ways take from {low} times as long to {high} times as long"
    factor = low if low == high else f"{low} to {high}"
    return f"{start} all four ways need {factor} times the operations"


def _log_log(
    title: str,
    curves: dict[str, Curve],
    note: str,
    measure: Measure,
    across: str,
    each: str,
    letter: str,
    sudoku: int,
) -> Plot:
    """`letter` is the size that grows, and `sudoku` is its value in a Sudoku, which is marked."""
    written = duration if measure == "time" else number
    up = f"time{each}\n{_SPREAD}" if measure == "time" else f"comparisons and hashes{each}"
    facts = [
        f"{curve.label}: "
        + ", ".join(
            f"{written(p.cost)} at {letter} = {p.size:,}"
            for p in dict.fromkeys([curve.points[0], curve.points[-1]])
        )
        for curve in curves.values()
    ]
    heading = f"{measure.capitalize()}{each}, against {across}"

    def draw() -> Figure:
        figure, axes = new_axes(title, across, up, log_x=True)
        axes.yaxis.set_major_formatter(lambda value, _: written(value))
        ends = draw_curves(axes, curves.values())
        sizes = curves["set"].sizes
        axes.set_xticks(sizes)
        ends += _reference_lines(axes, sizes, letter)
        if sudoku in sizes:
            axes.axvline(sudoku, color=GREY, linewidth=1, zorder=1)
            place = axes.get_xaxis_transform()
            axes.text(sudoku, 0.96, f" Sudoku: {letter} = {sudoku}", transform=place, color=GREY)
        label_ends(axes, ends)
        return figure

    return Plot(title, (heading, *facts), note, curves, drawn(draw))


def _reference_lines(axes: Axes, sizes: list[int], letter: str) -> list[LineEnd]:
    """Dotted lines to lay the curves against. They fan out from below the lowest curve."""
    first, last = sizes[0], sizes[-1]
    start, ends = axes.dataLim.y0 / 2.5, []
    for slope, order in _ORDERS[letter].items():
        end = start * (last / first) ** slope
        axes.plot([first, last], [start, end], ":", color=GREY, linewidth=1.3, zorder=1)
        ends.append(LineEnd(f"slope {slope}: O({order})", last, end))
    return ends
