"""The ways of writing a row. Each takes a line and gives its cells, or None if it does not fit."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import product

from sudoku.formats.prose import NUMBERED, counts_up, short_label
from sudoku.geometry import BOX_SHAPES

Layout = Callable[[str], list[str] | None]

_NOTE = re.compile(r"\s(?:#|//|<-+) ?[^\W\d_]{2}.*")
_MARKED = re.compile(r"[\[(] ?([^\s\[\]()]{1,2})[\])]")  # as draw() marks a cell
_LABEL = r"(?:r?\d\d?|[A-Za-z])[:.)]?"


def fields(text: str, delimiter: str) -> list[str]:
    """A CSV record's fields, without their quotes or the spaces round them."""
    parts = text.split(delimiter)
    if '"' in text:
        try:
            parts = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:  # an enormous field, or a stray line end: no puzzle is in there
            pass
    return [part.strip() for part in parts]


def _delimited(delimiter: str, text: str) -> list[str] | None:
    """5,3,,,7,,,,"""
    if delimiter not in text or (delimiter == "|" and " " in text.strip()):
        return None
    return fields(text, delimiter)


def _listed(text: str) -> list[str] | None:
    """[5, 3, 0, 0, 7, 0, 0, 0, 0],"""
    inside = re.fullmatch(r"[\[({]([^\[\](){}]{7,})[\])}],?", text.strip())
    if inside is None:
        return None
    return fields(inside[1], ",") if "," in inside[1] else inside[1].split()


def _spaced(text: str) -> list[str] | None:
    """5 3 . | . 7 . | . . ."""
    cells = _MARKED.sub(r" \1 ", text).replace("|", " ").split()
    return cells if len(cells) > 1 else None


def _packed(text: str) -> list[str] | None:
    """53..7.... or |53.|.7.|...|, perhaps in quotes or after a label."""
    quoted = re.fullmatch(r"""(["'`])(.*)\1 ?[,;+]?""", text.strip())
    groups = (quoted[2] if quoted else text).replace("|", " ").split()
    for labels in (0, 1):
        cells = "".join(groups[labels:])
        _, box_width = BOX_SHAPES.get(len(cells), (0, 0))
        # Groups of any other length are a spaced row that has lost a space, or a cell.
        if {len(group) for group in groups[labels:]} in ({len(cells)}, {box_width}):
            if not labels or re.fullmatch(_LABEL, groups[0]):
                return [*groups[:labels], *cells]
    return None


def _walled(text: str) -> list[str] | None:
    """53.!.7.!... or : 5 3 . : . 7 . : . . . :"""
    boxes = [box for box in re.split(r"[|!:+*/]", text) if box.strip()]
    if len(boxes) < 2 or len({len("".join(box.split())) for box in boxes}) > 1:
        return None
    return _packed(" ".join(boxes)) or " ".join(boxes).split()


def _framed(text: str) -> list[str] | None:
    """| 5 | 3 |   |   | 7 |   |   |   |   |"""
    frame = re.fullmatch(rf"({_LABEL})? *\|(.*)\|", text.strip())
    if frame is None:
        return None
    return [*filter(None, [frame[1]]), *(cell.strip() for cell in frame[2].split("|"))]


def _positioned(pattern: re.Pattern[str], text: str) -> list[str] | None:
    """| 5 3   |   7   |       | where a space is a blank, so that each cell has its place."""
    row = pattern.fullmatch(text)
    return [cell.strip() for cell in row.groups() if cell] if row else None


@cache
def _positions(size: int) -> list[Layout]:
    # A board with dots or zeros for blanks does not also use spaces: there, a space is a slip.
    one, two = r"([^|.0_\t-])", r"(  | [1-9]|0[1-9]|1[0-6])"
    shapes = [(one, ""), (one, " "), (two, " "), (two, ""), (one, "   ")]
    width = BOX_SHAPES[size][1]
    patterns = []
    for (cell, gap), wall in product(shapes, [r" \| ", r"\|", r" \|", r"\| ", "", " "]):
        box = gap.join([cell] * width)
        row = (wall if "|" in wall else gap + wall).join([box] * (size // width))
        if "|" in wall:
            patterns += [
                rf" *(?:({_LABEL}) *)?{wall.lstrip()}{row}{wall.rstrip()} *",
                rf" *{row} ?",
            ]
        elif gap or (cell == one and not wall):
            patterns.append(row + (" ?" if gap else ""))
    return [partial(_positioned, re.compile(pattern)) for pattern in patterns]


SHEETS: list[Layout] = [partial(_delimited, delimiter) for delimiter in "\t;,"]


def layouts(text: str) -> Iterator[Layout]:
    """The layouts to try on a board that has this row, likeliest first."""
    yield from (_listed, *SHEETS, _spaced, _packed)
    if " " in text or "|" in text or len(text) in BOX_SHAPES:
        for size in BOX_SHAPES:  # smallest first: a spaced 4x4's rows also fit a packed 6x6
            if len(text) >= size:
                yield from _positions(size)
    yield from (_framed, partial(_delimited, "|"), _walled)


def named_columns(header: str) -> Layout | None:
    """The layout under a header such as "id,c1,...,c9,notes", which says where the cells are."""
    for delimiter in "\t;,":
        names = fields(header, delimiter) if len(header) < 1000 else []
        numbers = {c: int(n[1]) for c, name in enumerate(names) if (n := NUMBERED.fullmatch(name))}
        columns = sorted(numbers, key=numbers.__getitem__)
        if len(columns) in BOX_SHAPES and counts_up([names[c] for c in columns]):
            return partial(_picked, delimiter, len(names), columns)
    return None


def _picked(delimiter: str, width: int, columns: list[int], text: str) -> list[str] | None:
    values = fields(text, delimiter)
    return [values[c] for c in columns] if len(values) == width else None


def split_row(layout: Layout, text: str) -> list[str] | None:
    """A row's cells under one layout, leaving out a note at its end."""
    return layout(_without_note(text)) if len(text) <= 1000 else None


@lru_cache(maxsize=64)  # many layouts are tried on each line
def _without_note(text: str) -> str:
    text = _NOTE.sub("", short_label(text))
    # A semicolon that only ends a spaced row is no part of its last cell.
    return re.sub(r"\A([^;]+[ ,][\w.]+);\s*\Z", r"\1", text) if ";" in text else text
