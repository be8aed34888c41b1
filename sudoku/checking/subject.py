"""The half of a check that runs the learner's code. It reports, and never decides."""

import inspect
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from traceback import walk_tb
from typing import Any, Literal, Protocol

from sudoku.checking.exercise import Exercise, Function, Names, cases_of
from sudoku.checking.jobs import HelperLoan
from sudoku.checking.source import at_margin
from sudoku.running.frames import origin
from sudoku.running.guard import MAX_SECONDS, SLOWDOWN, Guard, Watch
from sudoku.running.outcome import Opaque, Outcome, Profile, freeze
from sudoku.running.reach import (
    Binding,
    function_of,
    is_stub,
    learners_function,
    look_up,
    reach,
)
from sudoku.running.state import Snapshot, holds_state

Calls = Sequence[tuple[Any, ...]]
Reset = Literal["never", "restore", "empty"]
Standin = Exercise | HelperLoan
DRIVE_FAILED = "drive"  # as an `Outcome.stopped`


class Subject(Protocol):
    """A learner's code, here or in another process.

    `standins` replace the learner's functions of the same names for the moment.
    """

    def profile(self, exercise: Exercise, earlier: Sequence[Exercise]) -> Profile:
        """Look at the answer without calling it."""

    def run(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], reset: Reset
    ) -> list[Outcome]:
        """Call the answer with each tuple of arguments. A call that hangs ends the list."""

    def measure(self, exercise: Exercise, technique: int, standins: Sequence[Standin]) -> Any:
        """Run the `measure` of one of the exercise's techniques."""


class PlainSubject:
    """The functions and classes in `names`, run in this process."""

    def __init__(self, names: Names) -> None:
        self.names = names
        # The lists in the latest results that had to be new. While they are kept, no id is reused.
        self._results: deque[list[object]] = deque(maxlen=10)

    def profile(self, exercise: Exercise, earlier: Sequence[Exercise]) -> Profile:
        answer = look_up(self.names, exercise.name)
        function = function_of(answer)
        if answer is None:
            return Profile("missing")
        if not callable(answer):
            return Profile("uncallable")
        if function and (
            function is function_of(exercise.model) or origin(function.__code__) == "package"
        ):
            return Profile("borrowed")
        if function and is_stub(function, exercise.starter):
            return Profile("stub")

        models = {e.name: function_of(e.model) for e in earlier}
        bindings = reach(self.names, exercise.name)
        theirs = [
            b for b in bindings if learners_function(b.value) not in (None, models.get(b.name))
        ]
        own = {b.name: b.value for b in reach(self.names, exercise.name, stop_at=models)}
        sources = {}
        for name, value in {**own, exercise.name: answer}.items():
            if name not in models and (helper := learners_function(value)):
                with suppress(OSError, SyntaxError):
                    sources[name] = at_margin(inspect.getsource(helper))
        state = tuple(b.name for b in bindings if holds_state(b))
        return Profile("written", tuple(b.name for b in theirs), sources, state)

    def run(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], reset: Reset
    ) -> list[Outcome]:
        return list(self.outcomes(exercise, calls, standins, reset))

    def outcomes(
        self,
        exercise: Exercise,
        calls: Calls,
        standins: Sequence[Standin] = (),
        reset: Reset = "never",
    ) -> Generator[Outcome, None, None]:
        """`run`, one call at a time."""
        deadline = time.process_time() + 5 * MAX_SECONDS * SLOWDOWN
        with self._prepared(exercise, standins) as state:
            for args in calls:
                if reset != "never":
                    state.empty() if reset == "empty" else state.restore()
                late = time.process_time() > deadline
                outcome = Outcome(stopped="time") if late else self._call(exercise, *args)
                yield outcome
                if outcome.stopped or outcome.borrowed:
                    return

    def measure(self, exercise: Exercise, technique: int, standins: Sequence[Standin]) -> Any:
        asked, call = exercise.techniques[technique], partial(self._call, exercise)
        calls = [[case.args for case in cases_of(exercise, 0)]] if asked.uses_cases else []
        with self._prepared(exercise, standins):
            return freeze(asked.measure(call, *calls)) if asked.measure else None

    @contextmanager
    def _prepared(self, exercise: Exercise, standins: Sequence[Standin]) -> Iterator[Snapshot]:
        """Put the stand-ins in place, and afterwards leave everything as it was found."""
        swaps = {e.name: e.standin for e in standins}
        bindings = reach(self.names, exercise.name)
        for binding, model in self._needed_by(standins):
            if binding.name not in {exercise.name, *(b.name for b in bindings)}:
                bindings.append(binding)
                swaps[binding.name] = model
        found = Snapshot(bindings)
        try:
            for binding in bindings:
                is_function = callable(binding.value) or isinstance(binding.value, classmethod)
                if binding.name in swaps and is_function:
                    binding.set(swaps[binding.name])
            yield Snapshot(b for b in bindings if b.name not in swaps)
        finally:
            found.restore()

    def _needed_by(self, standins: Sequence[Standin]) -> Iterator[tuple[Binding, Function]]:
        """The learner's methods that a stand-in calls, each with its model. They may be stubs."""
        for standin in standins:
            model = function_of(standin.model) if isinstance(standin, Exercise) else None
            for needed in reach(model.__globals__ if model else {}, standin.name):
                owner, _, method = needed.name.partition(".")
                theirs = look_up(self.names, needed.name)
                if method and not method.startswith("__") and callable(theirs):
                    setter = partial(setattr, self.names[owner], method)
                    yield Binding(needed.name, theirs, setter), needed.value

    def _call(
        self, exercise: Exercise, *args: Any, watch: Watch | None = None, guard: Guard | None = None
    ) -> Outcome:
        given = copy_lists(args)
        guard = guard or Guard(exercise.max_steps, forbidden_code(exercise), watch)
        call = partial(exercise.drive, self.names) if exercise.drive else self.names[exercise.name]
        outcome = guard.run(partial(call, *given))
        if exercise.place and _is_from(exercise.drive, guard.exception):
            return replace(outcome, stopped=DRIVE_FAILED)
        if not outcome.returned:
            return outcome
        return Outcome(
            value=_frozen(outcome.value),
            changed_args=None if watch or is_unchanged(given, args) else _frozen(given),
            shares=exercise.new_lists and self._is_shared(outcome.value, given),
            printed=outcome.printed,
        )

    def _is_shared(self, result: object, given: object) -> bool:
        """True when a list is in the result twice, or in an argument or an earlier result too."""
        lists = lists_in(result)
        new = {*map(id, lists)} - {*map(id, chain(lists_in(given), *self._results))}
        self._results.append(lists)
        return len(new) < len(lists)


def _is_from(drive: Function | None, error: BaseException | None) -> bool:
    """True for an error that a teacher's `drive` raised, outside any call of the learner's."""
    function = function_of(drive)
    ran = (frame.f_code for frame, _ in walk_tb(error.__traceback__ if error else None))
    files = {code.co_filename for code in ran if origin(code) == "learner"}
    return bool(function and files == {function.__code__.co_filename})


def lists_in(value: object) -> list[object]:
    """Each list and dict in a value, once for each place that holds it."""
    found: list[object] = []
    seen, waiting = set(), [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list | dict):
            found.append(item)
        if isinstance(item, list | tuple) and id(item) not in seen:
            seen.add(id(item))
            waiting += [member for member in item if type(member) is not int]
    return found


@lru_cache(maxsize=128)
def forbidden_code(exercise: Exercise) -> dict[int, str]:
    """The id and name of each function that would do the work for the learner."""
    banned = exercise.model, exercise.library, *exercise.forbidden
    functions = filter(None, map(function_of, banned))
    return {id(function.__code__): function.__qualname__ for function in functions}


def copy_lists(value: Any) -> Any:
    """Copy lists, tuples, sets and dicts at every depth, but not the objects in them."""
    if type(value) in (list, tuple):
        return type(value)([v if type(v) is int else copy_lists(v) for v in value])
    if type(value) is dict:
        return {key: copy_lists(item) for key, item in value.items()}
    return set(value) if type(value) is set else value


def _frozen(value: object) -> Any:
    if value is None or type(value) is bool:
        return value
    if isinstance(value, float):
        return float.__float__(value)  # numpy has floats of its own
    # An object of the learner's has a __repr__ of the learner's, which could loop.
    outcome = Guard(2_000_000).run(partial(freeze, value))
    return outcome.value if outcome.returned else Opaque(f"<a {type(value).__name__}>")


def is_unchanged(given: object, args: object) -> bool:
    try:
        return given == args
    except Exception:  # it now holds itself, or an array that cannot be compared
        return False
