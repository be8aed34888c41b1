"""Small edits to a function, each with a question about the place that it changes.

The function is first rewritten in Python's standard layout, with a statement on each line, so that
an edit is a change to plain text.
"""

import ast
import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

from sudoku.running.editing import definition


class Kind(Enum):
    """The slip that an edit mends. Each value is the name that `Result.mistake` gives it."""

    COMPARISON = "wrong comparison"
    CONDITION = "wrong condition"
    OPERATOR = "wrong operator"
    GROUPING = "wrong grouping"
    RANGE = "wrong range"
    VALUE = "wrong value"
    RESULT = "wrong result"
    NAME = "wrong name"
    ORDER = "wrong order"
    SWAPPED = "parts in each other's place"
    FUNCTION = "wrong function"
    TYPE = "wrong type"
    ITERABLE = "loops over the wrong thing"
    COPY = "missing copy"
    UPDATE = "wrong update"
    DROPPED = "result not used"
    PRINTS = "prints in place of returning"
    WAY_OUT = "wrong way out"
    MISPLACED = "line in the wrong place"
    MISSING_LINE = "missing line"
    STUCK_LOOP = "loop does not move on"
    NEEDLESS = "line not needed"


# What to ask, where {} is the learner's own code. No question gives the edit away.
QUESTIONS = {
    Kind.COMPARISON: "When is `{}` true, and when should it be?",
    Kind.CONDITION: "Try `{}` by hand on this case. When is it true, and when should it be?",
    Kind.OPERATOR: "Work out `{}` by hand for this case. Does each operator do what you need?",
    Kind.GROUPING: "In which order does Python work out the parts of `{}`?",
    Kind.RANGE: "Which numbers does `{}` give, first and last? Which do you need?",
    Kind.VALUE: "What is `{}` in this case, and what should it be?",
    Kind.RESULT: "What do you know when this line runs? Is `{}` the right result then?",
    Kind.NAME: "What does `{}` stand for here? Is that the one that you need?",
    Kind.ORDER: "Is each part of `{}` in the right place?",
    Kind.SWAPPED: "Read this line aloud. Is each part in the right place?",
    Kind.FUNCTION: "What exactly does `{}` do? Is that what you need here?",
    Kind.TYPE: "What kind of value is `{}`, and what kind is needed here?",
    Kind.ITERABLE: "What does a loop over `{}` give on each pass? What do you need?",
    Kind.COPY: "Which lists does `{}` share with something else? Who changes them later?",
    Kind.UPDATE: "What exactly does this line do to `{}`? What should it do?",
    Kind.DROPPED: "What should happen to the result of `{}`?",
    Kind.PRINTS: "Who gets the value that this line prints?",
    Kind.WAY_OUT: "Which line runs next after this one? Which should?",
    Kind.MISPLACED: "When does this line run, and how often? When should it?",
    Kind.MISSING_LINE: "What else has to happen when this line has run?",
    Kind.STUCK_LOOP: "Which line brings `{}` nearer to being false, on every pass?",
    Kind.NEEDLESS: "What does this line change, and do you want that to happen?",
}
ADDS_A_LINE = Kind.MISSING_LINE, Kind.STUCK_LOOP

_SWAPS = [
    group.split(",")
    for group in (
        "<,<=,>,>=,==,!=", "in,not in", "is,==", "is not,!=", "is,is not",
        "+,-,*", "/,//,%", "*,//", "*,**,^", "&,|,^,-", "+,|", "<<,>>",
        "any,all", "min,max", "list,set,tuple,sorted", "int,str", "count,index",
        "append,extend", "append,add", "add,update", "remove,discard", "keys,values,items",
        "union,intersection,difference", "ACCEPT,ABANDON,CONTINUE",
    )
]  # fmt: skip
_SIGNS = {
    type(getattr(node, "op", None) or node.ops[0]): sign
    for sign in "+,-,*,/,//,%,**,&,|,^,<<,>>,<,<=,>,>=,==,!=,in,not in,is,is not".split(",")
    for node in list[Any]([ast.parse(f"a {sign} b", mode="eval").body])
}
# What might be missing around an expression.
_LOOPS_OVER = "{} or []", "range(len({}))", "{}.items()", "{}.values()", "range(1, 10)"
_SHIFTS = "{} + 1", "{} - 1", "{} * 3", "{} // 3"
_COPIES = "[list(_) for _ in {}]", "{}.copy()"
_CONVERSIONS = "int({})", "len({})", "set({})", "sorted({})", "abs({})", "all({})", "sum({}, [])"
_NO_VALUES = {*keyword.kwlist} - {"True", "False", "None"}
_WAYS_OUT = "break", "continue", "return", "return True", "return False", "return []"

# A rank (0 for a common slip, 3 for a rare one), a kind, the code to ask about, and the new text.
_Change = tuple[int, Kind, ast.AST, str]


@dataclass(frozen=True)
class Edit:
    """A function's whole new source, and what to say if that is right."""

    source: str
    lines: tuple[int, ...]  # the learner's lines that it changes
    statement: int  # the line on which the first of them begins
    rank: int
    kind: Kind
    question: str


class _Scope(NamedTuple):
    """What a function has to hand."""

    names: Sequence[str]  # its parameters and variables
    items: Sequence[ast.Subscript]
    callables: Sequence[str]  # other functions


def edits_of(original: str, callables: Sequence[str] = ()) -> list[Edit]:
    """Every edit. `callables` are the names of other functions that it might have meant."""
    function = definition(original)
    text = ast.unparse(function)
    tree = ast.parse(text).body[0]
    written: dict[ast.AST, Any] = dict(zip(ast.walk(tree), ast.walk(function), strict=False))
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    stored = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and not _is_read(n)]
    names = [*dict.fromkeys([*(n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)), *stored])]
    items = {ast.unparse(n): n for n in ast.walk(tree) if isinstance(n, ast.Subscript)}
    scope = _Scope(names, [*items.values()], callables)
    lines = text.split("\n")
    edits: list[Edit] = []
    # (old text, new text) -> each place where that change can be made, with its edit
    alike: defaultdict[tuple[str, str], dict[ast.AST, Edit]] = defaultdict(dict)

    @cache
    def as_written(node: ast.AST) -> str:
        segment = ast.get_source_segment(original, written[node]) if node in written else ""
        return " ".join((segment or "").split())

    def add(node: ast.AST, statement: ast.AST, change: _Change, source: str) -> Edit:
        rank, kind, about, _ = change
        place = (written[node].lineno,), written[statement].lineno
        about = parents[about] if isinstance(about, ast.Slice) else about
        question = QUESTIONS[kind].format(as_written(about))
        edits.append(Edit(source, *place, rank, kind, question))
        return edits[-1]

    for statement in ast.walk(tree):
        if not isinstance(statement, ast.stmt) or statement is tree or _is_text(statement):
            continue
        for change in _statement_changes(statement, parents, lines):
            add(statement, statement, change, change[3])
        for node in () if _prints(statement) else expressions_in(statement):
            for change in _changes(node, parents[node], scope):
                source, at = _spliced(lines, [node], change[3]), node.lineno - 1
                if _feeds_itself(lines[at]) or not _feeds_itself(source.split("\n")[at]):
                    edit = add(node, statement, change, source)
                    alike[ast.unparse(node), change[3]].setdefault(node, edit)
    for (_, new), places in alike.items():  # the same slip, made several times
        first, *others = places.values()
        if others and first.kind is not Kind.NAME:
            numbers = tuple(sorted({edit.lines[0] for edit in places.values()}))
            edits.append(replace(first, source=_spliced(lines, [*places], new), lines=numbers))
    edits.sort(key=lambda edit: (edit.rank, len(edit.lines)))
    firsts = {edit.source: edit for edit in reversed(edits)}
    return [edit for edit in edits if firsts[edit.source] is edit and edit.source != text]


def expressions_in(node: ast.AST) -> Iterator[ast.expr]:
    """A statement's own expressions, outermost first, without those of the lines under it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.ExceptHandler | ast.JoinedStr | ast.arguments):
            if isinstance(child, ast.expr):
                yield child
            yield from expressions_in(child)


def _is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def _is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _prints(statement: ast.stmt) -> bool:
    return ast.unparse(statement).startswith("print(")


def _feeds_itself(line: str) -> bool:
    """True if a variable grows by more than one item of its own, which nothing may be able to stop.

    `row.extend(filter(None, row))` fills the memory, and so does printing `row = row + [row]`.
    """
    grows = r"\b(\w+)\)?(?:\.extend\)?\(| \+= | = \(?\1\)? [+*] )"
    return bool(re.search(grows + r".*\b\1\b(?!\)?\[[^:])", line))


def _spliced(lines: list[str], nodes: Sequence[Any], new: str) -> str:
    lines = lines[:]
    for node in sorted(nodes, key=lambda node: -node.col_offset):
        line = lines[node.lineno - 1].encode()  # offsets count bytes
        text = new if isinstance(node, ast.Slice) else f"({new})"
        before, after = line[: node.col_offset].decode(), line[node.end_col_offset :].decode()
        lines[node.lineno - 1] = before + text + after
    return "\n".join(lines)


def _others(word: str) -> list[str]:
    return [other for group in _SWAPS if word in group for other in group if other != word]


def _code(node: ast.AST) -> str:
    return ast.unparse(node) if isinstance(node, ast.Name) else f"({ast.unparse(node)})"


def _changes(node: ast.expr, parent: ast.AST, scope: _Scope) -> Iterator[_Change]:
    """What one expression might have been meant to be."""
    if isinstance(parent, ast.Call) and node is parent.func:
        yield from _other_functions(node, scope)
        return
    value = _asking_of_value(node, parent)
    yield from _other_values(node, value, scope)
    yield from _rearrangements(node)
    if _is_read(node) and not isinstance(node, ast.Constant | ast.Slice | ast.Starred):
        yield from _additions(node, parent, value, scope)


def _asking_of_value(node: ast.expr, parent: ast.AST) -> tuple[Kind, ast.AST]:
    """The kind of slip that a wrong value here would be, and the code to ask about."""
    match parent, node:
        case ast.Call(ast.Name("range")), _:
            return Kind.RANGE, parent
        case ast.Compare(), _:
            return Kind.COMPARISON, parent
        case ast.Assign([target, *_]) | ast.AugAssign(target), ast.Constant():
            return Kind.VALUE, target
        case ast.Return(), ast.Constant() | ast.Attribute():
            return Kind.RESULT, node
    return Kind.VALUE, parent if isinstance(parent, ast.expr) else node


def _other_functions(node: ast.expr, scope: _Scope) -> Iterator[_Change]:
    """A function with a similar job or name. An unrelated one that passed would hide the fault."""
    if isinstance(node, ast.Name | ast.Attribute):
        owner, dot, name = ast.unparse(node).rpartition(".")
        yield from ((0, Kind.FUNCTION, node, owner + dot + new) for new in _others(name))
        for new in scope.callables if name in scope.callables else ():
            if {*name.split("_")} & {*new.split("_")} - {""}:
                yield 1, Kind.FUNCTION, node, owner + dot + new


def _other_values(node: ast.expr, value: tuple[Kind, ast.AST], scope: _Scope) -> Iterator[_Change]:
    """Another constant or variable."""
    variables = [name for name in scope.names if name != "self"]
    match node:
        case ast.Constant(bool(truth)):
            yield 0, *value, str(not truth)
        case ast.Constant(int(n)):
            yield from ((0, *value, str(new)) for new in (n + 1, n - 1))
            yield from ((1, *value, str(new)) for new in (0, 1, 3, 9, 10))
        case ast.Constant(str(text)) if text.isidentifier() or len(text) < 2:
            is_code = text.isdecimal() or (text.isidentifier() and text not in _NO_VALUES)
            yield from ((0, *value, new) for new in (text if is_code else "0", "0", "'0'"))
        case ast.Dict([]) | ast.List([]):
            yield from ((0, Kind.TYPE, node, new) for new in ("set()", "[]", "{}"))
        case ast.Name(name) if name in scope.names:
            rank = 1 if _is_read(node) else 2  # renaming a loop's variable can hide a wrong use
            yield from ((rank, Kind.NAME, node, new) for new in variables)
            for item in scope.items:  # an index in place of the item that it finds
                if ast.unparse(item.slice) == name and _is_read(node):
                    yield 2, Kind.NAME, node, ast.unparse(item)
        case ast.Name(name) if name.islower() and not hasattr(builtins, name):
            yield from ((1, Kind.NAME, node, new) for new in variables)  # a global, by mistake
        case ast.Attribute(owner, name):
            yield from ((0, *value, f"{_code(owner)}.{new}") for new in _others(name))
            if _is_read(node):
                yield 1, Kind.TYPE, node, f"{_code(node)}()"
            if ast.unparse(owner) == "self":
                yield from ((1, Kind.NAME, node, new) for new in variables)
        case ast.Subscript(whole):
            yield 1, Kind.VALUE, node, _code(whole)
    if _is_read(node) and ast.unparse(node).rpartition(".")[2] in scope.callables:
        yield 0, Kind.TYPE, node, f"{_code(node)}()"


def _rearrangements(node: ast.expr) -> Iterator[_Change]:
    """The same parts with another operator, in another order, or with one left out."""
    match node:
        case ast.Compare(left, operators, rights):
            parts = [_code(left)]
            for operator, right in zip(operators, rights, strict=True):
                parts += _SIGNS[type(operator)], _code(right)
            for i in range(1, len(parts), 2):
                for sign in _others(parts[i]):
                    yield 0, Kind.COMPARISON, node, " ".join([*parts[:i], sign, *parts[i + 1 :]])
            if len(parts) == 3 and parts[1] in ("<", "<="):  # a range with only its upper end
                yield 0, Kind.COMPARISON, node, f"0 <= {' '.join(parts)}"
            for new in _neighbours(rights[0]) if len(parts) == 3 else ():
                for sign in ("==", "!="):  # `n < 2` for `n == 1`: both parts have to change
                    yield 2, Kind.COMPARISON, node, f"{parts[0]} {sign} {new}"
        case ast.BoolOp(operator, operands):
            is_and = isinstance(operator, ast.And)
            word, other = (" and ", " or ") if is_and else (" or ", " and ")
            parts = [*map(_code, operands)]
            yield 0, Kind.CONDITION, node, other.join(parts)
            yield 1, Kind.ORDER, node, word.join(reversed(parts))
            for i in range(len(parts)):
                yield 1, Kind.CONDITION, node, word.join(parts[:i] + parts[i + 1 :])
            if isinstance(first := operands[0], ast.Compare):  # `r == 0 or 8`
                compared = f"{_code(first.left)} {_SIGNS[type(first.ops[0])]} "
                yield 0, Kind.CONDITION, node, (word + compared).join(parts)
            flat = _flattened(node)
            for i, j in combinations(range(0, len(flat), 2) if other in flat else (), 2):
                grouped = *flat[:i], "(", *flat[i : j + 1], ")", *flat[j + 1 :]
                yield 0, Kind.GROUPING, node, "".join(grouped)
        case ast.BinOp(left, operator, right) if type(operator) in _SIGNS:
            a, sign, b = _code(left), _SIGNS[type(operator)], _code(right)
            yield from ((0, Kind.OPERATOR, node, f"{a} {new} {b}") for new in _others(sign))
            yield 0, Kind.ORDER, node, f"{b} {sign} {a}"
            yield from ((1, Kind.VALUE, node, part) for part in (a, b))
            if isinstance(right, ast.BinOp):
                inner = _SIGNS.get(type(right.op))
                new = f"({a} {sign} {_code(right.left)}) {inner} {_code(right.right)}"
                yield 0, Kind.GROUPING, node, new
            if isinstance(left, ast.BinOp):
                inner = _SIGNS.get(type(left.op))
                new = f"{_code(left.left)} {inner} ({_code(left.right)} {sign} {b})"
                yield 0, Kind.GROUPING, node, new
        case ast.Subscript(ast.Subscript(rows, first), second):
            indexes = f"[{ast.unparse(second)}][{ast.unparse(first)}]"
            yield 0, Kind.ORDER, node, _code(rows) + indexes
        case ast.Tuple([a, b]) | ast.List([a, b]):
            yield 0 if _is_read(node) else 1, Kind.ORDER, node, f"{_code(b)}, {_code(a)}"
        case ast.Call(function, arguments, []):
            call, parts = ast.unparse(function), [*map(ast.unparse, arguments)]
            if call == "range" and parts:
                end = parts[min(1, len(parts) - 1)]
                news = [end, f"1, {end}", f"1, {end} + 1", f"{end} - 1", f"0, {end}, 3"]
                news += f"{parts[0]}, {parts[0]} + {end}", f"{parts[0]}, {end}, 3", "0, 9, 3", "9"
                yield from ((0, Kind.RANGE, node, f"range({new})") for new in news)
            for i in range(len(parts)):
                kind = Kind.RANGE if call == "range" else Kind.VALUE
                yield 1, kind, node, f"{call}({', '.join(parts[:i] + parts[i + 1 :])})"
            if call.endswith(".get"):
                yield 1, Kind.VALUE, node, f"{call}({', '.join(parts)}, 0)"


def _additions(
    node: ast.expr, parent: ast.AST, value: tuple[Kind, ast.AST], scope: _Scope
) -> Iterator[_Change]:
    """The expression is right as far as it goes, but something is missing around it."""
    code = _code(node)
    if node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ()):
        yield 0, Kind.CONDITION, node, f"not {code}"
        parts = [n for n in ast.walk(node) if type(n) is ast.Subscript or _code(n) in scope.names]
        for part in dict.fromkeys(map(_code, parts)):
            yield 2, Kind.CONDITION, node, f"{part} != 0 and {code}"
    elif isinstance(parent, ast.Return | ast.BoolOp):
        yield 1, Kind.CONDITION, node, f"not {code}"
    if isinstance(node, ast.Compare | ast.BoolOp) or isinstance(parent, ast.Attribute | ast.Expr):
        return
    if node is getattr(parent, "iter", None):
        copies = () if code.startswith("range(") else ("list({})",)  # a range may be huge
        yield from ((2, Kind.ITERABLE, node, n.format(code)) for n in (*_LOOPS_OVER, *copies))
    elif isinstance(parent, ast.Subscript) and node is parent.value:
        return
    elif not isinstance(node, ast.ListComp | ast.GeneratorExp | ast.List | ast.Tuple):
        rank = 1 if value[0] is Kind.RANGE else 2
        yield from ((rank, *value, new.format(code)) for new in _SHIFTS)
    if isinstance(parent, ast.Assign | ast.Return | ast.Call | ast.ListComp | ast.Compare):
        # Copying the finished result would mend any sharing, wherever it began.
        rank = 3 if isinstance(parent, ast.Return) and isinstance(node, ast.Name) else 2
        yield from ((rank, Kind.COPY, node, new.format(code)) for new in _COPIES)
        for new in (*_CONVERSIONS, "{}[0]", "[{}]"):
            yield 2, Kind.TYPE, node, new.format(code)


def _neighbours(node: ast.expr) -> list[str]:
    """The numbers on each side of a number, or the other members of an enum."""
    match node:
        case ast.Constant(int(n)):
            return [str(n - 1), str(n + 1)]
        case ast.Attribute(owner, name):
            return [f"{_code(owner)}.{new}" for new in _others(name)]
    return []


def _flattened(node: ast.expr) -> list[str]:
    """Conditions and the words between them, with none of them grouped."""
    if not isinstance(node, ast.BoolOp):
        return [_code(node)]
    word = " and " if isinstance(node.op, ast.And) else " or "
    return [part for operand in node.values for part in (word, *_flattened(operand))][1:]


def _statement_changes(
    node: ast.stmt, parents: dict[ast.AST, Any], lines: list[str]
) -> Iterator[_Change]:
    """What one statement might have been, or where. The new text is the whole function's."""
    start, end, margin = node.lineno - 1, node.end_lineno or 0, " " * node.col_offset
    head, is_block = lines[start].strip(), start + 1 < end

    def rewritten(new: str, upto: int = start + 1) -> str:
        return "\n".join([*lines[:start], margin + new, *lines[upto:]])

    def inserted(new: str, after: int, column: int) -> str:
        return "\n".join([*lines[:after], " " * column + new, *lines[after:]])

    if _prints(node):
        yield 1, Kind.PRINTS, node, rewritten(head.replace("print", "return", 1))
        return
    words = re.split(r"(//|%|\w+)", head)
    own = [*dict.fromkeys(n.id for n in expressions_in(node) if isinstance(n, ast.Name))]
    for x, y in [*combinations(own[:6], 2), ("//", "%")]:  # two things that have changed places
        if x in words and y in words:
            swapped = "".join({x: y, y: x}.get(word, word) for word in words)
            yield 1, Kind.SWAPPED, node, rewritten(swapped)

    match node:
        case ast.Assign([target], ast.BinOp(a, ast.Add(), b)) if _code(a) == _code(target):
            yield 1, Kind.UPDATE, target, rewritten(f"{ast.unparse(target)} += {_code(b)}")
        case ast.Assign([target], value) if ast.unparse(target) not in ast.unparse(value):
            for sign in () if isinstance(target, ast.Tuple) else ("+", "|", "&"):
                yield 1, Kind.UPDATE, target, rewritten(head.replace(" = ", f" {sign}= ", 1))
        case ast.AugAssign(target, operator):
            old = _SIGNS.get(type(operator), "")
            for sign in ("", *_others(old)):
                yield 0, Kind.UPDATE, target, rewritten(head.replace(f"{old}=", f"{sign}=", 1))
        case ast.Break() | ast.Continue() | ast.Pass() | ast.Return():
            result = getattr(node, "value", None)
            for new in (*_WAYS_OUT, lines[-1].strip()):
                kind = Kind.RESULT if result and "return" in new else Kind.WAY_OUT
                yield 1, kind, result or node, rewritten(new)
        case ast.If():
            word, _, rest = head.partition(" ")
            above = [line for line in lines[:start] if not line.startswith(f"{margin} ")][-1]
            fits = {
                "elif": above.startswith((f"{margin}if ", f"{margin}elif ")),
                "while": word == "if" and [*map(type, node.orelse)] != [ast.If],
                "if": True,
            }
            for new in filter(fits.get, fits):
                yield 1, Kind.MISPLACED, node, rewritten(f"{new} {rest}")
    if isinstance(node, ast.Expr | ast.Return) and isinstance(
        node.value, ast.Call | ast.UnaryOp | ast.Compare
    ):
        call = _code(node.value)
        has_result = isinstance(node, ast.Expr) and not re.search(r"\.(append|add)\(", call)
        kind = Kind.DROPPED if has_result else Kind.WAY_OUT
        for new in ("return {}", "{}", "if (_ := {}): return _", "if not {}: return False"):
            yield 1, kind, node.value, rewritten(new.format(call))
    if not isinstance(node, ast.FunctionDef):
        kind = Kind.WAY_OUT if isinstance(node, ast.Return | ast.Break) else Kind.NEEDLESS
        yield 2 if is_block else 1, kind, node, rewritten("pass", upto=end)
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign):
        parent = parents[node]
        if isinstance(parent, ast.If) and node is parent.body[-1]:
            yield 2, Kind.MISSING_LINE, node, inserted("break", end, node.col_offset)
        if isinstance(node, ast.Assign) and isinstance(cell := node.targets[0], ast.Subscript):
            undo = f"{ast.unparse(cell)} = 0"  # at the end of its block
            yield 2, Kind.MISSING_LINE, node, inserted(undo, parent.end_lineno, node.col_offset)
    if isinstance(node, ast.While):
        for name, sign in product(own, "+-"):
            step = inserted(f"{name} {sign}= 1", end, node.body[0].col_offset)
            yield 2, Kind.STUCK_LOOP, node.test, step

    own_lines = [line[node.col_offset :] for line in lines[start:end]]
    others = [*lines[:start], f"{margin}pass", *[""] * (end - start - 1), *lines[end:]]
    for rank, to, column in _other_places(node, parents):
        if isinstance(node, ast.Return) and to <= start and column <= node.col_offset:
            continue  # an earlier `return` would only keep the faulty lines from running
        below = "".join(others[to : to + 1])
        if head.startswith("elif ") or below.startswith(" " * column + "elif "):
            continue  # an `elif` cannot be parted from its `if`
        moved = [*others[:to], *(" " * column + line for line in own_lines), *others[to:]]
        yield rank + 1 if is_block else rank, Kind.MISPLACED, node, "\n".join(moved)


def _other_places(node: ast.stmt, parents: dict[ast.AST, Any]) -> Iterator[tuple[int, int, int]]:
    """Out of the blocks around it, into a block beside it, or past its neighbour.

    Each place is how unusual the slip is, the number of lines above, and the indentation.
    """
    outer = parents[node]
    while outer in parents and isinstance(outer, ast.stmt):
        yield 0, outer.end_lineno or 0, outer.col_offset
        yield 1, outer.lineno - 1, outer.col_offset
        outer = parents[outer]
    block = next(b for _, b in ast.iter_fields(parents[node]) if type(b) is list and node in b)
    at = block.index(node)
    for before in block[max(at - 1, 0) : at]:
        yield 1, before.lineno - 1, before.col_offset
        while inner := getattr(before, "orelse", None) or getattr(before, "body", None):
            before = inner[-1]
            yield 0, node.lineno - 1, before.col_offset
    for after in block[at + 1 :]:
        yield 1, after.end_lineno, after.col_offset
        for loop in (n for n in ast.walk(after) if isinstance(n, ast.For | ast.While)):
            yield 0, loop.lineno, loop.body[0].col_offset
