"""Boards that are written a row to a line, as text or as a sheet.

One layout must fit every row of a board, and the rows must come out even. So a title that passes
for a row, or a row that passes for a title, ends in an error and not in another board.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile, tee

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.cells import blanks_in, clean_share, is_clean
from sudoku.formats.layouts import Layout, layouts, split_row
from sudoku.formats.lines import Line, Lines
from sudoku.geometry import BOX_SHAPES
from sudoku.words import plural

_TITLE = re.compile(r"[\s#\"]*[A-Z][a-z]{3}(?<!None)(?<!Null)")
_RUN = 64  # boards with nothing between them that are checked together


@dataclass(frozen=True)
class Row:
    """A line that has a row's width."""

    line: Line
    cells: list[str]
    doubtful: bool  # True for dashes, spaces or empty fields, which may be a border or a gap

    @property
    def is_walled(self) -> bool:
        """True for `|   |   |`, which is never a margin or a gap between boards."""
        return "|" in self.line.text and not any(self.cells)


@dataclass(frozen=True)
class Block:
    """Whole boards that follow each other."""

    boards: list[list[str]]
    size: int
    last_line: int
    labelled: bool  # True when its index column, if it has one, was told from its cells


def read_block(
    lines: Lines,
    above: Sequence[Line],
    sizes: Sequence[int],
    start: int = 0,
    named: Layout | None = None,
) -> Block | None:
    """The boards that begin `start` lines ahead. `above` is the gap before that line.

    `named` is the layout that a header has laid down.
    """
    first = lines.peek(start)
    if first is None or (not named and _TITLE.match(first.text)):
        return None
    for layout in [named] if named else layouts(first.text):
        cells = split_row(layout, first.text)
        size = _size_for(len(cells), sizes) if cells else None
        if not cells or not size or not _may_be_edge(first.text, cells):
            continue
        if len(cells) > size and "".join(cells) == first.text.strip():
            continue  # a label does not touch its row
        before = list(takewhile(lambda line: line.text, reversed(above)))[::-1]
        one, other = tee(_rows(chain(before, lines.ahead(start)), layout, len(cells)))
        rows = _with_blank_rows(one, size) or _between_borders(other, size)
        if not rows or _goes_on(lines.ahead(start + rows[-1].line.number - first.number), layout):
            continue
        boards = [_trim(rows[top : top + size]) for top in range(0, len(rows), size)]
        if all(boards) and _may_be_edge(rows[-1].line.text, rows[-1].cells):
            labelled = len(cells) > size and prose.counts_up([row.cells[0] for row in rows[:size]])
            return Block(boards, size, rows[-1].line.number, labelled or bool(named))
    return None


def empty_board(gap: Sequence[Line], sizes: Sequence[int]) -> list[str] | None:
    """The cells of a board that is nothing but dashes, spaces or empty fields."""
    for layout in chain.from_iterable(layouts(line.text) for line in gap[:2]):
        rows = [row for line in gap if (row := split_row(layout, line.text))]
        rows = [row for row in rows if len(row) in sizes and set(row) == blanks_in(row)]
        if rows and {len(row) for row in rows} == {len(rows)}:
            return [""] * len(rows) ** 2
    return None


def _size_for(width: int, sizes: Sequence[int]) -> int | None:
    """The size of a board with rows this wide, allowing for labels and empty columns."""
    size = max((size for size in BOX_SHAPES if size <= width), default=0)
    return size if size in sizes and width <= size + 5 else None


def _may_be_edge(text: str, cells: list[str]) -> bool:
    """False for a title or a heading, which must not stand in for a missing first or last row."""
    if all(map(is_clean, cells)):
        return True
    written = sum(cell != "" and is_clean(cell) for cell in cells)
    if prose.has_word(prose.short_label(text)) or prose.is_comment(text) or prose.is_prose(text):
        enough = written > len(cells) / 2 or 1 < written == len(cells) - cells.count("") - 1
        return enough and not re.match(r"[\s#\"]*[A-Z][a-z]", prose.short_label(text))
    return written > 0 or not prose.column_labels(text)


def _rows(lines: Iterable[Line], layout: Layout, width: int) -> Iterator[Row | None]:
    """The rows in these lines, with None for each empty line or comment, up to any other text."""
    for line in islice(lines, 40 * _RUN):
        cells = split_row(layout, line.text) or []
        if prose.is_gap(line.text):
            if len(cells) == width and set(cells) == blanks_in(cells):
                yield Row(line, cells, doubtful=True)
            elif not line.text.strip():
                yield None
        elif len(cells) == width and not _is_text(line.text, cells):
            yield Row(line, cells, doubtful=False)
        elif prose.is_comment(line.text):
            yield None
        else:
            return


def _goes_on(lines: Iterable[Line], layout: Layout) -> bool:
    """True when a last row is followed by one with the same walls, but another layout."""
    # The first four rows of a sparse 6x6 can pass for a 4x4.
    last, *others = takewhile(lambda line: line.text, islice(lines, 4))
    after = next((line.text for line in others if not prose.is_gap(line.text)), "")
    alike = "|" in after and re.sub("[^|]", " ", after) == re.sub("[^|]", " ", last.text)
    return alike and split_row(layout, after) is None


def _is_text(text: str, cells: list[str]) -> bool:
    """True for a title, a comment or column labels that happen to have a row's width."""
    if not all(map(is_clean, cells)) and (prose.is_prose(text) or prose.is_comment(text)):
        return not _may_be_edge(text, cells)
    labels = prose.column_labels(text) if cells[-1].isalpha() or not cells[0] else []
    return bool(labels) and len(text) > len(cells)


def _with_blank_rows(ahead: Iterable[Row | None], size: int) -> list[Row]:
    """The rows up to an empty line, if they make one board when doubtful lines count as rows."""
    rows: list[Row] = []
    firm: list[Row] = []
    for row in ahead:
        if row is None and firm:
            break
        rows = [*rows, row] if row else []
        if row and not row.doubtful:
            firm.append(row)
        if len(firm) == size or len(rows) > 5 * size:
            return []
    rows = [row for row in rows if not row.doubtful or _could_be_row(row, firm)]
    if len(rows) > size and any(row.is_walled for row in rows):
        return []
    # A sheet may have empty margins above and below.
    windows = (rows[top : top + size] for top in range(len(rows) - size + 1))
    choices = [some for some in windows if sum(not row.doubtful for row in some) == len(firm) > 0]
    if len(choices) > 1:
        raise FormatError(
            "This board has empty rows above and below it, so it is unclear where it starts. "
            "Write 0 in each of its blank cells.",
            line=firm[0].line.number,
        )
    return choices[0] if choices else []


def _between_borders(ahead: Iterable[Row | None], size: int) -> list[Row]:
    """The rows of whole boards up to a break, taking every doubtful line for a border."""
    rows: list[Row] = []
    borders: list[tuple[int, Row]] = []
    for row in ahead:
        is_break = not row or (row.doubtful and not row.is_walled) or len(rows) == size * _RUN
        if rows and len(rows) % size == 0 and is_break:
            break
        if row and row.doubtful:
            borders.append((len(rows) % size, row))
        elif row:
            rows.append(row)
    # What could be a row is a border only between mini-squares, or between every two rows.
    borders = [(place, border) for place, border in borders if _could_be_row(border, rows)]
    if len({place for place, _ in borders} - {0}) < size - 1:
        if any(place % BOX_SHAPES[size][0] or border.is_walled for place, border in borders):
            return []
    # These boards must have their gaps in the same places, or a row has strayed between them.
    places_of_rows = {
        (r % size, row.line.number - rows[r - r % size].line.number) for r, row in enumerate(rows)
    }
    return [] if len(rows) % size or len(places_of_rows) > size else rows


def _could_be_row(row: Row, firm: list[Row]) -> bool:
    """True when a doubtful line writes its blanks as the rest of the board does."""
    used = blanks_in([cell for other in firm for cell in other.cells])
    return not used or set(row.cells) <= used


def _trim(rows: list[Row]) -> list[str]:
    """A board's cells without its labels and empty margins, or nothing if it is not a square."""
    size = len(rows)
    columns = list(zip(*(row.cells for row in rows), strict=True))
    if len(columns) > size:
        columns = _board_columns(columns, size, rows[0].line.number)
    cells = [cell for row in zip(*columns, strict=True) for cell in row]
    if not cells or clean_share(cells, size) <= 0.5:
        return []
    # Every row of "1,2,3,4,5" or "1 2 3 4 5" is nine characters long, but has five cells.
    between = {cell for column in columns[1::2] for cell in column}
    is_spaced = between == {""} and size == 9 and all(map(all, columns[::2]))
    if is_spaced or between in ({","}, {";"}, {"|"}):
        return []
    # Where blanks are written out, a comma at the end of a row does not make one more.
    if "" in columns[-1] and all(map(all, columns[:-1])) and blanks_in(cells) != {""}:
        raise _wrong_width(size - 1, size, rows[columns[-1].index("")].line)
    return cells


def _board_columns(columns: list[tuple[str, ...]], size: int, line: int) -> list[tuple[str, ...]]:
    used = [c for c, column in enumerate(columns) if any(column)]
    # A solved board with a comma after each row may itself count up in its first column.
    is_solved = len(used) == size and not any(blanks_in(columns[c]) for c in used)
    if used and not is_solved and len(columns) - used[0] > size:
        if prose.counts_up(columns[used[0]]):
            columns = columns[used[0] + 1 :]
    if len(columns) > size and prose.counts_up(columns[-1]):
        columns = columns[:-1]
    windows = (columns[left : left + size] for left in range(len(columns) - size + 1))
    choices = {tuple(some) for some in windows if sum(map(any, some)) == sum(map(any, columns))}
    if len(choices) > 1:
        raise FormatError(
            f"These rows have {len(columns)} fields, and it is unclear which {size} are the board. "
            "Delete the empty columns beside it, or write 0 in each of its blank cells.",
            line=line,
        )
    return list(choices.pop()) if choices else []


def explain(lines: Lines, sizes: Sequence[int]) -> FormatError:
    """Why the lines ahead are not a board, by the layout that fits most of them."""
    first, *others = islice(lines.ahead(), 60)
    others = [n for n in others if not (prose.is_gap(n.text) or prose.is_comment(n.text))]
    block = [first, *takewhile(lambda line: not prose.is_prose(line.text), others)]
    fits: Counter[tuple[Layout, int]] = Counter(
        (layout, len(cells))
        for layout in layouts(first.text)
        for line in block[:9]
        if (cells := split_row(layout, line.text)) and clean_share(cells) > 0.5
    )
    layout, width = max(fits, key=fits.__getitem__, default=(_loose_cells, 0))
    widths = [len(split_row(layout, line.text) or _loose_cells(line.text)) for line in block]
    size = _size_for(width, sizes)
    labels = [cells[0] for line in block[:4] if (cells := split_row(layout, line.text))]
    if not size or (width > size and not prose.counts_up(labels[1:])):
        nearest = min(sizes, key=lambda size: abs(size - widths[0]))
        return _wrong_width(widths[0], nearest, first)
    for line, count in zip(block[:size], widths, strict=False):
        if count != width:
            return _wrong_width(count - (width - size), size, line)
    breaks = [n for n in range(1, len(block)) if block[n].number > block[n - 1].number + 1]
    block = block[: min([*breaks, len(block)], key=lambda count: abs(count - size))]
    if len(block) % size == 0:
        return FormatError(
            "It is unclear which lines and columns are this board's. Delete the others, write 0 "
            "or a dot in each blank cell, and put an empty line between boards.",
            line=first.number,
        )
    return FormatError(
        f"The board that starts at line {first.number} has {plural(len(block), 'row')}, but needs "
        f"{size}. Add what is missing or remove the extra, and write 0 in an empty row's cells.",
        line=block[-1].number,
    )


def _loose_cells(text: str) -> list[str]:
    """A guess at the cells of a row that fits no layout."""
    pieces = prose.tokens(text)
    return pieces if len(pieces) > 4 else list("".join(pieces))


def _wrong_width(count: int, size: int, line: Line) -> FormatError:
    cause = f"has {plural(count, 'cell')}, but this board needs {size} in each row"
    if count == size:
        cause = "is mostly not digits and blanks, or is not laid out like the other rows"
    advice = "Write every cell of the row, with a dot for each blank."
    return FormatError(f"This row {cause}. {advice}", line=line.number)
