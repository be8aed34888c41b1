"""Every copy of a lesson is its one source notebook, put through a list of small steps.

A step is a function that changes a `Notebook` in place. A new edition is a new list of steps.
"""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from sudoku.course import syllabus
from sudoku.course.lessons import taught
from sudoku.course.notebook import Notebook
from sudoku.course.syllabus import Syllabus
from sudoku.files import CONTENTS, Files, companion_files
from sudoku.publish.adapting import (
    drop_advice_on_solution,
    follow_the_course,
    turn_solutions_off,
)
from sudoku.publish.review import refuse_answers_left
from sudoku.publish.updates import name_cells, stamp

Step = Callable[[Notebook], None]
LINK = re.compile(r"\[([^\]]*)\]\((\w+\.ipynb)(#[^)]*)?\)")  # text, notebook, heading


def edition(path: Path, *steps: Step, notes: bool = False) -> Notebook:
    """The lesson as the course file has it, after these steps. `notes` are for a speaker."""
    refuse_answers_left(path)
    notebook = taught(path, notes).notebook(path.name)
    for step in (name_cells, follow_the_course, *steps):
        step(notebook)
    return notebook


def learners_copies(
    paths: Sequence[Path], *steps: Step, course: Syllabus | None = None, companions: bool = True
) -> Files:
    """Lessons that go out together, by file name. Every copy for a student is made here.

    With `companions`, the contents go too, and the glossary and practice that they link to.
    """
    if companions:
        cells = (cell for path in paths for cell in edition(path).cells)
        linked = {link[2] for cell in cells for link in LINK.finditer(cell.source)}
        linked.add(CONTENTS.name)
        paths = [*paths, *(path for path in companion_files() if path.name in linked)]
    first: list[Step] = [drop_written_answers, partial(drop_links, keep={p.name for p in paths})]
    course, copies = course or syllabus.current(), {}
    for path in paths:
        hiding: list[Step] = (
            [turn_solutions_off] if path.name[:2] in course.without_solutions else []
        )
        hiding += [drop_advice_on_solution] if path.name[:2] in course.hidden else []
        listing = [partial(list_contents, paths=paths)] if path == CONTENTS else []
        copies[path.name] = bytes(edition(path, *listing, *first, *hiding, *steps, stamp))
    return copies


def list_contents(notebook: Notebook, paths: Sequence[Path]) -> None:
    """Give the contents notebook the course's title, and a link to each of the others."""
    titles = {path.name: edition(path).title for path in paths if path != CONTENTS}
    links = (f"- [{as_text(title)}]({quote(name)})" for name, title in titles.items())
    cells = {cell.id: cell for cell in notebook.cells}
    cells["title"].source = f"# {as_text(syllabus.current().title)}"
    cells["lessons"].source = "\n".join(["## Contents\n", *links])


def as_text(words: str) -> str:
    """Markdown that shows these words as they are. Two backslashes keep `$` from MathJax."""
    plain = re.sub(r"[\\`*_\[\]<>&#~|]", lambda sign: f"&#{ord(sign[0])};", " ".join(words.split()))
    return plain.replace("$", r"\\$")


def drop_written_answers(notebook: Notebook) -> None:
    for cell in notebook.cells:
        cell.metadata.pop("answer", None)


def drop_links(notebook: Notebook, keep: Collection[str]) -> None:
    """A link to a notebook that is not there becomes plain text."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(lambda m: m[0] if m[2] in keep else m[1], cell.source)
