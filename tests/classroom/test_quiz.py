"""`sudoku quiz`: papers from the bank."""

import re
from html import unescape

import pytest
from typer.testing import CliRunner

from sudoku import SudokuError
from sudoku.cli import app
from sudoku.publish.paper_quiz import QUESTIONS, paper, quiz_files
from sudoku.questions import LESSONS


def quiz(*arguments):
    return CliRunner().invoke(
        app, ["quiz", "--seed=0", *map(str, arguments)], catch_exceptions=False
    )


def test_the_printed_key_fits_the_printed_paper(tmp_path, capsys):
    quiz(tmp_path, "--lesson", "5", "--versions", "3")
    papers = (tmp_path / "05_quiz.html").read_text("utf-8").split("<section")[1:]
    keys = re.findall("<h2>(.*)</h2>", (tmp_path / "05_key.html").read_text("utf-8"))
    assert len(set(papers)) == len(keys) == 3
    tried = 0
    for page, key in zip(papers, keys, strict=True):
        letters = re.findall(r"\d([A-D])", key)
        for html, letter in zip(page.split('"question"')[1:], letters, strict=True):
            if "What does this print?" in html:
                listing = unescape(re.search("<pre>(.*)</pre>", html, re.S)[1])
                try:
                    exec("\n".join(line[4:] for line in listing.splitlines()), {})
                except KeyError:
                    print("KeyError")
                shown = capsys.readouterr().out.strip()
                assert re.findall("<li>.*?<code>(.*?)</code>", html)["ABCD".index(letter)] == shown
                tried += 1
    assert tried >= 12


@pytest.mark.parametrize("topic", LESSONS.values())
def test_a_paper_is_full_and_another_seed_gives_another(topic):
    assert len(paper(topic, 0, 0)) == QUESTIONS
    assert paper(topic, 0, 0) != paper(topic, 1, 0)


def test_students_cannot_print_the_keys_of_a_quiz_with_no_seed(command, tmp_path):
    seed = re.search(r"--seed (\d+)", command("quiz", "a", "--lesson=2").stdout)[1]
    command("quiz", "b", "--lesson=2")
    command("quiz", "c", "--lesson=2", "--seed", seed)
    a, b, c = ((tmp_path / name / "02_key.html").read_bytes() for name in "abc")
    assert a == c != b


def test_a_teachers_edit_is_kept(tmp_path):
    for _ in range(2):  # the same files again are no loss
        assert quiz(tmp_path, "--lesson", "02").exit_code == 0
    (tmp_path / "02_key.html").write_text("mine")
    with pytest.raises(SudokuError, match="02_key.html already exists"):
        quiz(tmp_path, "--lesson", "01,02")
    assert (tmp_path / "02_key.html").read_text() == "mine"
    assert not (tmp_path / "01_quiz.html").exists()


def test_a_title_stays_text():
    assert b"&lt;b&gt;CS 2" in quiz_files("<b>CS 2", ["02"], 1)["02_quiz.html"]


def test_every_student_has_a_page_or_a_reason(tmp_path):
    (tmp_path / "in").mkdir()
    loop = "def blanks_in(row):\n    n = 0\n    for x in row:\n        n += x == 0\n    return n\n"
    (tmp_path / "in" / "ada.py").write_text(loop)
    (tmp_path / "in" / "bo.ipynb").write_text("")
    done = quiz(tmp_path / "out", "--submissions", tmp_path / "in")
    assert "No questions for bo. The file is empty." in done.stdout
    pages = (tmp_path / "out" / "own_code_quiz.html").read_text("utf-8").split("<section")[1:]
    assert ["n += x == 0" in page for page in pages] == [True, False]
    assert "run line 4? <b>9</b>" in (tmp_path / "out" / "own_code_key.html").read_text("utf-8")
