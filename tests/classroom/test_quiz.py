"""`sudoku quiz`: papers from the bank, and a class's pages about their own code."""

import ast
import csv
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


def without_constants(asked):
    """The code with 0 for each value that is written out, or else the words without numbers."""

    class Blank(ast.NodeTransformer):
        def visit(self, node):
            try:
                ast.literal_eval(node)
            except ValueError:
                return self.generic_visit(node)
            return ast.Constant(0)

    return ast.unparse(Blank().visit(ast.parse(asked.code))) or re.sub(r"\d+", "", asked.text)


@pytest.mark.parametrize("seeds", [3, pytest.param(50, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("topic", LESSONS.values())
def test_no_two_questions_are_the_same_code_with_other_numbers(topic, seeds):
    for seed in range(seeds):
        for version in range(2):
            shapes = [without_constants(asked) for asked in paper(topic, seed, version)]
            assert len(set(shapes)) == len(shapes) == QUESTIONS, (seed, version)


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


ANSWER = "def missing_digits(values):\n    return set(range(1, 10)) - set(values)\n"
GRADEBOOK = """Student,ID,Group,SIS Login ID,Section,Quiz (71),Sets (72),Maps (73)
Points Possible,,,,,5,10,10
"Abe, Al",101,,al,Lab 10,4,,
"Fay, Flo",102,,flo,Lab 2,4,,
"Émile, Ed",103,Reds,ed,Lab 2,4,,
"Zed, Zoe",104,Reds,zoe,Lab 1,4,,
"Gone, Gus",105,,gus,Lab 1,4,,
"Abe, Al",106,,al2,Lab 2,4,,
"""
IN_ORDER = ["Gone, Gus (105)", "Zed, Zoe (104)", "Abe, Al (106)", "Émile, Ed (103)"]
IN_ORDER += ["Fay, Flo (102)", "Abe, Al (101)", "fayflo (999)"]


@pytest.mark.parametrize(
    ("course", "typed", "change"),
    [
        ("[lessons.02]\nwritten = { quiz = 3 }", "1.5", (1.5, 3)),
        pytest.param("", "-0.5", (-0.5, 0), marks=pytest.mark.repeat),
    ],
)
def test_from_a_gradebook_to_pages_and_back_to_marks(command, tmp_path, course, typed, change):
    (tmp_path / "in").mkdir()
    for name in "abeal_101", "fayflo_102", "reds_103", "abeal_106", "fayflo_999":
        (tmp_path / "in" / f"{name}_9{name[-3:]}_sets.py").write_text(ANSWER)
    (tmp_path / "gb.csv").write_text(GRADEBOOK, "utf-8")
    (tmp_path / "course.toml").write_text(course)
    run = "quiz", "q", "--submissions=in", "--roster=gb.csv", "--seed=1"
    said = command(*run).stdout
    assert "No questions for Gone, Gus (105). No hand-in" in said
    assert "Not matched to the roster: fayflo (999)" in said
    assert ("adjust" in said) == (not course)
    paper, key = ((tmp_path / f"q/own_code_{n}.html").read_text("utf-8") for n in ("quiz", "key"))
    assert re.findall("<h1>Your own code: (.*)</h1>", paper) == IN_ORDER
    assert re.findall('"question"><p><b>(.*?)</b>', key) == IN_ORDER
    assert re.findall("Section: <b>Lab (.*?)</b>", paper) == "1 1 2 2 2 10".split()
    assert paper.count("def missing_digits") == 6

    marks = tmp_path / "q" / "own_code_marks.csv"
    rows = list(csv.reader(marks.read_text("utf-8-sig").splitlines()))
    labels = ["reds", "Abe, Al (106)", "Fay, Flo", "Abe, Al (101)", "fayflo"]
    assert [row[0] for row in rows[1:]] == labels
    for row in rows[1:]:
        row[2] = typed if row[0] in labels[:2] else "0"
    with marks.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    filled = marks.read_bytes()
    assert "already exists" in command(*run).stderr and marks.read_bytes() == filled

    done = command("grade", "in", "--roster=gb.csv", "--column=72", "--marks", marks, "--out=out")
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        grades = {row["id"]: row for row in csv.DictReader(file)}
    assert [id_ for id_, row in grades.items() if row["withheld"]] == ["999"], done.stdout
    base = float(grades["102"]["score"])
    for id_, added in ("101", 0), ("103", change[0]), ("106", change[0]):
        assert float(grades[id_]["score"]) == base + added
        assert float(grades[id_]["max_score"]) == 10 + change[1]


@pytest.mark.parametrize(("out", "option"), [("in-grades", ()), ("mine", ["--results=mine"])])
def test_a_file_that_the_teacher_has_assigned_is_its_owners(out, option, grade, command, tmp_path):
    files = {"Al Abe.py": ANSWER, "untitled.py": ANSWER, "spare.py": ANSWER}
    owners = "untitled,owner,,Bo Two\nspare,owner,,nobody\n"
    grade(files, owners, roster="name\nAl Abe\nBo Two\n", out=out)
    said = command("quiz", "q", "--submissions=in", "--roster=r.csv", *option).stdout
    assert "Not matched" not in said and "No questions" not in said
    paper = (tmp_path / "q" / "own_code_quiz.html").read_text("utf-8")
    assert re.findall(r"code: (.*)</h1>\n.* From (.*)\.<", paper) == [
        ("Al Abe", "Al Abe.py"),
        ("Bo Two", "untitled.py"),
    ]


def test_a_roster_needs_submissions(tmp_path):
    with pytest.raises(SudokuError, match="Add --submissions"):
        quiz(tmp_path, "--roster", "gb.csv")
