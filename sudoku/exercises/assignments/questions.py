"""The three questions that a variant's solver may answer: all solutions, how many, or the first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from sudoku.checking import Case, Outcome, Problem, Technique, requirement
from sudoku.checking.exercise import Names
from sudoku.checking.explain import compare_values
from sudoku.exercises.assignments.variant import Variant, renamed
from sudoku.exercises.boards import DIGITS, erased, rewritten
from sudoku.exercises.lesson11 import driving
from sudoku.exercises.shared import search_cases, search_checks, search_mistakes, watching
from sudoku.exercises.shared.search_cases import NO_GUESS, ONCE_EACH, SOLVABLE, solved_by_the_engine
from sudoku.exercises.shared.search_checks import SearchRun
from sudoku.geometry import BLANK, Lists
from sudoku.words import plural

_BEGIN = "Begin with `self.evaluate(grid)`, and give each verdict its own branch."


def _open_boards(variant: Variant) -> list[Lists]:
    """With two solutions, with four, and two on which a legal first guess leads nowhere."""
    (first, second), solved = variant.extra.swaps, variant.solved
    two, four = erased(solved, second), erased(solved, first + second)
    traps = [erased(solved, first[1:] + second), erased(solved, first + second[:-1])]
    return [two, four, *traps]


def _cases(variant: Variant, rng: Random) -> Iterator[Case]:
    """Each expects the list of all its solutions."""
    solve = partial(solved_by_the_engine, rules=variant.rules)
    easy = search_cases.needing_no_guess(rng, variant.deal)
    yield from requirement(NO_GUESS, solve(easy))
    unsolvable = variant.dead_end, search_cases.ONE_BLANK  # which breaks only the extra rule
    yield from requirement(
        SOLVABLE,
        solve([easy[1], *unsolvable, search_cases.with_a_wrong_digit(rng, variant.deal)]),
        (replace(case, expected=[], weight=11) for case in search_cases.illegal_boards(rng)),
    )


def _with_guesses(variant: Variant, rng: Random, wide: int = 0) -> list[Case]:
    """With the digits reversed too, so that in either order some first guess is wrong.

    `wide` more boards each lack two digits altogether, so that the order of the blanks matters.
    """
    some = [renamed(rng, board) for board in _open_boards(variant)]
    some += [rewritten(board, {digit: 10 - digit for digit in DIGITS}) for board in some[2:]]
    for _ in range(wide):
        some.append(rewritten(variant.deal(rng), dict.fromkeys(rng.sample(DIGITS, 2), BLANK)))
    return list(solved_by_the_engine(some, variant.rules))


def _all_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    solve = partial(solved_by_the_engine, rules=variant.rules)
    (case,) = solve([_one_blank(variant)])
    again = replace(case, args=(*case.args, [variant.deal(rng)] * 100), weight=99)
    yield from (replace(case, any_form=True) for case in _cases(variant, rng))
    several = case, *_with_guesses(variant, rng), again
    yield from requirement(ONCE_EACH, several)


def _count_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    def up_to(limit: int, case: Case, name: str) -> Case:
        call = f"Solver(grid, limit={limit}).solve()"
        return replace(case, args=(*case.args, limit), call=call, requirement=name)

    several, stops = _with_guesses(variant, rng), "stops searching when it reaches the limit"
    yield from (up_to(2, case, SOLVABLE) for case in _cases(variant, rng))
    yield from (up_to(5, case, "counts every solution once, below the limit") for case in several)
    for case, limit in zip(several[:2] * 3, (1, 1, 2, 2, 3, 3), strict=True):
        yield up_to(limit, case, stops)
    case = up_to(1, several[0], stops)
    yield replace(case, args=(*case.args, True), call="solver.solve()  # a second time", weight=99)


def _first_cases(variant: Variant, rng: Random) -> Iterator[Case]:
    yield from (replace(case, any_form=True) for case in _cases(variant, rng))
    several = _with_guesses(variant, rng, wide=4)
    yield from requirement("returns the first of several solutions, and stops", several)


def _one_blank(variant: Variant) -> Lists:
    """Its blank takes a 5, which even a loop that misses the first or last digit will try."""
    return erased(variant.solved, [(4, variant.solved[4].index(5))])


def _count(variant: Variant, names: Names, grid: Any, limit: int = 2, again: bool = False) -> Any:
    solver, counts = names["Solver"](grid, limit), []
    if again:
        solver.solve()
    report = driving.followed(solver, grid, lambda: counts.append(solver.solve()), variant.blank)
    return report | {"returned": None, "count": next(iter(counts), None)}


def _first(variant: Variant, names: Names, grid: Any) -> Any:
    solver = names["Solver"](grid)
    report = driving.followed(solver, grid, solver.solve, variant.blank)
    if (result := report["returned"]) is None or isinstance(result, int):  # True and False too
        return report | {"found": []}
    found = [driving.values_of(result)]
    return report | {"returned": found[0], "found": found}


def _searched_too_far(run: SearchRun, enough: int) -> Problem | None:
    reached = {repr(board) for _, _, board in run.guesses if board in run.expected}
    if len(reached) <= enough:
        return None
    return Problem(
        f"gave the right result, but went on until it had reached {len(reached)} solutions",
        "On an empty grid, such a search would never end. What could the loop over the children "
        "test after each call?",
        "does not stop searching",
        about="effect",
    )


def _compare_counts(case: Case, outcome: Outcome) -> Problem | None:
    run, limit = SearchRun(case, outcome), case.args[1]
    count, total = run.seen("count"), len(run.expected)
    if problem := search_checks.unsound(run, "counted"):
        return problem
    if type(count) is int and limit < count <= total:
        return Problem(
            f"returned `{count}`, but should return `{limit}`: the count has to stop at the limit",
            "A `return` ends only one call, and the calls above it continue with their next child. "
            "How does each of them find out that the count has reached the limit?",
            "counts past the limit",
            about="effect",
        )
    why = case.why or f"the grid has {plural(total, 'solution')}"
    why += f", and the limit is {limit}" if total > limit else ""
    problem = compare_values(Case((), min(total, limit), why), replace(outcome, value=count))
    return problem or _searched_too_far(run, limit)


def _compare_first(variant: Variant, case: Case, outcome: Outcome) -> Problem | None:
    def place(board: Lists) -> list[int]:
        return [variant.digits.index(board[r][c]) for r, c in variant.order.cells]

    run = SearchRun(case, outcome)
    if isinstance(returned := run.seen("returned"), int):
        return Problem(f"returned `{returned}`, but should return a `Grid` or `None`")
    if (problem := search_checks.compare_one(case, outcome)) or not run.found:
        return problem
    first = min(run.expected, key=place)
    if run.found != [first]:
        tables = ("You returned", run.found[0]), ("Expected", first)
        return Problem("returned a solution, but not the first in the task's order", tables=tables)
    return _searched_too_far(run, 1)


def search_for(variant: Variant) -> dict[str, Any]:
    """The fields in which the variant's `solve_recurse` differs from the classic one."""
    one_blank, (two, four, *_) = _one_blank(variant), _open_boards(variant)
    techniques: tuple[Technique, ...] = (
        watching.is_recursive(one_blank, four),
        watching.makes_children_once(one_blank),
    )
    if variant.question == "all":
        cases, use = _all_cases, partial(driving.solve_all, blank=variant.blank)
        fields: dict[str, Any] = {}
    elif variant.question == "count":
        cases, use = _count_cases, partial(_count, variant)
        fields = _COUNTING | {"compare": _compare_counts}
    else:
        cases, use = _first_cases, partial(_first, variant)
        compare = driving.grids_only(partial(_compare_first, variant), "returned", "return")
        fields = _FINDING | {"compare": compare}
        techniques += (watching.searches_once(two),)
    return fields | {
        "cases": lambda rng: (
            replace(case, call=case.call or "Solver(grid).solve()") for case in cases(variant, rng)
        ),
        "drive": driving.with_working_equality(driving.on_a_grid(use)),
        "techniques": techniques,
    }


_COUNTING = {
    "why": "Every call has the same `self`, so all the calls add to one count. Each open call "
    "tests the count after each child, so they all end as soon as it reaches the limit.",
    "hints": (
        _BEGIN,
        "For a solution, add 1 to `self.count`. For an illegal grid, do nothing. Otherwise, call "
        "`self.solve_recurse` on each child.",
        "A `return` ends only one call. After each child, compare `self.count` with `self.limit`, "
        "so that every open call finds out that it can stop.",
    ),
    "mistakes": (),
}
_FINDING = {
    "why": "Each call returns the solution to the call above it, and each of those returns ends a "
    "loop early. A `None` from a child only means that the loop should try the next child.",
    "hints": (
        _BEGIN,
        "Store the result of each recursive call in a variable. When should you return that "
        "result, and when should the loop continue?",
        "Inside the loop, return the child's result if it `is not None`. Return `None` only after "
        "all nine children have failed.",
    ),
    "mistakes": search_mistakes.FIRST_SOLUTION,
}
