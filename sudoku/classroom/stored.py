"""What the checker found, kept with the results, so that marking by hand runs no code again.

It is a zip of JSON, with a member for the class and one for each student. The names of these
dataclasses' fields are its format, so a field that is added needs a default.
"""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

from sudoku.board.picture import Gallery, Markup, Picture
from sudoku.checking.result import Advice, Checklist, Code, Item, Result
from sudoku.classroom.contenders import HandIn
from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.intake.people import Class, StudentFiles
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.intake.uploads import File
from sudoku.classroom.job import Job, Options, new_job
from sudoku.classroom.plan import Plan, plan_for
from sudoku.classroom.reports.folder import GRADES
from sudoku.course import Course
from sudoku.course.helpers import CODE_SUFFIXES
from sudoku.course.late import LatePolicy
from sudoku.course.notebook import Cell
from sudoku.course.writing import WrittenAnswer
from sudoku.errors import SudokuError

STORE = ".sudoku-checked"
_CLASS, _KIND = "class.json", ""
_LEFT_OUT = {"read", "beside", "given", "answered", "shown"}  # only the checker needs these

Checked = tuple[int, HandIn, Grade]  # with the student's position


_PLAIN = Cell, ChosenFile, Class, Code, Flag, Grade, HandIn, Markup, Person, Result, StudentFiles
_MAKERS: dict[str, Callable[..., object]] = {
    **{kind.__name__: kind for kind in (*_PLAIN, Work, WrittenAnswer)},
    "File": lambda path, **rest: File(PurePosixPath(path), read=bytes, **rest),
    "Checklist": lambda items: Checklist(tuple(Item(*item) for item in items)),
    "bytes": lambda text: text.encode("latin-1"),
    "datetime": lambda text: datetime.fromisoformat(text),
}


def _plain(value: Any) -> object:
    """What JSON is to hold for a value that it does not know."""
    if isinstance(value, PurePosixPath):
        return str(value)
    if isinstance(value, bytes | datetime):
        text = value.decode("latin-1") if isinstance(value, bytes) else value.isoformat()
        return {_KIND: type(value).__name__, "text": text}
    if isinstance(value, Picture | Gallery):
        value = Markup(value._repr_html_(), str(value))
    elif isinstance(value, Result):
        value = replace(value, blocks=tuple(b for b in value.blocks if not isinstance(b, Advice)))
    elif isinstance(value, Work):
        value = replace(value, files=tuple(f for f in value.files if f[0].endswith(CODE_SUFFIXES)))
    elif isinstance(value, Cell):  # a student's file may hold anything there
        value = replace(value, attachments=json.dumps(value.attachments))
    kept = {f.name: getattr(value, f.name) for f in fields(value) if f.name not in _LEFT_OUT}
    return {_KIND: type(value).__name__, **kept}


def _made(found: dict[str, Any]) -> object:
    if not (kind := found.pop(_KIND, None)):
        return found
    if kind == "Cell":
        found["attachments"] = json.loads(found["attachments"])
    return _MAKERS[kind](**{k: tuple(v) if type(v) is list else v for k, v in found.items()})


def _terms(course: Course, lesson: str) -> str:
    """What the course file says that decides the checker's marks."""
    exercises = course.in_lesson(lesson) if lesson else []
    counts = course.late.get(lesson, LatePolicy()).counts
    points = [(e.name, float(e.points)) for e in exercises]
    rules = course.syllabus.marking.get(lesson, {}), course.syllabus.variants.get(lesson)
    return json.dumps([points, *rules, counts], sort_keys=True)


@contextmanager
def storing(folder: Path, plan: Plan) -> Iterator[Callable[[Checked], None]]:
    """Gives a function that adds one student to a new store in `folder`."""

    def store(checked: Checked) -> None:
        archive.writestr(f"{checked[0]}.json", json.dumps(checked[1:], default=_plain))

    about = [plan.lesson, _terms(plan.job.course, plan.lesson), plan.found, plan.protection]
    with zipfile.ZipFile(folder / STORE, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_CLASS, json.dumps(about, default=_plain))
        yield store


def last_job(out: Path, roster: Path | None = None) -> Job:
    """With the options of the last run into `out`, and perhaps a newer export of the roster."""
    if not (out / GRADES).is_file() and not (out / STORE).is_file():
        raise SudokuError(f"{out} is not a folder of results. `sudoku grade` makes one.")
    return new_job(out / STORE, out, Options(roster=roster))


@contextmanager
def open_stored(job: Job) -> Iterator[tuple[Plan, Iterator[Checked]]]:
    """The last run into `job.out`, with the teacher's files as they are now."""
    again = f'Run `sudoku grade` again, with --out "{job.out}". Your marks are kept.'

    def read(name: str) -> Any:
        try:
            return json.loads(archive.read(name), object_hook=_made)
        except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError):
            raise SudokuError(f"{job.out / STORE} is damaged. {again}") from None

    if not zipfile.is_zipfile(job.out / STORE):
        raise SudokuError(f"{job.out} lacks {STORE}, which has the students' work. {again}")
    with zipfile.ZipFile(job.out / STORE) as archive:
        lesson, terms, found, protection = read(_CLASS)
        if terms != _terms(job.course, lesson):
            raise SudokuError(
                f"The course file has changed how lesson {lesson} is checked, since {job.out} "
                f"was made. {again}"
            )
        members = (read(f"{who}.json") for who in range(len(found.students)))
        checked = ((who, hand_in, grade) for who, (hand_in, grade) in enumerate(members))
        yield plan_for(job, lesson, found, protection), checked
