"""A learner's functions as text, and running with an edited one in place."""

import ast
import dis
import inspect
import operator
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from functools import lru_cache
from pathlib import PurePath
from textwrap import indent
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple
from warnings import catch_warnings, simplefilter

from sudoku.grid import Grid
from sudoku.running.frames import origin, variables_of
from sudoku.running.guard import Guard
from sudoku.running.reach import codes, function_of, look_up, reach

MAX_BITS = 10_000
MAX_ITEMS = 500_000
SLOW_STEP = 5e-6  # seconds, which is several times what a step takes
LOOK_EVERY = 0.001  # seconds
MAX_EDITED_DEPTH = 100  # a call for each of 81 cells fits
_MAY_GROW = re.compile(r"\*\*|\*=|<<|pow|(?<![ (]\d) \* (?!\d)")
# Modules that only compute. Code that uses any other may wait, or reach outside this process.
_HARMLESS = set(
    "array bisect builtins collections copy dataclasses enum functools heapq itertools json math "
    "numpy operator pathlib random re string sudoku time typing".split()
)


class Edited(NamedTuple):
    """A new source for one of the functions behind an answer."""

    function: str
    source: str  # "" leaves it as it is
    max_steps: int  # for each call


class Meter(Guard):
    """A guard for edited code, which also measures the work done."""

    def __init__(self, max_steps: int, forbidden: Mapping[int, str]) -> None:
        super().__init__(max_steps, forbidden, max_seconds=0.1 + max_steps * SLOW_STEP)
        self._start = max_steps
        self._next_look = time.monotonic() + LOOK_EVERY

    @property
    def cost(self) -> int:
        """In steps. A call that ran out of time had slow ones, so they count for more."""
        return self._start - self.steps_left + (100_000 if self.stopped == "time" else 0)

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        self._start += 4  # the lines of our own functions are not counted, but take time
        if self._depth > MAX_EDITED_DEPTH and not self.stopped:
            self.stop("recursion", frame.f_back)
        return super()._on_call(frame, event, arg)

    def _look(self, frame: FrameType) -> None:
        """An edit such as `text += text` fills the memory in thirty steps, each slower than the
        last. So the variables are measured often."""
        super()._look(frame)
        self._next_look = time.monotonic() + LOOK_EVERY
        variables = variables_of(frame)
        values = *variables.values(), *getattr(variables.get("self"), "__dict__", {}).values()
        if any(type(value) in (list, tuple, str) and len(value) > MAX_ITEMS for value in values):
            self.stop("time", frame)


def source_in_place(function: FunctionType) -> str:
    """Its source, padded so that it parses with its true line numbers. "" if there is none."""
    try:
        lines, first = inspect.getsourcelines(function.__code__)
        opening = "if 1:" if lines[0][:1].isspace() else ""
        source = opening + "\n" * (first - 1) + "".join(lines)
        definition(source)
    except (OSError, SyntaxError, IndexError):
        return ""
    return source


def definition(source: str) -> ast.stmt:
    """The statement that defines the function."""
    node = ast.parse(source).body[0]
    return node.body[0] if isinstance(node, ast.If) else node


def functions_behind(names: Mapping[str, Any], answer: str) -> dict[str, FunctionType]:
    """The answer, then the learner's other functions that it may call."""
    found: dict[FunctionType, str] = {}
    for name, value in [
        (answer, look_up(names, answer)),
        *((b.name, b.value) for b in reach(names, answer)),
    ]:
        if (function := function_of(value)) and origin(function.__code__) == "learner":
            found.setdefault(function, name)
    return {name: function for function, name in found.items()}


def is_safe_to_edit(names: Mapping[str, Any], answer: str) -> bool:
    """False if edited code could leave something changed that a `Snapshot` does not put back.

    It is also False where there may be an endless iterator, since nothing can stop `list` of one.
    """
    functions = functions_behind(names, answer).values()
    steps = [i for f in functions for code in codes(f.__code__) for i in dis.get_instructions(code)]
    modules = {step.argval for step in steps if step.opname == "IMPORT_NAME"}
    used = {word for f in functions for code in codes(f.__code__) for word in code.co_names}
    for value in (binding.value for binding in reach(names, answer)):
        is_plain = type(value).__module__ == "builtins" or isinstance(value, Enum | Grid | PurePath)
        if hasattr(value, "cache_info") or not (is_plain or callable(value)):
            return False
        modules.add(getattr(value, "__name__" if inspect.ismodule(value) else "__module__", None))
        used.add(str(getattr(value, "__name__", "")))  # it may have been imported under another
    modules -= {None, *(function.__module__ for function in functions)}
    if not {module.partition(".")[0].lstrip("_") for module in modules} <= _HARMLESS:
        return False
    if "iter" in used or ("itertools" in modules and used & {"count", "cycle", "repeat"}):
        return False
    return not any(word.startswith(("write", "unlink", "rmdir", "rename", "save")) for word in used)


@contextmanager
def edited(names: Mapping[str, Any], answer: str, edit: Edited) -> Iterator[None]:
    """Swap the function's code for the edit's, so that every caller runs it, and then back."""
    function = functions_behind(names, answer)[edit.function]
    old = function.__code__
    try:
        with suppress(SyntaxError), catch_warnings():  # an edit that does not compile is not made
            simplefilter("ignore")
            if edit.source:
                function.__code__ = _compiled(old, function.__qualname__, edit.source)
        yield
    finally:
        function.__code__ = old


@lru_cache(maxsize=2)
def _compiled(old: CodeType, qualified_name: str, source: str) -> CodeType:
    if _MAY_GROW.search(source):
        source = ast.unparse(ast.fix_missing_locations(_BoundGrowth().visit(ast.parse(source))))
    # It is compiled inside a class, so that `self.__name` is mangled as it was before, and inside
    # a function, so that it has the same free variables. `__code__` can be replaced only then.
    owner = ["_", *qualified_name.split(".")][-2].strip("<>")
    outer = f"def _({', '.join(old.co_freevars)}):\n global {owner}\n class {owner}:\n"
    compiled = compile(outer + indent(source, "  "), old.co_filename, "exec", dont_inherit=True)
    new = next((code for code in codes(compiled) if code.co_name == old.co_name), old)
    return new if new.co_freevars == old.co_freevars else old


def bounded(name: str, a: Any, b: Any) -> Any:
    """`a ** b`, `a << b` or `a * b`. No count of steps could stop one that fills the memory."""
    size = 0
    if type(a) is type(b) is int:
        size = {"pow": b * a.bit_length(), "lshift": b}.get(name, a.bit_length() + b.bit_length())
    elif type(a) is int or type(b) is int:
        times, repeated = (a, b) if type(a) is int else (b, a)
        size = times * len(repeated) if isinstance(repeated, list | tuple | str) else 0
    if size > MAX_BITS:
        raise OverflowError
    operation: Callable[[Any, Any], Any] = getattr(operator, name)
    return operation(a, b)


class _BoundGrowth(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        match self.generic_visit(node):
            case ast.BinOp(a, ast.Mult(), b) if ast.Constant not in (type(a), type(b)):
                return self._bounded("mul", a, b)
            case ast.AugAssign(target, ast.Mult(), b):
                return ast.Assign([target], self._bounded("imul", target, b))
            case ast.BinOp(a, ast.Pow() | ast.LShift() as sign, b):
                return self._bounded(type(sign).__name__.lower(), a, b)
            case ast.Call(ast.Name("pow"), [a, b]):
                return self._bounded("pow", a, b)
            case ast.AugAssign(target, ast.Pow() | ast.LShift() as sign, b):
                return ast.Assign([target], self._bounded(type(sign).__name__.lower(), target, b))
        return node

    def _bounded(self, name: str, *operands: ast.expr) -> ast.expr:
        a, b = map(ast.unparse, operands)
        function = f"__import__({__name__!r}, fromlist=['']).bounded"
        return ast.parse(f"{function}({name!r}, ({a}), ({b}))", mode="eval").body
