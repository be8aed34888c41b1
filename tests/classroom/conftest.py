import json
import shutil

import pytest
from submissions import MISSING

from sudoku.checking import Result
from sudoku.classroom import batch
from sudoku.classroom.flags import Flag
from sudoku.classroom.grading import Grade, unmarked
from sudoku.classroom.intake.submission import writings

HEADER = "student,item,points,comment\n"


def ready_made(course, hand_ins, settings, jobs):
    """Full marks for each function that is there. The last hand-in is finished first."""
    for number, chosen in reversed(list(enumerate(hand_ins))):
        if not chosen.work:
            yield number, unmarked(course, "", settings.lesson, chosen.problem)
            continue
        code = "\n".join(source for _, source in chosen.work.code)
        results = tuple(
            Result(e.name, "passed", e.points, e.points)
            if f"def {e.name}" in code
            else Result(e.name, "failed", 0, e.points, ("Wrong.",), source=MISSING, line=2)
            for e in course.in_lesson(settings.lesson)
        )
        flags = (Flag("It ran out of time.", "Look.", True),) * ("# doubt" in code)
        texts = writings(course, chosen.work, settings.lesson)
        yield number, Grade("", settings.lesson, results, (), "", texts, flags)


@pytest.fixture
def grade(command, tmp_path, monkeypatch):
    """`sudoku grade` on these files and marks, with no code run."""
    monkeypatch.setattr(batch, "grade_all", ready_made)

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
        done = command("grade", "in", "--json", "--no-bubblewrap", "--out", out, *options)
        done.rows = json.loads(done.stdout)["submissions"] if done.returncode == 0 else []
        done.marks = [None if row["withheld"] else row["score"] for row in done.rows]
        return done

    return run
