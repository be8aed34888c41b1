from collections import Counter

import pretend
import pytest
from learner import cell

from sudoku import Evaluation, Grid, Solver, SudokuError, efficiency, evaluate, examples, is_full
from sudoku.efficiency import DATA_CHECKS, LADDER, RACE_PUZZLES, REPEAT_FINDERS, Curve, Point
from sudoku.efficiency.ladder import in_place
from sudoku.efficiency.lookups import valid_cells
from sudoku.efficiency.searches import blanks_of, partly_solved
from sudoku.errors import SearchLimitError
from sudoku.strategies import solve_in_place


@pytest.mark.parametrize("way", DATA_CHECKS)
def test_each_way_checks_data(way):
    accepted = [x for x in range(-2, 13) if DATA_CHECKS[way]([5, x], list(range(1, 10)))]
    assert accepted == list(range(1, 10))


@pytest.mark.parametrize("way", REPEAT_FINDERS)
def test_each_way_finds_repeats(way):
    lists = ([1, 2, 1], [1, 2, 2], [0, 1, 0], [])
    assert [REPEAT_FINDERS[way](values) for values in lists] == [True, True, False, False]


def test_cells_are_spread_evenly():
    assert Counter(valid_cells(81, 9)) == dict.fromkeys(range(1, 10), 9)
    assert sorted(valid_cells(50, 50)) == list(range(1, 51))


def test_counts_follow_the_formulas():
    curves = efficiency.data_check_costs("m", sizes=[9, 27, 81])
    assert curves["list"].costs == [81 * (m + 1) / 2 for m in (9, 27, 81)]
    assert curves["set"].costs == curves["no storage"].costs == [2 * 81] * 3
    assert 7 * 81 <= curves["sorted"].at(81) <= 8 * 81
    repeats = efficiency.repeat_costs(sizes=[9, 100])
    assert (repeats["pairs"].costs, repeats["set"].costs) == ([36, 4950], [18, 200])


@pytest.mark.parametrize(
    ("allowed", "found", "operations"),
    [
        (range(1, 1001), [1, 500, 1000], 8),
        (range(1000, 1, -2), [500, 1000], 8),
        (list(range(1, 1001)), [1, 500, 1000], 1 + 500 + 1000 + 1000),
    ],
)
def test_a_list_is_searched_and_a_range_is_not(allowed, found, operations):
    names = cell("def keep(cells, allowed, kept): kept += [c for c in cells if c in allowed]")
    keep, kept = names["keep"], []
    assert efficiency.count_operations(keep, [1, 500, 1000, 1001], allowed, kept) == operations
    assert kept == found


def test_slopes_show_the_growth():
    for curve in efficiency.data_check_costs("n", sizes=[81, 810]).values():
        assert curve.slope() == pytest.approx(1)
    assert Curve("", (Point.of(2, [4]), Point.of(10, [100]))).slope() == pytest.approx(2)


def test_a_point_is_the_median_and_the_range():
    assert Point.of(3, [5, 90, 1, 4, 7]) == Point(3, 5, 1, 90)


def test_timing_gives_every_repeat_and_reports_progress(monkeypatch):
    pretend.steady_clock(monkeypatch)
    assert efficiency.time_calls([list, dict], 3) == [[1, 1, 1], [1, 1, 1]]
    told = []
    curves = efficiency.repeat_costs("time", [9, 20], lambda *parts: told.append(parts))
    assert told == [(0, 2), (1, 2)]
    assert [curve.costs for curve in curves.values()] == [[1, 1], [1, 1]]


def test_brute_force_passes_the_age_of_the_universe_at_28_blanks():
    before, after = map(efficiency.brute_force_seconds, (27, 28))
    assert before < efficiency.AGE_OF_UNIVERSE < after
    assert efficiency.brute_force_seconds(81) == pytest.approx(1.97e68, rel=0.01)


def test_the_tree_holds_each_grid_with_its_verdict():
    def expected(grid):
        verdict = evaluate(grid)
        children = grid.next9_grids() if verdict == Evaluation.CONTINUE else []
        return verdict, [expected(child) for child in children]

    def drawn(node):
        return node.verdict, [drawn(child) for child in node.children]

    for grid in (examples.SMALL, examples.ABANDON_ROW, examples.SOLUTION_1, examples.NO_SOLUTION):
        assert drawn(efficiency.search_tree(grid)) == expected(grid)


def test_both_depth_curves_match_real_searches():
    board = partly_solved(examples.SMALL, 4)
    every, pruned = efficiency.grids_by_depth(board)
    never_prunes = efficiency.search_tree(
        board, lambda b: evaluate(b) if is_full(b) else Evaluation.CONTINUE
    )
    for curve, root in ((every, never_prunes), (pruned, efficiency.search_tree(board))):
        assert curve.costs == list(Counter(node.depth for node in root.walk()).values())
    assert sum(every.costs) == 341


def test_cost_by_blanks_runs_from_the_solution_to_the_puzzle():
    curve, solver = efficiency.cost_by_blanks(examples.PUZZLE_1), Solver(examples.PUZZLE_1)
    solver.solve()
    assert (curve.at(0), curve.at(5), curve.at(37)) == (1, 1 + 9 * 5, solver.steps)
    assert len(blanks_of(partly_solved(examples.PUZZLE_1, 12))) == 12


def test_the_race_has_the_steps_that_the_lesson_quotes():
    heats = efficiency.race()
    steps = {
        r.name: [None if h.gave_up else h.steps for h in heats if h.runner == r.name]
        for r in LADDER
    }
    assert max(steps.pop("engine")) < 20
    assert steps == {
        "copy nine grids": [359, None, None],
        "in place": [57, 7288, None],
        "fewest first": [44, 275, 241],
        "singles": [44, 116, 57],
        "bit sets": [44, 116, 57],
    }


def test_a_runner_gives_up_only_beyond_the_limit_and_is_then_not_timed(monkeypatch):
    pretend.steady_clock(monkeypatch)
    puzzles, runners = {"easy": RACE_PUZZLES["easy"]}, LADDER[1:2]
    (enough,), (short,) = (efficiency.race(puzzles, runners, True, limit) for limit in (57, 56))
    assert (enough.gave_up, enough.seconds.cost) == (False, 1)
    assert (short.gave_up, short.steps, short.seconds) == (True, 56, None)


def test_working_in_place_visits_the_legal_grids_that_copying_does():
    copied, written = [], []
    LADDER[0].run(examples.PUZZLE_2, copied.append)
    in_place("", solve_in_place).run(examples.PUZZLE_2, written.append)
    legal = [n for n in efficiency.tree_of(copied).walk() if n.verdict != Evaluation.ABANDON]
    assert [(n.depth, n.cell, n.digit) for n in legal] == [
        (n.depth, n.cell, n.digit) for n in efficiency.tree_of(written).walk()
    ]


@pytest.mark.parametrize(
    ("experiment", "words"),
    [
        (lambda: efficiency.data_check_costs("k"), "grow is"),
        (lambda: efficiency.data_check_costs("m", "speed"), "measure is"),
        (lambda: efficiency.repeat_costs("speed"), "measure is"),
        (lambda: efficiency.repeat_costs(sizes=[]), "sizes is"),
        (lambda: efficiency.repeat_costs(sizes=[9])["set"].at(10), "not at 10"),
        (lambda: efficiency.repeat_costs(sizes=[9])["set"].slope(), "two costs"),
        (lambda: efficiency.brute_force_seconds(5, 0), "above 0"),
        (lambda: efficiency.cost_by_blanks(examples.NO_SOLUTION), "no solution"),
        (lambda: efficiency.race([examples.SMALL]), "dict from name"),
        (lambda: efficiency.race(max_steps=0), "max_steps"),
        (lambda: efficiency.race({"ragged": Grid(["12"])}), "rows"),
    ],
)
def test_bad_input_names_its_cause(experiment, words):
    with pytest.raises(SudokuError, match=words):
        experiment()


@pytest.mark.parametrize("start", [0, 0.9995])
def test_a_quick_call_is_timed_by_a_clock_that_ticks_once_in_a_millisecond(start, monkeypatch):
    now = [start]
    monkeypatch.setattr("sudoku.efficiency.measure.clock", lambda: lambda: int(now[0]) / 1000)
    (times,) = efficiency.time_calls([lambda: now.append(now.pop() + 0.001)])
    assert all(0.5e-6 <= seconds <= 2e-6 for seconds in times)


def test_a_count_that_gives_up_has_the_solutions_that_the_solver_had():
    board = [[0] * 4] * 4
    with pytest.raises(SearchLimitError) as counting:
        efficiency.grids_by_depth(board, 500)
    with pytest.raises(SearchLimitError) as solving:
        Solver(board, max_steps=500).solve()
    assert counting.value.solutions == solving.value.solutions != []
