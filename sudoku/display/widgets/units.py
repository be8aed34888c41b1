"""The units of a cell or a spot, with the index arithmetic in real numbers."""

from dataclasses import dataclass
from typing import Any

from sudoku.board.picture import Picture, draw
from sudoku.display.widgets.base import Widget, board_json, flat, require_number, static
from sudoku.errors import SudokuError
from sudoku.geometry import Board, Position, box_shape, positions, spot_of, units, units_of
from sudoku.grid import Grid
from sudoku.rules import mini_square
from sudoku.running.kernel import only_shows


@dataclass(frozen=True)
class Explanation:
    """What to shade for one choice, and the sums behind it as (heading, lines of code)."""

    title: str
    spot: int
    shade: frozenset[Position]
    parts: list[tuple[str, list[str]]]

    def as_json(self, size: int) -> dict[str, Any]:
        square = units(size)[2 * size + self.spot - 1].cells
        return {**vars(self), "shade": flat(sorted(self.shade), size), "square": flat(square, size)}


def explain_cell(grid: Grid, cell: Position) -> Explanation:
    size, (r, c) = len(grid), cell
    height, width = box_shape(size)
    spot = spot_of(cell, size)
    sums = [
        f"top = {r} // {height} * {height} = {r // height * height}",
        f"left = {c} // {width} * {width} = {c // width * width}",
        f"spot = {r} // {height} * {size // width} + {c} // {width} + 1 = {spot}",
    ]
    parts = [
        (f"Its row, board[{r}]", [str(list(grid[r]))]),
        (f"Its column, [row[{c}] for row in board]", [str([row[c] for row in grid])]),
        ("Its mini-square", sums),
    ]
    shade = frozenset(p for unit in units_of(cell, size) for p in unit.cells)
    return Explanation(f"board[{r}][{c}] is {grid[r][c]!r}", spot, shade, parts)


def explain_spot(grid: Grid, spot: int) -> Explanation:
    size = len(grid)
    height, width = box_shape(size)
    across = size // width
    cells = units(size)[2 * size + spot - 1].cells
    (top, left), (bottom, right) = cells[0], cells[-1]
    sums = [
        f"top = ({spot} - 1) // {across} * {height} = {top}",
        f"left = ({spot} - 1) % {across} * {width} = {left}",
    ]
    reach = f"Its cells, from board[{top}][{left}] to board[{bottom}][{right}]"
    parts = [("Its top left corner", sums), (reach, list(map(str, mini_square(grid, spot))))]
    return Explanation(f"Spot {spot}", spot, frozenset(cells), parts)


class UnitExplorer(Widget):
    """A board on which to pick a cell or a spot."""

    _esm = static("common.js", "board.js", "units.js")

    def __init__(self, grid: Grid, cell: Position | None, spot: int | None) -> None:
        size = len(grid)
        by_cell = {p: explain_cell(grid, p) for p in positions(size)}
        by_spot = {n: explain_spot(grid, n) for n in range(1, size + 1)}
        self._grid, self._marks = grid, [cell] if cell else []
        self._first = by_cell[cell] if cell else by_spot[spot or 1]
        data = {
            "byCell": [e.as_json(size) for e in by_cell.values()],
            "bySpot": [e.as_json(size) for e in by_spot.values()],
            "cell": flat([cell], size)[0] if cell else None,
            "spot": spot,
        }
        super().__init__(data=board_json(grid) | data)

    def still(self) -> tuple[Picture, list[str]]:
        first = self._first
        picture = draw(self._grid, marks=self._marks, shade=first.shade, labels="index")
        lines = [line for heading, code in first.parts for line in (f"{heading}:", *code)]
        return picture, [f"{first.title}. The labels are indexes, from 0.", *lines]


@only_shows
def explore_units(
    board: Board, cell: Position | None = None, spot: int | None = None
) -> UnitExplorer:
    """Pick a cell to see its row, column and mini-square, or a spot to see where it starts.

    It opens on `cell`, which is (row, column) as indexes from 0, or on `spot`, which counts from
    1. With neither, it opens on a cell near the middle.
    """
    grid = Grid(board)
    size = len(grid)
    if spot is not None:
        if cell is not None:
            raise SudokuError("Give explore_units a cell or a spot to open on, but not both.")
        require_number("spot", spot, size)
        return UnitExplorer(grid, None, spot)
    if cell is None:
        cell = (size // 2, size - 2)
    if not isinstance(cell, tuple | list) or tuple(cell) not in positions(size):
        raise SudokuError(f"cell is (row, column), each from 0 to {size - 1}, not {cell!r}.")
    return UnitExplorer(grid, (int(cell[0]), int(cell[1])), None)
