"""Cases for a whole search.

A learner may fill the blanks in any order, so every board here is small under the worst order.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from sudoku import backtracking, engine, examples, strategies, techniques
from sudoku.board.rule_set import Rules
from sudoku.checking import Case, requirement
from sudoku.checking.exercise import Function
from sudoku.exercises import boards
from sudoku.exercises.boards import Deal, blanks_of, board_with, lists_of, solved_board
from sudoku.exercises.shared.child_checks import with_a_blank
from sudoku.exercises.shared.near_solutions import broken_puzzles, dead_ends, fooling_boards
from sudoku.geometry import Lists, peers, positions

MAX_LINES = 3_000_000  # room for a test of the rules that compares every pair of cells

NO_GUESS = "solves a board that needs no guess"
SOLVABLE = "tells a solvable board from one with no solution"
ONCE_EACH = "adds every solution to the list, once each"

SOLVERS: tuple[Function, ...] = (
    backtracking.solve_recurse,
    backtracking.Solver.solve,
    backtracking.Solver._solve_recurse,
    engine.solve,
    engine.count_solutions,
    engine.solutions,
    engine.Search.run,
    engine.VariantSearch.run,
    strategies.solve_in_place,
    strategies.fill_blanks,
    strategies.solve_fewest_first,
    strategies.solve_with_singles,
    strategies.solve_with_bits,
    techniques.next_move,
)

# The blanks are near the top, where a slow test of the rules finds a clash soonest.
# The first blank takes a 2, a 3 or a 4, and only the last of them leads anywhere.
TRAP = "..195687. .6984751. 587123964 ..5614798 976538421 148792635 893471256 652389147 714265389"
# The same, for a search that fills the last blank first.
BACK = "8974165.. 124835679 536297841 .1574896. .786591.. 469321785 652174398 741983256 983562417"
THREE = "9543..27. 861725943 27394.56. 625893714 7394..825 148572396 396284157 517639482 482157639"
TWO = "95436.27. 861725943 27394.56. 625893714 739416825 148572396 396284157 517639482 482157639"
# One solution, and every blank has two or three of the candidates 2, 3 and 5.
UNFORCED = (
    "61.89734. 974352186 ..81649.7 897625431 4..971568 561483279 78.54961. .497168.. 156238794"
)
# A 1 in the first blank is wrong, but filling in every forced digit does not show that.
DEEP = "9..85467. 68.9.7154 57461.89. 76.5814.9 8.549.716 4.97.65.8 196378245 347265981 258149367"
# Every blank has three candidates.
OPEN = ".23.56.89 .56.89.23 .89.23.56 234567891 567891234 891234567 345678912 678912345 912345678"
# Its blank takes a 5, which even a loop that misses the first or last digit will try.
ONE_BLANK = board_with({(4, examples.SOLUTION_1[4].index(5)): 0}, examples.SOLUTION_1)
EARLIER = examples.SOLUTION_2.to_lists()  # in the list of solutions before a search starts


def solved_by_the_engine(some: Iterable[Lists], rules: Rules | None = None) -> Iterator[Case]:
    """Each expects the list of all its solutions. The fewer blanks, the easier it is to follow."""
    for board in some:
        solutions = [grid.to_lists() for grid in engine.solutions(board, limit=None, rules=rules)]
        # A board with nothing to fill is the oddest case, so one with a blank is shown before it.
        yield Case((board,), solutions, weight=len(blanks_of(board)) or 2)


def needing_no_guess(rng: Random, deal: Deal = solved_board) -> list[Lists]:
    solved = deal(rng)
    # Between them, these need every digit and have a blank in every row.
    spread = [
        boards.erased(solved, [(r, solved[r].index(r + 1)) for r in range(top, top + 3)])
        for top in (0, 3, 6)
    ]
    corners = [boards.erased(solved, cells) for cells in ([(0, 0)], [(8, 8)], [(0, 8), (8, 0)])]
    return [solved, *corners, *spread]


def needing_guesses() -> list[Lists]:
    """With the digits reversed too, so that in any order of search some first guess is wrong."""
    deep = lists_of(DEEP)
    turned = [row[::-1] for row in deep[5::-1] + deep[6:]]  # its first blank is now the last
    hard = [lists_of(TRAP), lists_of(UNFORCED), deep]
    reversed_digits = [[[cell and 10 - cell for cell in row] for row in board] for board in hard]
    return [*map(lists_of, (TWO, OPEN, BACK)), *hard, *reversed_digits, turned]


def with_a_wrong_digit(rng: Random, deal: Deal = solved_board) -> Lists:
    """A cell takes a wrong digit, and that digit is erased wherever it would clash."""
    board, cell = deal(rng), rng.choice(positions())
    wrong = board[cell[0]][cell[1]] % 9 + 1
    clashes = [(r, c) for r, c in peers(cell) if board[r][c] == wrong]
    return board_with({cell: wrong, **dict.fromkeys(clashes, 0)}, board)


def illegal_boards(rng: Random) -> list[Case]:
    """Full or nearly so. A digit fits in each blank, so only the givens show the fault."""
    fooling = list(fooling_boards(rng))
    # The emptiest come first, so that a search which does not prune is stopped only once.
    return [*[*broken_puzzles(rng)][::-1], *fooling[::2], *with_a_blank(fooling[1::2])]


def _easier_requirements(rng: Random) -> Iterator[Case]:
    yield from requirement(NO_GUESS, solved_by_the_engine(needing_no_guess(rng)))
    yield from requirement(
        SOLVABLE,
        solved_by_the_engine([ONE_BLANK, with_a_wrong_digit(rng)]),
        (Case((board,), [], marks=blanks, weight=10) for board, blanks in dead_ends(rng)),
        (replace(case, expected=[], weight=11) for case in illegal_boards(rng)),
    )


def all_solutions_cases(rng: Random) -> Iterator[Case]:
    several = [*map(lists_of, (THREE, TRAP, BACK)), boards.shuffled(rng, lists_of(TWO))]
    yield from (replace(case, any_form=True) for case in _easier_requirements(rng))
    yield from requirement(
        ONCE_EACH,
        solved_by_the_engine([ONE_BLANK, *several]),
        [Case((ONE_BLANK, [EARLIER] * 100), [examples.SOLUTION_1.to_lists()], weight=99)],
    )


def first_solution_cases(rng: Random) -> Iterator[Case]:
    yield from _easier_requirements(rng)
    yield from requirement(
        "solves a board that needs guesses", solved_by_the_engine(needing_guesses())
    )
