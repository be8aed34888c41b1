"""Try a teacher's exercises, before anything is published or graded with them."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sudoku.checking import Case, Exercise
from sudoku.checking.exercise import cases_of
from sudoku.checking.faults import require_full_marks
from sudoku.checking.marking import settle
from sudoku.checking.subject import PlainSubject
from sudoku.course import Course
from sudoku.course.authored import python_in
from sudoku.course.course_file import check_stubs, open_course
from sudoku.course.excerpts import excerpt, run
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import Cell
from sudoku.errors import SudokuError, blaming
from sudoku.exercises import key_of
from sudoku.running.reach import function_of, learners_function, reach


def vetted(course: Course, seed: int = 0) -> Course:
    """The same course, if each model earns all, each stub nothing, and each has its cell."""
    if not course.own or course.syllabus.is_published:
        return course
    for exercise in (e for e in course.exercises if e.place and e.has_model):
        with blaming(f"{exercise.place} (`{exercise.name}`)"):
            _try(course, exercise, seed)
    if any(exercise.is_from_notebook for exercise in course.own):
        from concurrent.futures import ProcessPoolExecutor  # slow to import
        from multiprocessing import get_context

        # Another process draws other random numbers, and has its sets of strings in another order.
        with TemporaryDirectory() as empty, ProcessPoolExecutor(1, get_context("spawn")) as other:
            again = other.submit(_cases_afresh, course.path, empty).result()
        for exercise in (e for e in course.exercises if (e.place, e.name) in again):
            if again[exercise.place, exercise.name] != cases_of(exercise, 0):
                raise SudokuError(
                    f"{exercise.place}: The cases of `{exercise.name}` differ from run to run. "
                    "Draw examples from `random.Random(1)`, and sort whatever comes out of a set."
                )
    return course


def _cases_afresh(path: Path | None, empty: str) -> dict[tuple[str, str], Sequence[Case]]:
    """In an `empty` folder, since no file beside a notebook goes to students or to the grader."""
    syllabus = open_course(path).syllabus
    os.chdir(empty)
    try:
        exercises = Course.of(syllabus).exercises
        return {(e.place, e.name): cases_of(e, 0) for e in exercises if e.is_from_notebook}
    except SudokuError as error:
        raise SudokuError(
            "Files beside your notebook do not go out, so put their data in a cell. Without "
            f"them, an exercise fails: {error.__cause__ or error}"
        ) from None


def _try(course: Course, exercise: Exercise, seed: int) -> None:
    """A method is tried in the class that students get, with every model written in."""
    owner, _, method = exercise.name.partition(".")
    cases_of(exercise, seed)
    lesson, model = exercise.lesson, function_of(exercise.model)
    around = model.__globals__ if model else {}
    called = {b.name for b in reach(around, exercise.name) if learners_function(b.value)}
    for ours in course.as_written if exercise.is_from_notebook else ():
        if ours.lesson == lesson and ours.name in called and not ours.place:
            if settle(ours, PlainSubject(around), seed=seed).failure:
                raise SudokuError(f"It calls your `{ours.name}`, which does not pass its check.")
    names: dict[str, Any] = {"__name__": "__main__"}
    if path := course.lesson_files.get(lesson):
        check_stubs(course, path, [exercise])
        cells = *lesson_cells(course, lesson), Cell("code", owner)
        code = [node for cell in cells for node in python_in(cell)]
        with blaming("in the students' copy"):
            run(excerpt(code, code[-1:]), names)
        if settle(exercise, PlainSubject(names), seed=seed).share:
            raise SudokuError("Its stub earns points. Name any code that is given in `starter=`.")
    if not method:
        require_full_marks(exercise, around | {owner: exercise.model}, seed)
    elif given := names.get(owner) or around.get(owner):
        others = (e for e in course.as_written if key_of(e).startswith(f"{lesson}/{owner}."))
        models = {e.name.partition(".")[2]: e.model for e in others}
        require_full_marks(exercise, around | names | {owner: type(owner, (given,), models)}, seed)
