"""Lesson 07, efficiency: count comparisons, halve a search, read a slope, mend a slow function."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import isclose
from random import Random
from types import FrameType
from typing import Any, NamedTuple

from sudoku.checking import Case, Outcome, Problem, Technique, requirement
from sudoku.checking.explain import compare_values
from sudoku.efficiency import Curve, count_operations
from sudoku.efficiency.lookups import with_sorted
from sudoku.exercises.lesson07 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.exercises.shared.watching import Call
from sudoku.running.counting import with_counting_ints
from sudoku.running.frames import ANSWERS, origin
from sudoku.running.outcome import Profile


def _equal_to(number: int) -> int:
    """Above 256 this is another object, so that `is` does not pass for `==`."""
    return int(str(number))


def _comparison_cases(rng: Random) -> Iterator[Case]:
    found, repeated = [], [Case(([6, 2, 8, 2, 5], 2), 2, "the search stops at the first 2")]
    absent = [Case(([], 4), 0, "there is nothing to compare it with")]
    pools = [rng.sample(range(1, 30), length + 1) for length in (1, 2, 5, 9)]
    pools += [rng.sample(range(-4, 5), 9), rng.sample(range(1000, 9000), 120)]
    for *values, other in pools:
        why = "the search has to look at every item to know that it is absent"
        absent += [Case((items, other), len(items), why) for items in (values, values * 2)]
        for i in sorted({*range(len(values))[:9], len(values) - 1}):
            target = _equal_to(values[i])
            found.append(Case((values, target), i + 1, f"it is item {i + 1}, counting from 1"))
            why = f"the search stops at the first {target}"
            repeated.append(Case((sorted(values[:i] * 2) + [target] * 2, target), 2 * i + 1, why))
    yield from requirement("counts up to a target that is in the list", found)
    early = Case(([6, 2, 8, 3, 5], 2), 2, "it is item 2, counting from 1", any_form=True)
    yield from requirement("counts every item if it must, and fewer if not", absent, [early])
    yield from requirement("counts up to the first match when items repeat", repeated)


def _compare_counts(case: Case, outcome: Outcome) -> Problem | None:
    """Where any form will do, the count only has to stop before the end of the list."""
    if case.any_form and outcome.value in range(len(case.args[0])):
        return None
    return compare_values(case, outcome)


def _sorted_cases(rng: Random) -> Iterator[Case]:
    def cases(values: list[int], targets: Iterable[int]) -> Iterator[Case]:
        for target in map(_equal_to, targets):
            why = f"it is at index {values.index(target)}" if target in values else "it is absent"
            yield Case((values, target), target in values, why)

    short = [sorted(rng.sample(range(1, 20), length)) for length in (2, 3, 4, 5, 7, 8, 9)]
    short += [[-8, -6, -2, 0, 4], [4] * 4, sorted(rng.choices(range(-4, 5, 2), k=9))]
    for values in short:
        yield from requirement(
            "finds every item of a short list", cases(values, [*values, values[0] - 1])
        )
    for values in short:
        gaps = [n for n in range(values[0] - 1, values[-1] + 2) if n not in values]
        # Even a search that stops one round too soon finds these three of seven items.
        easy = values[1::2] if len(values) == 7 else []
        yield from requirement("returns `False` for an absent target", cases(values, gaps + easy))
    yield from requirement(
        "works on a list of one item, or none",
        cases([], [4, 0]),
        *(cases([item], [item, item - 1, item + 1]) for item in (7, 0, -3)),
    )
    for length in (40, 300, 2100):
        values = sorted(rng.sample(range(1000, 90_000), length))
        targets = [values[0], values[-1], *rng.sample(values, 8)]
        yield from requirement(
            "works on a long list of large numbers",
            cases(values, [*targets, *(target + 1 for target in targets[:4])]),
        )


def _power_cases(rng: Random) -> Iterator[Case]:
    def cases(bases: Iterable[float], *slopes: tuple[int, int]) -> Iterator[Case]:
        """A slope is (up, across): the powers of a base that multiply the cost and the size."""
        for base, (up, across) in product(bases, slopes):
            size, cost = rng.randint(2, 9) * 10, rng.randint(2, 9)
            factor, slope = base**across, up / across
            why = f"the size is multiplied by {factor:g}, and the cost by {factor:g}**{slope:.3g}"
            yield Case((size, cost, size * factor, cost * base**up), slope, why)

    yield from requirement(
        "finds a slope that is a whole number",
        cases((10, 2, 3), (1, 1), (2, 1), (0, 1), (3, 1), (7, 1)),
        [Case((1, 1, 10, 100), 2.0, "the size is multiplied by 10, and the cost by 10**2")],
    )
    yield from requirement(
        "finds a slope that is a fraction",
        cases((2, 1.5, 10, 1.01), (1, 2), (3, 2), (5, 4), (1, 3)),
        [Case((0.25, 0.001, 1, 0.008), 1.5, "the size is multiplied by 4, and the cost by 4**1.5")],
    )
    yield from requirement("finds a slope below 0", cases((2, 10), (-1, 1), (-2, 1), (-1, 2)))
    yield from requirement(
        "works when the second size is the smaller", cases((0.5, 0.25), (1, 1), (2, 1), (-1, 1))
    )


def _close_enough(case: Case, outcome: Outcome) -> Problem | None:
    is_number = type(outcome.value) in (int, float)
    if is_number and isclose(outcome.value, case.expected, abs_tol=0.006):
        return None
    if is_number:
        return Problem(f"returned `{outcome.value:.4g}`, not `{case.expected:g}`: {case.why}")
    return compare_values(case, outcome)


def _known_cases(rng: Random) -> Iterator[Case]:
    def cases(numbers: range, most: int, in_new: int = 1, in_old: int = 1) -> Iterator[Case]:
        """Up to `most` numbers are shared, and each is in the two lists this many times."""
        for shared in range(0, most + 1, most // 5):
            pool = rng.sample(numbers, shared + 6)
            new = pool[:shared] * in_new + pool[shared : shared + rng.choice([1, 4])]
            old = [*map(_equal_to, pool[:shared] * in_old), *pool[-2:]]
            lists = rng.sample(new, len(new)), rng.sample(old, len(old))
            yield Case(lists, shared * in_new, f"`old` holds {shared * in_new} of `new`'s items")

    small = range(1, 60)
    yield from requirement("counts the items that are in both lists", cases(small, 9))
    yield from requirement(
        "is right when `new` has repeats",
        [Case(([5, 5, 8], [5, 9]), 2, "each 5 in `new` counts")],
        [Case(([8, 8, 5], [5, 9]), 1, "only the 5 is in `old`")],
        *(cases(small, 5, *times) for times in ((2, 1), (3, 1), (3, 2))),
    )
    yield from requirement(
        "is right when `old` has repeats",
        [Case(([5, 8], [5, 5, 9]), 1, "only one item of `new` is in `old`")],
        *(cases(small, 5, in_old=times) for times in (2, 3)),
    )
    yield from requirement(
        "works for any ints, and lists of any length",
        [Case(([], [3, 4]), 0, "`new` is empty"), Case(([3, 4], []), 0, "`old` is empty")],
        [Case(([], []), 0, "both are empty"), Case(([7, 0], [0, 7]), 2, "both are in `old`")],
        [Case(([-1, -3, 4], [-2, 3, 4]), 1, "only the 4 is in `old`")],
        cases(range(-7, 8), 9),
        cases(range(1000, 100_000), 120),
    )


class _Work(NamedTuple):
    """The comparisons and hashes in one call."""

    total: int | None  # None if the call did not return
    in_one_line: int  # the most that were made between two of the learner's lines
    result: Any


def _work(call: Call, *args: Any) -> _Work:
    tally: Counter[str] = Counter()
    totals = [0]

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if origin(frame.f_code) in ANSWERS:
            totals.append(tally["comparisons"])

    outcome = call(*with_counting_ints(args, tally), watch=watch)
    most = max((after - before for before, after in pairwise(totals)), default=0)
    return _Work(tally.total() if outcome.returned else None, most, outcome.value)


def _halving_costs(call: Call) -> dict[str, Any]:
    values = list(range(0, 2000, 2))
    calls = [_work(call, values, target) for target in (2, 499, 1001, 1997, 1498, 1500)]
    # Giving up early is cheap too. Halving finds one of the last two targets in its second round.
    has_found = any(work.result for work in calls[-2:])
    return {
        "costs": [work.total for work in calls] if has_found else [None],
        "in_one_line": max(work.in_one_line for work in calls),
        # The last item is far from the others, so a place cannot be guessed from a value.
        "on_a_long_list": _work(call, [*range(15_999), 10**9], 15_990).total,
    }


def _review_halving(data: dict[str, Any], profile: Profile) -> str | None:
    costs, on_a_long_list = data["costs"], data["on_a_long_list"]
    if None in costs or max(costs) > 100:
        spent = "never finished" if None in costs else f"made {max(costs):,} comparisons and hashes"
        return (
            f"On a list of 1,000 items, one call {spent}. Halving needs about 10 rounds. `in` on a "
            "list and `set(values)` both visit every item. What does the middle item tell you?"
        )
    if data["in_one_line"] > 6:
        return "One line searches for you, as `bisect` and `in` do. Here, write the loop yourself."
    if on_a_long_list is None or on_a_long_list > 140:
        return (
            "On a list of 16,000 items, one call needed more than 140 comparisons. Halving needs "
            "about 14 rounds. Does each of your rounds leave out half of the range?"
        )
    return None


def _linear_cost(call: Call) -> int | None:
    """The two lists cover the same range, so a scan is slow from either end, sorted or not."""
    old = [n if n % 9 == 0 else n + 1 for n in range(747, 299, -3)]
    work = _work(call, list(range(300, 750, 3)), old)
    return work.total if work.result == 50 else None  # skipping the work is cheap too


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
        compare=_compare_counts,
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
        techniques=(
            Technique(
                "no halving", _review_halving, _halving_costs, asks="halves the range itself"
            ),
        ),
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
        techniques=(
            Technique(
                "still quadratic",
                _review_linear,
                _linear_cost,
                asks="takes at most 6,000 operations on 150 items",
            ),
        ),
    ),
)
