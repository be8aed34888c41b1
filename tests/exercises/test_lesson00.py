import pytest
from learner import COURSE, checked, find
from one_liners import passes, ticks

from sudoku.checking.exercise import cases_of
from sudoku.course.notebook import read_notebook

RIGHT = {
    "blanks_in": [
        "def blanks_in(unit): return unit.count(0)",
        "def blanks_in(cells): return sum(not cell for cell in cells)",
        """
def blanks_in(unit):
    left = 9
    for i in range(len(unit)):
        if unit[i] > 0:
            left = left - 1
    return left""",
    ],
    "last_digit": [
        "def last_digit(unit): return (set(range(10)) - set(unit)).pop()",
        """
def last_digit(unit):
    for digit in range(1, 10):
        if digit not in unit:
            return digit""",
        """
def last_digit(unit):
    digit = 0
    while digit in unit:
        digit += 1
    return digit""",
    ],
    "digits_that_fit": [
        "def digits_that_fit(a, b, c): return [d for d in range(1, 10) if d not in a + b + c]",
        "def digits_that_fit(*units): return sorted(set(range(1, 10)).difference(*units))",
        """
def digits_that_fit(row, column, square):
    left = [1, 2, 3, 4, 5, 6, 7, 8, 9]
    for unit in [row, column, square]:
        for cell in unit:
            if cell in left:
                left.remove(cell)
    return left""",
    ],
}


def test_the_lesson_quotes_the_failing_check_as_it_appears():
    result = checked("blanks_in", "def blanks_in(unit): return 9")
    quoted = next(
        c for c in read_notebook(COURSE.lesson_files["00"]).cells if c.id == "read-a-check"
    )
    assert result.mistake == "counts every cell"
    assert all(line in quoted.source for line in repr(result).splitlines())


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("print(unit.count(0))", "prints in place of returning"),
        ("return 6", "parameter is never used"),
    ],
)
def test_wrong_counts(body, mistake):
    result = checked("blanks_in", f"def blanks_in(unit): {body}")
    assert (result.status, result.mistake) == ("failed", mistake)


@pytest.mark.parametrize(
    ("test", "mistake"),
    [
        ("d not in row and column and square", "or joins values, not conditions"),
        ("d not in row and d not in column", "parameter is never used"),
    ],
)
def test_wrong_conditions_are_named(test, mistake):
    source = f"def digits_that_fit(row, column, square): return [d for d in range(1, 10) if {test}]"
    assert checked("digits_that_fit", source).mistake == mistake


def test_removing_while_looping_is_named():
    source = """
    def digits_that_fit(row, column, square):
        left = list(range(1, 10))
        for d in left:
            if d in row + column + square:
                left.remove(d)
        return left"""
    assert checked("digits_that_fit", source).mistake == "removes from the list that it loops over"


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("blanks_in", "u: 9 - len(set(u) - {0})"),
        ("blanks_in", "u: u.count(0) if u.count(0) < 7 else 9"),
        ("digits_that_fit", "a, b, c: [d for d in range(1, 10) if d not in a + b + c[:8]]"),
        ("digits_that_fit", "*us: [d for d in range(1, 10) if all(u.count(d) != 1 for u in us)]"),
    ],
)
def test_a_wrong_idea_fails(name, idea):
    assert not passes(name, idea)


@pytest.mark.parametrize(
    ("name", "slip", "met"),
    [
        ("blanks_in", "u: min(u.count(0), 1)", "+--"),
        ("blanks_in", "u: u[:8].count(0)", "++-"),
        ("last_digit", "u: (45 - sum(u)) % 9", "+-"),
        ("digits_that_fit", "a, b, c: [d for d in range(1, 10) if d not in a + b]", "++--+"),
        ("digits_that_fit", "a, b, c: [d for d in range(1, 9) if d not in a + b + c]", "+++-+"),
        ("digits_that_fit", "a, b, c: [d for d in range(1, 9) if d not in a + b]", "++--+"),
        ("digits_that_fit", "a, b, c: list(set(range(1, 10)) - set(a + b + c))", "++++-"),
    ],
)
def test_a_slip_keeps_the_requirements_that_it_meets(name, slip, met):
    assert ticks(name, slip) == met


def test_the_three_units_share_a_blank_and_lack_just_the_expected_digits():
    for case in cases_of(find("digits_that_fit"), 0):
        assert all(0 in unit for unit in case.args)
        assert case.expected == [d for d in range(1, 10) if d not in sum(case.args, [])]
