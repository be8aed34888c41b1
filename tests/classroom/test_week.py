"""A teacher's week, as the docs tell it. The hand-ins are really run, and only twice."""

import re
import shutil
from pathlib import Path

from test_cli_grade import table
from test_desk import CY, ROSTER, Marker
from test_marking import ANN, BOB, as_canvas_reads, read

from sudoku.course.notebook import read_notebook
from sudoku.files import DATA

COURSE = '[late]\nflat = 25\n\n[lessons.16]\nnotebook = "16_queens.ipynb"\n'
DIAGONALS = "def rising_diagonals(queens):\n    return [i + queens[i] for i in range(len(queens))]"
SAFE = """def is_safe(queens):
    down = {i - q for i, q in enumerate(queens)}
    return len({*queens}) == len({*rising_diagonals(queens)}) == len(down) == len(queens)
"""
OUT = Path("out")


def hand_in(name, words, *code):
    notebook = read_notebook(Path("week1", "16_queens.ipynb"))
    for cell, source in zip(notebook.tagged("exercise"), code, strict=True):
        cell.source = source
    notebook.tagged("written")[0].source = words
    Path("in").mkdir(exist_ok=True)
    Path("in", name.replace("02_sets", "16_queens")).write_bytes(bytes(notebook))


def upload():
    """Import the marks as Canvas would, export again, and give what each student can read."""
    export = read(Path("canvas.csv"))
    for row in table(OUT / "gradebook.csv")[1:]:
        export = re.sub(rf"(,{row['ID']},\w,).*", rf"\g<1>{row['Sets (7)']}", export)
    Path("canvas.csv").write_text(export)
    files = as_canvas_reads(OUT / "feedback-canvas.zip")
    return {student: content.decode() for (student, _), content in files.items()}


def test_from_a_lesson_in_one_notebook_to_the_upload(command, no_pool):
    shutil.copy(DATA / "class" / "16_queens.ipynb", ".")
    Path("course.toml").write_text(COURSE)
    Path("canvas.csv").write_text(ROSTER.replace(",12\n", ",8\n"))
    assert command("handout", "week1", "--lesson", "16").returncode == 0
    assert "Give 1 point" not in read(Path("week1", "16_queens.ipynb"))

    hand_in(ANN, "Each index is one row.", DIAGONALS, SAFE)
    hand_in(BOB, "I do not know.", DIAGONALS.replace("i + q", "i - q"), SAFE)
    assert command("grade", "in", "--roster", "canvas.csv", "--out", "out").returncode == 0
    assert not table(OUT / "gradebook.csv")[1:]
    assert re.search("<mark>.*i - q.*</mark>", read(OUT / "students" / "Two_Bob_102.html"))

    eve = Marker()
    assert "Each index is one row." in eve.text and "Give 1 point for" in eve.text
    eve("mark", points="2")("mark", points="0", words="Read the list again.")
    assert eve.sent() == {"101": "8", "102": "4"}
    assert "Read the list again." in upload()["102"]

    assert Marker("fay").regrade("bob two", "1", "rows", words="On appeal.").sent() == {"102": "5"}
    returned = upload()
    assert list(returned) == ["102"] and "5 of 8" in returned["102"]

    hand_in(CY.replace("_103", "_LATE_103"), "One queen in each.", DIAGONALS, SAFE)
    assert command("grade", "in", "--out", "out").returncode == 0
    assert "rows (1)" in eve("open", view="rows").text
    assert eve("mark", points="1").sent() == {"103": "5"}  # 7, less 25% of 8
    assert "Late penalty" in upload()["103"]
    assert [row["Sets (7)"] for row in table(Path("canvas.csv"))] == ["8", "8", "5", "5", ""]
