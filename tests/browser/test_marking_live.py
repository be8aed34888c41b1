"""`sudoku mark` in Chromium, by keyboard alone."""

import csv
import re

import pytest
from jupyter_lab import PATIENCE, start_lab

from sudoku.course.notebook import read_notebook
from sudoku.files import NOTEBOOKS

pytestmark = pytest.mark.browser

TRAP = '<img src=x onerror="window.caught=1"> costs $5 or $6'
ANSWERS = {"ann": "", "bob": "A set.", "cy": "A  set.", "di": f"Bad {TRAP}", "stray": "I am Stray."}
CONTRAST = """node => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((a, b) => a + +b, 0) / 3;
    const paper = getComputedStyle(node.closest(".jp-Notebook")).backgroundColor;
    return light(getComputedStyle(node).color) - light(paper);
}"""


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines(keepends=True)))


@pytest.fixture
def results(cli, tmp_path):
    (tmp_path / "in").mkdir()
    lesson = read_notebook(NOTEBOOKS / "solutions" / "02_sets.ipynb")
    lesson.cells[1:] = [c for c in lesson.cells if {"exercise", "written"} & set(c.tags)]
    for name, answer in ANSWERS.items():
        lesson.tagged("written")[0].source = answer
        (tmp_path / "in" / f"{name}.ipynb").write_bytes(bytes(lesson))
    (tmp_path / "course.toml").write_text("[lessons.02]\nwritten = { own-words = 2 }")
    (tmp_path / "list.csv").write_text("Name,Section\nAnn,A\nBob,A\nCy,B\nDi,B\nEd,B\n")
    assert cli("grade", "in", "--roster", "list.csv", "--jobs", "1").returncode == 0
    return tmp_path / "in-grades"


def test_a_class_is_marked_by_keyboard_in_both_themes(browser, expect, results, tmp_path):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE * 1000)
    screen, heading = page.locator(".mk-screen"), page.locator(".mk-screen h3")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    with start_lab(tmp_path / "home", "mark", str(results), "--as", "Eve") as lab:
        page.goto(f"{lab.url}?token={lab.token}")
        expect(screen).to_contain_text("No answer was found")  # with no cell run, and no click
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        assert heading.evaluate(CONTRAST) < -150
        press("Enter")
        expect(heading).to_have_text("own-words: 2 identical answers")
        press("n", "1", "Tab", *"Why?", "Enter")
        expect(screen).to_contain_text("Added the item")
        press("Enter")
        expect(screen.locator(".mk-answer")).to_contain_text(TRAP)
        assert screen.locator("img, mjx-container").count() == 0

        page.evaluate(
            "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
        )
        page.wait_for_selector("[data-jp-theme-light=false]", state="attached")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        assert heading.evaluate(CONTRAST) > 150
        page.evaluate("document.activeElement.blur()")  # as a change of theme sometimes does
        press("1", "2", "3", "Enter")  # 2 takes the place of 1, and the item with a comment adds
        expect(screen.get_by_role("alert")).to_contain_text("takes 0 to 2 points, not 3")
        press("3", "Enter", "h")  # the last is pressed before Python has answered
        expect(screen.locator(".mk-answer")).to_have_text("I am ▒▒▒.")
        press("c", *"See 2.", "Escape", "ArrowLeft", "ArrowRight", "3", "Enter")  # the draft stays
        expect(screen).to_contain_text("Every answer to own-words is marked")

        press("Enter")
        expect(screen).to_contain_text("Nobody in the roster fits")
        press("1", "E", "Tab", "Enter")
        expect(screen).to_contain_text("Flags (0)")
        press("u")
        expect(screen).to_contain_text("5 of 5 students have a mark")
        assert [row["Sudoku lesson 02"] for row in rows(results / "gradebook.csv")] == [
            *("10", "11", "11", "12", "11")
        ]

        page.reload()
        screen.get_by_role("button", name="own-words").press("Enter")
        press("/", *"bob", "Enter")
        expect(screen.locator(".mk-line")).to_contain_text("Why?")
        press("2", "Enter")
        expect(screen.locator(".mk-replaced")).to_contain_text("Why?")
        assert not re.search(r"w\w{6}-\w{6}", screen.inner_text())
        assert page.evaluate("window.caught") is None
        page.close()
    assert rows(results / "marks" / "eve.csv")[4]["comment"] == "Why?\nSee 2."
    assert rows(results / "gradebook.csv")[1]["Sudoku lesson 02"] == "12"  # updated on leaving
