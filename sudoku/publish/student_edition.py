"""The package for students: where solutions are off, its model answers are taken out.

The checker lends a working function in place of a learner's faulty one, so that a fault costs
once. Here each model that may be lent becomes a call of the library, and the marks stay the same.
"""

import ast
import subprocess
import sys
from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path

from sudoku.checking import Exercise
from sudoku.checking.exercise import cases_of
from sudoku.course import Course
from sudoku.course.syllabus import FILE_NAME
from sudoku.errors import SudokuError
from sudoku.files import PACKAGE, Files
from sudoku.publish.bundle import package_files
from sudoku.publish.leaks import models_in, with_models
from sudoku.running.outcome import freeze, same
from sudoku.running.reach import function_of, reach

_IMPORTS = """
from bisect import bisect
from collections import Counter
from functools import reduce
from sudoku import backtracking as _backtracking, engine as _engine, geometry as _geometry
from sudoku import grid as _grid, rules as _rules, strategies as _strategies
from sudoku.exercises import boards as _boards
"""
_PROPER = "len(_engine.solutions({}, 2)) == 1"
# What stands in where `Exercise.library` is not enough. Nothing calls the exercises that are left.
_STAND_INS = {
    "blanks_in": "Counter(unit)[_geometry.BLANK]",
    "with_digit": "_boards.board_with({(r, c): digit}, board)",
    "same_board": "_grid.Grid(a) == _grid.Grid(b)",
    "missing_digits": "{*_boards.DIGITS}.difference(values)",
    "corner_of": "_geometry.units()[17 + spot].cells[0]",
    "spot_at": "_geometry.spot_of((r, c))",
    "can_clash": "tuple(b) in _geometry.peers(tuple(a))",
    "is_digit": "isinstance(cell, int) and cell in _boards.DIGITS",
    "blanks_per_row": "dict(enumerate((Counter(row)[_geometry.BLANK] for row in board), 1))",
    "still_needed": "dict(Counter([*_boards.DIGITS] * 9) - Counter(counts))",
    "in_sorted": "target in values[max(bisect(values, target) - 1, 0):][:1]",
    "legal_children": "[*filter(_rules.is_valid, _grid.next9_grids(board) or ())]",
    "count_zeros": "Counter(values)[0]",
    "Grid.is_full": "_rules.is_full(self.values)",
    "Grid.is_legal": "_rules.is_valid(self.values)",
    "Grid.__eq__": "type(other) is type(self) "
    "and _grid.Grid(self.values) == _grid.Grid(other.values)",
    "Grid.next9_grids": "(boards := _grid.next9_grids(self.values)) and "
    "[vars(twin := self.copy()).update(values=board) or twin for board in boards]",
    "Solver.evaluate": "_backtracking.evaluate(grid.values)",
    "is_proper": _PROPER.format("board"),
    "can_spare": _PROPER.format("_boards.erased(puzzle, [(r, c)])"),
    "dig": "reduce(lambda b, cell: _boards.erased(b, [cell] * can_spare(b, *cell)), order, "
    "_grid.copy_board(answer))",
    "attacks": "not ((complex(*a) - complex(*b)) ** 4).imag",
}


def student_package(course: Course, notebooks: Files, beside: Files) -> Files:
    """The package with these notebooks and files, and with no model answer to a hidden lesson."""
    files = package_files(notebooks)
    for path, exercises in _models_by_file(course, course.syllabus.hidden).items():
        if path.name == "answers.py" and PACKAGE in path.parents:
            bodies = {exercise: _stand_in(exercise) for exercise in exercises}
            name = f"sudoku/{path.relative_to(PACKAGE).as_posix()}"
            files[name] = _without_models(path, bodies, _IMPORTS).encode()
    files |= {f"sudoku/_course/{name}": content for name, content in beside.items()}
    return files | {name: content for name, content in beside.items() if name.endswith(".py")}


def files_beside(course: Course, absent: Collection[str] = (), seed: int = 0) -> Files:
    """What tells a kernel about the course: the syllabus, and the teacher's own exercises.

    A file stays behind if all its exercises are for `absent` lessons.
    """
    files, later = {}, _models_by_file(course, absent)
    every = _models_by_file(course, {exercise.lesson for exercise in with_models(course)})
    for path in map(Path, course.syllabus.exercise_files):
        if path.name in files:
            raise SudokuError(f"Two files of exercises are named {path.name}. Rename one.")
        if later.get(path.resolve(), []) != every.get(path.resolve()):
            files[path.name] = _teachers_file(course, path, seed)
    sent = replace(course.syllabus, notebooks={}, exercise_files=[*files])
    return files | {FILE_NAME: bytes(sent)}


def _models_by_file(course: Course, lessons: Collection[str]) -> dict[Path, list[Exercise]]:
    by_file: dict[Path, list[Exercise]] = {}
    for exercise in with_models(course):
        if exercise.lesson in lessons and (model := function_of(exercise.model)):
            by_file.setdefault(Path(model.__code__.co_filename).resolve(), []).append(exercise)
    return by_file


def has_stand_in(exercise: Exercise) -> bool:
    return bool(exercise.library or exercise.name in _STAND_INS)


def _stand_in(exercise: Exercise) -> str:
    """An expression in the model's parameters, or "" for an exercise that is never lent."""
    library, model = exercise.library, function_of(exercise.model)
    if exercise.name in _STAND_INS or not library or not model or "Solver." in exercise.name:
        return _STAND_INS.get(exercise.name, "")
    arguments = ", ".join(model.__code__.co_varnames[: model.__code__.co_argcount])
    module = f"_{library.__module__.rpartition('.')[2]}"
    return f"{module}.{library.__name__}({arguments.replace('self', 'self.board')})"


def _without_models(path: Path, bodies: Mapping[Exercise, str], imports: str = "") -> str:
    """A file with other bodies in its models, and without the helpers that only they called."""
    tree = ast.parse(decode_source(path.read_bytes()))
    used = _names_in(tree)
    for exercise, body in bodies.items():
        model = function_of(exercise.model)
        assert model
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name == model.__code__.co_name:
                node.body = ast.parse(
                    f"return {body}" if body else "raise NotImplementedError"
                ).body
            elif isinstance(node, ast.keyword) and node.arg == "model":
                if (
                    isinstance(node.value, ast.Lambda)
                    and node.value.lineno == model.__code__.co_firstlineno
                ):
                    node.value.body = ast.Constant(None)
            elif isinstance(node, ast.Constant) and node.value == exercise.why:
                node.value = ""
            elif isinstance(node, ast.Call) and _is_named(node, exercise.name):
                for keyword in (k for k in node.keywords if k.arg == "cases"):
                    keyword.value = ast.parse("lambda rng: ()", mode="eval").body
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if __name__ ==")]
    kept = {exercise.name for exercise in bodies}
    while helpers := [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name in used - _names_in(tree) - kept
    ]:
        tree.body = [node for node in tree.body if node not in helpers]
    return f"{imports.lstrip()}{ast.unparse(tree)}\n"


def _is_named(call: ast.Call, name: str) -> bool:
    return any(k.arg == "name" and ast.unparse(k.value) == repr(name) for k in call.keywords)


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _teachers_file(course: Course, path: Path, seed: int) -> bytes:
    """Without hidden lessons' models. Those may have worked out the cases, so they go as data."""
    exercises = _models_by_file(course, course.syllabus.hidden).get(path.resolve())
    if not exercises or course.syllabus.is_published:
        return path.read_bytes()
    text = _without_models(path, dict.fromkeys(exercises, ""))
    text += "\nfrom sudoku.checking import Case\nfrom sudoku.exercises import fix_cases\n"
    for exercise in exercises:
        cases = cases_of(exercise, seed)
        data = [(case.args, case.expected) for case in cases]
        try:
            is_plain = same(eval(repr(data), {}), freeze(data))
        except (NameError, SyntaxError):
            is_plain = False
        for part in exercise.compare, exercise.grade, exercise.drive:
            if any(b.value is exercise.model for b in reach({"part": part}, "part")):
                raise SudokuError(
                    f"`{exercise.name}` cannot go out without its model answer, because its "
                    "`compare`, `grade` or `drive` calls it. Put the right result in each Case."
                )
        if not is_plain:
            raise SudokuError(
                f"The cases of `{exercise.name}` are not plain lists, sets, dicts and numbers, so "
                "they cannot go out without its model answer. Make them so, or give --solutions."
            )
        text += f"fix_cases({exercise.name!r}, {list(cases)!r}, {exercise.lesson!r})\n"
    tried = subprocess.run([sys.executable, "-"], input=text.encode(), capture_output=True)
    if tried.returncode:
        raise SudokuError(
            f"{path.name} does not load once its model answers are taken out. Call a model only "
            'inside `cases`, or under `if __name__ == "__main__":`.'
        )
    if left := models_in(course, {path.name: text.encode()}) & course.syllabus.hidden:
        raise SudokuError(
            f"A model answer of lesson {min(left)} cannot be taken out of {path.name}. Make each "
            "model a plain function, with no second copy in the file."
        )
    return text.encode()
