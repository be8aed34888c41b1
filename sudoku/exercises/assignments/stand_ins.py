"""What is lent in place of a learner's faulty method, in a variant.

These call what the assignment forbids, which the guard allows to a file of this name.
"""

from itertools import chain
from typing import Any

from sudoku import rules
from sudoku.backtracking import Evaluation
from sudoku.board.faults import find_faults
from sudoku.checking.exercise import Function
from sudoku.exercises.assignments.variant import Variant
from sudoku.exercises.lesson11.stand_ins import equals, is_full
from sudoku.geometry import Lists
from sudoku.grid import next9_grids


def for_the_checker(variant: Variant) -> dict[str, Function]:
    """By the name of the method."""
    plain = variant.swapped

    def mini_square(self: Any, spot: int) -> Lists:
        """There are no rows in a spot that does not exist, and no error."""
        numbers = variant.spots.numbers
        return rules.mini_square(self.board, numbers.index(spot) + 1) if spot in numbers else []

    def is_valid(self: Any) -> bool:
        return not find_faults(plain(self.board), rules=variant.rules)

    return {
        "_has_only_valid_data": lambda self: rules.has_only_valid_data(plain(self.board)),
        "_rows_are_valid": lambda self: rules.rows_are_valid(plain(self.board)),
        "_columns_are_valid": lambda self: rules.columns_are_valid(plain(self.board)),
        "mini_square": mini_square,
        "_mini_squares_are_valid": lambda self: rules.mini_squares_are_valid(plain(self.board)),
        variant.extra.method: lambda self: (
            not any(fault.unit for fault in find_faults(plain(self.board), rules=variant.added))
        ),
        "is_valid": is_valid,
        "is_solved": lambda self: rules.is_full(self.board) and is_valid(self),
    }


def for_the_solver(variant: Variant) -> dict[str, Function]:
    """By the name of the method."""

    def is_legal(self: Any) -> bool:
        board = variant.swapped(self.values)  # most grids in a search fail the quicker test
        return rules.is_valid(board) and not find_faults(board, rules=variant.added)

    def children(self: Any) -> list[Any] | None:
        """Not named `next9_grids`: a check counts the calls of that name, and this makes one."""
        cells, grids = variant.order.cells, []
        values = [self.values[r][c] for r, c in cells]
        in_order = variant.swapped([values[i : i + 9] for i in range(0, 81, 9)])
        for board in (next9_grids(in_order) or [])[:: variant.digits.step]:
            grids.append(self.copy())
            for (r, c), value in zip(cells, chain(*variant.swapped(board)), strict=True):
                grids[-1].values[r][c] = value
        return grids or None

    def evaluate(self: Any, grid: Any) -> Evaluation:
        verdict = Evaluation.ACCEPT if rules.is_full(grid.values) else Evaluation.CONTINUE
        return verdict if is_legal(grid) else Evaluation.ABANDON

    return {
        "is_full": is_full,
        "__eq__": equals,
        "is_legal": is_legal,
        "next9_grids": children,
        "evaluate": evaluate,
    }
