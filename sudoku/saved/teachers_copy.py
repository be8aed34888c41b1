"""The part of a teacher's notebook that is the lesson. Students get nothing else.

What may stay is listed here: text and code cells, a few keys of metadata, stubs and placeholders.
A cell with the tag `given` keeps its text, whatever that is.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import indent
from urllib.parse import quote

from sudoku.checking import Exercise
from sudoku.checking.source import source_of
from sudoku.exercises import catalogue
from sudoku.notebook import Cell, Notebook, code_of, functions_in

GIVEN = "given"
STUB, PLACEHOLDER = "...  # Your code here", "*Your answer here.*"

_TAGS = "setup", "exercise", "written", "header", "task", GIVEN, "raises-exception"
_CELL_KEYS = "answer", "deletable", "editable"  # `answer` is the marking guide, and is cut later
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_EMPTY = re.compile(r"\.\.\.|pass|raise NotImplementedError.*")
_FIELD = re.compile(r"(?ms)^(\*\*[^*\n]+:\*\*)(.*?)(?=\s*(?:^\*\*[^*\n]+:\*\*|^#+ |\Z))")
_IN_ITALICS = re.compile(r"\s*([*_])[^*_\n]+\1\s*")


@dataclass
class Lesson:
    """Cells are numbered from 1, as they stand in the teacher's file."""

    cells: dict[int, Cell]
    left_out: dict[int, str] = field(default_factory=dict)  # what was taken from each cell
    helpers: set[str] = field(default_factory=set)  # the names that the answers in it used

    def notebook(self, name: str) -> Notebook:
        metadata = {"kernelspec": dict(_KERNEL), "language_info": {"name": "python"}}
        return Notebook(name, list(self.cells.values()), metadata)

    @property
    def named_in_text(self) -> set[str]:
        """The words that text cells show as code."""
        texts = (cell.source for cell in self.cells.values() if cell.cell_type == "markdown")
        return _names(" ".join(code for text in texts for code in re.findall("`+[^`]+`+", text)))

    def drop(self, number: int, what: str) -> None:
        del self.cells[number]
        self.left_out[number] = what

    def change(self, number: int, source: str, what: str) -> None:
        if not source.strip():
            self.drop(number, what)
        elif source != self.cells[number].source:
            self.cells[number].source = source
            self.left_out.setdefault(number, what)


def slide_type(cell: Cell) -> str:
    slideshow = cell.metadata.get("slideshow")
    return str(slideshow.get("slide_type", "")) if isinstance(slideshow, dict) else ""


def lesson_in(cells: Sequence[Cell], number: str, ours: Sequence[Cell], notes: bool) -> Lesson:
    """`ours` are the cells that the teacher began with. With `notes`, speaker notes stay."""
    lesson = Lesson({n: _allowed(cell) for n, cell in enumerate(cells, start=1)})
    public, ids = {cell.source for cell in ours}, {cell.id for cell in ours}
    exercises = {n: e for n, e in catalogue().items() if e.lesson.zfill(2) == number}
    theirs = {n: c for n, c in lesson.cells.items() if c.source not in public}
    theirs = {n: cell for n, cell in theirs.items() if GIVEN not in cell.tags}
    for n, cell in theirs.items():
        has_a_role = {"exercise", "written", "header"} & {*cell.tags} or (
            "setup" in cell.tags and cell.id in ids
        )
        is_for_speaker = notes and slide_type(cell) == "notes" and cell.cell_type == "markdown"
        if cell.cell_type not in ("code", "markdown"):
            lesson.drop(n, "a raw cell")
        elif slide_type(cell) in ("notes", "skip") and not (has_a_role or is_for_speaker):
            lesson.drop(n, f"a {slide_type(cell).title()} cell")
        elif cell.cell_type == "markdown":
            lesson.change(n, re.sub(r"(?s)<!--.*?-->", "", cell.source), "a hidden comment")

    asked: set[str] = set()
    for n, cell in sorted(lesson.cells.items(), key=lambda pair: _rank(pair[1], ids)):
        defined = functions_in(cell).keys() & exercises.keys()
        if n in theirs and defined and defined <= asked:
            lesson.helpers |= _names(cell.source)
            lesson.drop(n, "a second copy of an exercise")
        elif n in theirs and defined:
            lesson.change(n, _unanswered(cell, exercises, lesson.helpers), "an answer")
        elif n in theirs and "header" in cell.tags:
            lesson.change(n, _blank_header(cell.source, ours), "what was filled in")
        elif n in theirs and "written" in cell.tags and not _IN_ITALICS.fullmatch(cell.source):
            lesson.change(n, PLACEHOLDER, "a written answer")
        asked |= defined

    known = {*exercises, *(name for cell in ours for name in functions_in(cell))}
    while unused := next(_unused_helpers(lesson, theirs, known), None):
        n, node = unused
        lines = lesson.cells[n].source.split("\n")
        first = min([node.lineno, *(line.lineno for line in node.decorator_list)])
        span = slice(first - 1, node.end_lineno)
        lesson.helpers |= _names("\n".join(lines[span]))
        rest = "\n".join(lines[: span.start]).rstrip() + "\n".join(["", *lines[span.stop :]])
        lesson.change(n, rest.strip("\n"), f"`{node.name}`, a helper")

    for cell in lesson.cells.values():
        shown = (n for n in cell.attachments or () if n in cell.source or quote(n) in cell.source)
        cell.attachments = {name: cell.attachments[name] for name in shown} or None
    return lesson


def _names(code: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r'(?s:""".*?""")|#.*', "", code)))


def _allowed(cell: Cell) -> Cell:
    metadata = {key: cell.metadata[key] for key in _CELL_KEYS if key in cell.metadata}
    if slide_type(cell):
        metadata["slideshow"] = {"slide_type": slide_type(cell)}
    tags = tuple(tag for tag in cell.tags if tag in _TAGS)
    return replace(cell, tags=tags, metadata=metadata, last_run={})


def _rank(cell: Cell, ids: set[str]) -> tuple[bool, bool]:
    """Of several cells that define an exercise, the lowest is the one that asks for it."""
    return "exercise" not in cell.tags, cell.id not in ids


def _unanswered(cell: Cell, exercises: Mapping[str, Exercise], used: set[str]) -> str:
    """Each exercise keeps its first line and its docstring. `used` gains the answers' names."""
    lines = cell.source.split("\n")
    for name, node in reversed(functions_in(cell).items()):
        if name not in exercises:
            continue
        body, start, end = _body(node), _end_of_head(node, lines), _end_of_block(node, lines)
        starter = exercises[name].starter
        given = _body(ast.parse(source_of(starter).code).body[0]) if starter else []
        text = "\n".join(lines[start:end])
        is_stub = all(map(_EMPTY.fullmatch, body)) and not re.search(r"(?m)^\s*# *return\b", text)
        if not (is_stub or (given and body == given)):
            used |= _names("\n".join(body))
            margin = " " * node.col_offset
            if start < node.lineno:  # the whole function is on one line
                lines[start:end] = [f"{margin}def {node.name}({ast.unparse(node.args)}):", ""]
                start, end = start + 1, start + 2
            lines[start:end] = [indent("\n".join(given) or STUB, f"{margin}    ")]
    return "\n".join(lines)


def _body(node: ast.stmt) -> list[str]:
    assert isinstance(node, ast.FunctionDef)
    return [ast.unparse(part) for part in node.body[ast.get_docstring(node) is not None :]]


def _end_of_head(node: ast.FunctionDef, lines: Sequence[str]) -> int:
    """The index of the first line after the docstring, or after the `def` if there is none."""
    first = node.body[0]
    if ast.get_docstring(node) is not None:
        return first.end_lineno or first.lineno
    above = range(first.lineno - 1, node.lineno - 1, -1)
    return next((n for n in above if lines[n - 1].partition("#")[0].strip()), node.lineno - 1)


def _end_of_block(node: ast.FunctionDef, lines: Sequence[str]) -> int:
    """A function's last line, with the comments that are indented under it."""
    end = node.end_lineno or node.lineno
    while end < len(lines) and re.match(rf"\s{{{node.col_offset + 1},}}#", lines[end]):
        end += 1
    return end


def _blank_header(text: str, ours: Sequence[Cell]) -> str:
    """Each of our lines asks again. A line that the teacher has added stays."""
    headers = (cell.source for cell in ours if "header" in cell.tags)
    prompts = {"**Name:**": " *your name*"} | dict(_FIELD.findall("\n".join(headers)))

    def blank(found: re.Match[str]) -> str:
        is_blank = _IN_ITALICS.fullmatch(found[2].partition("\n")[0])
        return found[0] if is_blank else found[1] + prompts.get(found[1], found[2])

    return _FIELD.sub(blank, text)


def _unused_helpers(
    lesson: Lesson, theirs: Mapping[int, Cell], known: set[str]
) -> Iterator[tuple[int, ast.FunctionDef]]:
    """The teacher's functions that nothing else mentions: an answer's, or beside a stub."""
    code = "\n".join(code_of(lesson.cells.values()))
    for n in sorted(lesson.cells.keys() & theirs.keys()):
        cell = lesson.cells[n]
        for name, node in functions_in(cell).items():
            is_helper = node.name in lesson.helpers or "exercise" in cell.tags
            if is_helper and name not in known and not node.name.startswith("__"):
                own = ast.get_source_segment(cell.source, node) or ""
                if node.name not in _names(code.replace(own, "")) | lesson.named_in_text:
                    yield n, node
