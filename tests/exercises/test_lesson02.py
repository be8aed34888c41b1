import pytest
from learner import cell, checked, find
from one_liners import NOT_REPEATS, expects, passes, ticks
from sampling import sampled
from test_mutants import survives

REPEAT = """
def contains_nonzero_repeat(values):
    digits = [v for v in values if v]
    return len(set(digits)) != len(digits)
"""

RIGHT = {
    "missing_digits": [
        "def missing_digits(values): return {d for d in range(1, 10) if d not in values}",
        "ALL = frozenset(range(1, 10))\ndef missing_digits(row): return ALL.difference(row)",
        """
def missing_digits(values):
    left = {1, 2, 3, 4, 5, 6, 7, 8, 9}
    for v in values:
        left.discard(v)
    return left""",
    ],
    "has_only_valid_data": [
        "def has_only_valid_data(b): return all(c in list(range(10)) for r in b for c in r)",
        "allowed = set(range(10))\ndef has_only_valid_data(b): return set(sum(b, [])) <= allowed",
        """
def has_only_valid_data(board):
    for r in range(9):
        for c in range(9):
            if not isinstance(board[r][c], int) or not 0 <= board[r][c] <= 9:
                return False
    return True""",
    ],
    "contains_nonzero_repeat": [
        REPEAT,
        """
from collections import Counter
def contains_nonzero_repeat(values):
    return any(n > 1 for v, n in Counter(values).items() if v != 0)""",
        """
def contains_nonzero_repeat(values):
    left = set(range(1, 10))
    for v in values:
        print("looking at", v)
        if v in range(1, 10):
            if v not in left:
                return True
            left.remove(v)
    return False""",
        """
def contains_nonzero_repeat(values):
    texts = [str(v) for v in values if v > 0]
    return len(set(texts)) < len(texts)""",
        """
def contains_nonzero_repeat(values):
    return len(set(values) - {0}) + values.count(0) != len(values)""",
        """
seen = set()
def contains_nonzero_repeat(values):
    seen.clear()
    seen.update(filter(None, values))
    return len(seen) != sum(type(v) is int and v > 0 for v in values)""",
    ],
    "rows_are_valid": [
        REPEAT + "def rows_are_valid(b): return not any(map(contains_nonzero_repeat, b))",
        "from sudoku import contains_nonzero_repeat as bad\n"
        "rows_are_valid = lambda b: not any(bad(row) for row in b)",
        """
def rows_are_valid(board):
    seen = set()
    for r, row in enumerate(board):
        for v in row:
            if v and f"{v} in {r}" in seen:
                return False
            seen.add(f"{v} in {r}")
    return True""",
    ],
    "columns_are_valid": [
        """
def columns_are_valid(board):
    places = ([c for row in board for c in range(9) if row[c] == d] for d in range(1, 10))
    return all(len(set(columns)) == len(columns) for columns in places)""",
        REPEAT + "def columns_are_valid(b): return not any(map(contains_nonzero_repeat, zip(*b)))",
        "from sudoku import rows_are_valid\n"
        "def columns_are_valid(b): return rows_are_valid([list(c) for c in zip(*b)])",
        """
N = 9
def columns_are_valid(board):
    seen = [set() for _ in range(N)]
    for row in board:
        for c in range(N):
            if row[c] != 0 and row[c] in seen[c]:
                return False
            seen[c].add(row[c])
    return True""",
    ],
}


@pytest.mark.parametrize(
    "body",
    [
        "return any(values.count(d) > 1 for d in range(1, 10))",
        "return any(v and v in values[:i] for i, v in enumerate(values))",
        "s = sorted(values); return any(a == b != 0 for a, b in zip(s, s[1:]))",
        "decoy = set(values); return any(v and v in values[:i] for i, v in enumerate(values))",
        "seen = set(); return any(values.count(d) > 1 for d in set(range(1, 10)))",
        "return any(v and values.count(v) > 1 for v in set(values))",
        "text = ''.join(map(str, values)); return any(text.count(d) > 1 for d in '123456789')",
        "print(f'{values}'); return any(v and v in values[:i] for i, v in enumerate(values))",
    ],
)
def test_right_results_without_a_working_set_are_partial(body):
    result = checked("contains_nonzero_repeat", f"def contains_nonzero_repeat(values): {body}")
    assert (result.status, result.score, result.mistake) == ("partial", 1.5, "no set")


def test_a_set_that_is_never_reset_is_named_and_shown_on_two_digits():
    result = checked(
        "rows_are_valid",
        """
        def rows_are_valid(board):
            seen = set()
            for row in board:
                for cell in row:
                    if cell in seen:
                        return False
                    if cell:
                        seen.add(cell)
            return True
        """,
    )
    assert result.mistake == "one set for the whole board"
    assert "returned `False`, but should return `True`: no row repeats" in result.message
    assert result._repr_html_().count("[<b>") == 2


@pytest.mark.parametrize("name", ["rows_are_valid", "columns_are_valid"])
def test_overlooking_any_one_cell_is_caught(name):
    lines = "b" if name == "rows_are_valid" else "zip(*b)"
    for r in range(9):
        source = f"""{REPEAT}
def {name}(board):
    b = [row[:] for row in board]
    b[{r}][{r * 4 % 9}] = 0
    return not any(map(contains_nonzero_repeat, {lines}))"""
        assert not survives(find(name), cell(source))


@pytest.mark.parametrize(
    ("name", "body", "mistake"),
    [
        ("missing_digits", "found = {}; found.add(1)", "{} is not a set"),
        ("rows_are_valid", "return len(set(x)) == 9", "list in a set"),
        ("has_only_valid_data", "return set(x) <= set(range(10))", "list in a set"),
        ("has_only_valid_data", "return x[0][0] in '0123456789'", "mixes types"),
        ("has_only_valid_data", "return all(0 <= row <= 9 for row in x)", "mixes types"),
    ],
)
def test_an_error_is_named_by_its_words_and_not_by_its_type(name, body, mistake):
    result = sampled(name, f"def {name}(x): {body}")
    assert (result.status, result.mistake) == ("failed", mistake)


def no_repeat(values):
    return all(values.count(digit) < 2 for digit in range(1, 10))


WRONG = {
    "missing_digits": [
        "v: {d for d in D if v.count(d) % 2 == 0}",
        "v: D - set(v) if 0 in v else set()",
        "v: D - set(v) or []",
    ],
    "has_only_valid_data": [
        "b: all(type(v) is int and str(v) in '0123456789' for v in cells(b))",
        "b: all(not isinstance(v, str) and 0 <= v <= 9 for v in cells(b))",
        "b: all(not v or v in D for v in cells(b))",
    ],
    "contains_nonzero_repeat": [f"u: {test}" for test in NOT_REPEATS],
    "rows_are_valid": [f"b: not any({test} for u in b)" for test in NOT_REPEATS],
    "columns_are_valid": [f"b: not any({test} for u in zip(*b))" for test in NOT_REPEATS],
}
SLIPS = [
    ("missing_digits", "v: sorted(D - set(v))", "++--"),
    ("missing_digits", "v: set(range(10)) - set(v)", "+-+-"),
    ("has_only_valid_data", "b: all(0 <= v <= 9 and v == int(v) for v in cells(b))", "++--"),
    ("has_only_valid_data", "b: set(cells(b)) <= D", "-++-"),
    ("has_only_valid_data", "b: clean(b[:8])", "+++-"),
    ("contains_nonzero_repeat", "v: len(set(v)) < 9", "-+-"),
    ("rows_are_valid", "b: not any(map(repeats, b[:8]))", "++--"),
    ("rows_are_valid", "b: all(len(set(row)) == 9 for row in b)", "-++-"),
    ("rows_are_valid", "b: all(len(set(row)) == 9 for row in b[:8])", "-+--"),
    ("rows_are_valid", "b: not repeats(cells(b))", "+---"),
    ("rows_are_valid", "b: not repeats(b[0])", "+---"),
    ("columns_are_valid", "b: not any(map(repeats, zip(*b[:8])))", "++--"),
    ("columns_are_valid", "b: not any(map(repeats, b))", "----"),
]
TRUTH = {
    "missing_digits": lambda values: {d for d in range(1, 10) if d not in values},
    "has_only_valid_data": lambda b: all(v in range(10) for row in b for v in row),
    "contains_nonzero_repeat": lambda values: not no_repeat(values),
    "rows_are_valid": lambda board: all(map(no_repeat, board)),
    "columns_are_valid": lambda board: all(map(no_repeat, zip(*board, strict=True))),
}


@pytest.mark.parametrize(("name", "idea"), [(n, idea) for n in WRONG for idea in WRONG[n]])
def test_a_wrong_idea_fails_some_case(name, idea):
    assert not passes(name, idea)


@pytest.mark.parametrize(("name", "idea", "met"), SLIPS)
def test_a_slip_keeps_the_requirements_that_it_meets(name, idea, met):
    assert ticks(name, idea) == met


@pytest.mark.parametrize("name", TRUTH)
def test_the_expected_results_are_true(name):
    assert expects(name, TRUTH[name])


def test_a_set_is_seen_in_code_that_counts_blanks_as_repeats():
    source = "def rows_are_valid(board): return all(len(set(row)) == 9 for row in board)"
    result = checked("rows_are_valid", source)
    assert (result.score, result.requirements["technique: uses a set"]) == (1, "met")
