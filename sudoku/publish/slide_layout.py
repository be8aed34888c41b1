"""Cut a lesson's cells into slides, by their likely height. The page then scales each to fit."""

import re
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

from sudoku.course import Course
from sudoku.course.definitions import heading_of
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.rewording import source_tags
from sudoku.course.teachers_copy import slide_type

ROOM, PROSE = 610, 520  # pixels below a slide's title; how much of that plain text may fill
SHORT = 140  # text that is no taller than this joins the next slide, instead of standing alone
BESIDE = 250  # there is always room for this much text beside a subject
LINES = 20  # of code or of printed text, on one slide
BOARD, PLOT = 290, 440  # what each takes from the text. Tall code can stand aside as a board does.
_FOLD = re.compile(r"(?s)\s*<details>\s*<summary>.*?</summary>(.*)</details>\s*")
_BLOCK = re.compile(r"(?ms)^```.*?^```|^#+ [^\n]*|[^\n]+(?:\n(?!```|#+ )[^\n]+)*")


def part(role: str, source: str = "", attachments: Any = None, **metadata: Any) -> Cell:
    kind = "code" if role in ("code", "output", "recalled") else "markdown"
    return Cell(kind, source, metadata={"role": role, **metadata}, attachments=attachments)


def _is_picture(cell: Cell) -> bool:
    kinds = (kind for output in cell.last_run.get("outputs", ()) for kind in output.get("data", ()))
    return any(kind != "text/plain" for kind in kinds)


def _height(*cells: Cell) -> int:
    def one(cell: Cell) -> int:
        if _is_picture(cell):
            return PLOT if "image/png" in str(cell.last_run) else BOARD
        lines = cell.source.replace("<br>", "\n").split("\n")
        if cell.cell_type == "code" or cell.source.startswith("```"):
            height = 30 + sum(28 * ceil(len(line) / 100 or 1) for line in lines)
            return min(height, BOARD) if cell.metadata.get("role") == "recalled" else height
        return 16 + sum(38 * ceil(len(line) / 78) for line in lines)

    return sum(map(one, cells))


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
    if not block.startswith("|") or _height(part("text", block)) <= ROOM:
        return [block]
    lines = block.split("\n")
    tables = [lines[:3]]
    for row in lines[3:]:
        if row is not lines[-1] and _height(part("text", "\n".join([*tables[-1], row]))) > ROOM:
            tables.append(lines[:2])
        tables[-1].append(row)
    return ["\n".join(table) for table in tables]


def _outputs(cell: Cell) -> list[Cell]:
    """What a cell shows, as one part for each slide that it needs."""
    if _is_picture(cell):
        return [replace(part("output"), last_run=cell.last_run)]
    texts = (o.get("text") or o["data"]["text/plain"] for o in cell.last_run.get("outputs", ()))
    text = "\n".join("".join(lines).rstrip("\n") for lines in texts)
    pieces = _pieces(text) if text else []
    return [part("output", p) for p in (pieces if len(pieces) < 4 else [f"{pieces[0]}\n…"])]


@dataclass
class _Deck:
    plan: dict[str, str]
    tasks: set[str]  # the headings under which the class writes code
    cells: list[Cell] = field(default_factory=list)
    waiting: list[Cell] = field(default_factory=list)  # text that is on no slide yet
    section: str = ""
    title: str = ""
    room: int = 0  # what is left on the last slide
    subject: list[Cell] = field(default_factory=list)  # stays in view while text is about it
    tags: tuple[str, ...] = ()  # of the latest text cell

    def slide(self, *shown: Cell, on_click: tuple[Cell, ...] = (), note: str = "") -> None:
        advice = "Expect" if self.title in self.tasks else "Ask"
        steps = re.split(r"(?<=\.) ", self.plan.get("Plan", ""))
        step = " ".join(s for s in steps if self.section and self.section.lower() in s.lower())
        notes = {"Plan": step, advice: self.plan.get(advice)} if self.cells else self.plan
        text = "\n\n".join([note, *(f"**{key}.** {said}" for key, said in notes.items() if said)])
        title = part("title" if self.cells else "cover", f"## {self.title}")
        if not any(map(_is_picture, shown)):
            shown = *self.subject, *shown
        kinds = ["slide", "notes", *["-"] * len(shown), "fragment", *["-"] * len(on_click)]
        for cell, kind in zip([title, part("notes", text), *shown, *on_click], kinds, strict=False):
            metadata = cell.metadata | {"slideshow": {"slide_type": kind}}
            self.cells.append(replace(cell, metadata=metadata))
        self.room = ROOM - _height(*shown, *on_click) if len(self.cells) > 3 else 0

    def flush(self, keep: int = 0) -> list[Cell]:
        """Put the waiting text on slides, but return its last paragraphs if `keep` has room."""
        lead: list[Cell] = []
        while keep and self.waiting and (not lead or _height(self.waiting[-1], *lead) <= keep):
            lead.insert(0, self.waiting.pop())
        if self.waiting and _height(*self.waiting) <= self.room:  # a remark on the last slide
            self.cells += self.waiting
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

    def turn(self, *subject: Cell) -> None:
        """Finish the waiting text. What follows begins a slide, and has this subject."""
        self.flush()
        self.subject, self.room = list(subject), 0

    def text(self, cell: Cell, subject: list[Cell]) -> None:
        """The subject lasts through the next code cell, or until a heading ends the text."""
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
                self.waiting += (
                    part("text", b, cell.attachments) for b in _cut_between_rows(block)
                )
                if not self.cells:
                    self.flush()  # the lesson's opening question stands alone

    def code(self, cell: Cell, answer: list[Cell], tags: tuple[str, ...]) -> None:
        is_asked = bool(answer) and "about-the-output" not in self.tags  # a prediction
        source = [] if "code-not-on-slides" in tags else _pieces(cell.source)
        pieces = [part("code", piece) for piece in source]
        outputs = [] if "output-not-on-slides" in tags else _outputs(cell)
        note, room = "\n\n".join(block.source for block in answer), ROOM - _height(*self.subject)
        together = [] if _is_picture(cell) and is_asked else outputs[:1]
        least = BESIDE if self.subject else 1
        shown = self.flush(max(room - _height(*pieces[:1], *together), least))
        for piece in pieces:
            if shown and (piece is not pieces[0] or _height(*shown, piece) > ROOM + 60):
                self.slide(*shown, note=note)
                shown = []
            shown.append(piece)
        room -= _height(*shown)
        if is_asked and outputs == together and _height(*outputs, *answer) <= room:
            self.slide(*shown, on_click=(*outputs, *answer), note=note)
            outputs, answer = [], []
        elif outputs and not is_asked and (not shown or _height(outputs[0]) <= room + 60):
            self.slide(*shown, outputs[0], note=note)
            outputs = outputs[1:] or outputs[: len(answer)]
        else:
            self.slide(*shown, note=note)
        for output in outputs[:-1] if answer else outputs:
            self.slide(output)
        if answer:  # its slides show the output, and what was asked about if there is room
            asked = [] if any(map(_is_picture, outputs)) else [*self.subject, *pieces[-1:]]
            while asked and _height(*asked, *outputs[-1:], *answer) > ROOM + SHORT:
                asked.pop()
            self.turn(*asked, *outputs[-1:])
            self.waiting += answer
            self.flush()
        self.subject = []


def _recalled(tags: tuple[str, ...], notebook: Notebook) -> list[Cell]:
    """What the tags `with-code:ID` and `with-output:ID` ask for, if those cells are still there."""
    parts = []
    for cell in notebook.cells:
        if f"with-code:{cell.id}" in tags:
            parts.append(part("recalled", "\n\n".join(_pieces(cell.source))))
        if f"with-output:{cell.id}" in tags:
            parts += _outputs(cell)[:1]
    return parts


def _answer_in(cell: Cell) -> list[Cell]:
    fold = _FOLD.fullmatch(cell.source) if cell.cell_type == "markdown" else None
    return [part("answer", b, cell.attachments) for b in _BLOCK.findall(fold[1] if fold else "")]


def into_slides(course: Course, notebook: Notebook, plan: dict[str, str]) -> None:
    """Leave only cells for nbconvert's slides: each has a slide type, and a role."""
    exercises = (e for e in course.exercises if e.lesson == notebook.name[:2])
    tasks = {heading_of(exercise.name, notebook)[0] for exercise in exercises}
    tags = source_tags(course, notebook.name)
    deck, cells = _Deck(plan, tasks), list(notebook.cells)
    while cells:
        cell = cells.pop(0)
        if cell.metadata.get("role") == "poll":
            deck.turn()
            title, deck.title = deck.title, "Vote"
            reply = part("reply", cell.metadata["reply"])
            deck.slide(cell, on_click=(reply,), note=cell.metadata["notes"])
            deck.title, deck.room = title, 0
        elif slide_type(cell) == "notes":
            deck.flush()
            for notes in [c for c in deck.cells if c.metadata["role"] == "notes"][-1:]:
                notes.source = f"{cell.source}\n\n{notes.source}"
        elif cell.cell_type == "code" and cell.source.strip():
            answer = _answer_in(cells[0]) if cells else []
            if answer:
                del cells[0]
            deck.code(cell, answer, tags.get(cell.id, ()))
            if "exercise" in cell.tags:
                deck.title = deck.section
        elif answer := _answer_in(cell):
            deck.slide(*deck.flush(ROOM - _height(*answer) or 1), on_click=tuple(answer))
        elif cell.cell_type == "markdown":
            deck.tags = tags.get(cell.id, ())
            deck.text(cell, _recalled(deck.tags, notebook))
    deck.flush()
    notebook.cells = deck.cells
