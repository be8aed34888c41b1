"""Who is to be marked, and on what terms: all that can be settled before any code runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from html import escape
from pathlib import Path

from sudoku.classroom.intake.choice import choose_file
from sudoku.classroom.intake.people import StudentFiles, open_class
from sudoku.classroom.intake.systems import read_time
from sudoku.classroom.intake.uploads import File
from sudoku.classroom.isolation.sandbox import Sandbox
from sudoku.classroom.reports.folder import (
    CLASS_PAGE,
    FILES,
    FILLED,
    GRADES,
    PAGES,
    ROLL,
    check_out,
)
from sudoku.classroom.reports.gradebook import student_key
from sudoku.classroom.reports.marks import HandMark, read_marks
from sudoku.classroom.reports.matching import Match, Matcher
from sudoku.classroom.reports.rerun import Options, refuse_another_lesson, refuse_second_folder
from sudoku.classroom.reports.roster import Roster, read_roster, squeezed
from sudoku.classroom.reports.student_names import Names
from sudoku.course import Course
from sudoku.course.late import LatePolicy
from sudoku.course.writing import questions
from sudoku.errors import SudokuError

_NO_LESSON = "The submissions do not agree on a lesson. Name it with --lesson."


@dataclass(frozen=True, kw_only=True)
class Job:
    """What to mark, and where the results go. docs/grading.md explains each as an option."""

    course: Course
    path: Path
    out: Path
    sandbox: Sandbox
    options: Options = field(default_factory=Options)
    fresh: bool = False
    near: tuple[Path, ...] = ()  # where to look for earlier results, if --out was not given
    replace: tuple[str, ...] = ()
    jobs: int = 1
    find_lines: bool = False

    @property
    def seed(self) -> int:
        return self.options.seed or 0

    @property
    def inputs(self) -> list[Path]:
        """The download and the teacher's own files, which results must never replace."""
        options = self.options
        return [self.path, *filter(None, [options.roster]), *options.exercises, *options.marks]

    def written(self, lesson: str) -> dict[str, float]:
        """The points for each of a lesson's written answers, which may be 0."""
        unpointed = dict.fromkeys(questions(self.course, lesson), 0.0)
        return unpointed | self.course.written.get(lesson, {})

    def points(self, lesson: str) -> dict[str, float]:
        """The points for each of a lesson's exercises and written answers."""
        exercises = self.course.in_lesson(lesson) if lesson else []
        return {exercise.name: exercise.points for exercise in exercises} | self.written(lesson)


@dataclass(frozen=True)
class Plan:
    """Who is to be marked. `lesson` is "" when each submission is marked by its own."""

    job: Job
    lesson: str
    roster: Roster | None
    students: list[StudentFiles]
    matches: list[Match]  # one for each student, as are the pages
    pages: list[str]
    ignored: list[File]
    names: Names
    marks: dict[int, list[HandMark]]  # by position among the students, as are the extensions
    policy: LatePolicy
    extensions: dict[int, datetime]
    deadlines: dict[int, datetime]  # Moodle's own, where its worksheet has them
    to_replace: set[int]  # hand-ins whose marks go in whatever their cells hold


@contextmanager
def open_plan(job: Job) -> Iterator[Plan]:
    """Files can be read until the block ends."""
    course, options = job.course, job.options
    about_roster = [FILLED, ROLL] if options.roster else []
    check_out(job.out, [CLASS_PAGE, GRADES, FILES, *about_roster], job.inputs)
    roster = read_roster(options.roster, options.column) if options.roster else None
    matcher = Matcher(roster) if roster else None
    is_listed = matcher.is_listed if matcher else None
    ids = set(roster.students.values()) if roster and roster.system == "Canvas" else set()
    by_lesson = not (options.lesson or roster)
    with open_class(course, job.path, job.inputs, is_listed, ids, by_lesson) as found:
        students = found.students
        if options.lesson:
            lesson = course.in_lesson(options.lesson)[0].lesson
        else:
            lesson = _class_lesson(course, students) or options.earlier_lesson
        refuse_another_lesson(options, job.out, lesson)
        matches, deadlines = [Match()] * len(students), {}
        if roster and matcher:
            if not lesson:
                raise SudokuError(_NO_LESSON)
            if options.roster and roster.adds_column and not options.column:
                # A class list that we have filled before has this column already.
                roster = read_roster(options.roster, f"Sudoku lesson {lesson}")
            matches = matcher.match([student.person for student in students])
            matches = [replace(m, flags=(*m.flags, *roster.flags(m.places))) for m in matches]
            students = [_as_listed(s, m, roster) for s, m in zip(students, matches, strict=True)]
            for i, match in enumerate(matches):
                if deadline := _deadline(match, roster)[0]:
                    deadlines[i] = deadline
            whose = {student_key(lesson, student.person) for student in students}
            refuse_second_folder(options, job.near, whose)
        pages = _page_names(students)
        check_out(job.out, pages, job.inputs)
        if not lesson and (options.marks or any(p.matters for p in course.late.values())):
            raise SudokuError(_NO_LESSON)
        names = Names([student.person for student in students], matches, roster)
        marks = read_marks(options.marks, names, job.points(lesson))
        policy = course.late.get(lesson, LatePolicy())
        terms = marks, policy, _extensions(job, policy, names), deadlines, _to_replace(job, names)
        yield Plan(job, lesson, roster, students, matches, pages, found.ignored, names, *terms)


def _to_replace(job: Job, names: Names) -> set[int]:
    if "all" in job.replace:
        return set(range(names.hand_ins))
    return {who for who in map(names.find, job.replace) if who is not None}


def _deadline(match: Match, roster: Roster) -> tuple[datetime | None, int]:
    """Moodle's deadline for a hand-in, and its row. A group has the latest of its members'."""
    places = match.places if roster.system == "Moodle" else ()
    found = ((roster.deadline(place), place) for place in places)
    return max(found, key=lambda pair: pair[0] or datetime.min, default=(None, 0))


def _extensions(job: Job, policy: LatePolicy, names: Names) -> dict[int, datetime]:
    """By position. Without a roster, an unknown name is no error: they may not have handed in."""
    found: dict[int, datetime] = {}
    for name, time in policy.extensions.items():
        try:
            who = names.find(name) if job.options.roster or names.fitting(name) else None
            if who is not None and found.setdefault(who, time) != time:
                raise SudokuError(f"{names.labels[who]} has two of them. Keep one.")
        except SudokuError as error:
            raise SudokuError(f"{job.course.path}, `extensions`: {error}") from None
    return found


def _class_lesson(course: Course, students: Sequence[StudentFiles]) -> str:
    """The lesson that most have answered, or "" for a tie or if they are no more than half."""
    chosen = (choose_file(course, student) for student in students)
    pairs = [(one.answered, one.lesson) for one in chosen if one.lesson]
    ballots = [done for done, _ in pairs if done] or [frozenset([own]) for _, own in pairs]
    votes = Counter(lesson for ballot in ballots for lesson in ballot)
    most = max(votes.values(), default=0)
    leaders = [lesson for lesson, count in votes.items() if count == most]
    return leaders[0] if len(leaders) == 1 and most > len(ballots) / 2 else ""


def _as_listed(student: StudentFiles, match: Match, roster: Roster) -> StudentFiles:
    """Add what a download leaves out: Canvas spoils names, and Moodle omits time and lateness."""
    person, files = student.person, student.files
    if not match.places:
        return student
    row = match.places[0]
    if roster.system == person.system == "Canvas" and len(match.places) == 1:
        person = replace(person, name=roster.name(row))
    if roster.system == "Moodle":
        _, row = _deadline(match, roster)
        if squeezed(escape(group := roster.cell(row, "group"), False)) == squeezed(person.name):
            person = replace(person, name=group)
        late = bool(re.search(r"\blate\b", roster.cell(row, "status")))
        time = read_time(roster.cell(row, "time"))
        person = replace(person, late=late)
        files = tuple(replace(file, late=late, time=time) for file in files)
    return replace(student, person=person, files=files)


def _page_names(entries: Sequence[StudentFiles]) -> list[str]:
    """File names that are safe and distinct on every system, whatever the students are called."""
    names, seen = [], Counter[str]()
    for entry in entries:
        stem = re.sub(r"[^\w-]+", "_", f"{entry.person.name[:50]} {entry.person.id[:20]}")
        stem = stem.strip("_-") or "student"
        stem += "_" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem) else ""  # for Windows
        seen[stem.casefold()] += 1
        count = seen[stem.casefold()]
        names.append(f"{PAGES}/{stem}{f'.{count}' if count > 1 else ''}.html")
    return names
