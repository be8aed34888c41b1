"""The pages of results, from templates/. Whatever a template is given is escaped.

A student's page names nobody else and needs no other file, so it can be sent back as it is.
"""

from collections import Counter
from pathlib import Path
from statistics import fmean, median

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from sudoku.checking.result import LOOKS, words_html
from sudoku.classroom.reports.gradebook import VERDICTS
from sudoku.words import plural


def write_page(path: Path, template: str, **values: object) -> None:
    """Piece by piece, so that a large class's page is never held whole."""
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(_PAGES.get_template(template).generate(values))


def render(template: str, **values: object) -> str:
    return _PAGES.get_template(template).render(values).encode("utf-8", "replace").decode()


# With no HTML, pictures or links, a student's text can neither run nor fetch anything.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True})
_MARKDOWN.disable(["image", "link", "autolink", "reference"])
_PAGES = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
_PAGES.trim_blocks = _PAGES.lstrip_blocks = True
_PAGES.filters.update(g="{:g}".format, thousands="{:,}".format)
_PAGES.filters.update(rounded_down=lambda number, step: number // step * step)
_PAGES.filters.update(markdown=lambda text: Markup(_MARKDOWN.render(text)))
_PAGES.filters.update(words=lambda text: Markup(words_html(text)))
_PAGES.filters.update(earned=lambda r: "partial" if r.status == "failed" and r.score else r.status)
_PAGES.globals.update(LOOKS=LOOKS, Counter=Counter, mean=fmean, median=median, plural=plural)
_PAGES.globals.update(VERDICTS=VERDICTS)
