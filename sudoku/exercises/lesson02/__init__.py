"""Lesson 02, sets: missing digits, valid data, repeats, rows and columns."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from sudoku import examples, rules
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Technique, uses_set
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson02 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise


def _missing_cases(rng: Random) -> Iterator[Case]:
    absent = [[digit] for digit in DIGITS] + [rng.sample(DIGITS, n) for n in range(10)]
    for gone in absent:
        row = [0 if digit in gone else digit for digit in rng.sample(DIGITS, 9)]
        yield Case((row,), set(gone))
    yield Case(([4, 4, 0, 0, 0, 0, 0, 0, 0],), set(DIGITS) - {4})


def _data_cases(rng: Random) -> Iterator[Case]:
    fine = "every cell is a blank or a digit"
    yield from boards.valid_boards(rng, fine)
    for digit in DIGITS:
        cell = rng.randrange(9), rng.randrange(9)
        yield Case((boards.board_with({cell: digit}),), True, fine, (cell,))
    for kind in boards.KINDS:
        pair = rng.choice(list(boards.repeats(rng, kind, alone=True)))
        yield pair.case(True, f"{fine}, and repeats are another function's job")
    yield from boards.dirty_boards(rng)


def _repeat_cases(rng: Random) -> Iterator[Case]:
    yield Case(([0] * 9,), False, "blanks are allowed to repeat")
    for count in range(1, 10):
        values = rng.sample(DIGITS, count) + [0] * (9 - count)
        yield Case((rng.sample(values, 9),), False, "no digit occurs twice")
    for n, places in enumerate(rng.sample(list(combinations(range(9), 2)), 36)):
        digit = n % 9 + 1
        yield Case(
            ([digit if i in places else 0 for i in range(9)],), True, f"{digit} occurs twice"
        )
        values = rng.sample(DIGITS, 9)
        values[places[0]] = values[places[1]]
        yield Case((values,), True, f"{values[places[0]]} occurs twice")
    yield Case(([1, 2, 3, 5, 5, 5, 7, 8, 9],), True, "5 occurs three times")
    yield Case(([0, 7, 0, 7, 0, 7, 0, 7, 0],), True, "7 occurs four times")


def sets_find_repeats_in(kind: str) -> Technique:
    """The demand for a set, for a function that checks one kind of unit."""
    repeat = next(boards.repeats(Random(0), kind, alone=True))
    return uses_set(((examples.SOLUTION_1.to_lists(),), True), ((repeat.board,), False))


def _lent_missing_digits(values: list[int]) -> set[int]:
    return {*DIGITS}.difference(values)


EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.missing_digits,
        lent=_lent_missing_digits,
        why="The difference of two sets holds the values that are only in the first set. The 0s "
        "need no special code, because 0 is not in the first set.",
        hints=(
            "You need two sets: one with all nine digits, and one with the values in the list.",
            "`set(range(1, 10))` is the first set. Which set operator removes the values of the "
            "second set from it?",
        ),
        cases=_missing_cases,
    ),
    BuiltInExercise(
        points=2,
        model=answers.has_only_valid_data,
        library=rules.has_only_valid_data,
        why="The set is built once, before the loops. One bad cell is enough to return `False`. "
        "`in` works with a string, but `<=` would raise an error.",
        hints=(
            "Before any loop, make a set of everything that a cell may hold. Is a blank in it?",
            "Loop over the rows, and inside that loop over the cells. If one cell is `not in` "
            "your set, you know the answer.",
            "Put `return False` inside the loops. Put `return True` after both loops have "
            "finished.",
        ),
        cases=_data_cases,
        techniques=(ZEN_TIP,),
        forbidden=(find_faults,),
    ),
    BuiltInExercise(
        points=3,
        model=answers.contains_nonzero_repeat,
        library=rules.contains_nonzero_repeat,
        why="Each value needs only one lookup in the set, and the loop stops at the first repeat. "
        "It asks before it adds. In the other order, every value would already be in the set.",
        hints=(
            "Loop over the values, and keep a set of the digits that you have seen so far.",
            "For each value that is not 0, ask whether it is in the set, and only then add it.",
            "Start with `seen = set()`. Return `True` as soon as a digit is already in `seen`, and "
            "`False` once the loop has ended.",
        ),
        cases=_repeat_cases,
        mistakes=mistakes.REPEATS,
        techniques=(
            uses_set((([*DIGITS],), False), (([3, 0, 0, 1, 0, 0, 3, 0, 0],), True)),
            ZEN_TIP,
        ),
    ),
    BuiltInExercise(
        points=2,
        model=answers.rows_are_valid,
        library=rules.rows_are_valid,
        why="The helper makes a new set in each call, so the digits of one row never affect "
        "another row.",
        hints=(
            "You have a function that checks one list, and each row is a list.",
            "One row with a repeat makes the answer `False`. When do you know that it is `True`?",
            "Loop over the rows, and return `False` if `contains_nonzero_repeat(row)`. Return "
            "`True` after the loop.",
        ),
        cases=lambda rng: boards.unit_cases(rng, "row"),
        mistakes=mistakes.ROWS,
        techniques=(sets_find_repeats_in("row"), ZEN_TIP),
        forbidden=(find_faults,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.columns_are_valid,
        library=rules.columns_are_valid,
        why="Once a column is copied into a list, the helper checks it just like a row.",
        hints=(
            "A column is not stored as a list, but you can build a list of its nine values.",
            "Column `c` is `row[c]` from every row. Build that list for each `c` in `range(9)`.",
            "Inside the loop over `c`, make a new list for the column, and pass it to "
            "`contains_nonzero_repeat`. The rest is the same as in `rows_are_valid`.",
        ),
        cases=lambda rng: boards.unit_cases(rng, "column"),
        mistakes=mistakes.COLUMNS,
        techniques=(sets_find_repeats_in("column"), ZEN_TIP),
        forbidden=(find_faults,),
    ),
)
