"""The guard's limits do not depend on the clock, and it leaves Python as it found it."""

import builtins
import gc
import itertools
import sys
import time

import pytest
from learner import cell

from sudoku.running.guard import Guard


@pytest.mark.parametrize("max_steps", range(1_000, 1_004))  # each stops at another line of a loop
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while True: pass", "loop"),
        ("while True:\n  try: x = 1\n  except: pass", "loop"),
        ("while True:\n  try:\n   while True:\n    x = 1\n  except: pass", "loop"),
        ("while True:\n  try: input()\n  except BaseException: pass", "input"),
        ("while True: print('x' * 99)", "printing"),
        ("while True: time.sleep(1)", "loop"),
        ("while True: sudoku.is_full(sudoku.examples.PUZZLE_1)", "loop"),
        ("return all(x >= 0 for x in itertools.count())", "loop"),
        ("try: f()\n except: f()", "recursion"),
        ("pdb.set_trace()", "breakpoint"),
    ],
)
def test_code_that_would_never_end_is_stopped(body, reason, max_steps):
    answer = cell(f"import itertools, pdb, sudoku.examples, time\ndef f():\n {body}")["f"]
    before = sys.gettrace(), sys.getprofile()
    assert Guard(max_steps).run(answer).stopped == reason
    assert (sys.gettrace(), sys.getprofile()) == before


def test_a_busy_machine_stops_nothing(monkeypatch):
    hours = itertools.count(step=3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    answer = cell("def f(): return sum(n for n in range(100))")["f"]
    assert Guard(1_000).run(answer).value == 4950


def test_slow_lines_are_stopped_by_processor_time():
    answer = cell("def f():\n while True:\n  sum(range(50_000))")["f"]
    assert Guard(10**9, max_seconds=0.02).run(answer).stopped == "time"


def test_a_sleep_that_was_imported_earlier_costs_steps_and_is_put_back():
    names = cell("from time import sleep as wait\ndef f():\n while True: wait(60)")
    assert Guard(1_000).run(names["f"]).stopped == "loop"
    assert names["wait"] is time.sleep


def test_runaway_recursion_is_shown_at_the_call_that_repeats():
    names = cell("def inner(): return 1\ndef test(): return inner()\ndef f():\n test()\n f()")
    assert Guard(10**6).run(names["f"]).line == "f()    # line 5, in f"


def test_jupyters_display_is_caught_as_printing(capsys):
    names = cell("from IPython.display import display\ndef f():\n while True: display('x' * 99)")
    assert Guard(10_000).run(names["f"]).stopped == "printing"
    assert capsys.readouterr().out == ""


def test_an_error_that_cannot_be_put_into_words_is_still_reported():
    names = cell("class E(Exception):\n def __str__(self): raise self\ndef f(): raise E()")
    assert Guard(100).run(names["f"]).error == "E"


@pytest.mark.parametrize("source", ["def f(): print(1)", "def f(): 1 / 0"])
def test_an_interrupt_at_any_moment_leaves_nothing_replaced(source):
    def state():
        streams = sys.stdout, sys.stderr, sys.stdin
        hooks = sys.breakpointhook, builtins.input, time.sleep, sys.gettrace()
        return *streams, *hooks, gc.isenabled()

    answer, before = cell(source)["f"], state()
    for moment in itertools.count():
        guard, events = Guard(100), itertools.count()

        def interrupt(frame, event, arg, moment=moment, events=events):
            if next(events) == moment:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            guard.run(answer)
            sys.setprofile(None)
            break
        except KeyboardInterrupt:
            assert state() == before, moment
    assert moment > 40


class Knot:
    """Garbage that only the collector frees, and that runs Python code when it does."""

    def __init__(self):
        self.me = self

    def __del__(self):
        self.me = None


def test_garbage_from_other_code_costs_a_call_no_steps():
    answer = cell("def f(): return len(list(map(list, [()] * 2_000)))")["f"]

    def steps_left(knots):
        guard, (young, *older) = Guard(10_000), gc.get_threshold()
        gc.collect(0)
        gc.set_threshold(2 * knots + 1_000, *older)  # so that none is collected before the call
        try:
            for _ in range(knots):
                Knot()
            gc.set_threshold(gc.get_count()[0] + 500, *older)
            assert guard.run(answer).value == 2_000
        finally:
            gc.set_threshold(young, *older)
        return guard.steps_left

    assert steps_left(5_000) == steps_left(0)


def test_time_before_a_call_is_not_charged_to_it(monkeypatch):
    guard, now = Guard(1_000), time.process_time()
    monkeypatch.setattr(time, "process_time", lambda: now + 60)
    monkeypatch.setattr(time, "monotonic", itertools.count(10**12).__next__)
    assert guard.run(cell("def f(): return 1")["f"]).value == 1


def test_a_long_call_has_its_own_garbage_collected():
    source = """\
    import weakref
    def f():
        gone = weakref.ref(Knot())
        while gone():
            pass
        return 'freed'
    """
    names = cell(source)
    names["Knot"] = Knot
    assert Guard(10**9).run(names["f"]).value == "freed"


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_the_collector_is_left_as_it_was_found(switch):
    switch()
    try:
        Guard(100).run(cell("def f():\n while True: pass")["f"])
        assert gc.isenabled() == (switch is gc.enable)
    finally:
        gc.enable()
