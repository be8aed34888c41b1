"""`step_through` in real JupyterLab."""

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
