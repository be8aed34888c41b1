"""`sudoku slides`."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup
from learner import COURSE, with_answers
from test_course import EXERCISE

from sudoku.course.notebook import Cell, read_notebook
from sudoku.course.rewording import passages
from sudoku.publish.bundle import package_files
from sudoku.publish.decks import REVEAL_FILES, Deck, plan_of
from sudoku.publish.editions import edition

FILES = COURSE.lesson_files
ONE_THEN_ALL = [n if n == "02" else pytest.param(n, marks=pytest.mark.repeat) for n in FILES]


@cache
def page_of(number):
    return Deck(COURSE, FILES[number]).page()


def clicks(html):
    """What is in view after each click, without the notes."""
    seen = []
    for slide in BeautifulSoup(html, "html.parser").select("section section"):
        slide.aside.decompose()
        whole = slide.get_text()
        for later in slide.select(".fragment"):
            later.decompose()
        seen += dict.fromkeys([slide.get_text(), whole])
    return seen


@pytest.mark.parametrize("number", ONE_THEN_ALL)
def test_a_deck_has_every_prediction_and_no_model_answer(number):
    html, lesson = page_of(number).decode(), read_notebook(FILES[number])
    text, shown = BeautifulSoup(html, "html.parser").get_text(), "\n".join(clicks(html))
    given = "\n".join(cell.source for cell in lesson.cells)
    for cell in edition(COURSE, FILES[number], with_answers).tagged("exercise", "written"):
        for line in map(str.strip, cell.source.splitlines()):
            assert len(line) < 20 or line in given or line[:60] not in text
    assert shown.startswith(lesson.title)
    in_class = (cell.source for cell in lesson.cells if "not-on-slides" not in cell.tags)
    assert shown.count("Predict:") >= "".join(in_class).count("**Predict:**")
    assert not re.search("Traceback|not written yet|: not attempted", shown)
    assert re.search(r'<script src="https://[^"]+/dist/reveal.js"', html)
    assert number == "00" or not re.search(r"[Pp]ress |Double-click|the menu", shown)
    assert "RevealMath" not in html  # it would fetch MathJax
    assert html.count('class="poll"') == 2 and "<strong>Goals.</strong>" in html


def test_an_output_and_its_explanation_wait_for_the_next_click():
    seen = clicks(page_of("02"))
    for question, output, answer in [
        ("how many items are in this set?", "{1, 3, 4, 9}", "It has four items."),
        ("how many of the nine lines will say", "row 8 True", "One line says"),
    ]:
        i = next(i for i, text in enumerate(seen) if question in text)
        assert output not in seen[i] and answer not in seen[i]
        assert output in seen[i + 1] and answer in seen[i + 1]


def test_a_vote_has_its_code_or_its_board_in_view():
    def vote(number, question):
        slides = BeautifulSoup(page_of(number), "html.parser").select("section section")
        return next(slide for slide in slides if question in slide.get_text())

    assert "def shape_c" in vote("07", "is each of the three functions").get_text()
    assert len(vote("02", "how many of the nine lines").select(".picture td b")) > 20


def test_a_tag_that_names_a_cell_names_earlier_code_that_the_deck_has():
    named = 0
    for path in FILES.values():
        earlier = set()
        for cell in read_notebook(path).cells:
            ids = {tag.partition(":")[2] for tag in cell.tags if tag.startswith("with-")}
            assert ids <= earlier, (path.name, cell.id)
            named += len(ids)
            if cell.cell_type == "code" and "not-on-slides" not in cell.tags:
                earlier.add(cell.id)
    assert named


def test_a_tag_leaves_out_a_cells_code_or_its_output():
    html = page_of("02")
    shown = "\n".join(clicks(html))
    assert "dirty-data.sdk" not in shown and "[@]" in shown
    assert "def digits_in_row" in shown and "Step 1 of" not in shown


def test_the_sites_wording_leaves_each_passage_for_the_slides():
    for path in FILES.values():
        for old in passages(COURSE, path.name, "browser"):
            assert not [p for p in passages(COURSE, path.name, "slides") if p in old or old in p]


def test_every_lesson_has_notes_which_no_handout_carries():
    assert all(list(plan_of(number)) == ["Goals", "Plan", "Ask", "Expect"] for number in FILES)
    assert not [name for name in package_files({}) if "plans" in name]


def test_a_teachers_notebook_is_run_and_gives_nothing_away(command, tmp_path):
    lesson = read_notebook(FILES["02"])
    lesson.cells = [lesson.cells[0], *lesson.tagged("setup", "exercise")]
    lesson.cells += [
        Cell("code", "print('<i>', len(missing_digits([1] * 9)), '</i>')"),
        Cell("code", "def ends(row): ...", tags=("exercise",)),
        Cell("code", "import mine\nprint(ends([1, 1]), open('data/boards/empty.sdk').read(1))"),
        Cell("markdown", "It costs $n^2$.\n\n---\n\nPress **Next** to see it."),
        Cell("markdown", "Pause here.", metadata={"slideshow": {"slide_type": "notes"}}),
        Cell("markdown", "Homework only.", metadata={"slideshow": {"slide_type": "skip"}}),
        Cell("code", "solution('missing_digits')"),
        Cell("code", "import inspect\nshow = inspect.getsource\nprint(show(missing_digits))"),
    ]
    (tmp_path / "mine.py").write_text(EXERCISE)
    (tmp_path / "mine.ipynb").write_bytes(bytes(lesson))
    (tmp_path / "course.toml").write_text(
        'title = "<x>"\nexercises = "mine.py"\n[lessons.02]\nnotebook = "mine.ipynb"'
    )
    assert "is not a copy of reveal.js" in command("slides", "out", "--reveal", ".").stderr
    for name in REVEAL_FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    assert command("slides", "out", "--lesson", "2", "--reveal", ".").returncode == 0
    html = (tmp_path / "out" / "02_sets.html").read_text(encoding="utf-8")
    page = BeautifulSoup(html, "html.parser")
    assert [output.get_text() for output in page.select(".output")] == ["<i> 8 </i>", "2 ."]
    (last,) = (text for text in clicks(html) if "Press Next to see it." in text)
    assert "It costs" not in last and "RevealMath" in html
    assert "<x>" not in html and page.title.get_text() == "02 · Sets · <x>"
    assert "Pause here." in html and "Pause here." not in "".join(clicks(html))
    assert "Homework only." not in html
    assert all((tmp_path / "out" / tag["src"]).is_file() for tag in page.select("script[src]"))


def test_a_tall_table_is_cut_between_its_rows():
    html = page_of("08")
    slides = [text for text in clicks(html) if "Requirements" in text]
    assert len(slides) > 2 and max(text.count("•") for text in slides) <= 12
    assert sum(text.count("technique: uses a set") for text in slides) == 3


def test_a_votes_notes_keep_their_code():
    notes = BeautifulSoup(page_of("02"), "html.parser").select("section:has(> .poll) aside code")
    assert notes and all(code.get_text() for code in notes)


def test_a_note_is_never_taken_for_an_answer_and_a_lost_picture_is_named(command, tmp_path):
    lesson = read_notebook(FILES["02"])
    at = next(i for i, cell in enumerate(lesson.cells) if cell.source.startswith("<details>"))
    fold = "<details><summary>Me</summary>\n\nSECRET\n\n</details>"
    note = Cell("markdown", fold, metadata={"slideshow": {"slide_type": "notes"}})
    lesson.cells.insert(at, note)
    (tmp_path / "mine.ipynb").write_bytes(bytes(lesson))
    (tmp_path / "course.toml").write_text('lessons.02.notebook = "mine.ipynb"')
    command("slides", "out", "--lesson=2")
    assert b"SECRET" in (tmp_path / "out" / "02_sets.html").read_bytes()
    shared = (tmp_path / "out" / "for-students" / "02_sets.html").read_bytes()
    assert b"SECRET" not in shared and b"It has four items." in shared

    lesson.cells[0].source += "\n\n![A board](attachment:gone.png)"
    (tmp_path / "mine.ipynb").write_bytes(bytes(lesson))
    said = command("slides", "again", "--lesson=2").stderr
    assert "mine.ipynb has a missing attachment: gone.png" in said
