"""`Rules`: which cells may not hold the same digit, as data. `sudoku.variants` has some ready."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from operator import index
from types import MappingProxyType
from typing import Any

from sudoku import geometry
from sudoku.errors import SudokuError
from sudoku.geometry import Position, Unit, box_shape, positions

Pair = tuple[Position, Position]

# A piece's move, as (rows down, columns across). The other half of its moves lead back again.
MOVES = {
    "a knight's move": ((1, -2), (1, 2), (2, -1), (2, 1)),
    "a king's move": ((0, 1), (1, -1), (1, 0), (1, 1)),
}


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A board's size, its units, and any other pairs of cells that may not match.

    A unit is a `Unit`, or any collection of (row, column) cells counted from 0. It may have fewer
    cells than there are digits. Nothing is implied, so list the rows and columns too. `a + b` has
    the rules of both, except that jigsaw regions take the place of mini-squares.
    """

    size: int
    units: tuple[Unit, ...]
    pairs: tuple[Pair, ...]
    name: str = field(compare=False)

    def __init__(
        self,
        size: int,
        units: Iterable[Unit | Iterable[Position]],
        pairs: Iterable[Iterable[Position]] = (),
        name: str = "your own rules",
    ) -> None:
        check_size(size)
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "units", _read_units(units, size))
        object.__setattr__(self, "pairs", _read_pairs(pairs, size))
        object.__setattr__(self, "name", str(name))

    @property
    def peers(self) -> Mapping[Position, frozenset[Position]]:
        """For each cell, the other cells that may not hold its digit."""
        return MappingProxyType(self._peers)

    @cached_property
    def _peers(self) -> dict[Position, frozenset[Position]]:
        found: dict[Position, set[Position]] = {cell: set() for cell in positions(self.size)}
        for cells in [*(unit.cells for unit in self.units), *self.pairs]:
            for cell in cells:
                found[cell].update(cells)
        return {cell: frozenset(others - {cell}) for cell, others in found.items()}

    @cached_property
    def is_classic(self) -> bool:
        """True when these are the rows, the columns and the mini-squares, and nothing else."""
        usual = {frozenset(unit.cells) for unit in geometry.units(self.size)}
        return not self.pairs and {frozenset(unit.cells) for unit in self.units} == usual

    def __add__(self, other: "Rules") -> "Rules":
        if not isinstance(other, Rules):
            return NotImplemented
        if other.size != self.size:
            raise SudokuError(f"Rules of sizes {self.size} and {other.size} cannot be combined.")
        units = self.units + other.units
        if any(unit.kind == "region" for unit in units):
            units = tuple(unit for unit in units if unit.kind != "mini-square")
        # Two units may not go by one name, so the later becomes a group, and groups are renumbered.
        first = {str(unit): unit for unit in reversed(units) if unit.kind != "group"}
        renumbered = [unit if first.get(str(unit)) == unit else unit.cells for unit in units]
        names = [n for part in (self, other) if not part.is_classic for n in part.name.split(",")]
        name = ",".join(dict.fromkeys(names)) or self.name
        return Rules(self.size, renumbered, self.pairs + other.pairs, name)

    def __repr__(self) -> str:
        counts = f"{len(self.units)} units, {len(self.pairs)} pairs"
        return f"<Rules: {self.name}, {self.size}x{self.size}, {counts}>"


def other_rules(rules: Rules | None, size: int | None = None) -> Rules | None:
    """Check a `rules=` argument against a board's size. Classic rules come back as None."""
    if rules is None:
        return None
    if not isinstance(rules, Rules):
        raise SudokuError(
            f"rules= takes a Rules value, such as sudoku.variants.diagonals(), not {rules!r:.60}."
        )
    if size not in (None, rules.size):
        raise SudokuError(
            f"These rules ({rules.name}) are for a {rules.size}x{rules.size} board, "
            f"but this one is {size}x{size}."
        )
    return None if rules.is_classic else rules


def check_size(size: object) -> None:
    """Refuse anything but the size of a board."""
    if not isinstance(size, int):
        raise SudokuError(f"A board's size is a whole number: 4, 6, 9 or 16, not {size!r}.")
    box_shape(size)


def diagonal_units(size: int) -> tuple[Unit, Unit]:
    """The diagonal from the top left, and the one from the top right."""
    return (
        Unit("diagonal", 1, tuple((i, i) for i in range(size))),
        Unit("diagonal", 2, tuple((i, size - 1 - i) for i in range(size))),
    )


def pairs_apart(steps: Iterable[Position], size: int) -> list[Pair]:
    """Every two cells that are one of these steps apart."""
    pairs = [((r, c), (r + down, c + across)) for down, across in steps for r, c in positions(size)]
    return [(first, (r, c)) for first, (r, c) in pairs if 0 <= r < size and 0 <= c < size]


def step_of(pair: Iterable[Position]) -> Position:
    """How far down and across it is from the first of two cells, in reading order, to the other."""
    (r1, c1), (r2, c2) = sorted(pair)
    return r2 - r1, c2 - c1


def is_connected(cells: Iterable[Position]) -> bool:
    """True when steps up, down, left and right lead from any of the cells to all the others."""
    unreached = set(cells)
    edge = [unreached.pop()]
    while edge:
        touching = unreached.intersection(neighbours(edge.pop()))
        unreached -= touching
        edge += touching
    return not unreached


def neighbours(cell: Position) -> tuple[Position, ...]:
    """The places above, right of, below and left of a cell, whether or not on the board."""
    r, c = cell
    return (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)


def _read_units(units: object, size: int) -> tuple[Unit, ...]:
    """Each unit once. Plain cells get their usual name, such as row 3, or else are a "group"."""
    usual = {frozenset(u.cells): u for u in (*geometry.units(size), *diagonal_units(size))}
    found: dict[frozenset[Position], Unit] = {}
    numbers = count(1)
    for n, unit in enumerate(_items(units, "units", "collections of cells")):
        cells = _read_cells(unit.cells if isinstance(unit, Unit) else unit, f"units[{n}]", size)
        if not 1 <= len(cells) <= size:
            raise SudokuError(
                f"units[{n}] has {len(cells)} cells. With {size} digits, a unit has 1 to {size}."
            )
        key = frozenset(cells)
        if isinstance(unit, Unit):
            found.setdefault(key, Unit(unit.kind, unit.number, cells))
        elif key not in found:
            found[key] = usual.get(key) or Unit("group", next(numbers), cells)
    return tuple(found.values())


def _read_pairs(pairs: object, size: int) -> tuple[Pair, ...]:
    found = set()
    for n, pair in enumerate(_items(pairs, "pairs", "pairs of cells")):
        cells = _read_cells(pair, f"pairs[{n}]", size)
        if len(cells) != 2:
            raise SudokuError(f"A pair is two cells, but pairs[{n}] has {len(cells)}.")
        found.add((cells[0], cells[1]))
    return tuple(sorted(found))


def _read_cells(cells: object, where: str, size: int) -> tuple[Position, ...]:
    found: list[Position] = []
    for cell in _items(cells, where, "(row, column) cells"):
        try:
            r, c = map(index, cell)
        except (TypeError, ValueError):
            raise SudokuError(
                f"{where} holds {cell!r:.40}, which is not a (row, column) cell. It should be a "
                "list of cells inside the outer list, as in [[(0, 0), (1, 1)]]."
            ) from None
        if not (0 <= r < size and 0 <= c < size):
            raise SudokuError(
                f"{where} holds {(r, c)}, which is off the board. "
                f"Rows and columns run from 0 to {size - 1}."
            )
        if (r, c) in found:
            raise SudokuError(f"{where} holds the cell {(r, c)} twice.")
        found.append((r, c))
    return tuple(sorted(found))


def _items(collection: object, where: str, what: str) -> Iterable[Any]:
    if isinstance(collection, str) or not isinstance(collection, Iterable):
        raise SudokuError(f"{where} should be a list of {what}, not {collection!r:.40}.")
    return collection
