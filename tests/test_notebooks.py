"""What has to hold for every lesson. nbval runs them; these tests read them."""

import ast
import re

import nbformat
import pytest
from learner import COURSE, in_lesson, with_answers
from learner import cell as run_cell

import sudoku
from sudoku.course.notebook import read_notebook
from sudoku.files import NOTEBOOKS
from sudoku.publish.answering import stubs_in
from sudoku.publish.editions import edition, learners_copies
from sudoku.publish.worked import link_to_companions_above
from sudoku.questions import TOPICS

FILES = COURSE.lesson_files
PRACTICE = sorted(NOTEBOOKS.glob("practice_*.ipynb"))
EVERY = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")])
# Without the empty lines, Markdown inside the block is shown as it was typed.
FOLD = re.compile(r"(?s)<details><summary>[\w ]+</summary>\n\n(?!.*<details).+\n\n</details>")


@pytest.fixture(params=FILES)
def number(request):
    return request.param


@pytest.fixture
def lesson(number):
    return nbformat.read(FILES[number], 4)


@pytest.fixture
def worked(number):
    return nbformat.read(NOTEBOOKS / "solutions" / FILES[number].name, 4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def has_tag(cell, tag):
    return tag in cell.metadata.get("tags", ())


def test_the_worked_copy_is_not_stale(number, worked):
    saved = read_notebook(NOTEBOOKS / "solutions" / FILES[number].name)
    fresh = edition(COURSE, FILES[number], with_answers, link_to_companions_above)
    assert saved.cells == fresh.cells, "run: sudoku solutions"
    assert all(cell.execution_count for cell in code(worked))


def test_every_check_passes_in_the_worked_copy(number, worked):
    shown = [o.get("data", {}).get("text/plain", "") for c in code(worked) for o in c.outputs]
    for exercise in in_lesson(number):
        assert any(f"{exercise.name}: passed" in text for text in shown)
    points = sum(exercise.points for exercise in in_lesson(number))
    assert any(text.startswith(f"Lesson {number}: {points} of {points} ") for text in shown)


def test_the_worked_copy_reads_anywhere(worked):
    for output in (o for cell in code(worked) for o in cell.outputs):
        data = output.get("data", {})
        assert not any("widget" in kind for kind in data)
        assert output.get("name") != "stderr"
        text = str({**output, "data": [v for k, v in data.items() if k != "image/png"]})
        text = re.sub(r"base64,[\w+/=]+", "", text)
        assert not re.search(r"/(home|root|tmp|work|Users)/|ipykernel| at 0x", text)


def test_the_learners_copy_is_clean(lesson):
    nbformat.validate(lesson)
    assert not any(cell.outputs or cell.execution_count for cell in code(lesson))


def test_each_exercise_has_one_stub_which_counts_as_not_attempted(number, lesson):
    cells = [cell.source for cell in code(lesson) if has_tag(cell, "exercise")]
    assert [e for source in cells for e, _ in stubs_in(COURSE, number, source)] == in_lesson(number)
    setup = [cell.source for cell in code(lesson) if has_tag(cell, "setup")]
    names = run_cell("\n".join(setup + cells)) | {"_progress": sudoku.progress}
    progress = eval("_progress()", names)
    assert progress.lesson == number
    assert {result.status for result in progress.results} == {"not_attempted"}


def test_no_other_cell_replaces_a_learners_answer(number, lesson):
    theirs = COURSE.names_in(number) | {"*"}
    for cell in code(lesson):
        source = re.sub(r"(?m)^%.*", "", cell.source)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.alias):
                assert (node.asname or node.name) not in theirs, source
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                assert node.id not in theirs, source
            elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in theirs:
                assert has_tag(cell, "exercise"), source


def test_hints_and_notes_name_no_function_that_the_notebook_lacks(number, lesson):
    course = {*sudoku.__all__, *(name for n in FILES for name in COURSE.names_in(n))}
    here = set()
    for cell in code(lesson):
        for node in ast.walk(ast.parse(re.sub(r"(?m)^%.*", "", cell.source))):
            if isinstance(node, ast.alias | ast.FunctionDef | ast.ClassDef):
                here.add(node.name)
    for exercise in in_lesson(number):
        quoted = re.findall(r"`(.+?)`", " ".join([*exercise.hints, exercise.why]))
        assert course & set(re.findall(r"\w+", " ".join(quoted))) <= here, exercise.name


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def links_in(notebook):
    return set(re.findall(r"\]\((?!http|#|attachment)([^)#]+)#?([^)]*)\)", prose(notebook)))


def test_a_lesson_ends_with_questions_on_a_topic_that_exists(lesson):
    topic = re.fullmatch(r'(?s).*\npractice\("(.+)"\)', code(lesson)[-1].source)[1]
    assert topic in TOPICS


def test_a_lesson_links_to_the_next_and_to_the_contents(number, lesson):
    later = [(path.name, "") for n, path in FILES.items() if n > number]
    assert {*later[:1], ("contents.ipynb", "")} <= links_in(lesson)


@pytest.mark.parametrize("path", EVERY, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_link_leads_to_a_notebook_and_a_heading_that_exist(path):
    for name, anchor in links_in(read_notebook(path)):
        headings = re.findall(r"(?m)^#+ (.+)", prose(read_notebook(path.parent / name)))
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("number", "companions", "others"),
    [
        ("02", True, {"contents.ipynb", "glossary.ipynb"}),
        ("08", True, {"contents.ipynb", "glossary.ipynb", "practice_classes.ipynb"}),
        ("08", False, set()),
    ],
)
def test_a_lesson_goes_out_with_what_it_links_to_and_with_no_dead_link(number, companions, others):
    copies = learners_copies(COURSE, [FILES[number]], companions=companions)
    assert copies.keys() == {FILES[number].name, *others}
    linked = {name for copy in copies.values() for name, _ in links_in(nbformat.reads(copy, 4))}
    assert others <= linked <= copies.keys()


@pytest.mark.parametrize("path", [*FILES.values(), *PRACTICE], ids=lambda path: path.stem)
def test_a_prediction_is_followed_by_its_code_and_then_by_its_folded_answer(path):
    cells = read_notebook(path).cells
    asked = [i for i, cell in enumerate(cells) if "**Predict" in cell.source]
    assert len(asked) >= 2
    for i in asked:
        question, run, answer = cells[i : i + 3]
        assert question.source.count("**Predict") == question.source.count("**Predict:**") == 1
        assert run.cell_type == "code", question.id
        assert FOLD.fullmatch(answer.source), question.id
    for cell in cells:
        assert "<details" not in cell.source or FOLD.fullmatch(cell.source), cell.id


def test_the_glossary_defines_the_new_terms_of_a_lesson_and_no_others(number, lesson):
    section = prose(read_notebook(NOTEBOOKS / "glossary.ipynb")).split(f"## Lesson {number}")[1]
    defined = re.findall(r"(?m)^- \*\*(.+?)\*\*: \S", section.split("## Lesson")[0])
    listed = re.search(r"\*\*New terms:\*\* (.+?)\. The \[glossary", prose(lesson))[1]
    assert listed.split(", ") == defined
    assert ("glossary.ipynb", f"Lesson-{number}") in links_in(lesson)


@pytest.mark.parametrize("path", PRACTICE, ids=lambda path: path.stem)
def test_each_practice_task_fails_as_given_and_passes_with_its_folded_answer(path):
    cells = read_notebook(path).cells
    setup = read_notebook(path).tagged("setup")[0].source
    tasks = [cells[i : i + 3] for i, cell in enumerate(cells) if "task" in cell.tags]
    assert len(tasks) >= 3
    for task, test, fold in tasks:
        answer = re.search(r"(?s)```python\n(.*?)```", fold.source)[1]
        for source, sign in [(task.source, "✗"), (answer, "✓")]:
            names = run_cell(f"{setup}\n{source}\nnote = {test.source}")
            assert names["note"].title.startswith(sign), names["note"]


@pytest.mark.parametrize("path", PRACTICE, ids=lambda path: path.stem)
def test_a_practice_notebook_cannot_be_taken_for_a_lesson(path):
    source = "\n".join(cell.source for cell in read_notebook(path).cells)
    defined = set(re.findall(r"(?m)^(?:def|class) (\w+)", source))
    assert not defined & {name for number in FILES for name in COURSE.names_in(number)}
