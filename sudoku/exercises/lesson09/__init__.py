"""Lesson 09, brute force: counting the ways, a board's children, and the three verdicts."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from sudoku import backtracking, examples, grid, rules
from sudoku.checking import Case
from sudoku.exercises import boards
from sudoku.exercises.boards import board_with
from sudoku.exercises.lesson09 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise, child_checks
from sudoku.exercises.shared.near_solutions import broken_puzzles, dead_ends
from sudoku.geometry import Lists
from sudoku.words import plural


def _ways_cases(rng: Random) -> Iterator[Case]:
    for count in (0, 1, 2, 3, 4, 9, 20, 51, 80, 81):
        why = f"it has {plural(count, 'blank')}"
        if not count:
            why += ", and leaving it as it is counts as one way"
        board = boards.with_blanks(rng, boards.solved_board(rng), count)
        yield Case((board,), 9**count, why, weight=abs(count - 2))  # two blanks teach the most


def _legal_cases(rng: Random) -> Iterator[Case]:
    """Each expects a map from every blank to the digits that are legal there."""
    legal = [boards.with_blanks(rng, boards.solved_board(rng), n) for n in (0, 1, 1, 2, 45, 60, 75)]
    legal += [examples.EMPTY.to_lists(), board_with({(0, 1): 9, (8, 8): 1})]
    legal += [boards.erased(boards.solved_board(rng), [cell]) for cell in ((0, 0), (8, 8))]
    legal += [board for board, _ in dead_ends(rng)]
    # A blank in each row and each column, since a helper may look at the wrong mini-square for one.
    legal += [boards.erased(examples.SOLUTION_1, [(k, 4 * k % 9)]) for k in range(9)]
    for board in legal:
        fits = {cell: sorted(digits) for cell, digits in boards.options(board).items()}
        yield Case((board,), fits)
    for kind in boards.KINDS:
        for pair in list(boards.repeats(rng, kind, alone=True))[::10]:  # one in every unit
            yield pair.case({cell: [] for cell in child_checks.blanks_of(pair.board)})
    for case in broken_puzzles(rng):
        yield replace(case, expected={cell: [] for cell in child_checks.blanks_of(case.args[0])})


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
        mistakes=mistakes.LEGAL_CHILDREN,
    ),
)
