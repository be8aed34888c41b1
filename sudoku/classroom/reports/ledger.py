"""What a folder of results has sent to the gradebook, and what has arrived there.

No run can see an upload. So a mark has been returned when the teacher's export shows it, and a
run's feedback has when all of that run's marks have.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from sudoku.classroom.flags import Flag
from sudoku.classroom.reports.folder import FILLED, read_record, write_record
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.roster import Roster
from sudoku.classroom.reports.upload import Marks
from sudoku.fingerprints import fingerprint
from sudoku.words import plural

LEDGER = ".sudoku-sent"


class Ledger:
    """A cell is ours if it holds the mark that we sent last, or the one that this replaced."""

    def __init__(self, out: Path, roster: Roster, lesson: str) -> None:
        record = read_record(out / LEDGER)
        self._roster, self._lesson = roster, lesson
        self._ours: dict[str, list[float | None]] = record.get("cells", {})
        self._runs: list[dict[str, list[str]]] = record.get("runs", [])  # marks and feedback

    def _key(self, place: int) -> str:
        roster = self._roster
        who = roster.students[place] or " ".join(roster.identifiers(place))
        return fingerprint(f"{self._lesson} {who}")

    def checked(self, row: Row, label: str, is_told: bool, before: float | None) -> Row:
        """The row, with a flag for each cell that somebody else has put another mark in.

        `is_told` to replace any mark, it has none. `before` is a score sent with no ledger.
        """
        roster, mark = self._roster, row.scaled(self._roster.most)
        also = None if before is None else replace(row, score=before).scaled(roster.most)
        cells = {p: roster.mark_in(p) for p in row.places if not roster.left_alone(p)}
        ours = {place: (None, mark, also, *self._ours.get(self._key(place), ())) for place in cells}
        kept = tuple(place for place in cells if cells[place] not in ours[place])
        if row.is_withheld or is_told or not kept:
            return row
        step = f'To send {mark:g} in its place, grade again with --replace "{label}".'
        flags = (
            Flag(
                f"For {roster.name(place)}, the gradebook has {cells[place]:g}, which is not the "
                "mark that was last sent from this folder.",
                f"None, if that is right. {step}",
                withhold=len(kept) == len(cells),
            )
            for place in kept
        )
        return replace(row, flags=(*row.flags, *flags), kept=kept)

    def _lines(self, marks: Marks) -> set[str]:
        return {f"{self._key(p)} {row.scaled(self._roster.most):g}" for p, row in marks.items()}

    def returned(self, new: Marks) -> set[str]:
        """The feedback, by its codes, that went with marks which are all in the gradebook now."""
        waiting = self._lines(new)
        arrived = (run for run in self._runs if run["marks"] and waiting.isdisjoint(run["marks"]))
        return {code for run in arrived for code in run["feedback"]}

    def about(self, new: Marks) -> Iterator[str]:
        again = self._lines(new) & {line for run in self._runs for line in run["marks"]}
        if again and self._roster.system:
            yield (
                f"{plural(len(again), 'mark was', 'marks were')} in an earlier {FILLED} too, and "
                "the export does not show that it was imported. If it was, export the gradebook "
                "again and grade with that, so that only what is new goes back."
            )

    def write(self, results: Path, marks: Marks, new: Marks, feedback: Collection[str]) -> None:
        roster = self._roster
        cells: Mapping[str, list[float | None]] = {
            self._key(place): [roster.mark_in(place), row.scaled(roster.most)]
            for place, row in marks.items()
        }
        run = {"marks": sorted(self._lines(new)), "feedback": sorted(feedback)}
        runs = [*(earlier for earlier in self._runs if earlier != run), run]
        write_record(results / LEDGER, {"cells": {**self._ours, **cells}, "runs": runs})
