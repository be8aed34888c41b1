"""Which answers an edition may hold, and which it really holds."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from sudoku import syllabus
from sudoku.checking.reach import codes, function_of, instructions
from sudoku.errors import SudokuError
from sudoku.exercises import catalogue, every_exercise
from sudoku.files import Files, as_taught, lesson_files, shipped_lessons
from sudoku.notebook import Cell, functions_in, parse_notebook
from sudoku.saved.definitions import answers_in, functions_written
from sudoku.saved.lessons import lesson_cells, our_cells, taught
from sudoku.saved.teachers_copy import GIVEN
from sudoku.syllabus import Syllabus

_PACKAGE_FILE = re.compile(r"sudoku/(?!_course/|exercises/\w+/answers\.py)")  # holds no model


def for_students(lessons: Collection[str], solutions: bool | None) -> Syllabus:
    """The course as it goes out with these lessons. `solutions` is what the teacher has said."""
    course = syllabus.current()
    every = {exercise.lesson.zfill(2) for exercise in every_exercise().values()}
    no_notebook = every - {path.name[:2] for path in shipped_lessons()} - course.notebooks.keys()
    asked = every if solutions else {*course.with_solutions}
    allowed = {n for n in lessons if not _is_assignment(n)} | asked & {*lessons, *no_notebook}
    off = every if solutions is False else {*course.without_solutions}
    held_back = every - allowed - off | {*course.held_back}
    return replace(
        course, without_solutions=sorted(off), held_back=sorted(held_back), solutions=solutions
    )


def _is_assignment(lesson: str) -> bool:
    has_method = any("." in n and e.lesson.zfill(2) == lesson for n, e in every_exercise().items())
    return has_method or any("header" in cell.tags for cell in lesson_cells(lesson))


def models_in(files: Files) -> set[str]:
    """The lessons of which these files hold a model answer, in a module or in a notebook."""
    held: set[str] = set()
    bodies: list[object] = []
    for name, content in _unpacked(files):
        if name.endswith(".py") and not _PACKAGE_FILE.match(name):
            bodies += map(instructions, codes(compile(content, name, "exec")))
        elif name.endswith(".ipynb") and (notebook := parse_notebook(name, content)):
            answered = answers_in(notebook.tagged("exercise"), Path(name).name[:2])
            held |= {catalogue()[exercise].lesson for exercise in answered}
    for exercise in every_exercise().values():
        model = function_of(exercise.model)
        if model and instructions(model.__code__) in bodies:
            held.add(exercise.lesson)
    return {lesson.zfill(2) for lesson in held}


def _unpacked(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in files.items():
        if not name.endswith((".zip", ".whl")):
            yield name, content
        elif not name.endswith(".whl") or "sudoku_course" in name:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from ((inside, archive.read(inside)) for inside in archive.namelist())


def refuse_answers_left(path: Path) -> None:
    """Stop at what may be an answer in a teacher's notebook, and cannot just be taken out."""
    lesson, ours = taught(path), our_cells(path)
    public = "\n".join(cell.source for cell in ours)
    known = lesson.named_in_text | {n.name for cell in ours for n in functions_in(cell).values()}
    own = {name for name, e in catalogue().items() if e.lesson.zfill(2) == path.name[:2]}
    for number, cell in _added_cells(path).items():
        stubs = {node.name for name, node in functions_in(cell).items() if name in own}
        doubts = [
            f"seems to hold an answer to `{name}`"
            for name in _answers_left(cell, stubs, public, own)
        ]
        doubts += [
            f"defines `{node.name}`, which your answer used, and which the text does not mention"
            for node in functions_in(cell).values()
            if node.name in lesson.helpers - stubs - known and not node.name.startswith("__")
        ]
        if doubts and GIVEN not in cell.tags:
            raise SudokuError(
                f"{as_taught(path)}: cell {number} {doubts[0]}, so nothing was written. Take that "
                f"out, or give the cell the tag `{GIVEN}` if students are meant to have it."
            )


def _answers_left(cell: Cell, stubs: set[str], public: str, own: set[str]) -> Iterator[str]:
    """In text, in comments, or in code that is not a plain `def` of this lesson's exercise."""
    names = {name.rpartition(".")[2] for name in catalogue() if name in own or "." not in name}
    known = set(functions_written(public, names).values())
    comments = "\n".join(re.findall(r"(?m)^[ \t]*# ?(.*)", cell.source))
    for text, wanted in (cell.source, names - stubs), (comments, names):
        yield from (n for n, code in functions_written(text, wanted).items() if code not in known)
    for name in sorted(names):
        if re.search(rf"(?m)^[ \t#]*(\w+\.{name} *=[^=]|{name} *= *lambda\b)", cell.source):
            yield name


def _added_cells(path: Path) -> dict[int, Cell]:
    """The cells that go out and are not ours, by their numbers in the teacher's file."""
    public = {cell.source for cell in our_cells(path)}
    cells = taught(path).cells if as_taught(path) != path else {}
    return {number: cell for number, cell in cells.items() if cell.source not in public}


def summary(files: Files, lessons: Collection[str], solutions: bool | None) -> Iterator[str]:
    """What a teacher has to know before these files go out."""
    for path in (path for number, path in lesson_files().items() if number in lessons):
        left_out = sorted(taught(path).left_out.items())
        if left_out:
            what = "; ".join(f"{what} (cell {number})" for number, what in left_out)
            yield f"Left out of {as_taught(path).name}: {what}. To send a cell, tag it `{GIVEN}`."
        if added := ", ".join(map(str, _added_cells(path))):
            yield f"Cells of {as_taught(path).name} that go out with your own text: {added}."
    held = sorted(models_in(files))
    if held:
        yield f"It holds the model answers to {', '.join(held)}, and to no other lesson."
    else:
        yield "It holds no model answers."
    waiting = {*lessons} & {*for_students(lessons, solutions).held_back}
    if names := ", ".join(sorted(waiting)):
        yield f"Those to an assignment ({names}) go out only with --solutions."
