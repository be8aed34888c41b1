"""The grader's limit on a cell stops the cell, but never in the middle of a check."""

import time

import pytest

from sudoku import examples, is_valid
from sudoku.classroom.isolation.cell_limit import TICK, CellLimit
from sudoku.efficiency import count_operations
from sudoku.running.kernel import only_shows


@pytest.mark.parametrize(
    ("seconds", "steps", "reason"), [(60, 1_000, "loop"), (TICK / 2, None, "time")]
)
def test_a_check_puts_the_learners_code_back_before_the_cell_is_stopped(seconds, steps, reason):
    events = []

    @only_shows
    def long_check():
        events.append("lent")
        end = time.process_time() + 4 * TICK
        while time.process_time() < end:
            is_valid(examples.CLASSIC)
        events.append("put back")

    def cell():
        long_check()
        while True:
            is_valid(examples.CLASSIC)

    assert CellLimit(seconds, steps).run(cell).stopped == reason
    assert events == ["lent", "put back"]


def endless(values):
    while 0 not in values:
        pass


def test_a_function_that_is_stopped_while_it_is_counted_keeps_its_code():
    code = endless.__code__
    assert CellLimit(60, 1_000).run(lambda: count_operations(endless, [1])).stopped == "loop"
    assert endless.__code__ is code and "__meter__" not in globals()
