"""What brute force would cost, and what backtracking does cost, read from `Solver`'s steps."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from sudoku.backtracking import Evaluation, Solver
from sudoku.board.steps import Step
from sudoku.efficiency.curves import Curve, OnProgress, Point
from sudoku.engine import solve
from sudoku.errors import SudokuError
from sudoku.geometry import BLANK, Board, Position, peers, positions, size_of
from sudoku.grid import Grid, first_blank

YEAR = 365.25 * 24 * 60 * 60  # in seconds
AGE_OF_UNIVERSE = 13.8e9 * YEAR
MAX_GRIDS = 60_000


def blanks_of(board: Board) -> list[Position]:
    """The blank cells, in reading order."""
    grid = Grid(board)
    return [(r, c) for r, c in positions(len(grid)) if grid[r][c] == BLANK]


def brute_force_seconds(blanks: int, grids_per_second: float = 1e9, size: int = 9) -> float:
    """How long it takes to try every way of filling that many blanks."""
    if not grids_per_second > 0:
        raise SudokuError(f"grids_per_second is a number above 0, not {grids_per_second!r}.")
    try:
        return float(size**blanks / grids_per_second)
    except OverflowError:
        raise SudokuError(f"{size}^{blanks} is too large for a float. Try fewer blanks.") from None


class QuickSolver(Solver):
    """`Solver`, with the same steps in a fraction of the time. It is for counting, not timing.

    Every grid but the first is a legal grid with one more digit, so only that digit can clash.
    """

    def _solve_recurse(self, grid: Grid, depth: int, cell: Position | None, digit: int) -> None:
        self._newest = cell
        super()._solve_recurse(grid, depth, cell, digit)

    def evaluate(self, grid: Board) -> Evaluation:
        if self._newest is None:
            return super().evaluate(grid)
        rows, (r, c) = grid[:], self._newest
        digit = rows[r][c]
        for i, j in peers(self._newest, len(rows)):
            if rows[i][j] == digit:
                return Evaluation.ABANDON
        return Evaluation.CONTINUE if first_blank(rows) else Evaluation.ACCEPT


@dataclass
class Node:
    """One grid that a search evaluated, made by writing `digit` in `cell`. The root has no cell."""

    depth: int = 0
    cell: Position | None = None
    digit: int = 0
    verdict: Evaluation = Evaluation.CONTINUE
    children: list["Node"] = field(default_factory=list, repr=False)

    def walk(self) -> list["Node"]:
        """This node and all below it, in the order of the search."""
        return [self, *(node for child in self.children for node in child.walk())]


def tree_of(steps: Iterable[Step]) -> Node:
    """The root of the tree that a record of steps describes."""
    path = [Node()]
    for step in steps:
        if step.kind == "placed":
            node = Node(step.depth, step.cell, step.digit)
            path[step.depth - 1].children.append(node)
            path[step.depth :] = [node]
        elif step.kind != "undone":
            accepted = step.kind == "accepted"
            path[step.depth].verdict = Evaluation.ACCEPT if accepted else Evaluation.ABANDON
    return path[0]


def search_tree(
    board: Board, evaluate: Callable[[Board], Evaluation] | None = None, max_steps: int = MAX_GRIDS
) -> Node:
    """The tree of `Solver`'s search for every solution, with another `evaluate` if one is given."""

    class Judged(Solver):
        def evaluate(self, grid: Board) -> Evaluation:
            return evaluate(Grid(grid).to_lists()) if evaluate else super().evaluate(grid)

    steps: list[Step] = []
    Judged(board, max_steps=max_steps, on_step=steps.append).solve()
    return tree_of(steps)


def grids_by_depth(
    board: Board, max_steps: int = MAX_GRIDS, on_progress: OnProgress | None = None
) -> tuple[Curve, Curve]:
    """The grids at each depth: (without pruning, with pruning).

    Without pruning every grid has a child for each digit, so that curve is worked out, not run.
    """
    visited = Counter([0])  # the board itself, which is at depth 0

    def count(step: Step) -> None:
        if step.kind == "placed":
            visited[step.depth] += 1

    QuickSolver(board, max_steps=max_steps, on_step=count).solve()
    if on_progress:
        on_progress(1, 1)
    every = (Point.of(d, [size_of(board) ** d]) for d in range(len(blanks_of(board)) + 1))
    pruned = (Point.of(depth, [grids]) for depth, grids in sorted(visited.items()))
    return Curve("without pruning", tuple(every)), Curve("with pruning", tuple(pruned))


def partly_solved(puzzle: Board, blanks: int, seed: int = 0) -> Grid:
    """The puzzle with right digits written in, at random, until only `blanks` are left."""
    solution, empty = solve(puzzle), blanks_of(puzzle)
    if solution is None:
        raise SudokuError("This board has no solution to fill it in from. Use one that has.")
    if not 0 <= blanks <= len(empty):
        raise SudokuError(f"This puzzle can keep 0 to {len(empty)} blanks, not {blanks}.")
    board = solution.to_lists()
    for r, c in Random(seed).sample(empty, len(empty))[:blanks]:
        board[r][c] = BLANK
    return Grid(board)


@lru_cache(maxsize=256)
def grids_evaluated(grid: Grid, max_steps: int = MAX_GRIDS) -> int:
    """How many grids `Solver` evaluates to find every solution."""
    solver = QuickSolver(grid, max_steps=max_steps)
    solver.solve()
    return solver.steps


def cost_by_blanks(
    puzzle: Board,
    trials: int = 5,
    max_steps: int = MAX_GRIDS,
    on_progress: OnProgress | None = None,
) -> Curve:
    """Grids evaluated as the puzzle's blanks are opened up, in `trials` different orders."""
    if trials < 1:
        raise SudokuError(f"trials is a whole number from 1 up, not {trials!r}.")
    most = len(blanks_of(puzzle))
    counts = [*range(0, most - 2, 5 if most > 20 else 1), most]
    points = []
    for done, blanks in enumerate(counts):
        if on_progress:
            on_progress(done, len(counts))
        boards = [partly_solved(puzzle, blanks, seed) for seed in range(trials)]
        points.append(Point.of(blanks, [grids_evaluated(grid, max_steps) for grid in boards]))
    return Curve("backtracking", tuple(points))
