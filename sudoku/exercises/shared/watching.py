"""Techniques that are judged by watching an answer run."""

from collections.abc import Callable
from types import FrameType
from typing import Any

from sudoku.checking import Outcome, Technique
from sudoku.exercises.boards import lists_of
from sudoku.exercises.shared.search_cases import ONE_BLANK, THREE, solved_by_the_engine
from sudoku.geometry import Lists
from sudoku.running.frames import ANSWERS, origin

Call = Callable[..., Outcome]  # calls the answer


def watched(name: str, find: Callable[[Call], Any], words: str, **fields: Any) -> Technique:
    """An answer lacks it when `find` gives anything true. `{}` in the words stands for that."""
    return Technique(name, lambda found, _: words.format(found) if found else None, find, **fields)


def noted(call: Call, given: Any, note: Callable[[FrameType], Any]) -> list[Any]:
    """Run the answer on one argument, and list `note(frame)` for each call that is made."""
    notes = []

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            notes.append(note(frame))

    call(given, watch=watch)
    return notes


def is_nested(frame: FrameType) -> bool:
    """True for a call of a learner's function while another call of it is open."""
    caller = frame.f_back if origin(frame.f_code) in ANSWERS else None
    while caller and caller.f_code is not frame.f_code:
        caller = caller.f_back
    return caller is not None


def is_recursive(*arguments: Any) -> Technique:
    """Given one of these, some function of the learner's is running twice at the same time."""
    return watched(
        "no recursion",
        lambda call: not any(any(noted(call, given, is_nested)) for given in arguments),
        "No function called itself, and this exercise is about recursion. Which smaller problem "
        "of the same kind could you pass to another call?",
        asks="uses recursion",
    )


def makes_children_once(one_blank: Lists) -> Technique:
    """A board with one blank needs its children once."""

    def count_runs(call: Call) -> int:
        sizes = []

        def watch(frame: FrameType, event: str, arg: Any) -> None:
            if event == "return" and frame.f_code.co_name == "next9_grids" and type(arg) is list:
                sizes.append(len(arg))

        call(one_blank, watch=watch)
        runs = sizes.count(9)
        return runs if runs >= 5 else 0  # asking twice, or through a wrapper, is not this mistake

    return watched(
        "calls next9_grids inside the loop",
        count_runs,
        "On a board with one blank, `next9_grids` ran {} times, and built nine boards each time. "
        "Once is enough. Which line calls it, and how often does that line run?",
        asks="makes the children of each board only once",
    )


def searches_once(board: Lists) -> Technique:
    """`board` has a solution, and a few blanks."""
    return watched(
        "searches a child twice",
        lambda call: isinstance(report := call(board).value, dict) and report.get("repeats"),
        "A child that has a solution is searched twice, and so is its child, so the work doubles "
        "with every blank. A real puzzle would never finish. How could you test the result of a "
        "call and return it, with only one call?",
        asks="searches each child only once",
    )


def _several_solutions_reached(call: Call) -> int:
    """How many of a board's three solutions are handed to any function, if more than one is."""
    (case,) = solved_by_the_engine([lists_of(THREE)])

    def solutions_in(frame: FrameType) -> set[int]:
        lists = [value for value in frame.f_locals.values() if type(value) is list]
        return {n for n, solution in enumerate(case.expected) if solution in lists}

    reached = set().union(*noted(call, case.args[0], solutions_in))
    return len(reached) if len(reached) > 1 else 0


SEARCHES_ONCE = searches_once(lists_of(THREE))
# Most searches show it on the quick board. One that fills in forced digits needs the other.
SEARCHES_BY_RECURSION = is_recursive(ONE_BLANK, lists_of(THREE))
MAKES_CHILDREN_ONCE = makes_children_once(ONE_BLANK)
STOPS_AT_THE_FIRST = watched(
    "does not stop at the first solution",
    _several_solutions_reached,
    "The search continued after its first solution: on one board it found {}. On an empty board "
    "it would never end. What could the loop do as soon as a child has a solution?",
    asks="stops as soon as it has a solution",
)
