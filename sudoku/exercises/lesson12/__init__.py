"""Lesson 12, smarter search: in place with undo, the tightest blank, hidden singles and bits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random
from types import FrameType

from sudoku import examples, strategies
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.explain import brief, compare_values, is_table
from sudoku.exercises import boards
from sudoku.exercises.boards import DIGITS, lists_of, puzzle
from sudoku.exercises.lesson12 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise, search_cases
from sudoku.exercises.shared.child_checks import one_blank
from sudoku.exercises.shared.near_solutions import dead_ends
from sudoku.exercises.shared.results import board_after, givens_changed, is_board, why_unsolved
from sudoku.exercises.shared.search_cases import DEEP, MAX_LINES, SOLVERS, TRAP, UNFORCED
from sudoku.exercises.shared.watching import Call, is_nested, noted, watched
from sudoku.geometry import Lists, cell_name, peers, positions, units, units_of
from sudoku.words import plural


def _solver_cases(rng: Random) -> Iterator[Case]:
    def solvable(some: Iterable[Lists]) -> Iterator[Case]:
        return (Case((board,), True, "it has a solution") for board in some)

    empty_row = boards.erased(boards.solved_board(rng), [(4, c) for c in range(9)])
    easy, hard = [*search_cases.needing_no_guess(rng), empty_row], search_cases.needing_guesses()
    yield from requirement("solves a board that needs no guess", solvable(easy))
    yield from requirement("solves a board that needs guesses", solvable(hard))
    # Each has a wrong digit in its first blank.
    stuck = [
        lists_of(rows.replace(".", d, 1)) for rows, d in ((TRAP, "2"), (TRAP, "3"), (DEEP, "1"))
    ]
    yield from requirement(
        "restores an unsolvable board and returns `False`",
        (Case((b,), False, "no digit fits in a marked blank", at) for b, at in dead_ends(rng)),
        (Case((b,), False, "it breaks no rule, but it cannot be completed") for b in stuck),
    )
    # Last, since a search that does not test the givens never finishes on it.
    sparse = rng.choice(list(boards.repeats(rng, "mini-square", alone=True))).case(False)
    yield from requirement(
        "returns `False` when the givens break a rule", search_cases.illegal_boards(rng), [sparse]
    )


def _compare_solver(case: Case, outcome: Outcome) -> Problem | None:
    before, after = case.args[0], board_after(case, outcome)
    tables = (("Afterwards", after),) if is_table(after) and after != before else ()
    if problem := compare_values(case, outcome):
        return Problem(problem.text, problem.advice, problem.mistake, tables)
    if not case.expected:
        text = "returned `False`, which is right, but did not leave the board as it was"
        return None if after == before else Problem(text, tables=tables)
    if not is_board(after):
        return Problem("returned `True`, but left something that is not a 9x9 board")
    if after == before and boards.blanks_of(before):
        return Problem("returned `True`, but left the board just as it was")
    if fault := why_unsolved(before, after):
        return Problem(f"returned `True`, but left a board that {fault}", tables=tables)
    return None


def _count_copies(call: Call) -> int:
    """How many different boards are handed to the recursive calls of one search, if many are."""
    start = lists_of(UNFORCED)

    def boards_in(frame: FrameType) -> list[Lists]:
        values = frame.f_locals.values() if is_nested(frame) else ()
        return [value for value in values if is_board(value) and not givens_changed(start, value)]

    seen = noted(call, start, boards_in)  # while a board is kept here, no other is given its id
    count = len({id(board) for some in seen for board in some})
    return count if count >= 5 else 0  # one spare copy, to put the givens back from, is no fault


_SHARES_ONE_BOARD = watched(
    "copies the board for each guess",
    _count_copies,
    "Your recursive calls got {} different boards, as they did in rung 1. How could they all "
    "share one board? What would a call have to do when its guess fails?",
    asks="does not copy the board for each guess",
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
        # Code that skips this place would miss the given from other cells of the unit too.
        ties = [p for p in seen if seen[p] == 2 and p not in units_of(cell)[kind].cells]
        if [*seen.values()].count(3) == 1 and ties and min(ties) < cell < max(ties):
            return boards.board_with(dict(zip(givens, rng.sample(DIGITS, 3), strict=True)))


def _tightest_cases(rng: Random) -> Iterator[Case]:
    def case(board: Lists) -> Case:
        options = boards.options(board)
        fewest = min(map(len, options.values()))
        best = [cell for cell in options if len(options[cell]) == fewest]
        why = f"{cell_name(best[0])} has {plural(fewest, 'candidate')}"
        return Case((board,), best[0], why, tuple(best))

    def in_the_middle(make: Callable[[], Lists], least: range) -> Case:
        """A board whose first and last blanks are not the tightest, which has so few candidates."""
        while True:
            options = boards.options(board := make())
            sizes = [len(digits) for digits in options.values()]
            if min(sizes) in least and min(sizes) < min(sizes[0], sizes[-1]):
                return case(board)

    def with_a_guess() -> Lists:
        board = puzzle(rng, 35)
        cell, digits = max(boards.options(board).items(), key=lambda item: len(item[1]))
        return boards.board_with({cell: rng.choice(sorted(digits))}, board)

    full = [boards.solved_board(rng), examples.LATIN_SQUARE.to_lists()]
    yield from requirement(
        "returns `None` for a full board", (Case((b,), None, "there is no blank") for b in full)
    )
    yield from requirement(
        "finds a blank with the fewest candidates",
        (case(board) for board, _ in one_blank(rng)),
        (in_the_middle(partial(puzzle, rng, n), range(1, 9)) for n in range(35, 70, 3)),
        [case(boards.board_with({(4, c): c or 1 for c in range(8)}))],  # it breaks a rule
    )
    yield from requirement(
        "works when every blank has many candidates",
        [case(examples.EMPTY.to_lists()), in_the_middle(partial(puzzle, rng, 76), range(1, 9))],
        (
            case(_one_given_decides(rng, kind, place))
            for kind, places in enumerate(((0, 8), (0, 8), range(9)))
            for place in places
        ),
    )
    # Row 1, column 9 has one candidate, and further on row 9, column 1 has none.
    top = {(0, c): c + 1 for c in range(8)}
    bottom = {(8, c): (c + 2) % 9 + 1 for c in range(1, 9)}
    yield from requirement(
        "finds a blank that has no candidate at all",
        [case(boards.board_with(top | bottom | {(4, 0): 3}))],
        (in_the_middle(with_a_guess, range(1)) for _ in range(4)),
    )


def _compare_tightest(case: Case, outcome: Outcome) -> Problem | None:
    got = outcome.value
    is_pair = isinstance(got, tuple | list) and [type(part) for part in got] == [int, int]
    if case.expected is None or not is_pair:
        return compare_values(case, outcome)
    if (cell := (got[0], got[1])) in case.marks:
        return None
    options = boards.options(case.args[0])
    if cell not in options:
        return Problem(f"returned {brief(got)}, but `board[{cell[0]}][{cell[1]}]` is not a blank")
    return Problem(
        f"returned {brief(got)}, which is {cell_name(cell)} when counted from 1. That blank has "
        f"{plural(len(options[cell]), 'candidate')}, but {case.why}"
    )


def _hidden_cases(rng: Random) -> Iterator[Case]:
    def case(blanks: int, singles: Sequence[int]) -> Case:
        """These digits have one place. One other digit fits in every blank, and some in several."""
        cells = rng.sample(rng.choice(units()).cells, blanks)
        common, *others = rng.sample([d for d in DIGITS if d not in singles], 9 - len(singles))
        expected = {digit: rng.choice(cells) for digit in singles}
        options = {p: {common, *(d for d in singles if expected[d] == p)} for p in sorted(cells)}
        for digit in others[: blanks - 2]:
            for cell in rng.sample(cells, rng.randint(2, blanks)):
                options[cell].add(digit)
        why = "no other digit has just one place" if singles else "no digit has just one place"
        return Case((options,), expected, why, weight=blanks + len(singles))

    sizes, inner = range(2, 10), range(2, 9)
    yield from requirement(
        "returns `{}` when no digit has just one place",
        [Case(({},), {}, "a full unit has no blanks", weight=5)],
        (case(blanks, []) for blanks in sizes),
    )
    yield from requirement(
        "finds just the digit that has one place",
        (case(blanks, rng.sample(inner, 1)) for blanks in [*sizes] * 3),
    )
    yield from requirement(
        "finds just those digits when there are several",
        (case(blanks, rng.sample(inner, n)) for blanks in sizes for n in (2, 3, 7)),
    )
    yield from requirement("is right for every digit from 1 to 9", (case(3, [d]) for d in DIGITS))
    crowd = {(4, 0): set(), (4, 5): {3}, (4, 8): {3}}
    yield from requirement(
        "is right when a blank has one candidate or none",
        (
            Case((others | {(4, 2): {d}},), {d: (4, 2)}, f"only {d} has one place", weight=4)
            for others, d in (({}, 7), (crowd, 2))
        ),
    )


def _bits_cases(rng: Random) -> Iterator[Case]:
    def case(digits: list[int]) -> Case:
        binary = "".join("1" if place in digits else "0" for place in range(9, -1, -1))
        return Case((digits,), int(binary, 2), f"that is {binary} in binary")

    every_set = [digits for n in DIGITS for digits in combinations(DIGITS, n)]
    repeats = [[3, 3], [5, 2, 5], [4, 4, 4], *(rng.choices(range(2, 9), k=n) for n in (10, 12, 30))]
    yield from requirement("returns 0 for an empty list", [case([])])
    yield from requirement(
        "turns on the bit of each digit, and no other",
        (case(rng.sample(digits, len(digits))) for digits in every_set),
    )
    yield from requirement("is right when a digit is in the list twice", map(case, repeats))


def _single_cases(rng: Random) -> Iterator[Case]:
    def case(*places: int) -> Case:
        bits = sum(2**place for place in places)
        return Case((bits,), len(places) == 1, f"that is {bits:b} in binary", weight=bits)

    small = [places for n in (1, 2, 3, 9, 10) for places in combinations(range(10), n)]
    small += [(*rng.sample(range(10), n),) for n in range(4, 9)]
    high = [*range(10, 70), 100, 200]
    yield from requirement("returns `False` for 0", [Case((0,), False, "no bit is 1", weight=5)])
    yield from requirement("tells one bit from several", (case(*places) for places in small))
    yield from requirement(
        "works for an int of any size",
        (case(top, *others) for top in high for others in ([], [0], [rng.randrange(1, top)])),
    )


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
        techniques=(_SHARES_ONE_BOARD,),
        forbidden=SOLVERS,
        may_call=("tightest_blank",),
        max_steps=MAX_LINES,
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
        max_steps=MAX_LINES,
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
        techniques=(ZEN_TIP,),
    ),
)
