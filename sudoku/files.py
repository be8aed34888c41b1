"""Where the course's notebooks and data are, in a checkout or in an installed wheel."""

import re
from pathlib import Path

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
    return sorted(filter(is_numbered, NOTEBOOKS.glob("*.ipynb")))


def is_numbered(path: Path) -> bool:
    return bool(re.fullmatch(r"\d\d_.*\.ipynb", path.name))


def companion_files() -> list[Path]:
    """The notebooks that have no points: the contents, the glossary, and practice."""
    names = CONTENTS.name, "glossary.ipynb", "practice_*.ipynb"
    return [path for name in names for path in sorted(NOTEBOOKS.glob(name))]


def data_paths() -> dict[str, Path]:
    """The boards and puzzles that a learner gets, by where they go: "data/boards/empty.sdk"."""
    paths = sorted([*DATA.glob("boards/*"), *DATA.glob("puzzles/*")])
    return {f"data/{path.relative_to(DATA).as_posix()}": path for path in paths}
