"""The cases, comparisons and mistakes that several lessons use."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sudoku.checking import Exercise, Mistake, boolean_zen
from sudoku.checking.exercise import Function

ZEN_TIP = boolean_zen(required=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class BuiltInExercise(Exercise):
    """It has its model's name, and belongs to the lesson whose `answers.py` defines that model."""

    name: str = field(init=False)
    lesson: str = field(init=False)
    # The stand-in, where `library` cannot be one. Students can read it even in an edition without
    # models, so it is written unlike the model. It has the model's parameters.
    lent: Function | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.model.__qualname__)
        object.__setattr__(self, "lesson", self.model.__module__.split(".")[-2][-2:])
        if self.lent:
            object.__setattr__(self, "forbidden", (*self.forbidden, self.lent))
        # `sign=""` hides the follow-up question once the faulty line is known.
        signed = tuple(replace(m, sign=m.sign or "") for m in self.mistakes)
        object.__setattr__(self, "mistakes", signed)
        super().__post_init__()

    @property
    def standin(self) -> Function:
        return self.lent or super().standin


def for_a_method(mistakes: Iterable[Mistake], arguments: Function) -> tuple[Mistake, ...]:
    """A function's mistakes. `arguments` turns the method's arguments into the function's."""

    def as_method(example: Function) -> Function:
        return lambda *args: example(*arguments(*args))

    return tuple(replace(m, examples=tuple(map(as_method, m.examples))) for m in mistakes)
