"""Lesson 09's model answers."""

from sudoku.backtracking import Evaluation
from sudoku.grid import copy_board, first_blank
from sudoku.rules import is_full, is_valid


def ways_to_fill(board):
    """How many ways there are to put a digit in every blank, legal or not."""
    ways = 1
    for row in board:
        ways *= 9 ** row.count(0)
    return ways


def next9_grids(board):
    """Nine new boards, with the first blank set to 1, 2, ... 9. None when there is no blank."""
    blank = first_blank(board)
    if blank is None:
        return None
    r, c = blank
    children = []
    for digit in range(1, 10):
        child = copy_board(board)
        child[r][c] = digit
        children.append(child)
    return children


def evaluate(board):
    """ABANDON an illegal board, ACCEPT a legal full one, and CONTINUE with any other."""
    if not is_valid(board):
        return Evaluation.ABANDON
    if is_full(board):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE


def legal_children(board):
    """The children of the board that break no rule."""
    grids = next9_grids(board)
    if grids is None:
        return []
    return [child for child in grids if evaluate(child) != Evaluation.ABANDON]
