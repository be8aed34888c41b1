"""What the lessons' known mistakes are recognised with."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from sudoku.checking import Case, Mistake, Outcome
from sudoku.checking.exercise import Function

When = Callable[[Sequence[Case], Sequence[Outcome]], bool]

# Signs: what the source has to have in it, before a message may suggest the usual cause.
HAS_RANGE = r"range|\[[^\]]*:"
HAS_TOTAL = r"45|405|sum|\+="
HAS_OR = r"\bor\b|any|\|"


def raises(pattern: str) -> When:
    """Some call raised an error whose text has this pattern in it."""
    return lambda cases, outcomes: any(re.search(pattern, outcome.error) for outcome in outcomes)


def by_symptom(name: str, message: str, when: When, sign: str | None = None) -> Mistake:
    """A mistake that has no one set of results, so that no example could stand for it."""
    return Mistake(name, message, (), when, sign)


def for_a_method(mistakes: Iterable[Mistake], arguments: Function) -> tuple[Mistake, ...]:
    """A function's mistakes. `arguments` turns the method's arguments into the function's."""

    def as_method(example: Function) -> Function:
        return lambda *args: example(*arguments(*args))

    return tuple(replace(m, examples=tuple(map(as_method, m.examples))) for m in mistakes)
