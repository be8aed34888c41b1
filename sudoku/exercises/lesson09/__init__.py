"""Lesson 09, brute force: counting the ways, a board's children, and the three verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from sudoku import backtracking, grid, rules
from sudoku.checking import Case, requirement
from sudoku.exercises import boards
from sudoku.exercises.boards import blanks_of, board_with, puzzle
from sudoku.exercises.lesson09 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise, child_checks
from sudoku.exercises.shared.near_solutions import broken_puzzles, dead_ends, fooling_boards
from sudoku.geometry import Board, Lists, Position, positions
from sudoku.words import plural


def _ways_cases(rng: Random) -> Iterator[Case]:
    def cases(counts: Iterable[int], cells: Sequence[Position], full: Board) -> Iterator[Case]:
        for count in counts:
            why = f"it has {plural(count, 'blank')}"
            if not count:
                why += ", and leaving it as it is counts as one way"
            board = boards.erased(full, rng.sample(cells, count))
            yield Case((board,), 9**count, why, weight=abs(count - 2))  # two blanks teach the most

    solved, equal_rows = boards.solved_board(rng), [rng.choices(boards.DIGITS, k=9)] * 9
    inner = [cell for cell in positions() if not {0, 8} & set(cell)]
    stuck = [board for board, blanks in dead_ends(rng) if set(blanks) <= set(inner)]
    yield from requirement("returns 1 for a full board", cases([0], [], solved))
    yield from requirement("counts nine ways for each blank", cases(range(1, 12), inner, solved))
    yield from requirement(
        "finds a blank in any cell", *(cases([1], [cell], solved) for cell in positions())
    )
    yield from requirement(
        "is exact for a board with many blanks", cases(range(12, 82), positions(), solved)
    )
    yield from requirement(
        "counts the ways that break the rules too",
        cases(range(12), inner, equal_rows),
        *(cases([len(blanks_of(b))], blanks_of(b), b) for b in stuck),
    )


def _legal_cases(rng: Random) -> Iterator[Case]:
    """Each expects a map from every blank to the digits that are legal there."""

    def legal(some: Iterable[Lists]) -> Iterator[Case]:
        for board in some:
            yield Case((board,), {cell: sorted(d) for cell, d in boards.options(board).items()})

    several = [puzzle(rng, blanks) for blanks in (81, 80, 75, 60, 45, 2)]
    several.append(board_with({(0, 1): 9, (8, 8): 1}))
    # A child that leads nowhere is still legal.
    several += [boards.erased(b, [(0, 0), (8, 8)]) for b in child_checks.stuck_boards(rng)]
    illegal = [*[*broken_puzzles(rng)][::2], *child_checks.with_a_blank(fooling_boards(rng))]
    for kind in boards.KINDS:  # a repeat in every unit
        illegal += [pair.case({}) for pair in list(boards.repeats(rng, kind, alone=True))[::10]]
    yield from requirement("keeps just the legal children of a puzzle", legal(several))
    yield from requirement(
        "keeps just the solution when one blank is left",
        legal(b for b, _ in child_checks.one_blank(rng)),
    )
    yield from requirement(
        "returns `[]` when every child breaks a rule",
        legal(board for board, _ in dead_ends(rng)),
        (replace(c, expected={cell: [] for cell in blanks_of(c.args[0])}) for c in illegal),
    )
    yield from requirement(
        "returns `[]` for a full board", legal([puzzle(rng, 0), next(fooling_boards(rng)).args[0]])
    )


def _lent_legal_children(board: Lists) -> list[Lists]:
    return [*filter(rules.is_valid, grid.next9_grids(board) or ())]


EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.ways_to_fill,
        why="Each blank multiplies the count by nine. It is also correct to count all the blanks "
        "first, and then return `9 ** blanks`.",
        hints=(
            "One blank gives 9 ways, and two give 9 times 9. First find how many blanks there are.",
            "`row.count(0)` is the number of blanks in one row, and `9 ** n` is 9 to the power n.",
        ),
        cases=_ways_cases,
    ),
    BuiltInExercise(
        points=4,
        model=answers.next9_grids,
        library=grid.next9_grids,
        why="The function handles a full board first. The copy is made inside the loop, so each "
        "child has its own rows. The digit is written in the copy, and not in `board`.",
        hints=(
            "There are two jobs: find one blank, and then make nine boards. `first_blank` helps "
            "with the first job, and `copy_board` helps with the second.",
            "`first_blank` returns `(r, c)`, or `None` for a full board. Test for `None` before "
            "you take `r` and `c` from the result.",
            "For each digit in `range(1, 10)`: make a new copy, write the digit in the copy at "
            "`[r][c]`, and append the copy to a list. Return the list after the loop.",
        ),
        cases=child_checks.child_cases,
        compare=child_checks.compare_children,
        new_lists=True,
        forbidden=(grid.Grid.next9_grids,),
    ),
    BuiltInExercise(
        points=3,
        model=answers.evaluate,
        library=backtracking.evaluate,
        why="It tests whether the board is legal first, because an illegal board is abandoned "
        "even when it is full. After each `return`, the code below has one case fewer to handle.",
        hints=(
            "You need two facts about the board, and `is_valid` and `is_full` give them.",
            "One of those two facts can decide the verdict without the other. Test that one first.",
            "Return `Evaluation.ABANDON` if the board is not valid. After that line, the board is "
            "legal, so `is_full` chooses between the other two verdicts.",
        ),
        cases=child_checks.verdict_cases,
        compare=child_checks.compare_verdicts,
        mistakes=mistakes.EVALUATE,
        techniques=(ZEN_TIP,),
        forbidden=(backtracking.Solver.evaluate,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.legal_children,
        lent=_lent_legal_children,
        why="Both `CONTINUE` and `ACCEPT` mean that a board is legal, so the code keeps every "
        "child that is not abandoned. For a full board it returns an empty list, so the caller "
        "can always loop over the result.",
        hints=(
            "One of your functions makes the children, and another gives the verdict for a board.",
            "Keep each child unless its verdict is `ABANDON`. A loop over `None` raises an error, "
            "so handle a full board first.",
        ),
        cases=_legal_cases,
        compare=child_checks.compare_legal_children,
        new_lists=True,
        max_steps=2_000_000,  # room to compare every pair of cells of each child
    ),
)
