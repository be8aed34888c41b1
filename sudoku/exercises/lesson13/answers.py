"""Lesson 13's model answers."""

from sudoku.engine import count_solutions
from sudoku.grid import copy_board


def is_proper(board):
    """True when the board has exactly one solution."""
    return count_solutions(board) == 1


def can_spare(puzzle, r, c):
    """True when the puzzle is still proper without the given at puzzle[r][c]."""
    trial = copy_board(puzzle)
    trial[r][c] = 0
    return is_proper(trial)


def dig(answer, order):
    """A new puzzle: the answer, less each cell in the order that could be spared."""
    puzzle = copy_board(answer)
    for r, c in order:
        if can_spare(puzzle, r, c):
            puzzle[r][c] = 0
    return puzzle


def is_minimal(board):
    """True when the board is proper and can spare none of its givens."""
    givens = [(r, c) for r in range(9) for c in range(9) if board[r][c] != 0]
    return is_proper(board) and not any(can_spare(board, r, c) for r, c in givens)


def dig_pairs(answer, order):
    """Like dig, but each cell goes together with its opposite, or not at all."""
    puzzle = copy_board(answer)
    for r, c in order:
        trial = copy_board(puzzle)
        trial[r][c] = 0
        trial[8 - r][8 - c] = 0
        if is_proper(trial):
            puzzle = trial
    return puzzle
