import pytest
from learner import cell

from sudoku import SudokuError
from sudoku.display.plots import plot_growth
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
    for i in range(10 * n):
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
repeat = pytest.mark.repeat


def growth(function, make_input):
    plot = plot_growth(NAMES[function], NAMES[make_input])
    return plot.data["growth"].names, plot


@pytest.mark.parametrize(
    ("function", "make_input", "expected"),
    [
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
def test_counts_name_the_growth(function, make_input, expected):
    curve = growth(function, make_input)[1].data["operations"]
    assert name_growth(curve, curve).names == expected  # with no clock, which a test cannot trust


@repeat
@pytest.mark.parametrize(
    ("function", "make_input", "truth"),
    [
        ("last", "in_order", "constant"),
        ("counts_words", "words", "quadratic"),
        ("has_word", "words", "linear"),
        ("sorts_words", "words", "n log n"),
        ("finds", "words", "log"),
        ("from_the_front", "in_order", "quadratic"),
        ("orders", "size", "exponential"),
    ],
)
def test_work_inside_built_ins_is_named_rightly_or_not_at_all(function, make_input, truth):
    names, _ = growth(function, make_input)
    assert not names or truth in names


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
def test_a_function_that_cannot_be_measured_gets_no_name(function, make_input, words):
    names, plot = growth(function, make_input)
    assert names == () and plot.title.startswith("Cannot tell") and words in plot.note
    assert "image/png" in plot._repr_mimebundle_()[0]


def test_the_title_and_the_slope():
    plot = growth("known", "two_lists")[1]
    assert plot.title == "The growth of known is quadratic, O(n²)"
    assert "operations 1.9" in plot.facts[-1]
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
