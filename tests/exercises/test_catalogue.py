"""What has to hold for every exercise."""

import ast
import importlib
import re
from collections import Counter
from functools import cache, partial
from inspect import signature
from pathlib import Path

import learner
import pytest
from learner import catalogue, cell, checked, find, mark
from sampling import sampled
from test_mutants import survives, unrestricted

from sudoku import exercises
from sudoku.checking import Outcome
from sudoku.checking.exercise import cases_of
from sudoku.checking.explain import find_problem
from sudoku.feedback import known
from sudoku.feedback.subject import LocalSubject, with_answer
from sudoku.running.outcome import freeze

model_answers = cache(learner.model_answers)
EXERCISES = catalogue().values()
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in (1, 2))]
LINES = Path(__file__).with_name("wrong_answers.txt").read_text(encoding="utf-8").splitlines()
SLIPS = [line.replace("\\n", "\n").split(" :: ") for line in LINES if not line.startswith("#")]


def each(chosen):
    return pytest.mark.parametrize("exercise", list(chosen), ids=lambda e: e.name)


class RunOnce(LocalSubject):
    """An example is both marked and compared with the others. One run of each case serves both."""

    def __init__(self, exercise, example):
        super().__init__(with_answer(exercise, example).names)
        self.known = {}

    def _call(self, exercise, *args, watch=None):
        key = repr(args)
        if watch or key not in self.known:
            self.known[key] = super()._call(exercise, *args, watch=watch)
        return self.known[key]


@each(EXERCISES)
class TestEveryExercise:
    @pytest.mark.parametrize("seed", SEEDS)
    def test_the_model_answer_as_shown_passes(self, exercise, seed):
        result = checked(exercise.name, model_answers(exercise.lesson), seed)
        assert (result.status, result.score) == ("passed", exercise.points), result
        assert len(result.blocks) == 1, "a model answer needs no tip and no excuse"

    @pytest.mark.parametrize(
        "check", [sampled, pytest.param(checked, marks=pytest.mark.exhaustive)]
    )
    def test_other_right_answers_pass(self, exercise, check):
        """Each test_lessonNN.py has RIGHT: name -> differently written sources."""
        module = importlib.import_module(f"test_lesson{exercise.lesson}")
        sources = set(module.RIGHT.get(exercise.name, ()))
        # Where results are only compared with ==, the way an answer is written cannot matter.
        asks_more = exercise.compare or exercise.drive or exercise.grade
        if asks_more or any(technique.required for technique in exercise.techniques):
            assert len(sources) >= 3
        for source in sources:
            result = check(exercise.name, source)
            assert result.status == "passed", f"{source}\n{result}"
            assert "working one in its place" not in result.message

    def test_the_packages_own_version_earns_nothing(self, exercise):
        result = mark(exercise, with_answer(exercise, exercise.model))
        assert (result.status, result.score) == ("failed", 0)

    def test_it_has_two_or_three_hints(self, exercise):
        assert len(set(exercise.hints)) in (2, 3)


@pytest.mark.parametrize("seed", SEEDS[:2])
@each(e for e in EXERCISES if e.mistakes)
def test_known_mistakes_lose_points_and_can_be_told_apart(exercise, seed, monkeypatch):
    subject_for = cache(partial(RunOnce, exercise))
    monkeypatch.setattr(known, "with_answer", lambda _, example: subject_for(example))
    assert len({m.message for m in exercise.mistakes}) == len(exercise.mistakes)
    for mistake in exercise.mistakes:
        for example in mistake.examples:
            result = mark(exercise, subject_for(example), seed)
            assert result.mistake == mistake.name, result
            assert result.score < exercise.points


def with_slip(name, old, new):
    source = model_answers(find(name).lesson)
    start = source.index(":\n", source.index(f"def {name.split('.')[-1]}("))
    start = source.index('"""\n', start)  # past the docstring
    assert old in source[start:]
    return source[:start] + source[start:].replace(old, new, 1)


@pytest.mark.parametrize(("name", "old", "new"), [slip[:3] for slip in SLIPS])
def test_a_slip_fails_some_case(name, old, new):
    assert not survives(find(name), cell(with_slip(name, old, new)))


def named_slips():
    """One is run for each mistake that has no example. Examples show the rest."""
    shown = {m.name for e in EXERCISES for m in e.mistakes if m.examples}
    for slip in SLIPS:
        if slip[3] not in ("fails", "its line"):
            yield pytest.param(*slip, marks=[pytest.mark.repeat] if slip[3] in shown else [])
            shown.add(slip[3])


@pytest.mark.parametrize(("name", "old", "new", "mistake"), list(named_slips()))
def test_a_slip_is_named(name, old, new, mistake):
    result = checked(name, with_slip(name, old, new))
    assert (result.status, result.mistake) == ("failed", mistake), result


def slips_with_a_line():
    """CI runs the first two of each lesson."""
    seen = Counter()
    for name, old, new, mistake in SLIPS:
        if mistake == "its line":
            lesson = find(name).lesson
            seen[lesson] += 1
            mark = pytest.mark.repeat if seen[lesson] <= 2 else pytest.mark.exhaustive
            yield pytest.param(name, old, new, marks=[] if lesson == "00" else mark)


@pytest.mark.find_lines
@pytest.mark.parametrize(("name", "old", "new"), list(slips_with_a_line()))
def test_a_slips_line_is_found(name, old, new):
    result = checked(name, with_slip(name, old, new))
    assert result.status == "failed" and result.line, result


def test_every_mistake_without_examples_is_made_by_some_test():
    """It may be shared by several exercises, and one of their tests is enough."""
    tested = {}
    for exercise in EXERCISES:
        text = Path(__file__).with_name(f"test_lesson{exercise.lesson}.py").read_text("utf-8")
        slips = [mistake for name, *_, mistake in SLIPS if name == exercise.name]
        for m in exercise.mistakes:
            is_made = m.examples or m.name in slips or f'"{m.name}"' in text
            tested[m.name, m.when] = tested.get((m.name, m.when)) or is_made
    assert [name for (name, _), is_made in tested.items() if not is_made] == []


@each(e for e in EXERCISES if e.library)
def test_calling_the_librarys_version_is_caught(exercise):
    method = exercise.name.rpartition(".")[2]
    source = f"{model_answers(exercise.lesson)}\n{exercise.name} = lambda *args: library(*ARGS)"
    board = cases_of(exercise, 0)[0].args[0]
    more = {"mini_square": [1], "solve_recurse": [[]], "digits_allowed": [0, 0]}.get(method, [])
    names = cell(source, {"library": exercise.library, "ARGS": [board, *more]})
    result = mark(exercise, LocalSubject(names))
    assert (result.score, result.mistake) == (0, "uses the package's answer"), result


@each(e for e in EXERCISES if e.standin is e.library)
def test_the_librarys_version_does_the_same_job(exercise):
    for case in cases_of(exercise, 0):
        args = [[*map(list, a)] if exercise.changes_argument else a for a in case.args]
        names = {exercise.name: exercise.library}
        value = exercise.drive(names, *args) if exercise.drive else exercise.library(*args)
        outcome = Outcome(
            value=freeze(value), changed_args=None if tuple(args) == case.args else args
        )
        assert not find_problem(exercise, case, outcome), case


@each(e for e in EXERCISES if e.lent)
def test_a_stand_in_is_right_but_earns_nothing(exercise):
    assert [*signature(exercise.lent).parameters] == [*signature(exercise.model).parameters]
    subject = with_answer(exercise, exercise.lent)
    assert mark(exercise, subject).mistake == "uses the package's answer"
    assert survives(unrestricted(exercise), subject.names)


def test_only_the_model_field_refers_to_the_answers():
    """So that a handout can do without them."""
    for path in Path(exercises.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if path.name == "answers.py":
            assert "geometry" not in text, path
        elif any(
            isinstance(node, ast.ImportFrom) and re.search(r"\banswers\b", ast.unparse(node))
            for node in ast.walk(ast.parse(text))
        ):
            assert path.name == "__init__.py", path
            assert not re.search(r"(?<!model=)\banswers\.\w", text), path
