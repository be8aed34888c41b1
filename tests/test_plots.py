import re
import subprocess
import sys
from base64 import b64decode
from functools import partial
from html import escape

import pretend
import pytest
from learner import cell

from sudoku import SudokuError, evaluate, examples, solve_in_place, solve_recurse
from sudoku.display import beyond, plots
from sudoku.display.plots import yours as trials
from sudoku.display.plots.givens import plot_givens
from sudoku.display.plots.numerals import duration, number
from sudoku.display.sheet import sheet

EASY = {"easy": examples.PUZZLE_2}

# Each plot, made small.
PLOTS = {
    "brute force": plots.plot_brute_force,
    "tree": plots.plot_search_tree,
    "depth": partial(plots.plot_grids_by_depth, examples.SMALL),
    "blanks": partial(plots.plot_cost_by_blanks, examples.SMALL),
    "data": partial(plots.plot_data_checks, sizes=[9, 27]),
    "repeats": partial(plots.plot_repeat_finding, sizes=[9, 27]),
    "race": partial(plots.plot_race, rungs=2, puzzles=EASY, max_steps=400),
}


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    pretend.steady_clock(monkeypatch)


@pytest.fixture
def no_picture(monkeypatch):
    pretend.no_matplotlib(monkeypatch)


def curves(plot):
    """The costs in a plot's data, by label and then by size."""
    found = plot.data.values() if isinstance(plot.data, dict) else plot.data
    return {curve.label: dict(zip(curve.sizes, curve.costs, strict=True)) for curve in found}


def lines(plot):
    """What is really on the axes, by label."""
    return {
        line.get_label(): dict(zip(*line.get_data(), strict=True))
        for line in plot.figure.axes[0].lines
    }


def texts(plot):
    return [text.get_text() for axes in plot.figure.axes for text in axes.texts]


def test_brute_force():
    plot = plots.plot_brute_force(yours=evaluate)
    assert plot.title.endswith("51 blanks would take 1.1 × 10²² times the age of the universe")
    assert lines(plot)["a billion a second"][51] == 9**51 / 1e9
    assert lines(plot)["yours"][3] == 9**3  # at one grid a second
    assert "age of the universe" in texts(plot)


def test_brute_force_at_another_speed(no_picture):
    assert plots.plot_brute_force(examples.SMALL, 4**9).title.endswith("would take 4 seconds")


def test_the_tree_draws_each_grid_apart():
    plot = plots.plot_search_tree()
    assert plot.title == "The search evaluates 53 grids, abandons 39 and accepts 1"
    marks = {line.get_label(): line.get_xydata().tolist() for line in plot.figure.axes[0].lines}
    assert [len(marks[name]) for name in ("CONTINUE", "ABANDON", "ACCEPT")] == [13, 39, 1]
    places = {(round(x), y) for name in ("CONTINUE", "ABANDON", "ACCEPT") for x, y in marks[name]}
    assert len(places) > 50


def test_the_tree_follows_a_learners_verdicts(no_picture):
    names = cell("from sudoku import Evaluation\ndef evaluate(board): return Evaluation.ABANDON")
    plot = plots.plot_search_tree(yours=names["evaluate"])
    assert "evaluates 1 grid, abandons 1" in plot.title and "differs" in plot.note
    assert plots.plot_search_tree(yours=evaluate).note == ""


def test_grids_by_depth():
    plot = plots.plot_grids_by_depth(examples.SMALL, yours=solve_recurse)
    drawn = lines(plot)
    assert sum(drawn["with pruning"].values()) == 53 and "visits 53 grids" in plot.title
    assert drawn["without pruning"][5] == 4**5
    assert drawn["yours"] == drawn["with pruning"]


def test_cost_by_blanks_counts_a_learners_recursive_helper():
    names = cell("""
        from sudoku import Evaluation, evaluate, is_full, next9_grids
        def explore(board):
            if evaluate(board) == Evaluation.ABANDON:
                return []
            if is_full(board):
                return [board]
            return [found for child in next9_grids(board) for found in explore(child)]
        def solve_recurse(board, solutions):
            solutions.extend(explore(board))
    """)
    plot = plots.plot_cost_by_blanks(examples.SMALL, yours=names["solve_recurse"])
    drawn = lines(plot)
    assert drawn["backtracking"][10] == 53 and plot.title.endswith("and 53 for 10")
    assert drawn["yours"] == drawn["backtracking"]
    assert drawn["brute force"][10] == 4**10


def test_data_checks():
    names = cell(
        "def twice(cells, allowed): return all(c in allowed and c in allowed for c in cells)"
    )
    plot = plots.plot_data_checks(sizes=[9, 81], yours=names["twice"])
    drawn = lines(plot)
    assert (drawn["list"], drawn["set"], drawn["yours"]) == (
        {9: 5, 81: 41},
        {9: 2, 81: 2},
        {9: 10, 81: 82},
    )
    assert plot.title == "At m = 81, the list needs 20.5 times as many operations as the set"
    assert {" Sudoku: m = 9", "slope 1: O(m)", "sorted", "no storage"} <= set(texts(plot))


def test_every_way_grows_with_the_number_of_cells(no_picture):
    by_n = plots.plot_data_checks("n", sizes=[81, 810])
    assert by_n.title == "With 10 times the cells, all four ways need 10 times the operations"


def test_a_timed_title_compares_the_medians_at_the_largest_size(monkeypatch):
    def time_calls(calls):
        (size,) = {len(call.args[0]) for call in calls}
        return {9: [[3, 3, 3], [1, 1, 1]], 50: [[11, 12, 40], [0.5, 0.1, 0.6]]}[size]

    monkeypatch.setattr("sudoku.efficiency.measure.time_calls", time_calls)
    plot = plots.plot_repeat_finding("time", sizes=[9, 50])
    assert plot.title == "On 50 values, comparing pairs takes 24 times as long as the set"
    assert (lines(plot)["pairs"], lines(plot)["set"]) == ({9: 3, 50: 12}, {9: 1, 50: 0.5})


def test_a_slow_function_is_drawn_as_far_as_it_got(monkeypatch):
    pretend.short_patience(monkeypatch)
    names = cell("""
        def slow(values):
            while len(values) > 20:
                pass
            return len(set(values)) < len(values)
    """)
    plot = plots.plot_repeat_finding(sizes=[9, 20, 50], yours=names["slow"])
    assert list(lines(plot)["yours"]) == [9, 20]
    assert "stops at 20" in plot.note


def test_the_race_draws_steps_and_giving_up():
    plot = plots.plot_race(rungs=3, puzzles=EASY, max_steps=100, yours=solve_in_place)
    assert texts(plot) == ["gave up", "57", "44", "57"]
    bars = plot.figure.axes[0].patches
    assert [bool(bar.get_hatch()) for bar in bars] == [True, False, False, False]
    assert [bar.get_x() + bar.get_width() for bar in bars] == pytest.approx([100, 57, 44, 57])
    assert "gives up on 1 of 1 puzzle; “fewest first” needs at most 44 steps" in plot.title


def test_a_solver_that_gives_up_is_not_timed(no_picture):
    heats = plots.plot_race("time", 1, solve_in_place, EASY, 50).data
    assert [(heat.gave_up, heat.seconds) for heat in heats] == [(True, None)] * 2


def test_the_timed_race_compares_the_search_of_most_steps_with_the_top_rung(monkeypatch):
    seconds = [[6], [9], [4]]  # the second rung is the slowest here, but the first has most steps
    monkeypatch.setattr("sudoku.efficiency.ladder.time_calls", lambda calls, repeats: seconds)
    plot = plots.plot_race("time", 3, puzzles=EASY)
    assert plot.title == (
        "On the easy puzzle, “copy nine grids” takes 1.5 times as long as “fewest first”"
    )
    assert texts(plot) == ["6 s", "9 s", "4 s"]


def test_a_plot_shows_as_a_picture_with_a_text_alternative():
    plot = plots.plot_grids_by_depth(examples.SMALL_SOLUTION)
    bundle, _ = plot._repr_mimebundle_()
    assert b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert bundle["text/plain"].startswith("With pruning the search visits 1 grid, out of 1\n")
    assert bundle["text/html"].startswith('<img alt="With pruning the search visits 1 grid')


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "Your mine is not written yet"),
        ("return helper()", "Your helper is not written yet"),
        ("\n    while True: pass", "was stopped"),
        ("return mine(*args)", "hundreds of calls deep"),
        ("print('noise'); return 1 / 0", "raised ZeroDivisionError"),
        ("input()", "called input()"),
        ("print('noise')", "goes on without it"),
    ],
)
def test_a_broken_function_gets_a_note(name, body, words, no_picture, monkeypatch, capsys):
    pretend.short_patience(monkeypatch)
    plot = PLOTS[name](yours=cell(f"def helper(): ...\ndef mine(*args): {body}")["mine"])
    assert words in plot.note and plot.note in repr(plot)
    if name == "race":  # an endless solver keeps its row, with no count
        assert not any(heat.runner == "yours" and heat.counted for heat in plot.data)
    else:
        assert plot.data == PLOTS[name]().data
    assert capsys.readouterr().out == ""


def test_slow_lines_are_stopped_by_time(monkeypatch):
    monkeypatch.setattr(trials, "MAX_SECONDS", 0)
    mine = cell("def mine():\n    while True:\n        sum(range(50_000))")["mine"]
    with pytest.raises(trials.CannotPlot, match="too much processor time"):
        trials.GuardedFunction(mine).run(mine)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("all(cell in set(allowed) for cell in cells)", "again and again"),
        ("all(str(cell) in map(str, allowed) for cell in cells)", "cannot be counted"),
    ],
)
def test_work_that_the_count_would_miss_gets_no_line(body, words, no_picture):
    plot = PLOTS["data"](yours=cell(f"def mine(cells, allowed): return {body}")["mine"])
    assert words in plot.note and "yours" not in curves(plot)


def test_a_range_made_of_the_ends_costs_what_no_storage_does(no_picture):
    names = cell("def mine(cells, ok): return all(c in range(ok[0], ok[-1] + 1) for c in cells)")
    costs = curves(plots.plot_data_checks("n", yours=names["mine"], sizes=[81, 162]))
    assert costs["yours"] == costs["no storage"] == {81: 162, 162: 324}


def test_a_function_that_empties_its_list_is_timed_on_full_ones(no_picture):
    names = cell("""
        lengths = set()
        def mine(values):
            lengths.add(len(values))
            repeats = len(set(values)) < len(values)
            values.clear()
            return repeats
    """)
    assert "yours" in curves(plots.plot_repeat_finding("time", names["mine"], [9, 20]))
    assert 0 not in names["lengths"]


def test_importing_the_pictures_and_widgets_does_not_load_matplotlib():
    names = ("plots.givens", "beyond", "sheet", "widgets")
    modules = ", ".join(f"sudoku.display.{name}" for name in names)
    code = f"import sys, {modules}; sys.exit('matplotlib' in sys.modules or 'PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


WEEK = {"rooms": 1, "exams": [("Art", {1}), ("Law", {1})]}
OTHERS = {
    "growth": lambda: plots.plot_growth(lambda n: 1 / 0, int),
    "givens": lambda: plot_givens({"easy": [30, 32]}),
    "queens": lambda: beyond.plot_queens(4, [[0, 1]]),
    "map": lambda: beyond.plot_map(["01"], [["red", "red"]]),
    "timetable": lambda: beyond.plot_timetable(WEEK, ["Mon"], [["Mon", "Mon"]]),
    "sheet": lambda: sheet([examples.PUZZLE_1]),
}


@pytest.mark.parametrize("name", [*PLOTS, *OTHERS])
def test_without_matplotlib_the_figures_are_a_table(name, no_picture):
    plot = (PLOTS | OTHERS)[name]()
    bundle, _ = plot._repr_mimebundle_()
    assert set(bundle) == {"text/html", "text/plain"}
    assert all("Matplotlib cannot be imported" in text for text in bundle.values())
    assert f">{escape(re.split(': |; ', plot.facts[-1])[-1])}</td>" in bundle["text/html"]


def test_a_note_stays_text(no_picture):
    plot = plots.plot_brute_force(yours="<script>")
    html = plot._repr_mimebundle_()[0]["text/html"]
    assert "not a function" in html and "<script>" not in html


@pytest.mark.parametrize(
    "body", ["bool(board)", "not board.clear()", "not board.__init__(SOLUTION_1.to_lists())"]
)
def test_a_solver_that_only_claims_success_is_left_out(body, no_picture):
    names = cell(f"from sudoku.examples import SOLUTION_1\ndef mine(board): return {body}")
    assert "did not leave it solved" in PLOTS["race"](yours=names["mine"]).note


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: plots.plot_search_tree(examples.CLASSIC), "too many to draw"),
        (lambda: plots.plot_grids_by_depth(examples.EMPTY, max_steps=50), "gave up after 50"),
        (lambda: plots.plot_race("speed"), "measure is"),
        (lambda: plots.plot_race(rungs=7), "1 to 6"),
    ],
)
def test_bad_input_names_its_cause(draw, words):
    with pytest.raises(SudokuError, match=words):
        draw()


@pytest.mark.parametrize(
    "draw", [plots.plot_brute_force, plots.plot_search_tree, plots.plot_cost_by_blanks]
)
def test_a_board_with_no_blanks_can_be_drawn(draw):
    plot = draw(examples.SMALL_SOLUTION)
    assert plot.figure and "1 grid" in repr(plot)


def test_numbers_and_times_are_written_for_people():
    values = (0, 4.444, 99.96, 41_680, 1e7, 9**51, 1e-9)
    assert list(map(number, values)) == ["0", "4.44", "100", "41,680", "10⁷", "4.6 × 10⁴⁸", "10⁻⁹"]
    assert list(map(duration, (8.2e-8, 1.5e-6, 0.25, 3))) == ["82 ns", "1.5 µs", "250 ms", "3 s"]


def test_a_search_that_goes_wrong_on_a_later_board_gets_no_line(no_picture):
    names = cell("def lazy(board, found): found.extend([board] if all(map(all, board)) else [])")
    plot = PLOTS["blanks"](yours=names["lazy"])
    assert "collected 0 items, not 1 solution" in plot.note
    assert "yours" not in curves(plot)


def test_the_set_has_one_colour_in_every_plot_and_shares_it_with_no_other_line():
    of_the_set = set()
    for name in ("data", "repeats"):
        colours = {one.get_label(): one.get_color() for one in PLOTS[name]().figure.axes[0].lines}
        of_the_set.add(colours.pop("set"))
        assert of_the_set.isdisjoint(colours.values())
    assert len(of_the_set) == 1
