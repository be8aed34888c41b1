"""What a board shows of its rules: lines, tints, letters and sentences, for any way of drawing."""

from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from typing import Literal

from sudoku.board.rule_set import (
    MOVES,
    Rules,
    diagonal_units,
    is_connected,
    neighbours,
    pairs_apart,
    step_of,
)
from sudoku.geometry import Position, positions, units
from sudoku.words import plural

Side = Literal["thin", "dashed", "heavy"]
Cells = tuple[Position, ...]


@dataclass(frozen=True)
class Marking:
    """How one cell looks."""

    sides: tuple[Side, ...]  # top, right, bottom, left
    area: str  # the capital letter of the mini-square or region that heavy lines put it in
    strokes: str  # the diagonals through it: \ and /
    window: str  # the number of its window
    letters: str  # one for each unit that nothing else shows

    @property
    def tinted(self) -> bool:
        return bool(self.window or self.letters)


@dataclass(frozen=True)
class Markings:
    """Each cell's look, and the sentences that go with the board."""

    cells: dict[Position, Marking]
    notes: tuple[str, ...]
    has_squares: bool  # whether the heavy lines are the usual ones


@lru_cache(maxsize=32)
def markings(rules: Rules) -> Markings:
    """Every rule is either drawn and explained, or stated in full."""
    size = rules.size
    left = [unit.cells for unit in rules.units if len(unit.cells) > 2]  # not yet shown
    lines, squares = units(size)[: 2 * size], [unit.cells for unit in units(size)[2 * size :]]
    notes = []

    def take(wanted: list[Cells]) -> list[Cells]:
        taken = [cells for cells in wanted if cells in left]
        left[:] = [cells for cells in left if cells not in taken]
        return taken

    if free := [str(line) for line in lines if not take([line.cells])]:
        notes.append(f"Digits may repeat in {', '.join(free)}.")
    areas = take(squares if set(squares) <= set(left) else _regions(left, size))
    if not areas:
        notes.append("There are no mini-squares.")
    elif areas != squares:
        notes.append("No digit may repeat in an outlined region.")
    strokes = {s: take([unit.cells]) for s, unit in zip("\\/", diagonal_units(size), strict=True)}
    if any(strokes.values()):
        notes.append("No digit may repeat along a marked diagonal.")
    windows = take(_apart([unit.cells for unit in rules.units if unit.kind == "window"]))
    if windows:
        notes.append("No digit may repeat in a window, which has a dashed frame.")
    if left:
        notes.append("No digit may repeat among cells with the same small letter.")

    area = {cell: chr(ord("A") + n) for n, cells in enumerate(areas) for cell in cells}
    window = {cell: str(n) for n, cells in enumerate(windows, 1) for cell in cells}

    def side(cell: Position, other: Position) -> Side:
        if not 0 <= min(other) <= max(other) < size or area.get(cell) != area.get(other):
            return "heavy"
        return "thin" if window.get(cell) == window.get(other) else "dashed"

    looks = {
        cell: Marking(
            tuple(side(cell, other) for other in neighbours(cell)),
            area.get(cell, ""),
            "".join(stroke for stroke, on in strokes.items() if on and cell in on[0]),
            window.get(cell, ""),
            "".join(_letter(n) for n, cells in enumerate(left) if cell in cells),
        )
        for cell in positions(size)
    }
    return Markings(looks, (*notes, *_pair_notes(rules)), areas == squares)


def _letter(n: int) -> str:
    return f"{ascii_lowercase[n % 26]}{n // 26 or ''}"


def _apart(shapes: list[Cells]) -> list[Cells]:
    """Those that a line can go round: each is in one piece, and overlaps no earlier one."""
    chosen: list[Cells] = []
    for cells in shapes:
        if is_connected(cells) and all(set(cells).isdisjoint(other) for other in chosen):
            chosen.append(cells)
    return chosen


def _regions(shapes: list[Cells], size: int) -> list[Cells]:
    """The shapes that cut up the whole board, as a jigsaw's do, or none."""
    full = [cells for cells in shapes if len(cells) == size]
    tries = (_apart(full[first:]) for first in range(len(full)))
    return next((regions for regions in tries if len(regions) == size), [])


def _pair_notes(rules: Rules) -> list[str]:
    """A sentence for each pattern that is barred all over the board, and a list of the rest."""
    pairs = {*rules.pairs, *(unit.cells for unit in rules.units if len(unit.cells) == 2)}
    notes = []
    steps = {_step_name(step): (step,) for step in sorted(set(map(step_of, pairs)))}
    last = rules.size - 1
    cells = positions(rules.size)[: rules.size**2 // 2]
    patterns = {
        "opposite each other across the centre": [((r, c), (last - r, last - c)) for r, c in cells]
    }
    for name, move in {**MOVES, **steps}.items():
        patterns[f"{name} apart"] = pairs_apart(move, rules.size)
    for name, barred in patterns.items():
        if pairs.intersection(barred) and all(b in rules.peers[a] for a, b in barred):
            notes.append(f"Cells that are {name} may not match.")
            pairs.difference_update(barred)
    if pairs:
        listed = (" and ".join(f"r{r + 1}c{c + 1}" for r, c in pair) for pair in sorted(pairs))
        key = "r is the row and c the column, counted from 1"
        notes.append(f"These may not match ({key}): {'; '.join(listed)}.")
    return notes


def _step_name(step: Position) -> str:
    down, across = step
    sideways = f"{plural(abs(across), 'column')} {'left' if across < 0 else 'right'}"
    return f"a step of {plural(down, 'row')} down and {sideways}"
