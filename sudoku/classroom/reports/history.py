"""Notice a mark that was given to work which has since been handed in again."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sudoku.classroom.flags import OWNER, Flag, MarkInDoubt
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.reports.folder import read_record, write_record
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.marks import HandMark
from sudoku.course.fingerprints import fingerprint
from sudoku.course.staging import write_files
from sudoku.course.writing import WrittenAnswer
from sudoku.errors import SudokuError

HISTORY = ".sudoku-marked"
_HAND_INS = "hand-ins"  # the key, after a student's, of all their hand-ins that runs have seen
_EITHER = "?"  # in place of a code, where the teacher may have read either of two hand-ins


def work_codes(
    chosen: ChosenFile, writings: Sequence[WrittenAnswer], written: Iterable[str]
) -> dict[str, str]:
    """A code for each written answer, and under "" for the whole work.

    A code is "w", a fingerprint of the answer, "-" and a fingerprint of the whole hand-in. The "w"
    stops a spreadsheet from reading it as a number or a date.
    """
    work = chosen.work
    texts = [*(c.source for c in work.cells), *work.modules.values()] if work else []
    texts += [picture for writing in writings for picture in writing.pictures]
    whole = fingerprint("\n".join(texts) or chosen.file)[:6]
    said = {w.name: "\n".join([w.answer, *w.pictures]) for w in writings if w.name and w.answer}
    answers = {name: fingerprint(text)[:6] for name, text in said.items()}
    return {name: f"w{answers.get(name, whole)}-{whole}" for name in ("", *written)}


class History:
    """Which work each mark was given to, for the lines that do not say.

    A new line is for the work that the last run showed. The record is kept with the results, and
    also beside the marks files, since the next download's results may go somewhere else.
    """

    def __init__(self, out: Path, marks_files: Sequence[Path]) -> None:
        self._folders = [path.parent for path in marks_files]
        self.assumed = 0  # lines of which nothing is known, and which are taken to be up to date
        self._given: dict[str, str] = {}
        self._old: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        for folder in (out, *self._folders):
            self._old |= read_record(folder / HISTORY)

    def flags(self, row: Row, marks: Sequence[HandMark], is_again: bool) -> Iterator[Flag]:
        """`is_again` if the download shows an earlier hand-in."""
        who, codes = row.who, row.codes
        marks = [mark for mark in marks if mark.points is not None or mark.comment]
        parts = [mark.item if mark.item in codes else "" for mark in marks]
        for part, now in codes.items():
            key = fingerprint(f"{who} {part}")
            self._shown[key] = now if part in parts or self._old.get(key, now) == now else _EITHER
        for part, mark in zip(parts, marks, strict=True):
            key = fingerprint(f"{who} {mark.item} {mark.points} {mark.comment}")
            now, shown = codes[part], self._old.get(fingerprint(f"{who} {part}"))
            then = mark.work or self._old.get(key) or shown
            if not then:
                self.assumed += 1
                then = _EITHER if is_again else now
            if not mark.work:
                self._given[key] = then
            given = f"The mark for `{mark.item}` ({mark.line.place})"
            step = "Check it in `sudoku mark`."
            if not mark.line.cells["time"]:  # so the line is not from the screen
                step += f" In a spreadsheet, put {now} in that line's `work`."
            if then == _EITHER:
                reason = f"{given} does not say which hand-in it is for."
                yield MarkInDoubt(reason, step, False, mark.item)
            elif then.rpartition("-")[2] != now.rpartition("-")[2]:
                reason = f"{given} is for work that has been handed in again."
                if then.partition("-")[0] == now.partition("-")[0]:
                    yield MarkInDoubt(f"{reason} That answer is the same.", step, False, mark.item)
                else:
                    counts = mark.points is not None or mark.item == OWNER
                    yield MarkInDoubt(reason, step, counts, mark.item)

    def has_seen(self, row: Row) -> bool:
        """Whether an earlier run showed this very work."""
        seen = (self._old.get(fingerprint(f"{row.who} {part}"), "") for part in ("", _HAND_INS))
        return any(row.code() in text for text in seen)

    def is_out_of_date(self, row: Row, order: int, forget: bool) -> bool:
        """Whether an earlier run saw a later hand-in. `order` is 0 if the download has none."""
        key, now = fingerprint(f"{row.who} {_HAND_INS}"), f"{order}:{row.code()}"
        seen = [] if forget else self._old.get(key, "").split()
        if now in seen[:-1] or any(0 < order < int(one.partition(":")[0]) for one in seen):
            return True
        self._shown[key] = " ".join(dict.fromkeys([*seen, now]))
        return False

    def write(self, results: Path) -> None:
        write_record(results / HISTORY, self._old | self._shown | self._given)
        for folder in self._folders if self._given else ():
            with suppress(SudokuError):  # the folder may be read-only, and the results have a copy
                record = read_record(folder / HISTORY) | self._given
                write_files(folder, {HISTORY: json.dumps(record, sort_keys=True).encode()})
