"""Lesson 06's model answers."""

from sudoku import examples
from sudoku.files import data_file
from sudoku.formats import load


def failing_files(judge):
    """The names of the board files on which judge(board) is not the right answer to "valid?"."""
    failures = []
    for name, answers in examples.BOARD_FILES.items():
        board = load(data_file("boards/" + name)).to_lists()
        if judge(board) != answers[0]:
            failures.append(name)
    return failures


def unfinished_rows(board):
    """The numbers, counted from 1, of the rows that have a blank."""
    numbers = []
    for r in range(9):
        has_blank = False
        for c in range(9):
            if board[r][c] == 0:
                has_blank = True
        if has_blank:
            numbers.append(r + 1)
    return numbers


def traps_for_is_valid():
    """Up to eight boards, each made to show up a wrong is_valid."""
    traps = []
    for cells in [
        {(8, 0): 1, (8, 8): 1},  # the last row
        {(0, 8): 1, (8, 8): 1},  # the last column
        {(6, 6): 1, (8, 8): 1},  # the last mini-square
        {(0, 0): 9, (0, 8): 9},  # the last digit
        {(0, 0): 10},  # just too big
        {(0, 0): -1},  # just too small
    ]:
        board = examples.EMPTY.to_lists()
        for (r, c), value in cells.items():
            board[r][c] = value
        traps.append(board)
    return traps


def test_is_solved(is_solved):
    """Assertions that a right is_solved passes and a wrong one does not."""
    assert is_solved(examples.SOLUTION_1.to_lists()), "a solved board"

    board = examples.SOLUTION_1.to_lists()
    board[0][0], board[0][1] = board[0][1], board[0][0]
    assert not is_solved(board), "a swap inside one row and mini-square breaks two columns"

    board = [[0 if cell == 5 else cell for cell in row] for row in examples.SOLUTION_1]
    assert not is_solved(board), "every 5 is missing"
