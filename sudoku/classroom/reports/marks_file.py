"""A marks file as a table: its lines, however a spreadsheet saved them, and how to add some."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from sudoku.classroom.reports.roster import squeezed
from sudoku.classroom.reports.table import Table, as_csv, read_number, read_table, without_guard
from sudoku.course.fingerprints import fingerprint
from sudoku.course.staging import locked, write_files
from sudoku.errors import SudokuError

HEADER = "student", "item", "points", "comment", "out_of", "work"
_NEEDED = "student", "item", "points"
_READ = *_NEEDED, "comment", "out_of", "work", "rubric", "replaces", "time"
_SPELLINGS = {"point": "points", "comments": "comment", "feedback": "comment", "outof": "out_of"}

Cells = dict[str, str]


@dataclass(frozen=True)
class Line:
    path: Path
    number: int  # as an editor shows it
    row: int
    cells: Cells
    columns: dict[str, int]  # as the header above it has them

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.number}"


def lines_in(path: Path) -> Sequence[Line]:
    """Those under the header."""
    return _remembered(path, path.read_bytes() if path.is_file() else b"")


def filled_lines(path: Path) -> list[Line]:
    """Those that say something. One that only `replaces` another takes that mark back."""
    said = "points", "comment", "replaces"
    return [line for line in lines_in(path) if any(line.cells[key] for key in said)]


def has_marks(path: Path) -> bool:
    """True also for a file that cannot be read as marks, so that its fault is reported."""
    try:
        return bool(filled_lines(path))
    except SudokuError:
        return True


def marked_items(path: Path) -> list[str]:
    """Whom and what each line is about. A comment with no points stands for itself."""
    lines = (line.cells for line in filled_lines(path))
    about = ((c["student"], c["item"], "" if c["points"] else c["comment"]) for c in lines)
    return [fingerprint(" ".join(map(squeezed, parts))) for parts in about]


@lru_cache(maxsize=32)
def _remembered(path: Path, content: bytes) -> Sequence[Line]:
    """The marking screen reads every marker's file again after each mark."""
    return list(_lines(path, read_table(path)))


def _lines(path: Path, table: Table) -> Iterator[Line]:
    columns: dict[str, int] = {}
    width, following = 0, 1
    for row, (cells, text) in enumerate(zip(table.rows, table.lines, strict=True)):
        number, following = following, following + len(re.findall(r"\r\n?|\n", text))
        place = f"{path}, line {number}"
        if not columns or squeezed(table.cell(row, columns["student"])) == "student":
            found = {_SPELLINGS.get(word, word): i for i, word in enumerate(map(squeezed, cells))}
            if found.keys() >= {*_NEEDED}:
                columns, width = found, len(cells)
                continue
        if not columns:
            continue
        values = {key: table.cell(row, columns.get(key, -1)) for key in _READ}
        at, after = columns.get("comment", len(cells)), table.cell(row, columns["points"] + 1)
        if table.delimiter == "," and re.search(r"(^|,)-?\d+,\d\d?(,|$)", text.strip()):
            if after.isdigit() and columns.get("out_of") != columns["points"] + 1:
                raise SudokuError(f"{place}: Write {values['points']}.{after}, with a point.")
        if at != width - 1 and any(cell.strip() for cell in cells[width:]):
            raise SudokuError(f"{place}: Too many cells. Put text that has a comma in quotes.")
        # A last column that was typed by hand may hold the separator.
        comment = table.delimiter.join(cells[at:]).rstrip(table.delimiter)
        comment = comment if at == width - 1 else "".join(cells[at : at + 1])
        values["comment"] = "\n".join(without_guard(comment).strip().splitlines())
        values["student"] = values["student"].removeprefix("'")
        yield Line(path, number, row, values, columns)
    if not columns:
        raise SudokuError(f"{path} has no header. It needs the columns {', '.join(HEADER[:4])}.")


def amend(
    path: Path, added: Sequence[Cells] = (), changed: Sequence[tuple[Line, Cells]] = ()
) -> None:
    """Add lines, and change cells of others. Whatever else a spreadsheet has put there stays."""
    with locked(path):
        lines = lines_in(path) if path.exists() else []
        rows: list[list[Any]] = read_table(path).rows if path.exists() else []
        now = {line.row: line for line in lines}
        for line, cells in changed:
            if now.get(line.row) == line:  # it has not been edited since it was read
                for key, text in cells.items():
                    rows[line.row][line.columns[key]] = text
        columns = lines[-1].columns if lines else {}
        if added and not columns.keys() >= added[0].keys():
            columns = {key: i for i, key in enumerate(added[0])}
            rows.append(list(columns))
        for cells in added:
            rows.append([""] * (max(columns.values()) + 1))
            for key, text in cells.items():
                rows[-1][columns[key]] = text
        at = columns["points"]
        for row in rows:  # as text, -1 would be guarded like a formula
            if row[at:] and (number := read_number(row[at])) is not None:
                row[at] = number
        write_files(path.parent, {path.name: as_csv(rows)})
