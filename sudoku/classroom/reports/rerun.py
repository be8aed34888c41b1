"""A folder of results remembers how it was made, so that a forgotten option changes no mark."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sudoku.classroom.course import DEFAULT
from sudoku.classroom.reports.folder import GRADES, marks_files, read_record, write_record
from sudoku.classroom.reports.marks import has_marks, marked_items
from sudoku.classroom.reports.unit import read_results
from sudoku.errors import SudokuError

OPTIONS = ".sudoku-options"
FRESH = "To use only the options that you give now, add --fresh."

_PATHS = "course", "exercises", "roster", "marks", "home", "set_aside"
_STORED = *_PATHS, "column", "seed", "lesson"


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
    earlier_lesson: str = ""  # the only one that what is remembered is right for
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


def as_before(given: Options, out: Path, fresh: bool) -> Options:
    """What is given, and for the rest what the last run into `out` had. Marks files add up."""
    filled = tuple(filter(has_marks, marks_files(out)))
    if fresh:
        given = replace(given, set_aside=_without(filled, given.marks))
    last = Options(set_aside=given.set_aside) if fresh else _read(out)
    added = _without(given.marks, last.marks)
    earlier = _without((*last.marks, *_without(filled, last.marks + last.set_aside)), given.marks)
    replaced = tuple(path for path in earlier if _is_replaced(path, added))
    default = last.home / DEFAULT
    options = Options(
        course=given.course or last.course or (default if default.exists() else None),
        exercises=given.exercises or last.exercises,
        roster=given.roster or last.roster,
        column=given.column or last.column,
        marks=(*_without(earlier, replaced), *given.marks),
        seed=last.seed if given.seed is None else given.seed,
        lesson=given.lesson,
        home=last.home,
        set_aside=_without((*last.set_aside, *replaced), given.marks),
    )
    remembered = {*options} & {*last} - {*given}
    for name, value in options:
        if (name, value) in remembered and isinstance(value, Path) and not value.is_file():
            raise SudokuError(
                f"{out} was made with --{name} {value}, which has gone, so nothing was changed. "
                f"Put it back, or give its new place with --{name}. {FRESH}"
            )
    if not given.lesson or (options.marks, options.column) != (given.marks, given.column):
        options = replace(options, earlier_lesson=last.lesson or "")
    return replace(options, remembered=tuple(value for _, value in remembered))


def _without(paths: Sequence[Path], others: Sequence[Path]) -> tuple[Path, ...]:
    known = {path.resolve() for path in others}
    return tuple(path for path in paths if path.resolve() not in known)


def _is_replaced(path: Path, added: Sequence[Path]) -> bool:
    """By the same file in another place, or by files that have a line for each of its own."""
    if not path.is_file():
        return path.name in {other.name for other in added}
    return bool(added) and marked_items(path) <= set().union(*map(marked_items, added))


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

    write_record(results / OPTIONS, {key: stored(getattr(options, key)) for key in _STORED})


def unrecorded_scores(out: Path) -> dict[str, float]:
    """The final marks in results from a release that kept no record, by lesson and student."""
    if (out / OPTIONS).exists() or not (out / GRADES).is_file():
        return {}
    lines = read_results(out / GRADES)
    return {f"{x.lesson} {x.id or x.name}": x.score for x in lines if not isinstance(x.score, str)}
