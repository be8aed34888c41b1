import re
from itertools import combinations
from types import SimpleNamespace

import growth_bank
import pretend
import pytest
from learner import cell

from sudoku import SudokuError
from sudoku.display.plots import doubling, plot_growth
from sudoku.efficiency import Point, count_operations
from sudoku.efficiency.built_ins import Meter
from sudoku.efficiency.growth import name_growth

SOURCE = """
def last(values): return values[-1]
def pairs(n):
    for i in range(5 * n):
        pass
    for i in range(n):
        for j in range(i):
            pass
def brute(n):
    for filling in itertools.product(range(9), repeat=n):
        pass
def square_log(n):
    for i in range(n * n * n.bit_length()):
        pass
def log_squared(n):
    for i in range(n.bit_length() ** 2):
        pass
def root(n):
    for i in range(int(n * n ** 0.5)):
        pass
def fourth(n):
    for i in range(n ** 4):
        pass
def known(new, old): return [item for item in new if item in old]
def hundred_absent(n): return list(range(n)), list(range(n, n + 100))
def last_of_a_hundred(n): return [500] * n, list(range(401, 501))
def counted(new, old): return [old.count(item) for item in new]
def all_in_range(values): return [value in range(len(values)) for value in values]
def operations(n): return count_operations(all_in_range, range(n)) + len("a"[1:])
def strict(values):
    for value in values:
        assert type(value) is int
def sorts_words(values):
    for value in sorted(values):
        pass
def finds(values): return bisect.bisect(values, "5")
def hangs_later(n):
    while n > 100:
        pass
def twins(n): return "a" * n + "b", "a" * n + "b"
def same(a, b): return a == b
def differ(a, b): return a != "" and b != "b"
def lazy(values): return (value for value in values)
def unwritten(values): ...
"""
NAMES = cell(SOURCE, dict(growth_bank.NAMES, count_operations=count_operations))


@pytest.fixture
def growth(monkeypatch):
    """Plot on a pretend machine, on which a call of size n takes `seconds(n)`."""
    spent = []
    monkeypatch.setattr(doubling, "time", SimpleNamespace(process_time=lambda: sum(spent)))
    monkeypatch.setattr(doubling, "ENOUGH_LINES", 5_000)
    monkeypatch.setattr(doubling, "ENOUGH_SIZE", 2**11)

    def run(function, make_input, seconds=lambda n: 1e-6, start=2):
        def time(experiment, n):
            spent.append(seconds(n))
            return spent[-1]

        monkeypatch.setattr(doubling._Experiment, "_time", time)
        plot = plot_growth(NAMES[function], NAMES[make_input], start)
        return plot.data["growth"].names, plot

    return run


@pytest.mark.parametrize(
    "function", [*growth_bank.entries(growth_bank.TEXTBOOK), "has_space", "quicksort_shuffled"]
)
def test_the_counts_name_each_textbook_function(growth, function, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    make_input, truth = growth_bank.BANK[function]
    assert growth(function, make_input)[0] == (truth,)


@pytest.mark.parametrize(
    ("function", "make_input", "expected"),
    [
        ("pairs", "size", ("quadratic",)),
        ("brute", "size", ("exponential",)),
        ("square_log", "size", ()),
        ("log_squared", "size", ()),
        ("root", "size", ()),
        ("fourth", "size", ()),
        ("sorts_words", "words", ("n log n",)),
        ("finds", "words", ("log",)),
        ("strict", "in_order", ("linear",)),
        ("all_in_range", "in_order", ("linear",)),
        ("operations", "size", ("linear",)),
    ],
)
def test_counts_name_the_growth(growth, function, make_input, expected, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    assert growth(function, make_input)[0] == expected


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("a[3:]", 7),
        ("a[3]", 0),
        ("a + [1]", 11),
        ("a += [1]", 1),
        ("first, *rest = a", 10),
        ("[*a, 1]", 10),
        ("f'{text}!'", 5),
        ("a.insert(2, 0)", 8),
        ("a.insert(len(a), 0)", 0),
        ("a.pop(0)", 10),
        ("a.pop(-1), a.pop(), {1: 2}.pop(1), {1}.remove(1)", 1),
        ("del a[2:4]", 8),
        ("del a[-1]", 1),
        ("a.index(4), text.find('d', 1)", 4 + 2),
        ("2 in a, 'x' not in text, 2 in {1, 2}", 3 + 4),
        ("sum(a), max(a, a), a.count(0)", 20),
        ("Queue(a).take()", 10),
        ("helper(a)", 9),
    ],
)
def test_a_meter_counts_items_and_leaves_the_function_as_it_was(line, items):
    names = cell(f"""
        class Queue:
            def __init__(self, values): self.values = values
            def take(self): return self.values.pop(0)
        def helper(a): return a[1:]
        def work(a, text):
            {line if re.search("= |del ", line) else f"result = {line}"}
            return {{name: repr(value) for name, value in locals().items()}}
    """)
    work, meter, before = names["work"], Meter(), (dict(names), names["work"].__code__)
    with meter.fitted_to(work):
        result = work(list(range(10)), "abcd")
    assert result == work(list(range(10)), "abcd")
    assert meter.items == items and (names, work.__code__) == before


@pytest.mark.parametrize("make_input", ["hundred_absent", "last_of_a_hundred"])
@pytest.mark.parametrize("function", ["known", "counted"])
def test_a_comparison_inside_a_built_in_counts_once(growth, function, make_input, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    counts = growth(function, make_input)[1].data["operations"]
    assert 100 <= (counts.at(16) - counts.at(8)) / 8 < 115  # and a few lines and calls


def test_a_recursion_on_slices_is_quadratic_and_is_not_told_of_a_bug(growth, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    plot = growth("total", "in_order", lambda n: n**1.4 / 1e7)[1]
    assert plot.title == "The growth of total is quadratic, O(n²)" and "slice" in plot.facts[0]
    assert "before n = 512" in plot.note and "a correct recursion" in plot.note


@pytest.mark.parametrize(("slow_runs", "expected"), [(5, ("linear",)), (50, ())])
def test_a_time_that_disagrees_is_measured_again(growth, slow_runs, expected, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    slow = iter([10] * slow_runs)

    def seconds(n):
        return n / 1e7 * (next(slow, 1) if n == 256 else 1)

    assert growth("total_from", "in_order", seconds)[0] == expected


def test_a_recursion_with_no_source_gets_no_name(growth, monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    exec("def unread(values): return values and unread(values[1:])", NAMES)
    names, plot = growth("unread", "in_order")
    assert names == () and "source was not found" in plot.facts[0]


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
    ("steps", "items", "time", "largest", "expected"),
    [
        (1, 0, 1.2, 256, "linear"),
        (1, 0, 1.65, 256, "faster"),
        (0, 0, 1, 256, "faster"),
        (2, 0, 1, 256, "more slowly"),
        (1, 2, 1.1, 256, "quadratic"),  # too few items for the time to show them
        (1, 2, 1.1, 2**16, "more slowly"),
        (1, 2, 1.9, 2**16, "quadratic"),
        (1, 2, 3, 256, "faster"),
    ],
)
def test_a_name_needs_a_time_that_agrees(steps, items, time, largest, expected):
    """The first three are powers of n."""

    def points(cost):
        return [Point.of(n, [cost(n)]) for n in (largest >> i for i in (3, 2, 1, 0))]

    counts = points(lambda n: 5 * n**steps + n**items)
    growth = name_growth(counts, points(lambda n: 5 * n**steps), points(lambda n: n**time))
    assert growth.names == (expected,) or (not growth.names and expected in growth.reason)
    assert not name_growth(counts[1:], counts[1:], counts[1:]).names


@pytest.mark.parametrize(
    ("function", "make_input", "words"),
    [
        ("hangs_later", "size", "At n = 128, hangs_later was stopped"),
        ("lazy", "shuffled", "returns an iterator"),
        ("unwritten", "shuffled", "unwritten is not written yet"),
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
    assert [len(axes.lines) for axes in growth("unwritten", "shuffled")[1].figure.axes] == [0, 0]


def test_the_title_and_the_slope(growth, monkeypatch):
    monkeypatch.setattr(doubling, "ENOUGH_LINES", 50_000)
    plot = growth("known", "two_lists", lambda n: n * n / 1e8)[1]
    assert plot.title == "The growth of known is quadratic, O(n²)"
    assert plot.facts[-1].endswith("operations 2.0; time 2.0")
    assert [len(axes.lines) for axes in plot.figure.axes] == [1, 1]
    with pytest.raises(SudokuError, match="two functions"):
        plot_growth(len, [1, 2, 3])


@pytest.mark.parametrize(
    ("function", "make_input", "start"),
    [("total", "in_order", 2), ("gauss", "size", 500_000), ("fibonacci", "size", 2)],
)
def test_no_labels_collide_or_leave_the_picture(growth, function, make_input, start):
    figure = growth(function, make_input, start=start)[1].figure
    figure.draw_without_rendering()
    labels = list(figure.texts)
    for axes in figure.axes:
        low, high = axes.get_ylim()
        labels += [axes.xaxis.label, axes._left_title, *axes.get_xticklabels()]
        labels += [y for y in axes.get_yticklabels() if low <= y.get_position()[1] <= high]
    boxes = [label.get_window_extent().padded(2) for label in labels]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(0 <= box.x0 and box.x1 <= figure.bbox.x1 for box in boxes)


def test_comparing_equal_strings_reads_them_and_comparing_other_lengths_does_not(growth):
    assert growth("same", "twins")[0] == ("linear",)
    assert growth("differ", "twins")[0] == ("constant",)
