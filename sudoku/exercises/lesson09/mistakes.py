"""Mistakes in lesson 09's exercises."""

from collections.abc import Sequence

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises.shared.child_checks import blanks_of
from sudoku.exercises.shared.child_mistakes import with_a_blank
from sudoku.exercises.shared.recognising import by_symptom
from sudoku.rules import is_valid


def _drops_solutions(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    pairs = [(len(c.expected), o.value) for c, o in zip(cases, outcomes, strict=True)]
    return all(value == [] for n, value in pairs if n == 1) and any(value for _, value in pairs)


LEGAL_CHILDREN = (
    by_symptom(
        "drops solutions",
        "When a child is a finished solution, you leave it out. Which verdicts can a legal board "
        "get?",
        _drops_solutions,
    ),
    by_symptom(
        "judges the parent",
        "Whenever the parent is legal, you keep all nine children. Which board do you ask about "
        "inside the loop, and what do you compare the answer with?",
        with_a_blank(lambda case, o: len(o.value) == 9 or not is_valid(case.args[0])),
    ),
)


WAYS_TO_FILL = (
    Mistake(
        "multiplies by the number of blanks",
        "Your result is nine times the number of blanks. But each digit in the first blank can be "
        "combined with every digit in the second. How many ways does that make for two blanks?",
        (lambda board: 9 * len(blanks_of(board)),),
    ),
    Mistake(
        "^ is not a power",
        "Your results are the same as those of `9 ^ blanks`. In Python, `^` is not a power. How "
        "does the lesson write a power?",
        (lambda board: 9 ^ len(blanks_of(board)),),
        sign=r"\^",
    ),
)
