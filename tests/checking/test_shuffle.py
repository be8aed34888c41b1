"""The rung between the last hint and the model answer."""

import re
from collections import Counter

from learner import catalogue

import sudoku
from sudoku.checking.shuffle import shuffled
from sudoku.checking.source import Source, source_of


def test_every_model_is_shuffled_whole_and_repeatably():
    for exercise in catalogue().values():
        source = Source((), (), source_of(exercise.model).code)
        right = re.sub(r'(?s:""".*?""")|#.*', "", source.code).split()
        text = re.sub("#.*", "", shuffled(source)[1].text)
        assert text.split() != right, exercise.name
        assert sorted(text.split()) == sorted(right), exercise.name
        assert shuffled(source) == shuffled(source)


def test_with_solutions_off_the_hints_never_lead_there(monkeypatch):
    monkeypatch.setattr("sudoku.tutor._hints_given", Counter({"02/rows_are_valid": 4}))
    monkeypatch.setattr("sudoku.tutor._solutions_hidden", True)
    note = sudoku.hint("rows_are_valid")
    assert note.title == "Hint 3 of 3 for rows_are_valid"
    assert "shuffled" not in repr(note)
