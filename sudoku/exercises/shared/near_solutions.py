"""Full boards that only just break one rule, for answers that test the rules themselves.

A digit that repeats on a full board always does so in two units or more. So a test that skips a
cell, or some units, is found out only by a board with all its repeats where the test does not look.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from random import Random

from sudoku.board.faults import clashes, find_faults
from sudoku.checking import Case
from sudoku.exercises import boards
from sudoku.exercises.boards import KINDS, erased, lists_of, solved_board, transposed
from sudoku.geometry import Lists, Position

# Columns 1 and 2 each repeat the digit that they hold in row 9.
_COLUMNS = (
    "147289635 826531749 539674812 753128496 962347581 481965327 694713258 375892164 128456973"
)
# Mini-squares 1, 2, 4 and 5 each repeat the digit in their last cell.
_FOUR = "173495826 956728341 841362579 569147238 327986154 482531697 298654713 735819462 614273985"
# All but mini-squares 1, 5 and 9 repeat a digit.
_SIX = "357148296 829316475 461579832 285697143 934825617 672431589 196283754 513764928 748952361"

# Found with a constraint solver. Each has nine of every digit, and every unit holds a 1 and a 9. In
# each pair, only rows repeat a digit on the first board, and only mini-squares on the second.
_LOOK_SOLVED = (
    # Every unit has the right sum, and the right sum of squares.
    "296726751 734185692 581943483 915638247 463279518 827451369 158394834 349867125 672512976",
    "973162854 648257913 521976348 715483692 269834175 384591267 432615789 856729431 197348526",
    # Every unit has the right sum, and the right exclusive or.
    "193436748 572815629 864297153 948673314 715942872 236581596 321764985 487129437 659358261",
    "935187642 164725398 683249517 249873165 871634259 752491836 327516984 416958723 598362471",
    # Every unit has the right product.
    "235183879 768594132 941672465 189735246 523946781 674821593 892317654 457269318 316458927",
    "538129746 917364852 426857193 164295378 289476531 375641289 841732965 793518624 652983417",
)
# With these in place of 1 to 9, a unit keeps both its sum and its product.
SAME_SUM_AND_PRODUCT = (1, 2, 4, 4, 4, 5, 7, 9, 9)


def _order(bands: Sequence[int], lines: Sequence[int]) -> list[int]:
    return [3 * band + line for band in bands for line in lines]


def _near_solutions(rng: Random) -> Iterator[tuple[Lists, int | None]]:
    """Each board, with the place in a unit, from 0 to 8, that all its repeats have in common."""

    def moved(text: str, rows: Sequence[int], columns: Sequence[int]) -> Lists:
        board = boards.with_new_digits(rng, lists_of(text))
        return [[board[r][c] for c in columns] for r in rows]

    turns = (0, 1, 2), (2, 0, 1), (1, 2, 0)  # these put the last at index 2, 0 and 1
    for turn in turns:
        order = _order(turn, turn)
        board = moved(_COLUMNS, order, order)
        yield board, order.index(8)
        yield transposed(board), order.index(8)
    for down, across in product(turns, repeat=2):
        board = moved(_FOUR, _order(down, down), _order(across, across))
        yield board, 3 * down.index(2) + across.index(2)
    for bands in permutations(range(3)):
        yield moved(_SIX, _order(bands, range(3)), range(9)), None


def with_a_repeat(some: Iterable[Lists], kinds: Sequence[str] = KINDS) -> Iterator[Case]:
    """Those boards on which a unit of these kinds repeats a digit. Each expects False."""
    for board in some:
        for fault in find_faults(board):
            if fault.unit and fault.unit.kind in kinds:
                count = "two" if len(fault.cells) == 2 else "more than two"
                yield Case((board,), False, f"{fault.unit} has {count} {fault.value}s", fault.cells)
                break


def false_solutions(rng: Random) -> Iterator[Case]:
    """Nine of every digit, and two of the three rules kept. Each expects False."""
    return with_a_repeat(board for board, _ in _near_solutions(rng))


def fooling_boards(rng: Random, kinds: Sequence[str] = KINDS) -> Iterator[Case]:
    """Full boards that repeat a digit in a unit of these kinds, yet pass the usual shortcuts.

    Each expects False. Digits are never renamed here, because that would change sums and products.
    """
    solved = solved_board(rng)
    by_sums = [[SAME_SUM_AND_PRODUCT[digit - 1] for digit in row] for row in solved]
    equal_rows = [[list(solved[r % period]) for r in range(9)] for period in (1, 3)]
    found = [boards.rearranged(rng, lists_of(rows)) for rows in _LOOK_SOLVED]
    turned = map(transposed, equal_rows + found[::2])
    return with_a_repeat([by_sums, boards.all_alike(5), *equal_rows, *found, *turned], kinds)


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
