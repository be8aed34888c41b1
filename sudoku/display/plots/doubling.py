"""The doubling experiment, for any function."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap
from math import inf, log
from textwrap import fill
from timeit import Timer
from typing import Any

from sudoku.display.plots.canvas import GREY, Figure, Plot, drawn, new_figure
from sudoku.display.plots.lines import draw_curves, use_log_scale
from sudoku.display.plots.numerals import duration, number
from sudoku.display.plots.yours import CannotPlot, silence
from sudoku.display.running import name_of, not_written
from sudoku.efficiency import Curve, Point
from sudoku.efficiency.built_ins import Meter
from sudoku.efficiency.growth import FITTED, Growth, name_growth, rate_of, shapes_of, slope_of
from sudoku.efficiency.measure import clock, tick
from sudoku.errors import SudokuError
from sudoku.running.counting import with_counting_ints
from sudoku.running.guard import MAX_DEPTH, Guard
from sudoku.running.kernel import only_shows
from sudoku.running.reach import first_stub
from sudoku.running.stops import TOO_LONG, in_plain_text

ENOUGH_SIZE = 2**14  # a longer input outgrows the processor's cache, and each item gets slower
ENOUGH_LINES, MAX_LINES = 50_000, 3_000_000  # lines and calls, for one call of the function
ENOUGH_SECONDS = 0.3  # for all the work at one size
RETRIES = 8  # of the timing, before it is taken to disagree with the count

_ORDERS = {
    "constant": "O(1)",
    "log": "O(log n)",
    "linear": "O(n)",
    "n log n": "O(n log n)",
    "quadratic": "O(n²)",
    "cubic": "O(n³)",
    "exponential": "O(cⁿ) or worse",
}


@only_shows
def plot_growth(
    function: Callable[..., Any], make_input: Callable[[int], Any], start: int = 2
) -> Plot:
    """Double n from `start`, count and time `function(make_input(n))`, and name the growth.

    If `make_input` returns a tuple, its items are the arguments. Every call gets a new input, so
    the function may change it. The name is true of these inputs, so make them the worst case.
    The count is of lines, calls, operations on the input's ints, and items that built-ins handle.
    """
    if not callable(function) or not callable(make_input):
        raise SudokuError(
            "plot_growth takes two functions, with no parentheses after their names: the one to "
            "measure, and one that makes an input of size n."
        )
    if type(start) is not int or start < 1:
        raise SudokuError(f"start is a size from 1 up, not {start!r:.40}.")
    name = name_of(function, "the function")
    experiment, n = _Experiment(function, make_input, name), start
    note, doubt = "", ""
    try:
        if unwritten := first_stub(function) or first_stub(make_input):
            raise CannotPlot(not_written(unwritten))
        while n:
            n = experiment.measure(n)
    except CannotPlot as reason:
        note = str(reason)
        if reason.too_long:
            doubt = "The next size took far longer than the smaller ones suggest"
        elif experiment.meter.is_blind:  # at small sizes, the time would not show what was missed
            doubt = "The function's source was not found, so slices could not be counted"
    counts, times = Curve("operations", tuple(experiment.counts)), experiment.times()
    growth = Growth((), doubt) if doubt and counts.points else experiment.growth()

    orders = " or ".join(f"{shape}, {_ORDERS[shape]}" for shape in growth.names)
    title = f"The growth of {name} is {orders}" if orders else f"Cannot tell how {name} grows"
    facts = [growth.reason]
    if len(counts.points) >= FITTED:
        slopes = "; ".join(f"{curve.label} {_slope(curve)}" for curve in (counts, times))
        facts.append(f"Slopes from n = {counts.sizes[-FITTED]:,} to {counts.sizes[-1]:,}: {slopes}")
    figure = drawn(partial(_draw, title, growth.reason, counts, times))
    data = {"growth": growth, "operations": counts, "time": times}
    return Plot(title, tuple(facts), note, data, figure)


class _Experiment:
    """Each size is counted under the guard first. Only a call that ended there is then timed."""

    def __init__(
        self, function: Callable[..., Any], make_input: Callable[[int], Any], name: str
    ) -> None:
        self.function, self.make_input, self.name = function, make_input, name
        self.counts: list[Point] = []
        self.steps: list[Point] = []
        self.runs: dict[int, list[float]] = {}  # the seconds of each timed call, by size
        self.meter = Meter()
        self._counts_ints = True

    def times(self) -> Curve:
        """The best at each size, since noise only adds time."""
        best = {n: min(filter(None, runs), default=1e-7) for n, runs in self.runs.items()}
        return Curve("time", tuple(Point(n, t, t, max(t, *self.runs[n])) for n, t in best.items()))

    def growth(self) -> Growth:
        return name_growth(self.counts, self.steps, self.times().points)

    def measure(self, n: int) -> int:
        """Add the points for one size, and return the next size, or 0 when that is enough."""
        began, steps = time.process_time(), self._count(n)
        is_slow = time.process_time() - began > ENOUGH_SECONDS
        self.runs[n] = [self._time(n), self._time(n)]
        self.counts.append(Point.of(n, [steps + self.meter.items]))
        self.steps.append(Point.of(n, [steps]))
        can_tell = len(self.counts) >= FITTED
        fits = can_tell and shapes_of(self.counts)
        for _ in range(RETRIES):
            for size in list(self.runs)[-FITTED:]:  # a slow spell must not fall on one size alone
                self.runs[size].append(self._time(size))
            if not fits or self.growth().names:
                break
        rise = min(n, self._safe_rise(self.steps, 0, MAX_LINES / 2 / steps))
        room = ENOUGH_SECONDS / self.times().at(n)
        rise = min(rise, self._safe_rise(self.times().points, 20e-6, room))
        is_enough = n >= ENOUGH_SIZE or (steps > ENOUGH_LINES and (fits or rise < n / 2))
        if can_tell and (is_enough or is_slow or room < 10 or rise < 1):
            return 0
        return 0 if rise < 0.25 else n + max(1, int(rise))

    # Python asks the system for memory as calls go deeper, which makes the time of a linear
    # recursion rise with a slope of 1.6. A frame as large as this gets that memory beforehand.
    measure.__code__ = measure.__code__.replace(co_stacksize=2**15)

    def _time(self, n: int) -> float:
        """The mean of enough calls for the clock to see, or 0 if their inputs take too long."""
        calls, seconds, until = 0, 0.0, clock()() + max(1e-3, 50 * tick())
        try:
            while not calls or (seconds < max(1e-4, 5 * tick()) and clock()() < until):
                calls = 2 * calls + 1
                with silence():
                    work = starmap(self.function, [self._arguments(n) for _ in range(calls)])
                    seconds = Timer(partial(next, work), timer=clock()).timeit(calls)
        except Exception as error:
            what = f"raised {type(error).__name__} when it was run again"
            raise CannotPlot(f"At n = {n:,}, {self.name} {what}.") from None
        return seconds / calls if seconds > 2.5 * tick() else 0

    @staticmethod
    def _safe_rise(points: Sequence[Point], noise: float, room: float) -> float:
        """How much n may grow if an exponential cost is not to grow more than `room` times."""
        if len(points) < 2 or points[-1].cost <= points[-2].cost:
            return inf if room > 1 else 0
        a, b = (replace(point, cost=point.cost + noise) for point in points[-2:])
        is_steep = b.cost / a.cost > (b.size / a.size) ** 4  # perhaps even faster, like n!
        return log(min(100, room)) / rate_of(a, b) / (2 if is_steep else 1)

    def _arguments(self, n: int) -> tuple[Any, ...]:
        made = self.make_input(n)
        return made if type(made) is tuple else (made,)

    def _count(self, n: int) -> int:
        making = partial(self._arguments, n)
        args = _run("the function that makes the input", making, n, Guard(MAX_LINES))
        if self._counts_ints:
            tally = Counter[str]()
            args = [with_counting_ints(a, tally) if type(a) is list else a for a in args]
        guard = Guard(MAX_LINES)
        self.meter = Meter(guard)
        try:
            with self.meter.fitted_to(self.function):
                result = _run(self.name, partial(self.function, *args), n, guard)
        except CannotPlot as reason:
            if self.counts or reason.too_long or not self._counts_ints:
                raise
            self._counts_ints = False  # it may insist on plain ints
            return self._count(n)
        if hasattr(result, "__next__"):
            raise CannotPlot(
                f"{self.name} returns an iterator, which has not done its work yet. Measure a "
                "function that calls list(...) on it."
            )
        return max(1, MAX_LINES - guard.steps_left)


def _run(who: str, work: Callable[[], Any], n: int, guard: Guard) -> Any:
    outcome = guard.run(work)
    if outcome.stopped == "recursion":
        raise CannotPlot(
            f"The plot ends before n = {n:,}, where {who} goes more than {MAX_DEPTH} calls "
            "deep. That is the limit here, and a correct recursion can reach it too."
        )
    if not outcome.returned:
        too_long = outcome.stopped in TOO_LONG
        what = "was stopped, as it ran for too long" if too_long else in_plain_text(outcome)
        raise CannotPlot(f"At n = {n:,}, {who} {what}.", too_long)
    return outcome.value


def _slope(curve: Curve) -> float:
    return round(slope_of(curve.points), 1) + 0  # which is never -0.0


def _draw(title: str, reason: str, counts: Curve, times: Curve) -> Figure:
    figure = new_figure(title, height=4.4)
    for axes, curve in zip(figure.subplots(1, 2), (counts, times), strict=True):
        use_log_scale(axes, True, duration if curve is times else number)
        axes.set_xlabel("n (both scales are logarithmic)", size=11)
        heading = "time (best of several runs)" if curve is times else "operations counted"
        draw_curves(axes, [curve])
        if curve.points:
            low, first, last = min(curve.costs) / 2, curve.sizes[0], curve.sizes[-1]
            middle = min(curve.sizes, key=lambda n: abs(log(n * n / (first * last))))
            axes.set_xticks([first, middle, last])  # more would collide
            axes.set_ylim(low, max(curve.points[-1].high * 2, max(curve.costs) * 2, low * 200))
        if len(curve.points) >= FITTED:
            heading += f"\nslope {_slope(curve)} in the shaded part"
            axes.axvspan(curve.sizes[-FITTED], curve.sizes[-1], color=GREY, alpha=0.1, lw=0)
        axes.set_title(heading)
    figure.supxlabel(fill(f"{reason}.", 90), size=11)
    return figure
