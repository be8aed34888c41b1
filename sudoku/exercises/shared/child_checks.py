"""Cases and comparisons for one step of a search: a board's children, and the verdict on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from sudoku import examples
from sudoku.backtracking import Evaluation
from sudoku.checking import Case, Outcome, Problem
from sudoku.checking.explain import brief, compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, board_with
from sudoku.geometry import Board, Lists, Position, cell_name, peers, positions
from sudoku.running.outcome import same


def blanks_of(board: Board) -> list[Position]:
    return [(r, c) for r, c in positions() if board[r][c] == 0]


def is_board(value: Any) -> bool:
    """True for nine lists of nine cells."""
    if not isinstance(value, list) or [isinstance(r, list) and len(r) for r in value] != [9] * 9:
        return False
    kinds = set(map(type, chain.from_iterable(value)))  # a search's check asks this of every guess
    return not any(issubclass(kind, list | tuple | dict | set) for kind in kinds)


def differences(board: Board, other: Board) -> list[Position]:
    suspects = [(r, c) for r, c in positions() if board[r][c] is not other[r][c]]
    return [(r, c) for r, c in suspects if not same(board[r][c], other[r][c])]


def swapped(rng: Random, kind: str) -> tuple[Lists, str, tuple[Position, ...]]:
    """A full board with repeats in one kind of unit alone, the reason, and two clashing cells."""
    board = boards.solved_board(rng)
    if kind == "mini-square":
        board[2], board[3] = board[3], board[2]  # whole rows, so rows and columns stay sound
    elif kind == "row":
        board[0][0], board[1][0] = board[1][0], board[0][0]
    else:
        board[0][0], board[0][1] = board[0][1], board[0][0]
    for a in positions():
        for b in sorted(peers(a)):
            if board[a[0]][a[1]] == board[b[0]][b[1]]:
                return board, f"a {kind} has two {board[a[0]][a[1]]}s", (a, b)
    return swapped(rng, kind)  # the two rows happened to fit each other's places


def child_cases(rng: Random) -> Iterator[Case]:
    """Any blank may be filled, so only a full board has an expected value, which is None."""
    for cell in positions():
        if (cell[0] + cell[1]) % 4 == 0:  # every row, every column and all four corners
            yield Case((board_with({cell: 0}, boards.solved_board(rng)),), ..., marks=(cell,))
    for count in (2, 3, 30, 60, 80, 81):
        yield Case((boards.with_blanks(rng, boards.solved_board(rng), count),), ...)
    yield Case((next(boards.repeats(rng, "row")).board,), ...)
    for board in (boards.solved_board(rng), examples.LATIN_SQUARE.to_lists()):
        yield Case((board,), None, "there is no blank to fill")


def compare_children(case: Case, outcome: Outcome) -> Problem | None:
    """Nine boards that fill one blank, whichever it is, with the nine digits in any order."""
    board, children = case.args[0], outcome.value
    if case.expected is None and children is None:
        return None
    if case.expected is None:
        got = f"{len(children)} boards" if children and is_many(children) else brief(children, 60)
        return Problem(f"returned {got}, but should return `None`: {case.why}")
    if problem := _not_children(board, outcome):
        return problem
    written = digits_written(board, children)
    if written != list(DIGITS):
        return Problem(
            f"returned {len(children)} boards, with the digits {brief(written)} in the blank. "
            "There should be nine, one for each digit from 1 to 9"
        )
    return None


def compare_legal_children(case: Case, outcome: Outcome) -> Problem | None:
    """`expected` maps each blank to the digits that are legal in it."""
    board, children = case.args[0], outcome.value
    if problem := _not_children(board, outcome):
        return problem
    if not children:
        if not case.expected or [] in case.expected.values():
            return None
        return Problem("returned no boards, but every blank has a digit that breaks no rule")
    cell = differences(board, children[0])[0]
    written, legal = digits_written(board, children), case.expected[cell]
    if written == legal:
        return None
    return Problem(
        f"returned the children with {brief(written)} in {cell_name(cell)}, but the digits that "
        f"leave the board legal are {brief(legal)}"
    )


def is_many(value: Any) -> bool:
    """True for a list of boards."""
    return isinstance(value, list | tuple) and all(map(is_board, value))


def digits_written(board: Board, children: Sequence[Board]) -> list[Any]:
    """The new values in all the children, in order of size."""
    new = [child[r][c] for child in children for r, c in differences(board, child)]
    return sorted(new, key=lambda value: (len(repr(value)), repr(value)))


def _not_children(board: Board, outcome: Outcome) -> Problem | None:
    """What keeps the result from being a list of boards that each fill the same blank."""
    children = outcome.value
    if children is None:
        usual = compare_values(Case((), []), outcome)
        return usual and replace(usual, text="returned `None`, but should return a list")
    if is_board(children):
        return Problem("returned one board, but should return a list of boards")
    if not is_many(children):
        return Problem(f"returned {brief(children, 80)}, but should return a list of boards")
    for n, child in enumerate(children, start=1):
        changed = differences(board, child)
        if not changed:
            fault = "is the same as its parent, with no blank filled"
        elif givens := [(r, c) for r, c in changed if board[r][c] != 0]:
            fault = f"has a different value in {cell_name(givens[0])}, which was not a blank"
        elif len(changed) > 1:
            fault = f"has {len(changed)} blanks filled, not one"
        elif changed != differences(board, children[0]):
            fault = "fills a different blank from child 1"
        else:
            continue
        return Problem(
            f"returned a list in which child {n} {fault}", tables=((f"Child {n}", child),)
        )
    return None


def verdict_cases(rng: Random) -> Iterator[Case]:
    """All four mixtures of legal and full, with each rule broken alone."""
    for _ in range(3):
        yield Case((boards.solved_board(rng),), Evaluation.ACCEPT, "it is legal and full")
    why = "it is legal and has a blank"
    for count in (81, 80, 60, 30, 2):
        board = boards.with_blanks(rng, boards.solved_board(rng), count)
        yield Case((board,), Evaluation.CONTINUE, why)
    for cell in [*((k, k) for k in range(9)), (0, 8), (8, 0)]:
        board = board_with({cell: 0}, boards.solved_board(rng))
        yield Case((board,), Evaluation.CONTINUE, why, (cell,))
    yield Case((examples.NO_SOLUTION.to_lists(),), Evaluation.CONTINUE, why)
    for kind in boards.KINDS:
        pairs = list(boards.repeats(rng, kind, alone=True))
        yield from (pair.case(Evaluation.ABANDON) for pair in pairs[::5])
        board, why, cells = swapped(rng, kind)
        yield Case((board,), Evaluation.ABANDON, f"it is full, but {why}", cells)
