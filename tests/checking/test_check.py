"""What `check()` does for any exercise, tried on lesson 02's."""

import builtins
import sys
import threading
import time
from collections import Counter
from unittest.mock import Mock

import pytest
from IPython.core.autocall import ZMQExitAutocall
from learner import cell, checked, model_answers

import sudoku
from sudoku import SudokuError
from sudoku.checking import Case
from sudoku.checking.explain import weight
from sudoku.running.guard import Guard

HELPER = """
def contains_nonzero_repeat(values):
    digits = [v for v in values if v]
    return len(set(digits)) < len(digits)
"""
ROWS = "def rows_are_valid(board): return not any(map(contains_nonzero_repeat, board))\n"


def rows(*body, before=HELPER):
    lines = "".join(f"    {line}\n" for line in body)
    return checked("rows_are_valid", f"{before}\ndef rows_are_valid(board):\n{lines}")


@pytest.mark.parametrize(
    "body",
    ["...", "pass", '"""Doc."""', "raise NotImplementedError", "raise NotImplementedError()"],
)
def test_a_stub_is_not_attempted(body):
    result = rows(body)
    assert (result.status, result.score, bool(result)) == ("not_attempted", 0, False)


@pytest.mark.parametrize(
    "source",
    [
        "from sudoku import rows_are_valid",
        "from sudoku import is_valid as rows_are_valid",
        "import sudoku\nrows_are_valid = lambda b: sudoku.rows_are_valid(b)",
        "from sudoku import rows_are_valid as mine\ndef rows_are_valid(b): return mine(b)",
        "import sudoku, functools\nrows_are_valid = functools.partial(sudoku.rows_are_valid)",
        "import sudoku\ndef rows_are_valid(b): return sudoku.Grid(b).is_legal()",
        "import sudoku\ndef rows_are_valid(b): return not sudoku.clashes(b)",
        "import sudoku\ndef rows_are_valid(b):\n try: return sudoku.rows_are_valid(b)\n"
        " except: return True",
    ],
)
def test_the_packages_own_work_fails(source):
    result = checked("rows_are_valid", source)
    assert (result.status, result.mistake) == ("failed", "uses the package's answer")


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        (["while True: pass"], "never finishes"),
        (["return rows_are_valid(board)"], "runaway recursion"),
        (["return input('?')"], "calls input()"),
        (["breakpoint()"], "calls breakpoint()"),
        (["import sys", "sys.exit(0)"], "calls exit()"),
        (["print(not any(map(contains_nonzero_repeat, board)))"], "prints in place of returning"),
        (["return int(not any(map(contains_nonzero_repeat, board)))"], "result is not a bool"),
        (
            ["board.reverse()", "return not any(map(contains_nonzero_repeat, board))"],
            "changes its argument",
        ),
        (["if any(map(contains_nonzero_repeat, board)): return False"], "returns nothing"),
    ],
)
def test_trouble_is_named_and_python_is_left_as_it_was(body, mistake, capsys):
    before = sys.gettrace(), builtins.input, sys.stdout, sys.stdin
    result = rows(*body)
    assert (result.status, result.mistake) == ("failed", mistake)
    assert (sys.gettrace(), builtins.input, sys.stdout, sys.stdin) == before
    assert capsys.readouterr().out == ""


def test_a_notebooks_exit_is_never_called():
    shell = Mock()
    names = cell("def rows_are_valid(b): exit()", {"exit": (theirs := ZMQExitAutocall(shell))})
    assert sudoku.check(names["rows_are_valid"]).mistake == "calls exit()"
    assert not shell.ask_exit.called and names["exit"] is theirs


def test_an_exception_shows_the_learners_line_and_none_of_ours():
    result = rows("import sudoku", "return sudoku.mini_square(board, 0)")
    assert "raised `SudokuError: Spots run from 1 to 9" in result.message
    assert "return sudoku.mini_square(board, 0)    # line 8, in rows_are_valid" in result.message
    assert ".py" not in result.message


@pytest.mark.parametrize(
    ("head", "used_before"),
    [
        ("seen = set()\ndef contains_nonzero_repeat(values):", False),
        ("seen = set()\ndef contains_nonzero_repeat(values):", True),
        ("def contains_nonzero_repeat(values, seen=set()):", False),
    ],
)
def test_state_kept_between_calls_is_named_and_put_back(head, used_before):
    names = cell(f"""{head}
    for v in values:
        if v and v in seen:
            return True
        seen.add(v)
    return False""")
    answer = names["contains_nonzero_repeat"]
    if used_before:
        answer(range(10))
    first, second = sudoku.check(answer), sudoku.check(answer)
    assert first.mistake == "keeps state between calls"
    assert "`seen`" in first.message and first.line == 1
    assert first.message == second.message


@pytest.mark.parametrize(
    "body",
    [
        "...",
        "return len(set(values)) < len(values)",
        "input()",
        "return any(v and values.count(v) > 1 for v in values)",
    ],
)
def test_one_bug_costs_once(body):
    names = cell(f"def contains_nonzero_repeat(values): {body}\n{ROWS}")
    theirs = names["contains_nonzero_repeat"]
    result = sudoku.check(names["rows_are_valid"])
    assert (result.status, result.score) == ("passed", 2)
    assert [lent.name for lent in result.shown.standins] == ["contains_nonzero_repeat"]
    assert names["contains_nonzero_repeat"] is theirs


def test_a_second_bug_is_still_found_behind_the_first():
    stub = "def contains_nonzero_repeat(values): ..."
    result = rows("return not any(map(contains_nonzero_repeat, board[:8]))", before=stub)
    assert (result.status, len(result.shown.standins)) == ("failed", 1)


def test_an_unknown_mistake_gets_no_guess():
    result = rows("return not any(map(contains_nonzero_repeat, board[:3] + board[4:]))")
    assert (result.status, result.mistake) == ("failed", "cells are never read")
    assert not result.blames
    assert {r for r, _ in result.blocks[2].pictures[0].marks} == {3}


def test_a_learners_text_stays_text():
    html = rows("raise ValueError('<img src=x>`<b>`')")._repr_html_()
    assert "<img" not in html and "&lt;img" in html


def test_functions_defined_inside_a_function_are_found():
    def contains_nonzero_repeat(values):
        return False

    def rows_are_valid(board):
        return not any(contains_nonzero_repeat(row) for row in board)

    result = sudoku.check(rows_are_valid)
    assert result and [lent.name for lent in result.shown.standins] == ["contains_nonzero_repeat"]


def test_misuse_is_explained():
    with pytest.raises(SudokuError, match="no parentheses"):
        sudoku.check(True)
    with pytest.raises(SudokuError, match="Did you mean rows_are_valid"):
        checked("row_are_valid", "def row_are_valid(board): return True")
    with pytest.raises(SudokuError, match="There is no lesson"):
        sudoku.progress("77")


def test_hints_grow_and_end_with_shuffled_lines(monkeypatch):
    monkeypatch.setattr("sudoku.tutor._hints_given", Counter())
    titles = [sudoku.hint("rows_are_valid").title[:11] for _ in range(5)]
    assert titles == ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3", "Put rows_ar", "Put rows_ar"]


def test_a_solution_runs_as_shown():
    shown = sudoku.solution("rows_are_valid").blocks[0].text
    assert "def rows_are_valid(board):" in shown
    assert checked("rows_are_valid", HELPER + shown).status == "passed"


def test_progress_adds_up_the_notebooks_lesson():
    progress = eval("progress()", cell(f"from sudoku import progress\n{HELPER}{ROWS}"))
    assert (progress.lesson, progress.score, progress.max_score) == ("02", 5, 10)


def test_an_earlier_exercise_is_mentioned_only_when_it_made_a_difference():
    without_a_set = "def contains_nonzero_repeat(v): return any(x and v.count(x) > 1 for x in v)"
    result = rows("return any(map(contains_nonzero_repeat, board))", before=without_a_set)
    assert (result.status, result.shown.standins) == ("failed", ())


def test_another_threads_sleep_is_not_charged_to_the_learner():
    def poll():
        for _ in range(100):
            time.sleep(0)

    def answer():
        poller = threading.Thread(target=poll)
        poller.start()
        poller.join()
        return "finished"

    assert Guard(max_steps=200).run(answer).value == "finished"


def test_a_stopped_search_leaves_no_exception_to_open_the_next_traceback():
    assert not checked("solve_recurse", "def solve_recurse(b, s): solve_recurse(b, s)")
    assert sys.exc_info() == (None, None, None)


def test_a_case_is_weighed_without_comparing_a_teachers_own_objects():
    class Array:
        def __ne__(self, other):
            return [True, False]

    assert weight(Case((Array(), [0, 0.0, False, 7, "", None]), 0)) == 4


@pytest.mark.parametrize(
    "test", ["self.__dict__ == other.__dict__", "Kind.A and str(self) == str(other)"]
)
def test_an_answer_may_name_an_attribute_that_cannot_be_set(test):
    kind = "\nimport enum\nclass Kind(enum.Enum):\n    A = 1\n    def show(self): return 1\n"
    source = model_answers("11").replace("self.values == other.values", test) + kind
    assert test in source and checked("Grid.__eq__", source).status == "passed"
