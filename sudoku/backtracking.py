"""Backtracking: fill the first blank in nine ways, and follow only the boards that stay legal.

`evaluate` and `solve_recurse` are the whole algorithm. `Solver` is the same search as a class,
which also counts its work, reports each step and can be told when to stop.
"""

from collections.abc import Callable
from enum import Enum

from sudoku.board.steps import MAX_STEPS, Step, check_limits, step_limit
from sudoku.errors import SearchLimitError
from sudoku.geometry import Board, Position
from sudoku.grid import Grid, first_blank, next9_grids
from sudoku.rules import is_full, is_valid


class Evaluation(Enum):
    """The three verdicts on a board."""

    ACCEPT = "accept"  # legal and full: a solution
    ABANDON = "abandon"  # illegal: no way of filling it in can help
    CONTINUE = "continue"  # legal, with blanks: keep going

    def __repr__(self) -> str:
        return f"Evaluation.{self.name}"


def evaluate(board: Board) -> Evaluation:
    """ABANDON an illegal board, ACCEPT a legal full one, and CONTINUE with any other."""
    if not is_valid(board):
        return Evaluation.ABANDON
    if is_full(board):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE


@step_limit
def solve_recurse(board: Board, solutions: list[Board]) -> None:
    """Append every solution of the board to `solutions`."""
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        solutions.append(board)
    elif verdict == Evaluation.CONTINUE:
        for child in next9_grids(board):  # type: ignore[union-attr]
            solve_recurse(child, solutions)


class Solver:
    """Finds the solutions of one problem.

    `solve()` stops early once it has `max_solutions`. After evaluating `max_steps` grids it raises
    `SearchLimitError`, and `solutions` keeps what it had found. None means no limit. `on_step` is
    called with each `Step` of the search.
    """

    def __init__(
        self,
        problem: Board,
        max_solutions: int | None = None,
        max_steps: int | None = MAX_STEPS,
        on_step: Callable[[Step], object] | None = None,
    ) -> None:
        check_limits(max_solutions=max_solutions, max_steps=max_steps)
        self.problem = Grid(problem)
        self.max_solutions = max_solutions
        self.max_steps = max_steps
        self.solutions: list[Grid] = []
        self.steps = 0  # the number of grids evaluated
        self._report = on_step or (lambda step: None)

    def solve(self) -> list[Grid]:
        """Search from the start, and return `solutions`."""
        self.solutions = []
        self.steps = 0
        self._solve_recurse(self.problem, depth=0, cell=None, digit=0)
        return self.solutions

    def evaluate(self, grid: Board) -> Evaluation:
        """The verdict on one grid."""
        return evaluate(grid[:])  # plain rows are quicker to index than a Grid

    def _solve_recurse(self, grid: Grid, depth: int, cell: Position | None, digit: int) -> None:
        """Explore `grid`, which was made by writing `digit` in `cell`."""
        if self.steps == self.max_steps:
            raise SearchLimitError(self.steps, self.solutions)
        self.steps += 1
        if cell:
            self._report(Step("placed", depth, cell, digit))

        verdict = self.evaluate(grid)
        if verdict == Evaluation.ABANDON:
            self._report(Step("abandoned", depth, cell, digit))
        elif verdict == Evaluation.ACCEPT:
            self.solutions.append(grid)
            self._report(Step("accepted", depth, cell, digit))
        else:
            blank = first_blank(grid)
            for guess, child in enumerate(grid.next9_grids() or [], start=1):
                self._solve_recurse(child, depth + 1, blank, guess)
                if len(self.solutions) == self.max_solutions:
                    return

        if cell and len(self.solutions) != self.max_solutions:
            self._report(Step("undone", depth, cell, digit))
