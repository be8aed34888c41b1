"""The ways of writing a row. Each takes a line and gives its cells, or none if it does not fit."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import product

from sudoku.formats.prose import NUMBERED, counts_up, short_label
from sudoku.geometry import BOX_SHAPES

Layout = Callable[[str], list[str]]

_NOTE = re.compile(r"\s(?:#|//|<-+) ?[^\W\d_]{2}.*")
_MARKED = re.compile(r"[\[(] ?([^\s\[\]()]{1,2})[\])]")  # as draw() marks a cell
_LABEL = r"(?:r?\d\d?|[A-Za-z])[:.)]?"


def fields(text: str, delimiter: str) -> list[str]:
    """A CSV record's fields, without their quotes or the spaces round them."""
    parts = text.split(delimiter)
    if '"' in text:
        with suppress(csv.Error):  # an enormous field, or a stray line end: no puzzle is in there
            parts = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [part.strip() for part in parts]


def _delimited(delimiter: str, text: str) -> list[str]:
    """5,3,,,7,,,,"""
    fits = delimiter in text and not (delimiter == "|" and " " in text.strip())
    return fields(text, delimiter) if fits else []


def _listed(text: str) -> list[str]:
    """[5, 3, 0, 0, 7, 0, 0, 0, 0],"""
    if inside := re.fullmatch(r"[\[({]([^\[\](){}]{7,})[\])}],?", text.strip()):
        return fields(inside[1], ",") if "," in inside[1] else inside[1].split()
    return []


def _spaced(text: str) -> list[str]:
    """5 3 . | . 7 . | . . ."""
    cells = _MARKED.sub(r" \1 ", text).replace("|", " ").split()
    return cells if len(cells) > 1 else []


def _packed(text: str) -> list[str]:
    """53..7.... or |53.|.7.|...|, perhaps in quotes or after a label."""
    quoted = re.fullmatch(r"""(["'`])(.*)\1 ?[,;+]?""", text.strip())
    groups = (quoted[2] if quoted else text).replace("|", " ").split()
    for labels in (0, 1):
        cells = "".join(groups[labels:])
        _, box_width = BOX_SHAPES.get(len(cells), (0, 0))
        # Groups of any other length are a spaced row that has lost a space, or a cell.
        if box_width and {len(group) for group in groups[labels:]} in ({len(cells)}, {box_width}):
            if not labels or re.fullmatch(_LABEL, groups[0]):
                return [*groups[:labels], *cells]
    return []


def _walled(text: str) -> list[str]:
    """53.!.7.!... or : 5 3 . : . 7 . : . . . :"""
    boxes = [box for box in re.split(r"[|!:+*/]", text) if box.strip()]
    if len(boxes) < 2 or len({len("".join(box.split())) for box in boxes}) > 1:
        return []
    return _packed(" ".join(boxes)) or " ".join(boxes).split()


def _framed(text: str) -> list[str]:
    """| 5 | 3 |   |   | 7 |   |   |   |   |"""
    if frame := re.fullmatch(rf"({_LABEL})? *\|((?: *(?:[^\s|]+ *)?\|)+)", text.strip()):
        return [*filter(None, [frame[1]]), *(cell.strip() for cell in frame[2][:-1].split("|"))]
    return []


def _positioned(pattern: re.Pattern[str], text: str) -> list[str]:
    """| 5 3   |   7   |       | where a space is a blank, so that each cell has its place."""
    row = pattern.fullmatch(text)
    return [cell.strip() for cell in row.groups() if cell] if row else []


@cache
def _positions() -> list[Layout]:
    """Smallest first, because a spaced 4x4's rows also fit a packed 6x6."""
    # A board with dots or zeros for blanks does not also use spaces: there, a space is a slip.
    one, two = r"([^|.0_\t-])", r"(  | [1-9]|0[1-9]|1[0-6])"
    shapes = [(one, ""), (one, " "), (two, " "), (two, ""), (one, "   ")]
    walls = [r" \| ", r"\|", r" \|", r"\| ", "", " "]
    patterns = []
    for (size, (_, width)), (cell, gap), wall in product(BOX_SHAPES.items(), shapes, walls):
        box = gap.join([cell] * width)
        row = (wall if "|" in wall else gap + wall).join([box] * (size // width))
        if "|" in wall:
            framed = rf" *(?:({_LABEL}) *)?{wall.lstrip()}{row}{wall.rstrip()} *"
            patterns += [framed, rf" *{row} ?"]
        elif gap or (cell == one and not wall):
            patterns.append(row + (" ?" if gap else ""))
    return [partial(_positioned, re.compile(pattern)) for pattern in patterns]


def layouts(header: str = "") -> Iterator[Layout]:
    """The layouts to try on a board, likeliest first."""
    yield from named_columns(header)
    yield _listed
    yield from (partial(_delimited, delimiter) for delimiter in "\t;,")
    yield from (_spaced, _packed)
    yield from _positions()
    yield from (_framed, partial(_delimited, "|"), _walled)


def named_columns(header: str) -> list[Layout]:
    """The layout under a header such as "id,c1,...,c9,notes", which says where the cells are."""
    for delimiter in "\t;,":
        names = _delimited(delimiter, header)
        numbers = {c: int(n[1]) for c, name in enumerate(names) if (n := NUMBERED.fullmatch(name))}
        columns = sorted(numbers, key=numbers.__getitem__)
        if len(columns) in BOX_SHAPES and counts_up([names[c] for c in columns]):
            return [partial(_picked, delimiter, len(names), columns)]
    return []


def _picked(delimiter: str, width: int, columns: list[int], text: str) -> list[str]:
    values = fields(text, delimiter)
    if len(values) != width:  # then the row has as many cells too few, or too many
        return values[width - len(columns) :]
    return [values[c] for c in columns]


def split_row(layout: Layout, text: str) -> list[str]:
    """A row's cells under one layout, leaving out a note at its end."""
    return layout(_without_note(text)) if len(text) <= 1000 else []


@lru_cache(maxsize=64)  # many layouts are tried on each line
def _without_note(text: str) -> str:
    text = _NOTE.sub("", short_label(text))
    # A semicolon that only ends a spaced row is no part of its last cell.
    return re.sub(r"\A([^;]+[ ,][\w.]+);\s*\Z", r"\1", text)
