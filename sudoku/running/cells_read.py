"""Rows that say which of their cells are read. Only a rehearsal of a call ever sees one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

# These look at a whole row in C, without going through __iter__ or __getitem__.
_WHOLE_ROW = "eq ne lt le gt ge add mul rmul repr"


class WatchedRow(list[Any]):
    """A copy of a row that calls `on_read(row, columns)`. Its slices and copies are plain lists."""

    def __init__(self, row: list[Any], on_read: Callable[[Any, Iterable[int]], None]) -> None:
        super().__init__(row)
        self.original, self._on_read = row, on_read

    def __getitem__(self, index: Any) -> Any:
        value, columns = super().__getitem__(index), range(len(self))[index]
        self._on_read(self, columns if isinstance(index, slice) else [columns])
        return value

    def __iter__(self) -> Iterator[Any]:
        c = 0
        while c < len(self):  # which may change on the way
            yield self[c]
            c += 1

    def __reversed__(self) -> Iterator[Any]:
        return (self[c] for c in reversed(range(len(self))))

    def __contains__(self, value: object) -> bool:
        return any(cell is value or cell == value for cell in self)

    def __radd__(self, other: Any) -> Any:
        self._on_read(self, range(len(self)))
        return NotImplemented  # so that `+` and `+=` go on as they would have

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (self[:],)  # for the copy module

    def index(self, value: Any, *limits: Any) -> int:
        found = super().index(value, *limits)
        self._on_read(self, range(len(self))[limits[0] if limits else 0 : found + 1])
        return found


def _reading_all(name: str) -> Callable[..., Any]:
    def method(self: WatchedRow, *args: Any, **options: Any) -> Any:
        for row in (self, *args):
            if isinstance(row, WatchedRow):
                row._on_read(row, range(len(row)))
        return getattr(list, name)(self, *args, **options)

    return method


for _name in [*(f"__{name}__" for name in _WHOLE_ROW.split()), "copy", "count", "sort"]:
    setattr(WatchedRow, _name, _reading_all(_name))
WatchedRow.__name__ = "list"  # as an error message names it
