"""Settle an answer's mark from what a `Subject` reports. No learner's code is called here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sudoku.checking.exercise import Case, Exercise, Problem, Technique, Verdict, cases_of
from sudoku.checking.explain import BORROWED, CHANGES, find_problem
from sudoku.checking.jobs import JOBS, HelperLoan
from sudoku.checking.result import Advice, Block, Status
from sudoku.checking.rubric import Findings, by_requirement, earned
from sudoku.checking.subject import DRIVE_FAILED, Reset, Standin, Subject
from sudoku.errors import ExerciseFault
from sudoku.running.outcome import Outcome, Profile
from sudoku.running.reach import function_of, is_stub


class Miss(NamedTuple):
    """A case that an answer got wrong."""

    case: Case
    outcome: Outcome
    problem: Problem


@dataclass(frozen=True)
class Failure:
    """What a wrong answer did. Two are equal when every call ended in the same way."""

    outcomes: Sequence[Outcome]
    misses: Sequence[Miss] = field(compare=False)
    state: Sequence[str]  # the variables that it uses which outlive a call
    # Gives the functions that may be at fault. It is a function because it runs more checks.
    suspects: Callable[[], set[str]] = field(compare=False)


def settle(
    exercise: Exercise,
    subject: Subject,
    earlier: Sequence[Exercise] = (),
    seed: int = 0,
    later: Sequence[Exercise] = (),
) -> Verdict:
    """Decide one answer's mark. A fault that has cost an `earlier` exercise is not charged again.

    An answer that does not pass is tried again, with stand-ins for the faulty code that it calls.
    """
    attempt = _Attempt(exercise, subject, earlier, seed)
    verdict = attempt.verdict()
    if verdict.status == "passed":
        return verdict
    lent, excuses = _with_helpers(_with_exercises(attempt), later)
    second = lent.verdict() if lent.standins else verdict
    if _rank(second) < _rank(verdict) or second == verdict:
        return verdict
    broken = [_excuse(s.name) for s in lent.standins if s.name not in excuses]
    return replace(second, blocks=tuple(chain(second.blocks, *broken[:1], *excuses.values())))


def _rank(verdict: Verdict) -> tuple[float, bool]:
    return verdict.share, verdict.status != "failed"


def _was_quick(exercise: Exercise, outcome: Outcome) -> bool:
    """False if the call was stopped only after seconds, as the next one might be."""
    if outcome.stopped in ("loop", "printing"):
        return exercise.max_steps <= Exercise.max_steps
    return outcome.stopped not in ("time", "clock", "crash") and not outcome.borrowed


def _has_the_right_result(exercise: Exercise, miss: Miss) -> bool:
    """True if its only fault is that it changed an argument."""
    unchanged = replace(miss.outcome, changed_args=None)
    return miss.problem.mistake in CHANGES and not find_problem(exercise, miss.case, unchanged)


def run_cases(
    exercise: Exercise,
    cases: Sequence[Case],
    subject: Subject,
    standins: Sequence[Standin],
    reset: Reset = "never",
) -> list[Outcome]:
    """An outcome for each case, up to the first call that had to be stopped."""
    outcomes = subject.run(exercise, [case.args for case in cases], standins, reset)[: len(cases)]
    if exercise.place and outcomes and outcomes[-1].stopped == DRIVE_FAILED:
        raise ExerciseFault(f"{outcomes[-1].error}. {outcomes[-1].line}")
    if len(outcomes) < len(cases) and (not outcomes or outcomes[-1].returned):
        outcomes.append(Outcome(stopped="crash"))  # a case that was never run is not passed
    return outcomes


def misses_in(exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> list[Miss]:
    """The wrong outcomes. An exercise with `grade` marks returned values itself."""
    return [
        Miss(case, outcome, problem)
        for case, outcome in zip(cases, outcomes, strict=False)
        if not (exercise.grade and outcome.returned)
        and (problem := find_problem(exercise, case, outcome))
    ]


def _can_be_lent(exercise: Exercise) -> bool:
    """False where a student's edition has replaced the model answer with a stub."""
    function = function_of(exercise.standin)
    return not (function and is_stub(function))


def _with_exercises(attempt: "_Attempt") -> "_Attempt":
    """Lend a working version of each exercise that the answer calls and that does not pass."""
    broken = []
    for other in attempt.others:
        if other.exercise.name in attempt.profile.reaches and _can_be_lent(other.exercise):
            is_lent = {
                "passed": False,
                "partial": True,
                # A wrong answer from another lesson has lost no points in this one. It is left to
                # `_with_helpers`, which charges its fault once.
                "failed": attempt.shares_lesson(other),
                "not_attempted": attempt.exercise.scheme.lend_unattempted,
            }
            if is_lent[other.status]:
                broken.append(other.exercise)
    if not broken:
        return attempt
    lent = replace(attempt, standins=broken)
    errors = [outcome.error for outcome in lent.outcomes if outcome.error.startswith("TypeError")]
    # The learner's version may take other arguments than the stand-in. The TypeError then names
    # the stand-in, and that one is not lent.
    fitting = [e for e in broken if not any(f"{e.standin.__name__}()" in text for text in errors)]
    return lent if fitting == broken else replace(attempt, standins=fitting)


def _with_helpers(
    attempt: "_Attempt", later: Sequence[Exercise]
) -> tuple["_Attempt", dict[str, tuple[Block, ...]]]:
    """Lend a working version of each helper whose fault has cost an earlier exercise its points."""
    exercises = {e.name: e for e in attempt.earlier if _can_be_lent(e)}
    excuses: dict[str, tuple[Block, ...]] = {}
    # Leave out the exercises that come later or call this one. They may be excused because of
    # this one, and then neither would be charged for the fault.
    peers = [
        other
        for other in attempt.others
        if attempt.shares_lesson(other)
        and other.exercise.name not in attempt.exercise.may_call
        and attempt.exercise.name not in other.profile.reaches
    ]
    witnesses = [replace(attempt, exercise=e, standins=()) for e in later]
    settled = {attempt.exercise.name, *(standin.name for standin in attempt.standins)}
    settled |= {e.name for e in attempt.earlier if e.lesson == attempt.exercise.lesson}
    for helper in dict.fromkeys(attempt.profile.reaches):
        if helper in settled or helper.endswith("__") or attempt.status == "passed":
            continue
        loans: list[Standin] = [exercises[helper]] if helper in exercises else []
        loans += [HelperLoan(helper, job) for job in JOBS]
        users = [_with_exercises(other) for other in peers if helper in other.profile.reaches]
        chosen = None
        for loan in loans if any(user.status != "passed" for user in users) else ():
            charged = _exercise_improved_by(loan, users, attempt)
            if charged and not any(_is_broken_by(other, loan) for other in witnesses):
                lent = attempt.lending(loan)
                # Several jobs may suit the earlier exercise, and only one of them this one.
                if not chosen or lent.status == "passed":
                    chosen = lent, charged
                if lent.status == "passed":
                    break
        if chosen:
            attempt, charged = chosen
            excuses[helper] = (
                f"Your helper `{helper}` has a fault, which has already cost points in "
                f"`{charged}`. One fault costs points only once, so the check used a working "
                "helper in its place.",
                Advice(f"Run `check({charged})` to see the fault."),
            )
    return attempt, excuses


def _exercise_improved_by(loan: Standin, users: Sequence["_Attempt"], attempt: "_Attempt") -> str:
    """Name an earlier exercise that improves when this helper is replaced, or give "".

    `users` are the earlier answers that call the helper. The loan is taken to do the helper's job
    only if none of them gets worse, and one of them or this `attempt` earns more.
    """
    better, earns_more = [], False
    for user in users:
        lent = user.lending(loan)
        if not lent.may_improve_on(user):
            return ""
        if lent.standing < user.standing or not lent.wrong <= user.wrong:
            return ""
        earns_more |= lent.standing > user.standing
        if lent.standing > user.standing or lent.wrong < user.wrong:
            better.append(user.exercise.name)
    is_shown = better and (earns_more or attempt.lending(loan).standing > attempt.standing)
    return better[0] if is_shown else ""


def _is_broken_by(other: "_Attempt", loan: Standin) -> bool:
    """True if a right answer fails with this loan. The learner's own helper is then sound."""
    return (
        loan.name in other.profile.reaches and not other.wrong and bool(other.lending(loan).wrong)
    )


def _excuse(name: str) -> tuple[Block, ...]:
    return (
        f"This answer calls your `{name}`, which did not pass, so the check used a working "
        "one in its place. One fault costs points only once.",
        Advice(f"Run `check({name})` to see the fault."),
    )


@dataclass(frozen=True)
class _Attempt:
    """One answer, tried with some stand-ins or with none."""

    exercise: Exercise
    subject: Subject
    earlier: Sequence[Exercise]
    seed: int
    standins: Sequence[Standin] = ()

    @cached_property
    def profile(self) -> Profile:
        return self.subject.profile(self.exercise, self.earlier)

    @property
    def cases(self) -> Sequence[Case]:
        return cases_of(self.exercise, self.seed)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return run_cases(self.exercise, self.cases, self.subject, self.standins)

    @cached_property
    def misses(self) -> list[Miss]:
        return misses_in(self.exercise, self.cases, self.outcomes)

    @cached_property
    def wrong(self) -> set[int]:
        """The numbers of the cases that were failed, or never reached."""
        failed = {id(miss.case) for miss in self.misses}
        return {i for i, c in enumerate(self.cases) if id(c) in failed or i >= len(self.outcomes)}

    @cached_property
    def status(self) -> Status:
        """Quicker than a verdict, since a wrong answer's part marks are not worked out."""
        has_failed = self.profile.kind == "written" and self.wrong
        return "failed" if has_failed else self.verdict().status

    @property
    def standing(self) -> int:
        """Loans are judged by this and not by points, so that no scheme changes what is lent."""
        return {"passed": 2, "partial": 1}.get(self.status, 0)

    @cached_property
    def findings(self) -> Findings:
        """After a call that had to be stopped, the other requirements are still tried."""
        exercise, last = self.exercise, self.outcomes[-1]
        changes, met, missed = False, {}, []
        for name, numbers in by_requirement(self.cases).items():
            cases = [self.cases[i] for i in numbers]
            outcomes = [self.outcomes[i] for i in numbers if i < len(self.outcomes)]
            rest = cases[len(outcomes) :]
            if rest and _was_quick(exercise, last) and all(o.returned for o in outcomes):
                outcomes += run_cases(exercise, rest, self.subject, self.standins)
                last = outcomes[-1]
            known = [miss for miss in self.misses if miss.case.requirement == name]
            misses = misses_in(exercise, cases, outcomes) if rest else known
            changes |= any(miss.problem.mistake in CHANGES for miss in misses)
            if not all(_has_the_right_result(exercise, miss) for miss in misses):
                missed.append(name)
            elif len(outcomes) == len(cases):
                met[name] = outcomes
        return Findings({} if last.borrowed else met, missed, changes)

    def may_improve_on(self, other: "_Attempt") -> bool:
        """Rule out most loans with a few calls, before every case is run.

        A sample of the cases that `other` passed must still pass. If it passed none, then at least
        one of the sample must pass now.
        """
        passed = [case for i, case in enumerate(self.cases) if i not in other.wrong]
        cases = passed or self.cases
        cases = [*cases[:: len(cases) // 3 + 1], cases[-1]]
        outcomes = self.subject.run(self.exercise, [c.args for c in cases], self.standins, "never")
        right = [not find_problem(self.exercise, *p) for p in zip(cases, outcomes, strict=False)]
        return all(right) if passed else any(right)

    def lending(self, standin: Standin) -> "_Attempt":
        return replace(self, standins=[*self.standins, standin])

    @cached_property
    def others(self) -> list["_Attempt"]:
        """An attempt at each earlier exercise, if this answer calls anything of the learner's."""
        return [
            _Attempt(other, self.subject, self.earlier[:i], self.seed)
            for i, other in enumerate(self.earlier if self.profile.reaches else ())
        ]

    def suspects(self) -> set[str]:
        """The answer, its helpers, and the earlier exercises that it calls which are wrong."""
        wrong = [o for o in self.others if o.exercise.name in self.profile.reaches and o.wrong]
        return {name for attempt in (self, *wrong) for name in attempt.profile.sources}

    def shares_lesson(self, other: "_Attempt") -> bool:
        return other.exercise.lesson == self.exercise.lesson

    def verdict(self) -> Verdict:
        verdict = self._verdict()
        return replace(verdict, shown=verdict.shown._replace(standins=tuple(self.standins)))

    def _verdict(self) -> Verdict:
        if self.profile.kind != "written":
            return _unwritten(self.exercise.name, self.profile.kind)
        outcomes = self.outcomes
        if self.exercise.grade and all(outcome.returned for outcome in outcomes):
            return self.exercise.grade(self.cases, outcomes)
        remarks = self._review_techniques() if self.findings.met else []
        lacking = [technique for technique, _ in remarks if technique.required]
        share, checklist = earned(self.exercise, self.cases, self.findings, lacking)
        if self.misses:
            failure = Failure(outcomes, self.misses, self.profile.state, self.suspects)
            lost = self.exercise.scheme.technique if share and lacking else 0
            why = [f"The technique was not seen, which costs {lost:.0%} of the points earned."]
            return Verdict("failed", share, (*checklist, *(why if lost else ())), failure=failure)
        count = len(self.cases)
        right = f"Right on all {count} cases" if count > 1 else "That is right"
        tips = [f"A tip: {words}" for technique, words in remarks if not technique.required]
        if not lacking:
            return Verdict("passed", 1, (f"{right}.", *tips))
        first = f"{right}, but not in the way that the exercise asks for."
        reasons = [words for technique, words in remarks if technique.required]
        return Verdict("partial", share, (first, *reasons, *tips, *checklist), lacking[0].name)

    def _review_techniques(self) -> list[tuple[Technique, str]]:
        """Each that falls short, and how."""
        remarks = []
        for i, technique in enumerate(self.exercise.techniques):
            if technique.measure and not _was_quick(self.exercise, self.outcomes[-1]):
                remarks.append((technique, ""))  # it would be as slow again
            elif technique.required or not self.misses:
                data = technique.measure and self.subject.measure(self.exercise, i, self.standins)
                if words := technique.review(data, self.profile):
                    remarks.append((technique, words))
        return remarks


def _unwritten(name: str, kind: str) -> Verdict:
    """The verdict on an answer that there is no point in calling."""
    if kind == "stub":
        words = f"Write your code, run its cell, then check again. Stuck? Run `hint({name!r})`."
        return Verdict("not_attempted", 0, ("This exercise has not been answered.", Advice(words)))
    if kind == "missing":
        words = f"Nothing named `{name}` has been defined."
        where = [Advice("Is its `def` inside the class, and indented?")] if "." in name else []
        return Verdict("not_attempted", 0, (words, *where))
    if kind == "borrowed":
        words = f"This `{name}` is the package's own, not yours, so it earns no points."
        again = "If an import has replaced your version, run the cell with your code in it again."
        return Verdict("failed", 0, (words, Advice(again)), BORROWED)
    words = f"`{name}` is not a function at the moment. Did a later cell reuse the name?"
    return Verdict("failed", 0, (words,))
