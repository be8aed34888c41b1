import pytest
from learner import checked, find
from one_liners import passes, ticks

from sudoku.checking.exercise import cases_of

RIGHT = {
    "comparisons_to_find": [
        "def comparisons_to_find(v, t): return v.index(t) + 1 if t in v else len(v)",
        """
def comparisons_to_find(values, target):
    for n, value in enumerate(values, start=1):
        if value == target:
            return n
    return len(values)""",
        """
def comparisons_to_find(values, target):
    i = 0
    while i < len(values) and values[i] != target:
        i += 1
    return min(i + 1, len(values))""",
    ],
    "in_sorted": [
        """
def bisect_left(values, target, low, high):
    if low == high:
        return low
    middle = (low + high) // 2
    half = (middle + 1, high) if values[middle] < target else (low, middle)
    return bisect_left(values, target, *half)
def in_sorted(values, target):
    return values[bisect_left(values, target, 0, len(values)):][:1] == [target]""",
        """
def in_sorted(values, target):
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        if values[middle] < target:
            low = middle + 1
        else:
            high = middle
    return low < len(values) and values[low] == target""",
        """
def in_sorted(values, target):
    if not values:
        return False
    middle = len(values) // 2
    if values[middle] == target:
        return True
    half = values[:middle] if target < values[middle] else values[middle + 1:]
    return in_sorted(half, target)""",
        """
def in_sorted(values, target):
    # No bisect here.
    while len(values) > 1:
        half = len(values) // 2
        print("middle", values[half])
        if target < values[0] or target > values[-1]:
            return False
        values = values[half:] if target >= values[half] else values[:half]
    return values == [target]""",
    ],
    "growth_power": [
        "from numpy import log\ndef growth_power(a, b, c, d): return log(d / b) / log(c / a)",
        "from math import log\ndef growth_power(a, b, c, d): return log(d / b, c / a)",
        "from math import log2 as L\ndef growth_power(a, b, c, d): return (L(d)-L(b))/(L(c)-L(a))",
        "from math import log\ndef growth_power(a, b, c, d): return round(log(b/d) / log(a/c), 2)",
    ],
    "count_known": [
        "def count_known(new, old): return sum(map(set(old).__contains__, new))",
        """
from collections import Counter
def count_known(new, old):
    counts = Counter(new)
    return sum(counts[item] for item in set(old))""",
        """
from bisect import bisect_left, bisect_right
def count_known(new, old):
    old = sorted(old)
    return len([x for x in new if bisect_left(old, x) != bisect_right(old, x)])""",
    ],
}

HALVES_THEN_SCANS = """
def in_sorted(v, t):
    while len(v) > 20:
        v = v[: len(v) // 2] if t < v[len(v) // 2] else v[len(v) // 2 :]
    return t in v"""
JUMPS = """
def in_sorted(v, t):
    while len(v) > 30 and v[30] <= t:
        v = v[30:]
    return any(x == t for x in v[:30])"""
SCANS_IN_ORDER = """
def count_known(a, b):
    b = sorted(b)
    return sum(next((y == x for y in b if y >= x), False) for x in a)"""


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("in_sorted", HALVES_THEN_SCANS, "write the loop yourself"),
        ("in_sorted", JUMPS, "half of the range"),
        ("count_known", SCANS_IN_ORDER, "once"),
        ("in_sorted", "def in_sorted(v, t): return t in v", "1,000 comparisons"),
        ("in_sorted", "def in_sorted(v, t): return t in set(v)", "visit every item"),
        (
            "in_sorted",
            "def in_sorted(v, t): return t in v[: len(v) // 2] + v[len(v) // 2 :]",
            "1,000",
        ),
        (
            "in_sorted",
            "from bisect import *\ndef in_sorted(v, t): return bisect(v, t) > bisect_left(v, t)",
            "write the loop yourself",
        ),
        ("count_known", "def count_known(a, b): return len([x for x in a if x in b])", "once"),
        ("count_known", "def count_known(a, b): return sum(x in set(b) for x in a)", "once"),
    ],
)
def test_right_but_slow_answers_earn_half(name, source, words):
    result = checked(name, source)
    assert (result.status, result.score) == ("partial", result.max_score / 2)
    assert words in result.message


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "growth_power",
            "from math import log\ndef growth_power(a, b, c, d): return round(log(d/b, c/a))",
        ),
        (
            "growth_power",
            "from math import log10\ndef growth_power(a, b, c, d): return log10(d / b)",
        ),
        ("growth_power", "def growth_power(a, b, c, d): return 'steep'"),
        ("count_known", "def count_known(a, b): b.sort(); return sum(x in b for x in a)"),
        ("count_known", "def count_known(a, b): return len([x for x in a if x and x in b])"),
        ("in_sorted", "def in_sorted(v, t): return v[0] <= t <= v[-1] and t in v"),
    ],
)
def test_wrong_answers_fail(name, source):
    assert checked(name, source).status == "failed"


def test_a_middle_that_is_a_float_is_named():
    source = "def in_sorted(v, t): return v != [] and v[(len(v) - 1) / 2] == t"
    assert checked("in_sorted", source).mistake == "index is not an int"


HELPERS = """
def halve(v, t, rounds=99, least=1):
    if len(v) < least or not rounds:
        return False
    i = (len(v) - 1) // 2
    return v[i] == t or halve(v[:i] if t < v[i] else v[i + 1:], t, rounds - 1, least)
"""


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("comparisons_to_find", "v, t: next((i + 1 for i, x in enumerate(v) if x is t), len(v))"),
        ("comparisons_to_find", "v, t: v.index(t) + 1 if t in v else len(set(v))"),
        ("comparisons_to_find", "v, t: v.index(t) + 1 if t and t in v else len(v)"),
        ("in_sorted", "v, t: halve(v, t, rounds=10)"),
        ("in_sorted", "v, t: any(x is t for x in v)"),
        ("in_sorted", "v, t: t >= 0 and t in v"),
        ("growth_power", "a, b, c, d: round(4 * log(d / b, c / a)) / 4"),
        ("count_known", "new, old: sum(any(x is y for y in old) for x in new)"),
        ("count_known", "new, old: sum(x in old for x in new if x >= 0)"),
        ("count_known", "new, old: sum(min(2, new.count(x)) for x in set(old))"),
    ],
)
def test_a_wrong_idea_fails(name, idea):
    assert not passes(name, idea, HELPERS)


@pytest.mark.parametrize(
    ("name", "slip", "met"),
    [
        ("comparisons_to_find", "v, t: v.index(t) + 1 if t in v else 0", "+-+"),
        ("comparisons_to_find", "v, t: v.index(t) if t in v else len(v)", "-+-"),
        ("comparisons_to_find", "v, t: len(v)", "---"),
        ("in_sorted", "v, t: halve(v, t, rounds=5)", "+++-"),
        ("in_sorted", "v, t: v[0] <= t and halve(v, t)", "++-+"),
        ("in_sorted", "v, t: halve(v, t, least=2)", "-+--"),
        ("growth_power", "a, b, c, d: log(d / b) / abs(log(c / a))", "+++-"),
        ("growth_power", "a, b, c, d: round(log(d / b, c / a))", "+--+"),
        ("count_known", "new, old: len(set(new) & set(old))", "+-++"),
        ("count_known", "new, old: sum(map(old.count, new))", "+--+"),
    ],
)
def test_a_slip_keeps_the_requirements_that_it_meets(name, slip, met):
    assert ticks(name, slip, HELPERS) == met


def test_each_expected_slope_leads_from_the_first_cost_to_the_second():
    for case in cases_of(find("growth_power"), 0):
        size1, cost1, size2, cost2 = case.args
        assert cost1 * (size2 / size1) ** case.expected == pytest.approx(cost2)


@pytest.mark.parametrize(
    ("name", "body"),
    [("in_sorted", "b in a[:40]"), ("count_known", "sum(x in b[:30] for x in a)")],
)
def test_skipping_the_work_earns_less_than_doing_it_slowly(name, body):
    result = checked(name, f"def {name}(a, b): return {body}")
    assert [*result.requirements.values()][-1] == "not_seen"
    assert 0 < result.score < result.max_score / 2
