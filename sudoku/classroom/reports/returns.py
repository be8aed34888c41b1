"""Feedback in the zips that Canvas and Moodle take back in one upload."""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from sudoku.classroom.intake.submission import Work
from sudoku.classroom.intake.systems import is_canvas_attachment, moodle_folder
from sudoku.classroom.reports.gradebook import Returned
from sudoku.classroom.reports.pages import render
from sudoku.classroom.reports.student_report import Feedback
from sudoku.course.fingerprints import fingerprint
from sudoku.course.notebook import Cell, Notebook


def file_to_return(feedback: Feedback, page: bytes, upload: str, work_code: str) -> Returned | None:
    """What the student's system takes back, if anything. `upload` is their file's path."""
    row, work, name = feedback.row, feedback.work, PurePosixPath(upload).name
    if row.is_withheld:
        return None
    if row.person.system == "Moodle" and row.person.id:
        name, content = f"{moodle_folder(upload)}/feedback.html", page
    elif row.person.system == "Canvas" and work and is_canvas_attachment(name):
        content = _as_handed_in(feedback, work, name, page)
    else:
        return None
    said = [(entry.name, entry.points, entry.comment) for entry in row.entries]
    return Returned(name, content, fingerprint(f"{name} {work_code} {row.score:g} {said}"))


def write_zip(path: Path, files: Iterable[Returned | None]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for file in filter(None, files):
            archive.writestr(zipfile.ZipInfo(file.name), file.content, zipfile.ZIP_DEFLATED)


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
