"""The feedback that needs no catalogue: exceptions, slips, repair and what happened."""

import ast
import copy
from dataclasses import replace

import pytest
from learner import cell, checked, model_answers

import sudoku
from sudoku.checking import Case, Exercise, Mistake
from sudoku.classroom.grading import grade_file
from sudoku.feedback.diagnosis import mark_with_feedback
from sudoku.feedback.edits import edits_of
from sudoku.feedback.subject import LocalSubject
from sudoku.running import editing as functions

pytestmark = pytest.mark.find_lines

# A teacher's exercise, with no known mistakes.
LARGEST = Exercise(
    name="largest",
    lesson="90",
    points=2,
    model=lambda values: max(values),
    why="",
    hints=("Look.",),
    cases=lambda rng: [Case((v,), max(v)) for v in (rng.sample(range(50), 6) for _ in range(30))],
    max_steps=3_000,
)
ONE_SHORT = """\
def largest(values):
    best = values[0]
    for i in range(len(values) - 1):
        if values[i] > best:
            best = values[i]
    return best
"""
SKIPS = """\
def contains_nonzero_repeat(values):
    seen = set()
    for v in values:
        if v == 0:
            break
        if v in seen:
            return True
        seen.add(v)
    return False
"""
ONE_SET = """\
def rows_are_valid(board):
    seen = set()
    valid = True
    for i in range(9):
        print(i)
        for j in range(9):
            if board[i][j] in seen:
                valid = False
            seen.add(board[i][j])
    return valid
"""
NO_ZERO = """\
def has_only_valid_data(board):
    for row in board:
        for x in row:
            if x < 1 or x > 9:
                return False
        return True
"""
NEAR = """\
def can_clash(a, b):
    near = abs(a[0] - b[0]) < 3 and abs(a[1] - b[1]) < 3
    return a != b and (a[0] == b[0] or a[1] == b[1] or near)
"""
HALF_A_SQUARE = """\
def digits_that_fit(row, column, square):
    fit = []
    for d in range(1, 10):
        if d not in row + column + square[:4]:
            fit.append(d)
    return fit
"""
NO_TEST = """\
def is_full(board):
    for row in board:
        if sum(row) < 9:
            return False
    return True
"""


def largest(*body, before=""):
    source = before + "def largest(values):\n" + "".join(f"    {line}\n" for line in body)
    return mark_with_feedback(LARGEST, LocalSubject(cell(source)))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (["new = []", "new[0] = 1"], "`new` is empty, so `new[0]` does not exist."),
        (["i = 6", "return values[0] + values[i]"], "`i` is `6`. `values` has indexes 0 to 5"),
        (["x = 1", "return [values[k] for k in range(7)]"], "`k` is `6`."),
        (["have = {}.get(1)", "return 9 - have"], "`have` is `None`"),
        (["d = {1: 2}", "return d[5]"], "The dict `d` has no key `5`."),
        (["s = {1}", "s.remove(5)"], "`5` is not in `s`"),
        (["x = 1", "return values.length"], "`len(...)`"),
        (["x = 1", "return values.contains(1)"], "the operator `in`"),
        (["t = ()", "t.append(1)"], "A list grows with `append`"),
        (["d = {}", "d.put(1, 2)"], "`d` is a dict, which has no `put`."),
        (["x = 1", "return Math.pow(2, 3)"], "Python has no `Math`."),
        (["x = 1", "return valeus[0]"], "Did you mean `values`?"),
        (["i = len(values) / 2", "return values[i]"], "`i` is a float (`3.0`)"),
        (["x = None", "a, b = x"], "`x` is `None`, so it cannot be split"),
        (["rows = [[1], [2]]", "return set(rows)"], "An item of `rows` is a list"),
        (["n = 0", "return 1 // n"], "`n` is an int (`0`)"),
    ],
)
def test_an_exception_is_explained_by_its_values(body, words, monkeypatch):
    monkeypatch.setattr(LocalSubject, "find_lines", False)
    result = largest(*body)
    assert words in result.message
    assert result.line == 3 and f"{body[1]}    # line 3" in result.message
    assert "dict" not in result.message or "d = {" in body[0]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("best == 3", "== in place of ="),
        ("best = math.pow(2, 3)", "Java in Python"),
        ("best =+ 1", "=+ in place of +="),
        ("sorted(values)", "result not used"),
        ("helper(values)", "result not used"),
        ("best = values.sort()", "uses None"),
        ("if not values.append(1): values.pop()", "uses None"),
        ("if helper: best = 1", "function is named but not called"),
        ("if best == 1 or 2: best = 1", "or joins values, not conditions"),
        ("if best == 1 or 2 and best == 3: best = 1", "or joins values, not conditions"),
        ("if E.ACCEPT == 'ACCEPT': best = 1", "compares different types"),
        ("for values in range(3): best += 1", "loop variable hides a parameter"),
        ("for v in values: best = v", "only the last one counts"),
        ("for v in values: return v", "returns on the first pass"),
    ],
)
def test_a_slip_is_mentioned_only_when_it_is_on_the_failing_run(line, name):
    before = "import math; from sudoku import Evaluation as E\ndef helper(v): return max(v)\n"
    result = largest("best = 0", line, "return best", before=before)
    assert (result.mistake, result.line) == (name, 5), result
    idle = largest("best = 0", "if not values:", f"    {line}", "return best", before=before)
    assert idle.mistake != name and idle.line != 6


def test_a_line_after_a_return_is_called_unreachable():
    result = largest("return values[0]", "best = max(values)")
    assert (result.mistake, result.line) == ("unreachable code", 3)


def test_repair_finds_the_line_in_a_teachers_exercise_and_never_shows_the_edit():
    result = mark_with_feedback(LARGEST, LocalSubject(cell(ONE_SHORT)))
    assert (result.line, result.source, result.mistake) == (3, ONE_SHORT, "wrong range")
    assert "range(len(values) - 1):    # line 3" in result.message
    assert "range(len(values))" not in result.message and result.message.endswith("?")
    assert mark_with_feedback(LARGEST, LocalSubject(cell(ONE_SHORT))) == result


@pytest.mark.parametrize(
    ("body", "line", "mistake"),
    [
        (["best = max(values)", "print(best)"], 3, "prints in place of returning"),
        (["s = {}", "for v in values:", "    s.add(v)", "return max(s)"], 2, "{} is not a set"),
        (["last = sorted(values).pop", "return last"], 2, "result has the wrong type"),
        (["i = values.index(max(values))", "assert values[i] >= 0", "return i"], 4, "wrong name"),
        (["rest = values[1:]", "return max(rest)"], 2, "wrong value"),
        (["n = 0", "for v in values:", "    n = max(n, values)", "return n"], 4, "wrong name"),
    ],
    ids=["prints", "empty dict", "not called", "index for item", "slice", "loop variable"],
)
def test_repair_points_at_the_cause_and_not_where_it_showed(body, line, mistake):
    result = largest(*body)
    assert (result.line, result.mistake) == (line, mistake), result


def test_a_global_that_is_read_in_place_of_the_parameter_is_found():
    result = largest("best = max(demo)", "return best", before="demo = [4, 3]\n")
    assert result.line == 3 and "What does `demo` stand for here?" in result.message


def test_a_missing_line_is_asked_for_after_the_line_that_needs_it():
    source = """\
    def unfinished_rows(board):
        numbers = []
        for r in range(9):
            for cell in board[r]:
                if cell == 0:
                    numbers.append(r + 1)
        return numbers
    """
    result = checked("unfinished_rows", source)
    assert result.line == 6 and "A small change after line 6" in result.message
    result = largest("i = n = 0", "while i < 6:", "    n = max(n, values[i])", "return n")
    assert result.line == 3 and "Which line brings `i < 6` nearer" in result.message


def test_a_missing_copy_is_shown_where_the_sharing_begins():
    source = "def copy_board(b):\n new = []\n for row in b:\n  new.append(row)\n return new"
    assert checked("copy_board", source).line == 4


def test_an_exercise_that_passes_is_never_blamed_for_its_caller():
    # Only a change to `evaluate` is small enough to be found, and that would break `evaluate`.
    source = """
def legal_children(board):
    return [b for b in next9_grids(board) or [] if evaluate(b).name.startswith("CON")]
"""
    result = checked("legal_children", model_answers("09") + source)
    assert (result.status, result.blames) == ("failed", False), result


def test_calling_another_function_that_works_is_no_repair():
    before = "def spare(v): return max(v)\ndef pick(v): return sum(v) // len(v) % 7\n"
    assert not largest("return pick(values)", before=before).blames
    before = "def pick_high(v): return max(v)\ndef pick_first(v): return next(iter(v))\n"
    assert largest("return pick_first(values)", before=before).line == 4


def test_a_method_without_self_is_shown_at_its_def():
    model = cell("class Box:\n def top(self, v): return max(v)")["Box"].top
    exercise = replace(LARGEST, name="Box.top", model=model, drive=lambda n, v: n["Box"]().top(v))
    source = "class Box:\n def pick(v): return max(v)\n def top(self, v): return self.pick(v)"
    result = mark_with_feedback(exercise, LocalSubject(cell(source)))
    assert (result.mistake, result.line) == ("method has no self", 2)


def test_when_two_lines_could_be_changed_neither_is_called_the_fault():
    result = largest("best = max(values) + 1", "return best - 2")
    assert "one of these lines" in result.message
    assert "# line 2" in result.message and "# line 3" in result.message


def test_a_method_is_repaired_with_its_private_names_and_super():
    model = cell("class Box:\n def top(self, v): return max(v)")["Box"].top
    exercise = replace(LARGEST, name="Box.top", model=model, drive=lambda n, v: n["Box"]().top(v))
    source = """\
    class Box:
        def __init__(self):
            self.__last = -1
        def top(self, values):
            super().__init__()
            return sorted(values)[self.__last - 1]
    """
    assert mark_with_feedback(exercise, LocalSubject(cell(source))).line == 6


def test_one_fault_of_two_is_found_and_is_not_called_the_only_one():
    source = """\
    def corner_of(spot):
        if spot == 9:
            return 0
        return (spot - 1) % 3 * 3, (spot - 1) // 3 * 3
    """
    result = checked("corner_of", source)
    assert (result.line, result.blames) == (4, True), result
    assert "would mend this case. There may be other faults." in result.message


def test_an_edit_that_only_gives_one_result_is_no_repair():
    source = "def is_full(b):\n if sum(map(sum, b)) % 2:\n  return True\n return False"
    result = checked("is_full", source)
    assert result.status == "failed" and not result.blames, result


def test_a_slip_that_has_no_effect_on_the_case_is_not_mentioned():
    result = largest("sorted(values)", "return min(values)")
    assert (result.line, result.mistake) == (3, "wrong function"), result


@pytest.mark.parametrize(
    ("body", "untrue"),
    [
        (["for i in range(6):", "    best = values[idx]"], "`id`"),
        (["def f(r): pass", "for r in range(2):", "    f(r)"], "your function was given"),
        (["if values == (): return 0", "return sum(values) % 7"], "never equal"),
        (["n = len(values)", "if n > 9: return sum(values)"], "a part in the result"),
    ],
)
def test_nothing_false_is_said(body, untrue):
    assert untrue not in largest(*body).message


def test_a_case_that_takes_any_form_is_quoted_as_it_was_returned():
    result = checked("first_blank", "def first_blank(board): return [4, 4]")
    assert "returned `[4, 4]`" in result.message


def test_an_edit_mends_a_case_only_if_all_of_the_result_is_right():
    source = "def read_row(text):\n return [c if c != '.' else 1 for c in text]"
    assert "would mend" not in checked("read_row", source).message


def test_a_built_in_is_suggested_where_a_function_is_called():
    assert "Did you mean `sorted`?" in largest("return sortd(values)[-1]").message


def test_an_empty_list_is_shown_only_if_no_small_case_fails():
    def shown(body, *lists):
        exercise = replace(
            LARGEST, cases=lambda rng: [Case((v,), max(v, default=0)) for v in lists]
        )
        return mark_with_feedback(
            exercise, LocalSubject(cell(f"def largest(v): {body}"))
        ).shown.case

    assert shown("return v[0]", [], [1, 2], [2, 1]) == 1
    assert shown("return v[0]", [], [*range(40)], [2, 1]) == 0


def test_a_value_that_holds_itself_is_shown_at_once():
    assert "[<itself>, <itself>]" in largest("a = []", "a += a, a", "return a").message


@pytest.mark.parametrize(
    ("name", "source", "line", "words"),
    [
        ("rows_are_valid", ONE_SET, 7, "`board[i][j] in seen` was true, with `board[i][j]` = `0`"),
        ("has_only_valid_data", NO_ZERO, 4, "`x < 1` was true, with `x` = `0`"),
        ("can_clash", NEAR, 2, "Every part of this condition was true."),
        ("digits_that_fit", HALF_A_SQUARE, 4, "`d not in row + column + square[:4]` was true"),
        ("is_full", NO_TEST, 3, "This test ran 9 times, and never changed the result."),
        ("in_sorted", "def in_sorted(v, t):\n while v:\n  t += 0\n return 0", 2, "had not ended"),
        (
            "last_digit",
            "def last_digit(u):\n for d in u:\n  if d > 9:\n   return d",
            2,
            "no `return`",
        ),
        (
            "with_digit",
            "def with_digit(b, r, c, d):\n b[r][c] = d\n return 0",
            2,
            "made the change",
        ),
    ],
    ids=["flag", "or", "named", "item", "never", "endless", "no return", "change"],
)
def test_with_no_edit_the_line_that_decided_is_shown(name, source, line, words, monkeypatch):
    monkeypatch.setattr(LocalSubject, "find_lines", False)
    result = checked(name, source)
    assert (result.line, result.blames) == (line, False), result
    assert words in result.message


def test_the_line_that_changed_an_argument_is_not_one_that_changed_a_global(monkeypatch):
    monkeypatch.setattr(LocalSubject, "find_lines", False)
    result = largest("log.append(1)", "values.sort()", "return values[-1]", before="log = []\n")
    assert (result.line, result.mistake) == (4, "changes its argument")


def test_the_none_that_append_gives_is_not_shown_as_a_value(monkeypatch):
    monkeypatch.setattr(LocalSubject, "find_lines", False)
    result = largest("out = []", "out.append(len(values))", "return out")
    assert "a part in the result, with `len(values)` = `6`" in result.message


def test_a_change_inside_an_item_counts_as_a_change_to_the_result(monkeypatch):
    monkeypatch.setattr(LocalSubject, "find_lines", False)
    assert largest("out = {}", "out[0] = set()", "out[0].add(1)", "return out").line == 4
    assert "`set()` =" not in largest("out = {}", "out[0] = set()", "return out").message


def test_a_board_that_changed_after_a_shallow_copy_is_explained():
    source = "def is_full(board):\n b = board.copy()\n b[0][0] = 10\n return False"
    assert "shares its rows" in checked("is_full", source).message


@pytest.mark.parametrize(
    ("right", "wrong", "mistake"),
    [
        ("n > 3", "n <= 3", "answer is the wrong way round"),
        ("(n, 9)", "(9, n)", "row and column are swapped"),
        ("2 * n", "2 * n + 1", "off by one"),
        ("{n, 9}", "{n}", "leaves out 9"),
    ],
)
def test_what_all_the_wrong_results_share_is_named(right, wrong, mistake):
    cases = [Case((n,), eval(right, {"n": n})) for n in range(8)]
    subject = LocalSubject(cell(f"def largest(n): return {wrong}"))
    assert mark_with_feedback(replace(LARGEST, cases=lambda rng: cases), subject).mistake == mistake


def test_cells_that_were_never_read_are_shaded():
    result = checked("is_full", "def is_full(b): return all(all(b[r]) for r in (0, 1, 2, 3, 8))")
    picture = result.blocks[2].pictures[0]
    assert picture.shade == {(r, c) for r in range(4, 8) for c in range(9)}


def test_a_cause_is_suggested_only_when_the_source_has_its_sign():
    words = "You miss the last value. Where does your `range` stop?"
    example = (lambda values: max(values[:-1]),)
    exercise = replace(LARGEST, mistakes=(Mistake("short", words, example, sign="range"),))

    def said(source):
        subject = LocalSubject(cell(source))
        subject.find_lines = False
        return mark_with_feedback(exercise, subject).blocks[1]

    assert said(ONE_SHORT) == words
    assert said("def largest(v): return max(v[:5])") == "You miss the last value."


def test_diagnosis_changes_no_mark_and_no_variable(monkeypatch):
    source = "log, calls = [], 0\n" + ONE_SHORT.replace(
        "    best = values[0]", "    global calls; calls += 1; log.append(1); best = values[0]"
    )
    names = cell(source)
    before, code = copy.deepcopy((names["log"], names["calls"])), names["largest"].__code__
    found = mark_with_feedback(LARGEST, LocalSubject(names))
    assert found.line == 4
    assert (names["log"], names["calls"]) == before and names["largest"].__code__ is code
    monkeypatch.setattr(LocalSubject, "observe", lambda *_: 1 / 0)
    broken = mark_with_feedback(LARGEST, LocalSubject(names))
    assert (broken.status, broken.score, broken.line) == (found.status, found.score, None)


def test_code_with_a_cache_is_not_edited_because_the_cache_would_keep_the_results():
    before = "from functools import cache\n@cache\ndef pick(v): return sorted(v)[-2]\n"
    assert not largest("return pick(tuple(values))", before=before).blames


@pytest.mark.parametrize(
    ("before", "line", "is_edited"),
    [
        ("import math\n", "math.floor(1)", True),
        ("from operator import neg\n", "neg(1)", True),
        ("import os\n", "os.getcwd()", False),
        ("from os import getcwd\n", "getcwd()", False),
        ("", "import os", False),
        ("from itertools import chain\n", "chain(values)", True),
        ("from itertools import count as up\n", "up()", False),  # `list(up())` would never end
        ("import itertools\n", "itertools.cycle(values)", False),
        ("", "iter(int, 1)", False),
    ],
)
def test_code_that_may_reach_outside_or_never_end_is_not_edited(before, line, is_edited):
    result = largest(f"{line}; best = min(values)", "return best", before=before)
    assert result.blames == is_edited


def test_no_edit_makes_a_list_of_a_range():
    loops = "def f(values):\n    for i in range(10**9):\n        for v in values: i = v"
    sources = [edit.source for edit in edits_of(loops, [])]
    assert any("list(values)" in source for source in sources)
    assert not any("list(range" in source for source in sources)


@pytest.mark.parametrize("line", ["{a}.extend(filter(None, {b}))", "{a} = {a} + [{b}]"])
def test_no_edit_feeds_a_list_to_itself(line):
    source = f"def f(row, values, other): {line.format(a='values', b='row')}"
    lines = {ast.unparse(ast.parse(edit.source).body[0].body[0]) for edit in edits_of(source)}
    assert line.format(a="values", b="other") in lines
    assert not lines & {line.format(a=name, b=name) for name in ("row", "values")}


def test_every_edit_can_be_parsed():
    source = """\
def f(self, text):
    self.n = text[1] + text[1]
    if text == ".":
        return 1
    elif text:
        self.n += 1
"""
    assert len([ast.parse(edit.source) for edit in edits_of(source)]) > 50


def test_a_slip_that_is_made_twice_is_mended_in_both_places():
    result = largest("a = max(values[1:])", "b = max(values[1:])", "return (a + b) // 2")
    assert "A small change to these lines would mend every case." in result.message


def test_a_range_with_no_lower_end_is_found():
    result = largest("for i in range(-1, 1):", "    if i < 6:", "        return max(values[i:])")
    assert "if i < 6:    # line 3" in result.message


def test_edits_that_would_take_years_do_not():
    result = largest("n = 9", "for v in values:", "    n += 2 ** v", "    n = n << 1", "return n")
    assert result.status == "failed"


def test_only_a_notebook_offers_step_through(tmp_path):
    here = checked("contains_nonzero_repeat", SKIPS)
    assert "from sudoku import step_through; step_through(contains_" in here.blocks[-1]
    names = cell(SKIPS, {"step_through": sudoku.step_through, "check": sudoku.check})
    offer = eval("check(contains_nonzero_repeat, 3)", names).blocks[-1]
    assert "`step_through(contains_nonzero_repeat, seed=3)`" in offer

    (path := tmp_path / "ada.py").write_text(SKIPS)
    (graded,) = [r for r in grade_file(path).results if r.name == here.name]
    assert (graded.blocks, graded.line, graded.score) == (here.blocks[:-1], 5, here.score)
    assert graded.source.splitlines()[4].strip() == "break"


def test_an_edit_cannot_fill_the_memory():
    assert functions.bounded("imul", [0], 3) == [0, 0, 0] and functions.bounded("mul", 6, 7) == 42
    for a, b in ([0] * 9, 9**8), (9**8, "row"), (1 << 9_000, 1 << 9_000):
        with pytest.raises(OverflowError):
            functions.bounded("mul", a, b)


@pytest.mark.parametrize("line", ["a += a", "a = a * 2", "a.extend(a)", "self.a = self.a + self.a"])
@pytest.mark.parametrize(("doublings", "stopped"), [(10, ""), (24, "time")])
def test_an_edit_that_keeps_doubling_a_list_is_stopped(line, doublings, stopped):
    grower = cell(f"""
class Grower:
    def grow(self):
        a, self.a = [0], [0]
        for _ in range({doublings}):
            {line}
""")["Grower"]()
    assert functions.Meter(1_000, {}).run(grower.grow).stopped == stopped
