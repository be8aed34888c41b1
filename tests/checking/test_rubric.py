"""Part marks: what earns them, where they are shown, and how a course file changes them."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from learner import COURSE, cell, in_lesson, model_answers

from sudoku import SudokuError
from sudoku.checking import Case, Exercise, boolean_zen, requirement
from sudoku.checking.rubric import requirements_of, techniques_of
from sudoku.course import Course
from sudoku.course.course_file import open_course
from sudoku.course.notebook import read_notebook
from sudoku.course.syllabus import FILE_NAME, found_in
from sudoku.feedback.subject import LocalSubject
from sudoku.publish.editions import edition

ZEN = "technique: uses boolean zen"


def cases(rng):
    yield from requirement("knows 0", [Case((0,), True)])
    yield from requirement("knows small ints", (Case((n,), n % 2 == 0) for n in range(1, 20)))
    yield from requirement("knows large ints", (Case((n,), n % 2 == 0) for n in range(50, 70)))
    yield from requirement("knows ints below 0", (Case((-n,), n % 2 == 0) for n in range(1, 20)))


IS_EVEN = Exercise(
    name="is_even",
    lesson="90",
    points=4,
    model=lambda n: n % 2 == 0,
    why="",
    hints=("Divide.",),
    cases=cases,
    max_steps=2_000,
)


def marked(*body, **fields):
    exercise = replace(IS_EVEN, **fields)
    source = "def is_even(n):\n" + "".join(f"    {line}\n" for line in body)
    return Course(own=(exercise,)).mark(exercise, LocalSubject(cell(source)))


def test_an_answer_earns_the_requirements_that_it_gets_wholly_right():
    result = marked("return n % 2 == 0 and n != 60")
    assert (result.status, result.score, bool(result)) == ("failed", 3, False)
    ticks = "✓ knows 0\n✓ knows small ints\n✗ knows large ints\n✓ knows ints below 0"
    assert ticks in result.message
    assert re.findall("[✓✗]", result._repr_html_()) == [*"✗✓✓✗✓"]


def test_a_requirement_that_a_constant_meets_counts_only_with_another():
    result = marked("return True")
    assert (result.score, result.requirements["knows 0"]) == (0, "not_alone")


def test_an_endless_loop_costs_only_its_own_requirement():
    result = marked("while n == 5: pass", "return n % 2 == 0")
    assert (result.score, result.requirements["knows small ints"]) == (3, "missed")


def test_a_search_that_had_to_be_stopped_is_not_run_again():
    result = marked("while n == 5: pass", "return n % 2 == 0", max_steps=300_001)
    assert [*result.requirements.values()] == ["not_alone", "missed", "not_seen", "not_seen"]


def test_a_changed_argument_is_one_more_requirement():
    def lists(rng):
        return (replace(case, args=([*case.args],)) for case in cases(rng))

    result = marked("return n.pop() % 2 == 0", cases=lists)
    assert (result.status, result.score) == ("failed", 3.2)
    assert [*result.requirements.values()] == ["met"] * 4 + ["missed"]


def test_calling_the_model_anywhere_earns_nothing():
    source = "def is_even(n):\n while n == 5: pass\n return model(n) if n < 0 else n % 2 == 0"
    subject = LocalSubject(cell(source, {"model": IS_EVEN.model}))
    assert Course(own=(IS_EVEN,)).mark(IS_EVEN, subject).score == 0


def test_without_its_technique_a_wrong_answer_earns_less_than_a_right_one():
    zen = {"techniques": (boolean_zen(),)}
    right = marked("return (n % 2 == 0) == True", **zen)
    wrong = marked("return (n % 2 == 0 and n != 60) == True", **zen)
    assert (right.status, right.score, right.requirements[ZEN]) == (
        "partial",
        2,
        "missed",
    )
    assert (wrong.score, wrong.requirements[ZEN]) == (1.5, "not_seen")
    assert "costs 50% of the points earned" in wrong.message
    assert "costs" not in marked("return n % 2 == 0 and n != 60", **zen).message


def test_an_exercise_that_names_no_requirement_is_all_or_nothing():
    result = marked("return n < 4", cases=lambda rng: [Case((n,), n < 5) for n in range(9)])
    assert (result.score, result.requirements) == (0, {})


def test_a_case_with_no_requirement_among_others_is_an_error():
    with pytest.raises(SudokuError, match="all need one"):
        marked("return True", cases=lambda rng: [*cases(rng), Case((100,), True)])


CHECKER = model_answers("08")
BUGS = {
    "no spot 9": ("for spot in range(1, 10)", "for spot in range(1, 9)"),
    "tuples": ("row[left : left + 3] for", "tuple(row[left : left + 3]) for"),
    "blanks repeat": (" if value != 0]", "]"),
    "a rule left out": ("and self._columns_are_valid()", ""),
}
FLAG = """
def with_a_flag(self):
    ok = True
    if not (self._has_only_valid_data() and self._rows_are_valid()):
        ok = False
    elif not (self._columns_are_valid() and self._mini_squares_are_valid()):
        ok = False
    return ok
SudokuBoard.is_valid = with_a_flag
"""


def with_bugs(*names):
    source = CHECKER
    for old, new in map(BUGS.get, names):
        assert old in source
        source = source.replace(old, new)
    return source


def left_blank(source, *methods):
    return source + "".join(f"\nSudokuBoard.{name} = lambda self, *_: ..." for name in methods)


def scores(source, course=COURSE):
    subject = LocalSubject(cell(source))
    return [course.mark(exercise, subject).score for exercise in course.in_lesson("08")]


def course_with(tmp_path, text):
    (tmp_path / "c.toml").write_text(text)
    return open_course(tmp_path / "c.toml")


RULES = "_has_only_valid_data", "_rows_are_valid", "_columns_are_valid"
SQUARES = "mini_square", "_mini_squares_are_valid"
ONLY_THE_TOP = left_blank(CHECKER, *RULES, *SQUARES)


def test_three_working_rules_earn_more_than_none():
    three = left_blank(
        CHECKER.replace("and self._mini_squares_are_valid()", ""), *SQUARES, "is_solved"
    )
    assert scores(three) == [2, 2, 2, 0, 0, 3.2, 0]
    assert scores(ONLY_THE_TOP) == [0, 0, 0, 0, 0, 4, 4]


@pytest.mark.exhaustive
def test_mending_a_bug_never_lowers_a_mark():
    alone = {bug: sum(scores(with_bugs(bug))) for bug in BUGS}
    assert max(alone.values()) < 20
    for pair in combinations(BUGS, 2):
        assert sum(scores(with_bugs(*pair))) <= min(map(alone.get, pair)), pair


@pytest.mark.parametrize(
    ("keys", "source", "points"),
    [
        ("", with_bugs("tuples"), [2, 2, 2, 2.4, 3, 4, 4]),
        ("part_marks = false", with_bugs("tuples"), [2, 2, 2, 0, 3, 4, 4]),
        ("technique = 25", CHECKER + FLAG, [2, 2, 2, 3, 3, 3, 4]),
        ("lend_unattempted = false", ONLY_THE_TOP, [0, 0, 0, 0, 0, 0, 4]),
    ],
    ids=["default", "part_marks", "technique", "lend_unattempted"],
)
def test_the_course_file_sets_the_scheme(tmp_path, keys, source, points):
    course = course_with(tmp_path, f"[marking]\n{keys}")
    (tmp_path / FILE_NAME).write_bytes(bytes(course.syllabus))  # as a handout carries it
    assert scores(source, Course.of(found_in(tmp_path))) == points


def test_a_lesson_has_its_own_scheme(tmp_path):
    text = "marking = { part_marks = false, technique = 0 }\nlessons.8.marking.part_marks = true"
    course = course_with(tmp_path, text)
    schemes = [course.in_lesson(lesson)[0].scheme for lesson in ("08", "11")]
    assert [(s.part_marks, s.technique) for s in schemes] == [(True, 0), (False, 0)]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("technique = 0.25", "is a percentage"),
        ('part_marks = "no"', "true or false"),
        ("partmarks = false", "Did you mean `part_marks`"),
    ],
)
def test_a_bad_scheme_is_named(tmp_path, keys, words):
    with pytest.raises(SudokuError, match=words):
        course_with(tmp_path, f"[marking]\n{keys}")


@pytest.mark.parametrize("lesson", ["08", "11"])
def test_an_assignments_rubric_has_the_checks_own_list(lesson):
    (rubric,) = read_notebook(COURSE.lesson_files[lesson]).tagged("points")
    for exercise in in_lesson(lesson):
        lines = "<br>".join(f"• {s}" for s in requirements_of(exercise) + techniques_of(exercise))
        assert (
            f"{exercise.name.partition('.')[2]}` | {exercise.points} | {lines} |" in rubric.source
        )


@pytest.mark.parametrize("lesson", ["08", "11"])
def test_an_assignments_rubric_follows_the_scheme(tmp_path, lesson):
    keys = "marking = { part_marks = false, technique = 25, lend_unattempted = false }"
    course = course_with(tmp_path, keys)
    text = "".join(c.source for c in edition(course, course.lesson_files[lesson]).cells)
    for words in "only if it meets every requirement", "loses 25% of", "This does not hold if":
        assert words in text
    assert "equal share" not in text and "half of" not in text
