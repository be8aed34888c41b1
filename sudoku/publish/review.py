"""A last look at a teacher's notebook: what goes out, and what may still be an answer."""

import ast
import re
from collections.abc import Iterator
from inspect import getsource
from pathlib import Path

from sudoku.course import Course
from sudoku.course.definitions import functions_written, short_name
from sudoku.course.lessons import our_cells, taught
from sudoku.course.notebook import Cell
from sudoku.course.parsed import functions_in, statements_in
from sudoku.course.teachers_copy import GIVEN, Lesson, names_set
from sudoku.errors import SudokuError
from sudoku.files import NOTEBOOKS
from sudoku.running.reach import function_of


def refuse_answers_left(course: Course, path: Path) -> None:
    """Stop at what may be an answer, and cannot just be taken out."""
    teachers = course.as_taught(path)
    if teachers.parent == NOTEBOOKS:
        return
    lesson, ours = taught(course, path), our_cells(course, path)
    public = "\n".join(cell.source for cell in ours)
    helpers = lesson.helpers - lesson.named_in_text - {n for cell in ours for n in _provided(cell)}
    exercises = [e for e in course.as_written if e.lesson == path.name[:2]]
    own, models = {e.name for e in exercises}, (function_of(e.model) for e in exercises)
    answers = [*map(ast.unparse, lesson.answers), *(getsource(model) for model in models if model)]
    taken = _telling_lines(re.sub(r'(?s)""".*?"""', "", "\n".join(answers)))
    for number, cell in _added_cells(course, lesson, path).items():
        stubs = {node.name for name, node in functions_in(cell).items() if name in own}
        answered = _answers_left(course, cell, stubs, public, own)
        doubts = [f"seems to hold an answer to `{name}`" for name in answered]
        doubts += [
            f"sets `{name}`, which your answer used, and which the text does not mention"
            for name in sorted(_provided(cell) & helpers - {short_name(n) for n in own})
        ]
        same = _telling_lines(cell.source) & taken - _telling_lines(public)
        if not stubs and (len(same) > 1 or any(line.startswith("return") for line in same)):
            doubts.append("repeats part of an answer")
        if doubts and GIVEN not in cell.tags:
            start = cell.source.strip().partition("\n")[0][:40]
            raise SudokuError(
                f"{teachers}: cell {number} (“{start}”) {doubts[0]}. Nothing was written. "
                f"Take that out, or give the cell the tag `{GIVEN}` if students may have it all."
            )


def _provided(cell: Cell) -> set[str]:
    """What other code can use of a cell: its variables, its functions and what `__init__` sets."""
    functions = functions_in(cell).values()
    plain = (s for s in statements_in(cell) if not isinstance(s, ast.FunctionDef | ast.ClassDef))
    made = (ast.walk(node) for node in functions if node.name == "__init__")
    attributes = (part for parts in made for part in parts if isinstance(part, ast.Attribute))
    names = {name for node in (*plain, *attributes) for name in names_set(node)}
    return names | {node.name for node in functions if not node.name.startswith("__")}


def _telling_lines(text: str) -> set[str]:
    """Those that are too long to be the same by chance, without spaces or the sign of a comment."""
    lines = (re.sub(r"[\s#'\"()]", "", line) for line in text.splitlines())
    return {line for line in lines if len(line) > 15 and not line.startswith("def")}


def _answers_left(
    course: Course, cell: Cell, stubs: set[str], public: str, own: set[str]
) -> Iterator[str]:
    """In text, in comments, or in code that is not a plain `def` of this lesson's exercise."""
    names = {short_name(e.name) for e in course.exercises if e.name in own or "." not in e.name}
    known = set(functions_written(public, names).values())
    comments = "\n".join(re.findall(r"(?m)^[ \t]*# ?(.*)", cell.source))
    for text, wanted in (cell.source, names - stubs), (comments, names):
        yield from (n for n, code in functions_written(text, wanted).items() if code not in known)
    for name in sorted(names):
        if re.search(rf"(?m)^[ \t#]*(\w+\.{name} *=[^=]|{name} *= *lambda\b)", cell.source):
            yield name


def _added_cells(course: Course, lesson: Lesson, path: Path) -> dict[int, Cell]:
    """The cells that go out and are not ours, by their numbers in the teacher's file."""
    public = {cell.source for cell in our_cells(course, path)}
    cells = lesson.cells if course.as_taught(path).parent != NOTEBOOKS else {}
    return {number: cell for number, cell in cells.items() if cell.source not in public}


def changes_in(course: Course, path: Path) -> Iterator[str]:
    """What is left out of a teacher's notebook, and what goes out."""
    lesson, name = taught(course, path), course.as_taught(path).name
    if left_out := sorted(lesson.left_out.items()):
        what = "; ".join(f"{what} (cell {number})" for number, what in left_out)
        yield f"Left out of {name}: {what}."
        yield f"If students are to have all that is in such a cell, give it the tag `{GIVEN}`."
    added = _added_cells(course, lesson, path)
    if numbers := ", ".join(map(str, added)):
        yield f"Cells of {name} that go out with your own text: {numbers}."
    exercises = {short_name(exercise.name) for exercise in course.exercises}
    for number, cell in added.items():
        if GIVEN in cell.tags and (written := functions_written(cell.source, exercises)):
            yield f"Cell {number} is `{GIVEN}`, and goes with your code for {', '.join(written)}."
