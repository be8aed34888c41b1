"""The pages of results, from templates/. Whatever a template is given is escaped.

A student's page names nobody else and needs no other file, so it can be sent back as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from sudoku.checking.result import LOOKS, words_html
from sudoku.classroom.reports.gradebook import VERDICTS, Row
from sudoku.course import Course
from sudoku.words import plural

CommonMistake = tuple[str, list[str], list[str], list[Row]]  # name, messages, exercises, who


def write_page(path: Path, template: str, **values: object) -> None:
    """Piece by piece, so that a large class's page is never held whole."""
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(_PAGES.get_template(template).generate(values))


def render(template: str, **values: object) -> str:
    return _PAGES.get_template(template).render(values).encode("utf-8", "replace").decode()


def commonest_mistakes(course: Course, rows: Sequence[Row]) -> tuple[list[CommonMistake], int]:
    """And how many wrong answers match none. A student counts once for each mistake."""
    who: dict[str, dict[str, Row]] = defaultdict(dict)
    where: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for mark in (mark for mark in row.marks if mark.mistake or mark.status == "failed"):
            who[mark.mistake][row.page] = row
            where[mark.mistake][mark.name] += 1
    found = []
    for name in sorted(filter(None, who), key=lambda name: (-len(who[name]), name)):
        exercise = max(where[name], key=where[name].__getitem__)
        row = next(row for row in who[name].values() if exercise in (m.name for m in row.marks))
        known = course.find(exercise, row.lesson).mistakes
        messages = [mistake.message for mistake in known if mistake.name == name]
        found.append((name, messages, list(where[name]), list(who[name].values())))
    return found, where[""].total()


# With no HTML, pictures or links, a student's text can neither run nor fetch anything.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True})
_MARKDOWN.disable(["image", "link", "autolink", "reference"])
_PAGES = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
_PAGES.trim_blocks = _PAGES.lstrip_blocks = True
_PAGES.filters.update(g="{:g}".format, thousands="{:,}".format)
_PAGES.filters.update(markdown=lambda text: Markup(_MARKDOWN.render(text)))
_PAGES.filters.update(words=lambda text: Markup(words_html(text)))
_PAGES.globals.update(LOOKS=LOOKS, Counter=Counter, mean=fmean, median=median, plural=plural)
_PAGES.globals.update(VERDICTS=VERDICTS)
