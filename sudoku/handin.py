"""`ready()`: a last look at the saved file before it is handed in."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sudoku.checking.result import Code, Note
from sudoku.checking.subject import LocalSubject
from sudoku.errors import SudokuError
from sudoku.exercises import in_lesson
from sudoku.notebook import Notebook, Unreadable, parse_notebook, read_notebook
from sudoku.saved import mark_notebook
from sudoku.saved.lessons import lesson_of
from sudoku.saved.scratch import files_named
from sudoku.saved.whereabouts import named_file, saved_copies, this_lesson
from sudoku.saved.writing import questions, written_answers
from sudoku.tutor import callers_names

_FIELD = re.compile(r"(.+) \*([^*]+)\*")  # a header's line to fill in ends in italics: *your name*
_AGAIN = "Save the notebook, then run this cell again."


def ready(lesson: str | int | None = None, path: str | Path | None = None) -> Note:
    """Say what the saved file earns, and what is left to do. `path` names it, if that is needed."""
    names = callers_names()
    if str(lesson).endswith(".ipynb"):
        lesson, path = None, str(lesson)
    number = this_lesson(names) if lesson is None else in_lesson(lesson)[0].lesson
    try:
        saved, folder = _saved(names, number, path)
    except (OSError, SudokuError) as error:
        advice = 'Save the notebook, then give its name, as in `ready("my_notebook.ipynb")`.'
        return Note("Not ready yet: the saved file could not be read", (str(error), advice))
    progress = mark_notebook(saved, folder, lesson or lesson_of(saved.cells) or number or None)

    left = [result.title for result in progress.results if not result]
    jobs: list[str | Code] = []
    if left:
        jobs += ["In the saved file, these do not pass yet:", Code("\n".join(left))]
        jobs += progress.notes
        jobs.append("To see what the saved code does, restart the kernel and run all cells.")
    jobs += _text_jobs(saved, progress.lesson)
    if _has_unsaved_code(saved, folder, names, progress.lesson):
        jobs.append("The saved file does not hold the code that was last run.")
    files = ", ".join(f"`{name}`" for name in [saved.name, *_helpers(saved, folder)])
    last = [f"The file that was read is `{saved.name}`. {_AGAIN}" if jobs else f"Hand in {files}."]
    copies = [] if path else saved_copies(names, progress.lesson)
    if copies and (newest := copies[0].name) != saved.name:  # as after Save As
        last.append(f"Another copy has later work. To check it, run `ready({newest!r})`.")
    points = f"{progress.score:g} of {progress.max_score:g} points"
    return Note(f"{'Not ready yet' if jobs else 'Ready to hand in'}: {points}", (*jobs, *last))


def _saved(names: dict[str, Any], lesson: str, given: str | Path | None) -> tuple[Notebook, Path]:
    """The notebook and its folder. Between several that it could be, there is no guessing."""
    if not given and (colab := sys.modules.get("google.colab")):
        try:  # Colab keeps no file, and has no public way to ask for one
            data = json.dumps(colab._message.blocking_request("get_ipynb")["ipynb"]).encode()
        except Exception as error:
            raise Unreadable("Colab did not give this notebook's text.") from error
        if notebook := parse_notebook("this notebook, downloaded as .ipynb", data):
            return notebook, Path.cwd()
    path = Path(given) if given else named_file(names)
    if not path:
        copies = saved_copies(names, lesson)
        same = [
            p for p in copies if not _has_unsaved_code(read_notebook(p), p.parent, names, lesson)
        ]
        if len(same or copies) != 1:
            which = ", ".join(f"`{copy.name}`" for copy in same or copies)
            raise Unreadable(
                f"It could be any of {which}." if which else "It is not in this folder."
            )
        (path,) = same or copies
    return read_notebook(path), path.resolve().parent


def _helpers(saved: Notebook, folder: Path) -> dict[str, str]:
    code = "\n".join(cell.source for cell in saved.cells if cell.cell_type == "code")
    loading = "\n".join(re.findall(r"^\s*(?:import|from|%run) .*", code, re.M))
    files = files_named(loading, folder)
    return {name: files[name].decode("utf-8", "replace") for name in files if name.endswith(".py")}


def _lines(*texts: str) -> list[str]:
    return [line.strip() for text in texts for line in text.splitlines() if line.strip()]


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text)).casefold()


def _text_jobs(saved: Notebook, lesson: str) -> Iterator[str | Code]:
    asked = questions(lesson)
    if header := asked.pop("header", None):
        fields = list(filter(None, map(_FIELD.fullmatch, _lines(header.source))))
        texts = [cell.source for cell in saved.cells if cell.cell_type != "code"]
        if blank := [f[0] for f in fields if not _is_filled(f, fields, texts)]:
            yield "These lines of the header are still to be filled in:"
            yield Code("\n".join(blank))
    answers = {found.name: found.answer for found in written_answers(saved.cells, lesson)}
    for number, (name, cell) in enumerate(asked.items(), start=1):
        if _words(answers.get(name, "")) in ("", _words(cell.source)):
            yield f"Written answer {number} is missing. Type it in a text cell under its question."


def _is_filled(field: re.Match[str], fields: list[re.Match[str]], texts: list[str]) -> bool:
    """True if words of the student's follow the field's label, before the next label."""
    label, *others = (rf"^[^\w\n]*{_words(f[1])}[*_ ]*:" for f in (field, *fields))
    pattern = re.compile(rf"{label}(.*?)(?={'|'.join(others)}|\Z)", re.I | re.M | re.S)
    values = (_words(value) for text in texts for value in pattern.findall(text))
    return any(value not in ("", _words(field[2])) for value in values)


def _has_unsaved_code(saved: Notebook, folder: Path, names: dict[str, Any], lesson: str) -> bool:
    text = "\n".join(_lines(*(c.source for c in saved.cells), *_helpers(saved, folder).values()))
    text = re.sub(r"^(>>>|In \[\d*\]:|\.{3,}:?) +(?=[^\s#])", "", text, flags=re.M)
    subject = LocalSubject(names)
    sources = (s for e in in_lesson(lesson) for s in subject.profile(e, ()).sources.values())
    return any("\n".join(_lines(s)) not in text for s in sources if "get_ipython" not in s)
