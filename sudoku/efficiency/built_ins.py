"""Count the items that a learner's slices and other built-in operations copy, shift or read.

Those run no line of Python, so the guard cannot see them. While a function is counted, it runs a
copy of its code in which `a[i:j]` is `__meter__.made(a[i:j])`, and so on.
"""

import ast
import linecache
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache, partial
from operator import attrgetter, length_hint
from types import CodeType, SimpleNamespace
from typing import Any

from sudoku.running.guard import Guard
from sudoku.running.reach import codes, learners_function, reach

_READS = "sum min max sorted list tuple set dict Counter join extend".split()  # their argument
_SCANS = "copy count reverse sort remove split lower upper replace".split()  # their owner
_HALVES = "bisect bisect_left bisect_right heappush heappop".split()
_SHIFTS, _FINDS = ("insert", "pop", "__delitem__"), ("index", "find")


class Meter:
    """`items` is the count. `is_blind` says that the source of some function was not found.

    Comparing or adding an int that counts is a step of the `guard`, and so is not an item as well.
    """

    def __init__(self, guard: Guard | None = None) -> None:
        self.items, self.is_blind = 0, False
        self._guard = guard or Guard(0)

    def fitted_to(self, function: Callable[..., Any]) -> ExitStack:
        """Count in `function`, and in the learner's functions and methods that it mentions.

        The result puts their code back. It is no generator, since a guard may stop one of ours.
        """
        names = getattr(learners_function(function), "__globals__", {})
        mentioned = reach({**names, "yours": SimpleNamespace(call=function)}, "yours.call")
        values = [function, *(binding.value for binding in mentioned)]
        found = filter(None, map(learners_function, values))
        with ExitStack() as undo:
            for plain in {f for f in found if "__meter__" not in f.__globals__}:  # not one in use
                undo.callback(setattr, plain, "__code__", plain.__code__)
                undo.callback(plain.__globals__.pop, "__meter__", None)
                plain.__globals__["__meter__"] = self
                metered = _metered(plain.__code__, plain.__code__.co_filename)
                self.is_blind |= not metered
                plain.__code__ = metered or plain.__code__
            return undo.pop_all()

    def made(self, value: Any) -> Any:
        self.items += len(value) if isinstance(value, list | tuple | str | set | dict) else 0
        return value

    def has(self, item: Any, whole: Any) -> bool:
        if type(whole) is range and isinstance(item, int):
            # Python compares a plain int with the two ends, but would search for one that counts.
            low, high = sorted([whole.start, whole.stop])
            return low <= item <= high and item.real in whole
        if type(whole) in (list, tuple):
            unread, steps_left = iter(whole), self._guard.steps_left
            is_there = item in unread
            steps = steps_left - self._guard.steps_left
            self.items += max(0, len(whole) - length_hint(unread) - steps)
            return is_there
        is_there = item in whole
        if isinstance(whole, str):
            self.items += whole.index(item) + 1 if is_there else len(whole)
        return is_there

    def compared(self, a: Any, b: Any, is_equality: bool) -> Any:
        if type(a) is type(b) is str and a == b and a is not b:  # then every letter was read
            self.items += len(a)
        return a == b if is_equality else a != b

    def priced(self, function: Any) -> Any:
        return function if learners_function(function) else partial(self._call, function)

    def _call(self, function: Any, /, *args: Any, **options: Any) -> Any:
        name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
        items = len(owner) if isinstance(owner, list | tuple | str) else 0
        steps_left = self._guard.steps_left
        result = function(*args, **options)
        steps = steps_left - self._guard.steps_left
        if name in _SHIFTS:  # the items from an index on, or from the start of a slice
            items = len(range(items)[getattr(args[0], "start", args[0]) :]) if args and items else 0
        elif name in _FINDS and items:
            items = len(range(items)[args[1] if args[1:] else 0 : result])
        elif name in _HALVES:
            items = length_hint(args[0]).bit_length()
        elif name in _READS:  # `max(a, b)` reads neither a nor b
            whole = result if name in ("list", "join", "sorted") else args[0] if args else ()
            items = length_hint(whole) if len(args) == 1 else 0
        if name in ("sort", "sorted"):
            items *= items.bit_length()
        self.items += max(0, items - steps)
        return result


class _Rewriter(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        match self.generic_visit(node):
            case ast.BinOp() | ast.JoinedStr() | ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
                return _through("made", node)
            case ast.AugAssign() | ast.Starred(ctx=ast.Load()) as spread:
                spread.value = _through("made", spread.value)
            case ast.Assign(targets=[ast.Tuple(elts=[*_, ast.Starred()])]) as first_and_rest:
                first_and_rest.value = _through("made", first_and_rest.value)
            case ast.Compare(left=item, ops=[ast.In() | ast.NotIn() as test], comparators=[whole]):
                has = _through("has", item, whole)
                return has if isinstance(test, ast.In) else ast.UnaryOp(ast.Not(), has)
            case ast.Compare(left=a, ops=[ast.Eq() | ast.NotEq() as test], comparators=[b]):
                return _through("compared", a, b, ast.Constant(isinstance(test, ast.Eq)))
            case ast.Delete(targets=[ast.Subscript(value=whole, slice=index)]):
                method = ast.copy_location(ast.Attribute(whole, "__delitem__", ast.Load()), node)
                deleting = ast.Call(_through("priced", method), [index], [])
                return ast.copy_location(ast.Expr(deleting), node)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) as call:
                if name in (*_READS, *_SCANS, *_HALVES, *_SHIFTS, *_FINDS):
                    call.func = _through("priced", call.func)
        return node


def _through(method: str, *nodes: Any) -> Any:
    meter = ast.Attribute(ast.Name("__meter__", ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(meter, list(nodes), []), nodes[0])


@lru_cache(maxsize=64)
def _metered(code: CodeType, filename: str) -> CodeType | None:
    """The same code, compiled again from its cell's rewritten source, if it can be found there."""
    key = attrgetter("co_name", "co_firstlineno", "co_varnames", "co_freevars")
    try:
        tree = _Rewriter().visit(ast.parse("".join(linecache.getlines(filename))))
        cell = codes(compile(ast.fix_missing_locations(tree), filename, "exec"))
    except SyntaxError:
        return None
    found = [c for c in cell if key(c) == key(code) and {*c.co_names} >= {*code.co_names}]
    return found[0] if len(found) == 1 else None
