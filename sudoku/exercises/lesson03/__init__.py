"""Lesson 03, mini-squares: from a spot to its cells and back, and the fourth rule."""

from collections.abc import Callable, Iterator
from random import Random
from types import FrameType
from typing import Any

from sudoku import examples, geometry, rules, strategies
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Outcome, Technique
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson02 import sets_find_repeats_in
from sudoku.exercises.lesson03 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.geometry import Position, cell_name, peers, positions, units, units_of
from sudoku.running.outcome import Profile

SQUARES = [unit for unit in units() if unit.kind == "mini-square"]


def _corner_cases(rng: Random) -> Iterator[Case]:
    for square in SQUARES:
        why = f"spot {square.number} begins at {cell_name(square.cells[0])}, counting from 1"
        yield Case((square.number,), square.cells[0], why)


def _square_cases(rng: Random) -> Iterator[Case]:
    for board in (examples.CLASSIC.to_lists(), boards.solved_board(rng), boards.solved_board(rng)):
        for square in SQUARES:
            values = [board[r][c] for r, c in square.cells]
            rows = [values[:3], values[3:6], values[6:]]
            yield Case(
                (board, square.number), rows, f"spot {square.number} is marked", square.cells
            )


def _valid_cases(rng: Random) -> Iterator[Case]:
    yield from boards.unit_cases(rng, "mini-square")
    why = "mini-square 1 has two 2s"
    yield Case((examples.LATIN_SQUARE.to_lists(),), False, why, ((0, 1), (1, 0)))


def _asks_for_spot_0(call: Callable[..., Outcome]) -> bool:
    spots = []

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if event == "call" and code.co_name == "mini_square" and code.co_argcount == 2:
            spots.append(frame.f_locals[code.co_varnames[1]])

    call(examples.SOLUTION_1.to_lists(), watch=watch)
    return 0 in spots


def _review_spots(asks_for_spot_0: bool, profile: Profile) -> str | None:
    """Spot 0 starts at row -3, which can wrap round to spot 9 and so give right results."""
    if not asks_for_spot_0:
        return None
    return (
        "You ask `mini_square` for spot 0, which does not exist. It works here by luck, because "
        "negative indexes count from the end. Which `range` gives the spots 1 to 9?"
    )


def _spot_cases(rng: Random) -> Iterator[Case]:
    for square in SQUARES:
        for cell in square.cells:
            why = f"counting from 1, that is {cell_name(cell)}"
            yield Case(cell, square.number, why)


def _allowed_cases(rng: Random) -> Iterator[Case]:
    for square, digit in zip(SQUARES, rng.sample(DIGITS, 9), strict=True):
        cell = rng.choice(square.cells)
        for unit in units_of(cell):
            other = rng.choice(
                [p for p in unit.cells if boards.shared_kinds(cell, p) == {unit.kind}]
            )
            why = f"the marked blank's {unit.kind} rules out {digit}, and nothing else"
            board = boards.board_with({other: digit})
            yield Case((board, *cell), set(DIGITS) - {digit}, why, (cell,))
    cell = rng.choice(positions())
    elsewhere = boards.erased(boards.solved_board(rng), [cell, *peers(cell)])
    yield Case((elsewhere, *cell), set(DIGITS), "the marked blank's units are empty", (cell,))
    for other in sorted(peers(cell)):
        digit = rng.choice(DIGITS)
        # Its other copies go, so that the board stays valid.
        copies = [(r, c) for r, c in positions() if elsewhere[r][c] == digit]
        board = boards.board_with(dict.fromkeys(copies, 0) | {other: digit}, elsewhere)
        why = f"the marked blank's units hold only a {digit}"
        yield Case((board, *cell), set(DIGITS) - {digit}, why, (cell,))
    for r, c in rng.sample(positions(), 6):
        solved = boards.solved_board(rng)
        why = "the marked blank's units have every other digit"
        yield Case((boards.board_with({(r, c): 0}, solved), r, c), {solved[r][c]}, why, ((r, c),))
    dead_end = boards.board_with({(0, c): c for c in range(1, 9)} | {(5, 0): 9})
    yield Case((dead_end, 0, 0), set(), "every digit is ruled out", ((0, 0),))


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
        mistakes=mistakes.CORNER_OF,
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
        cases=_valid_cases,
        mistakes=mistakes.MINI_SQUARES,
        techniques=(
            sets_find_repeats_in("mini-square"),
            Technique("spots counted from 0", _review_spots, _asks_for_spot_0, required=False),
            ZEN_TIP,
        ),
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
        mistakes=mistakes.DIGITS_ALLOWED,
    ),
)
