from collections import Counter

import pytest
import verifier
from learner import checked
from one_liners import expects, passes, ticks
from sampling import sampled

GIVEN = """
from collections import Counter, defaultdict
from sudoku import count_digits, is_full, is_valid
DIGITS = range(1, 10)
"""


def solved(body, before=""):
    lines = "".join(f"    {line}\n" for line in body.strip().splitlines())
    return f"{GIVEN}{before}\ndef is_solved(board):\n    cells = sum(board, [])\n{lines}"


def valid_and(body, before=""):
    return solved(f"if not is_valid(board): return False\n{body.strip()}", before)


OWN_IS_VALID = """
CORNERS = {s: ((s - 1) // 3 * 3, (s - 1) % 3 * 3) for s in DIGITS}
def is_valid(board):
    offset = {s: (s - 1) % 3 * 3 for s in DIGITS}
    in_square = {s: set() for s in DIGITS}
    for s, (top, _) in CORNERS.items():
        square = sum((row[offset[s]:offset[s] + 3] for row in board[top:top + 3]), [])
        in_square[s].update(square)
        for unit in (square, board[s - 1], [row[s - 1] for row in board]):
            times = dict.fromkeys(range(10), 0)
            for v in unit:
                if v not in times or (v and times[v] > 0):
                    return False
                times[v] += 1
    return True
"""

RIGHT = {
    "blanks_per_row": [
        "def blanks_per_row(board): return {r + 1: board[r].count(0) for r in range(9)}",
        "def blanks_per_row(b): return dict(zip(range(9, 0, -1), [r.count(0) for r in b[::-1]]))",
        """
def blanks_per_row(board):
    blanks = {}
    for r in range(1, 10):
        blanks[r] = 0
        for cell in board[r - 1]:
            blanks[r] += cell == 0
    return blanks""",
    ],
    "count_digits": [
        "from collections import Counter\n"
        "def count_digits(b): return Counter(v for row in b for v in row if v)",
        "def count_digits(b): return {d: sum(row.count(d) for row in b) for d in range(1, 10)}",
        """
from collections import defaultdict
def count_digits(board):
    counts = defaultdict(int)
    for row in board:
        for cell in row:
            counts[cell] += 1
    counts.pop(0, None)
    return counts""",
    ],
    "still_needed": [
        "from collections import Counter\n"
        "def still_needed(c): return Counter(dict.fromkeys(range(1, 10), 9)) - Counter(c)",
        "def still_needed(c): return {d: 9 - c.get(d, 0) for d in range(1, 10) if c.get(d) != 9}",
        """
def still_needed(counts):
    needed = dict.fromkeys(range(1, 10), 9)
    for digit, count in counts.items():
        needed[digit] -= count
        if needed[digit] == 0:
            del needed[digit]
    return needed""",
    ],
    "is_solved": [
        solved("return is_valid(board) and count_digits(board) == dict.fromkeys(DIGITS, 9)"),
        solved("return list(Counter(filter(None, cells)).values()) == [9] * 9 and is_valid(board)"),
        solved("""
counts = {}
for cell in cells:
    if cell in counts:
        counts[cell] += 1
    else:
        counts[cell] = 1
for digit in DIGITS:
    if digit not in counts or counts[digit] < 9:
        return False
return is_valid(board)"""),
    ],
}

OTHER_MAPS = {
    "string keys": valid_and(
        "c = Counter(map(str, cells))\nreturn all(c[d] == 9 for d in '123456789')"
    ),
    "defaultdict": valid_and(
        "c = defaultdict(int)\nfor v in cells: c[v] += 1\nreturn min(c[d] for d in DIGITS) >= 9"
    ),
    "countdown": valid_and(
        "left = dict.fromkeys(range(10), 9)\nfor v in cells: left[v] -= 1\n"
        "return all(left[d] <= 0 for d in DIGITS)"
    ),
    "countdown with get": valid_and(
        "left = {}\nfor v in cells: left[v] = left.get(v, 9) - 1\n"
        "return all(left.get(d) == 0 for d in DIGITS)"
    ),
    "Counter subtraction": valid_and("return not Counter([*DIGITS] * 9) - Counter(cells)"),
    "two Counters": valid_and("return Counter([*DIGITS] * 9) == Counter(cells)"),
    "comprehension": valid_and("return set({d: cells.count(d) for d in DIGITS}.values()) == {9}"),
    "zip": valid_and("return set(dict(zip(DIGITS, map(cells.count, DIGITS))).values()) == {9}"),
    "places": valid_and(
        "at = defaultdict(list)\nfor i, v in enumerate(cells): at[v].append(i)\n"
        "return all(len(at[d]) == 9 for d in DIGITS)"
    ),
    "total of the counts": valid_and("return sum(count_digits(board).values()) == 81"),
    "own helpers": valid_and(
        "return not short(tally(cells))",
        "def tally(v): return dict(Counter(v))\n"
        "def short(c): return [d for d in DIGITS if c.get(d, 0) < 9]",
    ),
    "a global that is cleared": valid_and(
        "counts.clear()\nfor v in cells: counts[v] = counts.get(v, 0) + 1\nreturn counts == TARGET",
        "counts = dict.fromkeys(DIGITS, 9)\nTARGET = dict(counts)",
    ),
}


@pytest.mark.parametrize("source", OTHER_MAPS.values(), ids=OTHER_MAPS)
def test_any_map_of_counts_will_do(source):
    result = sampled("is_solved", source)
    assert result.status == "passed", result


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (valid_and("return is_full(board)"), "No map"),
        (valid_and("return all(cells.count(d) == 9 for d in DIGITS)"), "No map"),
        (valid_and("return sum(cells) == 405"), "No map"),
        (valid_and("c = [0] * 10\nfor v in cells: c[v] += 1\nreturn c[1:] == [9] * 9"), "No map"),
        (valid_and("counts = {}\nreturn 0 not in cells"), "No map"),
        (valid_and("seen = {v: True for v in cells}\nreturn 0 not in seen"), "No map"),
        (valid_and("return 0 not in cells", OWN_IS_VALID), "No map"),
        (valid_and("counts = count_digits(board)\nreturn is_full(board)"), "does not depend"),
        (valid_and("print(Counter(cells))\nreturn 0 not in cells"), "does not depend"),
        (valid_and("return 0 not in Counter(cells)"), "does not depend"),
        (
            valid_and("c = {d: cells.count(d) for d in DIGITS}\nreturn all(cells)"),
            "does not depend",
        ),
        (valid_and("return all(cells) or Counter(cells)[1] == 99"), "No map"),
    ],
)
def test_right_results_without_a_working_map_earn_half(source, reason):
    result = sampled("is_solved", source)
    assert (result.status, result.score, result.mistake) == ("partial", 2, "no map")
    assert reason in result.message


def test_the_long_way_round_earns_half():
    body = "if count_digits(board) == dict.fromkeys(DIGITS, 9): return True\nreturn False"
    assert sampled("is_solved", valid_and(body)).mistake == "no boolean zen"


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (
            valid_and("return all(n == 9 for n in Counter(cells).values())"),
            "counts the blank as a digit",
        ),
        (solved("return count_digits(board) == dict.fromkeys(DIGITS, 9)"), "never calls is_valid"),
        (
            valid_and("return all(n == 9 for n in count_digits(board).values())"),
            "looks only at the digits that occur",
        ),
        (valid_and("for v in cells: full = v != 0\nreturn full"), "only the last one counts"),
    ],
)
def test_mistakes_as_students_write_them_are_named(source, mistake):
    result = checked("is_solved", source)
    assert (result.status, result.mistake) == ("failed", mistake)


def test_a_fault_in_count_digits_costs_once():
    result = sampled("is_solved", RIGHT["is_solved"][0] + "def count_digits(board): return {}")
    assert result.status == "passed"
    assert "check(count_digits)" in result.message


@pytest.mark.parametrize(
    "result",
    [
        "[cells.count(d) for d in range(10)]",
        "{d: float(cells.count(d)) for d in range(1, 10)}",
        "{d: cells.count(d) for d in range(1, 11)}",
        "{d: min(9, cells.count(d)) for d in range(1, 10)}",
    ],
)
def test_counts_are_ints_in_a_dict_of_digits(result):
    source = f"def count_digits(board):\n cells = sum(board, [])\n return {result}"
    assert checked("count_digits", source).status == "failed"


WRONG = {
    "blanks_per_row": ["b: {r + 1: 9 - len(set(b[r]) - {0}) for r in range(9)}"],
    "count_digits": ["b: {v: n for v, n in Counter(cells(b)).most_common(9) if v}"],
    "still_needed": [
        "c: {d: 9 - c.get(d, 0) for d in D if c.get(d) != 9 and set(c.values()) != {9}}"
    ],
    "is_solved": [
        "b: nine_of_each(b) and all(sum(u) == 45 for u in units(b))",
        "b: nine_of_each(b) and all(prod(u) == 362880 for u in units(b))",
        "b: clean(b) and all((sum(u), prod(u)) == (45, 362880) for u in units(b))",
        "b: all(set(map(str, u)) == set('123456789') for u in units(b))",
    ],
}
SLIPS = [
    ("blanks_per_row", "b: {r: b[r].count(0) for r in range(9)}", "++-"),
    ("blanks_per_row", "b: {b.index(row) + 1: row.count(0) for row in b}", "++-"),
    ("count_digits", "b: Counter(cells(b))", "-+-"),
    ("count_digits", "b: Counter(filter(None, cells(b[:8])))", "+--"),
    ("still_needed", "c: {d: 9 - n for d, n in c.items() if n < 9}", "+-+-"),
    ("still_needed", "c: {d: 9 - c.get(d, 0) for d in D}", "++--"),
    ("is_solved", "b: all(map(all, b))", "-----"),
    ("is_solved", "b: nine_of_each(b)", "++--+"),
    ("is_solved", "b: is_valid(b) and set(count_digits(b).values()) <= {9}", "+-+++"),
]
TRUTH = {
    "blanks_per_row": lambda board: {r + 1: board[r].count(0) for r in range(9)},
    "count_digits": lambda board: Counter(v for row in board for v in row if v),
    "still_needed": lambda c: {d: 9 - c.get(d, 0) for d in range(1, 10) if c.get(d) != 9},
    "is_solved": lambda board: verifier.legal(board) and all(map(all, board)),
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


def test_one_dict_for_every_call_is_not_a_new_dict():
    source = """
    def still_needed(counts, needed={}):
        needed.clear()
        needed.update({d: 9 - counts.get(d, 0) for d in range(1, 10) if counts.get(d) != 9})
        return needed"""
    result = checked("still_needed", source)
    assert result.score == 1.5 and "not a new one" in result.message
