"""Lesson 12, smarter search: in place with undo, the tightest blank, hidden singles and bits."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from types import FrameType
from typing import Any

from sudoku import engine, examples, strategies
from sudoku.checking import Case, Outcome, Problem, Technique
from sudoku.checking.explain import brief, compare_values, is_table
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS
from sudoku.exercises.lesson12 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.exercises.shared.child_checks import is_board
from sudoku.exercises.shared.near_solutions import broken_puzzles, dead_ends
from sudoku.exercises.shared.search_checks import SOLVERS, is_nested
from sudoku.geometry import Board, Lists, Position, cell_name, peers, positions, units, units_of
from sudoku.grid import Grid
from sudoku.rules import is_solved
from sudoku.running.outcome import Profile
from sudoku.words import plural


def _puzzles(rng: Random, blanks: int) -> Iterator[tuple[Lists, Lists]]:
    """Endless (puzzle, a solution of it). Few blanks keep every order of search quick."""
    while True:
        solution = boards.solved_board(rng)
        yield boards.with_blanks(rng, solution, blanks), solution


def _needs_undo(puzzle: Lists, pick: int) -> bool:
    """True when always taking the least (0) or greatest (-1) candidate runs into a dead end."""
    board = boards.board_with({}, puzzle)
    for r, c in boards.options(puzzle):
        if not (digits := sorted(strategies.candidates(board, r, c))):
            return True
        board[r][c] = digits[pick]
    return False


def _stuck_board(rng: Random) -> Lists:
    """A valid board with no solution, on which every blank still has a candidate."""
    spoilt = (
        boards.board_with({(r, c): digit}, puzzle)
        for puzzle, solution in _puzzles(rng, 25)
        for (r, c), digits in boards.options(puzzle).items()
        for digit in sorted(digits - {solution[r][c]})
    )
    return next(b for b in spoilt if all(boards.options(b).values()) and not engine.solve(b))


# One solution, and every blank has at least two candidates.
NOTHING_FORCED = Grid(
    "562478913 187392465 349615872 .35.6.248 8.423.596 "
    "..6854137 ..1583624 453926781 6.8.4.359".split()
)


def _solver_cases(rng: Random) -> Iterator[Case]:
    """In order of the harm that they do to a wrong answer, since one that hangs ends the check."""
    yield Case((boards.solved_board(rng),), True, "it is solved already")
    corners = [(0, 0), (8, 8), (0, 8), (8, 0)]
    solution = boards.solved_board(rng)
    for digit in DIGITS:
        cell = rng.choice([(r, c) for r, c in positions() if solution[r][c] == digit])
        yield Case((boards.board_with({cell: 0}, solution),), True, f"a {digit} fits", (cell,))
    yield Case((boards.erased(solution, corners),), True, "it has a solution")
    yield Case((examples.LATIN_SQUARE.to_lists(),), False, "its mini-squares repeat digits")
    for kind in boards.KINDS:
        # The blank has a candidate, so only a look at the givens shows the fault.
        case = rng.choice(list(boards.crowded_repeats(rng, kind)))
        near = {*case.marks, *peers(case.marks[0]), *peers(case.marks[1])}
        blank = rng.choice([cell for cell in positions() if cell not in near])
        yield Case((boards.board_with({blank: 0}, case.args[0]),), False, case.why, case.marks)

    forced = next(puzzle for puzzle, _ in _puzzles(rng, 12) if mistakes.is_all_forced(puzzle))
    yield Case((forced,), True, "each blank has just one candidate")
    for pick in (0, -1, 0):
        puzzle = next(p for p, _ in _puzzles(rng, 26) if _needs_undo(p, pick))
        yield Case((puzzle,), True, "it has a solution")
    # With its digits reversed too, so that in any order of search some first guess is wrong.
    yield Case((NOTHING_FORCED.to_lists(),), True, "it has a solution")
    mirror = [[10 - cell if cell else 0 for cell in row] for row in NOTHING_FORCED]
    yield Case((mirror,), True, "it has a solution")
    for _ in range(2):
        yield Case((_stuck_board(rng),), False, "it breaks no rule, but it cannot be completed")
    for board, blanks in dead_ends(rng):
        yield Case((board,), False, "no digit fits in a marked blank", blanks)
    yield from broken_puzzles(rng)
    # Two pairs of digits that can trade places.
    two = engine.solutions(examples.TWO_SOLUTIONS, 2)
    free = {(r, c): 0 for r, c in positions() if two[0][r][c] != two[1][r][c]}
    yield Case((boards.board_with(free, two[0]),), True, "either of its two solutions will do")
    yield rng.choice(list(boards.repeats(rng, "mini-square", alone=True))).case(False)


def _givens_changed(before: Board, after: Board) -> list[Position]:
    return [(r, c) for r, c in positions() if before[r][c] not in (0, after[r][c])]


def _compare_solver(case: Case, outcome: Outcome) -> Problem | None:
    before, after = case.args[0], mistakes.board_after(case, outcome)
    tables = (("Afterwards", after),) if is_table(after) and after != before else ()
    if problem := compare_values(case, outcome):
        return Problem(problem.text, problem.advice, problem.mistake, tables)
    if not case.expected:
        text = "returned `False`, which is right, but did not leave the board as it was"
        return None if after == before else Problem(text, tables=tables)
    if not is_board(after):
        return Problem("returned `True`, but left something that is not a 9x9 board")
    if lost := _givens_changed(before, after):
        return Problem(f"changed the given in {cell_name(lost[0])}", tables=tables)
    if not is_solved(after):
        state = "just as it was" if after == before else "unsolved"
        return Problem(f"returned `True`, but left the board {state}", tables=tables)
    return None


def _count_boards(call: Callable[..., Outcome]) -> int:
    """How many different boards are handed to the recursive calls of one search."""
    puzzle = NOTHING_FORCED.to_lists()
    seen = {}

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and is_nested(frame):
            for value in frame.f_locals.values():
                if is_board(value) and not _givens_changed(puzzle, value):
                    seen[id(value)] = value  # kept, so that no other list is given its id

    call(puzzle, watch=watch)
    return len(seen)


def _review_copies(count: int, profile: Profile) -> str | None:
    if count < 5:  # one spare copy, to put the givens back from, is no fault
        return None
    return (
        f"Your recursive calls got {count} different boards, as they did in rung 1. How could "
        "they all share one board? What would a call have to do when its guess fails?"
    )


def _one_given_decides(rng: Random, kind: int, place: int) -> Lists:
    """One blank alone sees all three givens. One is at this place in the blank's unit of a kind.

    Without that given, the blank would tie with others that lie both before it and after it.
    """
    while True:
        cell = rng.choice(positions())
        givens = [rng.choice(unit.cells) for unit in units_of(cell)]
        givens[kind] = units_of(cell)[kind].cells[place]
        if any(len(boards.shared_kinds(cell, given)) > 1 for given in givens):
            continue
        seen = Counter(p for given in givens for p in peers(given) if p not in givens)
        ties = [p for p in seen if seen[p] == 2]
        if [*seen.values()].count(3) == 1 and min(ties) < cell < max(ties):
            return boards.board_with(dict(zip(givens, rng.sample(DIGITS, 3), strict=True)))


def _tightest_cases(rng: Random) -> Iterator[Case]:
    def case(board: Lists) -> Case:
        options = boards.options(board)
        fewest = min(map(len, options.values()))
        best = [cell for cell in options if len(options[cell]) == fewest]
        why = f"{cell_name(best[0])} has {plural(fewest, 'candidate')}"
        return Case((board,), best[0], why, tuple(best))

    yield Case((boards.solved_board(rng),), None, "there is no blank")
    yield case(examples.EMPTY.to_lists())
    for cell in ((0, 0), (8, 8), (8, 0), (0, 8)):
        yield case(boards.board_with({cell: 0}, boards.solved_board(rng)))
    for blanks in (35, 45, 55, 60, 64, 68, 72, 76):
        puzzles = (case(puzzle) for puzzle, _ in _puzzles(rng, blanks))
        yield next(c for c in puzzles if min(boards.options(c.args[0])) not in c.marks)
    for kind, places in enumerate(((0, 8), (0, 8), range(9))):
        yield from (case(_one_given_decides(rng, kind, place)) for place in places)
    # Row 1, column 9 has one candidate, and further on row 9, column 1 has none.
    top = {(0, c): c + 1 for c in range(8)}
    bottom = {(8, c): (c + 2) % 9 + 1 for c in range(1, 9)}
    yield case(boards.board_with(top | bottom | {(4, 0): 3}))


def _compare_tightest(case: Case, outcome: Outcome) -> Problem | None:
    got = outcome.value
    is_pair = isinstance(got, tuple | list) and [type(part) for part in got] == [int, int]
    if case.expected is None or not is_pair:
        return compare_values(case, outcome)
    cell, options = (got[0], got[1]), boards.options(case.args[0])
    if cell in case.marks:
        return None
    if cell not in options:
        return Problem(f"returned {brief(got)}, but `board[{cell[0]}][{cell[1]}]` is not a blank")
    return Problem(
        f"returned {brief(got)}, which is {cell_name(cell)} when counted from 1. That blank has "
        f"{plural(len(options[cell]), 'candidate')}, but {case.why}"
    )


def _hidden_cases(rng: Random) -> Iterator[Case]:
    yield Case(({},), {}, "a full unit has no blanks")
    yield Case(({(4, 2): {7}},), {7: (4, 2)}, "7 has one place")
    for blanks, singles in ((2, 0), (3, 1), (3, 0), (4, 1), (4, 2), (5, 3), (6, 2), (9, 1), (9, 4)):
        cells, digits = rng.sample(rng.choice(units()).cells, blanks), rng.sample(DIGITS, blanks)
        expected = dict(zip(digits[:singles], cells, strict=False))
        options = {cell: {digits[-1]} for cell in sorted(cells)}
        for digit in digits[:-1]:
            for cell in [expected[digit]] if digit in expected else rng.sample(cells, 2):
                options[cell].add(digit)
        why = "those have one place each" if singles else "every digit has two places or more"
        yield Case((options,), expected, why)
    for digit in (1, 9):
        options = {(0, 0): {4, 5}, (0, 1): {4, 5}, (0, 8): {digit, 4, 6}}
        yield Case((options,), {digit: (0, 8), 6: (0, 8)}, "each of those has one place")


def _bits_cases(rng: Random) -> Iterator[Case]:
    lists = [[], *([digit] for digit in DIGITS), *(rng.sample(DIGITS, n) for n in range(2, 10))]
    for digits in [*lists, [3, 3], [5, 2, 5]]:
        binary = "".join("1" if place in digits else "0" for place in range(9, -1, -1))
        yield Case((digits,), int(binary, 2), f"that is {binary} in binary")


def _single_cases(rng: Random) -> Iterator[Case]:
    yield Case((0,), False, "no bit is 1")
    for ones in (1, 2, 3):
        for lowest in range(11 - ones):
            places = [lowest, *rng.sample(range(lowest + 1, 10), ones - 1)]
            bits = sum(2**place for place in places)
            yield Case((bits,), ones == 1, f"that is {bits:b} in binary")
    yield Case((0b1111111110,), False, "that is 1111111110 in binary")


EXERCISES = (
    BuiltInExercise(
        points=4,
        model=answers.solve_in_place,
        library=strategies.solve_in_place,
        why="The givens are checked once. After that, the code writes only candidates, so the "
        "board stays valid, and a board with no blank is solved. Each call erases its own digit "
        "before it returns `False`. So when the first call returns `False`, the board is "
        "unchanged.",
        hints=(
            "Use two functions: one checks the givens once, and a recursive helper fills the "
            "blanks. What should the helper return when there is no blank?",
            "For each candidate of one blank, write it in, and call the helper to fill the rest. "
            "If the helper returns `True`, the board is solved, so do not change it. Otherwise, "
            "erase the digit.",
            "Suppose that you name your helper `fill_blanks`. Inside its loop, write `board[r][c] "
            "= digit`, then `if fill_blanks(board): return True`, and then `board[r][c] = 0`. "
            "After the loop, `return False`.",
        ),
        cases=_solver_cases,
        compare=_compare_solver,
        changes_argument=True,
        mistakes=mistakes.IN_PLACE,
        techniques=(Technique("copies the board for each guess", _review_copies, _count_boards),),
        forbidden=SOLVERS,
        may_call=("tightest_blank",),
        max_steps=1_000_000,  # room for fewest-first with a `candidates` that scans the board
    ),
    BuiltInExercise(
        points=2,
        model=answers.tightest_blank,
        library=strategies.tightest_blank,
        why="`fewest` starts at 10, which is more than any blank can have. So the first blank "
        "always replaces it, even on an empty board. If there is no blank, `best` stays `None`.",
        hints=(
            "This is a search for a minimum. Visit every blank, and keep the best one so far.",
            "Keep two variables, the best blank and its `len(candidates(board, r, c))`. What "
            "should they be before you have seen any blank?",
        ),
        cases=_tightest_cases,
        compare=_compare_tightest,
        mistakes=mistakes.TIGHTEST,
    ),
    BuiltInExercise(
        points=2,
        model=answers.hidden_singles,
        library=strategies.hidden_singles,
        why="It asks the opposite question. For each digit, it lists the blanks that can hold "
        "that digit. If the list has only one blank, the digit is a hidden single.",
        hints=(
            "`options` says which digits each blank can take. You need the opposite: how many "
            "blanks can take each digit?",
            "For each digit from 1 to 9, list the blanks whose set holds it. If the list has "
            "length 1, put the digit and that blank in your result.",
        ),
        cases=_hidden_cases,
        mistakes=mistakes.HIDDEN,
    ),
    BuiltInExercise(
        points=1,
        model=answers.to_bits,
        library=strategies.to_bits,
        why="`|` turns a bit on, and a bit that is already on stays on. So a repeated digit "
        "changes nothing, just as with `add` on a set.",
        hints=(
            "Start from the empty set, which is 0, and add the digits one at a time.",
            "`1 << digit` is the set that holds only that digit. Which operator is union?",
        ),
        cases=_bits_cases,
    ),
    BuiltInExercise(
        points=1,
        model=answers.is_single,
        why="If nothing is left after the lowest 1 is removed, there was no other 1. The code has "
        "to test for 0 first, because 0 also leaves nothing.",
        hints=(
            "If there is exactly one 1, what is left after you remove the lowest 1?",
            "`bits & (bits - 1)` is 0 when exactly one bit is on. It is also 0 for one other "
            "value of `bits`, and for that value you must return `False`.",
        ),
        cases=_single_cases,
        mistakes=mistakes.SINGLE,
        techniques=(ZEN_TIP,),
    ),
)
