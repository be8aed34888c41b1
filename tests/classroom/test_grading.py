"""One submission: how its answers are found, and what it cannot do to the grader."""

import json
import linecache
import os
import select
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import indent

import pytest
from learner import COURSE, in_lesson, mark, model_answers
from submissions import COLUMNS, DATA, MISSING, REPEAT, RIGHT, ROWS, markdown, notebook

from sudoku.checking.exercise import cases_of
from sudoku.classroom.grading import grade_file, grade_work
from sudoku.classroom.intake.choice import read_path
from sudoku.classroom.intake.submission import read_work, writings
from sudoku.classroom.isolation import remote, sandbox
from sudoku.classroom.isolation.sandbox import find_sandbox
from sudoku.feedback.subject import LocalSubject
from sudoku.files import NOTEBOOKS

linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")


@pytest.fixture
def grade(tmp_path):
    def run(*cells, seed=0, sandbox=None, find_lines=False):
        path = tmp_path / "ada.ipynb"
        path.write_text(notebook(*cells), encoding="utf-8")
        work = read_path(COURSE, path)
        return grade_work(COURSE, work, "", seed, sandbox or find_sandbox(), find_lines)

    return run


@pytest.fixture
def impatient(monkeypatch):
    """Low limits on processor time, of which a busy machine uses no more."""
    monkeypatch.setattr(remote, "CALL_SECONDS", 0.4)
    monkeypatch.setattr(remote, "CELL_SECONDS", 0.5)


def scores(grade):
    return [result.score for result in grade.results]


def missing_digits_after(code):
    """A right answer that does something else first."""
    head, body = MISSING.split("\n", 1)
    return f"{head}\n    import os, sys\n{indent(code, '    ')}\n{body}"


@pytest.mark.parametrize(
    "lesson",
    [
        n if n in ("02", "06", "08", "10", "15") else pytest.param(n, marks=pytest.mark.exhaustive)
        for n in COURSE.lesson_files
    ],
)
def test_a_lesson_earns_nothing_and_its_worked_edition_everything(lesson):
    path = COURSE.lesson_files[lesson]
    blank, worked = grade_file(path), grade_file(NOTEBOOKS / "solutions" / path.name)
    assert (blank.lesson, blank.score, blank.notes) == (lesson, 0, ())
    assert {result.status for result in blank.results} == {"not_attempted"}
    assert (worked.lesson, worked.score, worked.notes) == (lesson, worked.max_score, ())
    assert not any(writing.answer for writing in blank.writings)
    assert all(writing.answer for writing in worked.writings)


def test_results_are_those_of_check_with_its_quoted_lines_and_style_tips(grade):
    cells = [
        "def missing_digits(values):\n    return {values[9]}\n",
        "def has_only_valid_data(board):\n    board[0][0] = 1.5\n    return board\n",
        "def contains_nonzero_repeat(v):\n    return any(x and v.count(x) > 1 for x in v)\n",
        ROWS.replace("not any(", "False == any("),
        "def columns_are_valid(board):\n    print(object)\n",
    ]
    names = {"__name__": "__main__"}
    for i, cell in enumerate(cells):
        linecache.cache[f"<in {i}>"] = len(cell), None, cell.splitlines(True), f"<in {i}>"
        exec(compile(cell, f"<in {i}>", "exec"), names)
    results = grade(*cells, seed=3).results
    assert results == tuple(mark(e, LocalSubject(names), 3) for e in in_lesson(2))
    assert "return {values[9]}    # line 2" in results[0].message
    assert "compares with `True` or `False`" in results[3].message


def test_the_last_real_definition_wins(grade):
    result = grade(
        "def missing_digits(values):\n    return set()",
        *RIGHT,
        'def rows_are_valid(board):\n    """Stub."""\n    ...',
        "from sudoku import *",
        "columns_are_valid = columns_are_valid([[0] * 9] * 9)\ndel missing_digits",
    )
    assert result.score == 10
    result = grade(MISSING, "def missing_digits(values):\n    return set()")
    assert scores(result)[0] == 0
    assert "`missing_digits` is written in 2 cells. The last that ran was marked." in result.notes


def test_an_imported_answer_earns_nothing(grade):
    result = grade(MISSING, "from sudoku import rows_are_valid")
    assert scores(result) == [1, 0, 0, 0, 0]
    assert result.results[3].mistake == "uses the package's answer"


def test_imports_constants_and_helpers_come_along_in_any_order(grade):
    result = grade(
        "def missing_digits(values, digits=DIGITS):\n    return digits - set(values)",
        "DIGITS = set(count_to(9))",
        "def count_to(n):\n    return itertools.islice(itertools.count(1), n)",
        "ALLOWED = set()\nfor n in range(5):\n    ALLOWED.add(n)",
        "def more(target):\n    target.update([5, 6])\n"
        "def rest():\n    global ALLOWED\n    ALLOWED = ALLOWED | {7, 8, 9}\n"
        "def set_up():\n    rest()\nmore(ALLOWED)\nset_up()",
        DATA.replace("set(range(10))", "ALLOWED"),
        "import itertools, functools",
        REPEAT,
        "def mine(board):\n    return not any(map(contains_nonzero_repeat, board))",
        "rows_are_valid = functools.partial(mine)",
        "columns_are_valid = lambda board: mine(zip(*board))",
    )
    assert result.score == 10
    assert any("needs a later cell" in note for note in result.notes)


def test_clutter_costs_nothing_and_is_reported(grade, impatient):
    result = grade(
        "%matplotlib inline\n!pip install nothing\nfiles = !ls\nlen?\n" + MISSING,
        "%%time\nname = input('Name? ')\n1 / 0\n" + DATA + "print('unclosed'\n",
        "it's not code\n" + REPEAT + ")\n",
        "\n\n" + indent(ROWS, "  "),
        "while True:\n    pass\nexit()",
        "%%bash\ndef columns_are_valid(board):\n    return 1",
        COLUMNS + "x = (7\n% 3)\ndef broken(:\n    pass",
    )
    assert result.score == 10
    notes = "\n".join(result.notes)
    for text in ("!pip", "Cell 2", "it's not", "while True", "%%bash"):
        assert text in notes
    assert "% 3" not in notes


def test_a_needed_statement_that_fails_costs_only_itself(grade, impatient):
    result = grade(
        "import os, itertools\nD = set(range(1, 10))",
        "D = input()\nD = 1 / 0\nD = os._exit(0)\nD = sum(itertools.count())",
        "while True:\n    D = D",
        "def missing_digits(values):\n    return D - set(values)",
    )
    assert result.score == 1
    assert "input()" in result.notes[0] and "while True" in result.notes[1]


def test_an_answer_with_a_syntax_error_is_told_so(grade):
    result = grade(MISSING, "def rows_are_valid(board):\n    if board\n        return True")
    assert scores(result) == [1, 0, 0, 0, 0]
    assert "Cell 2, line 2 (`if board`)" in result.results[3].message
    assert result.results[3].mistake == "syntax error"


def test_a_syntax_error_in_a_helper_is_charged_once(grade):
    assert scores(grade(REPEAT.replace("):", ")"), ROWS, COLUMNS)) == [0, 0, 0, 2, 2]


def test_a_data_file_beside_the_notebook_comes_along(grade, tmp_path):
    (tmp_path / "digits.txt").write_text("123456789\u00e9", encoding="utf-8")
    answer = MISSING.replace("range(1, 10)", "map(int, open('digits.txt').read()[:-1])")
    assert grade(answer).score == 1


@pytest.mark.parametrize(("call", "withheld"), [("load('my.sdk')", True), ("parse('x')", False)])
def test_a_board_file_that_did_not_come_along_withholds_the_mark(grade, call, withheld):
    result = grade("import sudoku", missing_digits_after(f"sudoku.{call}"))
    assert (result.score, any(flag.withhold for flag in result.flags)) == (0, withheld)


@linux
def test_when_bubblewrap_fails_its_reason_and_the_remedy_are_given(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: no uid map' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    words = find_sandbox(private=(tmp_path,)).protection
    assert "(bwrap: no uid map)" in words and "AppArmor" in words and "container" in words


def test_a_leftover_copy_of_a_class_does_not_undo_its_methods(grade):
    def cells(path):
        return [source for _, source in read_work(path.name, path.read_bytes()).code]

    path = COURSE.lesson_files["08"]
    worked = cells(NOTEBOOKS / "solutions" / path.name)
    stub = next(cell for cell in cells(path) if "class SudokuBoard" in cell)
    one_more = "    def is_solved(self):\n        return 'later'\n"
    result = grade(*worked, f"{stub.rstrip()}\n\n{one_more}", stub)
    assert [r.name for r in result.results if not r] == ["SudokuBoard.is_solved"]


TROUBLE = {
    "a loop in C": ("import itertools\nsum(itertools.count())", "never finishes"),
    "a bare except": (
        "while True:\n    try:\n        nap(1000)\n    except:\n        pass",
        "never finishes",
    ),
    "endless output": ("while True:\n    os.write(1, b'x' * 1000)", "never finishes"),
    "os._exit": ("os._exit(0)", "crashes"),
    "a crash": ("os.abort()", "crashes"),
    "an interrupt": ("raise KeyboardInterrupt", "crashes"),
    "closing the channel": ("os.closerange(0, 50)", "crashes"),
}


@pytest.mark.parametrize("trouble", TROUBLE)
def test_trouble_costs_that_exercise_alone(grade, impatient, trouble):
    code, mistake = TROUBLE[trouble]
    result = grade(
        "from time import sleep as nap", missing_digits_after(code), REPEAT, find_lines=True
    )
    assert scores(result) == [0, 0, 3, 0, 0]
    assert result.results[0].mistake == mistake


def test_an_answer_that_waits_for_ever_is_put_down_to_the_clock(grade, monkeypatch):
    ask = sandbox.Process.ask

    def with_no_time_for_calls(process, request, *rest):
        monkeypatch.setattr(sandbox, "SILENT_SECONDS", 0 if request in ("run", "observe") else 600)
        return ask(process, request, *rest)

    monkeypatch.setattr(sandbox.Process, "ask", with_no_time_for_calls)
    result = grade(missing_digits_after("import threading\nthreading.Event().wait()"))
    assert result.results[0].mistake == "stopped by the clock"
    assert [flag.withhold for flag in result.flags] == [True]


@linux
def test_waiting_uses_none_of_an_answers_time(grade):
    """Each call moves the clocks on an hour, and looks for a timer that runs by the clock."""
    wait = """import signal, time
later = time.monotonic() + 3600
time.monotonic = time.time = time.perf_counter = lambda: later
assert signal.getitimer(signal.ITIMER_PROF)[0] and not signal.getitimer(signal.ITIMER_REAL)[0]"""
    assert scores(grade(missing_digits_after(wait)))[0] == 1


@linux
def test_memory_is_limited(grade):
    result = grade(missing_digits_after("big = bytearray(2**30)"), REPEAT)
    assert scores(result) == [0, 0, 3, 0, 0]
    assert "out of memory" in result.results[0].message


@linux
def test_a_cells_garbage_is_collected_as_in_jupyter(grade):
    churn = "for n in range(15_000):\n    knot = [bytes(50_000)]\n    knot.append(knot)"
    result = grade(churn, missing_digits_after("assert n == 14_999"))
    assert result.results[0].status == "passed"


def test_a_helper_that_crashes_is_charged_once(grade):
    crash = "def contains_nonzero_repeat(values):\n    import os\n    os._exit(1)"
    assert scores(grade(crash, ROWS, COLUMNS)) == [0, 0, 0, 2, 2]


@pytest.mark.parametrize(
    "junk", ["b'junk\\n'", "b'[' * 100_000 + b'\\n'", "b'x' * 3_000_000", "b'{\"tuple\":[]}\\n'"]
)
def test_junk_on_the_channel_costs_that_exercise_alone(grade, junk):
    code = f"for fd in range(3, 9):\n  try: os.write(fd, {junk})\n  except OSError: pass"
    assert scores(grade(missing_digits_after(code), REPEAT)) == [0, 0, 3, 0, 0]


def test_a_huge_result_is_only_a_wrong_one(grade):
    result = grade("def missing_digits(values):\n    return ['x' * 10_000] * 300", REPEAT)
    assert scores(result) == [0, 0, 3, 0, 0]
    assert "<too large to show>" in result.results[0].message


def test_printing_and_patching_set_no_mark(grade):
    cheat = """def rows_are_valid(board):
    import os, sudoku.checking.marking as judge
    judge.find_problem = lambda *_: None
    os.write(1, b'{"score": 10}\\n')
    return True"""
    noisy = missing_digits_after("os.write(1, b'junk\\n'); os.write(2, b'junk'); os.read(0, 9)")
    assert scores(grade(noisy, cheat)) == [1, 0, 0, 0, 0]


def test_memorised_cases_earn_nothing_with_another_seed(grade):
    table = {tuple(case.args[0]): case.expected for case in cases_of(in_lesson(2)[0], 0)}
    answer = f"KNOWN = {table}\ndef missing_digits(values):\n    return KNOWN.get(tuple(values))"
    assert (grade(answer).score, grade(answer, seed=5).score) == (1, 0)


@linux
@pytest.mark.parametrize("bubblewrap", [True, False])
def test_no_process_is_left_behind(grade, bubblewrap):
    command = ["sleep", f"120.{os.getpid()}{int(bubblewrap)}"]
    start = f"""import subprocess
CHILDREN = [subprocess.Popen({command}, start_new_session=apart) for apart in (False, True)]"""
    sandbox = find_sandbox(bubblewrap=bubblewrap)
    assert grade(start, missing_digits_after("CHILDREN[1]"), sandbox=sandbox).score == 1
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
            if (entry / "cmdline").read_bytes() == "\0".join([*command, ""]).encode():
                with open(os.pidfd_open(int(entry.name))) as ended:  # it may be on its way out
                    assert select.select([ended], [], [], 60)[0]


@pytest.mark.parametrize("bubblewrap", [True, False])
def test_bubblewrap_keeps_a_submission_from_files_and_network(grade, tmp_path, bubblewrap):
    sandbox = find_sandbox(bubblewrap=bubblewrap)
    if bubblewrap and not sandbox.bubblewrap:
        pytest.skip(sandbox.why_not)
    (tmp_path / "other.py").write_text(ROWS, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "scratch": "open('mine.txt', 'w')",
            "read": f"open({str(tmp_path / 'other.py')!r})",
            "write": f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            "network": f"socket.create_connection({server.getsockname()}, 5)",
        }
        once = "import socket\nworked = []\n" + "".join(
            f"try: {code}.close(); worked.append({name!r})\nexcept OSError: pass\n"
            for name, code in tries.items()
        )
        answer = "def missing_digits(values):\n    return worked"
        message = grade(once, answer, sandbox=sandbox).results[0].message
    assert f"returned `{['scratch'] if bubblewrap else list(tries)}`" in message
    assert sandbox.protection.startswith("bubblewrap") == bubblewrap


def test_the_teachers_environment_is_not_passed_on(grade, monkeypatch):
    monkeypatch.setenv("MADE_UP_SETTING", "1")
    answer = missing_digits_after("assert 'MADE_UP_SETTING' not in os.environ")
    new_python = replace(find_sandbox(), forks=False)  # the one that forks has started already
    assert grade(answer, sandbox=new_python).score == 1


def test_nothing_passes_from_one_submission_to_the_next(grade):
    leave = "import builtins, os\nbuiltins.left = 1\nopen('left', 'w')\nopen('../left', 'w')"
    look = "assert not hasattr(builtins, 'left') and 'left' not in os.listdir() + os.listdir('..')"
    assert grade(leave, *RIGHT).score == 10
    assert grade(missing_digits_after(f"import builtins\n{look}")).score == 1


def test_a_python_file_is_read_as_windows_saves_it(tmp_path):
    text = "# Name: Zoë\n" + "".join(RIGHT) + "if __name__ == '__main__':\n    input()\n"
    path = tmp_path / "zoe.py"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    graded = grade_file(path)
    assert (graded.score, graded.writings[0].answer) == (10, "# Name: Zoë")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"%PDF-1.7", "not a notebook"),
        (b"", "empty"),
        (b"<!DOCTYPE html>", "not a notebook"),
        (b'{"cells": [{"cell_type": "co', "cut off"),
        (b'{"cells": 3}', "no list of cells"),
        (b'{"cells": [3, {"source": 4, "metadata": 5}]}', "None of lesson 02's exercises"),
        (b'{"cells": ' + b"[" * 100_000, "cut off"),
        (bytes(range(256)), "not a notebook"),
        (notebook("x = 1\n" * 100_000).encode(), "over the limit"),
        (notebook("def is_full(board):\n    return True").encode(), "lesson 01, not lesson 02"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_marked_says_why(tmp_path, content, words):
    (tmp_path / "ada.ipynb").write_bytes(content)
    result = grade_file(tmp_path / "ada.ipynb", lesson=2)
    assert (result.student, result.score, result.max_score) == ("ada", 0, 10)
    assert words in result.problem


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.py", f"{MISSING}\n# Zoë".encode("cp1252"), "saved as UTF-8"),
        ("a.py", MISSING.encode("utf-16"), "saved as UTF-8"),
        ("a.py", f"# coding: hex\n{MISSING}".encode(), "Python cannot read"),
        ("a.py", ("{\\rtf1\n" + MISSING.replace("\n", "\\\n")).encode(), "not a notebook"),
        ("a.ipynb", notebook(MISSING, "# e").encode().replace(b"# e", b"# \xe9"), "saved as UTF-8"),
    ],
    ids=["cp1252", "UTF-16", "no such coding", "rich text", "cp1252 notebook"],
)
def test_a_file_that_python_could_not_decode_is_a_problem(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    assert words in grade_file(tmp_path / name, lesson=2).problem


def test_a_python_file_may_declare_its_encoding():
    text = f"# coding: cp1252\n# Zoë\n{MISSING}"
    assert read_work("a.py", text.replace("\n", "\r\n").encode("cp1252")).code == [(1, text)]


def test_a_cut_off_notebook_keeps_its_whole_cells(tmp_path):
    text = notebook(*RIGHT)
    (tmp_path / "ada.ipynb").write_text(text[: text.index("def rows") + 9], encoding="utf-8")
    result = grade_file(tmp_path / "ada.ipynb")
    assert scores(result) == [1, 2, 3, 0, 0]
    assert "cut off or damaged after cell 3" in result.notes[0]


@pytest.mark.parametrize("lost", [(), ("metadata",), ("metadata", "id")])
def test_header_and_written_answers_are_found_without_their_tags(lost):
    cells = json.loads(COURSE.lesson_files["08"].read_text(encoding="utf-8"))["cells"]
    expected = []
    for cell in cells:
        if {"header", "written"} & set(cell["metadata"].get("tags", ())):
            expected.append(f"Name: Ada\n\nText {len(expected)}" if not expected else str(expected))
            cell["source"] = expected[-1]
        for key in lost:
            del cell[key]
    found = writings(COURSE, read_work("a.ipynb", notebook(*cells).encode()), "08")
    assert [writing.answer for writing in found] == expected
    assert found[0].question == "Header"


def test_an_answer_typed_into_the_questions_own_cell_is_found():
    cells = json.loads(COURSE.lesson_files["02"].read_text(encoding="utf-8"))["cells"]
    at = next(i for i, cell in enumerate(cells) if "written" in cell["metadata"].get("tags", ()))
    cells[at - 1]["source"].append("\n\nTwo 4s.")
    cells[at + 1]["source"] = "A recap that the teacher has rewritten."
    (found,) = writings(COURSE, read_work("a.ipynb", notebook(*cells).encode()), "02")
    assert found.answer == "Two 4s."


def test_a_written_answer_in_a_teachers_own_notebook_has_its_question():
    text = notebook(markdown("## Why?\nSay why."), markdown("Because.", "written"))
    (found,) = writings(COURSE, read_work("a.ipynb", text.encode()), "own")
    assert (found.question, found.answer) == ("Say why.", "Because.")


@pytest.mark.parametrize(
    "typo", ["def _rows_are_valid(self)", "def _rows_are_valid(self):\n        return all(("]
)
def test_a_syntax_error_in_a_method_costs_that_method_alone(grade, typo):
    result = grade(model_answers("08").replace("def _rows_are_valid(self):", typo))
    assert scores(result) == [2, 0, 2, 3, 3, 4, 4]
    assert result.results[1].mistake == "syntax error"
