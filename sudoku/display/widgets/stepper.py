"""A learner's call, sent to the browser whole so that stepping never waits for Python."""

from html import escape
from typing import Any

from sudoku.board.picture import Markup, cell_text, draw
from sudoku.checking.explain import is_table
from sudoku.checking.source import at_margin
from sudoku.display.widgets.base import Widget, flat, static
from sudoku.geometry import BLANK, BOX_SHAPES, Position
from sudoku.running.tracing import Moment, Trace
from sudoku.running.variables import is_board, members, text_of

_MAX_SHOWN = 27  # items of one collection
_SENT_AS_THEY_ARE = "number", "event", "function", "line", "depth", "stack", "printed"
_EVENTS = {
    "call": "`{name}` is called.",
    "line": "Line {line} runs next.",
    "return": "`{name}` returns `{value}`.",
    "yield": "`{name}` yields `{value}`.",
    "exception": "Line {line} raises `{error}`.",
}


def _drawing(value: Any, blank: object) -> dict[str, Any]:
    """How the script is to draw a value."""
    if is_table(value):
        rows = [[cell_text(cell, blank) for cell in row] for row in value]
        return {"kind": "table", "rows": rows}
    if type(value) not in (list, set, dict) or not value:
        return {"kind": "text", "text": text_of(value, 200)}
    items = members(value) if type(value) is set else list(value)
    shown = [
        (text_of(k), text_of(value[k])) if type(value) is dict else (i, text_of(k))
        for i, k in enumerate(items[:_MAX_SHOWN])
    ]
    return {"kind": type(value).__name__, "items": shown, "more": len(items) - len(shown)}


def _has_board(moment: Moment) -> bool:
    return is_board(moment.board) and len(moment.board) in BOX_SHAPES


class Stepper(Widget):
    """One call to step through. `trace` holds its moments, and it opens at the one at `opening`."""

    _esm = static("common.js", "board.js", "transport.js", "values.js", "stepper.js")
    _css = static("widgets.css", "stepper.css")

    def __init__(
        self,
        trace: Trace,
        story: str,
        opening: int | None,
        marks: tuple[Position, ...] = (),
        blank: object = BLANK,
    ) -> None:
        self.blank = blank
        self.trace, self.story, self.opening = trace, story, opening or 0
        size = next((len(m.board) for m in trace.moments if _has_board(m)), 0)
        pool: dict[int, tuple[int, Any]] = {}  # the recording keeps equal values as one object

        def place(value: Any) -> int:
            return pool.setdefault(id(value), (len(pool), value))[0]

        moments = [
            {
                **{field: getattr(m, field) for field in _SENT_AS_THEY_ARE},
                "words": self._words(m),
                "variables": [(name, place(value)) for name, value in m.variables.items()],
                "board": place(m.board) if _has_board(m) and len(m.board) == size else None,
                "read": flat(m.read, size),
            }
            for m in trace.moments
        ]
        data = {
            "story": story,
            "opening": opening,
            "moments": moments,
            "functions": [(name, first, at_margin(text)) for name, first, text in trace.functions],
            "values": [
                _drawing(list(map(list, v)) if is_board(v) else v, blank) for _, v in pool.values()
            ],
            "shape": {"size": size, "box": BOX_SHAPES[size]} if size else None,
            "marks": flat(marks, size),
            "watched": trace.read is not None,
            "printed": trace.printed,
            "leftOut": trace.left_out,
        }
        super().__init__(data=data)

    def _words(self, moment: Moment) -> str:
        words = _EVENTS[moment.event].format(
            name=moment.stack[0][0],
            line=moment.line,
            value=text_of(moment.value),
            error=moment.value,
        )
        is_cut = moment is self.trace.moments[-1] and self.trace.outcome.stopped
        return f"{words} The run was stopped here." if is_cut else words

    def still(self) -> tuple[Markup, list[str]]:
        moments = self.trace.moments
        moment = moments[self.opening]
        _, first, source = self.trace.functions[moment.function]
        listing = [
            f"{'->' if number == moment.line else '':2} {number:3}  {line}".rstrip()
            for number, line in enumerate(source.splitlines(), first)
        ]
        text, board = "\n".join(listing), None
        html = f"<pre>{escape(text)}</pre>"
        if _has_board(moment):
            caption = "Indexes from 0" + (
                ". This line reads the shaded cells" if moment.read else ""
            )
            board = draw(
                moment.board, shade=moment.read, labels="index", caption=caption, blank=self.blank
            )
            html, text = html + board._repr_html_(), f"{text}\n{board}"
        place = f"Step {moment.number + 1:,} of {moments[-1].number + 1:,}"
        lines = [self.story, f"{place}: {self._words(moment)}"]
        for name, value in moment.variables.items():
            is_drawn = board and value is moment.board
            lines.append(f"{name} = {'the board shown' if is_drawn else text_of(value)}")
        lines += [f"Called from {name}, line {line}" for name, line in moment.stack[1:]]
        return Markup(html, text), [line.replace("`", "") for line in lines]
