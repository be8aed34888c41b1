"""What a run is to do. A folder of results remembers it, so a forgotten option changes no mark."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from sudoku.classroom.isolation.sandbox import Sandbox
from sudoku.classroom.reports.folder import MARKERS, read_record, starting_copies, write_record
from sudoku.classroom.reports.marks_file import has_marks, marked_items
from sudoku.classroom.reports.rubric import SUFFIX
from sudoku.course import Course
from sudoku.course.course_file import open_course
from sudoku.course.writing import questions
from sudoku.errors import SudokuError

OPTIONS = ".sudoku-options"
FRESH = "To use only the options that you give now, grade with --fresh."
_PATHS = "course", "exercises", "roster", "marks", "home"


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
    digest: str = ""  # in a folder's record, `Job.digest` as it was then
    items: tuple[list[str], ...] = ()  # and there, what each of the marks files was about

    def __iter__(self) -> Iterator[tuple[str, object]]:
        """Each one that is in force, once for each of its values."""
        for name in ("course", "exercises", "roster", "column", "marks", "seed"):
            value = getattr(self, name)
            yield from ((name, v) for v in (value if type(value) is tuple else [value]) if v)


@dataclass(frozen=True, kw_only=True)
class Job:
    """What to mark, and where the results go. docs/grading-reference.md explains each."""

    course: Course
    path: Path
    out: Path
    options: Options = field(default_factory=Options)
    last: Options = field(default_factory=Options)  # of the last run into `out`, unless `fresh`
    fresh: bool = False
    sandbox: Sandbox = field(default_factory=Sandbox)
    near: tuple[Path, ...] = ()  # where to look for earlier results, if --out was not given
    replace: tuple[str, ...] = ()
    jobs: int = 1
    find_lines: bool | None = None  # None leaves it to `finds_lines`

    @property
    def seed(self) -> int:
        return self.options.seed or 0

    @property
    def inputs(self) -> list[Path]:
        """The download and the teacher's own files, which results must never replace."""
        options = self.options
        return [self.path, *filter(None, [options.roster]), *options.exercises, *options.marks]

    @property
    def rubrics(self) -> list[Path]:
        """The files of rubric items: the screen's, and any that lie beside a marks file."""
        folders = self.out / MARKERS, *(path.parent for path in self.options.marks)
        return sorted({path.resolve() for f in folders for path in f.glob(f"[!.]*{SUFFIX}")})

    @property
    def made_with(self) -> list[str]:
        """A sentence each for the last run's options, the new ones and the replaced marks."""
        said = defaultdict(list)
        for name, value in self.options:
            lead = "As last time" if (name, value) in self.last else "With"
            said[lead].append(f"--{name} {value}")
        in_use = {path.resolve() for path in self.options.marks}
        for path in self.last.marks:
            if path.resolve() not in in_use:
                said["Replaced, and no longer used"].append(str(path))
        return [f"{lead}: {' '.join(words)}" for lead, words in said.items()]

    def digest(self) -> str:
        """Changes when a marks file, a rubric, the roster or the course file does."""
        paths = *self.options.marks, *self.rubrics, self.options.roster, self.course.path
        contents = sorted(path.read_bytes() for path in paths if path and path.is_file())
        return hashlib.sha256(b"\0".join(contents)).hexdigest()

    def written(self, lesson: str) -> dict[str, float]:
        """The points for each of a lesson's written answers, which may be 0."""
        unpointed = dict.fromkeys(questions(self.course, lesson), 0.0)
        return unpointed | self.course.written.get(lesson, {})

    def points(self, lesson: str) -> dict[str, float]:
        """The points for each of a lesson's exercises and written answers."""
        exercises = self.course.in_lesson(lesson) if lesson else []
        return {exercise.name: exercise.points for exercise in exercises} | self.written(lesson)

    def finds_lines(self, lesson: str) -> bool:
        """By default, where a teacher marks by hand or waits for just one file."""
        if self.find_lines is not None:
            return self.find_lines
        is_by_hand = self.options.marks or any(self.written(lesson).values())
        return bool(is_by_hand) or self.path.suffix in (".ipynb", ".py")


def new_job(path: Path, out: Path, given: Options, fresh: bool = False) -> Job:
    """With the options that are given, and for the rest those of the last run into `out`."""
    last = Options() if fresh else last_options(out)
    options = Options(
        course=given.course or last.course,
        exercises=given.exercises or last.exercises,
        roster=given.roster or last.roster,
        column=given.column or last.column,
        marks=all_marks(out, *_not_replaced(last, given), *given.marks),
        seed=last.seed if given.seed is None else given.seed,
        lesson=given.lesson,
        home=last.home,
    )
    for name, value in options:
        if (name, value) in last and isinstance(value, Path) and not value.is_file():
            raise SudokuError(
                f"{out} was made with --{name} {value}, which has gone, so nothing was changed. "
                f"Put it back, or give it again with --{name}. {FRESH}"
            )
    course = open_course(options.course, options.home).with_files(options.exercises)
    options = replace(options, course=course.path)
    return Job(course=course, path=path, out=out, options=options, last=last, fresh=fresh)


def _not_replaced(last: Options, given: Options) -> Iterator[Path]:
    """The last run's marks files, but for one that has been moved or has a corrected copy.

    That is one whose every line is about the same student and item as a line of a new file.
    """
    old = {path.resolve() for path in last.marks}
    new = {item for path in given.marks if path.resolve() not in old for item in marked_items(path)}
    for path, items in zip(last.marks, last.items, strict=True):
        if not new or not new.issuperset(marked_items(path) if path.is_file() else items):
            yield path


def default_out(path: Path) -> Path:
    """Where the results for a download go, unless the teacher names a folder."""
    return Path(f"{path.resolve().name if path.is_dir() else path.stem}-grades")


def all_marks(out: Path, *named: Path) -> tuple[Path, ...]:
    """Each marks file once: those that are named, and those in the folder of results."""
    starting = filter(has_marks, starting_copies(out))
    markers = sorted((out / MARKERS).glob("[!.~]*.csv"))  # a `~` starts the name of Excel's lock
    found: dict[Path, Path] = {}
    for path in *named, *starting, *markers:
        found.setdefault(path.resolve(), path)
    return tuple(found.values())


def last_options(out: Path) -> Options:
    def loaded(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(loaded, value))
        return value and Path(_relative(out.resolve() / value, Path()))

    record = read_record(out / OPTIONS)
    known = (key for key in asdict(Options()) if key in record)
    return Options(**{k: loaded(record[k]) if k in _PATHS else record[k] for k in known})


def remember(options: Options, out: Path, results: Path) -> None:
    """`results` is where the new files for `out` are being written."""

    def stored(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(stored, value))
        return _relative(value, out) if isinstance(value, Path) else value

    options = replace(options, items=tuple(map(marked_items, options.marks)))
    write_record(results / OPTIONS, {key: stored(value) for key, value in asdict(options).items()})


def _relative(path: Path, start: Path) -> str:
    """So that a term's folder can be moved. Windows has no such path to another drive."""
    path, start = path.resolve(), start.resolve()
    return Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()
