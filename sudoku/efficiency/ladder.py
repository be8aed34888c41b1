"""Race the ladder of solvers in `strategies.py`, by steps and by time.

A step is one digit written on a board, right or wrong. The engine reports only its guesses.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from sudoku import engine, examples, strategies
from sudoku.backtracking import Solver
from sudoku.board.steps import Step
from sudoku.efficiency.curves import OnProgress, Point
from sudoku.efficiency.measure import time_calls
from sudoku.efficiency.searches import QuickSolver
from sudoku.errors import SearchLimitError, SudokuError
from sudoku.geometry import BLANK, Board, Lists, Position
from sudoku.grid import Grid

OnStep = Callable[[Step], object]

STEP_LIMIT = 10_000
REPEATS = 3

RACE_PUZZLES = {
    "easy": examples.PUZZLE_2,
    # The 13th in data/puzzles/expert.txt.
    "hard": Grid(
        "58....1.. 42.1..5.. 1..5.39.2 ....1...7 .....5... .18.7.... ..6...29. ....29... "
        ".7..4....".split()
    ),
    # The 28th in data/puzzles/easy.txt, with its empty row moved to the top and its digits renamed
    # so that the row comes out as 987654321: the last that first-blank, 1-to-9 search will try.
    "adversarial": Grid(
        "......... .25.9.... 64....5.8 .......1. ....2.67. ..951..8. ..2.87... .7..6.1.. "
        "..42.5...".split()
    ),
}


@dataclass(frozen=True)
class Runner:
    """A solver. `run(grid, on_step)` finds one solution; with None it reports nothing."""

    name: str
    run: Callable[[Grid, OnStep | None], object]


@dataclass(frozen=True)
class Heat:
    """One solver on one puzzle. `seconds` is None if it gave up, or was not timed.

    Without `counted`, its steps could not all be seen, and `steps` says nothing.
    """

    runner: str
    puzzle: str
    steps: int
    gave_up: bool
    seconds: Point | None = None
    counted: bool = True


def watched(grid: Grid, on_step: OnStep) -> Lists:
    """The grid as lists that report what is written in them, so a solver need not report it."""
    guesses: list[tuple[Position, Any]] = []

    class Row(list[Any]):
        r = 0

        def __setitem__(self, c: Any, digit: Any) -> None:
            if type(c) is int:
                cell = self.r, c
                if guesses and guesses[-1][0] == cell:
                    on_step(Step("undone", len(guesses), *guesses.pop()))
                if digit != BLANK:
                    guesses.append((cell, digit))
                    on_step(Step("placed", len(guesses), cell, digit))
            super().__setitem__(c, digit)

    rows = [Row(row) for row in grid]
    for r, row in enumerate(rows):
        row.r = r
    return list(rows)


def in_place(name: str, solver: Callable[[Lists], object]) -> Runner:
    """A runner for a function that writes each guess in the very board that it is given."""
    return Runner(name, lambda grid, see: solver(watched(grid, see) if see else grid.to_lists()))


def _copy_nine_grids(grid: Grid, on_step: OnStep | None) -> None:
    """A run that is timed has no `on_step`, and has to be the lessons' own solver."""
    solver = QuickSolver if on_step else Solver
    solver(grid, max_solutions=1, max_steps=None, on_step=on_step).solve()


LADDER = (
    Runner("copy nine grids", _copy_nine_grids),
    in_place("in place", strategies.solve_in_place),
    in_place("fewest first", strategies.solve_fewest_first),
    in_place("singles", strategies.solve_with_singles),
    in_place("bit sets", strategies.solve_with_bits),
    Runner("engine", lambda grid, see: engine.solutions(grid, 1, on_step=see)),
)


@lru_cache(maxsize=256)  # counts repeat exactly, and giving up is the slowest part of a race
def count_steps(runner: Runner, grid: Grid, max_steps: int) -> tuple[int, bool]:
    """The steps taken, and whether the runner gave up."""
    placed = 0

    def count(step: Step) -> None:
        nonlocal placed
        if step.kind == "placed":
            if placed == max_steps:
                raise SearchLimitError(placed)
            placed += 1

    try:
        runner.run(grid, count)
    except SearchLimitError:
        return placed, True
    return placed, False


def time_runs(runners: Iterable[Runner], grid: Grid) -> list[Point]:
    """The seconds that each takes, unwatched. Each must be known to finish."""
    calls = [partial(runner.run, grid, None) for runner in runners]
    return [Point.of(1, times) for times in time_calls(calls, REPEATS)]


def race(
    puzzles: Mapping[str, Board] = RACE_PUZZLES,
    runners: Iterable[Runner] = LADDER,
    timed: bool = False,
    max_steps: int = STEP_LIMIT,
    on_progress: OnProgress | None = None,
) -> list[Heat]:
    """Every runner on every puzzle. One that has not finished after `max_steps` gives up."""
    if type(max_steps) is not int or max_steps < 1:
        raise SudokuError(f"max_steps is a whole number from 1 up, not {max_steps!r}.")
    if not isinstance(puzzles, Mapping) or not puzzles:
        raise SudokuError('puzzles is a dict from name to board, such as {"mine": board}.')
    runners, heats = list(runners), list[Heat]()
    for name, board in puzzles.items():
        grid, counts = Grid(board), dict[Runner, tuple[int, bool]]()
        for runner in runners:
            if on_progress:
                on_progress(len(heats) + len(counts), len(puzzles) * len(runners))
            counts[runner] = count_steps(runner, grid, max_steps)
        finishers = [runner for runner in runners if timed and not counts[runner][1]]
        seconds = dict(zip(finishers, time_runs(finishers, grid), strict=True))
        heats += [Heat(r.name, name, *counts[r], seconds.get(r)) for r in runners]
    return heats
