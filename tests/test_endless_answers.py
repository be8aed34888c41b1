"""No cell of a lesson hangs or floods the page, whichever answer never ends."""

import cProfile
import re
import sys
from types import SimpleNamespace

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from learner import COURSE, cell, in_lesson, with_answers
from nbclient import NotebookClient
from pretend import no_matplotlib, short_patience, steady_clock
from traitlets.config import Config

from sudoku import SudokuError, time_limit
from sudoku.display.running import run_safely
from sudoku.publish.editions import edition
from sudoku.running.cell_guard import Stopped, guard_cells
from sudoku.running.cell_output import SHOWN_OUTPUT
from sudoku.running.frames import origin

# It gives up at last, so that a cell with no guard fails the test and does not hang it.
ENDLESS = """
def endless(*args, **options):
    time_limit(0.001)
    for _ in range(3_000_000):
        {}
    escaped.append(True)
    raise KeyboardInterrupt
"""
BODIES = "pass", "print('still going' * 99)"


@pytest.fixture
def shell(monkeypatch, tmp_path):
    """IPython's own, with the guard that a kernel's shell gets."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr("sudoku.running.cell_guard.LOOK_EVERY", 0.001)
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Minimal"
    config.DisplayFormatter.active_types = ["text/plain"]
    monkeypatch.setattr(InteractiveShell, "_instance", shell := InteractiveShell(config=config))
    shell.kernel = SimpleNamespace()
    shell.user_ns["time_limit"] = time_limit
    guard_cells(shell)
    return shell


def functions_called(shell, source):
    """Run a cell, and name the notebook's own functions that it called."""
    with cProfile.Profile(builtins=False) as profile:
        shell.run_cell(f"time_limit(None)\n{source}").raise_error()
    return {entry.code.co_name for entry in profile.getstats() if origin(entry.code) == "learner"}


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=pytest.mark.repeat) for n in COURSE.lesson_files]
)
def test_each_cell_ends_with_each_answer_endless_or_flooding(number, shell, capsys, monkeypatch):
    for pretend in (no_matplotlib, short_patience, steady_clock):
        pretend(monkeypatch)
    monkeypatch.setattr("sudoku.running.kernel.unseen", "plot_growth")  # slow, and given no answer
    monkeypatch.setattr("sudoku.display.plots.budget.LADDER", [])  # our solvers, which are slow
    monkeypatch.setattr("sudoku.exercises.lesson15.budget.MOST", 5_000)
    names, escaped = shell.user_ns, []
    makers = {"time_limit": time_limit, "escaped": escaped}
    faulty = [cell(ENDLESS.format(body), dict(makers))["endless"] for body in BODIES]
    stops = 0
    for one in edition(COURSE, COURSE.lesson_files[number], with_answers).cells:
        if one.cell_type != "code" or re.search(r"\b(progress|ready|practice)\(", one.source):
            continue
        names["check"] = lambda answer: True  # an answer may pass, and yet hang on other boards
        called = functions_called(shell, one.source)
        for exercise in in_lesson(number):
            owner, _, name = exercise.name.rpartition(".")
            for answer in faulty if name in called and (owner or name) in names else ():
                capsys.readouterr()
                with monkeypatch.context() as patch:
                    before = dict(names)
                    if owner:
                        patch.setattr(names[owner], name, answer)
                    else:
                        names[name] = answer
                    stops += isinstance(shell.run_cell(one.source).error_in_exec, Stopped)
                    names.update(before)
                assert not escaped, f"{exercise.name} hangs this cell:\n{one.source}"
                assert len(capsys.readouterr().out) < SHOWN_OUTPUT + 2_000
    assert stops or number not in ("05", "08", "09", "10", "11", "13", "14", "15")


@pytest.mark.exhaustive
@pytest.mark.parametrize("body", ["found.append([0] * 81)", "print('still going', len(found))"])
@pytest.mark.parametrize("number", COURSE.lesson_files)
def test_a_lesson_of_endless_answers_ends_in_a_real_kernel(number, body, tmp_path):
    notebook = nbformat.read(COURSE.lesson_files[number], 4)
    loop = rf"\1found = []\n\1while True:\n\1    {body}"
    for one in notebook.cells:
        one.source = re.sub(r"( +)\.\.\.  # Your code here", loop, one.source)
    start = "from sudoku.running import cell_guard\ncell_guard.CELL_SECONDS = 2"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(start))
    place = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, timeout=200, allow_errors=True, resources=place).execute()
    saved = nbformat.writes(notebook)
    assert f"Lesson {number}: 0 of" in saved and "was stopped" in saved
    assert len(saved) < 1_500_000


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "items = [1]\nfor item in items: items.append(item)",
        "while True:\n    try:\n        while True: x = 1\n    except: pass",
        "def f():\n    for _ in range(9):\n        try: f()\n        except: pass\nf()",
        "def f(): f()\ntry: f()\nexcept RecursionError: pass\nwhile True: x = 1",
        "def ones():\n    while True: yield 1\nsum(ones())",
        "import time\nwhile True: time.sleep(0.01)",
        "import time\nstart = time.time()\nwhile True: x = 1",
        "import time\nwhile True:\n    try:\n        while True: time.time()\n    except: pass",
        "def f():\n    while True: x = 1\n%time f()",
        "class A:\n    def __repr__(self):\n        while True: x = 1\nA()",
        "from sudoku import examples, is_valid\nwhile True: is_valid(examples.CLASSIC)",
    ],
)
def test_a_loop_of_any_kind_is_stopped_and_the_next_cell_runs(loop, shell, capsys):
    shell.run_cell(f"time_limit(0.02)\n{loop}")
    assert "still running after 0.02" in capsys.readouterr().out
    assert shell.run_cell("sum(n for n in range(4))").result == 6
    assert sys.gettrace() is None and sys.getprofile() is None


def test_the_message_has_the_cells_line_and_the_answers(shell, capsys):
    shell.run_cell("def count(digit):\n    while digit < 9: x = 1")
    shell.run_cell("time_limit(0.01)\ncount(1)")
    lines = "    count(1)    # line 2\n    while digit < 9: x = 1    # line 2, in count\n"
    shown = capsys.readouterr().out
    assert lines in shown and "time_limit(0.1)" in shown


def test_a_list_that_doubles_is_stopped_and_let_go(shell, capsys, monkeypatch):
    monkeypatch.setattr("sudoku.running.guard.MAX_GROWTH", 20 << 20)
    shell.run_cell("def f(items):\n    for _ in range(25): items += items\n    print('all')")
    stop = shell.run_cell("f([0])").error_in_exec
    assert "kept on using more memory" in capsys.readouterr().out
    assert not stop.__traceback__.tb_next.tb_next.tb_frame.f_locals
    assert shell.run_cell("big = [0] * 5_000_000\nsum(n for n in range(30_000))").success


@pytest.mark.parametrize("show", ["print('row' * 99)", "display('row' * 9)"])
def test_a_cell_that_shows_too_much_but_ends_keeps_its_result(show, shell, capsys):
    assert shell.run_cell(f"for n in range(999): {show}\nn").result == 998
    shown = capsys.readouterr().out
    assert shown.count("The rest is not shown") == 1 and len(shown) < SHOWN_OUTPUT + 300


def test_an_animation_and_a_cell_with_no_limits_show_everything(shell, capsys):
    shell.run_cell("from IPython.display import clear_output")
    shell.run_cell("for n in range(99):\n    clear_output()\n    print('x' * 999)")
    shell.run_cell("time_limit(None)\nprint('x' * 99_999)")
    assert capsys.readouterr().out.count("x") == 99 * 999 + 99_999


@pytest.mark.parametrize(
    ("source", "is_traced"),
    [
        ("note()", True),
        ("import time\ntime.sleep(0)\nnote()", True),
        ("import time\nstart = time.time()\nnote()", False),
        ("from time import perf_counter as now\ndef timed(f):\n    now(); f()\ntimed(note)", False),
        ("from timeit import timeit\ntimeit(note, number=1)", False),
        ("%timeit -n1 -r1 note()", False),
        ("%time note()", False),
        ("import cProfile\ncProfile.runctx('note()', globals(), {})", False),
    ],
)
def test_code_that_is_timed_runs_at_full_speed(source, is_traced, shell):
    shell.run_cell("import sys\nseen = []\ndef note(): seen.append(bool(sys.gettrace()))")
    shell.run_cell(source).raise_error()
    assert shell.user_ns["seen"] == [is_traced]


def test_a_debugger_that_a_cell_starts_stays_on(shell):
    shell.run_cell("import sys\ndef debugger(*event): pass\nsys.settrace(debugger)")
    tracer = sys.gettrace()
    sys.settrace(None)
    assert tracer is shell.user_ns["debugger"]


def test_waiting_for_input_costs_the_cell_no_time(shell, monkeypatch):
    clock = SimpleNamespace(now=0, process_time=lambda: clock.now, monotonic=lambda: clock.now)
    monkeypatch.setattr("sudoku.running.cell_guard.time", clock)
    monkeypatch.setattr("builtins.input", lambda _: setattr(clock, "now", clock.now + 60) or "5")
    assert shell.run_cell("sum(int(input('Digit?')) for _ in range(81))").result == 405


def test_the_time_that_a_check_takes_is_not_the_cells(shell):
    shell.run_cell("from sudoku import check\ndef blanks_in(row):\n    while True: row = row")
    assert shell.run_cell("time_limit(0.2)\nx = check(blanks_in)\nx.status").result == "failed"


@pytest.mark.parametrize("seconds", [0, -1, "60"])
def test_a_limit_that_is_no_time_is_refused(seconds):
    with pytest.raises(SudokuError, match="number of seconds"):
        time_limit(seconds)


def test_run_safely_stops_a_call_that_runs_or_prints_for_too_long(capsys):
    with pytest.raises(SudokuError, match="still running after 0 seconds"):
        run_safely(cell("def spin():\n    while True: pass")["spin"], seconds=0)
    with pytest.raises(SudokuError, match="kept on printing"):
        run_safely(cell("def f(text):\n    while True: print(text)")["f"], "row" * 9)
    shown = capsys.readouterr().out
    assert shown.startswith("rowrow") and len(shown) < SHOWN_OUTPUT + 300


def test_run_safely_lets_results_and_errors_through(capsys):
    assert run_safely(lambda a, b: print(a) or a + b, 1, 2) == 3
    assert capsys.readouterr().out == "1\n"
    with pytest.raises(ZeroDivisionError) as caught:
        run_safely(cell("def search():\n    1 / 0")["search"])
    assert [entry.name for entry in caught.traceback][1:] == ["run_safely", "search"]
