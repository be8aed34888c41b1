"""Mistakes in lesson 14's exercises."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

from sudoku.backtracking import Evaluation
from sudoku.checking import Mistake

ATTACKS = (
    Mistake(
        "misses one diagonal",
        "You see attacks along one diagonal, but not along the other. Work out both differences "
        "for this pair by hand. What are their signs?",
        (lambda a, b: a[0] == b[0] or a[1] == b[1] or a[0] - b[0] == a[1] - b[1],),
    ),
)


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


def _judge_without_rooms(week: Mapping[str, Any], slots: Sequence[str]) -> Evaluation:
    placed = [(slot, groups) for slot, (_, groups) in zip(slots, week["exams"], strict=False)]
    clashes = any(a[0] == b[0] and a[1] & b[1] for a, b in combinations(placed, 2))
    return _verdict(clashes, len(slots) == len(week["exams"]))


TIMETABLE = (
    Mistake(
        "forgets the rooms",
        "You keep every group's exams apart, but you allow a slot to hold more exams than there "
        "are rooms. Where do you count the exams in a slot?",
        (_judge_without_rooms,),
    ),
    Mistake(
        "compares whole sets",
        "You see a clash only when two exams have exactly the same groups. How many groups do they "
        "need to have in common to clash?",
        (_judge_whole_sets,),
    ),
)
