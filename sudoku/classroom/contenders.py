"""Which of a student's hand-ins counts under the late policy, and how late it is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade
from sudoku.classroom.intake.choice import ChosenFile, choose_file
from sudoku.classroom.intake.people import StudentFiles
from sudoku.classroom.intake.uploads import File
from sudoku.course import Course
from sudoku.course.late import Lateness, LatePolicy

_NONE_ON_TIME = "Only on-time work counts, and this download has none of theirs."


@dataclass(frozen=True)
class HandIn:
    """`upload` is the path, in the download, of the file that is marked or the zip that has it."""

    chosen: ChosenFile
    upload: str
    last: File  # of those that it needs, since a helper that came late makes the work late
    count: int  # how many times the student handed in

    @property
    def is_again(self) -> bool:
        """Canvas sends only the latest hand-in, but adds -1 to a name that it has had before."""
        is_canvas = self.chosen.person.system == "Canvas"
        return self.count > 1 or bool(is_canvas and re.search(r"-\d\.\w+$", self.upload))


def lateness_of(
    file: File, system: str, policy: LatePolicy, extension: datetime | None
) -> Lateness:
    # A plain file has a time or a late flag only from Moodle's worksheet.
    system = system or ("Moodle" if file.time or file.late else "")
    lateness = policy.lateness(system, file.time, file.late, extension)
    if policy.counts == "on-time" and lateness.is_late and not lateness.doubt:
        return replace(lateness, doubt=_NONE_ON_TIME)
    return lateness if policy.matters else replace(lateness, doubt="")


def contenders(
    course: Course,
    student: StudentFiles,
    lesson: str,
    policy: LatePolicy,
    lateness: Callable[[File], Lateness],
) -> list[HandIn]:
    """The one that counts or, if the best one does, all of them with the latest first."""
    latest = choose_file(course, student, lesson)

    def hand_in(chosen: ChosenFile) -> HandIn:
        used = [chosen.file, *chosen.helpers]
        own = [f for path in used for f in student.files if f"{path}/".startswith(f"{f.path}/")]
        last = max(own, key=lambda file: file.order)
        if chosen is not latest and chosen.work:
            uses = dict.fromkeys((str(file.path) for file in student.files), "a later hand-in")
            note = f"Marked {chosen.file}, since the course counts the {policy.counts} hand-in."
            work = replace(chosen.work, notes=(note, *chosen.work.notes))
            chosen = replace(chosen, work=work, uses=uses | chosen.uses)
        return HandIn(chosen, str(own[0].path), last, len(latest.versions) or 1)

    found = [hand_in(latest)]
    if policy.counts == "best":
        versions = sorted({v.order: v for v in latest.versions}.values(), key=lambda v: -v.order)
        for later, version in zip(versions, versions[1:], strict=False):
            # Canvas numbers each file, so a helper may come just after its notebook.
            up_to = version.order if version.time else later.order - 1
            found.append(hand_in(choose_file(course, student, lesson, up_to)))
    elif lateness(found[0].last).doubt == _NONE_ON_TIME:
        files = tuple(file for file in student.files if not lateness(file).is_late)
        earlier = choose_file(course, replace(student, files=files), lesson) if files else None
        if earlier and earlier.answered & {lesson or latest.lesson}:
            return [hand_in(earlier)]
    return found


def best_of(
    graded: Sequence[tuple[HandIn, Grade]], written: float, lateness: Callable[[File], Lateness]
) -> tuple[HandIn, Grade]:
    """By the checker's mark less the penalty. `written` is the points that are given by hand."""

    def worth(hand_in: HandIn, grade: Grade, score: float) -> float:
        return score - (grade.max_score + written) * lateness(hand_in.last).percent / 100

    best, grade = max(graded, key=lambda pair: worth(pair[0], pair[1], pair[1].score))
    for other, its in graded:
        is_in_doubt = its.problem or any(flag.withhold for flag in its.flags)
        may_be_better = worth(other, its, its.max_score) > worth(best, grade, grade.score)
        if other is not best and is_in_doubt and may_be_better:
            reason = f"The best hand-in counts, and the mark of {other.chosen.file} is in doubt."
            flag = Flag(reason, "Grade that file by itself, to see why.", True)
            grade = replace(grade, flags=(*grade.flags, flag))
    return best, grade
