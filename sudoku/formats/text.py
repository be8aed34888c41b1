"""Walks through a text file, and hands each line to the reader that it belongs to.

A line is part of a board, or is something that `prose` knows to be no board. Any other line stops
the reading with an error.
"""

import re
from collections import deque
from collections.abc import Iterator

from sudoku.errors import FormatError
from sudoku.formats import brackets, grids, nested, oneline, prose, shape_errors
from sudoku.formats.cells import Cells, solves, to_grid, too_high
from sudoku.formats.layouts import SHEETS, Layout, named_columns
from sudoku.formats.lines import Line, Lines
from sudoku.formats.options import MAX_LINE, Options, too_large
from sudoku.formats.records import Records
from sudoku.grid import Grid

_LONG_RUN = re.compile(r"[0-9.]{36}")
_SECTION = re.compile(r"\s*\[([A-Za-z _]{1,30})\]\s*")
# Their rows look like a board's, but for a mark at one end that would be taken for a cell.
_OTHER_LANGUAGE = re.compile(
    r"""(?P<MiniZinc> (?:[\w\s:,.\[\]]*=)? \s* (?:\[\|\s*(?:\w+\s*,|$) | array\dd\() )
    | (?P<AMPL> \s*param\b.*:= | \s*param\s+\w+[^:]*:[\s\d]*$ | [\s\d:]*:= )""",
    re.VERBOSE,
)
_OPEN_FIELD = re.compile(r'(?:^|[,;\t])"[^"]*(?:""[^"]*)*$')


class TextReader:
    """The puzzles in a file's lines, in order."""

    def __init__(self, lines: Lines, options: Options) -> None:
        self.lines = lines
        self.options = options
        self.records = Records(options)
        self.gap: deque[Line] = deque(maxlen=40)  # the empty lines and borders just passed
        self.title: Line | None = None  # the last line skipped since a puzzle
        self.number: Line | None = None  # a bare number, which is a title only if a puzzle follows
        self.numbered = True  # whether the last puzzle had such a title
        self.labels: list[str] = []  # the last column heading, which may be repeated at the foot
        self.sheet: Layout | None = None  # when a header has said which columns hold the cells
        self.previous: Grid | None = None  # the puzzle whose solution may come next
        self.count = 0

    def __iter__(self) -> Iterator[Grid]:
        while line := self.lines.peek():
            if prose.is_gap(line.text) and brackets.opening(line.text) is None:
                self.gap.append(line)
                self.lines.drop()
                continue
            for board in self._read(line):
                self.count += 1
                yield board
            self.gap.clear()
        if self.number:
            raise _stray(self.number)
        if not self.count and (self.labels or not self.title):
            if cells := grids.empty_board(list(self.gap), self.options.sizes):
                yield to_grid(cells, 1)

    def _read(self, line: Line) -> list[Grid]:
        """Move past this line, and any that belong with it."""
        text = line.text
        if "=" in text or ":" in text or "[" in text:
            _refuse_other_language(line)
        if (start := brackets.opening(text)) is not None:
            if (boards := self._read_list(line, start)) is not None:
                return boards
        if len(text) > MAX_LINE:  # it only began like a list
            raise too_large("a line", line.number, f"{MAX_LINE:,} characters")
        if (section := _SECTION.fullmatch(text)) and prose.names_working(section[1]):
            self._skip_section()
            return []
        in_small_list = self.records.size == 4 and oneline.whole_board(text)
        if not _LONG_RUN.search(text) and not in_small_list:
            if self._skip_heading(line):
                return []
            if block := self._block(line):
                return self._take_block(block, line)
        if not prose.is_comment(text):
            record, length = self._record(line)
            if cells := self._puzzle_in(record):
                return self._take_record(cells, line, length)
        self._skip(line)
        return []

    def _unless_solution(self, board: Grid) -> list[Grid]:
        previous, self.previous, self.title = self.previous, board, None
        is_solution = previous is not None and solves(board, previous)
        return [] if is_solution and not self.options.keep_solutions else [board]

    def _read_list(self, line: Line, start: int) -> list[Grid] | None:
        """The boards in brackets. None when the brackets turn out to be part of a title."""
        is_data = not line.text[:start].strip(" \t,")
        after = self.lines.peek(1)
        if not is_data and prose.is_prose(line.text) and not re.search(r"=|\[|\{|\w\(", line.text):
            return None
        node = brackets.read_brackets(self.lines, start, self.options.max_document)
        boards = nested.boards_in(node, line.number, self.options)
        if boards:
            self.number = None
            return self._unless_solution(boards[0]) if len(boards) == 1 else boards
        ahead = self.lines.peek()
        one_line = ahead is after or (ahead is not None and ahead.number == line.number)
        if is_data and (not one_line or re.search(r"""["']\s*:|\[\s*\[""", line.text)):
            key = f" under the key {self.options.column!r}" if self.options.column else ""
            raise FormatError(
                f"There is no whole board{key} in these brackets. "
                "Write a board as a list of rows, or as one string with a character for each cell.",
                line=line.number,
            )
        if not one_line:
            return []
        if ahead is not after:
            self.lines.drop()
        self.lines.put_back(line)
        return None

    def _skip_section(self) -> None:
        """Pass over a player's working, but not over a puzzle that follows it."""
        self.lines.drop()
        size = len(self.previous) if self.previous else 9
        rows = 0
        while (line := self.lines.peek()) and not prose.has_word(line.text):
            if rows >= size and not line.text.strip():
                return
            rows += size if oneline.whole_board(line.text) else bool(line.text.strip(" -+|="))
            self.lines.drop()

    def _block(self, line: Line) -> grids.Block | None:
        gap, sizes = list(self.gap), self.options.sizes
        block = self.sheet and grids.read_block(self.lines, gap, sizes, only=self.sheet)
        block = block or grids.read_block(self.lines, gap, sizes)
        if block and block.size == 16 and not self.options.size:
            if "|" not in line.text and oneline.whole_board(line.text):
                if oneline.could_be_small([cell for cells in block.boards for cell in cells]):
                    if len(block.boards) == 1:
                        raise oneline.two_readings(line.number)
                    return None
        return block

    def _take_block(self, block: grids.Block, line: Line) -> list[Grid]:
        if self.number and len(prose.number_title(self.number.text) or "") > (block.size + 1) // 2:
            if not self.number.text.lstrip().startswith("#"):
                raise _stray(self.number)
        if self._lacks_column(block):
            raise _column_short(block.size, line)
        self.number = None
        self.lines.drop(block.length)
        boards = [to_grid(cells, line.number) for cells in block.boards]
        return [kept for board in boards for kept in self._unless_solution(board)]

    def _lacks_column(self, block: grids.Block) -> bool:
        """True when the header shows that the first column, 1, 2, 3 ..., is an index."""
        if not self.title or block.labelled or block.layout is self.sheet:
            return False
        if not prose.counts_up(block.boards[0][:: block.size]):
            return False
        names = prose.tokens(self.title.text)
        if len(names) == block.size and prose.counts_up(names):
            return self.title.text[0] in ",;\t"  # an empty corner
        return len(names) >= block.size - 1 and any(map(prose.counts_up, (names, names[1:])))

    def _skip_heading(self, line: Line) -> bool:
        """Pass over a line that counts the columns, unless it may be the row 1, 2, 3 ..."""
        labels = prose.column_labels(line.text) if len(line.text) < 400 else []
        if sheet := named_columns(line.text):
            self.sheet = sheet
        elif not labels:
            short = prose.tokens(line.text)[1:]
            if len(short) + 1 in (9, 16) and "," in line.text:
                if short[0][0].isalpha() and prose.counts_up(short):
                    raise _column_short(len(short) + 1, line)
            return False
        elif labels[0][0].isdigit() or len(labels) < 9:
            own = grids.read_block(self.lines, list(self.gap), self.options.sizes)
            if own and (len(own.boards) > 1 or to_grid(own.boards[0], line.number).is_legal()):
                return False
            is_foot = not own and self.title is None and self.count and labels == self.labels
            if labels[0][0].isdigit() and not self._heads_board(line, labels):
                if not (is_foot and self._board_after()[0] is None):
                    return False
        self.labels, self.title = labels, line
        self.lines.drop()
        return True

    def _board_after(self) -> tuple[grids.Block | None, list[Line]]:
        gap: list[Line] = []
        while len(gap) < 20 and (line := self.lines.peek(len(gap) + 1)) and prose.is_gap(line.text):
            gap.append(line)
        return grids.read_block(self.lines, gap, self.options.sizes, len(gap) + 1), gap

    def _heads_board(self, line: Line, labels: list[str]) -> bool:
        block, gap = self._board_after()
        if block is None or block.size != len(labels):
            return False
        if block.labelled or gap or (labels[0] == "0" and len(prose.tokens(line.text)) > 1):
            return True
        # A sheet often has such a header, but this may be ten rows whose first nine make a board.
        top_rows = [*labels, *block.boards[0][: -block.size]]
        return block.layout in SHEETS and not to_grid(top_rows, line.number).is_legal()

    def _record(self, line: Line) -> tuple[Line, int]:
        """A CSV record and its number of lines, for a quoted field may hold line ends."""
        text = line.text
        if text.count('"') % 2 and len(text) < 5000 and _OPEN_FIELD.search(text):
            for length in range(2, 50):
                more = self.lines.peek(length - 1)
                if more is None:
                    break
                text += " " + more.text
                if text.count('"') % 2 == 0:
                    puzzles = sum(bool(_LONG_RUN.search(part)) for part in (line.text, more.text))
                    return (line, 1) if puzzles == 2 else (Line(line.number, text), length)
        return line, 1

    def _puzzle_in(self, line: Line) -> Cells | None:
        if not self.records.size and len(oneline.whole_board(line.text) or "") == 16:
            for distance in range(1, 16):  # this may be the first row of a broken 16x16
                after = self.lines.peek(distance)
                if after and len(after.text) == len(line.text) and not prose.has_word(after.text):
                    if too_high(after.text, 4) > 1:
                        return None
        return self.records.read(line)

    def _take_record(self, cells: Cells, line: Line, length: int) -> list[Grid]:
        if self.number:
            digits = prose.number_title(self.number.text) or ""
            if not self.numbered or (len(digits) > 4 and digits[0] == "0"):
                raise oneline.wrong_length(
                    self.number.text.strip(), self.number.number, self.records.sizes
                )
        self.numbered, self.number = self.number is not None, None
        self.lines.drop(length)
        board = to_grid(cells, line.number)
        return [board] if self.records.is_table else self._unless_solution(board)

    def _skip(self, line: Line) -> None:
        """Pass over a title, or say what is wrong with a line that is not one."""
        text = line.text
        pieces = prose.tokens(text)
        is_header = len(pieces) >= 36 and not self.count and prose.counts_up(pieces[-8:])
        if prose.is_comment(text) or prose.is_prose(text) or is_header:
            self.records.skip(line)
        elif self._may_be_number(line):
            self.records.skip(line)
            self.number = line
        else:
            raise self._explain(line, pieces)
        self.title = line
        self.lines.drop()

    def _may_be_number(self, line: Line) -> bool:
        """True for a bare number that may be a title, and not one of a small board's rows."""
        if not prose.number_title(line.text):
            return False
        if self.number:  # a count of the puzzles may come before the first one's number
            return not self.count and len(self.number.text) < 4 and line.text.strip() == "1"
        after = self.lines.peek(1)
        return not (after and len(after.text) == len(line.text) > 3 and after.text.isdigit())

    def _explain(self, line: Line, pieces: list[str]) -> FormatError:
        sizes = self.records.sizes
        if not self.count:  # such data may begin with other settings
            for ahead in filter(None, map(self.lines.peek, range(20))):
                _refuse_other_language(ahead)
        longest = max(pieces, key=len, default="")
        if re.search(r"\dE\+\d\d", longest.upper()):
            return oneline.wrong_length(longest, line.number, sizes)
        if len(pieces) > 24 and len(longest) <= 4:
            return oneline.wrong_length(pieces, line.number, sizes)
        if len(longest) > 20 or (self.records.started and len(longest) > 8):
            return oneline.wrong_length(longest, line.number, sizes)
        if self.records.started or sum(map(len, pieces)) > 60:
            return oneline.wrong_length("".join(pieces), line.number, sizes)
        after = self.lines.peek(1)
        for token in prose.tokens(after.text) if after else ():
            if len(token) > 16 and oneline.is_board(token):  # so this line heads a list
                return oneline.wrong_length(longest, line.number, [oneline.size_of_cells(token)])
        return shape_errors.explain(self.lines, self.options.sizes, self.title)


def _refuse_other_language(line: Line) -> None:
    if language := _OTHER_LANGUAGE.match(line.text[:200]):
        raise FormatError(
            f"This is {language.lastgroup} data, which cannot be read. Copy the board's cells "
            "alone into a text file, a row to a line, with a dot for each blank.",
            line=line.number,
        )


def _stray(line: Line) -> FormatError:
    return FormatError(
        f"{line.text.strip()!r} could be a title, or what is left of a row or a puzzle. "
        'Mend it, or put "# " before it.',
        line=line.number,
    )


def _column_short(size: int, line: Line) -> FormatError:
    return FormatError(
        f"After its index column this board has {size - 1} columns, but needs {size}. "
        "Add the missing column.",
        line=line.number,
    )
