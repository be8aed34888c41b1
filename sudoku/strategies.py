"""A ladder of solvers from backtracking up to the engine, with one new idea on each rung.

1. `backtracking.Solver` makes nine new grids for each blank.
2. `solve_in_place` writes candidates on one board, and undoes the wrong ones.
3. `solve_fewest_first` fills the blank that has the fewest candidates.
4. `solve_with_singles` also looks for a digit that has only one place in a unit.
5. `solve_with_bits` is rung 4 with each set of digits held in an int.
6. `engine.solve` holds the whole puzzle in one int.

Each solver here returns True and leaves the board solved, or returns False and leaves it as it
was. One that runs out of steps raises `SearchLimitError`, and leaves the board as it was too.
The lines `@step_limit` and `@all_or_nothing` add those two promises, and do not change the search.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count

from sudoku.board.steps import all_or_nothing, step_limit
from sudoku.errors import SearchLimitError
from sudoku.geometry import Board, Lists, Position, peers, positions, spot_of, units
from sudoku.grid import first_blank
from sudoku.rules import is_valid

MAX_CHOICES = 20_000  # the step limit from rung 3 up, where one step looks at the whole board

Choice = tuple[Position, Iterable[int]]  # a blank, and the digits to try in it


# Rung 2: one board, with undo.


def candidates(board: Board, r: int, c: int) -> set[int]:
    """The digits that the blank at board[r][c] could hold without a repeat."""
    size = len(board)
    taken = {board[i][j] for i, j in peers((r, c), size)}
    return set(range(1, size + 1)) - taken


@all_or_nothing
def solve_in_place(board: Lists) -> bool:
    """Solve the board and return True, or leave it as it was and return False."""
    return is_valid(board) and fill_blanks(board)


@step_limit
def fill_blanks(board: Lists) -> bool:
    """Fill every blank of a valid board and return True, or change nothing and return False."""
    blank = first_blank(board)
    if blank is None:
        return True
    r, c = blank
    for digit in sorted(candidates(board, r, c)):
        board[r][c] = digit
        if fill_blanks(board):
            return True
        board[r][c] = 0
    return False


# Rung 3: the same search, with a better choice of blank.


def tightest_blank(board: Board) -> Position | None:
    """The (row, column) of a blank with the fewest candidates, or None when there is no blank."""
    best, fewest = None, len(board) + 1
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if cell == 0:
                options = len(candidates(board, r, c))
                if options < fewest:
                    best, fewest = (r, c), options
    return best


@all_or_nothing
def solve_fewest_first(board: Lists) -> bool:
    """`solve_in_place`, always filling a blank that has the fewest candidates."""
    return is_valid(board) and _fill_by(_choose_fewest, board, count())


def _choose_fewest(board: Board) -> Choice | None:
    blank = tightest_blank(board)
    return None if blank is None else (blank, sorted(candidates(board, *blank)))


def _fill_by(choose: Callable[[Board], Choice | None], board: Lists, steps: Iterator[int]) -> bool:
    """`fill_blanks`, with `choose` to say what to try next. It says None of a full board."""
    if next(steps) == MAX_CHOICES:
        raise SearchLimitError(MAX_CHOICES)
    choice = choose(board)
    if choice is None:
        return True
    (r, c), digits = choice
    for digit in digits:
        board[r][c] = digit
        if _fill_by(choose, board, steps):
            return True
        board[r][c] = 0
    return False


# Rung 4: ask where a digit can go, as well as what a cell can hold.


def hidden_singles(options: Mapping[Position, set[int]]) -> dict[int, Position]:
    """Each digit that is a candidate of just one of a unit's blanks, with that blank."""
    places = Counter(digit for digits in options.values() for digit in digits)
    singles = {}
    for blank, digits in options.items():
        for digit in digits:
            if places[digit] == 1:
                singles[digit] = blank
    return singles


@all_or_nothing
def solve_with_singles(board: Lists) -> bool:
    """`solve_fewest_first`, which guesses only when there is no naked or hidden single."""
    return is_valid(board) and _fill_by(_choose_single, board, count())


def _choose_single(board: Board) -> Choice | None:
    size = len(board)
    options = {(r, c): candidates(board, r, c) for r, c in positions(size) if board[r][c] == 0}
    if not options:
        return None
    blank = min(options, key=lambda cell: len(options[cell]))
    if len(options[blank]) > 1:  # neither a dead end nor a naked single
        for unit in units(size):
            singles = hidden_singles({p: options[p] for p in unit.cells if p in options})
            if singles:
                digit = min(singles)
                return singles[digit], [digit]
    return blank, sorted(options[blank])


# Rung 5: the very same choices, made with ints. Bit d of an int stands for the digit d.


def to_bits(digits: Iterable[int]) -> int:
    """The int in which bit d is 1 for each digit d, and every other bit is 0."""
    bits = 0
    for digit in digits:
        bits = bits | (1 << digit)
    return bits


def from_bits(bits: int) -> list[int]:
    """The digits whose bits are 1, in order."""
    return [digit for digit in range(bits.bit_length()) if bits & (1 << digit)]


@all_or_nothing
def solve_with_bits(board: Lists) -> bool:
    """`solve_with_singles`, with an int in place of each set."""
    size = len(board)
    every = to_bits(range(1, size + 1))
    # Each cell's row, column and mini-square, as indexes into units(size).
    homes = {p: (p[0], size + p[1], 2 * size + spot_of(p, size) - 1) for p in positions(size)}

    def choose(board: Board) -> Choice | None:
        used, blanks = [0] * (3 * size), []
        for (r, c), (row, column, square) in homes.items():
            if digit := board[r][c]:
                bit = 1 << digit
                used[row] |= bit
                used[column] |= bit
                used[square] |= bit
            else:
                blanks.append(((r, c), row, column, square))
        options = {p: every & ~(used[i] | used[j] | used[k]) for p, i, j, k in blanks}
        return _choose_by_bits(options, size) if options else None

    return is_valid(board) and _fill_by(choose, board, count())


def _choose_by_bits(options: dict[Position, int], size: int) -> Choice:
    blank = min(options, key=lambda cell: options[cell].bit_count())
    if options[blank].bit_count() > 1:
        for unit in units(size):
            once = twice = 0  # the digits that have one place or more, and two or more
            for cell in unit.cells:
                bits = options.get(cell, 0)
                twice |= once & bits
                once |= bits
            if once != twice:
                digit = from_bits(once & ~twice)[0]
                return next(p for p in unit.cells if options.get(p, 0) & (1 << digit)), [digit]
    return blank, from_bits(options[blank])
