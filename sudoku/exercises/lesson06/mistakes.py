"""Mistakes in lesson 06's exercises."""

from sudoku import examples
from sudoku.checking import Mistake
from sudoku.exercises.lesson06.planted_bugs import board_in

ENGINE = (
    Mistake(
        "lists invalid boards, not wrong answers",
        "You list the boards that the judge calls invalid. But on five files, `False` is the "
        "right answer. What should its answer be compared with?",
        (lambda judge: [name for name in examples.BOARD_FILES if not judge(board_in(name))],),
    ),
)
