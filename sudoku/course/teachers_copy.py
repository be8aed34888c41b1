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

from sudoku.checking.exercise import Exercise, Function
from sudoku.checking.source import source_of
from sudoku.course.definitions import PLACEHOLDER, STUB, is_stub_text, short_name, without_comments
from sudoku.course.markers import MARKER, as_handed_out
from sudoku.course.notebook import Cell, Notebook, code_of
from sudoku.course.parsed import (
    body_of,
    end_of_head,
    every_def_in,
    functions_in,
    statements_in,
    top_of,
)
from sudoku.errors import blaming

GIVEN = "given"

_TAGS = "setup", "exercise", "written", "header", "task", GIVEN, "raises-exception"
_CELL_KEYS = "answer", "earlier", "deletable", "editable"  # the first two are cut later
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_COMMENTS = re.compile(r"(?m)(?:^[ \t]*#.*\n?)+|(?<=\.\.\.) +#.*")
_IS_CODE = re.compile(r"(?m)#\s*(return\b|(for|if|while) .+:$|[\w.\[\]]+ [-+|]?= |[\w.]+\(.*\)$)")
_HIDDEN = re.compile(r"(?s)(`+).*?\1|(<!--.*?-->)")
_FIELD = re.compile(r"(?ms)^(\*\*[^*\n]+:\*\*)(.*?)(?=\s*(?:^\*\*[^*\n]+:\*\*|^#+ |\Z))")
_IN_ITALICS = re.compile(r"\s*([*_])[^*_\n]+\1\s*")


@dataclass
class Lesson:
    """Cells are numbered from 1, as they stand in the teacher's file."""

    cells: dict[int, Cell]
    left_out: dict[int, str] = field(default_factory=dict)  # what was taken from each cell
    answers: list[ast.stmt] = field(default_factory=list)  # the code that was taken out
    added: dict[int, list[Cell]] = field(default_factory=dict)  # those that we put after a cell

    @property
    def in_order(self) -> list[Cell]:
        kept = {n: [cell] for n, cell in self.cells.items()}
        numbers = sorted({*kept, *self.added})
        return [cell for n in numbers for cell in kept.get(n, []) + self.added.get(n, [])]

    @property
    def helpers(self) -> set[str]:
        """The names and attributes that this code used, and did not set itself."""
        return {name for node in self.answers for name in _used(node) - names_set(node)}

    def notebook(self, name: str) -> Notebook:
        metadata = {"kernelspec": dict(_KERNEL), "language_info": {"name": "python"}}
        return Notebook(name, self.in_order, metadata)

    @property
    def named_in_text(self) -> set[str]:
        """The words that text cells show as code."""
        texts = (cell.source for cell in self.cells.values() if cell.cell_type == "markdown")
        return _names(" ".join(code for text in texts for code in re.findall("`+[^`]+`+", text)))

    def drop(self, number: int, what: str) -> None:
        self.cells.pop(number, None)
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


def lesson_in(
    cells: Sequence[Cell], exercises: Mapping[str, Exercise], ours: Sequence[Cell], notes: bool
) -> Lesson:
    """`ours` are the cells that the teacher began with. With `notes`, speaker notes stay."""
    lesson = Lesson({n: _allowed(cell) for n, cell in enumerate(cells, start=1)})
    public, ids = {cell.source for cell in ours}, {cell.id for cell in ours}
    theirs = {n: c for n, c in lesson.cells.items() if c.source not in public}
    theirs = {n: cell for n, cell in theirs.items() if GIVEN not in cell.tags}
    for n, cell in theirs.items():
        with blaming(f"cell {n}"):
            theirs[n], *lesson.added[n] = as_handed_out(cell, exercises)
        if theirs[n] is not cell:
            lesson.left_out[n] = "the marked answer" if MARKER.search(cell.source) else "examples"
    lesson.cells |= theirs
    marked = set(lesson.left_out)  # in these, the teacher has said what students may have
    for n, cell in theirs.items():
        _take_out_notes(lesson, n, notes, is_our_setup="setup" in cell.tags and cell.id in ids)

    asked: set[str] = set()
    for n, cell in sorted(lesson.cells.items(), key=lambda pair: _rank(pair[1], ids)):
        defined = functions_in(cell).keys() & exercises.keys()
        if n in theirs and defined and defined <= asked:
            lesson.answers += functions_in(cell).values()
            lesson.drop(n, "a second copy of an exercise")
        elif n in theirs and (defined or "exercise" in cell.tags):
            tasks = defined or {name for name in functions_in(cell) if "." not in name}
            starters = {name: exercise.starter for name, exercise in exercises.items()}
            _take_out_answers(lesson, n, {name: starters.get(name) for name in tasks})
            asked |= tasks
        elif n in theirs and "header" in cell.tags:
            lesson.change(n, _blank_header(cell.source, ours), "what was filled in")
        elif n in theirs and "written" in cell.tags and not _IN_ITALICS.fullmatch(cell.source):
            lesson.change(n, PLACEHOLDER, "all the text of a cell for a written answer")
        asked |= defined

    known = asked | {name for cell in ours for name in _parts(cell)}
    while unused := next(_unused_helpers(lesson, theirs, known, marked), None):
        n, name, node = unused
        lesson.answers.append(node)
        lesson.change(n, _without(node, lesson.cells[n].source), f"`{name}`, which nothing uses")

    for cell in lesson.cells.values():
        shown = (n for n in cell.attachments or () if n in cell.source or quote(n) in cell.source)
        cell.attachments = {name: cell.attachments[name] for name in shown} or None
    return lesson


def _take_out_notes(lesson: Lesson, number: int, for_speaker: bool, is_our_setup: bool) -> None:
    cell = lesson.cells[number]
    kind = slide_type(cell)
    has_a_role = is_our_setup or {"exercise", "written", "header"} & {*cell.tags}
    is_wanted = has_a_role or (for_speaker and kind == "notes" and cell.cell_type == "markdown")
    if cell.cell_type not in ("code", "markdown"):
        lesson.drop(number, "a raw cell")
    elif kind in ("notes", "skip") and not is_wanted:
        lesson.drop(number, f"a {kind.title()} cell")
    elif cell.cell_type == "markdown":
        shown = _HIDDEN.sub(lambda found: "" if found[2] else found[0], cell.source)
        lesson.change(number, shown, "a hidden comment")


def _used(node: ast.AST) -> set[str]:
    parts = list(ast.walk(node))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    return names | {part.attr for part in parts if isinstance(part, ast.Attribute)}


def names_set(node: ast.AST) -> set[str]:
    """The variables, parameters and attributes that some code gives a value to."""
    parts = [p for p in ast.walk(node) if isinstance(getattr(p, "ctx", None), ast.Store)]
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    names |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
    return names | {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}


def _parts(cell: Cell) -> dict[str, ast.stmt]:
    """A cell's functions, methods and plain constants, by name."""
    simple = (node for node in statements_in(cell) if isinstance(node, ast.Assign))
    named = {n.targets[0].id: n for n in simple if isinstance(n.targets[0], ast.Name)}
    return {**named, **functions_in(cell)}


def _without(node: ast.stmt, source: str) -> str:
    lines = source.split("\n")
    rest = "\n".join(lines[: top_of(node)]).rstrip() + "\n".join(["", *lines[node.end_lineno :]])
    return rest.strip("\n")


def _names(code: str) -> set[str]:
    return set(re.findall(r"\w+", without_comments(code)))


def _allowed(cell: Cell) -> Cell:
    metadata = {key: cell.metadata[key] for key in _CELL_KEYS if key in cell.metadata}
    if slide_type(cell):
        metadata["slideshow"] = {"slide_type": slide_type(cell)}
    tags = tuple(tag for tag in cell.tags if tag in _TAGS)
    return replace(cell, tags=tags, metadata=metadata, last_run={})


def _rank(cell: Cell, ids: set[str]) -> tuple[bool, bool]:
    """Of several cells that define an exercise, the lowest is the one that asks for it."""
    return "exercise" not in cell.tags, cell.id not in ids


def _take_out_answers(lesson: Lesson, number: int, starters: Mapping[str, Function | None]) -> None:
    """Each of these functions keeps its first line and its docstring, and gets its stub."""
    cell = lesson.cells[number]
    lines = cell.source.split("\n")
    for name, node in reversed([*every_def_in(cell)]):
        if name not in starters:
            continue
        body, start, end = _body(node), end_of_head(node, lines), _end_of_block(node, lines)
        starter = starters[name]
        given = _body(ast.parse(source_of(starter).code).body[0]) if starter else []
        if not (is_stub_text("\n".join(["def _():", *body])) or body == given):
            lesson.answers.append(node)
            margin = " " * node.col_offset
            if start < node.lineno:  # the whole function is on one line
                lines[start:end] = [f"{margin}def {node.name}({ast.unparse(node.args)}):", ""]
                start, end = start + 1, start + 2
            lines[start:end] = [indent("\n".join(given) or STUB, f"{margin}    ")]
    lesson.change(number, "\n".join(lines), "what is in an exercise's body")
    plain = _COMMENTS.sub(lambda found: "" if _IS_CODE.search(found[0]) else found[0], cell.source)
    lesson.change(number, plain, "code in a comment")
    for test in reversed(statements_in(cell)):
        if isinstance(test, ast.Assert):  # which a stub would fail
            lesson.change(number, _without(test, cell.source), "an `assert`")


def _body(node: ast.stmt) -> list[str]:
    assert isinstance(node, ast.FunctionDef)
    return [ast.unparse(part) for part in body_of(node)]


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
    lesson: Lesson, theirs: Mapping[int, Cell], known: set[str], marked: set[int]
) -> Iterator[tuple[int, str, ast.stmt]]:
    """What nothing else mentions: an answer's helper or constant, or a function beside a stub."""
    code, helpers = "\n".join(code_of(lesson.cells.values())), lesson.helpers
    for n in sorted(lesson.cells.keys() & theirs.keys()):
        cell = lesson.cells[n]
        if not (helpers or "exercise" in cell.tags):
            continue
        for whole_name, node in _parts(cell).items():
            name = short_name(whole_name)
            is_beside_a_stub = "exercise" in cell.tags and isinstance(node, ast.FunctionDef)
            is_suspect = name in helpers or (is_beside_a_stub and n not in marked)
            if is_suspect and whole_name not in known:
                rest = code.replace(ast.get_source_segment(cell.source, node) or "", "")
                if not name.startswith("__") and name not in _names(rest) | lesson.named_in_text:
                    yield n, name, node
