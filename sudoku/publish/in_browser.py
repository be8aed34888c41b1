"""What the kernel of a `sudoku site` loads as it starts, so that no cell has to set anything up."""

import asyncio
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from sudoku.course.notebook import parse_notebook
from sudoku.files import NOTEBOOKS, Files
from sudoku.publish.compiled import keep_compiled
from sudoku.publish.updates import updates_for

YOUR_WORK = "your_work.ipynb"
DRAWS = re.compile(r"^[^#]*\b(plot_\w+|sheet|write_pdf|pdf_bytes)\(")
_FOLDER = Path("/drive")  # the browser's saved files, and under them those of the site
_NO_FILES = (
    "In this window, Python cannot see your files, so it cannot tell whether a lesson has changed."
    "\nReload the page. If this is a private window, go on in an ordinary one."
)


def load_ipython_extension(shell: Any) -> None:
    def after_the_first_cell(result: Any) -> None:
        shell.events.unregister("post_run_cell", after_the_first_cell)
        with suppress(ImportError):  # a browser that keeps nothing has no store
            job = keep_compiled(Path(re.__file__).parents[1], import_module("browser_store").put)
            asyncio.get_event_loop().call_later(1, asyncio.ensure_future, job)
        if not _can_see_files():  # which the page says
            return
        # Reading a saved file is slow here, so the cell is used to guess which ones to look at.
        lessons, ran = _lessons(), result.info.raw_cell.strip()
        likely = {name: text for name, text in lessons.items() if _has_cell(name, text, ran)}
        if names := ", ".join(u.path.stem for u in updates_for(_FOLDER, likely or lessons)):
            print(
                f"These have changed since you began them: {names}. Your work is as you left it.\n"
                f"To bring in the new text, choose File → Open…, and open {YOUR_WORK}.",
                file=sys.stderr,
            )

    shell.events.register("post_run_cell", after_the_first_cell)
    shell.kernel.lite_transform_manager.line_transforms.append(_fetch_matplotlib)


async def _fetch_matplotlib(lines: list[str]) -> list[str]:
    """Only before a cell runs can the kernel wait for a download. Without it, plots are tables."""
    if any(map(DRAWS.match, lines)):
        with suppress(Exception):
            quiet = dict.fromkeys(["messageCallback", "errorCallback"], lambda text: None)
            await import_module("pyodide_js").loadPackage("matplotlib", **quiet)
    return lines


def _can_see_files() -> bool:
    """They come through a service worker, which a private window or plain HTTP may not have."""
    try:
        return YOUR_WORK in os.listdir(_FOLDER)
    except Exception:  # a failed request is JavaScript's error, not an OSError
        return False


def _lessons() -> Files:
    return {path.name: path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}


def _has_cell(name: str, content: bytes, source: str) -> bool:
    notebook = parse_notebook(name, content)
    return bool(notebook and any(cell.source.strip() == source for cell in notebook.cells))


def update_lessons() -> None:
    """Bring changed lessons into the learner's copies, and keep every cell that they wrote."""
    if not _can_see_files():
        print(_NO_FILES, file=sys.stderr)
        return
    done = [update.apply() for update in updates_for(_FOLDER, _lessons())]
    print("\n".join(done) or "Your lessons are up to date.")
