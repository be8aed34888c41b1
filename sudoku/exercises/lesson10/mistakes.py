"""Mistakes in a first recursive function."""

from typing import Any

from sudoku.checking import Mistake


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
