"""The marking screen. Python draws each page from a template, and the script sends back a form."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from sudoku.classroom.class_files import ClassReport
from sudoku.classroom.desk import Desk, Paper
from sudoku.classroom.flags import MarkInDoubt, OtherMark
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.matching import Matcher
from sudoku.classroom.reports.pages import render
from sudoku.classroom.reports.roster import squeezed
from sudoku.classroom.reports.student_report import Feedback
from sudoku.course.course_file import one_of
from sudoku.course.writing import question_text, questions
from sudoku.display.widgets.base import static
from sudoku.errors import SudokuError
from sudoku.words import plural

# The views besides a question's. No item can have such a name.
FLAGS, STUDENTS, FINISH = "Flags:", "Students:", "Finish:"


class MarkingScreen(anywidget.AnyWidget):
    """The screen for a folder of results. `marker` names the marks file that it saves in."""

    _esm = static("common.js", "marking.js")
    _css = static("widgets.css", "marking.css")
    page: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    def __init__(self, results: str | Path, marker: str, section: str = "", **rest: Any) -> None:
        super().__init__(**rest)
        self.desk = desk = Desk(Path(results), marker)
        self._section = section and one_of(section, desk.sections, "a section in the roster")
        self._hides_names, self._is_alone = False, False
        self._report: ClassReport | None = None
        self._draft: tuple[Sequence[str], str] | None = None  # ids of items, and words
        unmarked = (item for item in desk.written if self._left(item))
        self._open(next(unmarked, FLAGS if self._piles(FLAGS) else STUDENTS))
        self._draw("")
        self.on_msg(lambda _widget, message, _buffers: self.hear(**message))

    def hear(self, do: str, **fields: Any) -> None:
        """After an error the page stays as it is, with whatever has been typed into it."""
        actions: dict[str, Callable[..., str | None]] = {
            "open": self._look_at,
            "filter": self._filter,
            "move": self._move,
            "find": self._find,
            "mark": self._mark,
            "settle": self._settle,
            "choice": self._change_rubric,
            "update": self._update,
        }
        self._draft = None
        try:
            self._draw(actions[do](**fields) or "")
        except Exception as error:  # a widget's error is shown nowhere else
            said = str(error) if isinstance(error, SudokuError | OSError) else repr(error)
            self.page = self.page | {"turn": self.page["turn"] + 1, "error": said}

    @property
    def _papers(self) -> list[Paper]:
        """A file whose owner is not known is in every section."""
        return [
            p for p in self.desk.papers if self._section in {"", *(p.sections or [self._section])}
        ]

    def _left(self, item: str) -> int:
        return sum(paper.is_markable and paper.awaits(item) for paper in self._papers)

    def _piles(self, view: str) -> list[list[Paper]]:
        if view in self.desk.most:
            return self.desk.piles(view, self._papers)
        shown = (p for p in self._papers if view == STUDENTS or (view == FLAGS and p.row.doubts))
        return [[paper] for paper in shown]

    def _place(self, piles: Sequence[list[Paper]]) -> int | None:
        own = (i for i, pile in enumerate(piles) if any(p.row.page == self._who for p in pile))
        return next(own, None)

    def _open(self, view: str) -> None:
        piles = self._piles(view)
        first = next((pile for pile in piles if pile[0].awaits(view)), piles[0] if piles else None)
        self._view, self._is_alone = view, False
        self._who = first[0].row.page if first else ""

    def _look_at(self, view: str, who: str = "") -> None:
        """With `who`, at that student's answer alone."""
        self.desk.refresh()
        self._open(view)
        if who:
            self._who, self._is_alone = who, True

    def _filter(self, section: str = "", hide: str = "") -> None:
        self._hides_names = bool(hide)
        if section != self._section:
            self._section = section
            self._open(self._view)

    def _move(self, by: str) -> None:
        if piles := self._piles(self._view):
            place = ((self._place(piles) or 0) + int(by)) % len(piles)
            self._who, self._is_alone = piles[place][0].row.page, False

    def _find(self, name: str) -> None:
        names = self.desk.plan.names
        labels = names.labels[: names.hand_ins]
        partly = [label for label in labels if squeezed(name) in squeezed(label)]
        if partly and not names.fitting(name):
            if partly[1:]:
                raise SudokuError(f"“{name}” fits several students: {'; '.join(partly[:10])}.")
            name = partly[0]
        if (who := names.find(name.strip())) is None:
            raise SudokuError(f"{name} has no hand-in here.")
        paper = self.desk.papers[who]
        if all(other is not paper for other in self._papers):
            self._section = ""
        is_question = self._view in self.desk.most and paper.is_markable
        self._look_at(self._view if is_question else STUDENTS, paper.row.page)

    def _mark(self, points: str = "", words: str = "", ids: Sequence[str] = ()) -> str:
        item, pile, first = self._view, self._pile, self._pile[0]
        if self.desk.written.get(item) and not points.strip():
            raise SudokuError("Press an item's number, or P to type the points. Then press Enter.")
        self.desk.give(pile, item, points, words, ids)
        keys = {paper.row.page for paper in pile}
        saved = [paper for paper in self.desk.papers if paper.row.page in keys]
        if in_doubt := [paper for paper in saved if paper.doubts_about(item)]:
            self._who = in_doubt[0].row.page
            return "Saved, but this answer has been marked or changed meanwhile. Mark it once more."
        said = f"Saved {f'{points} for ' if points else ''}{plural(len(pile), 'answer')}."
        if not first.awaits(item):
            if not self._is_alone:
                self._move("1")
            return said
        piles = self._piles(item)
        place = self._place(piles) or 0
        waiting = [one[0] for one in piles[place:] + piles[:place] if one[0].awaits(item)]
        if not waiting:
            self._open(FINISH)
            return f"{said} Every answer to {item} is marked."
        # Two markers who have met at one answer would meet at the next one too.
        has_met = len({mark.line.path for p in saved for mark in p.lines if mark.item == item}) > 1
        self._who, self._is_alone = waiting[len(waiting) // 2 if has_met else 0].row.page, False
        return said

    def _settle(self, item: str, points: str = "", words: str = "", ids: Sequence[str] = ()) -> str:
        label, place = self._pile[0].row.label, self._place(self._piles(self._view)) or 0
        self.desk.give(self._pile, item, points, words, ids)
        piles = self._piles(self._view)
        if piles and self._place(piles) is None:
            self._who = piles[place % len(piles)][0].row.page
        return f"Saved for {label}." if points or words else f"Took back {item} for {label}."

    def _change_rubric(
        self, points: str = "", comment: str = "", version: str = "", **draft: Any
    ) -> str:
        choice = self.desk.save_choice(self._view, version, points, comment)
        if version:
            count = sum(choice.id in m.rubric for paper in self.desk.papers for m in paper.marks)
            return f"Changed the item, and with it {plural(count, 'mark')}."
        self._draft = [*draft.get("ids", ()), choice.id], draft.get("words", "")
        return "Added the item. Enter gives it to this answer."

    def _update(self, replace: str = "") -> str:
        self._report = self.desk.update([replace] if replace else [])
        self._open(FINISH)
        return "The totals, the gradebook and the feedback are up to date."

    def _draw(self, said: str) -> None:
        desk, view, piles = self.desk, self._view, self._piles(self._view)
        place = self._place(piles) or 0
        pile = piles[place] if piles else []
        own = [paper for paper in pile if paper.row.page == self._who] or pile[:1]
        self._pile = own if self._is_alone else pile
        self._who = own[0].row.page if own else ""
        html = render(
            "desk.html",
            desk=desk,
            view=view,
            tabs=(FLAGS, STUDENTS, FINISH),
            left={item: self._left(item) for item in desk.written},
            flagged=len(self._piles(FLAGS)),
            section=self._section,
            hide=self._hides_names,
            report=self._report,
            place=place + 1,
            count=len(piles),
            pile=self._pile,
            **(self._about(own[0]) if own else {"paper": None}),
        )
        hidden = self._names_of(own[0]) if own and self._hides_names and view in desk.most else []
        turn = self.page.get("turn", 0) + 1  # so that the script hears even when nothing changes
        self.page = {"html": html, "said": said, "hidden": hidden, "turn": turn}

    def _about(self, paper: Paper) -> dict[str, object]:
        """What the templates need to show one student's work."""
        plan, item = self.desk.plan, self._view
        course, lesson = plan.job.course, plan.lesson
        feedback = Feedback(course, paper.row, paper.work)
        values: dict[str, object] = {"paper": paper, "feedback": feedback, "draft": self._draft}
        if cell := questions(course, lesson).get(item):
            values["question"] = question_text(course, lesson, item)
            values["guide"] = cell.metadata.get("answer", "")
        elif item not in self.desk.most:
            doubts = paper.row.doubts
            values["to_keep"] = [m for m in paper.marks if paper.doubts_about(m.item)]
            values["to_give"] = {f.item for f in doubts if not isinstance(f, MarkInDoubt)}
            values["may_send"] = any(isinstance(flag, OtherMark) for flag in doubts)
            values["in_gradebook"] = self._in_gradebook(paper.row)
            values["owners"] = Matcher(plan.roster).owners if plan.roster else list
            values["missing"] = plan.missing([other.row for other in self.desk.papers])
        return values

    def _in_gradebook(self, row: Row) -> float | None:
        """The mark that somebody else has put in one student's cell, in the lesson's points."""
        roster = self.desk.plan.roster
        if not roster or not row.kept or row.places[1:]:
            return None
        mark = roster.mark_in(row.kept[0])
        return round(mark * row.max_score / roster.most, 2) if mark and roster.most else mark

    def _names_of(self, paper: Paper) -> list[str]:
        """For the script to blot out of the student's own text."""
        names, roster = [paper.row.person.name], self.desk.plan.roster
        for place in paper.row.places if roster else ():
            assert roster
            names += [roster.name(place), *roster.identifiers(place)]
        return names
