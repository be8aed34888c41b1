"""Lesson 07, efficiency: count comparisons, halve a search, read a slope, mend a slow function."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from math import isclose
from random import Random
from typing import Any

from sudoku.checking import Case, Outcome, Problem, Technique
from sudoku.checking.explain import compare_values
from sudoku.efficiency import Curve, count_operations
from sudoku.efficiency.lookups import with_sorted
from sudoku.exercises.lesson07 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.running.counting import with_counting_ints
from sudoku.running.outcome import Profile


def _comparison_cases(rng: Random) -> Iterator[Case]:
    yield Case(([], 4), 0, "there is nothing to compare it with")
    for length in (1, 2, 5, 9):
        *values, absent = rng.sample(range(1, 30), length + 1)
        yield Case(
            (values, absent),
            length,
            "the search has to look at every item to know that it is absent",
        )
        for i, value in enumerate(values):
            yield Case((values, value), i + 1, f"it is item {i + 1}, counting from 1")
    yield Case(([6, 2, 8, 2, 5], 2), 2, "the search stops at the first 2")


def _sorted_cases(rng: Random) -> Iterator[Case]:
    yield Case(([], 4), False, "an empty list holds nothing")
    for length in (1, 2, 3, 4, 5, 8, 9):
        values = sorted(rng.sample(range(2, 40, 2), length))
        for i, value in enumerate(values):
            yield Case((values, value), True, f"it is at index {i}")
        for absent in (values[0] - 1, *(value + 1 for value in values)):
            yield Case((values, absent), False, "it is not in the list")
    yield Case(([-7, -2, 0, 3, 3, 3, 8], 0), True, "it is at index 2")
    yield Case(([-7, -2, 0, 3, 3, 3, 8], 3), True, "it is at index 3")


def _power_cases(rng: Random) -> Iterator[Case]:
    for power in (1, 2, 0, 3):
        for factor in (10, 2, 3):
            size, cost = rng.randint(2, 9) * 10, rng.randint(2, 9)
            why = f"the size is multiplied by {factor}, and the cost by {factor}**{power}"
            yield Case((size, cost, size * factor, cost * factor**power), float(power), why)
    yield Case((100, 30, 400, 60), 0.5, "the size is multiplied by 4, and the cost by 4**0.5")
    yield Case((100, 0.5, 1600, 16.0), 1.25, "the cost is multiplied by 32, which is 16**1.25")
    yield Case((40, 8, 90, 27), 1.5, "the size is multiplied by 2.25, and the cost by 2.25**1.5")
    yield Case((10, 60, 15, 40), -1.0, "the size is multiplied by 1.5, and the cost by 1.5**-1")


def _close_enough(case: Case, outcome: Outcome) -> Problem | None:
    is_number = type(outcome.value) in (int, float)
    if is_number and isclose(outcome.value, case.expected, abs_tol=0.006):
        return None
    if is_number:
        return Problem(f"returned `{outcome.value:.4g}`, not `{case.expected:g}`: {case.why}")
    return compare_values(case, outcome)


def _known_cases(rng: Random) -> Iterator[Case]:
    yield Case(([], [3, 4]), 0, "`new` is empty")
    yield Case(([3, 4], []), 0, "`old` is empty")
    for shared in range(6):
        pool = rng.sample(range(1, 60), 12)
        new, old = pool[: shared + 2], pool[:shared] + pool[8:]
        why = f"the lists have {shared} in common"
        yield Case((rng.sample(new, len(new)), rng.sample(old, len(old))), shared, why)
    yield Case(([7, 0], [0, 7]), 2, "both are in `old`")
    yield Case(([5, 5, 8], [5, 9]), 2, "each 5 in `new` counts")
    yield Case(([5, 8], [5, 5, 9]), 1, "only one item of `new` is in `old`")


def _operations(call: Callable[..., Outcome], *args: Any) -> int | None:
    """The comparisons and hashes of the given ints in one call, or None if it did not return."""
    tally: Counter[str] = Counter()
    counted = with_counting_ints(args, tally)
    return tally.total() if call(*counted, watch=lambda *_: None).returned else None


def _halving_costs(call: Callable[..., Outcome]) -> list[int | None]:
    values = list(range(0, 2000, 2))
    return [_operations(call, values, target) for target in (2, 499, 1001, 1500, 1997)]


def _review_halving(costs: list[int | None], profile: Profile) -> str | None:
    if re.search(r"\bbisect\w*[.(]", "\n".join(profile.sources.values())):
        return "`bisect` does the halving for you. For this exercise, write the loop yourself."
    worst = max(1_000_000 if cost is None else cost for cost in costs)
    if worst <= 100:
        return None
    spent = "never finished" if None in costs else f"made {worst:,} comparisons and hashes"
    return (
        f"On a list of 1,000 items, one call {spent}. Halving needs about 10 rounds. `in` on a "
        "list and `set(values)` both visit every item. What does the middle item tell you?"
    )


def _linear_cost(call: Callable[..., Outcome]) -> int | None:
    return _operations(call, list(range(100, 250)), list(range(349, 199, -1)))


def _review_linear(cost: int | None, profile: Profile) -> str | None:
    if cost is not None and cost <= 6_000:  # which leaves room for sorting and halving
        return None
    spent = "never finished" if cost is None else f"made {cost:,} comparisons and hashes"
    return (
        f"On two lists of 150 items, one call {spent}, but a few hundred are enough. Does your "
        "code go through `old` for each item of `new`? What could you do once, before the loop?"
    )


def _lent_in_sorted(values: list[int], target: int) -> bool:
    after = bisect(values, target)
    return after > 0 and values[after - 1] == target


EXERCISES = (
    BuiltInExercise(
        points=2,
        model=answers.comparisons_to_find,
        why="The count increases before the test, so the comparison that finds the target is "
        "counted too. If nothing matches, the loop ends after it has counted every item.",
        hints=(
            "Write the search as a loop, and add 1 to a counter each time that you compare.",
            "Count first, then compare. Stop at a match, and return the count in either case.",
        ),
        cases=_comparison_cases,
        mistakes=mistakes.COMPARISONS,
        forbidden=(count_operations,),
    ),
    BuiltInExercise(
        points=3,
        model=answers.in_sorted,
        lent=_lent_in_sorted,
        why="If the target is in the list, its index is from `low` to `high`. The `+ 1` and the "
        "`- 1` leave out the item that was just compared, so the range becomes smaller in every "
        "round.",
        hints=(
            "Keep two indexes, `low` and `high`: the first and last places where the target could "
            "still be. What are they at the start?",
            "Look at index `(low + high) // 2`. If that item is too small, the target can only be "
            "to its right. Move one of the two indexes *past* the middle.",
            "Loop `while low <= high`. Return `True` on a match; otherwise set `low = middle + 1` "
            "or `high = middle - 1`. Return `False` after the loop.",
        ),
        cases=_sorted_cases,
        techniques=(Technique("no halving", _review_halving, _halving_costs),),
        forbidden=(with_sorted,),
        max_steps=20_000,
    ),
    BuiltInExercise(
        points=2,
        model=answers.growth_power,
        why="A slope is the distance up divided by the distance across. On these axes, each "
        "distance is the log of a ratio. A constant factor, such as the speed of your computer, "
        "disappears in `cost2 / cost1`.",
        hints=(
            "How many times larger is the second cost than the first? How many times larger is "
            "the second size?",
            "The distance between two values on a log axis is `log(second / first)`. Divide the "
            "distance up by the distance across.",
        ),
        cases=_power_cases,
        compare=_close_enough,
        mistakes=mistakes.POWER,
        forbidden=(Curve.slope,),
    ),
    BuiltInExercise(
        points=3,
        model=answers.count_known,
        why="The set is made once, which costs one step for each item of `old`. After that, each "
        "`in` is one lookup. So the work is n + n instead of n × n.",
        hints=(
            "The slow version has only one `for`. Which part of it is a second loop?",
            "`in` is fast on a set, but making a set visits every item. Make the set once, before "
            "the loop.",
        ),
        cases=_known_cases,
        mistakes=mistakes.KNOWN,
        techniques=(Technique("still quadratic", _review_linear, _linear_cost),),
    ),
)
