"""Mistakes in lesson 09's exercises."""

from collections.abc import Sequence

from sudoku.backtracking import Evaluation
from sudoku.checking import Case, Mistake, Outcome
from sudoku.exercises.shared.child_checks import blanks_of, is_many
from sudoku.exercises.shared.recognising import by_symptom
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


def _keeps_all_nine(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    return not outcomes[-1].stopped and all(
        is_many(outcome.value) and (len(outcome.value) == 9 or not is_valid(case.args[0]))
        for case, outcome in zip(cases, outcomes, strict=True)
        if blanks_of(case.args[0])
    )


LEGAL_CHILDREN = (
    by_symptom(
        "judges the parent",
        "Whenever the parent is legal and has a blank, you keep all nine children. Which board do "
        "you ask about inside the loop, and what do you compare the answer with?",
        _keeps_all_nine,
    ),
)
