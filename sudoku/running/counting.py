"""Ints that count what is done to them, so that work is measured without a clock."""

from collections import Counter
from collections.abc import Callable
from typing import Any

_OPERATIONS = {
    "hashes": "hash",
    "comparisons": "eq ne lt le gt ge",
    "conversions": "int float str repr format abs add radd sub rsub mul rmul",
}


def with_counting_ints(
    value: Any, tally: Counter[str], plain_blanks: bool = False, scramble: bool = False
) -> Any:
    """The same lists, with ints that add their hashes, comparisons and conversions to `tally`.

    A test against 0, for a blank, is not counted. With `scramble`, equal ints hash differently, so
    a set cannot see that they are equal.
    """

    def counted(name: str, kind: str) -> Callable[..., Any]:
        real = getattr(int, name)

        def method(self: int, *other: Any) -> Any:
            if kind != "comparisons" or type(other[0]) is not int or other[0] != 0:
                tally[kind] += 1
            return 1_000 + id(self) if scramble and kind == "hashes" else real(self, *other)

        return method

    kinds = {f"__{name}__": kind for kind, names in _OPERATIONS.items() for name in names.split()}
    counting_int = type("int", (int,), {name: counted(name, kind) for name, kind in kinds.items()})

    def convert(item: Any) -> Any:
        if isinstance(item, list | tuple):
            return type(item)(map(convert, item))
        return counting_int(item) if type(item) is int and (item or not plain_blanks) else item

    return convert(value)
