"""Read the teacher's own gradebook, grading worksheet or class list."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path

from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.systems import read_time
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.table import Table, read_number, read_table
from sudoku.errors import SudokuError

_ASSIGNMENT = re.compile(r"(.*?) ?\((\d+)\)")  # how Canvas heads an assignment's column
_BLACKBOARD = re.compile(r"(.*?) ?\[[^\]]*?(?P<most>\d[\d.,]*) ?(?P<kind>[^\]]*)\] ?\|(\d+)")
_BRIGHTSPACE = re.compile(r"(.*?) (?P<kind>points|scheme|text) (?:grade|symbol)(?: ?<.*>)?")
_COLUMNS = {"Canvas": _ASSIGNMENT, "Blackboard": _BLACKBOARD, "Brightspace": _BRIGHTSPACE}
_PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 12", in any of Moodle's languages
_NAMES_A_PERSON = re.compile(
    r"student(name|number)?|(full|user|login)?name|login|e?mail(address)?|.*id(number)?"
)
_TITLES = {
    "group": "group|groupname|team|grupo|gruppe|groupe|gruppo|groep|grupa|группа",
    "section": "sections?|sectionname|class|classgroup|tutorial|tutorialgroup|labgroup|labsection",
    "status": "status|estado|statut|stato",
    "name": "student|studentname|fullname|name",
    "first": "firstname|givenname",
    "last": "lastname|surname|familyname",
    "open": "gradecanbechanged",
    "time": "lastmodifiedsubmission",
    "due": "duedate",
    "end": "endoflineindicator",
    "comments": "feedbackcomments|comentariosderetroalimentacion|feedbackalskommentar",
}
_DRAFT = re.compile(r"draft|borrador|entwurf|brouillon|rascunho|bozza|concept|черновик")
_EXTENSION = re.compile(r"(?i)extension granted until: *(.*?)(?: -|$)")
_NO = ("no", "nein", "non", "não", "nee", "nie", "нет")
_NO_MARK_YET = ("", "-", "n/a", "needs grading")


def _key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=10_000)
def squeezed(text: str) -> str:
    """Letters and digits alone, without capitals or the accents of Latin letters."""
    letters = unicodedata.normalize("NFKD", _key(text))
    kept = (c for c in letters if unicodedata.category(c)[0] in "LNM")
    return re.sub("[\u0300-\u036f]", "", "".join(kept))


def in_order(text: str) -> list[str]:
    """For sorting: section 2 comes before section 10, and Émile before Fay."""
    return [w.zfill(12) if w.isdigit() else squeezed(w) for w in re.split(r"(\d+|[\s,]+)", text)]


@dataclass(frozen=True)
class Roster:
    """A table of students. `students` maps each one's row to their number in `system`."""

    table: Table
    system: str  # as in `Person`
    header: int
    students: dict[int, str]
    names: tuple[int, ...]  # the columns that can identify a student, the best for showing first
    column: int
    title: str  # of that column
    most: float  # the points that the column is out of, or 0 where that is not stated

    @cached_property
    def columns(self) -> dict[str, int]:
        titles = list(enumerate(map(squeezed, self.table.rows[self.header])))[::-1]
        found = {k: i for k, known in _TITLES.items() for i, t in titles if re.fullmatch(known, t)}
        # In any language, Moodle's maximum follows the grade, and then whether it can be changed.
        return ({"open": self.column + 2} if self.system == "Moodle" else {}) | found

    def cell(self, row: int, kind: str) -> str:
        """A student's cell in one of the columns of `_TITLES`, or "" if there is none."""
        return self.table.cell(row, self.columns.get(kind, -1))

    def name(self, row: int) -> str:
        whole = f"{self.cell(row, 'first')} {self.cell(row, 'last')}".strip()
        return self.cell(row, "name") or whole or next(self.identifiers(row), f"row {row + 1}")

    def section(self, row: int) -> str:
        """Who is taught together, or "" if the roster does not say."""
        return self.cell(row, "section")

    def identifiers(self, row: int) -> Iterator[str]:
        return filter(None, (self.table.cell(row, column) for column in self.names))

    @property
    def canvas_ids(self) -> set[str]:
        return set(self.students.values()) if self.system == "Canvas" else set()

    @property
    def adds_column(self) -> bool:
        return self.column == len(self.table.rows[self.header])

    def mark_in(self, row: int) -> float | None:
        mark = read_number(self.table.cell(row, self.column))
        return mark and round(mark, 2)

    def comment(self, row: int) -> str:
        """Moodle's feedback comment, exactly as it came."""
        has_one = self.system == "Moodle" and self.cell(row, "comments")
        return self.table.rows[row][self.columns["comments"]] if has_one else ""

    def deadline(self, row: int) -> datetime | None:
        """Moodle's own for this student: an extension, or else their due date."""
        extension = _EXTENSION.search(self.cell(row, "status"))
        return read_time(extension[1] if extension else self.cell(row, "due"))

    def is_excused(self, row: int) -> bool:
        return _key(self.table.cell(row, self.column)) == "ex"

    def left_alone(self, row: int) -> str:
        """Why a student's cell must not be changed, or ""."""
        old = self.table.cell(row, self.column)
        if self.is_excused(row):
            return "the gradebook has “EX”, for excused"
        if _key(old) not in _NO_MARK_YET and read_number(old) is None:
            return f"the gradebook has “{old}”, which is not a number of points"
        if self.system == "Moodle" and _key(self.cell(row, "open")) in _NO:
            return "the grade is locked in Moodle"
        if self.system == "Moodle" and _DRAFT.search(_key(self.cell(row, "status"))):
            return "the work is a draft, which was not submitted"
        return ""

    def flags(self, places: Sequence[int]) -> Iterator[Flag]:
        """What the teacher has to know about the cells of one student, or of a group."""
        reasons = {row: self.left_alone(row) for row in places}
        for row, reason in reasons.items():
            if reason:
                step = "If this mark should count, enter it by hand."
                yield Flag(f"For {self.name(row)}, {reason}.", step, all(reasons.values()))
            elif _key(self.table.cell(row, self.column)) == "n/a":
                reason = f"For {self.name(row)}, the gradebook had “N/A”."
                yield Flag(reason, "Check that the assignment is set for this student.", False)

    def marks(self, rows: Sequence[Row]) -> dict[int, Row]:
        """By student, those that are not in doubt and that have a cell to go in."""
        final = ((place, row) for row in rows if not row.is_withheld for place in row.places)
        return {p: row for p, row in final if p not in row.kept and not self.left_alone(p)}

    def missing(self, rows: Sequence[Row]) -> tuple[str, ...]:
        """The students who should have handed something in, and whose work no row may be."""
        taken = {place for row in rows for place in (*row.places, *row.claims)}
        rest = (row for row in self.students if row not in taken and not self.is_excused(row))
        return tuple(map(self.name, rest))


def read_roster(path: Path, column: str | None, to_fill: bool = True) -> Roster:
    """`column` is the title of the one to fill. It may be left out where there is no doubt."""
    table = read_table(path)
    system, header = _find_header(path, table)
    titles = [table.cell(header, i) for i in range(len(table.rows[header]))]
    words = [squeezed(title) for title in titles]
    names = [i for i, word in enumerate(words) if _NAMES_A_PERSON.fullmatch(word)]
    if system == "Brightspace":  # whose own titles may end in "id"
        names = [i for i in names if "<" not in titles[i]]
    if system == "Moodle":  # its first columns are the identifier, the name and the address
        names = [*names, words.index("identifier")] if "identifier" in words else [1, 2, 0]
    students = _students(table, system, header, names)
    if not students:
        raise SudokuError(f"{path} lists no students under its header. Export it again.")
    for row in students:
        if any(cell.strip() for cell in table.rows[row][len(titles) :]):
            raise SudokuError(
                f"{path}, row {row + 1}: there are more cells than the header has. Export it again."
            )
    if not to_fill:  # only the names are wanted
        return Roster(table, system, header, students, tuple(names), len(titles), "", 0)
    index = _choose_column(path, system, titles, column)
    title = titles[index] if index < len(titles) else column or ""
    has_marks = any(_key(table.cell(row, index)) not in (*_NO_MARK_YET, "ex") for row in students)
    if system in _COLUMNS and column is None and has_marks:
        raise SudokuError(
            f"“{title}” in {path} has marks already. To fill it all the same, add "
            f'--column "{title}".'
        )

    most = 0.0
    if system == "Canvas":
        points_row = _points_row(table, header, students)
        most = _maximum(path, table, [] if points_row is None else [points_row], index)
    elif system == "Moodle" and "scale" in words:
        raise _not_points(path, title)
    elif system in _COLUMNS and index < len(titles):
        most = _stated_maximum(path, title)
    elif system == "Moodle" and ("maximumgrade" in words or "grade" not in words):
        at = words.index("maximumgrade") if "maximumgrade" in words else index + 1
        most = _maximum(path, table, list(students), at)
    return Roster(table, system, header, students, tuple(names), index, title, most)


def _not_points(path: Path, title: str) -> SudokuError:
    return SudokuError(
        f"“{title}” in {path} is graded on a scale, not in points. Set the assignment to be graded "
        "in points and export it again, or grade without --roster."
    )


def _stated_maximum(path: Path, title: str) -> float:
    """Blackboard and Brightspace write it in the column's title."""
    match = _BLACKBOARD.fullmatch(_key(title)) or _BRIGHTSPACE.fullmatch(_key(title))
    if match and re.match("letter|percent|complete|scheme|text", match["kind"]):
        raise _not_points(path, title)
    stated = re.search(r"(?:max[ _]?points: ?|\[[^\]]*: (?:up to )?)(\d[\d.,]*)", _key(title))
    return (read_number(stated[1]) or 0) if stated else 0


def _students(table: Table, system: str, header: int, names: list[int]) -> dict[int, str]:
    words = [squeezed(title) for title in table.rows[header]]
    body = [r for r in range(header + 1, len(table.rows)) if table.rows[r] != table.rows[header]]
    if system == "Canvas":  # a spreadsheet may have made 1011 into 1,011 or 1011.0
        named = [i for i, word in enumerate(words) if word in ("student", "lastname", "firstname")]
        whole = {row: squeezed("".join(table.cell(row, i) for i in named)) for row in body}
        real = (row for row in body if whole[row] not in ("studenttest", "teststudent"))
        ids = {row: _key(table.cell(row, words.index("id"))) for row in real}
        return {row: re.sub(r"^'|[.,]00?$|[ ,.]", "", text) for row, text in ids.items() if text}
    if system == "Moodle":
        found = {row: _PARTICIPANT.fullmatch(_key(table.cell(row, names[-1]))) for row in body}
        return {row: match[1] for row, match in found.items() if match}
    return {row: "" for row in body if any(squeezed(table.cell(row, i)) for i in names)}


def _points_row(table: Table, header: int, students: dict[int, str]) -> int | None:
    """Canvas's "Points Possible". In another language, it is the row of numbers at the top."""
    for row in range(header + 1, len(table.rows)):
        if "pointspossible" in map(squeezed, table.rows[row]):  # sorting may have moved it
            return row
    above = range(header + 1, min(students))
    return next((row for row in above if any(map(read_number, table.rows[row]))), None)


def _maximum(path: Path, table: Table, rows: Sequence[int], column: int) -> float:
    """The one number that these rows have in a column, or 0 where they are empty."""
    most = 0.0
    for row in (row for row in rows if table.cell(row, column)):
        found = read_number(text := table.cell(row, column))
        if found is None or most not in (0, found):
            fault = "no number" if found is None else f"not the {most:g} above it"
            raise SudokuError(
                f"{path}, row {row + 1}: the most points to be had are “{text}”, which is {fault}. "
                "Set the assignment to be graded in points, and export it again."
            )
        most = found
    return most


def _find_header(path: Path, table: Table) -> tuple[str, int]:
    """Which system wrote the file, and its header's row, which may be under a title."""
    top = [{squeezed(cell) for cell in row} for row in table.rows[:20]]
    for row, words in enumerate(top):
        if {"id", "section"} <= words and words & {"student", "lastname", "sisloginid"}:
            return "Canvas", row
        if {"identifier", "grade"} <= words:
            return "Moodle", row
        if "endoflineindicator" in words:
            return "Brightspace", row
        if any(_BLACKBOARD.fullmatch(_key(cell)) for cell in table.rows[row]):
            return "Blackboard", row
    for row, words in enumerate(top):
        below = [table.cell(r, 0) for r in range(row + 1, len(table.rows)) if table.cell(r, 0)]
        labels = {re.sub(r"\d+$", "", cell) for cell in below}
        is_numbered = len(labels) == 1 and all(map(_PARTICIPANT.fullmatch, below))
        if len(words) >= 7 and is_numbered and re.fullmatch(r".* |.{8,}|[^ -~]+", min(labels)):
            return "Moodle", row  # a translated worksheet
        if any(map(_NAMES_A_PERSON.fullmatch, words)):
            return "", row
    raise SudokuError(
        f"{path} is not a Canvas gradebook or another that is known, and has no column headed "
        "Name, Student, ID, Login or Email. Export it again, or add such a header."
    )


def _choose_column(path: Path, system: str, titles: list[str], wanted: str | None) -> int:
    """The column to fill. A new one comes after the last."""
    numbers = set(filter(str.isdigit, _spellings(wanted or ""))) if system else set()
    if wanted is not None:  # an assignment that is renamed keeps its number
        choices = [i for i, title in enumerate(titles) if _key(wanted) in _spellings(title)]
        choices = choices or [i for i, title in enumerate(titles) if numbers & _spellings(title)]
    elif system in _COLUMNS:
        choices = [i for i, title in enumerate(titles) if _COLUMNS[system].fullmatch(_key(title))]
    else:
        choices = [i for i, title in enumerate(titles) if system and squeezed(title) == "grade"]
    if len(choices) == 1:
        return choices[0]
    if not (choices or numbers) and system not in ("Moodle", "Brightspace"):  # they add no column
        return len(titles)
    listed = ", ".join(f'"{titles[i]}"' for i in choices or range(len(titles)))
    lacks = f"There is no column “{wanted}”. " if wanted and not choices else ""
    raise SudokuError(
        f"{lacks}Say which column of {path} takes the marks, with --column. It has {listed}."
    )


def _spellings(title: str) -> set[str]:
    """The whole title, the assignment's name in it, and its number."""
    matches = filter(None, (pattern.fullmatch(_key(title)) for pattern in _COLUMNS.values()))
    parts = [text for match in matches for text in (match[1], match.groups()[-1])]
    return {_key(text) for text in (title, title.partition("<")[0], *parts)}
