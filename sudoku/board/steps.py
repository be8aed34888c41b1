"""What a search reports as it goes, and the wrappers that make sure that it ends cleanly."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from itertools import count
from typing import Literal, ParamSpec, TypeVar

from sudoku.errors import SearchLimitError, SudokuError
from sudoku.geometry import Lists, Position, size_of

MAX_STEPS = 1_000_000

P = ParamSpec("P")
R = TypeVar("R")
InPlace = Callable[[Lists], bool]


@dataclass(frozen=True, slots=True)
class Step:
    """One event in a search. Counters, trees, replays and plots all read a list of these.

    A guess is `placed`, then perhaps `abandoned` or `accepted`, and at last `undone`. `depth` is
    the number of guesses on the board, this one included. A verdict on the starting board has
    depth 0 and no cell.
    """

    kind: Literal["placed", "abandoned", "accepted", "undone"]
    depth: int
    cell: Position | None = None
    digit: int = 0


def step_limit(search: Callable[P, R]) -> Callable[P, R]:
    """Make a recursive search raise `SearchLimitError` after `MAX_STEPS` calls to itself.

    This keeps the counting out of the search, which then reads as it does in the lessons. If the
    search's second argument is its list of solutions, the error carries them too.
    """
    calls: ContextVar[Iterator[int]] = ContextVar("calls")  # set while a search is running

    @wraps(search)
    def limited(*args: P.args, **kwargs: P.kwargs) -> R:
        counter = calls.get(None)
        if counter is None:
            outermost = calls.set(count(1))
            try:
                return search(*args, **kwargs)
            finally:
                calls.reset(outermost)
        if next(counter) >= MAX_STEPS:
            found = args[1] if len(args) > 1 and isinstance(args[1], list) else []
            raise SearchLimitError(MAX_STEPS, found)
        return search(*args, **kwargs)

    return limited


def all_or_nothing(solver: InPlace) -> InPlace:
    """Make a solver put the board back if it is cut short, by its limit or by the stop button."""

    @wraps(solver)
    def careful(board: Lists) -> bool:
        size = size_of(board)
        if not all(hasattr(row, "__setitem__") for row in board):
            raise SudokuError(
                f"{solver.__name__} writes on the board, and this one cannot change. Pass a list "
                "of lists, such as grid.to_lists()."
            )
        if len({id(row) for row in list(board)}) < size:
            raise SudokuError("Two rows of this board are the same list. Use copy_board(board).")
        before = [list(row) for row in board]
        try:
            return solver(board)
        except BaseException:
            for row, old in zip(board, before, strict=True):
                row[:] = old
            raise

    return careful


def check_limits(**limits: int | None) -> None:
    """Refuse a limit that a search could never reach."""
    for name, limit in limits.items():
        if limit is not None and (not isinstance(limit, int) or limit < 1):
            raise SudokuError(f"{name} is a whole number from 1 up, or None, not {limit!r}.")
