"""What is written once a whole class is marked: the uploads, the tables and the class page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from sudoku.classroom.job import remember
from sudoku.classroom.plan import Plan
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports import upload
from sudoku.classroom.reports.gradebook import Row, grades_csv
from sudoku.classroom.reports.ledger import Ledger
from sudoku.classroom.reports.marks import lines_to_fill
from sudoku.classroom.reports.marks_file import HEADER, has_marks, lines_in
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.returns import Returns
from sudoku.classroom.reports.table import as_csv
from sudoku.classroom.reports.teaching import tallies
from sudoku.classroom.reports.unit import roll
from sudoku.classroom.reports.written import as_script, facts, write_questions
from sudoku.classroom.settling import Records
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import code_of
from sudoku.words import plural


@dataclass(frozen=True)
class ClassReport:
    """What came of a run. Each list holds sentences for the teacher."""

    plan: Plan
    rows: list[Row]
    notices: list[str]
    to_send: list[str]  # what to read before an upload
    facts: list[str]  # about who wrote the work


def write_class_files(
    folder: Path, plan: Plan, rows: list[Row], returns: Returns, records: Records
) -> ClassReport:
    job, course, roster = plan.job, plan.job.course, plan.roster
    (folder / results.GRADES).write_bytes(grades_csv(rows))
    uses = [[path, row.person.name, use] for row in rows for path, use in row.uses.items()]
    uses += [[path, "", why] for path, why in plan.ignored.items()]
    (folder / results.FILES).write_bytes(as_csv([["file", "student", "use"], *uses]))
    if given := code_of(lesson_cells(course, plan.lesson)):
        (folder / results.STARTER).write_bytes(as_script(given))

    if records.ledger:
        to_send = _write_uploads(folder, plan, rows, returns, records.ledger)
    elif to_send := returns.write(folder, rows, returned=()):
        to_send.append("Without --roster, nothing shows whose has been returned already.")
    notices = [*job.made_with, *_notices(plan, rows, records), *_about_lateness(plan, rows)]
    notices += _write_lines_to_fill(folder, plan, rows) if plan.lesson else []
    report = ClassReport(plan, rows, notices, to_send, list(facts(course, rows, plan.names)))
    about = {"written": write_questions(course, folder, rows), "tallies": tallies(rows)}
    write_page(folder / results.CLASS_PAGE, "class.html", report=report, **about)

    column = roster.title if roster and roster.system else job.options.column
    options = replace(job.options, lesson=plan.lesson, column=column, digest=plan.digest)
    remember(options, job.out, folder)
    records.history.write(folder)
    return report


def _write_uploads(
    folder: Path, plan: Plan, rows: list[Row], returns: Returns, ledger: Ledger
) -> list[str]:
    """The marks and the feedback that the gradebook lacks. Gives what to say about them."""
    roster, most = ledger.roster, sum(plan.job.points(plan.lesson).values())
    marks = roster.marks(rows)
    new = upload.new_marks(roster, marks)
    (folder / results.ROLL).write_bytes(as_csv(roll(roster, rows, plan.lesson, most)))
    (folder / results.FILLED).write_bytes(upload.upload_file(roster, new, most))
    if roster.system and len(new) < len(marks):
        whole = upload.upload_file(roster, marks, most)
        (folder / results.whole_set(results.FILLED)).write_bytes(whole)
    returned = ledger.returned(new) - {returns.codes.get(row.page) for row in new.values()}
    ledger.write(folder, marks, new, {*returns.codes.values()} - returned)
    said = [*upload.about(roster, marks, new, most), *ledger.about(new)]
    return said + returns.write(folder, rows, returned)


def _write_lines_to_fill(folder: Path, plan: Plan, rows: list[Row]) -> list[str]:
    """For marking in a spreadsheet. The teacher may be at work in any copy, so none is changed."""
    out, written = plan.job.out, plan.job.written(plan.lesson)
    if not (copies := results.starting_copies(out)):
        (folder / results.MARKS).write_bytes(as_csv([HEADER, *lines_to_fill(rows, written)]))
    elif any(map(has_marks, copies)):
        named = (line.cells["student"] for path in copies for line in lines_in(path))
        listed = {who for name in named for who in plan.names.fitting(name)}
        if new := [row for who, row in enumerate(rows) if who not in listed]:
            name = next(f"marks-{n}.csv" for n in count(2) if out / f"marks-{n}.csv" not in copies)
            (folder / name).write_bytes(as_csv([HEADER, *lines_to_fill(new, written)]))
            return [f"{out / name} has lines to fill in for {plural(len(new), 'new student')}."]
    return []


def _notices(plan: Plan, rows: list[Row], records: Records) -> Iterator[str]:
    if missing := plan.missing(rows):
        yield f"No submission: {'; '.join(missing)}"
    if waiting := sum(row.awaits_marks for row in rows):
        yield (
            f"{plural(waiting, 'mark is', 'marks are')} withheld until the written answers have "
            f'points. Mark them with: sudoku mark "{plan.job.out}"'
        )
    if assumed := records.history.assumed:
        yield (
            f"{plural(assumed, 'line of marks has', 'lines of marks have')} no `work` code, and no "
            "earlier run shows what was marked. If anyone has handed in again, check theirs."
        )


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
    others = [rows[who].label for who, time in plan.deadlines.items() if time != plan.policy.due]
    if systems and plan.policy.due and others:
        whom = plural(len(others), "hand-in") if others[10:] else "; ".join(others)
        yield f"Moodle's own deadline, and not `due`, counts for {whom}."
    if plan.policy.counts != "latest" and {r.person.system for r in rows} & {"Canvas", "Moodle"}:
        yield "A download from Canvas or Moodle has only each student's latest hand-in."
    for name in plan.policy.extensions:
        if not plan.names.fitting(name):
            yield f"The extension for “{name}” fits no hand-in. Check its spelling."
