"""Watch the failing case run, beside the learner's code, and report it as plain data."""

import ast
import inspect
import linecache
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from sudoku.checking.explain import is_table
from sudoku.checking.subject import copy_lists, is_unchanged
from sudoku.feedback.deciding import Replay, Run, statement_at
from sudoku.feedback.exceptions import explain_exception
from sudoku.feedback.slips import lacks_self, slips_in, unused_in
from sudoku.feedback.values import Finding, Tag, Variables
from sudoku.running.editing import definition, source_in_place
from sudoku.running.frames import origin, variables_of
from sudoku.running.guard import Guard, Watch
from sudoku.running.outcome import MAX_TEXT, Outcome
from sudoku.running.reach import codes
from sudoku.running.tracing import Trace
from sudoku.running.variables import GLOBAL, named_values

MAX_LINES = 60_000  # to watch; an endless loop has run each of its lines long before that
SAMPLES = 5  # how many times the variables are kept for each line


class Listing(NamedTuple):
    """One of the learner's functions."""

    name: str
    source: str  # with its true line numbers
    cell: str  # the text of its whole cell or file
    ran: tuple[int, ...]  # its lines on the failing run
    callables: tuple[str, ...]  # functions that stand beside it


class Remark(NamedTuple):
    """A finding, and the function that it is about."""

    kind: str  # "exception", "slip", "unused", "change" or "decision"
    function: int  # an index into the listings
    name: str
    words: str
    line: int
    tag: Tag = ""


class Evidence(NamedTuple):
    listings: tuple[Listing, ...] = ()
    remarks: tuple[Remark, ...] = ()
    unread: tuple[tuple[int, int], ...] = ()  # cells of the board that were never read
    may_edit: bool = False

    def first(self, kind: str) -> Remark | None:
        return next((remark for remark in self.remarks if remark.kind == kind), None)

    def place_of(self, remark: Remark) -> tuple[Listing, int]:
        return self.listings[remark.function], remark.line


def _numbered(functions: Sequence[FunctionType], see: Callable[..., None]) -> Watch:
    """Pass on the events of these functions, each after its function's index and its moment."""
    owners = {code: i for i, f in enumerate(functions) for code in codes(f.__code__)}
    moment = 0  # how many lines have run

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal moment
        if frame.f_code in owners:
            see(owners[frame.f_code], moment, frame, event, arg)
            moment += event == "line"

    return watch


class _Sampler:
    """Keeps the variables of each line's first runs and of the latest exception, and the path."""

    def __init__(self) -> None:
        # function -> line -> the variables, the first times that it ran
        self.samples: defaultdict[int, dict[int, list[Variables]]] = defaultdict(dict)
        self.raised: tuple[int, int, Variables] | None = None
        self.changed: tuple[int, int] | None = None  # where an argument was first changed
        self.calls: list[_Call] = []  # those of each outermost function, in order
        self._open: dict[FrameType, _Call] = {}
        self._exception: object = None
        self._given: Any = None
        self._latest = 0, 0

    def see(self, function: int, moment: int, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and frame.f_code.co_name[0] != "<":
            if not self._open and not function:
                given = [v for name, v in named_values(frame).items() if GLOBAL not in name]
                self._given, self.calls = (given, copy_lists(given)), []
            self._open[frame] = _Call(function, [])
            self.calls.append(self._open[frame])
        elif event == "line":
            if len(kept := self.samples[function].setdefault(frame.f_lineno, [])) < SAMPLES:
                kept.append(_variables(frame))
            if frame in self._open:
                self._open[frame].lines.append((moment, frame.f_lineno))
        elif event == "return":
            self._open.pop(frame, None)
        elif event == "exception" and arg[1] is not self._exception and arg[0] is not GeneratorExit:
            self._exception, self.raised = arg[1], (function, frame.f_lineno, _variables(frame))
        if self._given and not self.changed and not is_unchanged(*self._given):
            self.changed = self._latest
        self._latest = function, frame.f_lineno


class _Call(NamedTuple):
    function: int
    lines: list[tuple[int, int]]  # the moment and the number of each


def _replay(
    functions: Sequence[FunctionType],
    call: Callable[..., Outcome],
    moments: Sequence[int],
    test: Callable[[Variables], bool],
) -> Variables | None:
    """Make the call again, and end it at the first of these moments whose variables pass."""
    found: list[Variables] = []

    def pause(_: int, moment: int, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line" and moment in wanted and not found and test(now := _variables(frame)):
            found.append(now)
            guard.stop("exit")

    wanted, guard = set(moments), Guard(MAX_LINES, watch=_numbered(functions, pause))
    call(guard=guard)
    return found[0] if found else None


def _variables(frame: FrameType) -> Variables:
    caller, code = frame.f_back, frame.f_code
    nested = caller and code.co_name[0] == "<" and code in caller.f_code.co_consts
    outer = _variables(caller) if caller and nested else frame.f_globals
    return outer | variables_of(frame)


def gather(
    functions: dict[str, FunctionType],
    max_steps: int,
    call: Callable[..., Outcome],
    record: Callable[[], Trace] | None = None,
    odd: str = "",
) -> Evidence:
    """Watch the failing call. `functions` has the answer first, and then its helpers.

    `call(guard=...)` makes that call. `record()` makes it too, and gives a trace of it.
    """
    sources = {name: source_in_place(function) for name, function in functions.items()}
    functions = {name: function for name, function in functions.items() if sources[name]}
    if not functions:
        return Evidence()
    sampler, watched = _Sampler(), [*functions.values()]
    outcome = call(guard=Guard(min(max_steps, MAX_LINES), watch=_numbered(watched, sampler.see)))
    trees = {name: definition(sources[name]) for name in functions}
    remarks = _exception(outcome, sampler, [*trees.values()])
    raised_at = remarks[0].line if remarks else None
    answer, listings = next(iter(sources)), []
    for i, (name, function) in enumerate(functions.items()):
        samples, cell = sampler.samples[i], _cell(function.__code__)
        listings.append(Listing(name, sources[name], cell, (*samples,), _beside(function, answer)))
        if f"{name}() takes" in outcome.error and "." in name and (slip := lacks_self(trees[name])):
            remarks.append(Remark("slip", i, *slip))
        if samples:
            remarks += [Remark("slip", i, *found) for found in slips_in(trees[name], samples)][:3]
            remarks += [Remark("unused", i, *found) for found in unused_in(trees[name])][:1]
    if not outcome.returned:
        # A call that was still running at the end gave no result, so none was dropped. After an
        # exception that is the call on the line that raised. After a stop it could be any call.
        remarks = [r for r in remarks if r.tag != "dropped_call" or raised_at not in (None, r.line)]
    if sampler.changed:
        words = "This line made the change."
        remarks.append(Remark("change", sampler.changed[0], "", words, sampler.changed[1]))
    remarks += _decision(outcome, sampler, [*trees.values()], partial(_replay, watched, call), odd)
    unread = _unread(record()) if record and outcome.returned else ()
    return Evidence(tuple(listings), tuple(remarks), unread)


def _exception(outcome: Outcome, sampler: _Sampler, trees: Sequence[ast.stmt]) -> list[Remark]:
    if outcome.error and sampler.raised:
        i, line, variables = sampler.raised
        statement = statement_at(trees[i], line)
        found = explain_exception(outcome.error, statement, variables) or Finding("", "")
        return [Remark("exception", i, *found._replace(line=line))]
    at_call = outcome.error and explain_exception(outcome.error, ast.Pass(), {})
    return [Remark("exception", 0, *at_call)] if at_call else []  # the call itself failed


def _decision(
    outcome: Outcome, sampler: _Sampler, trees: Sequence[ast.stmt], replay: Replay, odd: str
) -> list[Remark]:
    """The first call is the answer's own. An endless loop may be in a helper."""
    if not outcome.returned and outcome.stopped not in ("loop", "printing"):
        return []
    calls = [call for call in sampler.calls if call.lines]
    for function, lines in calls[:1] if outcome.returned else calls:
        run = Run(trees[function], lines, replay)
        if found := run.decision(outcome.value, odd) if outcome.returned else run.endless():
            return [Remark("decision", function, *found)]
    return []


def _cell(code: CodeType) -> str:
    return "".join(linecache.getlines(code.co_filename))[:MAX_TEXT]


def _beside(function: FunctionType, answer: str) -> tuple[str, ...]:
    """The other methods of its class, or else the functions that its notebook has."""
    owner = function.__globals__.get(function.__qualname__.rpartition(".")[0])
    return tuple(
        name
        for name, value in (vars(owner) if owner else function.__globals__).items()
        if inspect.isfunction(value)
        and not name.startswith("__")
        and name != answer.rpartition(".")[2]  # an edit that recurses can bypass the fault
        and (origin(value.__code__) == "learner" or value.__module__ == "sudoku.rules")
    )[:30]


def _unread(trace: Trace) -> tuple[tuple[int, int], ...]:
    board: Any = next((moment.board for moment in trace.moments if is_table(moment.board)), [])
    cells = [(r, c) for r, row in enumerate(board) for c in range(len(row))]
    return tuple(cell for cell in cells if trace.read and cell not in trace.read)
