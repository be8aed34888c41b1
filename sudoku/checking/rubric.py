"""An exercise's requirements, and the share of its points that an answer earns by meeting some."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from sudoku.checking.exercise import Case, Exercise, cases_of
from sudoku.checking.result import Checklist, Item
from sudoku.running.outcome import Outcome


def requirement(name: str, *cases: Iterable[Case]) -> Iterator[Case]:
    """These cases, as one requirement. `name` finishes the sentence "The answer ..."."""
    return (replace(case, requirement=name) for case in chain(*cases))


def by_requirement(cases: Sequence[Case]) -> dict[str, list[int]]:
    """The numbers of each requirement's cases. An exercise that names none has one, called ""."""
    groups: dict[str, list[int]] = {}
    for number, case in enumerate(cases):
        groups.setdefault(case.requirement, []).append(number)
    return groups


def requirements_of(exercise: Exercise) -> list[str]:
    return [name for name in by_requirement(cases_of(exercise, 0)) if name]


def techniques_of(exercise: Exercise) -> list[str]:
    """What the required techniques ask for. Two may ask for the same."""
    return list(dict.fromkeys(t.asks for t in exercise.techniques if t.required))


def is_constant(met: Mapping[str, Sequence[Outcome]]) -> bool:
    """True if an answer that ignores its input could have met all these requirements."""
    results = [(outcome.value, outcome.changed_args) for group in met.values() for outcome in group]
    return all(result == results[0] for result in results)


def earned(
    exercise: Exercise,
    cases: Sequence[Case],
    met: Mapping[str, Sequence[Outcome]],
    lacking: Collection[str],
) -> tuple[float, tuple[Checklist, ...]]:
    """The share of the points, and the list that explains it, if there are requirements to list.

    `met` has the outcomes of each requirement that is wholly right, and `lacking` has the
    techniques that were not seen. The share can only rise as `met` grows.
    """
    names, scheme = by_requirement(cases), exercise.scheme
    is_right = len(met) == len(names)
    is_luck = not is_right and is_constant(met)
    share = len(met) / len(names) if is_right or (scheme.part_marks and not is_luck) else 0
    items = [Item(name, "met" if name in met else "missed") for name in names]
    if is_luck:
        items = [i._replace(state="not_alone") if i.state == "met" else i for i in items]
    for asks in techniques_of(exercise) if met else ():
        # A wrong answer may have ended before it came to its technique.
        missing = Item(asks, "missed" if is_right else "not_seen")
        items.append(missing if asks in lacking else Item(asks, "met"))
    shown = () if "" in names else (Checklist(tuple(items)),)
    return share * (1 - scheme.technique if lacking else 1), shown
