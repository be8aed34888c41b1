"""Boards that are written a row to a line, as text or as a sheet.

One layout must fit every row of a board, and the rows must come out even. So a title that passes
for a row, or a row that passes for a title, ends in an error and not in another board.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.cells import blanks_in, clean_share, is_clean
from sudoku.formats.layouts import Layout, layouts, split_row
from sudoku.formats.lines import Line, Lines
from sudoku.geometry import BOX_SHAPES

REACH = 100  # lines that one board may span, with its borders and comments
_TITLE = re.compile(r"[\s#\"]*[A-Z][a-z]{3}(?<!None)(?<!Null)")
_RUN = 64  # boards with nothing between them that are checked together


@dataclass(frozen=True)
class Row:
    """A line that has a row's width."""

    distance: int  # from the line where reading stands
    cells: list[str]
    firm: bool  # False for dashes, spaces or empty fields, which may be a border or a gap


@dataclass(frozen=True)
class Block:
    """Whole boards that follow each other."""

    boards: list[list[str]]
    size: int
    length: int  # in lines
    layout: Layout
    labelled: bool


def read_block(
    lines: Lines,
    above: Sequence[Line],
    sizes: Sequence[int],
    start: int = 0,
    only: Layout | None = None,
) -> Block | None:
    """The boards that begin `start` lines ahead. `above` is the gap before that line."""
    first = lines.peek(start)
    if first is None or (not only and _TITLE.match(first.text)):
        return None
    for layout in [only] if only else layouts(first.text):
        cells = split_row(layout, first.text)
        size = size_for(len(cells), sizes) if cells else None
        if not cells or not size or not _may_be_edge(first.text, cells):
            continue
        if len(cells) > size and "".join(cells) == first.text.strip():
            continue  # a label does not touch its row
        ahead = _Ahead(lines, layout, len(cells), start)
        rows = (
            ahead.paragraph(size, above)
            or ahead.firm_boards(size)
            or ahead.board_with_empty_rows(size, above)
        )
        if not rows:
            continue
        boards = [_trim(rows[top : top + size], first) for top in range(0, len(rows), size)]
        if all(boards):
            labelled = len(cells) > size and prose.counts_up([row.cells[0] for row in rows[:size]])
            return Block(boards, size, rows[-1].distance + 1, layout, labelled)
    return None


def empty_board(gap: Sequence[Line], sizes: Sequence[int]) -> list[str] | None:
    """The cells of a file that is nothing but a board of dashes, spaces or empty fields."""
    for layout in chain.from_iterable(layouts(line.text) for line in gap[:2]):
        rows = [row for line in gap if (row := split_row(layout, line.text))]
        rows = [row for row in rows if len(row) in sizes and set(row) == blanks_in(row)]
        if rows and {len(row) for row in rows} == {len(rows)}:
            return [""] * len(rows) ** 2
    return None


def size_for(width: int, sizes: Sequence[int]) -> int | None:
    """The size of a board with rows this wide, allowing for labels and empty columns."""
    size = max((size for size in BOX_SHAPES if size <= width), default=0)
    return size if size in sizes and width <= size + 5 else None


def _may_be_edge(text: str, cells: list[str]) -> bool:
    """False for a title or a heading, which must not stand in for a missing first or last row."""
    if all(map(is_clean, cells)):
        return True
    written = sum(cell != "" and is_clean(cell) for cell in cells)
    if prose.has_word(prose.short_label(text)) or prose.is_comment(text) or prose.is_prose(text):
        enough = written > len(cells) / 2 or (
            written > 1 and written + cells.count("") == len(cells) - 1
        )
        return enough and not re.match(r"[\s#\"]*[A-Z][a-z]", prose.short_label(text))
    return written > 0 or not prose.column_labels(text)


class _Ahead:
    """The lines to come, as one layout sees them."""

    def __init__(self, lines: Lines, layout: Layout, width: int, start: int) -> None:
        self.lines, self.layout, self.width, self.start = lines, layout, width, start

    def row(self, line: Line, distance: int) -> Row | None:
        cells = split_row(self.layout, line.text)
        if cells is None or len(cells) != self.width:
            return None
        if prose.is_gap(line.text):
            return Row(distance, cells, False) if set(cells) == blanks_in(cells) else None
        if prose.is_comment(line.text) and not _may_be_edge(line.text, cells):
            return None
        if cells[-1].isalpha() and len(line.text) > len(cells) and prose.counts_up(cells):
            return None  # the next board's column labels
        return Row(distance, cells, True)

    def rows(self) -> Iterator[Row]:
        """Each row, past borders and comments, up to any other line."""
        for distance in range(self.start, self.start + REACH):
            line = self.lines.peek(distance)
            if line is None:
                return
            if row := self.row(line, distance):
                yield row
            elif not prose.is_gap(line.text) and not prose.is_comment(line.text):
                return

    def next_to(self, row: Row) -> Row | None:
        """The row on the very next line, if there is one."""
        line = self.lines.peek(row.distance + 1)
        after = line and self.row(line, row.distance + 1)
        if not line or not after or not after.firm:
            return None
        is_text = not all(map(is_clean, after.cells)) and (
            prose.is_prose(line.text) or prose.is_comment(line.text)
        )
        labels = prose.column_labels(line.text)
        is_heading = labels and (len(labels) < self.width or labels[0].isalpha())
        return None if is_text or is_heading else after

    def ends_well(self, row: Row) -> bool:
        line = self.lines.peek(row.distance)
        return line is not None and _may_be_edge(line.text, row.cells)

    def paragraph(self, size: int, above: Sequence[Line]) -> list[Row]:
        """The rows between two empty lines, when the doubtful ones make them exactly a board."""
        rows: list[Row] = []
        for line in above:
            if row := self.row(line, -1):
                rows.append(row)
            elif not line.text.strip():
                rows.clear()
        for distance in range(self.start, self.start + REACH):
            after = self.lines.peek(distance)
            if after and (row := self.row(after, distance)):
                rows.append(row)
            elif not after or not after.text.strip() or not prose.is_gap(after.text):
                break
            if sum(row.firm for row in rows) == size:
                return []
        firm = [row for row in rows if row.firm]
        rows = [row for row in rows if row.firm or _could_be_row(row, firm)]
        return rows if len(rows) == size and self.ends_well(rows[-1]) else []

    def firm_boards(self, size: int) -> list[Row]:
        """The rows of whole boards, taking every doubtful line for a border."""
        rows: list[Row] = []
        borders: list[tuple[int, Row]] = []
        for row in self.rows():
            if not row.firm:
                borders.append((len(rows), row))
                continue
            rows.append(row)
            if len(rows) == size:
                break
        if len(rows) < size or not self.ends_well(rows[-1]):
            return []
        places = {place for place, border in borders if _could_be_row(border, rows)}
        if len(places) < size - 1 and any(place % BOX_SHAPES[size][0] for place in places):
            return []  # no border runs through a mini-square
        span = rows[-1].distance - self.start + 1
        if span > size:  # with gaps inside it, a board may touch only one that has the same gaps
            return rows if not self.next_to(rows[-1]) or self._repeats(rows, span) else []
        while len(rows) < size * _RUN and (after := self.next_to(rows[-1])):
            rows.append(after)
        return [] if len(rows) % size else rows

    def _repeats(self, rows: list[Row], span: int) -> bool:
        for row in rows:
            line = self.lines.peek(row.distance + span)
            if not line or not (twin := self.row(line, 0)) or not twin.firm:
                return False
        return True

    def board_with_empty_rows(self, size: int, above: Sequence[Line]) -> list[Row]:
        """The rows of one board, taking doubtful lines for rows of blanks."""
        before = [row for line in above if (row := self.row(line, -1))]
        rows = [row for row, _ in zip(self.rows(), range(3 * size), strict=False)]
        firm = [row for row in rows[:size] if row.firm]
        before = [row for row in before if _could_be_row(row, firm)]
        rows = [row for row in rows if row.firm or _could_be_row(row, firm)]
        choices = [
            board
            for count in range(min(len(before), size - 1) + 1)
            if len(board := [*before[:count], *rows[: size - count]]) == size
            and not all(row.firm for row in board)
            and self.ends_well(board[-1])
            and not self.next_to(board[-1])
            # The rows that follow must be none, or enough for another board.
            and (len(rest := rows[size - count :]) >= size - 1 or not any(r.firm for r in rest))
        ]
        if len(choices) > 1:
            line = self.lines.peek(self.start)
            raise FormatError(
                "This board has empty rows above and below it, so it is unclear where it starts. "
                "Write 0 in each of its blank cells.",
                line=line.number if line else None,
            )
        return choices[0] if choices else []


def _could_be_row(row: Row, firm: list[Row]) -> bool:
    """True when a doubtful line writes its blanks as the rest of the board does."""
    used = blanks_in([cell for other in firm for cell in other.cells])
    return not used or set(row.cells) <= used


def _trim(rows: list[Row], first: Line) -> list[str]:
    """A board's cells without its labels and empty margins, or nothing if it is not a square."""
    size = len(rows)
    columns = list(zip(*(row.cells for row in rows), strict=True))
    if len(columns) > size:
        columns = _board_columns(columns, size, first)
    cells = [cell for row in zip(*columns, strict=True) for cell in row]
    if not cells or clean_share(cells, size) <= 0.5:
        return []
    # Every row of "1,2,3,4,5" is nine characters long, but has five cells.
    if {cell for column in columns[1::2] for cell in column} in ({","}, {";"}, {"|"}):
        return []
    if size == 9 and all(map(all, columns[::2])) and not any(map(any, columns[1::2])):
        return []
    # Where blanks are written out, a comma at the end of a row does not make one more.
    if "" in columns[-1] and all(map(all, columns[:-1])) and blanks_in(cells) != {""}:
        short = rows[columns[-1].index("")]
        raise FormatError(
            f"This row stops after {size - 1} cells, but needs {size}. Write its last cell.",
            line=first.number + short.distance - rows[0].distance,
        )
    return cells


def _board_columns(columns: list[tuple[str, ...]], size: int, first: Line) -> list[tuple[str, ...]]:
    used = [c for c, column in enumerate(columns) if any(column)]
    # A solved board with a comma after each row may itself count up in its first column.
    is_solved = len(used) == size and not any(blanks_in(columns[c]) for c in used)
    if used and not is_solved and len(columns) - used[0] > size:
        if prose.counts_up(columns[used[0]]):
            columns = columns[used[0] + 1 :]
    if len(columns) > size and prose.counts_up(columns[-1]):
        columns = columns[:-1]
    filled = sum(map(any, columns))
    box_width = BOX_SHAPES[size][1]
    choices = {
        tuple(choice)
        for left in range(len(columns))
        for spacer in (0, 1)  # an empty column between mini-squares
        if left + size - 1 + spacer * (size // box_width - 1) < len(columns)
        and (choice := [columns[left + c + spacer * (c // box_width)] for c in range(size)])
        and sum(map(any, choice)) == filled
    }
    if len(choices) > 1:
        raise FormatError(
            f"These rows have {len(columns)} fields, and it is unclear which {size} are the board. "
            "Delete the empty columns beside it, or write 0 in each of its blank cells.",
            line=first.number,
        )
    return list(choices.pop()) if choices else []
