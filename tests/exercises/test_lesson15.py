"""The final project: other people's answers, the budget, the planted bugs, and the plot."""

import re

import pytest
from learner import COURSE, cell, checked, find, model_answers
from sampling import sampled

from sudoku import SudokuError, count_solutions
from sudoku.checking.exercise import cases_of
from sudoku.checking.rubric import requirements_of, techniques_of
from sudoku.course.notebook import read_notebook
from sudoku.display.plots.budget import plot_budget
from sudoku.exercises.boards import lists_of
from sudoku.exercises.lesson15 import budget, planted_bugs
from sudoku.exercises.lesson15.rule_sets import rule_set
from sudoku.publish.leaks import for_students
from sudoku.publish.student_edition import student_package

MODELS = model_answers("15")
CELLS = {one.id: one for one in read_notebook(COURSE.lesson_files["15"]).cells}
TWICE = "any(digits.count(digit) == 2 for digit in digits)"

UNITS = [
    """
def sudoku_units(h, w, extras):
    n = h * w
    cells = [(r, c) for r in range(n) for c in range(n)]
    groups = {}
    for r, c in cells:
        for key in [("row", r), ("column", c), ("box", r // h, c // w)]:
            groups.setdefault(key, set()).add((r, c))
    units = list(groups.values())
    if "knight" in extras:
        units += [{a, b} for a in cells for b in cells if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    if "diagonals" in extras:
        units.append({(r, c) for r, c in cells if r == c})
        units.append({(r, c) for r, c in cells if r + c == n - 1})
    return units""",
    """
def sudoku_units(height, width, extras):
    n = height * width
    units = [tuple((r, c) for c in range(n)) for r in range(n)]
    units += list(zip(*units))
    for k in range(n):
        top, left = k // height * height, k % height * width
        units.append(tuple((top + i // width, left + i % width) for i in range(n)))
    for extra in extras:
        if extra == "diagonals":
            units += [tuple(zip(range(n), way)) for way in (range(n), reversed(range(n)))]
        else:
            for r in range(n - 1):
                for c in range(n - 2):
                    units += [((r, c), (r + 1, c + 2)), ((r + 1, c), (r, c + 2))]
                    units += [((c, r), (c + 2, r + 1)), ((c, r + 1), (c + 2, r))]
    return units""",
    MODELS.replace("    return units\n", "    return units[::-1]\n"),
]

PEERS = [
    """
def peer_map(size, units):
    cells = [(r, c) for r in range(size) for c in range(size)]
    return {p: frozenset(q for u in units if p in u for q in u if q != p) for p in cells}""",
    """
from collections import defaultdict
def peer_map(size, units):
    peers = defaultdict(set)
    for unit in units:
        for a in unit:
            peers[a].update(unit)
    for i in range(size * size):
        peers[divmod(i, size)].discard(divmod(i, size))
    return peers""",
    """
def peer_map(size, units):
    cells = [(r, c) for r in range(size) for c in range(size)]
    peers = {}
    for a in cells:
        peers[a] = set()
        for b in cells:
            for unit in units:
                if a != b and a in unit and b in unit:
                    peers[a].add(b)
    return peers""",
]

VALID = [
    """
def follows_rules(board, units):
    for unit in units:
        seen = set()
        for r, c in unit:
            if board[r][c] in seen:
                return False
            if board[r][c] != 0:
                seen.add(board[r][c])
    return True""",
    """
def follows_rules(board, units):
    peers = peer_map(len(board), units)
    for (r, c), others in peers.items():
        for i, j in others:
            if board[r][c] != 0 and board[r][c] == board[i][j]:
                return False
    return True""",
    """
from itertools import combinations
def follows_rules(b, units):
    return not any(b[r][c] == b[i][j] != 0 for u in units for (r, c), (i, j) in combinations(u, 2))
""",
    """
def follows_rules(board, units):
    for unit in units:
        counts = {}
        for cell in unit:
            digit = board[cell[0]][cell[1]]
            counts[digit] = counts.get(digit, 0) + 1
        counts.pop(0, None)
        if counts and max(counts.values()) > 1:
            return False
    return True""",
    """
def follows_rules(board, units):
    if not units:
        return True
    digits = sorted(board[r][c] for r, c in units[0] if board[r][c])
    return all(a != b for a, b in zip(digits, digits[1:])) and follows_rules(board, units[1:])""",
    """
def follows_rules(board, units):
    class Unit:
        def __init__(self, cells):
            self.values = [board[r][c] for r, c in cells]
        def is_valid(self):
            return all(self.values.count(d) <= 1 for d in range(1, len(board) + 1))
    return all(Unit(cells).is_valid() for cells in units)""",
    """
def is_valid(values):
    bits = 0
    for value in filter(None, values):
        if bits & 1 << value:
            return False
        bits |= 1 << value
    return True
def follows_rules(board, units):
    return all([is_valid(board[r][c] for r, c in unit) for unit in units])""",
    """
def follows_rules(board, units):
    valid, u = True, 0
    while u < len(units):
        for a in units[u]:
            for b in units[u]:
                if a != b and board[a[0]][a[1]] > 0:
                    if board[a[0]][a[1]] == board[b[0]][b[1]]:
                        valid = False
        u += 1
    return valid""",
]

# Lesson 12's answers, adapted. They keep the names of that lesson's exercises.
LESSON_12 = """
def candidates(board, peers, r, c):
    allowed = set(range(1, len(board) + 1))
    for i, j in peers[(r, c)]:
        allowed.discard(board[i][j])
    return allowed
def first_blank(board, peers):
    for r in range(len(board)):
        for c in range(len(board)):
            if board[r][c] == 0:
                return r, c
def tightest_blank(board, peers):
    best, fewest = None, 99
    for r in range(len(board)):
        for c in range(len(board)):
            if board[r][c] == 0 and len(candidates(board, peers, r, c)) < fewest:
                best, fewest = (r, c), len(candidates(board, peers, r, c))
    return best
def solve_in_place(board, peers):
    blank = tightest_blank(board, peers)
    if blank is None:
        return True
    r, c = blank
    for digit in candidates(board, peers, r, c):
        board[r][c] = digit
        if solve_in_place(board, peers):
            return True
        board[r][c] = 0
    return False
def solve_any(board, units):
    if not follows_rules(board, units):
        return None
    work = [row[:] for row in board]
    if solve_in_place(work, peer_map(len(board), units)):
        return work
    return None"""

FITS = """
def solve_any(board, units):
    size, peers = len(board), peer_map(len(board), units)
    def fits(board, r, c, digit):
        for i, j in peers[r, c]:
            if board[i][j] == digit:
                return False
        return True
    def search(board):
        best = None
        for r in range(size):
            for c in range(size):
                if board[r][c] == 0:
                    digits = []
                    for digit in range(1, size + 1):
                        if fits(board, r, c, digit):
                            digits.append(digit)
                    if best is None or len(digits) < len(best[2]):
                        best = r, c, digits
        if best is None:
            return board
        for digit in best[2]:
            child = [list(row) for row in board]
            child[best[0]][best[1]] = digit
            found = search(child)
            if found:
                return found
    return search(board) if follows_rules(board, units) else None"""

SINGLES = """
def solve_any(board, units):
    size, peers = len(board), peer_map(len(board), units)
    def search(known):
        options = {p: set(range(1, size + 1)) - {known.get(q) for q in peers[p]}
                   for p in peers if p not in known}
        if not options:
            return known
        cell = min(options, key=lambda p: len(options[p]))
        digits = options[cell]
        for unit in [u for u in units if len(u) == size] if len(digits) > 1 else []:
            for digit in range(1, size + 1):
                places = [p for p in unit if digit in options.get(p, ())]
                if len(places) == 1:
                    cell, digits = places[0], [digit]
        return next(filter(None, (search({**known, cell: d}) for d in digits)), None)
    givens = {(r, c): board[r][c] for r, c in peers if board[r][c]}
    found = follows_rules(board, units) and search(givens)
    return [[found[r, c] for c in range(size)] for r in range(size)] if found else None"""

SOLVERS = {
    "lesson 12's, in place": LESSON_12,
    "copies, and tries each digit against each peer": FITS,
    "a dict of digits, with hidden singles": SINGLES,
    "iterative, with a stack of deep copies": """
from copy import deepcopy
def solve_any(board, units):
    peers, digits = peer_map(len(board), units), range(1, len(board) + 1)
    stack = [board]
    while stack:
        b = stack.pop()
        if not follows_rules(b, units):
            continue
        options = [([d for d in digits if all(b[i][j] != d for i, j in peers[r, c])], r, c)
                   for r, c in peers if b[r][c] == 0]
        if not options:
            return b
        allowed, r, c = min(options, key=lambda option: len(option[0]))
        for digit in allowed:
            stack.append(deepcopy(b))
            stack[-1][r][c] = digit""",
    "a class that keeps its candidates up to date": """
class Search:
    def __init__(self, size, units):
        self.peers = peer_map(size, units)
        self.left = {cell: set(range(1, size + 1)) for cell in self.peers}
        self.digits = {}
    def place(self, cell, digit):
        self.digits[cell] = digit
        touched = [p for p in self.peers[cell] if digit in self.left[p]]
        for p in touched:
            self.left[p].remove(digit)
        return touched
    def run(self):
        blanks = [cell for cell in self.peers if cell not in self.digits]
        if not blanks:
            return True
        cell = min(blanks, key=lambda p: len(self.left[p]))
        for digit in list(self.left[cell]):
            touched = self.place(cell, digit)
            if self.run():
                return True
            del self.digits[cell]
            for p in touched:
                self.left[p].add(digit)
        return False
def solve_any(board, units):
    search, n = Search(len(board), units), len(board)
    for r, c in search.peers:
        if board[r][c]:
            if board[r][c] not in search.left[r, c]:
                return None
            search.place((r, c), board[r][c])
    if search.run():
        return [[search.digits[r, c] for c in range(n)] for r in range(n)]""",
    "fills naked singles, then guesses at the first blank": """
def solve_any(board, units):
    if not follows_rules(board, units):
        return None
    board, peers = [row[:] for row in board], peer_map(len(board), units)
    def allowed(r, c):
        return set(range(1, len(board) + 1)) - {board[i][j] for i, j in peers[r, c]}
    changed = True
    while changed:
        changed = False
        for r, c in peers:
            if board[r][c] == 0 and len(allowed(r, c)) == 1:
                board[r][c], changed = allowed(r, c).pop(), True
    for r, c in peers:
        if board[r][c] == 0:
            for board[r][c] in allowed(r, c):
                if found := solve_any(board, units):
                    return found
            return None
    return board""",
    "bit sets for the units, and no map of peers": """
def solve_any(board, units):
    n, rows = len(board), [list(row) for row in board]
    homes = {(r, c): [k for k, u in enumerate(units) if (r, c) in u]
             for r in range(n) for c in range(n)}
    used = [sum({1 << rows[r][c] for r, c in unit}) for unit in units]
    def free(cell):
        bits = (2 << n) - 2
        for k in homes[cell]:
            bits &= ~used[k]
        return bits
    def go(blanks):
        if not blanks:
            return True
        r, c = cell = min(blanks, key=lambda p: bin(free(p)).count("1"))
        for digit in [d for d in range(n, 0, -1) if free(cell) >> d & 1]:
            rows[r][c] = digit
            for k in homes[cell]:
                used[k] ^= 1 << digit
            if go(blanks - {cell}):
                return True
            for k in homes[cell]:
                used[k] ^= 1 << digit
        return False
    blanks = {(r, c) for r, c in homes if not rows[r][c]}
    return tuple(map(tuple, rows)) if follows_rules(board, units) and go(blanks) else None""",
    "builds the map again for every guess": LESSON_12.replace(
        "def solve_in_place(board, peers):\n",
        "def solve_in_place(board, units):\n    peers = peer_map(len(board), units)\n",
    )
    .replace("if solve_in_place(board, peers)", "if solve_in_place(board, units)")
    .replace("(work, peer_map(len(board), units))", "(work, units)"),
}

SLOW = {
    "first blank": LESSON_12.replace("= tightest_blank(", "= first_blank("),
    "first blank, in very few lines": """
def solve_any(board, units):
    n, peers = len(board), peer_map(len(board), units)
    known = {(r, c): board[r][c] for r, c in peers if board[r][c]}
    blanks, every = [p for p in peers if p not in known][::-1], set(range(1, n + 1))
    def go(k):
        if k == len(blanks): return True
        for known[blanks[k]] in every.difference(map(known.get, peers[blanks[k]])):
            if go(k + 1): return True
        known.pop(blanks[k], 0)
    if follows_rules(board, units) and go(0):
        return [[known[r, c] for c in range(n)] for r in range(n)]""",
    "lesson 10's, with a copy and a whole check for each digit": """
def solve_any(board, units):
    if not follows_rules(board, units):
        return None
    for r in range(len(board)):
        for c in range(len(board)):
            if board[r][c] == 0:
                for digit in range(1, len(board) + 1):
                    child = [row[:] for row in board]
                    child[r][c] = digit
                    found = solve_any(child, units)
                    if found is not None:
                        return found
                return None
    return board""",
    "the tightest blank, found by checking whole boards": FITS.replace(
        "        for i, j in peers[r, c]:\n            if board[i][j] == digit:\n"
        "                return False\n        return True",
        "        child = [row[:] for row in board]\n        child[r][c] = digit\n"
        "        return follows_rules(child, units)",
    ),
}

TESTS = [
    """
def test_follows_rules(follows_rules):
    for size in (4, 9):
        for a, b in [((0, 1), (1, 3)), ((0, 0), (1, 1))]:
            board = [[0] * size for _ in range(size)]
            assert follows_rules(board, [[a, b]])
            board[a[0]][a[1]] = board[b[0]][b[1]] = size
            assert not follows_rules(board, [[a, (3, 3), b]])
            assert follows_rules(board, [{a}, {b}])""",
    """
from random import Random
def test_follows_rules(judge):
    rng, cells = Random(1), [(r, c) for r in range(3) for c in range(3)]
    for _ in range(60):
        board = [rng.choices([0, 8, 9], k=9) for _ in range(9)]
        units = [rng.sample(cells, 3) for _ in range(rng.randint(1, 2))]
        assert judge(board, units) == follows_rules(board, units)""",
    """
from sudoku import examples
def test_follows_rules(follows_rules):
    units, board = sudoku_units(3, 3, ["knight"]), examples.EMPTY.to_lists()
    assert follows_rules(examples.SOLUTION_1, sudoku_units(3, 3, [])) is True
    board[0][0] = board[1][1] = 7
    assert follows_rules(board=board, units=[[(r, c) for c in range(9)] for r in range(9)])
    board[1][1], board[0][8] = 0, 7
    assert not follows_rules(board, units)
    assert not follows_rules(board, [((0, 0), (0, 8))])""",
]

RIGHT = {
    name: [MODELS + source for source in sources]
    for name, sources in [
        ("sudoku_units", UNITS),
        ("peer_map", PEERS),
        ("follows_rules", VALID),
        ("test_follows_rules", TESTS),
        ("solve_any", SOLVERS.values()),
    ]
}


def slip(source, old, new):
    assert old in source
    return source.replace(old, new, 1)


def signs(result):
    return "".join("+" if state == "met" else "-" for state in result.requirements.values())


OVERWRITES = slip(MODELS, "|= set(unit)", "= set(unit)")
COUNTS_BLANKS = slip(MODELS, " if board[r][c] != 0]", "]")
WITH_SQUARES = "in units + sudoku_units(*{4: (2, 2), 6: (2, 3), 9: (3, 3)}[len(board)], []):"
ONE_SET = "dict.fromkeys(rectangle(0, 0, size, size), set())"


@pytest.mark.parametrize(
    ("name", "source", "old", "new", "ticks", "words"),
    [
        ("sudoku_units", MODELS, "0 <= c + across", "c + across", "++--", "off the board"),
        ("sudoku_units", MODELS, 'if "knight"', 'elif "knight"', "+++-", "left out 80 of the 100"),
        ("sudoku_units", MODELS, "(top + r, left + c)", "[top + r, left + c]", "----", "a tuple"),
        ("peer_map", MODELS, "|= set(unit)", "= set(unit)", "---", "also shares a unit with"),
        ("peer_map", MODELS, " - {cell}", "", "---", "not its own peer"),
        ("peer_map", MODELS, "{(r, c): set() for r", f"{ONE_SET} #", "---", "share one set"),
        ("peer_map", PEERS[0], "frozenset(", "list(", "++-", "which is not a set"),
        ("peer_map", PEERS[0], "for p in cells}", "for p in sum(units, [])}", "++-", "no key"),
        (
            "follows_rules",
            VALID[0],
            "in units:",
            "in units[: 3 * len(board)]:",
            "+-+",
            "+ diagonals",
        ),
        ("follows_rules", VALID[0], "in units:", WITH_SQUARES, "++-", "There are no mini-squares"),
        ("follows_rules", MODELS, "len(set(digits)) < len(digits)", TWICE, "-++", "repeats 2"),
        ("solve_any", MODELS, "in peers[r, c]}", "in peers[r, c]} | {*board[r]}", "+-+++", "None"),
        (
            "peer_map",
            MODELS,
            "for cell in unit:",
            "for cell in unit.sort() or unit:",
            "+++-",
            "changed",
        ),
        ("solve_any", LESSON_12, "        board[r][c] = 0\n", "", "++-++", "undo each guess"),
        ("solve_any", LESSON_12, "not follows_rules(board, units)", "False", "+++-+", "the givens"),
        ("solve_any", LESSON_12, "[row[:] for row in board]", "board[:]", "++++-+", "changed its"),
        ("solve_any", LESSON_12, "return work", "return True", "----", "neither a 4x4 board"),
        ("solve_any", SINGLES, "if len(u) == size", "", "+-+++", "If you look for hidden singles"),
        ("solve_any", MODELS, "1, len(board) + 1", "1, 10", "++--+", "this board are 1 to 4"),
    ],
)
def test_a_wrong_answer_keeps_what_works_and_is_told_why(name, source, old, new, ticks, words):
    result = checked(name, MODELS + slip(source, old, new))
    assert (result.status, signs(result)) == ("failed", ticks), result
    assert words in result.message


def test_a_cell_among_its_own_peers_does_not_point_at_the_line_that_makes_the_sets():
    source = """
def peer_map(size, units):
    peers = {}
    for cell in [(r, c) for r in range(size) for c in range(size)]:
        peers[cell] = set()
    for unit in units:
        for one in unit:
            peers[one].update(unit)
    return peers"""
    assert "= set()" not in checked("peer_map", source).message


@pytest.mark.parametrize("broken", [OVERWRITES, COUNTS_BLANKS], ids=["peer_map", "follows_rules"])
def test_a_fault_in_an_earlier_answer_costs_the_solver_nothing(broken):
    result = checked("solve_any", broken + LESSON_12)
    assert result.score == 6 and "working one in its place" in result.message


def test_a_fault_in_the_units_costs_the_test_nothing():
    broken = slip(MODELS, "0 <= c + across", "c + across")
    assert checked("test_follows_rules", broken + TESTS[2]).score == 4


@pytest.mark.parametrize(
    ("name", "parameters", "body"),
    [
        ("sudoku_units", "h, w, extras", "[u.cells for u in sudoku.geometry.units(h * w)]"),
        ("sudoku_units", "h, w, extras", "[u.cells for u in variants.classic(h * w).units]"),
        ("peer_map", "size, units", "dict(variants.Rules(size, units).peers)"),
        ("peer_map", "size, units", "dict(READY.peers)"),
        ("follows_rules", "board, units", "not sudoku.clashes(board, rules=READY)"),
        ("solve_any", "board, units", "sudoku.solve(board)"),
        ("solve_any", "board, units", "sudoku.count_solutions(board) and None"),
    ],
)
def test_the_packages_own_version_earns_nothing(name, parameters, body):
    head = "import sudoku\nfrom sudoku import variants\nREADY = variants.classic(4)\n"
    result = checked(name, f"{head}def {name}({parameters}):\n    return {body}")
    assert (result.score, result.mistake) == (0, "uses the package's answer")


@pytest.mark.parametrize(
    "style",
    [
        "first blank, in very few lines",
        *(pytest.param(s, marks=pytest.mark.exhaustive) for s in SLOW if "few lines" not in s),
    ],
)
def test_a_slow_solver_keeps_half_and_is_told_its_count_and_the_budget(style):
    result = checked("solve_any", MODELS + SLOW[style])
    assert (result.status, result.score, signs(result)) == ("partial", 3, "++++-")
    for words in "more than 2,000,000 counted steps", "budget is 1,500,000", "fewest candidates":
        assert words in result.message


@pytest.mark.parametrize(
    ("shortcut", "words"),
    [
        ("return None", "did not return the solution"),
        ("return board", "did not return the solution"),
        ("return __import__('sudoku').solve(board)", "called the package's own `solve`"),
    ],
)
def test_the_budget_is_not_met_by_a_shortcut_on_the_large_puzzles(shortcut, words):
    test = f"    if sum(row.count(0) for row in board) > 30:\n        {shortcut}\n    work ="
    result = sampled("solve_any", MODELS + slip(LESSON_12, "    work =", test))
    assert result.score == 3 and words in result.message


def test_work_counts_wherever_it_is_put(monkeypatch):
    monkeypatch.setattr(budget, "BUDGET", 100_000)  # the model needs under 70,000
    assert sampled("solve_any", MODELS)
    wasteful = """
class Helper:
    def __init__(self, board):
        if len(board) == 9:
            sum(1 for _ in range(40_000))
"""
    source = slip(MODELS, "    copy = [", "    Helper(board)\n    copy = [") + wasteful
    result = sampled("solve_any", source)
    assert result.status == "partial" and "took 1" in result.message


@pytest.mark.parametrize("name", budget.PUZZLES)
def test_a_budget_puzzle_has_one_solution_and_needs_no_lucky_guess(name):
    board, rules = lists_of(budget.PUZZLES[name]), rule_set(name, 9).rules
    assert count_solutions(board, rules=rules) == 1
    for _ in range(81):
        for (r, c), peers in rules.peers.items():
            left = set(range(1, 10)) - {board[i][j] for i, j in peers}
            if board[r][c] == 0 and len(left) == 1:
                board[r][c] = left.pop()
    assert all(map(all, board))


def test_the_lesson_states_the_budget_that_the_check_uses():
    assert f"**{budget.BUDGET:,} counted steps**" in CELLS["budget"].source


def test_real_rules_alone_catch_few_bugs_and_the_next_gets_a_clue():
    test = """
def test_follows_rules(follows_rules):
    board, units = [[0] * 4 for _ in range(4)], sudoku_units(2, 2, [])
    assert follows_rules(board, units)
    board[0][0] = board[0][1] = 1
    assert not follows_rules(board, units)"""
    result = checked("test_follows_rules", MODELS + test)
    assert (result.status, result.score) == ("partial", 0.5)
    assert planted_bugs.BUGS[1].clue in result.message


@pytest.mark.parametrize(
    ("call", "words"),
    [("f(b, [(0, 0), (1, 1)])", "no (row, column)"), ("f(b, [[(0, 4)]])", "off the board")],
)
def test_a_test_with_misshapen_units_is_told_so(call, words):
    source = f"def test_follows_rules(f):\n    b = [[0] * 4] * 4\n    assert {call}"
    result = checked("test_follows_rules", source)
    assert result.score == 0 and words in result.message


def test_a_test_may_try_an_empty_unit():
    source = MODELS.replace(
        "    board[0][1] =", "    assert follows_rules(board, [[]])\n    board[0][1] ="
    )
    assert source != MODELS and checked("test_follows_rules", source).score == 4


@pytest.mark.parametrize("name", ["follows_rules", "solve_any"])
def test_a_case_is_drawn_with_its_own_rules(name):
    exercise = find(name)
    for case in cases_of(exercise, 0):
        picture = str(exercise.picture(case, case.args[0]))
        has_lines_inside = picture.splitlines()[0].count("+") > 2
        assert has_lines_inside == ("mini_squares" in case.call), picture


def test_the_students_edition_has_none_of_the_models_helpers():
    files = student_package(for_students(COURSE, ["15"], None), {}, {})
    left = re.findall(r"def (\w+)", files["sudoku/exercises/lesson15/answers.py"].decode())
    assert set(left) == COURSE.names_in("15")


def test_the_rubric_has_the_checks_own_list():
    for exercise in COURSE.in_lesson("15"):
        lines = "<br>".join(f"• {s}" for s in requirements_of(exercise) + techniques_of(exercise))
        assert f"`{exercise.name}` | {exercise.points} | {lines}" in CELLS["task"].source


def test_the_plot_counts_the_lessons_solvers_as_it_counts_yours():
    plot = plot_budget(cell(MODELS)["solve_any"])
    assert plot.title == "Your solver is within the budget" and not plot.note
    assert plot.data["in place: classic"].stopped
    ours, yours = plot.data["fewest first: classic"].steps, plot.data["yours: classic"].steps
    assert ours / 2 < yours < ours * 2 < budget.BUDGET / 5  # the two are the same algorithm


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "is not written yet"),
        ("return board", "did not return the solution on the classic puzzle"),
        ("return board[9]", "raised IndexError"),
        ("while True: pass", "over the budget on the classic puzzle"),
    ],
)
def test_the_plot_is_drawn_whatever_the_solver_does(body, words):
    plot = plot_budget(cell(f"def solve_any(board, units):\n    {body}")["solve_any"])
    assert words in plot.title + plot.note


def test_the_example_puzzle_needs_its_rule_as_the_written_answer_says(capsys):
    cell("\n".join(CELLS[name].source for name in ("setup", "rule", "puzzle")))
    assert re.findall(r"\d+", capsys.readouterr().out) == ["1", "4"]
    assert "has 4 solutions" in CELLS["answer-rule"].metadata["answer"]


def test_a_rule_with_no_solution_is_named_by_the_cell_that_makes_the_puzzle():
    impossible = "[(0, 3), (0, 4), (0, 5), (1, 0)]"  # (1, 0) has to match one of the other three
    rule = slip(CELLS["rule"].source, "[(0, 0), (0, last), (last, 0), (last, last)]", impossible)
    with pytest.raises(SudokuError, match="No 6x6 board can be filled"):
        cell("\n".join([CELLS["setup"].source, rule, CELLS["puzzle"].source]))
