"""Fill in a page from templates/. Whatever a template is given is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sudoku.checking.result import words_html
from sudoku.questions import LETTERS
from sudoku.questions.model import numbered

_PAGES = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
_PAGES.filters.update(words=lambda text: Markup(words_html(text)), numbered=numbered)


def render(template: str, **values: object) -> bytes:
    """Every template also has the `LETTERS` of a question's options."""
    return _PAGES.get_template(template).render(values, LETTERS=LETTERS).encode(errors="replace")
