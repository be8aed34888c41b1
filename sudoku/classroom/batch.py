"""Mark a class: from a file, a folder or a zip to a folder of results."""

import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import IO

from sudoku.classroom.contenders import HandIn, best_of, contenders
from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade, unmarked
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.intake.submission import Work, own_code
from sudoku.classroom.plan import Job, Plan, open_plan
from sudoku.classroom.pool import Settings, grade_all
from sudoku.classroom.reports import folder as results
from sudoku.classroom.reports.gradebook import UNMARKED, Mark, Row, as_csv, as_json, grades_csv
from sudoku.classroom.reports.history import History, work_codes
from sudoku.classroom.reports.marks import has_marks, starting_copy
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.returns import Returns
from sudoku.classroom.reports.roster import FilledRoster
from sudoku.classroom.reports.spool import Records
from sudoku.classroom.reports.student_report import Feedback
from sudoku.classroom.reports.totals import final_row
from sudoku.classroom.reports.unit import roll
from sudoku.classroom.reports.written import as_script, facts, write_questions
from sudoku.exercises import in_lesson
from sudoku.notebook import code_of
from sudoku.saved.lessons import lesson_cells
from sudoku.words import plural

_FACTS = "Who wrote it (facts, which may have an innocent cause)"


@dataclass(frozen=True)
class ClassReport:
    """What came of it. `lesson` is "" when each submission was marked by its own."""

    lesson: str
    rows: list[Row]
    filled: FilledRoster | None
    lists: dict[str, Sequence[str]]  # what the teacher has to know, by heading
    files: list[str]


def unmarked_rows(plan: Plan) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each student's row as it stands before marking, and what becomes of each of their files."""
    for position, match in enumerate(plan.matches):
        chosen = (hand_in := _contenders(plan, position)[0]).chosen
        grade = unmarked("", plan.lesson or chosen.lesson, chosen.problem)
        row = _row(plan, position, hand_in, grade)
        yield replace(row, flags=(*row.flags, *match.flags)), chosen.uses


def grade_class(
    job: Job, tick: Callable[[int, int], None], json_out: IO[str] | None = None
) -> ClassReport:
    """Mark everyone, calling `tick(done, total)`. `job.out` changes only when all is done."""
    with open_plan(job) as plan, tempfile.TemporaryFile() as spool:
        records, history = Records(spool), History(job.out, job.marks)
        rows: dict[int, Row] = {}
        tick(0, len(plan.students))
        with results.new_results(job.out, job.inputs) as folder:
            returns = Returns(folder, plan.roster)
            with closing(_graded(job, plan)) as graded, closing(returns):
                for position, hand_in, grade in graded:
                    codes = work_codes(hand_in.chosen, grade.writings, job.written(grade.lesson))
                    feedback = _feedback(job, plan, position, hand_in, grade, history, codes)
                    row = rows[position] = feedback.row
                    write_page(folder / row.page, "student.html", feedback=feedback, seed=job.seed)
                    _write_code(folder, row, feedback.work)
                    returns.add(feedback, hand_in.upload)
                    about = {"files": hand_in.chosen.uses, "work": codes}
                    records.add(position, as_json(row, grade) | about)
                    tick(len(rows), len(plan.students))
            ordered = [rows[position] for position in sorted(rows)]
            report = _finish(job, folder, plan, ordered, records, returns, history)
            history.write(folder)
        history.write_beside_marks()
        if json_out:
            _print_json(job, plan, report, records, json_out)
    return report


def _contenders(plan: Plan, position: int) -> list[HandIn]:
    student, extension = plan.students[position], plan.extensions.get(position)
    return contenders(student, plan.lesson, plan.policy, extension)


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

    settings = Settings(plan.lesson, job.seed, job.sandbox, find_lines=job.find_lines)
    with closing(grade_all(files(), settings, min(job.jobs, len(plan.students)))) as grades:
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


def _feedback(
    job: Job,
    plan: Plan,
    position: int,
    hand_in: HandIn,
    grade: Grade,
    history: History,
    codes: dict[str, str],
) -> Feedback:
    marks, roster = plan.marks.get(position, []), plan.roster
    row = _row(plan, position, hand_in, grade)
    row = final_row(row, marks, job.written(grade.lesson), hand_in.lateness)
    who = f"{row.lesson} {row.person.id or row.person.name}"
    stale = history.flags(who, codes, marks, hand_in.is_again)
    row = replace(row, flags=(*row.flags, *stale, *plan.matches[position].flags))
    feedback = Feedback(row, grade, hand_in.chosen.work, roster.most if roster else 0)
    if roster and roster.system == "Moodle":
        return replace(feedback, row=replace(row, summary=feedback.text(in_full=False)))
    return feedback


def _write_code(folder: Path, row: Row, work: Work | None) -> None:
    if work and (sources := [source for _, source in own_code(work, row.lesson)]):
        (folder / results.CODE / f"{Path(row.page).stem}.py").write_bytes(as_script(sources))


def _finish(
    job: Job,
    folder: Path,
    plan: Plan,
    rows: list[Row],
    records: Records,
    returns: Returns,
    history: History,
) -> ClassReport:
    filled, lists = None, dict[str, Sequence[str]]()
    if plan.roster:
        most: float = sum(exercise.points for exercise in in_lesson(plan.lesson))
        most += sum(job.written(plan.lesson).values())
        filled = plan.roster.fill(rows, most)
        (folder / results.ROLL).write_bytes(as_csv(roll(plan.roster, rows, plan.lesson, most)))
        (folder / results.FILLED).write_bytes(filled.data)
        lists["Gradebook"] = filled.summary
        lists["Not matched to one student in the gradebook"] = filled.unmatched
        lists["No submission"] = filled.missing
    lists["Marking by hand"] = list(_about_marks(job, rows, history.assumed))
    lists["Late work"] = list(_about_lateness(plan, rows))
    lists["Feedback to return"] = list(_about_returns(plan, rows, returns.pages))
    lists[_FACTS] = list(facts(records, plan.names))
    if plan.lesson and not job.marks and not os.path.lexists(job.out / results.MARKS):
        lines = starting_copy(records, plan.names.labels, job.written(plan.lesson))
        (folder / results.MARKS).write_bytes(as_csv(lines))
    if given := code_of(lesson_cells(plan.lesson)):
        (folder / results.STARTER).write_bytes(as_script(given))
    uses = [[path, r["student"], use] for r in records for path, use in r["files"].items()]
    uses += [[str(file.path), "", file.skip] for file in plan.ignored]
    (folder / results.FILES).write_bytes(as_csv([["file", "student", "use"], *uses]))
    (folder / results.GRADES).write_bytes(grades_csv(rows))
    written = write_questions(folder, rows, records, plan.names.labels)
    about = {"seed": job.seed, "protection": job.sandbox.protection, "written": written}
    write_page(folder / results.CLASS_PAGE, "class.html", rows=rows, lists=lists, **about)
    paths = (path for path in sorted(folder.iterdir()) if path.is_file() or any(path.iterdir()))
    files = [path.name + os.sep * path.is_dir() for path in paths]
    return ClassReport(plan.lesson, rows, filled, lists, files)


def _about_marks(job: Job, rows: list[Row], assumed: int) -> Iterator[str]:
    ours = job.out / results.MARKS
    if waiting := sum(UNMARKED in row.flags for row in rows):
        yield (
            f"{plural(waiting, 'mark is', 'marks are')} withheld until the written answers have "
            f"points. Fill in {', '.join(map(str, job.marks or [ours]))}, and grade again with "
            "--marks."
        )
    if assumed:
        yield (
            f"{plural(assumed, 'line of marks has', 'lines of marks have')} no `work` code, and no "
            "earlier run shows what was marked. If anyone has handed in again, check theirs."
        )
    if ours.resolve() not in [path.resolve() for path in job.marks] and has_marks(ours):
        yield f"{ours} has marks, which were NOT used. To use them, name it with --marks."


def _about_lateness(plan: Plan, rows: list[Row]) -> Iterator[str]:
    systems = {row.person.system for row in rows} if plan.policy.matters else set()
    if "" in systems and not any(row.time for row in rows):
        yield "Plain files do not say when they were handed in, so none of them counts as late."
    if "Canvas" in systems:
        yield (
            "Canvas says whether work is late, but not by how much, so the penalty is the flat "
            f"{plan.policy.flat:g}%. Turn Canvas's own late policy off, or both will apply."
        )
    if plan.policy.counts != "latest" and {r.person.system for r in rows} & {"Canvas", "Moodle"}:
        yield "A download from Canvas or Moodle has only each student's latest hand-in."
    for name in plan.policy.extensions:
        if not plan.names.fitting(name):
            yield f"The extension for “{name}” fits no hand-in. Check its spelling."


def _about_returns(plan: Plan, rows: list[Row], returned: set[str]) -> Iterator[str]:
    for system, name in results.RETURNS.items():
        own = [row for row in rows if row.person.system == system]
        if not (sent := sum(row.page in returned for row in own)):
            continue
        yield f"{name} has feedback for {sent:,} of {len(own):,}. Withheld marks are left out."
        if left := [r.person.name for r in own if r.page not in returned and not r.is_withheld]:
            yield f"{system} cannot take a file back for: {'; '.join(left)}. Send their pages."
        if system == "Moodle" and not (plan.roster and plan.roster.system == system):
            yield "For a group assignment, do NOT upload it: grade again with the worksheet."


def _print_json(job: Job, plan: Plan, report: ClassReport, records: Records, out: IO[str]) -> None:
    out.write('{"submissions": [')
    for i, record in enumerate(records):
        out.write(f"{',' if i else ''}\n{json.dumps(record)}")
    rest: dict[str, object] = {"seed": job.seed, "protection": job.sandbox.protection}
    rest["ignored"] = {str(file.path): file.skip for file in plan.ignored}
    rest["facts"] = report.lists[_FACTS]
    if report.filled:
        rest |= {"unmatched": report.filled.unmatched, "missing": report.filled.missing}
    out.write(f"\n], {json.dumps(rest)[1:]}\n")
