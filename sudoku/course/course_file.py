"""A teacher's course file, `course.toml`. docs/course-file.md describes each key."""

import difflib
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from sudoku.checking import Exercise
from sudoku.course import PROJECT, QUIZ, Course
from sudoku.course.authored import exercise_file
from sudoku.course.definitions import defines, short_name
from sudoku.course.late import COUNTS, NO_DEADLINE, LatePolicy
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import read_notebook
from sudoku.course.syllabus import Syllabus, found_in
from sudoku.course.writing import questions
from sudoku.errors import SudokuError
from sudoku.exercises import built_in, key_of, lesson_number
from sudoku.exercises.assignments import LESSONS

DEFAULT = Path("course.toml")

_KEYS = ("title", "include", "exercises", "solutions", "marking", "late", "lessons")
_LESSON_KEYS = "notebook variant skip points written solutions marking due late extensions".split()
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list in [ ]", dict: "a table"}


def open_course(path: Path | None = None, folder: Path = Path()) -> Course:
    """Read the course file, which by default is the folder's `course.toml`."""
    path = path or _course_file_in(folder)
    if not path:
        return Course.of(found_in())
    try:
        return _read(path)
    except SudokuError as error:
        raise SudokuError(f"{path}: {error}") from None


def _course_file_in(folder: Path) -> Path | None:
    """Notepad and TextEdit add an ending, which the desktop then hides."""
    if (folder / DEFAULT).exists():
        return folder / DEFAULT
    for name in f"{DEFAULT}.txt", f"{DEFAULT}.rtf":
        if (folder / name).exists():
            raise SudokuError(
                f"Your editor has saved the course file as {name}. Save it as plain text, and "
                f"rename it {DEFAULT}."
            )
    return None


def one_of(name: str, known: Collection[str], what: str) -> str:
    """The name, or an error that gives the nearest right one."""
    if name in known:
        return name
    near = difflib.get_close_matches(name.lower(), known, n=1)
    advice = f"Did you mean `{near[0]}`?" if near else f"There are: {', '.join(known) or 'none'}."
    raise SudokuError(f"`{name}` is not {what}. {advice}")


@dataclass(frozen=True)
class Table:
    """One table of the file, whose values are checked as they are taken."""

    values: dict[str, Any]
    place: str = ""  # " in [lessons.02]"

    def allow(self, keys: Collection[str]) -> "Table":
        for key in self.values:
            if key in _KEYS and key not in keys:
                raise SudokuError(f"`{key}` is{self.place}. Move it to the top of the file.")
            one_of(key, keys, f"a key{self.place}")
        return self

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        value = self.values.get(key, kind() if default is None else default)
        if type(value) is not kind:
            raise SudokuError(f"`{key}`{self.place} has to be {_KINDS[kind]}, not {value!r}.")
        return value

    def texts(self, key: str) -> list[str]:
        """A list, or just one item."""
        value = self.values.get(key, [])
        return [str(item) for item in (value if type(value) is list else [value])]

    def percentage(self, key: str) -> float:
        """A value between 0 and 1 is refused, since it was surely meant as a fraction."""
        value: float = self.values.get(key, 0)
        if type(value) not in (int, float) or not (value == 0 or 1 <= value <= 100):
            words = f"is a percentage, such as 10, and not {value!r}"
            raise SudokuError(f"`{key}`{self.place} {words}.")
        return value

    def time(self, key: str) -> datetime:
        """A download's times name no zone, so one with a zone could not be compared with them."""
        text = str(self.values[key])
        for form in "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S":
            with suppress(ValueError):
                return datetime.strptime(text.replace("T", " "), form)
        raise SudokuError(
            f'`{key}`{self.place} needs a date and a time, such as "2027-03-01 17:00", not {text}. '
            "Give no time zone: use the clock that your download's times are on."
        )

    def by_name(self, key: str) -> "Table":
        """TOML reads a name such as Grid.is_full, without quotes, as a table inside a table."""
        values = dict(self.get(key, dict))
        while name := next((name for name in values if type(values[name]) is dict), None):
            values |= {f"{name}.{rest}": value for rest, value in values.pop(name).items()}
        return Table(values, f" in `{key}`{self.place}")

    def points(self, key: str) -> Iterator[tuple[str, float]]:
        for name, points in self.by_name(key).values.items():
            if type(points) not in (int, float) or not 0 < points < 1e6:
                advice = "list it in `skip`" if key == "points" else "leave it out"
                raise SudokuError(
                    f"`{name}`{self.place} needs a number of points above 0, not {points!r}. "
                    f"To give it none, {advice}."
                )
            yield name, points


def _parse(path: Path) -> Table:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    from sudoku.formats.charsets import encoding_of

    if not path.is_file():
        raise SudokuError("There is no such course file.")
    data = path.read_bytes()
    text = data.decode(encoding_of(data)).removeprefix("\ufeff")
    lines = text.replace("\xa0", " ").splitlines()  # text from a web page has no-break spaces
    try:
        return Table(tomllib.loads("\n".join(lines))).allow(_KEYS)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = f" That line is {lines[int(number[1]) - 1]!r}." if number else ""
        raise SudokuError(
            f"This is not valid TOML: {error}.{line} Write text in straight quotes, true and false "
            "in lower case, a half as 0.5, and a path with / and not with \\."
        ) from None


def _read(path: Path) -> Course:
    top = _parse(path)
    if type(top.values.get("lessons")) is list:
        top.values["include"] = top.values.pop("lessons")
    tables = _lesson_tables(top)
    course = _with_own_material(path, top, tables)  # first, since the other keys may name it

    by_lesson: dict[str, list[Exercise]] = {number: [] for number in course.lesson_files}
    for exercise in course.exercises:
        by_lesson.setdefault(exercise.lesson, []).append(exercise)
    included = [one_of(lesson_number(n), by_lesson, "a lesson") for n in top.texts("include")]
    skipped: list[str] = []
    points: dict[str, float] = {}
    for number, table in tables.items():
        exercises = by_lesson[one_of(number, by_lesson, "a lesson")]
        skipped += [_exercise(name, exercises, number) for name in table.texts("skip")]
        points |= {_exercise(name, exercises, number): p for name, p in table.points("points")}
        if exercises and all(key_of(exercise) in skipped for exercise in exercises):
            raise SudokuError(f"Every exercise of lesson {number} is skipped. Use `include`.")
    if both := sorted(points.keys() & skipped):
        name = both[0].rpartition("/")[2]
        raise SudokuError(f"`{name}` is skipped, and also has points. Keep one of the two.")
    written = {number: _written(course, number, table) for number, table in tables.items()}
    for number, source in course.lesson_files.items():
        if not included or number in included:
            check_stubs(course, source, [e for e in by_lesson[number] if key_of(e) not in skipped])

    every = {number: tables.get(number, Table({})) for number in by_lesson}
    solutions = top.get("solutions", bool, True)
    syllabus = replace(
        course.syllabus,
        lessons=included,
        skipped=skipped,
        points=points,
        marking={n: keys for n, table in every.items() if (keys := _marking(top, table))},
        without_solutions=[n for n in every if not every[n].get("solutions", bool, solutions)],
        with_solutions=[n for n in tables if tables[n].get("solutions", bool)],
    )
    late = {number: _late(top, table) for number, table in every.items()}
    return Course(syllabus, course.own, path, written, late)


def _lesson_tables(top: Table) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for key in (lessons := Table(top.get("lessons", dict), " in [lessons]")).values:
        if (number := lesson_number(key)) in tables:
            raise SudokuError(f"Lesson {number} has two tables. Keep one.")
        tables[number] = Table(lessons.get(key, dict), f" in [lessons.{key}]").allow(_LESSON_KEYS)
    return tables


def _with_own_material(path: Path, top: Table, tables: dict[str, Table]) -> Course:
    """The course with the teacher's notebooks, exercises and variants, and no other change."""

    def beside(name: str) -> str:
        if not (found := path.resolve().parent / name).is_file():
            names = [other.name for other in found.parent.glob(f"*{found.suffix}")]
            one_of(name, [n for n in names if n != name], "a file beside the course file")
        return str(found)

    edited = {n: t.get("notebook", str) for n, t in tables.items() if "notebook" in t.values}
    notebooks = {number: beside(name) for number, name in edited.items()}
    authored = (exercise_file(number, Path(file)) for number, file in notebooks.items())
    syllabus = Syllabus(
        title=top.get("title", str, Syllabus.title),
        notebooks=notebooks,
        exercise_files=[*map(beside, top.texts("exercises")), *filter(None, authored)],
        variants={n: _variant(n, t) for n, t in tables.items() if "variant" in t.values},
    )
    course = Course.of(syllabus)
    course = replace(course, syllabus=replace(syllabus, has_our_project=_has_our_project(course)))
    if number := min(notebooks.keys() - course.lesson_files.keys(), default=""):
        raise SudokuError(
            f"There is no lesson {number}. For a new lesson, use two digits, and begin the "
            f"notebook's name with them: 16_{Path(notebooks[number]).name}."
        )
    return course


def _written(course: Course, lesson: str, table: Table) -> dict[str, float]:
    """The table's points take the place of those that a question's marker gives."""
    asked = questions(course, lesson)
    points = {name: c.metadata["points"] for name, c in asked.items() if c.metadata.get("points")}
    what = f"a written answer of lesson {lesson}"
    return points | {one_of(name, [*asked, QUIZ], what): p for name, p in table.points("written")}


def _variant(lesson: str, table: Table) -> int:
    number = table.values["variant"]
    if lesson not in LESSONS:
        raise SudokuError(f"Only lessons {' and '.join(LESSONS)} have variants, and not {lesson}.")
    if type(number) is not int or number < 0:
        raise SudokuError(
            f"`variant`{table.place} is a whole number with no quotes, such as 7, not {number!r}."
        )
    return number


def _has_our_project(course: Course) -> bool:
    """A teacher's notebook of that number is their own lesson, unless it has a stub of ours."""
    if PROJECT not in course.syllabus.notebooks:
        return not course.taken
    cells = read_notebook(Path(course.syllabus.notebooks[PROJECT])).cells
    return any(defines(c, e.name) for e in built_in() if e.lesson == PROJECT for c in cells)


def _marking(top: Table, lesson: Table) -> dict[str, Any]:
    """The fields of a `Scheme` that are given. A lesson's take the place of those in [marking]."""
    table = Table(top.get("marking", dict) | lesson.get("marking", dict), " in `marking`")
    table.allow(("part_marks", "technique", "lend_unattempted"))
    given = {key: table.get(key, bool) for key in table.values if key != "technique"}
    if "technique" in table.values:
        given["technique"] = table.percentage("technique") / 100
    return given


def _late(top: Table, lesson: Table) -> LatePolicy:
    """A lesson's own `late` keys take the place of those in [late]."""
    late = Table(top.get("late", dict) | lesson.get("late", dict), " in `late`")
    late.allow(("flat", "per_day", "counts"))
    flat, per_day = late.percentage("flat"), late.percentage("per_day")
    counts = one_of(late.get("counts", str, COUNTS[0]), COUNTS, "a choice for `counts`")
    due = lesson.time("due") if "due" in lesson.values else None
    table = lesson.by_name("extensions")
    extensions = {n: NO_DEADLINE if v is True else table.time(n) for n, v in table.values.items()}
    if early := [name for name, time in extensions.items() if due and time < due]:
        raise SudokuError(f"`{early[0]}`{table.place} is earlier than `due`.")
    return LatePolicy(flat, per_day, counts, due, extensions)


def _exercise(name: str, exercises: list[Exercise], lesson: str) -> str:
    """Its key. A method may be named without its class."""
    names = {n: key_of(e) for e in exercises for n in (short_name(e.name), e.name)}
    return names[one_of(name, names, f"an exercise of lesson {lesson}")]


def check_stubs(course: Course, path: Path, exercises: list[Exercise]) -> None:
    """Nobody is charged for an exercise that their notebook does not ask for."""
    is_changed = path.name[:2] in (*course.syllabus.notebooks, *course.syllabus.variants)
    cells = lesson_cells(course, path.name[:2]) if is_changed else read_notebook(path).cells
    for exercise in exercises:
        if not any(defines(cell, exercise.name) for cell in cells):
            raise SudokuError(
                f"{course.as_taught(path).name} has no cell for `{exercise.name}`, so students "
                f"would lose its points. In [lessons.{exercise.lesson}], list it in `skip`, or "
                "name a `notebook` that has it."
            )
