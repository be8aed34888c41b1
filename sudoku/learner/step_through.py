"""`step_through`: choose the call to watch, record it, and say where to start looking."""

import inspect
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from sudoku.checking.exercise import Exercise, cases_of
from sudoku.checking.explain import call_text, weight
from sudoku.checking.result import Note, Result
from sudoku.errors import SudokuError
from sudoku.feedback.subject import LocalSubject
from sudoku.geometry import BLANK, Position
from sudoku.learner.lookup import callers_names, exercises_named, learners_course, subject_for
from sudoku.running.kernel import only_shows
from sudoku.running.reach import first_stub, is_stub, learners_function, look_up, reach
from sudoku.running.state import Snapshot
from sudoku.running.stops import what_happened
from sudoku.running.tracing import Trace, record
from sudoku.running.variables import text_of

if TYPE_CHECKING:
    from sudoku.display.widgets.stepper import Stepper


@only_shows
def step_through(answer: Any, *args: Any, seed: int = 0) -> "Stepper | Note":
    """Watch your own code run, one line at a time, forwards and backwards.

    `step_through(is_full)` makes the call that `check(is_full)` shows. `step_through(f, board)`
    calls any function of yours with the arguments that you give. It works on copies of them.
    """
    if not callable(answer) and not isinstance(answer, str):
        raise SudokuError(
            f"That is a value of type {type(answer).__name__}. Give the function itself, and then "
            "its arguments: step_through(is_full, board), not step_through(is_full(board))."
        )
    course, names = learners_course(), callers_names()
    name, subject = subject_for(course, answer, names)
    is_set = any(name in (e.name, e.name.partition(".")[0]) for e in course.exercises)
    if args or inspect.ismethod(answer) or not is_set:
        function = look_up(subject.names, name) if isinstance(answer, str) else answer
        if function is None:
            raise SudokuError(f"Nothing named {name!r} has been defined. Run its cell first.")
        return _own_call(name, function, args, subject)
    results = {}
    for exercise in exercises_named(course, name, names):
        results[exercise] = course.mark(exercise, subject, seed)
        if results[exercise].status == "failed":  # only the first failure is shown
            break
    order = "failed", "partial", "passed", "not_attempted"
    worst = min(results, key=lambda exercise: order.index(results[exercise].status))
    return _checks_call(worst, results[worst], subject, seed)


def _checks_call(
    exercise: Exercise, result: Result, subject: LocalSubject, seed: int
) -> "Stepper | Note":
    answer = learners_function(look_up(subject.names, exercise.name))
    if answer is None or is_stub(answer):
        return Note(f"Nothing to step through in {exercise.name} yet", result.blocks)
    cases, (place, standins) = cases_of(exercise, seed), result.shown
    failed = place is not None
    if place is None:
        place = sorted(range(len(cases)), key=lambda i: weight(cases[i]))[len(cases) // 2]
        call = cases[place].call or call_text(exercise, cases[place])
        verdict = (
            "Yours is right on every case." if result else "Run `check` to see what is left to do."
        )
        story = f"This is `{call}`, one of the calls that the check makes. {verdict}"
    else:
        story = str(result.blocks[0])
    # A function that remembers earlier calls fails only after them.
    calls = [case.args for case in cases[0 if failed else place : place + 1]]
    trace = subject.record(exercise, calls, standins)
    if standins:
        lent = " and ".join(f"`{standin.name}`" for standin in standins)
        story += f" As in the check, a working {lent} is used in place of yours."
    opening = _opening(trace, result if failed else None)
    marks = cases[place].marks if failed else ()
    return _shown(exercise.name, trace, story, opening, marks, exercise.blank)


def _own_call(
    name: str, function: Any, args: tuple[Any, ...], subject: LocalSubject
) -> "Stepper | Note":
    if inspect.ismethod(function):  # so that its object is copied too
        function, args = function.__func__, (function.__self__, *args)
    is_class = isinstance(function, type)
    code = learners_function(function.__init__ if is_class else function)
    if code is None:
        raise SudokuError(
            f"step_through shows your own functions, and {name or 'this'} is not one of them."
        )
    if is_stub(code):
        return Note(
            f"Nothing to step through in {name} yet", ("Write your code, and run its cell.",)
        )
    try:
        inspect.signature(function).bind(*args)
    except TypeError as error:
        wanted = ", ".join([name, *inspect.signature(function).parameters])
        raise SudokuError(
            f"Give the arguments after the name: step_through({wanted}). Python says: {error}."
        ) from None
    try:
        deepcopy(args)
    except TypeError as error:
        raise SudokuError(
            f"step_through works on copies of the arguments, but Python {error}."
        ) from None
    key = f"{name.partition('.')[0]}.{code.__name__}" if "." in name else name
    state = Snapshot([*reach({"f": code}, "f"), *reach(subject.names, key)])
    trace = record(function, args, state=state)
    outcome = trace.outcome
    story = f"On your arguments, `{name}` "
    story += (
        f"returned `{text_of(outcome.value, 120)}`."
        if outcome.returned
        else f"{what_happened(outcome)}."
    )
    if stub := first_stub(code):
        story += f" It uses `{stub}`, which you have not written yet."
    return _shown(name, trace, story, _opening(trace, None))


def _opening(trace: Trace, failure: Result | None) -> int | None:
    """The moment nearest to where things went wrong, or None if nothing is known to have."""
    moments = trace.moments
    if not moments or (trace.outcome.returned and failure is None):
        return None
    last = len(moments) - 1
    if failure is not None and failure.line and not trace.outcome.error:
        text = "".join(failure.source.split("\n")[failure.line - 1 : failure.line]).strip()
        place = "line", failure.line, text
        if visits := [i for i, m in enumerate(moments) if (m.event, m.line, m.source) == place]:
            return visits[0] if failure.blames else visits[-1]  # a line decides when it last runs
    raised = [i for i, moment in enumerate(moments) if moment.event == "exception"]
    if trace.outcome.error and raised:
        i = raised[-1]
        while i - 1 in raised:  # it is reported again in each caller
            i -= 1
        return i
    if trace.outcome.stopped:  # the first time that it was as it is at the end
        states = [(m.function, m.line, m.event, m.variables) for m in moments]
        return states.index(states[last])
    return last


def _shown(
    name: str,
    trace: Trace,
    story: str,
    opening: int | None,
    marks: tuple[Position, ...] = (),
    blank: object = BLANK,
) -> "Stepper | Note":
    if not trace.moments:
        return Note(f"No line of your {name} was run", (story,))
    from sudoku.display.widgets.stepper import Stepper  # a grader has no widgets, and imports this

    return Stepper(trace, story, opening, marks, blank)
