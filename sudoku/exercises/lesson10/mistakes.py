"""Mistakes in a first recursive function."""

from collections.abc import Sequence
from typing import Any

from sudoku.checking import Mistake
from sudoku.exercises.shared.recognising import by_symptom


def _no_base_case(values: Sequence[int]) -> int:
    return (values[0] == 0) + _no_base_case(values[1:])


COUNT_ZEROS = (
    Mistake(
        "no base case",
        "In the end, one call gets the empty list, which has no first item. What is the answer for "
        "it, and do you give that answer before you look at `values[0]`?",
        (_no_base_case,),
    ),
    by_symptom(
        "the problem never shrinks",
        "The calls never reach a base case. Is the list that you pass shorter than the one that "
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
    Mistake(
        "counts only the children",
        "You count each child of the root as 1, but a child may have many leaves below it. Which "
        "function could tell you that number?",
        (lambda tree: len(tree), lambda tree: len(tree) or 1),
    ),
)
