"""The package for students: where solutions are off, its model answers are taken out.

The checker lends `Exercise.standin` in place of a learner's faulty function, so that a fault costs
once. An exercise that others call has a stand-in that is not its model, so the marks stay the same.
"""

import ast
import subprocess
import sys
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path

from sudoku.checking import Exercise
from sudoku.checking.exercise import cases_of
from sudoku.course import Course
from sudoku.course.excerpts import excerpt
from sudoku.course.syllabus import FILE_NAME
from sudoku.errors import SudokuError
from sudoku.exercises.assignments import exercises_of
from sudoku.exercises.assignments.examples import Examples
from sudoku.exercises.assignments.keys import key_file, key_text
from sudoku.exercises.assignments.variant import Variant
from sudoku.files import PACKAGE, Files
from sudoku.publish.bundle import package_files
from sudoku.publish.leaks import models_in, with_models
from sudoku.running.outcome import freeze, same
from sudoku.running.reach import function_of, reach


def student_package(course: Course, notebooks: Files, beside: Files) -> Files:
    """The package with these notebooks and files, and with no model answer to a hidden lesson."""
    files = package_files(notebooks)
    hidden = course.syllabus.hidden
    for path, exercises in _models_by_file(course).items():
        exercises = [e for e in exercises if e.lesson in hidden | course.taken]
        if exercises and path.name == "answers.py" and PACKAGE in path.parents and path.is_file():
            files[_in_package(path)] = _without_models(path.read_bytes(), exercises).encode()
    for lesson, number in course.syllabus.variants.items():
        key = key_text(Variant(number), lesson).encode()
        if lesson in hidden:
            key = _without_models(key, exercises_of(lesson, number)).encode()
        files[_in_package(key_file(lesson))] = key
    files |= {f"sudoku/_course/{name}": content for name, content in beside.items()}
    return files | {name: content for name, content in beside.items() if name.endswith(".py")}


def _in_package(path: Path) -> str:
    return f"sudoku/{path.relative_to(PACKAGE).as_posix()}"


def files_beside(course: Course, absent: Collection[str] = (), seed: int = 0) -> Files:
    """What tells a kernel about the course: the syllabus, and the teacher's own exercises.

    A file stays behind if all its exercises are for `absent` lessons. A variant's boards go too.
    """
    files, by_file = {}, _models_by_file(course)
    for path in map(Path, course.syllabus.exercise_files):
        if path.name in files:
            raise SudokuError(f"Two files of exercises are named {path.name}. Rename one.")
        exercises = by_file.get(path.resolve(), [])
        if not exercises or any(exercise.lesson not in absent for exercise in exercises):
            hidden = [e for e in exercises if e.lesson in course.syllabus.hidden]
            files[path.name] = _teachers_file(course, path, hidden, seed)
    sent = replace(course.syllabus, notebooks={}, exercise_files=[*files])
    if "08" not in absent and (number := sent.variants.get("08")) is not None:
        boards = Examples(Variant(number)).files
        files |= {f"data/variant-{number}/{name}": board for name, board in boards.items()}
    return files | {FILE_NAME: bytes(sent)}


def _models_by_file(course: Course) -> dict[Path, list[Exercise]]:
    by_file: dict[Path, list[Exercise]] = {}
    for exercise in with_models(course):
        if model := function_of(exercise.model):
            by_file.setdefault(Path(model.__code__.co_filename).resolve(), []).append(exercise)
    return by_file


def _without_models(source: bytes, exercises: Collection[Exercise]) -> str:
    """A file with stubs for these models, and without the helpers that only they called."""
    tree = ast.parse(decode_source(source))
    helpers = _names_in(tree) - {exercise.name for exercise in exercises}
    _take_out_models(tree, exercises)
    body = [node for node in tree.body if not ast.unparse(node).startswith("if __name__ ==")]
    unused = [node for node in body if isinstance(node, ast.FunctionDef) and node.name in helpers]
    while True:  # a helper comes back when something that stays mentions it
        tree.body = [node for node in body if node not in unused]
        mentioned = _names_in(tree)
        if not any(node.name in mentioned for node in unused):
            return f"{ast.unparse(tree)}\n"
        unused = [node for node in unused if node.name not in mentioned]


def _take_out_models(tree: ast.Module, exercises: Collection[Exercise]) -> None:
    """Each `why` goes too, and each `cases`, which may work the results out in the same way."""
    models = [model.__code__ for e in exercises if (model := function_of(e.model))]
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) if name in (model.co_name for model in models):
                node.body = ast.parse("raise NotImplementedError").body
            case ast.keyword("model", ast.Lambda() as function):
                if function.lineno in (model.co_firstlineno for model in models):
                    function.body = ast.Constant(None)
            case ast.Constant(str(text)) if text in (exercise.why for exercise in exercises):
                node.value = ""
            case ast.Call(keywords=keywords):
                given = {keyword.arg: keyword for keyword in keywords}
                names = (f"name={exercise.name!r}" for exercise in exercises)
                if given.keys() >= {"name", "cases"} and ast.unparse(given["name"]) in names:
                    given["cases"].value = ast.parse("lambda rng: ()", mode="eval").body


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _registrations_alone(text: str, names: set[str]) -> str:
    """A notebook's file also has marked constants, and whole classes, which may hold answers."""
    tree, owners = ast.parse(text), {name.rpartition(".")[0] for name in names}
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name in owners:
            node.body = [n for n in node.body if f"{node.name}.{getattr(n, 'name', '')}" in names]
        elif isinstance(node, ast.keyword) and node.arg == "why":
            node.value = ast.copy_location(ast.Constant(""), node)
    calls = [node for node in tree.body if ast.unparse(node).startswith("_register(")]
    return "\n".join(map(ast.unparse, excerpt(tree.body, calls)))


def _teachers_file(course: Course, path: Path, exercises: list[Exercise], seed: int) -> bytes:
    """Without these exercises' models. Those may have worked out the cases, so they go as data."""
    if not exercises or course.syllabus.is_published:
        return path.read_bytes()
    text = _without_models(path.read_bytes(), exercises)
    if exercises[0].is_from_notebook:
        text = _registrations_alone(text, {exercise.name for exercise in exercises})
    text += "\nfrom sudoku.checking import Case\nfrom sudoku.exercises import fix_cases\n"
    for exercise in exercises:
        cases = _cases_as_text(exercise, seed)
        text += f"fix_cases({exercise.name!r}, {cases}, {exercise.lesson!r})\n"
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


def _cases_as_text(exercise: Exercise, seed: int) -> str:
    """For an exercise that can be checked by them alone, with no model."""
    for part in exercise.compare, exercise.grade, exercise.drive:
        if any(b.value is exercise.model for b in reach({"part": part}, "part")):
            raise SudokuError(
                f"`{exercise.name}` cannot go out without its model answer, because its "
                "`compare`, `grade` or `drive` calls it. Put the right result in each Case."
            )
    cases = list(cases_of(exercise, seed))
    data = [(case.args, case.expected) for case in cases]
    with suppress(NameError, SyntaxError):
        if same(eval(repr(data), {}), freeze(data)):
            return repr(cases)
    raise SudokuError(
        f"The cases of `{exercise.name}` are not plain lists, sets, dicts and numbers, so "
        "they cannot go out without its model answer. Make them so, or give --solutions."
    )
