"""Lesson 05, maps: building a dict, counting digits, and `is_solved`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from operator import countOf
from random import Random

from sudoku import examples, rules
from sudoku.checking import Case, Outcome, Problem, boolean_zen, uses_map
from sudoku.checking.explain import compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, board_with, erased, solved_board
from sudoku.exercises.lesson05 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.exercises.shared.near_solutions import false_solutions
from sudoku.geometry import BLANK, Board, Position, cell_name, positions


def _places(board: Board, *digits: int) -> tuple[Position, ...]:
    return tuple((r, c) for r, c in positions() if board[r][c] in digits)


def _blank_cases(rng: Random) -> Iterator[Case]:
    for counts in ([9] * 9, [0] * 9, *(rng.sample(range(10), 9) for _ in range(10))):
        cells = tuple((r, c) for r in range(9) for c in rng.sample(range(9), counts[r]))
        yield Case((erased(solved_board(rng), cells),), dict(enumerate(counts, start=1)))


def _some_counts(rng: Random) -> dict[int, int]:
    """Counts from 1 to 9 for some of the digits, in no order."""
    return {digit: rng.choice([*DIGITS, 9]) for digit in rng.sample(DIGITS, rng.choice(DIGITS))}


def _count_cases(rng: Random) -> Iterator[Case]:
    yield Case((board_with({}),), {}, "blanks are not counted")
    yield Case((solved_board(rng),), dict.fromkeys(DIGITS, 9))
    for i, cell in enumerate(positions()):
        yield Case((board_with({cell: i % 9 + 1}),), {i % 9 + 1: 1}, marks=(cell,))
    pair = next(boards.near_misses(rng, boards.KINDS))
    yield pair.case({pair.digit: 2}, f"there are two {pair.digit}s")
    for kind in boards.KINDS:
        pair = rng.choice(list(boards.repeats(rng, kind)))
        yield pair.case({pair.digit: 2}, "a digit counts even where it breaks a rule")
    for _ in range(12):
        counts = dict(sorted(_some_counts(rng).items()))
        digits = [digit for digit, count in counts.items() for _ in range(count)]
        cells = rng.sample(positions(), len(digits))
        yield Case((board_with(dict(zip(cells, digits, strict=True))),), counts)
    yield Case(([[7] * 9 for _ in range(9)],), {7: 81})


def _compare_counts(case: Case, outcome: Outcome) -> Problem | None:
    """An absent digit may have no key, or a count of 0."""
    if isinstance(outcome.value, dict):
        kept = {k: n for k, n in outcome.value.items() if n != 0 or k not in range(10)}
        if not compare_values(case, replace(outcome, value=kept)):
            return None
    return compare_values(case, outcome)


def _needed_cases(rng: Random) -> Iterator[Case]:
    shortfalls = [{}, dict.fromkeys(DIGITS, 9), *({digit: 1} for digit in DIGITS)]
    for needed in shortfalls + [dict(sorted(_some_counts(rng).items())) for _ in range(12)]:
        counts = {digit: 9 - needed.get(digit, 0) for digit in DIGITS}
        yield Case(({digit: n for digit, n in counts.items() if n},), needed)


def _unfinished_cases(rng: Random) -> Iterator[Case]:
    """Valid boards with blanks."""
    yield Case((board_with({}),), False, "it has no digits at all")
    for cell in positions():
        why = f"{cell_name(cell)} is blank"
        yield Case((erased(solved_board(rng), (cell,)),), False, why, (cell,))
    for digit in DIGITS:
        board = solved_board(rng)
        cells = _places(board, digit)
        yield Case((erased(board, cells),), False, f"it has no {digit}s", cells)
        cell = rng.choice(cells)
        yield Case((erased(board, (cell,)),), False, f"it has only eight {digit}s", (cell,))
    board, digit = solved_board(rng), rng.choice(DIGITS)
    yield Case((board_with(dict.fromkeys(_places(board, digit), digit)),), False, "it has blanks")
    for blanks in (9, 30, 60):
        yield Case((boards.with_blanks(rng, solved_board(rng), blanks),), False, "it has blanks")


def _broken_cases(rng: Random) -> Iterator[Case]:
    """Full boards that break a rule."""
    nines = "there are nine of each digit, but"
    yield from (replace(case, why=f"{nines} {case.why}") for case in false_solutions(rng))
    why = f"{nines} mini-square 1 has two 2s"
    yield Case((examples.LATIN_SQUARE.to_lists(),), False, why, ((0, 1), (1, 0)))
    yield boards.balanced_repeat(rng, "row")
    yield rng.choice(list(boards.crowded_repeats(rng, "column")))
    for bad in (10, -1, "w"):
        board = solved_board(rng)
        cells = _places(board, rng.choice(DIGITS))
        for spoilt in (cells[:1], cells):
            why = f"{bad!r} is bad data"
            yield Case((board_with(dict.fromkeys(spoilt, bad), board),), False, why, spoilt)


def _solved_cases(rng: Random) -> Iterator[Case]:
    for _ in range(5):
        yield Case((solved_board(rng),), True, "it is valid, and has nine of each digit")
    yield from _broken_cases(rng)
    yield from _unfinished_cases(rng)


def _lent_blanks_per_row(board: Board) -> dict[int, int]:
    return dict(enumerate((countOf(row, BLANK) for row in board), 1))


def _lent_still_needed(counts: dict[int, int]) -> dict[int, int]:
    return dict(Counter([*DIGITS] * 9) - Counter(counts))


IS_SOLVED = BuiltInExercise(
    points=4,
    model=answers.is_solved,
    library=rules.is_solved,
    why="It loops over the digits that should be there, and not over the keys of the dict. For a "
    "digit that has no key, `get` returns `None`, which is not equal to 9.",
    hints=(
        "Two things have to be true: one about the counts, and one about the rules.",
        "Count once, and keep the dict. Then look up every digit in `range(1, 10)`. Remember that "
        "a digit that never occurs may have no key.",
        "`counts.get(digit, 0) == 9` tests one digit. Use `all` to test all nine. Then use `and` "
        "to add the test that the board is valid.",
    ),
    cases=_solved_cases,
    mistakes=mistakes.IS_SOLVED,
    techniques=(uses_map(examples.SOLUTION_1.to_lists()), boolean_zen()),
)

EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.blanks_per_row,
        lent=_lent_blanks_per_row,
        why="It starts with an empty dict, and stores one entry for each row. `start=1` makes "
        "`enumerate` count from 1 instead of from 0.",
        hints=(
            "Start with an empty dict, store one entry for each row, and return the dict.",
            "Loop over `r` in `range(9)`. The number of that row is `r + 1`, and "
            "`board[r].count(0)` counts its blanks.",
        ),
        cases=_blank_cases,
        mistakes=mistakes.BLANKS_PER_ROW,
    ),
    BuiltInExercise(
        points=3,
        model=answers.count_digits,
        mistakes=mistakes.COUNT_DIGITS,
        library=rules.count_digits,
        why="One dict and one pass over the board count all nine digits. With `get(cell, 0)`, you "
        "need no special code for the first time that a digit appears.",
        hints=(
            "This is like the tally of letters, but you need two loops to reach the cells.",
            "Make the dict once, before both loops. Which cells should not be counted?",
            "For each cell that is not 0, store its old count plus 1. `counts.get(cell, 0)` is "
            "the old count, even the first time.",
        ),
        cases=_count_cases,
        compare=_compare_counts,
    ),
    BuiltInExercise(
        points=2,
        model=answers.still_needed,
        lent=_lent_still_needed,
        why="The loop goes over all nine digits, and not over the dict, because a digit that "
        "never occurs has no key. The result is a new dict, so `counts` stays unchanged.",
        hints=(
            "Work out the result for `{}` by hand. Which keys should it have? Where can your loop "
            "get those keys from?",
            "Loop over `range(1, 10)`. `counts.get(digit, 0)` is how many the board has. Store an "
            "entry in a new dict only when that is below 9.",
        ),
        cases=_needed_cases,
        mistakes=mistakes.STILL_NEEDED,
    ),
    IS_SOLVED,
)
