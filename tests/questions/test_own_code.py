"""Keys about a student's own code, against a plain run of nothing but what their page shows."""

import ast
import re
from collections import Counter, defaultdict

import pytest
from learner import COURSE

import sudoku
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.intake.submission import read_work
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.isolation.sandbox import find_sandbox
from sudoku.course.lessons import lesson_of
from sudoku.publish.own_code_quiz import own_code_files, page_for

STYLES = {
    "a loop": """
def contains_nonzero_repeat(values):
    seen = set()
    for v in values:
        if v == 0:
            continue
        elif v in seen:
            return True
        else:
            seen.add(v)  # <b>remember</b>
    return False
""",
    "a flag, tabs and a while": """
def contains_nonzero_repeat(xs):
\ti = 0; found = False
\tmet = {}
\twhile i < len(xs) and not found:
\t\tif xs[i] in met and xs[i] != 0: found = True
\t\tmet[xs[i]] = i
\t\ti += 1
\treturn (
\t\tfound
\t)
""",
    "wrong, with state left by an earlier call": """
seen = set()
def contains_nonzero_repeat(values):
    for value in values:
        if value in seen:
            return True
        if value > 5:
            seen.add(value)
    return False
seen.add(9)
""",
    "a constant and a helper": """
OK = range(10)
def fine(x):
    return x in OK
def has_only_valid_data(b):
    for i, row in enumerate(b):
        bad = [x for x in row if not fine(x)]
        if bad:
            return False
    return True
""",
    "comprehensions": """
from collections import Counter
def contains_nonzero_repeat(values):
    digits = [v for v in values if v]
    counts = Counter(digits)
    return any(n > 1
               for n in counts.values())
""",
    "recursion": """
def count_zeros(values):
    if not values:
        return 0
    head, *tail = values
    rest = count_zeros(tail)
    if head == 0:
        return rest + 1
    return rest
""",
    "binary search": """
def in_sorted(values, target):
    lo, hi = 0, len(values)
    while True:
        if lo >= hi:
            return False
        mid = (lo + hi) // 2
        if values[mid] == target:
            return True
        if values[mid] < target:
            lo = mid + 1
        else:
            hi = mid
""",
    "a method": """
board = "an unrelated variable"
class SudokuBoard:
    def __init__(self, path):
        rows = open(path).read().split()
        self.board = [[int(c) if c.isdigit() else 0 if c == "." else c for c in r] for r in rows]
    def mini_square(self, spot):
        out = []
        top = (spot - 1) // 3 * 3
# a comment at the margin
        for r in range(top, top + 3):
            left = (spot - 1) % 3 * 3
            out.append(self.board[r][left:left + 3])
        return out
""",
}


@pytest.fixture(scope="module")
def page():
    sandbox = find_sandbox()

    def make(source, seed=0):
        work = read_work("a.py", source.encode())
        chosen = ChosenFile(Person("Ada <i>"), "a.py", work, lesson=lesson_of(COURSE, work.cells))
        return page_for(COURSE, chosen, "", seed, sandbox)

    return make


class Counting(ast.NodeTransformer):
    """Puts a call before every statement, so that the truth needs no trace function."""

    def visit(self, node):
        self.generic_visit(node)
        if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef):
            return node
        return [ast.parse(f"note({node.lineno})").body[0], node]


def by_hand(sheet):
    """What a student who makes no slip would find."""
    code = "\n".join(line[4:] for line in sheet.listing.splitlines())
    calls, frames, lines = Counter(), [], []

    def note(line):
        import sys

        frame = sys._getframe(1)
        if frame not in frames:
            frames.append(frame)
            calls[frame.f_code.co_name] += len(frames) > 1
        if frame is frames[0]:
            lines.append(line)

    given = {k: eval(v) for k, v in (re.findall("`(.*?)`", words) for words in sheet.values)}
    for picture in sheet.boards:
        cell = lambda text: text if text.isalpha() or text == "#" else eval(text or "0")  # noqa: E731
        given[picture.caption] = [list(map(cell, row)) for row in picture.rows]
    given["self"] = type("Object", (), {"board": given.get("self.board")})
    names = given | vars(sudoku) | {"note": note, "Counter": Counter, "defaultdict": defaultdict}
    exec(ast.unparse(Counting().visit(ast.parse(code))), names)
    function = names[sheet.name]
    parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
    value = function(*(given[name] for name in parameters))
    for text, _ in sheet.questions:
        word = "".join(re.findall("`(.*?)`", text))
        if "called" in text:
            yield calls[word]
        elif "run line" in text:
            yield lines.count(int(re.search(r"\d+", text)[0]))
        elif "Which line" in text:
            yield lines[-1]
        else:
            yield frames[0].f_locals[word] if word else value


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.repeat) for n in (1, 2))])
@pytest.mark.parametrize("style", STYLES)
def test_the_key_is_what_the_printed_code_does(page, style, seed):
    made = page(STYLES[style], seed)
    assert made.sheet, made.problem
    key = [eval(answer.strip("`").removeprefix("line ")) for _, answer in made.sheet.questions]
    assert len(key) >= 3
    assert key == list(by_hand(made.sheet)), made.sheet


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("for v in set(values):\n        n = v\n    return n > 4", "the order of a set"),
        ("left = {*values}\n    return left.pop() > 4", "the order of a set"),
        ("import random\n    return random.random() < 0.5", "depend on chance"),
        ("while True:\n        pass", "no run that can be followed"),
        ("return values[99]", "raises an error"),
        ("import os\n    os._exit(1)", "could not be recorded"),
        ("...", "no answer to lesson 02"),
    ],
)
def test_it_says_when_it_cannot_ask(page, body, words):
    made = page(f"def contains_nonzero_repeat(values):\n    {body}\n")
    assert made.sheet is None and words in made.problem
    assert words in own_code_files("Sudoku", [made])["own_code_key.html"].decode()


def test_a_students_text_stays_text_and_their_page_has_no_key(page):
    made = page(STYLES["a loop"])
    paper = own_code_files("Sudoku", [made])["own_code_quiz.html"].decode()
    assert "&lt;b&gt;remember" in paper and "Ada &lt;i&gt;" in paper
    assert (
        dict(made.sheet.questions)["What is in `seen` at the end of this call?"][1:-1] not in paper
    )
