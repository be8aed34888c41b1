"""The errors that the package raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sudoku.words import plural


class SudokuError(Exception):
    """Something is wrong with the input. The message names the cause."""


class ExerciseFault(SudokuError):
    """An exercise's own code has failed, which says nothing about the answer."""


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """An error in here is about a teacher's file, so its message begins with that place."""
    try:
        yield
    except Exception as error:
        kind = "" if isinstance(error, SudokuError) else f"{type(error).__name__}: "
        raise SudokuError(f"{place}: {kind}{error}") from error


class FormatError(SudokuError, ValueError):
    """Text, a file or a list of rows that cannot be read as a board."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        self.cause = cause
        self.source = source
        self.line = line
        place = ", ".join(part for part in (source, line and f"line {line}") if part)
        super().__init__(f"{place}: {cause}" if place else cause)


class MissingFileError(FormatError):
    """A path that leads to no file. The grader tells this from a fault in an answer."""


class SearchLimitError(SudokuError):
    """A search gave up. That is not the same as finding that there is no solution."""

    def __init__(self, steps: int, solutions: Iterable[Any] = ()) -> None:
        self.steps = steps
        self.solutions = list(solutions)
        super().__init__(steps, self.solutions)

    def __str__(self) -> str:
        found = plural(len(self.solutions), "solution")
        return (
            f"The search gave up after {self.steps:,} steps, with {found} found so far. "
            "There may be more: allow more steps, or add a given to the board."
        )
