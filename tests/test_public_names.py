"""What has been released has to keep working. Add to public_names.txt; never take from it."""

import ast
import importlib
import inspect
import re
from pathlib import Path

import typer.main

import sudoku
from sudoku import checking
from sudoku.cli import app
from sudoku.exercises import catalogue
from sudoku.files import companion_files, lesson_files
from sudoku.notebook import read_notebook

HERE = Path(__file__).parent
BOARD_BUILDERS = (
    "BAD_DATA DIGITS KINDS Pair balanced_repeat board_with crowded_repeats dirty_boards erased "
    "near_misses options repeats shared_kinds shuffled solved_board unit_cases valid_boards "
    "with_blanks"
)
TAUGHT_BY_THE_DOCS = (
    "sudoku.classroom.grading.grade_file",
    "sudoku.exercises.register",
    "sudoku.formats.stream",
    "sudoku.techniques.next_move",
    "sudoku.tutor.hide_solutions",
    *(f"sudoku.exercises.boards.{name}" for name in BOARD_BUILDERS.split()),
)


def described(name, value):
    if inspect.isfunction(value):
        yield f"{name}({', '.join(inspect.signature(value).parameters)})"
        return
    yield name
    if inspect.isclass(value):
        for member, item in vars(value).items():
            if member == "__init__" or not member.startswith("_"):
                yield from described(f"{name}.{member}", item)


def commands(command, path):
    yield path
    for parameter in command.params:
        flags = [o for o in (*parameter.opts, *parameter.secondary_opts) if o.startswith("-")]
        yield from (f"{path} {flag}" for flag in flags)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def public_names():
    for module in (sudoku, checking):
        for name in module.__all__:
            yield from described(f"{module.__name__}.{name}", getattr(module, name))
    yield from (f"sudoku.examples.{name}" for name in vars(sudoku.examples) if name.isupper())
    yield from commands(typer.main.get_command(app), "$ sudoku")
    yield from (f"exercise {e.lesson} {e.name}" for e in catalogue().values())
    imports = {tuple(name.rsplit(".", 1)) for name in TAUGHT_BY_THE_DOCS}
    for path in [*lesson_files().values(), *companion_files()]:
        for cell in read_notebook(path).cells:
            source = re.sub(r"(?m)^%.*", "", cell.source) if cell.cell_type == "code" else ""
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("sudoku"):
                    imports |= {(node.module, alias.name) for alias in node.names}
    for module, name in imports:
        value = getattr(__import__(module, fromlist=[name]), name)
        yield from described(f"{module}.{name}", value)


def test_the_public_names_are_the_pinned_ones():
    pinned = (HERE / "public_names.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(set(public_names())) == pinned


def test_every_released_name_is_there_and_takes_the_same_arguments(released):
    """A function may gain parameters, but only after those that it had."""
    now = [f"{name.removesuffix(')')}, ".replace("(, ", "(") for name in public_names()]
    for name in (released / "tests" / "public_names.txt").read_text(encoding="utf-8").splitlines():
        start = f"{name.removesuffix(')')}, ".replace("(, ", "(")
        module, _, member = name.partition("(")[0].rpartition(".")
        if not any(other.startswith(start) for other in now):  # no lesson imports it any more
            value = getattr(importlib.import_module(module), member)
            assert next(described(f"{module}.{member}", value)).startswith(name.removesuffix(")"))


def test_the_reference_has_every_name():
    reference = (HERE.parent / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in sudoku.__all__ if not re.search(rf"`{name}\b", reference)] == []


if __name__ == "__main__":  # after adding a name
    names = "".join(f"{name}\n" for name in sorted(set(public_names())))
    (HERE / "public_names.txt").write_text(names, encoding="utf-8", newline="\n")
