"""Mistakes in lesson 14's exercises."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from sudoku.backtracking import Evaluation
from sudoku.checking import Mistake


def _verdict(is_broken: bool, is_complete: bool) -> Evaluation:
    if is_broken:
        return Evaluation.ABANDON
    return Evaluation.ACCEPT if is_complete else Evaluation.CONTINUE


def _judge_neighbouring_rows(size: int, columns: Sequence[int]) -> Evaluation:
    return _verdict(any(abs(a - b) <= 1 for a, b in pairwise(columns)), len(columns) == size)


QUEENS = (
    Mistake(
        "compares only neighbours",
        "You see an attack only between queens in neighbouring rows. How many of the others can "
        "one queen attack?",
        (_judge_neighbouring_rows,),
    ),
)


def _judge_newest(neighbours: Mapping[int, Sequence[int]], colours: Sequence[str]) -> Evaluation:
    newest = len(colours) - 1
    clashes = (newest in neighbours[i] and colours[i] == colours[newest] for i in range(newest))
    return _verdict(any(clashes), len(colours) == len(neighbours))


MAP = (
    Mistake(
        "checks only the newest region",
        "You see a clash only when it involves the last region. Inside a search that would be "
        "enough, but this judge may be given any list. Which borders do you skip?",
        (_judge_newest,),
    ),
)


def _judge_whole_sets(week: Mapping[str, Any], slots: Sequence[str]) -> Evaluation:
    placed = [(slot, groups) for slot, (_, groups) in zip(slots, week["exams"], strict=False)]
    clashes = any(a == b for a, b in combinations(placed, 2))
    is_crowded = any(slots.count(slot) > week["rooms"] for slot in slots)
    return _verdict(clashes or is_crowded, len(slots) == len(week["exams"]))


TIMETABLE = (
    Mistake(
        "compares whole sets",
        "You see a clash only when two exams have exactly the same groups. How many groups do they "
        "need to have in common to clash?",
        (_judge_whole_sets,),
    ),
)
