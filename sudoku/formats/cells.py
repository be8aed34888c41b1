"""Written cells in, Grid out: what counts as a digit, a blank or bad data."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt

from sudoku.errors import FormatError
from sudoku.geometry import BLANK, SYMBOLS
from sudoku.grid import Grid

Cells = Sequence[str]  # a string is the cells of one character each

_BLANK = re.compile(r"|[._-]{1,2}|null|none|nil|nan|na|<na>", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]*)?([eE]\+?0*[01])?")  # 5, 5.0 or 5.0e+00
_PLAIN = re.compile(r"[0-9.]+")
_VALUES = bytes.maketrans(b".0123456789", bytes([BLANK, *range(10)]))
# These are blanks on a board that has no other kind, and bad data on any other board.
_STAND_INS = {"x", "X", "xx", "XX", -1, "*", "?"}


@lru_cache(maxsize=1024)
def value_of(cell: str, size: int) -> int | str:
    """A cell's number, with 0 for a blank. Bad data that is no number stays as it was written."""
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"":
        cell = cell[1:-1]
    cell = cell.strip()
    if _BLANK.fullmatch(cell):
        return BLANK
    if _NUMBER.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    if size == 16 and len(cell) == 1 and cell in "ABCDEFGabcdefg":
        return SYMBOLS.index(cell.upper())
    return cell


def is_clean(cell: str, size: int = 16) -> bool:
    """True for a digit of this size, or any way of writing a blank."""
    value = value_of(cell, size)
    return value in _STAND_INS or (isinstance(value, int) and 0 <= value <= size)


def clean_share(cells: Cells, size: int = 16) -> float:
    """The fraction of these cells that are not bad data."""
    if isinstance(cells, str) and size >= 9 and _PLAIN.fullmatch(cells):
        return 1.0
    dirty = {cell for cell in set(cells) if not is_clean(cell, size)}
    return 1 - sum(cell in dirty for cell in cells) / len(cells) if dirty else 1.0


def blanks_in(cells: Cells) -> set[str]:
    """The ways in which these cells write a blank."""
    return {c for c in set(cells) if (value := value_of(c, 9)) == BLANK or value in _STAND_INS}


def too_high(cells: Cells, size: int) -> int:
    """How many cells hold a digit that only a larger board has."""
    return sum(is_clean(cell) and not is_clean(cell, size) for cell in cells)


def to_grid(cells: Cells) -> Grid:
    """The Grid for all of a board's cells, in reading order."""
    size = isqrt(len(cells))
    if isinstance(cells, str) and size == 9 and _PLAIN.fullmatch(cells):  # a long list's usual line
        data = cells.encode().translate(_VALUES)
        return Grid([data[start : start + 9] for start in range(0, 81, 9)])
    check_decoded("".join(cells))
    values = {cell: value_of(cell, size) for cell in set(cells)}
    if BLANK not in values.values():
        values.update(dict.fromkeys(_stand_ins(cells, size), BLANK))
    elif size == 16 and _counts_from_zero(cells):
        raise FormatError(
            "This 16x16 seems to count from 0, with the digits 0 to F or 0 to 15, but here 0 is a "
            "blank. Add one to each digit, so that they are 1 to 9 and A to G, or 1 to 16."
        )
    flat = [values[cell] for cell in cells]
    return Grid([flat[start : start + size] for start in range(0, len(flat), size)])


def check_decoded(text: str) -> None:
    """Refuse a puzzle that has the stand-in for bytes that do not fit the file's encoding."""
    if "\ufffd" in text:
        raise FormatError(
            "A character here is not in the encoding of the file's start. Save the file as UTF-8."
        )


def _counts_from_zero(cells: Cells) -> bool:
    """True when a 16x16's zeros stand beside other blanks, or are few and it has no 16."""
    zeros = sum("0" in cell and value_of(cell, 16) == BLANK for cell in cells)
    has_16 = any(value_of(cell, 16) == 16 for cell in cells)
    return zeros > 0 and (bool(blanks_in(cells) & set("._-")) or (zeros <= 32 and not has_16))


def _stand_ins(cells: Cells, size: int) -> list[str]:
    """The cells that mean a blank on a board with no ordinary blank."""
    counts = Counter(cell for cell in cells if value_of(cell, size) in _STAND_INS)
    if not counts:
        return []
    [(commonest, count)] = counts.most_common(1)
    if value_of(commonest, size) in ("*", "?") and count < size:  # a few are more likely slips
        return []
    return [cell for cell in counts if cell.lower() == commonest.lower()]


def solves(solution: Grid, puzzle: Grid) -> bool:
    """True when one grid is a solution of another, which has too many givens for coincidence."""
    if len(solution) != len(puzzle) or any(BLANK in row for row in solution):
        return False
    rows = zip(puzzle, solution, strict=True)
    givens = [a == b for pair in rows for a, b in zip(*pair, strict=True) if a != BLANK]
    return len(puzzle) <= len(givens) < len(puzzle) ** 2 and all(givens) and solution.is_legal()
