"""Two ways to measure a call: count its operations, which repeats exactly, or time it."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from timeit import Timer
from typing import Any, Literal

from sudoku.efficiency.built_ins import Meter
from sudoku.efficiency.curves import Curve, OnProgress, Point
from sudoku.errors import SudokuError
from sudoku.running.counting import with_counting_ints

Function = Callable[..., Any]
Inputs = Mapping[int, tuple[Any, ...]]  # the arguments to call with, for each size
Measure = Literal["operations", "time"]

REPEATS = 7
MIN_SECONDS = 0.002  # a quicker call is run many times over, so that the clock can see it


def check_measure(measure: str) -> None:
    if measure not in ("operations", "time"):
        raise SudokuError(f'measure is "operations" or "time", not {measure!r}.')


def count_operations(function: Function, values: Iterable[int], *others: Any) -> int:
    """How often `function(values, *others)` compares or hashes one of the ints in `values`.

    A test against 0, for a blank, is not counted. `in` on a range compares with its two ends.
    """
    tally: Counter[str] = Counter()
    with Meter().fitted_to(function):  # only for its way with a range
        function(with_counting_ints(list(values), tally), *others)
    return tally["comparisons"] + tally["hashes"]


@cache
def clock() -> Callable[[], float]:
    """Processor time, which leaves out other programs' turns, unless it ticks too coarsely."""
    readings = {time.process_time() for _ in range(200)}
    return time.process_time if len(readings) > 20 else time.perf_counter


@cache
def tick() -> float:
    """The least time that the clock can show. In a browser, it is up to a millisecond."""
    readings = {clock()()}
    while len(readings) < 5:
        readings.add(clock()())
    return min(later - earlier for earlier, later in pairwise(sorted(readings)))


def repeatable(function: Function, *args: Any) -> Callable[[], object]:
    """A call that does the same work each time: on new copies, if it changes its lists."""
    trial = _copied(args)
    function(*trial)
    if trial == list(args):
        return partial(function, *args)
    return lambda: function(*_copied(args))


def _copied(lists: Iterable[list[Any]]) -> list[list[Any]]:
    return [_copied(items) if items and type(items[0]) is list else items[:] for items in lists]


def time_calls(calls: Sequence[Callable[[], object]], repeats: int = REPEATS) -> list[list[float]]:
    """For each call, `repeats` measurements of the seconds that it takes.

    The calls take turns, so that a busy moment on the machine does not fall on one alone.
    """
    if repeats < 1:
        raise SudokuError(f"repeats is a whole number from 1 up, not {repeats!r}.")
    timers = [Timer(call, timer=clock()) for call in calls]
    batches = [_batch_size(timer) for timer in timers]
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(repeats):
        for timer, batch, kept in zip(timers, batches, times, strict=True):
            kept.append(timer.timeit(batch) / batch)
    return times


def _batch_size(timer: Timer) -> int:
    """Enough calls to last MIN_SECONDS. A browser's clock may tick only once in a millisecond."""
    calls = 1
    while (took := timer.timeit(calls)) < MIN_SECONDS:
        calls = 1 + int(1.2 * calls * MIN_SECONDS / took) if took else 10 * calls
    return calls


def measure_all(
    functions: Mapping[str, Function],
    inputs: Inputs,
    measure: Measure = "operations",
    up_to: Mapping[str, int] | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Curve]:
    """A curve for each function, in operations or in seconds for one call.

    `up_to` gives the largest size for a function that is too slow for them all.
    """
    check_measure(measure)
    points: dict[str, list[Point]] = {label: [] for label in functions}
    for done, (size, args) in enumerate(inputs.items()):
        if on_progress:
            on_progress(done, len(inputs))
        labels = [label for label in functions if size <= (up_to or {}).get(label, size)]
        # Each gets lists of its own, in case it changes them.
        calls = [(functions[label], [list(arg) for arg in args]) for label in labels]
        if measure == "time":
            trials = time_calls([repeatable(function, *given) for function, given in calls])
        else:
            trials = [[count_operations(function, *given)] for function, given in calls]
        for label, costs in zip(labels, trials, strict=True):
            points[label].append(Point.of(size, costs))
    return {label: Curve(label, tuple(found)) for label, found in points.items()}
