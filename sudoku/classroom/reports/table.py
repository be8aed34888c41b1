"""A CSV file as a teacher's spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from sudoku.errors import SudokuError
from sudoku.formats.charsets import encoding_of
from sudoku.words import printable

MAX_SIZE = 20_000_000  # bytes


@dataclass(frozen=True)
class Table:
    """`lines` holds each row's own text."""

    rows: list[list[str]]
    lines: list[str]
    delimiter: str
    encoding: str
    mark: str  # the byte order mark, or nothing

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return _tidy(cells[column]) if 0 <= column < len(cells) else ""

    def saved(self, rows: Iterable[Sequence[str]]) -> bytes:
        """Other rows, in this file's encoding and with its separator and line ends."""
        text, ending = io.StringIO(), "\r\n" if self.lines[0].endswith("\r\n") else "\n"
        csv.writer(text, delimiter=self.delimiter, lineterminator=ending).writerows(rows)
        return (self.mark + text.getvalue()).encode(self.encoding, "replace")


@lru_cache(maxsize=10_000)
def _tidy(cell: str) -> str:
    return printable(" ".join(cell.split()))


@lru_cache(maxsize=1_000)
def read_number(text: str) -> float | None:
    """With a decimal point or comma. 1,000 is not read, since it may mean one or a thousand."""
    text = unicodedata.normalize("NFKC", text).strip().lower().lstrip("'+").replace("−", "-")
    plain = re.fullmatch(r"-?(\d*[.,]\d\d?|\d+(\.\d*|([.,]\d+)?e[+-]?\d\d?)?)", text)
    return float(text.replace(",", ".")) if plain else None


def read_table(path: Path) -> Table:
    if not path.is_file():
        raise SudokuError(f"There is no file named {path}.")
    if path.stat().st_size > MAX_SIZE:
        raise SudokuError(f"{path} is over the limit of {MAX_SIZE // 10**6} MB for a table.")
    data = path.read_bytes()
    encoding = encoding_of(data, str(path))
    whole = data.decode(encoding)
    text = whole.removeprefix("\ufeff")
    mark = whole[: len(whole) - len(text)]
    physical = io.StringIO(text, newline="").readlines()
    rows, lines, done = [], [], 0
    try:
        delimiter = _delimiter(physical)
        reader = csv.reader(physical, delimiter=delimiter)
        for row in reader:
            rows.append(row)
            lines.append("".join(physical[done : reader.line_num]))
            done = reader.line_num
    except csv.Error as error:
        raise SudokuError(f"{path}, line {done + 1}: {error}. Export it again.") from None
    if lines and lines[-1].count('"') % 2 and re.search(r"[\r\n].", lines[-1].strip()):
        line = len(physical) - len(lines[-1].splitlines()) + 1
        raise SudokuError(
            f"{path}, line {line}: a quotation mark is never closed. Export it again."
        )
    return Table(rows, lines, delimiter, encoding, mark)


def _delimiter(lines: list[str]) -> str:
    """The one that splits the most rows alike. csv.Sniffer is misled by titles and by names."""
    if lines and (declared := re.match(r'"?sep=(.)', lines[0])):
        return declared[1]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = islice(filter(any, csv.reader(lines, delimiter=delimiter)), 50)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(",;\t|", key=fit)


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, unless a ' comes first."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_formula else cell


def without_guard(cell: str) -> str:
    """The text that `as_text` made this cell from."""
    return cell[1:] if as_text(cell[1:]) == cell else cell


def as_csv(rows: Iterable[Sequence[str | float]]) -> bytes:
    """With a header first. It has a byte order mark, so that Excel reads accents rightly."""
    text = io.StringIO()
    for i, row in enumerate(rows):
        # Quoted, since Excel in many countries would otherwise start a new cell at a semicolon.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if i else csv.QUOTE_MINIMAL)
        writer.writerow([as_text(c) if isinstance(c, str) else plain_number(c) for c in row])
    return text.getvalue().encode("utf-8-sig", "replace")


def plain_number(score: float) -> float:
    """7, and not 7.0."""
    return int(score) if score == int(score) else score
