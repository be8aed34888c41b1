"""Sliders for n and m over the measured costs of the four ways to check data."""

from functools import partial
from html import escape
from statistics import median
from typing import Any

from sudoku.board.picture import Markup
from sudoku.display.widgets.base import Widget, static
from sudoku.efficiency import DATA_CHECKS, count_operations, time_calls
from sudoku.efficiency.lookups import valid_cells
from sudoku.efficiency.measure import Measure, check_measure
from sudoku.errors import SudokuError
from sudoku.running.kernel import only_shows

# Each notch doubles, so that a slider is a doubling experiment.
N_SIZES = (81, 162, 324, 648)
M_SIZES = (9, 18, 36, 72, 144, 288)
BOUNDS = {"list": "O(n × m)", "sorted": "O(n log m)", "set": "O(n)", "no storage": "O(n)"}


def _table(rows: list[list[str]]) -> Markup:
    """The first row holds the headings."""
    lines = (
        "".join(f"<{tag}>{escape(text)}</{tag}>" for text in row)
        for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
    )
    text = "\n".join(f"{name:12}" + "".join(f"{x:>16}" for x in rest) for name, *rest in rows)
    return Markup(f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>", text)


def measure_costs(measure: Measure) -> list[dict[str, Any]]:
    """For each way, `costs[i][j]` at N_SIZES[i] and M_SIZES[j], in operations or microseconds."""
    check_measure(measure)
    inputs = [(valid_cells(n, m), list(range(1, m + 1))) for n in N_SIZES for m in M_SIZES]
    calls = [partial(check, *given) for check in DATA_CHECKS.values() for given in inputs]
    if measure == "time":  # in one batch, so that a busy moment puts no bump in a curve
        costs = (median(times) * 1e6 for times in time_calls(calls))
    else:
        costs = (count_operations(call.func, *call.args) for call in calls)
    return [
        {
            "name": name,
            "bound": BOUNDS[name],
            "costs": [[next(costs) for _ in M_SIZES] for _ in N_SIZES],
        }
        for name in DATA_CHECKS
    ]


class CostExplorer(Widget):
    """Two sliders, two log-log plots and a table."""

    _esm = static("common.js", "costs.js")

    def still(self) -> tuple[Markup, list[str]]:
        data = self.data
        shown = "{:,.1f} µs" if data["timed"] else "{:,}"
        corners = [(0, 0), (-1, 0), (0, -1), (-1, -1)]
        rows = [["", *(f"n={N_SIZES[i]}, m={M_SIZES[j]}" for i, j in corners)]]
        for way in data["ways"]:
            rows.append([way["name"], *(shown.format(way["costs"][i][j]) for i, j in corners)])
        what = "Time" if data["timed"] else "Operations"
        return _table(rows), [f"{what} to check n cells against m allowed values."]


@only_shows
def explore_costs(measure: Measure = "operations", *, n: int = 81, m: int = 9) -> CostExplorer:
    """Slide n (cells) and m (allowed values), and see what each way of checking data costs.

    Every figure is measured when the cell runs. `measure` is "operations", which repeats exactly,
    or "time". Each notch of a slider doubles its size, and `n` and `m` say where they start.
    """
    for name, size, sizes in (("n", n, N_SIZES), ("m", m, M_SIZES)):
        if size not in sizes:
            raise SudokuError(f"{name} is one of its slider's notches, {sizes}, not {size!r}.")
    data = {
        "ways": measure_costs(measure),
        "timed": measure == "time",
        "sizes": {"n": N_SIZES, "m": M_SIZES},
        "start": {"n": N_SIZES.index(n), "m": M_SIZES.index(m)},
    }
    return CostExplorer(data=data)
