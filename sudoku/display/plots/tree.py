"""A small search, drawn as a tree."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from sudoku import efficiency, examples
from sudoku.backtracking import Evaluation
from sudoku.display.plots.canvas import BLUE, GREEN, GREY, RED, Figure, Plot, drawn, new_figure
from sudoku.display.plots.numerals import counted
from sudoku.display.plots.yours import CannotPlot, GuardedFunction
from sudoku.efficiency import Node
from sudoku.errors import SearchLimitError, SudokuError
from sudoku.geometry import Board, cell_name
from sudoku.running.kernel import only_shows

MAX_NODES = 200

# verdict -> (marker, its size, edge, fill, the digit's colour)
_LOOKS = {
    Evaluation.CONTINUE: ("o", 19, BLUE, BLUE, "white"),
    Evaluation.ABANDON: ("s", 16, RED, "white", RED),
    Evaluation.ACCEPT: ("D", 18, GREEN, GREEN, "white"),
}


@only_shows
def plot_search_tree(
    board: Board = examples.SMALL, yours: Callable[..., Any] | None = None
) -> Plot:
    """Every grid that backtracking evaluates, as a tree with one level for each blank.

    The search may have up to 200 grids, so use a 4x4 or a nearly full 9x9. `yours` is an
    `evaluate(board)` to give the verdicts in place of the package's. It gets boards of this size.
    """
    try:
        root = efficiency.search_tree(board, max_steps=MAX_NODES)
    except SearchLimitError:
        raise SudokuError(
            f"This search has over {MAX_NODES} grids, too many to draw as a tree. Use a board with "
            "fewer blanks, or plot_grids_by_depth(board)."
        ) from None
    who, note = "The search", ""
    if yours is not None:
        try:
            own = _tree_judged_by(GuardedFunction(yours), board)
            if own != root:
                note = "This tree differs from the package's. Leave out yours=... to compare them."
            who, root = "With your verdicts, the search", own
        except CannotPlot as reason:
            note = str(reason)

    nodes = root.walk()
    tally = Counter(node.verdict for node in nodes)
    title = (
        f"{who} evaluates {counted(len(nodes), 'grid')}, abandons {tally[Evaluation.ABANDON]} "
        f"and accepts {tally[Evaluation.ACCEPT]}"
    )
    levels = [[n for n in nodes if n.depth == d] for d in range(max(n.depth for n in nodes) + 1)]
    names = [cell_name(level[0].cell) if level[0].cell else "the puzzle" for level in levels]
    facts = []
    for depth, level in enumerate(levels[1:], start=1):
        kept = [str(node.digit) for node in level if node.verdict != Evaluation.ABANDON]
        facts.append(
            f"Depth {depth}, {names[depth]}: {len(level)} tried, kept {', '.join(kept) or 'none'}"
        )

    return Plot(title, tuple(facts), note, root, drawn(lambda: _draw(title, levels, names)))


def _draw(title: str, levels: list[list[Node]], names: list[str]) -> Figure:
    nodes = levels[0][0].walk()
    figure = new_figure(title, height=1.5 + 0.46 * len(levels))
    axes = figure.add_subplot()
    x = _spread(levels)
    span = max(x.values()) - min(x.values())
    scale = min(1, 21 / (span + 1))
    for node in nodes:
        for child in node.children:
            line = [x[id(node)], x[id(child)]], [node.depth, child.depth]
            axes.plot(*line, color=GREY, linewidth=1, zorder=1)
    for verdict, (marker, size, edge, inside, ink) in _LOOKS.items():
        chosen = [node for node in nodes if node.verdict == verdict]
        places = [x[id(node)] for node in chosen], [node.depth for node in chosen]
        axes.plot(*places, marker, ms=size * scale, mec=edge, mfc=inside, label=verdict.name)
        for node in chosen:
            place, digit = (x[id(node)], node.depth + 0.02), str(node.digit or "")
            axes.annotate(digit, place, ha="center", va="center", color=ink, size=12 * scale)
    axes.set(xticks=[], ylim=(len(levels) - 0.5, -0.5))
    axes.set_yticks(range(len(levels)), names)
    axes.set_ylabel("the blank being filled (counted from 1)")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _spread(levels: list[list[Node]]) -> dict[int, float]:
    """Each node's place across the page, by its id: under its parent, as far as there is room."""
    x = {id(levels[0][0]): 0.0}
    for parents in levels[:-1]:
        placed: list[tuple[Node, float, float]] = []  # (child, where it is, where it would like)
        edge = float("-inf")
        for parent in parents:
            for i, child in enumerate(parent.children):
                wanted = x[id(parent)] + i - (len(parent.children) - 1) / 2
                edge = max(wanted, edge + (1 if i else 1.6))
                placed.append((child, edge, wanted))
        pushed = sum(place - wanted for _, place, wanted in placed) / len(placed)
        x |= {id(child): place - pushed for child, place, _ in placed}
    return x


def _tree_judged_by(guarded: GuardedFunction, board: Board) -> Node:
    def evaluate(grid: Board) -> Evaluation:
        verdict = guarded.function(grid)
        name = getattr(verdict, "name", "")  # a learner may have an enum of their own
        if name not in Evaluation.__members__:
            raise guarded.fault(f"returned {verdict!r:.40}, which is not an Evaluation")
        return Evaluation[name]

    root: Node = guarded.run(lambda: efficiency.search_tree(board, evaluate, MAX_NODES))
    return root
