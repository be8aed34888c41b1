"""`practice` in real JupyterLab."""

import pytest

from sudoku.questions import LETTERS, question

pytestmark = pytest.mark.browser


def test_practice_by_mouse_and_by_keyboard(notebook, page, expect):
    card = notebook.show('practice("sets", seed=4)')
    cells = notebook.sources()
    first, second = question("sets", 4), question("sets", 5)
    expect(card.locator("pre")).to_have_text(first.listing)
    wrong = (first.answer + 1) % len(first.options)
    card.locator(".sk-options button").nth(wrong).click()
    expect(card).to_contain_text(first.options[wrong].explanation.replace("`", ""))
    expect(card).to_contain_text("0 of 1 right")

    page.keyboard.press("Enter")  # the focus has moved to "Another question"
    expect(card.locator("pre")).to_have_text(second.listing)
    page.keyboard.press(LETTERS[second.answer].lower())
    expect(card).to_contain_text("1 of 2 right")
    page.keyboard.press("n")
    expect(card.locator("pre")).to_have_text(question("sets", 6).listing)
    assert notebook.sources() == cells

    card.get_by_label("Topic").select_option("maps")
    expect(card.locator("pre")).to_have_text(question("maps", 7).listing)


def test_each_run_is_fresh_and_saves_the_same_text(notebook):
    cards = [notebook.show("practice(2)") for _ in range(3)]
    assert len({card.locator(".sk-question").inner_text() for card in cards}) > 1
    saved = {str(cell.outputs[0].data) for cell in notebook.save().cells[-3:]}
    assert len(saved) == 1 and "This question is a sample" in saved.pop()
