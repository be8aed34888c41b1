"""A map drawn from text: each digit is a tile of that region, and each dot is sea."""

import re
from collections.abc import Iterator, Sequence

from sudoku.display.beyond.panels import Attempts, panels
from sudoku.display.plots.canvas import INK, RED, Axes, Plot
from sudoku.errors import SudokuError
from sudoku.geometry import Position
from sudoku.running.kernel import only_shows

Tiles = dict[Position, int]

# Pale, so that the labels can be read. Each region also says its colour in words.
PAINTS = {
    "red": "#f4a091",
    "green": "#9bd3a6",
    "blue": "#8fb8ee",
    "yellow": "#f7e37e",
    "purple": "#cfaee6",
}
_SEA, _BARE = "#e9f3f7", "#fffdf6"


def neighbours_in(island: Sequence[str]) -> dict[int, list[int]]:
    """Each region, and those that it shares a border with. A corner is not a border."""
    tiles = _tiles(island)
    borders = {(tiles[a], tiles[b]) for a, b in _edges(tiles) if b in tiles}
    return {i: sorted(b for a, b in borders if a == i) for i in sorted(set(tiles.values()))}


@only_shows
def plot_map(island: Sequence[str], attempts: Attempts = ()) -> Plot:
    """Up to two maps. In each attempt, item i is the colour of region i."""
    tiles, neighbours = _tiles(island), neighbours_in(island)

    def alike(colours: Sequence[str]) -> list[tuple[int, int]]:
        named = dict(enumerate(colours))
        return [(i, j) for i in named for j in neighbours[i] if named.get(j) == named[i]]

    def faults(colours: Sequence[str]) -> list[str]:
        return [f"Neighbours {i} and {j} are both {colours[i]}" for i, j in alike(colours) if i < j]

    def paint(axes: Axes, colours: Sequence[str]) -> None:
        from matplotlib.patches import Rectangle

        width, height = max(map(len, island)), len(island)
        axes.set(xlim=(-1, width), ylim=(height, -1), xticks=[], yticks=[], aspect="equal")
        axes.set_facecolor(_SEA)
        named, clashes = dict(enumerate(colours)), alike(colours)
        for (r, c), region in tiles.items():
            colour = PAINTS[named[region]] if region in named else _BARE
            axes.add_patch(Rectangle((c - 0.5, r - 0.5), 1, 1, color=colour))
        for a, b in _edges(tiles):
            y, x = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            dx, dy = (b[0] - a[0]) / 2, (b[1] - a[1]) / 2
            is_clash = (tiles[a], tiles.get(b)) in clashes
            ink, weight, layer = (RED, 6, 3) if is_clash else (INK, 1.3, 2)
            axes.plot([x - dx, x + dx], [y - dy, y + dy], c=ink, lw=weight, zorder=layer)
        for region in neighbours:
            y, x = _middle(island, region)
            label = f"{region} {named.get(region, '')}".strip()
            axes.text(x, y, label, ha="center", va="center", size=10, weight="bold")

    count = len(neighbours)
    heading = f"A map of {count} regions"
    return panels(
        heading, attempts, faults, paint, needed=count, most=2, height=3.1, allowed=PAINTS
    )


def _tiles(island: Sequence[str]) -> Tiles:
    if isinstance(island, str) or not all(isinstance(row, str) for row in island):
        raise SudokuError('A map is a list of strings, such as ["001", ".21"].')
    if strange := set("".join(island)) - set(".0123456789"):
        raise SudokuError(f"A map has digits for regions and dots for sea, not {min(strange)!r}.")
    tiles = {
        (r, c): int(ch) for r, row in enumerate(island) for c, ch in enumerate(row) if ch != "."
    }
    regions = set(tiles.values())
    if missing := set(range(len(regions) or 1)) - regions:
        raise SudokuError(
            f"This map has no region {min(missing)}. Number them from 0, with no gap."
        )
    return tiles


def _edges(tiles: Tiles) -> Iterator[tuple[Position, Position]]:
    """Each tile, with each place beside it that is sea or another region."""
    for (r, c), region in tiles.items():
        for beside in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if tiles.get(beside) != region:
                yield (r, c), beside


def _middle(island: Sequence[str], region: int) -> tuple[float, float]:
    """Where a region's label has most room: in the middle of its widest run of tiles."""
    runs = [(r, run) for r, row in enumerate(island) for run in re.finditer(f"{region}+", row)]
    width = max(len(run[0]) for _, run in runs)
    widest = [(r, run) for r, run in runs if len(run[0]) == width]
    r, run = widest[len(widest) // 2]
    return r, run.start() + (width - 1) / 2
