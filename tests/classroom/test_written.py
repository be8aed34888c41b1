"""Whatever a student writes for the teacher reaches the teacher's pages."""

import json
from itertools import pairwise

import nbformat
import pytest
from learner import COURSE
from nbconvert import PythonExporter

from sudoku.classroom.intake.submission import read_work, writings
from sudoku.course.writing import MAX_WRITING, questions

PIXEL = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="


@pytest.fixture
def saved():
    return json.loads(COURSE.lesson_files["08"].read_bytes())


def first_question(saved):
    """The cell that asks, and the cell for the answer."""
    cells = saved["cells"]
    i = next(i for i, cell in enumerate(cells) if "written" in cell["metadata"].get("tags", ()))
    return cells[i - 1], cells[i]


def first_answer(saved):
    return writings(COURSE, read_work("a.ipynb", json.dumps(saved).encode()), "08")[1]


@pytest.mark.parametrize(
    "typed",
    [
        lambda question: "MY WORDS",
        lambda question: f"MY WORDS\n{question}",
        lambda question: question.replace(". ", ". MY WORDS ", 1),
        lambda question: question[:-20] + " MY WORDS",
    ],
    ids=["over it", "above it", "inside it", "over its end"],
)
def test_an_answer_typed_in_the_questions_cell_is_found(saved, typed):
    question, _ = first_question(saved)
    question["source"] = typed("".join(question["source"]))
    assert "MY WORDS" in first_answer(saved).answer


@pytest.mark.parametrize("lesson", ["02", "08"])
def test_the_answers_in_an_exported_script_are_found(lesson):
    saved, said = nbformat.read(COURSE.lesson_files[lesson], 4), []
    for cell in saved.cells:
        if {"header", "written"} & set(cell.metadata.get("tags", ())):
            cell.source = f"Answer {len(said)}.\n\n- In two parts."
            cell.source = "**Name:** Ada" if "header" in cell.metadata.tags else cell.source
            said.append(cell.source)
    script, _ = PythonExporter().from_notebook_node(saved)
    found = writings(COURSE, read_work("a.py", script.encode()), lesson)
    assert [w.name for w in found] == list(questions(COURSE, lesson))
    assert [w.answer for w in found] == said


def test_an_answer_that_is_a_comment_in_a_new_code_cell_is_found(saved):
    below = saved["cells"].index(first_question(saved)[1]) + 1
    saved["cells"].insert(below, {"cell_type": "code", "source": "# MY\n# WORDS"})
    assert first_answer(saved).answer == "MY\nWORDS"


def test_a_long_answer_is_whole_or_else_cut_with_a_sign(saved):
    _, answer = first_question(saved)
    answer["source"] = "x" * 20_000
    assert first_answer(saved).answer == answer["source"]
    answer["source"] = "x" * (MAX_WRITING + 7)
    assert first_answer(saved).answer.endswith("[Cut here. The file has 7 more characters.]")


def test_pasted_pictures_are_on_the_pages(saved, grade, tmp_path):
    _, answer = first_question(saved)
    address = f"data:image/gif;base64,{PIXEL}"
    answer["source"] = f"![a](attachment:my%20tree.png) ![b]({address}) ![c](attachment:gone.png)"
    answer["attachments"] = {"my tree.png": {"image/gif": PIXEL}}
    words = "[picture 1] [picture 2] [a picture that is not in the file]"
    assert first_answer(saved).answer == words
    grade({"ada.ipynb": json.dumps(saved)}, options=("--lesson", "08"))
    pages = {path.name: path.read_text("utf-8") for path in tmp_path.glob("out/**/*.html")}
    counts = [page.count(f'src="{address}"') for page in pages.values() if words in page]
    assert len(counts) > 1 and set(counts) == {2}


def old_copy(release, number, is_typed_in_the_question=False):
    """A release's lesson, with the text `MY WORDS` as each of its written answers."""
    (path,) = release.glob(f"notebooks/{number}_*.ipynb")
    saved, asked = json.loads(path.read_bytes()), []
    for question, answer in pairwise(saved["cells"]):
        if "written" in answer["metadata"].get("tags", ()):
            asked.append("".join(question["source"]).splitlines()[-1][:60])
            if is_typed_in_the_question:
                question["source"] = [*question["source"], "\n\nMY WORDS"]
            else:
                answer["source"] = "MY WORDS"
    return json.dumps(saved).encode(), asked


@pytest.mark.parametrize("is_typed_in_the_question", [False, True])
@pytest.mark.parametrize("number", [f"{n:02}" for n in range(15)])
def test_an_answer_in_release_2_is_found_under_the_question_that_it_asked(
    released_2, number, is_typed_in_the_question
):
    data, asked = old_copy(released_2, number, is_typed_in_the_question)
    found = [w for w in writings(COURSE, read_work("a.ipynb", data), number) if w.name != "header"]
    named = [w for w in found if w.name]
    assert [w.answer for w in named] == ["MY WORDS"] * len(asked)
    assert all(words in w.question for words, w in zip(asked, named, strict=True))


def test_the_teacher_is_told_who_was_asked_another_question(
    released, released_2, saved, grade, tmp_path
):
    first_question(saved)[1]["source"] = "MY WORDS"
    files = {"one.ipynb": old_copy(released, "08")[0], "two.ipynb": old_copy(released_2, "08")[0]}
    grade(files | {"new.ipynb": json.dumps(saved)}, options=("--lesson", "08"))
    page = (tmp_path / "out" / "written" / "08-testing.html").read_text(encoding="utf-8")
    assert page.count("MY WORDS") == 3
    assert page.count("asked another question") == page.count("Describe a wrong") == 2
