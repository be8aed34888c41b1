"""Mistakes that only a class allows. The others are those of lessons 02 to 05."""

from sudoku.checking import Case
from sudoku.exercises.shared.recognising import by_symptom

NO_FILE = "no-such-board.sdk"
MISSING_FILE = Case((NO_FILE,), "an error", call=f"SudokuBoard({NO_FILE!r})")


MISSING_FILE_IS_SWALLOWED = by_symptom(
    "a missing file leaves an empty board",
    "Your `__init__` continues when the file is missing. An empty board is valid, so a file whose "
    "name is spelled wrongly could be reported as valid. What stops the error from reaching the "
    "caller?",
    lambda cases, outcomes: all(
        (outcome.value == case.expected) != (case is MISSING_FILE)
        for case, outcome in zip(cases, outcomes, strict=True)
    ),
)
