"""The final project's solver beside lesson 12's, all in the counted steps of its budget."""

import sys
from collections.abc import Callable
from functools import cache, partial
from types import FrameType
from typing import Any

from sudoku.display.plots.canvas import BLUE, INK, PURPLE, RED, Figure, Plot, drawn, new_figure
from sudoku.display.plots.numerals import number
from sudoku.display.plots.yours import CannotPlot, GuardedFunction
from sudoku.efficiency.ladder import LADDER, Runner
from sudoku.errors import SearchLimitError
from sudoku.exercises.lesson15.budget import BUDGET, MOST, PUZZLES, Cost, costs
from sudoku.grid import Grid
from sudoku.running.guard import Guard
from sudoku.running.kernel import only_shows
from sudoku.running.outcome import Outcome


@only_shows
def plot_budget(yours: Callable[..., Any] | None = None) -> Plot:
    """`yours` is a `solve_any(board, units)`. Lesson 12's solvers know only the classic rules."""
    bars = {f"{runner.name}: classic": _cost_of(runner) for runner in LADDER}
    title, note = "Filling the tightest blank brings a solver within the budget", ""
    try:
        own = _your_costs(GuardedFunction(yours)) if yours is not None else []
    except CannotPlot as reason:
        own, note = [], str(reason)
    if own:
        bars |= {f"yours: {cost.puzzle}": cost for cost in own}
        verdict = f"over the budget on the {own[-1].puzzle} puzzle"
        title = f"Your solver is {'within the budget' if own[-1].is_within_budget else verdict}"

    def draw() -> Figure:
        figure = new_figure(title, height=1.7 + 0.38 * len(bars))
        axes = figure.add_subplot(
            xscale="log", xlim=(100, 1.1 * MOST), ylim=(len(bars) - 0.4, -0.6)
        )
        axes.set_xlabel("counted steps: lines and calls, log scale")
        axes.set_yticks(range(len(bars)), list(bars))
        axes.minorticks_off()
        axes.xaxis.set_major_formatter(lambda x, _: number(x))
        axes.axvline(BUDGET, color=INK, linestyle="--")
        axes.set_title(f"budget: {BUDGET:,}", loc="right")
        for y, cost in enumerate(bars.values()):
            look: dict[str, Any] = {"color": BLUE if y < len(LADDER) else PURPLE}
            if cost.stopped:
                look = {"color": "white", "edgecolor": RED, "hatch": "///"}
            axes.barh(y, cost.steps, 0.66, **look)
            label = "stopped" if cost.stopped else f"{cost.steps:,}"
            axes.text(115, y, label, va="center", size=10, bbox={"color": "white", "pad": 1})
        return figure

    facts = (f"budget: {BUDGET:,}", *(f"{name}: {cost}" for name, cost in bars.items()))
    return Plot(title, facts, note, bars, drawn(draw))


def _your_costs(guarded: GuardedFunction) -> list[Cost]:
    def call(*args: Any, guard: Guard) -> Outcome:
        return guard.run(partial(guarded.function, *args))

    found = list(costs(call, {}))
    if fault := found[-1].fault.replace("`", ""):
        raise guarded.fault(f"{fault} on the {found[-1].puzzle} puzzle")
    return found


@cache
def _cost_of(runner: Runner) -> Cost:
    """The guard counts no lines in the package's own code, so this traces them itself."""
    grid, steps = Grid(PUZZLES["classic"].split()), 0

    def trace(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal steps
        if event in ("line", "call"):
            steps += 1
        if steps > MOST and event == "line":
            raise SearchLimitError(MOST)
        return trace

    def counted() -> None:
        sys.settrace(trace)
        runner.run(grid, None)

    for warming in LADDER[2], LADDER[-1]:  # or a count would include the package's cached tables
        warming.run(grid, None)
    guard = Guard(MOST)  # it puts the old trace function back, and keeps the collector off
    guard.run(counted)
    if isinstance(guard.exception, SearchLimitError):
        return Cost("classic", MOST, stopped=True)
    if guard.exception:
        raise guard.exception
    return Cost("classic", steps)
