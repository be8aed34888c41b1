"""Mistakes in a first recursive function."""

from typing import Any

from sudoku.checking import Mistake
from sudoku.exercises.shared.recognising import by_symptom

COUNT_ZEROS = (
    by_symptom(
        "the problem never shrinks",
        "Some calls never reach a base case. Is the list that you pass shorter than the one that "
        "you were given? Do the calls stop at the empty list?",
        lambda cases, outcomes: outcomes[-1].stopped == "recursion",
    ),
)


def _every_node(tree: list[Any]) -> int:
    return 1 + sum(map(_every_node, tree))


COUNT_LEAVES = (
    Mistake(
        "counts every node",
        "You count the leaves, and also every tree that has children. Is a tree with children a "
        "leaf?",
        (_every_node,),
    ),
)
