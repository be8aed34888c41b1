"""From the checker's marks to the final one: written answers, overrides, adjustment, lateness."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sudoku.classroom.flags import (
    ADJUSTMENT,
    COMMENT,
    LATE,
    RELEASE,
    TOTAL,
    AwaitingMarks,
    Flag,
    MarkInDoubt,
    Settled,
)
from sudoku.classroom.reports.gradebook import Entry, Row
from sudoku.classroom.reports.marks import HandMark
from sudoku.classroom.reports.table import read_number
from sudoku.course.late import Lateness

_SETTLE = f"In `sudoku mark` or a marks file, give `{LATE}` the points to take off, or 0."
_RELEASED = "None: your marks file has settled this."
_CHOOSE = "Choose in `sudoku mark`, or put every earlier mark in a column headed `replaces`."
_UNMARKED = AwaitingMarks(
    "A written answer has points, and has not been marked.",
    "Mark it in `sudoku mark`, or in a marks file.",
    withhold=True,
)


def final_row(
    row: Row, marks: Sequence[HandMark], written: Mapping[str, float], lateness: Lateness
) -> Row:
    """`row` has the checker's marks, and the flags about the file and the run, which may be lifted.

    `written` has the points of each written answer, or 0 for one that has none.
    """
    given = {mark.item: mark.points for mark in marks if mark.points is not None}

    def entry(item: str, points: float | None, most: float = 0, why: str = "") -> Entry:
        comments = dict.fromkeys([why, *(mark.comment for mark in marks if mark.item == item)])
        return Entry(item, points, most, "\n\n".join(filter(None, comments)))

    exercises = tuple(replace(m, score=given[m.name]) if m.name in given else m for m in row.marks)
    most = row.max_score + sum(written.values())
    penalty = given.get(LATE, 0 if TOTAL in given else round(most * lateness.percent / 100, 2))
    why = (
        f"{lateness.words}: {lateness.percent:g}% of {most:g}."
        if penalty and not row.problem
        else ""
    )
    entries = [
        *(entry(mark.name, given.get(mark.name)) for mark in row.marks),
        *(entry(name, given.get(name), points) for name, points in written.items()),
        entry(ADJUSTMENT, given.get(ADJUSTMENT) or None),
        entry(LATE, -penalty or None, why="" if LATE in given else why),
        entry(TOTAL, given.get(TOTAL)),
        entry(COMMENT, None),
    ]
    added = sum(mark.score for mark in exercises) + sum(given.get(name, 0) for name in written)
    score = given.get(TOTAL, min(most, max(0, added + given.get(ADJUSTMENT, 0) - penalty)))

    # A doubt does not say which exercises it touches, so each one that lost points needs a mark.
    lost = {mark.name for mark in row.marks if mark.score < mark.max_score}
    is_released = TOTAL in given or bool(lost and lost <= given.keys())
    is_released |= given.get(RELEASE) == row.score and not row.problem
    flags = [replace(flag, item=TOTAL if row.problem else RELEASE) for flag in row.flags]
    if is_released:
        flags = [
            Settled(flag.reason, _RELEASED, False) if flag.withhold or RELEASE in given else flag
            for flag in flags
        ]
    out_of = {mark.name: mark.max_score for mark in row.marks} | {**written, TOTAL: most}
    flags += _on_another_scale(marks, out_of)
    flags += _clashes([mark for mark in marks if mark.points is not None])
    if TOTAL not in given and (is_released or not row.problem):
        if lateness.doubt and LATE not in given:
            flags.append(Flag(lateness.doubt, _SETTLE, True, LATE))
        if any(points and name not in given for name, points in written.items()):
            flags.append(_UNMARKED)
    return replace(
        row,
        person=replace(row.person, late=lateness.is_late),
        score=round(score, 2),
        max_score=most,
        marks=exercises,
        problem="" if is_released else row.problem,
        flags=tuple(flags),
        entries=tuple(e for e in entries if e.points is not None or e.max_score or e.comment),
    )


def _on_another_scale(marks: Sequence[HandMark], out_of: Mapping[str, float]) -> Iterator[Flag]:
    for mark in (mark for mark in marks if mark.points is not None and mark.item in out_of):
        then, now = read_number(mark.line.cells["out_of"]), out_of[mark.item]
        if then and then != round(now, 2):
            given = f"`{mark.item}` was marked out of {then:g} ({mark.line.place})"
            reason = f"{given}, and is now out of {now:g}."
            step = "Mark it again in `sudoku mark`, or correct `points` and `out_of` in that file."
            yield MarkInDoubt(reason, step, True, mark.item)


def _clashes(marks: Sequence[HandMark]) -> Iterator[Flag]:
    for item in dict.fromkeys(mark.item for mark in marks):
        own = {mark.points: mark.line.place for mark in marks if mark.item == item}
        if len(own) > 1:
            each = ", and ".join(f"{points:g} in {place}" for points, place in own.items())
            yield MarkInDoubt(f"The marks for `{item}` clash: {each}.", _CHOOSE, True, item)
        if item in (ADJUSTMENT, LATE) and any(own) and any(mark.item == TOTAL for mark in marks):
            reason = f"`{item}` ({min(own.values())}) clashes with `{TOTAL}`, which is final."
            yield Flag(reason, "Take one of them out.", True)
