"""The cost of brute force, and what pruning saves."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from sudoku import efficiency, examples
from sudoku.display.plots.canvas import GREY, INK, YOURS, Figure, Plot, drawn
from sudoku.display.plots.lines import LineEnd, draw_curves, label_ends, new_axes
from sudoku.display.plots.numerals import counted, number
from sudoku.display.plots.yours import CannotPlot, GuardedFunction, silence, stops_at
from sudoku.display.watching import WatchedSearch
from sudoku.efficiency import AGE_OF_UNIVERSE, Curve, Point
from sudoku.efficiency.measure import Function, repeatable
from sudoku.efficiency.searches import MAX_GRIDS, YEAR, blanks_of, grids_evaluated, partly_solved
from sudoku.engine import solutions
from sudoku.errors import SearchLimitError, SudokuError
from sudoku.geometry import Board
from sudoku.grid import Grid
from sudoku.running.kernel import only_shows

WATCHED_GRIDS = 20_000
FOLLOWED_GRIDS = 1_000  # watching a learner's search slows it, so larger ones are left out
_LANDMARKS = {"a second": 1, "a year": YEAR, "age of the universe": AGE_OF_UNIVERSE}


@only_shows
def plot_brute_force(
    board: Board = examples.CLASSIC, grids_per_second: float = 1e9, yours: Function | None = None
) -> Plot:
    """The time to try every filling, against the number of blanks, beside the universe's age.

    The board's own number of blanks is marked. `yours` is a function that judges one 9x9 board,
    such as `evaluate` or `is_valid`: it is timed, and gets a line at its own speed.
    """
    size, blanks = len(Grid(board)), len(blanks_of(board))
    most = max(blanks, min(size * size, 81))

    def curve(label: str, rate: float) -> Curve:
        seconds = [efficiency.brute_force_seconds(b, rate, size) for b in range(most + 1)]
        return Curve(label, tuple(Point.of(b, [time]) for b, time in enumerate(seconds)))

    speed = "a billion" if grids_per_second == 1e9 else number(grids_per_second)
    curves = [curve(f"{speed} a second", grids_per_second)]
    seconds = curves[0].at(blanks)
    title = f"Brute force on {counted(blanks, 'blank')} would take {_span(seconds)}"
    facts = [f"{counted(size**blanks, 'grid')} to try, at {speed} each second"]
    beyond = [point.size for point in curves[0].points if point.cost > AGE_OF_UNIVERSE]
    if beyond:
        facts.append(f"From {beyond[0]} blanks on, it takes longer than the age of the universe")
    note = ""
    if yours is not None:
        try:
            rate = _grids_per_second(GuardedFunction(yours))
            curves.append(curve(YOURS, rate))
            facts.append(f"Yours judges {rate:,.0f} grids a second")
        except CannotPlot as reason:
            note = str(reason)

    def draw() -> Figure:
        figure, axes = new_axes(title, "blanks on the board", "seconds to try every grid")
        ends = draw_curves(axes, curves)
        for name, level in _LANDMARKS.items():
            axes.axhline(level, color=GREY, linestyle=":")
            ends.append(LineEnd(name, most, level))
        axes.plot(blanks, seconds, "o", color=INK, markersize=11)
        axes.annotate(
            f"this board: {number(seconds)} seconds",
            (blanks, seconds),
            xytext=(-16, 16) if blanks > most * 0.7 else (12, -12),
            textcoords="offset points",
            ha="right" if blanks > most * 0.7 else "left",
        )
        axes.set_xlim(0, most)
        axes.grid(False)
        label_ends(axes, ends)
        return figure

    return Plot(title, tuple(facts), note, curves, drawn(draw))


def _span(seconds: float) -> str:
    if seconds > 2 * AGE_OF_UNIVERSE:
        return f"{number(seconds / AGE_OF_UNIVERSE)} times the age of the universe"
    lengths = {"year": YEAR, "day": 86_400, "hour": 3_600, "second": 1}
    unit = next((unit for unit, length in lengths.items() if seconds >= length), "second")
    return counted(seconds / lengths[unit], unit)


def _grids_per_second(guarded: GuardedFunction) -> float:
    board = examples.CLASSIC_SOLUTION
    if guarded.run(partial(guarded.function, board.to_lists())) is None:
        raise guarded.fault("returned None")
    with silence():
        (times,) = efficiency.time_calls([repeatable(guarded.function, board.to_lists())])
    return 1 / Point.of(1, times).cost


@only_shows
def plot_grids_by_depth(
    board: Board = examples.PUZZLE_2, yours: Function | None = None, max_steps: int = MAX_GRIDS
) -> Plot:
    """The grids that a search for every solution visits at each depth, with pruning and without.

    `yours` is a `solve_recurse(board, solutions)`, whose grids are counted as `replay` counts them.
    It can be followed through 20,000 grids.
    """
    with _within_limit():
        every, pruned = efficiency.grids_by_depth(board, max_steps)
    curves, note = [every, pruned], ""
    visited, possible = sum(pruned.costs), sum(every.costs)
    if yours is not None:
        try:
            depths = _follow(GuardedFunction(yours), Grid(board))
            curves.append(Curve(YOURS, tuple(Point.of(d, [n]) for d, n in sorted(depths.items()))))
        except CannotPlot as reason:
            note = str(reason)

    title = f"With pruning the search visits {counted(visited, 'grid')}, out of {number(possible)}"
    facts = []
    for curve in curves:
        widest = max(curve.points, key=lambda point: point.cost)
        facts.append(
            f"{curve.label.capitalize()}: {counted(sum(curve.costs), 'grid')} in all, and most at "
            f"depth {widest.size}, which has {number(widest.cost)}"
        )
    figure = drawn(partial(_draw, curves, title, "depth (blanks filled in)", "grids at that depth"))
    return Plot(title, tuple(facts), note, curves, figure)


@only_shows
def plot_cost_by_blanks(
    puzzle: Board = examples.PUZZLE_3, yours: Function | None = None, max_steps: int = MAX_GRIDS
) -> Plot:
    """The grids that backtracking evaluates, as a solved board is erased back to the puzzle.

    The blanks are opened in five different orders: the line is the median, and the band runs from
    the least to the greatest. `yours` is a `solve_recurse(board, solutions)`, which is run on the
    median boards for as long as they are small.
    """
    trials = 5
    with _within_limit():
        search = efficiency.cost_by_blanks(puzzle, trials, max_steps)
    most, size = search.sizes[-1], len(puzzle)
    brute = Curve("brute force", tuple(Point.of(b, [size**b]) for b in range(most + 1)))
    points, note = [], ""
    if yours is not None:
        try:
            guarded = GuardedFunction(yours)
            for point in (p for p in search.points if p.cost <= FOLLOWED_GRIDS):
                boards = [partly_solved(puzzle, point.size, seed) for seed in range(trials)]
                median = next(b for b in boards if grids_evaluated(b, max_steps) == point.cost)
                depths = _follow(guarded, median)
                points.append(Point.of(point.size, [depths.total()]))
        except CannotPlot as reason:
            if reason.too_long and len(points) > 1:
                note = stops_at(points[-1].size)
            else:
                points, note = [], str(reason)
    curves = [brute, search, *([Curve(YOURS, tuple(points))] if points else [])]

    half = search.points[len(search.points) // 2]
    title = (
        f"Backtracking needs {counted(half.cost, 'grid')} for {counted(half.size, 'blank')}, "
        f"and {number(search.at(most))} for {most}"
    )
    facts = [f"Brute force: {counted(brute.at(most), 'grid')} at {counted(most, 'blank')}"]
    for curve in curves[1:]:
        costs = ", ".join(f"{number(p.cost)} at {p.size}" for p in curve.points)
        facts.append(f"{curve.label.capitalize()}, grids at each number of blanks: {costs}")
    across = f"blanks (median and range of {trials} boards)"
    figure = drawn(partial(_draw, curves, title, across, "grids evaluated"))
    return Plot(title, tuple(facts), note, curves, figure)


def _draw(curves: list[Curve], title: str, across: str, up: str) -> Figure:
    """The first curve may leave by the top, since showing all of it would flatten the others."""
    figure, axes = new_axes(title, across, up)
    brute, *others = curves
    top = 300 * max(point.high for curve in others for point in curve.points)
    ends = draw_curves(axes, curves)
    if brute.costs[-1] > 30 * top:
        axes.set_ylim(0.6, top)
        last = max(point.size for point in brute.points if point.cost <= top)
        text = f"{brute.label}: rises to {number(brute.costs[-1])}"
        ends[0] = LineEnd(text, last + 0.5, top / 2, ends[0].colour)
    if ends[-1].is_yours and ends[-1].x < ends[1].x:
        ends[-1] = replace(ends[-1], text=f"{YOURS} (followed this far)")
    axes.locator_params("x", integer=True, steps=[1, 2, 5, 10])
    label_ends(axes, ends)
    return figure


def _follow(guarded: GuardedFunction, grid: Grid) -> Counter[int]:
    """The grids that a learner's `solve_recurse` tries at each depth, if its result is right."""
    found: list[Any] = []
    seen = WatchedSearch(grid, guarded.function, WATCHED_GRIDS, found)
    if seen.outcome.stopped == "limit":
        raise guarded.fault(f"tried over {WATCHED_GRIDS:,} grids, too many to watch", True)
    if not seen.outcome.returned:
        raise guarded.fault(seen.why_stopped, seen.outcome.stopped == "time")
    right = [seen.cells_of(solution) for solution in solutions(grid, None)]
    if len(found) != len(right):
        raise guarded.fault(
            f"collected {counted(len(found), 'item')}, not {counted(len(right), 'solution')}"
        )
    if set(map(seen.cells_of, found)) != set(right):
        raise guarded.fault("collected a board that is not a solution")
    if seen.unseen:
        raise guarded.fault(f"cannot be counted: {seen.unseen}")
    return Counter(tried.guess.depth for tried in seen.trail.grids)


@contextmanager
def _within_limit() -> Iterator[None]:
    try:
        yield
    except SearchLimitError as error:
        raise SudokuError(
            f"The search gave up after {error.steps:,} grids, so there is no whole search to plot. "
            "Use a board with more givens, or pass a larger max_steps."
        ) from None
