"""Wrong answers written as one `lambda`, with the helpers of test_wrong_ideas.py in reach."""

from learner import cell, find
from test_mutants import survives, unrestricted
from test_wrong_ideas import HELPERS

from sudoku.checking.marking import settle
from sudoku.feedback.subject import LocalSubject


def passes(name, idea, helpers=""):
    return survives(unrestricted(find(name)), cell(f"{HELPERS}{helpers}\n{name} = lambda {idea}"))


def ticks(name, idea, helpers=""):
    """A sign for each requirement in turn: "+" if the answer earns it, and "-" if it does not."""
    names = cell(f"{HELPERS}{helpers}\n{name} = lambda {idea}")
    (checklist,) = settle(unrestricted(find(name)), LocalSubject(names)).blocks
    return "".join("+" if item.state == "met" else "-" for item in checklist.items)
