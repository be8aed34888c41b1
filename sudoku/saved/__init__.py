"""What a saved notebook earns. The grader, `ready()` and `sudoku progress` load it in one way."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from sudoku.checking.result import LOOKS, Result, Totals, words_html
from sudoku.checking.subject import LocalSubject
from sudoku.errors import SudokuError
from sudoku.exercises import in_lesson, mark
from sudoku.notebook import Notebook, read_notebook
from sudoku.saved.definitions import answers_in_text
from sudoku.saved.lessons import lesson_of, own_cells
from sudoku.saved.loader import MAX_NOTES, load, with_slip
from sudoku.saved.scratch import files_named, leaving_no_trace, move_into
from sudoku.saved.silence import silenced


@dataclass(frozen=True, repr=False)
class Progress(Totals):
    """One lesson's results. `notes` say where they come from, and how a file was read."""

    lesson: str
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()

    @property
    def _title(self) -> str:
        return f"Lesson {self.lesson}: {self.score:g} of {self.max_score:g} points"

    def __repr__(self) -> str:
        return "\n".join([self._title, *(f"  {r.title}" for r in self.results), *self.notes])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left;padding:.25em .8em">{}</td>'
        rows, fits = "", "font-size:1em;max-width:100%;overflow-wrap:anywhere"
        for result in self.results:
            sign, words, colour = LOOKS[result.status]
            texts = (
                f"<code>{escape(result.name)}</code>",
                f'<b style="color:{colour}">{sign}</b> {words}',
                f"{result.score:g} of {result.max_score:g}",
            )
            rows += f"<tr>{''.join(map(cell.format, texts))}</tr>"
        notes = "".join(f"<p>{words_html(note)}</p>" for note in self.notes)
        table = f'<table style="{fits};margin:.4em 0">{rows}</table>'
        return f"<b>{escape(self._title)}</b>{table}{notes}"


def mark_saved(path: str | Path, lesson: str | int | None = None) -> Progress:
    """Mark a notebook in this process, whose variables, modules and files stay as they are."""
    return mark_notebook(read_notebook(Path(path)), Path(path).resolve().parent, lesson)


def mark_notebook(notebook: Notebook, folder: Path, lesson: str | int | None = None) -> Progress:
    """`folder` is where its helper files are."""
    if lesson is None and not (lesson := lesson_of(notebook.cells)):
        raise SudokuError(f"None of the course's exercises is defined in {notebook.name}.")
    exercises = in_lesson(lesson)
    cells = [(n, c.source) for n, c in enumerate(notebook.cells, start=1) if c.cell_type == "code"]
    cells = [(number, re.sub(r"\r\n?", "\n", source)) for number, source in cells]
    code, ours = "\n".join(source for _, source in cells), own_cells(exercises[0].lesson)
    files = files_named(code, folder)
    messages: list[tuple[str, Any]] = []
    with leaving_no_trace(folder) as root, silenced():
        move_into(root, files, [code, *map(str, files.values())])
        subject = LocalSubject(load(cells, ours, exercises, lambda *sent: messages.append(sent)))
        subject.find_lines = False  # only the points are shown
        unreadable = dict(data for kind, data in messages if kind == "unreadable")
        results = tuple(with_slip(mark(e, subject), unreadable) for e in exercises)
    notes = list(dict.fromkeys(data for kind, data in messages if kind == "note"))[:MAX_NOTES]
    in_text = answers_in_text(notebook.cells, (r.name for r in results if not r.score))
    notes += [f"`{name}` is in cell {n}, which is not a code cell." for name, n in in_text.items()]
    return Progress(exercises[0].lesson, results, tuple(notes))
