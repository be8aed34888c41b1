"""Lesson 00, start here: three small functions on units, for learning how checks work."""

from collections.abc import Iterator
from operator import countOf
from random import Random

from sudoku.checking import Case
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson00 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.geometry import BLANK, positions, units_of


def _unit_without(rng: Random, gone: list[int]) -> list[int]:
    return [0 if digit in gone else digit for digit in rng.sample(DIGITS, 9)]


def _blanks_cases(rng: Random) -> Iterator[Case]:
    # The lesson quotes this case: it is the emptiest on which `return 9` fails.
    yield Case(([5, 3, 0, 0, 7, 0, 0, 0, 0],), 6)
    for count in (*range(7), 9):
        yield Case((_unit_without(rng, rng.sample(DIGITS, count)),), count)
    for place in range(9):
        unit = rng.sample(DIGITS, 9)
        unit[place] = 0
        yield Case((unit,), 1)


def _last_cases(rng: Random) -> Iterator[Case]:
    for digit in [*DIGITS, *DIGITS]:
        yield Case((_unit_without(rng, [digit]),), digit, f"every digit but {digit} is there")


def _fit_cases(rng: Random) -> Iterator[Case]:
    yield Case(([0] * 9, [0] * 9, [0] * 9), [*DIGITS], "nothing is ruled out")
    for which, kind in enumerate(boards.KINDS):
        for digit in DIGITS:
            others = [d for d in DIGITS if d != digit]
            units = [_unit_without(rng, others) if i == which else [0] * 9 for i in range(3)]
            yield Case(tuple(units), others, f"the {kind} rules out {digit}, and nothing else")
    for cell in rng.sample(positions(), 12):
        board = boards.board_with({cell: 0}, boards.with_blanks(rng, boards.solved_board(rng), 35))
        units = [[board[r][c] for r, c in unit.cells] for unit in units_of(cell)]
        yield Case(tuple(units), sorted(set(DIGITS).difference(*units)))
    dead_end = [0, 0, 0, 1, 2, 3, 0, 0, 0], [0, 0, 0, 4, 5, 6, 0, 0, 0], [0, 0, 0, 0, 7, 8, 0, 9, 0]
    yield Case(dead_end, [], "every digit is ruled out")


def _lent_blanks_in(unit: list[int]) -> int:
    return countOf(unit, BLANK)


EXERCISES = (
    BuiltInExercise(
        points=3,
        model=answers.blanks_in,
        lent=_lent_blanks_in,
        why="The count starts before the loop, and it is returned after the loop, so every cell "
        "is looked at. A list can also count for you: `unit.count(0)`.",
        hints=(
            "Keep a count that starts at 0, and look at the cells one at a time.",
            "Inside `for cell in unit:`, add 1 to the count when `cell == 0`. Return the count "
            "after the loop, not inside it.",
        ),
        cases=_blanks_cases,
        mistakes=mistakes.BLANKS_IN,
    ),
    BuiltInExercise(
        points=3,
        model=answers.last_digit,
        why="The digits 1 to 9 add up to 45, and the blank adds nothing. So the missing digit is "
        "45 minus the sum. It is also correct to try each digit with `not in`.",
        hints=(
            "There are only nine possible digits. Try them one at a time.",
            "`range(1, 10)` gives the digits. Return the one that is `not in` the unit.",
        ),
        cases=_last_cases,
        mistakes=mistakes.LAST_DIGIT,
    ),
    BuiltInExercise(
        points=4,
        model=answers.digits_that_fit,
        why="The condition is the rule of Sudoku, with one test for each unit. The loop tries the "
        "digits in order, so you do not have to sort the list.",
        hints=(
            "Start with an empty list, and try each digit from 1 to 9.",
            "A digit fits when it is not in the row, and not in the column, and not in the square.",
            "Join three `not in` tests with `and`. Append each digit that passes, and return the "
            "list after the loop.",
        ),
        cases=_fit_cases,
    ),
)
