"""Seeded hand-ins for any lesson, in many habits, and what a real kernel makes of a hand-in."""

import ast
import json
import os
import random
import re
import shutil
import subprocess
from textwrap import indent

import nbformat
from learner import COURSE, in_lesson
from nbclient import NotebookClient

from sudoku.course.notebook import read_notebook
from sudoku.files import DATA, NOTEBOOKS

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
    ["%run tools.ipynb", "T = digits_up_to(N)"],
    ["import tools", "T = tools.digits_up_to(N)"],
    ["from sudoku.display.running import run_safely\nT = run_safely(lambda: set(range(1, N + 1)))"],
    ["from matplotlib.cbook import flatten\nT = set(flatten([[1], range(2, N + 1)]))"],
    ["import numpy as np\nT = set(np.arange(1, N + 1).tolist())"],
    ["set(range(1, N + 1))", "T = _"],
    ["T = set(range(1, N + 1))\n%store T\ndel T", "%store -r T"],
    ["import os\nos.makedirs('T', exist_ok=True)\n%cd T\nopen('n', 'w').write('N')\n%cd ..",
     "T = set(range(1, int(open('T/n').read()) + 1))"],
    ["T = set(range(1, N + 1))\nassert not T, 'look at this later'\nT = set()"],
    ["T = set(range(1, N + 1))", "T = set()\nprint('unclosed'"],
    ["from dataclasses import dataclass\n@dataclass\nclass Size:\n    n: int = N",
     "T = set(range(1, Size().n + 1))"],
    ["import threading\nT = set()\nt = threading.Thread(target=T.update, args=[range(1, N + 1)])"
     "\nt.start(); t.join()"],
    ["import pickle\nclass Box:\n    pass\nbox = Box()\nbox.digits = set(range(1, N + 1))",
     "T = pickle.loads(pickle.dumps(box)).digits"],
    ["import sys\nT = set(range(1, N + 1)) if sys.stdout.encoding.lower() == 'utf-8' else set()"],
    ["T = !seq N", "T = set(map(int, T))"],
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
    lambda code, name: [code, f"1 / 0\ndef {name}(*old):\n    return 0"],
    lambda code, name: [code, f"def {name}(*old):\n    return 0\n\nbackup of my first try"],
    lambda code, name: [code, f"if False:\n    def {name}(*old):\n        return 0"],
    lambda code, name: [code, f"%%script false --no-raise-error\ndef {name}(*old):\n    return 0"],
    lambda code, name: [code, f"def {name}(*args):\n    ..."],
    lambda code, name: [f"undefined_name\n{code}"],
    lambda code, name: [f"{code}\nprint({name}("],
    lambda code, name: [code.replace(":\n", ":\n    logging.warning('called')\n", 1)],
    lambda code, name: [code.replace(":\n", ":\n    display('called')\n", 1)],
    lambda code, name: [code.replace("    ", "\t"), f"{name}?", f"print(check({name}))"],
    lambda code, name: [code, f"result = check({name})\nif not result:\n    del {name}"],
    lambda code, name: [],
]  # fmt: skip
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
OPENINGS = [
    "%reset -f",
    "%pylab inline --no-import-all",
    "%matplotlib inline\n%precision 2",
    "%load_ext autoreload\n%autoreload 2",
    "from __future__ import annotations",
    "import warnings\nwarnings.simplefilter('ignore')\n%xmode Plain",
    "get_ipython().ast_node_interactivity = 'all'",
    "from math import *",
]
CLUTTER = [
    "1 / 0",
    "print('unclosed'",
    "text = '''\n%time x\n!not a command\n'''",
    "from IPython.display import display, HTML\ndisplay(HTML('<b>hi</b>'))",
    "share = (7\n% 3)",
    "board = row = seen = None",
    "%who function",
    "pwd",
    "%%html\n<b>notes</b>",
    "import doctest\ndoctest.testmod()",
    "import unittest\nunittest.main(argv=[''], exit=False)",
    "import sys\nsys.exit()",
    "name = input('Name? ')",
    "def display(board):\n    print(board)",
]
SLIPS = [(" == ", " != "), (" and ", " or "), ("not ", ""), (" + 1", " + 2"), ("return ", "print ")]
TOOLS = "def digits_up_to(n):\n    return set(range(1, n + 1))\n"


def _table(rng, name):
    last, cells = rng.choice("999998"), rng.choice(TABLES)
    return [re.sub(r"\bT(?!rue|hread)", name, re.sub(r"\bN\b", last, cell)) for cell in cells]


def _students_version(rng, node):
    """One number comes from a table that an earlier cell made. Now and then there is a slip."""
    numbers = [n for n in ast.walk(node) if isinstance(n, ast.Constant) and type(n.value) is int]
    for number in rng.sample(numbers, min(len(numbers), rng.randrange(2))):
        number.value = f"<(len(T{rng.randrange(2)}) + {number.value - 9})>"
    if ast.get_docstring(node) and len(node.body) > 1:
        del node.body[0]
    code = re.sub(r"'<(\(len.*?)>'", r"\1", ast.unparse(node)) + "\n"
    return code.replace(*rng.choice(SLIPS), 1) if rng.random() < 0.12 else code


def _answer_cells(rng, node, asked):
    if isinstance(node, ast.FunctionDef) and not node.decorator_list and rng.random() < 0.7:
        return rng.choice(STYLES)(_students_version(rng, node), node.name)
    if isinstance(node, ast.ClassDef) and not node.bases:
        methods = [m for m in node.body if f"{node.name}.{getattr(m, 'name', '')}" in asked]
        if methods:
            node.body.remove(method := rng.choice(methods))
            rest, code = _students_version(rng, node), _students_version(rng, method)
            return rng.choice(METHOD_STYLES)(rest, code, node.name, method.name)
    return [ast.unparse(node)]


def generated(lesson, seed):
    """The code cells of the worked lesson, with each answer written in a habit of its own."""
    rng, asked = random.Random(f"{lesson} {seed}"), {e.name for e in in_lesson(lesson)}
    cells = [rng.choice(OPENINGS), "import logging", *_table(rng, "T0"), *_table(rng, "T1")]
    for cell in read_notebook(NOTEBOOKS / "solutions" / COURSE.lesson_files[lesson].name).cells:
        if "exercise" in cell.tags:
            for node in ast.parse(cell.source).body:
                cells += _answer_cells(rng, node, asked)
            cells += rng.sample(CLUTTER, rng.randrange(2))
        elif cell.cell_type == "code":
            cells.append(cell.source)
    return cells


def hand_in(folder, lesson, seed):
    """Write a generated notebook, with the helper files that it may use, and give its path."""
    folder.mkdir(parents=True)
    (folder / "tools.py").write_text(TOOLS, encoding="utf-8")
    for name, cells in {"tools": [TOOLS], "mine": generated(lesson, seed)}.items():
        node = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        nbformat.write(node, folder / f"{name}.ipynb")
    return folder / "mine.ipynb"


def kernels_scores(path, lesson, scratch):
    """Run every cell in a new kernel, in a copy of the folder, and give what `progress()` says."""
    here = shutil.copytree(path.parent, scratch / "notebooks")
    for top in (scratch, here):
        shutil.copytree(DATA / "boards", top / "data" / "boards", dirs_exist_ok=True)
    scores = f"[r.score for r in __import__('sudoku').progress({lesson!r}).results]"
    node = nbformat.read(path, as_version=4)
    node.cells.append(nbformat.v4.new_code_cell(f"__import__('builtins').print({scores})"))
    options = {"allow_errors": True, "timeout": 60, "interrupt_on_timeout": True}
    client = NotebookClient(node, kernel_name="python3", **options)
    own = {"IPYTHONDIR": str(scratch / "ipython"), "JPY_SESSION_NAME": str(here / path.name)}
    client.execute(cwd=str(here), env=os.environ | own, stderr=subprocess.DEVNULL)
    printed = (out.text for out in node.cells[-1].outputs if out.get("name") == "stdout")
    return json.loads("".join(printed).splitlines()[-1])
