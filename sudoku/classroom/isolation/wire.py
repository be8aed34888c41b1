"""Plain data between the grader and a submission's process, as one line of JSON a message.

Nothing that is read here can run code, and whatever is not exactly as expected is `Malformed`.
"""

import json
from typing import Any

from sudoku.feedback.evidence import Evidence, Listing, Remark
from sudoku.running.outcome import MAX_DEPTH, MAX_TEXT, Opaque, Outcome, Profile
from sudoku.running.tracing import Trace

MAX_MESSAGE = 2_000_000  # bytes

_SCALARS = {type(None), bool, int, float, str}
_KINDS = ("missing", "stub", "borrowed", "uncallable", "written")


class Malformed(Exception):
    """A message that the other side would never send of its own accord."""


def encode(value: Any) -> bytes:
    """One line. Raises TypeError for anything but what `freeze` makes."""
    return json.dumps(_tagged(value), separators=(",", ":")).encode("ascii") + b"\n"


def _tagged(value: Any) -> Any:
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is Opaque:
        return {"opaque": value.text}
    if kind not in (list, tuple, set, dict):
        raise TypeError(f"A {kind.__name__} is not plain data.")
    items = list(value.items() if kind is dict else value)
    if not _SCALARS.issuperset(map(type, items)):
        items = [_tagged(item) for item in items]
    return items if kind is list else {kind.__name__: items}


def decode(line: bytes) -> Any:
    try:
        return _DECODER.decode(line.decode("ascii"))
    except (ValueError, TypeError, RecursionError) as error:
        raise Malformed from error


def _untagged(item: dict[str, Any]) -> Any:
    ((tag, content),) = item.items()
    if tag == "opaque" and type(content) is str:
        return Opaque(content)
    if tag not in _BUILDERS or type(content) is not list:
        raise ValueError(tag)
    return _BUILDERS[tag](content)


_BUILDERS: dict[str, Any] = {"tuple": tuple, "set": set, "dict": dict}
_DECODER = json.JSONDecoder(object_hook=_untagged)


def expect(value: Any, *types: type) -> Any:
    """`value`, if it is a tuple whose members have exactly these types. `object` allows any."""
    if type(value) is not tuple or len(value) != len(types):
        raise Malformed
    for item, kind in zip(value, types, strict=True):
        if kind is not object and type(item) is not kind:
            raise Malformed
        if kind is str and len(str(item)) > MAX_TEXT:
            raise Malformed
    return value


def shallow(value: Any, room: int = 2 * MAX_DEPTH + 4) -> Any:
    """`value`, if it is nested no deeper than `freeze` allows."""
    if type(value) in (list, tuple, set, dict):
        if not room:
            raise Malformed
        for item in value.items() if type(value) is dict else value:
            if type(item) not in _SCALARS:
                shallow(item, room - 1)
    return value


def from_outcome(outcome: Outcome) -> tuple[Any, ...]:
    return tuple(vars(outcome).values())


def to_outcome(data: Any) -> Outcome:
    outcome = Outcome(*expect(shallow(data), object, object, bool, str, str, str, str, str))
    if not isinstance(outcome.changed_args, tuple | None):
        raise Malformed
    return outcome


def to_profile(data: Any) -> Profile:
    profile = Profile(*expect(data, str, tuple, dict, tuple))
    texts = (*profile.reaches, *profile.sources, *profile.sources.values(), *profile.state)
    if profile.kind not in _KINDS or any(type(text) is not str for text in texts):
        raise Malformed
    return profile


def to_recording(data: Any) -> tuple[Trace, dict[str, Any]]:
    trace, outside = expect(shallow(data), tuple, dict)
    return Trace.from_plain(trace), outside


def from_evidence(evidence: Evidence) -> tuple[Any, ...]:
    listings, remarks, *rest = evidence
    return tuple(map(tuple, listings)), tuple(map(tuple, remarks)), *rest


def to_evidence(data: Any) -> Evidence:
    listings, remarks, unread, may_edit = expect(shallow(data), tuple, tuple, tuple, bool)
    evidence = Evidence(
        tuple(Listing(*expect(item, str, str, str, tuple, tuple)) for item in listings),
        tuple(Remark(*expect(item, str, int, str, str, int, str)) for item in remarks),
        tuple(expect(cell, int, int) for cell in unread),
        may_edit,
    )
    if not all(0 <= remark.function < len(listings) for remark in evidence.remarks):
        raise Malformed
    return evidence
