"""Mistakes in lesson 06's exercises."""

from collections.abc import Callable

from sudoku import examples
from sudoku.checking import Mistake
from sudoku.checking.exercise import Function
from sudoku.exercises.lesson06.planted_bugs import board_in
from sudoku.exercises.shared.recognising import HAS_RANGE, by_symptom, raises
from sudoku.geometry import Board


def _listing(is_listed: Callable[[bool, bool, bool], bool]) -> Function:
    """An engine that chooses files by the judge's answer, and by the table's valid and solved."""
    files = examples.BOARD_FILES
    return lambda judge: [name for name in files if is_listed(judge(board_in(name)), *files[name])]


ENGINE = (
    Mistake(
        "lists invalid boards, not wrong answers",
        "You list the boards that the judge calls invalid. But on five files, `False` is the "
        "right answer. What should its answer be compared with?",
        (_listing(lambda answer, valid, solved: not answer),),
    ),
    Mistake(
        "compares with solved, not valid",
        "You compare the judge's answer with whether the board is solved. Each pair in the table "
        "is (valid, solved): which of the two does this judge test?",
        (_listing(lambda answer, valid, solved: answer != solved),),
    ),
    Mistake(
        "compares with the whole pair",
        "You list every file, whatever the judge says. Print what you compare its answer with: is "
        "that one bool, or a pair?",
        (lambda judge: list(examples.BOARD_FILES),),
    ),
    by_symptom(
        "an assertion stops the engine",
        "A false assertion stops your function at the first wrong answer, so it returns no list. "
        "How could you store that file's name and continue?",
        raises("^AssertionError"),
    ),
)


def with_two_bugs(board: Board) -> list[int]:
    """The starter code of `unfinished_rows`."""
    numbers = []
    has_blank = False
    for r in range(9):
        for c in range(8):
            if board[r][c] == 0:
                has_blank = True
        if has_blank:
            numbers.append(r + 1)
    return numbers


def _from_first_blank_on(board: Board, columns: int) -> list[int]:
    return [r + 1 for r in range(9) if any(0 in row[:columns] for row in board[: r + 1])]


UNFINISHED_ROWS = (
    Mistake(
        "both bugs are still there",
        "Your function gives the same results as the original code, so both bugs are still in it. "
        "Try it on this board yourself, and print `r` and `has_blank` after the inner loop.",
        (lambda board: _from_first_blank_on(board, 8),),
    ),
    Mistake(
        "flag is never reset",
        "One bug is gone, and now every row after an unfinished one is reported too. What does "
        "`has_blank` hold as a new row begins?",
        (lambda board: _from_first_blank_on(board, 9),),
    ),
    Mistake(
        "stops one short",
        "One bug is gone, and now you miss a blank only when it is in the last column. Print each "
        "`c` that the inner loop reaches.",
        (lambda board: [r + 1 for r in range(9) if 0 in board[r][:8]],),
        sign=HAS_RANGE,
    ),
)
