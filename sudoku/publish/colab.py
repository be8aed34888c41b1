"""A handout for Google Colab, where a notebook comes alone and the machine is new each time."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote, urlsplit

from sudoku.course import Course
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.rewording import reword
from sudoku.errors import SudokuError
from sudoku.files import CONTENTS, Files
from sudoku.publish.editions import drop_links
from sudoku.publish.student_pack import student_pack

VERSION = "0"  # always, so that the notebooks that students have will fetch a corrected wheel
WHEEL = f"sudoku_course-{VERSION}-py3-none-any.whl"

# With its dependencies, the wheel would bring JupyterLab, and ipywidgets 8, which Colab cannot use.
_INSTALL = """\
# Run this cell first, each time that you open the notebook. It installs the course.
%pip install -q --no-deps "{address}"
%pip install -q anywidget"""


def wheel_address(given: str) -> str:
    """From the address of its folder, or its own. No character is left that a shell would read."""
    try:
        url = urlsplit(given.strip())
    except ValueError:
        url = urlsplit("")
    if url.scheme not in ("http", "https") or not url.netloc:
        raise SudokuError(f"--colab needs a web address that begins with https://, not {given!r}.")
    if not url.path.endswith(".whl"):
        url = url._replace(path=f"{url.path.rstrip('/')}/{WHEEL}")
    elif not url.path.endswith(f"/{WHEEL}"):
        raise SudokuError(f"The wheel has to keep its name, {WHEEL}. Give its folder's address.")
    return quote(url._replace(fragment="").geturl(), safe=":/?&=%@+")


def colab_files(
    course: Course, paths: Sequence[Path], solutions: bool | None, address: str
) -> Files:
    def install_first(notebook: Notebook) -> None:
        if any(cell.cell_type == "code" for cell in notebook.cells):
            notebook.cells.insert(0, Cell("code", _INSTALL.format(address=address), "install"))

    changes = partial(reword, course, "colab"), partial(drop_links, keep=()), install_first
    files, name, content = student_pack(course, paths, solutions, *changes, version=VERSION)
    notebooks = {n: files[n] for n in files if n.endswith(".ipynb") and n != CONTENTS.name}
    return notebooks | {name: content}
