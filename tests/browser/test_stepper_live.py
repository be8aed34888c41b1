"""`step_through` in real JupyterLab."""

from contextlib import contextmanager

import pytest

pytestmark = pytest.mark.browser

ONE_SET = """\
def repeats(row, seen):
    for c in range(4):
        if row[c] in seen:  # <b>text</b>
            return True
        seen.add(row[c])
    return False


def rows_ok(board):
    seen = set()
    return not any(repeats(row, seen) for row in board)


step_through(rows_ok, examples.SMALL_SOLUTION)"""


@contextmanager
def narrow_window(page):
    """A small laptop's window, with the file browser open."""
    size = page.viewport_size
    page.set_viewport_size({"width": 800, "height": 600})
    try:
        page.wait_for_function("document.querySelector('.st-stepper').offsetWidth < 570")
        yield
    finally:
        page.set_viewport_size(size)


def test_stepping_by_keyboard(notebook, page, expect):
    widget = notebook.show(ONE_SET)
    cells = notebook.sources()
    line = widget.locator('[aria-current="true"]')
    expect(line).to_contain_text("def rows_ok(board):")
    widget.locator(".st-row", has_text="# <b>text</b>").click()
    expect(widget).to_contain_text("Line 3 runs next. It reads the cell at [0][0].")
    lit = widget.locator('[aria-label*="read by this line"]')
    expect(lit).to_have_accessible_name("board[0][0]: 2, given, read by this line")
    expect(widget.get_by_label("Call stack")).to_have_text("2repeats, line 31rows_ok, line 11")

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(widget.locator(".st-changed")).to_have_count(1)
    expect(widget.locator(".st-set .st-new")).to_have_text("2")
    page.keyboard.press("ArrowLeft")
    expect(line).to_contain_text("seen.add(row[c])")
    expect(widget.locator(".st-set")).to_have_count(0)
    page.keyboard.press("End")
    expect(widget).to_contain_text("rows_ok returns False.")
    assert notebook.sources() == cells

    with narrow_window(page):
        widget.locator(".sk-transport").evaluate("top => top.scrollIntoView()")
        for part in (".sk-transport", '[aria-current="true"]', ".st-board .sk-board"):
            expect(widget.locator(part)).to_be_in_viewport(ratio=0.95)
        table = notebook.run(len(cells) - 1, 'progress("08")').locator("table")
        assert table.evaluate("it => it.offsetWidth <= it.parentElement.clientWidth")
        lines = "names => names.map(name => name.getClientRects().length)"
        assert set(table.locator("code").evaluate_all(lines)) == {1}
