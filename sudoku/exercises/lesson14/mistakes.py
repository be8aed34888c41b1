"""Mistakes in lesson 14's exercises."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from sudoku.backtracking import Evaluation
from sudoku.checking import Mistake

Chosen = Sequence[Any]
Judge = Callable[[Any, Chosen], Evaluation]
Pairs = Callable[[int], Iterable[tuple[int, int]]]
Clash = Callable[[Any, Chosen, int, int], bool]

ATTACKS = (
    Mistake(
        "misses one diagonal",
        "You see attacks along one diagonal, but not along the other. Work out both differences "
        "for this pair by hand. What are their signs?",
        (
            lambda a, b: a[0] == b[0] or a[1] == b[1] or a[0] - b[0] == a[1] - b[1],
            lambda a, b: a[0] == b[0] or a[1] == b[1] or a[0] - b[0] == b[1] - a[1],
        ),
    ),
)


def _every_pair(count: int) -> Iterable[tuple[int, int]]:
    return combinations(range(count), 2)


def _judge(
    clash: Clash,
    needed: Callable[[Any], int],
    pairs: Pairs = _every_pair,
    accepts_first: bool = False,
) -> Judge:
    def judge(problem: Any, chosen: Chosen) -> Evaluation:
        is_complete = len(chosen) == needed(problem)
        if accepts_first and is_complete:
            return Evaluation.ACCEPT
        if any(clash(problem, chosen, i, j) for i, j in pairs(len(chosen))):
            return Evaluation.ABANDON
        return Evaluation.ACCEPT if is_complete else Evaluation.CONTINUE

    return judge


def _accepts_first(clash: Clash, needed: Callable[[Any], int], thing: str) -> Mistake:
    return Mistake(
        "accepts before checking the rules",
        f"You accept any list that has every {thing} in it, even one that breaks a rule. Which "
        "question has to come first?",
        (_judge(clash, needed, accepts_first=True),),
    )


def _attack(size: int, columns: Chosen, i: int, j: int) -> bool:
    return abs(columns[i] - columns[j]) in (0, j - i)


def _newest(count: int) -> Iterable[tuple[int, int]]:
    return ((i, count - 1) for i in range(count - 1))


QUEENS = (
    _accepts_first(_attack, int, "queen"),
    Mistake(
        "compares only neighbours",
        "You see an attack only between queens in neighbouring rows. How many of the others can "
        "one queen attack?",
        (_judge(_attack, int, lambda count: [(i, i + 1) for i in range(count - 1)]),),
    ),
    Mistake(
        "checks only the newest queen",
        "You see an attack only when it involves the last queen. Inside a search that would be "
        "enough, but this judge may be given any list. Which pairs do you skip?",
        (_judge(_attack, int, _newest),),
    ),
)


def _searches(
    judge: Judge, problem: Any, options: Chosen, chosen: list[Any], fault: str
) -> list[Any]:
    """Backtracking with one fault in it."""
    verdict = judge(problem, chosen)
    if verdict == Evaluation.ACCEPT:
        return chosen if fault == "bare" else [chosen]
    if verdict == Evaluation.ABANDON and fault != "no pruning":
        return []
    solutions: list[Any] = []
    for option in options:
        longer = chosen if fault == "no change" else [*chosen, option]
        found = _searches(judge, problem, options, longer, fault)
        if fault == "first solution" and found:
            return found
        solutions += [found] if fault == "nested" else found
    return solutions


def _keeps_an_alias(judge: Judge, problem: Any, options: Chosen, chosen: list[Any]) -> list[Any]:
    verdict = judge(problem, chosen)
    solutions = [chosen] if verdict == Evaluation.ACCEPT else []
    for option in options if verdict == Evaluation.CONTINUE else ():
        chosen.append(option)
        solutions += _keeps_an_alias(judge, problem, options, chosen)
        chosen.pop()
    return solutions


def _with_fault(fault: str) -> tuple[Callable[..., list[Any]]]:
    return (partial(_searches, fault=fault),)


BACKTRACK = (
    Mistake(
        "stops at the first solution",
        "You return only one solution when there are several. When an option has led to a "
        "solution, what happens to the options after it?",
        _with_fault("first solution"),
    ),
    Mistake(
        "returns a solution, not a list of solutions",
        "Your solutions are joined into one flat list. Every call has to return a list of "
        "solutions. What does that look like when there is exactly one?",
        _with_fault("bare"),
    ),
    Mistake(
        "appends a list of solutions",
        "You return lists inside lists, one level for each call. A recursive call returns a "
        "whole list of solutions. What does `append` do with a list, and what does `+=` do?",
        _with_fault("nested"),
    ),
    Mistake(
        "keeps an alias as the solution",
        "You find the right number of solutions, but their choices have been undone again. Do you "
        "keep a copy of the list, or the same list that you change later?",
        (_keeps_an_alias,),
    ),
    Mistake(
        "never abandons",
        "You continue to add choices to a list that the judge has abandoned. What should you "
        "return for that verdict?",
        _with_fault("no pruning"),
    ),
    Mistake(
        "recurses before changing anything",
        "Your base cases work, but a search that has to continue never reaches one. Print "
        "`chosen` at the start of each call. Does it get longer?",
        _with_fault("no change"),
    ),
)

Neighbours = Mapping[int, Sequence[int]]


def _match(neighbours: Neighbours, colours: Chosen, i: int, j: int) -> bool:
    return j in neighbours[i] and colours[i] == colours[j]


MAP = (
    _accepts_first(_match, len, "region"),
    Mistake(
        "no colour may repeat",
        "You abandon whenever a colour is used twice, but regions that share no border may have "
        "the same colour. Where do you look in `neighbours`?",
        (_judge(lambda _, colours, i, j: bool(colours[i] == colours[j]), len),),
    ),
    Mistake(
        "checks only the newest region",
        "You see a clash only when it involves the last region. Inside a search that would be "
        "enough, but this judge may be given any list. Which borders do you skip?",
        (_judge(_match, len, _newest),),
    ),
)

Week = Mapping[str, Any]


def _exams(week: Week) -> int:
    return len(week["exams"])


def _double_booked(week: Week, slots: Chosen, i: int, j: int) -> bool:
    return slots[i] == slots[j] and bool(week["exams"][i][1] & week["exams"][j][1])


def _crowded(week: Week, slots: Chosen, i: int, j: int) -> bool:
    return bool(max(map(slots.count, slots)) > week["rooms"])


def _same_groups(week: Week, slots: Chosen, i: int, j: int) -> bool:
    return bool(slots[i] == slots[j] and week["exams"][i][1] == week["exams"][j][1])


def _or_crowded(clash: Clash) -> Clash:
    return lambda *pair: clash(*pair) or _crowded(*pair)


TIMETABLE = (
    _accepts_first(_or_crowded(_double_booked), _exams, "exam"),
    Mistake(
        "forgets the rooms",
        "You keep every group's exams apart, but you allow a slot to hold more exams than there "
        "are rooms. Where do you count the exams in a slot?",
        (_judge(_double_booked, _exams),),
    ),
    Mistake(
        "forgets the groups",
        "You count the rooms, but you allow a group to take two exams at once. Which set operator "
        "finds the groups that two exams have in common?",
        (_judge(_crowded, _exams),),
    ),
    Mistake(
        "compares whole sets",
        "You see a clash only when two exams have exactly the same groups. How many groups do they "
        "need to have in common to clash?",
        (_judge(_or_crowded(_same_groups), _exams),),
    ),
)
