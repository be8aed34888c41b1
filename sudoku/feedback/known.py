"""Name a mistake by how the answer behaves. When in doubt, name none."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from sudoku.checking.exercise import Case, Exercise, Function, Mistake, cases_of
from sudoku.checking.explain import find_problem
from sudoku.feedback.subject import with_answer
from sudoku.running.outcome import Outcome
from sudoku.running.stops import TOO_LONG

# (exercise, example, seed) -> what the example did, by the number of each case that it has run.
# It is kept because every submission of a class is compared with the same examples.
_examples_run: dict[tuple[Exercise, Function, int], dict[int, Any]] = {}


def recognise(exercise: Exercise, seed: int, outcomes: Sequence[Outcome]) -> Mistake | None:
    """The one known mistake that explains every outcome, if there is exactly one."""
    if outcomes[-1].borrowed:
        return None
    cases = cases_of(exercise, seed)[: len(outcomes)]
    seen = [_behaviour(exercise, *pair) for pair in zip(cases, outcomes, strict=True)]
    # An answer that was stopped before it passed any case would match every endless example.
    telling = not outcomes[-1].stopped or None in seen
    matches = [
        mistake
        for mistake in exercise.mistakes
        if (
            mistake.when(cases, outcomes)
            if mistake.when
            else telling and any(_acts_alike(exercise, f, seed, seen) for f in mistake.examples)
        )
    ]
    return matches[0] if len(matches) == 1 else None


def _behaviour(exercise: Exercise, case: Case, outcome: Outcome) -> Any:
    if not find_problem(exercise, case, outcome):
        return None
    stopped = "loop" if outcome.stopped in TOO_LONG else outcome.stopped
    return outcome.value, outcome.changed_args, outcome.error.split(":")[0], stopped


def _acts_alike(exercise: Exercise, example: Function, seed: int, seen: list[Any]) -> bool:
    cases, known = cases_of(exercise, seed), _examples_run.setdefault((exercise, example, seed), {})
    if any(known.get(i, behaviour) != behaviour for i, behaviour in enumerate(seen)):
        return False
    # Neighbouring cases are similar, so taking every 17th rules most examples out in a few calls.
    # The last case stays last, because the answer may have hung on it and the example may too.
    *others, last = range(len(seen))
    wrong = [i for i in others if seen[i] is not None]
    spread = sorted(others, key=lambda i: i % 17)
    order = [i for i in dict.fromkeys([*wrong[:2], *wrong[-2:], *spread, last]) if i not in known]
    calls = [cases[i].args for i in order]
    with closing(with_answer(exercise, example).outcomes(exercise, calls)) as outcomes:
        for i in order:
            if (outcome := next(outcomes, None)) is None:
                return False
            known[i] = _behaviour(exercise, cases[i], outcome)
            if known[i] != seen[i]:
                return False
    return True
