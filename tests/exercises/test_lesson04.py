import pytest
import verifier
from learner import checked
from one_liners import NOT_REPEATS, expects, passes, ticks
from sampling import sampled

HELPERS = """
from sudoku import columns_are_valid, has_only_valid_data, mini_squares_are_valid, rows_are_valid
"""
CALLS = [
    "has_only_valid_data(board)",
    "rows_are_valid(board)",
    "columns_are_valid(board)",
    "mini_squares_are_valid(board)",
]
CHAIN = " and ".join(CALLS)

# As it is written by someone who has not met the helpers.
ALL_IN_ONE = """
def is_valid(board):
    for r in range(9):
        for c in range(9):
            if board[r][c] not in range(10):
                return False
    for r in range(9):
        in_row, in_column = set(), set()
        for c in range(9):
            if board[r][c] != 0 and board[r][c] in in_row:
                return False
            if board[c][r] != 0 and board[c][r] in in_column:
                return False
            in_row.add(board[r][c])
            in_column.add(board[c][r])
    for top in (0, 3, 6):
        for left in (0, 3, 6):
            seen = set()
            for r in range(top, top + 3):
                pass
                for c in range(left, left + 3):
                    if board[r][c] != 0 and board[r][c] in seen:
                        return False
                    seen.add(board[r][c])
    return True
"""

RIGHT = {
    "is_corner": [
        "def is_corner(r, c): return r in (0, 8) and c in (0, 8)",
        "def is_corner(r, c): return {r, c} <= {0, 8}",
        "def is_corner(r, c): return not (r % 8 or c % 8)",
    ],
    "can_clash": [
        """
def can_clash(a, b):
    (r1, c1), (r2, c2) = a, b
    return (r1 == r2 or c1 == c2 or (r1 // 3, c1 // 3) == (r2 // 3, c2 // 3)) and not a == b""",
        """
def units(r, c): return {("row", r), ("column", c), (r // 3, c // 3)}
def can_clash(a, b): return len(units(*a) & units(*b)) in (1, 2)""",
        """
def can_clash(a, b):
    pairs = list(zip(a, b))
    return a != b and (any(x == y for x, y in pairs) or all(x // 3 == y // 3 for x, y in pairs))""",
    ],
    "is_digit": [
        "def is_digit(cell): return cell in range(1, 10)",
        "def is_digit(cell): return type(cell) == int and cell > 0 and cell < 10",
        "def is_digit(cell): return not (isinstance(cell, str) or cell < 1 or cell > 9)",
    ],
    "has_full_row": [
        "def has_full_row(board): return any(0 not in row for row in board)",
        "def has_full_row(board): return not all([0 in row for row in board])",
        "def full(row): return all(row)\ndef has_full_row(board): return any(map(full, board))",
    ],
    "is_valid": [
        f"{HELPERS}def is_valid(board): return all([{', '.join(CALLS)}])",
        f"""{HELPERS}
RULES = [has_only_valid_data, rows_are_valid, columns_are_valid, mini_squares_are_valid]
def is_valid(board): return all(rule(board) for rule in RULES)""",
        f"""{HELPERS}
def is_valid(board):
    if not {CALLS[0]}:
        return False
    return {" and ".join(CALLS[1:])}""",
        """
def is_valid(board):
    def units():
        yield from board
        yield from zip(*board)
        for r in (0, 3, 6):
            for c in (0, 3, 6):
                yield sum((row[c:c + 3] for row in board[r:r + 3]), [])
    clean = lambda: set(sum(board, [])) <= set(range(10))
    return clean() and all(len({0, *unit}) + unit.count(0) == 10 for unit in units())""",
    ],
}


def is_valid(*body, check=sampled):
    return check("is_valid", HELPERS + "\n    ".join(["def is_valid(board):", *body]))


@pytest.mark.parametrize(
    "body",
    [
        [f"return ({CHAIN}) == True"],
        [f"if {CHAIN}:", "    return True", "else:", "    return False"],
        [*(f"if not {call}: return False" for call in CALLS), "return True"],
        [
            *(f"{' ' * depth}if {call}:" for depth, call in enumerate(CALLS)),
            "    return True",
            "return False",
        ],
    ],
)
def test_the_long_way_round_earns_half(body):
    result = is_valid(*body)
    assert (result.status, result.score, result.mistake) == ("partial", 2, "no boolean zen")


def test_doing_it_all_in_one_function_earns_half():
    result = sampled("is_valid", ALL_IN_ONE)
    assert (result.status, result.mistake) == ("partial", "no helpers")


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        (f"print({CHAIN})", "prints in place of returning"),
        (f"return {', '.join(CALLS)}", "result is not a bool"),
        ("import sudoku; return sudoku.solve(board) is not None", "uses the package's answer"),
    ],
)
def test_mistakes_in_the_chain_are_named(body, mistake):
    result = is_valid(body, check=checked)
    assert (result.status, result.mistake) == ("failed", mistake)


def test_a_set_that_is_reset_for_each_row_of_a_mini_square_is_asked_about():
    result = checked("is_valid", ALL_IN_ONE.replace("pass", "seen = set()"))
    assert "each row of three separately?" in result.message


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "is_corner",
            "def is_corner(r, c):\n if r not in (0, 8): return False\n return c in (0, 8)",
        ),
        ("is_digit", "def is_digit(x): return 0 < x < 10 if type(x) is int else False"),
        (
            "has_full_row",
            "def has_full_row(b):\n for row in b:\n  if all(row): return True\n return False",
        ),
    ],
)
def test_an_if_or_a_loop_where_none_was_allowed_is_partial(name, source):
    assert checked(name, source).status == "partial"


def test_a_helper_without_its_parentheses_is_named():
    assert is_valid("return rows_are_valid").mistake == "function is named but not called"


def test_a_generator_taken_for_a_condition_is_named():
    source = "def has_full_row(board): return any((c != 0 for c in row) for row in board)"
    assert checked("has_full_row", source).mistake == "collection used as a condition"


def test_positions_compared_with_is_are_asked_about():
    source = """
    def can_clash(a, b):
        square = (a[0] // 3, a[1] // 3) == (b[0] // 3, b[1] // 3)
        return a is not b and (a[0] == b[0] or a[1] == b[1] or square)"""
    assert checked("can_clash", source).mistake == "compares identity"


WRONG = {
    "is_digit": ["v: isinstance(v, int) and str(v) in '123456789'"],
    "has_full_row": [
        "b: any(sum(row) >= 45 for row in b)",
        "b: sum(map(all, b)) % 2 == 1",
        "b: 0 not in max(b, key=sum)",
        "b: 0 not in max(b, key=lambda row: len(set(row) - {0}))",
    ],
    "is_valid": [
        "b: clean(b) and not any(map(repeats, units(b))) and all(options(b).values())",
        *(f"b: clean(b) and not any({test} for u in units(b))" for test in NOT_REPEATS),
        "b: all(not v or v in D for v in cells(b)) and not any(map(repeats, units(b)))",
    ],
}
SLIPS = [
    ("is_corner", "r, c: r == 0 or r == 8 and c == 0 or c == 8", "+-"),
    ("can_clash", "a, b: a != b and (a[0] == b[0] or a[1] == b[1])", "++-++"),
    ("can_clash", "a, b: a != b", "-----"),
    ("is_digit", "v: 1 <= v <= 9", "++-"),
    ("is_digit", "v: isinstance(v, int)", "---"),
    ("is_digit", "v: isinstance(v, int) and v > 0", "--+"),
    ("is_digit", "v: v in range(1, 9)", "-++"),
    ("has_full_row", "b: any(set(row) == D for row in b)", "++-"),
    ("has_full_row", "b: all(map(all, b))", "---"),
    ("is_valid", "b: not any(map(repeats, units(b)))", "-++++"),
    ("is_valid", "b: clean(b) and not any(map(repeats, units(b)[:18]))", "+++-+"),
    ("is_valid", "b: clean(b) and all(len(set(u)) == 9 for u in units(b))", "+----"),
]
TRUTH = {
    "can_clash": lambda a, b: a != b and verifier.share_a_unit(a, b, 9),
    "has_full_row": lambda board: any(map(all, board)),
    "is_valid": verifier.legal,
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
