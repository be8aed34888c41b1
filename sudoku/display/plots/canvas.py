"""What all the plots share: the `Plot` that a cell shows, and the figure in it."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from io import BytesIO
from textwrap import fill
from typing import TYPE_CHECKING, Any

from sudoku.display.plots.numerals import number
from sudoku.efficiency import Curve

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure as Figure
else:  # Matplotlib is slow to load, so only `drawn` and the functions that it calls import it
    Axes = Figure = Any

INK, GREY, FAINT = "#1a1a1a", "#5f5f5f", "#e4e4e4"
RED, BLUE, GREEN, AMBER, PURPLE = "#c43e00", "#0063a8", "#007a58", "#8f6400", "#9a2d8c"
WIDTH = 8.0  # inches
PAGE_DPI, IMAGE_DPI = 90, 135

# Dark ink on a white ground, whatever style or theme the notebook has chosen.
STYLE: dict[Any, Any] = {
    **dict.fromkeys(["figure.facecolor", "axes.facecolor", "savefig.facecolor"], "white"),
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
    **dict.fromkeys(["font.size", "axes.titlesize", "figure.labelsize"], 12),
    **dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], 11),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right"], False),
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "grid.color": FAINT,
    "text.parse_math": False,  # a $ in someone's title is only a $
}

YOURS = "yours"  # the label of a learner's line or bar
_NO_MATH = "mathjax_ignore tex2jax_ignore"
NO_PICTURE = "There is no picture, because Matplotlib cannot be imported here."


@dataclass(frozen=True, repr=False)
class Plot:
    """A picture in a notebook, and its text alternative everywhere else.

    `data` is what was drawn, and `figure` is the Matplotlib figure: `plot.figure.savefig(path)`.
    `note` says why a learner's function is missing from the picture, or stops short. Where
    Matplotlib cannot be imported, `figure` is None and the plot shows itself as a table.
    """

    title: str
    facts: tuple[str, ...]
    note: str
    data: Any
    figure: Figure | None

    def __repr__(self) -> str:
        lines = [self.title, *(f"- {fact}" for fact in self.facts), self.note]
        return "\n".join(filter(None, [*lines, "" if self.figure else NO_PICTURE]))

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, str], dict[str, Any]]:
        note = f'<p class="{_NO_MATH}"><b>{escape(self.note)}</b></p>' if self.note else ""
        if self.figure is None:
            return {"text/html": self._tables() + note, "text/plain": repr(self)}, {}
        image, width = b64encode(_png(self.figure)).decode(), round(WIDTH * PAGE_DPI)
        alt = ". ".join([self.title, *self.facts])
        # JupyterLab gives a bare image no alternative text, so it gets the image inside HTML.
        html = f'<img alt="{escape(alt)}" width="{width}" src="data:image/png;base64,{image}">'
        bundle = {"text/html": html + note, "image/png": image, "text/plain": repr(self)}
        return bundle, {"image/png": {"width": width, "alt": alt}}

    def _tables(self) -> str:
        """The facts, and then each point of any curves."""
        html = _table([re.split(": |; ", fact) for fact in self.facts])
        items = self.data.values() if isinstance(self.data, dict) else self.data
        if isinstance(items, Iterable) and (curves := [c for c in items if isinstance(c, Curve)]):
            rows = [["size", *(curve.label for curve in curves)]]
            for n in sorted({size for curve in curves for size in curve.sizes}):
                rows.append([f"{n:,}", *(number(c.at(n)) if n in c.sizes else "" for c in curves)])
            html += f"<details><summary>Every point (times are in seconds)</summary>{_table(rows)}"
            html += "</details>"
        return f'<div class="{_NO_MATH}"><b>{escape(self.title)}</b>{html}<p>{NO_PICTURE}</p></div>'


def _table(rows: list[list[str]]) -> str:
    width = max(map(len, rows), default=0)
    cell = '<td style="text-align:left" colspan="{}">{}</td>'
    lines = ("".join(cell.format(1 if row[1:] else width, escape(x)) for x in row) for row in rows)
    return f'<table style="margin:.4em 0"><tr>{"</tr><tr>".join(lines)}</tr></table>'


def drawn(draw: Callable[[], Figure]) -> Figure | None:
    """What `draw` makes in the course's style, or None without Matplotlib."""
    try:
        from matplotlib import rc_context
    except ImportError:
        return None
    with rc_context(STYLE):
        return draw()


def _png(figure: Figure) -> bytes:
    """An image with its own white ground, so that a page's theme cannot spoil its contrast."""
    from matplotlib import rc_context
    from PIL import Image  # comes with Matplotlib

    full, small = BytesIO(), BytesIO()
    with rc_context(STYLE):  # some ticks are made only now
        figure.savefig(full, format="png", dpi=IMAGE_DPI)
    # A palette makes it much smaller, and a notebook keeps every picture that it shows.
    Image.open(full).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(small, "png")
    return small.getvalue()


def new_figure(title: str, height: float = 4.8) -> Figure:
    """A figure that pyplot does not know of, so that a notebook shows it only once."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle(fill(title, 70), x=0.015, ha="left", size=13, weight="bold")
    return figure
