"""Recording searches as learners write them, right and wrong."""

import sys

import pretend
import pytest

from sudoku import (
    Evaluation,
    Grid,
    SudokuError,
    copy_board,
    evaluate,
    examples,
    first_blank,
    is_full,
    is_valid,
    next9_grids,
    rows_are_valid,
    strategies,
)
from sudoku.board.steps import Step
from sudoku.display.recording import record

SMALL = examples.SMALL
SMALL_WITH_TWO = Grid(["..34", "3412", "..43", "4321"])  # solutions


def solve_recurse(board, solutions):
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        solutions.append(board)
    elif verdict == Evaluation.CONTINUE:
        for child in next9_grids(board):
            solve_recurse(child, solutions)


def with_inner_helper(board, solutions):
    def explore(current):
        if evaluate(current) != Evaluation.ABANDON:
            if is_full(current):
                solutions.append(current)
            for child in next9_grids(current) or []:
                explore(child)

    explore(board)


def with_own_stack(board, solutions):
    waiting = [board]
    while waiting:
        current = waiting.pop()
        verdict = evaluate(current)
        if verdict == Evaluation.ACCEPT:
            solutions.append(current)
        elif verdict == Evaluation.CONTINUE:
            waiting += reversed(next9_grids(current))


def with_grids(board, solutions):
    grid = Grid(board)
    if grid.is_legal():
        if grid.is_full():
            solutions.append(grid)
        for child in grid.next9_grids() or []:
            with_grids(child, solutions)


def with_transposing(board, solutions):
    if rows_are_valid([list(column) for column in zip(*board, strict=True)]) and is_valid(board):
        if is_full(board):
            solutions.append(board)
        for child in next9_grids(board) or []:
            with_transposing(child, solutions)


def with_one_board(board, solutions):
    if is_valid(board):
        if is_full(board):
            solutions.append(copy_board(board))
            return
        r, c = first_blank(board)
        for digit in range(1, len(board) + 1):
            board[r][c] = digit
            with_one_board(board, solutions)
        board[r][c] = 0


def with_generator(board, solutions):
    def found(current):
        if evaluate(current) != Evaluation.ABANDON:
            if is_full(current):
                yield current
            for child in next9_grids(current) or []:
                yield from found(child)

    for solution in found(board):
        solutions.append(solution)


@pytest.mark.parametrize("board", [SMALL, SMALL_WITH_TWO, examples.ABANDON_ROW])
@pytest.mark.parametrize(
    "search",
    [
        solve_recurse,
        with_inner_helper,
        with_own_stack,
        with_grids,
        with_transposing,
        with_one_board,
        with_generator,
    ],
)
def test_any_right_solve_recurse_has_the_solvers_own_steps(search, board):
    assert record(board, search).steps == record(board).steps


def solve_in_place(board):
    if is_full(board):
        return True
    r, c = first_blank(board)
    for digit in range(1, len(board) + 1):
        board[r][c] = digit
        if is_valid(board) and solve_in_place(board):
            return True
        board[r][c] = 0
    return False


def on_a_copy(board):
    work = copy_board(board)

    def fill():
        if is_full(work):
            return True
        r, c = first_blank(work)
        for digit in range(1, len(work) + 1):
            work[r][c] = digit
            if evaluate(work) != Evaluation.ABANDON and fill():
                return True
        work[r][c] = 0
        return False

    solved = fill()
    for r, row in enumerate(work):
        board[r][:] = row
    return solved


@pytest.mark.parametrize("search", [solve_in_place, on_a_copy])
def test_solve_in_place_has_the_solvers_steps_up_to_the_solution(search):
    steps = record(SMALL).steps
    accepted = [step.kind for step in steps].index("accepted")
    recording = record(SMALL, search)
    assert recording.steps == steps[: accepted + 1]
    assert recording.ending == f"{search.__name__} returned True."


RUNGS = ["solve_in_place", "solve_fewest_first", "solve_with_singles", "solve_with_bits"]


@pytest.mark.parametrize("name", RUNGS)
def test_the_packages_rungs(name):
    recording = record(examples.PUZZLE_2, getattr(strategies, name))
    assert recording.steps[-1].kind == "accepted"
    assert recording.steps[-1].depth == examples.PUZZLE_2.to_line().count(".")
    assert Grid(recording.board_after(len(recording.steps))) == examples.SOLUTION_2

    failed = record(examples.NO_SOLUTION, getattr(strategies, name))
    assert failed.ending == f"{name} returned False."
    assert Grid(failed.board_after(len(failed.steps))) == examples.NO_SOLUTION


def test_a_guess_that_is_never_undone_stays_on_the_board_but_leaves_the_stack():
    def forgetful(board):
        r, c = first_blank(board)
        for digit in range(1, 5):
            board[r][c] = digit
            if is_valid(board) and forgetful(board):
                return True
        return False

    board = SMALL.to_lists()
    recording = record(board, forgetful)
    assert board == SMALL.to_lists()
    forgetful(board)
    assert recording.board_after(len(recording.steps)) == board
    assert recording.steps[-1] == Step("abandoned", 1, (0, 1), 4)


def unwritten(board, solutions): ...


def raises(board):
    board[0][1] = 4
    return board[4][0]


def spins(board):
    while True:
        try:
            first_blank(board)
        except Exception:
            pass


def recurses(board, solutions):
    recurses(board, solutions)


def flips(board):
    while True:
        board[0][1] = 1
        board[0][1] = 2


def writes_text(board):
    board[0][1] = "4"


def evaluates_again(board, solutions):
    for child in next9_grids(board) * 2:
        evaluate(child)


def hoards(board, solutions):
    while True:
        solutions.append(board)


@pytest.mark.parametrize(
    ("search", "grids", "ending", "line"),
    [
        (unwritten, 1, "Your unwritten is not written yet", ""),
        (raises, 2, "raised IndexError: list index out of range.", "return board[4][0]"),
        (spins, 1, "stuck in a loop", "in spins"),
        (hoards, 1, "stuck in a loop", "in hoards"),
        (
            recurses,
            1,
            "stopped. The search cannot be shown: no board with a new digit",
            "recurses(board, solutions)",
        ),
        (evaluates_again, 1, "came back to boards that it had evaluated", ""),
        (flips, 2_000, "its limit of 2,000 grids", ""),
        (writes_text, 1, "wrote '4', which is not a digit", ""),
        (lambda board: input(), 1, "The function called input()", "input()"),
        (lambda board: sys.exit(), 1, "tried to end the whole program", ""),
        (lambda board: board.clear(), 1, "not rows of digits", ""),
        (lambda board: print(board), 1, "returned None. The search cannot be shown", ""),
    ],
)
def test_a_search_that_goes_wrong_says_how(search, grids, ending, line, monkeypatch):
    pretend.short_patience(monkeypatch)
    tracer = sys.gettrace()
    recording = record(SMALL, search)
    assert recording.grids == grids
    assert ending in recording.ending
    assert line in recording.line and bool(line) == bool(recording.line)
    assert sys.gettrace() is tracer


@pytest.mark.parametrize("search", [None, solve_recurse, solve_in_place])
def test_the_limit_is_exact_and_is_never_reported_as_no_solution(search):
    recording = record(examples.EMPTY, search, limit=50)
    assert recording.grids == 50
    assert recording.ending.endswith("50 grids. The search was not over.")


def test_a_board_that_is_solved_already_is_accepted():
    for search in (None, solve_recurse, solve_in_place):
        assert record(examples.SMALL_SOLUTION, search).steps == (Step("accepted", 0),)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"search": True}, "without calling it"),
        ({"search": lambda a, b, c: None}, r"takes \(a, b, c\)"),
        ({"limit": 0}, "from 1 up"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(SudokuError, match=message):
        record(SMALL, **options)
