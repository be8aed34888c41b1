"""What a folder of results has sent to the gradebook, and what has arrived there.

No run can see an upload. So a mark has been returned when the teacher's export shows it, and a
run's feedback has when all of that run's marks have.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from sudoku.classroom.flags import Flag, OtherMark
from sudoku.classroom.reports.folder import FILLED, read_record, write_record
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.roster import Roster
from sudoku.classroom.reports.upload import Marks
from sudoku.course.fingerprints import fingerprint
from sudoku.words import plural

LEDGER = ".sudoku-sent"


class Ledger:
    """A cell is ours if it holds the mark that we sent last, or the one that this replaced."""

    def __init__(self, out: Path, roster: Roster, lesson: str) -> None:
        record = read_record(out / LEDGER)
        self.roster, self._lesson = roster, lesson
        self._ours: dict[str, list[float | None]] = record.get("cells", {})
        self._filled = set(record.get("filled", ()))  # cells that an export has had a mark in
        self._runs: list[dict[str, list[str]]] = record.get("runs", [])  # marks and feedback

    def _key(self, place: int) -> str:
        roster = self.roster
        who = roster.students[place] or " ".join(roster.identifiers(place))
        return fingerprint(f"{self._lesson} {who}")

    def checked(self, row: Row, may_replace: bool, before: float | None) -> Row:
        """The row, with a flag for each cell that somebody else has put another mark in.

        With `may_replace`, as after --replace, there is no flag. `before` is the score in results
        that kept no ledger, which is taken to have been sent.
        """
        roster, mark = self.roster, row.scaled(self.roster.most)
        cells = {p: roster.mark_in(p) for p in row.places if not roster.left_alone(p)}
        ours = {mark, mark if before is None else replace(row, score=before).scaled(roster.most)}
        kept = tuple(p for p, cell in cells.items() if cell not in ours and not self._is_ours(p))
        if row.is_withheld or may_replace or not kept:
            return row
        label = row.label if re.fullmatch(r"[\w ,.()'-]+", row.label) else "STUDENT"  # for a shell
        step = f'To send {mark:g}, use `sudoku mark`, or grade again with --replace "{label}".'
        flags = (self._flag(place, step, withhold=len(kept) == len(cells)) for place in kept)
        return replace(row, flags=(*row.flags, *flags), kept=kept)

    def _is_ours(self, place: int) -> bool:
        cell, key = self.roster.mark_in(place), self._key(place)
        return key not in self._filled if cell is None else cell in self._ours.get(key, ())

    def _flag(self, place: int, step: str, withhold: bool) -> Flag:
        name, cell = self.roster.name(place), self.roster.mark_in(place)
        if cell is None:
            reason = f"For {name}, this export has no mark, but another has had one."
            return OtherMark(reason, f"If this export is old, export again. {step}", withhold)
        reason = (
            f"For {name}, the gradebook has {cell:g}, which this folder's last run did not send."
        )
        return OtherMark(reason, f"If that is right, keep it in `sudoku mark`. {step}", withhold)

    def _lines(self, marks: Marks) -> set[str]:
        return {f"{self._key(p)} {row.scaled(self.roster.most):g}" for p, row in marks.items()}

    def returned(self, new: Marks) -> set[str]:
        """The feedback, by its codes, that went with marks which are all in the gradebook now."""
        waiting = self._lines(new)
        arrived = (run for run in self._runs if run["marks"] and waiting.isdisjoint(run["marks"]))
        return {code for run in arrived for code in run["feedback"]}

    def about(self, new: Marks) -> Iterator[str]:
        sent = {line for run in self._runs for line in run["marks"]}
        again = [self.roster.name(p) for p, row in new.items() if self._lines({p: row}) <= sent]
        if again and self.roster.system:
            whom = plural(len(again), "student") if again[3:] else "; ".join(again)
            yield (
                f"If you have already imported an earlier {FILLED}, export the gradebook again and "
                f"update the results. Until then, this one repeats its marks for {whom}."
            )

    def write(self, results: Path, marks: Marks, new: Marks, feedback: Collection[str]) -> None:
        roster = self.roster
        cells: Mapping[str, list[float | None]] = {
            self._key(place): [roster.mark_in(place), row.scaled(roster.most)]
            for place, row in marks.items()
        }
        run = {"marks": sorted(self._lines(new)), "feedback": sorted(feedback)}
        runs = [*(earlier for earlier in self._runs if earlier != run), run]
        filled = {self._key(p) for p in roster.students if roster.mark_in(p) is not None}
        record = {"cells": {**self._ours, **cells}, "runs": runs}
        record["filled"] = sorted(self._filled - cells.keys() | filled)
        write_record(results / LEDGER, record)
