"""Mark an answer, and choose what to say of a failed case: what happened, and one pointer."""

import re
from collections.abc import Collection, Generator, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sudoku.checking.exercise import Case, Exercise, Mistake, Problem, cases_of
from sudoku.checking.explain import CHANGES, show, weight
from sudoku.checking.marking import Failure, misses_in, run_cases, settle
from sudoku.checking.result import Block, Code, Result
from sudoku.checking.subject import Reset, Standin
from sudoku.feedback.edits import ADDS_A_LINE
from sudoku.feedback.evidence import Evidence, Listing
from sudoku.feedback.known import recognise
from sudoku.feedback.patterns import odd_item, pattern_in
from sudoku.feedback.repair import Repair, find_repairs
from sudoku.feedback.subject import Watchable
from sudoku.geometry import Position
from sudoku.running.editing import Edited
from sudoku.running.outcome import Outcome, freeze
from sudoku.running.stops import TOO_LONG

ENOUGH = 0.4  # of the failed cases: an edit that mends fewer is too often right by chance
SMALL = 20  # the weight of an ordinary case that is easy to follow


def mark_with_feedback(
    exercise: Exercise,
    subject: Watchable,
    earlier: Sequence[Exercise] = (),
    seed: int = 0,
    later: Sequence[Exercise] = (),
) -> Result:
    """`earlier` and `later` are the exercises around this one, so that one fault costs once."""
    verdict = settle(exercise, subject, earlier, seed, later)
    score = round(exercise.points * verdict.share, 2)
    score = int(score) if score == int(score) else score
    result = Result(exercise.name, verdict.status, score, exercise.points, verdict.blocks)
    result = replace(result, mistake=verdict.mistake, shown=verdict.shown)
    if not verdict.failure:
        return result
    standins = verdict.shown.standins
    return _Diagnosis(exercise, subject, standins, seed, verdict.failure).added_to(result)


class _Pointer(NamedTuple):
    """Words about some lines of the learner's. The first is the likeliest to be at fault."""

    name: str
    words: str
    places: tuple[tuple[Listing, int], ...] = ()
    blames: bool = False  # it calls the line faulty
    is_a_slip: bool = False
    says_little: bool = False  # a known mistake's question is worth more than its words


class _Diagnosis:
    """The feedback on one failed answer. It is about the simplest case that was failed."""

    def __init__(
        self,
        exercise: Exercise,
        subject: Watchable,
        standins: Sequence[Standin],
        seed: int,
        failure: Failure,
    ) -> None:
        self.exercise, self.subject, self.standins, self.seed = exercise, subject, standins, seed
        self.failure, self.outcomes = failure, failure.outcomes
        self.cases = cases_of(exercise, seed)
        misses = [miss for miss in failure.misses if miss.outcome.borrowed] or failure.misses
        self.case, self.outcome, self.problem = min(misses, key=lambda miss: _effort(miss.case))

    def added_to(self, result: Result) -> Result:
        """The result with the feedback before its own blocks, and the line that is pointed at."""
        number = next(i for i, case in enumerate(self.cases) if case is self.case)
        result = replace(result, shown=result.shown._replace(case=number))
        if self._is_right_when_reset():
            return self._advised(result, _keeps_state(self.problem, self.failure.state))
        if self.outcome.borrowed or self.outcome.stopped not in ("", "recursion", *TOO_LONG):
            return self._advised(result, self.problem)
        suspects = self.failure.suspects()
        known = recognise(self.exercise, self.seed, self.outcomes)
        evidence = self._observe(suspects, unread=bool(self.case.marks and not known))
        cause = self._cause(evidence, suspects, bool(known))
        raised = evidence.first("exception")
        seen, name = self._behaviour(known, evidence, cause)
        name = (cause.is_a_slip and cause.name) or name or (raised and raised.name) or cause.name
        unread = () if known or cause.is_a_slip or raised else self._overlooked(evidence.unread)
        name = name or ("cells are never read" if unread else "")
        what, *board = show(self.exercise, self.case, self.problem, unread)

        # The line at which a run was stopped is arbitrary, so any other replaces it.
        ended = self.outcome.line if self.outcome.error or not cause.places else ""
        raised_at = (evidence.place_of(raised),) if raised and raised.line else ()
        if raised and raised.name and cause.places:
            seen = ""  # the exception and the line say enough
        quotes = "" if ended and cause.places == raised_at else quote_lines(cause.places)
        reason = raised.words if raised else ""
        if ended and self.outcome.stopped in TOO_LONG:
            reason = "It had reached that line by then, which may not be the faulty one."
        words = "" if known and cause.says_little else cause.words
        blocks = what, Code(ended), reason, *board, seen, Code(quotes), words
        said = without_empty([*blocks, *result.blocks])
        result = replace(result, blocks=said, mistake=name or self.problem.mistake)
        if not (places := cause.places or raised_at):
            return result
        listing, line = places[0]
        return replace(result, line=line, source=listing.cell, blames=cause.blames)

    def _cause(self, evidence: Evidence, suspects: Collection[str], is_known: bool) -> _Pointer:
        """The surest of a slip, a repair, and what the run itself showed."""
        repairs = self._repairs(evidence, suspects)
        mended = {(repair.function, line) for repair in repairs for line in repair.edit.lines}
        for slip in (remark for remark in evidence.remarks if remark.kind == "slip"):
            # If an edit elsewhere mends the case with the slip still there, it had no effect.
            if not mended or (slip.function, slip.line) in mended:
                place = evidence.place_of(slip)
                return _Pointer(slip.name, slip.words, (place,), blames=True, is_a_slip=True)
        # A known mistake explains every case, so an edit that mends only some is no better.
        if repairs and repairs[0].mends >= (1 if is_known else ENOUGH):
            return _repaired(evidence, repairs)
        is_a_change = self.problem.mistake in CHANGES
        seen = evidence.first("change" if is_a_change else "decision")
        if self.problem.about == "effect" and not is_a_change:
            seen = None  # what was returned cannot explain it
        places = (evidence.place_of(seen),) if seen else ()
        if seen and seen.tag != "place":
            return _Pointer(seen.name, seen.words, places)
        weak = (evidence.first("unused") or seen) if self.outcome.returned else None
        return (
            _Pointer(weak.name, weak.words, places, says_little=True) if weak else _Pointer("", "")
        )

    def _advised(self, result: Result, problem: Problem) -> Result:
        """For a problem whose own advice says enough."""
        what, *board = show(self.exercise, self.case, problem)
        line, source = self._where_state_is_made() if self.outcome.returned else (None, "")
        made = _numbered(source, line) if line else ""
        blocks = what, Code(self.outcome.line), *board, Code(made), problem.advice
        said = without_empty([*blocks, *result.blocks])
        return replace(
            result,
            blocks=said,
            mistake=problem.mistake,
            line=line,
            source=source,
            blames=bool(line),
        )

    def _is_right_when_reset(self) -> bool:
        """True if every case passes when the variables that outlive a call are reset before it."""
        if not self.failure.state or self.outcomes[-1].stopped or self.outcomes[-1].borrowed:
            return False

        def passes(cases: Sequence[Case], reset: Reset) -> bool:
            outcomes = run_cases(self.exercise, cases, self.subject, self.standins, reset)
            return not misses_in(self.exercise, cases, outcomes)

        # Most such variables are constants, and one call is enough to show it.
        resets: tuple[Reset, ...] = "restore", "empty"
        return any(passes([self.case], reset) and passes(self.cases, reset) for reset in resets)

    def _overlooked(self, unread: Sequence[Position]) -> Sequence[Position]:
        """The unread cells, if the case depends on one. A right answer may skip cells too."""
        return unread if self.case.expected is not True and {*self.case.marks} & {*unread} else ()

    def _observe(self, suspects: Collection[str] = (), unread: bool = False) -> Evidence:
        # Whatever goes wrong in a diagnosis, the learner still gets the mark and the failing case.
        with suppress(Exception):
            if self.outcome.stopped not in ("time", "clock"):  # it would be as slow again
                odd = odd_item(self.outcome.value, freeze(self.case.expected))
                args = self.case.args
                seen = self.subject.observe(self.exercise, args, self.standins, unread, odd)
                own = [listing.name in suspects for listing in seen.listings]
                remarks = (r for r in seen.remarks if own[r.function] or r.kind == "exception")
                if self.problem.about == "effect":  # a dropped result cannot explain that
                    remarks = (r for r in remarks if r.tag not in ("dropped_call", "dropped_value"))
                if isinstance(self.exercise.blank, str):  # then a cell is rightly of either type
                    remarks = (r for r in remarks if r.tag != "types")
                return seen._replace(remarks=tuple(remarks))
        return Evidence()

    def _where_state_is_made(self) -> tuple[int | None, str]:
        """The line that makes a variable which outlives a call, and the text of its cell."""
        names = "|".join(re.escape(name.rpartition(".")[2]) for name in self.failure.state)
        margin = " *" if any("." in name for name in self.failure.state) else ""  # in a class
        setting = re.compile(rf"^{margin}(.*\bdef .*\b)?({names}) *(:.*)?=", re.MULTILINE)
        for listing in self._observe().listings:
            if made := setting.search(listing.cell):
                return listing.cell.count("\n", 0, made.start()) + 1, listing.cell
        return None, ""

    def _repairs(self, evidence: Evidence, suspects: Collection[str]) -> list[Repair]:
        raised = evidence.first("exception")
        is_explained = raised and raised.tag == "undefined_name"
        with suppress(Exception):
            if self.subject.find_lines and not is_explained and not self.exercise.grade:
                right = {*map(id, self.cases[: len(self.outcomes)])}
                right -= {id(miss.case) for miss in self.failure.misses}
                passed = [case for case in self.cases if id(case) in right]
                failed = [case for case in self.cases if id(case) not in right]
                failed.sort(key=lambda case: case is not self.case)
                return find_repairs(self.exercise, passed, failed, evidence, suspects, self._trial)
        return []

    def _trial(
        self, cases: Sequence[Case], edit: Edited
    ) -> Generator[tuple[Outcome, int], None, None]:
        calls = [case.args for case in cases]
        return self.subject.try_edit(self.exercise, calls, self.standins, edit)

    def _behaviour(
        self, known: Mistake | None, evidence: Evidence, cause: _Pointer
    ) -> tuple[str, str]:
        """What the answer does over all the cases, and a name for it."""
        has_cause = bool(cause.places) and not cause.says_little
        if known and known.sign is None:
            return known.message, known.name
        if known:
            code = "\n".join(listing.source for listing in evidence.listings if listing.ran)
            agrees = not code or re.search(known.sign or "", code)
            words = known.message if agrees and not has_cause else _first_sentence(known.message)
            return words, known.name if agrees else ""
        if not self.problem.mistake and (pattern := pattern_in(self.cases, self.outcomes)):
            return _first_sentence(pattern.words) if has_cause else pattern.words, pattern.name
        is_the_same = bool(cause.name) and cause.name == self.problem.mistake
        if cause.places and (self.outcome.stopped or is_the_same):
            return "", self.problem.mistake
        if cause.is_a_slip or (cause.places and self.problem.about == "no_result"):
            return "", ""
        advice = self.problem.advice
        return _first_sentence(advice) if has_cause else advice, self.problem.mistake


def _effort(case: Case) -> int:
    """An empty list runs no loop, so a small ordinary case tells more."""
    is_empty = any(isinstance(arg, Sized) and not len(arg) for arg in case.args)
    return weight(case) + (SMALL if is_empty and case.weight is None else 0)


def _keeps_state(problem: Problem, variables: Sequence[str]) -> Problem:
    kept = " or ".join(f"`{variable}`" for variable in variables)
    advice = (
        "Your function is right on its first call, but it keeps values from earlier calls. "
        f"Look at {kept}: a variable made outside the function, or as a default argument, "
        "is made only once."
    )
    return replace(problem, advice=advice, mistake="keeps state between calls")


def _first_sentence(words: str) -> str:
    return re.split(r"(?<=\.) (?=[A-Z`(])", words)[0]


def without_empty(blocks: Sequence[Block]) -> tuple[Block, ...]:
    return tuple(block for block in blocks if block not in ("", Code("")))


def _numbered(source: str, line: int) -> str:
    text = "".join(source.split("\n")[line - 1 : line]).strip()[:200]
    return f"{text}    # line {line}"


def quote_lines(places: Sequence[tuple[Listing, int]]) -> str:
    def quote(listing: Listing, line: int) -> str:
        name = re.search(r"\bdef (\w+)", listing.source)
        return _numbered(listing.source, line) + (f", in {name[1]}" if name else "")

    return "\n".join(quote(*place) for place in sorted(places[:4]))


def _repaired(evidence: Evidence, repairs: Sequence[Repair]) -> _Pointer:
    """Quote the lines where the best edits are. With several, none is called the faulty one."""
    first, is_whole = repairs[0].edit, repairs[0].mends == 1
    best = [repair for repair in repairs if repair.mends == repairs[0].mends]
    found = dict.fromkeys((evidence.listings[r.function], n) for r in best for n in r.edit.lines)
    line, start = f"line {first.lines[0]}", ""
    where = f"after {line}" if first.kind in ADDS_A_LINE else f"to {line}"
    if len(found) > len(first.lines):
        where, start = "to one of these lines", f" Start with {line}."
    elif len(found) > 1:
        where = "to these lines"
    effect = "every case." if is_whole else "this case. There may be other faults."
    words = f"A small change {where} would mend {effect}{start} {first.question}"
    return _Pointer(first.kind.value, words, tuple(found), blames=True)
