"""Lesson 04, boolean zen: `and`, `or`, `not`, short circuits, `any` and `all`, and `is_valid`."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from sudoku import engine, examples, geometry, rules
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Technique, boolean_zen, uses_helpers
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, KINDS, board_with, solved_board
from sudoku.exercises.lesson04 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise
from sudoku.geometry import Position, positions
from sudoku.running.outcome import Profile


def _long_is_corner(r: int, c: int) -> bool:
    """The version that the notebook starts from."""
    if r == 0 or r == 8:
        if c == 0 or c == 8:
            return True
        else:
            return False
    else:
        return False


def _does_without(name: str, kinds: tuple[type[ast.AST], ...], message: str) -> Technique:
    """A demand that the answer and its own helpers have no statement of these kinds."""

    def review(data: None, profile: Profile) -> str | None:
        for source in profile.sources.values():
            with suppress(SyntaxError):  # a lambda's source may be part of a longer statement
                if any(isinstance(node, kinds) for node in ast.walk(ast.parse(source))):
                    return message
        return None

    return Technique(name, review)


NO_IF = _does_without(
    "no boolean zen",
    (ast.If, ast.IfExp),
    "This exercise asks for no `if`. Can you say in one sentence when the answer is `True`, and "
    "write that sentence with `and`, `or` and `not`?",
)
NO_LOOP = _does_without(
    "no any or all",
    (ast.For, ast.While),
    "This exercise asks for no loop statement. Does your loop stop at the first true result, like "
    "`any`, or at the first false one, like `all`?",
)


def _corner_cases(rng: Random) -> Iterator[Case]:
    corners = [(0, 0), (0, 8), (8, 0), (8, 8)]
    return (Case(cell, cell in corners) for cell in positions())


def _clash_cases(rng: Random) -> Iterator[Case]:
    for a in ((0, 0), (5, 3), (1, 7), (6, 2), (7, 8), rng.choice(positions())):
        for b in positions():
            shared = " and a ".join(sorted(boards.shared_kinds(a, b), key=KINDS.index))
            why = f"they share a {shared}" if shared else "they share no unit"
            if a == b:
                why = "they are the same cell"
            yield Case((a, b), b in geometry.peers(a), why)


def _digit_cases(rng: Random) -> Iterator[Case]:
    yield from (Case((digit,), True) for digit in DIGITS)
    yield Case((0,), False, "a blank is not a digit")
    yield from (Case((bad,), False) for bad in (*boards.BAD_DATA, ""))


def _full_row_cases(rng: Random) -> Iterator[Case]:
    yield Case((board_with({}),), False, "every row has a blank")
    yield Case((solved_board(rng),), True, "every row is full")
    for r in range(9):
        row = dict(zip([(r, c) for c in range(9)], rng.sample(DIGITS, 9), strict=True))
        yield Case((board_with(row),), True, f"row {r + 1} is full", tuple(row))
        column = {(other, r): other + 1 for other in range(9)}
        yield Case((board_with(column),), False, "a column is full, but every row has a blank")
        gaps = {(other, (other + r) % 9): 0 for other in range(9)}
        board = solved_board(rng)
        yield Case((board_with(gaps, board),), False, "every row has a blank", tuple(gaps))
        del gaps[r, 2 * r % 9]
        yield Case((board_with(gaps, board),), True, f"row {r + 1} is full", tuple(row))
    row = {(4, c): 7 for c in range(9)}
    yield Case((board_with(row),), True, "row 5 is full, although it is not valid", tuple(row))


def _each_rule_alone(rng: Random) -> Iterator[Case]:
    fine = "it breaks no rule"
    yield from boards.valid_boards(rng, fine)
    for pair in list(boards.near_misses(rng, KINDS))[::2]:
        yield pair.case(True, f"these two {pair.digit}s share no unit")
    # The squares whose corners are at indexes 0, 1 and 2 all hold both of these cells.
    yield boards.Pair(4, ((2, 2), (3, 3))).case(True, "these two 4s share no unit")
    yield Case((examples.NO_SOLUTION.to_lists(),), True, f"{fine}, although it has no solution")
    for kind in KINDS:
        # Every cell, in every kind of unit. The helpers' own checks try every pair of places.
        untried = set(positions())
        for pair in boards.repeats(rng, kind, alone=True):
            if untried & set(pair.cells):
                untried -= set(pair.cells)
                yield pair.case(False)
    yield from boards.dirty_boards(rng)
    cells = ((1, 4), (6, 4))
    yield Case((board_with(dict.fromkeys(cells, 10)),), False, "10 is bad data", cells)
    why = "mini-square 1 has two 2s"
    yield Case((examples.LATIN_SQUARE.to_lists(),), False, why, ((0, 1), (1, 0)))
    board = solved_board(rng)
    fives = {(r, c): 5 for r, c in positions() if board[r][c] in (4, 5, 6)}
    why = "every unit adds up to 45, but has three 5s"
    yield Case((board_with(fives, board),), False, why, tuple(fives)[:3])


def _valid_cases(rng: Random) -> list[Case]:
    """Mixed, so that a known mistake which does not fit the answer is ruled out early."""
    cases = list(_each_rule_alone(rng))
    return rng.sample(cases, len(cases))


def _lent_can_clash(a: Position, b: Position) -> bool:
    return (b[0], b[1]) in geometry.peers((a[0], a[1]))


def _lent_is_digit(cell: object) -> bool:
    return isinstance(cell, int) and cell in DIGITS


IS_VALID = BuiltInExercise(
    points=4,
    model=answers.is_valid,
    library=rules.is_valid,
    why="It reads like the rules, and `and` stops at the first rule that is broken. The data is "
    "checked first, so the other three helpers never get a bad cell.",
    hints=(
        "A board is valid when it follows all four rules, and each rule already has a helper.",
        "Each helper returns a bool. Which operator is `True` only when both sides are?",
        "Write one `return`, with the four calls joined by `and`. With parentheses around the "
        "whole expression, you can split it over several lines.",
    ),
    cases=_valid_cases,
    mistakes=mistakes.IS_VALID,
    techniques=(boolean_zen(), uses_helpers(examples.SOLUTION_1.to_lists())),
    forbidden=(find_faults, engine.solve, engine.count_solutions),
)

EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.is_corner,
        why="An `if` inside an `if` needs both conditions to be true, and `and` means the same. "
        "Without the parentheses, Python would work out `and` first, and join the wrong two parts.",
        hints=(
            "Only one path through the long version reaches `return True`. Which conditions are "
            "true on that path?",
            "Join the two conditions with `and`. Each of them contains an `or`, so each needs "
            "parentheses.",
        ),
        cases=_corner_cases,
        techniques=(boolean_zen(), NO_IF),
        starter=_long_is_corner,
    ),
    BuiltInExercise(
        points=2,
        model=answers.can_clash,
        lent=_lent_can_clash,
        why="Each part has a name, so the last line reads like the rule. The parentheses make `a "
        "!= b` apply to all three units, and not only to the first.",
        hints=(
            "Give each part a name: `same_row = ...`, and so on. `a[0]` is the row of `a`.",
            "Two cells share a mini-square when `// 3` gives the same result for their rows, and "
            "also for their columns.",
            "The cells must be different, `and` at least one of your three names must be true. "
            "Where do the parentheses go?",
        ),
        cases=_clash_cases,
        mistakes=mistakes.CAN_CLASH,
        techniques=(boolean_zen(), NO_IF),
        forbidden=(geometry.peers,),
    ),
    BuiltInExercise(
        points=1,
        model=answers.is_digit,
        lent=_lent_is_digit,
        why="For a string, the left side is `False`, so `and` never runs the comparison that "
        "would raise an error. `1 <= cell <= 9` is short for `1 <= cell and cell <= 9`.",
        hints=(
            "There are two questions: is the cell an int, and is it from 1 to 9? One of them "
            "raises an error for a string.",
            "Put `isinstance(cell, int)` on the left of an `and`, and the range test after it.",
        ),
        cases=_digit_cases,
        techniques=(boolean_zen(), NO_IF),
    ),
    BuiltInExercise(
        points=2,
        model=answers.has_full_row,
        why="It reads like the rule: in at least one row, all the cells are filled. You can also "
        "write the inner part as `0 not in row`.",
        hints=(
            "First write the test for one row: are all of its cells filled?",
            "That test is `all(cell != 0 for cell in row)`. Now use `any` to ask whether it is "
            "true for at least one row of the board.",
        ),
        cases=_full_row_cases,
        techniques=(boolean_zen(), NO_LOOP),
    ),
    IS_VALID,
)
