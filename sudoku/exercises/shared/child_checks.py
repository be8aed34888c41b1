"""Cases and comparisons for one step of a search: a board's children, and the verdict on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from sudoku import examples
from sudoku.backtracking import Evaluation
from sudoku.board.faults import clashes
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.explain import brief, compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, Deal, blanks_of, board_with, puzzle, solved_board
from sudoku.exercises.shared.near_solutions import dead_ends, false_solutions, fooling_boards
from sudoku.exercises.shared.results import as_lists, differences, is_board, is_many
from sudoku.geometry import Board, Lists, Position, cell_name, positions
from sudoku.running.outcome import freeze

_ALL_DIGITS = "tries all nine digits, legal or not"
_IN_A_LIST = "returns a list of boards that share no row"
FULL = "tells whether a full board breaks a rule"
ALL_VERDICTS = "gives each of the three verdicts in a clear case"


def one_blank(rng: Random, deal: Deal = solved_board) -> Iterator[tuple[Lists, Position]]:
    """Solved boards with one cell erased: in every row, column, mini-square and corner."""
    solved = deal(rng)
    for cell in [*((k, (3 * k + k // 3) % 9) for k in range(9)), (0, 8), (8, 0)]:
        yield boards.erased(solved, [cell]), cell


def with_a_blank(cases: Iterable[Case]) -> Iterator[Case]:
    """Each full, illegal board with a cell erased that is in no clash, so that its digit fits."""
    for case in cases:
        if spare := set(positions()) - clashes(case.args[0]):
            yield replace(case, args=(boards.erased(case.args[0], [max(spare)]),))


def stuck_boards(rng: Random) -> list[Lists]:
    """Legal boards on which no digit fits in the first blank, or in any blank."""
    sparse = board_with({(0, c): c + 1 for c in range(8)} | {(4, 8): 9})
    return [sparse, *(board for board, _ in islice(dead_ends(rng), 2))]


def child_cases(rng: Random) -> Iterator[Case]:
    """Any blank may be filled, so only a full board has an expected value, which is None."""
    # Each row adds up to 45, as a full row of a solution does.
    heavy = [[{1: 0, 2: 3}.get(cell, cell) for cell in row] for row in solved_board(rng)]
    ordinary = [puzzle(rng, blanks) for blanks in (81, 80, 60, 30, 3, 2)]
    illegal = [heavy, *(next(boards.repeats(rng, kind)).board for kind in boards.KINDS)]
    last_step = board_with({(4, 4): 0}, solved_board(rng))
    full = [solved_board(rng), examples.LATIN_SQUARE.to_lists(), boards.all_alike(5)]

    def cases(some: Iterable[Lists], any_form: bool = True) -> Iterator[Case]:
        return (Case((board,), ..., any_form=any_form) for board in some)

    yield from requirement(
        "fills just one blank, wherever it is",
        cases(ordinary),
        (Case((board,), ..., marks=(cell,), any_form=True) for board, cell in one_blank(rng)),
    )
    yield from requirement(_ALL_DIGITS, cases([*ordinary, last_step, *illegal, *stuck_boards(rng)]))
    yield from requirement(_IN_A_LIST, cases([*ordinary[::2], last_step], any_form=False))
    yield from requirement(
        "returns `None` for a full board",
        (Case((board,), None, "there is no blank to fill") for board in full),
    )


def compare_children(case: Case, outcome: Outcome) -> Problem | None:
    """Nine boards that fill one blank, whichever it is, with the nine digits in any order."""
    board, children = case.args[0], as_lists(outcome.value) if case.any_form else outcome.value
    if case.expected is None and children is None:
        return None
    if case.expected is None:
        got = f"{len(children)} boards" if children and is_many(children) else brief(children, 60)
        return Problem(f"returned {got}, but should return `None`: {case.why}")
    if case.requirement != _ALL_DIGITS and is_many(children):
        # Which digits are tried is judged under that requirement alone, and 0 is one of those.
        if isinstance(children, tuple):
            return Problem("returned a tuple, but should return a list")
        filled = [child for child in children if child != board]
        if filled and not _not_children(board, replace(outcome, value=filled)):
            return None
    if problem := _not_children(board, replace(outcome, value=children)):
        return problem
    written = _written(board, children)
    if not _are_the_same(written, DIGITS):
        return Problem(
            f"returned {len(children)} boards, with the digits {brief(written)} in the blank. "
            "There should be nine, one for each digit"
        )
    return None


def compare_legal_children(case: Case, outcome: Outcome) -> Problem | None:
    """`expected` maps each blank to the digits that are legal in it."""
    board, children = case.args[0], outcome.value
    if problem := _not_children(board, outcome):
        return problem
    if not children:
        if not case.expected or [] in case.expected.values():
            return compare_values(Case((), []), outcome)
        return Problem("returned no boards, but every blank has a digit that breaks no rule")
    cell = differences(board, children[0])[0]
    written, legal = _written(board, children), case.expected[cell]
    if _are_the_same(written, legal):
        return None
    return Problem(
        f"returned the children with {brief(written)} in {cell_name(cell)}, but the digits that "
        f"leave the board legal are {brief(legal)}"
    )


def _written(board: Board, children: Sequence[Board]) -> list[Any]:
    """The new values in all the children."""
    return [child[r][c] for child in children for r, c in differences(board, child)]


def _are_the_same(written: Sequence[Any], digits: Iterable[int]) -> bool:
    """In any order. What was written may be of any type."""
    return sorted(written, key=repr) == list(digits)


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


def verdict_cases(rng: Random, deal: Deal = solved_board) -> Iterator[Case]:
    """All four mixtures of legal and full, with each rule broken alone."""

    def legal(some: Iterable[Lists], any_form: bool = False) -> Iterator[Case]:
        for board in some:
            if blanks_of(board):
                case = Case((board,), Evaluation.CONTINUE, "it is legal and has a blank")
            else:
                case = Case((board,), Evaluation.ACCEPT, "it is legal and full")
            yield replace(case, any_form=any_form)

    def abandoned(cases: Iterable[Case], start: str = "") -> list[Case]:
        return [replace(c, expected=Evaluation.ABANDON, why=start + c.why) for c in cases]

    solved = [deal(rng) for _ in range(6)]
    unfinished = [puzzle(rng, n, deal) for n in (81, 80, 60, 30, 2)]
    stuck = [examples.NO_SOLUTION.to_lists(), *stuck_boards(rng)]
    pairs = [p for kind in boards.KINDS for p in [*boards.repeats(rng, kind, alone=True)][::5]]
    fooling, fives = list(fooling_boards(rng)), boards.all_alike(5)
    yield from requirement(
        "tells whether a board with blanks breaks a rule",
        abandoned([*(pair.case(False) for pair in pairs), *with_a_blank(fooling[:6])]),
        legal([*unfinished, *stuck], any_form=True),
    )
    yield from requirement(
        FULL,
        abandoned([*false_solutions(rng), *fooling], "it is full, but "),
        legal(solved, any_form=True),
    )
    yield from requirement(
        ALL_VERDICTS,
        legal([*solved, *unfinished, *stuck, *(board for board, _ in one_blank(rng, deal))]),
        [Case((boards.with_blanks(rng, fives, 9),), Evaluation.ABANDON, "every row repeats a 5")],
    )


def compare_verdicts(case: Case, outcome: Outcome) -> Problem | None:
    """Where any form will do, the answer only has to see that no rule is broken."""
    if case.any_form and outcome.value in freeze([Evaluation.ACCEPT, Evaluation.CONTINUE]):
        return None
    return compare_values(case, outcome)
