"""Several lessons' results as one table, with those who are falling behind at the top."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports.folder import GRADES, ROLL
from sudoku.classroom.reports.gradebook import Row, student_key
from sudoku.classroom.reports.roster import Roster, squeezed
from sudoku.classroom.reports.table import read_number, read_table
from sudoku.errors import SudokuError

_COLUMNS = ("student", "id", "lesson", "score", "max_score", "status", "problem", "withheld")
_MISSING, _WITHHELD, _EXCUSED = "no submission", "withheld", "excused"


@dataclass(frozen=True)
class Line:
    name: str
    id: str
    lesson: str
    score: float | str  # or why there is none
    most: float
    place: str

    @property
    def who(self) -> str:
        return student_key(self.lesson, Person(self.name, id=self.id))

    @property
    def person(self) -> str:
        """The same for "One, Ann" and "Ann One"."""
        last, _, first = self.name.partition(",")
        return squeezed(first + last)


def roll(roster: Roster, rows: Sequence[Row], lesson: str, most: float) -> list[list[str | float]]:
    """With a header, a line for each student in the roster, whether or not they handed in."""
    lines: list[list[str | float]] = [list(_COLUMNS[:6])]
    handed_in = {place: row for row in rows for place in row.places}
    entered = roster.marks(rows)
    in_doubt = {place for row in rows for place in row.claims}
    for place, number in roster.students.items():
        name, row = roster.name(place), handed_in.get(place)
        status = _WITHHELD if place in in_doubt else _MISSING
        if roster.is_excused(place):
            status = _EXCUSED
        elif row:
            status = _WITHHELD if place not in entered else ""
        number = number or next((text for text in roster.identifiers(place) if text != name), "")
        lines.append([name, number, lesson, row.score if row and not status else "", most, status])
    return lines


def students_with_work(out: Path) -> int:
    """How many of the roster's students have work in a folder of results."""
    lines = read_results(out / ROLL) if (out / ROLL).is_file() else ()
    return sum(line.score not in (_MISSING, _EXCUSED) for line in lines)


def unit_table(paths: Sequence[Path], below: float) -> list[list[str | float]]:
    """With its header. Missing work counts as 0, and a withheld or excused mark does not count."""
    lines = [line for path in paths for line in read_results(_table_in(path))]
    most = {line.lesson: line.most for line in sorted(lines, key=lambda line: line.lesson)}
    if odd := next((line for line in lines if line.most != most[line.lesson]), None):
        raise SudokuError(
            f"{odd.place}: lesson {odd.lesson} is out of {odd.most:g} here, and out of "
            f"{most[odd.lesson]:g} elsewhere. Give one set of results for it."
        )
    rows: list[tuple[bool, float, list[str | float]]] = []
    for own in _by_student(lines):
        marks = {k: own[k].score if k in own else _MISSING for k in most}
        missing = [lesson for lesson, mark in marks.items() if mark == _MISSING]
        score = round(sum(mark for mark in marks.values() if not isinstance(mark, str)), 2)
        out_of = sum(most[k] for k, mark in marks.items() if mark not in (_WITHHELD, _EXCUSED))
        percent = 100 * score / out_of if out_of else 100
        why = [f"no {', '.join(missing)}"] if missing else []
        if percent < below:
            why.append(f"under {below:g}%")
        last = own[max(own)]
        cells: list[str | float] = [last.name, last.id]
        cells += ["" if mark == _MISSING else mark for mark in marks.values()]
        cells += [score, out_of, round(percent) if out_of else "", "; ".join(why)]
        rows.append((not why, percent, cells))
    titles = [f"{lesson} (of {points:g})" for lesson, points in most.items()]
    header: list[str | float] = ["student", "id", *titles, "total", "out_of", "percent", "behind"]
    return [header, *(cells for *_, cells in sorted(rows, key=lambda row: row[:2]))]


def _by_student(lines: Sequence[Line]) -> Iterator[dict[str, Line]]:
    """By id, unless ids change from lesson to lesson, as Moodle's do. Then it is by name."""
    ids = defaultdict(list)
    for line in (line for line in lines if line.id):
        ids[line.person].append(line.id)
    counts = Counter((name, n) for name, n, _ in {(x.person, x.lesson, x.id) for x in lines})
    shared = {name for (name, _), count in counts.items() if count > 1}
    kept = [len(set(own)) == 1 for name, own in ids.items() if own[1:] and name not in shared]
    has_ids = all(line.id for line in lines) and 2 * sum(kept) >= len(kept)
    students: dict[str, dict[str, Line]] = defaultdict(dict)
    for line in sorted(lines, key=lambda line: line.score == _MISSING):  # a section may lack them
        name = line.person
        key = line.id if has_ids else f"{line.name} {line.id}" if name in shared else name
        other = students[key].setdefault(line.lesson, line)
        if line.score not in (other.score, _MISSING):
            raise SudokuError(
                f"{line.name} has two marks for lesson {line.lesson}: in {other.place} and in "
                f"{line.place}. Give one set of results for it."
            )
    yield from students.values()


def _table_in(path: Path) -> Path:
    if not path.is_dir():
        return path
    return path / ROLL if (path / ROLL).exists() else path / GRADES


def read_results(path: Path) -> Iterator[Line]:
    table = read_table(path)
    titles = [[cell.strip().lower() for cell in row] for row in table.rows[:20]]
    top = next((i for i, row in enumerate(titles) if {*_COLUMNS[:5]} <= {*row}), None)
    if top is None:
        raise SudokuError(f"{path} is not a {GRADES} that `sudoku grade` wrote.")
    columns = [titles[top].index(title) if title in titles[top] else -1 for title in _COLUMNS]
    for row in range(top + 1, len(table.rows)):
        name, id_, lesson, score, most, status, *doubts = (table.cell(row, i) for i in columns)
        if not lesson:
            continue
        if status not in (_MISSING, _WITHHELD, _EXCUSED):
            status = _WITHHELD if any(doubts) else ""
        mark, out_of = status or read_number(score), read_number(most)
        place = f"{path}, row {row + 1}"
        if mark is None or out_of is None:
            raise SudokuError(f"{place}: “{score}” of “{most}” is not a mark.")
        # A spreadsheet makes lesson 02 into 2.
        yield Line(name.removeprefix("'"), id_, lesson.zfill(2), mark, out_of, place)
