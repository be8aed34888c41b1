"""The half of a check that decides. It never calls the learner's code itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from sudoku.checking.exercise import Case, Exercise, Problem, Verdict, cases_of
from sudoku.checking.explain import find_problem, weight
from sudoku.checking.jobs import JOBS, HelperLoan
from sudoku.checking.result import Advice, Block, Result, Shown
from sudoku.checking.subject import Reset, Standin, Subject
from sudoku.feedback.pointers import Failure, Feedback
from sudoku.running.outcome import Outcome, Profile
from sudoku.running.reach import function_of, is_stub

PARTIAL_SHARE = 0.5  # for right results without the technique

_Failure = tuple[Case, Outcome, Problem]


def judge(
    exercise: Exercise,
    subject: Subject,
    earlier: Sequence[Exercise] = (),
    seed: int = 0,
    later: Sequence[Exercise] = (),
) -> Result:
    """Mark one answer. A fault that an `earlier` exercise of its lesson paid for is not charged."""
    attempt = _Attempt(exercise, subject, earlier, seed)
    verdict = attempt.verdict()
    if verdict.status != "passed":
        lent, excuses = _with_helpers(_with_exercises(attempt), later)
        second = lent.verdict() if lent.standins else verdict
        if second.share >= verdict.share and second != verdict:
            broken = [_excuse(s.name) for s in lent.standins if s.name not in excuses]
            explained = chain(second.blocks, *broken[:1], *excuses.values())
            verdict = replace(second, blocks=tuple(explained))
    score = round(exercise.points * verdict.share, 2)
    score = int(score) if score == int(score) else score
    failure = verdict.failure
    said = failure.feedback(attempt.suspects) if failure else Feedback((), verdict.mistake)
    blocks = (*said.blocks, *verdict.blocks)
    result = Result(exercise.name, verdict.status, score, exercise.points, blocks, said.mistake)
    return replace(result, shown=verdict.shown, source=said.source, line=said.line)


def _can_be_lent(exercise: Exercise) -> bool:
    """In a student's edition, a model that no other exercise calls is only a stub."""
    function = function_of(exercise.standin)
    return not (function and is_stub(function))


def _with_exercises(attempt: "_Attempt") -> "_Attempt":
    """Lend a working version of each exercise that the answer calls and that does not pass."""
    broken = []
    for other in attempt.others:
        if other.exercise.name in attempt.profile.reaches and _can_be_lent(other.exercise):
            verdict = other.verdict()
            # Wrong code under another lesson's name has cost nothing here: it is a helper.
            is_helper = verdict.status == "failed" and not attempt.shares_lesson(other)
            if verdict.share < 1 and not is_helper:
                broken.append(other.exercise)
    if not broken:
        return attempt
    lent = replace(attempt, standins=broken)
    errors = [outcome.error for outcome in lent.outcomes if outcome.error.startswith("TypeError")]
    # Python names the function that was called with arguments which it does not take.
    fitting = [e for e in broken if not any(f"{e.standin.__name__}()" in text for text in errors)]
    return lent if fitting == broken else replace(attempt, standins=fitting)


def _with_helpers(
    attempt: "_Attempt", later: Sequence[Exercise]
) -> tuple["_Attempt", dict[str, tuple[Block, ...]]]:
    """Lend a working version of each helper whose fault has cost an earlier exercise its points."""
    exercises = {e.name: e for e in attempt.earlier if _can_be_lent(e)}
    excuses: dict[str, tuple[Block, ...]] = {}
    # An exercise that calls this one, or comes later, may be excused because of this one.
    peers = [
        other
        for other in attempt.others
        if attempt.shares_lesson(other)
        and other.exercise.name not in attempt.exercise.may_call
        and attempt.exercise.name not in other.profile.reaches
    ]
    witnesses = [replace(attempt, exercise=e, standins=(), diagnose=False) for e in later]
    settled = {attempt.exercise.name, *(standin.name for standin in attempt.standins)}
    settled |= {e.name for e in attempt.earlier if e.lesson == attempt.exercise.lesson}
    for helper in dict.fromkeys(attempt.profile.reaches):
        if helper in settled or helper.endswith("__") or attempt.share == 1:
            continue
        loans: list[Standin] = [exercises[helper]] if helper in exercises else []
        loans += [HelperLoan(helper, job) for job in JOBS]
        users = [_with_exercises(other) for other in peers if helper in other.profile.reaches]
        for loan in loans if any(user.share < 1 for user in users) else ():
            charged = _paid_for(loan, users, attempt)
            if charged and not any(_is_spoilt(other, loan) for other in witnesses):
                attempt = attempt.lending(loan)
                excuses[helper] = (
                    f"Your helper `{helper}` has a fault, which has already cost points in "
                    f"`{charged}`. One fault costs points only once, so the check used a working "
                    "helper in its place.",
                    Advice(f"Run `check({charged})` to see the fault."),
                )
                break
    return attempt, excuses


def _paid_for(loan: Standin, users: Sequence["_Attempt"], attempt: "_Attempt") -> str:
    """The first user of a helper that does better with this loan, if the loan does its job.

    It does when no user is any the worse for it, and one of them, or the attempt, earns more.
    """
    better, earns_more = [], False
    for user in users:
        lent = user.lending(loan)
        if not lent.may_improve_on(user) or lent.share < user.share or not lent.wrong <= user.wrong:
            return ""
        earns_more |= lent.share > user.share
        if lent.share > user.share or lent.wrong < user.wrong:
            better.append(user.exercise.name)
    is_shown = better and (earns_more or attempt.lending(loan).share > attempt.share)
    return better[0] if is_shown else ""


def _is_spoilt(other: "_Attempt", loan: Standin) -> bool:
    """True for a right answer that needs the helper as it is, which shows that it is sound."""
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
    diagnose: bool = True

    @cached_property
    def profile(self) -> Profile:
        return self.subject.profile(self.exercise, self.earlier)

    @property
    def cases(self) -> Sequence[Case]:
        return cases_of(self.exercise, self.seed)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return self._run("never")

    @cached_property
    def wrong(self) -> set[int]:
        """The numbers of the cases that were failed, or never reached."""
        failed = {id(case) for case, *_ in self._failures(self.outcomes)}
        return {i for i, c in enumerate(self.cases) if id(c) in failed or i >= len(self.outcomes)}

    @cached_property
    def share(self) -> float:
        quick = self.profile.kind == "written" and self.wrong
        return 0 if quick else self.verdict().share

    def may_improve_on(self, other: "_Attempt") -> bool:
        """A few calls, which rule out most loans: cases that it passed, or else failed."""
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
            _Attempt(other, self.subject, self.earlier[:i], self.seed, diagnose=False)
            for i, other in enumerate(self.earlier if self.profile.reaches else ())
        ]

    @property
    def suspects(self) -> set[str]:
        """The functions that feedback may blame: none that passes a check of its own."""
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
        failures = self._failures(outcomes)
        if not failures:
            return self._review_techniques()
        return self._explain(failures, outcomes) if self.diagnose else Verdict("failed", 0, ())

    def _run(self, reset: Reset) -> list[Outcome]:
        calls = [case.args for case in self.cases]
        outcomes = self.subject.run(self.exercise, calls, self.standins, reset)[: len(calls)]
        if len(outcomes) < len(calls) and (not outcomes or outcomes[-1].returned):
            outcomes.append(Outcome(stopped="crash"))  # a case that was never run is not passed
        return outcomes

    def _failures(self, outcomes: Sequence[Outcome]) -> list[_Failure]:
        return [
            (case, outcome, problem)
            for case, outcome in zip(self.cases, outcomes, strict=False)
            if not (self.exercise.grade and outcome.returned)
            and (problem := find_problem(self.exercise, case, outcome))
        ]

    def _explain(self, failures: list[_Failure], outcomes: Sequence[Outcome]) -> Verdict:
        case, outcome, problem = min(failures, key=lambda f: (not f[1].borrowed, weight(f[0])))
        if keeps_state := self._is_right_when_reset(case, outcomes):
            kept = " or ".join(f"`{variable}`" for variable in self.profile.state)
            advice = (
                "Your function is right on its first call, but it keeps values from earlier calls. "
                f"Look at {kept}: a variable made outside the function, or as a default argument, "
                "is made only once."
            )
            problem = replace(problem, advice=advice, mistake="keeps state between calls")
        run = self.exercise, self.subject, self.standins, self.seed, outcomes, self.profile.state
        failure = Failure(*run, case, outcome, problem, keeps_state or bool(outcome.borrowed))
        shown = Shown([other is case for other in self.cases].index(True))
        return Verdict("failed", 0, (), problem.mistake, shown, failure)

    def _is_right_when_reset(self, failed: Case, outcomes: Sequence[Outcome]) -> bool:
        if not self.profile.state or outcomes[-1].stopped or outcomes[-1].borrowed:
            return False
        resets: tuple[Reset, ...] = "restore", "empty"
        for reset in resets:
            # Most such variables are constants, and one call is enough to show it.
            alone = self.subject.run(self.exercise, [failed.args], self.standins, reset)
            mended = alone and not find_problem(self.exercise, failed, alone[0])
            if mended and not self._failures(self._run(reset)):
                return True
        return False

    def _review_techniques(self) -> Verdict:
        count = len(self.cases)
        right = f"Right on all {count} cases" if count > 1 else "That is right"
        missed, reasons, tips = [], [], []
        for i, technique in enumerate(self.exercise.techniques):
            data = technique.measure and self.subject.measure(self.exercise, i, self.standins)
            reason = technique.review(data, self.profile)
            if reason and technique.required:
                missed.append(technique.name)
                reasons.append(reason)
            elif reason:
                tips.append(f"A tip: {reason}")
        if missed:
            first = f"{right}, but not in the way that the exercise asks for."
            return Verdict("partial", PARTIAL_SHARE, (first, *reasons, *tips), missed[0])
        return Verdict("passed", 1, (f"{right}.", *tips))


def _unwritten(name: str, kind: str) -> Verdict:
    """The verdict on an answer that there is no point in calling."""
    if kind == "stub":
        words = f"Write your code, run its cell, then check again. Stuck? Run `hint({name!r})`."
        return Verdict("not_attempted", 0, ("This exercise has not been answered.", Advice(words)))
    if kind == "missing":
        return Verdict("not_attempted", 0, (f"Nothing named `{name}` has been defined.",))
    if kind == "borrowed":
        words = f"This `{name}` is the package's own, not yours, so it earns no points."
        again = "If an import has replaced your version, run the cell with your code in it again."
        return Verdict("failed", 0, (words, Advice(again)), "uses the package's answer")
    words = f"`{name}` is not a function at the moment. Did a later cell reuse the name?"
    return Verdict("failed", 0, (words,))
