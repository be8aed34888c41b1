"""Watch the failing case run, beside the learner's code, and report it as plain data."""

import ast
import inspect
import linecache
from collections import defaultdict
from collections.abc import Callable
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from sudoku.checking.explain import brief, is_table
from sudoku.feedback.exceptions import explain_exception
from sudoku.feedback.slips import lacks_self, slips_in, unused_in
from sudoku.feedback.values import Finding, Tag, Variables
from sudoku.running.editing import definition, source_in_place
from sudoku.running.frames import origin, variables_of
from sudoku.running.guard import Guard
from sudoku.running.outcome import MAX_TEXT, Outcome
from sudoku.running.reach import codes
from sudoku.running.tracing import Trace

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

    kind: str  # "exception", "slip", "unused" or "ending"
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


class _Sampler:
    """A watch that keeps the variables of each line's first runs, and of the latest exception."""

    def __init__(self, functions: list[FunctionType]) -> None:
        self._owners = {code: i for i, f in enumerate(functions) for code in codes(f.__code__)}
        self.samples: list[defaultdict[int, list[Variables]]] = [
            defaultdict(list) for _ in functions
        ]
        self.raised: tuple[int, int, Variables] | None = None
        self._exception: object = None

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if (i := self._owners.get(frame.f_code)) is None:
            return
        if event == "line" and len(kept := self.samples[i][frame.f_lineno]) < SAMPLES:
            kept.append(self._variables(frame))
        elif event == "exception" and arg[1] is not self._exception and arg[0] is not GeneratorExit:
            self._exception, self.raised = arg[1], (i, frame.f_lineno, self._variables(frame))

    def _variables(self, frame: FrameType) -> Variables:
        caller, code = frame.f_back, frame.f_code
        nested = caller and code.co_name[0] == "<" and code in caller.f_code.co_consts
        outer = self._variables(caller) if caller and nested else frame.f_globals
        return outer | variables_of(frame)


def gather(
    functions: dict[str, FunctionType],
    max_steps: int,
    call: Callable[..., Outcome],
    record: Callable[[], Trace] | None = None,
) -> Evidence:
    """Watch the failing call. `functions` has the answer first, and then its helpers.

    `call(guard=...)` makes that call. `record()` makes it too, and gives a trace of it.
    """
    sources = {name: source_in_place(function) for name, function in functions.items()}
    functions = {name: function for name, function in functions.items() if sources[name]}
    if not functions:
        return Evidence()
    sampler = _Sampler([*functions.values()])
    outcome = call(guard=Guard(min(max_steps, MAX_LINES), watch=sampler))
    trees = [definition(sources[name]) for name in functions]
    remarks = []
    if outcome.error and sampler.raised:
        i, line, variables = sampler.raised
        holding = (n for n in ast.walk(trees[i]) if isinstance(n, ast.stmt) and _holds(n, line))
        statement = max(holding, key=lambda node: (node.lineno, node.col_offset))
        found = explain_exception(outcome.error, statement, variables) or Finding("", "")
        remarks.append(Remark("exception", i, found.name, found.words, line, found.tag))
    elif outcome.error and (at_call := explain_exception(outcome.error, ast.Pass(), {})):
        remarks.append(Remark("exception", 0, *at_call))  # the call itself failed
    for i, (name, tree, samples) in enumerate(zip(functions, trees, sampler.samples, strict=True)):
        if f"{name}() takes" in outcome.error and "." in name and (slip := lacks_self(tree)):
            remarks.append(Remark("slip", i, *slip))
        for kind, search in (("slip", slips_in), ("unused", unused_in)) if samples else ():
            remarks += [Remark(kind, i, *found) for found in search(tree, samples)][:3]
    if not outcome.returned:
        # A call that was still running at the end gave no result, so none was dropped. After an
        # exception that is the call on the line that raised. After a stop it could be any call.
        raised_at = remarks[0].line if outcome.error and remarks else None
        remarks = [r for r in remarks if r.tag != "dropped_call" or raised_at not in (None, r.line)]
    answer = next(iter(sources))
    listings = tuple(
        Listing(name, sources[name], _cell(f.__code__), tuple(samples), _beside(f, answer))
        for (name, f), samples in zip(functions.items(), sampler.samples, strict=True)
    )
    if not record or not outcome.returned or any(remark.kind == "slip" for remark in remarks):
        return Evidence(listings, tuple(remarks))
    trace = record()
    return Evidence(listings, (*remarks, *_ending(trace, listings)), _unread(trace))


def _holds(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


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


def _ending(trace: Trace, listings: tuple[Listing, ...]) -> list[Remark]:
    """The line at which the answer returned, and its variables then."""
    for moment in reversed(trace.moments):
        name = trace.functions[moment.function][0]
        if moment.event == "return" and name == listings[0].name.rpartition(".")[2]:
            given = trace.moments[0].variables  # the message has shown these already
            small = {
                k: v
                for k, v in moment.variables.items()
                if not is_table(v) and given.get(k, ...) != v
            }
            shown = [f"`{k}` was {brief(v, 60)}" for k, v in small.items() if "<" not in repr(v)]
            return [Remark("ending", 0, "", ", ".join(shown[-5:]), moment.line)]
    return []


def _unread(trace: Trace) -> tuple[tuple[int, int], ...]:
    board: Any = next((moment.board for moment in trace.moments if is_table(moment.board)), [])
    cells = [(r, c) for r, row in enumerate(board) for c in range(len(row))]
    return tuple(cell for cell in cells if trace.read and cell not in trace.read)
