"""Which notebook a kernel belongs to. Jupyter does not say for sure, so this looks for signs."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from sudoku.course import Course
from sudoku.course.lessons import is_worked_in, lesson_of
from sudoku.course.notebook import Cell, Unreadable, read_notebook
from sudoku.errors import SudokuError
from sudoku.files import companion_files
from sudoku.running.reach import learners_function, look_up

RESTART = "Kernel → Restart Kernel and Run All Cells"


def _given_path(names: Mapping[str, Any]) -> Path:
    """As VS Code or Jupyter gave it when the kernel started. A rename counts after a restart."""
    return Path(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))


def named_file(names: Mapping[str, Any]) -> Path | None:
    path = _given_path(names)
    return next((p for p in (path, Path(path.name)) if os.path.isfile(p)), None)


def notebooks_in(folder: Path) -> list[Path]:
    """Those that may be lessons, the newest first."""
    extras = {path.name for path in companion_files()}
    paths = [path for path in sorted(folder.glob("[!.]*.ipynb")) if path.name not in extras]
    return sorted(paths, key=lambda path: -path.lstat().st_mtime)


def saved_copies(course: Course, names: Mapping[str, Any], lesson: str) -> list[Path]:
    """One lesson's notebooks in this notebook's folder: the newest first, untouched ones last."""
    given = _given_path(names)
    folder = given.parent if given.is_absolute() and given.parent.is_dir() else Path.cwd()
    found = [path for path in notebooks_in(folder) if _lesson_in(course, path) == lesson]
    return sorted(found, key=lambda path: not is_worked_in(course, read_notebook(path), lesson))


def open_file(
    course: Course, names: Mapping[str, Any], lesson: str, given: str | Path | None
) -> Path:
    """The file of the notebook that is open. Where it could be another, the error says what to do.

    After Save As, Jupyter still names the old file. But the open one, once saved, is the newest.
    """
    named, copies = named_file(names), saved_copies(course, names, lesson)
    if given and named and Path(given).resolve() != named.resolve():
        raise SudokuError(
            f"Jupyter says that this notebook is `{named.name}`, and not `{given}`. If you have "
            f"renamed it, choose {RESTART}."
        )
    path = Path(given or named or _only_copy(course, copies, lesson))
    if later := [copy.name for copy in copies if copy.stat().st_mtime > path.stat().st_mtime]:
        raise SudokuError(
            f"`{later[0]}` was saved after `{path.name}`, so either could be this notebook. Save "
            f"this one, and run this cell again. If this one is `{later[0]}`, choose {RESTART}."
        )
    return path


def _only_copy(course: Course, copies: list[Path], lesson: str) -> Path:
    worked = [
        path for path in copies if is_worked_in(course, read_notebook(path), lesson)
    ] or copies
    if len(worked) != 1:
        which = ", ".join(f"`{copy.name}`" for copy in worked)
        where = f"It could be any of {which}." if which else "It is not in this folder."
        raise SudokuError(f'{where} Save it, and give its name, as in `ready("my_copy.ipynb")`.')
    return worked[0]


def this_lesson(course: Course, names: dict[str, Any]) -> str:
    """By the saved file, or else by the cells that have been run, or else by the answers. Or ""."""
    path, run = named_file(names), [Cell("code", source) for source in names.get("_ih", ())]
    written = (e.name for e in course.exercises if learners_function(look_up(names, e.name)))
    defined = (part for name in written for part in name.split("."))
    return (_lesson_in(course, path) if path else "") or lesson_of(course, run, defined)


def _lesson_in(course: Course, path: Path) -> str:
    with suppress(OSError, Unreadable):
        return lesson_of(course, read_notebook(path).cells)
    return ""
