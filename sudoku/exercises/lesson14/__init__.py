"""Lesson 14, beyond Sudoku: one general search, and judges for queens, maps and timetables."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random
from typing import Any, NamedTuple

from sudoku.backtracking import Evaluation
from sudoku.checking import Case, Outcome, Problem, requirement
from sudoku.checking.exercise import Names
from sudoku.checking.explain import compare_values
from sudoku.exercises.lesson14 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.exercises.shared.child_checks import ALL_VERDICTS, compare_verdicts
from sudoku.geometry import Position, positions
from sudoku.words import plural

Judge = Callable[[Any, list[Any]], Evaluation]

COLOURS = ("red", "green", "blue", "yellow", "pink", "grey")
SLOTS = ("Mon", "Tue", "Wed", "Thu", "Fri")
SUBJECTS = ("Art", "Law", "Latin", "Music", "Drama", "Greek", "Logic", "Dance", "Physics")
SAFE_QUEENS: tuple[list[int], ...] = (
    [],
    [0],
    [1, 3, 0, 2],
    [0, 2, 4, 1, 3],
    [0, 4, 7, 5, 2, 6, 1, 3],
    [1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 10],
)
# Only the first and the last queen attack each other: down a column, or on each diagonal.
FAR_APART = (
    [2, 0, 3, 6, 8, 1, 4, 7, 5, 2],
    [0, 2, 5, 7, 1, 3, 8, 6, 4, 9],
    [9, 2, 5, 7, 1, 3, 8, 6, 4, 0],
)


def _lines(cell: Position) -> dict[str, int]:
    """The four lines through a cell. Two queens attack along one that they share."""
    r, c = cell
    return {"row": r, "column": c, "falling diagonal": r - c, "rising diagonal": r + c}


def _shared_line(a: Position, b: Position) -> str:
    return next((name for name, line in _lines(a).items() if _lines(b)[name] == line), "")


def _attack_cases(rng: Random) -> Iterator[Case]:
    def case(a: Position, b: Position) -> Case:
        line = _shared_line(a, b)
        return Case((a, b), bool(line), f"they share {f'a {line}' if line else 'no line'}")

    small = [(a, b) for a, b in product(positions(4), repeat=2) if a != b]
    safe = [(a, b) for a, b in small if not _shared_line(a, b)]
    # The diagonals are one requirement, or adding the first of two missing `abs` would lose points.
    steps = {"row": [(0, 1)], "column": [(1, 0)], "diagonal": [(1, 1), (1, -1)]}
    for i, line in enumerate(steps):
        pairs = [(a, b) for a, b in small if line in _shared_line(a, b)] + safe[i::3]
        for (down, across), far in product(steps[line], (4, 7, 8, 11, 300)):
            r, c = rng.randrange(far, 2 * far), rng.randrange(far + 1, 2 * far)
            end = r + far * down, c + far * across
            beside = (end[0], end[1] - 1) if down else (end[0] + 1, end[1])
            pairs += [((r, c), end), (end, (r, c)), ((r, c), beside)]
        yield from requirement(
            f"tells whether two queens share a {line}", (case(*pair) for pair in pairs)
        )


class _Choices(NamedTuple):
    """A list of choices for a judge, and the first rule that it breaks, if any."""

    problem: Any
    chosen: list[Any]
    needed: int
    rule: str = ""  # the name of that rule's requirement
    fault: str = ""
    close_to: str = ""  # a rule that it only just keeps

    @property
    def case(self) -> Case:
        args = self.problem, self.chosen
        if self.rule:
            return Case(args, Evaluation.ABANDON, self.fault)
        verdict = Evaluation.ACCEPT if len(self.chosen) == self.needed else Evaluation.CONTINUE
        why = f"no rule is broken, with {len(self.chosen)} of the {self.needed} choices made"
        return Case(args, verdict, why)


def _judge_cases(
    rules: Sequence[str], lists: Sequence[_Choices], blatant: Iterable[_Choices]
) -> Iterator[Case]:
    """A requirement for each rule, and two for the verdicts. Each has safe and broken lists.

    The `blatant` lists break every rule, so that a judge that knows any rule abandons them.
    """

    def lenient(one: _Choices) -> Case:
        return replace(one.case, any_form=not one.rule and not one.close_to)

    safe = [one for one in lists if not one.rule and not one.close_to]
    unfinished = [one for one in lists if len(one.chosen) < one.needed]
    controls = [one for one in safe if 1 < len(one.chosen) < one.needed]
    for i, rule in enumerate(rules):
        near = [one for one in unfinished if rule in (one.rule, one.close_to)]
        yield from requirement(rule, map(lenient, near + controls[i :: len(rules)]))
    yield from requirement(
        "tells whether a complete list breaks a rule",
        (lenient(one) for one in lists if len(one.chosen) == one.needed),
    )
    yield from requirement(ALL_VERDICTS, (one.case for one in [*safe, *blatant]))


_COLUMN = "tells whether any two queens share a column"
_DIAGONAL = "tells whether any two queens share a diagonal"


def _queens(size: int, columns: list[int]) -> _Choices:
    pairs = [(a, b) for a, b in combinations(enumerate(columns), 2) if _shared_line(a, b)]
    if not pairs:
        return _Choices(size, columns, size)
    a, b = pairs[0]
    rule = _COLUMN if len(set(columns)) < len(columns) else _DIAGONAL
    fault = f"the queens at {a} and {b} share a {_shared_line(a, b)}"
    return _Choices(size, columns, size, rule, fault)


def _queen_cases(rng: Random) -> Iterator[Case]:
    lists = [(4, list(columns)) for n in range(4) for columns in product(range(4), repeat=n)]
    lists += [(4, list(columns)) for columns in permutations(range(4))]
    for safe in SAFE_QUEENS:
        size = len(safe)
        lists += [(size, safe[:count]) for count in range(size + 1)]
        # One queen is moved. On a board with one more row, the same list is unfinished.
        for r, c in rng.sample([*product(range(size), repeat=2)], min(size**2, 16)):
            lists += [(size + more, [*safe[:r], c, *safe[r + 1 :]]) for more in (0, 1)]
    for columns in FAR_APART:
        lists += [(len(columns) + more, columns) for more in (0, 1)]
    blatant = [_queens(size, [0, 0, 1, 1, 0]) for size in range(6, 10)]
    return _judge_cases([_COLUMN, _DIAGONAL], [_queens(*pair) for pair in lists], blatant)


def _judge_total(total: int, chosen: list[int]) -> Evaluation:
    if sum(chosen) > total:
        return Evaluation.ABANDON
    return Evaluation.ACCEPT if sum(chosen) == total else Evaluation.CONTINUE


def _judge_word(words: list[str], chosen: list[str]) -> Evaluation:
    if "".join(chosen) in words:
        return Evaluation.ACCEPT
    is_a_start = any(word.startswith("".join(chosen)) for word in words)
    return Evaluation.CONTINUE if is_a_start else Evaluation.ABANDON


_JUDGES: dict[str, Judge] = {
    "judge_total": _judge_total,
    "judge_queens": lambda size, rows: _queens(size, rows).case.expected,
    "judge_word": _judge_word,
    "judge_length": lambda length, chosen: _judge_total(length, [1] * len(chosen)),
}


def _options(options: Any) -> Any:
    return range(options) if isinstance(options, int) else options


def _search(names: Names, judge: str, problem: Any, options: Any, chosen: list[Any]) -> Any:
    """A case's arguments have to be plain data, so it names its judge, and `4` means `range(4)`."""
    return names["backtrack"](_JUDGES[judge], problem, _options(options), chosen)


def _search_cases(rng: Random) -> Iterator[Case]:
    def case(expected: list[Any], why: str, *args: Any) -> Case:
        judge, problem, options, chosen = args
        call = f"backtrack({judge}, {problem}, {_options(options)}, {chosen})"
        return Case(args, expected, why, call=call, weight=len(f"{call}{expected}"))

    def total(goal: int, options: list[int], start: list[int]) -> Case:
        lengths = range(goal - sum(start) + 1)
        lists = ([*start, *rest] for n in lengths for rest in product(options, repeat=n))
        ways = [way for way in lists if sum(way) == goal]
        why = f"{'those are the ways' if ways else 'there is no way'} to make {goal}"
        return case(ways, why, "judge_total", goal, options, start)

    def some_options() -> list[int]:
        return rng.sample(range(1, 5), 3)

    yield from requirement(
        "is right when one choice is left, or none",
        [case([[2]], "the judge accepts `[2]` as it is", "judge_total", 2, [1], [2])],
        [case([], "the judge abandons `[3]`", "judge_total", 2, [1], [3])],
        [total(3, [1, 2], [2, 1]), total(2, [], [2]), total(4, [1, 2], [1, 2])],
    )
    yield from requirement(
        "finds every solution from an empty list",
        [total(2, [1, 2], []), total(3, [2], []), total(3, [], []), total(0, [1], [])],
        [total(goal, some_options(), []) for goal in (3, 4, 5)] + [total(6, [3, 1, 2], [])],
        [case([[1] * 90], "ninety 1s make 90", "judge_total", 90, [1], [])],
    )
    yield from requirement(
        "finds every solution that starts with `chosen`",
        [total(4, [2, 1], [1]), total(7, [1, 2], [5])],
        (total(goal, some_options(), rng.choices([1, 2], k=2)) for goal in (6, 7)),
    )
    words, why = ["no", "one", "too"], "this judge accepts the letters of those words"
    spelt, queens = [list(word) for word in words], [[1, 3, 0, 2], [2, 0, 3, 1]]
    yield from requirement(
        "works with any judge and any options",
        [
            case([], "3 queens have no solution", "judge_queens", 3, 3, []),
            case(queens, "4 queens have 2 solutions", "judge_queens", 4, 4, []),
            case(spelt, why, "judge_word", words, list("nteo"), []),
            case([["n", "o"]], "it ends at `no`", "judge_word", ["no", "not"], list("ton"), []),
            case([[[1]], [[]]], "any one choice is accepted", "judge_length", 1, [[1], []], []),
        ],
    )


def _in_any_order(case: Case, outcome: Outcome) -> Problem | None:
    got = outcome.value
    if isinstance(got, list) and sorted(map(repr, got)) == sorted(map(repr, case.expected)):
        return None
    problem = compare_values(case, outcome)
    if problem and problem.tables:  # lists of solutions are no boards, so they go in words
        return Problem(f"returned `{got!r:.160}`, but should return `{case.expected!r:.160}`")
    return problem


def _equal_to(words: Iterable[Any]) -> list[Any]:
    """New strings, so that `is` does not pass for `==`."""
    return ["".join(word) if isinstance(word, str) else word for word in words]


_BORDER = "tells whether any two neighbours share a colour"


def _map(size: int, borders: Sequence[Position], colours: Sequence[Any]) -> _Choices:
    regions = range(size) if size < 6 else reversed(range(size))  # a dict may be in any order
    neighbours = {i: [a + b - i for a, b in borders if i in (a, b)] for i in regions}
    choices = _Choices(neighbours, _equal_to(colours), size)
    for a, b in borders:
        if b < len(colours) and colours[a] == colours[b]:
            fault = f"regions {a} and {b} share a border, and both are {colours[a]}"
            return choices._replace(rule=_BORDER, fault=fault)
    return choices


def _map_cases(rng: Random) -> Iterator[Case]:
    lists = [_map(1, [], []), _map(1, [], ["red"]), _map(2, [], ["red", "red"])]
    lists.append(_map(12, [(0, 11)], ["red"] * 11 + ["blue"]))
    lists += [_map(3, [(0, 1)], pair) for pair in product([0, 1, "teal"], repeat=2)]
    for borders in ([(0, 1), (1, 2)], [(0, 2)], [(0, 1), (0, 2), (1, 2)]):
        lists += [_map(3, borders, c) for n in range(4) for c in product(COLOURS[:2], repeat=n)]
    # A safe colouring, and then the same with one more border, which is the only clash.
    for count, clash in [
        *((5, p) for p in combinations(range(5), 2)),
        (12, (0, 11)),
        (12, (9, 10)),
    ]:
        painted = rng.choices(COLOURS, k=count)
        painted[clash[1]] = painted[clash[0]]
        safe = [(a, b) for a, b in combinations(range(count), 2) if painted[a] != painted[b]]
        # A region with no colour yet borders the first, and must not end the search for a clash.
        for size, open_borders in ((count, []), (count + 1, [(0, count)]), (count + 2, [])):
            borders = open_borders + rng.sample(safe, len(safe) // 2)
            lists += [_map(size, borders, painted), _map(size, [*borders, clash], painted)]
    blatant = [_map(n + 1, [*combinations(range(n), 2)], ["red"] * n) for n in range(2, 6)]
    return _judge_cases([_BORDER], lists, blatant)


_GROUP = "tells whether a group has two exams in one slot"
_ROOMS = "tells whether a slot has too many exams"


def _timetable(rooms: int, groups: Sequence[set[int]], slots: Sequence[Any]) -> _Choices:
    week = {"rooms": rooms, "exams": list(zip(SUBJECTS, groups, strict=False))}
    choices = _Choices(week, _equal_to(slots), len(groups))
    for i, j in combinations(range(len(slots)), 2):
        if slots[i] == slots[j] and (shared := groups[i] & groups[j]):
            fault = f"group {min(shared)} has both {SUBJECTS[i]} and {SUBJECTS[j]} on {slots[i]}"
            return choices._replace(rule=_GROUP, fault=fault)
    for slot, count in Counter(slots).items():
        if count > rooms:
            fault = f"{slot} has {plural(count, 'exam')}, and room for only {rooms}"
            return choices._replace(rule=_ROOMS, fault=fault)
    return choices._replace(close_to=_ROOMS if rooms in Counter(slots).values() else "")


def _timetable_cases(rng: Random) -> Iterator[Case]:
    lists = [_timetable(1, [], []), _timetable(0, [{1}], ["Mon"])]
    for rooms, groups in product((2, 1, 3), ([{1}, {1}], [{1, 2}, {3}, {2, 4}])):
        some = (slots for n in range(len(groups) + 1) for slots in product(SLOTS[:2], repeat=n))
        lists += [_timetable(rooms, groups, slots) for slots in some]
    for slot, rooms, group in product([0, "Sun", "9:00"], (1, 2), (1, 2)):
        lists.append(_timetable(rooms, [{1}, {group}, {3}], [slot, slot]))
    # Each week is tried as a complete list, and with one more exam that has no slot yet.
    for pair, more in product([*combinations(range(4), 2), (0, 7), (6, 7)], (0, 1)):
        count = max(4, pair[1] + 1)
        apart = [{i + 1, i + 21} for i in range(count + more)]
        sharing = [own | {12} if i in pair else own for i, own in enumerate(apart)]
        slots = rng.choices(SLOTS, k=count)
        slots[pair[1]] = slots[pair[0]]
        busiest = max(Counter(slots).values())
        lists += [_timetable(busiest + 1, groups, slots) for groups in (apart, sharing)]
        lists += [_timetable(count - n, apart, slots[:1] * count) for n in (0, 1)]
        lists += [_timetable(busiest - n, apart, slots) for n in (0, 1)]
        lists.append(_timetable(9, sharing, slots[:1] * count))
        slots[pair[1]] = "Sat"
        lists.append(_timetable(busiest + 1, sharing, slots))
    blatant = [_timetable(1, [{1}] * (n + 1), ["Mon"] * n) for n in range(3, 7)]
    return _judge_cases([_GROUP, _ROOMS], lists, blatant)


def _lent_attacks(a: Position, b: Position) -> bool:
    return bool(_shared_line(a, b))


EXERCISES = (
    BuiltInExercise(
        points=1,
        model=answers.attacks,
        lent=_lent_attacks,
        why="`abs` removes the sign of each difference, so one comparison works for both "
        "diagonals.",
        hints=(
            "Work out how many rows apart the queens are, and how many columns apart.",
            "They attack when either distance is 0, or when the two are equal. `abs` removes the "
            "minus sign from a difference.",
        ),
        cases=_attack_cases,
        techniques=(ZEN_TIP,),
    ),
    BuiltInExercise(
        points=2,
        model=answers.judge_queens,
        why="Each queen is compared with the queens above it. So every pair is tested once, and "
        "no queen is compared with itself. The rules are tested before the length, as they were "
        "for a Sudoku board.",
        hints=(
            "First ask whether a rule is broken. Then ask whether the list is complete.",
            "The queen in row `r` is at `(r, columns[r])`. Two loops can pick every pair of rows.",
            "Loop with `r` over the rows so far. Inside that loop, loop with `above` over "
            "`range(r)`. Abandon if those two queens attack each other. After the loops, compare "
            "`len(columns)` with `size`.",
        ),
        cases=_queen_cases,
        compare=compare_verdicts,
        mistakes=mistakes.QUEENS,
    ),
    BuiltInExercise(
        points=3,
        model=answers.backtrack,
        why="Every branch returns a list of solutions, which may be empty. So the caller can "
        "always join the lists. `chosen + [option]` is a new list, so there is nothing to undo.",
        hints=(
            "Ask the judge once, and write a branch for each verdict. Each returns a list.",
            "An abandoned list leads to no solutions. An accepted list leads to one solution, "
            "which is that list.",
            "For `CONTINUE`, start with an empty list. For each option, call `backtrack` with "
            "`chosen + [option]`. Use `+=` to add everything that it returns to your list.",
        ),
        cases=_search_cases,
        drive=_search,
        compare=_in_any_order,
    ),
    BuiltInExercise(
        points=2,
        model=answers.judge_map,
        why="Each border is listed for both of its regions. So it is enough to look at the "
        "neighbours with lower numbers, and those always have a colour already.",
        hints=(
            "For each region that has a colour, look at each of its neighbours.",
            "A neighbour may have no colour yet. Region `other` has one when "
            "`other < len(colours)`.",
            "Abandon if a neighbour has the same colour as the region. After the loops, the map "
            "is complete when `colours` is as long as `neighbours`.",
        ),
        cases=_map_cases,
        compare=compare_verdicts,
        mistakes=mistakes.MAP,
    ),
    BuiltInExercise(
        points=2,
        model=answers.judge_timetable,
        why='It asks the question from lesson 02, "have I seen this?", with one set for each '
        "slot. `|` makes a new set, so the sets in `week` never change.",
        hints=(
            "Test the two rules one at a time. If either rule is broken, abandon.",
            'The groups that take exam `i` are in `week["exams"][i][1]`. Two sets share a value '
            "when their intersection is not empty.",
            "For the rooms, look at `slots.count(slot)`. For the groups, go through the pairs as "
            "in `judge_queens`, and look at those that have the same slot.",
        ),
        cases=_timetable_cases,
        compare=compare_verdicts,
        mistakes=mistakes.TIMETABLE,
    ),
)
