"""What the three pictures share: a row of attempts, each headed by the rules that it breaks."""

from collections.abc import Callable, Collection, Sequence
from textwrap import fill
from typing import Any

from sudoku.display.plots.canvas import INK, RED, Axes, Figure, Plot, drawn, new_figure
from sudoku.display.plots.numerals import counted
from sudoku.errors import SudokuError

Attempts = Sequence[Sequence[Any]]


def panels(
    heading: str,
    attempts: Attempts,
    faults_of: Callable[[Sequence[Any]], list[str]],
    paint: Callable[[Axes, Sequence[Any]], None],
    *,
    needed: int,
    most: int,
    height: float,
    allowed: Collection[Any],
) -> Plot:
    """Draw up to `most` attempts, or the bare problem. `data` lists the faults of each one."""
    shown = list(attempts[:most])
    for attempt in shown:
        _check(attempt, needed, allowed)
    if len(attempts) > most:
        heading += f": the first {f'{most} ' if most > 1 else ''}of {len(attempts):,}"
    shown = shown or [[]]
    data = list(map(faults_of, shown))
    states = [_state(f, needed - len(attempt)) for attempt, f in zip(shown, data, strict=True)]
    facts = (f"{list(attempt)}: {state}" for attempt, state in zip(shown, states, strict=True))

    def draw() -> Figure:
        figure = new_figure(heading, height)
        for n, axes in enumerate(figure.subplots(1, len(shown), squeeze=False)[0]):
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
            paint(axes, shown[n])
            state = fill(states[n], 78 // len(shown))
            axes.set_title(state, loc="center", size=11, color=RED if data[n] else INK)
        return figure

    return Plot(heading, tuple(facts), "", data, drawn(draw))


def _state(faults: list[str], to_make: int) -> str:
    if faults:
        return faults[0] + (f", and {counted(len(faults) - 1, 'more fault')}" if faults[1:] else "")
    if to_make:
        return f"{counted(to_make, 'choice')} still to make"
    return "Complete, and no rule is broken"


def _check(attempt: Sequence[Any], needed: int, allowed: Collection[Any]) -> None:
    if not isinstance(attempt, list | tuple):
        raise SudokuError(
            f"An attempt is a list of choices, not {attempt!r:.40}. To draw just one attempt, "
            "put it in a list of its own."
        )
    if len(attempt) > needed:
        raise SudokuError(f"{attempt!r:.80} has {len(attempt)} choices, but {needed} complete it.")
    for choice in attempt:
        if choice not in allowed:
            raise SudokuError(f"A choice here is one of {list(allowed)}, not {choice!r:.40}.")
