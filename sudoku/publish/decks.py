"""A lesson as a reveal.js deck: what goes into it, and its page."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbconvert import SlidesExporter
from nbconvert.filters import Highlight2HTML
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from sudoku.course import Course
from sudoku.course.definitions import heading_of
from sudoku.course.notebook import Cell, Notebook, code_of, parse_notebook, read_notebook
from sudoku.course.rewording import reword, source_tags
from sudoku.course.teachers_copy import slide_type
from sudoku.errors import SudokuError
from sudoku.files import NOTEBOOKS, PLANS
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import drop_links, edition
from sudoku.publish.slide_layout import Layout, plain_text
from sudoku.publish.templating import render
from sudoku.publish.worked import run_answered
from sudoku.questions import LESSONS, TOPICS, Question, question, topic_named

POLLS = 2
REVEAL_FILES = "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js", "plugin/math/math.js"
_ASKS_THE_TUTOR = re.compile(
    r"(from sudoku import \w+\s+)?(check|progress|ready|practice)\(.*\)\s*"
)


class Deck:
    """`wording` is "browser" for a class whose notebooks are on the site."""

    def __init__(self, course: Course, path: Path, wording: str = "") -> None:
        number, notebook = path.name[:2], edition(course, path, notes=True)
        polls = _polls(notebook)
        _add_outputs(notebook, _worked_copy(course, path))
        reword(course, wording, notebook)
        _drop_notebook_talk(course, notebook)
        drop_links(notebook, keep=())
        plan = {} if number in course.taken else plan_of(number)
        tasks = {heading_of(e.name, notebook)[0] for e in course.exercises if e.lesson == number}
        self.slides = Layout(plan, tasks).lay_out(notebook.cells, polls)
        self.title = f"{edition(course, path).title} · {course.syllabus.title}"
        self.has_math = (
            sum(c.source.count("$") for c in notebook.cells if c.cell_type != "code") > 1
        )
        self._source = course.as_taught(path)

    def page(self, reveal: str = "", notes: bool = True) -> bytes:
        """`reveal` is the address of reveal.js, if it is not to come from nbconvert's usual one."""
        reveal = reveal or SlidesExporter().reveal_url_prefix
        return render(
            "slides.html", deck=self, reveal=reveal, notes=notes, code=Highlight2HTML("python")
        )

    def markdown(self, text: str, attachments: Any = None) -> Markup:
        """As Jupyter shows it, with its pictures inside the page."""
        pictures = {
            "embed_images": True,
            "path": str(self._source.parent),
            "attachments": attachments,
        }
        renderer = IPythonRenderer(escape=False, exclude_anchor_links=True, **pictures)
        try:
            return Markup(MarkdownWithMath(renderer=renderer).render(text))
        except InvalidNotebook as error:
            raise SudokuError(f"{self._source.name} has a {error}. Paste it in again.") from None


def plan_of(lesson: str) -> dict[str, str]:
    """The paragraphs of a lesson's plan, by their first word: Goals, Plan, Ask and Expect."""
    found = re.search(rf"(?ms)^## {lesson} .*?(?=^## |\Z)", PLANS.read_text(encoding="utf-8"))
    return dict(re.findall(r"(?m)^\*\*(\w+)\.\*\* (.+)", found[0] if found else ""))


def _worked_copy(course: Course, path: Path) -> Notebook:
    """The saved one, or a new run of a lesson whose code the teacher has changed."""
    answered = edition(course, path, partial(fill_in_answers, course))
    saved = NOTEBOOKS / "solutions" / path.name
    worked = read_notebook(saved, outputs=True) if saved.is_file() else None
    if not worked or code_of(worked.cells) != code_of(answered.cells):
        worked = parse_notebook(path.name, run_answered(course, answered).encode(), outputs=True)
    assert worked
    return worked


def _add_outputs(notebook: Notebook, worked: Notebook) -> None:
    """The learner's cells, with what they show once the exercises are done, but not how."""
    given = "\n".join(cell.source for cell in notebook.cells if slide_type(cell) != "notes")
    models = "\n".join(cell.source for cell in worked.tagged("exercise"))
    lines = map(str.strip, models.split("\n"))
    secrets = {line for line in lines if len(line) > 15 and line not in given}
    names = "|".join(re.findall(r"def (\w+)", models))
    tells = rf"\b(hint|solution)\(|\b(step_through|getsource)\([\"']?(\w+\.)?({names})\b"
    runs = (cell.last_run["outputs"] for cell in worked.cells if cell.cell_type == "code")
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        outputs = [o for o in next(runs) if o.get("name") != "stderr" and plain_text(o).strip()]
        is_secret = any(line in plain_text(output) for output in outputs for line in secrets)
        if not (is_secret or re.search(tells, cell.source) or "exercise" in cell.tags):
            cell.last_run = {"outputs": outputs}


def _polls(notebook: Notebook) -> list[Question]:
    """The shortest kinds of question on the lesson's topic."""
    number = notebook.name[:2]
    topics = re.findall(r"""(?m)^practice\(["'](.+?)["']""", "\n".join(code_of(notebook.cells)))
    if not (topic := topics[-1] if topics else LESSONS.get(number)):
        return []
    seeds = range(10 * int(number), 10 * int(number) + len(TOPICS[topic_named(topic)]))
    asked = (question(topic, seed) for seed in seeds)
    return sorted(asked, key=lambda poll: poll.code.count("\n"))[:POLLS]


def _drop_notebook_talk(course: Course, notebook: Notebook) -> None:
    """Set-up, checks and places to write go, and so do instructions that need the notebook."""
    tags = source_tags(course, notebook.name)
    for cell in notebook.cells:  # ours say how it looks on a slide. No other edition has them.
        cell.tags += tags.get(cell.id, ())

    def stays(cell: Cell) -> bool:
        if "setup" in cell.tags:
            return bool(cell.last_run.get("outputs")) or "import " not in cell.source
        is_skipped = slide_type(cell) == "skip" or "not-on-slides" in cell.tags
        is_theirs = "written" in cell.tags or _ASKS_THE_TUTOR.fullmatch(cell.source)
        return not (is_skipped or is_theirs)

    notebook.cells = list(filter(stays, notebook.cells))
    reword(course, "slides", notebook)
    for cell in notebook.tagged("header"):
        cell.source = "\n".join(f"# {heading}" for heading in cell.headings)
