"""What the lessons' known mistakes are recognised with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from sudoku.checking import Case, Mistake, Outcome
from sudoku.checking.exercise import Function

When = Callable[[Sequence[Case], Sequence[Outcome]], bool]


def by_symptom(name: str, message: str, when: When) -> Mistake:
    """A mistake that has no one set of results, so that no example could stand for it."""
    return Mistake(name, message, (), when)


def for_a_method(mistakes: Iterable[Mistake], arguments: Function) -> tuple[Mistake, ...]:
    """A function's mistakes. `arguments` turns the method's arguments into the function's."""

    def as_method(example: Function) -> Function:
        return lambda *args: example(*arguments(*args))

    return tuple(replace(m, examples=tuple(map(as_method, m.examples))) for m in mistakes)
