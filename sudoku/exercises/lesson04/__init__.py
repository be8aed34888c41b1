"""Lesson 04, boolean zen: `and`, `or`, `not`, short circuits, `any` and `all`, and `is_valid`."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from random import Random

from sudoku import engine, examples, geometry, rules
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Technique, boolean_zen, requirement, uses_helpers
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, KINDS, Deal, board_with, solved_board, with_bad_cell
from sudoku.exercises.lesson04 import answers, mistakes
from sudoku.exercises.shared import BuiltInExercise, rule_checks
from sudoku.exercises.shared.near_solutions import dead_ends, fooling_boards
from sudoku.exercises.shared.rule_checks import BAD_NUMBERS, BAD_STRINGS, solved_cases
from sudoku.geometry import Board, Position, positions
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


def _does_without(
    name: str, asks: str, kinds: tuple[type[ast.AST], ...], message: str
) -> Technique:
    """A demand that the answer and its own helpers have no statement of these kinds."""

    def review(data: None, profile: Profile) -> str | None:
        for source in profile.sources.values():
            with suppress(SyntaxError):  # a lambda's source may be part of a longer statement
                if any(isinstance(node, kinds) for node in ast.walk(ast.parse(source))):
                    return message
        return None

    return Technique(name, review, asks=asks)


NO_IF = _does_without(
    "no boolean zen",
    "has no `if`",
    (ast.If, ast.IfExp),
    "This exercise asks for no `if`. Can you say in one sentence when the answer is `True`, and "
    "write that sentence with `and`, `or` and `not`?",
)
NO_LOOP = _does_without(
    "no any or all",
    "has no `for` or `while` statement",
    (ast.For, ast.While),
    "This exercise asks for no loop statement. Does your loop stop at the first true result, like "
    "`any`, or at the first false one, like `all`?",
)


def _corner_cases(rng: Random) -> Iterator[Case]:
    corners = [(0, 0), (0, 8), (8, 0), (8, 8)]
    inside = list(product(range(1, 8), repeat=2))
    edge = [cell for cell in positions() if cell not in corners + inside]
    for name, others in (("cells inside", inside), ("rest of the edge", edge)):
        cases = (Case(cell, cell in corners) for cell in corners + others)
        yield from requirement(f"tells the corners from the {name}", cases)


def _clash(a: Position, b: Position) -> Case:
    shared = " and a ".join(sorted(boards.shared_kinds(a, b), key=KINDS.index))
    why = f"they share a {shared}" if shared else "they share no unit"
    return Case((a, b), b in geometry.peers(a), "they are the same cell" if a == b else why)


def _clash_cases(rng: Random) -> Iterator[Case]:
    near = [(a, b) for a in positions() for b in rng.sample(sorted(geometry.peers(a)), 4)]
    # No usual mistake makes these clash.
    far = [_clash((r, c), ((r + 4) % 9, (c + 4) % 9)) for r, c in positions()]
    # These are in mini-squares that lie side by side, or one above the other.
    beside = [
        _clash((i, i), b) for i in (0, 3, 6) for b in ((i + 1, (i + 5) % 9), ((i + 5) % 9, i + 1))
    ]
    for kind in KINDS:
        alone = (_clash(a, b) for a, b in near if boards.shared_kinds(a, b) == {kind})
        apart = rng.sample(far, 10) + (beside if kind == "mini-square" else [])
        yield from requirement(f"tells whether two cells share a {kind}", alone, apart)
    twice = [_clash(a, b) for a, b in near if len(boards.shared_kinds(a, b)) == 2]
    itself = (_clash((r, c), (r, c)) for r, c in positions())
    yield from requirement("lets only different cells clash", itself, twice, rng.sample(far, 5))
    pairs = [(a, b) for a in positions() for b in (rng.choice(positions()), (a[1], a[0]))]
    pairs += [((r, c), (r + 1, c + s)) for r in range(8) for c in range(1, 8) for s in (-1, 1)]
    others = (_clash(a, b) for a, b in pairs if not boards.shared_kinds(a, b))
    yield from requirement("lets only cells that share a unit clash", others, twice[::6])


def _digit_cases(rng: Random) -> Iterator[Case]:
    def each(values: Iterable[object], expected: bool) -> list[Case]:
        return [Case((value,), expected) for value in values]

    middle = each(range(2, 9), True)
    yield from requirement(
        "tells each digit from a large number", each(DIGITS, True), each(range(97, 102), False)
    )
    yield from requirement(
        "tells digits from a blank, and from other ints",
        [Case((0,), False, "a blank is not a digit")],
        each([*range(-10, 0), *range(10, 25), *(n for n in BAD_NUMBERS if type(n) is int)], False),
        middle,
    )
    yield from requirement(
        "tells digits from strings and negative numbers", each([*BAD_STRINGS, -5], False), middle
    )


def _with_row(r: int, row: Iterable[int], base: Board = examples.EMPTY) -> Case:
    cells = {(r, c): value for c, value in enumerate(row)}
    return Case((board_with(cells, base),), True, f"row {r + 1} has no blank", tuple(cells))


def _with_gaps(board: Board, gaps: Sequence[Position]) -> Case:
    return Case((boards.erased(board, gaps),), False, "every row has a blank", tuple(gaps))


def _full_row_cases(rng: Random) -> Iterator[Case]:
    solved = solved_board(rng)
    sparse = [_with_gaps(board_with({}), [])]
    sparse += [_with_gaps(board_with({(r, 4): 5 for r in range(n, 9)}), []) for n in range(1, 9)]
    diagonals = [_with_gaps(solved, [(r, (r + n) % 9) for r in range(9)]) for n in range(9)]
    yield from requirement(
        "tells whether a row is full, wherever it is",
        (_with_row(r, rng.sample(DIGITS, 9)) for r in range(9)),
        (_with_row(r, solved[r], diagonals[r].args[0]) for r in range(9)),
        (_with_row(n - 1, solved[n - 1], solved[:n] + board_with({})[n:]) for n in range(2, 9)),
        sparse,
    )
    yield from requirement(
        "tells a full row from a row with one blank",
        solved_cases(rng, "every row is full"),
        (_with_row(0, solved[0], boards.erased(solved, [(r, r)])) for r in range(3, 7)),
        diagonals,
        # Eight cells can add up to 45, or to more.
        (_with_gaps(boards.all_alike(9), [(r, c) for r in range(9)]) for c in range(9)),
        [_with_gaps([[0, 9, 9, 9, 3, 3, 3, 3, 6]] * 9, [])],
    )
    rows = [[1] * 9, [9] * 9, *(rng.choices(DIGITS, k=9) for _ in range(5))]
    yield from requirement(
        "is right when the full row is not valid",
        (_with_row(r, row) for r, row in enumerate(rows, 1)),
        (_with_row(r, row, diagonals[r].args[0]) for r, row in enumerate(rows, 1)),
        sparse,
    )


def _bad_data(rng: Random, fine: str, deal: Deal) -> Iterator[Case]:
    """Mostly on full boards, where code that rejects blanks can still show its data check."""
    yield from solved_cases(rng, fine, deal)
    yield from rule_checks.bad_cell_anywhere(rng, deal(rng))
    for bad in BAD_NUMBERS + BAD_STRINGS:
        yield with_bad_cell(examples.EMPTY, rng.choice(positions()), bad)


def _only_in(rng: Random, kind: str) -> Iterator[Case]:
    """Every cell is in one of these repeats. The helpers' own checks try every pair of places."""
    untried = set(positions())
    for pair in boards.repeats(rng, kind, alone=True):
        if untried & set(pair.cells):
            untried -= set(pair.cells)
            yield pair.case(False)


def valid_cases(rng: Random, deal: Deal = solved_board) -> Iterator[Case]:
    fine = "it breaks no rule"
    yield from requirement(rule_checks.TELLS_BAD_DATA, _bad_data(rng, fine, deal))
    # The squares whose corners are at indexes 0, 1 and 2 all hold both cells of the first pair.
    pairs = [boards.Pair(4, ((2, 2), (3, 3))), *list(boards.near_misses(rng, KINDS))[::2]]
    sound = [pair.case(True, f"these two {pair.digit}s share no unit") for pair in pairs]
    sound += boards.valid_boards(rng, fine, deal)
    stuck = [examples.NO_SOLUTION.to_lists(), *(board for board, _ in islice(dead_ends(rng), 3))]
    sound += [Case((board,), True, f"{fine}, although it has no solution") for board in stuck]
    for i, kind in enumerate(KINDS):
        yield from requirement(
            f"tells whether a {kind} repeats a digit",
            sound[i::3],
            _only_in(rng, kind),
            rule_checks.partly_filled(rng, kind),
            fooling_boards(rng, [kind]),
        )
    crowded = (boards.with_blanks(rng, boards.all_alike(digit), 9) for digit in range(3, 8))
    yield from requirement(
        rule_checks.LETS_BLANKS_REPEAT,
        rule_checks.mostly_blank(rng, fine),
        (Case((board,), False, "every unit repeats a digit") for board in crowded),
    )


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
    cases=valid_cases,
    mistakes=mistakes.FINDING_REPEATS,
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
