"""Mistakes in lesson 07's exercises."""

from math import log

from sudoku.checking import Mistake

COMPARISONS = (
    Mistake(
        "no count for an absent target",
        "You are right whenever the target is there. How many items does the search look at before "
        "it can say that the target is absent, and does your function return that?",
        (
            lambda values, target: values.index(target) + 1 if target in values else None,
            lambda values, target: values.index(target) + 1 if target in values else 0,
            lambda values, target: values.index(target) + 1 if target in values else -1,
        ),
    ),
)

POWER = (
    Mistake(
        "no logs",
        "Your result is a slope on ordinary axes. On log-log axes, how far apart are two values?",
        (lambda size1, cost1, size2, cost2: (cost2 - cost1) / (size2 - size1),),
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
