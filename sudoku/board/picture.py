"""A board as text or HTML, with marked cells.

The HTML uses inline styles in the colour of the text around it, so that it suits a light or a dark
page. Where a site strips styles, givens are still bold and marked cells still stand in brackets.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Literal

from sudoku.board.markings import Marking, Markings, markings
from sudoku.board.rule_set import Rules, other_rules
from sudoku.errors import FormatError
from sudoku.geometry import BOX_SHAPES, Board, Position, cell_name, size_of

Labels = Literal["index", "count"] | None

_CELL = (
    "width:1.7em;height:1.7em;padding:0;text-align:center;vertical-align:middle;border:1px solid"
)
_LABEL = "padding:0 .4em;text-align:center;border:0;font-size:.7em;font-weight:normal"
_CAPTION = "caption-side:bottom;padding:.4em 0 0;font-size:.8em;color:inherit;text-align:center"
_ROW = '<tr style="background:transparent">'
_SHADE = "background:rgba(66,140,255,.3)"
_MARK = "background:rgba(255,90,50,.4)"
_BORDERS = {"thin": "1px solid #888", "dashed": "2px dashed", "heavy": "3px solid"}
_TINT = "linear-gradient(rgba(128,128,128,.25),rgba(128,128,128,.25))"
_STROKE = "linear-gradient(to top {},transparent 47%,#8889 47% 53%,transparent 53%)"
_STROKES = {"\\": _STROKE.format("right"), "/": _STROKE.format("left")}
_LETTERS = "position:absolute;top:1px;left:2px;font-size:10px;text-align:left;word-break:break-all"


def cell_text(value: object, blank: object = 0) -> str:
    """What a cell shows. A string that looks like a digit or a blank keeps its quotes."""
    if type(value) is type(blank) and value == blank:
        return ""
    if type(value) is int:
        return str(value)
    if isinstance(value, str) and value.isprintable() and not value.isdigit():
        return repr(value) if value in ("", ".") else value[:12]
    return repr(value)[:12]


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawn board. It is HTML in a notebook and text everywhere else."""

    rows: tuple[tuple[str, ...], ...]
    marks: frozenset[Position]
    shade: frozenset[Position]
    entries: frozenset[Position]
    caption: str
    labels: Labels
    rules: Rules | None = None  # None for classic rules

    @property
    def _markings(self) -> Markings | None:
        return markings(self.rules) if self.rules else None

    @property
    def _width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def _box(self) -> tuple[int, int]:
        """Where the heavy lines fall. A table that is no Sudoku gets only a frame."""
        height = len(self.rows)
        has_squares = self._markings is None or self._markings.has_squares
        if has_squares and height == self._width and height in BOX_SHAPES:
            return BOX_SHAPES[height]
        return max(height, 1), max(self._width, 1)

    def __repr__(self) -> str:
        return "\n".join(self.board_lines() + self.rule_lines())

    def board_lines(self) -> list[str]:
        """The caption and the board, as text."""
        height, width = self._box
        room = max((len(text) for row in self.rows for text in row), default=1) or 1
        boxes = range(0, self._width, width)
        rule = "+" + "+".join("-" * (room + 2) * width for _ in boxes) + "+"
        lines = [self.caption] if self.caption else []
        for r, row in enumerate(self.rows):
            if r % height == 0:
                lines.append(rule)
            cells = [self._text_cell((r, c), text, room) for c, text in enumerate(row)]
            lines.append("|" + "|".join("".join(cells[c : c + width]) for c in boxes) + "|")
        return [*lines, rule]

    def rule_lines(self) -> list[str]:
        """Any other rules as text: their sentences, and a map of the units that HTML draws."""
        if not (shown := self._markings):
            return []
        signs = [_signs(look, shown.has_squares) for look in shown.cells.values()]
        room, size = max(map(len, signs)), len(self.rows)
        if not room:
            return list(shown.notes)
        padded = [f"{sign or '.':{room}}" for sign in signs]
        rows = [" ".join(padded[r * size : (r + 1) * size]).rstrip() for r in range(size)]
        return [*shown.notes, "The cells that share a sign here are one unit:", *rows]

    def _text_cell(self, position: Position, text: str, room: int) -> str:
        left, right = "[]" if position in self.marks else "()" if position in self.shade else "  "
        return f"{left}{text or '.':>{room}}{right}"

    def _repr_html_(self) -> str:
        first = 1 if self.labels == "count" else 0
        lines = []
        words = [self.caption, *(self._markings.notes if self._markings else ())]
        if caption := "<br>".join(map(escape, filter(None, words))):
            room = ";line-height:1.3" if self._markings else ""  # for notes of several lines
            lines.append(f'<caption style="{_CAPTION}{room}">{caption}</caption>')
        if self.labels:
            heads = "".join(f'<th style="{_LABEL}">{c + first}</th>' for c in range(self._width))
            lines.append(f'{_ROW}<td style="border:0"></td>{heads}</tr>')
        for r, row in enumerate(self.rows):
            head = f'<th style="{_LABEL}">{r + first}</th>' if self.labels else ""
            cells = "".join(self._html_cell((r, c), text) for c, text in enumerate(row))
            lines.append(f"{_ROW}{head}{cells}</tr>")
        style = "border-collapse:collapse;margin:6px 0;font-size:17px;line-height:1;width:auto"
        return (
            f'<table class="mathjax_ignore tex2jax_ignore" aria-label="{escape(self._summary())}" '
            f'style="{style}">{"".join(lines)}</table>'
        )

    def _html_cell(self, position: Position, text: str) -> str:
        r, c = position
        height, width = self._box
        heavy = (r % height == 0, (c + 1) % width == 0, (r + 1) % height == 0, c % width == 0)
        style = _CELL
        look = self._markings.cells[position] if self._markings else None
        if any(heavy) and not look:
            style += ";border-width:" + " ".join("3px" if side else "1px" for side in heavy)
        content = escape(text)
        if text:
            content = f"<i>{content}</i>" if position in self.entries else f"<b>{content}</b>"
        if position in self.marks:
            style, content = f"{style};{_MARK}", f"[{content or '&nbsp;'}]"
        elif position in self.shade:
            style = f"{style};{_SHADE}"
        if look:
            style = f"{style};{_marking_style(look)}"
            if look.letters:
                content += f'<sup style="{_LETTERS};line-height:1">{look.letters}</sup>'
        return f'<td style="{style}">{content}</td>'

    def _summary(self) -> str:
        marked = "; ".join(map(cell_name, sorted(self.marks)))
        title = self.caption or f"Board of {len(self.rows)} by {self._width} cells"
        summary = f"{title}. Marked: {marked}" if marked else title
        return f"{summary}. " + "\n".join(self.rule_lines()) if self.rules else summary


def _signs(look: Marking, has_squares: bool) -> str:
    return ("" if has_squares else look.area) + look.strokes + look.window + look.letters


def _marking_style(look: Marking) -> str:
    """The images lie over the colour of a mark or a shade, and let it show through."""
    sides = zip(("top", "right", "bottom", "left"), look.sides, strict=True)
    style = [f"border-{name}:{_BORDERS[side]}" for name, side in sides]
    images = [_STROKES[stroke] for stroke in look.strokes] + ([_TINT] if look.tinted else [])
    if images:
        style.append(f"background-image:{','.join(images)};position:relative")
        style.append("-webkit-print-color-adjust:exact;print-color-adjust:exact")
    return ";".join(style)


def draw(
    board: Board,
    *,
    marks: Iterable[Position] = (),
    shade: Iterable[Position] = (),
    givens: Board | None = None,
    caption: str = "",
    labels: Labels = None,
    rules: Rules | None = None,
    blank: object = 0,
) -> Picture:
    """Draw a board, or any other list of rows.

    `marks` are cells to point at and `shade` are cells to tint, as (row, column) from 0. With
    `givens`, the cells that are blank there are drawn lighter. `labels` numbers the rows and
    columns: "index" from 0, "count" from 1. `rules` are drawn, or else stated under the board.
    `blank` is the value that is drawn as an empty cell.
    """
    try:
        rows = tuple(tuple(cell_text(cell, blank) for cell in row) for row in board)
    except TypeError:
        raise FormatError(
            f"draw() needs a list of rows, but got {board!r:.60}. For one row, use draw([row])."
        ) from None
    entries = frozenset(
        (r, c) for r, row in enumerate(givens or ()) for c, cell in enumerate(row) if cell == blank
    )
    if rules is not None:
        rules = other_rules(rules, size_of(rows))
    return Picture(rows, frozenset(marks), frozenset(shade), entries, caption, labels, rules)


@dataclass(frozen=True, repr=False)
class Gallery:
    """Several pictures, side by side where there is room."""

    pictures: tuple[Picture, ...]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.pictures))

    def _repr_html_(self) -> str:
        item = '<div style="display:inline-block;vertical-align:top;margin-right:24px">{}</div>'
        return f"<div>{''.join(item.format(p._repr_html_()) for p in self.pictures)}</div>"


def side_by_side(*items: Picture | Board) -> Gallery:
    """Show boards or pictures next to each other."""
    return Gallery(tuple(item if isinstance(item, Picture) else draw(item) for item in items))


@dataclass(frozen=True, repr=False)
class Markup:
    """A picture that is already drawn, which need not be a board."""

    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html
