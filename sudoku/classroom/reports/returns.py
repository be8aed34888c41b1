"""Feedback in the zips that Canvas and Moodle take back in one upload."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sudoku.classroom.intake.submission import Work
from sudoku.classroom.intake.systems import is_canvas_attachment
from sudoku.classroom.reports.folder import RETURNS
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.pages import render
from sudoku.classroom.reports.roster import Roster
from sudoku.classroom.reports.student_report import Feedback
from sudoku.notebook import Cell, Notebook


class Returns:
    """A zip for each system, which is made when its first file comes."""

    def __init__(self, folder: Path, roster: Roster | None) -> None:
        self._folder, self._roster = folder, roster
        self._zips: dict[str, zipfile.ZipFile] = {}
        self.pages: set[str] = set()  # of the students whose feedback is in one

    def add(self, feedback: Feedback, upload: str) -> None:
        """`upload` is the name that the student's file has in the download."""
        row, work = feedback.row, feedback.work
        if row.is_withheld:
            return
        page = (self._folder / row.page).read_bytes()
        if row.person.system == "Moodle":
            for name, number in _participants(feedback, self._roster):
                name = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
                self._write(row, f"{name}_{number}_assignsubmission_file_/feedback.html", page)
        elif row.person.system == "Canvas" and work and is_canvas_attachment(upload):
            self._write(row, upload, _as_handed_in(feedback, work, upload, page))

    def _write(self, row: Row, name: str, content: bytes) -> None:
        if (system := row.person.system) not in self._zips:
            self._zips[system] = zipfile.ZipFile(self._folder / RETURNS[system], "w")
        self._zips[system].writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        self.pages.add(row.page)

    def close(self) -> None:
        for archive in self._zips.values():
            archive.close()


def _participants(feedback: Feedback, roster: Roster | None) -> Iterator[tuple[str, str]]:
    """A group's own number would send its feedback to whichever student has that number."""
    person = feedback.row.person
    if roster and roster.system == "Moodle":
        places = (place for place in feedback.row.places if not roster.left_alone(place))
        yield from ((roster.name(place), roster.students[place]) for place in places)
    elif person.id and len(feedback.row.places) < 2:
        yield person.name, person.id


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
