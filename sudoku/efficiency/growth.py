"""Name how a cost grows, from its counts and its times at growing sizes.

A count is exact, but misses work inside built-in operations. A time misses nothing, but is too
rough to tell n from n log n. So the count gives the name, unless the time clearly grows faster.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log, sqrt
from statistics import linear_regression

from sudoku.efficiency.curves import Curve, Point

FITTED = 4  # the largest sizes, since growth is about large n
COUNT_ERROR = 0.03  # the most by which a count may differ from its shape
TIME_ERROR = 0.35  # in a slope: memory gets slower as an input grows
SECONDS_PER_OPERATION = 0.5e-6  # more than a plain line takes
SHORTEST_TIME = 10e-6  # seconds. A shorter call mostly measures the clock and the caches.
MEMORY_FACTOR = 8  # more than the same work slows down when its input outgrows a cache

SHAPES: dict[str, Callable[[int], float]] = {
    "log": log,
    "linear": float,
    "n log n": lambda n: n * log(n),
    "quadratic": lambda n: n**2,
    "cubic": lambda n: n**3,
}
_WITH_A_LOG = {"constant": ("constant", "log"), "linear": ("linear", "n log n")}
_BY_SLOPE = {1: _WITH_A_LOG["linear"], 2: ("quadratic",), 3: ("cubic",)}


@dataclass(frozen=True)
class Growth:
    """`names` are the shapes that fit. With none, the growth cannot be told."""

    names: tuple[str, ...]
    reason: str


def slope_of(curve: Curve) -> tuple[float, float]:
    """The log-log slope at the largest sizes, and twice its standard error."""
    xs, ys = zip(*((log(p.size), log(p.cost)) for p in curve.points[-FITTED:]), strict=True)
    slope, start = linear_regression(xs, ys)
    missed = sum((y - start - slope * x) ** 2 for x, y in zip(xs, ys, strict=True))
    spread = sum((x - sum(xs) / len(xs)) ** 2 for x in xs)
    return slope, 2 * sqrt(missed / (len(xs) - 2) / spread)


def rate_of(before: Point, after: Point) -> float:
    """The logarithm of the factor by which the cost grew for each 1 that was added to n."""
    return log(after.cost / before.cost) / (after.size - before.size)


def name_growth(counts: Curve, times: Curve, may_hide_a_log: bool = False) -> Growth:
    """`may_hide_a_log` is for code that sorts or halves inside a built-in function."""
    if len(counts.points) < FITTED:
        return Growth((), f"It takes {FITTED} sizes to tell, and fewer could be measured")
    (counted, _), (timed, error) = slope_of(counts), slope_of(times)
    if _is_exponential(counts.points):
        return Growth(("exponential",), "Each 1 added to n multiplies the count")
    # The time must be well ahead if the count explains it, and need only be in doubt if not.
    is_explained = times.costs[-1] < SECONDS_PER_OPERATION * counts.costs[-1]
    ahead = timed - counted + (-TIME_ERROR if is_explained else error)
    if times.costs[-1] > SHORTEST_TIME and ahead > TIME_ERROR:
        reason = "The count does not explain the time, so built-in operations hide some work"
        if _is_exponential(times.points):
            return Growth(("exponential",), reason)
        is_clear = abs(timed - round(timed)) < TIME_ERROR and error < TIME_ERROR
        is_clear &= timed - counted > TIME_ERROR and _is_beyond_memory(times, round(timed))
        return Growth(_BY_SLOPE.get(round(timed), ()) if is_clear else (), reason)
    last = counts.points[-FITTED:]
    errors = {name: _misfit(shape, last) for name, shape in SHAPES.items()}
    if len({point.cost for point in last}) == 1:
        errors = {"constant": 0}
    limit = min(COUNT_ERROR, 2 * min(errors.values()) + 0.002)
    names = tuple(name for name in errors if errors[name] <= limit)
    if not (names := names or _power_approached(last)):
        return Growth((), "The count fits none of the usual shapes")
    if may_hide_a_log and len(names) == 1 and names[0] in _WITH_A_LOG:
        reason = "It sorts or halves in a built-in function, which can hide a factor of log n"
        return Growth(_WITH_A_LOG[names[0]], reason)
    return Growth(names, "The count fits that, and the time does not grow clearly faster")


def _is_beyond_memory(times: Curve, power: int) -> bool:
    """False when slower memory could make the next lower power of n look like this one."""
    each = [point.cost / point.size ** (power - 1) for point in times.points]
    return each[-1] > MEMORY_FACTOR * min(each) and times.costs[-1] > MEMORY_FACTOR * SHORTEST_TIME


def _is_exponential(points: Sequence[Point]) -> bool:
    """A power of n grows at a falling rate. An exponential keeps its rate up."""
    a, b, c = points[-3:]
    is_steep = log(c.cost / b.cost) > 3.5 * log(c.size / b.size)
    return is_steep and rate_of(b, c) > 0.9 * rate_of(a, b) > 0


def _power_approached(points: Sequence[Point]) -> tuple[str, ...]:
    """For a count such as n² + 10n, whose slope is still closing in on a whole number."""
    slopes = [log(b.cost / a.cost) / log(b.size / a.size) for a, b in pairwise(points)]
    power = round(slopes[-1])
    gaps = [abs(slope - power) for slope in slopes]
    closing = gaps[-1] < 0.25 and all(after < 0.75 * before for before, after in pairwise(gaps))
    return _BY_SLOPE[power] if closing and power in (2, 3) else ()


def _misfit(shape: Callable[[int], float], points: Sequence[Point]) -> float:
    """The worst relative error of `a + b × shape(n)`, laid through the first and last points."""
    first, last = points[0], points[-1]
    b = (last.cost - first.cost) / (shape(last.size) - shape(first.size))
    if b <= 0:
        return 1
    rises = ((p.cost - first.cost, b * (shape(p.size) - shape(first.size))) for p in points)
    return max(
        abs(real - fitted) / min(point.cost, last.cost - first.cost)
        for point, (real, fitted) in zip(points, rises, strict=True)
    )
