"""A lesson as a reveal.js deck: what goes into it, and nbconvert's part."""

import re
from functools import partial
from html import escape
from pathlib import Path

import nbformat
from nbconvert import SlidesExporter

from sudoku.checking.result import words_html
from sudoku.course import Course
from sudoku.course.notebook import Cell, Notebook, code_of, parse_notebook, read_notebook
from sudoku.course.rewording import reword, source_tags
from sudoku.course.teachers_copy import slide_type
from sudoku.files import NOTEBOOKS, PLANS
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import drop_links, drop_written_answers, edition
from sudoku.publish.slide_layout import into_slides, part
from sudoku.publish.worked import run_answered
from sudoku.questions import LESSONS, LETTERS, TOPICS, question, topic_named

POLLS = 2
REVEAL_FILES = "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js", "plugin/math/math.js"
_ASKS_THE_TUTOR = re.compile(
    r"(from sudoku import \w+\s+)?(check|progress|ready|practice)\(.*\)\s*"
)


def deck(
    course: Course,
    path: Path,
    reveal: str = "",
    notes: bool = True,
    worked: Notebook | None = None,
    wording: str = "",
) -> bytes:
    """`reveal` is the address of reveal.js, if it is not to come from nbconvert's usual one.

    `wording` is "browser" for a class whose notebooks are on the site.
    """
    with_outputs = partial(add_outputs, worked=worked or worked_copy(course, path))
    words = partial(reword, course, wording), partial(drop_notebook_talk, course)
    changes = drop_written_answers, with_outputs, add_polls, *words
    plan = {} if path.name[:2] in course.taken else plan_of(path.name[:2])
    laid_out = partial(into_slides, course, plan=plan)
    notebook = edition(course, path, *changes, partial(drop_links, keep=()), laid_out, notes=notes)
    notebook.cells = [c for c in notebook.cells if notes or c.metadata.get("role") != "notes"]
    exporter = SlidesExporter(
        template_file="slides.html",
        extra_template_paths=[str(Path(__file__).with_name("templates"))],
        exclude_anchor_links=True,
        embed_images=True,
    )
    exporter.reveal_url_prefix = reveal or exporter.reveal_url_prefix
    title = escape(f"{edition(course, path).title} · {course.syllabus.title}")
    folder = str(Path(course.syllabus.notebooks.get(path.name[:2], path)).parent)
    resources = {"title": title, "metadata": {"name": path.stem, "path": folder}}
    return exporter.from_notebook_node(nbformat.reads(bytes(notebook), 4), resources)[0].encode()


def plan_of(lesson: str) -> dict[str, str]:
    """The paragraphs of a lesson's plan, by their first word: Goals, Plan, Ask and Expect."""
    found = re.search(rf"(?ms)^## {lesson} .*?(?=^## |\Z)", PLANS.read_text(encoding="utf-8"))
    return dict(re.findall(r"(?m)^\*\*(\w+)\.\*\* (.+)", found[0] if found else ""))


def worked_copy(course: Course, path: Path) -> Notebook:
    """The saved one, or a new run of a lesson whose code the teacher has changed."""
    answered, saved = (
        edition(course, path, partial(fill_in_answers, course)),
        NOTEBOOKS / "solutions" / path.name,
    )
    worked = read_notebook(saved, outputs=True) if saved.is_file() else None
    if not worked or code_of(worked.cells) != code_of(answered.cells):
        worked = parse_notebook(path.name, run_answered(course, answered).encode(), outputs=True)
    assert worked
    return worked


def add_outputs(notebook: Notebook, worked: Notebook) -> None:
    """The learner's cells, with what they show once the exercises are done, but not how."""
    given = "\n".join(cell.source for cell in notebook.cells)
    models = (
        line.strip() for cell in worked.tagged("exercise") for line in cell.source.split("\n")
    )
    secrets = {line for line in models if len(line) > 15 and line not in given}
    names = "|".join(
        re.findall(r"def (\w+)", "\n".join(c.source for c in worked.tagged("exercise")))
    )
    tells = re.compile(
        rf"\b(hint|solution)\(|\b(step_through|getsource)\([\"']?(\w+\.)?({names})\b"
    )
    runs = (cell.last_run["outputs"] for cell in worked.cells if cell.cell_type == "code")
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        outputs = [o for o in next(runs) if o.get("name") != "stderr" and _text(o).strip()]
        is_secret = any(line in _text(output) for output in outputs for line in secrets)
        if not (is_secret or tells.search(cell.source) or "exercise" in cell.tags):
            cell.last_run = {"outputs": outputs}


def _text(output: dict[str, dict[str, str]]) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def add_polls(notebook: Notebook) -> None:
    """Before the recap go the shortest kinds of question on the lesson's topic."""
    number = notebook.name[:2]
    topics = re.findall(r"""(?m)^practice\(["'](.+?)["']""", "\n".join(code_of(notebook.cells)))
    if not (topic := topics[-1] if topics else LESSONS.get(number)):
        return
    seeds = range(10 * int(number), 10 * int(number) + len(TOPICS[topic_named(topic)]))
    polls = sorted((question(topic, seed) for seed in seeds), key=lambda q: q.code.count("\n"))
    cells = []
    for poll in polls[:POLLS]:
        options = "".join(f"<li>{words_html(option.text)}</li>" for option in poll.options)
        shown = f"<pre>{escape(poll.listing)}</pre>" if poll.code else ""
        shown += poll.picture._repr_html_() if poll.picture else ""
        html = f"<p>{words_html(poll.text)}</p><div>{shown}<ol>{options}</ol></div>"
        answer = f"<p><b>{LETTERS[poll.answer]}.</b> {words_html(poll.explanation)}</p>"
        why = (f"{LETTERS[i]}. {words_html(o.explanation)}" for i, o in enumerate(poll.options))
        cells.append(part("poll", html, reply=answer, notes="\n\n".join(why)))
    ends = (i for i, cell in enumerate(notebook.cells) if cell.id == "recap")
    place = next(ends, len(notebook.cells))
    notebook.cells[place:place] = cells


def drop_notebook_talk(course: Course, notebook: Notebook) -> None:
    """Set-up, checks and places to write go, and so do instructions that need the notebook."""
    tags = source_tags(course, notebook.name)

    def stays(cell: Cell) -> bool:
        if "setup" in cell.tags:
            return bool(cell.last_run.get("outputs")) or "import " not in cell.source
        is_skipped = slide_type(cell) == "skip" or "not-on-slides" in tags.get(cell.id, ())
        is_theirs = "written" in cell.tags or _ASKS_THE_TUTOR.fullmatch(cell.source)
        return not (is_skipped or is_theirs)

    notebook.cells = list(filter(stays, notebook.cells))
    reword(course, "slides", notebook)
    for cell in notebook.tagged("header"):
        cell.source = "\n".join(f"# {heading}" for heading in cell.headings)
