"""From what the checker found to a student's final row: marks by hand, lateness and flags."""

from dataclasses import replace

from sudoku.classroom.contenders import HandIn
from sudoku.classroom.flags import OWNER, Flag
from sudoku.classroom.grading import Grade
from sudoku.classroom.plan import Plan
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.history import History, work_codes
from sudoku.classroom.reports.ledger import Ledger
from sudoku.classroom.reports.matching import NOT_COUNTED
from sudoku.classroom.reports.totals import final_row
from sudoku.classroom.rerun import unrecorded_scores

_OLD_DOWNLOAD = Flag(
    "An earlier run into this folder marked a later hand-in.",
    "Grade the newest download. To mark this one all the same, add --fresh.",
    withhold=True,
)
_NEWER_WORK = Flag(
    "The worksheet has another time of hand-in than it had when this was graded.",
    "Download the submissions again, and grade them.",
    withhold=True,
)


def checkers_row(plan: Plan, position: int, hand_in: HandIn, grade: Grade) -> Row:
    """With the checker's marks, and the flags about the file and the run."""
    chosen = hand_in.chosen
    flags = [*(chosen.work.flags if chosen.work else ()), *grade.flags]
    if grade.problem:
        step = "Open it. Give it a total in `sudoku mark`, or ask for the right file."
        flags.insert(0, Flag(grade.problem, step, True))
    return Row(
        person=plan.students[position].person,
        label=plan.names.labels[position],
        file=chosen.file,
        versions=hand_in.count,
        page=plan.pages[position],
        lesson=grade.lesson,
        score=grade.score,
        max_score=grade.max_score,
        marks=grade.results,
        problem=grade.problem,
        grade=grade,
        uses=chosen.uses,
        codes=work_codes(chosen, grade.writings, plan.job.written(grade.lesson)),
        flags=tuple(dict.fromkeys(flags)),
        places=plan.matches[position].places,
        claims=plan.matches[position].claims,
        time=hand_in.last.time,
    )


class Records:
    """What earlier runs have left in the folder of results."""

    def __init__(self, plan: Plan) -> None:
        out = plan.job.out
        self.history = History(out, plan.job.options.marks)
        self.ledger = Ledger(out, plan.roster, plan.lesson) if plan.roster else None
        self.unrecorded = unrecorded_scores(out)

    def settled(self, plan: Plan, position: int, hand_in: HandIn, grade: Grade) -> Row:
        job, marks = plan.job, plan.marks_of(position)
        files, match = plan.students[position].files, plan.matches[position]
        last = next(file for file in files if file.path == hand_in.last.path)  # as listed today
        row = replace(checkers_row(plan, position, hand_in, grade), time=last.time)
        order = max(file.order for file in files)
        is_old = self.history.is_out_of_date(row, order, forget=job.fresh)
        if is_old and plan.roster and plan.policy.counts == "latest":
            row = replace(row, flags=(*row.flags, _OLD_DOWNLOAD))
        row = final_row(row, marks, job.written(grade.lesson), plan.lateness(position, last))
        flags = [*row.flags, *self.history.flags(row, marks, hand_in.is_again)]
        flags += plan.rubric.flags(marks)
        if last.time and hand_in.last.time not in (None, last.time):
            flags.append(_NEWER_WORK)
        if NOT_COUNTED in match.flags:
            flags = [flag for flag in flags if flag.item == OWNER]
        row = replace(row, flags=(*flags, *match.flags))
        if not self.ledger:
            return row
        return self.ledger.checked(row, position in plan.to_replace, self.unrecorded.get(row.who))
