"""Lesson 01, the board: reading a row, blanks, copies and equality."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import cycle, product
from random import Random

from sudoku import examples, grid, rules
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson01 import answers
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.geometry import Lists, Position, cell_name, positions
from sudoku.grid import Grid, copy_board

_DOTS = "gives 0 for each dot"


def _any_form(cases: Iterable[Case]) -> Iterator[Case]:
    return (replace(case, any_form=True) for case in cases)


def _row_cases(rng: Random) -> Iterator[Case]:
    def cases(rows: Lists) -> list[Case]:
        return [Case(("".join(str(cell or ".") for cell in row),), row) for row in rows]

    def with_dots(count: int) -> list[int]:
        return rng.sample([0] * count + rng.choices(DIGITS, k=9 - count), 9)

    full = [[*DIGITS], [9] * 9, *(with_dots(0) for _ in range(8))]
    # Feedback shows the first row that fails, so the first has both digits and dots.
    dotted = [[5, 3, 0, 0, 7, 0, 0, 0, 0], *map(with_dots, [*DIGITS] * 3)]
    yield from requirement(_DOTS, cases(dotted))
    yield from requirement("turns each digit into an int", _any_form(cases(full)))
    yield from requirement("returns the right nine ints as a list", cases(dotted))


def _compare_rows(case: Case, outcome: Outcome) -> Problem | None:
    """The requirement for the dots does not ask what became of the digits."""
    if case.requirement == _DOTS and isinstance(outcome.value, list | tuple):
        zeros = [cell == 0 for cell in outcome.value]
        if zeros == [cell == 0 for cell in case.expected]:
            return None
    return compare_values(case, outcome)


def _rule_breakers(rng: Random) -> list[Lists]:
    """Full boards that are not solved. All but the last two have equal rows."""
    alike = [boards.all_alike(digit) for digit in (1, 9, rng.randrange(2, 9))]
    mixed = [[rng.choices(DIGITS, k=9) for _ in range(9)] for _ in range(2)]
    return [*alike, [[*DIGITS] for _ in range(9)], *mixed]


def _solved(rng: Random) -> list[Lists]:
    return [boards.solved_board(rng) for _ in range(6)]


def _one_blank(rng: Random) -> list[tuple[Lists, Position]]:
    """Each cell in turn is the only blank: on a solved board, and then on some others."""
    solved = boards.solved_board(rng)
    places = [(solved, cell) for cell in positions()]
    places += [(board, rng.choice(positions())) for board in _rule_breakers(rng) * 2]
    ones = [(boards.erased(board, [cell]), cell) for board, cell in places]
    # Each row of these adds up to 45, as on a solved board.
    for r, c in rng.sample(positions(), 2):
        row = rng.sample([9, 9, 9, 6, 3, 3, 3, 3], 8)
        ones.append(([*solved[:r], [*row[:c], 0, *row[c:]], *solved[r + 1 :]], (r, c)))
    return ones


def full_cases(rng: Random) -> Iterator[Case]:
    def full(some: list[Lists]) -> list[Case]:
        why = "no cell is blank, and that is all that full means"
        return [Case((board,), True, why) for board in some]

    def unfinished(some: list[Lists], counts: Iterable[int]) -> Iterator[Case]:
        for board, count in zip(cycle(some), counts):
            puzzle = boards.with_blanks(rng, board, count)
            # A board with one marked blank tells more, so these weigh more.
            yield Case((puzzle,), False, f"{count} cells are blank", weight=81 + count)

    solved, breakers = _solved(rng), _rule_breakers(rng)
    yield from requirement(
        "tells a solved board from a puzzle", full(solved), unfinished(solved, range(81, 24, -7))
    )
    yield from requirement(
        "tells whether any one cell is blank",
        (Case((b,), False, f"{cell_name(cell)} is blank", (cell,)) for b, cell in _one_blank(rng)),
        unfinished(solved + breakers, [2, 3, 9] * 4),
        full(_solved(rng)),
    )
    yield from requirement(
        "is right on boards that break the rules",
        full(breakers),
        unfinished(breakers, range(25, 43, 2)),
    )


def _blank_cases(rng: Random) -> Iterator[Case]:
    def case(board: Lists, cell: Position) -> Case:
        why = f"the first blank is in {cell_name(cell)}, and indexes are one less"
        return Case((board,), cell, why, (cell,))

    full = _solved(rng) + _rule_breakers(rng)
    several = [rng.sample(positions(), count) for count in (81, 50, 20, 10, 5, 3, 3, 2, 2, 2)]
    several += [rng.sample(positions()[start:], 9) for start in range(0, 73, 6)]
    firsts = [case(boards.erased(rng.choice(full), cells), min(cells)) for cells in several]
    firsts.append(case(examples.CLASSIC.to_lists(), (0, 2)))
    singles = [case(board, cell) for board, cell in _one_blank(rng)]
    yield from requirement("finds a blank in any cell", _any_form(singles))
    yield from requirement("picks the first blank in reading order", _any_form(firsts))
    yield from requirement(
        "returns `None` when there is no blank",
        (Case((board,), None, "there is no blank") for board in full),
    )
    yield from requirement(
        "answers simple cases with a tuple `(r, c)`",
        (case(boards.erased(full[0], [(i, 7 - i)]), (i, 7 - i)) for i in range(1, 7)),
    )


def _compare_positions(case: Case, outcome: Outcome) -> Problem | None:
    """Where any form will do, so will `(c, r)`."""
    if case.any_form and outcome.value == case.expected[::-1]:
        return None
    return compare_values(case, outcome)


def _puzzles(rng: Random) -> list[Lists]:
    return [boards.puzzle(rng, n) for n in (55, 40, 30, 9, 1, 0)]


def _with_equal_rows(rng: Random) -> list[Lists]:
    """These catch an answer that finds a row by its contents, or uses one row twice."""
    repeating = [[list(board[r % 3]) for r in range(9)] for board in _puzzles(rng)[:3]]
    return [examples.EMPTY.to_lists(), *repeating, *_rule_breakers(rng)[:4]]


def _copy_cases(rng: Random) -> Iterator[Case]:
    def cases(some: list[Lists]) -> list[Case]:
        # The weight keeps the empty board from being shown when a puzzle fails too.
        return [Case((board,), copy_board(board), weight=81) for board in some]

    yield from requirement("makes a new board with the same cells", _any_form(cases(_puzzles(rng))))
    yield from requirement("returns the right cells, and shares no row", cases(_puzzles(rng)))
    yield from requirement("copies equal rows into a new list each", cases(_with_equal_rows(rng)))


_NO_COPY = "the board itself"


def _driver(name: str) -> Function:
    def drive(names: Names, board: Lists, *more: int) -> object:
        """Returning the argument can give the right cells, but does none of the job."""
        copy = names[name](board, *more)
        return _NO_COPY if copy is board else copy

    return drive


def _compare_copies(case: Case, outcome: Outcome) -> Problem | None:
    if outcome.value == _NO_COPY:
        advice = "`=` gives a list another name, and copies nothing. Where do you make a new list?"
        return Problem("returned the board itself, not a copy", advice, "shares rows")
    return compare_values(case, outcome)


def _digit_cases(rng: Random) -> Iterator[Case]:
    def cases(some: list[Lists], before: Callable[[int], int | None]) -> Iterator[Case]:
        """`before(digit)` is put in the cell first, unless it is None."""
        cells = [*enumerate(rng.sample(range(9), 9)), (0, 0), (0, 8), (8, 0), (8, 8)]
        for (r, c), digit, board in zip(cells, cycle(rng.sample(DIGITS, 9)), cycle(some)):
            if (old := before(digit)) is not None:
                board = boards.board_with({(r, c): old}, board)
            why = f"{cell_name((r, c))} should hold {digit}, and no other cell should change"
            after = boards.board_with({(r, c): digit}, board)
            yield Case((board, r, c, digit), after, why, ((r, c),), weight=81)

    puzzles = _puzzles(rng)
    in_blanks = [*cases(puzzles, lambda digit: 0)]
    over_others = cases(puzzles, lambda digit: digit % 9 + 1)
    among_equals = cases(_with_equal_rows(rng), lambda digit: None)
    yield from requirement("writes the digit in a blank", _any_form(in_blanks))
    yield from requirement("writes over a digit that is there", _any_form(over_others))
    yield from requirement("changes just that cell when rows are equal", _any_form(among_equals))
    yield from requirement(
        "returns the right cells, and shares no row", in_blanks, cases(puzzles, lambda digit: digit)
    )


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
    def case(a: Lists, b: Lists, form: str) -> Case:
        cells = [(r, c) for r, c in positions() if a[r][c] != b[r][c]]
        why = f"they differ in {cell_name(cells[0])}" if cells else "every cell matches"
        return Case((a, b, form), not cells, why, tuple(cells[:4]), _FORMS[form])

    def equal_or_far_apart(*forms: str) -> Iterator[Case]:
        some = [*_puzzles(rng)[::2], examples.EMPTY.to_lists(), _rule_breakers(rng)[-1]]
        for form, count, a in product(forms, (0, 40), some):
            changes = {(r, c): a[r][c] % 9 + 1 for r, c in rng.sample(positions(), count)}
            yield case(a, boards.board_with(changes, a), form)

    puzzle, solved = _puzzles(rng)[0], boards.solved_board(rng)
    others = {(r, c): (puzzle[r][c] + rng.choice(DIGITS)) % 10 for r, c in positions()}
    close = [case(puzzle, boards.board_with({p: others[p]}, puzzle), "lists") for p in others]
    # Each of these has something in common with the solved board, such as every row's digits.
    twins = [boards.with_blanks(rng, solved, 1), [row[::-1] for row in solved], solved[::-1]]
    twins.append(boards.transposed(solved))
    pairs = [(solved, twin) for twin in twins] + [(puzzle, [sorted(r, key=bool) for r in puzzle])]
    for form, (a, b) in product([form for form in _FORMS if form != "itself"], pairs):
        close += [case(a, b, form), case(b, a, form)]
    yield from requirement(
        "compares two boards of the same kind",
        equal_or_far_apart("lists", "Grids"),
        [case(puzzle, puzzle, "itself")],
    )
    yield from requirement(
        "compares a `Grid` with a list of lists",
        equal_or_far_apart("first is a Grid", "second is a Grid"),
    )
    yield from requirement("tells whether any one cell differs", close, equal_or_far_apart("lists"))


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
        compare=_compare_rows,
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
        compare=_compare_positions,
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
        drive=_driver("copy_board"),
        compare=_compare_copies,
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
        drive=_driver("with_digit"),
        compare=_compare_copies,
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
        techniques=(ZEN_TIP,),
        drive=_call_same_board,
        compare=_compare_showing_both,
    ),
)
