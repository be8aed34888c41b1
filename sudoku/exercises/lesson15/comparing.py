"""Say what is wrong with a list of units, a map of peers or a solution, in the task's words."""

from dataclasses import replace
from typing import Any

from sudoku.checking import Case, Outcome, Problem
from sudoku.checking.explain import brief, compare_values
from sudoku.exercises.lesson15.rule_sets import BoardCase
from sudoku.exercises.shared.results import as_lists, why_unsolved
from sudoku.geometry import positions

_COLLECTIONS = list, tuple, set


def _wrong_kind(case: Case, outcome: Outcome, kind: str) -> Problem:
    """The usual advice, as for a missing `return`, without the whole of a long result."""
    text = f"returned {brief(outcome.value, 60)}, which is {kind}"
    usual = outcome.value is None and compare_values(case, outcome)
    return replace(usual, text=text) if usual else Problem(text)


def _is_cell(value: Any) -> bool:
    return type(value) is tuple and [*map(type, value)] == [int, int]


def compare_units(case: Case, outcome: Outcome) -> Problem | None:
    """In any order. A unit may be there twice, as a knight's pair easily is.

    The last line to add to the list seldom explains a wrong unit, so it is not quoted ("effect").
    """
    if not isinstance(outcome.value, _COLLECTIONS):
        return _wrong_kind(case, outcome, "not a list of units")
    wanted = {frozenset(unit) for unit in case.expected}
    for unit in outcome.value:
        if not isinstance(unit, _COLLECTIONS) or not all(map(_is_cell, unit)):
            advice = "A unit is a list of cells, and a cell is a tuple `(row, column)`."
            words = f"returned a list with {brief(unit, 80)} as one of its units"
            return Problem(words, advice, "a unit is not a list of cells")
        if frozenset(unit) not in wanted or len(set(unit)) < len(unit):
            is_off = not set(unit) <= set(positions(case.args[0] * case.args[1]))
            why = "has a cell that is off the board" if is_off else "these rules do not have"
            return Problem(f"returned the unit {brief(unit)}, which {why}", about="effect")
    made = set(map(frozenset, outcome.value))
    if lacking := [unit for unit in case.expected if frozenset(unit) not in made]:
        return Problem(
            f"left out {len(lacking)} of the {len(wanted)} units, such as {brief(lacking[0])}",
            about="effect",
        )
    return None


def compare_peers(case: Case, outcome: Outcome) -> Problem | None:
    got = outcome.value
    if not isinstance(got, dict):
        return _wrong_kind(case, outcome, "not a dict")
    if odd := [key for key in got if key not in case.expected]:
        return Problem(f"returned a dict with the key {brief(odd[0])}, which is not a cell")
    first = got.get((0, 0))
    if first and all(peers == first for peers in got.values()) and len(got) == len(case.expected):
        advice = "Does each cell get a set of its own, or do they all share one set?"
        return Problem(
            f"gave every cell the same peers, {brief(first, 80)}", advice, "cells share one set"
        )
    for cell, peers in case.expected.items():
        if cell not in got:
            advice = "Every cell of the board is a key, even a cell that has no peers."
            return Problem(f"returned a dict with no key `{cell}`", advice, "a cell is left out")
        yours, start = got[cell], f"gave the cell `{cell}` the peers {brief(got[cell])}"
        if not isinstance(yours, _COLLECTIONS if case.any_form else set):
            return Problem(f"{start}, which is not a set")
        if cell in yours:
            fault = "a cell is not its own peer"
        elif extra := sorted((other for other in yours if other not in [*peers]), key=repr):
            fault = f"{brief(extra[0])} is not a cell of any of its units"
        elif lacking := sorted(peers.difference(yours)):
            fault = f"it also shares a unit with `{lacking[0]}`"
        else:
            continue
        # As an "effect", it does not quote the line that first gave the cell an empty set.
        return Problem(f"{start}, but {fault}", about="effect")
    return None


def compare_solution(case: Case, outcome: Outcome) -> Problem | None:
    """Any one solution, or None when there is none."""
    assert isinstance(case, BoardCase)
    board, got = case.args[0], as_lists(outcome.value)
    size = len(board)
    if got is None:
        return _missed(case) if case.expected else None
    shape = isinstance(got, list) and [isinstance(row, list) and len(row) for row in got]
    if shape != [size] * size or any(type(cell) is not int for row in got for cell in row):
        return _wrong_kind(case, outcome, f"neither a {size}x{size} board of ints nor `None`")
    if not (fault := why_unsolved(board, got, case.rules)):
        return None
    ending = "" if case.expected else ". There is no solution, so the result should be `None`"
    advice = "Does your code check the givens before it searches?" if case.marks else ""
    tables = (("Your solution", got),)
    words = f"returned a board that {fault}{ending}"
    return Problem(words, advice, "returns a wrong board", tables, "effect")


def _missed(case: BoardCase) -> Problem:
    advice = (
        "Does the search try every candidate of a blank, undo each guess that fails, and return "
        "the solution from every level of calls?"
    )
    if case.rules.pairs:
        advice += " If you look for hidden singles: a short unit does not have to hold every digit."
    words = "returned `None`, but the board has a solution"
    return Problem(words, advice, "misses a solution", (("A solution", case.expected),), "effect")
