"""How a case reaches a learner's `SudokuBoard`, which is made from a file and not from lists."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from sudoku.checking import Case, Exercise, Outcome, Problem
from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import brief, compare_values, is_table
from sudoku.checking.reach import function_of
from sudoku.exercises.lesson08.mistakes import MISSING_FILE, NO_FILE
from sudoku.exercises.shared.recognising import for_a_method
from sudoku.files import DATA
from sudoku.formats import load
from sudoku.geometry import Lists, positions

_AGAIN = "on a second call"  # marks a pair of results that should have been equal
_ANY_FILE = str(DATA / "boards" / "empty.sdk")


class _Loaded(list[list[Any]]):
    """What `load` gives during a check. A real Grid would not keep the very cells of the case."""

    def to_lists(self) -> Lists:
        return list(map(list, self))


def _rows_of(made: Any) -> Any:
    if not hasattr(made, "board"):
        raise LookupError("the check reads self.board, so __init__ has to keep the rows there")
    return made.board


def _made_from(cls: Any, board: Lists) -> Any:
    """An object holding this board. Its own `__init__` runs, since that may work things out."""
    start = function_of(cls.__init__)
    space = start.__globals__ if start else {}
    if start and "load" in start.__code__.co_names and space.get("load") is load:
        # Hundreds of real files would make a check take seconds.
        space["load"] = lambda path: _Loaded(board)
        try:
            return cls(_ANY_FILE)
        finally:
            space["load"] = load
    return _made_from_a_file(cls, board)


def _made_from_a_file(cls: Any, board: Lists) -> Any:
    """For a learner who reads the file in a way of their own."""
    symbols = dict(enumerate(".123456789"))
    text = "".join("".join(symbols.get(cell, "x") for cell in row) + "\n" for row in board)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.sdk")
        path.write_text(text, encoding="utf-8")
        made = cls(str(path))
    rows = _rows_of(made)
    for r, c in positions():
        # A file cannot hold 10, nor a digit that counts its own lookups.
        if board[r][c] not in symbols or rows[r][c] == board[r][c]:
            rows[r][c] = board[r][c]
    return made


def _driver(method: str) -> Function:
    def drive(names: Names, board: Any, *args: Any) -> Any:
        cls = names["SudokuBoard"]
        if board == NO_FILE:
            try:
                cls(board)
            except Exception:  # the starter raises FormatError, and open() raises another kind
                return MISSING_FILE.expected
            return "no error"
        made = _made_from(cls, board)
        before = list(map(list, _rows_of(made)))
        result = getattr(made, method)(*args)
        after = list(map(list, made.board))
        if after != before:
            board[:] = after  # where the checker looks for changes
        elif result and len(getattr(made, "__dict__", ())) > 1:  # it may be remembering something
            again = getattr(made, method)(*args)
            return result if again == result else (_AGAIN, result, again)
        return result

    return drive


def _compare(case: Case, outcome: Outcome) -> Problem | None:
    if case is MISSING_FILE:
        is_right = outcome.value == case.expected
        return None if is_right else Problem("raised no error, although there is no such file")
    if outcome.changed_args is not None:
        after = outcome.changed_args[0]
        return Problem(
            "changed `self.board`",
            "This method should not change the board. Which line writes to it, or to one of its "
            "rows?",
            "changes the board",
            (("Afterwards", after),) if is_table(after) else (),
        )
    if isinstance(outcome.value, tuple) and outcome.value[:1] == (_AGAIN,):
        first, again = map(brief, outcome.value[1:])
        return Problem(
            f"returned {first}, and then {again} {_AGAIN}",
            "An attribute that is made in `__init__` is made only once. What did the first call "
            "store in your attribute? Could you use a local variable instead?",
            "keeps state between calls",
        )
    return compare_values(case, outcome)


def as_method(exercise: Exercise, model: Function, **changes: Any) -> Exercise:
    """A lesson's exercise as a method of SudokuBoard, with the same cases and known mistakes."""
    known = for_a_method(exercise.mistakes, lambda self, *args: (self.board, *args))
    return replace(
        exercise,
        model=model,
        mistakes=(*known, *changes.pop("more_mistakes", ())),
        drive=_driver(model.__name__),
        compare=_compare,
        changes_argument=True,  # so that `_compare` is the one to say so, in a method's terms
        **changes,
    )
