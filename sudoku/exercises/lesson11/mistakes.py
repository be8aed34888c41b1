"""Mistakes in the methods of the second assignment's `Grid` and `Solver`."""

from sudoku.checking import Mistake
from sudoku.exercises.lesson04.mistakes import FINDING_REPEATS
from sudoku.exercises.lesson09 import mistakes as lesson09
from sudoku.exercises.shared import for_a_method

EQUALS = (
    Mistake(
        "compares identity",
        "A grid equals only itself, which is what Python does when a class has no `__eq__`. Is "
        "the method spelled with two underscores on each side, and does it compare with `==` or "
        "with `is`?",
        (lambda self, other: self is other,),
    ),
    Mistake(
        "compares the grids themselves",
        "Your `__eq__` calls itself, as it does whenever it compares two grids with `==` or `!=`. "
        "Which part of each grid could you compare instead?",
        examples=(),
        when=lambda cases, outcomes: outcomes[-1].stopped == "recursion",
    ),
)

IS_LEGAL = for_a_method(FINDING_REPEATS, lambda self: (self.values,))
EVALUATE = for_a_method(lesson09.EVALUATE, lambda self, grid: (grid.values,))
