from itertools import product

import pytest
import verifier
from learner import checked
from one_liners import NOT_REPEATS, expects, passes, ticks
from sampling import sampled
from test_lesson02 import REPEAT, no_repeat
from test_near_solutions import units_in

CORNER = "def corner_of(spot): return 3 * ((spot - 1) // 3), 3 * ((spot - 1) % 3)\n"
SLICED = f"""{CORNER}
def mini_square(board, spot):
    top, left = corner_of(spot)
    return [row[left:left + 3] for row in board[top:top + 3]]
"""
INDEXED = f"""{CORNER}
def mini_square(board, spot):
    top, left = corner_of(spot)
    mini = [[0] * 3 for _ in range(3)]
    for r in range(3):
        for c in range(3):
            mini[r][c] = board[top + r][left + c]
    return mini
"""
VALID = """
from sudoku import contains_nonzero_repeat
def mini_squares_are_valid(board):
    for spot in range(1, 10):
        values = []
        for row in mini_square(board, spot):
            values.extend(row)
        if contains_nonzero_repeat(values):
            return False
    return True
"""
BY_CORNERS = """
def mini_squares_are_valid(board):
    for top in (0, 3, 6):
        for left in (0, 3, 6):
            seen = set()
            for r in range(top, top + 3):
                for c in range(left, left + 3):
                    if board[r][c] in seen:
                        return False
                    if board[r][c]:
                        seen.add(board[r][c])
    return True
"""

RIGHT = {
    "corner_of": [
        CORNER,
        "def corner_of(s): return [(r, c) for r in (0, 3, 6) for c in (0, 3, 6)][s - 1]",
        "def corner_of(spot): return tuple(3 * n for n in divmod(spot - 1, 3))",
    ],
    "mini_square": [
        SLICED,
        INDEXED,
        """
def mini_square(board, spot):
    thirds = [row[c:c + 3] for c in (0, 3, 6) for row in board]
    start = (spot - 1) % 3 * 9 + (spot - 1) // 3 * 3
    return thirds[start:start + 3]""",
    ],
    "mini_squares_are_valid": [
        SLICED + VALID,
        "from sudoku import mini_square" + VALID,
        BY_CORNERS,
        REPEAT
        + INDEXED
        + """
def mini_squares_are_valid(b):
    return not any(contains_nonzero_repeat(sum(mini_square(b, s + 1), [])) for s in range(9))""",
    ],
    "spot_at": [
        "def spot_at(r, c): return 1 + r - r % 3 + c // 3",
        "def spot_at(r, c): return [[1, 2, 3], [4, 5, 6], [7, 8, 9]][int(r / 3)][int(c / 3)]",
        CORNER
        + """
def spot_at(r, c):
    for spot in range(1, 10):
        top, left = corner_of(spot)
        if top <= r < top + 3 and left <= c < left + 3:
            return spot""",
    ],
    "digits_allowed": [
        """
from sudoku import is_valid
def digits_allowed(board, r, c):
    def fits(digit):
        new = [row[:] for row in board]
        new[r][c] = digit
        return is_valid(new)
    return set(filter(fits, range(1, 10)))""",
        SLICED
        + """
def digits_allowed(board, r, c):
    taken = board[r] + [row[c] for row in board]
    for row in mini_square(board, r // 3 * 3 + c // 3 + 1):
        taken.extend(row)
    return set(range(1, 10)) - set(taken)""",
        """
def digits_allowed(board, r, c):
    left = set(range(1, 10))
    for i in range(9):
        left -= {board[r][i], board[i][c], board[r - r % 3 + i // 3][c - c % 3 + i % 3]}
    return left""",
    ],
}

FROM_0 = VALID.replace("range(1, 10)", "range(9)")


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (BY_CORNERS.replace("(0, 3, 6)", "range(3)"), "offsets 0, 1, 2 in place of 0, 3, 6"),
        (
            BY_CORNERS.replace("top + 3):", "top + 3):\n                seen = set()"),
            "set is reset for each row of a mini-square",
        ),
    ],
)
def test_wrong_answers_are_named(source, mistake):
    result = checked("mini_squares_are_valid", source)
    assert (result.status, result.mistake) == ("failed", mistake)


def test_one_row_used_three_times_is_shown_on_a_board_with_digits():
    source = """
def mini_square(board, spot):
    out = [[0] * 3] * 3
    for i, j in [(i, j) for i in range(3) for j in range(3)]:
        out[i][j] = board[(spot - 1) // 3 * 3 + i][(spot - 1) % 3 * 3 + j]
    return out"""
    assert "returned the wrong cells" in checked("mini_square", source).message


def test_spot_0_that_is_sliced_off_the_board_fails():
    assert checked("mini_squares_are_valid", SLICED + FROM_0).status == "failed"


def test_spot_0_that_wraps_round_passes_with_a_tip():
    lucky = sampled("mini_squares_are_valid", INDEXED + FROM_0)
    assert lucky.status == "passed"
    assert "by luck" in lucky.message
    assert "by luck" not in sampled("mini_squares_are_valid", INDEXED + VALID).message


def test_right_results_without_a_set_are_partial():
    source = BY_CORNERS.replace("set()", "[]").replace("add", "append")
    result = sampled("mini_squares_are_valid", source)
    assert (result.status, result.mistake) == ("partial", "no set")


def test_a_wrong_corner_costs_points_only_once():
    source = SLICED.replace("(spot - 1)", "spot") + VALID
    assert checked("corner_of", source).status == "failed"
    for name in ("mini_square", "mini_squares_are_valid"):
        result = checked(name, source)
        assert result.status == "passed"
        assert "check(corner_of)" in result.message


def allowed(board, r, c):
    assert verifier.legal(board) and board[r][c] == 0
    near = [p for p in product(range(9), repeat=2) if verifier.share_a_unit(p, (r, c), 9)]
    return set(range(1, 10)) - {board[i][j] for i, j in near}


WRONG = {
    "mini_squares_are_valid": [f"b: not any({test} for u in squares(b))" for test in NOT_REPEATS],
    "digits_allowed": [
        "b, r, c: D - set(b[r] + column(b, c) + around(b, b.index(b[r]), c))",
        "b, r, c: s if len(s := D - set(b[r] + column(b, c))) < 2 else options(b)[r, c]",
    ],
}
SLIPS = [
    ("corner_of", "s: [(s - 1) // 3 * 3, (s - 1) % 3 * 3]", "++-"),
    ("corner_of", "s: (s // 3 * 3, (s - 1) % 3 * 3)", "-+-"),
    ("mini_square", "b, s: [r[(s - 1) % 3 * 3:][:3] for r in b if b.index(r) // 3 == (s - 1) // 3]",
     "++---"),
    ("mini_square", "b, s: [tuple(r[(s - 1) % 3 * 3:][:3]) for r in b[(s - 1) // 3 * 3:][:3]]",
     "++++-"),
    ("mini_square", "b, s: [r[(s - 1) % 3:][:3] for r in b[(s - 1) // 3 * 3:][:3]]", "++---"),
    ("mini_square", "b, s: [r[:3] for r in b[:3]]", "-----"),
    ("mini_square", "b, s: [r[(s - 1) % 3:][:3] for r in b[(s - 1) // 3:][:3]]", "+----"),
    ("mini_squares_are_valid", "b: not any(map(repeats, squares(b)[:8]))", "++--"),
    ("spot_at", "r, c: r // 3 + c // 3 + 1", "+--"),
    ("digits_allowed", "b, r, c: D - set(b[r] + column(b, c))", "++--+"),
    ("digits_allowed", "b, r, c: list(D - set(b[r] + column(b, c) + around(b, r, c)))", "++++-"),
    ("digits_allowed", "b, r, c: D - {9, *b[r], *column(b, c), *around(b, r, c)}", "+++--"),
    ("digits_allowed", "b, r, c: D - set(cells(b))", "-----"),
]  # fmt: skip
TRUTH = {
    "mini_squares_are_valid": lambda b: all(map(no_repeat, units_in(b)["mini-square"])),
    "digits_allowed": allowed,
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
