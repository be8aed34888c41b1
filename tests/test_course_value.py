"""A course is a value: it may replace our exercises, and it changes no other course."""

import json
import subprocess
import sys
import zipfile

import pytest
from learner import COURSE

from sudoku.classroom.grading import grade_file
from sudoku.classroom.isolation.sandbox import Sandbox
from sudoku.course import Course
from sudoku.course.course_file import open_course
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.syllabus import FILE_NAME, found_in

THEIRS = """
from sudoku.checking import Case, Exercise
from sudoku.exercises import register

def missing_digits(values):
    return {1, 2, 3, 4} - set(values)

register(Exercise(name="missing_digits", lesson=LESSON, points=3, model=missing_digits, why="",
                  hints=("Up to 4.",), cases=lambda rng: [Case(([1, 0, 3, 0],), {2, 4})]))
"""
UP_TO = "def missing_digits(values):\n    return set(range(1, {} + 1)) - set(values)"


def course_with(folder, lesson, more=""):
    (folder / "theirs.py").write_text(THEIRS.replace("LESSON", repr(lesson)))
    (folder / "course.toml").write_text(f'exercises = "theirs.py"\n{more}')
    return open_course(folder / "course.toml")


def score(folder, course, lesson):
    cells = [Cell("markdown", f"# {lesson}"), Cell("code", UP_TO.format(4))]
    (folder / "a.ipynb").write_bytes(bytes(Notebook("a.ipynb", cells)))
    sandbox = Sandbox()  # with no bubblewrap to try first
    return grade_file(folder / "a.ipynb", sandbox=sandbox, course=course).score


def printed_by(code, folder):
    (folder / "cell.py").write_text(code)
    done = subprocess.run([sys.executable, "cell.py"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("lesson", ["02", "2", 2])
def test_an_exercise_with_our_lesson_and_name_takes_the_place_of_ours(tmp_path, lesson):
    course = course_with(tmp_path, lesson)
    assert [e.name for e in course.in_lesson(2)] == [e.name for e in COURSE.in_lesson(2)]
    assert course.find("missing_digits").points == 3
    assert Course().find("missing_digits").points == 1


def test_each_course_marks_by_its_own_exercise(tmp_path):
    course = course_with(tmp_path, "02")
    assert (score(tmp_path, course, "02"), score(tmp_path, COURSE, "02")) == (3, 0)


def test_a_model_that_is_replaced_still_stays_out_of_a_handout(tmp_path, command):
    course_with(tmp_path, "02")
    assert command("handout", "out", "--lesson", "02", "--no-solutions").returncode == 0
    wheel = zipfile.ZipFile(next((tmp_path / "out").glob("*.whl")))
    ours = {}
    exec(wheel.read("sudoku/exercises/lesson02/answers.py"), ours)
    model = COURSE.find("missing_digits").model
    assert ours["missing_digits"].__code__.co_code != model.__code__.co_code
    assert b"{1, 2, 3, 4}" not in wheel.read("theirs.py")


def test_two_lessons_may_use_one_name(tmp_path):
    course = course_with(tmp_path, "15", "[lessons.15]\npoints.missing_digits = 7")
    assert (score(tmp_path, course, "15"), score(tmp_path, course, "02")) == (7, 0)
    assert [course.find("missing_digits", n).lesson for n in ("01", "05", "16")] == [
        "02",
        "02",
        "15",
    ]


@pytest.mark.parametrize(("lesson", "status"), [("02", "failed"), ("15", "passed")])
def test_a_check_takes_the_exercise_of_its_own_notebook(tmp_path, monkeypatch, lesson, status):
    course_with(tmp_path, "15")
    (tmp_path / "a.ipynb").write_bytes(bytes(Notebook("", [Cell("markdown", f"# {lesson}")])))
    monkeypatch.setenv("JPY_SESSION_NAME", "a.ipynb")
    code = f"import theirs, sudoku\n{UP_TO.format(4)}\nprint(sudoku.check(missing_digits).status)"
    assert printed_by(code, tmp_path) == [status]


def test_a_kernel_keeps_its_course_after_cd(tmp_path):
    (tmp_path / FILE_NAME).write_text(json.dumps({"points": {"02/missing_digits": 5}}))
    cell = f"%cd -q ..\nimport sudoku\n{UP_TO.format(9)}\nprint(sudoku.check(missing_digits).score)"
    code = f"from IPython import InteractiveShell\nInteractiveShell.instance().run_cell({cell!r})"
    assert printed_by(code, tmp_path) == ["5"]


def test_a_handouts_settings_from_format_2_still_hold(tmp_path):
    stored = {"skipped": ["missing_digits"], "points": {"rows_are_valid": 5}}
    (tmp_path / FILE_NAME).write_text(json.dumps(stored))
    points = {e.name: e.points for e in Course.of(found_in(tmp_path)).in_lesson(2)}
    assert "missing_digits" not in points and points["rows_are_valid"] == 5
