"""Wrong answers written as one `lambda`, with the helpers of test_wrong_ideas.py in reach."""

from learner import cell, find
from test_mutants import survives, unrestricted
from test_wrong_ideas import HELPERS

from sudoku.checking.exercise import cases_of
from sudoku.checking.marking import settle
from sudoku.feedback.subject import LocalSubject

MORE = """
from collections import Counter
from math import prod
D = set(range(1, 10))
def nine_of_each(b): return Counter(cells(b)) == dict.fromkeys(D, 9)
def column(b, c): return [row[c] for row in b]
def around(b, r, c): return square(b, r - r % 3, c - c % 3, 3)
"""
# Wrong tests for a repeat in the unit `u`.
NOT_REPEATS = [
    "repeats(u) if 0 in u else (sum(u), prod(u)) != (45, 362880)",
    "repeats(u) if 0 in u else (sum(u), sum(v * v for v in u)) != (45, 285)",
    "repeats(u) and u.count(0) != 1",
    "any(u.count(digit) == 2 for digit in D)",
]


def _defined(name, idea, helpers):
    return cell(f"{HELPERS}{MORE}{helpers}\n{name} = lambda {idea}")


def passes(name, idea, helpers=""):
    return survives(unrestricted(find(name)), _defined(name, idea, helpers))


def ticks(name, idea, helpers=""):
    """A sign for each requirement in turn: "+" if the answer earns it, and "-" if it does not."""
    verdict = settle(unrestricted(find(name)), LocalSubject(_defined(name, idea, helpers)))
    return "".join("+" if item.state == "met" else "-" for item in verdict.blocks[0].items)


def expects(name, truth):
    return all(case.expected == truth(*case.args) for case in cases_of(find(name), 3))
