"""The rung between the last hint and the model answer."""

import ast
import re
from collections import Counter
from textwrap import dedent

import pytest
from learner import COURSE, catalogue, cell, mark

import sudoku
from sudoku.checking.result import Code
from sudoku.checking.shuffle import shuffled
from sudoku.checking.source import Source, source_of
from sudoku.course.notebook import read_notebook
from sudoku.feedback.subject import LocalSubject

PIECES = "# Make one line from these pieces:"


def words(code):
    return re.findall(r"\w+|[^\w\s()]", re.sub(r'(?s:""".*?""")|#.*', "", code))


def test_every_model_is_shuffled_whole_and_repeatably():
    for exercise in catalogue().values():
        source = Source((), (), source_of(exercise.model).code)
        right, mixed = words(source.code), words(shuffled(source)[1].text)
        assert mixed != right and sorted(mixed) == sorted(right), exercise.name
        assert shuffled(source) == shuffled(source)


def test_a_line_is_never_cut_inside_a_call():
    code = 'def f(b):\n    return all(0 not in row for row in b) and g(b, ") (")[1 : 2]'
    pieces = shuffled(Source((), (), code))[1].text.split("\n")[-1].strip().split("   ")
    assert {*pieces} == {"return", "all(0 not in row for row in b)", "and", 'g(b, ") (")[1 : 2]'}


def in_order(mixed, model):
    """What a learner who finds the order gets: each line as it is given, in the model's place."""
    if PIECES in mixed:
        head, _, line = mixed.split("\n")
        margin = line[: len(line) - len(line.lstrip())]
        return f"{head}\n{margin}{ast.unparse(ast.parse(model).body[0].body[-1])}"
    given = {line.strip(): line for line in mixed.split("\n")}
    margin = mixed[: mixed.index("def ")]
    lines = [margin + line for line in model.split("\n") if line.strip() in given]
    assert sorted(lines) == sorted(mixed.split("\n"))
    return "\n".join(lines)


@pytest.mark.parametrize("name", [name for name in catalogue() if "." in name])
def test_a_methods_hint_works_when_it_is_followed_as_written(name, monkeypatch):
    exercise = catalogue()[name]
    owner, method = name.split(".")
    monkeypatch.setattr("sudoku.tutor._hints_given", Counter({f"{exercise.lesson}/{name}": 9}))
    blocks = sudoku.hint(name).blocks
    assert f"into your `{owner}` class, in place of your method" in blocks[0]
    inside, *above = [block.text for block in blocks if isinstance(block, Code)]
    model = source_of(exercise.model, COURSE.names_in(exercise.lesson))
    for text in above:
        assert Counter(words(text)) == Counter(words("\n".join(model.imports + model.helpers)))
    cells = read_notebook(COURSE.lesson_files[exercise.lesson]).tagged("setup", "exercise")
    stub = re.compile(rf"^    def {method}\(.*?# Your code here", re.M | re.S)
    code = stub.sub(lambda _: in_order(inside, model.code), "\n".join(c.source for c in cells))
    names = cell("\n".join([*model.imports, *model.helpers, dedent(code)]))
    assert mark(exercise, LocalSubject(names)).status == "passed"


def test_with_solutions_off_the_hints_never_lead_there(monkeypatch):
    monkeypatch.setattr("sudoku.tutor._hints_given", Counter({"02/rows_are_valid": 4}))
    monkeypatch.setattr("sudoku.tutor._solutions_hidden", True)
    note = sudoku.hint("rows_are_valid")
    assert note.title == "Hint 3 of 3 for rows_are_valid"
    assert "shuffled" not in repr(note)
