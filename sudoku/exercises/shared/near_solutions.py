"""Full boards that only just break one rule, for answers that test the rules themselves.

A digit that repeats on a full board always does so in two units or more. So a test that skips a
cell, or some units, is found out only by a board with all its repeats where the test does not look.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from random import Random

from sudoku.board.faults import clashes, find_faults
from sudoku.checking import Case
from sudoku.exercises.boards import DIGITS, erased
from sudoku.geometry import Lists, Position

# Columns 1 and 2 each repeat the digit that they hold in row 9.
_COLUMNS = (
    "147289635 826531749 539674812 753128496 962347581 481965327 694713258 375892164 128456973"
)
# Mini-squares 1, 2, 4 and 5 each repeat the digit in their last cell.
_FOUR = "173495826 956728341 841362579 569147238 327986154 482531697 298654713 735819462 614273985"
# All but mini-squares 1, 5 and 9 repeat a digit.
_SIX = "357148296 829316475 461579832 285697143 934825617 672431589 196283754 513764928 748952361"


def _order(bands: Sequence[int], lines: Sequence[int]) -> list[int]:
    return [3 * band + line for band in bands for line in lines]


def _near_solutions(rng: Random) -> Iterator[tuple[Lists, int | None]]:
    """Each board, with the place in a unit, from 0 to 8, that all its repeats have in common."""

    def moved(text: str, rows: Sequence[int], columns: Sequence[int]) -> Lists:
        names, board = [0, *rng.sample(DIGITS, 9)], text.split()
        return [[names[int(board[r][c])] for c in columns] for r in rows]

    turns = (0, 1, 2), (2, 0, 1), (1, 2, 0)  # these put the last at index 2, 0 and 1
    for turn in turns:
        order = _order(turn, turn)
        board = moved(_COLUMNS, order, order)
        yield board, order.index(8)
        yield [list(column) for column in zip(*board, strict=True)], order.index(8)
    for down, across in product(turns, repeat=2):
        board = moved(_FOUR, _order(down, down), _order(across, across))
        yield board, 3 * down.index(2) + across.index(2)
    for bands in permutations(range(3)):
        yield moved(_SIX, _order(bands, range(3)), range(9)), None


def false_solutions(rng: Random) -> Iterator[Case]:
    """Nine of every digit, and two of the three rules kept. Each expects False."""
    for board, _ in _near_solutions(rng):
        fault = find_faults(board)[0]
        yield Case((board,), False, f"{fault.unit} has two {fault.value}s", fault.cells)


def broken_puzzles(rng: Random) -> Iterator[Case]:
    """The same, with a blank early in each row that has a clash. The givens hold the fault."""
    for case in false_solutions(rng):
        clashing = clashes(case.args[0])
        blanks = [min({(r, c) for c in range(9)} - clashing) for r, _ in clashing]
        yield replace(case, args=(erased(case.args[0], blanks),))


def dead_ends(rng: Random) -> Iterator[tuple[Lists, tuple[Position, ...]]]:
    """Valid boards and their blanks. One given alone keeps each blank from taking a digit."""
    for board, place in _near_solutions(rng):
        if place is not None:
            repeats = [(f.cells, f.unit.cells[place]) for f in find_faults(board) if f.unit]
            blanks = tuple(cell for cells, kept in repeats for cell in cells if cell != kept)
            yield erased(board, blanks), blanks
