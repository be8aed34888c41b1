"""Cases for the four rules, shared by the helpers that check one rule and by `is_valid`.

Each requirement needs both results, or a constant would meet it. So boards that break a rule come
with sound ones, and sound boards come with faults so plain that faulty code finds them too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from sudoku.checking import Case, requirement
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, Deal, board_with, solved_board, with_bad_cell
from sudoku.exercises.shared.near_solutions import fooling_boards
from sudoku.geometry import Board, Unit, positions, units

BAD_NUMBERS = (10, -1, 11, 12, 89, 100, -9, 261, 123456789, 2.5, 0.5, 9.5)
BAD_STRINGS = ("w", "5", "0", "", ".", "12", "#")
LETS_BLANKS_REPEAT = "lets blanks repeat, and finds an obvious repeat"
TELLS_BAD_DATA = "tells good data from bad"


def bad_cell_anywhere(rng: Random, board: Board) -> Iterator[Case]:
    """Each cell in turn holds a bad int or a string."""
    values = [bad for bad in BAD_NUMBERS + BAD_STRINGS if type(bad) is not float]
    for cell, bad in zip(positions(), cycle(rng.sample(values, len(values)))):
        yield with_bad_cell(board, cell, bad)


def solved_cases(rng: Random, why: str, deal: Deal = solved_board) -> Iterator[Case]:
    return (Case((deal(rng),), True, why) for _ in range(4))


def mostly_blank(rng: Random, why: str) -> Iterator[Case]:
    """Boards on which nothing but the blank occurs twice. Each expects True."""
    for count in range(10):
        cells = dict(zip(rng.sample(positions(), count), rng.sample(DIGITS, count), strict=True))
        yield Case((board_with(cells),), True, why)


def _plain_repeats(rng: Random, spoilt: Sequence[Unit], length: int, base: Board) -> Case:
    """Each of these units begins with one digit of its own, `length` times."""
    digit_of = dict(zip(spoilt, rng.sample(DIGITS, len(spoilt)), strict=True))
    cells = {cell: digit_of[unit] for unit in spoilt for cell in unit.cells[:length]}
    first = spoilt[0]
    why = f"{first} repeats {digit_of[first]}"
    return Case((board_with(cells, base),), False, why, first.cells[:length])


def partly_filled(rng: Random, kind: str) -> Iterator[Case]:
    """One unit with each number of digits: with a repeat that breaks no other rule, and without."""
    pairs = rng.sample(list(boards.repeats(rng, kind, alone=True)), 7)
    for count, pair in enumerate(pairs, start=1):
        places = [cell for cell in pair.unit.cells if cell not in pair.cells] if pair.unit else []
        digits = rng.sample([digit for digit in DIGITS if digit != pair.digit], count)
        board = board_with(dict(zip(rng.sample(places, count), digits, strict=True)), pair.board)
        yield replace(pair.case(False), args=(board,))
        yield Case((boards.erased(board, pair.cells[:1]),), True, "no digit occurs twice")


def unit_requirements(rng: Random, kind: str) -> Iterator[Case]:
    """For "no unit of this kind repeats a digit"."""
    fine, nine = f"no {kind} repeats a digit", [unit for unit in units() if unit.kind == kind]
    yield from requirement(
        LETS_BLANKS_REPEAT,
        mostly_blank(rng, fine),
        (_plain_repeats(rng, nine, length, board_with({})) for length in range(3, 8)),
    )
    # Only this kind of unit is in order on these boards.
    unsolved = [
        {cell: digit for unit in nine for cell, digit in zip(unit.cells, order, strict=True)}
        for order in (DIGITS, rng.sample(DIGITS, 9))
    ]
    yield from requirement(
        f"checks each {kind} separately",
        solved_cases(rng, fine),
        (Case((board_with(cells),), True, fine) for cells in unsolved),
        (_plain_repeats(rng, nine[i : i + 3], 3, solved_board(rng)) for i in range(7)),
    )
    yield from requirement(
        "is right on any full board",
        solved_cases(rng, fine),
        boards.crowded_repeats(rng, kind),
        fooling_boards(rng, [kind]),
    )
    yield from requirement(
        "is right on any board with blanks",
        boards.valid_boards(rng, fine),
        (pair.case(True, fine) for pair in boards.near_misses(rng, (kind,))),
        (pair.case(False) for pair in boards.repeats(rng, kind)),
        partly_filled(rng, kind),
    )
