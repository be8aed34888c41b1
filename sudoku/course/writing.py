"""The header and the written answers in a saved notebook, for the grader and for `ready()`."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from urllib.parse import unquote

from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.lessons import lesson_cells
from sudoku.course.markers import NAMED
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.rewording import passages, reworded

HEADER, OTHER = "Header", "Other text"  # headings for text that answers no question
MAX_WRITING = 100_000  # characters shown of one written answer

# As Jupyter and Colab put a pasted picture in a cell.
_PICTURE = re.compile(
    r"""(?:!\[[^][]*\]\(|<img [^<>]*?src=["'])(attachment:|data:image/)([^<>"')]*)(?:\)|[^<>]*>)"""
)
_DATA = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+", re.ASCII)


@dataclass(frozen=True)
class WrittenAnswer:
    """Something that a student wrote for the teacher. `answer` is "" where they did not."""

    question: str
    answer: str
    name: str = ""  # as in `written_cells`, or "" for text that answers none of those
    pictures: tuple[str, ...] = ()  # `data:` addresses. The answer calls the first [picture 1].


def written_cells(notebook: Notebook) -> dict[str, Cell]:
    """The header and the written answers, by the names that course files and marks files use."""
    cells = {}
    for number, cell in enumerate(notebook.tagged("written"), start=1):
        is_a_name = re.fullmatch(r"[a-z-]+", cell.id) and not re.fullmatch(r"[a-f-]+", cell.id)
        name = cell.id.removeprefix("answer-") if is_a_name else f"written-{number}"
        cells[cell.id.removeprefix(NAMED) if cell.id.startswith(NAMED) else name] = cell
    return dict(zip(["header"], notebook.tagged("header"), strict=False)) | cells


def questions(course: Course, lesson: str) -> dict[str, Cell]:
    return written_cells(Notebook("", list(lesson_cells(course, lesson))))


@cache
def question_text(course: Course, lesson: str, name: str) -> str:
    """What the lesson asks, for one of its `questions`."""
    asked = written_answers(course, lesson_cells(course, lesson), lesson)
    return next((writing.question for writing in asked if writing.name == name), "")


def written_answers(
    course: Course, cells: Sequence[Cell], lesson: str, handed_out: Collection[str] = ()
) -> tuple[WrittenAnswer, ...]:
    """Found by tag or id, in the question's own cell, or else as text that the lesson lacks.

    `handed_out` has the fingerprints of the copy's first text, which may not be today's.
    """
    original = [_as_given(cell, cells, handed_out) for cell in lesson_cells(course, lesson)]
    instructions = passages(course, lesson, "slides") if original else {}  # for the notebook alone
    named = {id(cell): name for name, cell in questions(course, lesson).items()}
    asked: dict[int, str] = {}
    names = {HEADER: "header"}
    for i, cell in enumerate(original):
        if name := named.get(id(cell)):
            question = _question(original, i, instructions)
            is_shared = question in asked.values()  # two cells may stand under one question
            asked[i] = f"{question} ({name})" if is_shared else question
            names[asked[i]] = name
    by_id = {original[i].id: question for i, question in asked.items() if original[i].id}
    asking = {question: original[i - 1] for i, question in asked.items() if i}
    after = {_squeeze(cell.source): question for question, cell in asking.items()}
    given, ids = {_squeeze(cell.source) for cell in original}, {cell.id for cell in original} - {""}
    answers: dict[str, list[Cell]] = {question: [] for question in asked.values()}
    is_unknown_version = not handed_out and not _has_most_of(original, cells)
    current = ""  # the question that an untagged cell at this point would answer
    for i, cell in enumerate(cells):
        text = _squeeze(cell.source)
        question = by_id.get(cell.id, "")
        if _role(cell) == "written":
            question = question or current
        if _role(cell) and not question:
            question = _question(cells, i, instructions)
        if text in given or not text:
            current = question or after.get(text, "" if text else current)
        elif question:
            is_placeholder = fingerprint(cell.source) in handed_out
            answers.setdefault(question, []).extend([] if is_placeholder else [cell])
        elif edited := next((q for q, ours in asking.items() if _is_copy(cell, ours, ids)), ""):
            current = edited
            is_whole = all(sentence in cell.source for sentence in _sentences(asking[current]))
            if is_unknown_version and not is_whole:  # it may be an older question of ours
                answers.setdefault(OTHER, []).append(cell)
            elif fingerprint(cell.source) not in handed_out:
                answers[current].append(_typed_into(cell, asking[current]))
        elif cell.id in ids or fingerprint(cell.source) in handed_out:
            current = ""
        elif cell.cell_type != "code" and original:
            is_header = re.search(r"^[^\w\n]{0,9}name\W{0,9}:", cell.source, re.I | re.M)
            question = current or (HEADER if is_header else OTHER)
            answers.setdefault(question, []).append(cell)
    for i, cell in enumerate(answers.get(HEADER, ())):  # less the lesson's title and instruction
        text = reworded(re.sub(r"\A\s*# \d\d .*", "", cell.source), instructions)
        answers[HEADER][i] = replace(cell, source=text)
    return tuple(_joined(q, parts, names.get(q, "")) for q, parts in answers.items())


def _as_given(ours: Cell, cells: Sequence[Cell], handed_out: Collection[str]) -> Cell:
    """A question in the words that this copy has: today's, or some that are listed as `earlier`."""
    if "earlier" not in ours.metadata:
        return ours
    theirs = "\n".join(cell.source for cell in cells)

    def fit(version: Cell) -> tuple[bool, float]:
        found = [sentence in theirs for sentence in _sentences(version)]
        return fingerprint(version.source) in handed_out, sum(found) / max(len(found), 1)

    return max([ours, *(replace(ours, source=text) for text in ours.metadata["earlier"])], key=fit)


def _has_most_of(lesson: Sequence[Cell], cells: Sequence[Cell]) -> bool:
    """True when three quarters of the lesson's text cells are there, word for word."""
    texts = {_squeeze(cell.source) for cell in lesson if cell.cell_type == "markdown"}
    return 4 * len(texts & {_squeeze(cell.source) for cell in cells}) >= 3 * len(texts)


def _sentences(cell: Cell) -> list[str]:
    found = re.split(r"(?<=[.?!:])\s+|\n", cell.source)
    return sorted(filter(None, map(str.strip, found)), key=len, reverse=True)


def _is_copy(cell: Cell, ours: Cell, ids: Collection[str]) -> bool:
    """Some editors replace the ids. Then a cell is known by its longest sentence."""
    if cell.id in ids or cell.cell_type == "code" or ours.cell_type == "code":
        return cell.id == ours.id != "" and cell.cell_type != "code"
    return any(sentence in cell.source for sentence in _sentences(ours)[:1])


def _typed_into(cell: Cell, ours: Cell) -> Cell:
    """The cell less each sentence of ours that is still whole."""
    text = cell.source
    for sentence in _sentences(ours):
        text = text.replace(sentence, "", 1)
    return replace(cell, source=text.strip())


def _joined(question: str, cells: Sequence[Cell], name: str) -> WrittenAnswer:
    pictures: list[str] = []

    def taken_out(cell: Cell, match: re.Match[str]) -> str:
        address = _attached(cell, match[2]) if match[1] == "attachment:" else match[1] + match[2]
        if not _DATA.fullmatch(address := "".join(address.split())):
            return "[a picture that is not in the file]"
        pictures.append(address)
        return f"[picture {len(pictures)}]"

    text = "\n\n".join(_PICTURE.sub(partial(taken_out, c), c.source) for c in cells).strip()
    return WrittenAnswer(question, shortened(text), name, tuple(pictures))


def _attached(cell: Cell, name: str) -> str:
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        (kind, data), *_ = (cell.attachments.get(name) or cell.attachments[unquote(name)]).items()
        return f"data:{kind};base64,{''.join(data)}"
    return ""


def shortened(text: str) -> str:
    rest = f"\n\n[Cut here. The file has {len(text) - MAX_WRITING:,} more characters.]"
    return text if len(text) <= MAX_WRITING else text[:MAX_WRITING] + rest


def _role(cell: Cell) -> str:
    return next((tag for tag in ("header", "written") if tag in cell.tags), "")


def _question(cells: Sequence[Cell], i: int, instructions: dict[str, str]) -> str:
    if _role(cells[i]) == "header":
        return HEADER
    before = (c.source for c in cells[:i][::-1] if c.cell_type == "markdown" and not _role(c))
    last_section = re.split(r"^#+ .*\n", next(before, ""), flags=re.M)[-1]
    words = reworded(last_section, instructions).strip()
    return shortened(words) or "Written answer"


def _squeeze(text: str) -> str:
    return " ".join(text.split())
