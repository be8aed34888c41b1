"""Walks through a text file, and hands each line to the reader that it belongs to.

A line begins a list in brackets, or holds a whole puzzle, or is the first row of a board. If it is
none of those, it is skipped when `prose` knows it for a title, and is an error otherwise.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from math import isqrt

from sudoku.errors import FormatError
from sudoku.formats import declared, grids, literals, nested, oneline, prose, records
from sudoku.formats.cells import check_decoded, solves, to_grid
from sudoku.formats.layouts import named_columns
from sudoku.formats.lines import Line, Lines
from sudoku.formats.options import MAX_LINE, Options, too_large
from sudoku.grid import Grid

_SECTION = re.compile(r"\s*\[([A-Za-z _]{1,30})\]\s*")
# Their rows look like a board's, but for a mark at one end that would be taken for a cell.
_OTHER_LANGUAGE = re.compile(
    r"""(?P<MiniZinc> (?:[\w\s:,.\[\]]*=)? \s* (?:\[\|\s*(?:\w+\s*,|$) | array\dd\() )
    | (?P<AMPL> \s*param\b.*:= | \s*param\s+\w+[^:]*:[\s\d]*$ | [\s\d:]*:= )""",
    re.VERBOSE,
)


class TextReader:
    """The puzzles in a file's lines, in order."""

    def __init__(self, lines: Lines, options: Options) -> None:
        self.lines = lines
        self.options = options
        self.previous: Grid | None = None  # the puzzle whose solution may come next
        self.record: records.Record | None = None  # the last line that held a whole puzzle
        self.gap: deque[Line] = deque(maxlen=40)  # the empty lines and borders just passed
        self.titles: deque[Line] = deque(maxlen=8)  # the lines skipped since the last puzzle
        self.heading = ""  # the last of those that named or counted columns
        self.number: Line | None = None  # a bare number, which is a title only if a puzzle follows
        self.numbered = True  # whether the last puzzle had such a title

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sizes that the next one-line puzzle may have."""
        return (isqrt(len(self.record.cells)),) if self.record else self.options.sizes

    def __iter__(self) -> Iterator[Grid]:
        while line := self.lines.peek():
            if prose.is_gap(line.text) and literals.opening(line.text) is None:
                self.gap.append(line)
                self.lines.drop()
                continue
            try:
                boards = self._read(line)
            except FormatError as error:
                raise FormatError(error.cause, line=error.line or line.number) from None
            if line in self.titles and any("|" in gap.text for gap in self.gap):
                boards = self._empty_board()
            yield from boards
            self.gap.clear()
        if self.number:
            raise _stray(self.number)
        if not self.previous and (self.heading or not self.titles):
            yield from self._empty_board()

    def _empty_board(self) -> list[Grid]:
        cells = grids.empty_board(self.gap, self.options.sizes)
        return [to_grid(cells)] if cells else []

    def _read(self, line: Line) -> list[Grid]:
        """Move past this line, and any that belong with it."""
        text = line.text
        declared.check(text[:5000], line.number, self.options)
        _refuse_other_language(line)
        if (start := literals.opening(text)) is not None:
            if (boards := self._read_list(line, start)) is not None:
                return boards
        if len(text) > MAX_LINE:  # it only began like a list
            raise too_large("a line", line.number, f"{MAX_LINE:,} characters")
        if (section := _SECTION.fullmatch(text)) and prose.names_working(section[1]):
            self._skip_section()
            return []
        if not prose.is_comment(text) and (board := self._read_record(line)):
            return self._found([board])
        is_no_row = len(text) < 4 or (not self.heading and prose.is_plain_title(text))
        if not (is_no_row and self._may_skip(line)):
            try:
                cells = grids.take_boards(self.lines, self.gap, self.heading, self.options.sizes)
            except FormatError:
                if not self._may_skip(line):
                    self._refuse_other_faults(line)
                    raise
            else:
                return self._found(list(map(to_grid, cells)))
        self._skip(line)
        return []

    def _found(self, boards: list[Grid]) -> list[Grid]:
        """The boards, without any that only solves the one before it."""
        pairs = zip([self.previous, *boards], boards, strict=False)
        self.previous, self.numbered, self.number = boards[-1], self.number is not None, None
        self.titles.clear()
        keep = self.options.keep_solutions
        return [board for before, board in pairs if keep or not (before and solves(board, before))]

    def _read_list(self, line: Line, start: int) -> list[Grid] | None:
        """The boards in brackets. None when the brackets are only a part of this line."""
        brackets, rest = literals.take_brackets(self.lines, start)
        declared.check(brackets, line.number, self.options)
        boards = nested.boards_in(literals.read_literal(brackets, line.number), self.options)
        is_data = not line.text[:start].strip(" \t,")
        if not boards and is_data and re.search(r"""\n|["']\s*:|\[\s*\[""", brackets):
            key = f" under the key {self.options.column!r}" if self.options.column else ""
            raise FormatError(
                f"There is no whole board{key} in these brackets. "
                "Write a board as a list of rows, or as one string with a character for each cell."
            )
        if not boards and rest.number == line.number:
            self.lines.put_back(line)
            return None
        if rest.text:
            self.lines.put_back(rest)
        kept = self._found(boards[-1:]) if boards else []
        return kept if len(boards) == 1 else boards

    def _read_record(self, line: Line) -> Grid | None:
        whole, count = records.next_line(self.lines)
        record = records.read_record(whole, self.record, self.titles, self.options)
        if record is None:
            return None
        if len(record.cells) == 16 and self.sizes != (4,):  # which may be a row of a 16x16
            cells = grids.long_rows(self.lines)
            if cells and ("|" in line.text or not oneline.are_small(cells, self.options.size)):
                return None
        declared.check_fields(record.header, record.values, line.number, self.options)
        if self.record:
            records.check_alike(record, self.record)
        board = oneline.board_of(record.cells, self.sizes)
        if self.number and self.record and not self.numbered:
            raise _stray(self.number)
        if record.in_table:  # whose solutions have a column, and not a line
            self.previous = None
        self.record = record
        self.lines.drop(count)
        return board

    def _skip(self, line: Line) -> None:
        if prose.is_heading(line.text) or named_columns(line.text):
            self.heading = line.text
        elif not prose.is_title(line.text):
            self.number = line
        if self.record:
            records.check_title(line, self.record)
        self.titles.append(line)
        self.lines.drop()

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

    def _may_skip(self, line: Line) -> bool:
        """True for a title, a header, or a bare number that is not one of a board's rows."""
        if prose.is_title(line.text) or named_columns(line.text):
            return True
        if self.number:  # a count of the puzzles may come before the first one's number
            return not self.previous and len(self.number.text) < 4 and line.text.strip() == "1"
        following = (after.text for after in islice(self.lines.ahead(1), 9))
        return prose.is_number(line.text, next((t for t in following if not prose.is_gap(t)), ""))

    def _refuse_other_faults(self, line: Line) -> None:
        """Raise a better error for a line that was never meant as a row."""
        for ahead in islice(self.lines.ahead(), 20):  # such data may begin with other settings
            _refuse_other_language(ahead)
        check_decoded(line.text)
        pieces = prose.tokens(line.text)
        longest = max(pieces, key=len, default="")
        if len(pieces) > 24 and len(longest) <= 4:
            raise oneline.wrong_length(pieces, self.sizes)
        after = self.lines.peek(1)
        in_list = self.record or (after and re.search(r"[0-9.]{36}", after.text))
        if in_list or len(longest) > 20 or "E+" in longest:
            raise oneline.wrong_length(longest, self.sizes)


def _refuse_other_language(line: Line) -> None:
    if re.search(r"[=:\[]", line.text) and (language := _OTHER_LANGUAGE.match(line.text[:200])):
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
