"""The variables that statements make and use, read from their text.

This decides only which of our own demonstrations are needed, and which marks are in doubt. It
never keeps a student's code from running.
"""

import ast
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from sudoku.checking.reach import codes

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_RUN_TEXT = {"get_ipython", "eval", "exec", "globals", "vars", "timeit", "repeat"}


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    cell: int
    text: str
    is_ours: bool  # it is in a cell of the lesson's that has not been changed

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node))

    @cached_property
    def mentions(self) -> set[str]:
        """The notebook's variables that it names, which leaves out a function's own."""
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(ast.Module([self.node], []), "", "exec", flags, dont_inherit=True)
        found = {node.id for node in self._nodes if isinstance(node, ast.Name)}
        found &= {name for inner in codes(code) for name in inner.co_names}
        if found & _RUN_TEXT or any(getattr(n, "attr", "") in _RUN_TEXT for n in self._nodes):
            texts = (str(node.value) for node in self._nodes if isinstance(node, ast.Constant))
            found.update(*(re.findall(r"\w+", text) for text in texts))
        return found

    @cached_property
    def binds(self) -> set[str]:
        if isinstance(self.node, DEFINITIONS):
            return {self.node.name}
        found = set()
        for node in self._nodes:
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                found |= {node.id} & self.mentions
            elif isinstance(node, ast.alias):
                found.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, DEFINITIONS):
                found.add(node.name)
            elif isinstance(node, ast.Constant) and node.value == "run" and self.is_magic:
                found.add("*")
        return found

    @property
    def is_magic(self) -> bool:
        return "get_ipython" in self.mentions

    @cached_property
    def runs_later(self) -> bool:
        """True if it holds a function, which reads a variable as it is when it is called."""
        return self.is_magic or any(isinstance(n, (*DEFINITIONS, ast.Lambda)) for n in self._nodes)

    @cached_property
    def replaces(self) -> set[str]:
        """The variables that it sets without a look at their old values."""
        node = self.node
        if not isinstance(node, ast.Assign | ast.For):
            return set()
        is_loop = isinstance(node, ast.For)
        parts = [node.target, node.iter] if isinstance(node, ast.For) else [node]
        found = [name for part in parts for name in ast.walk(part) if isinstance(name, ast.Name)]
        read = {name.id for name in found if isinstance(name.ctx, ast.Load)}
        return {name.id for name in found if is_loop or name.id in self.binds} - read


def idle_demonstrations(
    statements: Sequence[Statement], answers: Collection[str]
) -> set[Statement]:
    """Our own statements that make or change nothing that the student's code uses."""
    idle = {s for s in statements if s.is_ours and not _is_free(s.node)}
    variables = set().union(*(s.binds for s in idle if not s.runs_later and s.mentions))
    always, size = {*answers, "*"}, -1  # `import *` and `%run` may make any name
    while size != len(always):
        size, live = len(always), set(always)
        for s in reversed(statements):
            if s in idle and (s.binds | (s.mentions & variables)) & live:
                idle.remove(s)
            if s not in idle and (not s.is_ours or not _is_free(s.node) or s.binds & live):
                always |= s.mentions if s.runs_later else set()
                live = ((live | s.mentions) - s.replaces) | always
    return idle


def _is_free(node: ast.stmt) -> bool:
    """True for what costs nothing to run. An exercise's driver may look for the names it makes."""
    return isinstance(node, DEFINITIONS) or getattr(node, "module", "") == "sudoku"


def answers_at_risk(
    skipped: Statement, statements: Sequence[Statement], answers: Collection[str]
) -> list[str]:
    """The answers that might have been different, had a statement run to its end."""

    def with_uses(names: set[str], among: Sequence[Statement]) -> set[str]:
        while more := set().union(*(s.mentions for s in among if s.binds & names)) - names:
            names = names | more
        return names

    theirs = [s for s in statements if not s.is_ours]
    helpers = [s for s in theirs if s.runs_later and s.binds.isdisjoint(answers)]
    variables = set().union(*(s.binds for s in theirs if s.mentions and not s.runs_later))
    variables |= {
        n for s in helpers for g in s._nodes if isinstance(g, ast.Global) for n in g.names
    }
    changed = skipped.binds | (with_uses(skipped.mentions, helpers) & variables)
    return [name for name in answers if changed & with_uses({name, "*"}, statements)]
