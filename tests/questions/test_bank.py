"""Each question's answer, worked out again from nothing but what the learner is shown."""

import hashlib
import io
import re
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import cache
from itertools import product
from math import log2

import pytest
from learner import catalogue
from verifier import legal, share_a_unit

from sudoku import SudokuError
from sudoku.questions import LESSONS, TOPICS, question, topic_named

asked = cache(question)  # several tests look at the same questions


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def numbers(text):
    return list(map(int, re.findall(r"\d+", text)))


def executed(code, **names):
    exec(code, names)
    return names


def attempt(code, call):
    try:
        return eval(call, executed(code))
    except Exception as error:
        return type(error)


def board_of(q):
    return [[int(cell or 0) for cell in row] for row in q.picture.rows]


def calls_seen(code, call, name):
    seen, names = [], executed(code, print=len)

    def profile(frame, event, _):
        if event == "call" and frame.f_code.co_name == name:
            seen.extend(frame.f_locals.values())

    sys.setprofile(profile)
    try:
        eval(call, names)
    finally:
        sys.setprofile(None)
    return seen


def meant(call):
    """What the docstring of each function with a planted bug promises."""
    truths = {
        "find_blanks": lambda b: [(r, c) for r, c in product(range(3), repeat=2) if not b[r][c]],
        "count_repeats": lambda v: sum(v.count(x) - 1 for x in set(v) if x),
        "tally": lambda row: dict(Counter(filter(None, row))),
        "count_givens": lambda row: 4 - row.count(0),
        "without_blanks": lambda values: list(filter(None, values)),
    }
    return eval(call, truths)


def printed(q, option):
    with redirect_stdout(io.StringIO()) as out:
        try:
            executed(q.code)
        except Exception as error:
            return option == f"an error: `{type(error).__name__}`"
    return option == f"`{out.getvalue().strip()}`"


def wrong_line(q, option):
    call, wanted = quoted(q.text)[:2]
    assert eval(wanted) == meant(call) != attempt(q.code, call)
    right, wrong = quoted(q.explanation)[:2]
    lines, [n] = q.code.splitlines(), numbers(option)
    lines[n - 1] = lines[n - 1].replace(wrong, right)
    return attempt("\n".join(lines), call) == meant(call)


def assertion(q, option):
    head, *tests = q.code.split("\nassert ")
    calls = [re.search(r"\w+\(.*\)", test)[0] for test in tests]
    for call, test in zip(calls, tests, strict=True):
        assert eval(test.replace(call, repr(meant(call))))[0], "the test itself is right"
    failed = [f"test {n}" for n, c in enumerate(calls, 1) if attempt(head, c) != meant(c)]
    return option == [*failed, "they all pass"][0]


def same_table(q, option):
    long = executed(q.code)["test"]
    short = executed(f"{q.code.splitlines()[0]} {option.strip('`')}")["test"]
    return all(long(*row) == short(*row) for row in product([False, True], repeat=2))


def spot(q, option):
    r, c = numbers(q.text)
    return ["111222333", "444555666", "777888999"][r // 3][c] == option


def cut_out(q, option):
    number, r = numbers(q.text)[:2]
    top, left = list(product([0, 3, 6], repeat=2))[number - 1]
    return option == f"`{board_of(q)[top + r][left : left + 3]}`"


def trap(q, option):
    a, b = eval(quoted(q.text)[1]), eval(option.strip("`"))
    square = (a[0] // 3, a[1] // 3) == (b[0] // 3, b[1] // 3)
    checks = {"row": a[0] == b[0], "column": a[1] == b[1], "mini-square": square}
    del checks[re.search(r"except the (\S+)", q.text)[1]]
    return share_a_unit(a, b, 9) and not any(checks.values())


def big_o(q, option):
    """From the shape of the code, where the bank counts."""
    outer = not re.search(r"len\(values\) - \d:", q.code)
    inner = bool(re.search(r"(if a|for b) in values:", q.code))
    if "while" in q.code:
        return option == ["O(log n)", "O(n log n)"][outer]
    return option == ["O(1)", "O(n)", "O(n²)"][outer + inner]


def comparisons(q, option):
    allowed, cells = map(eval, re.findall(r"\[.*\]", q.code))
    return int(option) == sum(allowed.index(c) + 1 if c in allowed else len(allowed) for c in cells)


def slope(q, option):
    power, n, cost, larger = numbers(q.text)
    return log2(int(option) / cost) / log2(larger / n) == pytest.approx(power)


def verdict(q, option):
    board = board_of(q)
    full = 0 not in sum(board, [])
    return option.strip("`") == (["CONTINUE", "ACCEPT"][full] if legal(board) else "ABANDON")


def children(q, option):
    [(r, c)], board, kept = q.picture.marks, board_of(q), []
    assert board[r][c] == 0
    for board[r][c] in range(1, 5):
        kept += [board[r][c]] * legal(board)
    return option == f"`{kept}`"


def call_count(q, option):
    name, call = quoted(q.text)
    return int(option) == len(calls_seen(q.code, call, name))


def next_word(q, option):
    tried = calls_seen(q.code, 'extend("")', "extend")
    word = quoted(q.text)[1].split('"')[1]
    return option == f'`"{tried[tried.index(word) + 1]}"`'


IS_RIGHT = {
    "What does this print": printed,
    "Which line is wrong": wrong_line,
    "Which call shows it": lambda q, o: attempt(q.code, o.strip("`")) != meant(o.strip("`")),
    "Which assertion": assertion,
    "replace the whole body": same_table,
    "Which spot": spot,
    "What is `mini_square": cut_out,
    "show the bug": trap,
    "big-O": big_o,
    "compare a cell": comparisons,
    "slope": slope,
    "brute force": lambda q, o: int(o) == 4 ** sum(board_of(q), []).count(0),
    "Which verdict": verdict,
    "legal children": children,
    "How many calls": call_count,
    "Which word does": next_word,
}


@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 1500), marks=pytest.mark.exhaustive)]
)
@pytest.mark.parametrize("topic", LESSONS.values())
def test_exactly_one_option_is_right_and_each_has_its_own_explanation(topic, seeds):
    for seed in seeds:
        q = asked(topic, seed)
        [is_right] = [test for words, test in IS_RIGHT.items() if words in q.text]
        right = [i for i, option in enumerate(q.options) if is_right(q, option.text)]
        assert right == [q.answer], f"seed {seed}\n{q}"
        assert len(q.options) in (3, 4)
        assert len({option.text for option in q.options}) == len(q.options)
        assert len({option.explanation for option in q.options}) == len(q.options), str(q)
        assert all(option.explanation.count("`") % 2 == 0 for option in q.options)


@pytest.mark.parametrize("topic", LESSONS.values())
def test_questions_vary_and_no_letter_is_a_good_guess(topic):
    some = [asked(topic, seed) for seed in range(60)]
    assert len(TOPICS[topic]) >= 3
    assert len({(q.text, q.code, q.picture) for q in some}) >= 42
    assert max(Counter(q.answer for q in some).values()) <= 30


def test_a_seed_gives_the_same_question_on_every_machine():
    """A teacher's printed key depends on it. A change to the bank changes this digest."""
    text = "".join(f"{q}{q.options}" for q in (asked("all", seed) for seed in range(200)))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "fd3b8ff13dba"


def test_no_question_shows_the_answer_to_an_exercise():
    shown = "".join(asked("all", seed).code for seed in range(100))
    assert not set(re.findall(r"def (\w+)", shown)) & set(catalogue())


def test_the_mix_has_every_kind():
    assert set(TOPICS["all"]) == {kind for topic in LESSONS.values() for kind in TOPICS[topic]}


@pytest.mark.parametrize("name", [4, "4", "04", "Boolean Zen", " boolean_zen ", "boolean-zen"])
def test_a_topic_as_people_type_it(name):
    assert topic_named(name) == "boolean-zen"


@pytest.mark.parametrize(
    ("name", "words"),
    [("set", 'Did you mean "sets"'), (12, "Lesson 12 has no questions"), (None, "The topics are")],
)
def test_an_unknown_topic_is_named(name, words):
    with pytest.raises(SudokuError, match=words):
        question(name, 0)
