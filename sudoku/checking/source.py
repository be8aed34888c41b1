"""A model answer as a learner would write it: its real source, without type annotations."""

import ast
import inspect
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from types import FunctionType

from sudoku.checking.exercise import Function
from sudoku.running.reach import codes, function_of


@dataclass(frozen=True)
class Source:
    """A function's code, and the imports, constants and private helpers that it needs."""

    imports: tuple[str, ...]
    helpers: tuple[str, ...]
    code: str

    def __str__(self) -> str:
        return "\n\n\n".join(filter(None, ["\n".join(self.imports), *self.helpers, self.code]))


def source_of(model: Function, defined: Collection[str] = ()) -> Source:
    """Source that runs when pasted into a notebook that already has the names in `defined`."""
    function = function_of(model)
    if function is None:
        raise TypeError(f"{model!r} is not a Python function, so it has no source to show.")
    imports: dict[str, set[str]] = {}
    helpers: dict[str, str] = {}
    _collect(function, {*defined, function.__qualname__.split(".")[0]}, imports, helpers)
    lines = [
        f"from {module} import {', '.join(sorted(names))}" if names else f"import {module}"
        for module, names in sorted(imports.items(), key=lambda i: (i[0][:6] == "sudoku", i[0]))
    ]
    return Source(tuple(lines), tuple(helpers.values()), _plain(function))


def _collect(
    function: FunctionType, known: set[str], imports: dict[str, set[str]], helpers: dict[str, str]
) -> None:
    package = vars(sys.modules["sudoku"])
    used = {n.id for n in ast.walk(ast.parse(_plain(function))) if isinstance(n, ast.Name)}
    mentioned = {name for code in codes(function.__code__) for name in code.co_names}
    for name in sorted(used & mentioned & function.__globals__.keys() - known):
        value = function.__globals__[name]
        helper = function_of(value)
        known.add(name)
        if name in package["__all__"] and package.get(name) is value:
            imports.setdefault("sudoku", set()).add(name)
        elif inspect.ismodule(value):
            alias = "" if value.__name__ == name else f" as {name}"
            imports.setdefault(value.__name__ + alias, set())
        elif helper and helper.__globals__ is function.__globals__:
            _collect(helper, known, imports, helpers)
            helpers[name] = _plain(helper)
        elif callable(value):
            imports.setdefault(value.__module__, set()).add(name)
        else:
            helpers[name] = f"{name} = {value!r}"


def at_margin(source: str) -> str:
    """Unlike `dedent`, this copes with a comment that stands further left than the `def`."""
    margin = source[: len(source) - len(source.lstrip())]
    return "\n".join(line.removeprefix(margin) for line in source.split("\n"))


def _plain(function: FunctionType) -> str:
    """The source, less its decorators, annotations and notes to tools."""
    lines = at_margin(inspect.getsource(function)).splitlines()
    tree = ast.parse("\n".join(lines)).body[0]
    nodes = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AnnAssign)]
    for node in sorted(nodes, key=lambda n: -n.lineno):  # bottom up, so line numbers stay true
        first = node.lineno - 1
        if isinstance(node, ast.AnnAssign):
            end = node.annotation.end_col_offset
            lines[first] = lines[first][: node.target.end_col_offset] + lines[first][end:]
            continue
        if not node.returns and not any(getattr(a, "annotation", 0) for a in ast.walk(node.args)):
            continue
        for parameter in ast.walk(node.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
        last = next(i for i in range(first, len(lines)) if re.search(r":(  #.*)?$", lines[i]))
        head = f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}):"
        lines[first : last + 1] = [head]
    text = "\n".join(lines[tree.lineno - 1 :])
    return re.sub(r" *# (type: ignore|noqa).*", "", text)
