"""Assignment 11: the learner's own `Grid` and `Solver`, with a mark for each method."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from sudoku import backtracking, examples, rules
from sudoku import grid as package
from sudoku.board.faults import find_faults
from sudoku.checking import Case, requirement
from sudoku.checking.exercise import Function
from sudoku.exercises import boards
from sudoku.exercises.boards import Deal, board_with
from sudoku.exercises.lesson01 import full_cases
from sudoku.exercises.lesson11 import answers, driving, mistakes, stand_ins
from sudoku.exercises.shared import (
    ZEN_TIP,
    BuiltInExercise,
    child_checks,
    search_cases,
    search_checks,
    search_mistakes,
    watching,
)
from sudoku.exercises.shared.near_solutions import fooling_boards
from sudoku.geometry import Lists, cell_name, positions

LEGAL_PUZZLE = "tells a legal puzzle from a clearly illegal one"
SOLUTION = "tells a solution from a clearly illegal grid"
_SHOWN_LAST = 999  # a weight


def then_edited(call: str, cases: Callable[[Random], Iterable[Case]]) -> Function:
    """One more case, on a grid that gave another result before its values were edited."""

    def with_one_more(rng: Random) -> list[Case]:
        some = list(cases(rng))
        before = next(case.args[0] for case in some if case.expected != some[1].expected)
        again = f"{call}  # again, after grid.values was edited"
        args = *some[1].args, {"before": before}
        return [*some, replace(some[1], args=args, call=again, weight=_SHOWN_LAST)]

    return with_one_more


def _child_cases(rng: Random) -> Iterator[Case]:
    first, *others = child_checks.child_cases(rng)
    board = boards.erased(boards.solved_board(rng), [(1, 0)])
    args, call = (board, boards.erased(board, [(0, 8)])), "grid.next9_grids()  # grid is a child"
    yield from [first, *others, replace(first, args=args, call=call, weight=_SHOWN_LAST)]


def _verdict_cases(rng: Random) -> Iterator[Case]:
    cases = [replace(c, call="solver.evaluate(grid)") for c in child_checks.verdict_cases(rng)]
    solved = next(case for case in cases if case.expected is backtracking.Evaluation.ACCEPT)
    why = f"{solved.why}, whatever `self.problem` and `self.solutions` hold"
    yield from [*cases, replace(solved, args=(*solved.args, True), why=why, weight=_SHOWN_LAST)]


def _equal_cases(rng: Random) -> Iterator[Case]:
    def versus(board: Lists, other: Lists, why: str, *marks: Any) -> Case:
        return Case(
            (board, other, "grid"), board == other, f"`other` {why}", marks, "grid == other"
        )

    def one_cell_apart() -> Iterator[Case]:
        for n, (r, c) in enumerate(positions()):
            board = full if n % 2 else sparse
            digit = 0 if n % 4 == 1 else board[r][c] % 9 + 1
            why = f"has {f'the digit {digit}' if digit else 'a blank'} in {cell_name((r, c))}"
            yield versus(board, board_with({(r, c): digit}, board), why, (r, c))

    sparse, full = boards.puzzle(rng, 75), boards.solved_board(rng)
    equal = [
        versus(board, board_with({}, board), "is another Grid with the same cells")
        for board in (sparse, full, board_with({}), examples.LATIN_SQUARE.to_lists())
    ]
    moved = [
        (full, full[::-1]),
        (full, [row[::-1] for row in full]),
        (full, boards.transposed(full)),
        (board_with({(0, 0): 5}), board_with({(0, 1): 5})),
        (examples.SOLUTION_1.to_lists(), examples.SOLUTION_2.to_lists()),
    ]
    values: list[Any] = [None, 7, 2.5, True, "", (), {}, set()]
    strangers = {repr(value): value for value in values}
    strangers["str(grid)"] = "\n".join(driving.strings_of(sparse))
    why, lookalike = "that is not a Grid", "grid == SimpleNamespace(values=grid.values)"
    clear = [*equal, versus(full, board_with({}), "differs in every cell")]
    yield from requirement(
        "tells an equal grid from a very different one",
        [Case((sparse, None, "itself"), True, call="grid == grid"), *clear],
    )
    yield from requirement(
        "tells whether two grids differ in any cell",
        one_cell_apart(),
        (versus(*pair, "has its digits in other places") for pair in moved),
        equal,
    )
    yield from requirement(
        "is right for an `other` of any type",
        (Case((sparse, v, "other"), False, why, call=f"grid == {t}") for t, v in strangers.items()),
        [Case((sparse, None, "values"), False, why, call="grid == grid.values")],
        [Case((sparse, None, "lookalike"), False, why, call=lookalike), *clear],
    )


def legal_cases(rng: Random, deal: Deal = boards.solved_board) -> Iterator[Case]:
    fine = "no row, column or mini-square repeats a digit"
    fooling = list(fooling_boards(rng))
    for kind in boards.KINDS:
        pairs = list(boards.repeats(rng, kind, alone=True))
        # Code that rejects too much must not seem to find these repeats.
        twins = [board_with({p.cells[0]: p.digit % 9 + 1}, p.board) for p in pairs[::30]]
        twins.append(board_with({(1, 2): 7, (6, 7): 7}))
        yield from requirement(
            f"tells whether a {kind} repeats a digit",
            (pair.case(False) for pair in pairs),
            (case for case in fooling if case.why.startswith(kind)),
            (Case((board,), True, fine) for board in twins),
        )
    blanks = 81, 80, 78, 70, 55, 20, 5, 1
    fives = boards.all_alike(5)
    why = "every row, column and mini-square repeats a digit"
    yield from requirement(
        LEGAL_PUZZLE,
        (Case((boards.puzzle(rng, n, deal),), True, fine) for n in blanks),
        (Case((board,), True, fine) for board in child_checks.stuck_boards(rng)),
        (pair.case(True, fine) for pair in boards.near_misses(rng, boards.KINDS)),
        (Case((boards.with_blanks(rng, fives, n),), False, why) for n in (1, 2)),
    )
    yield from requirement(
        SOLUTION,
        (Case((deal(rng),), True, fine) for _ in range(6)),
        (Case((boards.all_alike(d),), False, why) for d in (3, 6, 7, 8)),
    )


EXERCISES = (
    BuiltInExercise(
        points=2,
        model=answers.Grid.is_full,
        lent=stand_ins.is_full,
        why="`in` searches one row, and `all` stops at the first row that has a blank.",
        hints=(
            "The cells are in `self.values`, a list of nine rows. How is a blank stored?",
            "One 0 in any row makes the answer `False`. You can return `True` only after you have "
            "looked at every row.",
        ),
        cases=then_edited("grid.is_full()", full_cases),
        drive=driving.on_a_grid(lambda names, grid: grid.is_full()),
        techniques=(ZEN_TIP,),
        library=rules.is_full,
        forbidden=(package.Grid.is_full,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.Grid.__eq__,
        lent=stand_ins.equals,
        why="`and` stops when `other` is not a Grid, so `other.values` is read only when it "
        "exists. `==` on two lists of lists already compares every cell.",
        hints=(
            "There are two questions: is `other` a Grid, and does it have the same cells?",
            "`isinstance(other, Grid)` answers the first question, and you must ask it first. You "
            "can compare two lists of lists with one `==`.",
        ),
        cases=then_edited("grid == other", _equal_cases),
        drive=driving.on_a_grid(driving.equals),
        mistakes=mistakes.EQUALS,
        techniques=(ZEN_TIP,),
        forbidden=(package.Grid.__eq__,),
    ),
    BuiltInExercise(
        points=5,
        model=answers.Grid.is_legal,
        lent=stand_ins.is_legal,
        why="Rows, columns and mini-squares all become lists of nine values, so one helper checks "
        "all 27. It returns at the first repeat, which matters because most grids in a search are "
        "illegal.",
        hints=(
            "Write a helper that says whether a list of nine values repeats a digit. Then call it "
            "on nine rows, nine columns and nine mini-squares.",
            "Column `c` is `row[c]` from every row. The top row of a mini-square has the index 0, "
            "3 or 6. Its left column also has one of those indexes.",
            "Loop over `top`, and inside that loop over `left`. Start a new list for each pair. "
            "Append `self.values[top + r][left + c]` to it, for each `r` and `c` in `range(3)`.",
        ),
        cases=then_edited("grid.is_legal()", legal_cases),
        drive=driving.on_a_grid(lambda names, grid: grid.is_legal()),
        mistakes=mistakes.IS_LEGAL,
        techniques=(ZEN_TIP,),
        library=rules.is_valid,
        forbidden=(
            rules.rows_are_valid,
            rules.columns_are_valid,
            rules.mini_squares_are_valid,
            find_faults,
            package.Grid.is_legal,
        ),
    ),
    BuiltInExercise(
        points=4,
        model=answers.Grid.next9_grids,
        lent=stand_ins.children,
        why="The first `return` ends the loop at the first blank, so only a full grid reaches the "
        "last line. Each child is a new copy, and the digit is written in the copy.",
        hints=(
            "Find the row and column of one blank first. If there is none, return `None`.",
            "`self.copy()` returns a new Grid. How many copies do you need? Should you write in "
            "`self.values`, or in the `values` of a copy?",
            "For each digit in `range(1, 10)`: make a copy, set the copy's `values[r][c]`, and "
            "append the copy to a list. Return the list after the loop.",
        ),
        cases=then_edited("grid.next9_grids()", _child_cases),
        drive=driving.with_working_equality(driving.on_a_grid(driving.next9_grids)),
        compare=driving.grids_only(child_checks.compare_children, "returned a list with"),
        new_lists=True,
        library=package.next9_grids,
        forbidden=(package.Grid.next9_grids,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.Solver.evaluate,
        lent=stand_ins.evaluate,
        why="The grid has a method for each of the two questions. The code tests whether it is "
        "legal first, because an illegal grid is abandoned even when it is full.",
        hints=(
            "Use `grid`, and not `self.problem`. It has a method for each of the two facts that "
            "you need.",
            "Return `Evaluation.ABANDON` if `grid.is_legal()` is false. After that, "
            "`grid.is_full()` chooses between the other two verdicts.",
        ),
        cases=_verdict_cases,
        drive=driving.with_working_equality(driving.on_a_grid(driving.evaluate)),
        compare=child_checks.compare_verdicts,
        mistakes=mistakes.EVALUATE,
        techniques=(ZEN_TIP,),
        library=backtracking.evaluate,
        forbidden=(backtracking.Solver.evaluate,),
    ),
    BuiltInExercise(
        points=5,
        model=answers.Solver.solve_recurse,
        why="Every call has the same `self`, so all the calls append to one list. `ABANDON` needs "
        "no code. The call simply returns, and that is how the search goes back.",
        hints=(
            "Begin with `self.evaluate(grid)`, and give each verdict its own branch.",
            "Append a solution to `self.solutions`. For an illegal grid, do nothing.",
            "On `CONTINUE`, loop over `grid.next9_grids()`, and call `self.solve_recurse` on each "
            "child. Do not put a `return` in that loop, and do not make a new Solver.",
        ),
        cases=lambda rng: (
            replace(case, call="Solver(grid).solve()")
            for case in search_cases.all_solutions_cases(rng)
        ),
        drive=driving.with_working_equality(driving.on_a_grid(driving.solve_all)),
        compare=driving.grids_only(search_checks.compare_all, "collected"),
        max_steps=search_cases.MAX_LINES,
        mistakes=search_mistakes.SOLVE_RECURSE,
        techniques=(watching.SEARCHES_BY_RECURSION, watching.MAKES_CHILDREN_ONCE),
        library=backtracking.solve_recurse,
        forbidden=search_cases.SOLVERS,
    ),
)
