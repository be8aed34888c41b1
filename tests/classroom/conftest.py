import json
import shutil
from functools import partial
from types import SimpleNamespace

import pytest
from submissions import MISSING

from sudoku.checking import Result
from sudoku.classroom import batch, pool
from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade, unmarked
from sudoku.classroom.intake.submission import writings
from sudoku.classroom.isolation import sandbox

HEADER = "student,item,points,comment\n"


def ready_made(course, settings, work, problem):
    """Full marks for each function that is there."""
    if not work:
        return unmarked(course, settings.lesson, problem)
    code = "\n".join(source for _, source in work.code)
    results = tuple(
        Result(e.name, "passed", e.points, e.points)
        if f"def {e.name}" in code
        else Result(e.name, "failed", 0, e.points, ("Wrong.",), source=MISSING, line=2)
        for e in course.in_lesson(settings.lesson)
    )
    flags = (Flag("It ran out of time.", "Look.", True),) if "# doubt" in code else ()
    return Grade(settings.lesson, results, (), "", writings(course, work, settings.lesson), flags)


def one_by_one(grade_one, course, students, settings, jobs):
    """`pool.grade_all` with no processes of its own. The last student is finished first."""
    for position, hand_ins in reversed(list(enumerate(students))):
        grades = (grade_one(course, settings, h.chosen.work, h.chosen.problem) for h in hand_ins)
        yield position, list(zip(hand_ins, grades, strict=True))


@pytest.fixture
def no_pool(monkeypatch):
    """`sudoku grade` really runs the code, but in the sandbox that the other tests have started."""
    found = sandbox.find_sandbox()
    monkeypatch.setattr(sandbox, "find_sandbox", lambda *_: found)
    monkeypatch.setattr(batch, "grade_all", partial(one_by_one, pool.grade_one))


@pytest.fixture
def run_pytest(tmp_path, monkeypatch, capsys):
    """`pytest --answers ...` in this process, with no plugin but ours."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(*args):
        outcomes = {}

        class Listener:
            def pytest_runtest_logreport(self, report):
                if report.when == "call":
                    outcomes[report.nodeid.rpartition("::")[2]] = report.outcome

        status = pytest.main(["-p", "sudoku", "--capture=sys", "--answers", *args], [Listener()])
        return SimpleNamespace(status=status, outcomes=outcomes, said="".join(capsys.readouterr()))

    return run


@pytest.fixture
def grade(command, tmp_path, monkeypatch):
    """`sudoku grade` on these files and marks, with no code run."""
    monkeypatch.setattr(sandbox, "find_sandbox", lambda *_: sandbox.Sandbox())
    monkeypatch.setattr(batch, "grade_all", partial(one_by_one, ready_made))

    def run(files, *marks, course="", roster="", options=(), out="out"):
        shutil.rmtree(tmp_path / "in", ignore_errors=True)
        texts = {f"in/{name}": text for name, text in files.items()} | {"course.toml": course}
        for i, text in enumerate(marks):
            texts[f"m{i}.csv"] = text if "points" in str(text).lower() else HEADER + text
            options += ("--marks", f"m{i}.csv")
        options += ("--roster", "r.csv") if roster else ()
        for name, text in (texts | {"r.csv": roster}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        done = command("grade", "in", "--json", "--out", out, *options)
        done.rows = json.loads(done.stdout)["submissions"] if done.returncode == 0 else []
        done.marks = [None if row["withheld"] else row["score"] for row in done.rows]
        return done

    return run
