"""Cases for a whole search, and a way to follow the learner's search through them.

A learner may fill the blanks in any order, so every board here is small under the worst order.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from itertools import chain
from random import Random
from types import FrameType
from typing import Any

from sudoku import backtracking, engine, strategies, techniques
from sudoku.board.faults import find_faults
from sudoku.checking import Case, Outcome, Problem, Technique
from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import brief
from sudoku.exercises import boards
from sudoku.exercises.boards import board_with
from sudoku.exercises.shared.child_checks import blanks_of, differences, is_board, swapped
from sudoku.exercises.shared.near_solutions import broken_puzzles, dead_ends
from sudoku.geometry import Board, Lists, peers, positions
from sudoku.grid import Grid
from sudoku.running.frames import ANSWERS, origin
from sudoku.running.outcome import Profile, same
from sudoku.running.reach import reach
from sudoku.words import plural

MAX_LINES = 2_000_000  # room for a legality test that compares every pair of cells
KEPT = 120  # boards and solutions reported from one search

SOLVERS: tuple[Function, ...] = (
    backtracking.solve_recurse,
    backtracking.Solver.solve,
    backtracking.Solver._solve_recurse,
    engine.solve,
    engine.count_solutions,
    engine.solutions,
    engine.Search.run,
    strategies.solve_in_place,
    strategies.fill_blanks,
    strategies.solve_fewest_first,
    strategies.solve_with_singles,
    strategies.solve_with_bits,
    techniques.next_move,
)

# The first blank takes a 2, a 3 or a 4, and only the last of them leads anywhere.
TRAP = "893471256 652389147 714265389 ..195687. 587123964 .6984751. 976538421 ..5614798 148792635"
THREE = "9543..27. 861725943 27394.56. 625893714 7394..825 148572396 396284157 517639482 482157639"
TWO = "95436.27. 861725943 27394.56. 625893714 739416825 148572396 396284157 517639482 482157639"
# One solution, and every blank has two or three of the candidates 2, 3 and 5.
UNFORCED = (
    "61.89734. 974352186 ..81649.7 897625431 4..971568 561483279 78.54961. .497168.. 156238794"
)
_ONE_BLANK = board_with({(4, 4): 0}, boards.solved_board(Random(0)))

Call = Callable[..., Outcome]
Report = dict[str, Any]


def _lists(rows: str) -> Lists:
    return Grid(rows.split()).to_lists()


def _puzzles(rng: Random) -> Iterator[Lists]:
    """Legal boards, the smallest first."""
    yield boards.solved_board(rng)
    for cell in ((0, 0), (8, 8)):
        yield board_with({cell: 0}, boards.solved_board(rng))
    yield boards.with_blanks(rng, boards.solved_board(rng), 2)

    # No solution: a cell takes a wrong digit, and that digit is erased wherever it would clash.
    board, cell = boards.solved_board(rng), rng.choice(positions())
    wrong = board[cell[0]][cell[1]] % 9 + 1
    clashes = [(r, c) for r, c in peers(cell) if board[r][c] == wrong]
    yield board_with({cell: wrong, **dict.fromkeys(clashes, 0)}, board)

    yield boards.shuffled(rng, _lists(TWO))
    yield boards.shuffled(rng, _lists(THREE))

    # Every digit is needed once, and every row has a blank.
    board = boards.solved_board(rng)
    yield board_with({(r, board[r].index(r + 1)): 0 for r in range(9)}, board)

    yield _lists(TRAP)
    yield _lists(TRAP[::-1])  # for a search that fills the last blank first


def search_cases(rng: Random) -> Iterator[Case]:
    """Each expects the list of all its solutions. The fewer blanks, the easier it is to follow."""
    for board in _puzzles(rng):
        solutions = [grid.to_lists() for grid in engine.solutions(board, limit=None)]
        # A board with nothing to fill is the oddest case, so one with a blank is shown before it.
        yield Case((board,), solutions, weight=len(blanks_of(board)) or 2)
    for kind in boards.KINDS:
        board, why, cells = swapped(rng, kind)
        yield Case((board,), [], why, cells, weight=10)
        # This blank's own units are sound, so only a look at the givens finds the fault.
        yield Case((board_with({(8, 8): 0}, board),), [], why, cells, weight=10)
    for board, blanks in dead_ends(rng):
        yield Case((board,), [], marks=blanks, weight=10)
    yield from (replace(case, expected=[], weight=11) for case in broken_puzzles(rng))


def first_solution_cases(rng: Random) -> Iterator[Case]:
    """With two more, on one of which the first guess is wrong, whichever blank it is made in."""
    yield from search_cases(rng)
    for rows in (UNFORCED, UNFORCED.translate(str.maketrans("25", "52"))):
        yield Case((_lists(rows),), [g.to_lists() for g in engine.solutions(_lists(rows), 2)])


def allowance(board: Board) -> int:
    """More boards than a search that prunes can need on one of these cases, in any order."""
    blanks = sum(list(row).count(0) for row in board)
    return min(10 + 12 * blanks**2, 600)


class _TooMany(BaseException):
    """Ends a search that has used up its allowance."""


class SearchRecorder:
    """The boards that a search calls itself with, each beside its caller's place in the list."""

    def __init__(self, board: Board) -> None:
        self._allowance = allowance(board)
        self._boards: list[tuple[int, list[Any]]] = []
        self._path = [-1]
        self._finished: tuple[int, list[Any]] | None = None  # the call that has just returned
        self._repeating = self._repeats = False
        self._returned: Any = None  # by the outermost call, which ends last

    def around(self, search: Function, rows_of: Callable[[Sequence[Any]], Any]) -> Function:
        """The same search, recorded. `rows_of` finds the board among a call's arguments."""

        @wraps(search)
        def recorded(*args: Any, **kwargs: Any) -> Any:
            if self._repeating:
                return search(*args, **kwargs)
            try:
                cells = [*chain.from_iterable(rows_of([*args, *kwargs.values()]))]
            except (TypeError, AttributeError, IndexError):
                cells = []
            place = caller = self._path[-1]
            if cells and (caller, cells) == self._finished:
                # Asking twice is wasteful but not wrong, so it is kept out of the allowance.
                self._repeats = True
                if len(args) == 1 and is_board(self._returned):
                    return self._returned  # or the work would double with every blank
                self._repeating = True
            elif caller < 0 or cells != self._boards[caller][1]:
                place = len(self._boards)
                if place > self._allowance:
                    raise _TooMany
                self._boards.append((caller, cells))
            self._path.append(place)
            try:
                self._returned = search(*args, **kwargs)
                return self._returned
            finally:
                self._path.pop()
                self._finished, self._repeating = (caller, cells), False

        return recorded

    def follow(self, start: Callable[[], Any]) -> Report:
        """Run the search, and report it as plain data."""
        with suppress(_TooMany):
            start()
        gave_up = len(self._boards) > self._allowance
        seen = {"gave_up": gave_up, "repeats": self._repeats, "calls": self._boards[:KEPT]}
        return {"returned": self._returned, **seen}


def _follow_function(names: Names, name: str, board: Lists, *more: Any) -> Report:
    recorder, answer = SearchRecorder(board), names[name]
    recorded = recorder.around(answer, lambda args: args[0])
    mentions = [binding for binding in reach(names, name) if binding.value is answer]
    for binding in mentions:
        binding.set(recorded)
    try:
        return recorder.follow(lambda: recorded(board, *more)) | {"after": board}
    finally:
        for binding in mentions:
            binding.set(answer)


def drive_solve_recurse(names: Names, board: Lists) -> Report:
    solutions: list[Any] = []
    return _follow_function(names, "solve_recurse", board, solutions) | {"found": solutions[:KEPT]}


def drive_first_solution(names: Names, board: Lists) -> Report:
    report = _follow_function(names, "first_solution", board)
    return report | {"found": [] if report["returned"] is None else [report["returned"]]}


def _as_lists(value: Any) -> Any:
    """Tuples are as good as lists for a solution's rows."""
    return list(map(_as_lists, value)) if isinstance(value, list | tuple) else value


@dataclass(frozen=True)
class SearchRun:
    """One case, and what a search was seen to do with it."""

    case: Case
    outcome: Outcome

    def seen(self, key: str) -> Any:
        report = self.outcome.value
        return report.get(key) if isinstance(report, dict) else None

    @property
    def board(self) -> Any:
        return self.case.args[0]

    @property
    def expected(self) -> Any:
        return self.case.expected

    @cached_property
    def found(self) -> list[Any]:
        found = _as_lists(self.seen("found"))
        return found if isinstance(found, list) else []

    @property
    def has_blanks(self) -> bool:
        return bool(blanks_of(self.board))

    @property
    def left_changed(self) -> bool:
        """A search that was cut short had no chance to put things back."""
        return (
            self.outcome.returned and not self.seen("gave_up") and self.seen("after") != self.board
        )

    @cached_property
    def guesses(self) -> list[tuple[int, Lists, Lists]]:
        """For each recursive call: the caller's number, the caller's board and the new board."""
        calls = [
            (caller, [cells[i : i + 9] for i in range(0, len(cells), 9)])
            for caller, cells in self.seen("calls") or ()
        ]
        return [
            (caller, calls[caller][1], rows)
            for caller, rows in calls
            if caller >= 0 and is_board(rows) and is_board(calls[caller][1])
        ]


def _unsound(run: SearchRun, verb: str) -> Problem | None:
    """What is wrong with the search, or with any one board that it took for a solution."""
    if run.seen("gave_up"):
        return Problem(
            f"had tried {allowance(run.board)} boards and had not finished, so it was stopped",
            "A search that abandons each illegal board at once needs far fewer boards here. Print "
            "each board that your function gets. Which of them should it never reach?",
            "tries too many boards",
            about="effect",
        )
    for rows in run.found:
        if any(same(rows, solution) for solution in run.expected):
            continue
        if not is_board(rows):
            return Problem(f"{verb} {brief(rows, 60)}, which is not a board")
        if blanks_of(rows):
            fault = "still has a blank"
        elif not set(differences(run.board, rows)) <= set(blanks_of(run.board)):
            fault = "has a given changed"
        else:
            fault = "breaks a rule" + "".join(f": {fault}" for fault in find_faults(rows)[:1])
        return Problem(f"{verb} a board that {fault}", tables=(("Your solution", rows),))
    if run.left_changed:
        after = run.seen("after")
        tables = (("Afterwards", after),) if is_board(after) else ()
        return Problem("left the board changed", tables=tables)
    return None


def compare_all(case: Case, outcome: Outcome) -> Problem | None:
    """Every solution once, in any order."""
    run = SearchRun(case, outcome)
    if problem := _unsound(run, "collected"):
        return problem
    if sorted(run.found) == sorted(run.expected):
        return None
    if any(run.found.count(rows) > 1 for rows in run.found):
        return Problem("collected the same solution more than once")
    missed = next(rows for rows in run.expected if rows not in run.found)
    has = f"the board has {len(run.expected)}" if run.has_blanks else "a solved board has 1: itself"
    count = plural(len(run.found), "solution") if run.found else "no solution"
    return Problem(f"collected {count}, but {has}", tables=(("Missed", missed),), about="effect")


def compare_one(case: Case, outcome: Outcome) -> Problem | None:
    """Any one solution, or None when there is none."""
    run = SearchRun(case, outcome)
    if problem := _unsound(run, "returned"):
        return problem
    if run.expected and not run.found:
        tables = (("A solution", run.expected[0]),)
        return Problem("returned `None`, but the board has a solution", tables=tables)
    return None


def is_nested(frame: FrameType) -> bool:
    """True for a call of a learner's function while another call of it is open."""
    caller = frame.f_back if origin(frame.f_code) in ANSWERS else None
    while caller and caller.f_code is not frame.f_code:
        caller = caller.f_back
    return caller is not None


def is_recursive(*arguments: Any) -> Technique:
    """Given one of these, some function of the learner's is running twice at the same time."""

    def measure(call: Call) -> bool:
        nested: list[FrameType] = []

        def watch(frame: FrameType, event: str, arg: Any) -> None:
            if event == "call" and not nested and is_nested(frame):
                nested.append(frame)

        for argument in arguments:
            if not nested:
                call(argument, watch=watch)
        return bool(nested)

    def review(nested: bool, profile: Profile) -> str | None:
        if nested:
            return None
        return (
            "No function called itself, and this exercise is about recursion. Which smaller "
            "problem of the same kind could you pass to another call?"
        )

    return Technique("no recursion", review, measure)


def _count_next9_grids(call: Call) -> int:
    """How often children are made on a board with one blank, which needs them once."""
    calls = []

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if event == "return" and frame.f_code.co_name == "next9_grids" and type(arg) is list:
            calls.append(len(arg))

    call(_ONE_BLANK, watch=watch)
    return calls.count(9)


def _review_next9_grids(calls: int, profile: Profile) -> str | None:
    if calls < 5:  # asking twice, or through a wrapper, is not this mistake
        return None
    return (
        f"On a board with one blank, `next9_grids` ran {calls} times and built {9 * calls} boards, "
        "but nine are enough. Which line calls it, and how often does that line run?"
    )


def _count_solutions_reached(call: Call) -> int:
    """How many of a board's three solutions are handed to any function."""
    puzzle = _lists(THREE)
    wanted = [grid.to_lists() for grid in engine.solutions(puzzle, limit=None)]
    reached = set()

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call":
            for value in frame.f_locals.values():
                if type(value) is list and value in wanted:
                    reached.add(wanted.index(value))

    call(puzzle, watch=watch)
    return len(reached)


def _review_solutions_reached(count: int, profile: Profile) -> str | None:
    if count <= 1:
        return None
    return (
        f"The search continued after its first solution: on one board it found {count}. On an "
        "empty board it would never end. What could the loop do as soon as a child has a solution?"
    )


def _searches_twice(call: Call) -> bool:
    report = call(_lists(THREE)).value
    return isinstance(report, dict) and bool(report.get("repeats"))


def _review_repeats(repeats: bool, profile: Profile) -> str | None:
    if not repeats:
        return None
    return (
        "A child that has a solution is searched twice, and so is its child, so the work doubles "
        "with every blank. A real puzzle would never finish. How could you test the result of a "
        "call and return it, with only one call?"
    )


SEARCHES_ONCE = Technique("searches a child twice", _review_repeats, _searches_twice)
# Most searches show it on the quick board. One that fills in forced digits needs the other.
SEARCHES_BY_RECURSION = is_recursive(_ONE_BLANK, _lists(THREE))
MAKES_CHILDREN_ONCE = Technique(
    "calls next9_grids inside the loop", _review_next9_grids, _count_next9_grids
)
STOPS_AT_THE_FIRST = Technique(
    "does not stop at the first solution", _review_solutions_reached, _count_solutions_reached
)
