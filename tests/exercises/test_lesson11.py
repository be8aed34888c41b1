from textwrap import indent

import pytest
import verifier
from learner import cell, checked, find, model_answers
from sampling import SAMPLED, sampled
from test_lesson09 import ticks
from test_lesson10 import EVERY_PAIR

from sudoku import check
from sudoku.checking.exercise import cases_of
from sudoku.feedback.subject import LocalSubject

MODEL = model_answers("11")


def with_methods(owner, *methods, base=MODEL):
    """The worked assignment, with some methods written again at the end of their class."""
    extra = "\n" + indent("\n".join(methods), "    ") + "\n"
    if owner == "Solver":
        return base + extra
    return base.replace("\nclass Solver:", extra + "\nclass Solver:")


def each(owner, *methods):
    return [with_methods(owner, method) for method in methods]


LAST_BLANK = """
def _blank(self):
    for c in reversed(range(9)):
        for r in reversed(range(9)):
            if not self.values[r][c]:
                return r, c
def next9_grids(self):
    if self.is_full():
        return None
    r, c = self._blank()
    grids = [self.copy() for _ in range(9)]
    for digit, grid in enumerate(grids, 1):
        grid.values[r][c] = digit
    return grids[::-1]"""

USES_EQUALITY = """
def solve_recurse(self, grid):
    verdict = self.evaluate(grid)
    if verdict is Evaluation.ACCEPT and grid not in self.solutions:
        self.solutions.append(grid)
    if verdict is Evaluation.CONTINUE:
        for child in grid.next9_grids():
            if not child == grid:
                self.solve_recurse(child)"""

RIGHT = {
    "Grid.is_full": each(
        "Grid",
        "def is_full(self): return '.' not in str(self)",
        "def is_full(self): return min(map(min, self.values)) > 0",
        "def is_full(self): return self.next9_grids() is None",
    ),
    "Grid.__eq__": each(
        "Grid",
        "def __eq__(self, x): return type(x) is Grid and str(x) == str(self)",
        """
def __eq__(self, other):
    if not isinstance(other, Grid):
        return NotImplemented
    return all(self.values[r][c] == other.values[r][c] for r in range(9) for c in range(9))
def __hash__(self): return hash(str(self))""",
        """
def __eq__(self, other):
    match other:
        case Grid(values=values):
            return self.values == values
    return False""",
    ),
    "Grid.is_legal": each(
        "Grid",
        """
def is_legal(self):
    seen = [
        key
        for r, row in enumerate(self.values) for c, v in enumerate(row) if v
        for key in (("row", r, v), ("column", c, v), (r // 3, c // 3, v))
    ]
    return len(seen) == len(set(seen))""",
        """
@staticmethod
def _repeats(values): return any(values.count(d) > 1 for d in range(1, 10))
def _block(self, n): return [self.values[n // 3 * 3 + i // 3][n % 3 * 3 + i % 3] for i in range(9)]
def is_legal(self):
    units = [*self.values, *zip(*self.values), *map(self._block, range(9))]
    return not any(map(self._repeats, units))""",
        """
def is_legal(self):
    cells = [(r, c) for r in range(9) for c in range(9) if self.values[r][c]]
    for r, c in cells:
        for s, d in cells:
            if (r, c) != (s, d) and self.values[r][c] == self.values[s][d]:
                if r == s or c == d or (r // 3 == s // 3 and c // 3 == d // 3):
                    return False
    return True""",
    ),
    "Grid.next9_grids": each(
        "Grid",
        LAST_BLANK,
        """
def next9_grids(self):
    if "." in str(self):
        return [Grid(str(self).replace(".", d, 1).split()) for d in "123456789"]""",
        """
def next9_grids(self):
    import copy
    for i in range(81):
        if self.values[i // 9][i % 9] == 0:
            grids = []
            while len(grids) < 9:
                grids.append(copy.deepcopy(self))
                grids[-1].values[i // 9][i % 9] = len(grids)
            return grids""",
    ),
    "Solver.evaluate": each(
        "Solver",
        """
def evaluate(self, grid):
    if grid.is_legal():
        return Evaluation.ACCEPT if grid.is_full() else Evaluation.CONTINUE
    return Evaluation.ABANDON""",
        """
@staticmethod
def evaluate(grid):
    table = {(True, True): Evaluation.ACCEPT, (True, False): Evaluation.CONTINUE}
    return table.get((grid.is_legal(), grid.is_full()), Evaluation.ABANDON)""",
        """
def evaluate(self, grid):
    if not grid.is_legal():
        return Evaluation.ABANDON
    return Evaluation.CONTINUE if grid.next9_grids() else Evaluation.ACCEPT""",
    ),
    "Solver.solve_recurse": [
        with_methods("Solver", USES_EQUALITY, base=with_methods("Grid", LAST_BLANK)),
        *each(
            "Solver",
            """
def _all(self, grid):
    if self.evaluate(grid) != Evaluation.CONTINUE:
        return [grid] if grid.is_legal() else []
    return [found for child in grid.next9_grids() for found in self._all(child)]
def solve_recurse(self, grid): self.solutions = self.solutions + self._all(grid)""",
            """
def solve_recurse(self, grid):
    if self.evaluate(grid) == Evaluation.ACCEPT:
        self.solutions.append(grid.copy())
    elif grid.is_legal():
        r, c = divmod(sum(grid.values, []).index(0), 9)
        for digit in range(1, 10):
            grid.values[r][c] = digit
            Solver.solve_recurse(self, grid)
        grid.values[r][c] = 0""",
        ),
    ],
}


@pytest.mark.parametrize(
    ("name", "bug"),
    [
        ("is_full", "return True"),
        ("is_legal", "..."),
        ("is_legal", "return self.valus"),
        ("next9_grids", "return [self] * 9"),
        ("__eq__", "return True"),
        ("__eq__", "return other.nothing"),
    ],
)
def test_a_bug_in_grid_costs_its_own_points_alone(name, bug):
    broken = with_methods("Grid", f"def {name}(self{', other' * (name == '__eq__')}): {bug}")
    names = cell(with_methods("Solver", USES_EQUALITY, base=broken))
    before = {owner: dict(vars(names[owner])) for owner in ("Grid", "Solver")}
    results = [SAMPLED.mark(e, LocalSubject(names)) for e in SAMPLED.in_lesson("11")]
    assert [result.name for result in results if not result] == [f"Grid.{name}"]
    assert before == {owner: dict(vars(names[owner])) for owner in before}


def test_the_solver_is_marked_when_the_grids_cell_never_ran():
    names = cell(MODEL)
    del names["Grid"]
    assert eval("check(Solver)", names | {"check": check}).score == 7


def test_a_method_named_equals_is_not_equality():
    source = MODEL.replace("def __eq__", "def equals")
    assert checked("'Grid.__eq__'", source).mistake == "compares identity"
    assert sampled("Solver.solve_recurse", source).status == "passed"


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("Grid.is_legal", "(0, 3, 6)", "range(3)", "offsets 0, 1, 2 in place of 0, 3, 6"),
        ("Grid.is_legal", "square = []", "square = self.values[0]", "changes its argument"),
        ("Grid.next9_grids", "append(child)", "append(child.values)", "not a Grid"),
        ("Solver.evaluate", " grid.is_", " self.problem.is_", "parameter is never used"),
        ("Solver.solve_recurse", "append(grid)", "append(grid.values)", "not a Grid"),
        (
            "Solver.solve_recurse",
            "child in grid.next9_grids():",
            "child in [grid.next9_grids()[i] for i in range(9)]:",
            "calls next9_grids inside the loop",
        ),
    ],
)
def test_one_slip_is_named(name, old, new, mistake):
    assert old in MODEL
    result = checked(name, MODEL.replace(old, new))
    assert (bool(result), result.mistake) == (False, mistake), result


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("Grid.is_full(self)", "return sudoku.is_full(self.values)"),
        ("Grid.is_legal(self)", "return sudoku.Grid(self.values).is_legal()"),
        ("Grid.next9_grids(self)", "return sudoku.next9_grids(self.values)"),
        ("Solver.evaluate(self, grid)", "return sudoku.evaluate(grid.values)"),
        ("Solver.solve_recurse(self, grid)", "self.solutions = sudoku.Solver(grid.values).solve()"),
    ],
)
def test_the_package_may_not_do_the_work(name, body):
    owner, method = name.split(".")
    source = "import sudoku\n" + with_methods(owner, f"def {method}: {body}")
    assert sampled(name.split("(")[0], source).mistake == "uses the package's answer"


@pytest.mark.parametrize(
    ("name", "method", "advice"),
    [
        ("Solver.solve_recurse", "def solve_recurse(self, grid): evaluate(grid)", "`self.`"),
        ("Solver.evaluate", "def evaluate(self, grid): return ACCEPT", "`Evaluation.ACCEPT`"),
        ("Grid.is_full", "def is_full(self): return 0 not in self[0]", "do you want: `values`"),
        (
            "Grid.is_full",
            "def _ok(row): return 0 not in row\ndef is_full(self): return self._ok(self.values[0])",
            "begin with `self`",
        ),
    ],
)
def test_an_error_in_a_method_gets_advice_about_classes(name, method, advice):
    assert advice in sampled(name, with_methods(name.split(".")[0], method)).message


@pytest.mark.parametrize(
    ("name", "idea", "met"),
    [
        ("Grid.__eq__", "a, b: a.values == getattr(b, 'values', None)", "++-"),
        ("Grid.__eq__", "a, b: isinstance(b, Grid)", "---"),
        ("Grid.is_full", "g: vars(g).setdefault('known', not zeros(g.values))", "-++"),
        ("Grid.next9_grids", "g: kids(g.values)", "++-+"),
        (
            "Solver.evaluate",
            "s, g: verdict(g.is_legal() and g not in s.solutions, g.values)",
            "+-+",
        ),
        ("Grid.is_legal", "g: is_valid(g.values) and all(options(g.values).values())", "+++-+"),
        ("Grid.__eq__", "a, b: type(b) is Grid and sorted(a.values) == sorted(b.values)", "+-+"),
        ("Grid.is_legal", "g: by_sums(g.values)", "-++++"),
        ("Grid.is_legal", "g: all(map(sound, units(g.values)[:18]))", "++-++"),
        ("Grid.is_legal", "g: all(len(set(u)) == 9 for u in units(g.values))", "----+"),
        # Both faults at once: rejecting every grid with blanks finds no repeat by luck.
        ("Grid.is_legal", "g: all(len(set(u)) == 9 for u in units(g.values)[:18])", "----+"),
    ],
)
def test_a_wrong_idea_earns_the_requirements_that_it_meets(name, idea, met):
    assert ticks(name, idea, MODEL) == met


def test_the_verifier_agrees_on_which_grids_are_legal():
    for case in cases_of(find("Grid.is_legal"), 0):
        assert case.expected is verifier.legal(case.args[0])


def test_a_second_search_finds_the_solutions_again():
    once = "if str(grid) in vars(self):\n            return\n        vars(self)[str(grid)] = "
    source = MODEL.replace("verdict = self.evaluate", f"{once}verdict = self.evaluate")
    assert "in a second search" in checked("Solver.solve_recurse", source).message


@pytest.mark.repeat
def test_a_very_slow_is_legal_may_be_asked_again_and_again(only_steps_count):
    slow = with_methods("Grid", "def is_legal(self): return is_valid(self.values)")
    slow = slow.replace("not grid.is_legal()", "not all([grid.is_legal() for _ in range(9)])")
    assert checked("Solver.solve_recurse", EVERY_PAIR + slow).status == "passed"
