"""The project's cases. Their right results come from the package's own `Rules` and engine."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from random import Random

from sudoku.board.faults import find_faults
from sudoku.board.rule_set import Rules
from sudoku.checking import Case, requirement
from sudoku.engine import solutions
from sudoku.exercises import boards
from sudoku.exercises.boards import all_alike, board_with, erased, lists_of
from sudoku.exercises.lesson15 import stand_ins
from sudoku.exercises.lesson15.rule_sets import BoardCase, RuleSet, Units, rule_set
from sudoku.geometry import Lists, Position, peers, positions

# Each has one solution, and no naked or hidden single, so every search has to guess.
_NEED_GUESSES = {
    "jigsaw": "..2531 135462 3.421. .213.. 2.61.3 .1362.",
    "diagonals": "...253 352..1 .23..5 6.5.32 5..324 234516",
}
# With these pairs, a search that finds "hidden singles" in a short unit misses the solutions.
_PAIRS = [[(0, 0), (1, 3)], [(0, 1), (2, 0)]]
_NO_SINGLE_IN_A_PAIR = ".... .3.. ..2. ..1."


def _sets(*names: str) -> list[RuleSet]:
    """Each name ends with the board's size, as in "jigsaw 6"."""
    return [rule_set(name.split()[0], int(name.split()[1])) for name in names]


def _only(size: int, units: Units) -> RuleSet:
    return RuleSet(Rules(size, units), str([sorted(unit, reverse=True) for unit in units]))


def _scattered(rng: Random, size: int, count: int) -> RuleSet:
    """A few short units, with no pattern."""
    return _only(size, [rng.sample(positions(size), rng.randint(2, 4)) for _ in range(count)])


def _twice(size: int, cells: Iterable[Position], digit: int) -> Lists:
    return board_with(dict.fromkeys(cells, digit), all_alike(0, size))


@cache
def _a_solution(rules: Rules) -> Lists:
    return solutions(all_alike(0, rules.size), 1, rules=rules)[0].to_lists()


def _puzzle(rng: Random, rules: Rules, blanks: int) -> Lists:
    """A board that has a solution."""
    return boards.with_blanks(rng, boards.with_new_digits(rng, _a_solution(rules)), blanks)


def unit_cases(rng: Random) -> Iterator[Case]:
    def cases(shapes: Iterable[tuple[int, int]], *extras: str) -> Iterator[Case]:
        for height, width in shapes:
            expected = stand_ins.sudoku_units(height, width, extras)
            yield Case((height, width, [*extras]), expected, weight=len(expected))

    squares = (2, 2), (3, 3), (4, 4)
    yield from requirement("makes the rows, columns and mini-squares", cases(squares))
    yield from requirement(
        "adds the diagonals when they are asked for", cases(squares, "diagonals")
    )
    yield from requirement(
        "adds the knight's pairs when they are asked for", cases(squares, "knight")
    )
    # The package has no 8x8 board, so no cache can hide a call of the package's own `units`.
    yield from requirement(
        "is right for any shape, with any extras",
        cases([(2, 3), (3, 2), (2, 4)]),
        cases([(2, 3)], "diagonals", "knight"),
        cases([(3, 2)], "knight", "diagonals"),
    )


def peer_cases(rng: Random) -> Iterator[Case]:
    def cases(chosen: Iterable[RuleSet], any_form: bool = True) -> Iterator[Case]:
        for one in chosen:
            args, call = (one.rules.size, one.units), f"peer_map({one.rules.size}, {one.text})"
            yield Case(args, stand_ins.peer_map(*args), call=call, any_form=any_form)

    usual = _sets("classic 4", "classic 6", "classic 9")
    others = _sets("lines 4", "diagonals 4", "jigsaw 6", "knight 6", "windows 9")
    overlapping = [[(0, 0), (1, 2)], [(0, 0), (3, 3)]]
    few = [*(_only(4, overlapping[:n]) for n in (1, 2, 0)), _scattered(rng, 6, 4)]
    yield from requirement("is right with the classic rules, on any size", cases(usual))
    yield from requirement("follows the units that it is given", cases(others))
    yield from requirement("gives the right set, even for a cell in no unit", cases(few, False))


def _judged(one: RuleSet, board: Lists, marks: Iterable[Position] = ()) -> Case:
    faults = find_faults(board, rules=one.rules)
    why = str(faults[0]) if faults else "none of these units repeats a digit"
    shown = faults[0].cells if faults else tuple(marks)
    call, filled = f"follows_rules(board, {one.text})", len(boards.givens_of(board))
    args, weight = (board, one.units), len(board) + filled
    return BoardCase(args, not faults, why, shown, call, weight, rules=one.rules)


def _with_repeats(rng: Random, one: RuleSet, units: Units) -> Iterator[Case]:
    """Valid boards, and a repeat in each of these units that breaks as few others as it can."""
    size, every = one.rules.size, [set(unit) for unit in one.units]
    for blanks in size * size, size * size - 2, size * size // 2, 0:
        yield _judged(one, _puzzle(rng, one.rules, blanks))
    first = rng.randrange(size)
    for n, unit in enumerate(units):
        pairs = rng.sample([*combinations(unit, 2)], len(unit) * (len(unit) - 1) // 2)
        pair = min(pairs, key=lambda pair: sum(other.issuperset(pair) for other in every))
        yield _judged(one, _twice(size, pair, (first + n) % size + 1))
    solved, (r, c), last = _puzzle(rng, one.rules, 0), units[-1][0], units[-1][-1]
    yield _judged(one, board_with({last: solved[r][c]}, solved))
    yield _judged(one, _twice(size, [(r, c), last], size))


def _allowed_repeats(rng: Random, one: RuleSet) -> Iterator[Case]:
    """Two equal digits that break the classic rules, but not these."""
    size = one.rules.size
    free = [(a, b) for a in positions(size) for b in sorted(peers(a, size) - one.rules.peers[a])]
    for pair in rng.sample(free, 5):
        yield _judged(one, _twice(size, pair, rng.randint(1, size)), pair)


def validity_cases(rng: Random) -> Iterator[Case]:
    small, medium, large = _sets("classic 4", "classic 6", "classic 9")
    yield from requirement(
        "is right with the classic rules, on any size",
        _with_repeats(rng, small, small.units),
        _with_repeats(rng, medium, medium.units[::3]),
        _with_repeats(rng, large, large.units[::3]),
        [_judged(medium, all_alike(2, 6))],  # no digit occurs just twice
    )
    extended = _sets("diagonals 4", "diagonals 6", "windows 9", "knight 6")
    yield from requirement(
        "checks every extra unit, however short it is",
        *(_with_repeats(rng, one, one.units[3 * one.rules.size :][-5:]) for one in extended),
        [_judged(_only(4, [[(2, 2)], _PAIRS[0]]), lists_of("3... ...3 ..1. ...."))],
    )
    others = [*_sets("lines 4", "jigsaw 6"), _scattered(rng, 4, 2), _scattered(rng, 6, 3)]
    yield from requirement(
        "checks only the units that it is given",
        *(_with_repeats(rng, one, one.units[-3:]) for one in others),
        *(_allowed_repeats(rng, one) for one in others),
        [_judged(_only(4, []), all_alike(1, 4))],
    )


def _to_solve(one: RuleSet, board: Lists) -> Case:
    found = [grid.to_lists() for grid in solutions(board, 1, rules=one.rules)]
    clash = next((fault.cells for fault in find_faults(board, rules=one.rules)), ())
    weight = len(board) + (len(boards.blanks_of(board)) or 2)  # a full board is an odd case
    call, expected = f"solve_any(board, {one.text})", found[0] if found else None
    return BoardCase((board, one.units), expected, "", clash, call, weight, rules=one.rules)


def _unsolvable(rng: Random, one: RuleSet) -> Iterator[Lists]:
    """A wrong digit: on a full board, beside a blank that can be filled, and with no clash."""
    solved, cells = _puzzle(rng, one.rules, 0), positions(one.rules.size)
    r, c = rng.choice(cells)
    digit = solved[r][c] % len(solved) + 1
    wrong = board_with({(r, c): digit}, solved)
    far = [cell for cell in cells if cell not in {(r, c), *one.rules.peers[r, c]}]
    clashing = [(y, x) for y, x in one.rules.peers[r, c] if solved[y][x] == digit]
    yield from (wrong, erased(wrong, [rng.choice(far)]), erased(wrong, clashing))


def solver_cases(rng: Random) -> Iterator[Case]:
    """The boards have few blanks, so that the plainest search is quick on them."""
    classic = _sets("classic 4", "classic 6", "classic 9")
    yield from requirement(
        "solves a classic board of any size",
        (_to_solve(one, _puzzle(rng, one.rules, n)) for one in classic for n in (0, 1, 4)),
        [_to_solve(classic[0], all_alike(0, 4))],
    )
    others = _sets("jigsaw 6", "knight 6", "windows 9")
    paired = RuleSet(Rules(4, classic[0].units, _PAIRS), f"{classic[0].text} + {_PAIRS}")
    small, only_pairs = _sets("diagonals 4", "knight 4"), _only(4, _PAIRS)
    yield from requirement(
        "follows the units that it is given",
        (_to_solve(one, _puzzle(rng, one.rules, 4)) for one in others),
        (_to_solve(one, board_with({(0, 0): d}, all_alike(0, 4))) for one in small for d in (1, 4)),
        [_to_solve(paired, lists_of(_NO_SINGLE_IN_A_PAIR))],
        # The one digit that the diagonal allows is in the blank's row, column and mini-square.
        [_to_solve(_only(4, [[(i, i) for i in range(4)]]), lists_of(".444 4144 4424 4443"))],
        [_to_solve(_only(9, []), erased(all_alike(5), [(4, 4)]))],  # it has nine candidates
        (_to_solve(only_pairs, erased(all_alike(d, 4), [(1, 3), (2, 0)])) for d in (1, 4)),
    )
    hard = [(rule_set(name, 6), lists_of(rows)) for name, rows in _NEED_GUESSES.items()]
    hard += [(one, [[d and 7 - d for d in row] for row in board]) for one, board in hard]
    yield from requirement("solves a board that needs guesses", (_to_solve(*h) for h in hard))
    impossible = [
        (small[0], "1234 3412 2143 432."),
        (only_pairs, "1234 3412 2143 432."),
        (only_pairs, "1234 3421 4312 214."),
        (rule_set("king", 4), "1234 .... .... ...."),
    ]
    yield from requirement(
        "tells a solvable board from one with no solution",
        (_to_solve(one, _puzzle(rng, one.rules, 1)) for one in classic[:2]),
        (_to_solve(one, b) for one in (*classic[:2], others[0]) for b in _unsolvable(rng, one)),
        (_to_solve(one, lists_of(rows)) for one, rows in impossible),
    )
