"""`expect`: feedback on the small tasks of the practice notebooks, which have no points."""

import ast
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from reprlib import repr as short
from types import FunctionType
from typing import Any

from sudoku.checking.result import Block, Code, Note
from sudoku.feedback.diagnosis import quote_lines, without_empty
from sudoku.feedback.evidence import Evidence, gather
from sudoku.learner.lookup import callers_names
from sudoku.running.cell_guard import guard_cells
from sudoku.running.editing import functions_behind
from sudoku.running.guard import Guard
from sudoku.running.kernel import only_shows, running_shell
from sudoku.running.outcome import Outcome
from sudoku.running.reach import is_stub, reach
from sudoku.running.state import Snapshot
from sudoku.running.stops import STOPS, what_happened

MAX_LINES = 300_000  # lines and calls allowed for one example

guard_cells(running_shell())  # every practice notebook begins by importing `expect`


@only_shows
def expect(examples: Mapping[str, Any]) -> Note:
    """Run each piece of code, and report the first that does not give the value beside it.

    A piece is an expression. Statements may come before it, each followed by "; ".
    """
    names = callers_names()
    for code, wanted in examples.items():
        outcome = _run(code, names, Guard(MAX_LINES))
        if not outcome.returned:
            what = f"This code {what_happened(outcome)}."
        elif type(outcome.value) is type(wanted) and outcome.value == wanted:
            continue
        else:
            what = f"This code gave `{short(outcome.value)}`, but it should give `{wanted!r}`."
        why = _explain(code, names, outcome)
        return Note("✗ Not yet", (Code("\n".join(_statements(code))), what, *why))
    return Note("✓ Every example gives the right value", ())


def _run(code: str, names: Mapping[str, Any], guard: Guard) -> Outcome:
    return guard.run(partial(_value_of, code, dict(names)))


def _statements(code: str) -> list[str]:
    """The text of each. Code that Python cannot read stays whole, and fails when it is run."""
    try:
        return [ast.get_source_segment(code, node) or "" for node in ast.parse(code).body] or [code]
    except SyntaxError:
        return [code]


def _value_of(code: str, names: dict[str, Any]) -> Any:
    *statements, expression = _statements(code)
    exec("\n".join(statements), names)
    return eval(expression, names)


def _functions_in(code: str, names: Mapping[str, Any]) -> dict[str, FunctionType]:
    """The learner's functions and methods that the code names, and those that they call."""
    words = [*dict.fromkeys(re.findall(r"\w+", code)), "__init__"]
    named = words + [f"{owner}.{method}" for owner in words for method in words]
    used = {word: names[word] for word in words if word in names}  # not another task's class
    return {k: f for name in named for k, f in functions_behind(used, name).items()}


def _explain(code: str, names: Mapping[str, Any], outcome: Outcome) -> Sequence[Block]:
    """The cause and its line, where a run shows them as it does for `check`."""
    functions, seen = _functions_in(code, names), Evidence()
    if stub := next((name for name, function in functions.items() if is_stub(function)), ""):
        return [f"`{stub}` is not written yet. Write it, run its cell, and run this cell again."]
    found = Snapshot(binding for name in functions for binding in reach(names, name))
    with suppress(Exception):  # whatever goes wrong here, the learner still gets the example
        if outcome.stopped != "time":  # a second run would be just as slow
            seen = gather(functions, MAX_LINES, partial(_run, code, names))
    found.restore()
    if remark := seen.first("slip") or seen.first("exception") or seen.first("unused"):
        line = quote_lines([seen.place_of(remark)]) if remark.line else ""
        return without_empty([Code(line), remark.words])
    if outcome.stopped in STOPS:
        return [STOPS[outcome.stopped].advice]
    if outcome.returned and outcome.value is None:
        return ["A function gives `None` when it ends without returning a value."]
    return []
