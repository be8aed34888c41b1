"""Numbers and times, written for people."""

from functools import partial

from sudoku.words import plural

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float) -> str:
    """41,680, 4.4, 0.02 or 4.6 × 10⁴⁸."""
    if value == 0 or 100 <= abs(value) < 1e7:
        return f"{value:,.0f}"
    if 0.001 <= abs(value) < 100:
        return f"{value:.3g}"
    lead, power = f"{value:.1e}".split("e")
    return ("" if lead == "1.0" else f"{lead} × ") + "10" + str(int(power)).translate(_RAISED)


counted = partial(plural, write=number)  # for a count that may be huge, or not whole


def duration(seconds: float) -> str:
    """A measured time, in the unit that suits it."""
    for unit, length in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= length:
            return f"{number(seconds / length)} {unit}"
    return f"{number(seconds * 1e9)} ns"
