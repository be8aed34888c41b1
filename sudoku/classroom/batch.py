"""Mark a class: from a file, a folder or a zip to a folder of results."""

import dbm.dumb
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from shelve import Shelf
from tempfile import TemporaryDirectory
from typing import IO, Any

from sudoku.checking import Result
from sudoku.classroom.class_files import ClassReport, print_json, write_class_files
from sudoku.classroom.contenders import HandIn, best_of, contenders
from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade, unmarked
from sudoku.classroom.intake.submission import own_code
from sudoku.classroom.plan import Job, Plan, open_plan
from sudoku.classroom.pool import Settings, grade_all
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports.gradebook import Details, Row
from sudoku.classroom.reports.history import Codes, History, work_codes
from sudoku.classroom.reports.ledger import Ledger
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.rerun import (
    refuse_another_download,
    refuse_changed_mark,
    unrecorded_scores,
)
from sudoku.classroom.reports.returns import file_to_return
from sudoku.classroom.reports.student_report import Feedback
from sudoku.classroom.reports.totals import final_row
from sudoku.classroom.reports.written import as_script

_OLD_DOWNLOAD = Flag(
    "An earlier run into this folder marked a later hand-in.",
    "Grade the newest download. To mark this one all the same, add --fresh.",
    withhold=True,
)


def unmarked_rows(plan: Plan) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each student's row as it stands before marking, and what becomes of each of their files."""
    for position, match in enumerate(plan.matches):
        hand_in = _contenders(plan, position)[0]
        chosen = hand_in.chosen
        grade = unmarked(plan.job.course, plan.lesson or chosen.lesson, chosen.problem)
        row = _row(plan, position, hand_in, grade)
        yield replace(row, flags=(*row.flags, *match.flags)), chosen.uses


def grade_class(
    job: Job, tick: Callable[[int, int], None], json_out: IO[str] | None = None
) -> ClassReport:
    """Mark everyone, calling `tick(done, total)`. `job.out` changes only when all is done."""
    with open_plan(job) as plan, _on_disk() as details:
        history = History(job.out, job.options.marks)
        ledger = Ledger(job.out, plan.roster, plan.lesson) if plan.roster else None
        earlier = unrecorded_scores(job.out)
        rows: dict[int, Row] = {}
        has_old_work = False
        total = len(plan.students)
        students = (_contenders(plan, position) for position in range(total))
        settings = Settings(plan.lesson, job.seed, job.sandbox, job.course.syllabus, job.find_lines)
        graded = grade_all(job.course, students, settings, min(job.jobs, total))
        tick(0, total)
        with results.new_results(job.out, job.inputs) as folder, closing(graded):
            for position, hand_ins in graded:
                hand_in, grade = best_of(hand_ins, sum(job.written(plan.lesson).values()))
                codes = work_codes(hand_in.chosen, grade.writings, job.written(grade.lesson))
                row = _final_row(plan, position, hand_in, grade, history, codes)
                before = earlier.get(row.who)
                if history.has_seen(row.who, codes[""]):
                    has_old_work = True
                    if position not in plan.marks and not job.fresh:
                        refuse_changed_mark(job.out, row, before)
                if ledger:
                    may_replace = position in plan.to_replace
                    row = ledger.checked(row, plan.names.labels[position], may_replace, before)
                feedback = _feedback(plan, row, grade, hand_in)
                page = _write_students_files(folder, feedback, job.seed)
                returned = file_to_return(feedback, page, hand_in.upload, codes[""])
                rows[position] = feedback.row
                details[row.page] = Details(grade, hand_in.chosen.uses, codes, returned)
                tick(len(rows), total)
            if plan.roster and job.options.earlier_lesson and not has_old_work:
                refuse_another_download(job.out)
            ordered = [rows[position] for position in range(total)]
            report = write_class_files(folder, plan, ordered, details, ledger, history)
            history.write(folder)
        history.write_beside_marks()
        if json_out:
            print_json(plan, report, details, json_out)
    return report


@contextmanager
def _on_disk() -> Iterator[Shelf[Details]]:
    """A dict that does not grow in memory. Some systems' own `dbm` cannot hold a large value."""
    with TemporaryDirectory(prefix="sudoku-") as folder:
        file: Any = dbm.dumb.open(f"{folder}/details")
        with Shelf[Details](file) as shelf:
            yield shelf


def _contenders(plan: Plan, position: int) -> list[HandIn]:
    student, extension = plan.students[position], plan.extensions.get(position)
    policy = replace(plan.policy, due=plan.deadlines.get(position, plan.policy.due))
    if extension and position in plan.deadlines:
        extension = max(extension, plan.deadlines[position])
    return contenders(plan.job.course, student, plan.lesson, policy, extension)


def _row(plan: Plan, position: int, hand_in: HandIn, grade: Grade) -> Row:
    """With the checker's marks, and the flags about the file and the run."""
    marks = [Result(r.name, r.status, r.score, r.max_score, (), r.mistake) for r in grade.results]
    chosen = hand_in.chosen
    flags = [*(chosen.work.flags if chosen.work else ()), *grade.flags]
    if grade.problem:
        step = "Open it. Mark it by hand, or ask for the right file."
        flags.insert(0, Flag(grade.problem, step, True))
    return Row(
        person=chosen.person,
        file=chosen.file,
        versions=hand_in.count,
        page=plan.pages[position],
        lesson=grade.lesson,
        score=grade.score,
        max_score=grade.max_score,
        marks=tuple(marks),
        problem=grade.problem,
        notes=grade.notes,
        flags=tuple(dict.fromkeys(flags)),
        places=plan.matches[position].places,
        claims=plan.matches[position].claims,
        time=hand_in.time,
    )


def _final_row(
    plan: Plan, position: int, hand_in: HandIn, grade: Grade, history: History, codes: Codes
) -> Row:
    job = plan.job
    marks = plan.marks.get(position, [])
    row = _row(plan, position, hand_in, grade)
    order = max(file.order for file in plan.students[position].files)
    is_old = history.is_out_of_date(row.who, codes[""], order, forget=job.fresh)
    if is_old and plan.roster and plan.policy.counts == "latest":
        row = replace(row, flags=(*row.flags, _OLD_DOWNLOAD))
    row = final_row(row, marks, job.written(grade.lesson), hand_in.lateness)
    stale = history.flags(row.who, codes, marks, hand_in.is_again)
    return replace(row, flags=(*row.flags, *stale, *plan.matches[position].flags))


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
