"""How a case reaches a method whose exercise has no `drive`."""

from typing import Any

from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import is_table
from sudoku.exercises.lesson08.as_methods import made_from_a_file
from sudoku.geometry import BLANK
from sudoku.running.outcome import freeze


def method_driver(name: str, with_object: bool = False) -> Function | None:
    """A case's first argument makes the object: a tuple has the arguments of `__init__`.

    `with_object` gives the result, and what `__init__`'s attributes held before and after the call.
    """
    owner, _, method = name.partition(".")

    def drive(names: Names, first: Any = (), *args: Any) -> Any:
        if owner == "SudokuBoard" and is_table(first):  # the assignment's class reads a file
            made = made_from_a_file(names[owner], first, BLANK, "\n")
            before = list(map(list, made.board))
            result = getattr(made, method)(*args)
            if (after := list(map(list, made.board))) != before:
                first[:] = after  # where the checker looks for changes
            return (result, {}, {}) if with_object else result
        made = names[owner](*first) if type(first) is tuple else names[owner](first)
        if not with_object:
            return getattr(made, method)(*args)
        attributes = [*getattr(made, "__dict__", ()), *getattr(made, "__slots__", ())]
        held = {key: freeze(getattr(made, key, None)) for key in attributes}
        result = getattr(made, method)(*args)
        return result, held, {key: getattr(made, key, None) for key in attributes}

    return drive if method else None
