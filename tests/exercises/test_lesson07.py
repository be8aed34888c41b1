import pytest
from learner import checked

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


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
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
