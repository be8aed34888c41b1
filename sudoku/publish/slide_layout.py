"""Cut a lesson's cells into slides, by their likely height. The page then scales each to fit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from sudoku.course.notebook import Cell
from sudoku.course.teachers_copy import slide_type
from sudoku.questions import Question

ROOM, PROSE = 610, 520  # pixels below a slide's title; how much of that plain text may fill
SHORT = 140  # text that is no taller than this joins the next slide, instead of standing alone
BESIDE = 250  # there is always room for this much text beside a subject
LINES = 20  # of code or of printed text, on one slide
BOARD, PLOT = 290, 440  # what each takes from the text. Tall code can stand aside as a board does.
_FOLD = re.compile(r"(?s)\s*<details>\s*<summary>.*?</summary>(.*)</details>\s*")
_BLOCK = re.compile(r"(?ms)^```.*?^```|^#+ [^\n]*|[^\n]+(?:\n(?!```|#+ )[^\n]+)*")


@dataclass
class Part:
    """Its role is "text" or "answer", in Markdown, or "code", "recalled", "output" or "picture"."""

    role: str
    source: str = ""
    attachments: Any = None
    outputs: Sequence[Any] = ()  # of a picture

    @property
    def height(self) -> int:
        if self.outputs:
            return PLOT if "image/png" in str(self.outputs) else BOARD
        lines = self.source.replace("<br>", "\n").split("\n")
        if self.role in ("text", "answer") and not self.source.startswith("```"):
            return 16 + sum(38 * ceil(len(line) / 78) for line in lines)
        height = 30 + sum(28 * ceil(len(line) / 100 or 1) for line in lines)
        return min(height, BOARD) if self.role == "recalled" else height


@dataclass
class Slide:
    title: str
    notes: str
    shown: list[Part]
    on_click: list[Part]
    poll: Question | None = None


def _height(*parts: Part) -> int:
    return sum(part.height for part in parts)


def _pieces(text: str) -> list[str]:
    """Runs of lines that fit on a slide, cut at an empty line where there is one."""
    lines, pieces = text.strip("\n").replace("\n\n\n", "\n\n").split("\n"), []
    while len(lines) > LINES:
        even = ceil(len(lines) / ceil(len(lines) / LINES))
        gaps = (i for i in range(5, LINES + 1) if not lines[i].strip())
        cut = min(gaps, key=lambda i: abs(i - even), default=even)
        pieces.append("\n".join(lines[:cut]).strip("\n"))
        lines = lines[cut:]
    return [*pieces, "\n".join(lines).strip("\n")]


def _cut_between_rows(block: str) -> list[str]:
    """A table that is too tall for a slide becomes several, each with the heading."""
    if not block.startswith("|") or Part("text", block).height <= ROOM:
        return [block]
    lines = block.split("\n")
    tables = [lines[:3]]
    for row in lines[3:]:
        if row is not lines[-1] and Part("text", "\n".join([*tables[-1], row])).height > ROOM:
            tables.append(lines[:2])
        tables[-1].append(row)
    return ["\n".join(table) for table in tables]


def plain_text(output: dict[str, Any]) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _outputs(cell: Cell) -> list[Part]:
    """What a cell shows, as one part for each slide that it needs."""
    outputs = cell.last_run.get("outputs", ())
    if any(kind != "text/plain" for output in outputs for kind in output.get("data", ())):
        return [Part("picture", outputs=outputs)]
    text = "\n".join(plain_text(output).rstrip("\n") for output in outputs)
    pieces = _pieces(text) if text else []
    return [Part("output", p) for p in (pieces if len(pieces) < 4 else [f"{pieces[0]}\n…"])]


def _has_picture(parts: Sequence[Part]) -> bool:
    return any(part.outputs for part in parts)


def _answer_in(cell: Cell) -> list[Part]:
    fold = _FOLD.fullmatch(cell.source) if cell.cell_type == "markdown" else None
    return [Part("answer", b, cell.attachments) for b in _BLOCK.findall(fold[1] if fold else "")]


def _recalled(tags: Sequence[str], cells: Sequence[Cell]) -> list[Part]:
    """What the tags `with-code:ID` and `with-output:ID` ask for, if those cells are still there."""
    parts = []
    for cell in cells:
        if f"with-code:{cell.id}" in tags:
            parts.append(Part("recalled", "\n\n".join(_pieces(cell.source))))
        if f"with-output:{cell.id}" in tags:
            parts += _outputs(cell)[:1]
    return parts


@dataclass
class Layout:
    plan: dict[str, str]  # the paragraphs of the lesson's plan, which become the notes
    tasks: set[str]  # the headings under which the class writes code
    slides: list[Slide] = field(default_factory=list)
    waiting: list[Part] = field(default_factory=list)  # text that is on no slide yet
    section: str = ""
    title: str = ""
    room: int = 0  # what is left on the last slide
    subject: list[Part] = field(default_factory=list)  # stays in view while text is about it
    tags: tuple[str, ...] = ()  # of the latest text cell

    def lay_out(self, cells: Sequence[Cell], polls: Sequence[Question]) -> list[Slide]:
        """The votes go before the recap, or else at the end."""
        rest = list(cells)
        while rest:
            cell = rest.pop(0)
            if cell.id == "recap":
                self.vote(polls)
                polls = ()
            if slide_type(cell) == "notes":
                self.flush()
                for last in self.slides[-1:]:
                    last.notes = f"{cell.source}\n\n{last.notes}"
            elif cell.cell_type == "code" and cell.source.strip():
                below = next((c for c in rest if slide_type(c) != "notes"), cell)
                if answer := _answer_in(below):
                    rest.remove(below)
                self.code(cell, answer)
            elif answer := _answer_in(cell):
                self.slide(*self.flush(ROOM - _height(*answer) or 1), on_click=answer)
            elif cell.cell_type == "markdown":
                self.text(cell, _recalled(cell.tags, cells))
        self.vote(polls)
        return self.slides

    def notes(self, title: str, first: str = "") -> str:
        """The cover has the whole plan, and another slide has the part that is about it."""
        advice = "Expect" if title in self.tasks else "Ask"
        steps = re.split(r"(?<=\.) ", self.plan.get("Plan", ""))
        step = " ".join(s for s in steps if self.section and self.section.lower() in s.lower())
        plan = {"Plan": step, advice: self.plan.get(advice)} if self.slides else self.plan
        return "\n\n".join([first, *(f"**{key}.** {said}" for key, said in plan.items() if said)])

    def slide(self, *shown: Part, on_click: Sequence[Part] = (), note: str = "") -> None:
        if not _has_picture(shown):
            shown = *self.subject, *shown
        self.room = ROOM - _height(*shown, *on_click) if self.slides else 0
        self.slides.append(Slide(self.title, self.notes(self.title, note), [*shown], [*on_click]))

    def vote(self, polls: Sequence[Question]) -> None:
        self.turn()
        self.slides += [Slide("Vote", self.notes("Vote"), [], [], poll) for poll in polls]

    def flush(self, keep: int = 0) -> list[Part]:
        """Put the waiting text on slides, but return its last paragraphs if `keep` has room."""
        lead: list[Part] = []
        while keep and self.waiting and (not lead or _height(self.waiting[-1], *lead) <= keep):
            lead.insert(0, self.waiting.pop())
        if self.waiting and _height(*self.waiting) <= self.room:  # a remark on the last slide
            (self.slides[-1].on_click or self.slides[-1].shown).extend(self.waiting)
            self.waiting = []
        elif keep and _height(*self.waiting) <= SHORT:
            lead, self.waiting = self.waiting + lead, []
        most = max(ROOM - _height(*self.subject), BESIDE) if self.subject else PROSE
        while self.waiting:
            page = [self.waiting.pop(0)]
            while self.waiting and _height(*page, self.waiting[0]) <= most:
                page.append(self.waiting.pop(0))
            self.slide(*page)
        return lead

    def turn(self, *subject: Part) -> None:
        """Finish the waiting text. What follows begins a slide, and has this subject."""
        self.flush()
        self.subject, self.room = list(subject), 0

    def text(self, cell: Cell, subject: list[Part]) -> None:
        """The subject lasts through the next code cell, or until a heading ends the text."""
        self.tags = cell.tags
        if subject or self.subject:
            self.turn(*subject)
        for block in _BLOCK.findall(cell.source):
            if heading := re.match(r"(#+) (.*)", block):
                self.turn(*([] if self.waiting else self.subject))
                self.title = heading[2]
                self.section = self.title if len(heading[1]) < 3 else self.section
            elif block == "---":
                self.turn()
            elif self.waiting and self.waiting[-1].source.endswith(":"):
                self.waiting[-1].source += f"\n\n{block}"
            elif block.strip():
                tables = _cut_between_rows(block)
                self.waiting += (Part("text", text, cell.attachments) for text in tables)
                if not self.slides:
                    self.flush()  # the lesson's opening question stands alone

    def code(self, cell: Cell, answer: list[Part]) -> None:
        is_asked = bool(answer) and "about-the-output" not in self.tags  # a prediction
        source = [] if "code-not-on-slides" in cell.tags else _pieces(cell.source)
        pieces = [Part("code", piece) for piece in source]
        outputs = [] if "output-not-on-slides" in cell.tags else _outputs(cell)
        note, room = "\n\n".join(block.source for block in answer), ROOM - _height(*self.subject)
        together = [] if _has_picture(outputs) and is_asked else outputs[:1]
        least = BESIDE if self.subject else 1
        shown = self.flush(max(room - _height(*pieces[:1], *together), least))
        for piece in pieces:
            if shown and (piece is not pieces[0] or _height(*shown, piece) > ROOM + 60):
                self.slide(*shown, note=note)
                shown = []
            shown.append(piece)
        room -= _height(*shown)
        if is_asked and outputs == together and _height(*outputs, *answer) <= room:
            self.slide(*shown, on_click=outputs + answer, note=note)
            outputs, answer = [], []
        elif outputs and not is_asked and (not shown or outputs[0].height <= room + 60):
            self.slide(*shown, outputs[0], note=note)
            outputs = outputs[1:] or outputs[: len(answer)]
        else:
            self.slide(*shown, note=note)
        for output in outputs[:-1] if answer else outputs:
            self.slide(output)
        if answer:  # its slides show the output, and what was asked about if there is room
            asked = [] if _has_picture(outputs) else [*self.subject, *pieces[-1:]]
            while asked and _height(*asked, *outputs[-1:], *answer) > ROOM + SHORT:
                asked.pop()
            self.turn(*asked, *outputs[-1:])
            self.waiting += answer
            self.flush()
        self.subject = []
        if "exercise" in cell.tags:
            self.title = self.section
