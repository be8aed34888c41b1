"""One answer and one exercise in, one `Verdict` out.

The work has two halves. A `Subject` runs the learner's code and reports what it saw as plain data.
`marking.settle` reads that data and decides. In a notebook both halves share a process; the grader
keeps them apart, so that a submission cannot set its own mark. `sudoku.feedback` then says why.
"""

from sudoku.checking.exercise import Case, Exercise, Mistake, Problem, Technique, Verdict
from sudoku.checking.result import Result
from sudoku.checking.rubric import requirement
from sudoku.checking.techniques import boolean_zen, uses_helpers, uses_map, uses_set
from sudoku.running.outcome import Outcome

__all__ = [
    "Case",
    "Exercise",
    "Mistake",
    "Outcome",
    "Problem",
    "Result",
    "Technique",
    "Verdict",
    "boolean_zen",
    "requirement",
    "uses_helpers",
    "uses_map",
    "uses_set",
]
