"""Mistakes in lesson 13's exercises."""

from collections.abc import Iterable, Sequence

from sudoku.checking import Mistake
from sudoku.engine import count_solutions
from sudoku.exercises.boards import erased, givens_of
from sudoku.geometry import Board, Lists, Position, positions
from sudoku.grid import copy_board

Order = Sequence[Position]


def _has_one(board: Board) -> bool:
    return 0 < count_solutions(board) < 2


DIG = (
    Mistake(
        "erases every cell in the order",
        "You erase every cell that you try, even one that is needed. Do you test the puzzle as it "
        "is now, or the original answer? When the test fails, is the digit still there afterwards?",
        (erased,),
    ),
)


def _tests_separately(answer: Board, order: Order) -> Lists:
    puzzle = copy_board(answer)
    for r, c in order:
        pair = [(r, c), (8 - r, 8 - c)]
        if all(_has_one(erased(puzzle, [one])) for one in pair):
            puzzle = erased(puzzle, pair)
    return puzzle


PAIRS = (
    Mistake(
        "tests the two cells separately",
        "You erase a pair when each of its cells could be spared alone. But the puzzle may need "
        "one of the two when the other is gone. Which board do you never test?",
        (_tests_separately,),
    ),
)


def _needs(puzzle: Board, cells: Iterable[Position]) -> bool:
    return not any(_has_one(erased(puzzle, [cell])) for cell in cells)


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
        (lambda board: _needs(board, givens_of(board)),),
    ),
)
