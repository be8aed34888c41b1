"""Mistakes in lesson 07's exercises."""

from math import log

from sudoku.checking import Mistake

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
