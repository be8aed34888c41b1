"""A running function's variables as small, plain data. None of the learner's code is called."""

from collections import deque
from enum import Enum
from types import FrameType
from typing import Any

from sudoku.grid import Grid
from sudoku.running.frames import variables_of
from sudoku.running.outcome import Opaque

GLOBAL = "(global)"  # follows the name of a variable that is not the function's own
TOO_LARGE = Opaque("<too large to show>")
_MAX_ITEMS = 1_000  # in one value: nine boards fit
_MAX_TEXT = 200
_VIEWS = type({0: 0}.keys()), type({0: 0}.values()), type({0: 0}.items())


def named_values(frame: FrameType) -> dict[str, Any]:
    """Locals, with `self.board` in place of `self`, then the globals that it could change."""
    found: dict[str, Any] = {}
    for name, value in variables_of(frame).items():
        if name.isidentifier() and name != "__class__":
            found |= {f"{name}.{k}": v for k, v in _attributes(value).items()} or {name: value}
    for name in frame.f_code.co_names:
        value = frame.f_globals.get(name)
        if isinstance(value, list | set | dict | int) and not name.isupper():
            found.setdefault(f"{name} {GLOBAL}", value)
    return found


def _attributes(value: object) -> dict[str, Any]:
    kind = type(value)
    if kind.__module__ == "builtins" or issubclass(kind, Enum | dict | list) or callable(value):
        return {}
    return object.__getattribute__(value, "__dict__") if kind.__dictoffset__ else {}


def is_board(value: Any) -> bool:
    """True for a Grid, or for a square of cells from 4x4 to 16x16."""
    return type(value) is Grid or (
        type(value) in (list, tuple)
        and 4 <= len(value) <= 16
        and all(isinstance(row, list | tuple) and len(row) == len(value) for row in value)
        and not any(
            type(row) in (list, tuple) and type(row[0]) in (list, tuple, set) for row in value
        )
    )


def plain(value: object) -> Any:
    """As `freeze`, but small, and safe inside a trace function, where nothing could stop a loop."""
    room = _MAX_ITEMS

    def copy(item: Any, depth: int) -> Any:
        nonlocal room
        kind = type(item)
        if item is None or kind in (bool, float):
            return item
        if kind is int:
            return item if item.bit_length() < 600 else Opaque("<a huge number>")
        if kind is str:
            return item if len(item) <= _MAX_TEXT else f"{item[:_MAX_TEXT]}..."
        if kind is Grid:
            return copy(item.to_lists(), depth)
        if issubclass(kind, Enum):
            return Opaque(f"{kind.__name__}.{item._name_}")
        if kind is range or kind.__module__ == "numpy":
            return Opaque(repr(item)[:_MAX_TEXT])
        bases: tuple[Any, ...] = list, tuple, set, frozenset, dict, deque, *_VIEWS
        base = next((base for base in bases if issubclass(kind, base)), None)
        if base is None:
            return Opaque(f"<a {kind.__name__}>")
        room -= base.__len__(item)
        if room < 0 or depth > 5:
            raise OverflowError
        if base is dict:
            return {copy(k, depth + 1): copy(v, depth + 1) for k, v in dict.items(item)}
        items = [
            x if type(x) is int and -99 < x < 99 else copy(x, depth + 1)
            for x in base.__iter__(item)
        ]
        return {tuple: tuple, set: set, frozenset: set}.get(base, list)(items)

    try:
        return copy(value, 0)
    except OverflowError:
        return TOO_LARGE
    except TypeError:  # a set of sets, which plain data cannot hold
        return Opaque(f"<a {type(value).__name__}>")


def members(items: set[Any]) -> list[Any]:
    """A set in an order that repeats exactly."""
    return sorted(items, key=lambda item: (len(repr(item)), repr(item)))


def text_of(value: Any, room: int = 60) -> str:
    """A plain value as code, cut short if need be."""
    text = f"{{{repr(members(value))[1:-1]}}}" if type(value) is set and value else repr(value)
    return text if len(text) <= room else f"{text[:room]}..."
