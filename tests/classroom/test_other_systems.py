"""Gradescope, nbgrader and pytest all give the marks that `check()` gives."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from learner import COURSE, in_lesson
from submissions import MISSING, ROWS, notebook

from sudoku.course.notebook import read_notebook
from sudoku.publish import gradescope

ANSWERS = {
    "missing_digits": "def missing_digits(v):\n"
    "    logging.warning(v)\n    return set(range(1, 10)) - set(v)\n"
    "import logging\nlogging.basicConfig()\ndisplay = result = float = None",
    "has_only_valid_data": "def has_only_valid_data(b): return True",
    "contains_nonzero_repeat": "def contains_nonzero_repeat(v):\n"
    "    return any(v.count(d) > 1 for d in range(1, 10))",
    "rows_are_valid": "def rows_are_valid(b): return not any(map(contains_nonzero_repeat, b))",
}
SCORES = [1, 0, 1.5, 2, 0]


def answer(source, target):
    notebook = read_notebook(source)
    for cell in notebook.cells:
        for name, code in ANSWERS.items():
            if "exercise" in cell.tags and f"def {name}(" in cell.source:
                cell.source = code
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(bytes(notebook))


def run(*command, cwd, env=None):
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)


def test_pytest_has_one_test_for_each_exercise(tmp_path):
    answer(COURSE.lesson_files["02"], tmp_path / "my.ipynb")
    (tmp_path / "test_other.py").write_text("def test_other(): assert 1 + 1 == 2")
    done = run(sys.executable, "-m", "pytest", "--answers", "my.ipynb", cwd=tmp_path)
    assert done.returncode == 1 and "3 failed, 2 passed" in done.stdout, done.stdout + done.stderr
    assert "No set is finding the repeats" in done.stdout
    assert "2 passed" in pytest_alone(tmp_path, "my.ipynb", ".", "-k", "rows or other").stdout


def pytest_alone(folder, *args):
    """With no plugin but ours, which is much quicker to start."""
    words = ["-m", "pytest", "-p", "sudoku.classroom.pytest_plugin", "--answers", *args]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return run(sys.executable, *words, cwd=folder, env=env)


def test_pytest_never_passes_a_file_that_it_cannot_grade(tmp_path):
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    for name, words in (("cut.ipynb", "cut off"), ("absent.ipynb", "there is no file")):
        done = pytest_alone(tmp_path, name)
        said = done.stdout + done.stderr
        assert done.returncode in (1, 2, 4) and words in said and "Traceback" not in said


@pytest.mark.skipif(os.name == "nt", reason="Gradescope's scripts need bash")
def test_gradescopes_run_script_always_writes_results(command, tmp_path):
    """.ci/gradescope runs setup.sh too, which installs a student's whole environment."""
    assert "points to 10" in command("export", "gradescope", "--lesson", "2").stdout
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert b"matplotlib" in archive.read("requirements.txt")
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    env = {"PATH": f"{os.path.dirname(sys.executable)}{os.pathsep}{os.defpath}"}

    def report():
        done = run("bash", "run_autograder", cwd=root, env=env)
        assert done.returncode == 0, done.stderr
        return json.loads((root / "results" / "results.json").read_text())

    (root / "submission").mkdir()
    assert report()["score"] == 0
    answer(COURSE.lesson_files["02"], root / "submission" / "my work.ipynb")
    results = report()
    assert [test["score"] for test in results["tests"]] == SCORES
    assert results["score"] == sum(SCORES)
    assert "No set is finding" in results["tests"][2]["output"]
    (root / "source" / "settings.json").write_text("damaged")
    assert "this 0 is not a mark for your work" in report()["output"]


@pytest.mark.parametrize(
    ("files", "score", "words"),
    [
        ({"a.ipynb": notebook(MISSING), "z.py": MISSING + ROWS}, 1, "Graded a.ipynb"),
        ({"a.ipynb": notebook(MISSING), "z.ipynb": notebook("x = 1")}, 1, "Graded a.ipynb"),
        (
            {
                "a.ipynb": notebook("from b import missing_digits as m", "missing_digits = m"),
                "b.py": MISSING,
            },
            1,
            "Graded a.ipynb",
        ),
        ({"a.ipynb": notebook(MISSING), "b.ipynb": notebook(ROWS)}, 0, "Hand in only the one"),
        ({"02_sets.ipynb": notebook(MISSING), "b.ipynb": notebook(ROWS)}, 1, "b.ipynb has other"),
        (
            {"a.ipynb": notebook("import os", MISSING.replace("10", "10 * bool(os.getuid())"))},
            1,
            "",
        ),
        (
            {"a.ipynb": notebook("from mine import T", MISSING.replace("10", "T"))},
            0,
            "your teacher",
        ),
        ({"a.pdf": "%PDF-"}, 0, "a.pdf: This is not a notebook"),
    ],
)
def test_gradescope_picks_a_file_as_the_grader_does(tmp_path, files, score, words):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "settings.json").write_text('{"lesson":"02","seed":0,"exercises":[]}')
    (tmp_path / "submission").mkdir()
    for name, text in files.items():
        (tmp_path / "submission" / name).write_text(text)
    told = gradescope.results(tmp_path)
    assert told["score"] == score and words in told["output"]


@pytest.mark.parametrize("every_lesson", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_real_nbgrader_from_assignment_to_autograde(command, tmp_path, every_lesson):
    api = pytest.importorskip("nbgrader.api", reason="nbgrader is in requirements-dev.txt")
    assert command("export", "nbgrader", "course", "--solutions").returncode == 0
    course = tmp_path / "course"

    def nbgrader(*args):
        # nbgrader looks for alembic on PATH.
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        done = run(
            sys.executable, "-m", "nbgrader", *args, cwd=course, env=os.environ | {"PATH": path}
        )
        assert done.returncode == 0, done.stderr

    nbgrader("generate_assignment", "*_*" if every_lesson else "02_sets")
    for path in COURSE.lesson_files.values() if every_lesson else [COURSE.lesson_files["02"]]:
        released = (course / "release" / path.stem / path.name).read_text(encoding="utf-8")
        assert "BEGIN SOLUTION" not in released and "YOUR CODE HERE" in released
    release = course / "release" / "02_sets" / "02_sets.ipynb"
    assert "return" not in "".join(c.source for c in read_notebook(release).tagged("exercise"))
    answer(release, course / "submitted" / "mixed" / "02_sets" / "02_sets.ipynb")
    # The source notebooks hold the model answers: one with starter code, and one with classes.
    whole = [COURSE.lesson_files[number].stem for number in ("06", "11") if every_lesson]
    for name in whole:
        shutil.copytree(course / "source" / name, course / "submitted" / "model" / name)
    for name in ["02_sets", *whole]:
        nbgrader("autograde", name)

    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        grades = [book.find_grade(e.name, "02_sets", "02_sets", "mixed") for e in in_lesson(2)]
        assert [grade.score for grade in grades] == SCORES
        for name in whole:
            submission = book.find_submission(name, "model")
            assert submission.score == sum(e.points for e in in_lesson(name[:2]))
