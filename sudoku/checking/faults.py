"""Faults in a teacher's exercise, which must never be taken for a learner's."""

from dataclasses import replace
from traceback import walk_tb

from sudoku.checking.exercise import Exercise, Names
from sudoku.checking.explain import call_text
from sudoku.checking.marking import settle
from sudoku.checking.result import Result
from sudoku.checking.subject import PlainSubject
from sudoku.errors import ExerciseFault, SudokuError
from sudoku.running.frames import first_learners_line
from sudoku.running.guard import describe

FAULTY_EXERCISE = "a fault in the exercise"  # as a `Result.mistake`


def unchecked(exercise: Exercise, error: Exception) -> Result | None:
    """The result of a check that ended in this error, if a teacher's own code raised it."""
    # An answer runs only under the guard, so any such line here is the teacher's.
    line = first_learners_line(reversed([*walk_tb(error.__traceback__)]))
    if not line and not isinstance(error, ExerciseFault):
        return None
    cause = f"{describe(error)}. {line}" if line else error
    words = (
        f"`{exercise.name}` could not be checked, because the exercise's own code failed "
        f"({exercise.place}): {cause}"
    )
    blocks = words, "This says nothing about your answer. Show this message to your teacher."
    return Result(exercise.name, "failed", 0, exercise.points, blocks, FAULTY_EXERCISE)


def require_full_marks(exercise: Exercise, names: Names, seed: int = 0) -> None:
    """Mark the model, which is among these `names`, as if a learner had written it."""
    verdict = settle(replace(exercise, model=lambda: None), PlainSubject(names), seed=seed)
    if verdict.share < 1:
        why = " ".join(block for block in verdict.blocks if isinstance(block, str))
        if verdict.failure:
            case, _, problem = verdict.failure.misses[0]
            why = f"`{case.call or call_text(exercise, case)}` {problem.text}."
        raise SudokuError(f"The model answer does not earn all the points. {why}")
