"""The check, the grader, the replay and the plots, against each solver's own count."""

from ast import literal_eval
from collections import Counter

import pretend
import pytest
import solver_bank as bank
import verifier
from learner import cell, checked

from sudoku import Grid, SearchLimitError, Solver, examples
from sudoku.classroom.grading import grade_file
from sudoku.display import plots
from sudoku.display.recording import record
from sudoku.display.widgets import replay
from sudoku.efficiency.searches import QuickSolver, partly_solved

EASY = {"easy": examples.PUZZLE_2}
NEARLY = partly_solved(examples.CLASSIC, 6)
SOLUTION = examples.CLASSIC_SOLUTION.to_lists()
repeat, exhaustive = pytest.mark.repeat, pytest.mark.exhaustive
# One or two of each kind. A check is slow, so the others are checked only with `-m exhaustive`.
CHECKED = {"spare copy, back by cell", "a stack", "a class", "a flat list", "one board"}
CHECKED |= {"never undoes", "never copies back", "keeps no copy", "collects None", "a queue"}
CHECKED |= {"undo after success", "a generator", "a decorator", "a wrapper", "a default list"}
GRADED = {"a stack", "a class", "a generator", "a decorator", "a default list"}


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    pretend.no_matplotlib(monkeypatch)
    pretend.steady_clock(monkeypatch)


def own_count(name, puzzle):
    """The boards that a solver says it tried, in a run that nothing watches."""
    solver, tried = bank.load(name)
    solver(puzzle.to_lists(), *([[]] if name in bank.COLLECTING else []))
    return list(map(literal_eval, tried))


def shown(recording, kind):
    steps = enumerate(recording.steps, start=1)
    return [recording.board_after(n) for n, step in steps if step.kind == kind]


def in_ci(names, *marks):
    return [pytest.param(n, marks=marks if n in names else exhaustive) for n in bank.ALL]


@pytest.mark.parametrize("name", in_ci(CHECKED))
def test_the_check_passes_the_right_ones(name):
    status = checked(bank.exercise_of(name), bank.source(name)).status
    expected = "partial" if name in bank.PARTIAL else "passed"
    assert status == ("failed" if name in bank.WRONG else expected)


@pytest.mark.parametrize("name", in_ci(GRADED, repeat))
def test_the_grader_agrees_with_the_check(name, tmp_path):
    (path := tmp_path / "answers.py").write_text(bank.source(name), encoding="utf-8")
    grade = grade_file(path, "12" if name in bank.IN_PLACE else "10")
    (result,) = (result for result in grade.results if result.name == bank.exercise_of(name))
    assert result.score == checked(bank.exercise_of(name), bank.source(name)).score


@pytest.mark.parametrize("name", [name for name in bank.IN_PLACE if name not in bank.HIDDEN])
@pytest.mark.parametrize(
    "puzzle", [examples.PUZZLE_2, pytest.param(examples.NO_SOLUTION, marks=repeat)]
)
def test_the_replay_shows_the_boards_that_were_written(name, puzzle):
    recording = record(puzzle, bank.load(name)[0])
    assert shown(recording, "placed") == own_count(name, puzzle)
    bank.load(name)[0](left := puzzle.to_lists())
    assert recording.end == Grid(left)


@pytest.mark.parametrize("name", sorted({*bank.COLLECTING, *bank.FIRST} - bank.HIDDEN))
def test_the_replay_shows_the_boards_that_were_searched(name):
    recording, tried = record(NEARLY, bank.load(name)[0]), own_count(name, NEARLY)
    assert recording.whole and shown(recording, "placed") == tried
    assert SOLUTION not in shown(recording, "abandoned")
    if name not in bank.WRONG:
        assert shown(recording, "abandoned") == [b for b in tried if not verifier.legal(b)]
        assert shown(recording, "accepted") == [b for b in tried if b == SOLUTION]


@pytest.mark.parametrize("is_done", ["evaluate(board) == Evaluation.ACCEPT", "is_solved(board)"])
def test_a_search_that_evaluates_children_first_is_shown_by_its_calls(is_done):
    names = cell(f"""
        from sudoku import Evaluation, evaluate, is_solved, next9_grids
        tried = []
        def solve_recurse(board, solutions):
            tried.append(board)
            if {is_done}:
                return solutions.append(board)
            for child in [c for c in next9_grids(board) if evaluate(c) != Evaluation.ABANDON]:
                solve_recurse(child, solutions)
    """)
    recording = record(NEARLY, names["solve_recurse"])
    assert recording.grids == len(names["tried"]) == 7 and "called with" in recording.note


def test_rows_that_are_added_to_the_list_are_not_grids():
    recording = record(NEARLY, bank.load("adds the rows")[0])
    assert recording.grids == 55
    assert "0 boards in the list that it was given, and 9 other values" in recording.ending


@pytest.mark.parametrize(
    "name", ["a default list", "a default of None", "a decorator with no name"]
)
def test_solve_recurse_is_given_its_list_whatever_its_parameters(name):
    recording = record(NEARLY, bank.load(name)[0])
    assert recording.steps == record(NEARLY).steps
    assert "returned, with 1 board in the list" in recording.ending


@pytest.mark.parametrize(
    "name", ["all nine digits", "a stack", "a flat list", "never undoes", "never copies back"]
)
def test_the_race_has_a_solvers_own_count_or_none(name):
    plot = plots.plot_race(rungs=1, yours=bank.load(name)[0], puzzles=EASY)
    if name in bank.WRONG:
        assert len(plot.data) == 1 and "goes on without it" in plot.note
    elif name in bank.HIDDEN:
        assert plot.facts[-1] == "yours: easy not counted" and "cannot be counted" in plot.note
    else:
        assert plot.facts[-1] == f"yours: easy {len(own_count(name, examples.PUZZLE_2))}"
        assert plot.note == ""


@pytest.mark.parametrize(
    "extra", ["", pytest.param(bank.SLOW_CANDIDATES, marks=exhaustive)], ids=["quick", "slow"]
)
def test_fewest_first_has_the_lessons_figures(extra):
    names = cell(bank.source("fewest first") + extra)
    plot = plots.plot_race(rungs=1, yours=names["solve_in_place"], max_steps=300)
    assert [heat.steps for heat in plot.data if heat.runner == "yours"] == [44, 275, 241]


@pytest.mark.parametrize("name", sorted(bank.HIDDEN))
def test_a_hidden_search_gets_no_count(name):
    widget = replay(examples.PUZZLE_2 if name in bank.IN_PLACE else NEARLY, bank.load(name)[0])
    assert not widget.recording.steps and "tried" not in repr(widget)
    assert " returned" in repr(widget) and "The search cannot be shown" in repr(widget)


def test_the_race_says_when_it_counts_grids_and_not_digits():
    names = cell(
        bank.source("returning")
        + "def solve_in_place(board):\n    board[:] = first_solution(board)\n    return True"
    )
    plot = plots.plot_race(rungs=1, yours=names["solve_in_place"], puzzles={"nearly": NEARLY})
    assert plot.data[-1].steps == len(own_count("returning", NEARLY))
    assert "Each grid is a board that was passed to evaluate" in plot.note


def test_a_hidden_search_can_be_timed():
    assert plots.plot_race("time", 1, bank.load("a flat list")[0], EASY).data[-1].seconds.cost == 1


# The test tells a grid's depth by its blanks, which guesses that are never erased would spoil.
@pytest.mark.parametrize("name", [name for name in bank.COLLECTING if "never erased" not in name])
def test_the_plot_by_depth_has_a_solvers_own_count_or_none(name):
    plot = plots.plot_grids_by_depth(NEARLY, bank.load(name)[0])
    if name in bank.HIDDEN | (bank.WRONG - {"stops at the first"}):  # NEARLY has only one
        assert len(plot.data) == 2 and "goes on without it" in plot.note
    else:
        depths = Counter(6 - sum(board, []).count(0) for board in own_count(name, NEARLY))
        assert plot.data[-1].costs == [1, *(depths[depth] for depth in range(1, 7))]


def test_erasing_after_success_is_shown():
    widget = replay(NEARLY, bank.load("undo after success")[0])
    assert [step.kind for step in widget.recording.steps[-7:]] == ["placed", *["undone"] * 6]
    assert "left the board with 6 blanks" in repr(widget) and "As it was left" in repr(widget)


def test_none_is_not_counted_as_a_board():
    ending = record(NEARLY, bank.load("collects None")[0]).ending
    assert "1 board in the list that it was given, and 54 other values, such as None" in ending


@pytest.mark.parametrize(
    "grid",
    [examples.SMALL, examples.TWO_SOLUTIONS, examples.ABANDON_ROW, examples.SOLUTION_1, NEARLY],
)
@pytest.mark.parametrize(("limit", "wanted"), [(10_000, None), (10_000, 1), (53, None), (1, None)])
def test_the_quick_steps_are_the_solvers(grid, limit, wanted):
    def run(kind):
        steps = []
        try:
            return steps, kind(grid, wanted, limit, steps.append).solve()
        except SearchLimitError as error:
            return steps, error.args

    assert run(QuickSolver) == run(Solver)
