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
    "columns_are_valid": "def columns_are_valid(b):\n"
    "    return not any(contains_nonzero_repeat([row[c] for row in b]) for c in range(8))",
}
NOT_AS_ROOT = MISSING.replace("10", "10 if os.getuid() else 0")
SCORES = [1, 0, 1.5, 2, 1]


def answer(source, target):
    notebook = read_notebook(source)
    for cell in notebook.cells:
        for name, code in ANSWERS.items():
            if "exercise" in cell.tags and f"def {name}(" in cell.source:
                cell.source = code
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(bytes(notebook))


def run(*command, cwd, env):
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)


def test_pytest_has_one_test_for_each_exercise(run_pytest, tmp_path):
    (tmp_path / "my.ipynb").write_text(notebook(*ANSWERS.values()))
    (tmp_path / "test_not_answers.py").write_text("def test_other(): pass")
    done = run_pytest("my.ipynb")
    assert done.status == pytest.ExitCode.TESTS_FAILED and "No set is finding" in done.said
    assert done.outcomes == {
        e.name: "passed" if score == e.points else "failed"
        for e, score in zip(in_lesson(2), SCORES, strict=True)
    }
    (tmp_path / "a.py").write_text(MISSING)
    both = run_pytest("a.py", ".", "-k", "missing or test_other")
    assert both.outcomes == {"missing_digits": "passed", "test_other": "passed"}


def test_pytest_never_passes_a_file_that_it_cannot_grade(run_pytest, tmp_path):
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    for name, words in (("cut.ipynb", "cut off"), ("absent.ipynb", "there is no file")):
        done = run_pytest(name)
        assert done.status in (1, 2, 4) and words in done.said and "Traceback" not in done.said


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

    answer(COURSE.lesson_files["02"], root / "submission" / "my work.ipynb")
    results = report()
    assert [test["score"] for test in results["tests"]] == SCORES
    assert results["score"] == sum(SCORES)
    assert "No set is finding" in results["tests"][2]["output"]
    (root / "source" / "sudoku" / "__init__.py").write_text("damaged")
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
        ({"a.ipynb": notebook("import os", NOT_AS_ROOT)}, 1, "Graded a.ipynb"),
        (
            {"a.ipynb": notebook("from mine import T", MISSING.replace("10", "T"))},
            0,
            "your teacher",
        ),
        ({}, 0, "Found: none"),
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


@pytest.mark.filterwarnings("ignore:::nbgrader.api")
@pytest.mark.parametrize("every_lesson", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_real_nbgrader_from_assignment_to_autograde(command, tmp_path, monkeypatch, every_lesson):
    api = pytest.importorskip("nbgrader.api", reason="nbgrader is in requirements-dev.txt")
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.coursedir import CourseDirectory

    only = () if every_lesson else ("--lesson", "02")
    assert command("export", "nbgrader", "course", "--solutions", *only).returncode == 0
    course = tmp_path / "course"
    monkeypatch.setattr(api, "get_alembic_version", lambda: "any")  # it would start a program

    def nbgrader(step, assignment):
        step(coursedir=CourseDirectory(root=str(course), assignment_id=assignment)).start()

    nbgrader(GenerateAssignment, "*_*")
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
        nbgrader(Autograde, name)

    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        grades = [book.find_grade(e.name, "02_sets", "02_sets", "mixed") for e in in_lesson(2)]
        assert [grade.score for grade in grades] == SCORES
        for name in whole:
            submission = book.find_submission(name, "model")
            assert submission.score == sum(e.points for e in in_lesson(name[:2]))
