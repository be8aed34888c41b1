"""One handed-in file, read but not run: its code, its written answers and its lesson."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source

from sudoku.classroom.flags import Flag
from sudoku.fingerprints import fingerprint
from sudoku.notebook import Cell, Unreadable, parse_notebook
from sudoku.saved.lessons import lesson_cells, own_cells
from sudoku.saved.writing import MAX_WRITING, WrittenAnswer, written_answers

MAX_FILE = 30_000_000  # bytes; a notebook's saved plots count
MAX_CODE = 500_000  # characters
MAX_CELLS = 5_000

TOO_LARGE = f"The file is over the limit of {MAX_FILE // 10**6} MB. Ask for it without its outputs."
_ASK = "Ask for the notebook itself, the .ipynb file."


@dataclass(frozen=True)
class Work:
    """What is in a submission. `modules` are (path, code) of what it imports or runs."""

    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    modules: tuple[tuple[str, str], ...] = ()
    is_script: bool = False  # a `.py` file, which is one cell
    flags: tuple[Flag, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()  # those, and the data that the code names, by path

    @property
    def code(self) -> list[tuple[int, str]]:
        """Each code cell with its number, from 1 among all of a notebook's. A script's is 0."""
        numbered = enumerate(self.cells, start=0 if self.is_script else 1)
        return [(number, cell.source) for number, cell in numbered if cell.cell_type == "code"]


def read_work(name: str, data: bytes) -> Work:
    """A notebook or a Python file. What the bytes hold counts for more than the name."""
    if len(data) > MAX_FILE:
        raise Unreadable(TOO_LARGE)
    if not data.strip():
        raise Unreadable("The file is empty. Ask for it again.")
    notebook = parse_notebook(name, data)
    cells = notebook.cells if notebook else [Cell("code", _script(name.lower(), data))]
    flags = []
    if notebook and notebook.is_damaged:
        if not cells:
            raise Unreadable("The notebook is cut off or damaged. Ask for it again.")
        reason = f"The notebook is cut off or damaged after cell {len(cells)}."
        flags.append(Flag(f"{reason} Only that much was read.", "Ask for it again.", True))
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"The notebook is over the limit of {MAX_CELLS:,} cells.")
    work = Work(tuple(map(_trimmed, cells)), is_script=not notebook, flags=tuple(flags))
    if sum(len(source) + 1 for _, source in work.code) > MAX_CODE:
        raise Unreadable(f"The code is over the limit of {MAX_CODE:,} characters.")
    return work


def _script(name: str, data: bytes) -> str:
    has_code = name.endswith((".ipynb", ".txt")) and re.search(rb"^(def|class) \w", data, re.M)
    is_text = b"\0" not in data[:100] and not re.match(rb"\s*[<{]", data)  # and not markup
    if not (is_text and (name.endswith(".py") or has_code)):
        raise Unreadable(f"This is not a notebook or a Python file, saved as UTF-8. {_ASK}")
    try:
        return decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise Unreadable("Python cannot read this file. Ask for it saved as UTF-8 text.") from None


def _trimmed(cell: Cell) -> Cell:
    """Only what marking needs, since it is sent to another process."""
    text = cell.source if cell.cell_type == "code" else cell.source[:MAX_WRITING]
    text = text.encode("utf-8", "replace").decode("utf-8")  # JSON can hold half a character
    return Cell(cell.cell_type, re.sub(r"\r\n?", "\n", text), cell.id, cell.tags)


def own_code(work: Work, lesson: str) -> Iterator[tuple[str, str]]:
    """The name and text of each cell or file that holds more than the lesson came with."""
    given = own_cells(lesson) | {fingerprint(cell.source) for cell in lesson_cells(lesson)}
    for number, source in work.code:
        if source.strip() and fingerprint(source) not in given:
            yield f"Cell {number}" if number else "Your file", source
    yield from work.modules


def writings(work: Work, lesson: str) -> tuple[WrittenAnswer, ...]:
    """The header and the written answers. A script has only a header: its opening comment."""
    if work.is_script:
        opening = re.match(r"""\s*((#.*\n)+|("{3}|'{3})(?s:.*?)\3)""", work.cells[0].source)
        text = opening[1].strip()[:MAX_WRITING] if opening else ""
        return (WrittenAnswer("Header", text, "header"),) if text else ()
    return written_answers(work.cells, lesson)
