"""The line-by-line recording of a learner's call."""

import copy
import functools
import itertools
import random

import pytest
from learner import find

from sudoku import Grid, examples
from sudoku.classroom.isolation import wire
from sudoku.feedback.subject import LocalSubject, with_answer
from sudoku.running.tracing import Trace, record
from sudoku.running.variables import text_of

ALL = set(itertools.product(range(9), repeat=2))
ROW = {(2, c) for c in range(9)}


def board():
    return [list(row) for row in examples.PUZZLE_1]


def total(n):
    if n == 0:
        return 0
    return n + total(n - 1)


def test_each_moment_has_its_line_stack_and_variables():
    trace = record(total, (1,))
    assert [(m.event, m.source, m.depth, m.variables["n"], m.value) for m in trace.moments] == [
        ("call", "def total(n):", 1, 1, None),
        ("line", "if n == 0:", 1, 1, None),
        ("line", "return n + total(n - 1)", 1, 1, None),
        ("call", "def total(n):", 2, 0, None),
        ("line", "if n == 0:", 2, 0, None),
        ("line", "return 0", 2, 0, None),
        ("return", "return 0", 2, 0, 0),
        ("return", "return n + total(n - 1)", 1, 1, 1),
    ]
    first = total.__code__.co_firstlineno
    assert trace.moments[5].stack == (("total", first + 2), ("total", first + 3))
    assert (trace.outcome.value, trace.left_out, trace.read) == (1, 0, None)


@pytest.mark.parametrize(
    ("function", "cells"),
    [
        (lambda b: b[2][-1], {(2, 8)}),
        (lambda b: b[2][3:5], {(2, 3), (2, 4)}),
        (lambda b: len(b[2]), set()),
        (lambda b: next(zip(*b, strict=True)), {(r, 0) for r in range(9)}),
        (lambda b: next(reversed(b[2])), {(2, 8)}),
        (lambda b: b[2][0] in b[2], {(2, 0)}),
        (lambda b: 10 in b[2], ROW),
        (lambda b: set(b[2]), ROW),
        (lambda b: sorted(b[2]), ROW),
        (lambda b: [*b[2]], ROW),
        (lambda b: [].__class__() + b[2], ROW),
        (lambda b: b[2].count(0), ROW),
        (lambda b: str(b[2]), ROW),
        (lambda b: b[2].copy()[0], ROW),
        (lambda b: b[:][2][1], {(2, 1)}),
        (lambda b: copy.deepcopy(b), ALL),
        (lambda b: b == board(), ALL),
        (lambda b: sum(cell for row in b for cell in row), ALL),
        (lambda b: b[2][0] if type(b[2]) is list else b[3][0] + 100, None),
    ],
)
def test_the_cells_read(function, cells):
    trace = record(function, (board(),))
    assert trace.read == cells
    assert {cell for moment in trace.moments for cell in moment.read} == (cells or set())
    assert trace.outcome.value == function(board())


def test_a_grid_is_watched_too():
    assert record(lambda b: b[1][2], (Grid(board()),)).read == {(1, 2)}


def test_an_endless_run_keeps_both_ends_and_crosses_the_pipe():
    def endless(b):
        seen = []
        while True:
            seen.append(b[0][len(seen) % 9])

    trace = record(endless, (board(),), max_steps=2_200)
    assert trace.outcome.stopped == "loop"
    assert len(trace.moments) == 2_000
    assert trace.moments[-1].number + 1 == len(trace.moments) + trace.left_out > 2_100
    assert trace.read == {(0, c) for c in range(9)}
    line = wire.encode(trace.to_plain())
    assert len(line) < wire.MAX_MESSAGE
    assert Trace.from_plain(wire.decode(line)) == trace


def test_an_exception_is_not_a_return():
    def fails(b):
        try:
            return [b[0][c] for c in range(10)]
        finally:
            print("bye")

    trace = record(fails, (board(),))
    assert "return" not in [m.event for m in trace.moments]
    raised = next(m for m in trace.moments if m.event == "exception")
    assert (raised.value, raised.variables["c"], raised.depth) == ("IndexError", 9, 1)


def test_nothing_of_the_learners_is_changed_or_called():
    kept, given = [], board()

    class Endless:
        def __repr__(self):
            while True:
                pass

    def writes(b):
        kept.append(Endless())
        b[0][0] = len(kept)
        return b[0][0]

    assert record(writes, (given,)).outcome.value == 1
    assert (kept, given) == ([], board())


def test_a_method_is_recorded_through_its_drive():
    def _rows_are_valid(self):
        return self.board[4][5] == 0

    exercise = find("SudokuBoard._rows_are_valid")
    trace = with_answer(exercise, _rows_are_valid).record(exercise, [(board(),)])
    assert trace.read == {(4, 5)}
    assert trace.moments[0].variables == {"self.board": board()}


def test_earlier_calls_leave_their_state():
    def is_full(b, calls=[]):  # noqa: B006
        calls.append(1)
        return len(calls)

    trace = LocalSubject({"is_full": is_full}).record(find("is_full"), [(board(),)] * 3)
    assert trace.outcome.value == 3
    assert is_full(None) == 1


def test_a_cached_function_runs_its_lines():
    @functools.cache
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    fib(3)
    calls = [m.variables["n"] for m in record(fib, (3,)).moments if m.event == "call"]
    assert calls == [3, 2, 1, 0]


def test_the_cell_shown_is_the_one_that_chance_chose():
    def pick(b):
        r, c = random.randrange(9), random.randrange(9)
        return b[r][c] >= 0

    trace = record(pick, (board(),))
    last = trace.moments[-1].variables
    assert trace.read == {(last["r"], last["c"])}


def test_a_value_that_has_no_truth_can_be_quoted():
    class Array(list):  # as NumPy's does
        def __bool__(self):
            raise ValueError("The truth value is ambiguous.")

    assert text_of(Array([1, 2, 3])) == "[1, 2, 3]"
