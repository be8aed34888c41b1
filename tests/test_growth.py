from math import factorial, log2
from types import SimpleNamespace

import pretend
import pytest
from learner import cell

from sudoku import SudokuError
from sudoku.display.plots import doubling, plot_growth
from sudoku.efficiency import Curve, Point
from sudoku.efficiency.growth import name_growth

SOURCE = """
import bisect, itertools, random
def size(n): return n
def ints(n): return random.Random(n).sample(range(n), n)
def in_order(n): return list(range(n))
def words(n): return [f"{x:07}" for x in ints(n)]
def two_lists(n): return list(range(n)), list(range(n, 2 * n))

def last(values): return values[-1]
def halve(n):
    while n > 1:
        n //= 2
def total(values):
    result = 0
    for value in values:
        result += value
def merge_sort(values):
    if len(values) < 2:
        return values
    a, b, merged = merge_sort(values[::2]), merge_sort(values[1::2]), []
    while a and b:
        merged.append((a if a[-1] > b[-1] else b).pop())
    return a + b + merged[::-1]
def pairs(n):
    for i in range(5 * n):
        pass
    for i in range(n):
        for j in range(i):
            pass
def triples(n):
    return sum(1 for i in range(n) for j in range(n) for k in range(n))
def fibonacci(n): return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
def brute(n):
    for filling in itertools.product(range(9), repeat=n):
        pass
def square_log(n):
    for i in range(n * n * n.bit_length()):
        pass
def root(n):
    for i in range(int(n * n ** 0.5)):
        pass
def fourth(n):
    for i in range(n ** 4):
        pass
def known(new, old): return [item for item in new if item in old]
def known_quickly(new, old): return set(new) & set(old)
def sorts(values): return sorted(values)
def sorts_in_place(values): values.sort()
def empties(values):
    while values:
        values.pop()
def strict(values):
    for value in values:
        assert type(value) is int
def recurses(n): return n and recurses(n - 1)
def hangs_later(n):
    while n > 100:
        pass
def lazy(values): return (value for value in values)
def unwritten(values): ...

def counts_words(values): return [values.count(value) for value in values]
def has_word(values): return "x" in values
def sorts_words(values):
    for value in sorted(values):
        pass
def finds(values): return bisect.bisect(values, "5")
def from_the_front(values):
    while values:
        values.pop(0)
def orders(n): return len(list(itertools.permutations(range(n))))
"""
NAMES = cell(SOURCE)


@pytest.fixture
def growth(monkeypatch):
    """Plot on a pretend machine, on which a call of size n takes `seconds(n)`."""
    spent = []
    monkeypatch.setattr(doubling, "time", SimpleNamespace(process_time=lambda: sum(spent)))
    monkeypatch.setattr(doubling, "ENOUGH_LINES", 10_000)
    monkeypatch.setattr(doubling, "MAX_SIZE", 2**13)

    def run(function, make_input, seconds=lambda n: 1e-6):
        def time(experiment, n):
            spent.append(seconds(n))
            return spent[-1]

        monkeypatch.setattr(doubling._Experiment, "_time", time)
        plot = plot_growth(NAMES[function], NAMES[make_input])
        return plot.data["growth"].names, plot

    return run


@pytest.mark.parametrize(
    ("function", "make_input", "expected"),
    [
        ("last", "in_order", ("constant",)),
        ("halve", "size", ("log",)),
        ("total", "in_order", ("linear",)),
        ("merge_sort", "ints", ("n log n",)),
        ("pairs", "size", ("quadratic",)),
        ("triples", "size", ("cubic",)),
        ("fibonacci", "size", ("exponential",)),
        ("brute", "size", ("exponential",)),
        ("square_log", "size", ()),
        ("root", "size", ()),
        ("fourth", "size", ()),
        ("known", "two_lists", ("quadratic",)),
        ("known_quickly", "two_lists", ("linear",)),
        ("sorts", "ints", ("n log n",)),
        ("sorts_in_place", "ints", ("n log n",)),
        ("empties", "in_order", ("linear",)),
        ("strict", "in_order", ("linear",)),
        ("recurses", "size", ("linear",)),
    ],
)
def test_counts_name_the_growth(growth, function, make_input, expected, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    assert growth(function, make_input)[0] == expected


@pytest.mark.parametrize(
    ("function", "make_input", "work", "expected"),
    [
        ("counts_words", "words", lambda n: n * n, ("quadratic",)),
        ("has_word", "words", lambda n: n, ("linear", "n log n")),
        ("sorts_words", "words", lambda n: n * log2(n), ("linear", "n log n")),
        ("finds", "words", log2, ("constant", "log")),
        ("from_the_front", "in_order", lambda n: n * n, ("quadratic",)),
        ("orders", "size", factorial, ("exponential",)),
    ],
)
def test_work_inside_built_ins_is_named(growth, function, make_input, work, expected, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    assert growth(function, make_input, lambda n: work(n) / 1e6)[0] == expected


def test_a_call_is_timed_by_a_clock_that_ticks_once_in_a_millisecond(monkeypatch):
    microseconds = [0]

    def wait(n):
        microseconds[0] += 100 * n

    def clock():
        return microseconds[0] // 1000 / 1000

    pretend.no_matplotlib(monkeypatch)
    monkeypatch.setattr(doubling, "time", SimpleNamespace(process_time=clock))
    monkeypatch.setattr(doubling, "clock", lambda: clock)
    monkeypatch.setattr(doubling, "tick", lambda: 0.001)
    times = plot_growth(wait, int).data["time"]
    assert [times.at(2), times.at(64)] == pytest.approx([0.0002, 0.0064], rel=0.1)


@pytest.mark.parametrize(
    ("power", "expected"),
    [(0.1, ("constant",)), (1.1, ("linear", "n log n")), (1.5, ()), (2.1, ("quadratic",))],
)
def test_a_time_that_outgrows_the_count_decides(power, expected):
    def curve(power):
        return Curve("", tuple(Point.of(n, [n**power]) for n in (8, 16, 32, 64)))

    assert name_growth(curve(0), curve(power)).names == expected


@pytest.mark.parametrize(
    ("function", "make_input", "words"),
    [
        ("hangs_later", "size", "At n = 128, hangs_later was stopped"),
        ("lazy", "ints", "returns an iterator"),
        ("unwritten", "ints", "unwritten is not written yet"),
        ("last", "size", "At n = 2, last raised TypeError"),
        ("last", "last", "the function that makes the input raised TypeError"),
    ],
)
def test_what_cannot_be_measured_gets_no_name(growth, function, make_input, words, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    pretend.short_patience(monkeypatch)
    names, plot = growth(function, make_input)
    assert names == () and plot.title.startswith("Cannot tell") and words in plot.note


def test_a_plot_with_no_points_is_still_drawn(growth):
    assert [len(axes.lines) for axes in growth("unwritten", "ints")[1].figure.axes] == [0, 0]


def test_the_title_and_the_slope(growth):
    plot = growth("known", "two_lists", lambda n: n * n / 1e8)[1]
    assert plot.title == "The growth of known is quadratic, O(n²)"
    assert "operations 1.9" in plot.facts[-1] and plot.facts[-1].endswith("time 2.00 ± 0.00")
    assert [len(axes.lines) for axes in plot.figure.axes] == [1, 1]
    with pytest.raises(SudokuError, match="two functions"):
        plot_growth(len, [1, 2, 3])


@pytest.mark.parametrize(
    ("nanoseconds_each", "expected"),
    [
        ([9.1, 8.6, 8.8, 16.4, 35.4, 45.8], ()),  # `"x" in words`, which is linear
        ([1.2, 1.0, 0.8, 0.5, 0.5, 0.4], ()),  # `bisect`, which is logarithmic
        ([114.5, 158.7, 245.1, 410.3, 783.5, 1394.4], ("quadratic",)),  # `pop(0)` until empty
    ],
)
def test_a_time_that_slower_memory_could_explain_gives_no_name(nanoseconds_each, expected):
    sizes = [1024 * 2**i for i in range(6)]
    counts = Curve("", tuple(Point.of(n, [3]) for n in sizes))
    times = (Point.of(n, [n * t / 1e9]) for n, t in zip(sizes, nanoseconds_each, strict=True))
    assert name_growth(counts, Curve("", tuple(times))).names == expected
