"""What is written once a whole class is marked: the uploads, the tables and the class page."""

import json
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import IO

from sudoku.classroom.plan import Job, Plan
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports import upload
from sudoku.classroom.reports.gradebook import Details, Row, as_csv, as_json, grades_csv
from sudoku.classroom.reports.history import History
from sudoku.classroom.reports.ledger import Ledger
from sudoku.classroom.reports.marks import has_marks, lines_to_fill
from sudoku.classroom.reports.marks_file import HEADER
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.rerun import remember
from sudoku.classroom.reports.returns import write_zip
from sudoku.classroom.reports.teaching import tallies
from sudoku.classroom.reports.unit import roll
from sudoku.classroom.reports.written import as_script, facts, write_questions
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import code_of
from sudoku.words import plural


@dataclass(frozen=True)
class ClassReport:
    """What came of it. `lesson` is "" when each submission was marked by its own."""

    lesson: str
    rows: list[Row]
    lists: dict[str, Sequence[str]]  # what the teacher has to know, under headings to show
    files: list[str]
    facts: list[str]
    to_send: list[str]  # of the `lists`, what to read before an upload


def write_class_files(
    folder: Path,
    plan: Plan,
    rows: list[Row],
    details: Mapping[str, Details],
    ledger: Ledger | None,
    history: History,
) -> ClassReport:
    job, course, roster = plan.job, plan.job.course, plan.roster
    column = roster.title if roster and roster.system else job.options.column
    remember(
        replace(job.options, lesson=plan.lesson, column=column, digest=plan.digest), job.out, folder
    )
    codes = {row.page: file.code for row in rows if (file := details[row.page].returned)}
    about_gradebook, returned = _write_gradebook(folder, plan, rows, codes, ledger)
    by_hand = _write_lines_to_fill(folder, plan, rows, details) if plan.lesson else []
    grades = [details[row.page].grade for row in rows]
    authorship = list(facts(course, grades, plan.names))
    about_returns = _write_returns(folder, plan, rows, details, codes, returned)
    unmatched = _unmatched(rows) if roster else []
    lists: dict[str, Sequence[str]] = {
        "Made with": job.options.words,
        "Gradebook": about_gradebook,
        "Not matched to one student in the gradebook": unmatched,
        "No submission": roster.missing(rows) if roster else (),
        "Feedback to return": about_returns,
        "Marking by hand": [*by_hand, *_about_marks(job, rows, history.assumed)],
        "Late work": list(_about_lateness(plan, rows)),
        "Who wrote it (facts, which may have an innocent cause)": authorship,
    }
    if given := code_of(lesson_cells(course, plan.lesson)):
        (folder / results.STARTER).write_bytes(as_script(given))
    uses = [[path, r.person.name, use] for r in rows for path, use in details[r.page].uses.items()]
    uses += [[str(file.path), "", file.skip] for file in plan.found.ignored]
    (folder / results.FILES).write_bytes(as_csv([["file", "student", "use"], *uses]))
    (folder / results.GRADES).write_bytes(grades_csv(rows))
    written = write_questions(course, folder, rows, grades, plan.names)
    about = {"seed": job.seed, "protection": plan.protection, "written": written}
    about |= {"tallies": tallies(rows, grades), "facts": authorship, "out": job.out}
    about["lists"] = {h: said for h, said in lists.items() if said not in (unmatched, authorship)}
    write_page(folder / results.CLASS_PAGE, "class.html", course=course, rows=rows, **about)
    paths = (path for path in sorted(folder.glob("[!.]*")) if path.is_file() or any(path.iterdir()))
    files = [path.name + os.sep if path.is_dir() else path.name for path in paths]
    return ClassReport(plan.lesson, rows, lists, files, authorship, about_gradebook + about_returns)


def _unmatched(rows: list[Row]) -> list[str]:
    return [f"{row.person.name} ({row.file})" for row in rows if not row.places]


def _write_gradebook(
    folder: Path, plan: Plan, rows: list[Row], codes: Mapping[str, str], ledger: Ledger | None
) -> tuple[list[str], set[str]]:
    """Gives what to say about it, and the pages whose feedback has been returned already.

    `codes` has the code of each page's file to return.
    """
    if not ledger or not (roster := plan.roster):
        return [], set()
    most = sum(plan.job.points(plan.lesson).values())
    marks = roster.marks(rows)
    new = upload.new_marks(roster, marks)
    (folder / results.ROLL).write_bytes(as_csv(roll(roster, rows, plan.lesson, most)))
    (folder / results.FILLED).write_bytes(upload.upload_file(roster, new, most))
    if roster.system and len(new) < len(marks):
        whole = upload.upload_file(roster, marks, most)
        (folder / results.whole_set(results.FILLED)).write_bytes(whole)
    known = ledger.returned(new)
    returned = {page for page, code in codes.items() if code in known}
    returned -= {row.page for row in new.values()}
    ledger.write(folder, marks, new, [code for page, code in codes.items() if page not in returned])
    return [*upload.about(roster, marks, new, most), *ledger.about(new)], returned


def _write_returns(
    folder: Path,
    plan: Plan,
    rows: list[Row],
    details: Mapping[str, Details],
    packed: Collection[str],
    returned: Collection[str],
) -> list[str]:
    """The feedback zips, and what to say about them. The `packed` pages have a file to return."""
    said = []
    for system, name in results.RETURNS.items():
        own = [row for row in rows if row.person.system == system]
        if not (whole := [row.page for row in own if row.page in packed]):
            continue
        if new := [page for page in whole if page not in returned]:
            write_zip(folder / name, (details[page].returned for page in new))
            share = f"{len(new):,} of {len(own):,}"
            said.append(f"{name} has feedback for {share}. Withheld marks are left out.")
        if old := len(whole) - len(new):
            write_zip(folder / results.whole_set(name), (details[page].returned for page in whole))
            said.append(
                f"The feedback of {plural(old, 'student')} counts as returned, since the export "
                f"has their marks. {results.whole_set(name)} has it too."
            )
        if not plan.roster:
            said.append("Without --roster, nothing shows whose has been returned already.")
        if left := [r.person.name for r in own if r.page not in packed and not r.is_withheld]:
            whom = "; ".join(left)
            said.append(f"{system} cannot take a file back for: {whom}. Send their pages.")
    return said


def _write_lines_to_fill(
    folder: Path, plan: Plan, rows: list[Row], details: Mapping[str, Details]
) -> list[str]:
    """In a new file each time, since the teacher may be at work in any that is there."""
    job, students = plan.job, ((row, details[row.page]) for row in rows)
    have = {*job.options.marks, *results.marks_files(job.out)}
    lines = list(lines_to_fill(students, plan.names, job.written(plan.lesson), have))
    if not lines:
        return []
    names = chain([results.MARKS], (f"marks-{number}.csv" for number in count(2)))
    name = next(name for name in names if not os.path.lexists(job.out / name))
    (folder / name).write_bytes(as_csv([HEADER, *lines]))
    whom = plural(len({line[0] for line in lines}), "student")
    return [f"{job.out / name} is new, with lines for {whom}. It is for marking in a spreadsheet."]


def _about_marks(job: Job, rows: list[Row], assumed: int) -> Iterator[str]:
    if waiting := sum(row.awaits_marks for row in rows):
        yield (
            f"{plural(waiting, 'mark is', 'marks are')} withheld until the written answers have "
            f'points. Mark them with: sudoku mark "{job.out}"'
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


def print_json(
    plan: Plan, report: ClassReport, details: Mapping[str, Details], out: IO[str]
) -> None:
    """A submission at a time, so that the whole class's feedback is never in memory."""
    out.write('{"submissions": [')
    for i, row in enumerate(report.rows):
        out.write(f"{',' if i else ''}\n{json.dumps(as_json(row, details[row.page]))}")
    rest: dict[str, object] = {"seed": plan.job.seed, "protection": plan.protection}
    rest["ignored"] = {str(file.path): file.skip for file in plan.found.ignored}
    rest["facts"] = report.facts
    if plan.roster:
        rest |= {"unmatched": _unmatched(report.rows), "missing": plan.roster.missing(report.rows)}
    out.write(f"\n], {json.dumps(rest)[1:]}\n")
