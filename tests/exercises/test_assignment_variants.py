"""Every variant of assignments 08 and 11: its key, its cases, its boards and its text."""

import hashlib
import re
from itertools import combinations, product

import pytest
import verifier
from drawn import IMPORTS, classes_in, course_of, notebook_of, pasted_into, points
from learner import cell, model_answers
from mutants import mutants
from test_mutants import survives

from sudoku import Evaluation, find_faults, load, variants
from sudoku.board.markings import markings
from sudoku.checking.exercise import cases_of
from sudoku.checking.rubric import requirements_of, techniques_of
from sudoku.exercises.assignments.examples import Examples
from sudoku.exercises.assignments.variant import COUNT, Variant
from sudoku.feedback.subject import LocalSubject

CELLS = list(product(range(9), repeat=2))
LESSONS = pytest.mark.parametrize("lesson", ["08", "11"])


def numbers(quick, in_ci):
    """Any five numbers in a row have every choice between them."""

    def marks(n):
        return () if n < quick else pytest.mark.repeat if n < in_ci else pytest.mark.exhaustive

    return pytest.mark.parametrize(
        "number", [pytest.param(n, marks=marks(n)) for n in range(COUNT)]
    )


def window(r, c):
    return r % 4 and c % 4 and (r // 4, c // 4)


# Each rule from its words, with no use of the package.
LINKS = {
    "diagonals": lambda a, b: (a[0] == a[1] and b[0] == b[1]) or sum(a) == sum(b) == 8,
    "windows": lambda a, b: window(*a) and window(*a) == window(*b),
    "knight": lambda a, b: {abs(a[0] - b[0]), abs(a[1] - b[1])} == {1, 2},
    "king": lambda a, b: abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1,
}
PAIRS = {name: [p for p in combinations(CELLS, 2) if link(*p)] for name, link in LINKS.items()}


def keeps_extra(variant, board):
    pairs = ((board[r][c], board[i][j]) for (r, c), (i, j) in PAIRS[variant.extra.name])
    return not any(a == b and a in range(1, 10) for a, b in pairs)


def legal(variant, board):
    return verifier.legal(board) and keeps_extra(variant, board)


def zeroed(variant, board):
    return [[0 if v == variant.blank else "bad" if v == 0 else v for v in row] for row in board]


def solutions(variant, board):
    found = [list(map(list, rows)) for rows in verifier.all_solutions(board)]
    return [rows for rows in found if keeps_extra(variant, rows)]


def search(variant, puzzle):
    """The number of solutions, and of the grids that the assignment's own search evaluates."""
    digits = {(r, c): puzzle[r][c] for r, c in CELLS}
    blanks, link = [p for p in variant.order.cells if not digits[p]], LINKS[variant.extra.name]
    near = {a: [b for b in CELLS if verifier.share_a_unit(a, b, 9) or link(a, b)] for a in blanks}
    layer, grids = [digits], 1
    for blank in blanks:
        grids += 9 * len(layer)
        free = [(known, {*range(1, 10)} - {known[p] for p in near[blank]}) for known in layer]
        layer = [known | {blank: digit} for known, options in free for digit in options]
    return len(layer), grids


@LESSONS
@numbers(quick=1, in_ci=5)
def test_the_key_earns_all(lesson, number):
    assert sum(points(lesson, number, classes_in(lesson, number, answered=True))) == 20


@LESSONS
@numbers(quick=1, in_ci=1)
def test_the_stubs_earn_nothing_and_the_classic_answer_little(lesson, number):
    assert sum(points(lesson, number, classes_in(lesson, number))) == 0
    assert sum(points(lesson, number, pasted_into(lesson, number))) <= 12


@LESSONS
@numbers(quick=0, in_ci=0)
def test_the_key_of_the_number_before_earns_little(lesson, number):
    last_term = classes_in(lesson, (number - 1) % COUNT, answered=True)
    assert sum(points(lesson, number, pasted_into(lesson, number, last_term))) <= 12


@LESSONS
def test_a_class_with_the_classic_init_is_told_so(lesson):
    course, subject = course_of(0), LocalSubject(cell(IMPORTS + model_answers(lesson)))
    subject.find_lines = False
    exercise = course.in_lesson(lesson)[0]
    assert "stores 0 for a blank, but this assignment's stores None" in repr(
        course.mark(exercise, subject)
    )


@pytest.mark.parametrize("number", range(5))
def test_spots_that_are_numbered_as_in_the_lessons_are_named(number):
    course, subject = course_of(number), LocalSubject(cell(pasted_into("08", number)))
    result = course.mark(course.find("SudokuBoard.mini_square", "08"), subject)
    assert result.mistake == "numbers the spots as in the lessons"
    assert Variant(number).spots.order in result.message


def changed(lesson, number, *pairs):
    source = classes_in(lesson, number, answered=True)
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("Grid.is_full", "None not in row", "0 not in row", "`None`, which is this assignment's"),
        ("Grid.next9_grids", "range(1, 10)", "range(9, 1, -1)", "`[9, 8, 7, 6, 5, 4, 3, 2]`"),
        ("Solver.solve_recurse", "count == self.limit", "count > self.limit", "ends only one call"),
    ],
)
def test_a_slip_is_described_in_the_variants_terms(name, old, new, words):
    course, subject = course_of(0), LocalSubject(cell(changed("11", 0, old, new)))
    assert words in course.mark(course.find(name, "11"), subject).message


def lost(lesson, number, source, in_full):
    """The points that each method loses, for those that lose any."""
    earned = points(lesson, number, source, in_full)
    pairs = zip(course_of(number).in_lesson(lesson), earned, strict=True)
    return {e.model.__name__: round(e.points - got, 2) for e, got in pairs if got < e.points}


FINDS_A_BLANK = """
    def _blank(self):
        return next(((r, c) for c in range(9) for r in range(9) if self.values[r][c] == 0), None)

    def is_full(self):
        return self._blank() is None

    def next9_grids(self):
        if self._blank() is None:
            return None
        (r, c), children = self._blank(), [self.copy() for _ in range(9)]
        for digit, child in enumerate(children, 1):
            child.values[r][c] = digit
        return children


class Solver:"""


@pytest.mark.repeat
@pytest.mark.parametrize(
    ("lesson", "number", "edits", "losses"),
    [
        ("08", 2, ("0 <= c + across", "c + across"), {"_knight_moves_are_valid": 2}),
        ("08", 2, ("(2, 1)]", "(2, 1), (0, 3)]"), {"_knight_moves_are_valid": 1}),
        ("08", 0, ("value is not None", "value != 0"), {"_rows_are_valid": 1}),
        ("11", 0, ("return keeps_the_diagonal_rule(self.values)", "return True"), {"is_legal": 3}),
        ("11", 0, ("\nclass Solver:", FINDS_A_BLANK), {"is_full": 2}),
        ("11", 0, ("range(1, 10)", "range(10)"), {"next9_grids": 0.8}),
        ("11", 0, ("self.count == self.limit", "False"), {"solve_recurse": 1.67}),
        (
            "11",
            0,
            (
                "count += 1",
                "count += 1; self.limit -= 1",
                "self.count == self.limit",
                "not self.limit",
            ),
            {"solve_recurse": 1.67},
        ),
        (
            "11",
            1,
            ("in grid.next9_grids()", "in grid.next9_grids()[::-1]"),
            {"solve_recurse": 1.67},
        ),
    ],
)
def test_a_slip_costs_once(lesson, number, edits, losses):
    assert lost(lesson, number, changed(lesson, number, *edits), losses) == losses


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ("variants.knight()", "uses the package's answer"),
        ("KNIGHT.peers", "uses the package's answer"),
        ("find_faults(self.board)", "uses the package's answer"),
        ("markings.cache_clear(); str(examples.draw(self.board)) if 9 in self.board[8] else 0", ""),
    ],
)
def test_the_packages_rules_are_forbidden_but_its_pictures_are_not(line, mistake):
    given = {"variants": variants, "KNIGHT": variants.knight(), "find_faults": find_faults}
    given |= {"markings": markings, "examples": Examples(Variant(2)), "__name__": "__main__"}
    names = cell(changed("08", 2, "moves = [", f"{line}; moves = ["), given)
    exercise = course_of(2).find("SudokuBoard._knight_moves_are_valid", "08")
    result = course_of(2).mark(exercise, LocalSubject(names))
    assert (result.mistake, result.score) == (mistake, 0 if mistake else 4)


# Changes that leave the key right.
HARMLESS = re.compile(
    r"counts\.get\(digit, -?1\)"  # any default but 9 will do
    r"|return None  ->  pass"
    r"|->  for spot in range\((10|0, 10|1, 11|-1, 9)\)"  # a spot that adds no new cells
    r"|range\(8, -2, -1\)"  # index -1 has been looked at already
    r"|list\(enumerate\((self\.board|values)\)\)\[:-1\]"  # no move goes down from the last row
)


@LESSONS
@numbers(quick=0, in_ci=1)
def test_every_mutant_of_the_key_is_caught(lesson, number):
    source, alive = classes_in(lesson, number, answered=True), []
    exercises = course_of(number).in_lesson(lesson)
    tried = [(e.name, e) for e in exercises]
    tried += [
        (name, exercises[1 if lesson == "08" else 2])
        for name in re.findall(r"(?m)^def (\w+)", source)
    ]
    for name, exercise in tried:
        for change, mutant in mutants(source, name):
            if not HARMLESS.search(change) and survives(exercise, cell(mutant)):
                alive.append(f"{name}: {change}")
    assert not alive, "\n".join(alive)


@numbers(quick=0, in_ci=4)
def test_the_cases_agree_with_the_rules_as_the_text_gives_them(number):
    variant = Variant(number)
    by_name = {e.model.__name__: e for e in course_of(number).drawn}

    def cases(name):
        return [c for c in cases_of(by_name[name], 1) if not isinstance(c.args[0], str)]

    for case in cases(variant.extra.method):
        assert case.expected == keeps_extra(variant, case.args[0])
    for case in cases("is_valid"):
        assert case.expected == legal(variant, zeroed(variant, case.args[0]))
    for case in cases("is_solved"):
        board = zeroed(variant, case.args[0])
        assert case.expected == (legal(variant, board) and all(map(all, board)))
    for case in cases("is_legal"):
        assert case.expected == legal(variant, case.args[0])
    for case in cases("evaluate"):
        assert (case.expected != Evaluation.ABANDON) == legal(variant, case.args[0])
    for case in cases("solve_recurse"):
        assert sorted(case.expected) == solutions(variant, case.args[0])


@numbers(quick=4, in_ci=COUNT)
def test_each_example_is_what_its_name_says(number):
    variant = Variant(number)
    examples, word = Examples(variant), variant.extra.word

    def board(name):
        return zeroed(variant, getattr(examples, name))

    blanks = []
    for n in 1, 2, 3:
        puzzle, solution = board(f"PUZZLE_{n}"), board(f"SOLUTION_{n}")
        assert verifier.solves(solution, puzzle) and keeps_extra(variant, solution)
        found, grids = search(variant, puzzle)
        assert found == 1 and grids < 20_000  # the classic PUZZLE_3 takes 15,562
        blanks.append(sum(row.count(0) for row in puzzle))
    assert blanks[0] < blanks[1] < blanks[2]
    assert [len(solutions(variant, board(n))) for n in ("TWO_SOLUTIONS", "NO_SOLUTION")] == [2, 0]
    assert legal(variant, board("NO_SOLUTION"))
    for kind in "row", "column", "mini-square", word:
        broken = board(f"ABANDON_{kind.upper().replace('-', '_')}")
        assert {f.unit.kind for f in find_faults(broken)} == {kind} - {word}
        assert keeps_extra(variant, broken) == (kind != word)
    for name in examples.files:
        rows = load(examples.file(name)).to_lists()
        assert legal(variant, rows) == name.startswith(("valid", "empty"))


@LESSONS
@numbers(quick=3, in_ci=5)
def test_the_text_has_the_checks_own_rubric_and_nothing_of_the_classic_task(lesson, number):
    notebook = notebook_of(lesson, number)
    text = "\n".join(c.source for c in notebook.cells)
    (rubric,) = (c for c in notebook.cells if "### Rubric" in c.source)
    for exercise in course_of(number).in_lesson(lesson):
        asked = requirements_of(exercise)
        assert 2 <= len(asked) <= 5 and all(len(name) <= 50 for name in asked)
        lines = "<br>".join(f"• {line}" for line in asked + techniques_of(exercise))
        assert f"{exercise.model.__name__}` | {exercise.points} | {lines} |" in rubric.source
        assert f"check({exercise.name})" in text
        assert exercise.model.__doc__ in text
    assert "| **20** |" in rubric.source
    assert not re.search(r"\$|# %%|with 0 for a blank|from 0 to 9|data_file|seven", text)
    assert ("self.solutions" in text) == (lesson == "11" and Variant(number).question == "all")


def choices(variant):
    return variant.extra, variant.blank, variant.spots, (variant.order, variant.digits)


def test_no_two_variants_are_alike_and_neighbours_share_nothing():
    variants = [Variant(n) for n in range(COUNT)]
    assert len({choices(v)[:3] for v in variants}) == COUNT
    for n, variant in enumerate(variants):
        after = Variant(n + 1)
        assert all(a != b for a, b in zip(choices(variant), choices(after), strict=True))
        assert variant.question != after.question
        assert choices(variant) == choices(Variant(n + COUNT))
        assert variant.question == Variant(n + COUNT).question


def test_a_number_stands_for_the_same_assignment_as_when_it_was_released():
    """Teachers keep their numbers. If this fails, undo the change, and not the digest."""
    drawn = []
    for variant in map(Variant, range(COUNT)):
        examples = Examples(variant)
        boards = [getattr(examples, name) for name in sorted(dir(examples)) if name.isupper()]
        task = variant.extra.method, variant.blank, variant.spots.numbers, variant.question
        drawn.append([task, variant.order.cells, variant.digits, boards])
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:12] == "4f59da7f9528"
    assert [e.points for e in course_of(0).drawn] == [2, 2, 1, 3, 2, 4, 3, 3, 2, 2, 5, 4, 2, 5]
