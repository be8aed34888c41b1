"""Find a faulty line by mending it: try small edits, and see which cases each puts right.

The search is bounded by steps, not by time, so it ends in the same way on every machine.
"""

from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from sudoku.checking.exercise import Case, Exercise
from sudoku.checking.explain import find_problem
from sudoku.checking.rubric import by_requirement
from sudoku.feedback.edits import Edit, Kind, edits_of
from sudoku.feedback.evidence import Evidence
from sudoku.running.editing import Edited
from sudoku.running.outcome import Outcome

# The search's work is counted as the guard counts it: one step for each line or call that runs.
BUDGET = 1_000_000  # for the whole search
RIVALS = 200_000  # the most to spend on other lines, once one has been found
LEAST_ROOM = 1_000  # the fewest that an edit's first call is allowed
# Our own work of compiling and calling an edit is charged to the budget too.
STEPS_PER_EDIT, STEPS_PER_FUNCTION, STEPS_PER_CALL = 250, 100, 150  # and one for each character
MAX_LINES = 100  # of a function that is edited
FEWEST_FAILED = 5  # with fewer, an edit often mends some by chance
PASSED_SAMPLE, FAILED_SAMPLE = 24, 12  # the cases on which an edit is tried before all the others

# Runs some cases with an edit, and gives each outcome with its steps.
RunEdited = Callable[[Sequence[Case], Edited], Generator[tuple[Outcome, int], None, None]]


@dataclass(frozen=True)
class Repair:
    """An edit. Once it is tried, `mends` is the share of the failed cases that it puts right."""

    function: int  # an index into the listings
    edit: Edit
    mends: float = 0


def find_repairs(
    exercise: Exercise,
    passed: Sequence[Case],
    failed: Sequence[Case],
    evidence: Evidence,
    suspects: Collection[str],
    trial: RunEdited,
) -> list[Repair]:
    """The edits that mend the first `failed` case and spoil no other, the best first.

    An edit that passes every case has rivals only among the equally plain ones, on other lines.
    """
    waiting = _candidates(evidence, suspects)
    if not waiting:
        return []
    search = _Search(exercise, passed, failed, trial)
    # Many edits never end. So each gets a little more room than the answer itself needed, and
    # those that run out of it are tried again last.
    answer = evidence.listings[0]
    with closing(trial(failed[:1], Edited(answer.name, "", search.room))) as unedited:
        outcome, steps = next(unedited)
    little = min(search.room, max(LEAST_ROOM, 0 if outcome.stopped else 3 * steps))
    queue = deque((repair, little) for repair in waiting)
    whole: list[Repair] = []
    partial: list[Repair] = []
    while queue and search.steps_left > 0:
        repair, room = queue.popleft()
        taken = {(other.function, line) for other in whole for line in other.edit.lines}
        is_known = any((repair.function, line) in taken for line in repair.edit.lines)
        if is_known or (whole and repair.edit.rank > whole[0].edit.rank):
            continue
        search.steps_left -= STEPS_PER_EDIT + STEPS_PER_FUNCTION * len(evidence.listings)
        search.steps_left -= len(repair.edit.source)
        edit = Edited(evidence.listings[repair.function].name, repair.edit.source, room)
        needs_all = bool(whole) or len(failed) < FEWEST_FAILED or _can_fool(repair.edit)
        mends = search.share_mended(edit, needs_all)
        if mends == 1:
            whole.append(replace(repair, mends=1))
            search.steps_left = min(search.steps_left, RIVALS)
        elif mends:
            partial.append(replace(repair, mends=mends))
        elif mends is None and room < search.room:
            queue.append((repair, search.room))
    # Another number often makes up for a fault that is somewhere else.
    return whole or sorted(partial, key=lambda r: (-r.mends, r.edit.kind is Kind.VALUE))


def _candidates(evidence: Evidence, suspects: Collection[str]) -> list[Repair]:
    """Edits to the lines that ran: common slips first, and near the exception if there was one.

    Any line may be moved, since being in the wrong place may be why it never ran.
    """
    raised = evidence.first("exception")
    repairs = [
        Repair(i, edit)
        for i, listing in enumerate(evidence.listings)
        if listing.ran and listing.name in suspects and evidence.may_edit
        if sum(map(bool, listing.source.split("\n"))) <= MAX_LINES
        for edit in edits_of(listing.source, listing.callables)
        if {*edit.lines, edit.statement} & {*listing.ran} or edit.kind is Kind.MISPLACED
    ]

    def suspicion(repair: Repair) -> tuple[int, ...]:
        there = raised and raised.function == repair.function and raised.line in repair.edit.lines
        return repair.edit.rank, not there, repair.function > 0, repair.edit.kind is Kind.VALUE

    return sorted(repairs, key=suspicion)


def _can_fool(edit: Edit) -> bool:
    """True for an edit that often mends some cases by doing the job in another way."""
    return len(edit.lines) > 1 or edit.kind in (Kind.TYPE, Kind.FUNCTION)


def _spread(cases: Sequence[Case], count: int) -> tuple[list[Case], list[Case]]:
    """About so many cases from all over the list, and the rest."""
    step = len(cases) // count + 1
    return [*cases[::step]], [case for i, case in enumerate(cases) if i % step]


class _Search:
    def __init__(
        self, exercise: Exercise, passed: Sequence[Case], failed: Sequence[Case], trial: RunEdited
    ) -> None:
        self.exercise, self.trial, self.steps_left = exercise, trial, BUDGET
        self.room = min(exercise.max_steps, max(exercise.max_steps // 30, 10_000))  # for one case
        self.shown, self.passed = failed[0], {*map(id, passed)}
        # A requirement may ask for only part of a result, but "mends" has to mean all of it.
        names = by_requirement([*passed, *failed])
        self.strict = [replace(self.shown, any_form=False, requirement=name) for name in names]
        # In these two, a case that has ruled an edit out moves to the front.
        self.to_keep, others = _spread(passed, PASSED_SAMPLE)
        self.to_mend, more = _spread(failed[1:], FAILED_SAMPLE)
        self.rest = more + others

    def share_mended(self, edit: Edited, needs_all: bool) -> float | None:
        """It is 1 only if every case passes, and None if the first ran out of its steps."""
        ((_, first, is_right),) = self._tried([self.shown], edit)
        if not is_right or any(find_problem(self.exercise, c, first) for c in self.strict):
            return None if first.stopped == "loop" else 0
        edit = edit._replace(max_steps=min(self.exercise.max_steps, 6 * self.room))
        results, missed = {repr(first.value)}, 0
        for case, outcome, is_right in self._tried([*self.to_keep, *self.to_mend], edit):
            if is_right:
                results.add(repr(outcome.value))
            elif id(case) in self.passed:
                _to_front(self.to_keep, case)
                return 0
            elif needs_all or outcome.stopped:
                return 0
            else:
                missed += 1
        for case, _, is_right in () if missed else self._tried(self.rest, edit):
            if not is_right:
                _to_front(self.rest, case)
                if needs_all or id(case) in self.passed:
                    return 0
                missed = 1
                break
        if missed and len(results) == 1:
            return 0  # it may only have made the answer give one result
        return 1 - missed / (len(self.to_mend) + 2)

    def _tried(self, cases: Sequence[Case], edit: Edited) -> Iterator[tuple[Case, Outcome, bool]]:
        with closing(self.trial(cases, edit)) as outcomes:
            for case in cases:
                outcome, steps = next(outcomes, (Outcome(stopped="crash"), 0))
                self.steps_left -= steps + STEPS_PER_CALL + len(repr(outcome.value)) // 2
                if self.steps_left < -BUDGET // 4:
                    outcome = Outcome(stopped="time")
                yield case, outcome, not find_problem(self.exercise, case, outcome)


def _to_front(cases: list[Case], case: Case) -> None:
    cases.sort(key=lambda other: other is not case)
