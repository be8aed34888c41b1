"""Questions about one recorded call of a learner's own function. The recording is the key."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from sudoku.board.picture import Picture, draw
from sudoku.checking.explain import brief
from sudoku.checking.source import at_margin
from sudoku.questions.model import Dice
from sudoku.questions.small_change import TARGET, Change, changes
from sudoku.running.tracing import Moment, Trace
from sudoku.running.variables import GLOBAL, is_board

MAX_MOMENTS, MAX_LISTING, MAX_VALUE = 400, 28, 70  # what can be followed by hand, on one page
MIN_MOMENTS, QUESTIONS = 20, 4
_SCOPES = ast.Lambda, ast.comprehension  # each makes more events on its line
_IN_TURN = {"list", "tuple", "iter", "enumerate", "zip", "map", "filter", "extend", "str"}


class CannotAsk(Exception):
    """The reason why a run makes no fair questions. It follows the function's name."""


@dataclass(frozen=True)
class Worksheet:
    """The code, all that the call starts from, and questions with their answers."""

    name: str
    code: str
    boards: list[Picture]
    values: list[str]
    questions: list[tuple[str, str]]
    own: list[Moment]  # the function's own moments, with the page's line numbers
    is_fair: bool  # it has to be followed: the first passes do not settle it, nor does a guess
    blank: str  # what an empty cell of the boards holds
    change: Change | None = None


def worksheet(name: str, trace: Trace, outside: dict[str, Any], blank: object) -> Worksheet:
    """Ask about the first call of `name`. `outside` has the other variables that it can read."""
    name = name.split(".")[-1]
    run = _first_call(name, trace.moments)
    _, first, source = trace.functions[run[0].function]
    sources = dict.fromkeys(trace.functions[moment.function][2] for moment in run)
    shown = [source, *(other for other in sources if other not in source)]
    code = "\n\n".join(at_margin(source).rstrip() for source in shown)
    height = sum(1 + len(line.expandtabs()) // 85 for line in code.split("\n"))  # long lines wrap
    if not all(sources) or height > MAX_LISTING:
        raise CannotAsk("does not fit on a page with its helpers")
    tree = ast.parse(code)
    outside = {k: v for k, v in outside.items() if _is_read(k, tree)}
    given = outside | {k: v for k, v in run[0].variables.items() if not k.endswith(GLOBAL)}
    boards = [
        draw(v, caption=k, labels="index", blank=blank) for k, v in given.items() if is_board(v)
    ]
    values = {k: v for k, v in given.items() if not is_board(v)}
    if len(boards) > 2 or len(values) > 6 or not all(_fits(v, 160) for v in values.values()):
        raise CannotAsk("starts from values that cannot be printed")
    if _may_vary(tree, run, outside):
        raise CannotAsk("may depend on chance, or on the order of a set")
    own = [m._replace(line=m.line - first + 1) for m in run if m.depth == run[0].depth]
    questions = [*_on_lines(tree.body[0], own), *_on_a_variable(own, "this call"), *_on_calls(run)]
    if _can_write(own[-1].value):
        questions.append(("What does this call return?", brief(own[-1].value)))
    if not questions:
        raise CannotAsk("gives values that are too long to write down")
    words = [f"`{k}` is {brief(v)}" for k, v in values.items()]
    passes = Counter(m.line for m in own if m.source.startswith(("for ", "while ")))
    is_fair = len(run) >= MIN_MOMENTS and (not passes or passes[min(passes)] > 2)
    is_fair &= own[-1].value is not None and (_can_write(own[-1].value) or len(questions) > 1)
    return Worksheet(name, code, boards, words, questions[-QUESTIONS:], own, is_fair, brief(blank))


def with_change(sheet: Worksheet, record: Callable[[str], Trace], dice: Dice) -> Worksheet:
    """Add a change that gives the call another result. `record` runs it with a new source."""
    old = sheet.own[-1].value
    for text, source, _ in islice(changes(sheet.code, sheet.own, dice), 24):
        with suppress(CannotAsk):
            new = _first_call(sheet.name, record(source).moments)[-1].value
            result = brief(new) if _can_write(new) else ""
            if brief(new, 10**5) != brief(old, 10**5) and (result or TARGET not in text):
                text += " What does this call then return?" if result and TARGET not in text else ""
                goal = "the other answer" if type(old) is type(new) is bool else result
                return replace(sheet, change=Change(text.replace(TARGET, goal), source, result))
    return sheet


def _first_call(name: str, moments: Sequence[Moment]) -> Sequence[Moment]:
    """The moments from the function's first call to the end of that call."""
    start = next((i for i, m in enumerate(moments) if m.stack[0][0] == name), len(moments))
    for end, moment in enumerate(moments[start : start + MAX_MOMENTS], start):
        if moment.event in ("exception", "yield"):
            raise CannotAsk("raises an error, or uses `yield`")
        if moment.event == "return" and moment.depth == moments[start].depth:
            return moments[start : end + 1]
    raise CannotAsk("has no run that can be followed by hand")


def _is_read(name: str, tree: ast.AST) -> bool:
    """False for a variable that only shares its name, as `board` does with `self.board`."""
    nodes = [n for n in ast.walk(tree) if _word(n) == name.split(".")[-1]]
    if "." in name or not any(isinstance(node, ast.Attribute) for node in nodes):
        return bool(nodes)
    own = (isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store) for n in nodes)
    return any(isinstance(node, ast.Name) for node in nodes) and not any(own)


def _fits(value: object, room: int = MAX_VALUE) -> bool:
    """Objects that are not plain data show as <a thing>."""
    return len(repr(value)) <= room and "<" not in repr(value)


def _can_write(value: object) -> bool:
    """False too for a number that takes a calculator."""
    return _fits(value, 4 if type(value) in (int, float) else MAX_VALUE)


def _holds_set(value: object) -> bool:
    if isinstance(value, list | tuple | dict):
        return any(map(_holds_set, value.values() if isinstance(value, dict) else value))
    return isinstance(value, set)


def _may_vary(tree: ast.AST, run: Sequence[Moment], outside: dict[str, Any]) -> bool:
    """True when the page does not settle the run: a set's items are taken in turn, for example."""
    held = [*outside.items(), *((m.stack[0][0], m.value) for m in run)]
    held += [item for moment in run for item in moment.variables.items()]
    sets = {"set", "frozenset"} | {k.split()[0].split(".")[-1] for k, v in held if _holds_set(v)}
    walked: list[ast.AST] = []
    for node in ast.walk(tree):
        if _word(node) in ("random", "rng", "shuffle", "choice", "sample", "randint", "time", "id"):
            return True
        if isinstance(node, ast.For | ast.comprehension):
            walked.append(node.iter)
        elif isinstance(node, ast.Starred):
            walked.append(node.value)
        elif isinstance(node, ast.Call):
            word = _word(node.func)
            walked += [node.func] if word == "pop" else node.args if word in _IN_TURN else []
    return any(
        isinstance(part, ast.Set | ast.SetComp) or _word(part) in sets
        for node in walked
        if not (isinstance(node, ast.Call) and _word(node.func) in ("sorted", "range"))
        for part in ast.walk(node)
    )


def _word(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _on_calls(run: Sequence[Moment]) -> Iterator[tuple[str, str]]:
    calls = Counter(m.stack[0][0] for m in run[1:] if m.event == "call")
    for name, count in calls.most_common(1):
        if name.isidentifier():
            after = ", not counting this first call" if name == run[0].stack[0][0] else ""
            yield f"How many times is `{name}` called in all{after}?", str(count)
            *_, last = (m for m in run[:-1] if m.event == "call" and m.stack[0][0] == name)
            its = _first_call(name, [m for m in run if m.number >= last.number])
            yield from _on_a_variable(its, f"the last call of `{name}`")


def _on_lines(tree: ast.AST, own: Sequence[Moment]) -> Iterator[tuple[str, str]]:
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    starts = Counter(node.lineno for node in statements)
    runs = Counter(moment.line for moment in own if moment.event == "line")
    countable = []  # lines for which one event is one run of the statement
    for node in statements:
        head = node.test if isinstance(node, ast.If) else node
        if isinstance(head, ast.expr | ast.Assign | ast.AugAssign | ast.Expr):
            is_plain = not any(isinstance(part, _SCOPES) for part in ast.walk(head))
            if is_plain and head.end_lineno == node.lineno and starts[node.lineno] == 1:
                countable += [node.lineno] if runs[node.lineno] > 1 else []
    for line in sorted(countable)[-1:]:
        yield f"How many times does this call run line {line}?", str(runs[line])


def _on_a_variable(run: Sequence[Moment], call: str) -> Iterator[tuple[str, str]]:
    start, end = run[0], run[-1]
    changed = [
        name
        for name, value in end.variables.items()
        if name.isidentifier() and name != "_" and _can_write(value) and value != end.value
        if name not in start.variables or start.variables[name] != value
    ]
    changed.sort(key=lambda name: not isinstance(end.variables[name], set | dict | list))
    for name in changed[:1]:
        yield f"What is in `{name}` at the end of {call}?", brief(end.variables[name])
