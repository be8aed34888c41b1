"""The cases, comparisons and mistakes that several lessons use."""

from dataclasses import dataclass, field, replace

from sudoku.checking import Exercise, boolean_zen

ZEN_TIP = boolean_zen(required=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class BuiltInExercise(Exercise):
    """It has its model's name, and belongs to the lesson whose `answers.py` defines that model."""

    name: str = field(init=False)
    lesson: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.model.__qualname__)
        object.__setattr__(self, "lesson", self.model.__module__.split(".")[-2][-2:])
        # The empty sign fits any source, and lets a line that is found replace the question.
        signed = tuple(replace(m, sign=m.sign or "") for m in self.mistakes)
        object.__setattr__(self, "mistakes", signed)
        super().__post_init__()
