"""Put one wrong outcome into words and pictures."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sudoku.board.picture import Gallery, Picture
from sudoku.checking.exercise import Case, Exercise, Problem
from sudoku.checking.result import Block
from sudoku.errors import ExerciseFault
from sudoku.geometry import Position, cell_name
from sudoku.running.outcome import Outcome, freeze, same
from sudoku.running.stops import STOPS, what_happened
from sudoku.running.variables import text_of

# The names of two mistakes, which have a line of their own in the rubric and in the feedback.
CHANGES = CHANGES_ARGUMENT, CHANGES_BOARD = "changes its argument", "changes the board"
BORROWED = "uses the package's answer"  # a mistake that the class page lists among its facts


def brief(value: object, room: int = 160) -> str:
    """A value as code, cut short if need be. Sets are sorted, so that messages repeat exactly."""
    return f"`{text_of(value, room)}`"


def is_table(value: Any) -> bool:
    """True for rows of single cells, few enough to draw."""
    return (
        isinstance(value, list)
        and 1 < len(value) <= 16
        and all(isinstance(row, list) and 0 < len(row) <= 16 for row in value)
        and not any(isinstance(cell, list | tuple | dict | set) for row in value for cell in row)
    )


def find_problem(exercise: Exercise, case: Case, outcome: Outcome) -> Problem | None:
    """What is wrong with this outcome, or None."""
    if outcome.borrowed:
        return Problem(
            what_happened(outcome),
            "That does the exercise's work for you, so it earns no points. Write your own.",
            BORROWED,
        )
    if outcome.stopped:
        return Problem(*STOPS.get(outcome.stopped, STOPS["crash"]))
    if outcome.error:
        return Problem(what_happened(outcome))
    if outcome.changed_args is not None and not exercise.changes_argument:
        return _changed(case, outcome.changed_args)
    compare = exercise.compare or compare_values
    if case.any_form:  # the words are about the value as it was returned
        reshaped = replace(outcome, value=_in_form_of(case.expected, outcome.value), shares=False)
        return compare(case, reshaped) and compare(case, replace(outcome, shares=False))
    problem = compare(case, outcome)
    if problem and not isinstance(problem, Problem):
        raise ExerciseFault(f"Its `compare` has to return a `Problem` or `None`, not `{problem}`.")
    if not problem and outcome.shares:
        return Problem(
            "returned the right cells, but in lists that are shared, so that writing in one place "
            "would change another",
            "Every list in the result has to be new. Which ones does your code make in this call?",
            "shares rows",
        )
    return problem


def _in_form_of(expected: Any, value: Any) -> Any:
    """The value, with its lists and tuples made into what `expected` has in their places."""
    if type(value) not in (list, tuple) or type(expected) not in (list, tuple, set):
        return value
    if type(expected) is set:
        return set(value) if all(type(item) is int for item in value) else value
    inner = [_in_form_of(*pair) for pair in zip(expected, value, strict=False)]
    return type(expected)([*inner, *value[len(inner) :]])


def _changed(case: Case, after: tuple[Any, ...]) -> Problem:
    new = next((a for a, b in zip(after, freeze(case.args), strict=False) if a != b), None)
    drawn = is_table(new)
    rows = ", and a copy of only its outer list shares its rows" if drawn else ""
    return Problem(
        "changed its argument" + ("" if drawn else f" to {brief(new)}"),
        f"An argument is not copied when it is passed{rows}, so the caller sees the change too. "
        "Which line writes to it?",
        CHANGES_ARGUMENT,
        (("Afterwards", new),) if drawn else (),
        about="effect",
    )


def compare_values(case: Case, outcome: Outcome) -> Problem | None:
    """The usual comparison: the value is the expected one, and of the same type."""
    got, expected = outcome.value, freeze(case.expected)
    if same(got, expected):
        return None
    why = f": {case.why}" if case.why else ""
    tables = tuple(t for t in (("You returned", got), ("Expected", expected)) if is_table(t[1]))
    if len(tables) == 2 and got != expected:
        return Problem(f"returned the wrong cells{why}", tables=tables)
    text = f"returned {brief(got)}, but should return {brief(expected)}{why}"
    if got is None and outcome.printed.strip():
        advice = (
            f"It printed `{outcome.printed.strip().splitlines()[-1][:60]}`. `print` shows a "
            "value to a person; only `return` hands it to the code that made the call."
        )
        return Problem(text, advice, "prints in place of returning")
    if got is None:
        advice = "A function gives `None` if it ends without returning a value. Does yours?"
        return Problem(text, advice, "returns nothing", about="no_result")
    if type(expected) is bool and type(got) is not bool:
        advice = "The result has to be `True` or `False` itself, not a value that acts like one."
        return Problem(text, advice, "result is not a bool")
    if expected is not None and type(got) is not type(expected):
        return Problem(
            text,
            f"The result has to be of type `{_type_name(expected)}`.",
            "result has the wrong type",
        )
    return Problem(text)


def _type_name(value: object) -> str:
    name = type(value).__name__
    return repr(value).split(".")[0] if name == "Opaque" else name


def weight(case: Case) -> int:
    """How much there is to look at in a case. Feedback shows the lightest that fails."""

    def count(value: Any) -> int:
        if not isinstance(value, list | tuple):
            return int(not isinstance(value, int | float) or value != 0)
        return sum(item != 0 if type(item) is int else count(item) for item in value)

    return count(case.args) if case.weight is None else case.weight


def show(
    exercise: Exercise, case: Case, problem: Problem, unread: Sequence[Position] = ()
) -> list[Block]:
    """What was run, what came back and what should have, with the board."""
    board = case.args[0] if case.args and is_table(case.args[0]) else None
    call = case.call or call_text(exercise, case)
    blocks: list[Block] = [f"{'On this board, ' if board else ''}`{call}` {problem.text}."]
    tables = dict(problem.tables)
    against = {"Afterwards": board, "You returned": tables.get("Expected")}
    draw = partial(exercise.picture, case, labels="count")
    pictures = [_compared(draw, rows, against.get(name), name) for name, rows in problem.tables]
    if board:
        caption = "Rows and columns counted from 1"
        if unread:
            blocks.append(_never_read(unread, case.marks))
        pictures.insert(0, draw(board, marks=case.marks, shade=unread, caption=caption))
    if pictures:
        blocks.append(Gallery(tuple(pictures)))
    return blocks


def _never_read(unread: Sequence[Position], marks: Sequence[Position]) -> str:
    missed = [cell_name(cell) for cell in marks if cell in unread]
    marked = f"the marked cell in {missed[0]}" if missed else ""
    marked = "the marked cells" if len(missed) == len(marks) > 1 else marked
    shaded = "the shaded cells" if len(unread) > len(missed) else ""
    return f"Your code never read {' or '.join(filter(None, [shaded, marked]))}."


def _compared(draw: Callable[..., Picture], rows: Any, other: Any, caption: str) -> Picture:
    """A table, with the cells marked in which it differs from another, if they are few."""
    if other and list(map(len, rows)) == list(map(len, other)):
        cells = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
        marks = [(r, c) for r, c in cells if rows[r][c] != other[r][c]]
        if 0 < 4 * len(marks) <= len(cells):
            return draw(rows, marks=marks, caption=f"{caption}, differences marked")
    return draw(rows, caption=caption)


def call_text(exercise: Exercise, case: Case) -> str:
    texts = [brief(arg, 120).strip("`") for arg in case.args]
    owner, _, method = exercise.name.partition(".")
    if method and exercise.place and texts and not is_table(first := case.args[0]):
        made = texts[0] if type(first) is tuple else f"({texts[0]})"
        return f"{owner}{made}.{method}({', '.join(texts[1:])})"
    if method:
        subject = "board" if owner.endswith("Board") else owner.lower()
        return f"{subject}.{method}({', '.join(texts[1:])})"
    if case.args and is_table(case.args[0]):
        texts[0] = next(iter(inspect.signature(exercise.model).parameters), "board")
    return f"{owner}({', '.join(texts)})"
