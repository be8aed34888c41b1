"""Assignment 08 for one variant: the classic exercises with its rules, blank and spots."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from types import SimpleNamespace
from typing import Any

from sudoku import checking
from sudoku.checking import Case, Exercise, Mistake, Outcome, Technique, boolean_zen, requirement
from sudoku.checking.explain import is_table, weight
from sudoku.exercises import lesson03, lesson05, lesson08
from sudoku.exercises.assignments import extra_rule, stand_ins
from sudoku.exercises.assignments.keys import models_of
from sudoku.exercises.assignments.variant import Variant
from sudoku.exercises.boards import board_with, with_bad_cell
from sudoku.exercises.lesson02 import sets_find_repeats_in
from sudoku.exercises.lesson08 import as_methods
from sudoku.exercises.shared import ZEN_TIP, for_a_method
from sudoku.geometry import Board, Lists

Cases = Callable[[Random], Iterable[Case]]

_CLASSIC = {exercise.model.__name__: exercise for exercise in lesson08.EXERCISES}
_SQUARE = re.compile(r"mini-square (\d)")


def _as_stored(variant: Variant, case: Case) -> Case:
    """With the variant's blank and spots. Where that blank was the bad data, a 0 now is."""
    if not is_table(case.args[0]):
        return case

    def at_its_spot(found: re.Match[str]) -> str:
        return f"the mini-square at spot {variant.spots.numbers[int(found[1]) - 1]}"

    return replace(
        case,
        args=(variant.swapped(case.args[0]), *case.args[1:]),
        expected=variant.swapped(case.expected) if is_table(case.expected) else case.expected,
        why=_SQUARE.sub(at_its_spot, case.why.replace(repr(variant.blank), "0")),
        weight=weight(case),
    )


def _with_zeros(variant: Variant, cases: Cases, rng: Random) -> Iterator[Case]:
    """The cases, and beside one that has a 10 for its bad data, one that will have a 0."""
    some = list(cases(rng))
    ten = next(case for case in some if 10 in chain(*case.args[0]))
    zero = with_bad_cell(ten.args[0], ten.marks[0], variant.blank)
    why = ten.why.replace("10", "0, which is no blank in this assignment")
    yield from [*some, replace(zero, why=why, requirement=ten.requirement)]


def _square_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    for case in _CLASSIC["mini_square"].cases(rng):
        spot = variant.spots.numbers[case.args[1] - 1]
        name = case.requirement.replace(
            lesson03.FIRST, "finds the top left and the middle mini-square"
        )
        yield replace(
            case, args=(case.args[0], spot), why=f"spot {spot} is marked", requirement=name
        )


def _numbered_as_in_the_lessons(variant: Variant) -> Mistake:
    """Spot 0 lies above the board, where a slice finds no rows and an index wraps round."""

    def by_slices(self: Any, spot: int) -> Lists:
        top, left = (3 * n for n in divmod(spot - 1, 3))
        return variant.swapped([row[left : left + 3] for row in self.board[top : top + 3]])

    return Mistake(
        "numbers the spots as in the lessons",
        "You number the spots as the lessons do, but in this assignment they run from "
        f"{variant.words['spot_range']}, {variant.spots.order}.",
        (by_slices, lambda self, spot: by_slices(self, spot or 9)),
    )


def _valid_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    cases = _with_zeros(variant, partial(lesson08.valid_cases, deal=variant.deal), rng)
    yield from extra_rule.with_every_rule(variant, rng, cases)


def _solved_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    classic = "tells whether one of the usual rules is broken"
    names = dict.fromkeys([extra_rule.LINES, extra_rule.SQUARES], classic)
    yield from extra_rule.fitted(variant, lesson05.is_solved_cases(rng, variant.deal), names)
    yield from requirement(classic, extra_rule.breaking_only(variant, rng))
    yield from requirement(extra_rule.told(variant), extra_rule.on_full_boards(variant, rng))


def _sets_find_repeats(variant: Variant) -> tuple[Technique, ...]:
    """Only a rule of units has lists of values to put in a set."""
    if not variant.added.units:
        return ()
    first, *_, (r, c) = variant.added.units[0].cells
    sparse = board_with({first: 5, (r, c): 5})
    crowded = board_with({first: variant.solved[r][c]}, variant.solved)
    examples = (variant.solved, True), (sparse, False), (crowded, False)
    return (checking.uses_set(*(((board,), result) for board, result in examples)),)


def exercises(variant: Variant) -> tuple[Exercise, ...]:
    extra, spots, blank = variant.extra, variant.spots, variant.words["blank"]
    models, lent = models_of(variant, "08")["SudokuBoard"], stand_ins.for_the_checker(variant)

    def plain(self: Any, *args: Any) -> tuple[Any, ...]:
        return SimpleNamespace(board=variant.swapped(self.board)), *args

    def method(name: str, points: int, like: str = "", **changes: Any) -> Exercise:
        classic, model = _CLASSIC[like or name], getattr(models, name)
        cases = changes.pop("cases", classic.cases)
        mistakes = for_a_method(changes.pop("mistakes", classic.mistakes), plain)
        techniques = changes.pop("techniques", classic.techniques)
        return replace(
            classic,
            points=points,
            model=model,
            lent=lent[name],
            cases=lambda rng: (
                _as_stored(variant, case) for case in cases(rng) if as_methods.is_in_the_task(case)
            ),
            mistakes=tuple(
                replace(m, message=m.message.replace("the 0s", f"each `{blank}`")) for m in mistakes
            ),
            techniques=tuple(_given_stored_boards(variant, t) for t in techniques),
            drive=as_methods.driver(model, variant.blank),
            blank=variant.blank,
            picture=partial(variant.picture, blank=variant.blank),
            forbidden=(*classic.forbidden, *extra_rule.READY_MADE),
            **changes,
        )

    data, square = _CLASSIC["_has_only_valid_data"], _CLASSIC["mini_square"]
    return (
        method("_has_only_valid_data", 2, cases=partial(_with_zeros, variant, data.cases)),
        method("_rows_are_valid", 2),
        method("_columns_are_valid", 1),
        method(
            "mini_square",
            3,
            cases=partial(_square_cases, variant),
            compare=as_methods.compare_plainly,
            mistakes=(_numbered_as_in_the_lessons(variant),),
            why="`//` and `%` turn the spot into a number of mini-squares in each direction. A "
            "slice is a new list, so a change to the result does not change the board.",
            hints=(
                "On paper, write down the indexes of the top left cell for spots 1, 2, 4 and 8.",
                f"{spots.hint} Each mini-square is three cells high and three cells wide.",
                square.hints[-1],
            ),
        ),
        method(
            "_mini_squares_are_valid",
            2,
            techniques=(sets_find_repeats_in("mini-square"), ZEN_TIP),
        ),
        method(
            extra.method,
            4,
            like="_rows_are_valid",
            cases=partial(extra_rule.method_cases, variant),
            mistakes=(extra_rule.ROUND_THE_EDGE,) if variant.added.pairs else (),
            techniques=(*_sets_find_repeats(variant), ZEN_TIP),
            why=extra.why,
            hints=extra.hints,
        ),
        method(
            "is_valid",
            3,
            cases=partial(_valid_cases, variant),
            mistakes=(),
            techniques=(boolean_zen(), checking.uses_helpers(variant.solved)),
            why=_CLASSIC["is_valid"].why.replace("three", "four"),
            hints=tuple(hint.replace("four", "five") for hint in _CLASSIC["is_valid"].hints),
        ),
        method(
            "is_solved",
            3,
            cases=partial(_solved_cases, variant),
            techniques=(checking.uses_map(variant.solved), boolean_zen()),
        ),
    )


def _given_stored_boards(variant: Variant, technique: Technique) -> Technique:
    """A technique's own boards have 0 for a blank."""
    if not (measure := technique.measure):
        return technique

    def converting(call: Callable[..., Outcome]) -> Any:
        def convert(board: Board, **options: Any) -> Outcome:
            rows = [[variant.blank if type(v) is int and v == 0 else v for v in r] for r in board]
            return call(rows, **options)

        return measure(convert)

    return replace(technique, measure=converting)
