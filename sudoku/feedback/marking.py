"""Mark an answer, and add the feedback to its verdict."""

from collections.abc import Sequence
from dataclasses import replace

from sudoku.checking.exercise import Exercise
from sudoku.checking.marking import settle
from sudoku.checking.result import Result
from sudoku.feedback.pointers import Diagnosis
from sudoku.feedback.subject import Watchable


def mark_with_feedback(
    exercise: Exercise,
    subject: Watchable,
    earlier: Sequence[Exercise] = (),
    seed: int = 0,
    later: Sequence[Exercise] = (),
) -> Result:
    """`earlier` and `later` are the exercises around this one, so that one fault costs once."""
    verdict = settle(exercise, subject, earlier, seed, later)
    score = round(exercise.points * verdict.share, 2)
    score = int(score) if score == int(score) else score
    result = Result(exercise.name, verdict.status, score, exercise.points, verdict.blocks)
    result = replace(result, mistake=verdict.mistake, shown=verdict.shown)
    if not verdict.failure:
        return result
    standins = verdict.shown.standins
    return Diagnosis(exercise, subject, standins, seed, verdict.failure).added_to(result)
