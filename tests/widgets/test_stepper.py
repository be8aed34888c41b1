"""`step_through`: which call it shows, where it opens, and what it says."""

import json

import pytest
from learner import catalogue, cell

from sudoku import SudokuError
from sudoku.checking.source import source_of

ONE_SET = """\
def rows_are_valid(board):
    seen = set()
    for row in board:
        for cell in row:
            if cell in seen:
                return False
            if cell:
                seen.add(cell)
    return True
"""


def run(source, expression):
    """Run a cell, then evaluate an expression beside it."""
    names = cell("from sudoku import check, examples, step_through")
    return eval(expression, cell(source, names))


def opening(widget):
    moment = widget.trace.moments[widget.opening]
    return moment.event, moment.line


def test_it_shows_the_case_that_check_shows():
    widget, result = run(ONE_SET, "step_through(rows_are_valid), check(rows_are_valid)")
    shown = widget.trace.moments[0].board
    drawn = next(block for block in result.blocks if hasattr(block, "pictures")).pictures[0]
    assert [[str(cell or "") for cell in row] for row in shown] == list(map(list, drawn.rows))
    assert widget.story == result.blocks[0]
    assert widget.trace.outcome.value is False
    assert "->   5 " in repr(widget) and "seen = set()\nrow" not in repr(widget)


def test_a_right_answer_is_shown_from_the_start_and_called_right():
    widget = run("def is_full(b):\n    return all(map(all, b))", "step_through('is_full')")
    assert "right on every case" in widget.story
    assert opening(widget) == ("call", 1)


def test_it_opens_where_an_exception_began():
    source = "def last(row):\n    return row[9]\ndef f(b):\n    return [last(row) for row in b]"
    widget = run(source, "step_through(f, examples.CLASSIC)")
    assert opening(widget) == ("exception", 2)
    assert "raised `IndexError" in widget.story


@pytest.mark.find_lines
def test_it_opens_at_the_line_that_the_check_points_at():
    widget, result = run(ONE_SET, "step_through(rows_are_valid), check(rows_are_valid)")
    assert result.line == 2
    assert opening(widget) == ("line", 2)


def test_an_endless_loop_opens_on_an_early_turn():
    widget = run("def f(n):\n    while n:\n        n = max(n - 1, 3)", "step_through(f, 5)")
    assert widget.opening < 10
    assert widget.trace.moments[widget.opening].variables == {"n": 3}
    assert widget.data["leftOut"] > 100_000


def test_a_function_that_remembers_fails_here_too():
    source = (
        "n = []\ndef blanks_in(unit):\n    n.extend(c for c in unit if not c)\n    return len(n)"
    )
    widget, left = run(source, "step_through(blanks_in), n")
    assert f"returned `{widget.trace.outcome.value}`, but" in widget.story
    assert left == []


def test_a_working_helper_is_lent_as_in_the_check():
    source = (
        "def contains_nonzero_repeat(values): ...\n"
        "def rows_are_valid(b):\n"
        "    return not any(contains_nonzero_repeat(row) for row in b[:8])\n"
    )
    widget = run(source, "step_through(rows_are_valid)")
    assert "a working `contains_nonzero_repeat`" in widget.story
    assert {name for name, *_ in widget.trace.functions} == {"rows_are_valid"}


def test_an_object_and_the_arguments_are_left_as_they_were():
    source = (
        "class Bag:\n    def __init__(self): self.items = []\n"
        "    def take(self, source): self.items.append(source.pop())\n"
        "bag, source = Bag(), [1, 2]"
    )
    widget, items, left = run(source, "step_through(bag.take, source), bag.items, source")
    assert widget.trace.moments[-1].variables == {"self.items": [2], "source": [1]}
    assert (items, left) == ([], [1, 2])


def test_a_stub_gets_a_note():
    assert "Nothing to step through" in repr(run("def is_full(b): ...", "step_through(is_full)"))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("step_through(f(1))", "Give the function itself"),
        ("step_through(f)", r"step_through\(f, x\)"),
        ("step_through(f, 1, 2)", "too many"),
        ("step_through(len, [])", "len is not one of them"),
        ("step_through('g')", "Nothing named 'g'"),
        ("step_through(f, (n for n in [1]))", "copies of the arguments"),
    ],
)
def test_a_misuse_is_explained(call, words):
    with pytest.raises(SudokuError, match=words):
        run("def f(x):\n    return x", call)


@pytest.mark.repeat
@pytest.mark.parametrize("name", [name for name in catalogue() if "." not in name])
def test_every_model_can_be_stepped_through(name):
    widget = run(str(source_of(catalogue()[name].model)), f"step_through({name})")
    assert "right on every case" in widget.story
    assert widget.trace.outcome.returned
    assert len(json.dumps(widget.data)) < 3_000_000
