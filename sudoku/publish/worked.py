"""The worked edition of a lesson: the learner's notebook with model answers in it, and run."""

import re
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from sudoku.checking.result import CHECKED_AT
from sudoku.course import Course
from sudoku.course.notebook import Notebook
from sudoku.course.staging import write_files
from sudoku.errors import SudokuError
from sudoku.files import Files, companion_files
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.bundle import data_files
from sudoku.publish.editions import drop_links, edition
from sudoku.publish.student_edition import files_beside

CELL_TIMEOUT = 120
WIDGET = "application/vnd.jupyter.widget-view+json"


def link_to_companions_above(notebook: Notebook) -> None:
    """The glossary and the practice notebooks have no worked copies. They are one folder up."""
    for cell in notebook.cells:
        for path in companion_files():
            cell.source = cell.source.replace(f"]({path.name}", f"](../{path.name}")


def write_worked(course: Course, source: Path, target: Path) -> None:
    """Answer and run one lesson, and save it in a form that reads without a kernel."""
    changes = partial(fill_in_answers, course), link_to_companions_above
    text = run_answered(course, edition(course, source, *changes))
    target.parent.mkdir(exist_ok=True)
    target.write_text(text, encoding="utf-8", newline="\n")


def key_files(course: Course, source: Path) -> Files:
    """One lesson of a teacher's course, answered and run, with all that it needs to run again."""
    changes = partial(fill_in_answers, course), partial(drop_links, keep=())
    text = run_answered(course, edition(course, source, *changes))
    return {source.name: text.encode()} | _with_models(course)


def _with_models(course: Course) -> Files:
    return files_beside(replace(course, syllabus=replace(course.syllabus, without_solutions=[])))


def run_answered(course: Course, answered: Notebook) -> str:
    """The text of a notebook's file, after a run in a real kernel, in a folder like a student's."""
    import nbformat  # these are slow to import, and needed here alone
    import zmq
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    notebook = nbformat.reads(bytes(answered).decode(), as_version=4)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        itself = {answered.name: bytes(answered)}  # for `ready()` to read
        write_files(Path(folder), itself | data_files() | _with_models(course))
        client = NotebookClient(
            notebook,
            timeout=CELL_TIMEOUT,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        )
        if zmq.has("curve"):  # otherwise the kernel prints an alarming warning
            client.create_kernel_manager().transport_encryption = "auto"
        try:
            client.execute()
        except CellExecutionError as error:
            cause = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
            raise SudokuError(
                f"{answered.name} does not run with its answers in.\n{cause}"
            ) from None
    notebook.metadata = answered.metadata  # without this machine's Python version
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        output.get("data", {}).pop(WIDGET, None)  # its still picture stays
        output.get("metadata", {}).pop(CHECKED_AT, None)
    return f"{nbformat.writes(notebook)}\n"
