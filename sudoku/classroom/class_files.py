"""What is written once a whole class is marked: the uploads, the tables and the class page."""

import json
import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import IO

from sudoku.classroom.plan import Job, Plan
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports import upload
from sudoku.classroom.reports.gradebook import UNMARKED, Row, as_csv, grades_csv
from sudoku.classroom.reports.history import History
from sudoku.classroom.reports.ledger import Ledger
from sudoku.classroom.reports.marks import HEADER, has_marks, lines_to_fill
from sudoku.classroom.reports.pages import commonest_mistakes, write_page
from sudoku.classroom.reports.rerun import remember
from sudoku.classroom.reports.returns import Returns
from sudoku.classroom.reports.spool import Records
from sudoku.classroom.reports.unit import roll
from sudoku.classroom.reports.written import as_script, facts, write_questions
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import code_of
from sudoku.words import plural

Lists = dict[str, Sequence[str]]  # what the teacher has to know, by heading

_UNMATCHED, _MISSING = "Not matched to one student in the gradebook", "No submission"
_FACTS = "Who wrote it (facts, which may have an innocent cause)"


@dataclass(frozen=True)
class ClassReport:
    """What came of it. `lesson` is "" when each submission was marked by its own."""

    lesson: str
    rows: list[Row]
    lists: Lists
    files: list[str]


def write_uploads(
    job: Job, folder: Path, plan: Plan, rows: list[Row], returns: Returns, ledger: Ledger | None
) -> Lists:
    """The gradebook and the feedback zips, with what has not been returned yet."""
    lists: Lists = {}
    returned: set[str] = set()
    if ledger and (roster := plan.roster):
        most: float = sum(exercise.points for exercise in job.course.in_lesson(plan.lesson))
        most += sum(job.written(plan.lesson).values())
        marks = roster.marks(rows)
        new = upload.new_marks(roster, marks)
        (folder / results.ROLL).write_bytes(as_csv(roll(roster, rows, plan.lesson, most)))
        (folder / results.FILLED).write_bytes(upload.upload_file(roster, new, most))
        if roster.system and len(new) < len(marks):
            whole = upload.upload_file(roster, marks, most)
            (folder / results.whole_set(results.FILLED)).write_bytes(whole)
        known = ledger.returned(new)
        returned = {page for page, code in returns.codes.items() if code in known}
        returned -= {row.page for row in new.values()}
        lists["Gradebook"] = [*upload.about(roster, marks, new, most), *ledger.about(new)]
        lists[_UNMATCHED] = [f"{row.person.name} ({row.file})" for row in rows if not row.places]
        lists[_MISSING] = roster.missing(rows)
        ledger.write(folder, marks, new, [c for p, c in returns.codes.items() if p not in returned])
    returns.leave_out(returned)
    lists["Feedback to return"] = list(_about_returns(plan, rows, returns.codes, returned))
    return lists


def write_class_files(
    job: Job,
    folder: Path,
    plan: Plan,
    rows: list[Row],
    records: Records,
    lists: Lists,
    history: History,
) -> ClassReport:
    options, roster = job.options, plan.roster
    column = roster.title if roster and roster.system else options.column
    remember(replace(options, lesson=plan.lesson, column=column), job.out, folder)
    lists = {"Made with": options.words} | lists
    by_hand = _write_lines_to_fill(job, folder, plan, records) if plan.lesson else []
    lists["Marking by hand"] = [*by_hand, *_about_marks(job, rows, history.assumed)]
    lists["Late work"] = list(_about_lateness(plan, rows))
    lists[_FACTS] = list(facts(job.course, records, plan.names))
    if given := code_of(lesson_cells(job.course, plan.lesson)):
        (folder / results.STARTER).write_bytes(as_script(given))
    uses = [[path, r["student"], use] for r in records for path, use in r["files"].items()]
    uses += [[str(file.path), "", file.skip] for file in plan.ignored]
    (folder / results.FILES).write_bytes(as_csv([["file", "student", "use"], *uses]))
    (folder / results.GRADES).write_bytes(grades_csv(rows))
    written = write_questions(job.course, folder, rows, records, plan.names.labels)
    about = {"seed": job.seed, "protection": job.sandbox.protection, "written": written}
    about["commonest_mistakes"] = partial(commonest_mistakes, job.course)
    write_page(folder / results.CLASS_PAGE, "class.html", rows=rows, lists=lists, **about)
    paths = (path for path in sorted(folder.glob("[!.]*")) if path.is_file() or any(path.iterdir()))
    files = [path.name + os.sep * path.is_dir() for path in paths]
    return ClassReport(plan.lesson, rows, lists, files)


def _write_lines_to_fill(job: Job, folder: Path, plan: Plan, records: Records) -> list[str]:
    """In a new file each time, since the teacher may be at work in any that is there."""
    have = {*job.options.marks, *results.marks_files(job.out)}
    if not (lines := list(lines_to_fill(records, plan.names, job.written(plan.lesson), have))):
        return []
    names = chain([results.MARKS], (f"marks-{number}.csv" for number in count(2)))
    name = next(name for name in names if not os.path.lexists(job.out / name))
    (folder / name).write_bytes(as_csv([HEADER, *lines]))
    whom = plural(len({line[0] for line in lines}), "student")
    return [f"{job.out / name} is new, with lines for {whom}. The next run reads it."]


def _about_marks(job: Job, rows: list[Row], assumed: int) -> Iterator[str]:
    if waiting := sum(UNMARKED in row.flags for row in rows):
        yield (
            f"{plural(waiting, 'mark is', 'marks are')} withheld until the written answers have "
            "points. Fill in their lines, and grade again."
        )
    if assumed:
        yield (
            f"{plural(assumed, 'line of marks has', 'lines of marks have')} no `work` code, and no "
            "earlier run shows what was marked. If anyone has handed in again, check theirs."
        )
    for path in job.options.set_aside:
        if path.is_file() and has_marks(path):
            yield f"{path} has marks, which were NOT used. To use them, name it with --marks."


def _about_lateness(plan: Plan, rows: list[Row]) -> Iterator[str]:
    systems = {row.person.system for row in rows} if plan.policy.matters else set()
    if "" in systems and not any(row.time for row in rows):
        yield "Plain files do not say when they were handed in, so none of them counts as late."
    if "Canvas" in systems:
        yield (
            "Canvas says whether work is late, but not by how much, so the penalty is the flat "
            f"{plan.policy.flat:g}%. If Canvas has a late policy of its own, take `[late]` out "
            "of the course file, or both will apply."
        )
    others = sum(time != plan.policy.due for time in plan.deadlines.values())
    if systems and plan.policy.due and others:
        yield f"Moodle's own deadline, and not `due`, counts for {plural(others, 'hand-in')}."
    if plan.policy.counts != "latest" and {r.person.system for r in rows} & {"Canvas", "Moodle"}:
        yield "A download from Canvas or Moodle has only each student's latest hand-in."
    for name in plan.policy.extensions:
        if not plan.names.fitting(name):
            yield f"The extension for “{name}” fits no hand-in. Check its spelling."


def _about_returns(
    plan: Plan, rows: list[Row], packed: Collection[str], returned: Collection[str]
) -> Iterator[str]:
    for system, name in results.RETURNS.items():
        own = [row for row in rows if row.person.system == system]
        old = sum(row.page in returned for row in own)
        if not (whole := sum(row.page in packed for row in own)):
            continue
        if sent := whole - old:
            yield f"{name} has feedback for {sent:,} of {len(own):,}. Withheld marks are left out."
        if old:
            yield (
                f"The feedback of {plural(old, 'student')} counts as returned, since the export "
                f"has their marks. {results.whole_set(name)} has it too."
            )
        if not plan.roster:
            yield "Without --roster, nothing shows whose has been returned already."
        if left := [r.person.name for r in own if r.page not in packed and not r.is_withheld]:
            yield f"{system} cannot take a file back for: {'; '.join(left)}. Send their pages."


def print_json(job: Job, plan: Plan, report: ClassReport, records: Records, out: IO[str]) -> None:
    out.write('{"submissions": [')
    for i, record in enumerate(records):
        out.write(f"{',' if i else ''}\n{json.dumps(record)}")
    rest: dict[str, object] = {"seed": job.seed, "protection": job.sandbox.protection}
    rest["ignored"] = {str(file.path): file.skip for file in plan.ignored}
    rest["facts"] = report.lists[_FACTS]
    if plan.roster:
        rest |= {"unmatched": report.lists[_UNMATCHED], "missing": report.lists[_MISSING]}
    out.write(f"\n], {json.dumps(rest)[1:]}\n")
