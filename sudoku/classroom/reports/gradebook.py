"""What is kept of each grade while a class is marked, and the forms that it is written in."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import chain
from typing import Any

from sudoku.checking.result import Result, Status
from sudoku.classroom.flags import AwaitingMarks, Flag, Settled
from sudoku.classroom.grading import Grade
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports.table import as_csv, plain_number

VERDICTS: dict[Status, str] = {
    "passed": "passed",
    "partial": "partly right",
    "failed": "not passed",
    "not_attempted": "not attempted",
}


@dataclass(frozen=True, slots=True)
class Entry:
    """What the teacher or the late policy gives to an item. A written answer has a `max_score`."""

    name: str
    points: float | None = None
    max_score: float = 0
    comment: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """One student's line in the gradebook. `page` is their feedback's path among the results."""

    person: Person
    label: str  # a name that fits this hand-in alone
    file: str
    versions: int
    page: str
    lesson: str
    score: float
    max_score: float
    marks: tuple[Result, ...]  # the results of the `grade`, with any scores that the teacher gave
    problem: str
    grade: Grade
    uses: dict[str, str]  # as in `ChosenFile`
    codes: dict[str, str]  # from `history.work_codes`
    flags: tuple[Flag, ...] = ()  # a `problem` is among them
    places: tuple[int, ...] = ()  # their rows in the roster: several for a group
    claims: tuple[int, ...] = ()  # with no places, the rows whose work this may be
    kept: tuple[int, ...] = ()  # of the places, those that hold a mark which is not ours
    time: datetime | None = None  # of the hand-in, where the system says
    entries: tuple[Entry, ...] = ()  # `score` and `max_score` include them
    summary: str = ""  # for Moodle's comments column

    @property
    def who(self) -> str:
        return student_key(self.lesson, self.person)

    def entry(self, name: str) -> Entry:
        return next((entry for entry in self.entries if entry.name == name), Entry(name))

    def code(self, item: str = "") -> str:
        """The code of the work that a mark for this item is given to."""
        return self.codes.get(item, self.codes[""])

    def scaled(self, most: float) -> float:
        """The mark in a gradebook whose column is out of `most`, or 0 if it does not say."""
        return round(self.score * most / self.max_score if most else self.score, 2)

    @property
    def doubts(self) -> list[Flag]:
        return [flag for flag in self.flags if not isinstance(flag, AwaitingMarks | Settled)]

    @property
    def awaits_marks(self) -> bool:
        return any(isinstance(flag, AwaitingMarks) for flag in self.flags)

    @property
    def is_withheld(self) -> bool:
        """True when the mark must stay out of the gradebook."""
        return bool(self.problem) or any(flag.withhold for flag in self.flags)

    @property
    def standing(self) -> list[str]:
        """The remarks for the teacher, which also say whether the mark is in doubt."""
        if self.problem or not self.doubts:
            return self.remarks
        word = "withheld" if any(flag.withhold for flag in self.doubts) else "flagged"
        return [word, *self.remarks]

    @property
    def remarks(self) -> list[str]:
        late = ["late"] if self.person.late else []
        late += ["written answers to mark"] if self.awaits_marks else []
        return late + ([f"handed in {self.versions} times"] if self.versions > 1 else [])


def student_key(lesson: str, person: Person) -> str:
    """What the records know one student's work on one lesson by, from one run to the next."""
    return f"{lesson} {person.id or person.name}"


def grades_csv(rows: Sequence[Row]) -> bytes:
    """One line a student."""
    names = list(dict.fromkeys(name for row in rows for name in _points(row)))
    first = ["student", "id", "lesson", "score", "max_score"]
    last = ["late", "hand_ins", "file", "problem", "notes", "withheld", "flags", "next_step"]

    def cells(row: Row) -> list[str | float]:
        points = _points(row)
        return [
            *(row.person.name, row.person.id, row.lesson, row.score, row.max_score),
            *(points.get(name, "") for name in names),
            *("late" if row.person.late else "", row.versions, row.file, row.problem),
            " ".join(note for note in row.grade.notes if note != row.problem),
            "withheld" if row.is_withheld else "",
            " ".join(flag.reason for flag in row.flags),
            " ".join(dict.fromkeys(flag.next_step for flag in row.flags)),
            str(row.time or ""),
        ]

    return as_csv(chain([[*first, *names, *last, "handed_in"]], map(cells, rows)))


def _points(row: Row) -> dict[str, str | float]:
    points: dict[str, str | float] = {mark.name: mark.score for mark in row.marks}
    for entry in row.entries:
        if entry.points is not None or entry.max_score:
            title = {"late": "late_penalty", "total": "total_by_hand"}.get(entry.name, entry.name)
            points[title] = "" if entry.points is None else entry.points
    return points


def as_json(row: Row) -> dict[str, Any]:
    """One member of "submissions"."""
    grade = row.grade
    fields = ("name", "status", "score", "max_score", "message", "mistake", "requirements")
    return {
        "student": row.person.name,
        "score": plain_number(row.score),
        "max_score": row.max_score,
        "exercises": [
            {name: getattr(result, name) for name in fields} | {"score": mark.score}
            for result, mark in zip(grade.results, row.marks, strict=True)
        ],
        "written": [asdict(writing) for writing in grade.writings],
        "by_hand": [asdict(entry) for entry in row.entries],
        "id": row.person.id,
        "lesson": row.lesson,
        "file": row.file,
        "late": row.person.late,
        "hand_ins": row.versions,
        "problem": row.problem,
        "notes": grade.notes,
        "withheld": row.is_withheld,
        "flags": [asdict(flag) for flag in row.flags],
        "handed_in": str(row.time or ""),
        "files": row.uses,
        "work": row.codes,
    }
