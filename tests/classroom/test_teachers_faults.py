"""A teacher's file of exercises is tried first, and a fault in it is never a student's."""

import json

import pytest
from learner import COURSE

from sudoku import SudokuError
from sudoku.course import Course
from sudoku.course.course_file import open_course
from sudoku.course.vetting import vetted
from sudoku.feedback.subject import LocalSubject
from sudoku.publish.editions import edition

FILE = """from sudoku.checking import *
from sudoku.exercises import boards, register
{model}
def cases(rng):
    return [Case((v,), len(set(v)) < len(v)) for v in {values}]
fields = dict(name="f", lesson="extra", points=2, model=f, why="", hints=("a",), cases=cases)
register(Exercise(**fields | dict({fields})))
"""
WITH_A_SET = "def f(v): return len(set(v)) < len(v)"
WITH_A_LIST = "def f(v):\n    return any(v.count(x) > 1 for x in v)"
NUMBERS, WORDS = [[], [1, 2, 3], [4, 5, 4]], [["a", "b"], ["a", "a"]]


@pytest.fixture
def mine(tmp_path):
    def write(fields="", model=WITH_A_SET, values=NUMBERS):
        (tmp_path / "mine.py").write_text(FILE.format(fields=fields, model=model, values=values))
        return Course().with_files([tmp_path / "mine.py"])

    return write


def marked(course, code, folder):
    names = {"__name__": "__main__"}
    (folder / "ada.py").write_text(code)
    exec(compile(code, str(folder / "ada.py"), "exec"), names)
    return course.mark(course.own[0], LocalSubject(names))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("model=lambda v: False", r"does not earn all the points. `f\(\[4, 5, 4\]\)` returned"),
        ("cases=lambda rng: 1 / 0", "ZeroDivisionError"),
        ("compare=lambda case, outcome: case.nothing", "AttributeError"),
        ("drive=lambda names, v: names['g'](v)", "KeyError"),
        ("lesson=2", "02_sets.ipynb has no cell for `f`"),
    ],
)
def test_a_fault_is_reported_with_its_place(fields, message, mine):
    with pytest.raises(SudokuError, match=f"mine.py, line 7 .*{message}"):
        vetted(mine(fields))


@pytest.mark.parametrize(
    "words",
    ["handout o", "site o", "slides o", "solutions 2 --out o", "export gradescope", "quiz o"]
    + ["export nbgrader", "grade mine.py", "lab --copy-only"],
)
def test_every_command_tries_them_first(words, mine, command, tmp_path):
    mine("model=lambda v: False")
    (tmp_path / "course.toml").write_text('exercises = "mine.py"')
    done = command(*words.split())
    assert done.returncode == 2 and "mine.py, line 7 (`f`): The model answer" in done.stderr


def test_a_stub_that_earns_points_is_refused(mine, tmp_path):
    mine("lesson=2")
    copy = edition(COURSE, COURSE.lesson_files["02"])
    stub = copy.tagged("exercise")[0]
    stub.source, stub.tags = f"{stub.source}\n{WITH_A_LIST}", ("exercise", "given")
    (tmp_path / "my.ipynb").write_bytes(bytes(copy))
    (tmp_path / "c.toml").write_text('exercises = "mine.py"\nlessons.2.notebook = "my.ipynb"')
    with pytest.raises(SudokuError, match="Its stub earns points"):
        vetted(open_course(tmp_path / "c.toml"))


PICKY = "compare=lambda case, o: None if o.value + 0 == case.expected else Problem('is wrong')"
PICKY_DRIVE = "drive=lambda names, v: bool(names['f'](v) + 0)"


@pytest.mark.parametrize("fields", [pytest.param(PICKY, marks=pytest.mark.repeat), PICKY_DRIVE])
def test_a_fault_on_one_answer_withholds_the_mark(fields, mine, command, tmp_path):
    course = vetted(mine(fields))
    assert "raised `ZeroDivisionError" in marked(course, "def f(v): 1 / 0", tmp_path).message
    result = marked(course, "def f(v): return 'no'", tmp_path)
    assert "own code failed (mine.py, line 7): TypeError" in result.message
    done = command("grade", "ada.py", "--exercises=mine.py", "--json")
    (row,) = json.loads(done.stdout)["submissions"]
    assert row["withheld"] and "mine.py, line 7" in row["flags"][0]["reason"]


def test_cases_that_fail_on_one_seed(mine):
    course = vetted(mine("cases=lambda rng: cases(rng) if rng.random() < 0.5 else 1 / 0"))
    with pytest.raises(SudokuError, match="line 7 .*ZeroDivisionError"):
        for seed in range(1, 9):
            vetted(course, seed)


WITH_A_MAP = "def f(v):\n    n = {x: v.count(x) for x in v}\n    return len(n) < len(v)"
WITH_HELPERS = "def a(v): return len(set(v))\ndef b(v): return len(v)\ndef f(v): return a(v) < b(v)"
LONG_WAY = "def f(v):\n    if len(set(v)) < len(v):\n        return True\n    return False"


@pytest.mark.parametrize("values", [NUMBERS, WORDS])
@pytest.mark.parametrize(
    ("technique", "model", "without"),
    [
        ("uses_set", WITH_A_SET, WITH_A_LIST),
        ("uses_set()", WITH_A_SET, WITH_A_LIST),
        ("uses_map", WITH_A_MAP, WITH_A_SET),
        ("uses_helpers", WITH_HELPERS, WITH_A_SET),
        ("boolean_zen", WITH_A_SET, LONG_WAY),
    ],
)
def test_a_technique_works_as_the_docs_show_it(technique, model, without, values, mine, tmp_path):
    course = vetted(mine(f"techniques=({technique},)", model, values))
    assert [marked(course, code, tmp_path).score for code in (model, without)] == [2, 1]


def test_a_method_of_the_assignment_needs_no_drive(mine, tmp_path):
    model = "def f(self): return self.board[0][0]"
    cases = "lambda rng: [Case((boards.board_with({(0, 0): n}),), n) for n in (0, 7)]"
    course = mine(
        f"name='SudokuBoard.f', cases={cases}, mistakes=(Mistake('a', 'b', (f,)),)", model
    )
    start = "from sudoku import load\nclass SudokuBoard:\n"
    start += "    def __init__(self, path): self.board = load(path).to_lists()\n"
    assert marked(course, f"{start}    def f(self): return max(self.board[0])", tmp_path)
    assert not marked(course, f"{start}    def f(self): return max(self.board[1])", tmp_path)
