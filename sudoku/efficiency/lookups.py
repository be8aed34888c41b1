"""Four ways to check data and two to find a repeat, with the inputs that they are measured on.

Here n is the number of cells, and m is the number of values that a cell may hold. `allowed` is
the list 1, 2, ... m. There are no blanks, so that a Sudoku has m = 9.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal

from sudoku.efficiency.curves import Curve, OnProgress
from sudoku.efficiency.measure import Function, Inputs, Measure, check_measure, measure_all
from sudoku.errors import SudokuError
from sudoku.rules import contains_nonzero_repeat

Grow = Literal["m", "n"]

M_SIZES = (9, 20, 50, 100, 200, 500, 1000)
N_SIZES = (81, 243, 810, 2430, 8100, 24300)
LENGTHS = (9, 20, 50, 100, 200, 500)
CELLS = {"operations": 81, "time": 4050}  # n, while m grows: enough that making a set is no matter


def with_list(cells: Sequence[int], allowed: Sequence[int]) -> bool:
    """O(n × m): search the list from its start for each cell."""
    for cell in cells:
        if cell not in allowed:
            return False
    return True


def with_sorted(cells: Sequence[int], allowed: Sequence[int]) -> bool:
    """O(n log m): halve the sorted list until one place is left, as a tree set does."""
    for cell in cells:
        place = bisect_left(allowed, cell)
        if place == len(allowed) or allowed[place] != cell:
            return False
    return True


def with_set(cells: Sequence[int], allowed: Sequence[int]) -> bool:
    """O(n) on average, once the set is made: one hash and one comparison for each cell."""
    members = set(allowed)
    for cell in cells:
        if cell not in members:
            return False
    return True


def with_no_storage(cells: Sequence[int], allowed: Sequence[int]) -> bool:
    """O(n): two comparisons for each cell. It works only for ints with no gaps between them."""
    low, high = allowed[0], allowed[-1]
    for cell in cells:
        if not low <= cell <= high:
            return False
    return True


def repeat_by_pairs(values: Sequence[int]) -> bool:
    """O(n²): compare each value with every one after it."""
    for i, value in enumerate(values):
        for later in values[i + 1 :]:
            if value == later and value != 0:
                return True
    return False


DATA_CHECKS: dict[str, Function] = {
    "list": with_list,
    "sorted": with_sorted,
    "set": with_set,
    "no storage": with_no_storage,
}
REPEAT_FINDERS: dict[str, Function] = {"pairs": repeat_by_pairs, "set": contains_nonzero_repeat}


def valid_cells(n: int, m: int) -> list[int]:
    """n values spread evenly from 1 to m, shuffled in the same way every time."""
    return Random(0).sample([(2 * i + 1) * m // (2 * n) + 1 for i in range(n)], n)


def data_inputs(grow: Grow, measure: Measure, sizes: Iterable[int] | None = None) -> Inputs:
    """(cells, allowed) for each size. While n grows, m is 9. While m grows, n is in `CELLS`."""
    if grow not in ("m", "n"):
        raise SudokuError(f'grow is "m" (allowed values) or "n" (cells), not {grow!r}.')
    check_measure(measure)
    shapes = {
        size: (CELLS[measure], size) if grow == "m" else (size, 9)
        for size in _sizes(sizes, M_SIZES if grow == "m" else N_SIZES)
    }
    return {size: (valid_cells(n, m), list(range(1, m + 1))) for size, (n, m) in shapes.items()}


def repeat_inputs(sizes: Iterable[int] | None = None) -> Inputs:
    """(values,) for each length, with no repeat: the worst case, since nothing can stop early."""
    return {n: (valid_cells(n, n),) for n in _sizes(sizes, LENGTHS)}


def data_check_costs(
    grow: Grow = "m",
    measure: Measure = "operations",
    sizes: Iterable[int] | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Curve]:
    """The operations or seconds for one call of each of the `DATA_CHECKS`, as m or n grows."""
    inputs = data_inputs(grow, measure, sizes)
    return measure_all(DATA_CHECKS, inputs, measure, on_progress=on_progress)


def repeat_costs(
    measure: Measure = "operations",
    sizes: Iterable[int] | None = None,
    on_progress: OnProgress | None = None,
) -> dict[str, Curve]:
    """The operations or seconds for one call of each of the `REPEAT_FINDERS`, by length."""
    return measure_all(REPEAT_FINDERS, repeat_inputs(sizes), measure, on_progress=on_progress)


def _sizes(sizes: Iterable[int] | None, default: Iterable[int]) -> list[int]:
    chosen = list(default if sizes is None else sizes)
    if not chosen or not all(type(size) is int and size >= 2 for size in chosen):
        raise SudokuError(f"sizes is a list of whole numbers from 2 up, not {chosen!r}.")
    return sorted(set(chosen))
