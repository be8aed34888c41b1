"""Boards for the exercises' cases, built so that the right result is known without computing it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from sudoku import examples, geometry
from sudoku.checking import Case
from sudoku.geometry import Board, Lists, Position, Unit, cell_name, peers, positions, units
from sudoku.grid import Grid

DIGITS = range(1, 10)
KINDS = ("row", "column", "mini-square")
BAD_DATA = (10, -1, "w", "5", 11, "#", -9, 99)

# Gives solved boards. Cases that take one serve any rules that add to the classic ones.
Deal = Callable[[Random], Lists]


def board_with(cells: Mapping[Position, Any], base: Board = examples.EMPTY) -> Lists:
    """A copy of `base` with some cells set."""
    return [[cells.get((r, c), v) for c, v in enumerate(row)] for r, row in enumerate(base)]


def lists_of(rows: str) -> Lists:
    """The board whose rows are these words, with a dot for a blank."""
    return Grid(rows.split()).to_lists()


def all_alike(value: int, size: int = 9) -> Lists:
    return [[value] * size for _ in range(size)]


def blanks_of(board: Board) -> list[Position]:
    return [(r, c) for r, c in positions(len(board)) if board[r][c] == 0]


def givens_of(board: Board) -> list[Position]:
    return [(r, c) for r, c in positions(len(board)) if board[r][c] != 0]


def transposed(board: Board) -> Lists:
    return [list(column) for column in zip(*board, strict=True)]


def rewritten(board: Board, values: Mapping[Any, Any]) -> Lists:
    """A copy with each key of `values` replaced by its value."""
    return [list(map(values.get, row, row)) for row in board]


def with_new_digits(rng: Random, board: Board) -> Lists:
    """A copy with its digits renamed at random."""
    names = rng.sample(range(1, len(board) + 1), len(board))
    return rewritten(board, dict(enumerate(names, start=1)))


def rearranged(rng: Random, board: Board) -> Lists:
    """Rows and columns moved within the rules, so that the units hold what they held before."""

    def order() -> list[int]:
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    rows, columns = order(), order()
    return [[board[r][c] for c in columns] for r in rows]


def shuffled(rng: Random, board: Board) -> Lists:
    """The same puzzle in disguise: digits renamed, and rows and columns moved within the rules."""
    return rearranged(rng, with_new_digits(rng, board))


def solved_board(rng: Random) -> Lists:
    return shuffled(
        rng, rng.choice([examples.SOLUTION_1, examples.SOLUTION_2, examples.SOLUTION_3])
    )


def erased(board: Board, cells: Iterable[Position]) -> Lists:
    """A copy with those cells blank."""
    return board_with(dict.fromkeys(cells, 0), board)


def options(board: Board) -> dict[Position, set[int]]:
    """Each blank's candidates."""
    return {
        (r, c): set(DIGITS) - {board[i][j] for i, j in peers((r, c))} for r, c in blanks_of(board)
    }


def with_blanks(rng: Random, board: Board, count: int) -> Lists:
    """A copy with `count` cells erased."""
    return erased(board, rng.sample(positions(len(board)), count))


def puzzle(rng: Random, blanks: int, deal: Deal = solved_board) -> Lists:
    """A board that has a solution."""
    return with_blanks(rng, deal(rng), blanks)


def shared_kinds(a: Position, b: Position) -> set[str]:
    """The kinds of unit that two cells have in common."""
    return {unit.kind for unit in geometry.units_of(a) if b in unit.cells}


@dataclass(frozen=True)
class Pair:
    """One digit in two cells of an otherwise empty board."""

    digit: int
    cells: tuple[Position, Position]
    unit: Unit | None = None  # the unit that it was made for

    @property
    def board(self) -> Lists:
        return board_with(dict.fromkeys(self.cells, self.digit))

    def case(self, expected: Any, why: str = "") -> Case:
        why = why or f"{self.unit} has two {self.digit}s"
        return Case((self.board,), expected, why, self.cells)


def repeats(rng: Random, kind: str, alone: bool = False) -> Iterator[Pair]:
    """81 repeats that cover every unit of one kind, every cell, digit and pair of places.

    With `alone`, the two cells share no other unit, so that exactly one rule is broken.
    """
    turn, names = rng.randrange(8), rng.sample(DIGITS, 9)
    for unit in units():
        if unit.kind == kind:
            for i, cell in enumerate(unit.cells):
                others = [*unit.cells[i + 1 :], *unit.cells[:i]]
                others = [p for p in others if not alone or shared_kinds(cell, p) == {kind}]
                partner = others[(unit.number + turn) % len(others)]
                yield Pair(names[(i + unit.number) % 9], (cell, partner), unit)


def near_misses(rng: Random, kinds: tuple[str, ...]) -> Iterator[Pair]:
    """Equal digits that share no unit of these kinds, most of them close to each other."""
    for r, c in rng.sample([p for p in positions() if p[0] < 8 and p[1] < 8], 12) + [
        (k, k) for k in range(8)
    ]:
        for partner in ((r + 1, c), (r, c + 1), (r + 1, c + 1), ((r + 3) % 9, (c + 4) % 9)):
            if not shared_kinds((r, c), partner) & set(kinds):
                yield Pair(rng.choice(DIGITS), ((r, c), partner))


def crowded_repeats(rng: Random, kind: str) -> Iterator[Case]:
    """For each unit, a solved board with a repeat written in. Other kinds may break too."""
    for unit in units():
        if unit.kind == kind:
            board = solved_board(rng)
            (r, c), cell = cells = rng.sample(unit.cells, 2)
            why = f"{unit} has two {board[r][c]}s"
            yield Case((board_with({cell: board[r][c]}, board),), False, why, tuple(cells))


def balanced_repeat(rng: Random, kind: str) -> Case:
    """A full board on which one unit repeats a digit, yet every unit of its kind adds up to 45."""
    board = solved_board(rng)
    unit = rng.choice([unit for unit in units() if unit.kind == kind])
    cells = tuple((r, c) for r, c in unit.cells if board[r][c] in (4, 5, 6))
    return Case((board_with(dict.fromkeys(cells, 5), board),), False, f"{unit} has three 5s", cells)


def valid_boards(rng: Random, why: str, deal: Deal = solved_board) -> Iterator[Case]:
    """Boards that break no rule, from empty to solved. Each expects True."""
    for blanks in (81, 80, 78, 70, 55, 40, 20, 5, 1, 0, 0):
        yield Case((puzzle(rng, blanks, deal),), True, why)


def unit_cases(rng: Random, kind: str) -> Iterator[Case]:
    """Everything that a helper for one kind of unit has to get right."""
    fine = f"no {kind} repeats a digit"
    yield from valid_boards(rng, fine)
    yield from (pair.case(True, fine) for pair in near_misses(rng, (kind,)))
    yield from (pair.case(False) for pair in repeats(rng, kind))
    yield from crowded_repeats(rng, kind)
    yield balanced_repeat(rng, kind)


def with_bad_cell(board: Board, cell: Position, bad: object) -> Case:
    what = f"the string {bad!r}" if isinstance(bad, str) else bad
    why = f"{cell_name(cell)} holds {what}"
    return Case((board_with({cell: bad}, board),), False, why, (cell,))


def dirty_boards(rng: Random) -> Iterator[Case]:
    """One bad value in each cell in turn, then each bad value on a solved board. All False."""
    turn = rng.randrange(len(BAD_DATA))
    spoilt = [(p, BAD_DATA[(i + turn) % len(BAD_DATA)], False) for i, p in enumerate(positions())]
    spoilt += [(rng.choice(positions()), bad, True) for bad in BAD_DATA]
    for cell, bad, is_crowded in spoilt:
        yield with_bad_cell(solved_board(rng) if is_crowded else examples.EMPTY, cell, bad)
