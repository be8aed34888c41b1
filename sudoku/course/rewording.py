"""What a lesson's source notebook says about its other editions. No copy of it carries this.

A cell's `wording` metadata has, for "browser", "colab" or "slides", the passages of the cell that
are untrue there, each with the text that takes its place. A rubric has the same for each field
of a `Scheme`, and an assignment has it for its variants.
"""

import re

from sudoku.course import Course
from sudoku.course.notebook import Notebook, read_notebook
from sudoku.files import NOTEBOOKS


def _source(course: Course, name: str) -> Notebook:
    """Ours wherever we have one, so that a teacher's edited copy needs no metadata."""
    return read_notebook(course.lesson_files.get(name[:2], NOTEBOOKS / name))


def source_tags(course: Course, name: str) -> dict[str, tuple[str, ...]]:
    """Each cell's tags, by its id, in the source of the notebook of that name."""
    return {cell.id: cell.tags for cell in _source(course, name).cells}


def passages(course: Course, name: str, edition: str) -> dict[str, str]:
    tables = (cell.metadata.get("wording", {}) for cell in _source(course, name).cells)
    return {old: new for table in tables for old, new in table.get(edition, {}).items()}


def reworded(text: str, changes: dict[str, str]) -> str:
    longest_first = sorted(changes, key=len, reverse=True)  # one passage may hold another
    passage = "|".join(map(re.escape, longest_first))
    return re.sub(passage, lambda found: changes[found[0]], text) if changes else text


def reword(course: Course, edition: str, notebook: Notebook) -> None:
    changes = passages(course, notebook.name, edition)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = reworded(cell.source, changes)
