"""Small changes to ask for in a learner's own function, each with the function after it."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import zip_longest
from typing import Any, NamedTuple

from sudoku.feedback.edits import Kind, edits_of
from sudoku.questions.model import Dice
from sudoku.running.tracing import Moment

TARGET = "<result>"  # in a question that states what the call is to return
_WORD = re.compile(r"not in|is not|[^\s(),:]+")


class Change(NamedTuple):
    text: str
    source: str  # one right answer
    result: str = ""  # of the call, once that answer has been run

    def lines(self, code: str) -> list[tuple[str, bool]]:
        """Each line of the answer, and whether it is new."""
        return [(line, line not in _plain(code).splitlines()) for line in self.source.splitlines()]


def changes(code: str, own: Sequence[Moment], dice: Dice) -> Iterator[Change]:
    """For the first function in `code`, whose moments are `own`. The most natural come first."""
    function: Any = ast.parse(code).body[0]
    del function.body[: bool(ast.get_docstring(function))]
    loops = [node for node in ast.walk(function) if isinstance(node, ast.For)]
    # Other results would break a function that calls itself, or that has another inside it.
    if not re.search(rf"\b({function.name}\(|def )", ast.unparse(function.body)):
        yield from _counting(function, loops)
    passes: list[Any] = [n for n in ast.walk(function) if isinstance(n, ast.comprehension)]
    for loop in dice.shuffled(loops) + passes:
        name, line = ast.unparse(loop.target).strip("()").split(",")[0], loop.target.lineno
        values = {value for moment in own if type(value := moment.variables.get(name)) is int}
        for value in dice.shuffled(sorted(values))[:4]:
            if loop in loops:
                new = {loop.body[0]: f"if {name} == {value}: continue\n{ast.unparse(loop.body[0])}"}
            else:
                new = {loop: f"{ast.unparse(loop)} if {name} != {value}"}
            text = f"Change the `for` on line {line} to do nothing when `{name}` is {value}."
            yield Change(text, _swapped(function, new))
    for edit in dice.shuffled(edits_of(code)):
        if edit.kind in (Kind.COMPARISON, Kind.OPERATOR) and not edit.rank:
            words = zip_longest(_WORD.findall(edit.source), _WORD.findall(_plain(code)))
            if sum(new != old for new, old in words) == 1:
                text = f"Change one operator or value on line {edit.lines[0]}, so that this call "
                yield Change(f"{text}returns {TARGET}.", _plain(edit.source))


def _plain(code: str) -> str:
    return ast.unparse(ast.parse(code).body[0])


def _counting(function: ast.FunctionDef, loops: list[ast.For]) -> Iterator[Change]:
    """From "is there one?" to "how many are there?"."""
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    early = [node for node in returns if any(node in ast.walk(loop) for loop in loops)]
    last, source = function.body[-1], ast.unparse(function)
    if last in returns and {*map(ast.unparse, early)} in ({"return True"}, {"return False"}):
        count = next(name for n in range(99) if (name := f"count{n or ''}") not in source)
        new = dict.fromkeys(returns, f"return {count}") | dict.fromkeys(early, f"{count} += 1")
        lines = " or ".join(map(str, sorted({node.lineno for node in early})))
        text = f"Change it so that it does not stop at line {lines}, but counts the times that it "
        text += "gets there, and returns that count at the end."
        counting = _swapped(function, new).replace(":\n", f":\n    {count} = 0\n", 1)
        yield Change(text, counting)
    if len(returns) == 1 and re.match(r"return (not )?(any|all)\(", ast.unparse(last)):
        for items in (n for n in ast.walk(last) if isinstance(n, ast.GeneratorExp | ast.ListComp)):
            test, over = ast.unparse(items.elt), "".join(map(ast.unparse, items.generators))
            text = f"Change line {last.lineno} to return how many times `{test}` is true."
            yield Change(text, _swapped(function, {last: f"return sum(1{over} if {test})"}))


def _swapped(function: ast.AST, new: dict[Any, str]) -> str:
    """With other code for some parts: `deepcopy` takes a node's copy from its memo."""
    memo = {
        id(n): ast.parse(t) if isinstance(n, ast.stmt) else ast.Name(f" {t}")
        for n, t in new.items()
    }
    return _plain(ast.unparse(deepcopy(function, memo)))
