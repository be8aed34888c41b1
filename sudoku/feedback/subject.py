"""What feedback asks of a learner's code, beyond the calls that settle the mark."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import Any, Protocol

from sudoku.checking.exercise import Exercise, Function
from sudoku.checking.subject import (
    Calls,
    PlainSubject,
    Standin,
    Subject,
    copy_lists,
    forbidden_code,
)
from sudoku.feedback.evidence import Evidence, gather
from sudoku.running.editing import Edited, Meter, edited, functions_behind, is_safe_to_edit
from sudoku.running.outcome import Outcome
from sudoku.running.reach import codes, function_of, look_up, reach
from sudoku.running.state import Snapshot
from sudoku.running.tracing import KEEP, Trace, record


class Watchable(Subject, Protocol):
    """A subject whose calls can also be watched, and made again with an edit."""

    find_lines: bool  # whether to search for the faulty line, which takes longer

    def observe(
        self, exercise: Exercise, args: Any, standins: Sequence[Standin], unread: bool, odd: str
    ) -> Evidence:
        """Watch one call. Look for the cells that are `unread`, and follow an `odd` item."""

    def try_edit(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], edit: Edited
    ) -> Generator[tuple[Outcome, int], None, None]:
        """`run` with one function edited, a call at a time, and the steps that each call took."""


class LocalSubject(PlainSubject):
    """A `Watchable` subject in this process."""

    find_lines = True

    def observe(
        self, exercise: Exercise, args: Any, standins: Sequence[Standin], unread: bool, odd: str
    ) -> Evidence:
        record = partial(self.record, exercise, [args], standins, (1, 20))
        with self._prepared(exercise, standins):
            call = partial(self._call, exercise, *args)
            functions = functions_behind(self.names, exercise.name)
            seen = gather(functions, exercise.max_steps, call, record if unread else None, odd)
            return seen._replace(may_edit=is_safe_to_edit(self.names, exercise.name))

    def try_edit(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], edit: Edited
    ) -> Generator[tuple[Outcome, int], None, None]:
        with edited(self.names, exercise.name, edit), self._prepared(exercise, standins):
            for args in calls:
                guard = Meter(edit.max_steps, forbidden_code(exercise))
                yield self._call(exercise, *args, guard=guard), guard.cost

    def record(
        self,
        exercise: Exercise,
        calls: Calls,
        standins: Sequence[Standin] = (),
        keep: tuple[int, int] = KEEP,
    ) -> Trace:
        """Record the last of the calls. Any others are made first, for what they leave behind."""
        with self._prepared(exercise, standins):
            for args in calls[:-1]:
                self._call(exercise, *args)
            drive, answer = function_of(exercise.drive), look_up(self.names, exercise.name)
            return record(
                partial(exercise.drive, self.names) if exercise.drive else answer,
                copy_lists(calls[-1]),
                keep=keep,
                max_steps=exercise.max_steps,
                forbidden=forbidden_code(exercise),
                state=Snapshot(reach(self.names, exercise.name)),
                hidden=list(codes(drive.__code__)) if drive else (),
            )


def with_answer(exercise: Exercise, answer: Function) -> LocalSubject:
    """A learner whose every answer is the model's, but for this one.

    For a method, `answer` may be a class, whose methods all replace the model's.
    """
    owner, _, method = exercise.name.partition(".")
    model = function_of(exercise.model)
    names = dict(model.__globals__) if model and method else {}
    if method and isinstance(answer, type):
        names[owner] = type(owner, (answer, names[owner]), {})
    else:
        names[owner] = (
            type(owner, (names.get(owner, object),), {method: answer}) if method else answer
        )
    return LocalSubject(names)
