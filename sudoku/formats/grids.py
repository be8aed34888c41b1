"""Boards that are written a row to a line, as text or as a sheet.

The first few lines vote for a layout. That layout must then fit every row, and the rows must come
out as whole boards. So a row that is lost, doubled or mistyped is an error, and not another board.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.cells import blanks_in, clean_share
from sudoku.formats.layouts import Layout, layouts, split_row
from sudoku.formats.lines import Line, Lines
from sudoku.geometry import BOX_SHAPES
from sudoku.words import plural

_RUN = 64  # boards with nothing between them that are checked together
_SIZES = {size + more: size for size in BOX_SHAPES for more in range(6)}  # by a row's width


class Shape(NamedTuple):
    """A layout, and the cells that it finds in a row, labels and empty margins included."""

    layout: Layout
    width: int


class Row(NamedTuple):
    line: Line
    cells: list[str]
    doubtful: bool  # True for dashes, spaces or empty fields, which may be a border or a gap

    @property
    def is_walled(self) -> bool:
        """True for `|   |   |`, which is never a margin or a gap between boards."""
        return "|" in self.line.text and not any(self.cells)


def take_boards(
    lines: Lines, gap: Sequence[Line], header: str, sizes: Sequence[int]
) -> list[list[str]]:
    """Move past the boards that begin at the next line, and give each one's cells.

    `gap` is the empty lines and borders above them, of which some may be empty rows.
    """
    above = list(takewhile(lambda line: line.text, reversed(gap)))[::-1]
    first, errors = next(lines.ahead()), []
    for shape in _best_shapes(lines, header, sizes):
        try:
            size = _SIZES[shape.width]
            rows = _without_borders(_rows(chain(above, lines.ahead()), shape, header), size)
            tables = [rows[top : top + size] for top in range(0, len(rows), size)]
            boards = [_cells(table, size, header) for table in tables]
            _check_count(rows, size)
            lines.drop(rows[-1].line.number - first.number + 1)
            return boards
        except FormatError as error:
            errors.append(error)
    raise errors[0] if errors else _wrong_width(first, _loose_width(first.text), sizes)


def long_rows(lines: Lines) -> list[str]:
    """The cells of the lines ahead, if those could be the rows of a 16x16."""
    cells: list[str] = []
    for layout, width in islice(_best_shapes(lines, "", [16]), 1):
        for line in islice(lines.ahead(), 50):
            if len(row := split_row(layout, line.text)) == width:
                cells += row[-16:]
            elif prose.has_word(line.text) or len(cells) >= 256:
                break
    return cells


def empty_board(gap: Sequence[Line], sizes: Sequence[int]) -> list[str] | None:
    """The cells of a board that is nothing but dashes, spaces or empty fields."""
    for layout in layouts():
        rows = [split_row(layout, line.text) for line in gap]
        rows = [row for row in rows if len(row) in sizes and set(row) == blanks_in(row)]
        if rows and {len(row) for row in rows} == {len(rows)}:
            return [""] * len(rows) ** 2
    return None


def _best_shapes(lines: Lines, header: str, sizes: Sequence[int]) -> Iterator[Shape]:
    """The shapes that fit the most of the next board's first rows, likeliest first."""
    voters: list[str] = []
    for seen, (_, text) in enumerate(islice(lines.ahead(), 40)):
        is_break = seen and (text in ("", header) or prose.is_plain_title(text))
        if len(voters) == 9 or (is_break and seen >= 4 and len(voters) > 1):
            break
        if not (is_break or prose.is_gap(text)):
            voters.append(text)
    votes: Counter[Shape] = Counter()
    for layout in layouts(header):
        first_rows = (split_row(layout, text) for text in voters[:2])
        if any(len(row) >= 4 and clean_share(row) > 0.5 for row in first_rows):
            widths = [len(split_row(layout, text)) for text in voters]
            if len(set(widths)) == 1 and _SIZES.get(widths[0]) in sizes:
                yield Shape(layout, widths[0])  # none can do better, so it need not wait
            votes.update(Shape(layout, width) for width in widths if _SIZES.get(width) in sizes)
    most = max(votes.values(), default=0)
    yield from (shape for shape, count in votes.items() if count == most < len(voters))


def _rows(lines: Iterable[Line], shape: Shape, header: str) -> list[Row]:
    """The rows up to other text, or up to a gap that comes after whole boards."""
    size = _SIZES[shape.width]
    rows: list[Row] = []
    firm = 0  # the rows that are not doubtful
    for line in islice(lines, 40 * _RUN):
        row = Row(line, split_row(shape.layout, line.text), prose.is_gap(line.text))
        fits = len(row.cells) == shape.width
        is_whole = firm > 0 and firm % size == 0
        if fits and row.doubtful and set(row.cells) == blanks_in(row.cells):
            if is_whole and not row.is_walled:
                break
            rows.append(row)
        elif fits and not row.doubtful and _is_row(row, size):
            if is_whole and (firm == size * _RUN or _is_between(row, rows, header)):
                break
            rows.append(row)
            firm += 1
        elif row.doubtful and line.text.strip():
            continue  # a border
        elif row.doubtful or (firm and prose.is_comment(line.text)):
            if not firm:
                rows.clear()
            elif is_whole or any(row.doubtful for row in _possible(rows)):
                break
        elif is_whole or 0 < firm < size <= len(_possible(rows)):
            break
        elif firm and prose.is_title(line.text):
            break
        else:
            count = len(row.cells) - (shape.width - size) if row.cells else _loose_width(line.text)
            raise _wrong_width(line, count, [size])
    return _possible(rows)


def _is_between(row: Row, above: list[Row], header: str) -> bool:
    """True for a line with a row's width that more likely stands between two boards."""
    text = row.line.text
    if prose.is_number(text) and "" in row.cells:  # as a title in a sheet: 2,,,,,,,,
        return not any("" in other.cells for other in above)
    return text == header or prose.is_comment(text)


def _is_row(row: Row, size: int) -> bool:
    """False for a title or a heading that happens to have a row's width."""
    if clean_share(row.cells, size) == 1 or not prose.is_title(row.line.text):
        return True
    written = [cell for cell in row.cells if cell]
    return clean_share(written, size) > 0.5 and not prose.is_plain_title(row.line.text)


def _possible(rows: list[Row]) -> list[Row]:
    """Without the doubtful lines that write a blank in another way than the board does."""
    if not any(row.doubtful for row in rows):
        return rows
    used = blanks_in([cell for row in rows if not row.doubtful for cell in row.cells])
    return [row for row in rows if not (row.doubtful and used and set(row.cells) - used)]


def _without_borders(rows: list[Row], size: int) -> list[Row]:
    """Settle which doubtful lines are empty rows: as many as a board needs, or else none."""
    firm = [row for row in rows if not row.doubtful]
    if len(firm) < size and not any(row.is_walled for row in rows):
        # A sheet may have empty margins above and below.
        windows = (rows[top : top + size] for top in range(len(rows) - size + 1))
        choices = [some for some in windows if firm[0] in some and firm[-1] in some]
        if len(choices) > 1:
            raise FormatError(
                "This board has empty rows above and below it, so it is unclear where it starts. "
                "Write 0 in each of its blank cells."
            )
        return choices[0] if choices else firm
    borders = [(n, row) for n, row in enumerate(rows) if row.doubtful]
    places = {(n - earlier) % size for earlier, (n, _) in enumerate(borders)}
    between_squares = all(place % BOX_SHAPES[size][0] == 0 for place in places)
    between_all = places >= set(range(1, size)) and len(firm) >= size
    is_walled = any(row.is_walled for _, row in borders)
    return firm if between_all or (between_squares and not is_walled) else rows


def _check_count(rows: list[Row], size: int) -> None:
    """Boards must have their gaps in the same places, or a row has strayed between them."""
    numbers = [row.line.number for row in rows]
    places = {(r % size, number - numbers[r - r % size]) for r, number in enumerate(numbers)}
    is_clear = len(places) == size and not any(row.doubtful for row in rows)
    if len(rows) == size or (len(rows) % size == 0 and is_clear):
        return
    breaks = [r for r in range(1, len(rows)) if numbers[r] > numbers[r - 1] + 1]
    count = min([*breaks, len(rows)], key=lambda count: abs(count - size))
    if count == size:
        raise FormatError(
            "It is unclear which lines are this board's. Delete the others, write 0 or a dot in "
            "each blank cell, and put an empty line between boards."
        )
    raise FormatError(
        f"The board that starts at line {numbers[0]} has {plural(count, 'row')}, but needs "
        f"{size}. Add what is missing or remove the extra, and write 0 in an empty row's cells.",
        line=numbers[count - 1],
    )


def _cells(rows: list[Row], size: int, header: str) -> list[str]:
    """A board's cells, without its labels and empty margins."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    if len(columns) > size:
        columns = _without_margins(columns, size)
    elif header and prose.has_corner(header, size) and prose.counts_up(columns[0]):
        raise FormatError(
            f"After its index column this board has {size - 1} columns, but needs {size}. "
            "Add the missing column."
        )
    if not columns:
        raise _wrong_width(rows[0].line, len(rows[0].cells), list(BOX_SHAPES))
    cells = [cell for row in zip(*columns, strict=True) for cell in row]
    # Every row of "1,2,3,4,5" or "1 2 3 4 5" is nine characters long, but has five cells.
    between = {cell for column in columns[1::2] for cell in column}
    is_spaced = between == {""} and size == 9 and cells.count("") < 45
    if is_spaced or between in ({","}, {";"}) or clean_share(cells, size) <= 0.5:
        raise _wrong_width(rows[0].line, size, [size])
    # Where blanks are written out, a comma at the end of a row does not make one more.
    if "" in columns[-1] and all(map(all, columns[:-1])) and blanks_in(cells) - {""}:
        raise _wrong_width(rows[columns[-1].index("")].line, size - 1, [size])
    return cells


def _without_margins(columns: list[tuple[str, ...]], size: int) -> list[tuple[str, ...]]:
    """The columns that are the board's, or none if too many hold something."""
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
            "Delete the empty columns beside it, or write 0 in each of its blank cells."
        )
    return list(choices.pop()) if choices else []


def _loose_width(text: str) -> int:
    """A guess at the number of cells in a row that fits no layout."""
    pieces = prose.tokens(text)
    if len(pieces) > 4:
        return len(pieces)
    return len(text.strip(" \t|\"'") if len(pieces) == 1 else "".join(pieces))


def _wrong_width(line: Line, count: int, sizes: Sequence[int]) -> FormatError:
    size = min(sizes, key=lambda size: abs(size - count))
    cause = f"has {plural(count, 'cell')}, but this board needs {size} in each row"
    if count == size:
        cause = "is mostly not digits and blanks, or is not laid out like the other rows"
    advice = "Write every cell of the row, with a dot for each blank."
    return FormatError(f"This row {cause}. {advice}", line=line.number)
