"""Lesson 01, the board: reading a row, blanks, copies and equality."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from sudoku import examples, grid, rules
from sudoku.checking import Case, Outcome, Problem
from sudoku.checking.exercise import Names
from sudoku.checking.explain import compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson01 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.geometry import Lists, Position, cell_name, positions
from sudoku.grid import Grid, copy_board


def _row_cases(rng: Random) -> Iterator[Case]:
    # Feedback shows the first row that fails, so the first has both digits and blanks.
    for count in (3, *DIGITS, *DIGITS):
        row = rng.sample(rng.sample(DIGITS, count) + [0] * (9 - count), 9)
        yield Case(("".join(str(cell or ".") for cell in row),), row)
    yield Case(("44......4",), [4, 4, 0, 0, 0, 0, 0, 0, 4])
    yield Case((".........",), [0] * 9)


def _full_boards(rng: Random) -> Iterator[Lists]:
    """Some solved, and some that break the rules."""
    for digit in (1, 9, rng.randrange(2, 9)):
        yield boards.solved_board(rng)
        yield [[digit] * 9 for _ in range(9)]
    yield [rng.choices(DIGITS, k=9) for _ in range(9)]


def _one_blank(rng: Random) -> Iterator[tuple[Lists, Position]]:
    solved = boards.solved_board(rng)
    return ((boards.board_with({cell: 0}, solved), cell) for cell in positions())


def full_cases(rng: Random) -> Iterator[Case]:
    for board in _full_boards(rng):
        yield Case((board,), True, "no cell is blank, and that is all that full means")
    for board, cell in _one_blank(rng):
        yield Case((board,), False, f"{cell_name(cell)} is blank", (cell,))
    for count in (2, 40, 80, 81):
        board = boards.with_blanks(rng, boards.solved_board(rng), count)
        yield Case((board,), False, f"{count} cells are blank")


def _blank_case(board: Lists, cell: Position) -> Case:
    why = f"the first blank is in {cell_name(cell)}, and indexes are one less"
    return Case((board,), cell, why, (cell,))


def _blank_cases(rng: Random) -> Iterator[Case]:
    yield from (Case((board,), None, "there is no blank") for board in _full_boards(rng))
    yield from (_blank_case(board, cell) for board, cell in _one_blank(rng))
    for count in (2, 2, 3, 3, 5, 10, 20, 50, 81):
        cells = rng.sample(positions(), count)
        board = boards.erased(boards.solved_board(rng), cells)
        yield _blank_case(board, min(cells))
    yield _blank_case(examples.CLASSIC.to_lists(), (0, 2))


def _copy_cases(rng: Random) -> Iterator[Case]:
    some = [boards.with_blanks(rng, boards.solved_board(rng), n) for n in (55, 30, 1, 0)]
    # Equal rows catch a copy that finds a row by its contents, or reuses one.
    for board in [*some, [[*DIGITS] for _ in range(9)]]:
        yield Case((board,), copy_board(board))


def _digit_cases(rng: Random) -> Iterator[Case]:
    columns, digits = rng.sample(range(9), 9), rng.sample(DIGITS, 9)
    for r, c, digit in [*zip(range(9), columns, digits, strict=True), (0, 8, 9), (8, 0, 1)]:
        puzzle = boards.with_blanks(rng, boards.solved_board(rng), 60)
        for before in (0, digit % 9 + 1):
            board = boards.board_with({(r, c): before}, puzzle)
            why = f"only {cell_name((r, c))} should differ, and hold {digit}"
            after = boards.board_with({(r, c): digit}, board)
            yield Case((board, r, c, digit), after, why, ((r, c),))


# How a case's two boards are handed over -> the call as a learner would write it.
_FORMS = {
    "lists": "same_board(a, b)",
    "itself": "same_board(a, a)",
    "first is a Grid": "same_board(Grid(a), b)",
    "second is a Grid": "same_board(a, Grid(b))",
    "Grids": "same_board(Grid(a), Grid(b))",
}


def _call_same_board(names: Names, a: Lists, b: Lists, form: str) -> object:
    first = Grid(a) if form in ("first is a Grid", "Grids") else a
    second = Grid(b) if form in ("second is a Grid", "Grids") else b
    return names["same_board"](first, first if form == "itself" else second)


def _same_cases(rng: Random) -> Iterator[Case]:
    def differing(a: Lists, changes: dict[Position, int], form: str = "lists") -> Case:
        why = f"they differ in {cell_name(min(changes))}"
        return Case((a, boards.board_with(changes, a), form), False, why, (*changes,), _FORMS[form])

    for form, call in _FORMS.items():
        for blanks in (60, 0):
            a = boards.with_blanks(rng, boards.solved_board(rng), blanks)
            yield Case((a, copy_board(a), form), True, "every cell matches", call=call)
            if form != "itself":
                r, c = rng.choice(positions())
                yield differing(a, {(r, c): a[r][c] % 9 + 1}, form)
    a = boards.with_blanks(rng, boards.solved_board(rng), 60)
    for r, c in positions():
        yield differing(a, {(r, c): rng.choice([v for v in range(10) if v != a[r][c]])})
    a = boards.solved_board(rng)
    yield differing(a, {(4, 2): a[4][6], (4, 6): a[4][2]})  # the same digits, in other places
    yield differing(a, {(r, c): a[r][c] % 9 + 1 for r, c in positions()})


def _compare_showing_both(case: Case, outcome: Outcome) -> Problem | None:
    problem = compare_values(case, outcome)
    if problem and case.args[2] != "itself":
        return replace(problem, tables=(("The second board, b", case.args[1]),))
    return problem


def _lent_with_digit(board: Lists, r: int, c: int, digit: int) -> Lists:
    return boards.board_with({(r, c): digit}, board)


def _lent_same_board(a: Lists, b: Lists) -> bool:
    return Grid(a) == Grid(b)


EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.read_row,
        why='After every dot is replaced by `"0"`, all nine characters can be converted in the '
        "same way. A loop with an `if` for the dot is also correct.",
        hints=(
            "A `for` loop over a string gives one character at a time. Each becomes one cell.",
            'Start with an empty list. Append `0` for a `"."`, and `int(character)` for any other '
            "character.",
        ),
        cases=_row_cases,
        mistakes=mistakes.READ_ROW,
        forbidden=(Grid.__init__,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.is_full,
        library=rules.is_full,
        why="One blank is enough to return `False`. You can return `True` only after you have "
        "seen every cell.",
        hints=(
            "Look for one cell that proves that the board is not full. What would that cell hold?",
            "Loop over the rows, and inside that loop over the cells. As soon as you find a "
            "blank, you know the answer.",
            "Put `return False` inside the loops. Put `return True` after both loops have "
            "finished.",
        ),
        cases=full_cases,
        techniques=(ZEN_TIP,),
        forbidden=(grid.first_blank,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.first_blank,
        library=grid.first_blank,
        why="`0 in row` asks whether a row has a blank, and `row.index(0)` gives the index of its "
        "first blank. `return` ends the function at once, so later blanks are never reached. Two "
        "loops are also correct.",
        hints=(
            "Visit the cells as you did in `is_full`. This time you also need the indexes of each "
            "cell.",
            "Loop over `r` in `range(9)`, and inside that loop over `c`. Look at `board[r][c]`.",
            "Return `(r, c)` as soon as a cell is 0. `return None` goes after both loops.",
        ),
        cases=_blank_cases,
    ),
    BuiltInExercise(
        points=2,
        model=answers.copy_board,
        library=grid.copy_board,
        why="The comprehension makes the new outer list, and `list(row)` makes each new row. "
        "`row[:]` would do the same. You do not have to copy the ints, because an int cannot be "
        "changed.",
        hints=(
            "A board is ten lists: the outer one and nine rows. Your copy needs ten new ones.",
            "`row[:]` is a new list with the same cells. Make one for every row, and collect them "
            "in a new list.",
        ),
        cases=_copy_cases,
        new_lists=True,
    ),
    BuiltInExercise(
        points=1,
        model=answers.with_digit,
        lent=_lent_with_digit,
        why="It makes the copy first, and after that it uses only the copy. The solver in lesson "
        "10 makes every guess in this way, so it can simply throw a wrong guess away.",
        hints=(
            "You already have a function that makes a copy in which you can safely write.",
            "There are three steps: copy the board, set one cell of the copy, return the copy.",
        ),
        cases=_digit_cases,
        new_lists=True,
    ),
    BuiltInExercise(
        points=2,
        model=answers.same_board,
        lent=_lent_same_board,
        why="`a[r][c]` is an int for both kinds of board, so you can always compare two cells. As "
        "in `is_full`, one cell is enough to return `False`, but `True` needs all of them.",
        hints=(
            "The two boards may have different types, but `a[r][c]` works on both.",
            "Visit every position. Which tells you the answer at once: two equal cells, or two "
            "different cells?",
            "Return `False` inside the loops when two cells differ, and `True` after them.",
        ),
        cases=_same_cases,
        mistakes=mistakes.SAME_BOARD,
        techniques=(ZEN_TIP,),
        drive=_call_same_board,
        compare=_compare_showing_both,
    ),
)
