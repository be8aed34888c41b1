"""One handed-in file, read but not run: its code, its written answers and its lesson."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import decode_source
from typing import Any

from sudoku.classroom.flags import Flag
from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.helpers import CODE_SUFFIXES
from sudoku.course.lessons import handed_out, lesson_cells, own_cells
from sudoku.course.notebook import Cell, Unreadable, code_of, parse_notebook
from sudoku.course.writing import WrittenAnswer, shortened, written_answers

MAX_FILE = 30_000_000  # bytes; a notebook's saved plots count
MAX_CODE = 500_000  # characters
MAX_CELLS = 5_000
SITE_PYTHON = 3, 14  # JupyterLite's kernel says 3.8, whichever it is

TOO_LARGE = f"The file is over the limit of {MAX_FILE // 10**6} MB. Its outputs can be cleared."
_ABOUT_KERNEL = "language_info", "kernelspec"
_NEW_CELL = re.compile(r"^(?=# (?:In\[[ \d]*\]:|%%(?: .*)?)$)", re.M)  # as exports mark one
_NO_TEXT = re.compile(r"^#(!.*|.*coding[:=] *utf-?8.*| In\[[ \d]*\]:| %%.*)$", re.M)  # in an export


class OverLimit(Unreadable):
    """A file that is too large to be read. It may still be the student's work."""


@dataclass(frozen=True)
class Work:
    """What is in a submission."""

    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    is_script: bool = False  # a `.py` file, which has several cells only if it is an export
    flags: tuple[Flag, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()  # what its code imports, runs or reads, by path
    python: tuple[int, ...] = ()  # the version that it was last run on, if it says
    given: frozenset[str] = frozenset()  # the fingerprints of its cells as they were handed out

    @property
    def code(self) -> list[tuple[int, str]]:
        """Each code cell with its number, from 1 among all the cells."""
        numbered = enumerate(self.cells, start=1)
        return [(number, cell.source) for number, cell in numbered if cell.cell_type == "code"]

    @cached_property
    def modules(self) -> dict[str, str]:
        """The code in each of the `files` that is a script or a notebook."""
        found = {path: data for path, data in self.files if path.endswith(CODE_SUFFIXES)}
        cells = {path: read_work(path, data).cells if data else () for path, data in found.items()}
        return {path: "\n".join(code_of(own)) for path, own in cells.items()}


def read_work(name: str, data: bytes) -> Work:
    """A notebook or a Python file. What the bytes hold counts for more than the name."""
    if len(data) > MAX_FILE:
        raise OverLimit(TOO_LARGE)
    if not data.strip():
        raise Unreadable("The file is empty.")
    notebook = parse_notebook(name, data)
    cells = notebook.cells if notebook else _script(name.lower(), data)
    flags = []
    if notebook and notebook.is_damaged:
        if not cells:
            raise Unreadable("The notebook is cut off or damaged.")
        reason = f"The notebook is cut off or damaged after cell {len(cells)}."
        flags.append(Flag(f"{reason} Only that much was read.", "Ask for it again.", True))
    if len(cells) > MAX_CELLS:
        raise OverLimit(f"The notebook is over the limit of {MAX_CELLS:,} cells.")
    work = Work(tuple(map(_trimmed, cells)), is_script=not notebook, flags=tuple(flags))
    if notebook:
        given = frozenset(handed_out(notebook).values())
        work = replace(work, python=_python(notebook.metadata), given=given)
    if sum(len(source) + 1 for _, source in work.code) > MAX_CODE:
        raise OverLimit(f"The code is over the limit of {MAX_CODE:,} characters.")
    return work


def _script(name: str, data: bytes) -> list[Cell]:
    has_code = name.endswith((".ipynb", ".txt")) and re.search(rb"^(def|class) \w", data, re.M)
    is_text = b"\0" not in data[:100] and not re.match(rb"\s*[<{]", data)  # and not markup
    if not (is_text and (name.endswith(".py") or has_code)):
        raise Unreadable("This is not a notebook (.ipynb) or a Python file, saved as UTF-8.")
    try:
        return [Cell("code", part) for part in _NEW_CELL.split(decode_source(data)) if part]
    except (SyntaxError, ValueError, LookupError):
        raise Unreadable("Python cannot read this file, since it is not saved as UTF-8.") from None


def _python(metadata: Any) -> tuple[int, ...]:
    text = json.dumps([metadata.get(key) for key in _ABOUT_KERNEL] if type(metadata) is dict else 0)
    said = re.search(r'"version": "(\d)\.(\d\d?)\b', text)
    version = tuple(map(int, said.groups())) if said else ()
    return max(version, SITE_PYTHON) if "Pyodide" in text else version


def _trimmed(cell: Cell) -> Cell:
    """Only what marking needs, since it is sent to another process."""
    text = cell.source.encode("utf-8", "replace").decode("utf-8")  # JSON can hold half a character
    return replace(cell, source=re.sub(r"\r\n?", "\n", text), metadata={})


def own_code(course: Course, work: Work, lesson: str) -> Iterator[tuple[str, str]]:
    """The name and text of each cell or file that holds more than the lesson came with."""
    given = own_cells(course, lesson)
    for number, source in work.code:
        if source.strip() and fingerprint(source) not in given:
            yield "Your file" if work.is_script and not work.cells[1:] else f"Cell {number}", source
    yield from work.modules.items()


def writings(course: Course, work: Work, lesson: str) -> tuple[WrittenAnswer, ...]:
    """The header and the written answers. A script with no cells has only its opening comment."""
    if work.is_script and not work.cells[1:]:
        opening = re.match(r"""\s*((#.*\n)+|("{3}|'{3})(?s:.*?)\3)""", work.cells[0].source)
        text = shortened(opening[1].strip()) if opening else ""
        return (WrittenAnswer("Header", text, "header"),) if text else ()
    cells = work.cells
    if work.is_script:  # an export has an empty line after each text cell
        parts = (part for cell in cells for part in _NO_TEXT.sub("", cell.source).split("\n\n"))
        cells = tuple(Cell("code", part) for part in parts)
    ours = "\n".join(code_of(lesson_cells(course, lesson)))
    cells = tuple(cell if cell.source.strip() in ours else _as_text(cell) for cell in cells)
    return written_answers(course, cells, lesson, work.given)


def _as_text(cell: Cell) -> Cell:
    """Code that is only comments may be an answer, or a text cell of an export."""
    lines = cell.source.strip("\n").splitlines()
    if cell.cell_type != "code" or not all(line.startswith("#") for line in filter(None, lines)):
        return cell
    text = "\n".join(line[1:].removeprefix(" ") for line in lines)
    return replace(cell, cell_type="markdown", source=text)
