"""Find the long ways of saying True or False."""

import ast
from collections.abc import Iterator


def find_long_way(source: str) -> str | None:
    """What is long-winded in this source, or None. Returning early from a loop is fine."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return None
    return next(_findings(tree), None)


def _findings(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and _compares_with_bool(node):
            yield (
                f"`{_quote(node)}` compares with `True` or `False`. A condition is a bool "
                "already: use it as it is, or put `not` before it."
            )
        if isinstance(node, ast.IfExp) and {_bool(node.body), _bool(node.orelse)} == {True, False}:
            yield f"`{_quote(node)}` turns a bool into a bool. The condition alone will do."
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list):
                yield from _needless_ifs(block)
        if isinstance(node, ast.FunctionDef):
            yield from _flags(node)


def _needless_ifs(block: list[ast.stmt]) -> Iterator[str]:
    for i, statement in enumerate(block):
        if isinstance(statement, ast.If):
            results = _results(block[i:], {None})
            sets = _sets(statement.body), _sets(statement.orelse)
            is_opposite = sets[0] and sets[1] == (sets[0][0], not sets[0][1])
            if is_opposite or (results == {True, False} and _results([statement], set())):
                yield (
                    f"`if {_quote(statement.test)}:` only chooses between `True` and `False`. The "
                    "condition is a bool already. Could you use it, or its opposite, with no `if`?"
                )


def _results(block: list[ast.stmt], after: set[bool | None]) -> set[bool | None]:
    """What the paths through a block return. None stands for doing anything else."""
    for statement in reversed(_without_idle(block)):
        if isinstance(statement, ast.If):
            after = _results(statement.body, after) | _results(statement.orelse, after)
        elif isinstance(statement, ast.Return) and statement.value:
            after = {_bool(statement.value)}
        else:
            after = {None}
    return after


def _flags(function: ast.FunctionDef) -> Iterator[str]:
    """A flag that a loop sets does what an early return would, so it is left alone."""
    returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
    returned = {ast.unparse(part) for node in returns for part in ast.walk(node)}
    waiting = function.body[::-1]
    while waiting:
        if isinstance(statement := waiting.pop(), ast.If):
            waiting += reversed(statement.body + statement.orelse)
            flag = _sets(statement.body) or _sets(statement.orelse)
            if flag and flag[0] in returned:
                yield (
                    f"`if {_quote(statement.test)}:` only sets the flag `{flag[0]}`. The condition "
                    "is a bool already. Could you use it with `and`, `or` or `not`, and no flag?"
                )


def _sets(block: list[ast.stmt]) -> tuple[str, bool] | None:
    """(name, value) for a block that only sets a variable to True or False."""
    match _without_idle(block):
        case [ast.Assign(targets=[target], value=ast.Constant(value=bool(value)))]:
            return ast.unparse(target), value
    return None


def _without_idle(block: list[ast.stmt]) -> list[ast.stmt]:
    """A `print` or a `pass` changes no result."""
    return [s for s in block if type(s) is not ast.Pass and not ast.unparse(s).startswith("print(")]


def _bool(node: ast.expr) -> bool | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is bool else None


def _compares_with_bool(node: ast.Compare) -> bool:
    sides = [side for side in (node.left, *node.comparators) if _bool(side) is None]
    if len(sides) > len(node.comparators) or isinstance(node.ops[0], ast.In | ast.NotIn):
        return False
    # `cell is True` is a fair way to tell True from 1, so only a call's result counts with `is`.
    return not isinstance(node.ops[0], ast.Is | ast.IsNot) or any(
        isinstance(side, ast.Call) for side in sides
    )


def _quote(node: ast.expr) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 70 else f"{text[:67]}..."
