"""The ladder of solvers, raced."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any, Literal

from sudoku.display.plots import canvas
from sudoku.display.plots.canvas import BLUE, INK, PURPLE, RED, YOURS, Axes, Figure, Plot, drawn
from sudoku.display.plots.numerals import counted, duration, number
from sudoku.display.plots.yours import CannotPlot, GuardedFunction, silence
from sudoku.display.watching import WatchedSearch
from sudoku.efficiency import ladder
from sudoku.efficiency.ladder import LADDER, RACE_PUZZLES, STEP_LIMIT, Heat
from sudoku.engine import solve
from sudoku.errors import SudokuError
from sudoku.geometry import Board
from sudoku.grid import Grid
from sudoku.rules import is_solved
from sudoku.running.kernel import only_shows
from sudoku.running.stops import TOO_LONG

ENGINE = LADDER[-1].name


@only_shows
def plot_race(
    measure: Literal["steps", "time"] = "steps",
    rungs: int = len(LADDER),
    yours: Callable[..., Any] | None = None,
    puzzles: Mapping[str, Board] = RACE_PUZZLES,
    max_steps: int = STEP_LIMIT,
) -> Plot:
    """The first `rungs` solvers of the ladder, on an easy, a hard and an adversarial puzzle.

    A step is one digit written, and a solver that needs over `max_steps` is drawn as "gave up".
    `yours` is a `solve_in_place(board)`. Its steps are counted as `replay` counts its grids, and
    it is timed unwatched. `puzzles` maps a name to a board, for up to four.
    """
    if measure not in ("steps", "time"):
        raise SudokuError(f'measure is "steps" or "time", not {measure!r}.')
    if type(rungs) is not int or not 1 <= rungs <= len(LADDER):
        raise SudokuError(f"rungs is a number from 1 to {len(LADDER)}, not {rungs!r}.")
    if isinstance(puzzles, Mapping) and len(puzzles) > 4:
        raise SudokuError(f"There is room for 4 puzzles in a race, not {len(puzzles)}.")
    timed, note = measure == "time", ""
    heats = ladder.race(puzzles, LADDER[:rungs], timed, max_steps)
    title = (timed and _time_title(heats)) or _steps_title(heats)
    if yours is not None:
        try:
            guarded = GuardedFunction(yours)
            own = [_your_heat(guarded, n, Grid(p), timed, max_steps) for n, p in puzzles.items()]
            heats += [heat for heat, _ in own]
            note = next((remark for _, remark in own if remark), "")
        except CannotPlot as reason:
            note = str(reason)

    names = list(dict.fromkeys(heat.runner for heat in heats))
    unit = f"time (median and range of {ladder.REPEATS} runs)" if timed else "steps: digits written"
    across = f"{unit}, log scale; the limit is {counted(max_steps, 'step')}"
    facts = [
        f"{name}: " + "; ".join(f"{h.puzzle} {_result(h)}" for h in heats if h.runner == name)
        for name in names
    ]

    def draw() -> Figure:
        figure = canvas.new_figure(title, height=2.1 + 0.42 * len(names))
        panels = figure.subplots(1, len(puzzles), sharex=True, sharey=True, squeeze=False)[0]
        times = [t for h in heats if h.seconds for t in (h.seconds.low, h.seconds.high)] or [1e-3]
        left, right = (min(times) / 3, max(times) * 3) if timed else (0.7, max(max_steps, 10))
        for axes, puzzle in zip(panels, puzzles, strict=True):
            axes.set_xscale("log", base=100)
            axes.set(xlim=(left, right), ylim=(len(names) - 0.4, -0.6))
            axes.set_title(str(puzzle))
            axes.set_yticks(range(len(names)), names)
            axes.minorticks_off()
            axes.xaxis.set_major_formatter(lambda x, _: duration(x) if timed else number(x))
            axes.tick_params(axis="x", labelsize=9)
            axes.tick_params(axis="y", length=0)
            axes.grid(axis="x")
            for heat in heats:
                if heat.puzzle == puzzle:
                    _draw_heat(axes, heat, names.index(heat.runner), left, right)
        figure.supxlabel(across)
        return figure

    return Plot(title, (across.capitalize(), *facts), note, heats, drawn(draw))


def _result(heat: Heat) -> str:
    if heat.gave_up:
        return "gave up"
    if heat.seconds:
        return duration(heat.seconds.cost)
    if not heat.counted:
        return "not counted"
    if heat.runner == ENGINE:
        return counted(heat.steps, "guess", "guesses")
    return f"{heat.steps:,}"


def _draw_heat(axes: Axes, heat: Heat, y: int, left: float, right: float) -> None:
    end = max(left, heat.seconds.cost if heat.seconds else heat.steps)
    look: dict[str, Any] = {"color": PURPLE if heat.runner == YOURS else BLUE}
    if heat.gave_up:
        end, look = right, {"color": "white", "edgecolor": RED, "hatch": "///"}
    axes.barh(y, end - left, 0.66, left, **look)
    if heat.seconds:
        spread = [heat.seconds.low, heat.seconds.high]
        axes.plot(spread, [y + 0.33] * 2, "|-", color=INK, markersize=6)
    inside = end / left > (right / left) ** 0.55
    axes.annotate(
        _result(heat),
        (left if inside else end, y),
        xytext=(5, 0),
        textcoords="offset points",
        va="center",
        size=11,
        weight="bold",
        color=RED if heat.gave_up else "white" if inside else INK,
        bbox={"facecolor": "white", "edgecolor": "none", "pad": 1.5} if heat.gave_up else None,
    )


def _steps_title(heats: list[Heat]) -> str:
    def record(name: str) -> str:
        own = [heat for heat in heats if heat.runner == name]
        if lost := sum(heat.gave_up for heat in own):
            return f"“{name}” gives up on {lost} of {counted(len(own), 'puzzle')}"
        most = max(own, key=lambda heat: heat.steps)
        needs = _result(most) if name == ENGINE else counted(most.steps, "step")
        return f"“{name}” needs at most {needs}"

    first, last = heats[0].runner, heats[-1].runner
    return f"Rung {record(first)}" + ("" if first == last else f"; {record(last)}")


def _time_title(heats: list[Heat]) -> str:
    """Compares the top rung with the search that took most steps, of those that finished.

    Steps choose it, since times would choose a different search from one run to the next.
    """
    top = {h.puzzle: h.seconds for h in heats if h.runner == heats[-1].runner and h.seconds}
    rivals = [
        (heat, heat.seconds)
        for heat in heats
        if heat.seconds and heat.puzzle in top and heat.runner != heats[-1].runner
    ]
    if not rivals:
        return ""
    heat, seconds = max(rivals, key=lambda rival: rival[0].steps)
    ratio = number(seconds.cost / top[heat.puzzle].cost)
    return (
        f"On the {heat.puzzle} puzzle, “{heat.runner}” takes {ratio} times as long as "
        f"“{heats[-1].runner}”"
    )


def _your_heat(
    guarded: GuardedFunction, name: str, grid: Grid, timed: bool, max_steps: int
) -> tuple[Heat, str]:
    """The heat, with a remark if its steps are not digits written on the board."""
    seen = WatchedSearch(grid, guarded.function, max_steps + 1)
    steps, stopped = 0 if seen.unseen else len(seen.trail.grids) - 1, seen.outcome.stopped
    remark = ""
    if seen.unseen:
        remark = f"On the {name} puzzle, your {guarded.name} cannot be counted: {seen.unseen}."
    elif seen.trail is not seen.writes:
        remark = f"Your {guarded.name} is counted by its grids. {seen.trail.meaning}"
    if stopped == "limit":
        return Heat(YOURS, name, steps, not seen.unseen, counted=not seen.unseen), remark
    if stopped in TOO_LONG:
        remark = f"On the {name} puzzle, your {guarded.name} {seen.why_stopped}."
        return Heat(YOURS, name, 0, False, counted=False), remark
    if not seen.outcome.returned:
        raise guarded.fault(seen.why_stopped)
    _verify(guarded, name, grid, seen)
    with silence():
        times = ladder.time_runs([ladder.in_place(YOURS, guarded.function)] if timed else [], grid)
    heat = Heat(YOURS, name, steps, False, times[0] if times else None, counted=not seen.unseen)
    return heat, "" if timed else remark


def _verify(guarded: GuardedFunction, name: str, grid: Grid, seen: WatchedSearch) -> None:
    result, solvable = seen.outcome.value, solve(grid) is not None
    if result is not solvable:
        raise guarded.fault(f"returned {result!r:.40} on the {name} puzzle, not {solvable}")
    left = seen.cells_of(seen.board)  # empty if it is no longer a board
    kept = all(given in (0, cell) for given, cell in zip(chain(*grid), left, strict=False))
    if solvable and not (left and kept and is_solved(seen.board)):
        raise guarded.fault(f"returned True on the {name} puzzle, but did not leave it solved")
