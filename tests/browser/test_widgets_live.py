"""Each widget in real JupyterLab, as seen by both the page and the kernel."""

import re

import pytest

from sudoku import Solver, clashes, examples
from sudoku.display.recording import record

pytestmark = pytest.mark.browser


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def cell(widget, r, c):
    return widget.locator(f'[aria-label^="row {r + 1}, column {c + 1}:"]')


def rows_of(widget):
    """The board as a screen reader hears it, and the cells that it calls clashes."""
    labels = widget.locator(".sk-cell").evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    size = round(len(labels) ** 0.5)
    cells = [int(re.search(r": (\w+)", text)[1].replace("blank", "0")) for text in labels]
    marked = {divmod(n, size) for n, text in enumerate(labels) if "clash" in text}
    return [cells[r * size : (r + 1) * size] for r in range(size)], marked


def test_a_digit_a_clash_and_undo(notebook, page, expect):
    game = notebook.show("game = play(examples.CLASSIC)\ngame")
    cell(game, 0, 2).click()
    press(page, "4")
    expect(game).to_contain_text("50 blanks to go")
    notebook.wait_until("game.board[0] == [5, 3, 4, 0, 7, 0, 0, 0, 0]")

    press(page, "ArrowRight 5")
    expect(game).to_contain_text("Clash: 5 repeats in row 1 and in mini-square 2.")
    assert rows_of(game)[1] == {(0, 0), (0, 3), (1, 5)}
    notebook.wait_until("game.board[0][3] == 5 and not is_valid(game.board)")

    press(page, "Delete Control+z u")
    assert rows_of(game)[1] == set()
    notebook.wait_until("game.board[0] == [5, 3, 4, 0, 7, 0, 0, 0, 0]")

    press(page, "p 6 2 9 9 p")
    expect(cell(game, 0, 3)).to_have_accessible_name("row 1, column 4: blank, pencil marks 2 6")
    press(page, "Home 9")
    expect(game).to_contain_text("That cell is a given")
    assert rows_of(game)[0][0] == [5, 3, 4, 0, 7, 0, 0, 0, 0]


def test_keys_reach_the_notebook_only_after_escape(notebook, page, expect):
    game = notebook.show("game = play(examples.CLASSIC)\ngame")
    before = notebook.sources()
    cell(game, 0, 2).click()
    press(page, "1 2 d d x a b m z 0 0 Shift+Enter ArrowUp 4")
    notebook.wait_until("game.board[0][2] == 4")
    assert notebook.sources() == before
    press(page, "Escape")
    expect(notebook.cells.last).to_be_focused()
    press(page, "b")
    expect(notebook.cells).to_have_count(len(before) + 1)


def test_hints_finish_a_puzzle_by_keyboard_alone(notebook, page, expect):
    game = notebook.show("game = play(examples.SMALL)\ngame")
    game.focus()
    press(page, "Tab")
    expect(cell(game, 0, 1)).to_be_focused()
    for _ in range(10):
        press(page, "h")
        hint = game.get_by_text("Hint:").inner_text()
        press(page, re.search(r"only place left for (\d)", hint)[1])
    expect(game).to_contain_text("Solved!")
    notebook.wait_until("Grid(game.board) == examples.SMALL_SOLUTION")


def test_a_learners_judge_is_asked_after_each_move(notebook, expect):
    game = notebook.show("play(examples.SMALL, judge=rows_are_valid)")
    expect(game).to_contain_text("rows_are_valid returns True, and the rules agree.")
    cell(game, 0, 1).click()
    game.get_by_role("button", name="1", exact=True).click()
    expect(game.get_by_text("but this board breaks a rule.")).to_have_attribute("data-tone", "bad")


def test_a_bad_cell_shows_as_text(notebook, expect):
    notebook.ask("exec(\"bad = examples.SMALL.to_lists(); bad[0][1] = '<b>'\")")
    for name in ("play", "explore_units", "watch_set", "watch_counts", "replay"):
        widget = notebook.show(f"{name}(bad)")
        expect(widget.locator(".sk-cell").nth(1)).to_have_text("<b>")


def test_explore_units(notebook, page, expect):
    explorer = notebook.show("explore_units(examples.CLASSIC)")
    explorer.get_by_role("gridcell").nth(0).click()
    press(page, "ArrowDown ArrowDown ArrowDown ArrowDown ArrowRight")
    expect(explorer).to_contain_text("spot = 4 // 3 * 3 + 1 // 3 + 1 = 4")
    expect(explorer.locator('[aria-label*="shaded"]')).to_have_count(21)
    explorer.get_by_role("button", name="Spot 8").click()
    expect(explorer).to_contain_text("left = (8 - 1) % 3 * 3 = 3")
    expect(explorer.locator('[aria-label*="shaded"]')).to_have_count(9)


def test_a_set_fills_until_the_repeat(notebook, expect):
    walk = notebook.show("watch_set(examples.ABANDON_COLUMN)")
    walk.get_by_label("Kind of unit").select_option("column")
    walk.get_by_label("Number of the unit").select_option("9")
    expect(walk).to_contain_text("seen = set()")
    walk.get_by_label("Speed").select_option("10 steps a second")
    walk.get_by_role("button", name="Play").click()
    expect(walk).to_contain_text("Is 7 in seen? Yes")
    expect(walk).to_contain_text("seen = {2, 3, 4, 6, 7}")
    assert rows_of(walk)[1] == {(5, 8), (6, 8)}


def test_a_map_grows(notebook, page, expect):
    walk = notebook.show("watch_counts(examples.CLASSIC)")
    walk.get_by_role("slider").focus()
    press(page, "ArrowRight ArrowRight")
    expect(walk).to_contain_text("counts = {5: 1, 3: 1}")
    press(page, "End")
    expect(walk).to_contain_text(f"counts = {notebook.ask('count_digits(examples.CLASSIC)')}")


def test_scrubbing_shows_the_grids_that_the_solver_evaluated(notebook, expect):
    evaluated = []
    solver = Solver(examples.PUZZLE_1)
    solver.evaluate = lambda grid: evaluated.append(grid) or Solver.evaluate(solver, grid)
    solver.solve()
    search = notebook.show("search = replay(examples.PUZZLE_1)\nsearch")
    assert notebook.ask("search.recording.grids") == "532"
    for index in (531, 1, 300, 127, 128, 129, 0):
        search.get_by_role("slider").fill(str(index))
        expect(search).to_contain_text(f"Grid {index + 1:,} of 532")
        assert rows_of(search) == (evaluated[index].to_lists(), clashes(evaluated[index]))
    search.get_by_role("button", name="Solution").click()
    expect(search).to_contain_text("ACCEPT")
    assert rows_of(search)[0] == examples.SOLUTION_1.to_lists()
    saved = notebook.save()
    assert len(str(saved.cells[-1])) + len(str(saved.metadata)) < 40_000


def test_a_small_search_has_a_stack_and_a_tree(notebook, expect):
    search = notebook.show("replay(examples.SMALL)")
    expect(search.locator(".sk-node")).to_have_count(record(examples.SMALL).grids)
    search.locator(".sk-node").nth(3).click()
    expect(search).to_contain_text("Take back the 2. Try 3 in row 1, column 2.")
    search.get_by_role("button", name="Next").click()
    expect(search.get_by_role("listitem")).to_have_text(
        ["21 in row 1, column 3", "13 in row 1, column 2", "0the starting board"]
    )
    search.get_by_role("button", name="Back").click()
    search.get_by_role("button", name="Back").click()
    expect(search).to_contain_text("ABANDON: 2 repeats in row 1")


def test_a_learners_endless_search_is_replayed_up_to_where_it_stuck(notebook, expect):
    search = notebook.show(
        "from sudoku.display import watching\nwatching.IDLE_LINES = 5_000\n"
        "def solve_in_place(board):\n    board[0][1] = 2\n    while True:\n        pass\n"
        "replay(examples.SMALL, solve_in_place)"
    )
    expect(search).to_contain_text("solve_in_place was stopped after a long time")
    search.get_by_role("button", name="End").click()
    assert rows_of(search)[1] == {(0, 0), (0, 1)}
    hidden = notebook.show("replay(examples.SMALL, lambda board: '<b>')")
    expect(hidden).to_contain_text("returned a str. The search cannot be shown")
    expect(hidden.get_by_role("slider")).to_have_count(0)


def test_cost_sliders(notebook, expect):
    costs = notebook.show("explore_costs()")
    costs.get_by_role("slider", name="n, the number").fill("1")
    costs.get_by_role("slider", name="m, the number").fill("1")
    # On average a search of the list stops half way: 162 cells, at (18 + 1) / 2 comparisons each.
    expect(costs.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
        ["list", "O(n × m)", "1,539", "× 2.0", "× 1.9"]
    )
