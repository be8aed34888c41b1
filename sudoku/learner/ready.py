"""`ready()`: a last look at the saved file before it is handed in.

It runs none of the file. When the file's code is exactly what this kernel has run since it started,
the kernel has done what the grader will do, so its points are the grader's.
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from sudoku.checking.result import Block, Code, Note
from sudoku.course import Course
from sudoku.course.definitions import answers_in_text
from sudoku.course.helpers import CODE_SUFFIXES, files_near, find_helpers
from sudoku.course.lessons import handed_out, lesson_of
from sudoku.course.notebook import Notebook, code_of, parse_notebook, read_notebook
from sudoku.course.variant_text import mismatch, variants_named
from sudoku.course.writing import questions, written_answers
from sudoku.errors import SudokuError
from sudoku.learner.lookup import callers_names, learners_course
from sudoku.learner.progress import points_of
from sudoku.learner.whereabouts import RESTART, open_file, this_lesson
from sudoku.running.kernel import STARTED, cells_run, only_shows, running_shell

COLAB_SECONDS = 120  # its own 5 are too few for a notebook with many outputs

_COLAB_RESTART = "Runtime → Restart session and run all"
_FIELD = re.compile(r"(.+) \*([^*]+)\* *")  # a header's line to fill in ends in italics
_SHOWS = "(check|hint|solution|progress|ready|practice|step_through|contents)"
_CHANGES_NOTHING = re.compile(
    rf"(import sudoku|from sudoku import {_SHOWS}(, *{_SHOWS})*|"
    rf"((print|display|repr)\()*(sudoku\.)?{_SHOWS}\([^()]*\)+;?)? *(#.*)?"
)
_PIP = re.compile(r'\s*(%pip\b|await __import__\("piplite"\))')  # a browser's kernel rewrites it


@only_shows
def ready(lesson: str | int | None = None, path: str | Path | None = None) -> Note:
    """Say what the saved file earns, and what is left to do. `path` names it, if that is needed."""
    course, names = learners_course(), callers_names()
    in_colab = "google.colab" in sys.modules
    if str(lesson).endswith(".ipynb"):
        lesson, path = None, str(lesson)
    number = this_lesson(course, names) if lesson is None else course.in_lesson(lesson)[0].lesson
    if not running_shell():
        return Note("Not ready yet", ("Run `ready()` in the notebook that you will hand in.",))
    try:
        file = Path("notebook.ipynb") if in_colab else open_file(course, names, number, path)
        saved = _from_colab() if in_colab else read_notebook(file)
    except (OSError, SudokuError) as error:
        return Note("Not ready yet: the saved file could not be checked", (str(error),))
    number = number if lesson is not None else lesson_of(course, saved.cells) or number
    if problem := mismatch(course, number, variants_named(saved.cells, number)):
        advice = "Work in the notebook that came in your handout, and keep its first code cell."
        return Note("Not ready yet: another assignment", (f"This notebook {problem}.", advice))
    helpers, texts = _helpers(saved, file), list(_text_jobs(course, saved, number))
    read = "" if in_colab else f"The file that was read is `{saved.name}`. "
    start = f"Choose {_COLAB_RESTART}." if in_colab else f"Save it. Then choose {RESTART}."
    if differences := list(_differences(saved, helpers)):
        advice = f"{read}{start} If that stops at an error, go on from the next cell."
        return Note("Not ready yet: restart, and run all cells", (*differences, advice, *texts))

    progress = points_of(course, names, number)
    jobs: list[Block] = []
    if left := [result for result in progress.results if not result]:
        jobs += ["These do not pass yet:", Code("\n".join(result.title for result in left))]
        in_text = answers_in_text(saved.cells, (result.name for result in left))
        jobs += [
            f"`{name}` is in cell {n}, which is not a code cell." for name, n in in_text.items()
        ]
    points = f"{progress.score:g} of {progress.max_score:g} points"
    itself = "this notebook (File → Download → Download .ipynb)" if in_colab else f"`{saved.name}`"
    files = ", ".join([itself, *(f"`{name}`" for name in helpers)])
    if texts:
        again = "Run this cell again." if in_colab else "Save it, then run this cell again."
        return Note(f"Not ready yet: {points}", (*jobs, *texts, read + again))
    if jobs:
        now = f"If you stop here, hand in {files}, and your code earns these points."
        return Note(f"Not ready yet: {points}", (*jobs, now, f"Or change the notebook. {start}"))
    return Note(f"Ready to hand in: {points}", (f"Hand in {files}.",))


def _from_colab() -> Notebook:
    """Colab keeps no file, and has no public way to ask for one."""
    try:
        ask = sys.modules["google.colab"]._message.blocking_request
        data = json.dumps(ask("get_ipynb", timeout_sec=COLAB_SECONDS)["ipynb"]).encode()
    except Exception:
        data = b""
    if notebook := parse_notebook("", data):
        return notebook
    raise SudokuError(
        "Colab did not give this notebook's text. Run this cell again. If that fails too, choose "
        f"{_COLAB_RESTART}: `progress()` then shows what the notebook earns."
    )


def _helpers(saved: Notebook, file: Path) -> dict[str, Path]:
    def code_in(place: str, path: Path) -> list[str]:
        data = path.read_bytes() if place.endswith(CODE_SUFFIXES) else b""
        notebook = parse_notebook(place, data) if path.suffix == ".ipynb" else None
        return code_of(notebook.cells) if notebook else [data.decode("utf-8", "replace")]

    near = [(path.relative_to(file.parent).as_posix(), path) for path in files_near(file)]
    return find_helpers(code_of(saved.cells), near, code_in)


def _differences(saved: Notebook, helpers: dict[str, Path]) -> Iterator[Block]:
    """Why this kernel may not be as the grader's will be."""
    ran, kept = (list(map(_lines_of, cells)) for cells in (cells_run(), code_of(saved.cells)))
    pairs = [*zip_longest(filter(_matters, ran), filter(_matters, kept), fillvalue=list[str]())]
    pairs += [(cell, []) for cell in ran if "import " in "".join(cell) and cell not in kept]
    if pair := next(((one, other) for one, other in pairs if one != other), None):
        yield (
            "Since it started, this kernel has not run exactly the saved cells, once each and in "
            "order. So its points may not be the grader's. The first difference is at this cell:"
        )
        yield Code(next(line for line in pair[1] or pair[0] if line.strip()))
        if not pair[0]:
            yield "It has not been run yet. If it is below this cell, move this cell to the end."
    written = " ".join(re.findall(r"%%(?:write)?file .*", "\n".join(code_of(saved.cells))))
    for name, path in helpers.items():
        is_new = path.stat().st_mtime > STARTED
        if is_new and name.endswith(CODE_SUFFIXES) and name not in written:
            yield f"`{name}` has changed since this kernel started."


def _lines_of(source: str) -> list[str]:
    return [line for line in source.rstrip().splitlines() if not _PIP.match(line)]


def _matters(cell: list[str]) -> bool:
    """False for a cell such as this one, or a check, which may be run any number of times."""
    return not all(map(_CHANGES_NOTHING.fullmatch, cell))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text)).casefold()


def _text_jobs(course: Course, saved: Notebook, lesson: str) -> Iterator[Block]:
    asked = questions(course, lesson)
    if header := asked.pop("header", None):
        fields = list(filter(None, map(_FIELD.fullmatch, header.source.splitlines())))
        texts = [cell.source for cell in saved.cells if cell.cell_type != "code"]
        if blank := [f[0] for f in fields if not _is_filled(f, fields, texts)]:
            yield "These lines of the header are still to be filled in:"
            yield Code("\n".join(blank))
    found = written_answers(course, saved.cells, lesson, handed_out(saved).values())
    answers = {writing.name: writing.answer for writing in found}
    for number, (name, cell) in enumerate(asked.items(), start=1):
        if _words(answers.get(name, "")) in ("", _words(cell.source)):
            yield f"Written answer {number} is missing. Type it in a text cell under its question."


def _is_filled(field: re.Match[str], fields: list[re.Match[str]], texts: list[str]) -> bool:
    """True if words of the student's follow the field's label, before the next label."""
    label, *others = (rf"^[^\w\n]*{_words(f[1])}[*_ ]*:" for f in (field, *fields))
    pattern = re.compile(rf"{label}(.*?)(?={'|'.join(others)}|\Z)", re.I | re.M | re.S)
    values = (_words(value) for text in texts for value in pattern.findall(text))
    return any(value not in ("", _words(field[2])) for value in values)
