"""Mark a class: from a file, a folder or a zip to a folder of results."""

import dbm.dumb
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from shelve import Shelf
from tempfile import TemporaryDirectory
from typing import IO, Any

from sudoku.classroom.class_files import ClassReport, print_json, write_class_files
from sudoku.classroom.contenders import HandIn, best_of, contenders
from sudoku.classroom.grading import Grade, unmarked
from sudoku.classroom.intake.submission import own_code
from sudoku.classroom.plan import Job, Plan, open_plan
from sudoku.classroom.pool import Settings, grade_all
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports.gradebook import Details, Row
from sudoku.classroom.reports.history import work_codes
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.rerun import refuse_another_download, refuse_changed_mark
from sudoku.classroom.reports.returns import file_to_return
from sudoku.classroom.reports.student_report import Feedback
from sudoku.classroom.reports.written import as_script
from sudoku.classroom.settling import Records, checkers_row
from sudoku.classroom.stored import Checked, open_stored, storing

Tick = Callable[[int, int], None]  # it is told how many are done, and of how many


def unmarked_rows(plan: Plan) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each student's row as it stands before marking, and what becomes of each of their files."""
    for position, match in enumerate(plan.matches):
        hand_in = _contenders(plan, position)[0]
        chosen = hand_in.chosen
        grade = unmarked(plan.job.course, plan.lesson or chosen.lesson, chosen.problem)
        row = checkers_row(plan, position, hand_in, grade)
        yield replace(row, flags=(*row.flags, *match.flags)), chosen.uses


def grade_class(job: Job, tick: Tick, json_out: IO[str] | None = None) -> ClassReport:
    """Run everyone's code, and write the results. `job.out` changes only when all is done."""
    with open_plan(job) as plan, _on_disk() as details:
        records = Records(plan)
        with (
            results.new_results(job.out, job.inputs) as folder,
            closing(_checked(plan, tick)) as found,
            closing(storing(folder, plan, found)) as checked,
        ):
            report = _write_results(folder, plan, checked, records, details)
        records.history.write_beside_marks()
        if json_out:
            print_json(plan, report, details, json_out)
    return report


def update_results(job: Job) -> ClassReport:
    """Write the results again from the teacher's files as they are now. No code is run."""
    with open_stored(job) as (plan, checked), _on_disk() as details:
        records = Records(plan)
        with results.new_results(job.out, job.inputs) as folder:
            report = _write_results(folder, plan, checked, records, details)
        records.history.write_beside_marks()
    return report


def _checked(plan: Plan, tick: Tick) -> Generator[Checked, None, None]:
    """The hand-in that counts for each student, with its grade, as each is finished."""
    job, total = plan.job, len(plan.students)
    students = (_contenders(plan, position) for position in range(total))
    find_lines = job.finds_lines(plan.lesson)
    settings = Settings(plan.lesson, job.seed, job.sandbox, job.course.syllabus, find_lines)
    written = sum(job.written(plan.lesson).values())
    tick(0, total)
    with closing(grade_all(job.course, students, settings, min(job.jobs, total))) as graded:
        for done, (position, hand_ins) in enumerate(graded, start=1):
            yield position, *best_of(hand_ins, written, partial(plan.lateness, position))
            tick(done, total)


def _write_results(
    folder: Path, plan: Plan, checked: Iterator[Checked], records: Records, details: Shelf[Details]
) -> ClassReport:
    job, rows, has_old_work = plan.job, {}, False
    for position, hand_in, grade in checked:
        codes = work_codes(hand_in.chosen, grade.writings, job.written(grade.lesson))
        row = records.settled(plan, position, hand_in, grade, codes)
        if records.history.has_seen(row.who, codes[""]):
            has_old_work = True
            if position not in plan.marks and not job.fresh:
                refuse_changed_mark(job.out, row, records.unrecorded.get(row.who))
        feedback = _feedback(plan, row, grade, hand_in)
        page = _write_students_files(folder, feedback, job.seed)
        is_theirs = not plan.matches[position].is_by_hand
        returned = file_to_return(feedback, page, hand_in.upload, codes[""]) if is_theirs else None
        rows[position] = feedback.row
        details[row.page] = Details(grade, hand_in.chosen.uses, codes, returned)
    if plan.roster and job.options.earlier_lesson and not has_old_work:
        refuse_another_download(job.out)
    ordered = [rows[position] for position in sorted(rows)]
    report = write_class_files(folder, plan, ordered, details, records.ledger, records.history)
    records.history.write(folder)
    return report


@contextmanager
def _on_disk() -> Iterator[Shelf[Details]]:
    """A dict that does not grow in memory. Some systems' own `dbm` cannot hold a large value."""
    with TemporaryDirectory(prefix="sudoku-") as folder:
        file: Any = dbm.dumb.open(f"{folder}/details")
        with Shelf[Details](file) as shelf:
            yield shelf


def _contenders(plan: Plan, position: int) -> list[HandIn]:
    student, lateness = plan.students[position], partial(plan.lateness, position)
    return contenders(plan.job.course, student, plan.lesson, plan.policy, lateness)


def _feedback(plan: Plan, row: Row, grade: Grade, hand_in: HandIn) -> Feedback:
    roster = plan.roster
    scale = roster.most if roster else 0
    feedback = Feedback(plan.job.course, row, grade, hand_in.chosen.work, scale)
    if roster and roster.system == "Moodle":
        return replace(feedback, row=replace(row, summary=feedback.text(in_full=False)))
    return feedback


def _write_students_files(folder: Path, feedback: Feedback, seed: int) -> bytes:
    """Write their page and their code, and give the page."""
    row, work = feedback.row, feedback.work
    if work and (sources := [code for _, code in own_code(feedback.course, work, row.lesson)]):
        (folder / results.CODE / f"{Path(row.page).stem}.py").write_bytes(as_script(sources))
    write_page(folder / row.page, "student.html", feedback=feedback, seed=seed)
    return (folder / row.page).read_bytes()
