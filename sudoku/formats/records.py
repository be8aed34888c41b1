"""One puzzle a line: bare, among ids and ratings, or in a column of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.cells import Cells, blanks_in
from sudoku.formats.layouts import fields
from sudoku.formats.lines import Line, Lines
from sudoku.formats.oneline import is_board, whole_board, wrong_length
from sudoku.formats.options import Options

_FOOTER = re.compile(r"\W*(grand )?(totals?|sum|count)\b", re.IGNORECASE)
_OPEN_FIELD = re.compile(r'(?:^|[,;\t])"[^"]*(?:""[^"]*)*$')
_SPACE_IS_BLANK = re.compile(r'(?<![^,;\t"])(?=(?: *[1-9]){8})[1-9 ]{81}(?![^,;\t"])')


class Record(NamedTuple):
    """A line that holds a puzzle. The lines round it are expected to be like it."""

    line: Line
    cells: Cells
    values: Sequence[str] = ()  # its fields, unless it is a puzzle and nothing else
    column: int = 0  # the puzzle's field
    delimiter: str = ""
    header: Sequence[str] = ()
    named: int | None = None  # the column that the header or the caller has named

    @property
    def in_table(self) -> bool:
        """True when the puzzle has a delimited field to itself."""
        return bool(self.delimiter and whole_board(self.values[self.column]))


def next_line(lines: Lines) -> tuple[Line, int]:
    """The next line, with any more that a quoted field runs on into, and how many those are."""
    first = next(lines.ahead())
    texts = [first.text]
    if first.text.count('"') % 2 and _OPEN_FIELD.search(first.text[:5000]):
        for more in islice(lines.ahead(1), 50):
            texts.append(more.text)
            if more.text.count('"') % 2:
                return Line(first.number, " ".join(texts)), len(texts)
    return first, 1


def read_record(
    line: Line, last: Record | None, titles: Sequence[Line], options: Options
) -> Record | None:
    """The record on this line, if it has one. `titles` are the lines that were skipped above it."""
    cells = None if options.column else whole_board(line.text)
    is_one_field = isinstance(cells, str) and cells != line.text and cells in line.text
    if cells and not is_one_field:
        return Record(line, cells)
    above = last.delimiter if last else titles[-1].text if titles else ""
    delimiter = _delimiter(line.text, above)
    values = _split(line.text, delimiter)
    if len(values) > 16 and titles and (cells := _cell_columns(values, titles[-1], delimiter)):
        return Record(line, cells)
    found = [(c, cells) for c, value in enumerate(values) for cells in _boards_in(value)]
    if not found:
        return None
    length = max(len(cells) for _, cells in found)
    found = [(c, cells) for c, cells in found if len(cells) == length]
    if last:
        header, named = last.header, last.named
    else:
        header = _header(titles, len(values), found[-1][0], delimiter)
        named = _named_column(header, len(values), {c for c, _ in found}, options, line)
    if named is not None and not (found := [(c, cells) for c, cells in found if c == named]):
        if cut := "".join(values[named : named + 1]):
            raise wrong_length(cut, options.sizes)
        raise _missing(line)
    puzzles = [(c, cells) for c, cells in found if blanks_in(cells)]
    if len({tuple(cells) for _, cells in puzzles}) > 1:
        raise FormatError(
            f"This line has {len(puzzles)} puzzles. Put each on a line of its own, or choose "
            "one with --column NAME or --column NUMBER (in Python, column=...)."
        )
    # A solution must never be taken in the place of a puzzle that was cut.
    for token in _pieces(" ".join(values)) if named is None else ():
        if len(token) != length and prose.is_cut(token, min(length // 2, 20)):
            if not puzzles or (len(token) > max(length // 2, 14) and blanks_in(token)):
                raise wrong_length(token, options.sizes)
    column, cells = (puzzles or found)[0]
    record = Record(line, cells, values, column, delimiter, header, named)
    for title in () if last else reversed(titles):
        if delimiter and _split(title.text.lstrip("# "), delimiter) == header:
            break
        check_title(title, record)
    return record


def check_alike(record: Record, last: Record) -> None:
    """Refuse a puzzle that was cut to a smaller size, or a solution in its puzzle's place."""
    if len(record.cells) != len(last.cells):
        raise FormatError(
            f"This puzzle has {len(record.cells)} cells, but the one on line {last.line.number} "
            f"has {len(last.cells)}. Mend the one that is cut short, or give each size a file.",
            line=record.line.number,
        )
    for one, other in ((record, last), (last, record)):
        has_moved = other.values and (one.column != other.column or not one.delimiter)
        if has_moved and not blanks_in(one.cells) and blanks_in(other.cells):
            if sum(len(_boards_in(value)) for value in other.values) > 1:
                raise _missing(one.line)


def check_title(line: Line, record: Record) -> None:
    """Refuse a line that passed for a title, but is a record that has lost its puzzle."""
    values = _split(line.text, record.delimiter)
    if prose.is_comment(line.text) or _FOOTER.match(line.text):
        return
    alike = len(values) == len(record.values)
    if record.in_table:
        is_note = not any(values[1:]) and (" " in values[0] or not record.header)
        if len(values) > 1 and (alike or record.header) and values != record.header and not is_note:
            raise _missing(line)
    elif record.column:
        label = _skeleton(record.line.text.partition("".join(record.cells[:16]))[0])
        if ":" in label and _skeleton(line.text).startswith(label):
            raise _missing(line)
        if alike and re.fullmatch(r"[\d._]{8,}", values[record.column]):
            raise _missing(line)


def _delimiter(text: str, above: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "", text) if '"' in text else text
    present = [delimiter for delimiter in "\t;,|" if delimiter in unquoted]
    return next(iter([delimiter for delimiter in present if delimiter in above] or present), "")


def _split(text: str, delimiter: str) -> list[str]:
    """A line's fields. With no delimiter, they have spaces or colons between them."""
    if "  " in text:
        text = _SPACE_IS_BLANK.sub(lambda field: field[0].replace(" ", "."), text)
    if delimiter:
        return fields(text, delimiter)
    label, _, rest = text.partition(":")
    if whole_board(rest.strip()):
        return [label, rest.strip()]
    if whole_board(text.strip('"')):
        return [text.strip('"')]
    # Sixteen dots, as in "Givens ................ 30", are no empty 4x4.
    pieces = re.split(r"[\s:]+", text.strip())
    return [piece if len(piece) > 36 or piece.strip(".") else "" for piece in pieces]


def _cell_columns(values: list[str], header: Line, delimiter: str) -> Cells | None:
    """The cells of a record with a column for each, under names such as r1c1 to r9c9."""
    kinds = [_skeleton(name) for name in _split(header.text, delimiter)]
    [(usual, _)] = Counter(kinds).most_common(1)
    cells = [value for value, kind in zip(values, kinds, strict=False) if kind == usual]
    return cells if len(kinds) == len(values) and is_board(cells) else None


def _header(titles: Sequence[Line], width: int, column: int, delimiter: str) -> list[str]:
    """The names in the last title that has a word above the boards, and fits the record."""
    header: list[str] = []
    for title in titles:
        names = _split(title.text.lstrip("# "), delimiter)
        fits = abs(len(names) - width) <= bool(delimiter) and column < len(names)
        if fits and prose.has_word(names[column]) and not any(map(str.isdigit, names)):
            header = header if any(map(prose.names_puzzle, header)) else names
    return header


def _named_column(
    names: Sequence[str], width: int, boards: set[int], options: Options, line: Line
) -> int | None:
    """The column that the caller or the header says the puzzles are in."""
    if options.column:
        choices = {str(c + 1): c for c in range(width)}
        choices |= {name.casefold(): names.index(name) for name in names[:width]}
        if options.column.casefold() not in choices:
            known = "".join(f"{name!r}, " for name in names)
            cause = f"There is no column {options.column!r}. Choose from: {known}1 to {width}."
            raise FormatError(cause)
        return choices[options.column.casefold()]
    puzzles = {c for c, name in enumerate(names) if prose.names_puzzle(name)}
    solutions = {c for c, name in enumerate(names) if prose.names_solution(name)}
    choice = puzzles if boards <= solutions else puzzles & boards or boards - solutions
    return min(choice) if len(choice) == 1 and (solutions or len(boards) > 1) else None


def _pieces(text: str) -> list[str]:
    """The tokens of some fields. A remark may follow a puzzle with no space before its #."""
    return prose.tokens(re.sub(r"#(?= ?[^\W\d_]{2})", " ", text) if "#" in text else text)


def _boards_in(value: str) -> list[Cells]:
    if cells := whole_board(value):
        return [] if prose.is_gap(value) else [cells]
    return [piece for piece in _pieces(value) if is_board(piece) and re.search("[1-9A-G]", piece)]


def _skeleton(text: str) -> str:
    """The text with every number as 0, so that "Puzzle 7:" and "Puzzle 12:" are alike."""
    return re.sub(r"\d+", "0", text.strip())


def _missing(line: Line) -> FormatError:
    cause = "This line has no puzzle where the others have one. Add it, or delete the line."
    return FormatError(cause, line=line.number)
