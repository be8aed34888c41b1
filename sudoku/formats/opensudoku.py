"""OpenSudoku's XML: a `game` element for each puzzle, with its cells in `data`."""

import re
from collections.abc import Iterator
from xml.parsers import expat  # which gives line numbers, unlike xml.etree

from sudoku.errors import FormatError
from sudoku.formats import declared
from sudoku.formats.lines import Lines, plain
from sudoku.formats.oneline import board_of, whole_board
from sudoku.formats.options import MAX_DEPTH, MAX_DOCUMENT, Options, too_large
from sudoku.grid import Grid

_START = re.compile(r"\s*<(\?xml|!doctype|!--|opensudoku|game|html|table|svg)", re.IGNORECASE)
_OTHER_ROOT = re.compile(r"<(!doctype )?(svg|html|table|workbook)\b", re.IGNORECASE)
_NOT_OURS = "This is a web page, a picture or a workbook. Copy the puzzle into a plain text file."


def is_xml(first_line: str) -> bool:
    """True when a file that begins with this line is XML or HTML."""
    return bool(_START.match(first_line))


def read_xml(lines: Lines, options: Options) -> Iterator[Grid]:
    """Each game's puzzle."""
    first = next(lines.ahead())
    document = bytearray()
    while line := lines.peek():
        lines.drop()
        document += f"{line.text}\n".encode(errors="replace")
        if len(document) > MAX_DOCUMENT:
            raise too_large("XML", first.number)
    opening = document[:100_000].decode(errors="replace")
    if _OTHER_ROOT.search(opening) and "<opensudoku" not in opening:
        raise FormatError(_NOT_OURS)
    declared.check(document.decode(errors="replace"), first.number, options)
    parser = expat.ParserCreate("utf-8")
    games: list[tuple[str, int]] = []
    open_tags: list[str] = []

    def line_number() -> int:
        return first.number - 1 + parser.CurrentLineNumber

    def start(name: str, attributes: dict[str, str]) -> None:
        open_tags.append(name)
        if len(open_tags) > MAX_DEPTH:
            raise too_large("nested tags", line_number(), f"{MAX_DEPTH} deep")
        declared.check_fields(list(attributes), list(attributes.values()), line_number(), options)
        if name == "game":
            games.append((plain(attributes.get("data", "")), line_number()))

    def entity(*declaration: object) -> None:
        cause = "This XML declares entities, which OpenSudoku never does. Delete its DOCTYPE."
        raise FormatError(cause, line=line_number())

    parser.StartElementHandler, parser.EntityDeclHandler = start, entity
    parser.EndElementHandler = lambda name: open_tags.pop()
    try:
        parser.Parse(document.lstrip(), True)
    except expat.ExpatError as error:
        cause = f"This XML is broken ({expat.ErrorString(error.code)}). Export it again."
        raise FormatError(cause, line=line_number()) from None
    for data, number in games:
        try:
            givens = _givens(data)
            yield board_of(whole_board(givens) or givens, [options.size or 9])
        except FormatError as error:
            raise FormatError(error.cause, line=number) from None


def _givens(data: str) -> str:
    # A saved game has "value|notes|editable|" for each cell. What can be edited is no given.
    if saved := re.fullmatch(r"version: \d\s+((?:\d\|[^|]*\|[01]\|){81})\s*", data):
        parts = saved[1].split("|")
        pairs = zip(parts[0:-1:3], parts[2::3], strict=True)
        return "".join(value if editable == "0" else "0" for value, editable in pairs)
    return data.strip()
