"""Run a learner's general search on a learner's judge, counting verdicts, and stop a runaway."""

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

from sudoku.backtracking import Evaluation
from sudoku.display.running import name_of, not_written
from sudoku.running.guard import Guard
from sudoku.running.reach import first_stub
from sudoku.running.stops import in_plain_text
from sudoku.words import plural

MAX_VERDICTS = 100_000
LINES_PER_VERDICT = 300_000
SECONDS_PER_VERDICT = 0.0005
MAX_CHOICES = 200  # far more than a lesson's problem has, and far fewer than Python's call limit


@dataclass(frozen=True, repr=False)
class Found:
    """What a search found. With a `note`, it did not finish, and `solutions` says nothing."""

    solutions: list[Any]
    verdicts: int
    note: str = ""

    def __repr__(self) -> str:
        found = plural(len(self.solutions), "solution")
        return self.note or f"{found}, after {plural(self.verdicts, 'verdict')}"


def run_search(
    search: Callable[..., Any],
    judge: Callable[[Any, Any], Any],
    problem: Any,
    options: Iterable[Any],
    limit: int = MAX_VERDICTS,
) -> Found:
    """Call `search(judge, problem, options, [])`, and give up after `limit` verdicts."""
    if unwritten := first_stub(search) or first_stub(judge):
        return Found([], 0, not_written(unwritten))
    name, verdicts = name_of(judge, "The judge"), 0
    options, verdict = list(options), Evaluation.CONTINUE
    guard = Guard(LINES_PER_VERDICT, max_seconds=max(limit, MAX_VERDICTS) * SECONDS_PER_VERDICT)
    notes: list[str] = []
    judging = False

    def halt(note: str) -> NoReturn:
        notes.append(note)
        guard.stop("halt")

    def counted(problem: Any, chosen: Any) -> Any:
        nonlocal verdicts, verdict, judging
        if verdicts >= limit:
            halt(
                f"Stopped after {limit:,} verdicts. If your checks pass, the problem is just "
                f"large: add limit={limit * 10:_} to the call."
            )
        if len(chosen) > MAX_CHOICES:
            question = f"Does {name} ever accept or abandon?"
            if verdict != Evaluation.CONTINUE:
                question = f"{name} said {verdict.name}, so why did the search choose again?"
            halt(f"Stopped at {MAX_CHOICES} choices. {question}")
        verdicts += 1
        guard.steps_left, judging = LINES_PER_VERDICT, True
        verdict = judge(problem, chosen)
        judging = False
        if not isinstance(verdict, Evaluation):
            halt(f"{name} returned {verdict!r:.40} for {chosen!r:.60}, not an Evaluation.")
        return verdict

    outcome = guard.run(partial(search, counted, problem, options[:], []))
    print(outcome.printed, end="")
    if not outcome.returned:
        note = f"{name if judging else 'The search'} {in_plain_text(outcome)}.\n{outcome.line}"
        return Found([], verdicts, notes[0] if notes else note.strip())
    solutions = outcome.value
    if not isinstance(solutions, list) or not all(isinstance(one, list) for one in solutions):
        returned = reprlib.repr(solutions)
        return Found([], verdicts, f"The search returned {returned}, not a list of lists.")
    if strays := [choice for one in solutions for choice in one if choice not in options]:
        stray = f"A solution holds {strays[0]!r:.40}, which is not one of the options."
        return Found([], verdicts, f"{stray} Does your check of the search pass?")
    return Found(solutions, verdicts)
