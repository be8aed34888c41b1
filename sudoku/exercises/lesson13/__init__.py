"""Lesson 13, making puzzles: one solution, spare givens, digging and minimal puzzles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from random import Random

from sudoku import engine, examples, generator
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.explain import compare_values
from sudoku.exercises import boards
from sudoku.exercises.boards import erased, givens_of, lists_of
from sudoku.exercises.lesson13 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.geometry import Lists, Position, cell_name, positions, units_of
from sudoku.grid import Grid, copy_board

DIGGERS = (generator.dig, generator.generate, engine.is_implied)
DIGGING_LINES = 1_500_000  # room for an answer that also asks is_valid about every board

# A solved board that is still solved when the two digits in its four CORNERS change places.
SWAPPABLE = (
    "954361278 861725943 273948561 625893714 739416825 148572396 396284157 517639482 482157639"
)
CORNERS = ((0, 5), (0, 8), (2, 8), (2, 5))
# Its first cell is the only given that it can spare, and without that one it is minimal.
ONE_SPARE = (
    "4.3...... .12.3.... 5....4.76 9.....21. .41.....8 .2....4.. ...3.6... 3..87...5 ....2...."
)
# Both are minimal. They have 17 and 28 givens, so counting the givens tells nothing.
MINIMAL = (
    ".......1. 4........ .2....... ....5.4.7 ..8...3.. ..1.9.... 3..4..2.. .5.1..... ...8.6...",
    ".2.14...7 9........ 41.639.5. .5....7.. .....58.. .......4. 83..5.17. .45.6.9.. ..94.3...",
)


def _moved(
    rng: Random, rows: str, cells: Sequence[Position], target: Position
) -> tuple[Lists, list[Position]]:
    """The board in disguise, with the first of `cells` at `target`, and where they all went."""

    def slide(i: int, axis: int) -> int:
        start, end = cells[0][axis], target[axis]
        return (i // 3 + end // 3 - start // 3) % 3 * 3 + (i + end - start) % 3

    board = boards.with_new_digits(rng, lists_of(rows))
    values = {(slide(r, 0), slide(c, 1)): board[r][c] for r, c in positions()}
    return boards.board_with(values), [(slide(r, 0), slide(c, 1)) for r, c in cells]


def _across(rng: Random) -> list[Position]:
    """A cell in each row and each column, the last cell of the board included."""
    return [*enumerate(rng.sample(range(8), 8)), (8, 8)]


def _minimal(rng: Random) -> list[Lists]:
    puzzle, spare = _moved(rng, ONE_SPARE, [(0, 0)], rng.choice(positions()))
    return [erased(puzzle, spare), *(boards.shuffled(rng, lists_of(p)) for p in MINIMAL)]


def _whole_parts(rng: Random) -> Iterator[tuple[Lists, list[Position]]]:
    """A solved board with the cells of one unit, or of one digit. It can spare all nine."""
    answer = boards.solved_board(rng)
    yield from ((answer, list(unit.cells)) for unit in units_of((4, 4)))
    yield answer, [(r, row.index(answer[0][0])) for r, row in enumerate(answer)]


def _with_one_more(rng: Random, puzzle: Lists, is_right: bool) -> tuple[Lists, Position]:
    """A proper puzzle with one more given, and its cell. Even a wrong one breaks no rule."""
    answer, options = engine.solutions(puzzle)[0], boards.options(puzzle)
    r, c = rng.choice([cell for cell in options if len(options[cell]) > 1])
    digit = answer[r][c] if is_right else min(options[r, c] - {answer[r][c]})
    return boards.board_with({(r, c): digit}, puzzle), (r, c)


def _many_solutions(rng: Random) -> Iterator[Case]:
    yield Case((examples.EMPTY.to_lists(),), False, "it is empty, so it has many solutions")
    for cell in rng.sample(positions(), 3):
        board, corners = _moved(rng, SWAPPABLE, CORNERS, cell)
        why = "the marked blanks can be filled in two ways"
        yield Case((erased(board, corners),), False, why, tuple(corners))
    sparse = [erased(puzzle, [rng.choice(givens_of(puzzle))]) for puzzle in _minimal(rng)]
    for board in [*sparse, erased(boards.solved_board(rng), positions()[17:])]:
        yield Case((board,), False, "it has more than one solution")


def _no_solution(rng: Random) -> Iterator[Case]:
    stuck = boards.board_with({(0, c): c for c in range(1, 9)} | {(5, 0): 9})
    yield Case((stuck,), False, "no digit fits in the marked blank", ((0, 0),))
    for grid in (examples.LATIN_SQUARE, examples.ABANDON_ROW, examples.ABANDON_COLUMN):
        yield Case((boards.shuffled(rng, grid),), False, "it breaks a rule, so it has no solution")
    for puzzle in _minimal(rng):
        board, _ = _with_one_more(rng, puzzle, is_right=False)
        yield Case((board,), False, "it breaks no rule, but it has no solution")


def _proper_cases(rng: Random) -> Iterator[Case]:
    def proper() -> Iterator[Case]:
        yield Case((boards.solved_board(rng),), True, "a solved board is its own one solution")
        # Two solutions differ in at least four cells.
        easy = [boards.puzzle(rng, count) for count in (1, 3)]
        easy += [erased(*part) for part in _whole_parts(rng)]
        for puzzle in [*easy, *_minimal(rng), boards.shuffled(rng, examples.PUZZLE_1)]:
            yield Case((puzzle,), True, "it has exactly one solution")

    yield from requirement("tells one solution from several", proper(), _many_solutions(rng))
    yield from requirement("tells one solution from none", proper(), _no_solution(rng))


def _spare_cases(rng: Random) -> Iterator[Case]:
    def case(puzzle: Lists, cell: Position, is_spare: bool) -> Case:
        count = "still just one solution" if is_spare else "more than one solution"
        why = f"without the marked given there is {count}"
        return Case((puzzle, *cell), is_spare, why, (cell,))

    full, sparse = [case(boards.solved_board(rng), (0, 0), True)], []
    full += [case(erased(answer, cells[1:]), cells[0], True) for answer, cells in _whole_parts(rng)]
    for cell in [(0, 0), *_across(rng)]:
        # The given is needed only when the other three corners are blank.
        board, (_, *others) = _moved(rng, SWAPPABLE, [*CORNERS, (4, 1)], cell)
        full += [case(erased(board, others[:n]), cell, False) for n in (3, 4)]
        full.append(case(erased(board, others[1:]), cell, True))
        puzzle, (spare, needed) = _moved(rng, ONE_SPARE, [(0, 0), (0, 2)], cell)
        sparse += [case(puzzle, spare, True), case(puzzle, needed, False)]
    for puzzle in _minimal(rng) * 3:
        sparse.append(case(puzzle, rng.choice(givens_of(puzzle)), False))
        sparse.append(case(*_with_one_more(rng, puzzle, is_right=True), True))
    yield from requirement("is right on a nearly full board", full)
    yield from requirement("is right on a puzzle with few givens", sparse)


def _minimal_cases(rng: Random) -> Iterator[Case]:
    def minimal() -> list[Case]:
        return [Case((p,), True, "it is proper, and needs every given") for p in _minimal(rng)]

    def with_more(count: int) -> Case:
        puzzle = boards.shuffled(rng, lists_of(MINIMAL[0]))
        blanks = rng.sample(boards.blanks_of(puzzle), 64 - count)
        board = erased(engine.solutions(puzzle)[0], blanks)
        return Case((board,), False, "it has many givens that can be spared")

    one_spare = [(_moved(rng, ONE_SPARE, [(0, 0)], p)[0], p) for p in [(0, 0), *_across(rng)]]
    one_spare += [_with_one_more(rng, puzzle, is_right=True) for puzzle in _minimal(rng)]
    easy = [with_more(count) for count in (64, 63, 55, 45, 35, 25, 20, 15, 12, 10)]
    yield from requirement("tells whether a puzzle has many givens to spare", minimal(), easy)
    yield from requirement(
        "tells whether a puzzle has one given to spare",
        minimal(),
        (Case((p,), False, "the marked given can be spared", (cell,)) for p, cell in one_spare),
    )
    yield from requirement(
        "is right whether or not the board is proper",
        [*minimal(), easy[2], *_many_solutions(rng), *_no_solution(rng)],
    )


def _dig_case(
    name: str, answer: Lists, order: list[Position], expected: Lists, any_form: bool = True
) -> Case:
    # The shortest order is shown, but an empty one tells the least.
    case = Case((answer, order), expected, weight=len(order) or 81, any_form=any_form)
    if len(order) > 6:
        return replace(case, call=f"{name}(answer, {str(order[:3])[:-1]}, ...])")
    return replace(case, why="the first board marks the cells to try", marks=tuple(order))


def _long_orders(rng: Random) -> list[list[Position]]:
    return [rng.sample(positions(), 60), list(positions()), rng.sample(positions(), 81)]


def _dig_cases(rng: Random) -> Iterator[Case]:
    short = [_dig_case("dig", *part, erased(*part)) for part in _whole_parts(rng)]
    whole = []
    for order in ([(0, 1)], [(8, 2), (3, 8)], [(8, 8), (0, 0)]):
        answer = boards.solved_board(rng)
        short.append(_dig_case("dig", answer, order, erased(answer, order)))
    for cell in _across(rng):
        # Whichever corner is tried last has to stay, and the cell after it can go.
        answer, (*corners, other) = _moved(rng, SWAPPABLE, [*CORNERS, (4, 1)], cell)
        order = [*rng.sample(corners, 4), other]
        short.append(_dig_case("dig", answer, order, erased(answer, [*order[:3], other])))
    orders: list[list[Position]] = [corners, corners[::-1], []]
    new = [_dig_case("dig", answer, o, erased(answer, o[:3]), any_form=not o) for o in orders]
    for order in _long_orders(rng):
        answer = boards.solved_board(rng)
        whole.append(_dig_case("dig", answer, order, generator.dig(Grid(answer), order)))
    # Every blank of a proper puzzle can be dug out of its answer, however few givens it has.
    puzzle = boards.shuffled(rng, lists_of(MINIMAL[0]))
    answer, order = engine.solutions(puzzle)[0].to_lists(), boards.blanks_of(puzzle)
    whole.append(_dig_case("dig", answer, order, puzzle))
    yield from requirement("erases just the spare cells of a short order", short)
    yield from requirement("keeps a needed cell, and returns a new board", new)
    yield from requirement("is right for a long order", whole)


def _pair_cases(rng: Random) -> Iterator[Case]:
    def case(order: list[Position], answer: Lists | None = None) -> Case:
        puzzle = answer = answer or boards.solved_board(rng)
        for r, c in order:
            pair = [(r, c), (8 - r, 8 - c)]
            trial = erased(puzzle, pair)
            if all(engine.is_implied(trial, (i, j), answer[i][j]) for i, j in pair):
                puzzle = trial
        return _dig_case("dig_pairs", answer, order, puzzle)

    def needing(corner: Position, tried: Position) -> Case:
        answer, (_, *corners, other) = _moved(rng, SWAPPABLE, [*CORNERS, (4, 1)], corner)
        return case([*corners, tried, other], answer)

    # Two corners are (3, 1) and its opposite, so that either could go, but not both.
    either, _ = _moved(rng, SWAPPABLE, CORNERS, (3, 1))
    either = [[row[c] for c in (0, 1, 2, 6, 7, 8, 3, 4, 5)] for row in either]
    yield from requirement(
        "erases just the pairs that can be spared",
        map(case, ([(0, 1)], [(8, 2), (3, 8)], [(4, 0), (8, 4)])),
        [needing((1, 0), (7, 8)), case([(3, 7), (3, 1)], either)],
    )
    yield from requirement(
        "keeps a needed pair, and returns a new board",
        [case([]), *(replace(needing(cell, cell), any_form=False) for cell in [(1, 0), (6, 2)])],
    )
    yield from requirement(
        "is right for the centre, and a pair tried twice",
        [case([(4, 4)]), needing((4, 4), (4, 4)), case([(2, 3), (6, 5)])],
        (case(order, answer) for answer, order in _whole_parts(rng)),
    )
    yield from requirement("is right for a long order", map(case, _long_orders(rng)))


def _compare_puzzles(case: Case, outcome: Outcome) -> Problem | None:
    """The usual comparison, which also names the first cell of the order that went wrong."""
    problem, got = compare_values(case, outcome), outcome.value
    if problem is None or len(problem.tables) < 2 or [len(row) for row in got] != [9] * 9:
        return problem
    for r, c in [*case.args[1], *positions()]:
        if got[r][c] != (digit := case.expected[r][c]):
            fate = f"should still hold {digit}" if digit else "should have been erased"
            text = f"returned the wrong puzzle: {cell_name((r, c))} (index {r}, {c}) {fate}"
            return Problem(text, tables=problem.tables)
    return problem


def _lent_is_proper(board: Lists) -> bool:
    return len(engine.solutions(board, 2)) == 1


def _lent_can_spare(puzzle: Lists, r: int, c: int) -> bool:
    return _lent_is_proper(erased(puzzle, [(r % 9, c % 9)]))  # an index may be negative


def _lent_dig(answer: Lists, order: Sequence[Position]) -> Lists:
    def tried(puzzle: Lists, cell: Position) -> Lists:
        trial = erased(puzzle, [(cell[0] % 9, cell[1] % 9)])
        return trial if _lent_is_proper(trial) else puzzle

    return reduce(tried, order, copy_board(answer))


EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.is_proper,
        lent=_lent_is_proper,
        why="The count stops at 2. That is enough to tell whether there is no solution, one "
        "solution, or more than one.",
        hints=(
            "`count_solutions(board)` gives 0, 1 or 2. Which of those means proper?",
            "A comparison is already `True` or `False`, so one `return` line is enough.",
        ),
        cases=_proper_cases,
        techniques=(ZEN_TIP,),
        max_steps=25_000,
    ),
    BuiltInExercise(
        points=2,
        model=answers.can_spare,
        lent=_lent_can_spare,
        why="The cell is erased in a copy, so the puzzle never changes, and there is nothing to "
        "put back.",
        hints=(
            "Do an experiment: make the puzzle without that given, and test it.",
            "`copy_board(puzzle)` gives you a board that you may change.",
            "Write 0 in that cell of the copy, and return the result of `is_proper` for the copy.",
        ),
        cases=_spare_cases,
        techniques=(ZEN_TIP,),
        forbidden=DIGGERS,
    ),
    BuiltInExercise(
        points=3,
        model=answers.dig,
        lent=_lent_dig,
        why="Each test uses the puzzle as it is at that moment. So the puzzle is proper after "
        "every pass of the loop, and it is still proper at the end.",
        hints=(
            "Start from a copy of the answer. `for r, c in order:` visits the cells.",
            "You have a function that says whether a cell can be erased. Call it on the copy that "
            "you are changing, and not on `answer`.",
            "If `can_spare(puzzle, r, c)` is true, write 0 there. Otherwise, continue with the "
            "next position. Return the puzzle after the loop.",
        ),
        cases=_dig_cases,
        compare=_compare_puzzles,
        mistakes=mistakes.DIG,
        forbidden=DIGGERS,
        new_lists=True,
        max_steps=DIGGING_LINES,
    ),
    BuiltInExercise(
        points=2,
        model=answers.is_minimal,
        why="It reads like the definition. If the board is not proper, `and` stops before it "
        "tests any given. `any` stops at the first given that the board can spare.",
        hints=(
            "There are two conditions: one about the whole board, and one about each given.",
            "What would `can_spare` return for a blank? Call it only for cells that are not 0.",
            "Return `False` if the board is not proper, or as soon as a given can be spared. "
            "Return `True` after the loops.",
        ),
        cases=_minimal_cases,
        mistakes=mistakes.MINIMAL,
        techniques=(ZEN_TIP,),
        forbidden=DIGGERS,
        max_steps=DIGGING_LINES,
    ),
    BuiltInExercise(
        points=2,
        model=answers.dig_pairs,
        why="Both cells are erased before the test. A copy that fails the test is thrown away, so "
        "nothing has to be put back. The centre cell needs no special code.",
        hints=(
            "`can_spare` tries only one cell at a time. To test two cells together, use "
            "`is_proper`.",
            "For each position, make a copy of the current puzzle, and erase both cells in the "
            "copy.",
            "If the copy is proper, it becomes the current puzzle. Otherwise, throw it away.",
        ),
        cases=_pair_cases,
        compare=_compare_puzzles,
        mistakes=mistakes.PAIRS,
        forbidden=DIGGERS,
        new_lists=True,
        max_steps=DIGGING_LINES,
    ),
)
