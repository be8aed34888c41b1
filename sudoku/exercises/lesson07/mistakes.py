"""Mistakes in lesson 07's exercises."""

from collections.abc import Sequence
from math import log

from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises.shared.recognising import by_symptom

Ints = Sequence[int]

COMPARISONS = (
    Mistake(
        "does not stop at the match",
        "Your count is always the length of the list. What does a search do once it has found "
        "what it was looking for?",
        (lambda values, target: len(values),),
    ),
    Mistake(
        "no count for an absent target",
        "You are right whenever the target is there. How many items does the search look at before "
        "it can say that the target is absent, and does your function return that?",
        (
            lambda values, target: values.index(target) + 1 if target in values else None,
            lambda values, target: values.index(target) + 1 if target in values else 0,
            lambda values, target: values.index(target) + 1 if target in values else -1,
            lambda values, target: values.index(target) + 1,
        ),
    ),
)


def _stops_at_one_item(values: Ints, target: int) -> bool:
    low, high = 0, len(values) - 1
    while low < high:
        middle = (low + high) // 2
        if values[middle] == target:
            return True
        low, high = (middle + 1, high) if values[middle] < target else (low, middle - 1)
    return False


def _never_ends(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    return bool(outcomes[-1].stopped in ("loop", "printing", "recursion") and len(outcomes) > 1)


HALVING = (
    Mistake(
        "skips the last candidate",
        "You miss a target when it is the only item left. When `low` and `high` are equal, how "
        "many items do you still have to look at?",
        (_stops_at_one_item,),
    ),
    by_symptom(
        "range does not shrink",
        "On some lists your search never ends. Work out the middle for this list by hand: after "
        "you move `low` or `high`, is the range any smaller?",
        _never_ends,
    ),
)

POWER = (
    Mistake(
        "no logs",
        "Your result is a slope on ordinary axes, or a plain ratio. On log-log axes, how far apart "
        "are two values?",
        (
            lambda size1, cost1, size2, cost2: (cost2 - cost1) / (size2 - size1),
            lambda size1, cost1, size2, cost2: (cost2 / cost1) / (size2 / size1),
        ),
    ),
    Mistake(
        "log of a difference",
        "Your result is the same as if you subtracted before taking the log. Is a step along a log "
        "axis an addition or a multiplication?",
        (lambda size1, cost1, size2, cost2: log(cost2 - cost1) / log(size2 - size1),),
    ),
)

KNOWN = (
    Mistake(
        "drops repeats in new",
        "An item that is in `new` twice should count twice, and you count it once. Which of the "
        "two lists needs to be a set?",
        (lambda new, old: len(set(new) & set(old)),),
    ),
    Mistake(
        "counts the items of old",
        "An item that is in `old` twice should count once, and you count it twice. Which list's "
        "items are you asked to count?",
        (
            lambda new, old: sum(item in set(new) for item in old),
            lambda new, old: sum(old.count(item) for item in new),
        ),
    ),
)
