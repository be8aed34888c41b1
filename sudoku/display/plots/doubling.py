"""The doubling experiment, for any function."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf, log
from timeit import Timer
from types import FrameType
from typing import Any

from sudoku.display.plots.canvas import (
    GREY,
    Figure,
    Plot,
    draw_curves,
    drawn,
    new_figure,
    use_log_scale,
)
from sudoku.display.plots.numerals import duration, number
from sudoku.display.plots.yours import CannotPlot, silence
from sudoku.display.running import name_of, not_written
from sudoku.efficiency import Curve, Point
from sudoku.efficiency.growth import FITTED, Growth, name_growth, rate_of, slope_of
from sudoku.efficiency.measure import clock, tick
from sudoku.errors import SudokuError
from sudoku.running.counting import with_counting_ints
from sudoku.running.frames import ANSWERS, origin
from sudoku.running.guard import Guard
from sudoku.running.kernel import only_shows
from sudoku.running.reach import first_stub
from sudoku.running.stops import TOO_LONG, in_plain_text

MAX_SIZE = 2**18
ENOUGH_LINES, MAX_LINES = 50_000, 3_000_000  # lines and calls, for one call of the function
ENOUGH_SECONDS = 0.3  # for all the work at one size
REPEATS = 4

_ORDERS = {
    "constant": "O(1)",
    "log": "O(log n)",
    "linear": "O(n)",
    "n log n": "O(n log n)",
    "quadratic": "O(n²)",
    "cubic": "O(n³)",
    "exponential": "O(cⁿ) or worse",
}
_HIDE_A_LOG = ("sort", "insort", "bisect", "heap", "most_common", "median", "argsort")


@only_shows
def plot_growth(
    function: Callable[..., Any], make_input: Callable[[int], Any], start: int = 2
) -> Plot:
    """Double n from `start`, count and time `function(make_input(n))`, and name the growth.

    If `make_input` returns a tuple, its items are the arguments. Every call gets a new input, so
    the function may change it. The name is true of these inputs, so make them the worst case.
    The count is of lines, calls, and operations on the ints in the input's lists.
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
    note, ran_away = "", False
    try:
        if unwritten := first_stub(function) or first_stub(make_input):
            raise CannotPlot(not_written(unwritten))
        while n:
            n = experiment.measure(n)
    except CannotPlot as reason:
        note, ran_away = str(reason), reason.too_long
    counts = Curve("operations", tuple(experiment.counts))
    times = Curve("time", tuple(experiment.times))
    growth = name_growth(counts, times, experiment.may_hide_a_log)
    if ran_away and counts.points:
        growth = Growth((), "The next size took far longer than the smaller ones suggest")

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
        self.times: list[Point] = []
        self.may_hide_a_log = _hides_a_log(getattr(function, "__name__", ""))
        self._counts_ints = True

    def measure(self, n: int) -> int:
        """Add the points for one size, and return the next size, or 0 when that is enough."""
        began = time.process_time()
        count = self._count(n)
        try:
            with silence():
                runs = [self._time(n) for _ in range(REPEATS)]
        except Exception as error:
            what = f"raised {type(error).__name__} when it was run again"
            raise CannotPlot(f"At n = {n:,}, {self.name} {what}.") from None
        self.counts.append(Point.of(n, [count]))
        self.times.append(Point(n, min(runs), min(runs), max(runs)))  # noise only adds time
        is_enough = count > ENOUGH_LINES or time.process_time() - began > ENOUGH_SECONDS
        rise = min(n, self._safe_rise(self.counts, 0, MAX_LINES / 2 / count))
        rise = min(rise, self._safe_rise(self.times, 20e-6, ENOUGH_SECONDS / min(runs)))
        if n >= MAX_SIZE or rise < 0.25 or (len(self.counts) >= FITTED and (is_enough or rise < 1)):
            return 0
        return n + max(1, int(rise))

    def _time(self, n: int) -> float:
        """Of one call. Where the clock is too coarse for that, the mean of several."""
        times, until = list[float](), clock()() + 100 * tick()
        while not times or (sum(times) < 10 * tick() and clock()() < until):
            timer = Timer(partial(self.function, *self._arguments(n)), timer=clock())
            timer.timeit(0)  # the first reading of the clock is slow
            times.append(timer.timeit(1))
        return max(sum(times) / len(times), 1e-7)

    @staticmethod
    def _safe_rise(points: list[Point], noise: float, room: float) -> float:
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
        args = self._run("the function that makes the input", partial(self._arguments, n), n)[0]
        if self._counts_ints:
            tally = Counter[str]()
            args = [with_counting_ints(a, tally) if type(a) is list else a for a in args]
        try:
            return self._run(self.name, partial(self.function, *args), n, self._watch)[1]
        except CannotPlot as reason:
            if self.counts or reason.too_long or not self._counts_ints:
                raise
        self._counts_ints = False  # it may insist on plain ints
        return self._count(n)

    def _run(self, who: str, work: Callable[[], Any], n: int, watch: Any = None) -> tuple[Any, int]:
        guard = Guard(MAX_LINES, watch=watch)
        outcome = guard.run(work)
        if not outcome.returned:
            too_long = outcome.stopped in TOO_LONG
            what = "was stopped, as it ran for too long" if too_long else in_plain_text(outcome)
            raise CannotPlot(f"At n = {n:,}, {who} {what}.", too_long)
        if hasattr(outcome.value, "__next__") and watch:
            raise CannotPlot(
                f"{who} returns an iterator, which has not done its work yet. Measure a function "
                "that calls list(...) on it."
            )
        return outcome.value, max(1, MAX_LINES - guard.steps_left)

    def _watch(self, frame: FrameType, event: str, arg: object) -> None:
        if event == "call" and len(self.counts) < FITTED and origin(frame.f_code) in ANSWERS:
            self.may_hide_a_log |= any(map(_hides_a_log, frame.f_code.co_names))


def _hides_a_log(name: str) -> bool:
    return name.startswith(_HIDE_A_LOG)


def _slope(curve: Curve) -> str:
    slope, error = slope_of(curve)
    return f"{round(slope, 2) + 0:.2f} ± {error:.2f}"


def _draw(title: str, reason: str, counts: Curve, times: Curve) -> Figure:
    figure = new_figure(title, height=4.4)
    for axes, curve in zip(figure.subplots(1, 2), (counts, times), strict=True):
        use_log_scale(axes, True, duration if curve is times else number)
        axes.set_xlabel("n (both scales are logarithmic)", size=11)
        heading = f"time (best of {REPEATS})" if curve is times else "operations counted"
        draw_curves(axes, [curve])
        if curve.points:
            low = min(curve.costs) / 2
            axes.set_ylim(low, max(curve.points[-1].high * 2, max(curve.costs) * 2, low * 200))
        if len(curve.points) >= FITTED:
            heading += f"\nslope {_slope(curve)} in the shaded part"
            axes.axvspan(curve.sizes[-FITTED], curve.sizes[-1], color=GREY, alpha=0.1, lw=0)
        axes.set_title(heading)
    figure.supxlabel(f"{reason}.", size=11)
    return figure
