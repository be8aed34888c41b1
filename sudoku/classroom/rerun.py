"""Stop a run that would lose an earlier one's results, or use its marks for other work."""

from collections.abc import Collection, Sequence
from pathlib import Path

from sudoku.classroom.job import FRESH, OPTIONS, Job, all_marks, last_options
from sudoku.classroom.reports.folder import GRADES
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.matching import NOT_COUNTED, Match
from sudoku.classroom.reports.unit import Line, read_results, students_with_work
from sudoku.errors import SudokuError


def refuse_another_lesson(job: Job, lesson: str) -> None:
    """Last week's marks files and column must not be used for this week's download."""
    options, earlier = job.options, job.last.lesson
    if earlier and earlier != lesson and (options.marks or options.column or not options.lesson):
        raise SudokuError(
            f"{job.out} holds the results of lesson {earlier}, and this is lesson {lesson}, so "
            "nothing was changed. Give another folder with --out, or add "
            f"--lesson {earlier} if it is the same assignment. {FRESH}"
        )


def refuse_second_folder(job: Job, students: Collection[str]) -> None:
    """A download with a new name must not lose the marks that were given under its old one."""
    mine = {path.resolve() for path in (*job.options.marks, job.options.course) if path}
    for out in (record.parent for folder in job.near for record in folder.glob(f"*/{OPTIONS}")):
        last = last_options(out)
        theirs = {path.resolve() for path in (*all_marks(out, *last.marks), last.course) if path}
        if theirs - mine and any(line.who in students for line in _results_in(out)):
            raise SudokuError(
                f"{out} has these students' results for this lesson, made with marks or a course "
                f'file that this run lacks. To go on with them, add --out "{out}". {FRESH}'
            )


def refuse_another_download(job: Job, lesson: str) -> None:
    """For a download that has none of the last run's work.

    A class of one or two is let through, since all of them may have handed in again.
    """
    if job.options.roster and job.last.lesson == lesson and len(_results_in(job.out)) > 2:
        raise SudokuError(
            f"This download has none of the hand-ins that {job.out} was made from, so nothing was "
            "changed. For late work, download the whole class again. For another assignment, give "
            f"another folder with --out. {FRESH}"
        )


def refuse_another_roster(job: Job, matches: Sequence[Match]) -> None:
    """Next week's worksheet, saved over this week's, would show the class as having no work."""
    found = [(*match.places, *match.claims) for match in matches if NOT_COUNTED not in match.flags]
    half = len(matches) / 2
    if job.fresh or found.count(()) <= half:
        return
    if students_with_work(job.out) - len({row for rows in found for row in rows}) > half:
        raise SudokuError(
            f"Most of the hand-ins fit nobody in {job.options.roster}, though they did when "
            f"{job.out} was made, so nothing was changed. It may be another assignment's worksheet "
            f"or another class's list. Download the right one, and give it with --roster. {FRESH}"
        )


def refuse_changed_marks(job: Job, unchanged: Sequence[Row]) -> None:
    """With no record of the options, only a changed mark can show that one has been forgotten."""
    before = {} if job.fresh else unrecorded_scores(job.out)
    for row in unchanged:
        if before.get(row.who, row.score) != row.score:
            raise SudokuError(
                f"{row.person.name} has {before[row.who]:g} in {job.out}, and would now get "
                f"{row.score:g} for the same work, so nothing was changed. An earlier release "
                "wrote that folder, and did not record its options. Give the same --course, "
                "--marks and --seed as then. If you have, the checker has changed, as by giving "
                "part marks. Add --fresh to accept its new marks."
            )


def unrecorded_scores(out: Path) -> dict[str, float]:
    """The final marks in results from a release that kept no record, by lesson and student."""
    lines = [] if (out / OPTIONS).exists() else _results_in(out)
    return {line.who: line.score for line in lines if not isinstance(line.score, str)}


def _results_in(out: Path) -> list[Line]:
    return list(read_results(out / GRADES)) if (out / GRADES).is_file() else []
