"""Step over cells one at a time, and watch a set or a map of counts grow."""

from dataclasses import dataclass, field
from typing import Any

from sudoku.board.picture import Picture, draw
from sudoku.display.widgets.base import Widget, board_json, flat, require_number, static
from sudoku.errors import SudokuError
from sudoku.geometry import Board, Position, Unit, positions, units
from sudoku.grid import Grid
from sudoku.running.kernel import only_shows

KINDS = ("row", "column", "mini-square")


@dataclass(frozen=True)
class Frame:
    """One moment of a walk. `counts` is the map so far, or the set with a count of 1 for each."""

    text: str
    counts: dict[int, int] = field(default_factory=dict)
    marks: tuple[Position, ...] = ()


@dataclass(frozen=True)
class Walk:
    """The cells to visit, and a frame for the start, for each cell visited and for the end."""

    cells: tuple[Position, ...]
    frames: list[Frame]

    def as_json(self, size: int) -> dict[str, Any]:
        frames = [
            {"text": f.text, "counts": list(f.counts.items()), "marks": flat(f.marks, size)}
            for f in self.frames
        ]
        return {"cells": flat(self.cells, size), "frames": frames}


def _reason_to_skip(value: object, size: int) -> str:
    if type(value) is not int or not 0 <= value <= size:
        return f"{value!r:.20} is bad data, not a digit: skip it."
    return "" if value else "A blank: skip it."


def walk_unit(grid: Grid, unit: Unit) -> Walk:
    """Look for a repeat in one unit. The walk ends at the first."""
    frames = [Frame("The set starts empty.")]
    first_at: dict[int, Position] = {}
    for r, c in unit.cells:
        value = grid[r][c]
        text = _reason_to_skip(value, len(grid))
        if not text and value in first_at:
            text = f"Is {value} in seen? Yes, so {unit} has a repeat. There is no need to go on."
            frames.append(Frame(text, frames[-1].counts, (first_at[value], (r, c))))
            return Walk(unit.cells, frames)
        if not text:
            first_at[value] = (r, c)
            text = f"Is {value} in seen? No, so add it."
        frames.append(Frame(text, dict.fromkeys(sorted(first_at), 1)))
    frames.append(Frame(f"Every cell has been read, and {unit} has no repeat.", frames[-1].counts))
    return Walk(unit.cells, frames)


def walk_board(grid: Grid) -> Walk:
    """Count every digit on the board."""
    size = len(grid)
    frames = [Frame("The map starts empty.")]
    counts: dict[int, int] = {}
    for r, c in positions(size):
        value = grid[r][c]
        text = _reason_to_skip(value, size)
        if not text:
            counts[value] = count = counts.get(value, 0) + 1
            text = f"{value} is a new key, so its count starts at 1."
            if count > 1:
                text = f"{value} is a key already, so its count goes from {count - 1} to {count}."
        frames.append(Frame(text, dict(counts)))
    complete = sum(count == size for count in counts.values())
    text = f"Every cell has been read. Digits with a count of {size}: {complete} of {size}."
    return Walk(positions(size), [*frames, Frame(text, counts)])


class WalkPlayer(Widget):
    """Walks to step through: one for each unit, or a single one over the whole board."""

    _esm = static("common.js", "board.js", "transport.js", "walks.js")

    def __init__(self, grid: Grid, walks: list[Walk], first: int) -> None:
        self._grid, self._walk, self._is_set = grid, walks[first], len(walks) > 1
        data = {"walks": [walk.as_json(len(grid)) for walk in walks], "first": first}
        super().__init__(data=board_json(grid) | data)

    def still(self) -> tuple[Picture, list[str]]:
        last = self._walk.frames[-1]
        if not self._is_set:
            return draw(self._grid, labels="count"), [f"counts = {last.counts}", last.text]
        picture = draw(self._grid, shade=self._walk.cells, marks=last.marks, labels="count")
        seen = f"{{{', '.join(map(str, last.counts))}}}" if last.counts else "set()"
        return picture, [f"seen = {seen}", last.text]


@only_shows
def watch_set(board: Board, kind: str = "row", number: int = 1) -> WalkPlayer:
    """Step along a unit, and watch the set `seen` fill until a digit repeats.

    `kind` is "row", "column" or "mini-square", and `number` counts from 1. They choose the unit
    that it opens on; its menus reach every other.
    """
    grid = Grid(board)
    size = len(grid)
    if kind not in KINDS:
        raise SudokuError(f'kind is "row", "column" or "mini-square", not {kind!r}.')
    require_number("number", number, size)
    walks = [walk_unit(grid, unit) for unit in units(size)]
    return WalkPlayer(grid, walks, KINDS.index(kind) * size + number - 1)


@only_shows
def watch_counts(board: Board) -> WalkPlayer:
    """Step over the board in reading order, and watch the map `counts` grow."""
    grid = Grid(board)
    return WalkPlayer(grid, [walk_board(grid)], 0)
