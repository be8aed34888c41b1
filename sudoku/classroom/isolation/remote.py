"""A `Subject` whose code is in another process, which is replaced whenever it hangs or dies."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from sudoku.checking import Exercise, Outcome
from sudoku.checking.diagnosis.evidence import Evidence
from sudoku.checking.diagnosis.functions import Edited
from sudoku.checking.exercise import cases_of
from sudoku.checking.guard import MAX_SECONDS
from sudoku.checking.outcome import Profile
from sudoku.checking.stops import STOPS
from sudoku.checking.subject import Calls, Reset, Standin
from sudoku.checking.tracing import Trace
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.isolation import wire
from sudoku.classroom.isolation.sandbox import Process, ProcessLost, Sandbox
from sudoku.exercises import catalogue
from sudoku.saved.lessons import own_cells
from sudoku.saved.loader import MAX_NOTES, STATEMENT_SECONDS

# Of processor time, and longer than the checker's own limits: these end what it cannot interrupt.
CALL_SECONDS = 2 * MAX_SECONDS
MEASURE_SECONDS = 10 * MAX_SECONDS
MAX_BAD_STATEMENTS = 6

T = TypeVar("T")


def _keys(exercises: Sequence[Standin]) -> list[tuple[str, str]]:
    return [(e.lesson if isinstance(e, Exercise) else e.job, e.name) for e in exercises]


@lru_cache(maxsize=128)
def _encoded_calls(exercise: Exercise, seed: int) -> str | int:
    """The arguments without their expected results, or the seed if they are not plain data."""
    try:
        return wire.encode([case.args for case in cases_of(exercise, seed)]).decode("ascii")
    except TypeError:
        return seed


class RemoteSubject:
    """One submission's answers to one lesson, for one seed. Close it after use.

    `profile` and `measure` raise `ProcessLost` when the process fails them.
    """

    find_lines = True

    def __init__(self, work: Work, lesson: Sequence[Exercise], seed: int, sandbox: Sandbox) -> None:
        self.notes: list[str] = []
        self.doubts: dict[str, str] = {}  # answers -> the note on a skipped statement that they use
        self.troubles: dict[str, Outcome] = {}  # exercises -> an error or a stop in their calls
        self.unreadable: dict[str, str] = {}  # definitions with a syntax error -> the note on it
        self._work, self._lesson, self._seed, self._sandbox = work, lesson, seed, sandbox
        self._process: Process | None = None
        self._avoid: dict[int, str] = {}  # statements that ended a process, and how
        self._failure: ProcessLost | None = None
        self._runs: dict[Any, list[Outcome]] = {}

    def profile(self, exercise: Exercise, earlier: Sequence[Exercise]) -> Profile:
        return self._ask("profile", (*_keys([exercise]), _keys(earlier)), wire.to_profile)

    def run(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], reset: Reset
    ) -> list[Outcome]:
        # A helper is tried again for each answer that calls it. Its hang is waited for only once.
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
                        raise ProcessLost("crash")  # what it holds would starve the next exercise
        except ProcessLost as lost:
            return [*outcomes[: count - 1], Outcome(stopped=lost.why)]
        return outcomes

    def measure(self, exercise: Exercise, technique: int, standins: Sequence[Standin]) -> Any:
        arguments = *_keys([exercise]), technique, _keys(standins)
        return self._ask("measure", arguments, wire.shallow, MEASURE_SECONDS)

    def record(self, exercise: Exercise, args: tuple[Any, ...]) -> tuple[Trace, dict[str, Any]]:
        """One call a line at a time, and the variables outside the answer that it can read."""
        return self._ask("record", (*_keys([exercise]), args), wire.to_recording)

    def observe(
        self, exercise: Exercise, args: Any, standins: Sequence[Standin], in_full: bool
    ) -> Evidence:
        arguments = self._about(exercise, [args], standins), in_full
        return self._ask("observe", arguments, wire.to_evidence)

    def try_edit(
        self, exercise: Exercise, calls: Calls, standins: Sequence[Standin], edit: Edited
    ) -> Generator[tuple[Outcome, int], None, None]:
        # Most edits fail an early case, so the first requests are small.
        for part in filter(None, (calls[:1], calls[1:4], calls[4:16], calls[16:])):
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
        return *_keys([exercise]), _encoded_calls(exercise, self._seed), picked, _keys(standins)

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
        """Load the code, or else find one more statement that it has to be loaded without."""
        if self._failure:
            raise self._failure
        everything = list(catalogue().values())
        earlier = everything[: everything.index(self._lesson[-1])]
        work, keys = self._work, (_keys(self._lesson), _keys(earlier))
        ours = set(own_cells(self._lesson[0].lesson))
        files = {name: data.decode("latin-1") for name, data in work.files}  # the wire has no bytes
        arguments = work.code, ours, files, keys, self._avoid, STATEMENT_SECONDS
        self._process = Process(self._sandbox)
        index = -1
        try:
            for kind, data in self._process.ask("load", arguments, 1.2 * STATEMENT_SECONDS):
                if kind == "at":
                    (index,) = wire.expect((data,), int)
                elif kind == "note":
                    self._note(*wire.expect((data,), str))
                elif kind in ("doubt", "unreadable"):
                    found = self.doubts if kind == "doubt" else self.unreadable
                    found.setdefault(*wire.expect(data, str, str))
        except (ProcessLost, wire.Malformed) as error:
            self.close()
            lost = error if isinstance(error, ProcessLost) else ProcessLost("crash")
            if index < 0 or index in self._avoid or len(self._avoid) >= MAX_BAD_STATEMENTS:
                self._failure = lost
                self._note(note := f"The code could not be loaded: it {STOPS[lost.why].what}.")
                self.doubts = {exercise.name.partition(".")[0]: note for exercise in self._lesson}
            else:
                self._avoid[index] = lost.why

    def _note(self, text: str) -> None:
        text = (
            text[:400] if len(self.notes) < MAX_NOTES else "More was skipped than is listed here."
        )
        if text not in self.notes:
            self.notes.append(text)
