"""A teacher's week, as docs/teaching.md tells it. The hand-ins are really run."""

import re
import shutil

from submissions import RIGHT
from test_cli_grade import table
from test_marking import ANN, BOB, CANVAS, as_canvas_reads, read

from sudoku.course.notebook import read_notebook
from sudoku.files import DATA


def answered(handout, code, words):
    notebook = read_notebook(handout)
    for cell, source in zip(notebook.tagged("exercise"), code, strict=False):
        cell.source = source
    notebook.tagged("written")[0].source = words
    return bytes(notebook)


def test_from_the_course_file_to_the_returned_feedback(command, no_pool, tmp_path):
    shutil.copy(DATA / "class" / "course.toml", tmp_path)
    assert command("handout", "week1", "--lesson", "02").returncode == 0
    (lesson,) = (tmp_path / "week1").rglob("02_sets.ipynb")
    (hand_ins := tmp_path / "submissions").mkdir()
    (hand_ins / ANN).write_bytes(answered(lesson, RIGHT, "Two 4s in two rows."))
    faulty = [RIGHT[0], RIGHT[1], RIGHT[2].replace("value != 0", "value != 1"), RIGHT[3]]
    (hand_ins / BOB).write_bytes(answered(lesson, faulty, "I do not know."))
    (tmp_path / "canvas.csv").write_text(CANVAS)
    out = tmp_path / "submissions-grades"

    def entered(*options):
        done = command("grade", "submissions", "--roster", "canvas.csv", *options)
        assert done.returncode == 0, done.stderr
        return [row["Sets (7)"] for row in table(out / "gradebook.csv")][1:]

    assert entered("--find-lines") == []
    assert "I do not know." in read(out / "written" / "02-own-words.html")
    page = read(out / "students" / "Two_Bob_102.html")
    assert re.search("<mark>.*value != 1.*</mark>", page)
    assert "This exercise has not been answered" in page and "did not pass" in page
    assert not re.search(r"not yet|pass yet|(hint|check|step_through)\(", page)

    marks = out / "marks.csv"
    marks.write_text(read(marks).replace('"",""', '2,"Clear."', 1).replace('"",""', '0,""', 1))
    (hand_ins / BOB).unlink()
    again = answered(lesson, RIGHT, "A 4 in each of two rows.")
    (hand_ins / "twobob_LATE_102_9010_02_sets-1.ipynb").write_bytes(again)
    assert entered("--no-find-lines") == ["24"]
    assert list(as_canvas_reads(out / "feedback-canvas.zip")) == [("101", "9001")]

    code = re.search(r"put (\S+) in", table(out / "grades.csv")[1]["next_step"])[1]
    marks.write_text(re.sub(r'0,"",2,".*"', f"1.5,Better.,2,{code}", read(marks)))
    (tmp_path / "canvas.csv").write_text(CANVAS.replace("ann,A,", "ann,A,24.00"))
    assert entered("--no-find-lines") == ["20.6"]  # 11.5, less 10% of 12, scaled to 24
    returned = as_canvas_reads(out / "feedback-canvas.zip")["102", "9010"].decode()
    assert "20.6 of 24" in returned and "Better." in returned and "Late penalty" in returned
