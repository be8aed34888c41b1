"""What has to hold for every exercise's requirements, so that its part marks can be defended."""

from copy import deepcopy
from itertools import cycle
from random import Random

import pytest
from learner import catalogue, cell, model_answers

from sudoku import Evaluation
from sudoku.checking.exercise import cases_of
from sudoku.checking.marking import settle
from sudoku.checking.rubric import by_requirement, requirements_of, techniques_of
from sudoku.feedback.subject import LocalSubject

CONSTANTS = [None, True, False, 0, 1, 9, (0, 0), [], set(), {}, *Evaluation]
each_exercise = pytest.mark.parametrize("exercise", catalogue().values(), ids=lambda e: e.name)


def share_of(exercise, reply):
    """For an answer that returns `reply(args)`, beside right answers to the other exercises."""
    source = f"{model_answers(exercise.lesson)}\ndef answer(*args):\n    return reply(args)\n"
    names = cell(f"{source}{exercise.name} = answer", {"__name__": "__main__", "reply": reply})
    return settle(exercise, LocalSubject(names)).share


def right_results(exercise):
    return [case.expected for case in cases_of(exercise, 0) if case.expected is not ...]


@each_exercise
def test_the_list_is_short_and_the_same_for_every_seed(exercise):
    names = requirements_of(exercise)
    assert not names if exercise.grade else 2 <= len(names) <= 5
    assert all(len(name) <= 50 for name in names)
    assert "technique: is written as the task asks" not in techniques_of(exercise)
    assert exercise.grade or [*by_requirement(cases_of(exercise, 1))] == names


@pytest.mark.exhaustive
@each_exercise
def test_a_constant_earns_nothing(exercise):
    firsts = [cases_of(exercise, 0)[n[0]] for n in by_requirement(cases_of(exercise, 0)).values()]
    for value in {repr(v): v for v in [*CONSTANTS, *(c.expected for c in firsts)]}.values():
        assert share_of(exercise, lambda args, value=value: deepcopy(value)) == 0, value


@each_exercise
def test_a_guess_earns_nothing(exercise):
    rng, results, turns = Random(0), right_results(exercise) or CONSTANTS, cycle([True, False])
    assert share_of(exercise, lambda args: next(turns)) == 0
    assert share_of(exercise, lambda args: deepcopy(rng.choice(results))) == 0


@each_exercise
def test_a_guess_is_unlikely_to_meet_any_requirement(exercise):
    """The guesser knows how common each result is. One result alone never counts."""
    texts = [repr(result) for result in right_results(exercise)]
    for name, numbers in by_requirement(cases_of(exercise, 0)).items():
        wanted = [repr(cases_of(exercise, 0)[i].expected) for i in numbers]
        chance = 1.0
        for text in wanted:
            chance *= texts.count(text) / max(len(texts), 1)
        assert chance < 1e-3 or len(set(wanted)) == 1, name
