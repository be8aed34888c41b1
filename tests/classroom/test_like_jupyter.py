"""The grader's mark is the one that a real kernel gives, for notebooks in many styles."""

import ast
import json
import random
import re
import shutil
from itertools import filterfalse
from textwrap import indent

import pytest
from jupyter_client.manager import start_new_kernel
from submissions import COLUMNS, DATA, MISSING, REPEAT, ROWS, markdown, notebook

from sudoku.classroom.grading import grade_file
from sudoku.classroom.isolation import remote
from sudoku.exercises import in_lesson
from sudoku.files import DATA as DATA_FOLDER
from sudoku.files import PACKAGE, lesson_files
from sudoku.notebook import read_notebook
from sudoku.saved import mark_saved

# Ways to make the set T, of the digits from 1 to N. A list is several cells.
TABLES = [
    ["T = set()\nalias = T\nfor d in range(1, N + 1): alias.add(d)"],
    ["T = set()\nfill = lambda d: T.add(d)", "list(map(fill, range(1, N + 1)))"],
    ["rows = {d: [] for d in range(N)}\nfor d, r in rows.items():\n    r.append(d + 1)",
     "T = {r[0] for r in rows.values()}"],
    ["T = %time set(range(1, N + 1))"],
    ["T = set()", "%timeit -n 1 -r1 T.update(range(1, N + 1))"],
    ["T = set(range(1, N + 1))", "%%timeit -n1 -r1\nT = set()"],
    ["T = set()\nfor d in range(N):\n    %time T.add(d + 1)"],
    ["%%writefile T_file.py\nT = set(range(1, N + 1))", "from T_file import T"],
    ["%%writefile T_file.py\nT = {1}", "%%writefile -a T_file.py\nT |= {*range(1, N + 1)}",
     "%run T_file.py"],
    ["with open('T.txt', 'w') as f:\n    print(*range(1, N + 1), file=f)",
     "T = set(map(int, open('T.txt').read().split()))"],
    ["from sudoku import load\nT = {d for d in load('data/boards/valid-complete.sdk')"
     ".to_lists()[0] if d <= N}"],
    ["import asyncio\nasync def make():\n    await asyncio.sleep(0.001)\n"
     "    return set(range(1, N + 1))", "T = await make()"],
    ["globals()['T'] = set(range(1, N + 1))"],
    ["exec('T = set(range(1, N + 1))')"],
    ["T = set()\nfor n in range(700_000):\n    if 0 < n <= N:\n        T.add(n)"],
    ["T = set()\nclass Filler:\n    def __init__(self):\n        T.update(range(1, N + 1))",
     "Filler();"],
    ["T = {1}\ndef grow():\n    global T\n    T = T | {len(T) + 1}", "while len(T) < N: grow()"],
    ["try:\n    from nowhere import T\nexcept ImportError:\n    T = set(range(1, N + 1))"],
    ["%env T_N=N", "import os\nT = set(range(1, int(os.environ['T_N']) + 1))"],
    ["import matplotlib.pyplot as plt\nif True:\n    figure, (a, b, c) = plt.subplots(1, 3)\n"
     "    T = set(range(1, N + 1))"],
    ["import sudoku\nT = set(range(1, N + 1))\nsudoku.draw(sudoku.examples.EMPTY)"],
]  # fmt: skip
# Ways to write the cell that defines a function.
STYLES = [
    lambda code, name: [code],
    lambda code, name: [f"%%time\n{code}"],
    lambda code, name: [f"%%capture out\n{code}print('done')"],
    lambda code, name: ["\n" + indent(code, "  ")],
    lambda code, name: [">>> " + code.strip().replace("\n", "\n... ")],
    lambda code, name: ["In [3]: " + code.strip().replace("\n", "\n   ...: ")],
    lambda code, name: [f"!echo it works\n%config Completer.debug = False\n{code}"],
    lambda code, name: [f"if __name__ == '__main__':\n{indent(code, '    ')}"],
    lambda code, name: [code.replace(name, f"my_{name}", 1), f"{name} = my_{name}"],
    lambda code, name: [f"%%writefile {name}_file.py\n{code}", f"%run -i {name}_file.py"],
    lambda code, name: ["n = 0\n" + code.replace(":\n", ":\n    global n\n    n += 1\n", 1)],
    lambda code, name: [
        "import functools\ndef logged(f):\n    @functools.wraps(f)\n    def g(*a):\n"
        "        return f(*a)\n    return g",
        f"@logged\n{code}",
    ],
    lambda code, name: [f"def {name}(x):\n    return None or x", code],
    lambda code, name: [code, f"def {name}(x):\n    return len(x) > 3"],
    lambda code, name: [],
]  # fmt: skip
CLUTTER = [
    "1 / 0",
    "print('unclosed'",
    "text = '''\n%time x\n!not a command\n'''",
    "from IPython.display import display, HTML\ndisplay(HTML('<b>hi</b>'))",
    "share = (7\n% 3)",
    "board = row = seen = None",
]
# Ways to give class C its method m. `rest` is the class without it, and `code` is its definition.
METHOD_STYLES = [
    lambda rest, code, C, m: [f"{rest}\n{indent(code, '    ')}"],
    lambda rest, code, C, m: [rest, f"{code}\n{C}.{m} = {m}"],
    lambda rest, code, C, m: [rest, code, f"for f in [{m}]:\n    setattr({C}, f.__name__, f)"],
    lambda rest, code, C, m: [rest, f"class {C}({C}):\n{indent(code, '    ')}"],
    lambda rest, code, C, m: [
        f"class Base{C}:\n{indent(code, '    ')}",
        rest.replace(f"class {C}:", f"class {C}(Base{C}):"),
    ],
    lambda rest, code, C, m: [
        rest,
        "def add_to(cls):\n    return lambda f: setattr(cls, f.__name__, f)",
        f"@add_to({C})\n{code}",
    ],
    lambda rest, code, C, m: [
        "calls = 0",
        f"{rest}\n" + indent(code.replace(":\n", ":\n    global calls; calls += 1\n", 1), "    "),
    ],
    lambda rest, code, C, m: [f"%%time\n{rest}\n{indent(code, '    ')}".replace("    ", "\t")],
    lambda rest, code, C, m: [rest],
]
# For each assignment: text of the model answers, what uses the table T0 in its place, and slips.
ASSIGNMENTS = {
    "08": (
        ("set(range(10))", "T0 | {0}"),
        [("spot - 1", "spot"), ("value != 0", "value != 1"), (" and self.is_valid()", "")],
    ),
    "11": (
        ("range(1, 10)", "sorted(T0)"),
        [("child = self.copy()", "child = self"), ("(0, 3, 6)", "(0, 3)"), ("0 not in", "0 in")],
    ),
}
ASK = "__import__('json').dumps([r.score for r in __import__('sudoku').progress({!r}).results])"
ONLY_SHOWS = re.compile(r"\b(check|progress|practice|ready)\(")  # too slow to run in the kernel


def table_cells(rng, number, name):
    last, table = rng.choice("9998"), TABLES[number % len(TABLES)]
    return [re.sub(r"\bT", name, re.sub(r"\bN\b", last, cell)) for cell in table]


def generated(seed):
    """Lesson 02, with its stubs replaced. Some answers are wrong, or rest on a wrong table."""
    rng = random.Random(seed)
    answers = [MISSING.replace("set(range(1, 10))", "T0"), REPEAT, ROWS, COLUMNS]
    answers.insert(1, DATA.replace("set(range(10))", rng.choice(["T1 | {0}", "allowed"])))
    cells = table_cells(rng, 2 * seed, "T0") + table_cells(rng, 2 * seed + 1, "T1")
    for cell in read_notebook(lesson_files()["02"]).cells:
        if "exercise" in cell.tags:
            code = answers.pop(0)
            cells += rng.choice(STYLES)(code, re.match(r"def (\w+)", code)[1])
            cells += rng.sample(CLUTTER, rng.randrange(2))
        elif cell.cell_type == "code":
            cells.append(cell.source)
    return cells


def generated_assignment(lesson, seed):
    """Each class is the model's, perhaps with a slip, and gets one method in a way of its own."""
    rng, (table, slips) = random.Random(seed), ASSIGNMENTS[lesson]
    source = (PACKAGE / f"exercises/lesson{lesson}/answers.py").read_text(encoding="utf-8")
    for old, new in [table, *rng.sample(slips, seed % 2)]:
        assert old in source
        source = source.replace(old, new)
    nodes = ast.parse(source).body
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    cells = table_cells(rng, seed, "T0")
    for helper in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        cells += rng.choice(STYLES)(ast.unparse(helper) + "\n", helper.name)
    for cell in read_notebook(lesson_files()[lesson]).cells:
        if "exercise" in cell.tags:
            cls = classes.pop(0)
            asked = {exercise.name for exercise in in_lesson(lesson)}
            methods = [m for m in cls.body if f"{cls.name}.{getattr(m, 'name', '')}" in asked]
            cls.body.remove(method := rng.choice(methods))
            style = METHOD_STYLES[(seed + len(classes)) % len(METHOD_STYLES)]
            cells += style(ast.unparse(cls), ast.unparse(method), cls.name, method.name)
            cells += rng.sample(CLUTTER, rng.randrange(2))
        elif cell.cell_type == "code":
            cells.append(cell.source)
    return cells


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """Run cells in one real kernel, which is reset each time, and give what `progress()` says."""
    manager, client = start_new_kernel(cwd=tmp_path_factory.mktemp("kernel"))

    def run(code, **options):
        options |= {"output_hook": lambda _: None, "allow_stdin": False, "stop_on_error": False}
        return client.execute_interactive(code, timeout=120, **options)["content"]

    def scores(cells, lesson, folder):
        shutil.copytree(DATA_FOLDER / "boards", folder / "data" / "boards")
        run(
            f"import os, sys, importlib\nos.chdir({str(folder)!r})\nimportlib.invalidate_caches()\n"
            "sys.path_importer_cache.clear()\n"
            "for name in [n for n in sys.modules if n.endswith('_file') and '.' not in n]:\n"
            "    del sys.modules[name]\n%reset -f"
        )
        for cell in filterfalse(ONLY_SHOWS.search, cells):
            run(cell)
        reply = run("", user_expressions={"it": ASK.format(lesson)})["user_expressions"]["it"]
        return json.loads(reply["data"]["text/plain"].strip("'"))

    yield scores
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("lesson", "seed"),
    [
        pytest.param(lesson, seed, marks=[pytest.mark.repeat] * (seed not in always))
        for lesson, count, always in [("02", 16, (0, 1)), ("08", 9, (1,)), ("11", 7, (6,))]
        for seed in range(count)
    ],
)
def test_the_kernel_the_grader_and_ready_agree(jupyter, tmp_path, tmp_path_factory, lesson, seed):
    cells = generated(seed) if lesson == "02" else generated_assignment(lesson, seed)
    expected = jupyter(cells, lesson, tmp_path_factory.mktemp("student"))
    (path := tmp_path / "ada.ipynb").write_text(notebook(*cells), encoding="utf-8")
    graded = grade_file(path, lesson)
    assert [result.score for result in graded.results] == expected
    assert [result.score for result in mark_saved(path, lesson).results] == expected
    assert not graded.flags


@pytest.mark.repeat
@pytest.mark.parametrize("seed", range(5))
def test_a_script_from_nbconvert_earns_what_its_notebook_does(tmp_path, seed):
    nbconvert, nbformat = pytest.importorskip("nbconvert"), pytest.importorskip("nbformat")
    cells = generated(seed)
    node = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    (tmp_path / "a.py").write_text(nbconvert.PythonExporter().from_notebook_node(node)[0], "utf-8")
    (tmp_path / "a.ipynb").write_text(notebook(*cells), encoding="utf-8")
    assert grade_file(tmp_path / "a.py", "02").score == mark_saved(tmp_path / "a.ipynb", 2).score


USES_T = MISSING.replace("set(range(1, 10))", "T")
GROWS = "T = set()\ndef grow():\n    while True:\n        T.add(1)\ngrow()"


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["from mine import T", USES_T], "No module named 'mine'"),
        (["%run mine.py", USES_T], "mine.py"),
        (["T = set(open('digits.txt'))", USES_T], "digits.txt"),
        (["T = !seq 9", USES_T], "shell commands"),
        (["T = input()", USES_T], "input()"),
        ([GROWS, USES_T], "processor time"),
        ([MISSING.replace("return", "import mine; return")], "No module named 'mine'"),
        ([REPEAT, markdown(f"```python\n{ROWS}```")], "`rows_are_valid` is in cell 2"),
        ([c.replace("return", "oops; return") for c in (MISSING, DATA, REPEAT)], "one error"),
        (["import mine\nname = input()", USES_T, REPEAT], None),
        (["T = 1 / 0", USES_T], None),
        (["from mine import T", MISSING, markdown(MISSING)], None),
        (["def missing_digits(v):\n    while True:\n        pass\nmissing_digits([])"], None),
    ],
)
def test_a_mark_is_withheld_only_when_a_loss_may_not_be_the_codes_fault(
    tmp_path, monkeypatch, cells, words
):
    monkeypatch.setattr(remote, "STATEMENT_SECONDS", 0.6)
    (tmp_path / "ada.ipynb").write_text(notebook(*cells), encoding="utf-8")
    flags = grade_file(tmp_path / "ada.ipynb").flags
    assert [words in flag.reason and flag.withhold for flag in flags] == ([True] if words else [])
