"""Mistakes in lesson 09's exercises."""

from sudoku.backtracking import Evaluation
from sudoku.checking import Mistake
from sudoku.geometry import Board
from sudoku.rules import is_full, is_valid


def _accepts_when_full(board: Board) -> Evaluation:
    if is_full(board):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE if is_valid(board) else Evaluation.ABANDON


def _abandons_only_when_full(board: Board) -> Evaluation:
    if is_full(board):
        return Evaluation.ACCEPT if is_valid(board) else Evaluation.ABANDON
    return Evaluation.CONTINUE


EVALUATE = (
    Mistake(
        "accepts any full board",
        "You accept every full board, even one that breaks a rule. Which of your two questions do "
        "you ask first?",
        (_accepts_when_full,),
    ),
    Mistake(
        "abandons only full boards",
        "You abandon an illegal board only when it is full, so a search would fill every blank "
        "before it noticed a clash. Can filling more blanks ever remove a clash?",
        (_abandons_only_when_full,),
    ),
)
