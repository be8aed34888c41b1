"""How a case reaches a learner's `SudokuBoard`, which is made from a file and not from lists."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from types import FunctionType
from typing import Any

from sudoku.checking import Case, Outcome, Problem
from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import CHANGES_BOARD, brief, compare_values, is_table
from sudoku.checking.subject import lists_in
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.shared import BuiltInExercise, for_a_method
from sudoku.formats import load
from sudoku.geometry import BLANK, Lists, positions
from sudoku.grid import Grid
from sudoku.running.reach import instructions

_Compare = Callable[[Case, Outcome], Problem | None]

_NO_FILE = "no-such-board.sdk"
MISSING_FILE = Case(
    (_NO_FILE,),
    "an error",
    call=f"SudokuBoard({_NO_FILE!r})",
    requirement="tells good data from bad, and from a missing file",
)
_AGAIN = "on a second call"  # the key of two results that differ, or that share a list
_SWALLOWED = Problem(
    "raised no error, although there is no such file",
    "Your `__init__` continues when the file is missing. An empty board is valid, so a file whose "
    "name is spelled wrongly could be reported as valid. What stops the error from reaching the "
    "caller?",
    "a missing file leaves an empty board",
)


def _rows_of(made: Any) -> Any:
    if not hasattr(made, "board"):
        raise LookupError("the check reads self.board, so __init__ has to keep the rows there")
    return made.board


def _made_from(cls: Any, board: Lists, given_init: Function, blank: object) -> Any:
    """An object holding this board.

    A file for each case makes a check several times slower. So while `__init__` is the one that the
    assignment gives, whose result is known, it is left out.
    """
    start = cls.__init__
    sees_load = isinstance(start, FunctionType) and start.__globals__.get("load") is load
    if not sees_load or "load" not in start.__code__.co_names:
        return made_from_a_file(cls, board, blank, "\n")
    if instructions(start.__code__) != instructions(given_init.__code__):
        return made_from_a_file(cls, board, blank, "")  # `load` reads one line sooner than nine
    made = cls.__new__(cls)
    made.board = list(map(list, board))
    return made


def made_from_a_file(cls: Any, board: Lists, blank: object, between_rows: str) -> Any:
    """The learner's own `__init__` reads it, with the real `load` or in a way of their own."""
    symbols = dict(zip([blank, *DIGITS], ".123456789", strict=True))
    plain = [[int.__int__(v) if isinstance(v, int) else v for v in row] for row in board]
    lines = ["".join(map(symbols.get, row, "w" * 9)) for row in plain]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "board.sdk")
        path.write_text(between_rows.join(lines) + "\n", encoding="utf-8")
        made = cls(str(path))
    if blank != BLANK and (place := "".join(lines).find(".")) >= 0:
        require_blank(_rows_of(made)[place // 9][place % 9], blank)
    # A file cannot hold 10, nor a digit that counts its own lookups.
    if "w" in "".join(lines) or set(map(type, chain(*board))) != {int}:
        if isinstance(rows := _rows_of(made), Grid | tuple):
            rows = made.board = list(map(list, rows))
        for r, c in positions():
            if lines[r][c] == "w" or rows[r][c] == plain[r][c]:
                rows[r][c] = board[r][c]
    return made


def require_blank(stored: object, blank: object) -> None:
    if stored != blank:
        raise ValueError(
            f"your __init__ stores {stored!r} for a blank, but this assignment's stores {blank!r}. "
            "Put back the __init__ that was given"
        )


def driver(model: Function, blank: object = BLANK) -> Function:
    """Calls the learner's method of the model's name. `blank` is what an empty cell holds."""
    method, given_init = model.__name__, model.__globals__["SudokuBoard"].__init__

    def drive(names: Names, board: Any, *args: Any) -> Any:
        cls = names["SudokuBoard"]
        if board == _NO_FILE:
            try:
                cls(board)
            except Exception:  # the starter raises FormatError, and open() raises another kind
                return MISSING_FILE.expected
            return "no error"
        made = _made_from(cls, board, given_init, blank)
        before = list(map(list, _rows_of(made)))
        result = getattr(made, method)(*args)
        after = list(map(list, made.board))
        if after != before:
            board[:] = after  # where the checker looks for changes
        elif len(getattr(made, "__dict__", ())) > 1:  # it may be remembering something
            again = getattr(made, method)(*args)
            if again != result or {*map(id, lists_in(result))} & {*map(id, lists_in(again))}:
                return {_AGAIN: (result, again)}
        return result

    return drive


def _compare(compare: _Compare, case: Case, outcome: Outcome) -> Problem | None:
    if case is MISSING_FILE:
        return None if outcome.value == case.expected else _SWALLOWED
    if outcome.changed_args is not None:
        after = outcome.changed_args[0]
        return Problem(
            "changed `self.board`",
            "This method should not change the board. Which line writes to it, or to one of its "
            "rows?",
            CHANGES_BOARD,
            (("Afterwards", after),) if is_table(after) else (),
        )
    if not isinstance(outcome.value, dict) or _AGAIN not in outcome.value:
        return compare(case, outcome)
    first, again = outcome.value[_AGAIN]
    problem = compare(case, replace(outcome, value=first))
    if problem or (first == again and case.any_form):
        return problem
    second = "the same lists, not new ones," if first == again else brief(again)
    return Problem(
        f"returned {brief(first)}, and then {second} {_AGAIN}",
        "An attribute that is made in `__init__` is made only once. What did the first call "
        "store in your attribute? Could you use a local variable instead?",
        "keeps state between calls",
    )


compare_plainly = partial(_compare, compare_values)


def is_in_the_task(case: Case) -> bool:
    """The assignment says that a bad cell is an int or a string. Lesson 02 allows any number."""
    return case is MISSING_FILE or float not in map(type, chain(*case.args[0]))


def as_method(exercise: BuiltInExercise, model: Function, **changes: Any) -> BuiltInExercise:
    """A lesson's exercise as a method of SudokuBoard, with the same cases and known mistakes."""
    cases = changes.pop("cases", exercise.cases)
    return replace(
        exercise,
        model=model,
        cases=lambda rng: filter(is_in_the_task, cases(rng)),
        mistakes=for_a_method(exercise.mistakes, lambda self, *args: (self.board, *args)),
        drive=driver(model),
        compare=partial(_compare, exercise.compare or compare_values),
        changes_argument=True,  # so that `_compare` is the one to say so, in a method's terms
        **changes,
    )
