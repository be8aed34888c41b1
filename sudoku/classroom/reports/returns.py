"""Feedback in the zips that Canvas and Moodle take back in one upload."""

import io
import re
import zipfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from sudoku.classroom.intake.submission import Work
from sudoku.classroom.intake.systems import is_canvas_attachment, moodle_folder
from sudoku.classroom.reports.folder import RETURNS, whole_set
from sudoku.classroom.reports.pages import render
from sudoku.classroom.reports.student_report import Feedback
from sudoku.course.fingerprints import fingerprint
from sudoku.course.notebook import Cell, Notebook


class Returns:
    """A zip for each system, which is made when its first file comes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._zips: dict[str, zipfile.ZipFile] = {}
        self._pages: dict[str, str] = {}  # by the file's name in its zip
        self.codes: dict[str, str] = {}  # by page: it changes when the student has more to read

    def add(self, feedback: Feedback, upload: str, work_code: str) -> None:
        """`upload` is the path that the student's file has in the download."""
        row, work, name = feedback.row, feedback.work, PurePosixPath(upload).name
        if row.is_withheld:
            return
        content = (self._folder / row.page).read_bytes()
        if row.person.system == "Moodle" and row.person.id:
            name = f"{moodle_folder(upload)}/feedback.html"
        elif row.person.system == "Canvas" and work and is_canvas_attachment(name):
            content = _as_handed_in(feedback, work, name, content)
        else:
            return
        if (system := row.person.system) not in self._zips:
            self._zips[system] = zipfile.ZipFile(self._folder / whole_set(RETURNS[system]), "w")
        self._zips[system].writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        self._pages[name] = row.page
        said = [(entry.name, entry.points, entry.comment) for entry in row.entries]
        self.codes[row.page] = fingerprint(f"{name} {work_code} {row.score:g} {said}")

    def close(self) -> None:
        for archive in self._zips.values():
            archive.close()

    def leave_out(self, pages: Collection[str]) -> None:
        """Make the zips to upload. The whole set stays beside one that lacks some of it."""
        for system, archive in self._zips.items():
            path, whole = self._folder / RETURNS[system], self._folder / whole_set(RETURNS[system])
            new = [
                entry for entry in archive.infolist() if self._pages[entry.filename] not in pages
            ]
            if len(new) == len(archive.infolist()):
                whole.rename(path)
            elif new:
                with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as target:
                    for entry in new:
                        target.writestr(entry, source.read(entry.filename))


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
