"""A whole board in one piece of text: a line, a CSV field, a JSON string or an XML attribute."""

import re
from collections.abc import Sequence

from sudoku.errors import FormatError
from sudoku.formats.cells import Cells, blanks_in, clean_share, to_grid, too_high
from sudoku.formats.layouts import fields
from sudoku.grid import Grid
from sudoku.words import plural

_SIZES = {16: 4, 36: 6, 81: 9, 256: 16}
_PACKED = re.compile(r"[0-9.]{81}")
_SEPARATORS = re.compile(r"""[\s,;|/\[\]()"']+""")


def is_board(cells: Cells) -> bool:
    """True for a board's worth of cells, unless they seem to be an id or part of a larger board."""
    size = _SIZES.get(len(cells))
    if size is None or clean_share(cells, size) < 0.75:
        return False
    return size >= 9 or too_high(cells, size) <= 1


def whole_board(text: str) -> Cells | None:
    """The cells of text that is one board and nothing else."""
    if _PACKED.fullmatch(text):
        return text
    if not 16 <= len(text) <= 5000:
        return None
    if len(text) in (81, 256) and re.fullmatch(r"[1-9A-G ]+", text) and "  " in text:
        return text  # a space is a blank
    pieces = [piece for piece in _SEPARATORS.split(text) if piece]
    lengths = set(map(len, pieces))
    if len(pieces) == 1:
        cells: Cells = pieces[0]
    elif lengths == {len(pieces)} or (len(pieces), lengths) == (27, {3}):
        cells = "".join(pieces)  # row by row
    else:
        cells = _cell_by_cell(text, pieces)
    return cells if is_board(cells) else None


def _cell_by_cell(text: str, pieces: list[str]) -> list[str]:
    for delimiter in "\t;,":
        if text.count(delimiter) >= 15 and "[" not in text:
            cells = fields(text, delimiter)
            # A last comma adds no cell where blanks are written out.
            if "" in cells[:-1] or not blanks_in(pieces):
                return cells
    return pieces


def board_of(cells: Cells, sizes: Sequence[int]) -> Grid:
    """The Grid for these cells, which must fill a board of one of these sizes."""
    if _SIZES.get(len(cells)) not in sizes:
        raise wrong_length(cells, sizes)
    return to_grid(cells)


def wrong_length(token: Cells, sizes: Sequence[int]) -> FormatError:
    """The error for something that stands where a one-line puzzle should."""
    count = len(token)
    sizes = [size for size in sizes if too_high(token[:300], size) <= 1] or sizes
    size = min(sizes, key=lambda size: abs(size * size - count) / size)
    text = token if isinstance(token, str) else ""
    if re.fullmatch(r"\d[.,]\d+[Ee]\+\d+", text):
        cause = (
            f"A spreadsheet has rounded this puzzle to the number {text}. "
            "Format the column as text, and paste the puzzles in again."
        )
    elif count == size * size:
        cause = (
            f"This puzzle has {count} cells, but too many are not digits of a {size}x{size} or "
            "blanks. Check that it is whole, and write a dot for each blank."
        )
    else:
        cause = (
            f"This puzzle has {plural(count, 'cell')}, but a {size}x{size} needs "
            f"{size * size}. Compare it with the original, and write a dot for each blank."
        )
        if text.isdigit() and text[0] != "0" and count < size * size:
            cause += " A spreadsheet may have dropped its leading zeros."
    return FormatError(cause)


def are_small(cells: Cells, size: int | None) -> bool:
    """True when rows of 16 cells are each a 4x4, and False when they are a 16x16's rows."""
    if size:
        return size != 16
    blanks = blanks_in(cells)
    if too_high(cells, 4) > max(1, sum(cell not in blanks for cell in cells) / 10):
        return False
    if len(cells) == 256:
        raise FormatError(
            "These 16 rows of 16 cells could be one 16x16 or sixteen 4x4 puzzles. "
            "Say which with --size 16 or --size 4 (in Python, size=16 or size=4)."
        )
    return True
