"""Where the course's notebooks and data are, in a checkout or in an installed wheel."""

import re
from collections.abc import Iterable
from pathlib import Path

from sudoku.course import syllabus
from sudoku.errors import SudokuError

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent

Files = dict[str, bytes]  # path with forward slashes -> content

NOTEBOOKS = _ROOT / "notebooks"
DATA = _ROOT / "data"
START = _ROOT / "start.py"
PLANS = _ROOT / "docs" / "lesson-plans.md"  # a handout does not have it
CONTENTS = NOTEBOOKS / "contents.ipynb"


def data_file(name: str) -> Path:
    """The path of a file that comes with the course, such as "boards/empty.sdk"."""
    path = DATA / name
    if not path.exists():
        known = sorted(p.relative_to(DATA).as_posix() for p in DATA.glob("*/*") if p.is_file())
        raise SudokuError(f"The course has no data file {name!r}. It has: {', '.join(known)}.")
    return path


def shipped_lessons() -> list[Path]:
    """The lessons that come with the package, in order, whichever of them a course uses."""
    return sorted(filter(_is_numbered, NOTEBOOKS.glob("*.ipynb")))


def _is_numbered(path: Path) -> bool:
    return bool(re.fullmatch(r"\d\d_.*\.ipynb", path.name))


def lesson_files() -> dict[str, Path]:
    """Each lesson's notebook by its number, in order: "00", "01", ..."""
    course = syllabus.current()
    paths = [Path(file) for n, file in course.notebooks.items() if Path(file).name[:2] == n]
    files = {path.name[:2]: path for path in [*filter(_is_numbered, paths), *shipped_lessons()]}
    return {n: files[n] for n in sorted(files) if n in (course.lessons or files)}


def as_taught(path: Path) -> Path:
    """For one of the `lesson_files`: the teacher's edited copy, if the course file names one."""
    number = path.name[:2]
    is_lesson = path == lesson_files().get(number)
    return Path(syllabus.current().notebooks.get(number, path)) if is_lesson else path


def companion_files() -> list[Path]:
    """The notebooks that have no points: the contents, the glossary, and practice."""
    names = CONTENTS.name, "glossary.ipynb", "practice_*.ipynb"
    return [path for name in names for path in sorted(NOTEBOOKS.glob(name))]


def chosen_lessons(numbers: Iterable[str] | None) -> list[Path]:
    """The notebooks of some lessons, in course order, or of all. "2,03" names two of them."""
    files = lesson_files()
    wanted = {n.strip().zfill(2) for text in numbers or files for n in text.split(",")}
    if unknown := sorted(wanted - files.keys()):
        raise SudokuError(f"There is no lesson {unknown[0]}. The lessons are {', '.join(files)}.")
    return [path for number, path in files.items() if number in wanted]


def data_paths() -> dict[str, Path]:
    """The boards and puzzles that a learner gets, by where they go: "data/boards/empty.sdk"."""
    paths = sorted([*DATA.glob("boards/*"), *DATA.glob("puzzles/*")])
    return {f"data/{path.relative_to(DATA).as_posix()}": path for path in paths}
