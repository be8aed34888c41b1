"""Keys about a student's own code, against a plain run of nothing but what their page shows."""

import ast
import re
from collections import Counter, defaultdict

import pytest
from learner import COURSE, model_answers

import sudoku
from sudoku.classroom.intake.choice import ChosenFile
from sudoku.classroom.intake.submission import read_work
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.isolation.sandbox import find_sandbox
from sudoku.course.lessons import lesson_of
from sudoku.publish.own_code_quiz import own_code_files, page_for
from sudoku.publish.quiz_seats import Seat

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
    "any, and a helper with a variable": """
def twice(cells):
    digits = [cell for cell in cells if cell]
    return len(set(digits)) < len(digits)
def rows_are_valid(board):
    return not any(twice(row) for row in board)
""",
    "a tally, with a docstring": """
def count_digits(board):
    'How many of each.'
    count = {}
    for row in board:
        for cell in row:
            if cell: count[cell] = count.get(cell, 0) + 1
    return count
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

# The change that a style is asked for, and its result from the digits and the question's number.
CHANGES = {
    "a loop": ("counts the times", lambda v, _: len([*filter(None, v)]) - len({*v} - {0})),
    "wrong, with state left by an earlier call": ("counts the times", None),
    "a constant and a helper": ("counts the times", None),
    "comprehensions": ("how many times `n > 1`", None),
    "any, and a helper with a variable": (
        "how many times `twice(row)`",
        lambda rows, _: sum(len(row) > len({*row}) for row in rows),
    ),
    "a tally, with a docstring": (
        "do nothing when `cell`",
        lambda rows, skipped: Counter(int(c) for row in rows for c in row if c != skipped),
    ),
    "a method": ("do nothing when `r`", None),
}


@pytest.fixture(scope="module")
def page():
    sandbox = find_sandbox()

    def make(source, seed=0):
        work = read_work("a.py", source.encode())
        chosen = ChosenFile(Person("Ada <i>"), "a.py", work, lesson=lesson_of(COURSE, work.cells))
        return page_for(COURSE, Seat("Ada <i>", "<u>A"), chosen, "", seed, sandbox)

    return make


class Counting(ast.NodeTransformer):
    """Puts a call before every statement, so that the truth needs no trace function."""

    def visit(self, node):
        self.generic_visit(node)
        if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef):
            return node
        return [ast.parse(f"note({node.lineno})").body[0], node]


def by_hand(sheet, changed=""):
    """What a student who makes no slip would find. `changed` takes the function's place."""
    code = f"{sheet.code}\n{changed}"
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
    if changed:
        yield value
    for text, _ in () if changed else sheet.questions:
        word, helper, *_ = *re.findall("`(.*?)`", text), "", ""
        if "called" in text:
            yield calls[word]
        elif "run line" in text:
            yield lines.count(int(re.search(r"\d+", text)[0]))
        elif helper:
            yield [frame for frame in frames if frame.f_code.co_name == helper][-1].f_locals[word]
        else:
            yield frames[0].f_locals[word] if word else value


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("style", STYLES)
def test_the_key_is_what_the_printed_code_does(page, style, seed):
    made = page(STYLES[style], seed)
    assert made.sheet, made.problem
    sheet = made.sheet
    key = [eval(answer.strip("`")) for _, answer in sheet.questions]
    assert len(key) >= 2
    assert key == list(by_hand(sheet)), sheet
    kinds = [re.sub(r"`.*?`|\d+", "", text) for text, _ in sheet.questions]
    assert len(set(kinds)) == len(kinds)

    words, answer = CHANGES.get(style, ("one operator", ""))
    assert words in sheet.change.text
    (result,) = by_hand(sheet, sheet.change.source)
    assert repr(result) != repr(key[-1]) and result == eval(sheet.change.result.strip("`"))
    if answer:
        given = {k: eval(v) for k, v in (re.findall("`(.*?)`", words) for words in sheet.values)}
        rows = [[c for c in row if c] for picture in sheet.boards for row in picture.rows]
        number = re.findall(r"\d+", sheet.change.text)[-1]
        assert result == answer(rows or given["values"], number)


def test_a_yes_or_no_cannot_be_guessed_from_the_board(page):
    sheets = [page(STYLES["any, and a helper with a variable"], seed).sheet for seed in range(8)]
    results = Counter(sheet.questions[-1][1] for sheet in sheets)
    assert min(results["`True`"], results["`False`"]) >= 2
    for sheet in sheets:
        assert 30 <= sum(bool(cell) for row in sheet.boards[0].rows for cell in row) <= 60
        assert int(dict(sheet.questions)["How many times is `twice` called in all?"]) > 1


def test_a_function_that_always_says_the_same_is_passed_over_or_flagged(page):
    never = STYLES["a loop"].replace("return True", "return False")
    other = STYLES["a constant and a helper"].replace("not fine(x)", "x not in OK")
    assert {page(never + other, seed).sheet.name for seed in range(3)} == {"has_only_valid_data"}
    assert b"easy to guess" in own_code_files("Sudoku", [page(never)], 0)["own_code_key.html"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("for v in set(values):\n        n = v\n    return n > 4", "the order of a set"),
        ("left = {*values}\n    return left.pop() > 4", "the order of a set"),
        ("import random\n    return random.random() < 0.5", "depend on chance"),
        ("while True:\n        pass", "no run that can be followed"),
        ("return values[99]", "raises an error"),
        ("import os\n    os._exit(1)", "could not be recorded"),
        ("# " + "long " * 500 + "\n    return True", "does not fit on a page"),
        ("...", "no answer to lesson 02"),
    ],
)
def test_it_says_when_it_cannot_ask(page, body, words):
    made = page(f"def contains_nonzero_repeat(values):\n    {body}\n")
    assert made.sheet is None and words in made.problem
    assert words in own_code_files("Sudoku", [made], 0)["own_code_key.html"].decode()


def test_a_students_text_stays_text_and_their_page_has_no_key(page):
    made = page(STYLES["a loop"])
    files = own_code_files("Sudoku", [made], 0)
    paper, key = (files[f"own_code_{name}.html"].decode() for name in ("quiz", "key"))
    assert "&lt;b&gt;remember" in paper
    assert all("Ada &lt;i&gt;" in page and "&lt;u&gt;A" in page for page in (paper, key))
    seen = dict(made.sheet.questions)["What is in `seen` at the end of this call?"][1:-1]
    assert all(answer in key and answer not in paper for answer in (seen, "count += 1</b>"))


def test_a_missing_colon_in_one_method_leaves_the_others_to_ask_about(page):
    source = model_answers("08")
    made = page(source.replace("def is_solved(self):", "def is_solved(self)"))
    assert "def is_solved(self):" in source and made.sheet, made.problem
