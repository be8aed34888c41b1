"""Lesson 00, start here: three small functions on units, for learning how checks work."""

from collections.abc import Collection, Iterator
from itertools import product
from operator import countOf
from random import Random

from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.explain import compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson00 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.geometry import BLANK, positions, units_of


def _unit_of(rng: Random, digits: Collection[int]) -> list[int]:
    return [digit if digit in digits else 0 for digit in rng.sample(DIGITS, 9)]


def _blanks_cases(rng: Random) -> Iterator[Case]:
    def case(blanks: Collection[int]) -> Case:
        unit = [0 if i in blanks else rng.choice(DIGITS) for i in range(9)]
        return Case((unit,), len(blanks), weight=12 - len(blanks))

    middle = range(1, 8)
    yield from requirement(
        "counts one blank between digits, or none",
        (case([]) for _ in range(5)),
        (case([place]) for place in middle),
    )
    yield from requirement(
        "counts several blanks between digits",
        (case(rng.sample(middle, count)) for count in [*range(2, 8)] * 3),
    )
    yield from requirement(
        "counts blanks at the ends of the unit too",
        # The lesson quotes this case: it is the lightest on which `return 9` fails.
        [Case(([5, 3, 0, 0, 7, 0, 0, 0, 0],), 6, weight=0)],
        (case(ends + rng.sample(middle, n)) for ends in ([0], [8], [0, 8]) for n in range(8)),
    )


def _last_cases(rng: Random) -> Iterator[Case]:
    def cases(*digits: int) -> Iterator[Case]:
        for digit, place in product(digits, rng.sample(range(9), 9)):
            unit = rng.sample([d for d in DIGITS if d != digit], 8)
            unit.insert(place, 0)
            yield Case((unit,), digit, f"every digit but {digit} is there")

    yield from requirement("finds a missing digit from 2 to 8", cases(*range(2, 9)))
    yield from requirement("finds a missing 1 or 9", cases(1, 9))


def _fit_cases(rng: Random) -> Iterator[Case]:
    def case(units: list[list[int]], why: str = "", any_form: bool = True) -> Case:
        return Case(tuple(units), sorted(set(DIGITS).difference(*units)), why, any_form=any_form)

    # An answer that never tries 9 loses one requirement, because the others always rule 9 out.
    taken = [[digit, 9] for digit in range(1, 9)]
    taken += [[*rng.sample(range(1, 9), count), 9] for count in [*range(2, 8)] * 2]
    for kind in boards.KINDS:
        why = f"only the {kind} rules out any digits"
        alone = ([_unit_of(rng, t if k == kind else []) for k in boards.KINDS] for t in taken)
        yield from requirement(
            f"is right when only the {kind} has digits", (case(u, why) for u in alone)
        )
    mixed = [case([[0] * 9, [0] * 9, [0] * 9], "nothing is ruled out")]
    mixed.append(case([_unit_of(rng, DIGITS[i::3]) for i in range(3)], "every digit is ruled out"))
    for blanks, cell in enumerate(rng.sample(positions(), 40), start=35):
        board = boards.erased(boards.puzzle(rng, blanks), [cell])
        mixed.append(case([[board[r][c] for r, c in unit.cells] for unit in units_of(cell)]))
    for _ in range(6):
        repeating = [[0, *rng.choices([0, *rng.sample(DIGITS, 2)], k=8)] for _ in range(3)]
        mixed.append(case(repeating, "a digit is ruled out however often it occurs"))
    yield from requirement("finds just the digits that fit all three units", mixed)
    yield from requirement(
        "answers simple cases with a list, smallest first",
        (case([_unit_of(rng, t) for _ in range(3)], any_form=False) for t in taken),
        [case([_unit_of(rng, [1, 2, 4, 5, 6, 7, 9]) for _ in range(3)], any_form=False)],
    )


def _compare_digits(case: Case, outcome: Outcome) -> Problem | None:
    """Where any form will do, so will any order."""
    is_loose = case.any_form and isinstance(outcome.value, list | set)
    if is_loose and sorted(map(repr, outcome.value)) == list(map(repr, case.expected)):
        return None
    return compare_values(case, outcome)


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
        compare=_compare_digits,
    ),
)
