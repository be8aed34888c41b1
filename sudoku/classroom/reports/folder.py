"""The folder of results. Only a file that a run wrote, and nobody has changed, is ever replaced."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from sudoku.classroom.intake.uploads import RESULTS, RESULTS_MARK
from sudoku.course.staging import locked, staged
from sudoku.errors import SudokuError

PAGES, CLASS_PAGE = "students", "class.html"
GRADES, FILLED, FILES, ROLL = "grades.csv", "gradebook.csv", "files.csv", "roll.csv"
WRITTEN, CODE, STARTER, MARKS = "written", "code", "starter.py", "marks.csv"
MARKERS = "marks"  # the folder in which the marking screen saves
RETURNS = {"Canvas": "feedback-canvas.zip", "Moodle": "feedback-moodle.zip"}
_FOLDERS = (PAGES, WRITTEN, CODE)
_HEADING = "`sudoku grade` wrote these files, and replaces those that have not changed."


def whole_set(name: str) -> str:
    """The name of an upload's other form, which also has what has been returned already."""
    return name.replace(".", "-all.")


def starting_copies(out: Path) -> list[Path]:
    """marks.csv, and marks-2.csv and so on for students who came later."""
    return sorted(p for p in out.glob("marks*.csv") if re.fullmatch(r"marks(-\d+)?", p.stem))


def read_record(path: Path) -> dict[str, Any]:
    """One of the hidden files in which a run leaves word for the next."""
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (ValueError, TypeError):
        raise SudokuError(f"{path} is damaged. Delete it, and check the marks again.") from None


def write_record(path: Path, record: dict[str, Any]) -> None:
    path.write_text(json.dumps(record, sort_keys=True), encoding="ascii")


def check_out(out: Path, names: Sequence[str], inputs: Sequence[Path]) -> set[str]:
    """Refuse if writing `names` would lose anything. Returns the earlier run's unchanged files."""
    if out.exists() and not out.is_dir():
        raise SudokuError(f"{out} is a file. Give a folder for the results with --out.")
    ours = _unchanged(out)
    places = {out.resolve() / name for name in (".", *_FOLDERS, *ours, *names)}
    for given in (path.resolve() for path in inputs):
        if given in places:
            raise SudokuError(f"The results would replace {given}. Give another folder with --out.")
    for name in names:
        if name not in ours and (out / name).exists():
            raise SudokuError(
                f"{out / name} was not written by this command, or has been changed since. "
                "Move it away, or give another folder with --out."
            )
    return ours


@contextmanager
def new_results(out: Path, inputs: Sequence[Path]) -> Iterator[Path]:
    """A place to write the results, which take the place of the earlier ones when it is left."""
    with ExitStack() as turn, staged(out) as stage:
        for name in _FOLDERS:
            (stage.path / name).mkdir()
        yield stage.path
        turn.enter_context(locked(out / GRADES))
        names = _names(stage.path)
        stage.remove.extend(sorted(check_out(out, names, inputs) - set(names)))
        lines = [_HEADING, *(_line(stage.path, name) for name in names)]
        (stage.path / RESULTS_MARK).write_text("\n".join(lines), encoding="utf-8")


def _names(folder: Path) -> list[str]:
    paths = (p for name in (".", *_FOLDERS) for p in (folder / name).glob("*") if p.is_file())
    return sorted(filter(RESULTS.fullmatch, (p.relative_to(folder).as_posix() for p in paths)))


def _line(folder: Path, name: str) -> str:
    digest = hashlib.sha256()
    with (folder / name).open("rb") as file:  # a zip of feedback grows with the class
        while block := file.read(1 << 16):
            digest.update(block)
    return f"{digest.hexdigest()} {name}"


def _unchanged(out: Path) -> set[str]:
    mark = out / RESULTS_MARK
    if not mark.is_file():
        return set()
    lines = set(mark.read_text(encoding="utf-8", errors="replace").splitlines())
    return {name for name in _names(out) if _line(out, name) in lines}
