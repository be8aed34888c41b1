import pytest
import verifier
from learner import cell, checked, find
from sampling import sampled
from test_mutants import unrestricted

from sudoku import Evaluation
from sudoku.checking.exercise import cases_of
from sudoku.checking.marking import settle
from sudoku.feedback.subject import LocalSubject

IMPORTS = "from sudoku import Evaluation, copy_board, first_blank, is_full, is_solved, is_valid\n"

LAST_BLANK = """
import copy
def next9_grids(board):
    blanks = [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]
    if not blanks:
        return None
    r, c = blanks[-1]
    grids = [copy.deepcopy(board) for _ in range(9)]
    for i, grid in enumerate(grids):
        grid[r][c] = 9 - i
    return grids
"""

RIGHT = {
    "ways_to_fill": [
        "def ways_to_fill(board): return 9 ** sum(board, []).count(0)",
        "def ways_to_fill(b): return pow(9, len([v for row in b for v in row if not v]))",
        "import math\ndef ways_to_fill(b): return math.prod(1 if v else 9 for r in b for v in r)",
    ],
    "next9_grids": [
        LAST_BLANK,
        IMPORTS
        + """
def next9_grids(board):
    if is_full(board):
        return None
    r, c = first_blank(board)
    grids = []
    for digit in range(1, 10):
        board[r][c] = digit
        grids.append(copy_board(board))
    board[r][c] = 0
    return grids""",
        """
import random
from sudoku import Grid
def next9_grids(board):
    cells = sum(board, [])
    if 0 in cells:
        i = random.choice([i for i in range(81) if cells[i] == 0])
        flat = [cells[:i] + [d] + cells[i + 1:] for d in random.sample(range(1, 10), 9)]
        return [Grid([f[k:k + 9] for k in range(0, 81, 9)]) for f in flat]""",
    ],
    "evaluate": [
        IMPORTS
        + """
def evaluate(board):
    if is_solved(board):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE if is_valid(board) else Evaluation.ABANDON""",
        IMPORTS
        + """
def evaluate(board):
    legal, full = is_valid(board), first_blank(board) is None
    return Evaluation["ABANDON" if not legal else "ACCEPT" if full else "CONTINUE"]""",
        """
from enum import Enum
from sudoku import Grid
Evaluation = Enum("Evaluation", "ABANDON ACCEPT CONTINUE")
def evaluate(board):
    grid = Grid(board)
    if grid.is_legal() and grid.is_full():
        return Evaluation.ACCEPT
    elif grid.is_legal():
        return Evaluation.CONTINUE
    else:
        return Evaluation.ABANDON""",
    ],
    "legal_children": [
        IMPORTS
        + LAST_BLANK
        + "def legal_children(b): return list(filter(is_valid, next9_grids(b) or []))",
        """
from sudoku import Evaluation, evaluate, is_full, next9_grids
def legal_children(board):
    kept = []
    if not is_full(board):
        for child in next9_grids(board):
            if evaluate(child) in (Evaluation.ACCEPT, Evaluation.CONTINUE):
                kept.append(child)
    return kept""",
        """
from sudoku import Grid
def legal_children(b): return [g for g in Grid(b).next9_grids() or [] if g.is_legal()]""",
    ],
}

NEXT9 = """
def next9_grids(board):
    {guard}
    r, c = first_blank(board)
    grids = []
    for digit in {digits}:
        child = {copy}
        {target}[r][c] = digit
        grids.append(child)
    return grids
"""
PARTS = {
    "guard": "if is_full(board): return None",
    "digits": "range(1, 10)",
    "copy": "copy_board(board)",
    "target": "child",
}


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        ({}, ""),
        ({"copy": "board.copy()"}, "changes its argument"),
        ({"guard": ""}, "uses None"),
        ({"copy": "board[:r] + [board[r][:]] + board[r + 1:]"}, "shares rows"),
    ],
)
def test_one_slip_in_next9_grids_is_named(change, mistake):
    result = checked("next9_grids", IMPORTS + NEXT9.format(**PARTS | change))
    assert (result.mistake, result.status) == (mistake, "failed" if change else "passed")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"digits": "'123456789'"}, "['1', '2'"),
        ({"digits": "[1] * 9"}, "[1, 1, 1"),
        ({"guard": "if is_full(board): return []"}, "should return `None`"),
        ({"guard": "if is_full(board) or not is_valid(board): return None"}, "return a list"),
        ({"target": "child[c][r] = child"}, "child 1"),
    ],
)
def test_an_unlisted_slip_is_described(change, words):
    result = checked("next9_grids", IMPORTS + NEXT9.format(**PARTS | change))
    assert result.status == "failed"
    assert words in result.message


def test_the_method_of_the_packages_grid_may_not_do_the_work():
    source = "from sudoku import Grid\ndef next9_grids(b): return Grid(b).next9_grids()"
    assert checked("next9_grids", source).mistake == "uses the package's answer"


def test_legal_children_is_lent_the_earlier_answers():
    source = f"""{IMPORTS}
def next9_grids(board): ...
def evaluate(board): return Evaluation.ABANDON
def legal_children(b):
    return [c for c in next9_grids(b) or [] if evaluate(c) != Evaluation.ABANDON]"""
    result = sampled("legal_children", source)
    assert result.status == "passed"
    assert "working one in its place" in result.message


IDEAS = f"""{IMPORTS}
from math import log2, prod
from sudoku.exercises.boards import board_with, options
A, Y, K = Evaluation.ABANDON, Evaluation.ACCEPT, Evaluation.CONTINUE
def zeros(b): return sum(b, []).count(0)
def kids(b, digits=range(1, 10)):
    return [board_with({{first_blank(b): d}}, b) for d in digits] if zeros(b) else None
def units(b):
    tops = [(r, c) for r in (0, 3, 6) for c in (0, 3, 6)]
    return [*b, *zip(*b), *([b[r + i // 3][c + i % 3] for i in range(9)] for r, c in tops)]
def sound(u): return len(set(u) - {{0}}) == 9 - u.count(0)
def adds_up(u): return sound(u) if 0 in u else (sum(u), prod(u)) == (45, 362880)
def by_sums(b): return all(map(adds_up, units(b)))
def verdict(legal, b): return A if not legal else K if zeros(b) else Y
def every(b, ok=is_valid, keep=9):
    if not ok(b) or not zeros(b):
        return [b] * ok(b)
    return [s for k in [*filter(ok, kids(b))][:keep] for s in every(k, ok, keep)]
"""


def ticks(name, idea, base=""):
    """A + for each requirement that `lambda idea` earns, and a - for each other, in order."""
    names = cell(f"{base}{IDEAS}{name} = lambda {idea}")
    verdict = settle(unrestricted(find(name)), LocalSubject(names))
    assert verdict.status == "failed"
    return "".join("+" if item.state == "met" else "-" for item in verdict.blocks[0].items)


@pytest.mark.parametrize(
    ("name", "idea", "met"),
    [
        ("ways_to_fill", "b: int(9.0 ** zeros(b))", "+++-+"),
        ("ways_to_fill", "b: 9 ** zeros(b[:8])", "++--+"),
        ("ways_to_fill", "b: 9 ** zeros(b) * is_valid(b)", "++++-"),
        (
            "ways_to_fill",
            "b: 9 ** zeros(b) * (not is_valid(b) or all(options(b).values()))",
            "++++-",
        ),
        ("next9_grids", "b: kids(b, range(9))", "+-++"),
        ("next9_grids", "b: kids(b) if sum(map(sum, b)) < 405 else None", "+-++"),
        ("next9_grids", "b: kids(b) and [[*map(tuple, k)] for k in kids(b)]", "++-+"),
        ("next9_grids", "b: kids(b) and tuple(kids(b))", "++-+"),
        ("next9_grids", "b: kids(b) and [copy_board(b) for _ in range(9)]", "----"),
        ("next9_grids", "b: kids(b) if any(options(b).values()) else None", "+-++"),
        ("evaluate", "b: verdict(by_sums(b), b)", "+-+"),
        ("evaluate", "b: Y if is_valid(b) else A", "++-"),
        ("evaluate", "b: verdict(True, b)", "---"),
        (
            "evaluate",
            "b: verdict(is_valid(b) and (is_full(b) or any(options(b).values())), b)",
            "-+-",
        ),
        *(
            ("evaluate", f"b: verdict(all(map(sound, {two_rules})), b)", "--+")
            for two_rules in ("units(b)[9:]", "units(b)[:18]", "b + units(b)[18:]")
        ),
        (
            "legal_children",
            "b: [k for k in kids(b) or [] if is_valid(k) and all(options(k).values())]",
            "-+++",
        ),
        ("legal_children", "b: [*filter(by_sums, kids(b) or [])]", "++-+"),
        ("legal_children", "b: [k for k in kids(b) or [] if is_valid(k) and zeros(k)]", "+-++"),
        ("legal_children", "b: kids(b) or []", "----"),
    ],
)
def test_a_wrong_idea_earns_the_requirements_that_it_meets(name, idea, met):
    assert ticks(name, idea) == met


def test_the_verifier_agrees_with_every_verdict():
    for case in cases_of(find("evaluate"), 0):
        [board] = case.args
        if_legal = Evaluation.ACCEPT if all(map(all, board)) else Evaluation.CONTINUE
        assert case.expected is (if_legal if verifier.legal(board) else Evaluation.ABANDON)
