"""A page for each student about the code that they handed in, and the key to all the pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import Any

from sudoku.checking import Exercise
from sudoku.checking.exercise import cases_of
from sudoku.classroom.flags import ADJUSTMENT
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.isolation.remote import RemoteSubject
from sudoku.classroom.isolation.sandbox import ProcessLost, Sandbox
from sudoku.classroom.reports.history import work_codes
from sudoku.classroom.reports.marks_file import HEADER
from sudoku.classroom.reports.table import as_csv
from sudoku.course import QUIZ, Course
from sudoku.files import Files
from sudoku.geometry import peers, positions
from sudoku.publish.quiz_seats import Seat
from sudoku.publish.templating import render
from sudoku.questions.model import Dice
from sudoku.questions.own_code import CannotAsk, Worksheet, with_change, worksheet
from sudoku.running.variables import is_board

CASES = 10  # tried for each answer
BLANKS = 45  # the most on a board, as in an easy puzzle
PAGES, MARKS = ("own_code_quiz.html", "own_code_key.html"), "own_code_marks.csv"


@dataclass(frozen=True)
class Page:
    """`problem` says why there is no `sheet`. `work` is the hand-in's code in a marks file."""

    seat: Seat
    file: str = ""
    work: str = ""
    sheet: Worksheet | None = None
    problem: str = "No hand-in was matched to this student."


def own_code_files(title: str, pages: Sequence[Page], points: float) -> Files:
    """A quiz that has no `points` of its own can only adjust the assignment's mark."""
    item, about = QUIZ if points else ADJUSTMENT, {"title": title, "subject": "Your own code"}
    works = {page.seat.label: page.work for page in pages if page.work}  # a group has one line
    lines: list[Any] = [[who, item, "", "", points or "", work] for who, work in works.items()]
    files = {name: render(name, pages=pages, **about) for name in PAGES}
    return files | {MARKS: as_csv([HEADER, *lines])}


def page_for(
    course: Course, seat: Seat, chosen: ChosenFile, lesson: str, seed: int, sandbox: Sandbox
) -> Page:
    """Ask about the answer that makes the best questions. It need not be a right answer."""
    page, lesson = Page(seat, chosen.file, work_codes(chosen, (), ())[""]), lesson or chosen.lesson
    if not chosen.work or not lesson:
        return replace(page, problem=chosen.problem or "It answers no exercise.")
    dice = Dice(f"{seed} {seat.student}")
    for forgiving in False, True:  # as the grader does, so that one slip does not hide a class
        with closing(
            RemoteSubject(course, chosen.work, lesson, seed, sandbox, forgiving)
        ) as subject:
            sheets, reasons = _sheets(subject, course.in_lesson(lesson), seed, dice)
        if sheets:
            return replace(page, sheet=max(sheets, key=_worth), problem="")
        if reasons and not subject.failures:
            break
    why = " ".join(sorted(reasons)) or f"It has no answer to lesson {lesson} that runs."
    return replace(page, problem=why)


def _sheets(
    subject: RemoteSubject, exercises: list[Exercise], seed: int, dice: Dice
) -> tuple[list[Worksheet], list[str]]:
    """One for each answer, up to the first that has all we want, and why the others have none."""
    sheets, reasons = [], []
    for exercise in dice.shuffled(exercises):
        try:
            if subject.profile(exercise, ()).kind == "written":
                sheets.append(_sheet(subject, exercise, seed, dice))
        except CannotAsk as reason:
            reasons.append(f"`{exercise.name}` {reason}.")
        except (ProcessLost, AttributeError, LookupError, SyntaxError, TypeError, ValueError):
            # It hung, or what came back from it was not a recording.
            reasons.append(f"`{exercise.name}` could not be recorded.")
        if sheets and all(_worth(sheets[-1])):
            break
    return sheets, reasons


def _worth(sheet: Worksheet) -> tuple[bool, ...]:
    return sheet.is_fair, bool(sheet.change), len(sheet.questions) > 2


def _sheet(subject: RemoteSubject, exercise: Exercise, seed: int, dice: Dice) -> Worksheet:
    """One of two fair cases with different results, so that neither result is a good guess."""
    found: dict[tuple[bool, str], tuple[Worksheet, Any]] = {}
    reason = CannotAsk()
    for args in islice(_calls(exercise, seed, dice), CASES):
        try:
            sheet = worksheet(exercise.name, *subject.record(exercise, args), exercise.blank)
            found.setdefault((sheet.is_fair, sheet.questions[-1][1]), (sheet, args))
        except CannotAsk as error:
            reason = error
        if len(fair := [pair for pair in found.values() if pair[0].is_fair]) == 2:
            break
    if not found:
        raise reason
    sheet, args = dice.pick(fair or found.values())
    sheet = replace(sheet, is_fair=len(fair) == 2)
    with suppress(ProcessLost):  # a change may hang where the answer does not
        return with_change(sheet, lambda source: subject.record(exercise, args, source)[0], dice)
    return sheet


def _calls(exercise: Exercise, seed: int, dice: Dice) -> Iterator[tuple[Any, ...]]:
    """Arguments that give each right result in turn, from the crowded cases last."""
    by_result, blank = defaultdict(list), exercise.blank
    # An odd seed, because the student has met the cases of seed 0 in check().
    cases = dice.shuffled(cases_of(exercise, 2 * seed + 1))
    for case in sorted(cases, key=lambda case: any(_is_crowded(a, blank) for a in case.args)):
        by_result[repr(case.expected)].append(case)
    for case in filter(None, chain(*zip_longest(*dice.shuffled(by_result.values())))):
        luck = str(dice.roll(0, 10**9))  # the same for each board, so that equal ones stay equal
        yield tuple(_filled(a, blank, Dice(luck)) if is_board(a) else a for a in case.args)


def _is_crowded(arg: Any, blank: object) -> bool:
    return sum(row.count(blank) for row in arg) < 20 if is_board(arg) else len(repr(arg)) > 100


def _filled(board: Any, blank: object, dice: Dice) -> Any:
    """A check's board is nearly empty, so that its fault stands out. Add digits that hide it."""
    rows = [list(row) for row in board]
    blanks = [(r, c) for r, c in positions() if len(rows) == 9 and rows[r][c] == blank]
    for r, c in dice.shuffled(blanks)[BLANKS:]:
        free = [d for d in range(1, 10) if all(rows[y][x] != d for y, x in peers((r, c)))]
        rows[r][c] = dice.pick(free or [blank])
    return rows if blanks[BLANKS:] else board
