"""Mark one submission. Its code runs in another process, and the marks are decided in this one.

This module and all that it imports need the standard library alone.
"""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from sudoku.checking import Exercise, Outcome, Result
from sudoku.checking.result import Totals
from sudoku.checking.stops import STOPS
from sudoku.classroom.doubts import doubts_about
from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.choice import read_path
from sudoku.classroom.intake.submission import Work, writings
from sudoku.classroom.isolation.remote import RemoteSubject
from sudoku.classroom.isolation.sandbox import ProcessLost, Sandbox, find_sandbox
from sudoku.exercises import in_lesson, mark
from sudoku.notebook import Unreadable
from sudoku.saved.lessons import lesson_of
from sudoku.saved.loader import with_slip
from sudoku.saved.writing import WrittenAnswer


@dataclass(frozen=True)
class Grade(Totals):
    """One submission's marks. When it could not be marked, `problem` says why, as does a note."""

    student: str
    lesson: str  # "" when it could not be worked out
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    problem: str = ""
    writings: tuple[WrittenAnswer, ...] = ()
    flags: tuple[Flag, ...] = ()


def grade_file(
    path: str | Path, lesson: str | int | None = None, seed: int = 0, sandbox: Sandbox | None = None
) -> Grade:
    """Mark a notebook or a `.py` file. Whatever is in the file, the result is a `Grade`.

    For a teacher's own exercises, load their file here, and give `find_sandbox((file,))`.
    """
    path = Path(path)
    number = "" if lesson is None else in_lesson(lesson)[0].lesson
    try:
        work = read_path(path, number)
    except Unreadable as error:
        return unmarked(path.stem, number, str(error))
    return grade_work(path.stem, work, number, seed, sandbox or find_sandbox())


def grade_work(
    student: str, work: Work, lesson: str, seed: int, sandbox: Sandbox, find_lines: bool = True
) -> Grade:
    """Mark what has been read. With no `lesson`, it is the one that the work answers."""
    found = lesson_of(work.cells)
    if not found and not lesson:
        problem = "None of the course's exercises is defined in this file."
        return unmarked(student, "", " ".join([problem, *work.notes]))
    lesson = lesson or found
    exercises = in_lesson(lesson)
    with closing(RemoteSubject(work, exercises, seed, sandbox)) as subject:
        subject.find_lines = find_lines
        results = tuple(_mark(exercise, subject, seed) for exercise in exercises)
    flags = (*work.flags, *doubts_about(work, results, subject))
    is_blank = all(result.status == "not_attempted" for result in results)
    if lesson != found and is_blank and flags == work.flags:
        problem = f"None of lesson {lesson}'s exercises is defined in this file."
        if found:
            problem = f"This is the wrong lesson: it is lesson {found}, not lesson {lesson}."
        grade = unmarked(student, lesson, " ".join([problem, *work.notes]))
        return grade if found else replace(grade, writings=writings(work, lesson))
    notes = (*work.notes, *subject.notes)
    return Grade(student, lesson, results, notes, "", writings(work, lesson), flags)


def unmarked(student: str, lesson: str, problem: str) -> Grade:
    """No points, for a reason that is no answer's fault."""
    exercises = in_lesson(lesson) if lesson else []
    results = tuple(Result(e.name, "not_attempted", 0, e.points, (problem,)) for e in exercises)
    return Grade(student, lesson, results, (problem,), problem)


def _mark(exercise: Exercise, subject: RemoteSubject, seed: int) -> Result:
    try:
        result = mark(exercise, subject, seed)
    except ProcessLost as lost:
        subject.troubles[exercise.name] = Outcome(stopped=lost.why)
        what, _, mistake = STOPS[lost.why]
        return Result(exercise.name, "failed", 0, exercise.points, (f"The code {what}.",), mistake)
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError) as e:
        # Well-formed data can still be nothing like what an exercise's own code expects.
        subject.close()
        words = f"The checker could not make sense of this answer's results ({type(e).__name__})."
        subject.notes.append(note := f"`{exercise.name}` needs marking by hand. {words}")
        subject.doubts[exercise.name.partition(".")[0]] = note
        return Result(exercise.name, "failed", 0, exercise.points, (words,))
    return with_slip(result, subject.unreadable)
