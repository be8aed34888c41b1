"""Lesson 05, maps: building a dict, counting digits, and `is_solved`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from operator import countOf
from random import Random

from sudoku import examples, rules
from sudoku.checking import Case, Outcome, Problem, boolean_zen, requirement, uses_map
from sudoku.checking.explain import compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, Deal, board_with, erased, solved_board
from sudoku.exercises.lesson05 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.exercises.shared.near_solutions import false_solutions, fooling_boards
from sudoku.exercises.shared.rule_checks import TELLS_BAD_DATA, solved_cases
from sudoku.geometry import BLANK, Board, Position, cell_name, positions

_NUMBERS_ROWS = "has the right count under each row number, 1 to 9"


def _places(board: Board, *digits: int) -> tuple[Position, ...]:
    return tuple((r, c) for r, c in positions() if board[r][c] in digits)


def _blank_cases(rng: Random) -> Iterator[Case]:
    def with_counts(counts: Sequence[int]) -> Case:
        cells = [(r, c) for r in range(9) for c in rng.sample(range(9), counts[r])]
        return Case((erased(solved_board(rng), cells),), dict(enumerate(counts, start=1)))

    yield from requirement(
        "counts the blanks in each row", (with_counts(rng.sample(DIGITS, 9)) for _ in range(6))
    )
    yield from requirement(
        "is right when a row has no blank", (with_counts(rng.sample(range(9), 9)) for _ in range(6))
    )
    yield from requirement(
        _NUMBERS_ROWS,
        map(with_counts, [[9] * 9, [0] * 9, *(rng.choices([0, 1, 4, 9], k=9) for _ in range(6))]),
        [Case(([[7, 0, 7] * 3 for _ in range(9)],), dict.fromkeys(DIGITS, 3))],
    )


def _compare_blanks(case: Case, outcome: Outcome) -> Problem | None:
    """Rows that are numbered from 0, in a dict or a list, cost only one requirement."""
    counts = list(case.expected.values())
    if case.requirement != _NUMBERS_ROWS and outcome.value in (counts, dict(enumerate(counts))):
        return None
    return compare_values(case, outcome)


def _scattered(rng: Random, cells: Sequence[Position]) -> Case:
    """Random digits in these cells, with no regard for the rules."""
    digits = rng.choices(rng.sample(DIGITS, rng.choice([2, 5, 9, 9])), k=len(cells))
    board = board_with(dict(zip(cells, digits, strict=True)))
    return Case((board,), dict(Counter(sorted(digits))), "a digit counts even if it breaks a rule")


def _count_cases(rng: Random) -> Iterator[Case]:
    yield from requirement(
        "counts a few digits, and not the blanks",
        [Case((board_with({}),), {}, "blanks are not counted")],
        (boards.Pair(d, ((1, 2), (4, 6))).case({d: 2}, f"there are two {d}s") for d in range(2, 9)),
    )
    yield from requirement(
        "counts a full board, even one with repeats",
        [Case((solved_board(rng),), dict.fromkeys(DIGITS, 9))],
        [Case((boards.all_alike(7),), {7: 81})],
        (_scattered(rng, positions()) for _ in range(8)),
    )
    yield from requirement(
        "counts every digit on a board with blanks",
        (
            Case((board_with({cell: digit}),), {digit: 1}, marks=(cell,))
            for cell, digit in zip(positions(), cycle(DIGITS))
        ),
        (_scattered(rng, rng.sample(positions(), count)) for count in range(2, 81, 6)),
    )


def _compare_counts(case: Case, outcome: Outcome) -> Problem | None:
    """An absent digit may have no key, or a count of 0."""
    if isinstance(outcome.value, dict):
        kept = {k: n for k, n in outcome.value.items() if n != 0 or k not in range(10)}
        if not compare_values(case, replace(outcome, value=kept)):
            return None
    return compare_values(case, outcome)


def _needed_cases(rng: Random) -> Iterator[Case]:
    def needing(amounts: Sequence[int]) -> Case:
        """`amounts` has what each digit needs. The tally's keys are in no order."""
        needed = dict(zip(DIGITS, amounts, strict=True))
        counts = {digit: 9 - needed[digit] for digit in rng.sample(DIGITS, 9) if needed[digit] < 9}
        return Case((counts,), {digit: n for digit, n in needed.items() if n}, any_form=True)

    def some(amounts: Sequence[int]) -> Iterator[Case]:
        return (needing(rng.choices(amounts, k=9)) for _ in range(8))

    yield from requirement("says how many more each digit needs", some(range(1, 9)))
    yield from requirement(
        "is right when a digit has no key", [needing([9] * 9)], some([1, 5, 8, 9, 9])
    )
    yield from requirement(
        "is right when a digit already has nine",
        (needing([int(digit == short) for digit in DIGITS]) for short in range(10)),
        some([0, 0, 2, 7]),
    )
    yield from requirement(
        "returns the right new dict for any tally",
        (needing([9 * (digit == absent) for digit in DIGITS]) for absent in DIGITS),
        some([0, 9]),
        (replace(case, any_form=False) for case in some([0, 9, *range(10)])),
    )


def _compare_needs(case: Case, outcome: Outcome) -> Problem | None:
    reused = Problem("returned the same dict as an earlier call, not a new one", about="effect")
    return compare_values(case, outcome) or (reused if outcome.shares else None)


def _one_short(rng: Random, deal: Deal) -> Iterator[Case]:
    """Boards on which every digit occurs, but some fewer than nine times."""
    solved = [deal(rng) for _ in range(3)]
    for cell, board in zip(positions(), cycle(solved)):
        yield Case((erased(board, [cell]),), False, f"{cell_name(cell)} is blank", (cell,))
    # This leaves eight of each digit, so the counts are all equal.
    yield Case((erased(solved[0], positions()[:9]),), False, "row 1 is blank")
    for digit in DIGITS:
        cell, other = rng.choice(_places(solved[0], digit)), digit % 9 + 1
        why = f"it has eight {digit}s and ten {other}s"
        yield Case((board_with({cell: other}, solved[0]),), False, why, (cell,))


def _without_a_digit(rng: Random, deal: Deal) -> Iterator[Case]:
    yield Case((board_with({}),), False, "it has no digits at all")
    board = deal(rng)
    for digit in DIGITS:
        cells = _places(board, digit)
        yield Case((erased(board, cells),), False, f"it has no {digit}s", cells)
    yield Case((boards.all_alike(5),), False, "it has only 5s")


def _with_bad_data(rng: Random, deal: Deal) -> Iterator[Case]:
    board = deal(rng)
    for bad in (10, -1, 12, 2.5, "w", "5", ""):
        cells = _places(board, 5 if bad == "5" else rng.choice(DIGITS))
        for spoilt in ((rng.choice(cells),), cells):
            why = f"{bad!r} is bad data"
            yield Case((board_with(dict.fromkeys(spoilt, bad), board),), False, why, spoilt)


def is_solved_cases(rng: Random, deal: Deal = solved_board) -> Iterator[Case]:
    nines = "there are nine of each digit, but"
    full = [replace(case, why=f"{nines} {case.why}") for case in false_solutions(rng)]
    full += fooling_boards(rng)
    # A case marks a repeat in a row or a column, if its board has one.
    in_squares = [case for case in full if boards.shared_kinds(*case.marks[:2]) == {"mini-square"}]
    in_lines = [case for case in full if case not in in_squares]
    for name, unsolved in (
        ("tells whether a digit is one short", _one_short(rng, deal)),
        ("tells whether a digit never occurs", _without_a_digit(rng, deal)),
        ("tells whether a row or a column repeats a digit", in_lines),
        ("tells whether a mini-square repeats a digit", in_squares),
        (TELLS_BAD_DATA, _with_bad_data(rng, deal)),
    ):
        solved = solved_cases(rng, "it is valid, and has nine of each digit", deal)
        yield from requirement(name, solved, unsolved)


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
    cases=is_solved_cases,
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
        compare=_compare_blanks,
    ),
    BuiltInExercise(
        points=3,
        model=answers.count_digits,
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
        compare=_compare_needs,
        new_lists=True,
        mistakes=mistakes.STILL_NEEDED,
    ),
    IS_SOLVED,
)
