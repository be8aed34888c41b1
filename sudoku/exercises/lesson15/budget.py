"""The solver's budget: three puzzles, and the guard's count of the lines and calls for each.

Naked singles alone solve each puzzle, so a search that fills the tightest blank never guesses, and
its count owes nothing to luck. A search that takes the blanks and the digits in order, from either
end, writes over 700,000 digits on each, and over 2 million on one. With a gap so wide, it does not
matter how much a line does, or how a version of Python counts a comprehension.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from sudoku.checking import Exercise, Outcome, Technique
from sudoku.checking.subject import forbidden_code
from sudoku.engine import solutions
from sudoku.exercises.boards import lists_of
from sudoku.exercises.lesson15.rule_sets import rule_set
from sudoku.exercises.shared.results import as_lists
from sudoku.running.guard import Guard
from sudoku.running.outcome import Profile
from sudoku.running.stops import what_happened

BUDGET = 1_500_000  # for each puzzle
MOST = 2_000_000  # the count stops here
_SECONDS = 12  # so that on a slow machine too, it is the count that decides
PUZZLES = {
    "classic": ".......5. 7....6.81 6..5..... ..8..9... ..4...138 .751..... ....2.... ...6..... "
    "9...3.82.",
    "diagonals": ".....892. ......... ..3..2..7 ...6...4. .....4... 25..9..8. ..7...... .....9... "
    "......71.",
    "jigsaw": "48....... ........4 16.....8. ......8.. .....9.23 ..359.4.. ..5...61. 92....... "
    ".........",
}


class Cost(NamedTuple):
    """A solver's work on one puzzle. `fault` says what it did, if it ended without the solution."""

    puzzle: str
    steps: int
    stopped: bool = False
    fault: str = ""

    @property
    def is_within_budget(self) -> bool:
        return self.steps <= BUDGET and not self.stopped and not self.fault

    def __str__(self) -> str:
        if self.stopped:
            return f"more than {MOST:,} counted steps"
        return f"{self.steps:,} counted steps"


def costs(call: Callable[..., Outcome], forbidden: Mapping[int, str]) -> Iterator[Cost]:
    """`call(board, units, guard=...)` runs the solver. This ends at the first puzzle it fails."""
    for name, rows in PUZZLES.items():
        one, board = rule_set(name, 9), lists_of(rows)
        solved = [grid.to_lists() for grid in solutions(board, rules=one.rules)]
        guard = Guard(MOST, forbidden, max_seconds=_SECONDS)
        outcome = call(board, one.units, guard=guard)
        cost = Cost(name, MOST - guard.steps_left, stopped=outcome.stopped == "loop")
        if not outcome.returned and not cost.stopped:
            cost = cost._replace(fault=what_happened(outcome))
        elif outcome.returned and as_lists(outcome.value) not in solved:
            cost = cost._replace(fault="did not return the solution")
        yield cost
        if not cost.is_within_budget:
            return


def _review(measured: list[tuple[str, int, bool, str]], profile: Profile) -> str | None:
    cost = Cost(*measured[-1])
    if cost.is_within_budget:
        return None
    where = f"On the {cost.puzzle} puzzle of the budget, which has many blanks, your solver"
    if cost.fault:
        return f"{where} {cost.fault}. To meet the budget, it has to solve all three puzzles."
    ending = ", and was stopped" if cost.stopped else ""
    return (
        f"{where} took {cost}{ending}. The budget is {BUDGET:,}. First make the search smaller: "
        "do you fill the blank with the fewest candidates, as in lesson 12? Then make each guess "
        "cheaper: do you build the map of peers only once, and look at one cell's peers instead "
        "of checking the whole board?"
    )


def within_budget(exercise: Callable[[], Exercise]) -> Technique:
    """What the `exercise` forbids stays forbidden on the budget's puzzles."""

    def measure(call: Callable[..., Outcome]) -> list[Cost]:
        return list(costs(call, forbidden_code(exercise())))

    return Technique("over the budget", _review, measure, asks="stays within the budget")
