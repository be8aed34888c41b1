"""Marking by hand: a folder of results as one marker sees it, and the marks that they give."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from sudoku.classroom.batch import update_results
from sudoku.classroom.class_files import ClassReport
from sudoku.classroom.flags import OWNER, TOTAL, MarkInDoubt
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.job import OPTIONS, all_marks
from sudoku.classroom.plan import Plan, plan_for
from sudoku.classroom.reports.folder import MARKERS
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.marks import HandMark, limits, read_points, replacing
from sudoku.classroom.reports.marks_file import amend
from sudoku.classroom.reports.matching import NOT_COUNTED
from sudoku.classroom.reports.roster import in_order
from sudoku.classroom.reports.rubric import SUFFIX, Choice, joined, save_choice
from sudoku.classroom.reports.table import read_number
from sudoku.classroom.settling import Records
from sudoku.classroom.stored import last_job, open_stored
from sudoku.course import QUIZ
from sudoku.course.course_file import DEFAULT
from sudoku.course.writing import WrittenAnswer
from sudoku.errors import SudokuError


@dataclass(frozen=True)
class Paper:
    """One hand-in, with its marks as they stand."""

    sections: frozenset[str]  # a group may span several
    row: Row
    work: Work | None
    marks: list[HandMark]  # those in force
    lines: list[HandMark]  # all of them, as their files have them

    def marks_for(self, item: str) -> list[HandMark]:
        return [mark for mark in self.marks if mark.item == item]

    def doubts_about(self, item: str) -> list[MarkInDoubt]:
        return [f for f in self.row.flags if isinstance(f, MarkInDoubt) and f.item == item]

    def answer(self, item: str) -> list[WrittenAnswer]:
        """Where the question's own cell is empty, the text that answers no other question."""
        written = [writing for writing in self.row.grade.writings if writing.answer]
        return [w for w in written if w.name == item] or [w for w in written if not w.name]

    def may_be_in_code(self, item: str) -> bool:
        """A script's answer may be a comment or a string that nothing marks as one."""
        return bool(self.work and self.work.is_script) and not self.answer(item)

    def awaits(self, item: str) -> bool:
        """True while the student's total waits for a mark for this item."""
        entry = self.row.entry(item)
        if any(flag.withhold for flag in self.doubts_about(item)):
            return True
        return bool(entry.max_score) and entry.points is None and not self.has_final_total

    @property
    def seat(self) -> tuple[list[str], list[str]]:
        """For sorting by section and name."""
        return min(map(in_order, self.sections), default=[]), in_order(self.row.label)

    @property
    def has_final_total(self) -> bool:
        return self.row.entry(TOTAL).points is not None

    @property
    def counts(self) -> bool:
        return NOT_COUNTED not in self.row.flags

    @property
    def is_markable(self) -> bool:
        return self.counts and not self.row.problem


class Desk:
    """It writes only this marker's two files, and reads everyone's again after each change."""

    plan: Plan
    papers: list[Paper]

    def __init__(self, out: Path, marker: str) -> None:
        if not (name := re.sub(r"[^\w-]+", "_", marker.casefold()).strip("_")):
            raise SudokuError("Give your name with --as, for your own marks file.")
        self.out, self.file = out, out / MARKERS / f"{name}.csv"
        self._open()

    def refresh(self, marks_alone: bool = False) -> None:
        """Take in all that other markers, a spreadsheet or a new run have changed.

        With `marks_alone`, it is quick enough to come between two answers.
        """
        plan, job = self.plan, self.plan.job
        options = replace(job.options, marks=all_marks(self.out, *job.last.marks))
        job = replace(job, options=options)
        if self._stamp != self._stamp_now():
            self._open()
        elif marks_alone:
            self.plan = plan = plan.with_marks_of(job)
            for who, paper in enumerate(self.papers):
                if (plan.marks.get(who, []), plan.marks_of(who)) != (paper.lines, paper.marks):
                    self.papers[who] = self._paper(who)
        else:
            self._settle(plan_for(job, plan.lesson, plan.found, plan.protection))

    def _open(self) -> None:
        with open_stored(last_job(self.out)) as (plan, checked):
            if not plan.lesson:
                raise SudokuError(f"{self.out} has several lessons. Grade each one with --lesson.")
            self._checked = list(checked)
        self.written = plan.job.written(plan.lesson)
        self.most = limits(plan.job.points(plan.lesson))
        self._settle(plan)
        self._stamp = self._stamp_now()

    def _settle(self, plan: Plan) -> None:
        self.plan, self._records = plan, Records(plan)
        self.papers = [self._paper(who) for who in range(len(self._checked))]

    def _paper(self, who: int) -> Paper:
        plan, (_, hand_in, grade) = self.plan, self._checked[who]
        row = self._records.settled(plan, who, hand_in, grade)
        sections = frozenset(map(plan.roster.section, row.places) if plan.roster else ())
        marks, lines = plan.marks_of(who), plan.marks.get(who, [])
        return Paper(sections, row, hand_in.chosen.work, marks, lines)

    def _stamp_now(self) -> object:
        """Changes with a new run, an update or an edit of the course file."""
        job = self.plan.job
        paths = job.path, self.out / OPTIONS, job.course.path or job.options.home / DEFAULT
        return [path.stat().st_mtime_ns for path in paths if path.exists()]

    @property
    def sections(self) -> list[str]:
        return sorted(
            {name for paper in self.papers for name in paper.sections} - {""}, key=in_order
        )

    @property
    def is_up_to_date(self) -> bool:
        """False when the gradebook and the feedback were written from other marks than these."""
        return self.plan.digest == self.plan.job.last.digest

    def piles(self, item: str, papers: Sequence[Paper]) -> list[list[Paper]]:
        """Identical written answers with the same mark share a pile. Similar ones lie together."""
        papers = [paper for paper in papers if paper.is_markable]
        if item == QUIZ:  # its sheets are handed out by section and name
            order = sorted(papers, key=lambda paper: paper.seat)
            return [[paper] for paper in order]
        if item not in self.written:
            return [[paper] for paper in sorted(papers, key=lambda paper: paper.row.code())]
        piles = defaultdict(list)
        for paper in papers:
            said = tuple((_lines_of(w.answer), w.pictures) for w in paper.answer(item))
            given = tuple((mark.points, mark.comment) for mark in paper.marks_for(item))
            alone = paper.row.page if paper.may_be_in_code(item) else ""
            piles[said, given, paper.awaits(item), alone].append(paper)
        return [piles[key] for key in sorted(piles, key=lambda key: key[0])]

    def give(
        self, papers: Sequence[Paper], item: str, points: str, words: str, ids: Sequence[str] = ()
    ) -> None:
        """Mark each paper, in place of the marks that it shows. With nothing, take those back."""
        number = read_points(points.strip(), item, self.plan.job.points(self.plan.lesson))
        comment, added = joined(self.plan.rubric.versions(item, ids), words), []
        for paper in papers:
            cells = {"student": paper.row.label, "item": item, "points": _text(number)}
            cells |= {"comment": comment, "out_of": _text(self.most[item] or None)}
            cells |= {"work": paper.row.code(item), "rubric": " ".join(ids)}
            cells["replaces"] = replacing(mark for mark in paper.lines if mark.item == item)
            cells["time"] = f"{datetime.now():%Y-%m-%d %H:%M}"
            if comment or number is not None or cells["replaces"]:
                added.append(cells)
        if added:
            amend(self.file, added)
        self.refresh(marks_alone=item != OWNER)

    def save_choice(self, item: str, id_: str, points: str, comment: str) -> Choice:
        """Change the rubric item with that id, or with no id add one."""
        number, most = read_number(points), self.most[item]
        if most and (number is None or abs(number) > most):
            raise SudokuError(f"An item's points are a number from {-most:g} to {most:g}.")
        choice = Choice(id_, item, number if most else None, " ".join(comment.split()))
        seen = [rival.id for rival in self.plan.rubric.rivals(choice)]
        choice = replace(choice, id=max(seen, default=""), replaces=seen)
        choice = save_choice(self.file.with_suffix(SUFFIX), choice)
        self.refresh()
        # Every mark follows the item already. This marker's file is made to show that too.
        changed = [
            (
                m.line,
                {"points": _text(m.points), "comment": m.comment, "rubric": " ".join(m.rubric)},
            )
            for paper in self.papers
            for m in paper.marks
            if m.line.path.resolve() == self.file.resolve() and choice.id in m.rubric
        ]
        if changed:
            amend(self.file, changed=changed)
            self.refresh(marks_alone=True)
        return choice

    def update(self, to_replace: Sequence[str] = ()) -> ClassReport:
        """Write the totals, the gradebook and the feedback again."""
        report = update_results(replace(last_job(self.out), replace=tuple(to_replace)))
        self._open()
        return report


def _lines_of(text: str) -> tuple[str, ...]:
    """Spacing makes no difference, but indentation does, since an answer may hold code."""
    return tuple(
        re.sub(r"(?<=\S)\s+", " ", line).rstrip() for line in text.splitlines() if line.strip()
    )


def _text(points: float | None) -> str:
    return "" if points is None else f"{points:g}"
