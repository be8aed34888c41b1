"""The line that decided how a call ended, and the values that it worked with.

This needs no edit and no known mistake, so it also serves where logic is missing. It reports what
happened on one run, and never says that the line is wrong.
"""

import ast
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import groupby, takewhile
from typing import NamedTuple

from sudoku.checking.explain import brief, is_table
from sudoku.feedback.values import CHANGE_IN_PLACE, Finding, Variables, evaluate, quoted
from sudoku.running.variables import plain

MANY_PASSES = 20  # more than a loop over a row makes
MAX_REPLAYED, LINES_PER_REPLAY = 150_000, 1_000  # lines in all, and what each call adds
MAX_TRIES = 200  # of one test, in looking for an item


class Visit(NamedTuple):
    """A call came to one of its statements."""

    moment: int  # how many lines of the whole run came before it
    statement: ast.stmt


# Makes the call again. It gives the variables at the first of these moments that passes the test.
Replay = Callable[[Sequence[int], Callable[[Variables], bool]], Variables | None]


def statement_at(function: ast.stmt, line: int) -> ast.stmt:
    """The innermost that has this line."""
    holding = (
        node
        for node in ast.walk(function)
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    )
    return max(holding, key=lambda node: (node.lineno, node.col_offset), default=function)


class Run:
    """One call of one function. `lines` has the moment and the number of each line that it ran."""

    def __init__(self, function: ast.stmt, lines: Sequence[tuple[int, int]], replay: Replay):
        self._function, self._replay, self._room = function, replay, MAX_REPLAYED
        self._parents = {c: node for node in ast.walk(function) for c in ast.iter_child_nodes(node)}
        at = {line: statement_at(function, line) for line in {line for _, line in lines}}
        visits = groupby(lines, key=lambda pair: at[pair[1]])
        self._visits = [Visit(next(pairs)[0], statement) for statement, pairs in visits]

    def endless(self) -> Finding | None:
        """The `while` loop that a call which had to be stopped could not leave."""
        loops = [n for n in self._around(self._visits[-1].statement) if isinstance(n, ast.While)]
        loop = max(loops, key=lambda loop: len(self._passes_of(loop)), default=None)
        passes = self._passes_of(loop) if loop else []
        if not loop or len(passes) < MANY_PASSES or not (variables := self._at(passes[:1])):
            return None
        values = _values(loop.test, variables)
        words = f"This loop had not ended after {len(passes):,} passes{values}."
        return Finding("", f"{words} What has to change for it to end?", loop.lineno)

    def _passes_of(self, loop: ast.While) -> list[Visit]:
        """Since it was last entered, the latest first."""
        inside = set(ast.walk(loop))
        latest = takewhile(lambda visit: visit.statement in inside, reversed(self._visits))
        return [visit for visit in latest if visit.statement is loop]

    def decision(self, result: object, odd: str) -> Finding | None:
        """`odd` is the `repr` of an item that the call's `result` wrongly has or lacks, if any."""
        last = self._visits[-1]
        value = last.statement.value if isinstance(last.statement, ast.Return) else None
        if not value and result is not None:
            return None  # the check looks at something other than what is returned
        if not isinstance(last.statement, ast.Return):
            words = "After this line your function came to its end, with no `return` on the way."
            return Finding("returns nothing", words, last.statement.lineno)
        value = value or ast.Constant(None)
        guard = self._guard(last.statement)
        if result is None and guard and guard.lineno == last.statement.lineno:
            return None  # of `if x: return y` on one line, only the test may have run
        fates = (self._fate_of(odd, name) for name in sorted(_names(value)) if odd)
        return next(filter(None, fates), None) or self._behind(last, value)

    def _behind(self, visit: Visit, value: ast.expr) -> Finding | None:
        """What made this statement come to this value."""
        if not _is_fixed(value):
            return self._worked_out(value, [visit])
        guard = self._guard(visit.statement)
        if guard and (isinstance(value, ast.Attribute) or ast.unparse(value) in ("True", "False")):
            return self._worked_out(guard.test, self._visits_to(guard, visit)[-1:])
        if guard:
            words = "This line gave the result. What do you know when it runs?"
            return Finding("", words, visit.statement.lineno, "place")
        returns = {node for node in ast.walk(self._function) if isinstance(node, ast.Return)}
        return self._never(returns - {visit.statement}, visit)

    def _origin_of(self, name: str, visit: Visit) -> Finding | None:
        """What gave a variable the value that it has at this visit."""
        writes = self._writes_to(name)
        for earlier in reversed(self._visits):
            if earlier.moment < visit.moment and (write := earlier.statement) in writes:
                if not isinstance(write, ast.Assign) or not isinstance(write.targets[0], ast.Name):
                    return self._worked_out(write, [earlier])
                if _is_fixed(write.value) and not self._guard(write):  # it kept that value
                    return self._never(writes - {write}, visit, since=earlier.moment)
                return self._behind(earlier, write.value)
        return None

    def _never(self, others: Set[ast.stmt], visit: Visit, since: int = 0) -> Finding | None:
        """The result stood because none of the `others`, which would have changed it, was run."""
        guards = {guard for other in others if (guard := self._guard(other))}
        visits = [v for guard in guards for v in self._visits_to(guard, visit) if v.moment >= since]
        if len(guards) == len(visits) == 1:
            return self._worked_out(guards.pop().test, visits)
        if len(guards) == 1 and visits:
            words = f"This test ran {len(visits):,} times, and never changed the result."
            return Finding(
                "", f"{words} Is it right, and is it enough?", guards.pop().lineno, "place"
            )
        words = "No test led to another result. Is this one right whenever your code comes here?"
        return Finding("", words, visit.statement.lineno, "place") if guards else None

    def _fate_of(self, item: str, name: str) -> Finding | None:
        """What put an item into the collection `name`, or kept it out."""
        for write in sorted(self._writes_to(name), key=lambda node: node.lineno):
            guard = self._guard(write)
            visits = self._visits_to(guard or write)[:MAX_TRIES]
            if variables := self._at(visits, partial(_is_about, item, write)):
                part = _deciding_part(guard.test, variables) if guard else write
                opening = f"Your result is wrong about `{item[:40]}`. Here"
                return _described(part, variables, bool(guard), opening)
        return None

    def _worked_out(self, node: ast.expr | ast.stmt, visits: Sequence[Visit]) -> Finding | None:
        """Where a variable alone decides, the line that set it is shown instead."""
        if not (variables := self._at(visits)):
            return None
        part = _deciding_part(node, variables) if isinstance(node, ast.expr) else node
        match part:
            case ast.Name(name) | ast.UnaryOp(ast.Not(), ast.Name(name)):
                if found := self._origin_of(name, visits[-1]):
                    return found
            case ast.Compare(ast.Name(name), _, [ast.Constant(bool())]):
                if found := self._origin_of(name, visits[-1]):
                    return found
        return _described(part, variables, node is getattr(self._parents[node], "test", None))

    def _at(
        self, visits: Sequence[Visit], test: Callable[[Variables], bool] = bool
    ) -> Variables | None:
        """The variables at the first of these visits that passes the test."""
        moments = [visit.moment for visit in visits]
        self._room -= max(moments, default=0) + LINES_PER_REPLAY
        return self._replay(moments, test) if moments and self._room > 0 else None

    def _visits_to(self, node: ast.stmt, before: Visit | None = None) -> list[Visit]:
        """By line, since `if x: return` on one line is reported as one visit."""
        visits = (visit for visit in self._visits if visit.statement.lineno == node.lineno)
        return [visit for visit in visits if not before or visit.moment <= before.moment]

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The node, and then each that holds it."""
        while node in self._parents:
            yield node
            node = self._parents[node]

    def _guard(self, node: ast.AST) -> ast.If | None:
        """The nearest `if` that chooses whether a statement runs."""
        return next((n for n in self._around(node) if isinstance(n, ast.If)), None)

    def _writes_to(self, name: str) -> set[ast.stmt]:
        """The statements that set a variable, or change what it holds."""
        writes: set[ast.stmt] = set()
        for node in ast.walk(self._function):
            match node:
                case ast.Assign([target]) | ast.AugAssign(target):
                    if name == ast.unparse(target).partition("[")[0]:
                        writes.add(node)
                case ast.Expr(ast.Call(ast.Attribute(owner, method))):
                    if name == ast.unparse(owner).partition("[")[0] and method in CHANGE_IN_PLACE:
                        writes.add(node)
        return writes


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _is_about(item: str, write: ast.stmt, variables: Variables) -> bool:
    """True if the statement would store or remove the item, as a value or as a key."""
    parts: list[ast.expr] = []
    match write:
        case (
            ast.Expr(ast.Call(args=given)) | ast.AugAssign(value=ast.List(given) | ast.Tuple(given))
        ):
            parts = given
        case ast.Assign([ast.Subscript(slice=key)]) | ast.AugAssign(ast.Subscript(slice=key)):
            parts = [key]
    for part in parts:
        # This runs inside the guard's own work, where nothing could stop a call.
        if not any(isinstance(node, ast.Call) for node in ast.walk(part)):
            with suppress(Exception):
                if repr(plain(eval(ast.unparse(part), variables))) == item:
                    return True
    return False


def _is_fixed(node: ast.expr) -> bool:
    """True for `False`, `[]`, `set()` or an enum's member."""
    is_member = isinstance(node, ast.Attribute) and node.attr.isupper()
    return is_member or _names(node) <= {"set", "dict", "list"}


def _deciding_part(node: ast.expr, variables: Variables) -> ast.expr:
    """The operand at which an `and` or an `or` stopped. If it did not stop, they all count."""
    if isinstance(node, ast.BoolOp):
        for part in node.values:
            outcome = evaluate(part, variables)
            if outcome.returned and bool(outcome.value) is isinstance(node.op, ast.Or):
                return _deciding_part(part, variables)
        if isinstance(node.op, ast.And) and isinstance(node.values[-1], ast.BoolOp):
            return _deciding_part(node.values[-1], variables)
    return node


def _described(
    node: ast.expr | ast.stmt,
    variables: Variables,
    is_a_test: bool,
    opening: str = "This decided the result:",
) -> Finding | None:
    if isinstance(node, ast.BoolOp) and evaluate(node, variables).returned:
        truth = "true" if isinstance(node.op, ast.And) else "false"
        words = f"Every part of this condition was {truth}. Is each part right, and is any missing?"
        return Finding("", words, node.lineno, "place")
    values = _values(node, variables)
    if isinstance(node, ast.expr):
        outcome = evaluate(node, variables)
        if not outcome.returned:
            return None
        if is_a_test or type(outcome.value) is bool:
            words = f"{quoted(node)} was {str(bool(outcome.value)).lower()}{values}"
            return Finding("", f"{opening} {words}.", node.lineno)
    return Finding("", f"This line had a part in the result{values}.", node.lineno, "place")


def _values(node: ast.AST, variables: Variables) -> str:
    """Such as ", with `n` = `0` and `seen` = `{0}`". The outermost parts come first."""
    shown: dict[str, str] = {}
    node = node.value if isinstance(node, ast.Expr) else node  # `out.append(x)` is worth no `None`
    for part in ast.walk(node):
        is_whole = part is node and not isinstance(node, ast.Name | ast.Subscript)
        if not is_whole and isinstance(part, ast.Name | ast.Subscript | ast.Call | ast.BinOp):
            outcome = evaluate(part, variables)
            value = plain(outcome.value)
            text = brief(value, 65)
            is_readable = not is_table(value) and "<" not in text and "..." not in text
            if outcome.returned and is_readable and not _is_fixed(part):
                shown.setdefault(quoted(part), text)
    *others, last = [f"{code} = {text}" for code, text in shown.items()][:3] or [""]
    return f", with {' and '.join(filter(None, [', '.join(others), last]))}" if last else ""
