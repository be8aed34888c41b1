"""Reusable rubric items, each with points and a comment, which the marks made from them follow.

A marker's items are beside their marks file. A change adds a version, and a mark names the versions
that it was made from. That tells a mark that is out of date from one that was edited by hand.
"""

import json
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sudoku.classroom.flags import Flag
from sudoku.classroom.reports.marks import HandMark
from sudoku.course.staging import locked, write_files
from sudoku.errors import SudokuError

SUFFIX = ".rubric.json"  # not a table, since an edit in a spreadsheet would make no new version


@dataclass(frozen=True)
class Choice:
    """One version of a rubric item. Its id is a key, a version's number and a random part."""

    id: str
    item: str
    points: float | None
    comment: str
    replaces: Sequence[str] = ()  # the ids of the versions that its marker saw

    @property
    def key(self) -> str:
        return self.id.partition("_")[0]


class Rubric:
    """`most` has the points of each exercise and written answer."""

    def __init__(self, paths: Iterable[Path], most: Mapping[str, float]) -> None:
        self._most = most
        saved = sorted((choice for path in paths for choice in _read(path)), key=lambda c: c.id)
        every = [*(choice for item in most for choice in _plain(item, most[item])), *saved]
        self._versions = {(choice.item, choice.id): choice for choice in every}
        self._latest = {(choice.item, choice.key): choice for choice in every}

    def choices(self, item: str) -> list[Choice]:
        """In the order in which they were made."""
        return [choice for choice in self._latest.values() if choice.item == item]

    def rivals(self, choice: Choice) -> list[Choice]:
        """The versions of an item that none replaces. Two markers' edits can leave several."""
        own = [c for c in self._versions.values() if (c.item, c.key) == (choice.item, choice.key)]
        return [c for c in own if all(c.id not in other.replaces for other in own)]

    def is_disputed(self, choice: Choice) -> bool:
        return len({rival.points for rival in self.rivals(choice)}) > 1

    def flags(self, marks: Iterable[HandMark]) -> Iterator[Flag]:
        for mark in marks:
            if any(map(self.is_disputed, self.versions(mark.item, mark.rubric))):
                reason = f"Two markers have given a rubric item of `{mark.item}` different points."
                yield Flag(reason, "Edit that item once more, in `sudoku mark`.", True)

    def versions(self, item: str, ids: Iterable[str]) -> list[Choice]:
        return [self._versions[item, one] for one in ids if (item, one) in self._versions]

    def own_words(self, mark: HandMark) -> str:
        """What the marker typed after the items' comments."""
        return mark.comment.removeprefix(joined(self.versions(mark.item, mark.rubric))).strip()

    def followed(self, mark: HandMark) -> HandMark:
        """The mark as its items stand now. Points or words that were typed over theirs stay."""
        then = self.versions(mark.item, mark.rubric)
        now = [self._latest[mark.item, choice.key] for choice in then]
        if now == then or len(then) < len(mark.rubric):
            return mark
        if mark.points == self._points(then):
            mark = replace(mark, points=self._points(now))
        if mark.comment.startswith(joined(then)):
            mark = replace(mark, comment=joined(now, self.own_words(mark)))
        return replace(mark, rubric=tuple(choice.id for choice in now))

    def _points(self, choices: Sequence[Choice]) -> float | None:
        most, total = self._most[choices[0].item], sum(c.points or 0 for c in choices)
        return round(min(most, max(0, total)), 2) if most else None


def joined(choices: Iterable[Choice], note: str = "") -> str:
    """A mark's comment: those of its items, and then the marker's own words."""
    return "\n".join(filter(None, [*(choice.comment for choice in choices), note.strip()]))


def _plain(item: str, most: float) -> list[Choice]:
    """The items that a question starts with. Up to 5 points, each one's key is its points."""
    steps = range(int(most) + 1) if most in range(6) else (0, round(most / 2, 2), most)
    return [Choice(f"p{points:g}_0", item, points, "") for points in steps if most]


def _read(path: Path) -> list[Choice]:
    try:
        return [Choice(**fields) for fields in json.loads(path.read_bytes())]
    except (ValueError, TypeError):
        raise SudokuError(f"{path} is damaged. Ask its marker for it again.") from None


def save_choice(path: Path, choice: Choice) -> Choice:
    """As the next version of the one with its id, or as a new item if it has none."""
    key, number, *_ = (choice.id or f"r{time.time_ns() // 10**6:x}_0").split("_")
    new = replace(choice, id=f"{key}_{int(number) + 1:03}_{secrets.token_hex(2)}")
    with locked(path):
        choices = [*(_read(path) if path.exists() else ()), new]
        text = json.dumps([asdict(choice) for choice in choices], indent=1)
        write_files(path.parent, {path.name: text.encode()})
    return new
