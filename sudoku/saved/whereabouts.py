"""Which notebook a kernel belongs to. Jupyter does not say for sure, so this looks for signs."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from sudoku.checking.reach import learners_function, look_up
from sudoku.exercises import catalogue
from sudoku.files import companion_files
from sudoku.notebook import Cell, Unreadable, read_notebook
from sudoku.saved.lessons import is_worked_in, lesson_of


def _given_path(names: Mapping[str, Any]) -> Path:
    """As VS Code or Jupyter gave it when the kernel started. A rename does not change it."""
    return Path(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))


def named_file(names: Mapping[str, Any]) -> Path | None:
    path = _given_path(names)
    return next((p for p in (path, Path(path.name)) if os.path.isfile(p)), None)


def notebooks_in(folder: Path) -> list[Path]:
    """Those that may be lessons, the newest first."""
    extras = {path.name for path in companion_files()}
    paths = [path for path in sorted(folder.glob("[!.]*.ipynb")) if path.name not in extras]
    return sorted(paths, key=lambda path: -path.lstat().st_mtime)


def saved_copies(names: Mapping[str, Any], lesson: str) -> list[Path]:
    """One lesson's notebooks in this notebook's folder: the newest first, untouched ones last."""
    given = _given_path(names)
    folder = given.parent if given.is_absolute() and given.parent.is_dir() else Path.cwd()
    found = [path for path in notebooks_in(folder) if _lesson_in(path) == lesson]
    return sorted(found, key=lambda path: not is_worked_in(read_notebook(path), lesson))


def this_lesson(names: dict[str, Any]) -> str:
    """By the saved file, or else by the cells that have been run, or else by the answers. Or ""."""
    path, run = named_file(names), [Cell("code", source) for source in names.get("_ih", ())]
    written = (name for name in catalogue() if learners_function(look_up(names, name)))
    defined = (part for name in written for part in name.split("."))
    return (_lesson_in(path) if path else "") or lesson_of(run, defined)


def _lesson_in(path: Path) -> str:
    with suppress(OSError, Unreadable):
        return lesson_of(read_notebook(path).cells)
    return ""
