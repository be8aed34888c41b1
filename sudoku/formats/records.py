"""One puzzle a line: bare, among ids and ratings, or in a column of a table."""

import re
from collections import Counter, deque
from dataclasses import dataclass

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.cells import Cells, blanks_in
from sudoku.formats.layouts import fields
from sudoku.formats.lines import Line
from sudoku.formats.oneline import is_board, size_of_cells, whole_board, wrong_length
from sudoku.formats.options import Options

_FOOTER = re.compile(r"\W*(grand )?(totals?|sum|count)\b", re.IGNORECASE)
_SPACED_OUT = re.compile(r'(?<![^,;\t"])(?=(?: *[1-9]){8})[1-9 ]{81}(?![^,;\t"])')
_OPTION = "--column NAME or --column NUMBER (in Python, column=...)"


@dataclass(frozen=True)
class Found:
    """A board, and the column that it stands in, from 0."""

    column: int
    cells: Cells


class Records:
    """Reads a list line by line. What the earlier lines had, the later ones must have too."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.size = options.size
        self.is_table = False
        self._first_line = 0
        self._skipped: deque[Line] = deque(maxlen=8)  # before the first puzzle: one is the header
        self._header: list[str] = []
        self._delimiter = ""
        self._width = self._place = 0  # the last record's number of fields, and its puzzle's
        self._column: int | None = None  # when the header or the caller has named it
        self._cell_columns: list[int] = []  # when each cell has a column of its own
        self._opening = ""  # the words before the last puzzle, such as "Puzzle 0:"
        self._solution_columns: set[int] = set()
        self._lone_solutions: dict[int, int] = {}  # the first line with one, by column

    @property
    def started(self) -> bool:
        """True once a line has held a puzzle."""
        return bool(self._first_line)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sizes that the next puzzle may have."""
        return (self.size,) if self.size else self.options.sizes

    def read(self, line: Line) -> Cells | None:
        """The puzzle on this line, or None if it has no trace of one."""
        cells = None
        if not self._cell_columns and not self.options.column:
            cells = whole_board(line.text)
        if cells is None or (cells != line.text and _is_one_field(cells, line.text)):
            cells = self._read_fields(line)
        if cells is None:
            return None
        size = size_of_cells(cells)
        if size != (self.size or size):
            if self.options.size:
                raise wrong_length(cells, line.number, self.sizes)
            raise FormatError(
                f"This puzzle has {len(cells)} cells, but the one on line {self._first_line} has "
                f"{self.sizes[0] ** 2}. Mend the one that is cut short, or give each size a file.",
                line=line.number,
            )
        self.size, self._first_line = size, self._first_line or line.number
        return cells

    def skip(self, line: Line) -> None:
        """Pass over a title or a comment, unless it is a record that has lost its puzzle."""
        if not self._first_line:
            self._skipped.append(line)
        elif not prose.is_comment(line.text) and self._is_record(line.text):
            for token in prose.tokens(line.text):
                if prose.is_cut(token, 8):
                    raise wrong_length(token, line.number, self.sizes)
            raise _missing(line.number)

    def _is_record(self, text: str) -> bool:
        if self._opening and _skeleton(text).startswith(self._opening):
            return True
        if not self.is_table:
            values = text.split()
            where = values[self._place] if 0 < self._place < len(values) == self._width else ""
            return bool(re.fullmatch(r"[\d._]{8,}", where))
        if _FOOTER.match(text):
            return False
        values = fields(text, self._delimiter)
        if values == self._header or len(values) < 2:
            return False
        is_note = " " in values[0] and not any(values[1:])
        return not is_note and (len(values) == self._width or bool(self._header))

    def _read_fields(self, line: Line) -> Cells | None:
        delimiter = self._delimiter_of(line.text)
        text = line.text
        if "  " in text:  # keep a field's blanks from being taken for padding
            text = _SPACED_OUT.sub(lambda field: field[0].replace(" ", "."), text)
        values = fields(text, delimiter) if delimiter else _loose_fields(text)
        if len(values) > 16 and (cells := self._read_cell_columns(values, delimiter)):
            return cells
        found = [Found(c, cells) for c, value in enumerate(values) for cells in _boards_in(value)]
        if not found:
            return None
        longest = max(len(board.cells) for board in found)
        found = [board for board in found if len(board.cells) == longest]
        first = not self._first_line
        if first:
            self._read_header(values, delimiter, found, line)
        chosen = self._choose(values, found, line)
        self._delimiter, self._width = delimiter, len(values)
        self._place = next(board.column for board in found if board.cells is chosen)
        self.is_table = bool(delimiter) and (
            values[self._place] == chosen or whole_board(values[self._place]) is not None
        )
        opening = line.text.partition(chosen[:16])[0] if isinstance(chosen, str) else ""
        self._opening = _skeleton(opening) if not delimiter and ":" in opening else ""
        if first:
            self._check_skipped(size_of_cells(chosen), found[0].column)
        return chosen

    def _delimiter_of(self, text: str) -> str:
        bare = re.sub(r'"[^"]*"', "", text) if '"' in text else text
        present = [delimiter for delimiter in "\t;,|" if delimiter in bare]
        before = self._delimiter or (self._skipped[-1].text if self._skipped else "")
        return next(iter([d for d in present if d in before] or present), "")

    def _read_cell_columns(self, values: list[str], delimiter: str) -> Cells | None:
        """A record with a column for each cell, under names such as r1c1 to r9c9."""
        if not self._first_line and self._skipped and delimiter:
            names = [_skeleton(name) for name in fields(self._skipped[-1].text, delimiter)]
            common = Counter(names).most_common(1)[0][0]
            self._cell_columns = [c for c, name in enumerate(names) if name == common]
            self._delimiter, self._width = delimiter, len(names)
        if self._cell_columns and len(values) == self._width:
            cells = [values[c] for c in self._cell_columns]
            if is_board(cells):
                return cells
        if not self._first_line:
            self._cell_columns = []
        return None

    def _read_header(self, values: list[str], delimiter: str, found: list[Found], at: Line) -> None:
        for line in self._skipped:
            text = line.text.lstrip("# ")
            names = fields(text, delimiter) if delimiter else text.split()
            named = len(names) > found[-1].column and prose.has_word(names[found[-1].column])
            if named and abs(len(names) - len(values)) <= bool(delimiter):
                if not any(name.isdigit() for name in names):
                    if not any(map(prose.names_puzzle, self._header)):
                        self._header = names
        wanted = self.options.column
        if wanted:
            lowered = [name.casefold() for name in self._header]
            if wanted.casefold() in lowered:
                self._column = lowered.index(wanted.casefold())
            elif wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(values):
                self._column = int(wanted) - 1
            else:
                known = "".join(f"{name!r}, " for name in self._header)
                raise FormatError(
                    f"There is no column {wanted!r}. Choose from: {known}1 to {len(values)}.",
                    line=at.number,
                )
        elif delimiter:
            columns = {board.column for board in found}
            names = self._header[: len(values)]
            puzzles = {c for c, name in enumerate(names) if prose.names_puzzle(name)}
            solutions = {c for c, name in enumerate(names) if prose.names_solution(name)}
            choice = puzzles if columns <= solutions else puzzles & columns or columns - solutions
            if len(choice) == 1 and (solutions or len(columns) > 1):
                self._column = min(choice)

    def _check_skipped(self, size: int, column: int) -> None:
        """Now that a record has shown the pattern, see whether any line before it was one."""
        after_header = False
        for line in self._skipped:
            values = fields(line.text, self._delimiter) if self._delimiter else [line.text]
            if values == self._header or prose.is_comment(line.text):
                after_header = after_header or values == self._header
                continue
            for token in prose.tokens(line.text):
                if abs(len(token) - size * size) <= 3 and prose.is_cut(token, 8):
                    raise wrong_length(token, line.number, [size])
            alike = len(values) == self._width and sum(map(bool, values)) > 1 and not self._header
            lacking = alike and not prose.has_word(values[column])
            if (after_header or lacking or not self.is_table) and self._is_record(line.text):
                raise _missing(line.number)

    def _choose(self, values: list[str], found: list[Found], line: Line) -> Cells:
        """The puzzle among a line's boards. Its solution must never be taken in its place."""
        size = size_of_cells(found[0].cells)
        if self._column is not None:
            found = [board for board in found if board.column == self._column]
            values = values[self._column : self._column + 1]
            if not found:
                if not any(values):
                    raise _missing(line.number)
                raise wrong_length(values[0], line.number, [self.size or size])
        puzzles = [board for board in found if blanks_in(board.cells)]
        if len({tuple(board.cells) for board in puzzles}) > 1:
            raise FormatError(
                f"This line has {len(puzzles)} puzzles. Put each on a line of its own, or choose "
                f"one with {_OPTION}.",
                line=line.number,
            )
        half = size * size // 2
        for token in (token for value in values for token in _pieces(value)):
            if len(token) != size * size and prose.is_cut(token, min(half, 20)):
                if not puzzles or (len(token) > max(half, 14) and blanks_in(token)):
                    if not any(board.cells != token and token in board.cells for board in found):
                        raise wrong_length(token, line.number, self.sizes if self.size else [9])
        if puzzles:
            self._solution_columns |= {board.column for board in found} - {puzzles[0].column}
        elif len(found) == 1:
            self._lone_solutions.setdefault(found[0].column, line.number)
        for column in self._solution_columns & self._lone_solutions.keys():
            raise _missing(self._lone_solutions[column])
        return (puzzles or found)[0].cells


def _is_one_field(cells: Cells, text: str) -> bool:
    """True when a board stands beside empty fields, where its puzzle may have been."""
    return isinstance(cells, str) and cells in text and bool(re.search("[,;\t|]", text))


def _pieces(value: str) -> list[str]:
    """A field's tokens. A remark may follow a puzzle with no space before its #."""
    return prose.tokens(re.sub(r"#(?= ?[^\W\d_]{2})", " ", value))


def _boards_in(value: str) -> list[Cells]:
    if len(value) < 16:
        return []
    if cells := whole_board(value):
        return [] if prose.is_gap(value) else [cells]
    return [piece for piece in _pieces(value) if is_board(piece) and re.search("[1-9A-G]", piece)]


def _loose_fields(text: str) -> list[str]:
    """The fields of a line that has only spaces or colons between them."""
    label, _, rest = text.partition(":")
    if rest and whole_board(rest.strip()):
        return [label, rest.strip()]
    if whole_board(text.strip('"')):
        return [text.strip('"')]
    pieces = re.split(r"[\s:]+", text.strip())
    # Sixteen dots among words lead the eye to a figure. They are no empty 4x4.
    return [piece if len(piece) > 36 or piece.strip(".") else "" for piece in pieces]


def _skeleton(text: str) -> str:
    """The text with every number as 0, so that "Puzzle 7:" and "Puzzle 12:" are alike."""
    return re.sub(r"\d+", "0", text.strip())


def _missing(line: int) -> FormatError:
    return FormatError(
        "This line has no puzzle where the others have one. Add it, or delete the line.", line=line
    )
