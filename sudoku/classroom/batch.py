"""Mark a class: from a file, a folder or a zip to a folder of results."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import IO

from sudoku.classroom.class_files import ClassReport, print_json, write_class_files, write_uploads
from sudoku.classroom.contenders import HandIn, best_of, contenders
from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade, unmarked
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.intake.submission import Work, own_code
from sudoku.classroom.plan import Job, Plan, open_plan
from sudoku.classroom.pool import Settings, grade_all
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports.gradebook import Mark, Row, as_json
from sudoku.classroom.reports.history import History, work_codes
from sudoku.classroom.reports.ledger import Ledger
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.rerun import FRESH, refuse_another_download, unrecorded_scores
from sudoku.classroom.reports.returns import Returns
from sudoku.classroom.reports.spool import Records
from sudoku.classroom.reports.student_report import Feedback
from sudoku.classroom.reports.totals import final_row
from sudoku.classroom.reports.written import as_script
from sudoku.course import Course
from sudoku.errors import SudokuError

_OLD_DOWNLOAD = Flag(
    "An earlier run into this folder marked a later hand-in.",
    "Grade the newest download. To mark this one all the same, add --fresh.",
    withhold=True,
)


def unmarked_rows(plan: Plan) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each student's row as it stands before marking, and what becomes of each of their files."""
    for position, match in enumerate(plan.matches):
        chosen = (hand_in := _contenders(plan, position)[0]).chosen
        grade = unmarked(plan.course, "", plan.lesson or chosen.lesson, chosen.problem)
        row = _row(plan, position, hand_in, grade)
        yield replace(row, flags=(*row.flags, *match.flags)), chosen.uses


def grade_class(
    job: Job, tick: Callable[[int, int], None], json_out: IO[str] | None = None
) -> ClassReport:
    """Mark everyone, calling `tick(done, total)`. `job.out` changes only when all is done."""
    with open_plan(job) as plan, tempfile.TemporaryFile() as spool:
        records, history = Records(spool), History(job.out, job.options.marks)
        ledger = Ledger(job.out, plan.roster, plan.lesson) if plan.roster else None
        earlier = unrecorded_scores(job.out)
        rows: dict[int, Row] = {}
        has_old_work = False
        tick(0, len(plan.students))
        with results.new_results(job.out, job.inputs) as folder:
            returns = Returns(folder)
            with closing(_graded(job, plan)) as graded, closing(returns):
                for position, hand_in, grade in graded:
                    codes = work_codes(hand_in.chosen, grade.writings, job.written(grade.lesson))
                    row = _final_row(job, plan, position, hand_in, grade, history, codes)
                    before = earlier.get(row.who)
                    is_seen = history.has_seen(row.who, codes[""])
                    if is_seen and position not in plan.marks:
                        _check_unchanged(job, row, before)
                    has_old_work |= is_seen
                    if ledger:
                        is_told = position in plan.to_replace
                        row = ledger.checked(row, plan.names.labels[position], is_told, before)
                    feedback = _feedback(plan, row, grade, hand_in)
                    row = rows[position] = feedback.row
                    write_page(folder / row.page, "student.html", feedback=feedback, seed=job.seed)
                    _write_code(job.course, folder, row, feedback.work)
                    returns.add(feedback, hand_in.upload, codes[""])
                    about = {"files": hand_in.chosen.uses, "work": codes}
                    records.add(position, as_json(row, grade) | about)
                    tick(len(rows), len(plan.students))
            if plan.roster and job.options.earlier_lesson and not has_old_work:
                refuse_another_download(job.out)
            ordered = [rows[position] for position in sorted(rows)]
            lists = write_uploads(job, folder, plan, ordered, returns, ledger)
            report = write_class_files(job, folder, plan, ordered, records, lists, history)
            history.write(folder)
        history.write_beside_marks()
        if json_out:
            print_json(job, plan, report, records, json_out)
    return report


def _contenders(plan: Plan, position: int) -> list[HandIn]:
    student, extension = plan.students[position], plan.extensions.get(position)
    policy = replace(plan.policy, due=plan.deadlines.get(position, plan.policy.due))
    if extension and position in plan.deadlines:
        extension = max(extension, plan.deadlines[position])
    return contenders(plan.course, student, plan.lesson, policy, extension)


def _graded(job: Job, plan: Plan) -> Generator[tuple[int, HandIn, Grade], None, None]:
    """Each student's position, and the hand-in that counts with its grade, as they are finished."""
    waiting: dict[int, tuple[int, HandIn, int]] = {}
    done: dict[int, dict[int, tuple[HandIn, Grade]]] = defaultdict(dict)

    def files() -> Iterator[ChosenFile]:
        numbers = count()
        for position in range(len(plan.students)):
            for hand_in in (found := _contenders(plan, position)):
                waiting[next(numbers)] = position, hand_in, len(found)
                yield hand_in.chosen

    settings = Settings(plan.lesson, job.seed, job.sandbox, job.course.syllabus, job.find_lines)
    with closing(
        grade_all(job.course, files(), settings, min(job.jobs, len(plan.students)))
    ) as grades:
        for number, grade in grades:
            position, hand_in, expected = waiting.pop(number)
            done[position][number] = hand_in, grade
            if len(done[position]) == expected:
                pairs = [pair for _, pair in sorted(done.pop(position).items())]
                yield position, *best_of(pairs, sum(job.written(plan.lesson).values()))


def _row(plan: Plan, position: int, hand_in: HandIn, grade: Grade) -> Row:
    """With the checker's marks, and the flags about the file and the run."""
    marks = tuple(_mark(r.name, r.status, r.score, r.max_score, r.mistake) for r in grade.results)
    chosen = hand_in.chosen
    flags = [*(chosen.work.flags if chosen.work else ()), *grade.flags]
    if grade.problem:
        step = "Open it. Mark it by hand, or ask for the right file."
        flags.insert(0, Flag(grade.problem, step, True))
    return Row(
        *(chosen.person, chosen.file, hand_in.count, plan.pages[position], grade.lesson),
        *(grade.score, grade.max_score, marks, grade.problem, grade.notes),
        flags=tuple(dict.fromkeys(flags)),
        places=plan.matches[position].places,
        claims=plan.matches[position].claims,
        time=hand_in.time,
    )


_mark = lru_cache(maxsize=4096)(Mark)  # a class has few distinct marks, so they are shared


def _final_row(
    job: Job,
    plan: Plan,
    position: int,
    hand_in: HandIn,
    grade: Grade,
    history: History,
    codes: dict[str, str],
) -> Row:
    marks = plan.marks.get(position, [])
    row = _row(plan, position, hand_in, grade)
    order = max(file.order for file in plan.students[position].files)
    is_old = history.is_out_of_date(row.who, codes[""], order, forget=job.fresh)
    if is_old and plan.roster and plan.policy.counts == "latest":
        row = replace(row, flags=(*row.flags, _OLD_DOWNLOAD))
    row = final_row(row, marks, job.written(grade.lesson), hand_in.lateness)
    stale = history.flags(row.who, codes, marks, hand_in.is_again)
    return replace(row, flags=(*row.flags, *stale, *plan.matches[position].flags))


def _check_unchanged(job: Job, row: Row, before: float | None) -> None:
    """Results with no record of their options can only be compared."""
    if before not in (None, row.score) and not job.fresh:
        raise SudokuError(
            f"{row.person.name} has {before:g} in {job.out}, and would now get {row.score:g} for "
            "the same work, so nothing was changed. An earlier release wrote that folder, and did "
            f"not record its options. Give the same --course, --marks and --seed as then. {FRESH}"
        )


def _feedback(plan: Plan, row: Row, grade: Grade, hand_in: HandIn) -> Feedback:
    roster = plan.roster
    feedback = Feedback(plan.course, row, grade, hand_in.chosen.work, roster.most if roster else 0)
    if roster and roster.system == "Moodle":
        return replace(feedback, row=replace(row, summary=feedback.text(in_full=False)))
    return feedback


def _write_code(course: Course, folder: Path, row: Row, work: Work | None) -> None:
    if work and (sources := [source for _, source in own_code(course, work, row.lesson)]):
        (folder / results.CODE / f"{Path(row.page).stem}.py").write_bytes(as_script(sources))
