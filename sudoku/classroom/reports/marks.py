"""The teacher's own marks: what the lines of their files mean, and which of them count."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sudoku.classroom.flags import ADJUSTMENT, COMMENT, LATE, OWNER, RELEASE, TOTAL
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.marks_file import Cells, Line, filled_lines
from sudoku.classroom.reports.roster import squeezed
from sudoku.classroom.reports.student_names import Names
from sudoku.classroom.reports.table import read_number
from sudoku.course.course_file import one_of
from sudoku.errors import SudokuError

SHOWN = 20  # faults
_NO_POINTS = "none"  # in the column `replaces`, for a line that had none


@dataclass(frozen=True, slots=True)
class HandMark:
    """What a line of a marks file says."""

    item: str
    points: float | None
    comment: str
    work: str  # the code of what it was given to, where the line says
    rubric: tuple[str, ...]  # the ids of the rubric items that it was made from
    replaces: tuple[float | None, ...]  # the points of each earlier mark for the item
    line: Line


def read_marks(
    paths: Sequence[Path], names: Names, items: Mapping[str, float], only: str = ""
) -> dict[int, list[HandMark]]:
    """Each hand-in's marks, or `only` those for one item. Every faulty line is in one error.

    `items` has the points of each exercise and written answer.
    """
    marks: dict[int, list[HandMark]] = defaultdict(list)
    seen, faults = set(), list[str]()
    for line in (line for path in paths for line in filled_lines(path)):
        if only and squeezed(line.cells["item"]) != only:
            continue
        try:
            who = _whose(line.cells, names, suggest=len(faults) < SHOWN)
            mark = _mark(line, items)
        except SudokuError as error:
            faults.append(f"{line.place}: {error}")
            continue
        if (
            said := (who, mark.item, mark.points, mark.comment, mark.work, mark.replaces)
        ) not in seen:
            seen.add(said)
            marks[who].append(mark)
    if faults:
        more = [f"And {len(faults) - SHOWN:,} more."] if faults[SHOWN:] else []
        raise SudokuError("\n".join(faults[:SHOWN] + more))
    return marks


def _whose(cells: Cells, names: Names, suggest: bool) -> int:
    if not (name := cells["student"]):
        raise SudokuError("This line names no student. Give one on every line.")
    who = names.find(name, suggest, is_label=bool(cells["work"]))
    if who is None:
        raise SudokuError(f"“{name}” has no hand-in here. Enter their mark in the gradebook.")
    return who


def limits(items: Mapping[str, float]) -> dict[str, float]:
    """The most points that each item of a marks file takes."""
    whole = dict.fromkeys((ADJUSTMENT, LATE, TOTAL, RELEASE), sum(items.values()))
    return whole | {COMMENT: 0, OWNER: 0} | dict(items)


def _mark(line: Line, items: Mapping[str, float]) -> HandMark:
    cells, most = line.cells, limits(items)
    if (item := cells["item"] or COMMENT) not in most:
        known = {name.rpartition(".")[2]: name for name in most} | {name: name for name in most}
        alike = [name for name in known if squeezed(name) == squeezed(item)]
        item = known[one_of(alike[0] if len(alike) == 1 else item, known, "an item of this lesson")]
    points = read_points(cells["points"], item, items)
    earlier = re.sub(r"\band\b|;|, ", " ", cells["replaces"].lower()).split()
    if any(text != _NO_POINTS and read_number(text) is None for text in earlier):
        raise SudokuError("Under `replaces`, give the points of the earlier mark, such as 1.5.")
    links = tuple(cells["rubric"].lower().split()), tuple(map(read_number, earlier))
    return HandMark(item, points, cells["comment"], cells["work"].lower(), *links, line)


def read_points(text: str, item: str, items: Mapping[str, float]) -> float | None:
    if item in items and item in limits({}):
        raise SudokuError(
            f"The lesson has an exercise or a question named `{item}`, which is also a word that "
            "marks files use. Rename yours, or mark it through another item."
        )
    most = limits(items)[item]
    if not text:
        return None
    if (points := read_number(text)) is None:
        raise SudokuError(f"“{text}” is not a number of points.")
    if not most:
        raise SudokuError(
            f"`{item}` has no points. A written answer gets them from `written` in the course "
            f"file, and `{ADJUSTMENT}` adds points to the total."
        )
    least = -most if item == ADJUSTMENT else 0
    if not least <= points <= most:
        raise SudokuError(f"`{item}` takes {least:g} to {most:g} points, not {text}.")
    return points


def in_force(marks: Sequence[HandMark]) -> list[HandMark]:
    """One student's marks, less those that a regrade replaces.

    A regrade lists the points of every mark that its marker saw. So a mark that they did not see,
    or that has been edited since, stays in force beside it, and the two clash.
    """
    kept = sorted(marks, key=lambda mark: len(mark.replaces))
    for newest in {mark.item: mark for mark in kept}.values():
        for points in newest.replaces:
            older = (m for m in kept if len(m.replaces) < len(newest.replaces))
            gone = next((m for m in older if (m.item, m.points) == (newest.item, points)), None)
            kept = [mark for mark in kept if mark is not gone]
    return kept


def replacing(marks: Iterable[HandMark]) -> str:
    """The cell `replaces` of a regrade of these marks."""
    return " and ".join(_NO_POINTS if m.points is None else f"{m.points:g}" for m in marks)


def lines_to_fill(rows: Sequence[Row], written: Mapping[str, float]) -> Iterator[list[str | float]]:
    """One for each written answer that lacks its points, and for each withheld mark."""
    for row in rows:
        items = {k: most for k, most in written.items() if most and row.entry(k).points is None}
        if any(flag.withhold for flag in row.doubts):
            items[TOTAL] = row.max_score
        for item, most in (items or {COMMENT: 0}).items():
            yield [row.label, item, "", "", most or "", row.code(item)]
