"""Lesson 06, testing: an engine, a debugging job, and two hunts for planted bugs."""

from collections.abc import Iterator, Sequence
from random import Random

from sudoku import examples, rules
from sudoku.checking import Case, Outcome, Verdict, requirement
from sudoku.checking.exercise import Function, Names
from sudoku.checking.explain import brief
from sudoku.errors import FormatError
from sudoku.exercises import boards
from sudoku.exercises.lesson06 import answers, planted_bugs
from sudoku.exercises.lesson06.bug_hunt import BugHunt, score
from sudoku.exercises.shared import BuiltInExercise
from sudoku.geometry import Board, Position, positions, size_of

MAX_TRAPS = 8


def _run_engine(names: Names, wrong_on: list[str]) -> object:
    """Hand the engine a judge that is wrong on exactly these files."""

    def judge(board: Board) -> bool:
        rows = list(map(list, board))
        for name, (is_valid, _) in examples.BOARD_FILES.items():
            if rows == planted_bugs.board_in(name):
                return is_valid != (name in wrong_on)
        return rules.is_valid(board)

    return names["failing_files"](judge)


def _engine_cases(rng: Random) -> Iterator[Case]:
    def cases(*choices: Sequence[str]) -> Iterator[Case]:
        for chosen in choices:
            wrong_on = [name for name in files if name in chosen]
            why = "this judge gets " + ("just those files wrong" if chosen else "every file right")
            yield Case((wrong_on,), wrong_on, why, call="failing_files(judge)")

    # The answer reads all eight files for each case, which is slow, so there are only eight cases.
    files = list(examples.BOARD_FILES)
    for name in files:
        planted_bugs.board_in(name)  # the first read is much slower under the guard
    singles = [[rng.choice(files[:3])], *([name] for name in rng.sample(files[3:], 2))]
    # No two files are in the same ones of these halves, so no file can be taken for another.
    order = rng.sample(files, 8)
    halves = [order[:4], order[::2], order[:2] + order[4:6]]
    yield from requirement("is right when one file fails, or none", cases([], *singles))
    yield from requirement("lists every file that fails, in order", cases(*halves, files))


def _with_two_bugs(board: Board) -> list[int]:
    """The starter code of `unfinished_rows`."""
    numbers = []
    has_blank = False
    for r in range(9):
        for c in range(8):
            if board[r][c] == 0:
                has_blank = True
        if has_blank:
            numbers.append(r + 1)
    return numbers


def _unfinished_cases(rng: Random) -> Iterator[Case]:
    solved = boards.solved_board(rng)

    def case(cells: Sequence[Position], base: Board = solved) -> Case:
        why = "the marked cells are its blanks" if cells else "no row has a blank"
        numbers = sorted({r + 1 for r, _ in cells})
        # The fewer the blanks, the easier it is to follow the code.
        return Case((boards.erased(base, cells),), numbers, why, tuple(cells), weight=len(cells))

    # Each of the starter's two bugs fails just one of the first two requirements.
    yield from requirement(
        "lists a row with a blank, and not the full rows",
        [case([])],
        (case([(r, rng.randrange(8))]) for r in range(9)),
    )
    yield from requirement(
        "lists the right rows for a blank in any column",
        (case([(8, c)]) for c in range(9)),
        (case([(r, rng.randrange(9)) for r in range(top, 9)]) for top in range(8)),
    )
    equal_rows = [rng.choices(boards.DIGITS, k=9)] * 9
    yield from requirement(
        "lists just the right rows on any board",
        [case(positions()), case([], equal_rows), case([(1, 4), (6, 4)], equal_rows)],
        (case([(r, 8)]) for r in range(9)),
        (case(rng.sample(positions(), count)) for count in range(2, 40, 2)),
    )


def _grade_traps(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Verdict:
    traps = outcomes[0].value
    if not isinstance(traps, list | tuple) or not 0 < len(traps) <= MAX_TRAPS:
        got = f"{len(traps)} items" if isinstance(traps, list | tuple) else brief(traps, 60)
        words = f"`traps_for_is_valid()` returned {got}, not a list of 1 to {MAX_TRAPS} boards."
        return Verdict("failed", 0, (words, "For one board, return `[board]`."))
    for number, board in enumerate(traps, start=1):
        try:
            if size_of(board) != 9 or not all(isinstance(row, list | tuple) for row in board):
                raise FormatError("Each trap has to be a list of nine lists of nine cells.")
        except FormatError as error:
            return Verdict("failed", 0, (f"Trap {number} is not a 9x9 board. {error}",))
    caught = [
        any(bug.function(b) != rules.is_valid(b) for b in traps) for bug in planted_bugs.IS_VALID
    ]
    advice = (
        "Where would a loop or a range most likely go wrong? Put one fault there, and one only: if "
        "a board has two faults, a wrong function may still find one of them."
    )
    if len(traps) > 1 and all(board == traps[0] for board in traps):
        advice = "All your boards are equal. Did you change one board and add it several times?"
    return score(planted_bugs.IS_VALID, caught, advice)


def _as_is_solved(version: Function) -> Function:
    def is_solved(board: Board) -> bool:
        size_of(board)
        return bool(version(board))

    return is_solved


HUNT = BugHunt(
    "is_solved",
    rules.is_solved,
    planted_bugs.IS_SOLVED,
    _as_is_solved,
    "Assert that `examples.SOLUTION_1` is solved, and that a copy with one fault is not.",
)

EXERCISES = (
    BuiltInExercise(
        points=2,
        model=answers.failing_files,
        why="It collects every failure instead of stopping at the first. What the failures have "
        "in common is often the best clue to the bug.",
        hints=(
            "Loop over `examples.BOARD_FILES.items()`. Each value is a pair: (valid, solved).",
            "Load each board, call `judge(board)`, and compare the result with the first value of "
            "the pair. If they are different, append the name to a list.",
        ),
        cases=_engine_cases,
        drive=_run_engine,
    ),
    BuiltInExercise(
        points=2,
        model=answers.unfinished_rows,
        why="`has_blank` describes one row, so it is set to `False` at the start of each row. "
        "`range(9)` includes index 8, which is the last column.",
        hints=(
            "Print `r` and `has_blank` after the inner loop. Where does it first differ from what "
            "you expect?",
            "You can see one bug when the only blank is in row 1. You can see the other when the "
            "only blank is in column 9.",
            "When should `has_blank` go back to `False`? And which `c` is never reached?",
        ),
        cases=_unfinished_cases,
        starter=_with_two_bugs,
    ),
    BuiltInExercise(
        points=3,
        model=answers.traps_for_is_valid,
        why="Each board has only one fault, so a wrong version cannot give the right answer for "
        "another reason. Each fault is at an edge, where loops and ranges often go wrong.",
        hints=(
            "Make each trap from a new `examples.EMPTY.to_lists()`, with one fault in it.",
            "Test the edges: the last row, the last column, the last mini-square, the largest "
            "digit, and the numbers just outside 0 to 9.",
            "The two digits of a repeat in the last row must be in different mini-squares. "
            "Otherwise the mini-square check will find them. Put them far apart.",
        ),
        cases=lambda rng: [Case((), None)],
        grade=_grade_traps,
    ),
    BuiltInExercise(
        points=3,
        model=answers.test_is_solved,
        why="One assertion expects `True`, and the others expect `False`. Each of those boards is "
        "a solved board with one small change. A board that has many faults would hide most bugs.",
        hints=(
            "Start from `examples.SOLUTION_1.to_lists()`, and assert that it is solved. Then make "
            "new copies, and give each copy one small fault.",
            "Try erasing one cell, swapping two neighbours in a row, and erasing every 5.",
        ),
        cases=HUNT.cases,
        drive=HUNT.run,
        grade=HUNT.grade,
    ),
)
