import pytest
from learner import checked
from one_liners import passes, ticks

START = """
from collections import Counter
from itertools import combinations
from sudoku import Evaluation
ABANDON, ACCEPT, CONTINUE = Evaluation.ABANDON, Evaluation.ACCEPT, Evaluation.CONTINUE
def verdict(bad, done): return ABANDON if bad else ACCEPT if done else CONTINUE
def attacks(a, b): return a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])
"""

ANSWERS = {
    "attacks": [
        "",
        "def attacks(p, q): return 0 in (p[0]-q[0], p[1]-q[1], sum(p)-sum(q), p[0]-p[1]-q[0]+q[1])",
        """
def attacks(a, b):
    (r1, c1), (r2, c2) = a, b
    if r1 == r2 or c1 == c2:
        return True
    return (r1 - r2) / (c1 - c2) in (1, -1)""",
    ],
    "judge_queens": [
        """
def judge_queens(n, cols):
    return verdict(any(attacks(*p) for p in combinations(enumerate(cols), 2)), len(cols) == n)""",
        """
def judge_queens(n, cols):
    lines = [{c + k * r for r, c in enumerate(cols)} for k in (-1, 0, 1)]
    return verdict(min(map(len, lines)) < len(cols), len(cols) >= n)""",
        """
def judge_queens(size, columns):
    for a in enumerate(columns):
        for b in enumerate(columns):
            if a != b and attacks(a, b):
                return ABANDON
    return CONTINUE if len(columns) < size else ACCEPT""",
    ],
    "backtrack": [
        """
def backtrack(judge, problem, options, chosen):
    if judge(problem, chosen) is CONTINUE:
        return [s for o in options for s in backtrack(judge, problem, options, [*chosen, o])]
    return [chosen] if judge(problem, chosen) is ACCEPT else []""",
        """
def backtrack(judge, problem, options, chosen):
    found = []
    def go():
        v = judge(problem, chosen)
        if v == ACCEPT:
            found.append(chosen[:])
        elif v == CONTINUE:
            for option in options:
                chosen.append(option)
                go()
                chosen.pop()
    go()
    return found""",
        """
def backtrack(judge, problem, options, chosen):
    found, stack = [], [chosen]
    while stack:
        top = stack.pop()
        if judge(problem, top) == ACCEPT:
            found.append(top)
        if judge(problem, top) == CONTINUE:
            stack.extend(top + [option] for option in options)
    return found""",
    ],
    "judge_map": [
        """
def judge_map(near, colours):
    has = dict(enumerate(colours))
    bad = any(has.get(j) == has[i] for i in has for j in near[i])
    return verdict(bad, len(has) == len(near))""",
        """
def judge_map(near, cs):
    pairs = combinations(range(len(cs)), 2)
    return verdict(any(cs[i] == cs[j] and i in near[j] for i, j in pairs), len(cs) == len(near))""",
        """
def judge_map(neighbours, colours):
    for region, others in neighbours.items():
        for other in others:
            if max(region, other) < len(colours) and colours[region] == colours[other]:
                return ABANDON
    return verdict(False, len(colours) > max(neighbours))""",
    ],
    "judge_timetable": [
        """
def judge_timetable(week, slots):
    seats = [(slot, g) for slot, (_, groups) in zip(slots, week["exams"]) for g in groups]
    full = any(n > week["rooms"] for n in Counter(slots).values())
    return verdict(full or len(set(seats)) < len(seats), len(slots) == len(week["exams"]))""",
        """
def judge_timetable(week, slots):
    exams = week["exams"]
    for i in range(len(slots)):
        if slots.count(slots[i]) > week["rooms"]:
            return ABANDON
        for j in range(i):
            if slots[i] == slots[j] and len(exams[i][1] & exams[j][1]) > 0:
                return ABANDON
    return verdict(False, len(slots) == len(exams))""",
        """
def judge_timetable(week, slots):
    for day in set(slots):
        sets = [week["exams"][i][1] for i, slot in enumerate(slots) if slot == day]
        if len(sets) > week["rooms"] or len(set().union(*sets)) != sum(map(len, sets)):
            return ABANDON
    return verdict(False, len(slots) == len(week["exams"]))""",
    ],
}
RIGHT = {name: [START + source for source in sources] for name, sources in ANSWERS.items()}

SEARCH = """
def backtrack(judge, problem, options, chosen):
    if judge(problem, chosen) == ACCEPT:
        return [chosen]
    if judge(problem, chosen) == ABANDON:
        return []
    found = []
    for option in options:
        found += backtrack(judge, problem, options, chosen + [option])
    return found
"""


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("found += ", "", "result not used"),
        ("found += ", "return ", "returns on the first pass"),
        ("return []", "return", "uses None"),
    ],
)
def test_a_wrong_search_is_named(old, new, mistake):
    assert checked("backtrack", START + SEARCH.replace(old, new)).mistake == mistake


def test_a_search_that_makes_up_its_own_options_fails():
    source = SEARCH.replace("in options", "in range(1, len(options) + 1)")
    assert checked("backtrack", START + source).status == "failed"


def test_a_neighbour_with_no_colour_yet_is_named():
    source = """
def judge_map(neighbours, colours):
    for region in range(len(colours)):
        for other in neighbours[region]:
            if colours[region] == colours[other]:
                return ABANDON
    return verdict(False, len(colours) == len(neighbours))"""
    result = checked("judge_map", START + source)
    assert result.mistake == "index out of range"


def test_a_queen_that_is_compared_with_itself_fails():
    source = RIGHT["judge_queens"][2].replace("a != b and ", "")
    assert checked("judge_queens", source).status == "failed"


def test_a_judge_that_remembers_only_a_slots_last_exam_fails():
    source = """
def judge_timetable(week, slots):
    busy = {}
    for slot, (_, groups) in zip(slots, week["exams"]):
        if groups & busy.get(slot, set()) or slots.count(slot) > week["rooms"]:
            return ABANDON
        busy[slot] = groups
    return verdict(False, len(slots) == len(week["exams"]))"""
    result = checked("judge_timetable", START + source)
    assert "group 2 has both Art and Latin on Mon" in result.message


HELPERS = """
DAYS = "Mon Tue Wed Thu Fri Sat".split()
def pairs(chosen): return combinations(range(len(chosen)), 2)
def hits(q): return [(i, j) for i, j in pairs(q) if abs(q[i] - q[j]) in (0, j - i)]
def borders(m, c): return [(i, j) for i, j in pairs(c) if j in m[i] and c[i] == c[j]]
def week(w, s, is_crowded):
    clash = any(s[i] == s[j] and w["exams"][i][1] & w["exams"][j][1] for i, j in pairs(s))
    return verdict(clash or is_crowded, len(s) == len(w["exams"]))
"""


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("attacks", "a, b: a[0] is b[0] or a[1] is b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])"),
        ("judge_queens", "n, q: verdict(any(j - i < 8 for i, j in hits(q)), len(q) == n)"),
        ("backtrack", "j, p, options, c: search(j, p, options.copy(), c)"),
        ("backtrack", "j, p, options, c: search(j, p, options, c) if options else []"),
        ("backtrack", "*args: [*map(list, set(map(tuple, search(*args))))]"),
        ("judge_map", "m, c: verdict(any(c[i] for i, _ in borders(m, c)), len(c) == len(m))"),
        ("backtrack", "*args: [found for found in search(*args) if found]"),
        (
            "judge_map",
            "m, c: verdict(any(c[i] is c[j] for i, j in borders(m, c)), len(c) == len(m))",
        ),
        ("judge_map", "m, c: verdict(any(j - i < 5 for i, j in borders(m, c)), len(c) == len(m))"),
        (
            "judge_timetable",
            "w, s: week(w, s, any(s.count(x) > w['rooms'] for x in DAYS))",
        ),
    ],
)
def test_a_wrong_idea_fails(name, idea):
    assert not passes(name, idea, HELPERS)


@pytest.mark.parametrize(
    ("name", "slip", "met"),
    [
        ("attacks", "a, b: a[0] == b[0] or a[1] == b[1] or a[0] - b[0] == a[1] - b[1]", "++-"),
        ("judge_queens", "n, q: verdict(len(set(q)) < len(q), len(q) == n)", "+--+"),
        ("judge_queens", "n, q: verdict(len(q) < n and hits(q), len(q) == n)", "++-+"),
        ("judge_queens", "n, q: verdict(hits(q), len(q) == 8)", "+++-"),
        ("judge_queens", "n, q: verdict(False, len(q) == n)", "----"),
        ("backtrack", "j, p, o, chosen: [chosen] * (j(p, chosen) == ACCEPT)", "----"),
        ("backtrack", "j, p, o, chosen: search(j, p, o, [])", "-+-+"),
        ("judge_map", "m, c: verdict(len(c) < len(m) and borders(m, c), len(c) == len(m))", "+-+"),
        ("judge_timetable", "w, s: week(w, s, False)", "+--+"),
        ("judge_timetable", "w, s: week(w, s, any(s.count(x) >= w['rooms'] for x in s))", "+--+"),
    ],
)
def test_a_slip_keeps_the_requirements_that_it_meets(name, slip, met):
    assert ticks(name, slip, HELPERS) == met


@pytest.mark.parametrize("name", RIGHT)
def test_the_expected_results_agree_with_an_answer_that_shares_no_code_with_them(name):
    assert checked(name, RIGHT[name][1], seed=3).status == "passed"
