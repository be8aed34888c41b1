"""`sudoku grade`, as a teacher runs it."""

import csv
import json
import os
import select
import signal
import subprocess
import sys
import zipfile
from functools import partial
from subprocess import PIPE

import pytest
from learner import COURSE, model_answers
from submissions import MISSING, markdown, notebook

from sudoku.classroom import pool
from sudoku.classroom.contenders import contenders
from sudoku.classroom.intake.people import given_by_path
from sudoku.classroom.isolation.sandbox import Sandbox
from sudoku.course.late import Lateness, LatePolicy
from sudoku.files import DATA


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_made_up_class(command, tmp_path):
    folder = DATA / "class"
    before = contents(folder)
    run = command("grade", folder / "submissions", "--roster", folder / "canvas-gradebook.csv")
    assert run.returncode == 0
    assert "Protection: " in run.stderr and "9 of 9 done" in run.stderr
    for words in (
        "6.5 of 10, late",
        "handed in 2 times",
        "wrong lesson",
        "Nobody in the roster",
        "_999_",
        "Absent, Example",
    ):
        assert words in run.stdout
    out = tmp_path / "submissions-grades"
    marks = [row["Lesson 02 (5002)"] for row in table(out / "gradebook.csv")]
    assert marks == ["10", "10", "8", "8", "8.5", "6", "6.5", "8"]
    assert len(table(out / "grades.csv")) == len(list((out / "students").iterdir())) == 9
    page = (out / "students" / "Late_Example_106.html").read_text(encoding="utf-8")
    assert "rows_are_valid: not passed (0.5 of 2 points)" in page and "<table" in page
    page = (out / "class.html").read_text(encoding="utf-8")
    assert "The median is" in page and "leaves out 9" in page
    assert contents(folder) == before


def test_names_and_messages_stay_text_and_in_their_folder(command, no_pool, tmp_path):
    attack = "<script>alert(1)</script>"
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        answer = f"def missing_digits(values):\n    raise ValueError({attack!r})"
        archive.writestr("=1+1 <img src=x>.ipynb", notebook(answer, markdown(attack, "written")))
        archive.writestr("../../@up.py", MISSING)
        archive.writestr("-con.pdf", "%PDF-")
    run = command("grade", "c.zip", "--json", "--out", "deep/out")
    found = json.loads(run.stdout)["submissions"]
    assert [(s["student"], s["score"], s["max_score"]) for s in found] == [
        ("-con", 0, 10),
        ("=1+1 <img src=x>", 0, 10),
        ("@up", 1, 10),
    ]
    assert attack in found[1]["exercises"][0]["message"]
    assert {"name", "status", "score", "max_score"} < found[2]["exercises"][0].keys()
    out = tmp_path / "deep" / "out"
    assert [row["student"][:2] for row in table(out / "grades.csv")] == ["'-", "'=", "'@"]
    pages = "".join(path.read_text(encoding="utf-8") for path in out.rglob("*.html"))
    assert "<script" not in pages and "<img" not in pages
    assert pages.count("&lt;script&gt;alert(1)") >= 2
    assert [p.name for p in contents(tmp_path) if out not in p.parents] == ["c.zip"]


def test_a_second_run_replaces_its_own_results_and_does_not_grade_them(command, no_pool, tmp_path):
    (tmp_path / "ada.py").write_text(MISSING, encoding="utf-8")
    assert command("grade", ".", "--out", "out").returncode == 0
    (tmp_path / "ada.py").rename(tmp_path / "bo.py")
    assert command("grade", ".", "--out", "out").returncode == 0
    assert [row["student"] for row in table(tmp_path / "out" / "grades.csv")] == ["bo"]
    assert [path.name for path in (tmp_path / "out" / "students").iterdir()] == ["bo.html"]


def test_a_teachers_own_exercises(command, tmp_path):
    (tmp_path / "own.py").write_text(
        "from sudoku.checking import Case, Exercise\n"
        "from sudoku.exercises import register\n"
        "def twice(f):\n    return f(f(1))\n"
        "register(Exercise(name='twice', lesson='extra', points=4, model=twice, why='.',\n"
        "    hints=('.',), cases=lambda rng: [Case((lambda n: n + 3,), 7)]))\n",
        encoding="utf-8",
    )
    (tmp_path / "ada.py").write_text("def twice(g):\n    return g(g(1))\n", encoding="utf-8")
    run = command("grade", ".", "--exercises", "own.py", "--json")
    (found,) = json.loads(run.stdout)["submissions"]
    assert (found["student"], found["lesson"], found["score"]) == ("ada", "extra", 4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nothing"], "no file or folder named nothing"),
        (["cut.zip"], "not a whole zip"),
        (["ada.py", "--lesson", "77"], "no lesson '77'"),
        (["ada.py", "--out", "."], "grades.csv was not written by this command"),
        (["ada.py", "--roster", "grades.csv", "--out", "."], "would replace"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(command, no_pool, tmp_path, arguments, words):
    for name, text in {"cut.zip": MISSING, "ada.py": MISSING, "grades.csv": "Name\nAda"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    before = contents(tmp_path)
    run = command("grade", *arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert words in run.stderr
    assert contents(tmp_path) == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_an_interrupted_run_leaves_no_results_and_no_process(tmp_path):
    os.mkfifo(started := tmp_path / "started")
    pipe = os.open(started, os.O_RDWR)  # so that opening it does not wait for the answer
    (tmp_path / "ada.py").write_text(
        "import os, threading\ndef missing_digits(values):\n"
        f"    with open({str(started)!r}, 'w') as file:\n        print(os.getpid(), file=file)\n"
        "    threading.Event().wait()\n",
        encoding="utf-8",
    )
    command = [sys.executable, "-m", "sudoku", "grade", "ada.py", "--no-bubblewrap"]
    # A shell's background job starts with SIGINT ignored, and would pass that on.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=PIPE, stderr=PIPE, text=True, preexec_fn=listen
    ) as run:
        with open(pipe) as said:  # the command prints nothing until it ends
            assert select.select([said, run.stdout], [], [])[0] == [said]
            pid = int(said.readline())
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.communicate()[1]
    assert run.returncode == 130
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ada.py", "started"]
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_marking_process_that_dies_costs_one_row(tmp_path):
    (tmp_path / "a.py").touch()
    student = given_by_path(COURSE, tmp_path / "a.py")
    hand_ins = contenders(COURSE, student, "02", LatePolicy(), lambda file: Lateness())

    def students():
        (worker,) = set(pool.multiprocessing.active_children()) - others
        worker.kill()
        worker.join()
        yield from (hand_ins, hand_ins)

    others = set(pool.multiprocessing.active_children())
    settings = pool.Settings("02", 0, Sandbox(), COURSE.syllabus)
    graded = pool.grade_all(COURSE, students(), settings, jobs=1)
    first, second = (grade.problem for _, [(_, grade)] in graded)
    assert "process ended" in first and second == hand_ins[0].chosen.problem


def test_part_marks_and_their_list_reach_the_json_and_the_students_page(command, no_pool, tmp_path):
    (tmp_path / "class").mkdir()
    source = model_answers("08").replace("spot in range(1, 10)", "spot in range(1, 9)")
    (tmp_path / "class" / "ada.py").write_text(source)
    done = command("grade", "class", "--out", "out", "--json")
    marks = json.loads(done.stdout)["submissions"][0]["exercises"]
    assert [mark["score"] for mark in marks] == [2, 2, 2, 3, 1.5, 4, 4]
    assert marks[4]["requirements"]["is right on any full board"] == "missed"
    (page,) = (p.read_text("utf-8") for p in (tmp_path / "out").rglob("ada*.html"))
    assert "✓</b> lets blanks repeat" in page and "✗</b> is right on any full board" in page
