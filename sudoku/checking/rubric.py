"""An exercise's requirements, and the share of its points that an answer earns by meeting some."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, starmap
from typing import NamedTuple

from sudoku.checking.exercise import Case, Exercise, Technique, cases_of
from sudoku.checking.result import Checklist, Item, State
from sudoku.running.outcome import Outcome

# Most exercises ask this, so it is listed, as one more requirement, only where it is missed.
UNCHANGED = "leaves what it is given unchanged"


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
    """The lines for the required techniques. Two may have the same."""
    return list(dict.fromkeys(_line_of(t) for t in exercise.techniques if t.required))


def _line_of(technique: Technique) -> str:
    return f"technique: {technique.asks}"


class Findings(NamedTuple):
    """How an answer did. A requirement that is neither met nor missed could not be tried."""

    met: Mapping[str, Sequence[Outcome]]  # the outcomes of each that has only right results
    missed: Collection[str]
    changes_argument: bool


def _is_constant(exercise: Exercise, met: Mapping[str, Sequence[Outcome]]) -> bool:
    """True if an answer that ignores its input could have met all these requirements."""
    outcomes = chain(*met.values())
    results = [(o.value, exercise.changes_argument and o.changed_args) for o in outcomes]
    return all(result == results[0] for result in results)


def earned(
    exercise: Exercise, cases: Sequence[Case], found: Findings, lacking: Collection[Technique]
) -> tuple[float, tuple[Checklist, ...]]:
    """The share of the points, and the list that explains it, if there are requirements to list.

    `lacking` has the techniques that were not seen. The share can only rise as more is met.
    """
    states: dict[str, State] = dict.fromkeys(by_requirement(cases), "not_seen")
    states |= dict.fromkeys(found.missed, "missed")
    if found.changes_argument:
        states[UNCHANGED] = "missed"
    is_right = len(found.met) == len(states)
    counts = is_right or not _is_constant(exercise, found.met)
    states |= dict.fromkeys(found.met, "met" if counts else "not_alone")
    has_parts = counts and exercise.scheme.part_marks and "" not in states
    share = len(found.met) / len(states) if is_right or has_parts else 0
    if found.met:
        states |= dict.fromkeys(techniques_of(exercise), "met")
        # A wrong answer may have ended before it came to its technique.
        states |= dict.fromkeys(map(_line_of, lacking), "missed" if is_right else "not_seen")
    shown = () if "" in states else (Checklist(tuple(starmap(Item, states.items()))),)
    return share * (1 - exercise.scheme.technique if lacking else 1), shown
