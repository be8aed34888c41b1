"""Lesson 15, the final project: units, a map of peers, a test, and a solver for any rules."""

from sudoku import geometry, rules, strategies, variants
from sudoku.board import faults, rule_set
from sudoku.exercises.lesson15 import answers, cases, comparing, stand_ins
from sudoku.exercises.lesson15.budget import within_budget
from sudoku.exercises.lesson15.planted_bugs import HUNT
from sudoku.exercises.lesson15.rule_sets import picture
from sudoku.exercises.shared import BuiltInExercise
from sudoku.exercises.shared.search_cases import MAX_LINES, SOLVERS

FORBIDDEN = (
    *SOLVERS,
    variants.Rules.__init__,
    variants.Rules.peers.fget,  # type: ignore[attr-defined]
    rule_set.pairs_apart,
    geometry.units,
    faults.find_faults,
    rules.is_valid,
    rules.contains_nonzero_repeat,
    strategies.candidates,
)

EXERCISES: tuple[BuiltInExercise, ...] = (
    BuiltInExercise(
        points=4,
        model=answers.sudoku_units,
        why="A row, a column and a mini-square are all rectangles, so one helper makes all three. "
        "The knight needs only its four moves that go down, since the rest give the same pairs.",
        hints=(
            "Make one kind of unit at a time, and print the result for a 4x4 board. The board has "
            "`height * width` rows.",
            "The top rows of the mini-squares are `range(0, size, height)`. What are their left "
            "columns?",
            "For the knight, loop over every cell and every move. Keep the pair only if the move "
            "ends on the board: both of its indexes are from 0 to `size - 1`.",
        ),
        cases=cases.unit_cases,
        compare=comparing.compare_units,
        forbidden=FORBIDDEN,
        lent=stand_ins.sudoku_units,
        max_steps=MAX_LINES,
    ),
    BuiltInExercise(
        points=3,
        model=answers.peer_map,
        why="Every cell starts with an empty set of its own, so a cell that is in no unit is a key "
        "too. A set keeps one copy of a peer that shares two units with the cell.",
        hints=(
            "First give every cell of the board a new, empty set. Then go through the units.",
            "For each cell of a unit, add the unit's other cells to that cell's set. Keep what "
            "earlier units have put there.",
        ),
        cases=cases.peer_cases,
        compare=comparing.compare_peers,
        forbidden=FORBIDDEN,
        lent=stand_ins.peer_map,
        max_steps=MAX_LINES,
    ),
    BuiltInExercise(
        points=3,
        model=answers.follows_rules,
        why="It never asks what kind of unit it has, so one loop replaces the three checks of "
        "rows, columns and mini-squares, and works for rules that nobody has invented yet.",
        hints=(
            "A unit holds positions, not digits. How do you get the digits of one unit?",
            "For each unit, collect `board[r][c]` for its cells, and leave out the blanks. Then "
            "look for a repeat, as in lesson 02.",
        ),
        cases=cases.validity_cases,
        picture=picture,
        forbidden=FORBIDDEN,
        lent=stand_ins.follows_rules,
        max_steps=MAX_LINES,
    ),
    BuiltInExercise(
        points=4,
        model=answers.test_follows_rules,
        why="The test chooses the rules as well as the board. With one or two short units, only "
        "one thing can decide each result, so no bug is hidden by another unit.",
        hints=(
            "You do not have to use real Sudoku rules. `[[(0, 1), (2, 2)]]` is a list of one unit.",
            "Some bugs reject a good board, so you also need assertions that expect `True`. Put "
            "equal digits in cells that share none of your units.",
            "Try the edges: the last unit of the list, the largest digit of a 9x9 board, and a "
            "blank between the two digits of a repeat.",
        ),
        cases=HUNT.cases,
        drive=HUNT.run,
        grade=HUNT.grade,
        max_steps=MAX_LINES,
    ),
    BuiltInExercise(
        points=6,
        model=answers.solve_any,
        why="The givens are checked once, and the map is built once. After that, the search writes "
        "only candidates, so the board stays valid. The tightest blank keeps the tree small.",
        hints=(
            "Let `solve_any` do what is needed only once: check the givens, copy the board and "
            "call `peer_map`. Give the search to a recursive helper.",
            "The candidates of a blank are the digits from 1 to `len(board)` that none of its "
            "peers holds.",
            "In the helper, find the blank with the fewest candidates. Try each candidate with a "
            "recursive call. If none works, make the cell blank again before you return.",
        ),
        cases=cases.solver_cases,
        compare=comparing.compare_solution,
        picture=picture,
        techniques=(within_budget(lambda: EXERCISES[-1]),),
        forbidden=FORBIDDEN,
        max_steps=MAX_LINES,
    ),
)
