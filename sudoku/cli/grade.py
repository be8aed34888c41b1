"""`sudoku grade`: mark a notebook, a Python file, a folder or a zip."""

import dataclasses
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sudoku.cli.output import reporter
from sudoku.cli.teacher_options import CourseFile
from sudoku.course.vetting import vetted
from sudoku.errors import SudokuError
from sudoku.words import plural, printable

if TYPE_CHECKING:
    from sudoku.classroom.class_files import ClassReport
    from sudoku.classroom.job import Job
    from sudoku.classroom.reports.gradebook import Row

LISTED = 40  # a larger class is listed in its files alone


def grade(
    path: Annotated[Path, typer.Argument(help="A notebook, a .py file, a folder or a zip.")],
    lesson: Annotated[
        str | None, typer.Option(metavar="NN", help="By default, the one that most have answered.")
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Your gradebook, worksheet or class list, to fill in."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The roster's column for the marks.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where the results go. By default, NAME-grades."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    seed: Annotated[
        int | None, typer.Option(help="Any but 0 draws boards that check() did not.")
    ] = None,
    exercises: Annotated[
        list[Path] | None, typer.Option(metavar="FILE.py", help="Exercises of your own.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many at once. By default, one a core, up to 8.")
    ] = None,
    bubblewrap: Annotated[bool, typer.Option(help="Use bubblewrap where it works.")] = True,
    course_file: CourseFile = None,
    marks: Annotated[
        list[Path] | None,
        typer.Option(metavar="CSV", help="Your own marks and comments. Repeat it for several."),
    ] = None,
    replace: Annotated[
        list[str] | None,
        typer.Option(metavar="STUDENT", help="Replace their mark in the gradebook. Or: all."),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Do not use the options of the last run into DIR.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show who would be marked on what. Write nothing.")
    ] = False,
    find_lines: Annotated[
        bool | None,
        typer.Option(help="Search for each faulty line. Slower. On for one file, or hand marking."),
    ] = None,
) -> None:
    """Mark submissions, and write a gradebook, a page for each student and a page for the class.

    A second run into a folder has the options of the last, unless you give others.

    Exit status: 0 when grading ran, whatever the scores, and 2 when it could not.
    """
    # Imported here, so that the other commands start no slower for them.
    from sudoku.classroom.batch import grade_class
    from sudoku.classroom.isolation.sandbox import find_sandbox
    from sudoku.classroom.job import Options, default_out, new_job

    default = default_out(path)
    near = () if out or fresh or default.exists() else (Path(), path.parent)
    out = out or default
    files, marks_files = tuple(exercises or ()), tuple(marks or ())
    given = Options(course_file, files, roster, column, marks_files, seed, lesson)
    job = new_job(path, out, given, fresh)
    if (column or replace) and not job.options.roster:
        raise SudokuError("--column and --replace are about a roster. Give that with --roster.")
    vetted(job.course, job.seed)
    private = path, out, *filter(None, [job.options.roster]), *job.options.marks
    sandbox = find_sandbox(job.course.syllabus.exercise_files, private, bubblewrap)
    print(f"Protection: {sandbox.protection}", file=sys.stderr)
    job = dataclasses.replace(
        job,
        sandbox=sandbox,
        near=near,
        replace=tuple(replace or ()),
        find_lines=find_lines,
        jobs=jobs or min(_cores(), 8),
    )
    if dry_run:
        _dry_run(job, as_json)
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clear up as after Ctrl-C
    try:
        with _progress() as tick:
            report = grade_class(job, tick)
    except KeyboardInterrupt:
        print("sudoku: interrupted. Run it again for the results.", file=sys.stderr)
        raise typer.Exit(130) from None
    if as_json:
        _print_json(report)
    print(*summary(report), sep="\n", file=sys.stderr if as_json else sys.stdout)


def _print_json(report: "ClassReport") -> None:
    from sudoku.classroom.reports.gradebook import as_json

    plan, rows = report.plan, report.rows
    found: dict[str, object] = {"submissions": list(map(as_json, rows)), "seed": plan.job.seed}
    found |= {"protection": plan.protection, "ignored": plan.ignored, "facts": report.facts}
    if plan.roster:
        unmatched = [f"{row.person.name} ({row.file})" for row in rows if not row.places]
        found |= {"unmatched": unmatched, "missing": plan.missing(rows)}
    print(json.dumps(found))


def _dry_run(job: "Job", as_json: bool) -> None:
    from sudoku.classroom.batch import unmarked_rows
    from sudoku.classroom.plan import open_plan

    with open_plan(job) as plan:
        rows = list(unmarked_rows(plan))
    found, lines, missing = [], [], plan.missing(rows)
    for row in rows:
        names = [plan.roster.name(place) for place in row.places] if plan.roster else []
        about = {"student": row.person.name, "id": row.person.id, "lesson": row.lesson}
        flags = [dataclasses.asdict(flag) for flag in row.flags]
        found.append(about | {"file": row.file, "files": row.uses, "roster": names, "flags": flags})
        what = "nothing to mark" if row.problem else f"lesson {row.lesson or '?'}, {row.file}"
        whose = f" (in the roster: {'; '.join(names)})" if names else ""
        lines.append(f"{row.person.name}{whose}: {what}")
        others = (path for path in row.uses if row.problem or path != row.file)
        lines += [f"  {path}: {row.uses[path]}" for path in others]
    if as_json:
        print(json.dumps({"submissions": found, "ignored": plan.ignored, "missing": missing}))
        return
    lines += [f"Ignored {path}: {why}" for path, why in plan.ignored.items()]
    lines += [f"No submission: {name}" for name in missing]
    lines += [*job.made_with, *_flagged(rows)]
    print(*lines, "\nNothing was run, and nothing was written.", sep="\n")


def _flagged(rows: Sequence["Row"]) -> Iterator[str]:
    if flagged := [row for row in rows if row.doubts]:
        yield f"\nFlagged for you to check: {len(flagged):,}"
    for row in flagged:
        withheld = " (mark withheld)" if any(flag.withhold for flag in row.doubts) else ""
        yield f"  {row.label}{withheld}: {row.file}"
        steps = dict.fromkeys(f"Next: {flag.next_step}" for flag in row.doubts)
        for line in *(flag.reason for flag in row.doubts), *steps:
            yield "    " + printable(line)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line for each tenth anywhere else."""

    def log(done: int, total: int) -> None:
        if done and (done == total or done % max(10, total // 10) == 0):
            print(f"Grading: {done:,} of {total:,} done", file=sys.stderr)

    if not sys.stderr.isatty():
        yield log
        return
    with reporter("Grading") as progress:
        yield lambda done, total: progress.tick(done, done / total)


def summary(report: "ClassReport") -> Iterator[str]:
    from sudoku.classroom.reports.gradebook import VERDICTS

    plan, rows = report.plan, report.rows
    shown = [r for r in rows if len(rows) <= LISTED or r.doubts or r.person.late or r.versions > 1]
    width = max((len(row.label) for row in shown), default=0)
    for row in shown:
        lesson = [] if plan.lesson else [f"lesson {row.lesson}"]
        points = f"{row.score:>4g} of {row.max_score:g}"
        words = ["not marked"] if row.problem else [points, *lesson]
        yield f"{row.label:{width}}  {', '.join(words + row.standing)}"
    if len(rows) == 1 and not rows[0].problem:
        for mark in rows[0].marks:
            yield f"  {mark.name}: {VERDICTS[mark.status]} ({mark.score:g} of {mark.max_score:g})"
        yield from ("  " + printable(note) for note in rows[0].grade.notes)
    yield from _flagged(rows)
    marked = sum(not row.problem for row in rows)
    lesson_ = f" for lesson {plan.lesson}" if plan.lesson else ""
    yield f"\nMarked {marked:,} of {len(rows):,}{lesson_}."
    yield from (*report.notices, *report.to_send)
    if report.facts:
        yield f"class.html lists {plural(len(report.facts), 'fact')} about who wrote the work."
    yield f"The results are in {plan.job.out}. Open its class.html first."
