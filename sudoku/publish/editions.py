"""Every copy of a lesson is its one source notebook, put through a list of small changes.

A change is a function that edits a `Notebook` in place. A new edition is a new list of them.
"""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from urllib.parse import quote

from sudoku.course import Course
from sudoku.course.lessons import taught
from sudoku.course.notebook import Notebook
from sudoku.files import CONTENTS, Files, companion_files
from sudoku.publish.adapting import drop_advice_on_solution, follow_the_course, turn_solutions_off
from sudoku.publish.review import refuse_answers_left
from sudoku.publish.updates import name_cells, stamp

Change = Callable[[Notebook], None]
LINK = re.compile(r"\[([^\]]*)\]\((\w+\.ipynb)(#[^)]*)?\)")  # text, notebook, heading


def edition(course: Course, path: Path, *changes: Change, notes: bool = False) -> Notebook:
    """The lesson as the course file has it, after these changes. `notes` are for a speaker."""
    refuse_answers_left(course, path)
    notebook = taught(course, path, notes).notebook(path.name)
    name_cells(notebook)
    follow_the_course(course, notebook)
    for change in changes:
        change(notebook)
    return notebook


def learners_copies(
    course: Course, paths: Sequence[Path], *changes: Change, companions: bool = True
) -> Files:
    """Lessons that go out together, by file name. Every copy for a student is made here.

    With `companions`, the contents go too, and the glossary and practice that they link to.
    """
    if companions:
        cells = (cell for path in paths for cell in edition(course, path).cells)
        linked = {link[2] for cell in cells for link in LINK.finditer(cell.source)}
        linked.add(CONTENTS.name)
        paths = [*paths, *(path for path in companion_files() if path.name in linked)]
    copies = {}
    for path in paths:
        notebook = edition(course, path, drop_written_answers)
        if path == CONTENTS:
            _list_contents(course, notebook, paths)
        drop_links(notebook, keep={other.name for other in paths})
        if path.name[:2] in course.syllabus.without_solutions:
            turn_solutions_off(notebook)
        if path.name[:2] in course.syllabus.hidden:
            drop_advice_on_solution(notebook)
        for change in *changes, stamp:
            change(notebook)
        copies[path.name] = bytes(notebook)
    return copies


def _list_contents(course: Course, notebook: Notebook, paths: Sequence[Path]) -> None:
    """Give the contents notebook the course's title, and a link to each of the others."""
    titles = {path.name: edition(course, path).title for path in paths if path != CONTENTS}
    links = (f"- [{as_text(title)}]({quote(name)})" for name, title in titles.items())
    cells = {cell.id: cell for cell in notebook.cells}
    cells["title"].source = f"# {as_text(course.syllabus.title)}"
    cells["lessons"].source = "\n".join(["## Contents\n", *links])


def as_text(words: str) -> str:
    """Markdown that shows these words as they are. Two backslashes keep `$` from MathJax."""
    plain = re.sub(r"[\\`*_\[\]<>&#~|]", lambda sign: f"&#{ord(sign[0])};", " ".join(words.split()))
    return plain.replace("$", r"\\$")


def drop_written_answers(notebook: Notebook) -> None:
    for cell in notebook.cells:
        cell.metadata.pop("answer", None)  # the marking guide
        cell.metadata.pop("earlier", None)


def drop_links(notebook: Notebook, keep: Collection[str]) -> None:
    """A link to a notebook that is not there becomes plain text."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(lambda m: m[0] if m[2] in keep else m[1], cell.source)
