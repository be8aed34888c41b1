"""The program in a submission's process: a `LocalSubject` that answers the grader's requests."""

import faulthandler
import gc
import os
from contextlib import nullcontext, suppress
from dataclasses import astuple, replace
from functools import lru_cache
from importlib import import_module
from inspect import getmodule, ismodule
from pathlib import Path
from typing import Any

from sudoku import data_file, load
from sudoku.checking import Exercise
from sudoku.checking.exercise import cases_of
from sudoku.checking.jobs import HelperLoan
from sudoku.classroom.isolation import wire
from sudoku.classroom.isolation.forgiving import run_forgivingly
from sudoku.classroom.isolation.forking import fork_on_request
from sudoku.classroom.isolation.limits import end_after, restrict
from sudoku.classroom.isolation.shell import Session, move_into, the_shell
from sudoku.course import Course
from sudoku.course.syllabus import FILE_NAME, Syllabus
from sudoku.exercises import built_in, exercises_in, register, registered
from sudoku.feedback.subject import LocalSubject
from sudoku.running.editing import Edited, edited
from sudoku.running.outcome import Opaque
from sudoku.running.reach import needs_of, reach
from sudoku.running.variables import plain

_LOADED_ONCE = (
    "tutor",
    "learner.ready",
    "learner.step_through",
    "learner.practice",
    "display.widgets",
    "display.plots",
)
RECORDED_STEPS = 1_500
ORPHAN_SECONDS = 660  # by then the grader would have ended this process, so the grader is gone


@lru_cache(maxsize=1)
def _arguments(exercise: Exercise, calls: str | int) -> Any:
    """`calls` are every case's encoded arguments, or their seed if they are not plain data."""
    if isinstance(calls, int):
        return [case.args for case in cases_of(exercise, calls)]
    return wire.decode(calls.encode("ascii"))


class _Runner:
    """Each request is a method. It may send messages, and what it returns is sent as "done"."""

    def __init__(self) -> None:
        # The channel moves to new descriptors, so that printing and input() reach nothing.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(self._nowhere, descriptor)
        self._pid = os.getpid()
        self._number, self._seconds = 0, 0.0
        self._subject = LocalSubject({})
        self._exercises: dict[str, Exercise] = {}

    def serve(self) -> None:
        for line in self._requests:
            self._number, request, arguments, self._seconds = wire.decode(line)
            end_after(self._seconds)
            with suppress(RuntimeError):  # the limits may leave no room for its thread
                faulthandler.dump_traceback_later(ORPHAN_SECONDS, exit=True, file=self._nowhere)
            try:
                with the_shell().builtin_trap:  # an answer may call `display`, as in a cell
                    self._send("done", getattr(self, request)(*arguments))
            except Exception as error:
                self._send("error", f"{type(error).__name__}: {error}"[:500])
        os._exit(0)  # without waiting for a submission's threads

    def _send(self, kind: str, content: Any) -> None:
        if os.getpid() != self._pid:  # an answer has forked, and this is the copy
            os._exit(0)
        line = wire.encode((self._number, kind, content))
        if len(line) > wire.MAX_MESSAGE:
            raise OverflowError("too much to send")
        self._replies.write(line)
        self._replies.flush()
        end_after(self._seconds)

    def _find_all(self, keys: list[tuple[str, str]]) -> list[Any]:
        """Each key is a name, with the job of a helper, or "" for an exercise."""
        return [HelperLoan(name, job) if job else self._exercises[name] for name, job in keys]

    def _trial(
        self, name: str, calls: str | int, picked: Any, standins: Any
    ) -> tuple[Exercise, Any, Any]:
        """The exercise, the arguments of some of its cases, and the stand-ins to lend."""
        exercise = self._exercises[name]
        return exercise, [_arguments(exercise, calls)[i] for i in picked], self._find_all(standins)

    def start(self, in_bubblewrap: bool, exercise_files: list[str]) -> tuple[str, ...]:
        for path in exercise_files:
            for exercise in exercises_in(path):
                register(exercise)  # for the notebook's own calls of `check`
        return restrict(in_bubblewrap)

    def load(
        self, lesson: str, variants: Any, cells: Any, files: Any, terms: Any, forgiven: Any
    ) -> None:
        """`terms` are a `Session`'s. For the second attempt, `forgiven` has the exercises."""
        syllabus = Syllabus(variants=variants)
        self._exercises = Course(syllabus, registered()).seen_from(lesson)
        contents = {name: text.encode("latin-1") for name, text in files.items()}
        contents[FILE_NAME] = bytes(syllabus)  # for the notebook's own calls of `check`
        move_into(Path.cwd(), contents, [*dict(cells).values(), *files.values()])
        session = Session(self._send, *terms)
        if forgiven:
            run_forgivingly(session, cells, self._find_all(forgiven))
        else:
            session.run_cells(cells)
        self._subject = LocalSubject(session.shell.user_ns)

    def needs(self, name: str) -> tuple[Any, ...]:
        return tuple(needs_of(self._subject.names, name))

    def profile(self, name: str, earlier: Any) -> tuple[Any, ...]:
        return astuple(self._subject.profile(self._exercises[name], self._find_all(earlier)))

    def run(self, about: Any, reset: Any) -> None:
        for outcome in self._subject.outcomes(*self._trial(*about), reset):
            try:
                self._send("outcome", wire.from_outcome(outcome))
            except OverflowError:
                large = Opaque("<too large to show>")
                changed = outcome.changed_args and (large,)
                short = replace(outcome, value=large, changed_args=changed)
                self._send("outcome", wire.from_outcome(short))

    def observe(self, about: Any, unread: bool, odd: str) -> Any:
        exercise, (args,), standins = self._trial(*about)
        return wire.from_evidence(self._subject.observe(exercise, args, standins, unread, odd))

    def try_edit(self, about: Any, edit: Any) -> None:
        for outcome, steps in self._subject.try_edit(*self._trial(*about), Edited(*edit)):
            self._send("outcome", (wire.from_outcome(outcome), steps))

    def measure(self, name: str, technique: int, standins: Any) -> Any:
        return self._subject.measure(self._exercises[name], technique, self._find_all(standins))

    def record(self, name: str, args: Any, source: str) -> tuple[Any, dict[str, Any]]:
        exercise = self._exercises[name]
        found = reach(self._subject.names, exercise.name)
        data = (b for b in found if not (callable(b.value) or ismodule(b.value)))
        outside = {binding.name: plain(binding.value) for binding in data}
        short = replace(exercise, max_steps=RECORDED_STEPS)
        edit = Edited(exercise.name, source, RECORDED_STEPS)
        with edited(self._subject.names, exercise.name, edit) if source else nullcontext():
            return self._subject.record(short, [args], keep=(RECORDED_STEPS, 0)).to_plain(), outside


def main(forks: bool) -> None:
    shell = the_shell()
    LocalSubject.find_lines = False  # nobody reads what the notebook's own checks say
    if forks:  # whatever is loaded now is paid for once, and not by each submission
        for module in _LOADED_ONCE:
            with suppress(ImportError):  # marking itself needs no widget library
                import_module(f"sudoku.{module}")
        built_in()
        load(data_file("boards/empty.sdk"))
        shell.run_cell("pass")  # type: ignore[no-untyped-call]
        getmodule(None, "<cell>")  # the first search for a cell's source lists every module's file
    gc.freeze()
    gc.enable()
    if forks:
        fork_on_request()
    _Runner().serve()
