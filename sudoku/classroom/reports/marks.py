"""The teacher's own marks: files that they keep, which we read and never change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sudoku.classroom.reports.gradebook import Details, Row
from sudoku.classroom.reports.roster import squeezed
from sudoku.classroom.reports.student_names import Names
from sudoku.classroom.reports.table import read_number, read_table
from sudoku.course.course_file import one_of
from sudoku.course.fingerprints import fingerprint
from sudoku.errors import SudokuError

ADJUSTMENT, LATE, TOTAL, COMMENT = "adjustment", "late", "total", "comment"
HEADER = "student", "item", "points", "comment", "out_of", "work"
SHOWN = 20  # faults
_COLUMNS = {
    "student": "student",
    "item": "item",
    "points": "points?",
    "comment": "comments?|feedback",
}


@dataclass(frozen=True, slots=True)
class HandMark:
    """A line of a marks file. `work` is the code of what it was given to, where the line says."""

    item: str
    points: float | None
    comment: str
    work: str
    place: str  # its file and line


def read_marks(
    paths: Sequence[Path], names: Names, items: Mapping[str, float]
) -> dict[int, list[HandMark]]:
    """Each hand-in's marks. `items` has each one's points. Every faulty line is in one error."""
    marks: dict[int, list[HandMark]] = defaultdict(list)
    firsts: dict[int, dict[str, HandMark]] = defaultdict(dict)  # with points, for each item
    faults: list[str] = []
    for place, cells in (line for path in paths for line in _filled(path)):
        try:
            if not cells["student"]:
                raise SudokuError("This line names no student. Give one on every line.")
            who = names.find(cells["student"], suggest=len(faults) < SHOWN)
            if who is None:
                raise SudokuError(
                    f"“{cells['student']}” has no hand-in here. Enter their mark in the gradebook."
                )
            mark = _mark(place, cells, items)
            if mark.points is not None:
                for other in firsts[who].values():
                    _check_clash(mark, other)
                firsts[who].setdefault(mark.item, mark)
            marks[who].append(mark)
        except SudokuError as error:
            faults.append(f"{place}: {error}")
    if faults:
        more = [f"And {len(faults) - SHOWN:,} more."] if faults[SHOWN:] else []
        raise SudokuError("\n".join(faults[:SHOWN] + more))
    return marks


def _filled(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    return ((place, cells) for place, cells in _lines(path) if cells["points"] or cells["comment"])


def _lines(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The place and the cells of each line under the header."""
    table = read_table(path)
    columns: dict[str, int] = {}
    header: list[str] = []
    line = 1
    for row, (cells, text) in enumerate(zip(table.rows, table.lines, strict=True)):
        place, line = f"{path}, line {line}", line + len(re.findall(r"\r\n?|\n", text))
        words = [squeezed(cell) for cell in cells]
        if not columns or words == header:
            titles = (_COLUMNS | {"work": "work"}).items()
            found = {k: i for k, t in titles for i, w in enumerate(words) if re.fullmatch(t, w)}
            if _COLUMNS.keys() - {"comment"} <= found.keys():
                columns, header = found, words
            continue
        values = {key: table.cell(row, columns.get(key, -1)) for key in (*_COLUMNS, "work")}
        at, after = columns.get("comment", len(cells)), table.cell(row, columns["points"] + 1)
        if table.delimiter == "," and re.search(r"(^|,)-?\d+,\d\d?(,|$)", text.strip()):
            if after.isdigit() and header[columns["points"] + 1 :][:1] != ["outof"]:
                raise SudokuError(f"{place}: Write {values['points']}.{after}, with a point.")
        if at != len(header) - 1 and any(cell.strip() for cell in cells[len(header) :]):
            raise SudokuError(f"{place}: Too many cells. Put text that has a comma in quotes.")
        # A last column that was typed by hand may hold the separator.
        comment = table.delimiter.join(cells[at : None if at == len(header) - 1 else at + 1])
        values["comment"] = "\n".join(comment.rstrip(table.delimiter).strip().splitlines())
        yield place, values | {"student": values["student"].removeprefix("'")}
    if not columns:
        raise SudokuError(f"{path} has no header. It needs the columns {', '.join(_COLUMNS)}.")


def _mark(place: str, cells: dict[str, str], items: Mapping[str, float]) -> HandMark:
    whole = sum(items.values())
    limits = dict.fromkeys((ADJUSTMENT, LATE, TOTAL), whole) | {COMMENT: 0} | dict(items)
    known = {name.rpartition(".")[2]: name for name in limits} | {name: name for name in limits}
    typed = cells["item"] or COMMENT
    alike = [name for name in known if squeezed(name) == squeezed(typed)]
    item = known[one_of(alike[0] if len(alike) == 1 else typed, known, "an item of this lesson")]
    text, most = cells["points"], limits[item]
    points = read_number(text) if text else None
    if text and points is None:
        raise SudokuError(f"“{text}” is not a number of points.")
    if points is not None and not most:
        raise SudokuError(
            f"`{item}` has no points. A written answer gets them from `written` in the course "
            f"file, and `{ADJUSTMENT}` adds points to the total."
        )
    least = -most if item == ADJUSTMENT else 0
    if points is not None and not least <= points <= most:
        raise SudokuError(f"`{item}` takes {least:g} to {most:g} points, not {text}.")
    return HandMark(item, points, cells["comment"], cells["work"].lower(), place)


def _check_clash(mark: HandMark, other: HandMark) -> None:
    if mark.item == other.item and mark.points != other.points:
        raise SudokuError(
            f"`{mark.item}` has {mark.points:g} here, but {other.points:g} in {other.place}."
        )
    if {mark.item, other.item} in ({TOTAL, ADJUSTMENT}, {TOTAL, LATE}):
        raise SudokuError(
            f"`{mark.item}` clashes with `{other.item}` in {other.place}: `{TOTAL}` is final."
        )


def has_marks(path: Path) -> bool:
    try:
        return any(_filled(path))
    except SudokuError:
        return True


def marked_items(path: Path) -> list[str]:
    """Whom and what each line is about. A comment with no points stands for itself."""
    lines = (cells for _, cells in _filled(path))
    about = ((c["student"], c["item"], "" if c["points"] else c["comment"]) for c in lines)
    return [fingerprint(" ".join(map(squeezed, parts))) for parts in about]


def lines_to_fill(
    students: Iterable[tuple[Row, Details]],
    names: Names,
    written: Mapping[str, float],
    paths: Iterable[Path],
) -> Iterator[list[str | float]]:
    """For each written answer with points and each withheld mark, unless a file has its line."""
    listed = defaultdict(set)
    for path in paths:
        with suppress(SudokuError):  # it is one that this run does not use
            for _, cells in _lines(path):
                for who in names.fitting(cells["student"]):
                    listed[who].add(squeezed(cells["item"]))
    for who, (row, details) in enumerate(students):
        items = {name: most for name, most in written.items() if most}
        if any(flag.withhold for flag in row.doubts):
            items[TOTAL] = row.max_score
        if not items and not listed[who]:
            items[COMMENT] = 0
        for item, most in items.items():
            if squeezed(item) not in listed[who]:
                code = details.codes.get(item, details.codes[""])
                yield [names.labels[who], item, "", "", most or "", code]
