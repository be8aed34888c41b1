"""Who sits the quiz on their own code, and in what order. They are matched as the grader does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sudoku.classroom.intake.people import StudentFiles, open_class
from sudoku.classroom.job import OPTIONS, Job, Options, all_marks, default_out, last_options
from sudoku.classroom.plan import class_lesson, matched
from sudoku.classroom.reports.matching import NOT_COUNTED, Match, Matcher
from sudoku.classroom.reports.roster import Roster, in_order, read_roster
from sudoku.classroom.reports.student_names import Names
from sudoku.course import Course
from sudoku.errors import SudokuError


@dataclass(frozen=True)
class Seat:
    student: str
    section: str = ""
    hand_in: StudentFiles | None = None
    label: str = ""  # what a marks file calls that hand-in
    doubt: str = ""  # why the hand-in has no place in the roster


@contextmanager
def open_seats(
    course: Course, path: Path, csv: Path | None, results: Path | None, lesson: str
) -> Iterator[tuple[str, list[Seat]]]:
    """The class's lesson and its seats. The marks among its `results` may say whose a file is."""
    if results and not (results / OPTIONS).is_file():
        raise SudokuError(f"{results} is not a folder of results. `sudoku grade` makes one.")
    roster = read_roster(csv, None, to_fill=False) if csv else None
    is_listed = Matcher(roster).is_listed if roster else None
    ids = roster.canvas_ids if roster else set()
    teachers = list(map(Path, course.syllabus.exercise_files))
    with open_class(course, path, teachers, is_listed, ids) as found:
        lesson = lesson or class_lesson(course, found.students)
        last = last_options(out := results or default_out(path))
        marks = all_marks(out, *last.marks) if last.lesson == lesson else ()
        job = Job(course=course, path=path, out=out, options=Options(marks=marks))
        yield lesson, _seats(job, lesson, found.students, roster)


def _seats(
    job: Job, lesson: str, students: list[StudentFiles], roster: Roster | None
) -> list[Seat]:
    """The roster's students by section and name, and then the hand-ins that are not theirs."""
    matches = [Match()] * len(students)
    if roster:
        students, matches = matched(job, lesson, students, roster)
    labels = Names([student.person for student in students], matches, roster).labels
    theirs: dict[int, tuple[StudentFiles, str]] = {}  # by the row of the roster
    others = []
    for student, match, label in zip(students, matches, labels, strict=False):
        theirs |= dict.fromkeys(match.places, (student, label))
        if not match.places and NOT_COUNTED not in match.flags:
            name = _in_full(student.person.name, student.person.id)
            others.append(Seat(name, "", student, label, " ".join(f.reason for f in match.flags)))
    listed = []
    for row, number in roster.students.items() if roster else ():
        assert roster
        name = roster.name(row)
        number = number or next((text for text in roster.identifiers(row) if text != name), "")
        hand_in, label = theirs.get(row, (None, ""))
        listed.append(Seat(_in_full(name, number), roster.section(row), hand_in, label))
    listed.sort(key=lambda seat: (in_order(seat.section), in_order(seat.student)))
    return listed + others


def _in_full(name: str, number: str) -> str:
    return f"{name} ({number})" if number else name
