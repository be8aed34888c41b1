"""Lesson 03, mini-squares: from a spot to its cells and back, and the fourth rule."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from types import FrameType

from sudoku import examples, geometry, rules, strategies
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.explain import compare_values, is_table
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson02 import sets_find_repeats_in
from sudoku.exercises.lesson03 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.exercises.shared.near_solutions import dead_ends
from sudoku.exercises.shared.rule_checks import unit_requirements
from sudoku.exercises.shared.watching import Call, noted, watched
from sudoku.geometry import Lists, Position, Unit, cell_name, peers, positions, units

SQUARES = [unit for unit in units() if unit.kind == "mini-square"]
_TOP, _LEFT = "finds the top row of each spot", "finds the left column of each spot"
FIRST = "finds spot 1, and other cells for another spot"


def _corner_cases(rng: Random) -> Iterator[Case]:
    for name in (_TOP, _LEFT, "returns the right pair as a tuple"):
        for square in SQUARES:
            why = f"spot {square.number} begins at {cell_name(square.cells[0])}, counting from 1"
            is_half = name in (_TOP, _LEFT)
            yield Case((square.number,), square.cells[0], why, requirement=name, any_form=is_half)


def _compare_corners(case: Case, outcome: Outcome) -> Problem | None:
    """The first two requirements each look at one half of the pair."""
    half, got = {_TOP: 0, _LEFT: 1}.get(case.requirement), outcome.value
    if half is not None and type(got) is tuple and len(got) == 2:
        if got[half] == case.expected[half]:
            return None
    return compare_values(case, outcome)


def _copies(
    sources: Iterable[Lists], squares: Sequence[Unit] = SQUARES, any_form: bool = True
) -> Iterator[Case]:
    for board, square in product(sources, squares):
        values = [board[r][c] for r, c in square.cells]
        rows, why = [values[:3], values[3:6], values[6:]], f"spot {square.number} is marked"
        weight = None if boards.givens_of(board) else 99  # the empty board shows the least
        args = board, square.number
        yield Case(args, rows, why, square.cells, weight=weight, any_form=any_form)


def _square_cases(rng: Random) -> Iterator[Case]:
    order, empty = rng.sample(DIGITS, 9), boards.board_with({})
    classic, solved = examples.CLASSIC.to_lists(), boards.solved_board(rng)
    yield from requirement(FIRST, _copies([classic, solved], [SQUARES[0], SQUARES[4]]))
    # A wrong column makes no difference on the first board, nor a wrong row on the second.
    across, down = [[digit] * 9 for digit in order], [list(order) for _ in range(9)]
    yield from requirement("takes each spot from the right rows", _copies([across]))
    yield from requirement("takes each spot from the right columns", _copies([down]))
    equal_rows = [list(rng.choice(classic[:2])) for _ in range(9)]
    repeats = [rng.choices(range(3), k=9) for _ in range(9)]
    yield from requirement(
        "works on any board, even an empty one",
        _copies([empty, equal_rows, classic, repeats, solved]),
    )
    yield from requirement(
        "returns the right cells in new lists",
        _copies([empty, classic, solved], any_form=False),
    )


def _compare_squares(case: Case, outcome: Outcome) -> Problem | None:
    """The first requirement asks of another spot only that it gives other cells."""
    board, spot = case.args
    if case.requirement == FIRST and spot != 1 and is_table(outcome.value):
        if outcome.value != [row[:3] for row in board[:3]]:
            return None
    return compare_values(case, outcome)


def _asks_for_spot_0(call: Call) -> bool:
    """Spot 0 starts at row -3, which can wrap round to spot 9 and so give right results."""

    def is_for_spot_0(frame: FrameType) -> bool:
        code = frame.f_code
        is_the_one = code.co_name == "mini_square" and code.co_argcount == 2
        return is_the_one and frame.f_locals[code.co_varnames[1]] == 0

    return any(noted(call, examples.SOLUTION_1.to_lists(), is_for_spot_0))


_SPOTS_TIP = watched(
    "spots counted from 0",
    _asks_for_spot_0,
    "You ask `mini_square` for spot 0, which does not exist. It works here by luck, because "
    "negative indexes count from the end. Which `range` gives the spots 1 to 9?",
    required=False,
)


def _spot_cases(rng: Random) -> Iterator[Case]:
    for name, spots in (
        ("finds spots 1, 2 and 3, along the top", (1, 2, 3)),
        ("finds spots 1, 4 and 7, down the left side", (1, 4, 7)),
        ("finds spots 5, 6, 8 and 9", (5, 6, 8, 9)),
    ):
        for spot in spots:
            for cell in SQUARES[spot - 1].cells:
                why = f"counting from 1, that is {cell_name(cell)}"
                yield Case(cell, spot, why, requirement=name)


def _allows(board: Lists, cell: Position, digits: Iterable[int], why: str) -> Case:
    return Case((board, *cell), set(digits), why, (cell,), any_form=True)


def _ruled_out_by(rng: Random, kind: str) -> Iterator[Case]:
    """Two digits that only this kind of unit rules out. One is 9, which a wrong range loses."""
    for n, cell in enumerate([(0, 0), *rng.sample(positions(), 26)]):
        digits = n % 8 + 1, 9
        others = [p for p in sorted(peers(cell)) if boards.shared_kinds(cell, p) == {kind}]
        far_away = {} if n else {(7, 7): 5}  # for code that takes in the whole board
        board = boards.board_with(dict(zip(rng.sample(others, 2), digits, strict=True)) | far_away)
        why = f"the marked blank's {kind} rules out {digits[0]} and 9, and nothing else"
        yield _allows(board, cell, set(DIGITS) - set(digits), why)


def _among_other_digits(rng: Random) -> Iterator[Case]:
    """Each cell is the blank once. Its units hold some digits, and all the other cells are full."""
    for n, cell in enumerate(positions()):
        solved, near = boards.solved_board(rng), sorted(peers(cell))
        kept = {near[n % 20], *rng.sample(near, n % 4 * 2)}
        board = boards.erased(solved, {cell, *near} - kept)
        taken = {solved[r][c] for r, c in kept}
        why = f"the marked blank's units hold only {sorted(taken)}"
        yield _allows(board, cell, set(DIGITS) - taken, why)
    for board, blanks in dead_ends(rng):  # it takes all three units to rule out some of these
        yield _allows(board, blanks[0], set(), "every digit is ruled out")


def _as_sets(rng: Random) -> Iterator[Case]:
    """Any two of the three units are enough to get these right."""
    yield Case((boards.board_with({}), 4, 4), set(DIGITS), "the board is empty", ((4, 4),))
    row, column = (0, 1, 2, 5, 6, 7, 8, 9), (0, 3, 4, 5, 6, 7, 8, 9)
    dead_end = {(0, i): row[i] for i in range(8)} | {(i, 0): column[i] for i in range(8)}
    yield Case((boards.board_with(dead_end), 0, 0), set(), "every digit is ruled out", ((0, 0),))
    for r, c in rng.sample(positions(), 6):
        solved = boards.solved_board(rng)
        why = "the marked blank's units have every other digit"
        yield Case((boards.erased(solved, [(r, c)]), r, c), {solved[r][c]}, why, ((r, c),))


def _allowed_cases(rng: Random) -> Iterator[Case]:
    for kind in boards.KINDS:
        yield from requirement(
            f"is right when only the {kind} has digits", _ruled_out_by(rng, kind)
        )
    yield from requirement("uses all three units, and no other cell", _among_other_digits(rng))
    yield from requirement("answers simple cases with the right set", _as_sets(rng))


def _lent_corner_of(spot: int) -> Position:
    """As with the model, spot 0 lies above the board, where a negative index may still reach it."""
    boards_down, index = divmod(spot - 1, 9)
    top, left = SQUARES[index].cells[0]
    return top + 9 * boards_down, left


def _lent_spot_at(r: int, c: int) -> int:
    return geometry.spot_of((r, c))


EXERCISES = (
    BuiltInExercise(
        points=2,
        model=answers.corner_of,
        lent=_lent_corner_of,
        why="Subtracting 1 numbers the spots from 0. Then `//` gives the number of mini-squares "
        "down, and `%` gives the number across. Each mini-square is three cells high and three "
        "cells wide.",
        hints=(
            "`//` and `%` gave the right picture for 0 to 8. How do you turn a spot into one of "
            "those numbers?",
            "`(spot - 1) // 3` counts mini-squares down, and `(spot - 1) % 3` counts them across.",
            "Each of those is 0, 1 or 2, and you need 0, 3 or 6. Return both numbers, with the "
            "row first.",
        ),
        cases=_corner_cases,
        compare=_compare_corners,
        forbidden=(rules.mini_square,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.mini_square,
        library=rules.mini_square,
        why="`corner_of` does the arithmetic. The last line takes three rows, and copies three "
        "cells from each into a new list.",
        hints=(
            "Start from the corner: `top, left = corner_of(spot)`.",
            "You need three rows, starting at `top`. From each of those rows, you need three "
            "cells, starting at `left`.",
            "Loop over `board[top : top + 3]`. Slice each row in the same way, and collect the "
            "slices in a new list.",
        ),
        cases=_square_cases,
        compare=_compare_squares,
        mistakes=mistakes.MINI_SQUARE,
        new_lists=True,
    ),
    BuiltInExercise(
        points=3,
        model=answers.mini_squares_are_valid,
        library=rules.mini_squares_are_valid,
        why="`values` starts as an empty list for each spot. It is tested only after all three "
        "rows have been added.",
        hints=(
            "For each spot, get the mini-square and make one list of its nine values.",
            "Start a new, empty list for each spot. Test it after all three rows are in it.",
            "Loop over `range(1, 10)`. Return `False` if `contains_nonzero_repeat(values)`, and "
            "`True` after the loop.",
        ),
        cases=lambda rng: unit_requirements(rng, "mini-square"),
        mistakes=mistakes.MINI_SQUARES,
        techniques=(sets_find_repeats_in("mini-square"), _SPOTS_TIP, ZEN_TIP),
        forbidden=(find_faults,),
    ),
    BuiltInExercise(
        points=1,
        model=answers.spot_at,
        lent=_lent_spot_at,
        why="This does the steps of `corner_of` in reverse. `// 3` turns cells into mini-squares. "
        "Each step down passes three spots. The last 1 is added because spots are numbered from 1.",
        hints=(
            "First find how many mini-squares down the cell is, and how many across. Each number "
            "is 0, 1 or 2.",
            "Those are `r // 3` and `c // 3`. A step across adds 1 to the spot. What does a step "
            "down add, and where do spots start?",
        ),
        cases=_spot_cases,
        forbidden=(geometry.spot_of,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.digits_allowed,
        library=strategies.candidates,
        why="The union holds every value in the cell's three units. The difference then leaves "
        "the digits that are in none of them. The 0s need no special code, because 0 is not in "
        "the set of digits.",
        hints=(
            "Collect all the values in the cell's row, column and mini-square in one set.",
            "The mini-square is `mini_square(board, spot_at(r, c))`. Add each of its rows to the "
            "set.",
            "`set(range(1, 10))` holds all nine digits. Use `-` to remove the values in your set "
            "from it.",
        ),
        cases=_allowed_cases,
    ),
)
