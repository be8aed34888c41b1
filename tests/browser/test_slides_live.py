"""Every slide of every deck, measured in Chromium."""

import shutil
import subprocess
from pathlib import Path

import pytest

from sudoku.course.course_file import open_course
from sudoku.publish.decks import Deck

pytestmark = pytest.mark.exhaustive

SMALLEST = 0.025  # of the slide's height
TALL_PLOTS = {"09": 0.02}  # the search tree, which fills the height of a slide
MEASURE = Path(__file__).with_name("measure_slide.js").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def reveal(tmp_path_factory):
    if not (npm := shutil.which("npm")):
        pytest.skip("npm is missing, and it fetches reveal.js")
    folder = tmp_path_factory.mktemp("reveal")
    options = "--silent", "--no-audit", "--ignore-scripts", "--prefix", folder
    subprocess.run([npm, "install", *options, "reveal.js@4.0.2"], check=True)  # as in nbconvert
    return (folder / "node_modules" / "reveal.js").as_uri()


@pytest.fixture
def show(browser, reveal, tmp_path):
    pages = []

    def opened(number, width, height, variant=None, **device):
        settings = tmp_path / "course.toml"
        settings.write_text(f"[lessons.{number}]\nvariant = {variant}" if variant else "")
        course, path = open_course(settings), tmp_path / "deck.html"
        path.write_bytes(Deck(course, course.lesson_files[number]).page(reveal))
        pages.append(
            page := browser.new_page(viewport={"width": width, "height": height}, **device)
        )
        page.goto(path.as_uri())
        page.wait_for_function("Reveal.isReady()")
        return page

    yield opened
    for page in pages:
        page.close()


@pytest.mark.parametrize("window", [(1920, 1080), (1024, 768)], ids=["wide", "narrow"])
@pytest.mark.parametrize(
    ("number", "variant"), [*((f"{n:02}", None) for n in range(16)), ("08", 7), ("11", 8)]
)
def test_every_slide_can_be_read_and_is_all_in_view(show, number, variant, window):
    page, faults = show(number, *window, variant), []
    for i in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("i => Reveal.slide(i, 0, 0)", i)
        found = page.evaluate(MEASURE)
        found["text"] = round(found["text"], 4) < SMALLEST
        found["plot"] = round(found["plot"], 4) < TALL_PLOTS.get(number, SMALLEST)
        faults += [(i + 1, kind) for kind, is_faulty in found.items() if is_faulty]
    assert faults == []


@pytest.mark.parametrize(("window", "action"), [((1280, 720), "click"), ((390, 844), "tap")])
def test_the_arrows_go_through_slides_and_answers(show, expect, window, action):
    page = show("02", *window, has_touch=action == "tap")
    forward, back = (getattr(page.locator(f".navigate-{way}"), action) for way in ("right", "left"))
    question, answer = map(page.locator(".slides").get_by_text, ["in this set?", "{1, 3, 4, 9}"])
    for _ in range(4):
        forward()
    expect(question).to_be_in_viewport()
    expect(answer).to_be_hidden()
    forward()
    expect(answer).to_be_visible()
    back()
    expect(answer).to_be_hidden()
