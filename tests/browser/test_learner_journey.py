"""A learner's first evening: arrive, answer an exercise, save, and come back."""

import nbformat
import pytest
from learner import COURSE, model_answers, with_answers

from sudoku.course.notebook import Cell
from sudoku.publish.editions import edition

pytestmark = pytest.mark.browser

ONE_SET = """\
def rows_are_valid(board):
    seen = set()
    for row in board:
        for cell in row:
            if cell != 0 and cell in seen:
                return False
            seen.add(cell)
    return True"""


def test_a_new_learner_lands_in_the_first_lesson(landing):
    name, heading = landing
    assert name == "00_start_here.ipynb"
    assert heading.startswith("00")


def test_an_exercise_answered_wrongly_and_then_rightly(lab, page, expect):
    lesson = lab.open(page, "02_sets.ipynb")
    cells = nbformat.read(lesson.path, as_version=4).cells
    stub = next(n for n, c in enumerate(cells) if c.source.startswith("def rows_are_valid"))
    lesson.run(next(n for n, c in enumerate(cells) if "setup" in c.metadata.get("tags", ())))

    lesson.run(stub, ONE_SET)
    expect(lesson.run(stub + 1)).to_contain_text("rows_are_valid: not yet")
    assert lesson.ask("check(rows_are_valid).status") == "'failed'"

    lesson.run(stub, model_answers("02"))
    expect(lesson.run(stub + 1)).to_contain_text("rows_are_valid: passed")
    assert lesson.ask("check(rows_are_valid).status") == "'passed'"


def test_a_reopened_notebook_shows_the_game_or_its_still_picture(lab, notebook, page, expect):
    still, live = page.locator(".sudoku-still"), page.locator(".sudoku-live")
    notebook.show("game = play(examples.SMALL)\ngame").get_by_role("gridcell").nth(1).click()
    expect(still).to_be_hidden()
    page.keyboard.press("4")
    notebook.wait_until("game.board[0][1] == 4")
    notebook.save()

    # While the kernel lives, so does the game.
    page.goto(f"{lab.url}lab/tree/{notebook.path.name}?reset")
    notebook.wait_for_kernel()
    expect(live.get_by_role("gridcell").nth(1)).to_have_text("4")
    expect(still).to_be_hidden()

    name = notebook.path.name
    notebook.shut_down()
    lab.open(page, name, kernel=False)
    expect(still).to_be_visible()
    expect(page.locator(".jp-OutputArea-child")).to_have_count(2)
    expect(page.locator(".jp-OutputArea-child").last).to_be_hidden()

    # A new kernel has never heard of the game.
    reopened = lab.open(page, name)
    complaint = page.get_by_text("model not found")
    expect(complaint).to_be_attached()
    expect(complaint).to_be_hidden()
    expect(still).to_be_visible()
    expect(still.locator("b")).to_have_text(["2", "4", "2", "3", "1", "1"])

    reopened.run(0)
    reopened.run(1)
    expect(live).to_be_visible()
    expect(still).to_be_hidden()


def test_ready_speaks_only_for_the_open_file_as_it_was_run(lab, page, expect):
    done = edition(COURSE, COURSE.lesson_files["08"], with_answers)
    done.cells = [*done.tagged("header", "setup", "exercise", "written"), Cell("code", "ready()")]
    (lab.course / "before.ipynb").write_bytes(bytes(done))
    lesson, last = lab.open(page, "before.ipynb"), len(done.cells) - 1
    page.evaluate(f"{lesson.PANEL}.context.rename('ada.ipynb')")
    lesson.command("notebook:run-all-cells")
    expect(lesson.run(last)).to_contain_text("Hand in ada.ipynb", timeout=60_000)

    lesson.run(2, done.cells[2].source.replace("9", "8"))  # run, but not saved
    expect(lesson.run(last)).to_contain_text("restart, and run all cells", timeout=60_000)
    lesson.save()
    lesson.restart_and_run_all()
    expect(lesson.run(last)).to_contain_text("These do not pass yet", timeout=60_000)


@pytest.mark.exhaustive
def test_the_debugger_pauses_and_afterwards_an_endless_cell_is_stopped(lab, page, expect):
    cells = "from sudoku import check, time_limit", "def f(n):\n    x = n + 1\n    return x", "f(1)"
    notebook = lab.open(page, lab.write("debug.ipynb", *cells))
    notebook.run(0)
    notebook.run(1)
    page.locator(".jp-DebuggerBugButton").click()
    gutter = notebook.cells.nth(1).locator("div.cm-breakpoint-gutter")
    gutter.click(position={"x": 6, "y": 28})
    expect(page.locator(".jp-DebuggerBreakpoint")).to_be_visible(timeout=60_000)
    notebook.select(2)
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-cell') }")
    expect(page.locator(".jp-DebuggerCallstack li")).to_have_count(2, timeout=60_000)
    notebook.command("debugger:continue")
    expect(notebook.cells.nth(2).locator(".jp-OutputArea")).to_contain_text("2")

    page.locator(".jp-DebuggerBugButton").click()
    notebook.wait_until("__import__('debugpy').is_client_connected() is False")
    shown = notebook.run(2, "time_limit(0.1)\nwhile True: pass")
    expect(shown).to_contain_text("Your code was stopped")
    expect(shown).not_to_contain_text("WARNING")
