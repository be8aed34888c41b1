"""What `check()` returns, and how words, code and pictures are shown together."""

import re
import time
from dataclasses import dataclass, field
from html import escape
from textwrap import indent
from typing import Any, Literal, NamedTuple

from sudoku.board.picture import Gallery, Picture
from sudoku.words import plural

Status = Literal["passed", "partial", "failed", "not_attempted"]

# Status -> (sign, words, colour). The sign and the words carry it without the colour.
LOOKS: dict[Status, tuple[str, str, str]] = {
    "passed": ("✓", "passed", "#2e9e4f"),
    "partial": ("◐", "nearly", "#d99100"),
    "failed": ("✗", "not yet", "#e0483a"),
    "not_attempted": ("○", "not attempted", "#8a8a8a"),
}
CHECKED_AT = "sudoku/checked"  # in an output's metadata


def checked_now(_: object, **options: object) -> tuple[dict[str, str], dict[str, float]]:
    """A `_repr_mimebundle_` that dates a result, since a restart numbers the cells from 1 again."""
    return {}, {CHECKED_AT: time.time()}


@dataclass(frozen=True)
class Code:
    """Lines to be shown exactly as they are."""

    text: str


class Advice(str):
    """A paragraph for someone who can still change the answer. A final report leaves it out."""


State = Literal["met", "missed", "not_alone", "not_seen"]

# State -> the status whose sign and colour it has, and what follows the requirement's name.
_ITEMS: dict[State, tuple[Status, str]] = {
    "met": ("passed", ""),
    "missed": ("failed", ""),
    "not_alone": ("not_attempted", " (right, but counts only once another is too)"),
    "not_seen": ("not_attempted", " (not seen yet)"),
}


class Item(NamedTuple):
    """A requirement or a technique, and how an answer stands with it."""

    name: str
    state: State

    @property
    def look(self) -> tuple[str, str, str]:
        """Its sign, its words and its colour."""
        status, note = _ITEMS[self.state]
        sign, _, colour = LOOKS[status]
        return sign, self.name + note, colour


@dataclass(frozen=True)
class Checklist:
    """An exercise's rubric, ticked and crossed."""

    items: tuple[Item, ...]

    def __str__(self) -> str:
        return "\n".join(" ".join(item.look[:2]) for item in self.items)

    def _repr_html_(self) -> str:
        lines = "".join(
            f'<li><b style="color:{colour};display:inline-block;width:1.2em">{sign}</b> '
            f"{words_html(words)}</li>"
            for sign, words, colour in (item.look for item in self.items)
        )
        return f'<ul style="list-style:none;margin:.4em 0;padding:0">{lines}</ul>'


Block = str | Code | Checklist | Picture | Gallery  # a str is a paragraph, with `code` in backticks


def blocks_text(blocks: tuple[Block, ...]) -> str:
    return "\n\n".join(indent(b.text, "    ") if isinstance(b, Code) else str(b) for b in blocks)


def words_html(text: str) -> str:
    """Escaped text, in which what stands between backticks is code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _block_html(block: Block) -> str:
    if isinstance(block, str):
        return f'<p style="margin:.4em 0">{words_html(block)}</p>'
    if isinstance(block, Code):
        return (
            f'<pre style="margin:.4em 0 .4em 1em;white-space:pre-wrap">{escape(block.text)}</pre>'
        )
    return block._repr_html_()


def card_html(title: str, blocks: tuple[Block, ...], colour: str) -> str:
    """A titled panel with a coloured edge."""
    style = f"border-left:5px solid {colour};padding:.2em .9em;margin:.3em 0;max-width:54em"
    return (
        f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">'
        f"<b>{escape(title)}</b>{''.join(map(_block_html, blocks))}</div>"
    )


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a model answer."""

    title: str
    blocks: tuple[Block, ...]

    def __repr__(self) -> str:
        return f"{self.title}\n{blocks_text(self.blocks)}"

    def _repr_html_(self) -> str:
        return card_html(self.title, self.blocks, "#428cff")


class Shown(NamedTuple):
    """What `step_through` needs to make a check's call again."""

    case: int | None = None  # the place of the failing case that the feedback shows
    standins: tuple[Any, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Shown, (self.case,)  # the grader pickles results, and a stand-in holds functions


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer. It is true only when the answer passed."""

    name: str
    status: Status
    score: float
    max_score: float
    blocks: tuple[Block, ...] = ()
    mistake: str = ""  # the name of the mistake, when one was recognised
    shown: Shown = field(default=Shown(), compare=False)
    source: str = field(default="", compare=False)  # the text of the cell or file that has `line`
    line: int | None = None  # the learner's line that the feedback points at, from 1
    blames: bool = False  # it calls that line faulty, and does not only show what happened there

    @property
    def message(self) -> str:
        """The feedback as plain text, boards included."""
        return blocks_text(self.blocks)

    @property
    def requirements(self) -> dict[str, State]:
        """The list in the feedback. An answer that passed, or was not attempted, has none."""
        lists = (block for block in self.blocks if isinstance(block, Checklist))
        return {item.name: item.state for found in lists for item in found.items}

    @property
    def title(self) -> str:
        points = f"{self.score:g} of {plural(self.max_score, 'point')}"
        return f"{self.name}: {LOOKS[self.status][1]} ({points})"

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{self.title}\n{self.message}"

    def _repr_html_(self) -> str:
        sign, _, colour = LOOKS[self.status]
        return card_html(f"{sign} {self.title}", self.blocks, colour)

    _repr_mimebundle_ = checked_now


class Totals:
    """The sum of some `results`, so that a notebook and the grader add up alike."""

    results: tuple[Result, ...]

    @property
    def score(self) -> float:
        return round(sum(result.score for result in self.results), 2)

    @property
    def max_score(self) -> float:
        return sum(result.max_score for result in self.results)
