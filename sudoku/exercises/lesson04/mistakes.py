"""Mistakes in lesson 04's exercises."""

from collections.abc import Mapping
from dataclasses import replace

from sudoku.checking import Mistake
from sudoku.exercises.boards import KINDS
from sudoku.exercises.lesson03.mistakes import WRONG_SQUARES
from sudoku.exercises.shared.unit_mistakes import (
    Answer,
    blanks_count_as_repeats,
    checks,
    repeats_any_value,
)
from sudoku.geometry import spot_of

CAN_CLASH = (
    Mistake(
        "a cell clashes with itself",
        "You are wrong only when both positions are the same. Do you test that they are different? "
        "Python works out `and` before `or`, so does that test apply to all three units?",
        (lambda a, b: a[0] == b[0] or a[1] == b[1] or spot_of(a) == spot_of(b),),
    ),
    Mistake(
        "leaves out the mini-square",
        "You find a shared row or column, but not a shared mini-square. What does `// 3` give for "
        "the indexes 3, 4 and 5?",
        (lambda a, b: a != b and (a[0] == b[0] or a[1] == b[1]),),
    ),
)

_RULES: dict[str, Answer] = {
    "data": lambda board: set().union(*board) <= set(range(10)),
    **{kind: checks(kind) for kind in KINDS},
}


def joined(changes: Mapping[str, Answer | None]) -> Answer:
    """The four rules joined by `and`, with some replaced, or left out by None."""
    chain = tuple(rule for rule in {**_RULES, **changes}.values() if rule)
    return lambda board: all(rule(board) for rule in chain)


_IS_IT_TESTED = "Which line tests that rule, and do you use its result?"
# Checking a mini-square row by row finds only what the row check finds, so the two look alike.
_ROW_BY_ROW = " Do you test all nine cells together, or each row of three separately?"

# For any function that looks for repeats in all three kinds of unit.
FINDING_REPEATS = (
    *(
        Mistake(
            f"no {kind} check",
            f"You never notice a repeat that is only in a {kind}. {_IS_IT_TESTED}{also}",
            (joined({kind: None}),),
        )
        for kind, also in (("row", ""), ("column", ""), ("mini-square", _ROW_BY_ROW))
    ),
    blanks_count_as_repeats(
        "row, column or mini-square",
        joined({kind: checks(kind, repeats_any_value) for kind in KINDS}),
    ),
    *(replace(m, examples=(joined({"mini-square": m.examples[0]}),)) for m in WRONG_SQUARES),
)

IS_VALID = (
    Mistake(
        "no data check",
        "You notice bad data only when two bad cells happen to look like a repeat. One bad cell "
        f"breaks a rule by itself. {_IS_IT_TESTED}",
        (joined({"data": None}),),
    ),
    *FINDING_REPEATS,
)
