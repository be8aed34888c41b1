"""Mark a class: from a file, a folder or a zip to a folder of results."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sudoku.classroom.class_files import ClassReport, write_class_files
from sudoku.classroom.contenders import HandIn, best_of, contenders
from sudoku.classroom.grading import unmarked
from sudoku.classroom.intake.submission import own_code
from sudoku.classroom.job import Job
from sudoku.classroom.plan import Plan, open_plan
from sudoku.classroom.pool import Settings, grade_all
from sudoku.classroom.reports.folder import CODE, new_results
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.returns import Returns
from sudoku.classroom.reports.student_report import Feedback
from sudoku.classroom.reports.written import as_script
from sudoku.classroom.rerun import refuse_another_download, refuse_changed_marks
from sudoku.classroom.settling import Records, checkers_row
from sudoku.classroom.stored import Checked, open_stored, storing

Tick = Callable[[int, int], None]  # it is told how many are done, and of how many


def grade_class(job: Job, tick: Tick) -> ClassReport:
    """Run everyone's code, and write the results. `job.out` changes only when all is done."""
    with (
        open_plan(job) as plan,
        new_results(job.out, job.inputs) as folder,
        closing(_checked(folder, plan, tick)) as checked,
    ):
        return _write_results(folder, plan, checked)


def update_results(job: Job) -> ClassReport:
    """Write the results again from the teacher's files as they are now. No code is run."""
    with open_stored(job) as (plan, checked), new_results(job.out, job.inputs) as folder:
        return _write_results(folder, plan, checked)


def unmarked_rows(plan: Plan) -> Iterator[Row]:
    """Each student's row as it stands before marking."""
    for position, match in enumerate(plan.matches):
        hand_in = _contenders(plan, position)[0]
        chosen = hand_in.chosen
        grade = unmarked(plan.job.course, plan.lesson or chosen.lesson, chosen.problem)
        row = checkers_row(plan, position, hand_in, grade)
        yield replace(row, flags=(*row.flags, *match.flags))


def _contenders(plan: Plan, position: int) -> list[HandIn]:
    student, lateness = plan.students[position], partial(plan.lateness, position)
    return contenders(plan.job.course, student, plan.lesson, plan.policy, lateness)


def _checked(folder: Path, plan: Plan, tick: Tick) -> Generator[Checked, None, None]:
    """The hand-in that counts for each student, with its grade, as each is finished and stored."""
    job, total = plan.job, len(plan.students)
    students = (_contenders(plan, position) for position in range(total))
    find_lines = job.finds_lines(plan.lesson)
    settings = Settings(plan.lesson, job.seed, job.sandbox, job.course.syllabus, find_lines)
    written = sum(job.written(plan.lesson).values())
    graded = grade_all(job.course, students, settings, min(job.jobs, total))
    tick(0, total)
    with closing(graded), storing(folder, plan) as store:
        for done, (position, hand_ins) in enumerate(graded, start=1):
            checked = position, *best_of(hand_ins, written, partial(plan.lateness, position))
            store(checked)
            yield checked
            tick(done, total)


def _write_results(folder: Path, plan: Plan, checked: Iterator[Checked]) -> ClassReport:
    """A student's work is let go once their files are written, so the class is never in memory."""
    job, records, found = plan.job, Records(plan), {}
    with TemporaryDirectory(prefix="sudoku-") as waiting:
        returns = Returns(Path(waiting))
        for position, hand_in, grade in checked:
            row = records.settled(plan, position, hand_in, grade)
            scale = plan.roster.most if plan.roster else 0
            feedback = Feedback(job.course, row, hand_in.chosen.work, scale)
            _write_students_files(folder, feedback, job.seed)
            if not plan.matches[position].is_moved:
                returns.add(feedback, (folder / row.page).read_bytes(), hand_in.upload)
            found[position] = replace(row, summary=feedback.text(in_full=False))
        rows = [found[position] for position in sorted(found)]
        seen = [i for i, row in enumerate(rows) if records.history.has_seen(row)]
        if not seen:
            refuse_another_download(job, plan.lesson)
        refuse_changed_marks(job, [rows[i] for i in seen if i not in plan.marks])
        return write_class_files(folder, plan, rows, returns, records)


def _write_students_files(folder: Path, feedback: Feedback, seed: int) -> None:
    row, work = feedback.row, feedback.work
    if work and (sources := [code for _, code in own_code(feedback.course, work, row.lesson)]):
        (folder / CODE / f"{Path(row.page).stem}.py").write_bytes(as_script(sources))
    write_page(folder / row.page, "student.html", feedback=feedback, seed=seed)
