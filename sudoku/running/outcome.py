"""What was seen of a learner's code, as plain data that can leave the learner's process."""

import ast
import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from numbers import Integral
from typing import Any

from sudoku.grid import Grid

MAX_ITEMS = 200_000  # in one returned value, far above any right answer
MAX_DEPTH = 12
MAX_TEXT = 20_000


@dataclass(frozen=True, repr=False)
class Opaque:
    """Stands for a value that is not plain data."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Outcome:
    """One call of an answer."""

    value: Any = None
    changed_args: tuple[Any, ...] | None = None  # the arguments afterwards, if they changed
    shares: bool = False  # the value holds one list twice, or a list from the arguments
    printed: str = ""
    error: str = ""  # "IndexError: list index out of range"
    line: str = ""  # the learner's line at which it raised or was stopped
    stopped: str = ""  # why it was stopped: a key of `stops.STOPS`
    borrowed: str = ""  # the forbidden package function that it called

    @property
    def returned(self) -> bool:
        return not (self.error or self.stopped or self.borrowed)


@dataclass(frozen=True)
class Profile:
    """What can be said of an answer without calling it."""

    kind: str  # "missing", "stub", "borrowed", "uncallable" or "written"
    reaches: tuple[str, ...] = ()  # the learner's other functions that it may call
    sources: dict[str, str] = field(default_factory=dict)  # its source, and its own helpers'
    state: tuple[str, ...] = ()  # variables it uses that outlive a call


def freeze(value: object) -> Any:
    """A copy made of None, bool, int, float, str, list, tuple, set, dict and Opaque alone."""
    room = MAX_ITEMS

    def copy(item: Any, around: tuple[int, ...]) -> Any:
        """`around` has the id of each collection that this item is in."""
        nonlocal room
        room -= 1
        if isinstance(item, Enum):
            return Opaque(f"{type(item).__name__}.{item.name}")
        if item is None or type(item) in (bool, float):
            return item
        if isinstance(item, Integral):
            return int(item) if int(item).bit_length() < 4000 else Opaque("<a huge number>")
        if isinstance(item, str):
            return str(item)[:MAX_TEXT]
        if isinstance(item, Grid):
            item = item.to_lists()
        if not isinstance(item, list | tuple | set | frozenset | Mapping):
            return _opaque(item)
        if id(item) in around:
            return Opaque("<itself>")
        if len(around) > MAX_DEPTH or len(item) > room:
            return Opaque("<too large to show>")
        if type(item) is list and set(map(type, item)) == {int} and max(map(abs, item)) < 1 << 62:
            room -= len(item)
            return item[:]
        around = (*around, id(item))
        if isinstance(item, Mapping):
            return {key(k, around): copy(v, around) for k, v in item.items()}
        if isinstance(item, set | frozenset):
            return {key(member, around) for member in item}
        items = [copy(member, around) for member in item]
        return items if isinstance(item, list) else tuple(items)

    def key(item: Any, around: tuple[int, ...]) -> Any:
        frozen = copy(item, around)
        try:
            hash(frozen)
        except TypeError:
            return Opaque(repr(frozen))
        return frozen

    return copy(value, ())


def _opaque(item: object) -> Opaque:
    if inspect.isroutine(item):
        return Opaque("<a function>")
    text = repr(item)
    # An address would differ from run to run.
    return Opaque(f"<a {type(item).__name__}>" if " at 0x" in text else text[:200])


def is_plain(value: object) -> bool:
    """True when its frozen copy can be written as Python, and read back."""
    try:
        return same(ast.literal_eval(repr(frozen := freeze(value))), frozen)
    except (ValueError, SyntaxError):
        return False


def same(got: Any, expected: Any) -> bool:
    """Like ==, but 1 is not True and 3.0 is not 3, at any depth."""
    if type(got) is not type(expected) or got != expected:
        return False
    if isinstance(got, dict):
        return all(same(got[k], expected[k]) for k in got)
    return not isinstance(got, list | tuple) or all(map(same, got, expected))
