"""Did the answer use a set, a map, helpers, boolean zen? Found by experiment where possible."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import FrameType
from typing import Any

from sudoku.checking.exercise import Technique
from sudoku.checking.subject import Calls
from sudoku.checking.zen import find_long_way
from sudoku.running.counting import with_counting_ints
from sudoku.running.frames import ANSWERS, origin, variables_of
from sudoku.running.outcome import Outcome, Profile, same

Call = Callable[..., Outcome]

_LOOKS_LIKE_A_SET = re.compile(r"set\(|Counter|dict\(|\.add\(|\.update\(|[=(,n] *\{")
# A set that is filled as the answer runs, and is not just the nine digits.
_FILLS_A_SET = re.compile(r"set\((?!\)|range|.\d)|Counter\(|\.add\(|\{[^{}:]*\bfor\b")
# A dict that is made and read within one expression is in no variable, so it cannot be spoiled.
_NAMELESS_TALLY = re.compile(
    r"(\{[^{}]*:[^{}]*\b(count|sum|len)\([^{}]*\bfor\b[^{}]*\}|dict\(zip\()"
)


def boolean_zen(required: bool = True) -> Technique:
    """No `== True`, and no `if` that only picks True or False, in the answer or its helpers."""

    def review(data: None, profile: Profile) -> str | None:
        found = (find_long_way(source) for source in profile.sources.values())
        return next(filter(None, found), None)

    return Technique("no boolean zen", review, required=required, asks="uses boolean zen")


def uses_set(*examples: tuple[tuple[Any, ...], bool]) -> Technique:
    """A set finds the repeats. Give (arguments, result) with no repeat first, then with one.

    If the results stay right when hashing is scrambled, then hashing was not what found them.
    With no examples, the exercise's own cases are tried.
    """

    def measure(call: Call, calls: Calls = ()) -> dict[str, int]:
        def is_right(args: Any, result: Any, tally: Counter[str], scramble: bool) -> bool:
            args = with_counting_ints(args, tally, plain_blanks=True, scramble=scramble)
            return same(call(*args, watch=lambda *_: None).value, result)

        tally: Counter[str] = Counter()
        tried: Sequence[tuple[Any, Any]] = examples or [(args, call(*args).value) for args in calls]
        fair = is_right(*tried[0], tally, scramble=False)
        rest = Counter[str]() if examples else tally
        fair &= all(is_right(*example, rest, scramble=False) for example in tried[1:])
        unmoved = all(is_right(*example, Counter(), scramble=True) for example in tried)
        return {**tally, "fair": fair, "unmoved": unmoved}

    def review(data: dict[str, int], profile: Profile) -> str | None:
        if data["fair"] and not data["unmoved"]:
            return None
        hashes, comparisons = data.get("hashes", 0), data.get("comparisons", 0)
        code = "\n".join(profile.sources.values())
        if not hashes and _FILLS_A_SET.search(code):
            return None  # it holds something else than digits, such as the places of one digit
        if not data["fair"] or data.get("conversions") or not (hashes or comparisons):
            # The answer worked on something else than these digits, so they show nothing.
            if not code or profile.reaches or _LOOKS_LIKE_A_SET.search(code):
                return None
        if not examples:
            return "The result does not depend on a set. The exercise asks you to use one."
        cost = f"{comparisons:,} comparisons and {hashes:,} set lookups"
        if hashes:
            return (
                f"Your code fills a set, but something else finds the repeat ({cost} in one call)."
            )
        return (
            f"No set is finding the repeats: with none to find, one call made {cost}. A set can "
            "tell you in one lookup whether it has seen a digit."
        )

    return Technique("no set", review, measure, asks="uses a set", uses_cases=not examples)


def uses_map(solved_board: Any = None) -> Technique:
    """A map of counts decides whether a board is solved.

    While the answer runs on a solved board, the counts in any such map are spoiled: upwards on one
    run, downwards on another. If it says True both times, then it was not reading them.
    With no board, it is enough that the answer has a dict with something in it.
    """
    if solved_board is None:
        return Technique("no map", _review_dict, _has_a_dict, asks="uses a map", uses_cases=True)
    size = len(solved_board)

    def measure(call: Call) -> dict[str, bool]:
        found: dict[int, tuple[Any, dict[Any, Any]]] = {}

        def spoil(step: int, frame: FrameType, event: str, arg: Any) -> None:
            for item in _dicts_in_sight(frame, arg):
                if _is_a_tally(item, size):
                    found.setdefault(id(item), (item, dict(item)))
                    # By a different amount in each map, since an answer may compare two.
                    amount = step * (1 + list(found).index(id(item)))
                    for key, count in item.items():
                        item[key] = count + amount if type(count) is int else []

        seen, moved = False, False
        for step in (100, -100):
            moved |= call(solved_board, watch=partial(spoil, step)).value is not True
            seen |= bool(found)
            while found:
                dict.update(*found.popitem()[1])
        return {"found": seen, "moved": moved}

    def review(data: Mapping[str, bool], profile: Profile) -> str | None:
        if data["found"] and not data["moved"]:
            return (
                "A map of counts was built, but the result does not depend on the counts in it. "
                "What should each digit's count be on a solved board?"
            )
        if data["found"] or any(map(_NAMELESS_TALLY.search, profile.sources.values())):
            return None
        return "No map of counts was built. The exercise asks for one dict from digit to count."

    return Technique("no map", review, measure, asks="uses a map")


def _has_a_dict(call: Call, calls: Calls) -> bool:
    found: list[bool] = []

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        is_theirs = origin(frame.f_code) == "learner"
        dicts = (d for d in _dicts_in_sight(frame, arg) if is_theirs or type(d) is Counter)
        found.extend(True for item in dicts if item and "__builtins__" not in item)

    return any(call(*args, watch=watch) and found for args in calls)


def _review_dict(is_found: bool, profile: Profile) -> str | None:
    return None if is_found else "No dict was filled. The exercise asks you to use one."


def _dicts_in_sight(frame: FrameType, returned: Any) -> list[dict[Any, Any]]:
    """The dicts in a function's variables, in the globals that it names and in its `self`."""
    variables = variables_of(frame)
    values = [returned, *variables.values()]
    if origin(frame.f_code) in ANSWERS:
        values += map(frame.f_globals.get, frame.f_code.co_names)
        if (owner := variables.get("self")) is not None:
            values += [*getattr(owner, "__dict__", {}).values(), *vars(type(owner)).values()]
    return [value for value in values if isinstance(value, dict)]


def _is_a_tally(item: dict[Any, Any], size: int) -> bool:
    """True when every digit has the same count, or as many places, and it is full or one short.

    A count on its way up or down passes through that state. A dict that finds the repeats in one
    unit, or looks up a spot's corner, never does.
    """
    digits = range(1, size + 1)
    values = [item.get(digit, item.get(str(digit))) for digit in digits]
    if {*digits} in values:
        return False  # the digits in each unit, by the unit's number
    counts = [len(value) if isinstance(value, list | set | tuple) else value for value in values]
    return counts in ([size] * size, [size - 1] * size)


def uses_helpers(valid_board: Any = None, at_least: int = 2) -> Technique:
    """The answer hands its work to other functions: the learner's own, or the package's rules.

    Some function of the learner's has to call `at_least` different helpers itself, on the board,
    or else on the exercise's own cases.
    """

    def measure(call: Call, calls: Calls = ((valid_board,),)) -> int:
        helpers: defaultdict[int, set[int]] = defaultdict(set)
        running: list[FrameType] = []

        def watch(frame: FrameType, event: str, arg: Any) -> None:
            if event == "return" and running and running[-1] is frame:
                running.pop()
            elif event == "call" and _is_a_named_function(frame):
                is_loading = any(f.f_code.co_name == "__init__" for f in [*running, frame])
                if running and not is_loading and origin(running[-1].f_code) == "learner":
                    helpers[id(running[-1].f_code)].add(id(frame.f_code))
                running.append(frame)

        for args in calls:
            call(*args, watch=watch)
        return max(map(len, helpers.values()), default=0)

    def review(count: int, profile: Profile) -> str | None:
        if count >= at_least:
            return None
        if valid_board is None:
            return f"The exercise asks for calls of {at_least} or more helpers. This has {count}."
        return (
            "This function does the work itself. Each rule should be checked by a helper of its "
            "own, so that this one only joins their results."
        )

    return Technique(
        "no helpers", review, measure, asks="calls helpers", uses_cases=valid_board is None
    )


def _is_a_named_function(frame: FrameType) -> bool:
    """False for libraries, comprehensions, and a lambda that is written where it is used."""
    code, caller = frame.f_code, frame.f_back
    if origin(code) == "library":
        return False
    if code.co_name == "<lambda>" and caller and any(code is c for c in caller.f_code.co_consts):
        return any(getattr(v, "__code__", None) is code for v in variables_of(caller).values())
    return code.co_name == "<lambda>" or not code.co_name.startswith("<")
