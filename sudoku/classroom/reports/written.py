"""Written answers: what each lesson asks, and the facts about who wrote what. Never a verdict."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from sudoku.checking.explain import BORROWED
from sudoku.classroom.reports.folder import WRITTEN
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.pages import write_page
from sudoku.classroom.reports.roster import squeezed
from sudoku.classroom.reports.student_names import Names
from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.notebook import Cell
from sudoku.course.writing import question_text, questions
from sudoku.words import plural

_NAME_LINE = re.compile(r"(?im)^[^\w\n]{0,9}(?:name|author)s?[^\w\n]{0,9}:[ *_]*(.{1,200})")


def facts(course: Course, rows: Sequence[Row], names: Names) -> Iterator[str]:
    """About code, and then about text, in which spacing and capitals make no difference."""
    for label, grade in ((row.label, row.grade) for row in rows):
        if same := ", ".join(f"`{name}` (lesson {n})" for name, n in grade.copies.items()):
            yield f"The code of {label} equals a model answer, apart from names: {same}."
        if calls := ", ".join(f"`{r.name}`" for r in grade.results if r.mistake == BORROWED):
            yield f"The code of {label} calls the package for its answer: {calls}."
    alike = defaultdict(list)
    answers = ((i, row.lesson, w) for i, row in enumerate(rows) for w in row.grade.writings)
    for who, lesson, writing in answers:
        name, text = writing.name, writing.answer
        label, words = names.labels[who], text.casefold().split()
        if name == "header":
            for other in sorted(_named_in(text, who, names)):
                yield f"The header of {label} names {names.labels[other]}."
        elif name and words:
            whole = fingerprint(" ".join([*words, *writing.pictures]))
            alike[lesson, name, len(words), whole].append(label)
        theirs = squeezed.__wrapped__(text)  # not through its cache, which would keep every answer
        if count := sum(sentence in theirs for sentence in _model_sentences(course, lesson, name)):
            copied = plural(count, "sentence")
            yield f"`{name}` of {label} has {copied} of the model answer, word for word."
    for (_, name, count, _), labels in alike.items():
        if len(labels) > 1:
            yield f"`{name}` is the same {plural(count, 'word')} for: {'; '.join(labels)}."


@cache
def _model_sentences(course: Course, lesson: str, name: str) -> list[str]:
    cell = questions(course, lesson).get(name, Cell("markdown", ""))
    model = re.split(r"(?<=[.?!])\s|\n|\*\*\w+:\*\*", cell.metadata.get("answer", ""))
    return [squeezed(s) for s in model if len(s.split()) > 7 and s not in cell.source]


def _named_in(header: str, writer: int, names: Names) -> set[int]:
    """Other students, by a whole name. A name that fits the writer too is their own."""
    lines = _NAME_LINE.findall(header)
    parts = [part for line in lines for part in (line, *re.split(r"[,;&(]|\band\b", line))]
    turned = [" ".join(words[-1:] + words[:-1]) for words in map(str.split, parts)]
    fits = (names.fitting(part.strip()) for part in (*parts, *turned))
    return {w for fit in fits if writer not in fit for w in fit if names.groups.get(w) != writer}


def write_questions(course: Course, folder: Path, rows: Sequence[Row]) -> dict[str, str]:
    """A page for each written question, with every answer. Returns each page's title and path."""
    pages = {}
    for lesson in sorted({row.lesson for row in rows}):
        for name, cell in questions(course, lesson).items():
            title = f"Lesson {lesson}: {name}"
            pages[title] = f"{WRITTEN}/{lesson}-{name}.html"
            write_page(
                folder / pages[title],
                "question.html",
                title=title,
                name=name,
                question=question_text(course, lesson, name),
                guide=cell.metadata.get("answer", ""),
                rows=[row for row in rows if row.lesson == lesson],
            )
    return pages


def as_script(sources: Iterable[str]) -> bytes:
    """Cells as one Python file, for a tool that compares code. Magics become comments."""
    code = re.sub(r"(?m)^([ \t]*)(?=%+[a-z]|![a-z])", r"\1# ", "\n\n\n".join(sources))
    return f"{code}\n".encode("utf-8", "replace")
