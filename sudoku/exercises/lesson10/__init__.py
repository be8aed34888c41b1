"""Lesson 10, backtracking: recursion on a list, on a tree, and on a board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import countOf
from random import Random
from typing import Any

from sudoku import backtracking
from sudoku.checking import Case, requirement
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson10 import answers, mistakes
from sudoku.exercises.shared import (
    BuiltInExercise,
    search_cases,
    search_checks,
    search_mistakes,
    watching,
)


def _list_cases(rng: Random) -> Iterator[Case]:
    def case(places: Sequence[int], others: Sequence[Any] = DIGITS) -> Case:
        """A list with a 0 at each place that holds a 1."""
        values = [0 if place else rng.choice(others) for place in places]
        return Case((values,), sum(places), weight=len(values))

    short = [places for length in (1, 2, 3, 4) for places in product((0, 1), repeat=length)]
    long = [rng.choices((0, 1), k=length) for length in (5, 9, 9, 20, 81)]
    yield from requirement("returns 0 for an empty list", [case([])])
    yield from requirement(
        "counts the zeros in a list of digits",
        map(case, [*short, *long, [1] * 12, [0] * 12]),
        [Case(([*DIGITS],), 0)],
    )
    yield from requirement(
        "counts the zeros among items of other kinds",
        (case([0, 1, 0, 1, 0], [other]) for other in (-1, 10, 100, 0.5, "0", "", None, [0])),
        [case([0, 1, 0], [-3])],
    )


def _tree(rng: Random, leaves: int) -> list[Any]:
    """A tree with that many leaves, shared out at random among its children."""
    if leaves == 1:
        return rng.choice([[], [], [[]]])
    cuts = sorted(rng.sample(range(1, leaves), rng.randint(1, min(3, leaves - 1))))
    return [_tree(rng, b - a) for a, b in zip([0, *cuts], [*cuts, leaves], strict=True)]


def _tree_cases(rng: Random) -> Iterator[Case]:
    def case(tree: list[Any], leaves: int, why: str = "") -> Case:
        return Case((tree,), leaves, why, call=f"count_leaves({tree})", weight=len(str(tree)))

    shapes = [sizes for width in (1, 2, 3) for sizes in product((0, 1, 3), repeat=width)]
    deep: list[Any] = [[], []]
    for _ in range(20):
        deep = [deep]
    yield from requirement(
        "counts the tree `[]` as one leaf",
        [case([], 1, "a tree with no children is itself a leaf")],
    )
    yield from requirement(
        "counts the leaves of a shallow tree",
        (case([[[]] * n for n in sizes], sum(n or 1 for n in sizes)) for sizes in shapes),
        [case([[]] * 12, 12)],
    )
    yield from requirement(
        "counts the leaves at any depth",
        [case([[[[], []]]], 2), case([[[], []], [], [[[], [], []]]], 6), case([[], deep], 3)],
        (case(_tree(rng, leaves), leaves) for leaves in range(3, 25)),
    )


def _lent_count_zeros(values: list[int]) -> int:
    return countOf(values, 0)


EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.count_zeros,
        lent=_lent_count_zeros,
        why="The base case comes first, because an empty list has no `values[0]`. After that, the "
        "recursive call counts the rest of the list, so this call has to look at only one value.",
        hints=(
            "Use the same shape as `total`. How many zeros does an empty list have?",
            "`count_zeros(values[1:])` counts the zeros in the rest of the list. Return that "
            "number, and add 1 to it if the first value is 0.",
        ),
        cases=_list_cases,
        techniques=(watching.is_recursive([5, 0, 0, 7, 0]),),
    ),
    BuiltInExercise(
        points=2,
        model=answers.count_leaves,
        why="The loop goes across the children, and the recursion goes down the tree. Each call "
        "has its own `total`, so a call gets the count of a child only from the value that is "
        "returned.",
        hints=(
            "Start with the base case: the tree `[]` is one leaf.",
            "Every child is a tree too. If you knew the number of leaves of each child, how would "
            "you get the number for the whole tree?",
            "Start a total at 0, add `count_leaves(child)` to it for each child, and return it "
            "after the loop.",
        ),
        cases=_tree_cases,
        mistakes=mistakes.COUNT_LEAVES,
        techniques=(watching.is_recursive([[[], [[], []]], []]),),
    ),
    BuiltInExercise(
        points=5,
        model=answers.solve_recurse,
        library=backtracking.solve_recurse,
        why="`ABANDON` needs no code. The call simply returns, and that is how the search goes "
        "back. Every call gets the same list. Each child is a copy, so there is nothing to undo.",
        hints=(
            "Begin with `verdict = evaluate(board)`, and give each verdict its own branch. Two "
            "of them are base cases.",
            "On `ACCEPT`, append the board. On `ABANDON`, do nothing. On `CONTINUE`, which "
            "boards are one step nearer to the end?",
            "On `CONTINUE`, loop over `next9_grids(board)` and call `solve_recurse` on each "
            "child, with the same `solutions`. There is no `return` in that loop.",
        ),
        cases=lambda rng: (
            replace(case, call="solve_recurse(board, solutions)")
            for case in search_cases.all_solutions_cases(rng)
        ),
        drive=search_checks.drive_solve_recurse,
        compare=search_checks.compare_all,
        max_steps=search_cases.MAX_LINES,
        mistakes=search_mistakes.SOLVE_RECURSE,
        techniques=(watching.SEARCHES_BY_RECURSION, watching.MAKES_CHILDREN_ONCE),
        forbidden=search_cases.SOLVERS,
    ),
    BuiltInExercise(
        points=2,
        model=answers.first_solution,
        why="Each call returns the solution to the call above it, and each of those returns ends "
        "a loop early. A `None` from a child is not returned. It only means that the loop should "
        "try the next child.",
        hints=(
            "It has the same shape as `solve_recurse`, but every call returns a board or `None`.",
            "Store the result of each recursive call in a variable. When should you return that "
            "result, and when should the loop continue?",
            "Inside the loop, return the child's result if it `is not None`. Return `None` only "
            "after all nine children have failed.",
        ),
        cases=search_cases.first_solution_cases,
        drive=search_checks.drive_first_solution,
        compare=search_checks.compare_one,
        max_steps=search_cases.MAX_LINES,
        mistakes=search_mistakes.FIRST_SOLUTION,
        techniques=(
            watching.SEARCHES_BY_RECURSION,
            watching.STOPS_AT_THE_FIRST,
            watching.SEARCHES_ONCE,
        ),
        forbidden=search_cases.SOLVERS,
    ),
)
