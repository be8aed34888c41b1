"""What an answer's results have in common over all the cases, whatever the exercise."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from sudoku.checking.exercise import Case
from sudoku.checking.explain import brief, is_table
from sudoku.feedback.values import Finding
from sudoku.running.outcome import Outcome, freeze, same


def pattern_in(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Finding | None:
    """For an exercise whose results are compared as they are."""
    if len(outcomes) < max(len(cases), 4) or not all(outcome.returned for outcome in outcomes):
        return None
    pairs = [(o.value, freeze(case.expected)) for case, o in zip(cases, outcomes, strict=True)]
    wrong = [pair for pair in pairs if not same(*pair)]
    if len(wrong) < 2 or any(type(got) is not type(right) for got, right in wrong):
        return None

    def shared(measure: Callable[[Any, Any], Any]) -> Any:
        """What every wrong result gives, if they all give the same."""
        first, *rest = (measure(*pair) for pair in wrong)
        return first if all(first == other for other in rest) else None

    if len(wrong) == len(pairs) and shared(lambda got, _: type(got) is bool):
        words = "Every result is the opposite of the right one."
        return Finding("answer is the wrong way round", words)
    if shared(lambda got, right: got == _mirrored(right)):
        words = "Your results have the row and the column swapped. Which index comes first?"
        return Finding("row and column are swapped", words)
    if (gaps := shared(_gaps)) in ({1}, {-1}):
        words = f"Each number that is wrong is too {'large' if 1 in gaps else 'small'} by 1."
        return Finding("off by one", f"{words} Where does your counting start?")
    lacks, extra = shared(_difference) or ((), ())
    if len(lacks) + len(extra) == 1:
        item, verb = brief([*lacks, *extra][0], 40), "leaves out" if lacks else "includes"
        words = f"Every wrong result is wrong only because it {verb} {item}."
        return Finding(f"{verb} {item.strip('`')}", words)
    return None


def odd_item(got: Any, right: Any) -> str:
    """The `repr` of an item that a result should not have, or else one that it lacks, or ""."""
    if not {type(got), type(right)} <= {set, list, tuple, dict}:
        return ""
    if right and not {*map(type, got)} <= {*map(type, right)}:
        return ""
    has, needs = Counter(map(repr, got)), Counter(map(repr, right))
    is_a_map = type(got) is type(right) is dict
    differing = [repr(key) for key in right if got.get(key) != right[key]] if is_a_map else []
    return min(differing[:1] or has - needs or needs - has, default="")


def _mirrored(value: Any) -> Any:
    if is_table(value):
        return [list(column) for column in zip(*value, strict=False)]
    return value[::-1] if type(value) is tuple and len(value) == 2 else None


def _gaps(got: Any, right: Any) -> set[int] | None:
    """By how much the numbers in a result are wrong."""
    if type(got) is dict and got.keys() == right.keys():
        got, right = tuple(got[key] for key in right), tuple(right.values())
    got, right = (got, right) if type(got) is tuple else ((got,), (right,))
    if len(got) != len(right) or {*map(type, got + right)} != {int}:
        return None
    return {a - b for a, b in zip(got, right, strict=True)} - {0}


def _difference(got: Any, right: Any) -> tuple[list[Any], list[Any]] | None:
    """The items, or keys, that a result lacks and those that it should not have."""
    if type(got) not in (set, list, dict):
        return None
    lacks, extra = [x for x in right if x not in got], [x for x in got if x not in right]
    agrees = type(got) is not dict or all(got[key] == right[key] for key in got if key in right)
    return (lacks, extra) if agrees and len(got) + len(lacks) == len(right) + len(extra) else None
