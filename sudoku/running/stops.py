"""Why a learner's code was stopped, in the words that checks, plots, widgets and the grader use."""

from typing import NamedTuple

from sudoku.running.outcome import Outcome


class StopWords(NamedTuple):
    what: str  # follows the name of the function
    advice: str
    mistake: str


STOPS = {
    "loop": StopWords(
        "was still running long after it should have finished, so it was stopped",
        "What has to change for the loop or the search to end, and does it change every time?",
        "never finishes",
    ),
    "printing": StopWords(
        "kept on printing and never finished, so it was stopped",
        "What has to change for the loop around your `print` to end? Does it change every time?",
        "never finishes",
    ),
    "time": StopWords(
        "used far too much processor time or memory, so it was stopped",
        "Look for a loop that never ends, or for a list that grows without end.",
        "never finishes",
    ),
    "clock": StopWords(
        "gave no answer for a very long time, so it was stopped by the clock",
        "Either the code waits for something, or the machine was too busy to run it.",
        "stopped by the clock",
    ),
    "recursion": StopWords(
        "went hundreds of calls deep without returning, so it was stopped",
        "Each recursive call needs a problem that is nearer to the end than its caller's was.",
        "runaway recursion",
    ),
    "input": StopWords(
        "called `input()`, and there is nobody here to type an answer",
        "Everything that your function needs arrives in its arguments.",
        "calls input()",
    ),
    "breakpoint": StopWords(
        "reached a `breakpoint()`, and the debugger cannot open here",
        "Take that line out before you check. To use the debugger, call the function yourself.",
        "calls breakpoint()",
    ),
    "exit": StopWords(
        "tried to end the whole program", "Use `return` to leave a function.", "calls exit()"
    ),
    "crash": StopWords(
        "crashed Python or ran out of memory",
        "Look for a list or a string that grows without end.",
        "crashes",
    ),
}
TOO_LONG = ("loop", "printing", "time", "clock")


def what_happened(outcome: Outcome) -> str:
    """For a call that did not return: words that follow the name of the function."""
    if outcome.borrowed:
        return f"called the package's own `{outcome.borrowed}`"
    if outcome.stopped:
        return STOPS.get(outcome.stopped, STOPS["crash"]).what
    return f"raised `{outcome.error}`"


def in_plain_text(outcome: Outcome) -> str:
    """The same words, for a place where backticks do not mark code."""
    return what_happened(outcome).replace("`", "").rstrip(".")
