"""The steps that replace what a lesson says about JupyterLab, where it is untrue."""

import re
from typing import NamedTuple

from sudoku.course.notebook import Notebook


class Passage(NamedTuple):
    """In `old`, " [...] " stands for any text. Where there is no new text, the old is true."""

    old: str
    browser: str | None = None
    colab: str | None = None


_PDB = (
    "Python has one of its own. Put the line `breakpoint()` in a function, and call the function. "
    "That line is a **breakpoint**, a place where Python will pause. In the box that appears, type "
    "a variable's name to see its value, `n` to run one more line, or `c` to continue. Take the "
    "line out again before you run a `check`."
)
PASSAGES = (
    Passage(
        "This keeps your code and your text.",
        browser="This keeps your code and your text, **in this browser only**. **File → Download** "
        "gives you a copy that is safe, and that you can hand in.",
        colab="This keeps your code and your text, once you have chosen **File → Save a copy in "
        "Drive**. **File → Download → Download .ipynb** gives you a file to hand in.",
    ),
    Passage(
        "Then press the **■** button [...] Interrupt Kernel**.",
        browser="In a browser, the **■** button cannot stop it. Choose **Kernel → Restart "
        "Kernel…** and confirm.",
        colab="Then press the **■** button beside the cell, or choose **Runtime → Interrupt "
        "execution**.",
    ),
    Passage("The red `KeyboardInterrupt` only means that you stopped the cell. ", browser=""),
    Passage(
        "Press **■**. If that does not work, restart the kernel.", browser="Restart the kernel."
    ),
    Passage("press Jupyter's ■ button", browser="restart the kernel", colab="press its ■ button"),
    Passage("(In a terminal, `sudoku check [...] faults.)\n\n", browser="", colab=""),
    Passage("To use the one in JupyterLab: [...] before you run a `check`.", _PDB, _PDB),
    Passage("you see `[*]` beside it", colab="a circle turns beside it"),
    Passage("`[*]` does not go away.", colab="A cell does not finish."),
    Passage("Kernel → Restart Kernel…", colab="Runtime → Restart session"),
    Passage(
        "Kernel → Restart Kernel and Run All Cells", colab="Runtime → Restart session and run all"
    ),
    Passage("Run → Run All Above Selected Cell", colab="Runtime → Run before"),
    Passage("Press **+** at the top", colab="Press **+ Code** at the top"),
    Passage("Edit → Undo Cell Operation", colab="Edit → Undo"),
    Passage(
        "Save the file in the same folder as this notebook.",
        browser="Choose **File → Open…** to see this notebook's folder, and upload the file there.",
        colab="Click the folder icon on the left, and upload the file there.",
    ),
)


def for_a_browser(notebook: Notebook) -> None:
    _replace(notebook, {passage.old: passage.browser for passage in PASSAGES})


def for_colab(notebook: Notebook) -> None:
    _replace(notebook, {passage.old: passage.colab for passage in PASSAGES})


def pattern(old: str) -> re.Pattern[str]:
    return re.compile(".*?".join(map(re.escape, old.split(" [...] "))), re.S)


def _replace(notebook: Notebook, texts: dict[str, str | None]) -> None:
    for cell in notebook.cells:
        for old, new in texts.items():
            if cell.cell_type == "markdown" and new is not None:
                cell.source = pattern(old).sub(new, cell.source)
