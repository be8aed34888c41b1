"""`sudoku mark`: open the marking screen on a folder of results."""

import getpass
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from sudoku.cli.grade import summary
from sudoku.cli.lab import launch

_NOTEBOOK, _MODEL = "Marking.ipynb", "marking-screen"
_START = """\
import os
from sudoku.classroom.desk.screen import MarkingScreen

os.chdir({folder!a})
screen = MarkingScreen({results!a}, {marker!a}, {section!a}, model_id={model!a})
"""
# On a busy machine, JupyterLab sometimes gives up on a new kernel's widgets.
_RETRY = """\
setInterval(() => {
  const view = document.querySelector(".jp-OutputArea .jupyter-widgets");
  const tries = Number(sessionStorage.markingTries ?? 0);
  if (document.querySelector(".mk-screen")) sessionStorage.markingTries = 0;
  else if (view?.textContent.includes("model not found") && tries < 3) {
    sessionStorage.markingTries = tries + 1;
    location.reload();
  }
}, 2000);
"""


def mark(
    context: typer.Context,
    results: Annotated[Path, typer.Argument(help="A folder that `sudoku grade` wrote.")],
    marker: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Names your marks file. By default, your login."),
    ] = None,
    section: Annotated[
        str, typer.Option(metavar="NAME", help="Show only this section of the roster.")
    ] = "",
    roster: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A newer export of your gradebook.")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Only bring the results up to date with the marks.")
    ] = False,
) -> None:
    """Mark written answers, settle flags and regrade, in JupyterLab. No student's code is run.

    Other options, such as --no-browser or --port=8899, go to JupyterLab.
    """
    # Imported here, so that the other commands start no slower for them.
    from sudoku.classroom.batch import update_results
    from sudoku.classroom.stored import last_job

    if update or roster:
        print(*summary(update_results(last_job(results, roster))), sep="\n")
    if update:
        return
    from sudoku.classroom.desk.screen import MarkingScreen

    marker, here = marker or getpass.getuser(), Path.cwd()
    desk = MarkingScreen(results, marker, section).desk  # so that bad input is reported here
    print(f"Your marks go in {desk.file}. When you have finished, press Ctrl+C here.", flush=True)
    values = {"folder": str(here), "results": str(results), "marker": marker, "section": section}
    with TemporaryDirectory(prefix="sudoku-", ignore_cleanup_errors=True) as folder:
        _write_notebook(Path(folder), _START.format(model=_MODEL, **values))
        page = f"--LabApp.default_url=/doc/workspaces/marking/tree/{_NOTEBOOK}"
        try:
            launch(Path(folder), [page, *context.args])
        finally:
            os.chdir(here)
    desk.refresh()
    if not desk.is_up_to_date:
        print(*summary(desk.update()), sep="\n")


def _write_notebook(folder: Path, code: str) -> None:
    """Its kernel makes the screen as it starts, and its saved output shows that: no cell is run."""
    import nbformat
    from nbformat.sign import NotebookNotary
    from nbformat.v4 import new_code_cell, new_notebook, new_output

    from sudoku.display.widgets.base import VIEW

    (folder / "start.py").write_text(code, encoding="ascii")
    os.environ["PYTHONSTARTUP"] = str(folder / "start.py")
    model = {"model_id": _MODEL, "version_major": 2, "version_minor": 0}
    view = {VIEW: model, "text/plain": "If the screen does not appear, press Shift+Enter."}
    fixed = {"editable": False, "deletable": False, "jupyter": {"source_hidden": True}}
    outputs = [
        new_output("display_data", data) for data in (view, {"application/javascript": _RETRY})
    ]
    cell = new_code_cell("screen", metadata=fixed, outputs=outputs)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    NotebookNotary().sign(notebook)
    nbformat.write(notebook, folder / _NOTEBOOK)
