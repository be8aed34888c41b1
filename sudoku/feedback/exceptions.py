"""An exception in plain words. Each sentence rests on the values that the line was working with."""

import ast
import builtins
import difflib
import inspect
import re
from collections.abc import Iterator, Sized
from typing import Any

from sudoku.backtracking import Evaluation
from sudoku.checking.explain import brief
from sudoku.feedback.values import (
    Finding,
    Variables,
    described,
    evaluate,
    kind_of,
    quoted,
)
from sudoku.running.variables import plain

_JAVA_NAMES = {"true": "`True`", "false": "`False`", "null": "`None`", "this": "`self`"}
_JAVA_NAMES |= {"Math": "operators such as `**`, and the module `math`", "System": "`print`"}
_JAVA_NAMES |= {"HashSet": "`set`", "HashMap": "`dict`", "ArrayList": "`list`"}
_JAVA_METHODS = {
    "length size": "Python asks for a length with `len(...)`.",
    "put": "Python stores a value with square brackets and `=`.",
    "contains containsKey has has_key includes": "Python asks that with the operator `in`.",
    "equals": "Python compares contents with `==`.",
    "charAt get": "Python reads an item with square brackets.",
    "getOrDefault": "A dict's `get` takes a default as its second argument.",
    "isEmpty": "An empty collection has a `len` of 0.",
    "add append push addAll extend": "A list grows with `append`, and a set with `add`.",
}
_NOT_CALLED = "A function runs only when parentheses follow its name."
_WHY_NONE = "Where does that `None` come from, and what should happen when it does?"


def explain_exception(error: str, statement: ast.AST, variables: Variables) -> Finding | None:
    """`error` is the type and text of what this statement raised."""
    if unknown := re.match(r"(NameError|UnboundLocalError): .*?'(\w+)'", error):
        if unknown[1] == "UnboundLocalError" or "free" in error:
            return _not_yet_set(unknown[2], variables)
        is_called = bool(re.search(rf"\b{unknown[2]}\(", ast.unparse(statement)))
        return _undefined(unknown[2], variables, is_called)._replace(tag="undefined_name")
    node = _culprit(statement, error, variables) or statement
    parts = [(part, evaluate(part, variables)) for part in _parts(node)]
    values = {part: outcome.value for part, outcome in parts if outcome.returned}
    found = _by_place(node, error, values) or _by_type(node, error, values)
    if found:
        return Finding(*found)
    shown = [
        described(part, value)
        for part, value in values.items()
        if not isinstance(part, ast.Constant) and not inspect.isroutine(value)
    ]
    return Finding("", f"Here {' and '.join(shown[:3])}.") if shown and node != statement else None


def _not_yet_set(name: str, variables: Variables) -> Finding:
    words = f"`{name}` has no value yet, because no line that sets it has run in this call."
    if name in variables:
        words += f" A function that assigns to `{name}` does not see the `{name}` outside it."
    return Finding("variable has no value yet", words)


def _undefined(name: str, variables: Variables, is_called: bool) -> Finding:
    if name in _JAVA_NAMES:
        return Finding("Java in Python", f"Python has no `{name}`. It has {_JAVA_NAMES[name]}.")
    if name in Evaluation.__members__:
        words = f"An enum's member is written after the enum's name: `Evaluation.{name}`."
        return Finding("leaves out the enum's name", words)
    if "self" in variables and _has(variables["self"], name):
        words = f"`{name}` belongs to the object, so Python finds it only after `self.`."
        return Finding("leaves out self.", words)
    known = [other for other in variables if not other.startswith("_")]
    # A built-in is no use where a variable was meant, however alike the names are.
    known += vars(builtins) if is_called else ()
    advice = _similar(name, known) or "Check the spelling, and run the cell that defines it."
    return Finding("unknown name", f"Nothing is named `{name}` here. {advice}")


def _has(value: object, name: str) -> bool:
    return inspect.getattr_static(value, name, _has) is not _has


def _similar(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
    return f"Did you mean `{close[0]}`?" if close else ""


def _culprit(node: ast.AST, error: str, variables: Variables) -> ast.AST | None:
    """The innermost expression that raises this very error again."""
    again = evaluate(node, variables) if isinstance(node, ast.expr) else None
    if again and again.returned and " for " not in ast.unparse(node):
        return None
    children = [c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.stmt)]
    if isinstance(node, ast.IfExp) and (test := evaluate(node.test, variables)).returned:
        children = [node.body if test.value else node.orelse]
    if isinstance(node, ast.Assign):  # the right side is worked out first
        children.reverse()
    inner = next(filter(None, (_culprit(child, error, variables) for child in children)), None)
    is_same = again and again.error == error.replace("assignment index", "index")
    return inner or (node if is_same else None)


def _parts(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions that an operation works on."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.comprehension):
            yield child.iter
        elif isinstance(child, ast.Slice):
            yield from _parts(child)
        elif isinstance(getattr(child, "ctx", 0), ast.Store) and not isinstance(
            node, ast.AugAssign
        ):
            yield from _parts(child) if isinstance(child, ast.Subscript | ast.Attribute) else ()
        elif isinstance(child, ast.Attribute) and child is getattr(node, "func", None):
            yield child.value
        elif isinstance(child, ast.expr):
            yield child


def _by_place(node: ast.AST, error: str, values: dict[Any, Any]) -> tuple[str, str] | None:
    """Something was looked for, and is not there."""
    match node:
        case ast.Subscript(whole, index) if whole in values and index in values:
            items, key = values[whole], brief(plain(values[index]), 40)
            which = "" if key == quoted(index) else f"{quoted(index)} is {key}. "
            if error.startswith("IndexError") and isinstance(items, Sized):
                size = f"has indexes 0 to {len(items) - 1}" if len(items) else "is empty"
                size = "has only index 0" if len(items) == 1 else size
                words = f"{which}{quoted(whole)} {size}, so {quoted(node)} does not exist."
                if "assignment" in error:
                    words += " Assigning to an index replaces an item, and never adds one."
                return "index out of range", words
            if error.startswith("KeyError") and isinstance(items, dict):
                has = f"has no key {key}" if items else "is empty"
                ask = "What should happen for a key that has not been stored?"
                return "missing key", f"{which}The dict {quoted(whole)} {has}. {ask}"
        case ast.Call(ast.Attribute(whole, "remove" | "index" as verb), [item]) if (
            whole in values and item in values and re.match("KeyError|ValueError", error)
        ):
            words = f"{brief(plain(values[item]), 40)} is not in {quoted(whole)} at this moment"
            return "item is not there", f"{words}, and `{verb}` needs an item that is there."
        case ast.Attribute(whole, name) if whole in values and error.startswith("AttributeError"):
            return _no_attribute(whole, values[whole], name)
    return None


def _no_attribute(node: ast.expr, value: Any, name: str) -> tuple[str, str]:
    words = f"{quoted(node)} is {kind_of(value)}, which has no `{name}`."
    if value is None:
        return "uses None", f"{words} {_WHY_NONE}"
    if inspect.isroutine(value):
        return "function is named but not called", f"{words} {_NOT_CALLED}"
    if type(value) is dict and name == "add":
        return "{} is not a set", f"{words} Note that `{{}}` makes an empty dict, not a set."
    java = [advice for names, advice in _JAVA_METHODS.items() if name in names.split()]
    if java and isinstance(value, list | set | dict | str | tuple):
        return "no such method", f"{words} {java[0]}"
    known = [*dir(type(value)), *getattr(value, "__dict__", ())]
    return "no such attribute", f"{words} {_similar(name, known)}".strip()


# The words of an error -> the mistake's name, and what follows "`x` is a ...". The group is a type.
_BY_WORDS = (
    (r"'(\w+)' object is not subscriptable", "wrong type", ", so `[ ]` cannot read from it"),
    (r"'(\w+)' object does not support item", "wrong type", ", whose items cannot be changed"),
    (r"'(\w+)' object is not callable", "not a function", ", so it cannot be called"),
    (r"non-iterable (\w+) object", "wrong type", ", so it cannot be split among several names"),
    (r"'(\w+)' (?:object )?is not (?:a container or )?iter", "wrong type", ", which has no items"),
    (r"object of type '(\w+)' has no len", "wrong type", ", which has no length"),
    (r"indices must be integers.*not '?(\w+)", "index is not an int", ", but an index is an int"),
    (r"'(\w+)' object cannot be interpreted as an", "wrong type", ", but an int is needed"),
    (r"invalid literal for int", "text is not a number", ", which `int` cannot read as a number"),
)


def _by_type(node: ast.AST, error: str, values: dict[Any, Any]) -> tuple[str, str] | None:
    """An operation was given a value of a kind that it cannot work on."""
    if match := re.search(r"unhashable type: '(\w+)'", error):
        parts = _of_type(match[1], values)
        words = _why_unhashable(node, parts[0], values[parts[0]]) if len(parts) == 1 else ""
        return ("list in a set", words) if words else None
    for pattern, name, consequence in _BY_WORDS:
        if match := re.search(pattern, error):
            fitting = _of_type(match[1] if match.groups() else "str", values)
            if len(fitting) > 1 and not isinstance(node, ast.Subscript | ast.Assign):
                return None
            for part in reversed(fitting) if "indices" in error else fitting:  # an index is last
                return _with_reason(name, described(part, values[part]) + consequence, values[part])
    operands = list(values.items())
    if re.search("unsupported operand|not supported between|concatenate|in <string>", error):
        named = [
            pair for pair in operands if type(pair[1]).__name__ in error or "<string>" in error
        ]
        if len(named) > 1 and not isinstance(node, ast.Call):
            odd = next((value for _, value in named if value is None or callable(value)), 0)
            pair = {type(value): described(part, value) for part, value in reversed(named)}
            words = f"{' and '.join(reversed(pair.values()))}. The operator cannot combine those"
            return _with_reason("mixes types", words, odd)
    if "values to unpack" in error and len(operands) == 1 and isinstance(operands[0][1], Sized):
        words = f"{described(*operands[0])}. Each name needs exactly one item"
        return "wrong number of names", f"{words}: how many names are there, and how many items?"
    if counts := re.search(r"([\w.]+)\(\) takes (\d+) positional arguments? but (\d+)", error):
        is_method = isinstance(getattr(node, "func", node), ast.Attribute | ast.stmt)
        if is_method and "." in counts[1] and int(counts[3]) == int(counts[2]) + 1:
            return "self is not counted", (
                "The object before the dot counts as a method's first argument. Does the `def` "
                "begin with `self`, and does the call pass one value for each of the others?"
            )
    if re.search(r"\(\) (takes|missing) .*argument", error):
        return "wrong number of arguments", "Compare this call with what the function takes."
    return None


def _of_type(name: str, values: dict[Any, Any]) -> list[Any]:
    return [part for part, value in values.items() if type(value).__name__ == name]


def _why_unhashable(node: ast.AST, part: ast.expr, value: Any) -> str:
    """Either the value itself is going in, or its items are. It is "" if neither explains it."""
    consequence = "which cannot go into a set or be a key"
    if re.match(r"(\w*set|Counter|.*\.update)\(", ast.unparse(node)):
        if inner := [item for item in value if isinstance(item, list | set | dict)]:
            words = f"An item of {quoted(part)} is {kind_of(inner[0])}, {consequence}."
            return f"{words} Should the items be single values?"
        return ""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        # What that function does with it was not seen.
        return f"{described(part, value)}. Is that what the function takes?"
    return f"{described(part, value)}, {consequence}. Should it be one value?"


def _with_reason(name: str, words: str, value: object) -> tuple[str, str]:
    if value is None:
        return "uses None", f"{words}. {_WHY_NONE}"
    if inspect.isroutine(value):
        return "function is named but not called", f"{words}. {_NOT_CALLED}"
    if type(value) is float:
        return name, f"{words}. Note that `/` always gives a float."
    if attributes := ", ".join(f"`{name}`" for name in getattr(value, "__dict__", ())):
        return name, f"{words}. Which of its attributes do you want: {attributes}?"
    return name, f"{words}."
