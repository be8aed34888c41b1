"""A `Watchable` subject in another process, which is replaced whenever it hangs or dies."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from sudoku.checking import Exercise, Outcome
from sudoku.checking.exercise import cases_of
from sudoku.checking.subject import Calls, Reset, Standin
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.isolation import wire
from sudoku.classroom.isolation.cell_limit import TICK
from sudoku.classroom.isolation.sandbox import Process, ProcessLost, Sandbox
from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.lessons import own_cells
from sudoku.feedback.evidence import Evidence
from sudoku.running.editing import Edited
from sudoku.running.guard import MAX_SECONDS
from sudoku.running.outcome import Profile
from sudoku.running.reach import Needs
from sudoku.running.stops import STOPS
from sudoku.running.tracing import Trace

# Of processor time, and longer than the checker's own limits: these end what it cannot interrupt.
CALL_SECONDS = 2 * MAX_SECONDS
MEASURE_SECONDS = 10 * MAX_SECONDS
CELL_SECONDS = 15.0
MAX_BAD_CELLS = 6
MAX_NOTES = 40

T = TypeVar("T")


class Failure(NamedTuple):
    """A cell that did not run to its end."""

    note: str
    outcome: Outcome
    unrun: str  # its code, from the statement that failed
    is_ours: bool = False  # one of the lesson's, unchanged


def _keys(exercises: Sequence[Standin]) -> list[tuple[str, str]]:
    return [(e.name, "" if isinstance(e, Exercise) else e.job) for e in exercises]


@lru_cache(maxsize=128)
def _encoded_calls(exercise: Exercise, seed: int) -> str | int:
    """The arguments without their expected results, or the seed if they are not plain data."""
    try:
        return wire.encode([case.args for case in cases_of(exercise, seed)]).decode("ascii")
    except TypeError:
        return seed


class RemoteSubject:
    """One submission's answers to one lesson, for one seed. Close it after use.

    With `forgiving`, it is the second attempt. `profile` and `measure` may raise `ProcessLost`.
    """

    find_lines = True

    def __init__(
        self,
        course: Course,
        work: Work,
        lesson: str,
        seed: int,
        sandbox: Sandbox,
        forgiving: bool = False,
    ) -> None:
        self.notes: list[str] = []
        self.failures: dict[int, Failure] = {}  # by the cell's number
        self._lost: ProcessLost | None = None  # why the code could not be loaded at all
        self.troubles: dict[str, Outcome] = {}  # exercises -> an error or a stop in their calls
        self.kinds: dict[str, str] = {}  # exercises -> the `kind` in their last profile
        self.unreadable: dict[str, str] = {}  # definitions with a syntax error -> the note on it
        self.work, self._lesson, self._seed, self._sandbox = work, lesson, seed, sandbox
        self._process: Process | None = None
        self._exercise_files = course.syllabus.exercise_files
        self._variants = course.syllabus.variants
        self._given = own_cells(course, lesson)
        self._forgiven = _keys(course.in_lesson(lesson)) if forgiving else []
        self._avoid: dict[tuple[int, int], str] = {}  # the places that ended a process, and how
        self._runs: dict[Any, list[Outcome]] = {}

    def profile(self, exercise: Exercise, earlier: Sequence[Exercise]) -> Profile:
        profile = self._ask("profile", (exercise.name, _keys(earlier)), wire.to_profile)
        self.kinds[exercise.name] = profile.kind
        return profile

    def needs(self, name: str) -> Needs:
        return self._ask("needs", (name,), lambda d: Needs(*wire.expect(d, tuple, bool, bool)))

    def run(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], reset: Reset
    ) -> list[Outcome]:
        # An exercise is run again for each answer that calls it. Keeping its outcomes means that
        # one which hangs is waited for only once.
        key = exercise, self._places(exercise, calls), tuple(standins), reset
        if key not in self._runs:
            self._runs[key] = self._run(self._about(exercise, calls, standins), len(calls), reset)
        for outcome in self._runs[key]:
            if outcome.stopped or (outcome.error and exercise.name not in self.troubles):
                self.troubles[exercise.name] = Outcome(stopped=outcome.stopped, error=outcome.error)
        return list(self._runs[key])

    def _run(self, about: Any, count: int, reset: Reset) -> list[Outcome]:
        outcomes: list[Outcome] = []
        try:
            with self._talking() as process:
                for kind, data in process.ask("run", (about, reset), CALL_SECONDS):
                    if kind == "outcome" and len(outcomes) < count:
                        outcomes.append(wire.to_outcome(data))
                    elif kind != "done":
                        raise wire.Malformed
                    if outcomes and outcomes[-1].error.startswith("MemoryError"):
                        outcomes.pop()
                        raise ProcessLost("crash")  # a new process has its memory back
        except ProcessLost as lost:
            return [*outcomes[: count - 1], Outcome(stopped=lost.why)]
        return outcomes

    def measure(self, exercise: Exercise, technique: int, standins: Sequence[Standin]) -> Any:
        arguments = exercise.name, technique, _keys(standins)
        return self._ask("measure", arguments, wire.shallow, MEASURE_SECONDS)

    def record(
        self, exercise: Exercise, args: tuple[Any, ...], source: str = ""
    ) -> tuple[Trace, dict[str, Any]]:
        """One call a line at a time, and the variables outside the answer that it can read.

        A `source` is run in place of the answer's own.
        """
        return self._ask("record", (exercise.name, args, source), wire.to_recording)

    def observe(
        self, exercise: Exercise, args: Any, standins: Sequence[Standin], unread: bool, odd: str
    ) -> Evidence:
        arguments = self._about(exercise, [args], standins), unread, odd
        return self._ask("observe", arguments, wire.to_evidence)

    def try_edit(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], edit: Edited
    ) -> Generator[tuple[Outcome, int], None, None]:
        # Most edits fail an early case, so the first requests are small.
        for part in filter(None, (calls[:1], calls[1:4], calls[4:16], calls[16:48], calls[48:])):
            with self._talking() as process:
                arguments = self._about(exercise, part, standins), tuple(edit)
                replies = islice(process.ask("try_edit", arguments, CALL_SECONDS), len(part) + 1)
                pairs = [wire.expect(data, tuple, int) for kind, data in replies if kind != "done"]
                results = [(wire.to_outcome(outcome), max(steps, 0)) for outcome, steps in pairs]
            yield from results

    def _ask(
        self, request: str, args: Any, read: Callable[[Any], T], seconds: float | None = None
    ) -> T:
        with self._talking() as process:
            *_, (_, data) = process.ask(request, args, seconds or CALL_SECONDS)
            return read(data)

    def _about(self, exercise: Exercise, calls: Calls, standins: Sequence[Standin]) -> Any:
        picked = self._places(exercise, calls)
        return exercise.name, _encoded_calls(exercise, self._seed), picked, _keys(standins)

    def _places(self, exercise: Exercise, calls: Calls) -> tuple[int, ...]:
        numbers = {id(case.args): i for i, case in enumerate(cases_of(exercise, self._seed))}
        if not all(id(args) in numbers for args in calls):
            raise ValueError("A remote subject runs the cases of the seed that it was made for.")
        return tuple(numbers[id(args)] for args in calls)

    def close(self) -> None:
        """End the process. The next request starts another."""
        process, self._process = self._process, None
        if process:
            process.close()

    @contextmanager
    def _talking(self) -> Iterator[Process]:
        try:
            while not self._process:
                self._start()
            yield self._process
        except (ProcessLost, wire.Malformed) as error:
            self.close()
            raise error if isinstance(error, ProcessLost) else ProcessLost("crash") from None

    def _start(self) -> None:
        """Start a process and load the code. If a cell ends the process, skip it next time."""
        if self._lost:
            raise self._lost
        cells = self.work.code
        ours = {number for number, source in cells if fingerprint(source) in self._given}
        # The wire has no bytes.
        files = {name: data.decode("latin-1") for name, data in self.work.files}
        terms = ours, self._avoid, CELL_SECONDS
        arguments = self._lesson, self._variants, cells, files, terms, self._forgiven
        self._process, place = Process(self._sandbox, self._exercise_files), None
        # A cell's own limit is looked at once a tick, and has to come before the process is ended.
        seconds = 1.2 * CELL_SECONDS + 2 * TICK
        try:
            for kind, data in self._process.ask("load", arguments, seconds):
                if kind == "at":
                    place = wire.expect(data, int, int)
                elif kind == "note":
                    self._note(*wire.expect((data,), str))
                elif kind == "unreadable":
                    self.unreadable.setdefault(*wire.expect(data, str, str))
                elif kind == "failure":
                    cell, note, stopped, error, unrun = wire.expect(data, int, str, str, str, str)
                    outcome = Outcome(stopped=stopped, error=error)
                    self.failures[cell] = Failure(note, outcome, unrun, cell in ours)
                    if cell not in ours:
                        self._note(note)
        except (ProcessLost, wire.Malformed) as error:
            self.close()
            lost = error if isinstance(error, ProcessLost) else ProcessLost("crash")
            if place and place not in self._avoid and len(self._avoid) < MAX_BAD_CELLS:
                self._avoid[place] = lost.why
            else:
                self._lost = lost
                self._note(f"The code could not be loaded: it {STOPS[lost.why].what}.")

    def _note(self, text: str) -> None:
        if len(self.notes) >= MAX_NOTES:
            text = "There is more than is listed here."
        if text not in self.notes:
            self.notes.append(text)
