"""Cases for a variant's extra rule, and the way that the lessons' cases are made to fit it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random

from sudoku.backtracking import Evaluation
from sudoku.board.faults import find_faults
from sudoku.board.rule_set import Pair, diagonal_units, neighbours, pairs_apart
from sudoku.checking import Case, Mistake, Outcome, requirement
from sudoku.engine import solve
from sudoku.exercises import boards
from sudoku.exercises.assignments.variant import Variant, renamed
from sudoku.exercises.boards import DIGITS, KINDS, board_with, shared_kinds
from sudoku.exercises.shared.near_solutions import SAME_SUM_AND_PRODUCT, with_a_repeat
from sudoku.exercises.shared.rule_checks import LETS_BLANKS_REPEAT, mostly_blank, solved_cases
from sudoku.geometry import Board, Lists, Position, positions
from sudoku.variants import Rules

LINES = "tells whether a row or a column repeats a digit"
SQUARES = "tells whether a mini-square repeats a digit"
# What gives the extra rule's cells without any work.
READY_MADE = Rules.__init__, vars(Rules)["peers"].fget, diagonal_units, pairs_apart

# Two cells that share one kind of unit, and that no extra rule links.
_ONLY_IN = {"row": ((0, 1), (0, 4)), "column": ((1, 0), (4, 0)), "mini-square": ((0, 3), (2, 5))}


def fitted(variant: Variant, cases: Iterable[Case], names: Mapping[str, str]) -> Iterator[Case]:
    """Without the boards that were sound only by the classic rules. `names` joins requirements."""
    for case in cases:
        is_sound = case.expected in (True, Evaluation.ACCEPT, Evaluation.CONTINUE)
        if not (is_sound and find_faults(case.args[0], rules=variant.added)):
            name = names.get(case.requirement)
            yield replace(case, requirement=name) if name else case


def broken(variant: Variant, some: Iterable[Lists]) -> Iterator[Case]:
    """Those boards that break the extra rule. Each expects False."""
    for board in some:
        for fault in find_faults(board, rules=variant.added)[:1]:
            why = f"the marked {fault.value}s break the {variant.extra.word} rule"
            yield Case((board,), False, why, fault.cells)


def _twice(rng: Random, cells: Pair) -> Lists:
    return board_with(dict.fromkeys(cells, rng.choice(DIGITS)))


def _near_misses(variant: Variant, rng: Random, is_alone: bool) -> Iterator[Case]:
    """Equal digits that the rule allows: a forbidden pair with one cell moved a step, or both.

    A step past the edge comes in on the other side, as an index of -1 does.
    """
    one, both = set(), set()
    for a, b in variant.linked:
        steps = [[(r % 9, c % 9) for r, c in neighbours(cell)] for cell in (a, b)]
        one |= {*product([a], steps[1]), *product(steps[0], [b])}
        both |= {*zip(*steps, strict=True)}
    apart = {(u.cells[1], v.cells[0]) for u, v in combinations(variant.added.units, 2)}
    for pairs in apart, one, both:
        allowed = sorted((a, b) for a, b in pairs if a != b and b not in variant.added.peers[a])
        # A king's move to the side may count or not, since it is in a row or a column anyway.
        allowed = [(a, b) for a, b in allowed if b not in neighbours(a) or variant.added.units]
        allowed = [cells for cells in allowed if not (is_alone and shared_kinds(*cells))]
        for cells in rng.sample(allowed, min(len(allowed), 30)):
            why = f"the {variant.extra.word} rule allows the marked digits to be equal"
            yield Case((_twice(rng, cells),), True, why, cells)


def _breaking_the_others(variant: Variant, rng: Random) -> Case:
    """Few digits, so that they repeat nearly everywhere that the extra rule allows."""
    filled: dict[Position, int] = {}
    for cell in rng.sample(positions(), 81):
        near = {*variant.added.peers[cell], *(neighbours(cell) if variant.added.pairs else ())}
        filled[cell] = min({*DIGITS} - set(map(filled.get, near)))
    return Case(
        (board_with(filled),), True, f"{variant.extra.holds}, and no other rule counts here"
    )


def method_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    """For a method that tests the extra rule and no other."""
    fine, linked = variant.extra.holds, variant.linked
    crowded = [boards.with_blanks(rng, boards.all_alike(digit), 9) for digit in range(3, 8)]
    yield from requirement(LETS_BLANKS_REPEAT, mostly_blank(rng, fine), broken(variant, crowded))
    yield from requirement(
        "finds one forbidden repeat anywhere, or none",
        broken(variant, (_twice(rng, cells) for cells in linked)),
        (Case((board_with({a: 4, b: 7}),), True, fine) for a, b in rng.sample(linked, 5)),
    )
    yield from requirement(
        "tells an allowed repeat from a forbidden one",
        _near_misses(variant, rng, is_alone=False),
        (_breaking_the_others(variant, rng) for _ in range(3)),
        broken(variant, crowded),
    )
    solved = variant.deal(rng)
    spoilt = [board_with({a: solved[r][c]}, solved) for a, (r, c) in rng.sample(linked, 12)]
    spoilt += [boards.rewritten(solved, dict(enumerate(SAME_SUM_AND_PRODUCT, 1)))]
    yield from requirement(
        "is right on any board, full or not",
        boards.valid_boards(rng, fine, variant.deal),
        broken(variant, [*spoilt, *(boards.with_blanks(rng, board, 20) for board in spoilt)]),
    )


def told(variant: Variant) -> str:
    """The name of the extra rule's requirement, in a method that tests every rule."""
    return f"tells whether {variant.extra.repeat}"


def with_every_rule(variant: Variant, rng: Random, classic: Iterable[Case]) -> Iterator[Case]:
    """The cases of a method that tests the classic rules, and a requirement for the extra one."""
    lines = {f"tells whether a {kind} repeats a digit": LINES for kind in ("row", "column")}
    yield from fitted(variant, classic, lines)
    yield from requirement(LINES, breaking_only(variant, rng, "row", "column"))
    yield from requirement(SQUARES, breaking_only(variant, rng, "mini-square"))
    alone = [cells for cells in variant.linked if not shared_kinds(*cells)]
    yield from requirement(
        told(variant),
        broken(variant, (_twice(rng, cells) for cells in alone)),
        _near_misses(variant, rng, is_alone=True),
        on_full_boards(variant, rng),
    )


def on_full_boards(variant: Variant, rng: Random) -> Iterator[Case]:
    """Solved boards, and boards that only the classic rules would call solved."""
    yield from solved_cases(rng, "it breaks no rule", variant.deal)
    yield from broken(variant, (boards.solved_board(rng) for _ in range(6)))


def breaking_only(variant: Variant, rng: Random, *kinds: str) -> Iterator[Case]:
    """For each kind of unit, a full board that keeps all the other rules, the extra one too."""
    for kind in kinds or KINDS:
        yield from with_a_repeat([renamed(rng, _solved_without(variant.rules, kind))])


@cache
def _solved_without(rules: Rules, kind: str) -> Board:
    fewer = Rules(9, [unit for unit in rules.units if unit.kind != kind], rules.pairs)
    solved = solve(board_with(dict.fromkeys(_ONLY_IN[kind], 1)), rules=fewer)
    assert solved
    return solved.to_lists()


def _goes_round_the_edge(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    """The only pairs that are wrongly refused lie on opposite sides of the board."""
    wrong = [c for c, o in zip(cases, outcomes, strict=True) if o.value is not c.expected]
    pairs = [case.marks for case in wrong if case.marks]
    is_far = (max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 6 for a, b, *_ in pairs)
    is_refusal = (case.expected for case in wrong)
    return bool(pairs) and all(is_refusal) and all(is_far) and not any(o.error for o in outcomes)


ROUND_THE_EDGE = Mistake(
    "a move goes round the edge",
    "You compare cells on opposite sides of the board, as happens with a negative index, which "
    "counts from the end. Where do you test that a move stays on the board?",
    examples=(),
    when=_goes_round_the_edge,
)
