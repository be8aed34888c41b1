"""The machinery under `Grid`: reading its rows, indexing them and printing them."""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any, TypeVar

from sudoku.board.picture import draw
from sudoku.errors import FormatError
from sudoku.geometry import SYMBOLS, Position, size_of
from sudoku.rules import has_only_valid_data

Row = tuple[Any, ...]
Same = TypeVar("Same", bound="FrozenRows")

_VALUES = {symbol: n for n, symbol in enumerate(SYMBOLS)} | {"0": 0}


class FrozenRows(Sequence[Row]):
    """Rows that are indexed like a list of lists, and cannot change."""

    __slots__ = ("_rows",)
    _rows: tuple[Row, ...]

    @classmethod
    def _with_digit(cls: type[Same], rows: tuple[Row, ...], position: Position, digit: int) -> Same:
        # Rows that cannot change are safe to share, so only one row is built anew.
        r, c = position
        child = object.__new__(cls)
        child._rows = (*rows[:r], (*rows[r][:c], digit, *rows[r][c + 1 :]), *rows[r + 1 :])
        return child

    def __getitem__(self, r: int | slice) -> Any:
        return self._rows[r]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __str__(self) -> str:
        size = len(self._rows)
        return "\n".join("".join([_symbol(cell, size) for cell in row]) for row in self._rows)

    def __repr__(self) -> str:
        if has_only_valid_data(self._rows):
            return f"Grid({str(self).splitlines()})"
        return f"Grid({[list(row) for row in self._rows]})"

    def _repr_html_(self) -> str:
        return draw(self)._repr_html_()


def read_rows(rows: Iterable[Iterable[Any]]) -> tuple[Row, ...]:
    """Tuples of cells from strings or lists, after making sure that they are a board."""
    if isinstance(rows, str):
        raise FormatError("Grid takes a list of rows. To read one string, use parse(text).")
    try:
        given = list(rows)
        frozen = tuple([_read_row(row, len(given)) for row in given])
    except TypeError:
        raise FormatError("Grid takes a list of rows, each a string or a list.") from None
    size_of(frozen)
    return frozen


def _read_row(row: Iterable[Any], size: int) -> Row:
    """Characters become ints. A letter is a digit only on a 16x16."""
    if isinstance(row, str):
        return tuple([_VALUES.get(ch, ch) if size == 16 or ch < "A" else ch for ch in row])
    cells = tuple(row)
    if set(map(type, cells)) == {int}:
        return cells
    # NumPy's whole numbers become ints. True is not one of them: it stays, as bad data.
    return tuple(
        int(x) if not isinstance(x, bool) and isinstance(x, Integral) else x for x in cells
    )


def _symbol(cell: object, size: int) -> str:
    """A cell as one character. Bad data that would not read back as bad data is a `?`."""
    if type(cell) is int and 0 <= cell <= size:
        return SYMBOLS[cell]
    text = str(cell)
    if len(text) == 1 and text.isprintable() and _read_row(text, size) in [(text,), (cell,)]:
        return text
    return "?"
