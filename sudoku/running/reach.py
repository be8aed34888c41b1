"""Find what an answer depends on: the learner's other functions, and variables that it keeps."""

import builtins
import dis
import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from sudoku.running.frames import ANSWERS, origin

_NO_DATA = (type, ModuleType, BuiltinFunctionType)


@dataclass(frozen=True)
class Binding:
    """A variable that an answer can see, and the way to set it."""

    name: str  # "seen", or "Grid.is_full" for an attribute of a class
    value: Any
    set: Callable[[Any], object]


def look_up(names: Mapping[str, Any], name: str) -> Any:
    """The value of "f" or "Class.method", or None."""
    owner, _, method = name.partition(".")
    return getattr(names.get(owner), method, None) if method else names.get(owner)


def function_of(value: object) -> FunctionType | None:
    """The plain function inside a method, a partial or a decorator's wrapper."""
    for _ in range(20):
        if isinstance(value, partial):
            value = value.func
        elif isinstance(value, staticmethod | classmethod) or inspect.ismethod(value):
            value = value.__func__
        elif callable(value) and "__wrapped__" in getattr(value, "__dict__", ()):
            value = value.__dict__["__wrapped__"]
        else:
            break
    return value if isinstance(value, FunctionType) else None


def learners_function(value: object) -> FunctionType | None:
    function = function_of(value)
    return function if function and origin(function.__code__) in ANSWERS else None


def codes(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def reach(names: Mapping[str, Any], name: str, stop_at: Collection[str] = ()) -> list[Binding]:
    """Every variable that the answer mentions, and so on through the learner's own functions."""
    # `x.method()` does not say which class `x` has, so look in each class of the learner's.
    classes = [v for v in names.values() if _is_learners_class(v)] if "." in name else []
    found: dict[tuple[str, int], Binding] = {}
    waiting = [look_up(names, name)]
    while waiting:
        function = learners_function(waiting.pop())
        for binding in _mentioned(function, classes) if function else ():
            if (binding.name, id(binding.value)) not in found:
                found[binding.name, id(binding.value)] = binding
                if binding.name not in stop_at:
                    is_list = type(binding.value) in (list, tuple)  # perhaps a list of helpers
                    waiting += binding.value[:50] if is_list else [binding.value]
    return list(found.values())


class Needs(NamedTuple):
    """What an answer takes from the notebook around it."""

    names: tuple[str, ...]  # its own, and those of the functions and modules that it uses
    reads_data: bool
    lacks_a_name: bool


def needs_of(names: Mapping[str, Any], name: str) -> Needs:
    found = reach(names, name)
    values = [binding.value for binding in found]
    lacking = (
        step.argval not in f.__globals__ and step.argval not in vars(builtins)
        for f in filter(None, map(learners_function, [look_up(names, name), *values]))
        for code in codes(f.__code__)
        for step in dis.get_instructions(code)
        if step.opname == "LOAD_GLOBAL"
    )
    is_data = (not (function_of(value) or isinstance(value, _NO_DATA)) for value in values)
    used = {full.partition(".")[0] for full in (name, *(binding.name for binding in found))}
    return Needs(tuple(used), any(is_data), any(lacking))


def _is_learners_class(value: object) -> bool:
    return isinstance(value, type) and any(map(learners_function, vars(value).values()))


def _mentioned(function: FunctionType, classes: list[type]) -> Iterator[Binding]:
    words = sorted({word for code in codes(function.__code__) for word in code.co_names})
    space = function.__globals__
    for word in words:
        if word in space:
            yield Binding(word, space[word], partial(space.__setitem__, word))
    for word, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # a cell that is not filled yet
            yield Binding(word, cell.cell_contents, partial(setattr, cell, "cell_contents"))
    owners: list[Any] = [function, *classes]
    for owner in owners:
        for word in [*words, "__init__"]:  # which runs without being named
            if word in vars(owner):
                setter = partial(_set_if_changed, owner, word)
                yield Binding(f"{owner.__name__}.{word}", vars(owner)[word], setter)
    defaults = function.__defaults__ or ()
    parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
    given = dict(zip(reversed(parameters), reversed(defaults), strict=False))
    for word, value in (given | (function.__kwdefaults__ or {})).items():
        yield Binding(word, value, lambda value: None)


def _set_if_changed(owner: object, name: str, value: object) -> None:
    """Some attributes cannot be set at all, such as `__dict__` and an enum's members."""
    if vars(owner).get(name, ...) is not value:
        setattr(owner, name, value)


def is_stub(function: FunctionType, starter: object = None) -> bool:
    """True for a body of `...`, `pass` or `raise NotImplementedError`, or the starter's."""
    steps = instructions(function.__code__)
    given = function_of(starter)
    if given and steps == instructions(given.__code__):
        return True
    if function.__code__.co_names == ("NotImplementedError",):
        return not any("JUMP" in name or "LOAD_FAST" in name for name, _ in steps)
    return any(steps == instructions(empty.__code__) for empty in (lambda: None, lambda: ...))


def first_stub(function: object) -> str:
    """The name of the function if it is still a stub, or of a stub that it calls, or ""."""
    for value in [function, *(b.value for b in reach({"yours": function}, "yours"))]:
        if (plain := learners_function(value)) and is_stub(plain):
            return plain.__name__
    return ""


@lru_cache(maxsize=512)
def instructions(function: CodeType) -> list[tuple[str, Any]]:
    """What a function does, whatever its comments, docstring and layout."""
    return [
        (i.opname, None if "JUMP" in i.opname or isinstance(i.argval, CodeType) else i.argval)
        for code in codes(function)
        for i in dis.get_instructions(code)
        if i.opname not in ("RESUME", "NOP") and ".<locals>." not in str(i.argval)
    ]
