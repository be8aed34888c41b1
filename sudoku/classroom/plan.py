"""Who is to be marked, and on what terms: all that can be settled before any code runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from html import escape

from sudoku.classroom.contenders import lateness_of
from sudoku.classroom.flags import OWNER
from sudoku.classroom.intake.choice import choose_file
from sudoku.classroom.intake.people import Class, StudentFiles, open_class
from sudoku.classroom.intake.systems import read_time
from sudoku.classroom.intake.uploads import File
from sudoku.classroom.job import Job
from sudoku.classroom.reports.folder import (
    CLASS_PAGE,
    FILES,
    FILLED,
    GRADES,
    PAGES,
    ROLL,
    check_out,
)
from sudoku.classroom.reports.gradebook import Row, student_key
from sudoku.classroom.reports.marks import HandMark, in_force, read_marks
from sudoku.classroom.reports.matching import Match, Matcher
from sudoku.classroom.reports.roster import Roster, read_roster, squeezed
from sudoku.classroom.reports.rubric import Rubric
from sudoku.classroom.reports.student_names import Names
from sudoku.classroom.rerun import (
    refuse_another_lesson,
    refuse_another_roster,
    refuse_second_folder,
)
from sudoku.course import Course
from sudoku.course.late import Lateness, LatePolicy
from sudoku.errors import SudokuError

_NO_LESSON = "The submissions do not agree on a lesson. Name it with --lesson."


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Who is to be marked. `lesson` is "" when each submission is marked by its own."""

    job: Job
    lesson: str
    found: Class  # as the download has it
    protection: str
    digest: str  # the job's, before its files were read
    roster: Roster | None
    students: list[StudentFiles]
    matches: list[Match]  # one for each student, as are the pages
    pages: list[str]
    names: Names
    marks: dict[int, list[HandMark]]  # by position among the students, as are the extensions
    rubric: Rubric
    policy: LatePolicy
    extensions: dict[int, datetime]
    deadlines: dict[int, datetime]  # Moodle's own, where its worksheet has them
    to_replace: set[int]  # hand-ins whose marks go in whatever their cells hold

    @property
    def ignored(self) -> dict[str, str]:
        """The files that are nobody's work, each with the reason."""
        return {str(file.path): file.skip for file in self.found.ignored}

    def missing(self, rows: Sequence[Row]) -> tuple[str, ...]:
        return self.roster.missing(rows) if self.roster else ()

    def marks_of(self, position: int) -> list[HandMark]:
        """Those that count, as their rubric items stand now."""
        return [self.rubric.followed(mark) for mark in in_force(self.marks.get(position, []))]

    def with_marks_of(self, job: Job) -> "Plan":
        """With that job's marks and rubric items, as they are now."""
        digest, points = job.digest(), job.points(self.lesson)
        marks = read_marks(job.options.marks, self.names, points)
        rubric = Rubric(job.rubrics, points)
        return replace(self, job=job, digest=digest, marks=marks, rubric=rubric)

    def lateness(self, position: int, file: File) -> Lateness:
        deadline, extension = self.deadlines.get(position), self.extensions.get(position)
        if extension and deadline:
            extension = max(extension, deadline)
        policy = replace(self.policy, due=deadline or self.policy.due)
        return lateness_of(file, self.students[position].person.system, policy, extension)


@contextmanager
def open_plan(job: Job) -> Iterator[Plan]:
    """For a download, whose files can be read until the block ends."""
    course, options = job.course, job.options
    roster = read_roster(options.roster, options.column) if options.roster else None
    is_listed = Matcher(roster).is_listed if roster else None
    ids = roster.canvas_ids if roster else set()
    by_lesson = not (options.lesson or roster)
    with open_class(course, job.path, job.inputs, is_listed, ids, by_lesson) as found:
        if options.lesson:
            lesson = course.in_lesson(options.lesson)[0].lesson
        else:
            lesson = class_lesson(course, found.students) or job.last.lesson or ""
        refuse_another_lesson(job, lesson)
        plan = plan_for(job, lesson, found, job.sandbox.protection)
        if roster:
            refuse_second_folder(job, {student_key(lesson, s.person) for s in plan.students})
        about_roster = [FILLED, ROLL] if roster else []
        check_out(job.out, [CLASS_PAGE, GRADES, FILES, *about_roster, *plan.pages], job.inputs)
        yield plan


def plan_for(job: Job, lesson: str, found: Class, protection: str) -> Plan:
    """This reads the teacher's files, and none of the students'."""
    options, students, digest = job.options, found.students, job.digest()
    is_late_policy = any(policy.matters for policy in job.course.late.values())
    if not lesson and (options.roster or options.marks or is_late_policy):
        raise SudokuError(_NO_LESSON)
    roster, matches, deadlines = None, [Match()] * len(students), {}
    if options.roster:
        roster = read_roster(options.roster, options.column)
        if roster.adds_column and not options.column:
            # A class list that we have filled before has this column already.
            roster = read_roster(options.roster, f"Sudoku lesson {lesson}")
        students, matches = matched(job, lesson, students, roster)
        refuse_another_roster(job, matches)
        deadlines = {i: due for i, m in enumerate(matches) if (due := _deadline(m, roster)[0])}
    names = Names([student.person for student in students], matches, roster)
    policy = job.course.late.get(lesson, LatePolicy())
    return Plan(
        job=job,
        lesson=lesson,
        found=found,
        protection=protection,
        digest=digest,
        roster=roster,
        students=students,
        matches=matches,
        pages=_page_names(students),
        names=names,
        marks=read_marks(options.marks, names, job.points(lesson)),
        rubric=Rubric(job.rubrics, job.points(lesson)),
        policy=policy,
        extensions=_extensions(job, policy, names),
        deadlines=deadlines,
        to_replace=_to_replace(job, names),
    )


def matched(
    job: Job, lesson: str, students: list[StudentFiles], roster: Roster
) -> tuple[list[StudentFiles], list[Match]]:
    """A hand-in keeps its name when the teacher says whose it is, since their marks use that."""
    matcher, people = Matcher(roster), [student.person for student in students]
    matches = matcher.match(people)
    students = [_as_named(s, m, roster) for s, m in zip(students, matches, strict=True)]
    names = Names([student.person for student in students], matches, roster)
    lines = read_marks(job.options.marks, names, job.points(lesson), only=OWNER)
    said = {who: {mark.comment for mark in in_force(own)} - {""} for who, own in lines.items()}
    if owners := {who: min(words) for who, words in said.items() if len(words) == 1}:
        matches = matcher.match(people, owners)
    students = [_as_timed(s, m, roster) for s, m in zip(students, matches, strict=True)]
    return students, [replace(m, flags=(*m.flags, *roster.flags(m.places))) for m in matches]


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


def class_lesson(course: Course, students: Sequence[StudentFiles]) -> str:
    """The lesson that most have answered, or "" for a tie or if they are no more than half."""
    chosen = (choose_file(course, student) for student in students)
    pairs = [(one.answered, one.lesson) for one in chosen if one.lesson]
    ballots = [done for done, _ in pairs if done] or [frozenset([own]) for _, own in pairs]
    votes = Counter(lesson for ballot in ballots for lesson in ballot)
    most = max(votes.values(), default=0)
    leaders = [lesson for lesson, count in votes.items() if count == most]
    return leaders[0] if len(leaders) == 1 and most > len(ballots) / 2 else ""


def _as_named(student: StudentFiles, match: Match, roster: Roster) -> StudentFiles:
    """Canvas spoils a student's name in its download, and Moodle spoils a group's."""
    person = student.person
    if roster.system == person.system == "Canvas" and len(match.places) == 1:
        person = replace(person, name=roster.name(match.places[0]))
    if roster.system == "Moodle" and match.places:
        group = roster.cell(match.places[0], "group")
        if squeezed(escape(group, False)) == squeezed(person.name):
            person = replace(person, name=group)
    return replace(student, person=person)


def _as_timed(student: StudentFiles, match: Match, roster: Roster) -> StudentFiles:
    """Moodle has the time and the lateness in its worksheet, and not in its download."""
    if roster.system != "Moodle" or not match.places:
        return student
    _, row = _deadline(match, roster)
    late = bool(re.search(r"\blate\b", roster.cell(row, "status")))
    time = read_time(roster.cell(row, "time"))
    files = tuple(replace(file, late=late, time=time) for file in student.files)
    return replace(student, person=replace(student.person, late=late), files=files)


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
