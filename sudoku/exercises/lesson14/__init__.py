"""Lesson 14, beyond Sudoku: one general search, and judges for queens, maps and timetables."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import Any

from sudoku.backtracking import Evaluation
from sudoku.checking import Case, Outcome, Problem
from sudoku.checking.exercise import Names
from sudoku.checking.explain import compare_values
from sudoku.exercises.lesson14 import answers, mistakes
from sudoku.exercises.shared import ZEN_TIP, BuiltInExercise
from sudoku.geometry import Position, positions

Judge = Callable[[Any, list[Any]], Evaluation]

COLOURS = ("red", "green", "blue", "yellow")
SLOTS = ("Mon", "Tue", "Wed", "Thu")
SUBJECTS = ("Art", "Law", "Latin", "Music")
SAFE_QUEENS = ([0], [1, 3, 0, 2], [0, 2, 4, 1, 3], [4, 2, 0, 5, 3, 1], [0, 4, 7, 5, 2, 6, 1, 3])


def _lines(cell: Position) -> dict[str, int]:
    """The four lines through a cell. Two queens attack along one that they share."""
    r, c = cell
    return {"row": r, "column": c, "falling diagonal": r - c, "rising diagonal": r + c}


def _shared_line(a: Position, b: Position) -> str:
    return next((name for name, line in _lines(a).items() if _lines(b)[name] == line), "")


def _attack_cases(rng: Random) -> Iterator[Case]:
    small, large = positions(4), positions(12)
    pairs = [(a, b) for a in small for b in small if a != b]
    pairs += [((0, 11), (11, 0)), ((11, 11), (0, 0)), ((9, 0), (9, 11)), ((0, 9), (11, 9))]
    for a, b in [*pairs, *(rng.sample(large, 2) for _ in range(40))]:
        line = _shared_line(a, b)
        yield Case((a, b), bool(line), f"they share {f'a {line}' if line else 'no line'}")


def _judged(problem: Any, chosen: list[Any], needed: int, fault: str) -> Case:
    """The case for a list of choices, given the rule that it breaks, if any."""
    if fault:
        return Case((problem, chosen), Evaluation.ABANDON, fault)
    verdict = Evaluation.ACCEPT if len(chosen) == needed else Evaluation.CONTINUE
    why = f"no rule is broken, with {len(chosen)} of the {needed} choices made"
    return Case((problem, chosen), verdict, why)


def _queens_fault(columns: Sequence[int]) -> str:
    for a, b in combinations(enumerate(columns), 2):
        if line := _shared_line(a, b):
            return f"the queens at {a} and {b} share a {line}"
    return ""


def _queen_cases(rng: Random) -> Iterator[Case]:
    for safe in SAFE_QUEENS:
        size = len(safe)
        lists = [safe[:count] for count in range(size + 1)]
        # Every way to move one queen, and every last queen, so that each pair clashes by itself.
        for r, c in product(range(size), repeat=2):
            lists += [[*safe[:r], c, *safe[r + 1 :]], [*safe[:r], c]]
        for columns in dict.fromkeys(map(tuple, lists)):
            yield _judged(size, list(columns), size, _queens_fault(columns))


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
    "judge_queens": lambda size, rows: _judged(size, rows, size, _queens_fault(rows)).expected,
    "judge_word": _judge_word,
}


def _search(names: Names, judge: str, *args: Any) -> Any:
    """A case names its judge, because its arguments have to be plain data."""
    return names["backtrack"](_JUDGES[judge], *args)


def _search_cases(rng: Random) -> Iterator[Case]:
    def case(expected: list[Any], why: str, judge: str, *args: Any) -> Case:
        call = f"backtrack({judge}, {', '.join(map(repr, args))})"
        return Case((judge, *args), expected, why, call=call, weight=len(f"{call}{expected}"))

    # The base cases come first: how far a runaway search gets tells one cause from another.
    yield case([[2]], "the judge accepts `[2]` as it is", "judge_total", 2, [1], [2])
    yield case([], "the judge abandons `[3]`", "judge_total", 2, [1], [3])
    for total, options, start in (
        (2, [1, 2], []),
        (3, [2], []),
        (4, [2, 1], [1]),
        (rng.randrange(5, 7), rng.sample([1, 2, 3], 3), []),
    ):
        lists = ([*start, *rest] for n in range(total + 1) for rest in product(options, repeat=n))
        ways = [way for way in lists if sum(way) == total]
        why = f"{'those are the ways' if ways else 'there is no way'} to make {total}"
        yield case(ways, why, "judge_total", total, options, start)
    yield case([[1] * 30], "thirty 1s make 30", "judge_total", 30, [1], [])
    for size, safe in ((3, []), (4, [[1, 3, 0, 2], [2, 0, 3, 1]])):
        why = f"{size} queens have {len(safe)} solutions"
        yield case(safe, why, "judge_queens", size, list(range(size)), [])
    words, why = ["no", "one", "too"], "this judge accepts the letters of those words"
    yield case([list(word) for word in words], why, "judge_word", words, list("nteo"), [])


def _in_any_order(case: Case, outcome: Outcome) -> Problem | None:
    got = outcome.value
    if isinstance(got, list) and sorted(map(repr, got)) == sorted(map(repr, case.expected)):
        return None
    problem = compare_values(case, outcome)
    if problem and problem.tables:  # lists of solutions are no boards, so they go in words
        return Problem(f"returned `{got!r:.160}`, but should return `{case.expected!r:.160}`")
    return problem


def _map_cases(rng: Random) -> Iterator[Case]:
    def case(size: int, borders: Sequence[Position], colours: list[str]) -> Case:
        neighbours = {i: sorted(a + b - i for a, b in borders if i in (a, b)) for i in range(size)}
        faults = (
            f"regions {a} and {b} share a border, and both are {colours[a]}"
            for a, b in borders
            if b < len(colours) and colours[a] == colours[b]
        )
        return _judged(neighbours, colours, size, next(faults, ""))

    yield case(1, [], ["red"])
    for borders in ([(0, 1), (1, 2)], [(0, 2)], [(0, 1), (0, 2), (1, 2)]):
        for count in range(4):
            for colours in product(COLOURS[:3], repeat=count):
                yield case(3, borders, list(colours))
    # On a larger map, each border in turn is the only one with a clash.
    for clash in combinations(range(5), 2):
        painted = rng.sample(COLOURS, 4)
        painted.insert(clash[1], painted[clash[0]])
        others = rng.sample([p for p in combinations(range(5), 2) if p != clash], 5)
        for size in (5, 6):
            yield case(size, others, painted)
            yield case(size, [*others, clash], painted)
        # A region with no colour yet borders the first, and must not end the search for a clash.
        yield case(6, [*others, clash, (0, 5)], painted)


def _timetable_cases(rng: Random) -> Iterator[Case]:
    def case(rooms: int, groups: Sequence[set[int]], slots: list[str]) -> Case:
        faults = [
            f"group {min(shared)} has both {SUBJECTS[i]} and {SUBJECTS[j]} on {slots[i]}"
            for i, j in combinations(range(len(slots)), 2)
            if slots[i] == slots[j] and (shared := groups[i] & groups[j])
        ]
        faults += [
            f"{slot} has {slots.count(slot)} exams, and room for only {rooms}"
            for slot in slots
            if slots.count(slot) > rooms
        ]
        week = {"rooms": rooms, "exams": list(zip(SUBJECTS, groups, strict=False))}
        return _judged(week, slots, len(groups), faults[0] if faults else "")

    for rooms in (2, 1, 3):
        for groups in ([{1}, {1}], [{1}, {2}, {3}], [{1, 2}, {3}, {2, 4}], [{1}, {2}, {3}, {4}]):
            for count in range(len(groups) + 1):
                for slots in product(SLOTS[:2], repeat=count):
                    yield case(rooms, groups, list(slots))
    # Each pair of exams in turn is the only one that shares a group.
    for pair in combinations(range(4), 2):
        groups = [{i + 1, 5} if i in pair else {i + 1} for i in range(4)]
        days = rng.sample(SLOTS, 4)
        yield case(4, groups, days)
        yield case(4, groups, [days[0]] * 4)
        clashing = [days[pair[0] if i in pair else i] for i in range(4)]
        yield case(4, groups, clashing)
        yield case(4, groups, clashing[:3])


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
        mistakes=mistakes.ATTACKS,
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
        mistakes=mistakes.TIMETABLE,
    ),
)
