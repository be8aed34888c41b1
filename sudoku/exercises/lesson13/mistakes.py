"""Mistakes in lesson 13's exercises."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sudoku.checking import Mistake
from sudoku.engine import count_solutions
from sudoku.exercises.boards import erased
from sudoku.geometry import Board, Lists, Position, positions
from sudoku.grid import copy_board
from sudoku.rules import is_valid

Order = Sequence[Position]


def _has_one(board: Board) -> bool:
    return 0 < count_solutions(board) < 2


PROPER = (
    Mistake(
        "one solution confused with at least one",
        "You accept every board that can be solved, even one with several solutions. How far do "
        "you have to count to know that there is only one? What do you compare the count with?",
        (lambda board: count_solutions(board) > 0,),
    ),
    Mistake(
        "valid confused with proper",
        "You accept every board that breaks no rule. Does that tell you how many ways there are "
        "to finish it?",
        (lambda board: is_valid(board),),
    ),
    Mistake(
        "counts every solution",
        "Your code does not finish on a board that has a huge number of solutions. After how many "
        "solutions do you already know the answer?",
        (lambda board: count_solutions(board, limit=None) == 1,),
    ),
)


def _returns_before_restoring(puzzle: Lists, r: int, c: int) -> bool:
    digit, puzzle[r][c] = puzzle[r][c], 0
    if _has_one(puzzle):
        return True
    puzzle[r][c] = digit
    return False


SPARE = (
    Mistake(
        "returns before putting the digit back",
        "You put the digit back only when the answer is `False`. Which lines are skipped when "
        "your function returns `True`?",
        (_returns_before_restoring,),
    ),
)


_ERASES_EVERY_CELL = Mistake(
    "erases every cell in the order",
    "You erase every cell that you try, even one that is needed. Do you test the puzzle as it is "
    "now, or the original answer? When the test fails, is the digit still there afterwards?",
    (erased,),
)
DIG = (_ERASES_EVERY_CELL,)


def _with_opposites(order: Order) -> Order:
    return [cell for r, c in order for cell in ((r, c), (8 - r, 8 - c))]


def _digs_one_at_a_time(answer: Board, order: Order) -> Lists:
    puzzle = copy_board(answer)
    for cell in _with_opposites(order):
        if _has_one(trial := erased(puzzle, [cell])):
            puzzle = trial
    return puzzle


def _saves_after_erasing(answer: Board, order: Order) -> Lists:
    puzzle = copy_board(answer)
    for r, c in order:
        first, puzzle[r][c] = puzzle[r][c], 0
        second, puzzle[8 - r][8 - c] = puzzle[8 - r][8 - c], 0
        if not _has_one(puzzle):
            puzzle[r][c], puzzle[8 - r][8 - c] = first, second
    return puzzle


def _tests_separately(answer: Board, order: Order) -> Lists:
    puzzle = copy_board(answer)
    for cell in order:
        pair = _with_opposites([cell])
        if all(_has_one(erased(puzzle, [one])) for one in pair):
            puzzle = erased(puzzle, pair)
    return puzzle


PAIRS = (
    replace(_ERASES_EVERY_CELL, examples=(lambda board, at: erased(board, _with_opposites(at)),)),
    Mistake(
        "tests the two cells separately",
        "You erase a pair when each of its cells could be spared alone. But the puzzle may need "
        "one of the two when the other is gone. Which board do you never test?",
        (_tests_separately,),
    ),
    Mistake(
        "splits a pair",
        "When only one cell of a pair can be spared, you erase that one, so the pattern is lost. "
        "How many tests should one pair get?",
        (_digs_one_at_a_time,),
    ),
    Mistake(
        "loses the centre",
        "You lose the centre cell when it should stay. The centre is its own opposite: what does "
        "it hold at the moment when you save the second digit?",
        (_saves_after_erasing,),
    ),
)


def _needs(puzzle: Board, cells: Iterable[Position]) -> bool:
    return not any(_has_one(erased(puzzle, [cell])) for cell in cells)


def _givens(puzzle: Board) -> Order:
    return [(r, c) for r, c in positions() if puzzle[r][c]]


MINIMAL = (
    Mistake(
        "never says True",
        "You never return `True`. Erasing a blank changes nothing, so a blank always looks as if "
        "it could be spared. Which cells do you ask about?",
        (lambda board: _has_one(board) and _needs(board, positions()),),
    ),
    Mistake(
        "does not ask whether it is proper",
        "You return `True` for some boards that are not proper. What has to be true before you "
        "look at any given?",
        (lambda board: _needs(board, _givens(board)),),
    ),
    Mistake(
        "one needed given is enough",
        "You return `True` as soon as one given is needed, but that proves nothing about the "
        "others. When can you be sure that the answer is `True`?",
        (
            lambda board: _has_one(board) and _needs(board, _givens(board)[:1]),
            lambda board: _has_one(board) and any(_needs(board, [cell]) for cell in _givens(board)),
        ),
    ),
)
