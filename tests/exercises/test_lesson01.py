import pytest
from learner import checked, find
from one_liners import passes, ticks

from sudoku.checking.exercise import cases_of

COPY = "def copy_board(board): return [row[:] for row in board]\n"

RIGHT = {
    "read_row": [
        "def read_row(text): return [0 if ch == '.' else int(ch) for ch in text]",
        "def read_row(line): return ['.123456789'.index(ch) for ch in line]",
        """
def read_row(text):
    row = [0] * 9
    for i, ch in enumerate(text):
        if ch.isdigit():
            row[i] = ord(ch) - ord("0")
    return row""",
    ],
    "is_full": [
        "def is_full(board): return all(0 not in row for row in board)",
        "def is_full(board): return min(map(min, board)) >= 1",
        """
def is_full(board):
    filled = 0
    for r in range(9):
        for c in range(9):
            if 1 <= board[r][c] <= 9:
                filled += 1
    return filled == 81""",
        """
def first_blank(board):
    return next(((r, row.index(0)) for r, row in enumerate(board) if 0 in row), None)
def is_full(board):
    return first_blank(board) is None""",
    ],
    "first_blank": [
        """
def first_blank(board):
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                return (r, c)""",
        """
def first_blank(board):
    cells = sum(board, [])
    return divmod(cells.index(0), 9) if 0 in cells else None""",
        """
from sudoku import is_full
def first_blank(board):
    if is_full(board):
        return None
    return [(r, c) for r, row in enumerate(board) for c, v in enumerate(row) if not v][0]""",
    ],
    "copy_board": [
        COPY,
        "import copy\ndef copy_board(board): return copy.deepcopy(board)",
        """
def copy_board(board):
    new = [[0] * 9 for _ in range(9)]
    for r in range(9):
        for c in range(9):
            new[r][c] = board[r][c]
    return new""",
    ],
    "with_digit": [
        COPY + "def with_digit(b, r, c, d):\n b = copy_board(b)\n b[r][c] = d\n return b",
        """
from sudoku import Grid
def with_digit(board, r, c, digit):
    new = Grid(board).to_lists()
    new[r][c] = digit
    return new""",
        """
def with_digit(board, r, c, digit):
    return [[digit if (i, j) == (r, c) else board[i][j] for j in range(9)] for i in range(9)]""",
    ],
    "same_board": [
        "def same_board(a, b): return [list(row) for row in a] == [list(row) for row in b]",
        "from sudoku import Grid\ndef same_board(a, b): return Grid(a) == Grid(b)",
        "from sudoku import copy_board as new\ndef same_board(a, b): return new(a) == new(b)",
        """
def same_board(a, b):
    for r, row in enumerate(a):
        for c, cell in enumerate(row):
            if cell != b[r][c]:
                return False
    return True""",
    ],
}

EACH_CELL = "for r in range(9):\n  for c in range(9):\n   "

WRONG = [
    ("is_full(b)", EACH_CELL + "ok = b[r][c] != 0\n return ok", "only the last one counts"),
    (
        "is_full(b)",
        EACH_CELL + "if b[r][c] == '0': return False\n return True",
        "compares different types",
    ),
    ("is_full(b)", EACH_CELL + "return b[r][c] != 0", "returns on the first pass"),
    ("is_full(b)", "return all(0 not in b[r] for r in range(8))", "cells are never read"),
    ("is_full(b)", "print(all(map(all, b)))", "prints in place of returning"),
    ("first_blank(b)", EACH_CELL + "if b[r][c] == '.': return r, c", "compares different types"),
    ("first_blank(b)", EACH_CELL + "if not b[r][c]: print(r, c)", "prints in place of returning"),
    (
        "with_digit(b, r, c, d)",
        "new = [row[:] for row in b]\n b[r][c] = d\n return new",
        "changes its argument",
    ),
    (
        "with_digit(b, r, c, d)",
        "new = b[:]\n new[r] = b[r][:]\n new[r][c] = d\n return new",
        "shares rows",
    ),
    ("copy_board(b)", "return b.copy()", "shares rows"),
    ("same_board(a, b)", "return a is b", "compares identity"),
]


@pytest.mark.parametrize(("head", "body", "mistake"), WRONG)
def test_wrong_answers_are_named(head, body, mistake):
    result = checked(head.partition("(")[0], f"def {head}:\n {body}")
    assert (result.status, result.mistake) == ("failed", mistake)


def test_a_shallow_copy_board_costs_points_only_once():
    source = RIGHT["with_digit"][0].replace("[row[:] for row in board]", "board[:]")
    result = checked("with_digit", source)
    assert result.status == "passed"
    assert "check(copy_board)" in result.message


def test_same_board_shows_both_boards_and_the_call_as_it_was_made():
    result = checked("same_board", "def same_board(a, b): return a == b")
    assert "Grid(" in result.blocks[0]
    assert result._repr_html_().count("<table") == 2


def test_the_packages_reader_does_not_earn_read_row():
    source = "from sudoku import Grid\ndef read_row(text): return list(Grid([text] * 9)[0])"
    assert checked("read_row", source).mistake == "uses the package's answer"


def test_to_lists_on_a_list_is_named():
    result = checked("same_board", "def same_board(a, b): return a.to_lists() == b")
    assert result.mistake == "no such attribute"


HELPERS = """
kept = []
def keep(rows):
    kept[:] = rows
    return kept
def put(b, r, c, d): return [[*x[:c], d, *x[c + 1:]] if i == r else x[:] for i, x in enumerate(b)]
"""


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("is_full", "b: all(row.count(0) != 1 for row in b) and cells(b).count(0) < 36"),
        ("first_blank", "b: min(options(b), default=None) if is_valid(b) else None"),
        ("is_full", "b: sum(cells(b)) == 405 or all(cells(b))"),
        ("first_blank", "b: min((p for p in options(b) if sum(b[p[0]]) != 45), default=None)"),
        ("copy_board", "b: [row[:] if any(row) else row for row in b]"),
        ("with_digit", "b, r, c, d: [put([x], 0, c, d)[0] if x == b[r] else x[:] for x in b]"),
        ("with_digit", "b, r, c, d: b if b[r][c] == d else put(b, r, c, d)"),
        ("same_board", "a, b: sorted(map(list, a)) == sorted(map(list, b))"),
        ("same_board", "a, b: [*filter(None, cells(a))] == [*filter(None, cells(b))]"),
        ("same_board", "a, b: cells(a) == cells(b) and is_valid(a)"),
    ],
)
def test_a_wrong_idea_fails(name, idea):
    assert not passes(name, idea, HELPERS)


@pytest.mark.parametrize(
    ("name", "slip", "met"),
    [
        ("read_row", "t: [0 if ch == '.' else ch for ch in t]", "+--"),
        ("read_row", "t: tuple(map(int, t.replace('.', '0')))", "++-"),
        ("is_full", "b: all(map(all, b[:8]))", "+-+"),
        ("is_full", "b: all(map(all, b)) and is_valid(b)", "++-"),
        ("is_full", "b: b[0][0] != 0", "---"),
        ("first_blank", "b: min(options(b), default=(-1, -1))", "++-+"),
        ("first_blank", "b: min(options(b))[::-1] if options(b) else None", "+++-"),
        ("first_blank", "b: min(map(list, options(b)), default=None)", "+++-"),
        ("copy_board", "b: b[:]", "+--"),
        ("copy_board", "b: keep(map(list, b))", "+--"),
        ("copy_board", "b: b", "---"),
        ("with_digit", "b, r, c, d: put(b, r, c, b[r][c] or d)", "+--+"),
        ("with_digit", "b, r, c, d: [*map(tuple, put(b, r, c, d))]", "+++-"),
        ("same_board", "a, b: a == b", "+-+"),
        ("same_board", "a, b: cells(a[:8]) == cells(b[:8])", "++-"),
    ],
)
def test_a_slip_keeps_the_requirements_that_it_meets(name, slip, met):
    assert ticks(name, slip, HELPERS) == met


def test_two_boards_are_expected_to_be_the_same_only_when_they_are_equal():
    for case in cases_of(find("same_board"), 0):
        assert case.expected is (case.args[0] == case.args[1])
