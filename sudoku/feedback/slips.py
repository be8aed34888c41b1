"""Slips that the source shows. Only lines that ran on the failing case are looked at."""

import ast
import inspect
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import pairwise
from typing import Any

from sudoku.feedback.edits import expressions_in
from sudoku.feedback.values import (
    CHANGE_IN_PLACE,
    Finding,
    Tag,
    Variables,
    evaluate,
    kind_of,
    quoted,
)
from sudoku.running.editing import definition, source_in_place
from sudoku.running.reach import function_of

Samples = Mapping[int, Sequence[Variables]]  # a line -> the variables, the first times that it ran

_MAKE_A_VALUE = (
    "sorted reversed int str list set tuple len sum copy deepcopy union intersection difference "
    "replace strip split join get count"
).split()
_LEAVES = ast.Return | ast.Break | ast.Continue


def slips_in(function: ast.stmt, samples: Samples) -> Iterator[Finding]:
    """Each slip, from the top of the function down."""
    statements = [node for node in ast.walk(function) if isinstance(node, ast.stmt)]
    for node in sorted(statements, key=lambda node: node.lineno):
        yield from _unreachable(node, samples)
        lines = {part.lineno for part in expressions_in(node)} | {node.lineno}
        if seen := [variables for line in sorted(lines) for variables in samples.get(line, ())]:
            yield from _in_statement(node, seen)
            if isinstance(node, ast.For):
                yield from _in_loop(node, function, samples)
            for part in (node, *expressions_in(node)):
                yield from _not_called(part, function, seen[0])
                yield from _in_expression(part, node, seen)


def unused_in(function: ast.stmt) -> Iterator[Finding]:
    """A weaker sign, for when nothing else is found."""
    read = _reads(function) | {"self", "_"}
    for node in ast.walk(function):
        if isinstance(node, ast.arg) and node.arg not in read:
            words = f"Your code never uses `{node.arg}`. Should the result depend on it?"
            yield Finding("parameter is never used", words)


def lacks_self(method: ast.stmt) -> Finding | None:
    """For a method that was called with more arguments than it takes."""
    match method:
        case ast.FunctionDef(args=given, decorator_list=[]) if not any(
            parameter.arg in ("self", "this") for parameter in given.args
        ):
            words = "This is that method's `def` line, and it has no `self`."
            return Finding("method has no self", words, method.lineno)
    return None


def _names(nodes: Sequence[ast.AST], use: type) -> list[ast.Name]:
    found = (n for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name))
    return [name for name in found if isinstance(name.ctx, use)]


def _reads(*nodes: ast.AST) -> set[str]:
    return {name.id for name in _names(nodes, ast.Load)}


def _writes(*nodes: ast.AST) -> set[str]:
    return {name.id for name in _names(nodes, ast.Store)}


def _value(node: ast.AST, variables: Variables) -> Any:
    """The value of a name, an attribute or an item; `...` if there is none, or it needs a call."""
    calls = [ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call)]
    outcome = evaluate(node, variables) if {"type", "str", "set", "sorted"} >= {*calls} else None
    return outcome.value if outcome and outcome.returned else ...


def _unreachable(node: ast.stmt, samples: Samples) -> Iterator[Finding]:
    for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
        for last, dead in zip(block, block[1:], strict=False):
            idle = isinstance(dead, _LEAVES | ast.Pass | ast.Raise)
            idle |= ast.unparse(dead).startswith(("...", "'", "print("))
            if isinstance(last, _LEAVES) and last.lineno in samples and not idle:
                word = type(last).__name__.lower()
                words = f"This line never runs, because the `{word}` above it always comes first."
                yield Finding("unreachable code", words, dead.lineno)


def _in_statement(node: ast.stmt, seen: Sequence[Variables]) -> Iterator[Finding]:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            words = "`==` only asks whether two values are equal, so this line changes nothing."
            yield Finding("== in place of =", words, node.lineno)
        case ast.Assign(value=ast.UnaryOp(ast.UAdd())):
            words = "Python reads `=+` as `=` and a plus sign, so this line adds nothing."
            yield Finding("=+ in place of +=", words, node.lineno)
        case ast.Expr(value) if _only_makes_a_value(value, seen[0]):
            words = f"{quoted(value)} gives a result, but this line does not keep it or use it."
            tag: Tag = "dropped_call" if isinstance(value, ast.Call) else "dropped_value"
            yield Finding("result not used", f"{words} Where should it go?", node.lineno, tag)


def _only_makes_a_value(node: ast.expr, variables: Variables) -> bool:
    if not isinstance(node, ast.Call):
        return isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare)
    function = function_of(_value(node.func, variables))
    if function is None or not (source := source_in_place(function)):
        return ast.unparse(node.func).rpartition(".")[2] in _MAKE_A_VALUE and " for " not in (
            ast.unparse(node) if isinstance(node.func, ast.Name) else ""
        )
    nodes = [*ast.walk(definition(source))]
    has_an_effect = any(
        isinstance(n, ast.Raise | ast.Assert | ast.Global | ast.Nonlocal)
        or (isinstance(n, ast.Subscript | ast.Attribute) and not isinstance(n.ctx, ast.Load))
        or (isinstance(n, ast.Attribute) and n.attr in CHANGE_IN_PLACE)
        for n in nodes
    )
    return not has_an_effect and any(isinstance(n, ast.Return) and n.value for n in nodes)


def _not_called(node: ast.AST, function: ast.stmt, variables: Variables) -> Iterator[Finding]:
    used = [getattr(node, "test", None), *getattr(node, "ifs", ())]
    if isinstance(node, ast.BoolOp | ast.UnaryOp | ast.Return | ast.Expr | ast.Compare):
        used = [*ast.iter_child_nodes(node)]
    own = {getattr(n, "arg", None) or getattr(n, "name", None) for n in ast.walk(function)}
    own = (own | _writes(function)) - {getattr(function, "name", "")}
    for part in used:
        is_a_name = isinstance(part, ast.Name | ast.Attribute) and ast.unparse(part) not in own
        if part and is_a_name and inspect.isroutine(_value(part, variables)):
            words = (
                f"{quoted(part)} is named here but not called, so it never runs. Without "
                "parentheses you get the function itself, which always counts as true."
            )
            yield Finding("function is named but not called", words, part.lineno)


def _in_expression(node: Any, statement: ast.stmt, seen: Sequence[Variables]) -> Iterator[Finding]:
    match node:
        case ast.BoolOp() if alone := _stands_alone(node, seen[0]):
            words = f"{quoted(alone)} stands alone here, so Python compares it with nothing."
            ask = "What has to stand on each side of `and` or `or`?"
            yield Finding("or joins values, not conditions", f"{words} {ask}", node.lineno)
        case ast.Compare(comparators=[ast.BoolOp(values=[ast.Name(), *_, ast.Name()]) as joined]):
            words = f"Python works out {quoted(joined)} first, and that gives just one of them."
            ask = "Does each of them need a test of its own?"
            yield Finding("or joins values, not conditions", f"{words} {ask}", node.lineno)
        case ast.Call(
            ast.Name("any" | "all"), [ast.GeneratorExp(ast.GeneratorExp() | ast.ListComp() as item)]
        ):
            words = f"{quoted(item)} is not a condition: it counts as true whatever its items are."
            yield Finding("collection used as a condition", words, node.lineno)
        case ast.Call(ast.Attribute(ast.Name("math"), "pow")):
            if "log" not in ast.unparse(statement):
                words = "`math.pow` gives a float, which keeps about 16 digits of a large number."
                ask = "Which operator keeps ints exact?"
                yield Finding("Java in Python", f"{words} {ask}", node.lineno)
        case ast.Call(ast.Attribute(owner, name)) if name in CHANGE_IN_PLACE:
            is_dropped = isinstance(statement, ast.Expr)
            is_idiom = " in " in ast.unparse(statement).split("\n")[0]  # `x in s or s.add(x)`
            if not (is_dropped or is_idiom) and type(_value(owner, seen[0])) in (list, set, dict):
                words = f"`{name}` changes {quoted(owner)} in place, and its own result is `None`."
                ask = "What does this line do with that?"
                yield Finding("uses None", f"{words} {ask}", node.lineno)
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]) if all(
            type(_value(side, seen[0])) in (list, tuple, set) for side in (left, right)
        ):
            words = "`is` asks whether two values are the very same object, not if they are equal."
            yield Finding("compares identity", words, node.lineno)
        case ast.BinOp(ast.List([item]), ast.Mult()) if isinstance(statement, ast.Assign):
            stored = _value(item, seen[0])
            if isinstance(stored, list | set | dict) and not isinstance(item, ast.List):
                words = f"{quoted(node)} holds one {type(stored).__name__} many times, not copies"
                words += ", so a change to one of its items shows in all of them."
                yield Finding("one list many times", words, node.lineno)
        case ast.Compare(
            left, [ast.Eq() | ast.NotEq() | ast.Is() | ast.In() | ast.NotIn()], [right]
        ):
            # `cell == 0 or cell == "."` is only being careful.
            others = [n.left for n in expressions_in(statement) if isinstance(n, ast.Compare)]
            is_careful = sum(ast.dump(n) == ast.dump(left) for n in others) > 1
            if words := _never_equal(node, left, right, seen, is_careful):
                yield Finding("compares different types", words, node.lineno, "types")


def _stands_alone(node: ast.BoolOp, variables: Variables) -> ast.expr | None:
    """The `8` of `r == 0 or 8`, or the `column` of `d in row or column`."""
    for before, part in pairwise(_conditions(node)):
        match before, part:
            case ast.Compare(), ast.Constant(value) if type(value) in (int, str):
                return part
            case ast.Compare(), ast.Tuple([]) | ast.List([]):
                return part
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name()]), ast.Name():
                if isinstance(_value(part, variables), list | set | tuple):
                    return part
    return None


def _conditions(node: ast.expr) -> list[ast.expr]:
    """The parts between `and` and `or`, as they are read, however Python groups them."""
    if not isinstance(node, ast.BoolOp):
        return [node]
    return [part for operand in node.values for part in _conditions(operand)]


def _never_equal(
    node: ast.Compare, left: ast.expr, right: ast.expr, seen: Sequence[Variables], is_careful: bool
) -> str:
    among, pairs = isinstance(node.ops[0], ast.In | ast.NotIn), []
    for variables in seen:
        a, b = _value(left, variables), _value(right, variables)
        if a is not ... and b is not ...:
            items = list(b)[:20] if type(b) in (list, set, tuple, dict) else []
            pairs += [(a, item) for item in (items if among else [b])]
            if not pairs or not all(
                _family(x) and _family(y) not in ("", _family(x)) for x, y in pairs
            ):
                return ""
    if not pairs:
        return ""
    a, b = pairs[0]
    if all({type(x), type(y)} == {list, tuple} and [*x] != [*y] for x, y in pairs):
        return ""  # they would not be equal here in any case
    # One odd value may be the very bad data that the code is looking for.
    if _family(b) == "number" and type(a) is str and len(seen) < 4:
        return ""
    if is_careful and {_family(a), _family(b)} in ({"number", "str"}, {"list", "tuple"}):
        return ""
    other = f"each item of {quoted(right)}" if among else quoted(right)
    return f"{quoted(left)} is {kind_of(a)} and {other} is {kind_of(b)}, so they are never equal."


def _family(value: object) -> str:
    """Values of different families are never equal. "" for anything that might be."""
    if isinstance(value, int | float):
        return "number"
    if isinstance(value, Enum | type):
        return type(value).__name__
    return type(value).__name__ if type(value) in (str, list, tuple, set, dict) else ""


def _in_loop(loop: ast.For, function: ast.stmt, samples: Samples) -> Iterator[Finding]:
    last = loop.end_lineno or 0
    reads = _names([function], ast.Load)
    owners = (n for n in ast.walk(function) if type(n) is ast.FunctionDef and loop in ast.walk(n))
    inner = max(owners, key=lambda node: node.lineno)  # the loop may be in an inner function
    parameters = {node.arg for node in ast.walk(inner.args) if isinstance(node, ast.arg)}
    for name in sorted(_writes(loop.target) & parameters):
        lines = [read.lineno for read in reads if read.id == name]
        if not lines or min(lines) > loop.lineno or max(lines) > last:
            words = f"This loop's `{name}` replaces the `{name}` that your function was given."
            yield Finding("loop variable hides a parameter", words, loop.lineno)
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    for node in inside:
        match node:
            case ast.Call(ast.Attribute(owner, "remove")) if node.lineno in samples:
                if ast.dump(owner) == ast.dump(loop.iter):
                    words = (
                        f"This loop goes over {quoted(owner)} while line {node.lineno} removes "
                        "from it. Each removal moves the later items down, so one is skipped."
                    )
                    yield Finding("removes from the list that it loops over", words, loop.lineno)
    ending = _on_every_path(loop.body, [ast.Return, ast.Break])
    goes_on = any(isinstance(node, ast.Continue) for node in inside)
    if ending and ending.lineno in samples and not goes_on:
        words = (
            f"The loop on line {loop.lineno} never gets past its first pass, because every path "
            "through it ends the loop. What can you be sure of only after the last pass?"
        )
        yield Finding("returns on the first pass", words, ending.lineno)
    if not any(isinstance(node, ast.Return | ast.Break) for node in inside):
        later = {read.id for read in reads if read.lineno > last} - _reads(*loop.body)
        later -= {n.id for n in _names([function], ast.Store) if n.lineno > last}
        for name in sorted(later):
            setting = _on_every_path(loop.body, [ast.Assign], name)
            if setting and len(samples.get(loop.body[0].lineno, ())) > 1:
                words = (
                    f"Every pass of the loop on line {loop.lineno} sets `{name}` anew, so only the "
                    "last pass counts. What happens to what the earlier passes found?"
                )
                yield Finding("only the last one counts", words, setting.lineno)


def _on_every_path(block: list[ast.stmt], kinds: Any, name: str = "") -> ast.stmt | None:
    """A statement of these kinds, if no path through the block misses one. It has to set `name`."""
    for node in block:
        if type(node) in kinds and (not name or name in _writes(node)):
            return node
        if isinstance(node, ast.If) and _on_every_path(node.body, kinds, name):
            if found := _on_every_path(node.orelse, kinds, name):
                return found
    return None
