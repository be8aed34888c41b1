"""Feedback in the zips that Canvas and Moodle take back in one upload."""

import io
import re
import zipfile
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from sudoku.classroom.intake.submission import Work
from sudoku.classroom.intake.systems import is_canvas_attachment, moodle_folder
from sudoku.classroom.reports.folder import RETURNS, whole_set
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.pages import render
from sudoku.classroom.reports.student_report import Feedback
from sudoku.course.fingerprints import fingerprint
from sudoku.course.notebook import Cell, Notebook
from sudoku.words import plural


class Returns:
    """Each student's file waits in a folder, until the whole class's marks show which are new."""

    def __init__(self, waiting: Path) -> None:
        self._waiting = waiting
        self._names: dict[str, str] = {}  # in the zip, by the student's page
        self.codes: dict[str, str] = {}  # likewise. It changes when there is more to read.

    def add(self, feedback: Feedback, page: bytes, upload: str) -> None:
        """What the student's system takes back, if anything. `upload` is their file's path."""
        row, work, name = feedback.row, feedback.work, PurePosixPath(upload).name
        if row.is_withheld:
            return
        if row.person.system == "Moodle" and row.person.id:
            name, content = f"{moodle_folder(upload)}/feedback.html", page
        elif row.person.system == "Canvas" and work and is_canvas_attachment(name):
            content = _as_handed_in(feedback, work, name, page)
        else:
            return
        said = [(entry.name, entry.points, entry.comment) for entry in row.entries]
        self._names[row.page] = name
        self.codes[row.page] = fingerprint(f"{name} {row.code()} {row.score:g} {said}")
        (self._waiting / Path(row.page).name).write_bytes(content)

    def write(self, folder: Path, rows: Sequence[Row], returned: Collection[str]) -> list[str]:
        """Write the zips, and give what to say about them. `returned` has codes."""
        said = []
        for system, name in RETURNS.items():
            own = [row for row in rows if row.person.system == system]
            whole = [row.page for row in own if row.page in self.codes]
            if new := [page for page in whole if self.codes[page] not in returned]:
                self._zip(folder / name, new)
                said.append(f"{name} has feedback for {len(new):,} of {len(own):,}.")
            if old := len(whole) - len(new):
                self._zip(folder / whole_set(name), whole)
                said.append(
                    f"The feedback of {plural(old, 'student')} counts as returned, since the "
                    f"export has their marks. {whole_set(name)} has it too."
                )
            left = [r.person.name for r in own if r.page not in self.codes and not r.is_withheld]
            if whole and left:
                whom = "; ".join(left)
                said.append(f"{system} cannot take a file back for: {whom}. Send their pages.")
        return said

    def _zip(self, path: Path, pages: Sequence[str]) -> None:
        with zipfile.ZipFile(path, "w") as archive:
            for page in pages:
                content = (self._waiting / Path(page).name).read_bytes()
                archive.writestr(zipfile.ZipInfo(self._names[page]), content, zipfile.ZIP_DEFLATED)


def _as_handed_in(feedback: Feedback, work: Work, upload: str, page: bytes) -> bytes:
    """Canvas shows the file under the upload's name, so it has to be of the same kind."""
    if upload.lower().endswith(".zip"):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo("feedback.html"), page)
        return data.getvalue()
    if work.is_script:  # the feedback comes last, so that its line numbers hold
        notes = "".join(f"# {line}".rstrip() + "\n" for line in feedback.text().splitlines())
        script = "".join(cell.source for cell in work.cells)
        return f"{script}\n\n# FEEDBACK\n{notes}".encode("utf-8", "replace")
    # On one line and without these signs, Markdown leaves the HTML as it is.
    html = re.sub(r">\n\s*<", "><", render("feedback.html", feedback=feedback).strip())
    html = re.sub(r"[\n\r$`\\]", lambda sign: f"&#{ord(sign[0])};", html)
    top = Cell("markdown", f'# Feedback\n\n<div class="mathjax_ignore">{html}</div>\n\n---')
    own = (c for c in work.cells if c.cell_type in ("code", "markdown", "raw"))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [top, *(replace(cell, id="") for cell in own)]
    return bytes(Notebook(upload, cells, {"kernelspec": kernel}))
