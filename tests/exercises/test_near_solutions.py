"""The boards that break a rule, yet pass the tests that people use in place of the rule."""

from collections import Counter
from functools import reduce
from math import prod
from operator import xor
from random import Random

import pytest
import verifier

from sudoku.exercises.boards import KINDS
from sudoku.exercises.shared.near_solutions import fooling_boards

SHORTCUTS = {
    "sum and squares": lambda unit: (sum(unit), sum(digit**2 for digit in unit)),
    "sum and xor": lambda unit: (sum(unit), reduce(xor, unit)),
    "product": prod,
}


def units_in(board):
    corners = [(top, left) for top in (0, 3, 6) for left in (0, 3, 6)]
    squares = [[board[r + i // 3][c + i % 3] for i in range(9)] for r, c in corners]
    return dict(zip(KINDS, (board, list(zip(*board, strict=True)), squares), strict=True))


def broken_kinds(board):
    return [kind for kind, units in units_in(board).items() if any(len(set(u)) < 9 for u in units)]


def fools(shortcut, board):
    units = [unit for units in units_in(board).values() for unit in units]
    return all(shortcut(unit) == shortcut(range(1, 10)) for unit in units)


def boards(seed):
    return [case.args[0] for case in fooling_boards(Random(seed))]


@pytest.mark.parametrize("kinds", [KINDS, *zip(KINDS)])
def test_each_board_has_the_repeat_that_its_case_names(kinds):
    for case in fooling_boards(Random(0), kinds):
        (board,) = case.args
        assert case.expected is verifier.legal(board) is False
        assert case.why.split()[0] in set(kinds) & set(broken_kinds(board))
        assert {f"{board[r][c]}s" for r, c in case.marks} == {case.why.split()[-1]}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shortcut", SHORTCUTS.values(), ids=SHORTCUTS)
def test_each_shortcut_is_fooled_where_it_is_used_for_one_kind_of_unit_alone(shortcut, kind):
    for seed in range(3):
        (board, *_) = (b for b in boards(seed) if broken_kinds(b) == [kind] and fools(shortcut, b))
        assert Counter(sum(board, [])) == dict.fromkeys(range(1, 10), 9)
        assert fools(lambda unit: (min(unit), max(unit)), board)


def test_sum_and_product_are_fooled_together():
    assert any(fools(lambda unit: (sum(unit), prod(unit)), board) for board in boards(0))


def test_there_are_equal_rows_and_equal_cells():
    assert [[5] * 9] * 9 in boards(0)
    assert any(b[0] == b[3] and broken_kinds(b) == ["column"] for b in boards(0))
