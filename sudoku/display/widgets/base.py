"""What the widgets share: their scripts, their boards as JSON, and the still picture."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from sudoku.board.picture import Gallery, Markup, Picture, cell_text
from sudoku.errors import SudokuError
from sudoku.geometry import Position, box_shape
from sudoku.grid import Grid

VIEW = "application/vnd.jupyter.widget-view+json"

# JupyterLab shows one form of each output, and prefers the widget even when its kernel has gone:
# then it prints "model not found". So the still picture is an output of its own, just before the
# widget's, and these rules show whichever of the two is of use.
_OUTPUT = ".jp-OutputArea-child"
_SWITCH = (
    f"<style>{_OUTPUT}:has(.sudoku-still):has(+ {_OUTPUT} .sudoku-live),"
    f"{_OUTPUT}:has(.sudoku-still) + {_OUTPUT}:not(:has(.sudoku-live)){{display:none}}</style>"
)
_FOOTNOTE = "A still picture. Run this cell in Jupyter to bring it to life."


def static(*names: str) -> str:
    """Files from static/, joined. A widget's script is one text, so it can import no other."""
    folder = files(__package__) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def board_json(grid: Grid) -> dict[str, Any]:
    """A board for the browser: cells in reading order, each a digit, 0, or bad data as text."""
    size = len(grid)
    cells = [
        cell if type(cell) is int and 0 <= cell <= size else cell_text(cell).strip() or repr(cell)
        for row in grid
        for cell in row
    ]
    return {"size": size, "box": box_shape(size), "cells": cells}


def flat(cells: Iterable[Position], size: int) -> list[int]:
    """Positions as the browser counts them: from 0, in reading order."""
    return [r * size + c for r, c in cells]


def require_number(name: str, value: object, size: int) -> None:
    if type(value) is not int or not 1 <= value <= size:
        raise SudokuError(f"{name} runs from 1 to {size} on this board, so it cannot be {value!r}.")


class Widget(anywidget.AnyWidget):
    """A widget with a still picture. `data` is what its script needs, and never changes."""

    _css = static("widgets.css")
    data: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    def still(self) -> tuple[Picture | Gallery | Markup, list[str]]:
        """A picture, and the lines of text that go beside it."""
        raise NotImplementedError

    def __repr__(self) -> str:
        picture, lines = self.still()
        return "\n".join([repr(picture), *lines])

    def _still_html(self) -> str:
        picture, lines = self.still()
        words = "".join(f'<p style="margin:.4em 0">{escape(line)}</p>' for line in lines)
        part = "display:inline-block;vertical-align:top"
        return (
            '<div class="sudoku-still mathjax_ignore tex2jax_ignore">'
            f'<div style="{part};margin-right:24px">{picture._repr_html_()}</div>'
            f'<div style="{part};max-width:30em">{words}<p><small>{_FOOTNOTE}</small></p></div>'
            f"{_SWITCH}</div>"
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**bundle, "text/plain": repr(self), "text/html": self._still_html()}, metadata

    def _ipython_display_(self) -> None:
        bundle, metadata = self._repr_mimebundle_()
        live = {VIEW: bundle.pop(VIEW), "text/plain": ""}
        display(bundle, raw=True)
        display(live, metadata=metadata, raw=True)
