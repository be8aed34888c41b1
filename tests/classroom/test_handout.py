import io
import json
import os
import subprocess
import sys
import zipfile

from learner import cell

from sudoku import tutor
from sudoku.course.notebook import read_notebook


def test_a_handout_holds_the_chosen_lessons_and_no_answers(command, tmp_path):
    assert command("handout", "out", "--lesson", "2,06").returncode == 0
    out = tmp_path / "out"
    notebooks = ["02_sets.ipynb", "06_testing.ipynb", "contents.ipynb", "glossary.ipynb"]
    assert sorted(p.name for p in out.rglob("*.ipynb")) == notebooks
    assert len(list(out.glob("data/boards/*.sdk"))) == 8
    lesson = read_notebook(out / "02_sets.ipynb")
    assert not any("answer" in c.metadata or "](03_" in c.source for c in lesson.cells)
    (wheel,) = out.glob("*.whl")
    assert wheel.name in (out / "README.md").read_text(encoding="utf-8")
    inside = [n for n in zipfile.ZipFile(io.BytesIO(wheel.read_bytes())).namelist() if "ipynb" in n]
    assert "sudoku/classroom/reports/templates/class.html" in zipfile.ZipFile(wheel).namelist()
    assert [name.rpartition("/")[2] for name in inside] == notebooks


def test_a_handouts_wheel_installs_and_finds_its_data(command, tmp_path):
    command("handout", "out", "--lesson", "02")
    (wheel,) = (tmp_path / "out").glob("*.whl")
    install = ["-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", "lib", wheel]
    subprocess.run([sys.executable, *install], cwd=tmp_path, check=True, capture_output=True)
    code = "import sudoku as s, json; print(json.dumps(str(s.data_file('boards/empty.sdk'))))"
    env = os.environ | {"PYTHONPATH": str(tmp_path / "lib")}
    shown = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path, env=env)
    assert json.loads(shown).startswith(str(tmp_path / "lib"))


def test_solutions_can_be_switched_off(command, tmp_path, monkeypatch):
    monkeypatch.setattr(tutor, "_solutions_hidden", False)
    assert (
        "no model answers" in command("handout", "out", "--lesson", "02", "--no-solutions").stdout
    )
    names = cell(read_notebook(tmp_path / "out" / "02_sets.ipynb").cells[1].source)
    shown = repr(names["solution"]("rows_are_valid"))
    assert "switched them off" in shown and "def " not in shown


def test_a_handout_never_replaces_work(command, tmp_path):
    command("handout", "out", "--lesson", "06")
    assert command("handout", "out", "--lesson", "06").returncode == 0
    (tmp_path / "out" / "06_testing.ipynb").write_text("mine")
    again = command("handout", "out", "--lesson", "02,06")
    assert again.returncode == 2 and "nothing was written" in again.stderr
    assert (tmp_path / "out" / "06_testing.ipynb").read_text() == "mine"
    assert not (tmp_path / "out" / "02_sets.ipynb").exists()


def test_an_unknown_lesson_is_bad_input(command):
    result = command("handout", "out", "--lesson", "42")
    assert result.returncode == 2 and "no lesson 42" in result.stderr
