import pytest
from learner import cell


def said(body, examples):
    source = f"from sudoku.expectations import expect\ndef f(n):\n    {body}\n"
    return repr(cell(f"{source}note = expect({examples!r})")["note"])


def test_right_values_pass():
    assert said("return 2 * n", {"f(1)": 2, "x = f(2); y = f(x); y": 8}).startswith("✓")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return n * n", "gave `9`, but it should give `6`"),
        ("return 2.0 * n", "gave `4.0`, but it should give `4`"),
        ("print(2 * n)", "ends without returning a value"),
        ("return n / 0", "raised `ZeroDivisionError"),
        ("return f(n)", "hundreds of calls deep"),
        ("while True: n += 1", "still running"),
    ],
)
def test_the_first_wrong_example_is_described(body, words, monkeypatch):
    monkeypatch.setattr("sudoku.expectations.MAX_LINES", 2_000)
    text = said(body, {"f(2)": 4, "f(3)": 6})
    assert text.startswith("✗")
    assert words in text


ROW = """from sudoku.expectations import expect
class Row:
    def __init__(self, cells):
        self.cells = cells
    def _has_blank(self):
        return 0 in self.cells
    def is_full({}):
        {}
note = expect({{"Row([1, 2]).is_full()": True}})"""


@pytest.mark.parametrize(
    ("parameters", "body", "line", "words"),
    [
        ("self", "return 0 not in cells", 8, "only after `self.`"),
        ("self", "return not self._has_blank", 8, "named here but not called"),
        ("self", "return self.cells[2] != 0", 8, "`self.cells` has indexes 0 to 1"),
        ("self", "not self._has_blank()", 8, "does not keep it or use it"),
        ("", "return True", 7, "it has no `self`"),
    ],
)
def test_a_slip_is_explained_at_its_line(parameters, body, line, words):
    text = repr(cell(ROW.format(parameters, body))["note"])
    assert f"# line {line}, in is_full" in text
    assert words in text


def test_a_stub_is_called_unwritten():
    assert "`Row.is_full` is not written yet" in repr(cell(ROW.format("self", "..."))["note"])


def test_explaining_leaves_the_learners_variables_as_the_example_left_them():
    names = cell("""from sudoku.expectations import expect
calls, seen = 0, []
def f(n):
    global calls
    calls += 1
    seen.append(n)
expect({"f(2)": 4})""")
    assert (names["calls"], names["seen"]) == (1, [2])


def test_an_unwritten_class_of_another_task_is_not_blamed():
    names = cell("class Position:\n    def __init__(self, row): ...")
    text = repr(cell(ROW.format("", "return True"), names)["note"])
    assert "it has no `self`" in text
    assert "Position" not in text


@pytest.mark.parametrize("code", ["f('a; b')", "x = 'a; b'; f(x)", "x = 'a; b';f(x)  # one; two"])
def test_a_semicolon_in_a_string_or_a_comment_ends_no_statement(code):
    assert said("return n.split('; ')", {code: ["a", "b"]}).startswith("✓")
    wrong = said("return n", {code: ["a", "b"]})
    assert wrong.count("'a; b'") == 2 and "SyntaxError" not in wrong
