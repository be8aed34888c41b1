"""A course file, and what obeys it."""

import json
import os
import subprocess
import sys
import zipfile
from datetime import datetime
from functools import partial

import pytest
from learner import COURSE, catalogue, in_lesson
from submissions import RIGHT, notebook

from sudoku import SudokuError
from sudoku.course.course_file import open_course
from sudoku.course.notebook import Cell, read_notebook
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import edition

EXERCISE = """
from sudoku.checking import Case, Exercise
from sudoku.exercises import register

def secret_helper(row):
    return row[0] + row[-1]

def ends(row):
    return secret_helper(row)

def cases(rng):
    rows = [rng.sample(range(1, 10), 9) for _ in range(5)]
    return [Case((row,), ends(row)) for row in rows]

register(Exercise(name="ends", lesson="02", points=2, model=ends, why="", hints=("Add.",),
                  cases=cases))
"""
ENDS = "def ends(row):\n    return row[8] + row[0]\n"
COURSE_FILE = """
title = "Data structures, spring"
exercises = ["my_exercises.py"]
include = ["01", "02"]

[lessons.02]
notebook = "my_02.ipynb"
skip = ["missing_digits"]
points = { rows_are_valid = 5 }
solutions = false
written = { own-words = 1.5 }
"""


@pytest.fixture
def teacher(tmp_path):
    lesson = edition(COURSE, COURSE.lesson_files["02"])
    lesson.cells[1].source = f"import my_exercises\n{lesson.cells[1].source}"
    lesson.cells.insert(-3, Cell("code", "def ends(row):\n    ...", "ends", ("exercise",)))
    (tmp_path / "my_02.ipynb").write_bytes(bytes(lesson))
    (tmp_path / "my_exercises.py").write_text(EXERCISE)
    (tmp_path / "course.toml").write_text(COURSE_FILE)
    (tmp_path / "ada.ipynb").write_text(notebook("import my_exercises", *RIGHT[1:], ENDS))
    return tmp_path


def as_a_student(code, folder, wheel=None):
    """What some code prints in a folder, with a handout's wheel or with the whole package."""
    env = dict(os.environ)
    if wheel:
        zipfile.ZipFile(wheel).extractall(folder / "installed")
        env["PYTHONPATH"] = str(folder / "installed")
    (folder / "cell.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "cell.py"]
    run = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize("installed", [True, False], ids=["its wheel", "the whole package"])
def test_a_handout_obeys_it(teacher, command, installed):
    assert command("handout", "out", "--lesson", "02").returncode == 0
    out = teacher / "out"
    lesson = read_notebook(out / "02_sets.ipynb")
    assert not any("missing_digits" in c.source or "solution(" in c.source for c in lesson.cells)
    assert "# Data structures, spring" in (out / "README.md").read_text()
    assert "secret_helper" not in (out / "my_exercises.py").read_text()
    answers = "\n".join([lesson.tagged("setup")[0].source, *RIGHT[1:], ENDS])
    wheel = next(out.glob("*.whl")) if installed else None
    assert "14 of 14 points" in as_a_student(f"{answers}\nprint(progress())", out, wheel)
    peek = "from sudoku import *\nprint(solution('ends'), solution('rows_are_valid'))"
    assert "def " not in as_a_student(peek, out, wheel)


@pytest.mark.repeat  # test_docs.py gives the same three a file of exercises
def test_the_grader_pytest_and_gradescope_obey_it(teacher, command, no_pool, run_pytest):
    (graded,) = json.loads(command("grade", "ada.ipynb", "--json").stdout)["submissions"]
    assert (graded["score"], graded["max_score"]) == (14, 15.5)  # with the written answer

    assert list(run_pytest("ada.ipynb").outcomes.values()) == ["passed"] * 5

    assert "points to 14" in command("export", "gradescope", "a.zip", "--lesson", "02").stdout
    root = teacher / "autograder"
    zipfile.ZipFile(teacher / "a.zip").extractall(root / "source")
    (root / "submission").mkdir()
    (teacher / "ada.ipynb").rename(root / "submission" / "ada.ipynb")
    program = [sys.executable, "-m", "sudoku.publish.gradescope", ".."]
    subprocess.run(program, cwd=root / "source", check=True)
    assert json.loads((root / "results" / "results.json").read_text())["score"] == 14


def test_nbgrader_gets_its_points_and_written_answers(teacher, command):
    assert command("export", "nbgrader", "n", "--lesson", "02").returncode == 0
    folder = teacher / "n" / "source" / "02_sets"
    marks = [c.metadata.get("nbgrader", {}) for c in read_notebook(folder / "02_sets.ipynb").cells]
    points = {mark["grade_id"]: mark["points"] for mark in marks if mark.get("grade")}
    assert (points["written-own-words"], points["rows_are_valid"]) == (1.5, 5)
    assert sum(points.values()) == 15.5 and (folder / "my_exercises.py").exists()


def test_a_learners_own_copy_obeys_it(teacher, command):
    assert command("lab", "mine", "--copy-only").returncode == 0
    code = f"from sudoku import *\n{ENDS}\nprint(progress('02'))"
    assert "2 of 14 points" in as_a_student(code, teacher / "mine")


@pytest.mark.parametrize("name", catalogue())
def test_any_exercise_can_be_skipped(name, tmp_path):
    number = catalogue()[name].lesson
    total = sum(e.points for e in in_lesson(number) if e.name != name)
    (tmp_path / "c.toml").write_text(f'[lessons.{number}]\nskip = ["{name}"]')
    course = open_course(tmp_path / "c.toml")
    assert sum(e.points for e in course.in_lesson(number)) == total
    cells = edition(course, course.lesson_files[number]).cells
    short = name.rpartition(".")[2]
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert f"check({name})" not in code and f'"{name}"' not in code
    assert (f"def {short}(" in code) == (f"`{short}` is given" in text)
    assert text.count("### Exercise") + text.count("### Step") in (0, len(course.in_lesson(number)))


def test_a_class_that_is_given_whole_is_not_checked(tmp_path):
    text = 'lessons.11.skip = ["is_full", "__eq__", "is_legal", "next9_grids"]'
    (tmp_path / "c.toml").write_text(text)
    course = open_course(tmp_path / "c.toml")
    code = "\n".join(cell.source for cell in edition(course, course.lesson_files["11"]).cells)
    assert "check(Grid" not in code and "= check(Solver)" in code


def test_an_assignments_table_shows_the_courses_points(tmp_path):
    text = '[lessons.11]\nskip = ["is_full"]\npoints = { Grid.is_legal = 7.5, evaluate = 9 }'
    (tmp_path / "c.toml").write_text(text)
    course = open_course(tmp_path / "c.toml")
    lesson = edition(course, course.lesson_files["11"], partial(fill_in_answers, course))
    rows = [row for c in lesson.cells for row in c.source.splitlines() if row.startswith("| ")]
    assert any("is_legal` | 7.5 |" in row for row in rows)
    assert any("evaluate` | 9 |" in row for row in rows)
    assert not any("is_full` | " in row for row in rows)
    assert "| | **Total** | **27.5** | |" in rows


def test_a_name_with_dots_and_a_time_with_one_digit(tmp_path):
    (tmp_path / "c.toml").write_text('lessons.08.extensions = { ada.b.c = "2027-03-18 9:00" }')
    extensions = open_course(tmp_path / "c.toml").late["08"].extensions
    assert extensions == {"ada.b.c": datetime(2027, 3, 18, 9)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('titel = "x"', "`titel` is not a key. Did you mean `title`?"),
        ("[lessons.02]\nskips = []", "in [lessons.02]. Did you mean `skip`?"),
        ('[lessons.02]\nskip = ["missing_digit"]', "Did you mean `missing_digits`?"),
        ('[lessons.02]\nskip = ["dig"]', "`dig` is not an exercise of lesson 02"),
        ("[lessons.2]\npoints = { row_are_valid = 1 }", "Did you mean `rows_are_valid`?"),
        ('[lessons.02]\npoints = { rows_are_valid = "5" }', "a number of points above 0"),
        ("[lessons.02]\npoints = { rows_are_valid = nan }", "a number of points above 0"),
        ("[lessons.08]\nwritten = { tesing = 2 }", "Did you mean `testing`?"),
        ('[lessons.08]\nsolutions = "no"', "true or false, not 'no'"),
        ("[lessons.42]\nsolutions = false", "`42` is not a lesson"),
        ("[lessons.2]\n[lessons.02]", "two tables"),
        ('include = ["02", "20"]', "`20` is not a lesson"),
        ('exercises = ["mine.py"]', "`mine.py` is not a file"),
        ("title = “x”", "line 1"),
        ("[lessons.02]\ninclude = [2]", "`include` is in [lessons.02]. Move it to the top"),
        ("[lessons.02]\nsolutions = False", "That line is 'solutions = False'."),
        ('[lessons.02]\nnotebook = "cut.ipynb"', "cut.ipynb has no cell for `missing_digits`"),
        ('[lessons.02]\nskip = "rows_are_valid"\npoints.rows_are_valid = 1', "also has points"),
    ],
)
def test_a_slip_is_named(text, words, tmp_path):
    (tmp_path / "cut.ipynb").write_text(notebook(*RIGHT[1:]))
    (tmp_path / "c.toml").write_text(text, encoding="utf-8")
    with pytest.raises(SudokuError) as error:
        open_course(tmp_path / "c.toml")
    assert words in str(error.value) and "c.toml" in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_editors_save_it(encoding, tmp_path):
    text = 'title =\xa0"Été"\r\ninclude = [2, "08"]\r\n'
    (tmp_path / "c.toml").write_bytes(text.encode(encoding))
    course = open_course(tmp_path / "c.toml")
    assert course.syllabus.title == "Été"
    assert list(course.lesson_files) == ["02", "08"]


def test_a_course_file_with_a_hidden_ending_is_not_passed_over(tmp_path, command):
    (tmp_path / "course.toml.txt").write_text("solutions = false")
    assert "saved the course file as course.toml.txt" in command("handout", "out").stderr
    assert not (tmp_path / "out").exists()


def test_a_new_lesson_goes_out_under_its_own_name(tmp_path, command):
    (tmp_path / "15_ends.ipynb").write_text(notebook("import extra", ENDS))
    (tmp_path / "extra.py").write_text(EXERCISE.replace('"02"', '"15"'))
    text = 'exercises = "extra.py"\n[lessons.15]\nnotebook = "15_ends.ipynb"'
    (tmp_path / "course.toml").write_text(text)
    assert command("handout", "out", "--lesson", "15").returncode == 0
    assert {"15_ends.ipynb", "extra.py"} <= set(os.listdir(tmp_path / "out"))


def test_corrected_exercises_reach_a_learners_copy_and_spare_the_original(teacher, command):
    command("lab", "mine", "--copy-only")
    corrected = EXERCISE.replace("points=2", "points=4")
    (teacher / "my_exercises.py").write_text(corrected)
    assert "copied them: my_exercises." in command("lab", "mine", "--copy-only").stderr
    command("lab", "mine", "--copy-only", "--update")
    code = f"from sudoku import *\n{ENDS}\nprint(progress('02'))"
    assert "4 of 16 points" in as_a_student(code, teacher / "mine")
    command("lab", ".", "--copy-only", "--update")
    assert (teacher / "my_exercises.py").read_text() == corrected


def test_the_title_of_a_teachers_lesson_is_not_a_students_name(tmp_path, command, no_pool):
    (tmp_path / "extra.py").write_text(EXERCISE.replace('"02"', '"15"'))
    (tmp_path / "15_nonograms.ipynb").write_text(notebook("def ends(row):\n    ..."))
    text = 'exercises = "extra.py"\n[lessons.15]\nnotebook = "15_nonograms.ipynb"'
    (tmp_path / "course.toml").write_text(text)
    for i, name in enumerate(["ada/15_nonograms", "ada/15_nonograms-Copy1", "bob/15_nonograms"]):
        path = tmp_path / "class" / f"{name}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(notebook(f"{ENDS}# {i}"))
    done = command("grade", "class", "--dry-run", "--json")
    assert [row["student"] for row in json.loads(done.stdout)["submissions"]] == ["ada", "bob"]


@pytest.mark.parametrize("number", ["08", "11", "15"])
def test_an_assignments_rubric_has_the_points_that_are_marked_by_hand(number, tmp_path):
    (tmp_path / "c.toml").write_text(f"lessons.{number}.written = {{ header = 1, quiz = 2.5 }}")
    course = open_course(tmp_path / "c.toml")
    text = "\n".join(cell.source for cell in edition(course, course.lesson_files[number]).cells)
    total, more = text.split("**20** |")[1].split("\n\n")[:2]
    assert "\n" not in total and more.endswith("this total: 1 for *header*, 2.5 for *quiz*.")
