"""The class page: what it says to teach, that it names nobody, and its facts about code."""

import ast
import re
from html import unescape
from pathlib import Path

import pytest
from learner import COURSE, model_answers
from submissions import DATA, MISSING, RIGHT, markdown, notebook

from sudoku.checking import Result
from sudoku.checking.source import source_of
from sudoku.classroom import sources
from sudoku.classroom.grading import grade_file
from sudoku.classroom.sources import copies, example
from sudoku.course import Course
from sudoku.course.notebook import Cell
from sudoku.course.syllabus import Syllabus

SHORT = '''def missing_digits(values):  # Ann Lee
    """By Ann Lee."""
    print("C:/Users/ann/work.ipynb")
    return set(range(1, 9)) - set(values)
'''
LONG = SHORT.replace("values", "all_of_the_values")
SIGNED = "def missing_digits(bob):\n    return set(range(1, 9)) - set(bob)\n"
BORROWS = "import sudoku\ndef rows_are_valid(board):\n    return sudoku.rows_are_valid(board)\n"


def in_view(out):
    """The page's text before any list is opened."""
    page = (out / "class.html").read_text(encoding="utf-8").partition("<main>")[2]
    page = re.sub(r"(?s)</summary>.*?</details>", "", page)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", page.replace("<mark>", "▶"))).split())


def functions(text):
    nodes = ast.walk(ast.parse(text))
    return {node.name: ast.unparse(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def test_the_page_opens_with_what_to_teach_and_no_name(command, no_pool, tmp_path):
    files = {"AnnLee": [SHORT, BORROWS], "bobray": [SIGNED], "Dinah": RIGHT}
    files["Cyrus"] = [LONG, BORROWS]
    (tmp_path / "in").mkdir()
    for name, cells in files.items():
        (tmp_path / "in" / f"{name}.ipynb").write_text(notebook(*cells))
    (tmp_path / "r.csv").write_text("Name,Mark\nAnn Lee,\nBob Ray,\nDinah,\nEve Absent,\n")
    done = command("grade", "in", "--out", "out", "--find-lines", "--roster", "r.csv")
    text = in_view(tmp_path / "out")
    assert text.index("Flagged for you to check: 1") < text.index("and 1 student has full marks")
    assert "3 missing_digits: finds what is missing" in text
    assert (
        "3 students, in missing_digits: leaves out 9 def missing_digits(values): print('…') "
        "▶ return set(range(1, 9)) - set(values)"
    ) in text
    assert not re.search(r"(?i)\bann|lee\b|bob|cyrus|dinah|absent|ipynb|package", text)
    page = (tmp_path / "out" / "class.html").read_text(encoding="utf-8")
    assert "sudoku mark" in page and "Cyrus.ipynb" not in page and "Eve Absent" in page
    assert "2 facts about who wrote" in done.stdout and "AnnLee calls the package for" in page
    assert page.count("calls the package for") == 2
    assert page.count('title="missing_digits: partly right"') == 3  # they earn part of its points


def test_the_picture_leaves_out_written_answers_until_all_are_marked(grade, tmp_path):
    words = markdown("Why.", "written") | {"id": "own-words"}
    files = {"a.ipynb": notebook(*RIGHT, words), "b.ipynb": notebook(MISSING, DATA, words)}
    course = "[lessons.02]\nwritten = { own-words = 2 }"
    grade(files, "a,own-words,2,\n", course=course)
    assert "For the code, the median is 6.5 of 10, and 1 student" in in_view(tmp_path / "out")
    grade(files, "a,own-words,2,\nb,own-words,1,\n", course=course)
    assert "The median is 8 of 12, and 1 student" in in_view(tmp_path / "out")
    page = (tmp_path / "out" / "class.html").read_text(encoding="utf-8")
    assert re.findall(r"From (\d+): ([1-9])", page) == [("4", "1"), ("12", "1")]


def test_a_grade_keeps_the_answers_that_ran_and_its_copies(tmp_path):
    copied = re.sub(r"\b(row|top|left|counts)\b", r"my_\1", model_answers("08"))
    (tmp_path / "a.ipynb").write_text(notebook(copied))
    (tmp_path / "b.ipynb").write_text(notebook(SIGNED, SHORT))
    found = grade_file(tmp_path / "a.ipynb", course=COURSE)
    assert found.score == 20 and found.copies.items() >= dict.fromkeys(found.answers, "08").items()
    assert len(found.answers) == 7 and "SudokuBoard.__init__" not in found.copies
    assert grade_file(tmp_path / "b.ipynb", course=COURSE).answers == {"missing_digits": SHORT}


@pytest.mark.parametrize(
    ("line", "blames", "shown"),
    [
        (1, True, ("seen = []\n\ndef f(x):\n    return g(x) or '0'", 1)),
        (6, True, ("def g(x):\n    return x in seen", 2)),
        (6, False, ("def f(x):\n    return g(x) or '0'\n\ndef g(x):\n    return x in seen", 0)),
    ],
)
def test_an_example_has_the_function_with_the_faulty_line(line, blames, shown):
    cell = 'seen = []\ndef f(x): return g(x) or "0"\ndef g(x):\n  # Ann\n  return (x\n   in seen)'
    result = Result("f", "failed", 0, 1, source=cell, line=line, blames=blames)
    assert example(result, functions(cell)) == shown


def test_lessons_models_are_known_as_methods_and_a_variants_key_is_known():
    pasted = "".join(map(model_answers, ["02", "03"])).replace("board", "self.board")
    pasted = re.sub(r"(def \w+\()self.board", r"\1self", pasted)
    pasted = pasted.replace("in mini_square(self.board, ", "in self.mini_square(")
    assert copies(COURSE, "08", functions(pasted))["mini_squares_are_valid"] == "03"
    variant = Course(Syllabus(variants={"08": 3}))
    key = {e.name: source_of(e.model).code for e in variant.in_lesson("08")}
    assert copies(variant, "08", key).keys() == key.keys() > copies(COURSE, "08", key).keys()


def test_short_models_and_independent_answers_are_not_listed():
    assert not copies(COURSE, "02", functions(model_answers("02")))
    own = Path(__file__).parents[1] / "exercises" / "own_answers.txt"
    for name, text in functions(own.read_text(encoding="utf-8")).items():
        assert not copies(COURSE, "08", {name: text})


def test_code_that_the_lesson_hands_out_is_not_listed(monkeypatch):
    code = source_of(COURSE.find("Grid.is_legal", "11").model).code
    assert copies(COURSE, "08", {"helper": code}) == {"helper": "11"}
    monkeypatch.setattr(sources, "lesson_cells", lambda *_: [Cell("code", code)])
    assert not copies(Course(), "08", {"helper": code})
