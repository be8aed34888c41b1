"""Lesson 02, sets: missing digits, valid data, repeats, rows and columns."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import mode

from sudoku import examples, rules
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Technique, requirement, uses_set
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, with_bad_cell
from sudoku.exercises.lesson02 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise, rule_checks
from sudoku.exercises.shared.near_solutions import fooling_boards
from sudoku.exercises.shared.rule_checks import BAD_NUMBERS, BAD_STRINGS, unit_requirements

_CLEAN = "every cell is a blank or a digit, and repeats do not matter here"


def _without(rng: Random, gone: Sequence[int], spare: Sequence[int], any_form: bool = True) -> Case:
    """A list that lacks these digits. Their places are taken by values from `spare`."""
    values = [rng.choice(spare) if digit in gone else digit for digit in rng.sample(DIGITS, 9)]
    return Case((values,), set(gone), any_form=any_form)


def _missing_cases(rng: Random) -> Iterator[Case]:
    absent = [[digit] for digit in DIGITS] + [rng.sample(DIGITS, n % 8 + 1) for n in range(24)]
    repeating = [_without(rng, gone, [d for d in range(10) if d not in gone]) for gone in absent]
    yield from requirement(
        "finds what is missing from a list with blanks",
        (_without(rng, gone, [0]) for gone in [DIGITS, *absent]),
        (case for case in repeating if 0 in case.args[0]),
    )
    yield from requirement(
        "finds what is missing from a list with no blanks",
        (_without(rng, gone, [d for d in DIGITS if d not in gone]) for gone in absent),
    )
    # These leave 1 and 9 in the list, so that a wrong range does not cost this requirement too.
    inner = (rng.sample(range(2, 9), count) for count in range(1, 8))
    yield from requirement(
        "answers simple cases with the right set",
        (_without(rng, gone, [0], any_form=False) for gone in inner),
    )
    yield from requirement(
        "returns an empty set when no digit is missing",
        (Case((row,), set()) for row in ([*DIGITS], rng.sample(DIGITS, 9))),
    )


def _bad_values(rng: Random, values: Sequence[object]) -> Iterator[Case]:
    """Each on a board with no 0, 1 or 9, and away from the edge, where other faults would show."""
    clean = [[rng.choices(range(2, 9), k=9) for _ in range(9)] for _ in range(6)]
    yield from (Case((board,), True, _CLEAN) for board in clean)
    for bad in values:
        yield with_bad_cell(rng.choice(clean), (rng.randrange(1, 8), rng.randrange(1, 8)), bad)


def _data_cases(rng: Random) -> Iterator[Case]:
    plain = [{(0, 0): number, (0, 1): "w", (8, 8): number} for number in (50, 99, 100)]
    yield from requirement(
        "tells blanks and digits from bad data",
        (Case((boards.all_alike(value),), True, _CLEAN) for value in range(10)),
        boards.valid_boards(rng, _CLEAN),
        (Case((boards.board_with(bad),), False, "it has bad data", tuple(bad)) for bad in plain),
    )
    yield from requirement("tells digits from every other number", _bad_values(rng, BAD_NUMBERS))
    yield from requirement("tells digits from strings", _bad_values(rng, BAD_STRINGS))
    yield from requirement(
        "is right with one bad cell anywhere, or none",
        rule_checks.mostly_blank(rng, _CLEAN),
        rule_checks.bad_cell_anywhere(rng, examples.EMPTY),
    )


def _with_repeat(values: list[int], place: int, other: int) -> Case:
    """The digit at one index is written at another too."""
    repeated = [values[place] if i == other else value for i, value in enumerate(values)]
    return Case((repeated,), True, f"{values[place]} occurs twice")


def _no_repeat(values: list[int]) -> Case:
    return Case((values,), False, "no digit occurs twice")


def _repeat_cases(rng: Random) -> Iterator[Case]:
    pairs = rng.sample(list(combinations(range(9), 2)), 36)
    sparse = [rng.sample(rng.sample(DIGITS, n) + [0] * (9 - n), 9) for n in range(9)]
    yield from requirement(
        rule_checks.LETS_BLANKS_REPEAT,
        (Case((values,), False, "blanks are allowed to repeat") for values in sparse[:8]),
        (Case(([d] * 4 + [0] * 5,), True, f"{d} occurs four times") for d in range(2, 9)),
    )
    fooling = [case.args[0][case.marks[0][0]] for case in fooling_boards(rng, ["row"])]
    yield from requirement(
        "is right on any list with no blanks",
        (_no_repeat(rng.sample(DIGITS, 9)) for _ in range(5)),
        (_with_repeat(rng.sample(DIGITS, 9), *pair) for pair in pairs),
        (Case((row,), True, f"{mode(row)} occurs more than once") for row in fooling),
    )
    yield from requirement(
        "is right on any list with blanks",
        map(_no_repeat, sparse),
        (
            _with_repeat([n % 9 + 1 if i == place else 0 for i in range(9)], place, other)
            for n, (place, other) in enumerate(pairs)
        ),
        (_with_repeat(row, row.index(max(row)), row.index(0)) for row in sparse[1:]),
    )


def sets_find_repeats_in(kind: str) -> Technique:
    """The demand for a set, for a function that checks one kind of unit."""
    repeat = next(boards.repeats(Random(0), kind, alone=True))
    crowded = next(boards.crowded_repeats(Random(0), kind))  # for code that rejects all blanks
    solved = examples.SOLUTION_1.to_lists()
    return uses_set(((solved,), True), ((repeat.board,), False), (crowded.args, False))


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
            uses_set(
                (([*DIGITS],), False),
                (([3, 0, 0, 1, 0, 0, 3, 0, 0],), True),
                (([3, 2, 4, 1, 5, 6, 3, 8, 9],), True),
            ),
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
        cases=lambda rng: unit_requirements(rng, "row"),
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
        cases=lambda rng: unit_requirements(rng, "column"),
        mistakes=mistakes.COLUMNS,
        techniques=(sets_find_repeats_in("column"), ZEN_TIP),
        forbidden=(find_faults,),
    ),
)
