"""How an exercise is described. docs/writing-exercises.md shows each field in use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any, Literal

from sudoku.board.picture import Picture, draw
from sudoku.checking.result import Block, Shown, Status
from sudoku.errors import SudokuError
from sudoku.geometry import BLANK, Position
from sudoku.running.outcome import Outcome, Profile

Function = Callable[..., Any]
Names = Mapping[str, Any]  # the learner's variables


@dataclass(frozen=True)
class Case:
    """One call whose right result is known from the way that it was built."""

    args: tuple[Any, ...]
    expected: Any
    why: str = ""  # finishes "... but should return True: <why>."
    marks: tuple[Position, ...] = ()  # the cells that matter, if the first argument is a board
    call: str = ""  # how to write the call in a message, where `name(args)` would mislead
    weight: int | None = None  # the lightest failing case is shown; by default, the emptiest
    requirement: str = ""  # the one that it counts for: "lets blanks repeat"
    any_form: bool = False  # only the contents count: a tuple for a list, or a shared row, will do


@dataclass(frozen=True)
class Problem:
    """What is wrong with one outcome. `text` follows the call: "returned 8 boards, not nine"."""

    text: str
    advice: str = ""
    mistake: str = ""
    tables: tuple[tuple[str, Any], ...] = ()  # (caption, rows) to draw beside the case's board
    # What is wrong: the value returned, that none was, or something else that the call did.
    about: Literal["result", "no_result", "effect"] = "result"


@dataclass(frozen=True)
class Verdict:
    """A status, the feedback, and the share of the points earned, from 0 to 1."""

    status: Status
    share: float
    blocks: tuple[Block, ...]
    mistake: str = ""
    shown: Shown = field(default=Shown(), compare=False)
    failure: Any = None  # a `marking.Failure`, when a case was failed


@dataclass(frozen=True)
class Mistake:
    """A known way of being wrong, kept as wrong answers that run.

    An answer has made the mistake when it behaves as one of the `examples` does on every case.
    Where an exercise has several right results, give `when`, a test of the outcomes, as well.

    With a `sign`, only the message's first sentence is always shown, so it says what the answer
    does. The rest suggests a cause. It is shown if the learner's source matches the `sign` and the
    faulty line has not been found. `sign=""` matches any source.
    """

    name: str  # a few words, for the teacher's class page
    message: str
    examples: tuple[Function, ...]
    when: Callable[[Sequence[Case], Sequence[Outcome]], bool] | None = None
    sign: str | None = None  # a regular expression


@dataclass(frozen=True)
class Technique:
    """A way of working that an exercise asks for.

    `measure` runs beside the learner's code. It gets a function that calls the answer,
    `call(*args, watch=None) -> Outcome`, and returns plain data. `review` reads that data and says
    what falls short, or None. A technique that is not `required` earns a tip and costs nothing.
    `name` is what the class page calls its absence, and `asks` is its line in the rubric.
    """

    name: str
    review: Callable[[Any, Profile], str | None]
    measure: Callable[..., Any] | None = None
    required: bool = True
    asks: str = "is written as the task asks"
    uses_cases: bool = False  # `measure` also gets the arguments of each of the exercise's cases


@dataclass(frozen=True)
class Scheme:
    """How points are given. The course file can change it."""

    part_marks: bool = True  # a wrong answer earns the requirements that it meets
    technique: float = 0.5  # the share that is lost without a required technique
    lend_unattempted: bool = True  # an exercise that was left blank is lent like a wrong one


def _as_classic(case: Case, rows: Any, **options: Any) -> Picture:
    return draw(rows, **options)


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """Everything that the checker knows about one function or method."""

    name: str  # "is_full", or "Grid.is_full" for a method
    lesson: str  # "02"
    points: int
    model: Function
    why: str  # why the model answer is written as it is
    hints: tuple[str, ...]
    cases: Callable[[Random], Iterable[Case]]
    mistakes: tuple[Mistake, ...] = ()
    techniques: tuple[Technique, ...] = ()
    forbidden: tuple[Function, ...] = ()  # besides the model, what would do the work for them
    may_call: tuple[str, ...] = ()  # later exercises that it is invited to use, and so is lent
    starter: Function | None = None  # given code that counts as not attempted until it is edited
    changes_argument: bool = False  # the answer is allowed to
    new_lists: bool = False  # what it returns may share no list, inside or with its arguments
    max_steps: int = 300_000  # lines and calls allowed for one case
    drive: Function | None = None  # drive(names, *args), in place of answer(*args)
    compare: Callable[[Case, Outcome], Problem | None] | None = None  # in place of ==
    grade: Callable[[Sequence[Case], Sequence[Outcome]], Verdict] | None = None  # part marks
    library: Function | None = None  # the package's function for this job, on plain boards
    picture: Callable[..., Picture] = _as_classic  # picture(case, rows, **options), as `draw` is
    blank: object = BLANK  # what the answer finds in an empty cell
    scheme: Scheme = Scheme()  # set by the course
    place: str = ""  # where a teacher wrote it: "mine.py, line 12"
    has_model: bool = True  # False where a handout has taken a teacher's out

    def __post_init__(self) -> None:
        if not all(part.isidentifier() for part in self.name.split(".", 1)):
            raise SudokuError(f"An exercise is named after its function, not {self.name!r}.")
        has_points = isinstance(self.points, int | float) and self.points > 0
        if isinstance(self.hints, str) or not self.hints or not has_points:
            raise SudokuError(
                f"{self.name} needs a tuple of hints, and a number of points above 0."
            )
        given: Any = self.techniques  # it may be just one, and `uses_set` stands for `uses_set()`
        given = given if isinstance(given, tuple | list) else [given]
        object.__setattr__(self, "techniques", tuple(t() if callable(t) else t for t in given))
        if not all(isinstance(technique, Technique) for technique in self.techniques):
            raise SudokuError(f"Import the techniques of {self.name} from sudoku.checking.")

    @property
    def is_from_notebook(self) -> bool:
        return self.place.rpartition(", ")[0].endswith(".ipynb")

    @property
    def standin(self) -> Function:
        """What is lent in place of a wrong answer. `library` takes no `self`, so fits no method."""
        return self.library if self.library and "." not in self.name else self.model


@lru_cache(maxsize=128)
def cases_of(exercise: Exercise, seed: int) -> tuple[Case, ...]:
    """The same cases for the same seed, on every machine."""
    cases = tuple(exercise.cases(Random(f"{exercise.name}:{seed}")))
    if not cases or not all(isinstance(case.args, tuple) for case in cases):
        raise SudokuError(f"{exercise.name} needs cases, each with a tuple of arguments: (board,).")
    if len({bool(case.requirement) for case in cases}) > 1:
        raise SudokuError(f"Some cases of {exercise.name} have a requirement, so all need one.")
    return cases
