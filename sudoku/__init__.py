"""Sudoku for a second programming course: rules, backtracking, a fast solver and exercises."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sudoku import examples, variants
from sudoku.backtracking import Evaluation, Solver, evaluate, solve_recurse
from sudoku.board.faults import clashes, find_faults
from sudoku.board.picture import draw, side_by_side
from sudoku.engine import count_solutions, solve
from sudoku.errors import FormatError, SearchLimitError, SudokuError
from sudoku.files import data_file
from sudoku.formats import load, load_all, parse
from sudoku.generator import generate
from sudoku.grid import Grid, copy_board, first_blank, next9_grids
from sudoku.rules import (
    columns_are_valid,
    contains_nonzero_repeat,
    count_digits,
    has_only_valid_data,
    is_full,
    is_solved,
    is_valid,
    mini_square,
    mini_squares_are_valid,
    rows_are_valid,
)
from sudoku.strategies import solve_in_place

if TYPE_CHECKING:
    from sudoku.exercises.by_example import exercise
    from sudoku.learner.contents import contents
    from sudoku.learner.practice import practice
    from sudoku.learner.ready import ready
    from sudoku.learner.step_through import step_through
    from sudoku.running.cell_guard import time_limit
    from sudoku.tutor import check, hint, progress, solution

__all__ = [
    "Evaluation",
    "FormatError",
    "Grid",
    "SearchLimitError",
    "Solver",
    "SudokuError",
    "check",
    "clashes",
    "columns_are_valid",
    "contains_nonzero_repeat",
    "contents",
    "copy_board",
    "count_digits",
    "count_solutions",
    "data_file",
    "draw",
    "evaluate",
    "examples",
    "exercise",
    "find_faults",
    "first_blank",
    "generate",
    "has_only_valid_data",
    "hint",
    "is_full",
    "is_solved",
    "is_valid",
    "load",
    "load_all",
    "mini_square",
    "mini_squares_are_valid",
    "next9_grids",
    "parse",
    "practice",
    "progress",
    "ready",
    "rows_are_valid",
    "side_by_side",
    "solution",
    "solve",
    "solve_in_place",
    "solve_recurse",
    "step_through",
    "time_limit",
    "variants",
]

# The checker is loaded on first use, so that a program that only solves does not wait for it.
_LAZY = {
    "check": "tutor",
    "hint": "tutor",
    "progress": "tutor",
    "solution": "tutor",
    "exercise": "exercises.by_example",
    "contents": "learner.contents",
    "practice": "learner.practice",
    "ready": "learner.ready",
    "step_through": "learner.step_through",
    "time_limit": "running.cell_guard",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'sudoku' has no attribute {name!r}")
    return getattr(import_module(f"sudoku.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
