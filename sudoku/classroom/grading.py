"""Mark one submission. Its code runs in another process, and the marks are decided in this one.

The mark is the one that Restart and Run All gives. Where that loses points, a second attempt
forgives some slips, and the better result of each exercise counts.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from sudoku.checking import Exercise, Outcome, Result
from sudoku.checking.result import Totals
from sudoku.classroom.doubts import Run, doubts_about
from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.choice import read_path
from sudoku.classroom.intake.submission import Work, writings
from sudoku.classroom.isolation.remote import RemoteSubject
from sudoku.classroom.isolation.sandbox import ProcessLost, Sandbox, find_sandbox
from sudoku.classroom.sources import copies, example
from sudoku.course import Course
from sudoku.course.lessons import answers_in, lesson_of
from sudoku.course.notebook import Unreadable
from sudoku.course.variant_text import mismatch, variants_named
from sudoku.course.writing import WrittenAnswer
from sudoku.learner.lookup import learners_course
from sudoku.running.stops import STOPS

# Well-formed data can still be nothing like what an exercise's own code expects.
_NONSENSE = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)
_FORGIVEN = (
    "Restart and Run All loses points here, so the code was run again a statement at a time, "
    "without its syntax errors and leftover stubs."
)


@dataclass(frozen=True)
class Grade(Totals):
    """One submission's marks. When it could not be marked, `problem` says why, as does a note."""

    lesson: str  # "" when it could not be worked out
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    problem: str = ""
    writings: tuple[WrittenAnswer, ...] = ()
    flags: tuple[Flag, ...] = ()
    student: str = ""  # the name of the file, where `grade_file` was given one
    # By exercise: the function that was marked, as the student wrote it. A stub has none.
    answers: dict[str, str] = field(default_factory=dict)
    examples: dict[str, tuple[str, int]] = field(default_factory=dict)  # of each named mistake
    copies: dict[str, str] = field(default_factory=dict)  # functions -> the equal model's lesson


def grade_file(
    path: str | Path,
    lesson: str | int | None = None,
    seed: int = 0,
    sandbox: Sandbox | None = None,
    course: Course | None = None,
) -> Grade:
    """Mark a notebook or a `.py` file. Whatever is in the file, the result is a `Grade`.

    By default, `course` is the one that `check` would use here.
    """
    path, course = Path(path), course or learners_course()
    number = "" if lesson is None else course.in_lesson(lesson)[0].lesson
    try:
        work = read_path(course, path, number)
    except Unreadable as error:
        return replace(unmarked(course, number, str(error)), student=path.stem)
    sandbox = sandbox or find_sandbox(course.syllabus.exercise_files)
    return replace(grade_work(course, work, number, seed, sandbox), student=path.stem)


def grade_work(
    course: Course, work: Work, lesson: str, seed: int, sandbox: Sandbox, find_lines: bool = True
) -> Grade:
    """Mark what has been read. With no `lesson`, it is the one that the work answers."""
    found = lesson_of(course, work.cells)
    if not found and not lesson:
        problem = "None of the course's exercises is defined in this file."
        return unmarked(course, "", " ".join([problem, *work.notes]))
    lesson = lesson or found
    exercises = course.in_lesson(lesson)
    with closing(RemoteSubject(course, work, lesson, seed, sandbox)) as subject:
        run, sources = _marked(course, exercises, subject, seed, find_lines)
    results, notes = run.results, [*work.notes, *subject.notes]
    if run.may_be_forgiven:
        lost = [exercise for exercise in exercises if not results[exercise.name]]
        with closing(RemoteSubject(course, work, lesson, seed, sandbox, forgiving=True)) as again:
            second, forgiven = _marked(course, lost, again, seed, find_lines)
        better = {name: r for name, r in second.results.items() if _rank(r) > _rank(results[name])}
        if raised := [f"`{name}`" for name in better if better[name].score > results[name].score]:
            notes += [f"{_FORGIVEN} That raised the mark for {', '.join(raised)}.", *again.notes]
        run.results |= better
        sources |= {name: forgiven.get(name, {}) for name in better}
        run.troubles |= {name: second.troubles[name] for name in better.keys() & second.troubles}
    notes += _written_twice(course, work, lesson, [name for name in results if not results[name]])
    doubts = doubts_about(work, run)
    is_blank = all(result.status == "not_attempted" for result in results.values())
    if lesson != found and is_blank and not doubts:
        problem = f"None of lesson {lesson}'s exercises is defined in this file."
        if found:
            problem = f"This is the wrong lesson: it is lesson {found}, not lesson {lesson}."
        grade = unmarked(course, lesson, " ".join([problem, *work.notes]))
        return grade if found else replace(grade, writings=writings(course, work, lesson))
    said = tuple(dict.fromkeys(notes))
    flags = *work.flags, *(_for_another_variant(course, work, lesson, run) or doubts)
    grade = Grade(lesson, (*results.values(),), said, "", writings(course, work, lesson), flags)
    functions = {name: text for own in sources.values() for name, text in own.items()}
    return replace(
        grade,
        answers={name: own[name] for name, own in sources.items() if name in own},
        examples={n: example(r, sources.get(n, {})) for n, r in results.items() if r.mistake},
        copies=copies(course, lesson, functions),
    )


def _for_another_variant(course: Course, work: Work, lesson: str, run: Run) -> list[Flag]:
    """Work that names no variant, and passes every check, is this variant's all the same."""
    named = variants_named(work.cells, lesson)
    problem = mismatch(course, lesson, named)
    if not problem or (not named and all(run.results.values())):
        return []
    step = "If it is another section's, grade it with that course file. If not, ask the student."
    return [Flag(f"This hand-in {problem}.", step, True)]


def unmarked(course: Course, lesson: str, problem: str) -> Grade:
    """No points, for a reason that is no answer's fault."""
    exercises = course.in_lesson(lesson) if lesson else []
    results = tuple(Result(e.name, "not_attempted", 0, e.points, (problem,)) for e in exercises)
    return Grade(lesson, results, (problem,), problem)


def _marked(
    course: Course,
    exercises: Sequence[Exercise],
    subject: RemoteSubject,
    seed: int,
    find_lines: bool,
) -> tuple[Run, dict[str, dict[str, str]]]:
    """Also gives, for each exercise, the source of its answer and of its own helpers."""
    subject.find_lines, run, sources = find_lines, Run(), {}
    for exercise in exercises:
        name = exercise.name
        others = [e for e in course.in_lesson(exercise.lesson) if e is not exercise]
        try:
            sources[name] = subject.profile(exercise, others).sources
            result = course.mark(exercise, subject, seed)
            if not result:
                run.needs[name] = subject.needs(name)
                kind = subject.kinds[name]
                is_untouched = kind == "stub" and _is_set_once(subject.work, name)
                run.is_replaced |= kind != "written" and not is_untouched
        except ProcessLost as lost:
            subject.troubles[name] = Outcome(stopped=lost.why)
            what, _, mistake = STOPS[lost.why]
            result = Result(name, "failed", 0, exercise.points, (f"The code {what}.",), mistake)
        except _NONSENSE as error:
            subject.close()
            kind = type(error).__name__
            words = f"The checker could not make sense of this answer's results ({kind})."
            run.by_hand[name] = f"`{name}` needs marking by hand. {words}"
            result = Result(name, "failed", 0, exercise.points, (words,))
        slip = subject.unreadable.get(name) or subject.unreadable.get(name.partition(".")[0])
        if slip and result.status == "not_attempted":
            result = replace(result, status="failed", blocks=(slip,), mistake="syntax error")
        run.results[name] = result
    return replace(run, failures=[*subject.failures.values()], troubles=subject.troubles), sources


def _is_set_once(work: Work, name: str) -> bool:
    """True if there is no other definition that a second attempt could find."""
    code, short = "\n".join(source for _, source in work.code), name.rpartition(".")[2]
    return not work.modules and len(re.findall(rf"def +{short}\b|\b{short} *=", code)) == 1


def _rank(result: Result) -> tuple[float, bool]:
    """For the same points, it is better to be told what is wrong."""
    return result.score, result.status != "not_attempted"


def _written_twice(course: Course, work: Work, lesson: str, names: Sequence[str]) -> Iterator[str]:
    for name in names:
        cells = (cell for cell in work.cells if f"def {name.rpartition('.')[2]}" in cell.source)
        if (count := sum(name in answers_in(course, [cell], lesson) for cell in cells)) > 1:
            yield f"`{name}` is written in {count} cells. The last that ran was marked."
