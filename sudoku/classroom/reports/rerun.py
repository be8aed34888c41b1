"""A folder of results remembers how it was made, so that a forgotten option changes no mark."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sudoku.classroom.reports.folder import (
    GRADES,
    MARKERS,
    markers_files,
    marks_files,
    read_record,
    write_record,
)
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.marks import has_marks, marked_items
from sudoku.classroom.reports.rubric import SUFFIX
from sudoku.classroom.reports.unit import read_results
from sudoku.errors import SudokuError

OPTIONS = ".sudoku-options"
FRESH = "To use only the options that you give now, grade with --fresh."

_PATHS = "course", "exercises", "roster", "marks", "home", "set_aside"
_STORED = *_PATHS, "column", "seed", "lesson", "items", "digest"


@dataclass(frozen=True)
class Options:
    """The options that can change a mark or where it goes. None is for one that is not given."""

    course: Path | None = None
    exercises: tuple[Path, ...] = ()
    roster: Path | None = None
    column: str | None = None
    marks: tuple[Path, ...] = ()
    seed: int | None = None
    lesson: str | None = None
    home: Path = Path()  # where the first run looked for course.toml
    set_aside: tuple[Path, ...] = ()  # marks files that the teacher has replaced
    items: tuple[list[str], ...] = ()  # what each of the marks files was about
    digest: str = ""  # of the teacher's files, as they were read
    earlier_lesson: str = ""  # the lesson that the remembered options belong to
    remembered: tuple[object, ...] = ()  # the values that come from the last run

    def __iter__(self) -> Iterator[tuple[str, object]]:
        """Each one that is in force, once for each of its values."""
        for name in ("course", "exercises", "roster", "column", "marks", "seed"):
            value = getattr(self, name)
            yield from ((name, v) for v in (value if type(value) is tuple else [value]) if v)

    @property
    def words(self) -> list[str]:
        return [
            f"--{name} {value}{' (as last time)' if value in self.remembered else ''}"
            for name, value in self
        ]

    def rubrics(self, out: Path) -> list[Path]:
        """The files of rubric items: the screen's, and any that lie beside a marks file."""
        folders = {folder.resolve() for folder in (out / MARKERS, *(p.parent for p in self.marks))}
        return sorted(path for folder in folders for path in folder.glob(f"[!.]*{SUFFIX}"))


def as_before(given: Options, out: Path, fresh: bool) -> Options:
    """What is given, and for the rest what the last run into `out` had. Marks files add up."""
    last = Options(set_aside=_filled_in(out)) if fresh else _read(out)
    added = _without(given.marks, last.marks)
    earlier = _without(_marks_in_force(last, out), given.marks)
    replaceable = _without(earlier, markers_files(out))
    replaced = tuple(path for path in replaceable if _is_replaced(path, added, last))
    options = Options(
        course=given.course or last.course,
        exercises=given.exercises or last.exercises,
        roster=given.roster or last.roster,
        column=given.column or last.column,
        marks=(*_without(earlier, replaced), *given.marks),
        seed=last.seed if given.seed is None else given.seed,
        lesson=given.lesson,
        home=last.home,
        digest=last.digest,
        set_aside=_without((*last.set_aside, *replaced), given.marks),
    )
    remembered = {*options} & {*last} - {*given}
    for name, value in options:
        if (name, value) in remembered and isinstance(value, Path) and not value.is_file():
            raise SudokuError(
                f"{out} was made with --{name} {value}, which has gone, so nothing was changed. "
                f"Put it back, or give it again with --{name}. {FRESH}"
            )
    if not given.lesson or (options.marks, options.column) != (given.marks, given.column):
        options = replace(options, earlier_lesson=last.lesson or "")
    return replace(options, remembered=tuple(value for _, value in remembered))


def _filled_in(out: Path) -> tuple[Path, ...]:
    return tuple(filter(has_marks, marks_files(out)))


def _marks_in_force(last: Options, out: Path) -> tuple[Path, ...]:
    """The last run's marks files, the starting copies that are filled in, and the screen's."""
    new = *_without(_filled_in(out), last.set_aside), *markers_files(out)
    return *last.marks, *_without(new, last.marks)


def _without(paths: Sequence[Path], others: Sequence[Path]) -> tuple[Path, ...]:
    known = {path.resolve() for path in others}
    return tuple(path for path in paths if path.resolve() not in known)


def _is_replaced(path: Path, added: Sequence[Path], last: Options) -> bool:
    """True if the `added` files have a line for each line of this one, as after it is renamed."""
    if not added:
        return False
    items = marked_items(path) if path.is_file() else last.items[last.marks.index(path)]
    return {*items} <= {item for other in added for item in marked_items(other)}


def _relative(path: Path, start: Path) -> str:
    """So that a term's folder can be moved. Windows has no such path to another drive."""
    path, start = path.resolve(), start.resolve()
    return Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()


def _read(out: Path) -> Options:
    def loaded(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(loaded, value))
        return value and Path(_relative(out.resolve() / value, Path()))

    record = read_record(out / OPTIONS)
    return Options(
        **{k: loaded(v) if k in _PATHS else v for k, v in record.items() if k in _STORED}
    )


def remember(options: Options, out: Path, results: Path) -> None:
    """`results` is where the new files for `out` are being written."""

    def stored(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(stored, value))
        return _relative(value, out) if isinstance(value, Path) else value

    options = replace(options, items=tuple(map(marked_items, options.marks)))
    write_record(results / OPTIONS, {key: stored(getattr(options, key)) for key in _STORED})


def refuse_another_lesson(options: Options, out: Path, lesson: str) -> None:
    """Last week's marks files and column must not be used for this week's download."""
    if options.earlier_lesson not in ("", lesson):
        raise SudokuError(
            f"{out} holds the results of lesson {options.earlier_lesson}, and this is "
            f"lesson {lesson}, so nothing was changed. Give another folder with --out, or add "
            f"--lesson {options.earlier_lesson} if it is the same assignment. {FRESH}"
        )


def refuse_another_download(out: Path) -> None:
    """For a download of the same lesson that has none of the last run's work.

    A class of one or two is let through, since all of them may have handed in again.
    """
    if (out / GRADES).is_file() and len(list(read_results(out / GRADES))) > 2:
        raise SudokuError(
            f"This download has none of the hand-ins that {out} was made from, so nothing was "
            "changed. For late work, download the whole class again. For another assignment, give "
            f"another folder with --out. {FRESH}"
        )


def refuse_second_folder(options: Options, near: Sequence[Path], students: Collection[str]) -> None:
    """A download with a new name must not lose the marks that were given under its old one."""
    mine = {path.resolve() for path in (*options.marks, *filter(None, [options.course]))}
    for out in (record.parent for folder in near for record in folder.glob(f"*/{OPTIONS}")):
        last = _read(out)
        theirs = {p.resolve() for p in (*_marks_in_force(last, out), *filter(None, [last.course]))}
        lines = read_results(out / GRADES) if theirs - mine and (out / GRADES).is_file() else ()
        if any(line.who in students for line in lines):
            raise SudokuError(
                f"{out} has these students' results for this lesson, made with marks or a course "
                f'file that this run lacks. To go on with them, add --out "{out}". {FRESH}'
            )


def refuse_changed_mark(out: Path, row: Row, before: float | None) -> None:
    """With no record of the options, only a changed mark can show that one has been forgotten."""
    if before not in (None, row.score):
        raise SudokuError(
            f"{row.person.name} has {before:g} in {out}, and would now get {row.score:g} for "
            "the same work, so nothing was changed. An earlier release wrote that folder, and did "
            f"not record its options. Give the same --course, --marks and --seed as then. {FRESH}"
        )


def unrecorded_scores(out: Path) -> dict[str, float]:
    """The final marks in results from a release that kept no record, by lesson and student."""
    if (out / OPTIONS).exists() or not (out / GRADES).is_file():
        return {}
    lines = read_results(out / GRADES)
    return {line.who: line.score for line in lines if not isinstance(line.score, str)}
