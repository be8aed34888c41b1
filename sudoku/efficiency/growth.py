"""Name how a cost grows, from its counts and its times at growing sizes.

A count is exact, but can miss work. A time misses nothing, but is too rough to tell n from n log n.
So the count proposes a name, and the name is given only if the time agrees.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log

from sudoku.efficiency.curves import Curve, Point

FITTED = 4  # the largest sizes, since growth is about large n
COUNT_ERROR = 0.03  # a count that is this near to a shape fits it
TIME_ERROR = 0.35  # in a slope: memory gets slower as an input grows
SHORTEST_TIME = 10e-6  # seconds. A shorter call mostly measures the clock and the caches.
ITEMS_IN_A_STEP = 300  # a built-in operation may copy this many in the time of one line

# Each is a power of n times a shape. So n² + 10n, which is n × (n + 10), fits "quadratic" exactly.
SHAPES: dict[str, tuple[int, Callable[[int], float]]] = {
    "log": (0, log),
    "linear": (0, float),
    "n log n": (1, log),
    "quadratic": (1, float),
    "cubic": (2, float),
}


@dataclass(frozen=True)
class Growth:
    """`names` are the shapes that fit. With none, the growth cannot be told."""

    names: tuple[str, ...]
    reason: str


def slope_of(points: Sequence[Point]) -> float:
    """The log-log slope at the largest sizes."""
    return Curve("", tuple(points[-FITTED:])).slope()


def rate_of(before: Point, after: Point) -> float:
    """The logarithm of the factor by which the cost grew for each 1 that was added to n."""
    return log(after.cost / before.cost) / (after.size - before.size)


def name_growth(counts: list[Point], steps: list[Point], times: Sequence[Point]) -> Growth:
    """`counts` are the `steps` of Python, and also the items that built-in operations handled.

    An item may take as long as a step, or far less. The time agrees if its slope is in between.
    """
    if len(counts) < FITTED:
        return Growth((), f"It takes {FITTED} sizes to tell, and fewer could be measured")
    if not (names := shapes_of(counts)):
        return Growth((), "The count fits none of the usual shapes")
    pairs = zip(steps, counts, strict=True)
    quick = [replace(s, cost=s.cost + (c.cost - s.cost) / ITEMS_IN_A_STEP) for s, c in pairs]
    least, most = sorted([slope_of(quick), slope_of(counts)])
    timed, error = slope_of(times), TIME_ERROR * max(1, most - 1)
    is_faster, is_slower = timed > most + error, timed < least - 1.5 * error
    if (is_faster or is_slower) and times[-1].cost <= SHORTEST_TIME:
        return Growth(names, "The count grows in this way. The calls are too short to time well")
    if is_faster:
        return Growth((), "The time grows faster than the count, so some work may not be counted")
    if is_slower:
        return Growth((), "The time grows more slowly than the count, so Python skips some work")
    reason = "The count grows in this way, and the time does not disagree"
    if most - slope_of(steps) > TIME_ERROR:
        reason = (
            "Most of the count is items that a slice or another built-in operation copies or "
            "reads. Each item takes very little time, so the time may rise less steeply at first"
        )
    return Growth(names, reason)


def shapes_of(points: Sequence[Point]) -> tuple[str, ...]:
    """The names that fit some counts."""
    if len({point.cost for point in points[-2 * FITTED :]}) == 1:  # a log can be flat for a while
        return ("constant",)
    a, b, c = points[-3:]
    is_steep = log(c.cost / b.cost) > 3.5 * log(c.size / b.size)
    if is_steep and rate_of(b, c) > 0.9 * rate_of(a, b) > 0:  # a power of n has a falling rate
        return ("exponential",)
    exact = [name for name, shape in SHAPES.items() if _misfit(points[-FITTED:], *shape) < 0.002]
    return tuple(exact or (name for name, shape in SHAPES.items() if _nearly_fits(points, *shape)))


def _nearly_fits(points: Sequence[Point], power: int, shape: Callable[[int], float]) -> bool:
    """For a count that has smaller terms, varies with a random input, or rises in jumps."""
    error, slope = _misfit(points[-FITTED:], power, shape), slope_of(points) - power
    if shape is log:
        first, *_, last = wide = points[-2 * FITTED :]
        grew = log(last.cost / first.cost) - power * log(last.size / first.size)
        logs = grew / log(log(last.size + 1) / log(first.size + 1))  # 1 for log n, 2 for its square
        is_rough_log = logs > 0.6 and 0 < slope < 0.3 and _misfit(wide, power, shape) < 0.4
        return 0.3 < logs < 1.4 and (error < COUNT_ERROR or is_rough_log)
    if power == 0:  # n log n is nearly a straight line too, but a steeper one
        return error < COUNT_ERROR and slope < 1.02
    return slope < 1.125 and (error < COUNT_ERROR or (error < 0.3 and slope > 0.875))


def _misfit(points: Sequence[Point], power: int, shape: Callable[[int], float]) -> float:
    """The worst relative error of `n ** power × (a + b × shape(n))`, laid through both ends."""
    xs, ys = [shape(p.size) for p in points], [p.cost / p.size**power for p in points]
    if (rise := ys[-1] - ys[0]) <= 0:
        return 1
    fitted = (ys[0] + rise * (x - xs[0]) / (xs[-1] - xs[0]) for x in xs)
    return float(max(abs(y - fit) / min(y, rise) for y, fit in zip(ys, fitted, strict=True)))
