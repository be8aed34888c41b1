"""Lesson 10's model answers."""

from sudoku.backtracking import Evaluation, evaluate
from sudoku.grid import next9_grids


def count_zeros(values):
    """How many of the values are 0, found by recursion."""
    if len(values) == 0:
        return 0
    in_the_rest = count_zeros(values[1:])
    if values[0] == 0:
        return in_the_rest + 1
    return in_the_rest


def count_leaves(tree):
    """How many leaves the tree has. A tree is the list of its children."""
    if len(tree) == 0:
        return 1
    total = 0
    for child in tree:
        total += count_leaves(child)
    return total


def solve_recurse(board, solutions):
    """Append every solution of the board to `solutions`."""
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        solutions.append(board)
    elif verdict == Evaluation.CONTINUE:
        for child in next9_grids(board):
            solve_recurse(child, solutions)


def first_solution(board):
    """One solution of the board, or None when it has none."""
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        return board
    if verdict == Evaluation.CONTINUE:
        for child in next9_grids(board):
            found = first_solution(child)
            if found is not None:
                return found
    return None
