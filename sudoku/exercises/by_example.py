"""An exercise from an answer and example arguments. The right results are the answer's own."""

import inspect
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sudoku.checking import Case, Exercise, Outcome, Problem
from sudoku.checking.exercise import Function, cases_of
from sudoku.checking.explain import brief, compare_values
from sudoku.checking.faults import require_full_marks
from sudoku.checking.subject import PlainSubject
from sudoku.errors import SudokuError
from sudoku.exercises.methods import method_driver
from sudoku.running.outcome import freeze, is_plain
from sudoku.running.reach import first_stub, function_of, reach
from sudoku.running.stops import what_happened
from sudoku.running.variables import text_of

_HINT = "Work out a small example by hand, and write down each step that you took."
_PLAIN = "numbers, strings, lists, tuples, sets and dicts"
_ROOM = 5  # a right answer may take this many times the model's steps


def exercise(answer: Function, examples: Any, **fields: Any) -> None:
    """Make an exercise of an answer in a teacher's notebook, and show its cases.

    `examples` is a list of arguments, or a dict from each requirement to such a list. `fields` are
    those of an `Exercise`, such as `points`, `hints`, `techniques` and `why`.
    """
    made, heading = from_examples(answer, examples, **fields), ""
    for case in cases_of(made, 0):
        if case.requirement != heading:
            print(f"{(heading := case.requirement)}:")
        arguments = ", ".join(map(text_of, case.args))
        result = text_of(case.expected)
        if made.compare in (_compare_object, _compare_effects):
            result = f"{text_of(case.expected[0])}, and leaves {text_of(case.expected[-1])}"
        print(f"  {made.name}({arguments}) -> {result}")
    require_full_marks(made, inspect.unwrap(answer).__globals__)


def listed(examples: Any) -> dict[str, list[Any]]:
    """Each requirement's examples, as plain data. Of a `Case`, only the arguments count."""
    groups: dict[str, list[Any]] = {}
    for name, group in (examples if isinstance(examples, Mapping) else {"": examples}).items():
        groups[name] = []
        for item in group:
            if isinstance(item, Case):
                item = item.args if len(item.args) > 1 else item.args[0]
            if not is_plain(item):
                raise SudokuError(
                    f"The example {brief(item)} is not made of {_PLAIN}. For a method, give what "
                    "the object is made from."
                )
            groups[name].append(freeze(item))
        if not groups[name]:
            raise SudokuError("A list of examples is empty.")
    return groups


def from_examples(answer: Function, examples: Any, **fields: Any) -> Exercise:
    """The answer is not called until the cases are needed."""
    groups, model = listed(examples), function_of(answer)
    if not model:
        raise SudokuError("Give `exercise` the function itself, and then its examples.")
    name, takes_one = model.__qualname__, len(inspect.signature(model).parameters) == 1

    if model.__name__ == "__init__":
        raise SudokuError(
            "Every example needs `__init__`, so give it to students, with no markers."
        )

    def cases(rng: object) -> Iterator[Case]:
        used = (first_stub(binding.value) for binding in reach(model.__globals__, name))
        if stub := first_stub(answer) or next(filter(None, used), ""):
            raise SudokuError(
                f"`{stub}` is still a stub here, and the results need it. Answer it too."
            )
        found = [
            _worked_out(made, model, (item,) if takes_one or type(item) is not tuple else item, key)
            for key, group in groups.items()
            for item in group
        ]
        if all(case.expected == found[0].expected for case in found):
            raise SudokuError(
                f"Every example gives {brief(found[0].expected)}, so an answer could ignore its "
                "arguments. Add one with another result. What is printed is not checked."
            )
        if {type(case.expected) for case in found} >= {int, float}:  # so 0.0 will do for 0
            found = [
                replace(c, expected=float(c.expected)) if type(c.expected) is int else c
                for c in found
            ]
        yield from found

    if takes_one and all(type(e) is tuple and len(e) == 1 for g in groups.values() for e in g):
        raise SudokuError(f"`{name}` takes one argument, so write each example without `( ,)`.")
    hints = fields.pop("hints", _HINT)
    defaults: dict[str, Any] = {"lesson": "", "points": 1, "why": ""}
    defaults |= {"compare": _compare, "drive": method_driver(name)}
    if fields.get("changes_argument") and "." in name and not name.startswith("SudokuBoard."):
        defaults |= {"compare": _compare_object, "drive": method_driver(name, with_object=True)}
    elif fields.get("changes_argument"):
        defaults["compare"] = _compare_effects
    hints = (hints,) if isinstance(hints, str) else tuple(hints)
    made = Exercise(name=name, model=model, cases=cases, hints=hints, **defaults | fields)
    return made


def _worked_out(made: Exercise, model: Any, args: tuple[Any, ...], requirement: str) -> Case:
    trial = replace(made, model=lambda: None, max_steps=made.max_steps // _ROOM)
    (outcome,) = PlainSubject(model.__globals__).run(trial, [args], (), "never")
    start = f"On the example {brief(args[0] if len(args) == 1 else args)}, `{made.name}`"
    if outcome.stopped == "loop":
        raise SudokuError(
            f"{start} had not ended after {trial.max_steps:,} steps. If it only needs longer, give "
            f"`max_steps=`, with {_ROOM} times what it takes."
        )
    if not outcome.returned:
        raise SudokuError(f"{start} {what_happened(outcome)}. {outcome.line}")
    if not is_plain(outcome.value):
        raise SudokuError(f"{start} returned {brief(outcome.value)}. Only {_PLAIN} can be checked.")
    if outcome.changed_args and not made.changes_argument:
        raise SudokuError(
            f"{start} changed its argument. If that is the task, add `changes_argument=True`."
        )
    if "." in made.name and not made.changes_argument and made.compare is _compare:
        trial = replace(trial, drive=method_driver(made.name, with_object=True))
        (again,) = PlainSubject(model.__globals__).run(trial, [args], (), "never")
        if again.returned and again.value[1] != again.value[2]:
            raise SudokuError(
                f"{start} changed its object. To check that as well, add `changes_argument=True`."
            )
    effects = outcome.value, outcome.changed_args or args
    expected = effects if made.compare is _compare_effects else outcome.value
    return Case(args, expected, requirement=requirement)


def _rounded_to(expected: Any, value: Any) -> Any:
    """The value, with the expected float in place of each number that is as good as it."""
    if type(expected) is float and type(value) in (int, float):
        return expected if math.isclose(value, expected, abs_tol=1e-12) else value
    if type(expected) is type(value) is dict:
        return {key: _rounded_to(expected.get(key), item) for key, item in value.items()}
    if type(expected) is type(value) in (list, tuple) and len(expected) == len(value):
        return type(value)(map(_rounded_to, expected, value))
    return value


def _compare(case: Case, outcome: Outcome) -> Problem | None:
    return compare_values(case, replace(outcome, value=_rounded_to(case.expected, outcome.value)))


def _compare_object(case: Case, outcome: Outcome) -> Problem | None:
    """Here a case expects a result, and the object's attributes before and after the call."""
    (result, _, after), (value, _, left) = case.expected, outcome.value
    for key, right in after.items():
        if _rounded_to(right, left.get(key)) != right:
            words = f"left `self.{key}` as {brief(left.get(key))}"
            return Problem(f"{words}, but should leave it as {brief(right)}", about="effect")
    return _compare(replace(case, expected=result), replace(outcome, value=value))


def _compare_effects(case: Case, outcome: Outcome) -> Problem | None:
    """Here a case expects a result, and the arguments as the call leaves them."""
    result, after = case.expected
    for right, left in zip(after, outcome.changed_args or case.args, strict=False):
        if _rounded_to(right, left) != right:
            words = f"left its argument as {brief(left)}, but should leave it as {brief(right)}"
            return Problem(words, about="effect")
    return _compare(replace(case, expected=result), outcome)
