"""A teacher writes an exercise, or a whole lesson, in one notebook."""

import json
import shutil
from functools import partial
from textwrap import indent

import pytest
from learner import COURSE
from submissions import REPEAT

from sudoku import SudokuError, exercise
from sudoku.course.course_file import open_course
from sudoku.course.lessons import lesson_cells
from sudoku.course.notebook import Cell, Notebook, code_of, read_notebook
from sudoku.course.vetting import vetted
from sudoku.course.writing import questions
from sudoku.feedback.subject import LocalSubject
from sudoku.files import DATA
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import edition

QUEENS = DATA / "class" / "16_queens.ipynb"
BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def answer(head, body):
    return f"def {head}:\n" + indent(f"{BEGIN}\n{body}\n{END}", "    ")


def write_lesson(folder, *cells, more=""):
    """Lesson 16. Cell 1 is its title, so these begin with cell 2."""
    cells = [Cell("code", cell) if isinstance(cell, str) else cell for cell in cells]
    notebook = Notebook("", [Cell("markdown", "# 16 Mine"), *cells])
    (folder / "16_mine.ipynb").write_bytes(bytes(notebook))
    (folder / "course.toml").write_text(f'[lessons.16]\nnotebook = "16_mine.ipynb"\n{more}')
    return folder / "course.toml"


@pytest.fixture
def lesson(tmp_path):
    return lambda *cells, **more: open_course(write_lesson(tmp_path, *cells, **more))


def marked(course, code, number="16"):
    """The last exercise's result, for a student who runs their copy and then this code."""
    names = {"__name__": "__main__"}
    given = [c for c in code_of(lesson_cells(course, number)) if not c.startswith(SHOWS)]
    exec("\n".join([*given, code]), names)
    return course.mark(course.in_lesson(number)[-1], LocalSubject(names))


SHOWS = "check(", "progress(", "%"
DOUBLE, EXAMPLES = answer("f(x)", "return 2 * x"), "exercise(f, [1, 2, 3])"


def test_the_example_lesson_is_handed_out_answered_and_graded(command, tmp_path):
    shutil.copy(QUEENS, tmp_path)
    (tmp_path / "course.toml").write_text('lessons.16.notebook = "16_queens.ipynb"')
    course = open_course(tmp_path / "course.toml")
    assert course.written["16"] == {"rows": 2}
    assert questions(course, "16")["rows"].metadata["answer"].startswith("The index in the list")

    copy = edition(course, course.lesson_files["16"])
    first, second = copy.tagged("exercise")
    assert first.source.endswith('"""\n    ...  # Your code here')
    assert copy.cells[copy.cells.index(first) + 1].source == "check(rising_diagonals)"
    first.source = "def rising_diagonals(q):\n    return [i + q[i] for i in range(len(q))]"
    second.source = (
        "def is_safe(q):\n    pairs = [(i, j) for i in range(len(q)) for j in range(i)]\n"
        "    return all(abs(q[i] - q[j]) not in (0, i - j) for i, j in pairs)"
    )
    (tmp_path / "ada.ipynb").write_bytes(bytes(copy))
    (row,) = json.loads(command("grade", "ada.ipynb", "--json").stdout)["submissions"]
    assert (row["score"], row["max_score"]) == (4, 8)  # right, but with no set


def test_the_teachers_kernel_shows_the_cases(capsys):
    names = {}
    exec("\n".join(code_of(read_notebook(QUEENS).cells)), names)
    shown = capsys.readouterr().out
    assert "finds two queens in a column:\n  is_safe([]) -> True\n" in shown
    exec("def one(x): return 1", names)
    with pytest.raises(SudokuError, match="Every example gives `1`"):
        exercise(names["one"], [1, 2])


STACK = f"""class Stack:
    def __init__(self, items):
        self.items = items

    def size(self):
        return len(self.items)

{indent(answer("peek(self, depth)", "return self.items[self.size() - 1 - depth]"), "    ")}"""
PILE = f"""class Pile:
    def __init__(self, items):
        self.items = list(items)

{indent(answer("pop(self)", "return self.items.pop()"), "    ")}"""
ON_BOARDS = """from random import Random
from sudoku.exercises import boards
rng = Random(1)
exercise(f, [boards.with_blanks(rng, boards.solved_board(rng), n) for n in range(5)])"""


@pytest.mark.parametrize(
    ("cells", "right", "wrong"),
    [
        ([answer("f(p)", "return p[0] - p[1]"), "exercise(f, [(1, 2), (5, 3)])"],
         "def f(p): return -p[1] + p[0]", "def f(a, b=0): return a"),
        ([answer("f(a, b)", "return a - b"), "exercise(f, [(a, 2) for a in range(3)])"],
         "def f(a, b): return -b + a", "def f(a, b): return b - a"),
        ([answer("f(v)", "print(v)\nreturn [sum(v) / 3]"), "exercise(f, [[.1, .2, .3], [3]])"],
         "def f(v): return [sum(x / 3 for x in v[::-1])]", "def f(v): return [sum(v) / 3.001]"),
        ([answer("f(v)", "v.sort()"), "exercise(f, [[2, 1], [3, 4]], changes_argument=True)"],
         "def f(v): v[:] = sorted(v)", "def f(v): v = sorted(v)"),
        ([STACK, "exercise(Stack.peek, [([1, 2], 0), ([1, 2], 1)])"],
         "Stack.peek = lambda s, d: s.items[-1 - d]", "Stack.peek = lambda s, d: s.items[d]"),
        ([answer("f(board)", "return sum(row.count(0) for row in board)"), ON_BOARDS],
         "def f(b): return str(b).count('0')", "def f(b): return b[0].count(0)"),
        (["import math as m\nT = {}\nN = 1", "for i in range(4):\n    T[i] = i * i",
          "def g(x):\n    return T[x] + N", "%time g(1)", answer("f(x)", "return m.isqrt(g(x))"),
          EXAMPLES, "N = 1"],
         "def f(x): return x", "def f(x): return x + 1"),
        ([PILE, "exercise(Pile.pop, [[1, 2], [3]], changes_argument=True)"],
         "def pop(s):\n    *s.items, top = s.items\n    return top\nPile.pop = pop",
         "Pile.pop = lambda s: s.items[-1]"),
        ([answer("f(v)", "return sum(v) / len(v) if v else 0"), "exercise(f, [[], [1, 2]])"],
         "def f(v): return sum(v) / max(1, len(v))", "def f(v): return sum(v) // 2"),
        (["import random\nr = random.Random(1)\nprint(r.random())\nK = r.randrange(99)",
          answer("f(x)", "return x + K"), EXAMPLES],
         "def f(x): return K + x", "def f(x): return x + 17"),
        (["T = []\ndef fill():\n    T.append(5)", "fill()", answer("f(x)", "return x + sum(T)"),
          EXAMPLES],
         "def f(x): return x + 5", "def f(x): return x"),
        ([f"{BEGIN}\nK = 3\ndef g(x):\n    return K * x\ndef f(x):\n    return g(x)\n{END}",
          EXAMPLES],
         "def f(x): return 3 * x", "def f(x): return g(x)"),
        (["def f(x):\n    #begin solution\n    return 2 * x\n    # END  SOLUTION ###", EXAMPLES],
         "def f(x): return x + x", "def f(x): return x"),
    ],
)  # fmt: skip
def test_a_right_answer_passes_and_a_wrong_one_fails(cells, right, wrong, lesson):
    course = lesson(*cells)
    statuses = [marked(course, code).status for code in ("", right, wrong)]
    assert statuses == ["not_attempted", "passed", "failed"]


def test_feedback_on_a_method_shows_its_object(lesson):
    course = lesson(STACK, "exercise(Stack.peek, [([1, 2], 0), ([1, 2], 1)])")
    assert "`Stack([1, 2]).peek(1)` returned" in marked(course, "Stack.peek = lambda *_: 2").message


def test_the_key_defines_what_was_marked_and_nothing_that_the_notebook_has(lesson):
    marked_ = f"{BEGIN}\nk = 3\ndef f(x):\n    return k * grid[0][x]\n{END}"
    course = lesson("from sudoku import examples\ngrid = examples.SOLUTION_1", marked_, EXAMPLES)
    key = edition(course, course.lesson_files["16"], partial(fill_in_answers, course))
    assert key.tagged("exercise")[0].source == "k = 3\n\n\ndef f(x):\n    return k * grid[0][x]"


def test_code_outside_the_markers_is_given_and_earns_nothing(lesson):
    start = "def f(v):\n    total = 0\n    for x in v:\n"
    source = f"{start}        {BEGIN}\n        total += x\n        {END}\n    return total"
    course = lesson(source, "exercise(f, {'none': [[], [0]], 'some': [[1], [2, 3]]})")
    assert f"{start}        ...  # Your code here\n    return total" in code_of(
        lesson_cells(course, "16")
    )
    assert marked(course, "").status == "not_attempted"


def test_no_part_of_a_marked_line_stays_in_the_stub(lesson):
    course = lesson(answer("f(x)", "if x == 2: return 7\nreturn x"), EXAMPLES)
    assert "def f(x):\n    ...  # Your code here" in code_of(lesson_cells(course, "16"))


def test_an_answer_that_needs_a_file_of_the_teachers_is_refused(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "n.txt").write_text("3")
    reading = "from pathlib import Path\nN = int(Path('n.txt').read_text())"
    with pytest.raises(SudokuError, match=r"do not go out.*n\.txt"):
        vetted(lesson(reading, answer("f(x)", "return N * x"), EXAMPLES))


def added_to(number, folder, *cells):
    copy = read_notebook(COURSE.lesson_files[number])
    copy.cells += [Cell("code", cell) for cell in cells]
    (folder / "course.toml").write_text(f'lessons.{number}.notebook = "mine.ipynb"')
    return copy


def test_a_teachers_wrong_answer_to_an_exercise_of_ours_makes_no_cases(tmp_path):
    mine = answer("f(v)", "return contains_nonzero_repeat(v)")
    copy = added_to("02", tmp_path, mine, "exercise(f, [[0, 0], [1, 2]])")
    stub = next(cell for cell in copy.tagged("exercise") if "def contains_non" in cell.source)
    stub.source = "def contains_nonzero_repeat(values):\n    return len(set(values)) < len(values)"
    (tmp_path / "mine.ipynb").write_bytes(bytes(copy))
    with pytest.raises(SudokuError, match="your `contains_nonzero_repeat`, which does not pass"):
        vetted(open_course(tmp_path / "course.toml"))
    stub.source = REPEAT
    copy.cells[-1].source = "exercise(f, [[0, 0], [1, 1]])"
    (tmp_path / "mine.ipynb").write_bytes(bytes(copy))
    assert vetted(open_course(tmp_path / "course.toml")).own[0].name == "f"


def test_an_assignments_rubric_lists_an_exercise_that_is_added(tmp_path):
    copy = added_to("08", tmp_path, DOUBLE, "exercise(f, [1, 2], points=3)")
    (tmp_path / "mine.ipynb").write_bytes(bytes(copy))
    course = open_course(tmp_path / "course.toml")
    text = bytes(edition(course, course.lesson_files["08"])).decode()
    assert "| `f` | 3 |" in text and "| **Total** | **23** |" in text


def text(source):
    return Cell("markdown", source)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([DOUBLE.replace(END, ""), EXAMPLES], "cell 2: There is no ### END SOLUTION"),
        ([DOUBLE.replace(BEGIN, ""), EXAMPLES], "cell 2: There is no ### BEGIN SOLUTION"),
        ([DOUBLE.replace("BEGIN", "START"), EXAMPLES], "cell 2: “### START SOLUTION” is not"),
        (["def f(x):\n    return x  # SOLUTION"], "cell 2: .* is not a marker"),
        (["### BEGIN HIDDEN TESTS\nassert 1"], "cell 2: .* is not a marker"),
        (["def f(x):\n    return x", EXAMPLES], "cell 2: Put ### BEGIN SOLUTION"),
        ([DOUBLE], r"cell 2: `f` has no examples. .* exercise\(f, "),
        ([f"{BEGIN}\nx = 1\n{END}"], "cell 2: The markers have to be in a `def`"),
        ([f"{DOUBLE}\n{EXAMPLES}"], "cell 2: Move `exercise"),
        ([DOUBLE, EXAMPLES, "def f(x):\n    return 0"], "cell 3: `f` needs one `def`"),
        ([DOUBLE, EXAMPLES, EXAMPLES], "cell 3: Put all the examples of `f` in one call"),
        (["return", DOUBLE, "exercise(f, [1, 2], why='', why='')"], "cell 4: SyntaxError"),
        ([DOUBLE, "exercise(f, 1, 2)"], "cell 3: Write exercise"),
        ([DOUBLE, "exercise(f, [])"], "cell 3: .* is empty"),
        ([DOUBLE, "exercise(f, [1, 2], hint='x')"], "cell 3: .*'hint'"),
        ([DOUBLE, "exercise(f, [1, 2], techniques='set')"], "cell 3: .*from sudoku.checking"),
        ([DOUBLE, "exercise(f, [(1,), (2,)])"], "cell 3: .*takes one argument"),
        ([DOUBLE, "exercise(f, [range(2)])"], "cell 3: .*`range.0, 2.` is not made of"),
        ([DOUBLE, "exercise(f, cases)"], "cell 3: .*NameError"),
        ([DOUBLE, "exercise(f, [1, None])"], "cell 3 .*On the example `None`, `f` raised `TypeE"),
        ([answer("f(x)", "while x: pass"), EXAMPLES], "cell 3 .*`1`, `f` had not ended"),
        ([answer("f(x)", "return object()"), EXAMPLES], "cell 3 .*returned `<a object>`"),
        ([answer("f(x)", "print(x)"), EXAMPLES], "cell 3 .*Every example gives `None`"),
        ([answer("f(v)", "return v.pop()"), "exercise(f, [[1]])"], "cell 3 .*changes_argument="),
        (["def g(x): ...", answer("f(x)", "return g(x) or x"), EXAMPLES], "`g` is still a stub"),
        ([DOUBLE, "from sudoku.checking import *\nexercise(f, [1, 2], techniques=uses_set)"],
         "cell 3 .*model answer does not earn all the points. .* a set"),
        ([PILE, "exercise(Pile.pop, [[1, 2], [3]])"], "cell 3 .*changed its object"),
        (["N = 1", answer("f(x)", "return N * x"), EXAMPLES, "N = 2"], "cell 5: This gives `N`"),
        ([DOUBLE, f"import math\n{EXAMPLES}", "math.pi"], "cell 4: .*`math`.* only in cell 3"),
        ([DOUBLE, "exercise(f, [1, 2], points='2')"], "cell 3: .*a number of points"),
        ([DOUBLE, "exercise(f, [1, 2], compare=lambda *_: True)"], "`Problem` or `None`"),
        ([text("Why?\n### BEGIN ANSWER\nSo.")], "cell 2: .* is not a marker"),
        ([text(f"Why?\n{BEGIN}\nBecause.")], "cell 2: There is no ### END"),
        ([text(f"Why?\n{BEGIN} two points\nBecause.\n{END}")], "cell 2: .*Only a name and points"),
        ([text(f"{BEGIN} a\n{END}"), text(f"{BEGIN} a\n{END}")], "Two written .* named `a`"),
    ],
)  # fmt: skip
def test_a_slip_gets_a_message_that_names_its_cell(cells, message, lesson):
    with pytest.raises(SudokuError, match=f"16_mine.ipynb.*{message}"):
        vetted(lesson(*cells))


def test_examples_that_differ_from_run_to_run_are_refused(lesson):
    drawn = "exercise(f, [random.random() for _ in range(3)])"
    with pytest.raises(SudokuError, match="cell 4: The cases of `f` differ from run to run"):
        vetted(lesson("import random", DOUBLE, drawn))
    seeded = ["import random", "random.seed(1)", DOUBLE, drawn]
    first, second = (lesson(*seeded).own[0] for _ in range(2))
    assert [*first.cases(None)] == [*second.cases(None)]


def test_opening_a_course_runs_no_answer_and_no_demonstration(lesson):
    course = lesson("v = 1", "print(v / 0)", "1 / 0", answer("f(x)", "return v / 0"), EXAMPLES)
    assert [e.name for e in course.own] == ["f"]


def test_a_written_question_has_its_name_its_guide_and_its_points(lesson):
    cells = [
        text(f"Why?\n\n{BEGIN} q1, 1.5 points\nBecause.\n{END}\n\nBe brief. <!-- hidden -->"),
        text(f"{BEGIN} (2 points)\nSo.\n{END}"),
        text(f"{BEGIN} last 1 point\n{END}"),
    ]
    course = lesson(*cells, more="written = { last = 4 }")
    assert course.written["16"] == {"q1": 1.5, "written-2": 2, "last": 4}
    assert questions(course, "16")["q1"].metadata["answer"] == "Because."
    assert lesson_cells(course, "16")[1].source.split() == ["Why?", "Be", "brief."]
