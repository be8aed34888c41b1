"""The checks' strength against answers that bring all their own helpers.

A mutant that passes is explained in one way only: it agrees with the answer that it was made from,
on random arguments that owe nothing to the check's cases.
"""

import ast
import re
from functools import cache
from pathlib import Path

import oracle
import pytest
from learner import catalogue, cell, find, mark, model_answers
from mutants import mutants, slips
from test_mutants import SHARES, survives

from sudoku.checking import Exercise
from sudoku.feedback.subject import LocalSubject

TEXT = Path(__file__).with_name("own_answers.txt").read_text(encoding="utf-8")
DEFINITIONS = {node.name: node for node in ast.parse(TEXT).body}
IMPORTS = "from math import log\nfrom sudoku import Evaluation, count_solutions, examples, load\n"
IMPORTS += "from sudoku.files import data_file\n"


def exercise_name(style):
    return re.sub(r"__2$", "", style).replace("___", ".", 1)


STYLES = [style for style in DEFINITIONS if exercise_name(style) in catalogue()]


@cache
def own_answer(style):
    """The source of one answer and its helpers, and the names of all those functions."""
    used = [style]
    for name in used:
        words = [node.id for node in ast.walk(DEFINITIONS[name]) if isinstance(node, ast.Name)]
        used += [w for w in dict.fromkeys(words) if w in DEFINITIONS and w not in [*used, *STYLES]]
    method = exercise_name(style).rpartition(".")[2]
    source = "\n".join(ast.unparse(DEFINITIONS[name]) for name in used)
    return source.replace(f"def {style}(", f"def {method}(", 1), [method, *used[1:]]


@cache
def starter(exercise):
    return compile(IMPORTS + model_answers(exercise.lesson) * ("." in exercise.name), "<c>", "exec")


def loaded(exercise, source):
    names = {"__name__": "__main__"}
    exec(starter(exercise), names)
    cell(source, names)
    owner, _, method = exercise.name.partition(".")
    if method:
        setattr(names[owner], method, names.pop(method))
    return names


def test_every_exercise_has_an_answer():
    assert {exercise_name(style) for style in STYLES} == set(catalogue())


@pytest.mark.repeat
@pytest.mark.parametrize("style", STYLES)
def test_the_answer_passes(style):
    exercise = find(exercise_name(style))
    result = mark(exercise, LocalSubject(loaded(exercise, own_answer(style)[0])))
    assert result.status == "passed", result


def wrong_survivors(style):
    exercise = find(exercise_name(style))
    count = 120 if exercise.max_steps <= Exercise.max_steps else 10  # a search is slow
    source, functions = own_answer(style)
    calls, right = oracle.arguments(exercise.name, count), loaded(exercise, source)
    expected = [oracle.result(exercise, right, args) for args in calls]
    for function in functions:
        for change, mutant in mutants(source, function, slips):
            names = loaded(exercise, mutant)
            if survives(exercise, names):
                for args, wanted in zip(calls, expected, strict=True):
                    if (got := oracle.result(exercise, names, args)) != wanted:
                        yield f"{function}: {change}\n    {args}\n    gives {got!r:.200}"
                        break


@pytest.mark.exhaustive
@pytest.mark.parametrize("style", [style for style in STYLES if style not in SHARES])
def test_every_mutant_is_killed_or_still_right(style):
    assert not "\n".join(wrong_survivors(style))


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", SHARES)
def test_every_mutant_of_a_bug_hunt_earns_what_it_catches(name):
    exercise, (source, functions) = find(name), own_answer(name)
    for function in functions:
        for change, mutant in mutants(source, function, slips):
            names = loaded(exercise, mutant)
            try:
                share = SHARES[name](names[name])
            except Exception:  # it raises, or makes something that is no board
                share = 0
            assert mark(exercise, LocalSubject(names)).score == round(exercise.points * share, 2), (
                change
            )


NO_MINI_SQUARES = "if board[top + i][left + j] == digit:", "if False:"
ONE_CELL_SHORT = (
    "if board[r][i] == digit or board[i][c]",
    "if board[r][i] == digit or i < 8 and board[i][c]",
)
DIAGONAL_ONLY = "for left in (0, 3, 6)", "for left in [top]"
SEARCHES = "solve_recurse", "first_solution__2", "Solver___solve_recurse", "solve_in_place"


@pytest.mark.parametrize(
    ("style", "slip"),
    [
        *((style, slip) for style in SEARCHES for slip in (NO_MINI_SQUARES, ONE_CELL_SHORT)),
        ("solve_in_place", DIAGONAL_ONLY),
        ("is_solved", DIAGONAL_ONLY),
        ("growth_power", ("cost2 / cost1", "cost2 // cost1")),
        ("is_minimal", ("count_solutions(board) == 0 or ", "")),
    ],
)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.repeat) for n in (1, 2))])
def test_a_slip_that_few_boards_show_fails_on_any_seed(style, slip, seed):
    exercise, (source, _) = find(exercise_name(style)), own_answer(style)
    assert slip[0] in source
    assert not survives(exercise, loaded(exercise, source.replace(*slip)), seed)
