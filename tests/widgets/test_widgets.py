"""The widgets' Python side. tests/browser has what they do on a page."""

import zlib
from types import SimpleNamespace

import pretend
import pytest
from IPython.core.events import EventManager, available_events

from sudoku import Grid, SudokuError, count_digits, examples, is_valid, mini_square, rows_are_valid
from sudoku.board.faults import find_faults
from sudoku.display.widgets import (
    base,
    explore_costs,
    explore_units,
    play,
    replay,
    watch_counts,
    watch_set,
)
from sudoku.display.widgets.game import advise, ask_judge
from sudoku.display.widgets.units import explain_cell, explain_spot
from sudoku.display.widgets.walks import walk_board, walk_unit
from sudoku.geometry import BOX_SHAPES, positions, units
from sudoku.techniques import next_move

SMALL = examples.SMALL
ON_A_BOARD = [play, explore_units, watch_set, watch_counts, replay]


def changed(board, r, c, value):
    rows = Grid(board).to_lists()
    rows[r][c] = value
    return rows


@pytest.mark.parametrize("make", ON_A_BOARD)
def test_the_still_picture_repeats_exactly(make):
    first, second = (make(SMALL)._repr_mimebundle_()[0] for _ in range(2))
    assert first.pop(base.VIEW) != second.pop(base.VIEW)
    assert first == second
    assert "<table" in first["text/html"] and first["text/plain"].count("\n") > 4


def test_the_still_picture_and_the_widget_are_separate_outputs(monkeypatch):
    shown = []
    monkeypatch.setattr(base, "display", lambda bundle, **options: shown.append(set(bundle)))
    play(SMALL)._ipython_display_()
    assert shown == [{"text/html", "text/plain"}, {base.VIEW, "text/plain"}]


@pytest.mark.parametrize("make", ON_A_BOARD)
@pytest.mark.parametrize("value", ["<u>", "", None, False, 5, -1, [1]])
def test_bad_data_stays_text(make, value):
    widget = make(changed(SMALL, 0, 1, value))
    assert "<u>" not in widget._repr_mimebundle_()[0]["text/html"]
    assert isinstance(widget.data["cells"][1], str) and widget.data["cells"][1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: play(SMALL, judge=True), "without calling it"),
        (lambda: play("2..."), "parse"),
        (lambda: explore_units(SMALL, cell=(4, 0)), "from 0 to 3"),
        (lambda: explore_units(SMALL, spot=0), "from 1 to 4"),
        (lambda: explore_units(SMALL, (0, 0), 1), "not both"),
        (lambda: watch_set(SMALL, "box"), "mini-square"),
        (lambda: watch_set(SMALL, "row", 5), "from 1 to 4"),
        (lambda: explore_costs(m=10), "notches"),
        (lambda: explore_costs("speed"), "operations"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(SudokuError, match=message):
        call()


def test_the_games_board_is_a_copy_whose_givens_are_locked():
    game = play(SMALL)
    game.entries = [4, 4] + [0] * 14
    game.board[1][0] = 3
    assert game.board == changed(SMALL, 0, 1, 4)


def test_hints():
    move = next_move(SMALL)
    assert advise(SMALL, SMALL) == (move.cell, move.reason)
    assert advise(SMALL, changed(SMALL, 0, 3, 2))[0] == (0, 3)
    cell, text = advise(SMALL, changed(SMALL, 0, 1, 3))
    assert cell == (0, 1) and "Take back the 3" in text
    assert "solved" in advise(SMALL, examples.SMALL_SOLUTION)[1]
    assert "Try " in advise(examples.EMPTY, examples.EMPTY)[1]
    assert "no solution" in advise(examples.NO_SOLUTION, examples.NO_SOLUTION)[1]
    assert "givens themselves" in advise(examples.ABANDON_ROW, examples.ABANDON_ROW)[1]


def endless(board):
    while True:
        board[0][0] = 0


@pytest.mark.parametrize(
    ("judge", "words"),
    [
        (is_valid, "returns False, and the rules agree"),
        (rows_are_valid, "returns True, but this board breaks a rule"),
        (lambda board: None, "returns None. Does every path"),
        (lambda board: 1, "not True or False"),
        (lambda board: board[9], "raised IndexError"),
        (endless, "so it was stopped"),
    ],
)
def test_a_judge_always_comes_back_and_cannot_change_the_board(judge, words, monkeypatch):
    pretend.short_patience(monkeypatch)
    board = examples.ABANDON_COLUMN.to_lists()
    assert words in ask_judge(judge, board)[1]
    assert Grid(board) == examples.ABANDON_COLUMN


@pytest.mark.parametrize("size", BOX_SHAPES)
def test_every_sum_that_is_shown_is_true_and_finds_its_mini_square(size):
    grid = Grid([[r * size + c for c in range(size)] for r in range(size)])
    shown = [explain_cell(grid, cell) for cell in positions(size)]
    for explanation in shown + [explain_spot(grid, n) for n in range(1, size + 1)]:
        sums = [x.split(" = ") for _, lines in explanation.parts for x in lines if " = " in x]
        assert all(eval(formula) == int(value) for _, formula, value in sums)
        top, left = (int(value) for _, _, value in sums[:2])
        assert grid[top][left] == mini_square(grid, explanation.spot)[0][0]


@pytest.mark.parametrize(
    "grid", [examples.ABANDON_ROW, examples.ABANDON_COLUMN, examples.ABANDON_MINI_SQUARE]
)
def test_walks_agree_with_the_rules(grid):
    ends = {unit: walk_unit(grid, unit).frames[-1].marks for unit in units()}
    assert {u: marks for u, marks in ends.items() if marks} == {
        fault.unit: fault.cells for fault in find_faults(grid)
    }
    assert walk_board(grid).frames[-1].counts == count_digits(grid)


def test_a_replay_is_packed_small():
    search = replay(examples.PUZZLE_2)
    assert len(zlib.decompress(search.steps)) == 5 * len(search.recording.steps)
    assert len(search.steps) < len(search.recording.steps)


def test_operations_are_counted_at_every_notch():
    explorer = explore_costs()
    ways = {way["name"]: way["costs"] for way in explorer.data["ways"]}
    assert ways["no storage"] == [[2 * n] * 6 for n in (81, 162, 324, 648)]
    assert ways["list"][0][0] == 9 * sum(range(1, 10))
    assert "<td>list</td><td>405</td>" in explorer._still_html()


def test_times_are_in_microseconds_at_every_notch(monkeypatch):
    pretend.steady_clock(monkeypatch)
    explorer = explore_costs("time")
    assert [way["costs"] for way in explorer.data["ways"]] == [[[1e6] * 6] * 4] * 4
    assert "1,000,000.0 µs" in repr(explorer)


def test_the_game_uses_a_judge_that_has_been_mended():
    names = {}
    exec("def is_valid(board): return False", names)
    game = play(examples.SMALL, names["is_valid"])
    assert game.ruling["tone"] == "bad"
    exec("def is_valid(board): return True", names)
    game.entries = [0, 4, *[0] * 14]
    assert game.ruling["tone"] == "good"


def test_running_a_games_cell_again_keeps_the_game(monkeypatch):
    def play_in(cell):
        shell = SimpleNamespace(parent_header={"metadata": {"cellId": cell}})
        monkeypatch.setattr("sudoku.display.widgets.game.get_ipython", lambda: shell)
        return play(examples.SMALL)

    play_in("first").entries = [0, 4, *[0] * 14]
    assert play_in("first").board[0][1] == 4
    assert play_in("second").board[0][1] == 0


def test_only_a_cells_latest_game_asks_a_mended_judge(monkeypatch):
    events = EventManager(None, available_events)
    shell = SimpleNamespace(parent_header={"metadata": {"cellId": "judged"}}, events=events)
    monkeypatch.setattr("sudoku.display.widgets.game.get_ipython", lambda: shell)
    names = {}
    exec("def is_valid(board): return False", names)
    games = [play(examples.SMALL, names["is_valid"]) for _ in range(3)]
    exec("def is_valid(board): return True", names)
    events.trigger("post_run_cell", None)
    assert [game.ruling["tone"] for game in games] == ["bad", "bad", "good"]
