"""Find the faulty line by mending it: try small edits until one passes every case.

The search is bounded by steps, not by time, so it ends in the same way on every machine.
"""

from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

from sudoku.checking.exercise import Case, Exercise
from sudoku.checking.explain import find_problem
from sudoku.feedback.edits import Edit, Kind, edits_of
from sudoku.feedback.evidence import Evidence
from sudoku.running.editing import Edited
from sudoku.running.outcome import Outcome

# The search's work is counted as the guard counts it: one step for each line or call that runs.
BUDGET = 1_200_000  # for the whole search
RIVALS = 400_000  # the most to spend on other lines, once one has been found
LEAST_ROOM = 1_000  # the fewest that an edit's first call is allowed
# Our own work of compiling and calling an edit is charged to the budget too.
STEPS_PER_EDIT, STEPS_PER_FUNCTION, STEPS_PER_CALL = 600, 100, 150

# Runs some cases with an edit, and gives each outcome with its steps.
RunEdited = Callable[[Sequence[Case], Edited], Generator[tuple[Outcome, int], None, None]]


@dataclass(frozen=True)
class Repair:
    function: int  # an index into the listings
    edit: Edit


def find_repairs(
    exercise: Exercise,
    cases: Sequence[Case],
    evidence: Evidence,
    suspects: Collection[str],
    trial: RunEdited,
) -> list[Repair]:
    """The plainest edits that pass, each on another line. The failing case comes first."""
    waiting = _candidates(evidence, suspects)
    if not waiting:
        return []
    search = _Search(exercise, list(cases), trial)
    # Many edits never end. So each gets a little more room than the answer itself needed, and
    # those that run out of it are tried again last.
    answer = evidence.listings[0]
    with closing(trial(cases[:1], Edited(answer.name, "", search.room))) as unedited:
        outcome, steps = next(unedited)
    little = min(search.room, max(LEAST_ROOM, 0 if outcome.stopped else 3 * steps))
    queue = deque((repair, little) for repair in waiting)
    found: list[Repair] = []
    while queue and search.steps_left > 0:
        repair, room = queue.popleft()
        taken = {(other.function, line) for other in found for line in other.edit.lines}
        is_known = any((repair.function, line) in taken for line in repair.edit.lines)
        if is_known or (found and repair.edit.rank > found[0].edit.rank):
            continue
        search.steps_left -= STEPS_PER_EDIT + STEPS_PER_FUNCTION * len(evidence.listings)
        passes = search.passes(evidence.listings[repair.function].name, repair.edit.source, room)
        if passes:
            found.append(repair)
            search.steps_left = min(search.steps_left, RIVALS)
        elif passes is None and room < search.room:
            queue.append((repair, search.room))
    return found


def _candidates(evidence: Evidence, suspects: Collection[str]) -> list[Repair]:
    """Edits to the lines that ran: common slips first, and near the exception if there was one.

    Any line may be moved, since being in the wrong place may be why it never ran.
    """
    raised = evidence.first("exception")
    repairs = [
        Repair(i, edit)
        for i, listing in enumerate(evidence.listings)
        if listing.ran and listing.name in suspects and evidence.may_edit
        for edit in edits_of(listing.source, listing.callables)
        if {*edit.lines, edit.statement} & {*listing.ran} or edit.kind is Kind.MISPLACED
    ]

    def suspicion(repair: Repair) -> tuple[int, ...]:
        there = raised and raised.function == repair.function and raised.line in repair.edit.lines
        return repair.edit.rank, not there, repair.function > 0, repair.edit.kind is Kind.VALUE

    return sorted(repairs, key=suspicion)


@dataclass
class _Search:
    exercise: Exercise
    cases: list[Case]  # those that have ruled edits out come first
    trial: RunEdited
    steps_left: int = BUDGET

    @property
    def room(self) -> int:
        """The steps that are allowed for the first case."""
        return min(self.exercise.max_steps, max(self.exercise.max_steps // 30, 10_000))

    def passes(self, function: str, source: str, first: int) -> bool | None:
        """None if the first case ran out of its steps."""
        later = min(self.exercise.max_steps, 6 * self.room)
        for start, end, room in ((0, 1, first), (1, len(self.cases), later)):
            cases = self.cases[start:end]
            with closing(self.trial(cases, Edited(function, source, room))) as outcomes:
                for i, case in enumerate(cases, start):
                    outcome, steps = next(outcomes, (Outcome(stopped="crash"), 0))
                    self.steps_left -= steps + STEPS_PER_CALL + len(repr(outcome.value)) // 2
                    if self.steps_left < -BUDGET // 4 or find_problem(self.exercise, case, outcome):
                        self.cases.insert(min(i, 1), self.cases.pop(i))
                        return None if outcome.stopped == "loop" and not i else False
        return True
