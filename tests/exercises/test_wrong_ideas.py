"""The cases catch wrong approaches, which no small change to a model would produce."""

import pytest
from learner import cell, find
from test_mutants import survives, unrestricted

HELPERS = """
from itertools import combinations
from math import log
from sudoku import Evaluation, count_solutions, is_full, is_valid, mini_square
from sudoku.exercises.boards import erased, options
from sudoku.rules import count_digits
ABANDON, ACCEPT, CONTINUE = Evaluation.ABANDON, Evaluation.ACCEPT, Evaluation.CONTINUE
CELLS = [(r, c) for r in range(9) for c in range(9)]
def cells(b): return sum(map(list, b), [])
def repeats(v): return len(set(v) - {0}) < len(v) - v.count(0)
def squares(b): return [cells(mini_square(b, spot)) for spot in range(1, 10)]
def square(b, r, c, side): return cells(row[c:c + side] for row in b[r:r + side])
def units(b): return [*b, *zip(*b), *squares(b)]
def clean(b): return set(cells(b)) <= set(range(10))
def proper(b): return count_solutions(b) == 1
def spare(b): return [proper(erased(b, [(r, c)])) for r, c in CELLS if b[r][c]]
def verdict(bad, done): return ABANDON if bad else ACCEPT if done else CONTINUE
def until_unchosen(chosen, needed, pairs, clash):
    for i, j in pairs:
        if max(i, j) >= len(chosen):
            return CONTINUE
        if clash(i, j):
            return ABANDON
    return verdict(False, len(chosen) == needed)
def one_by_one(b, order):
    for cell in order:
        b = erased(b, [cell]) if proper(erased(b, [cell])) else b
    return b
def loses_the_centre(b, order):
    b = erased(b, [])
    for r, c in order:
        first, b[r][c] = b[r][c], 0
        second, b[8 - r][8 - c] = b[8 - r][8 - c], 0
        if not proper(b):
            b[r][c], b[8 - r][8 - c] = first, second
    return b
def search(judge, problem, options, chosen):
    if judge(problem, chosen) != CONTINUE:
        return [chosen] if judge(problem, chosen) == ACCEPT else []
    return [s for o in options for s in search(judge, problem, options, [*chosen, o])]
"""

WRONG = {
    "blanks_in": ["u: sum(u[cell] == 0 for cell in u)"],
    "last_digit": ["u: u.index(0) + 1"],
    "is_full": [
        "b: any(map(all, b))",
        "b: sum(cells(b)) == 405",
        "b: all(sum(row) == 45 for row in b)",
        "b: b[8][8] != 0",
    ],
    "first_blank": [
        "b: max(options(b), default=None)",
        "b: max(options(b), key=lambda p: (p[0], -p[1]), default=None)",
    ],
    "copy_board": ["b: b[:]", "b: [b[0][:]] * 9"],
    "same_board": [
        "a, b: any(list(x) == list(y) for x, y in zip(a, b))",
        "a, b: all(x == y for x, y in zip(a, b))",
        "a, b: a is b",
    ],
    "has_only_valid_data": [
        "b: all(isinstance(v, int) for v in cells(b))",
        "b: all(0 <= v <= 9 for v in cells(b))",
    ],
    "contains_nonzero_repeat": ["v: sum(v) != 45", "v: sum(v) > 45"],
    "rows_are_valid": [
        "b: all(sum(row) <= 45 for row in b)",
        "b: not any(repeats(row[:8]) for row in b)",
        "b: not any(repeats(row[1:]) for row in b)",
    ],
    "columns_are_valid": [
        "b: not any(map(repeats, zip(*b[:8])))",
        "b: not any(map(repeats, zip(*b[1:])))",
    ],
    "mini_squares_are_valid": [
        "b: not any(repeats(v[:8]) for v in squares(b))",
        "b: not any(repeats(v[1:]) for v in squares(b))",
        "b: not any(repeats(square(b, r, c, 2)) for r in (0, 3, 6) for c in (0, 3, 6))",
        "b: not any(repeats(square(b, r, c, 3)) for r in range(7) for c in range(7))",
    ],
    "is_digit": ["v: 1 <= v <= 9"],
    "is_valid": [
        "b: clean(b) and not repeats(cells(b))",
        "b: clean(b) and all(sum(u) <= 45 for u in units(b))",
        "b: clean(b) and all(set(u) == set(range(1, 10)) for u in units(b))",
        "b: clean(b) and not any(repeats(u[i:i + 2]) for u in units(b) for i in range(8))",
        "b: clean(b) and not any(repeats(u[:8]) for u in units(b))",
        *(f"b: clean(b) and not any(map(repeats, units(b)[:{n}] + units(b)[{n + 1}:]))"
          for n in (8, 17, 26)),
        "b: clean(b[:8]) and not any(map(repeats, units(b)))",
        "b: all(isinstance(v, int) for v in cells(b)) and not any(map(repeats, units(b)))",
    ],
    "blanks_per_row": ["b: {r: cells(b[:r]).count(0) for r in range(1, 10)}"],
    "count_digits": [
        "b: {v: 1 for v in cells(b) if v}",
        "b: {v: row.count(v) for row in b for v in row if v}",
        "b: {v: b[8].count(v) for v in b[8] if v}",
    ],
    "is_solved": [
        "b: is_full(b)",
        "b: clean(b) and sum(cells(b)) == 405",
        "b: is_valid(b) and b[8][8] != 0",
        "b: is_valid(b) and set(count_digits(b).values()) == {9}",
        "b: is_valid(b) and count_digits(b).get(9) == 9",
    ],
    "comparisons_to_find": ["v, t: v.index(t) + 1 if t in v else 0"],
    "growth_power": ["a, b, c, d: (d / b) / (c / a)"],
    "count_known": [
        "new, old: len(set(new) & set(old))",
        "new, old: sum(v in new for v in old)",
        "new, old: sum(map(old.count, new))",
    ],
    "ways_to_fill": ["b: 9 * cells(b).count(0)", "b: 9 ^ cells(b).count(0)"],
    "count_leaves": ["tree: len(tree) or 1"],
    "tightest_blank": [
        "b: min(((len(v), p) for p, v in options(b).items() if v), default=(0, None))[1]"
    ],
    "hidden_singles": ["o: {d: blank for blank in o for d in o[blank]}"],
    "is_proper": ["b: is_valid(b)", "b: count_solutions(b, limit=None) == 1"],
    "is_minimal": ["b: proper(b) and not all(spare(b))"],
    "dig_pairs": [
        "b, order: one_by_one(b, [p for r, c in order for p in ((r, c), (8 - r, 8 - c))])",
        "b, order: loses_the_centre(b, order)",
    ],
    "attacks": ["a, b: a[0] == b[0] or a[1] == b[1] or sum(a) == sum(b)"],
    "judge_queens": [
        "n, q: verdict(any(abs(c - q[-1]) in (0, len(q) - 1 - r) for r, c in enumerate(q[:-1])), "
        "len(q) == n)",
        "n, q: verdict(len(q) < n and any(abs(q[i] - q[j]) in (0, j - i) "
        "for j in range(len(q)) for i in range(j)), len(q) == n)",
        "n, q: until_unchosen(q, n, combinations(range(n), 2), "
        "lambda i, j: abs(q[i] - q[j]) in (0, j - i))",
    ],
    "backtrack": ["*args: search(*args)[:1]", "*args: [args[3] for _ in search(*args)]"],
    "judge_map": [
        "near, c: verdict(len(set(c)) < len(c), len(c) == len(near))",
        "near, c: until_unchosen(c, len(near), [(i, j) for i in near for j in near[i]], "
        "lambda i, j: c[i] == c[j])",
    ],
    "judge_timetable": [
        "w, s: ABANDON if any(s.count(x) > w['rooms'] for x in s) else until_unchosen("
        "s, len(w['exams']), combinations(range(len(w['exams'])), 2), "
        "lambda i, j: s[i] == s[j] and w['exams'][i][1] & w['exams'][j][1])",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("name", "idea"), [(n, idea) for n in WRONG for idea in WRONG[n]])
def test_a_wrong_idea_fails_some_case(name, idea):
    assert not survives(unrestricted(find(name)), cell(f"{HELPERS}{name} = lambda {idea}"))
