"""How a case reaches a method whose exercise has no `drive`."""

from typing import Any

from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import is_table
from sudoku.exercises.lesson08.as_methods import made_from_a_file
from sudoku.geometry import BLANK


def method_driver(name: str) -> Function | None:
    """A case's first argument makes the object: a tuple has the arguments of `__init__`."""
    owner, _, method = name.partition(".")

    def drive(names: Names, first: Any = (), *args: Any) -> Any:
        if owner == "SudokuBoard" and is_table(first):  # the assignment's class reads a file
            made = made_from_a_file(names[owner], first, BLANK, "\n")
            before = list(map(list, made.board))
            result = getattr(made, method)(*args)
            if (after := list(map(list, made.board))) != before:
                first[:] = after  # where the checker looks for changes
            return result
        made = names[owner](*first) if type(first) is tuple else names[owner](first)
        return getattr(made, method)(*args)

    return drive if method else None
