"""The header and the written answers in a saved notebook, for the grader and for `ready()`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sudoku.fingerprints import fingerprint, release_1
from sudoku.notebook import Cell, Notebook
from sudoku.saved.lessons import lesson_cells

MAX_WRITING = 10_000  # characters shown of one written answer


@dataclass(frozen=True)
class WrittenAnswer:
    """Something that a student wrote for the teacher. `answer` is "" where they did not."""

    question: str
    answer: str
    name: str = ""  # as in `written_cells`, or "" for text that answers none of those


def written_cells(notebook: Notebook) -> dict[str, Cell]:
    """The header and the written answers, by the names that course files and marks files use."""
    cells = {}
    for number, cell in enumerate(notebook.tagged("written"), start=1):
        is_a_name = re.fullmatch(r"[a-z-]+", cell.id) and not re.fullmatch(r"[a-f-]+", cell.id)
        cells[cell.id.removeprefix("answer-") if is_a_name else f"written-{number}"] = cell
    return dict(zip(["header"], notebook.tagged("header"), strict=False)) | cells


def questions(lesson: str) -> dict[str, Cell]:
    return written_cells(Notebook("", list(lesson_cells(lesson))))


def written_answers(cells: Sequence[Cell], lesson: str) -> tuple[WrittenAnswer, ...]:
    """Found by tag or id, or else as text that the lesson lacks."""
    original = lesson_cells(lesson)
    named = {id(cell): name for name, cell in questions(lesson).items()}
    asked: dict[int, str] = {}
    names = {"Header": "header"}
    for i, cell in enumerate(original):
        if name := named.get(id(cell)):
            question = _question(original, i)  # two cells may stand under one question
            asked[i] = f"{question} ({name})" if question in asked.values() else question
            names[asked[i]] = name
    by_id = {original[i].id: question for i, question in asked.items() if original[i].id}
    after = {_squeeze(original[i - 1].source): question for i, question in asked.items() if i}
    given = {_squeeze(cell.source) for cell in original}
    old_text = {cell.id: _squeeze(cell.source) for cell in original if cell.id}
    answers: dict[str, list[str]] = {question: [] for question in asked.values()}
    current = ""  # the question that an untagged cell at this point would answer
    cells = list(_in_todays_words(cells, lesson))
    for i, cell in enumerate(cells):
        text = _squeeze(cell.source)
        question = by_id.get(cell.id, "")
        if not question and _role(cell):
            question = current if current and _role(cell) == "written" else _question(cells, i)
        if text in given or not text:
            current = question or after.get(text, "" if text else current)
        elif question:
            answers.setdefault(question, []).append(cell.source)
        elif cell.id in old_text:  # edited: perhaps they wrote under the question, in its own cell
            current = after.get(old_text[cell.id], "")
            if current and text.startswith(old_text[cell.id]):
                answers[current].append(text.removeprefix(old_text[cell.id]))
        elif cell.cell_type != "code" and original:
            is_header = re.search(r"^[^\w\n]{0,9}name\W{0,9}:", cell.source, re.I | re.M)
            question = current or ("Header" if is_header else "Other text")
            answers.setdefault(question, []).append(cell.source)
    texts = {question: "\n\n".join(parts).strip() for question, parts in answers.items()}
    if "Header" in texts:  # less the lesson's title and instruction
        texts["Header"] = re.sub(r"\A# \d\d .*\s*(Double-click.*\s*)?", "", texts["Header"])
    found = (WrittenAnswer(q, text[:MAX_WRITING], names.get(q, "")) for q, text in texts.items())
    return tuple(found)[:50]


def _in_todays_words(cells: Sequence[Cell], lesson: str) -> Iterator[Cell]:
    """Release 1's text gives way to today's, and what the student typed under it stays."""
    old = release_1()["learner"].get(lesson, {})
    ids, today = {key: id_ for id_, key in old.items()}, {c.id: c for c in lesson_cells(lesson)}
    for cell in cells:
        lines = cell.source.splitlines()
        ends = range(min(len(lines), 80), 0, -1) if cell.id in old else [len(lines)]
        for end in ends if cell.cell_type != "code" else ():
            if id_ := ids.get(fingerprint("\n".join(lines[:end]))):
                typed = "\n".join(lines[end:])
                now = today.get(id_, Cell(cell.cell_type, ""))
                if not (typed.strip() and _role(now)):
                    cell = replace(now, source=f"{now.source}\n{typed}")
                break
        yield cell


def _role(cell: Cell) -> str:
    return next((tag for tag in ("header", "written") if tag in cell.tags), "")


def _question(cells: Sequence[Cell], i: int) -> str:
    if _role(cells[i]) == "header":
        return "Header"
    before = (c.source for c in cells[:i][::-1] if c.cell_type == "markdown" and not _role(c))
    last_section = re.split(r"^#+ .*\n", next(before, ""), flags=re.M)[-1]
    words = re.sub(r"Double-click[^.]{0,80}\.", "", last_section).strip()
    return words[-1000:] or "Written answer"


def _squeeze(text: str) -> str:
    return " ".join(text.split())
