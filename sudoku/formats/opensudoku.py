"""OpenSudoku's XML: a `game` element for each puzzle, with its cells in `data`."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from sudoku.errors import FormatError
from sudoku.formats.cells import to_grid
from sudoku.formats.lines import plain
from sudoku.formats.oneline import size_of_cells, whole_board, wrong_length
from sudoku.formats.options import MAX_DEPTH, MAX_LINE, Options, too_large
from sudoku.grid import Grid

_OTHER_ROOT = re.compile(r"<(?:!doctype )?(?:svg|html|table|workbook)\b", re.IGNORECASE)
_NOT_OURS = "This is a web page, a picture or a workbook. Copy the puzzle into a plain text file."


def is_xml(first_line: str) -> bool:
    """True when a file that begins with this line is XML or HTML."""
    start = r"\s*<(\?xml|!doctype|!--|opensudoku|game|html|table|svg)"
    return bool(re.match(start, first_line, re.IGNORECASE))


def read_xml(texts: Iterable[str], options: Options) -> Iterator[Grid]:
    """Each game's puzzle."""
    parser = expat.ParserCreate("utf-8")
    games: list[tuple[str, int]] = []
    depth = skipped = length = 0

    def refuse(cause: str) -> FormatError:
        return FormatError(cause, line=parser.CurrentLineNumber + skipped)

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise refuse(f"Tags are nested over the limit of {MAX_DEPTH} deep. Export it again.")
        if name == "game":
            games.append((attributes.get("data", ""), parser.CurrentLineNumber + skipped))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1

    def entity(*declaration: object) -> None:
        raise refuse("This XML declares entities, which OpenSudoku never does. Delete its DOCTYPE.")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = entity
    try:
        for batch in _batches(texts):
            if not length:  # XML allows nothing before its declaration, but a paste has blank lines
                if _OTHER_ROOT.search(batch) and "<opensudoku" not in batch:
                    raise FormatError(_NOT_OURS)
                skipped += batch[: len(batch) - len(batch.lstrip())].count("\n")
                batch = batch.lstrip()
            length += len(batch)
            if length > options.max_document:
                raise too_large("XML", 1)
            parser.Parse(batch.encode("utf-8", "replace"))
            yield from (_puzzle(data, line, options) for data, line in games)
            games.clear()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise FormatError(
            f"This XML is broken ({expat.ErrorString(error.code)}). Export or download it again.",
            line=error.lineno + skipped,
        ) from None
    yield from (_puzzle(data, line, options) for data, line in games)


def _batches(texts: Iterable[str]) -> Iterator[str]:
    """Many lines at once, because the parser starts an unfinished tag again with each piece."""
    batch: list[str] = []
    length = 0
    for text in texts:
        batch.append(text + "\n")
        length += len(text) + 1
        if length > MAX_LINE:
            yield "".join(batch)
            batch, length = [], 0
    yield "".join(batch)


def _puzzle(data: str, line: int, options: Options) -> Grid:
    data = plain(data)
    # A saved game has "value|notes|editable|" for each cell. What can be edited is no given.
    if saved := re.fullmatch(r"version: \d\s+((?:\d\|[^|]*\|[01]\|){81})\s*", data):
        parts = saved[1].split("|")
        pairs = zip(parts[0:-1:3], parts[2::3], strict=True)
        data = "".join(value if editable == "0" else "0" for value, editable in pairs)
    cells = whole_board(data)
    if cells is None or size_of_cells(cells) != (options.size or 9):
        raise wrong_length(data.strip(), line, [options.size or 9])
    return to_grid(cells, line)
