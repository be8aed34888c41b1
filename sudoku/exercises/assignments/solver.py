"""Assignment 11 for one variant: the classic exercises with its rules, blank, order and question.

The cases have 0 for a blank. The learner's `Grid` is made from strings, and stores its own blank.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import Any

from sudoku.backtracking import Evaluation
from sudoku.checking import Case, Exercise, Mistake, Outcome, Problem, requirement
from sudoku.checking.exercise import Function, Names
from sudoku.checking.subject import lists_in
from sudoku.exercises import boards, lesson11
from sudoku.exercises.assignments import extra_rule, questions, stand_ins
from sudoku.exercises.assignments.keys import models_of
from sudoku.exercises.assignments.variant import Variant
from sudoku.exercises.lesson08.as_methods import require_blank
from sudoku.exercises.lesson09.mistakes import EVALUATE
from sudoku.exercises.lesson11 import driving
from sudoku.exercises.shared import child_checks, for_a_method
from sudoku.exercises.shared.results import as_lists, differences
from sudoku.geometry import BLANK, cell_name
from sudoku.rules import contains_nonzero_repeat

_CLASSIC = {exercise.model.__name__: exercise for exercise in lesson11.EXERCISES}
_IN_ORDER = "fills the right blank, with the digits in order"


def _with_zeros_afterwards(variant: Variant, lent_grid: type, drive: Function) -> Function:
    """The lists are changed where they are, so that the checker still sees which are shared."""

    def converting(names: Names, board: Any, *more: Any) -> Any:
        names = names if driving.has_own_grid(names) else {**names, "Grid": lent_grid}
        require_blank(names["Grid"](["." * 9] * 9).values[0][0], variant.blank)
        result = drive(names, board, *more)
        found = [result.get("found"), result.get("returned")] if type(result) is dict else result
        for row in {id(row): row for row in lists_in((board, found))}.values():
            if isinstance(row, list) and (variant.blank in row or BLANK in row):
                # A 0 that the learner wrote is no blank, so it must not turn into one.
                row[:] = [BLANK if v == variant.blank else "0" if v == BLANK else v for v in row]
        return result

    return converting


def _child_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    puzzles = [boards.puzzle(rng, n, variant.deal) for n in (81, 60, 30, 9, 5, 3, 2, 2, 2)]
    yield from _CLASSIC["next9_grids"].cases(rng)
    yield from requirement(_IN_ORDER, (Case((board,), ..., any_form=True) for board in puzzles))


def _compare_children(variant: Variant, case: Case, outcome: Outcome) -> Problem | None:
    compare = _CLASSIC["next9_grids"].compare
    assert compare
    if (problem := compare(case, outcome)) or case.requirement != _IN_ORDER:
        return problem
    board = case.args[0]
    children = [child for child in as_lists(outcome.value) if child != board]
    r, c = cell = next((r, c) for r, c in variant.order.cells if board[r][c] == BLANK)
    if (filled := differences(board, children[0])[0]) != cell:
        return Problem(
            f"filled {cell_name(filled)}, but should fill {cell_name(cell)}: that is "
            f"{variant.order.blank}",
            "In which order do your loops visit the cells?",
            "fills another blank",
            (("Child 1", children[0]),),
            about="effect",
        )
    digits = [child[r][c] for child in children if child[r][c] in variant.digits]
    if digits != [digit for digit in variant.digits if digit in digits] or len(digits) == 1:
        return Problem(
            f"returned children with the digits `{digits}`, but they should run from "
            f"{variant.digits[0]} to {variant.digits[-1]}",
            "Which numbers does your loop over the digits give, and in which order?",
            "digits in another order",
            about="effect",
        )
    return None


def _legal_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    """Three of the five requirements need the extra rule, so leaving it out is no way to gain."""
    puzzle, full = (f"tells whether a {what} breaks any rule" for what in ("puzzle", "full grid"))
    names = {lesson11.LEGAL_PUZZLE: puzzle, lesson11.SOLUTION: full}
    classic = []
    for case in lesson11.legal_cases(rng, variant.deal):
        case = replace(case, why="it breaks no rule") if case.expected else case
        # Equal digits on a legal grid also try the extra rule, which the usual ones do not cover.
        repeats = case.expected and contains_nonzero_repeat(chain(*case.args[0]))
        name = names.get(case.requirement, puzzle if repeats else case.requirement)
        classic.append(replace(case, requirement=name))
    yield from extra_rule.with_every_rule(variant, rng, classic)
    puzzles = (boards.puzzle(rng, blanks) for blanks in (50, 30, 10, 1))
    yield from requirement(puzzle, extra_rule.broken(variant, puzzles))
    yield from requirement(full, extra_rule.on_full_boards(variant, rng))


def _verdict_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    cases = list(extra_rule.fitted(variant, child_checks.verdict_cases(rng, variant.deal), {}))
    for case in extra_rule.on_full_boards(variant, rng):
        if not case.expected:
            cases.append(replace(case, expected=Evaluation.ABANDON, requirement=child_checks.FULL))
    return (replace(case, call="solver.evaluate(grid)") for case in cases)


def exercises(variant: Variant) -> tuple[Exercise, ...]:
    words, models = variant.words, models_of(variant, "11")
    lent = stand_ins.for_the_solver(variant)
    lent_grid = type("Grid", (models["Grid"],), lent)

    def method(name: str, **changes: Any) -> Exercise:
        classic = _CLASSIC[name]
        drive = changes.pop("drive", classic.drive)
        return replace(
            classic,
            model=getattr(models[classic.name.partition(".")[0]], name),
            lent=lent.get(name),
            drive=_with_zeros_afterwards(variant, lent_grid, drive),
            blank=variant.blank,
            picture=partial(variant.picture, blank=BLANK),
            forbidden=(*classic.forbidden, *extra_rule.READY_MADE),
            **changes,
        )

    full, legal, children = (
        _CLASSIC[name].hints for name in ("is_full", "is_legal", "next9_grids")
    )
    blank = f"`{words['blank']}`"
    always_full = Mistake(
        "never finds a blank",
        f"You call every grid full, even one that holds {blank}, which is this assignment's blank.",
        (lambda self: True,),
    )
    return (
        method("is_full", hints=(full[0], full[1].replace("0", blank)), mistakes=(always_full,)),
        method("__eq__"),
        method(
            "is_legal",
            cases=lesson11.then_edited("grid.is_legal()", partial(_legal_cases, variant)),
            mistakes=(extra_rule.ROUND_THE_EDGE,) if variant.added.pairs else (),
            hints=(
                *legal[:2],
                f"Give the {variant.extra.word} rule a helper of its own. {variant.extra.hints[0]}",
                variant.extra.hints[1],
            ),
        ),
        method(
            "next9_grids",
            cases=partial(_child_cases, variant),
            compare=partial(_compare_children, variant),
            why="The loops visit the cells in the order that the task gives, and the first "
            "`return` ends them at the first blank. Each child is a new copy, and the digit is "
            "written in the copy.",
            hints=(
                f"Find the right blank first. {variant.order.hint} If there is no blank, return "
                "`None`.",
                children[1],
                children[2].replace("range(1, 10)", str(variant.digits)),
            ),
        ),
        method(
            "evaluate",
            cases=partial(_verdict_cases, variant),
            mistakes=for_a_method(EVALUATE, lambda self, grid: (variant.swapped(grid.values),)),
        ),
        method("solve_recurse", **questions.search_for(variant)),
    )
