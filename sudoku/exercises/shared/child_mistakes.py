"""Mistakes in making a board's children, and in giving the verdict on a board."""

from collections.abc import Callable, Sequence

from sudoku.backtracking import Evaluation
from sudoku.checking import Case, Mistake, Outcome
from sudoku.checking.exercise import Function
from sudoku.exercises.shared.child_checks import (
    blanks_of,
    compare_children,
    digits_written,
    is_many,
)
from sudoku.exercises.shared.recognising import HAS_RANGE, When, by_symptom
from sudoku.rules import is_full, is_valid

ACCEPT, ABANDON, CONTINUE = Evaluation.ACCEPT, Evaluation.ABANDON, Evaluation.CONTINUE
_Verdicts = tuple[Evaluation, Evaluation]  # for a board with blanks, and for a full one


def with_a_blank(test: Callable[[Case, Outcome], bool]) -> When:
    """The test holds on every board that has a blank, and a list of boards came back for each."""

    def when(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
        pairs = [(c, o) for c, o in zip(cases, outcomes, strict=True) if blanks_of(c.args[0])]
        return all(is_many(outcome.value) and test(case, outcome) for case, outcome in pairs)

    return when


def _only_when_full(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    wrong = [c for c, o in zip(cases, outcomes, strict=True) if compare_children(c, o) or o.error]
    return bool(wrong) and all(case.expected is None for case in wrong)


def _all_alike(outcome: Outcome) -> bool:
    children = outcome.value
    return len(children) > 1 and children.count(children[0]) == len(children)


def _one_digit_short(case: Case, outcome: Outcome) -> bool:
    written = digits_written(case.args[0], outcome.value)
    return not outcome.changed_args and written in ([*range(1, 9)], [*range(2, 10)])


def _several_blanks(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    def fits(case: Case, outcome: Outcome) -> bool:
        count = len(outcome.value)
        one = len(blanks_of(case.args[0])) == 1
        return not outcome.changed_args and (count == 9 if one else count % 9 == 0)

    return with_a_blank(fits)(cases, outcomes) and any(
        len(o.value or ()) > 9 for o in outcomes if is_many(o.value)
    )


def _drops_illegal(case: Case, outcome: Outcome) -> bool:
    board, children = case.args[0], outcome.value
    return all(map(is_valid, children)) and (bool(children) or len(blanks_of(board)) > 1)


NEXT9_GRIDS = (
    by_symptom(
        "shallow copy",
        "Your children share their rows with the parent, so each digit appears in all ten boards. "
        "What did you copy: the rows, or only the list that holds them?",
        with_a_blank(lambda case, o: bool(o.changed_args) and o.shares and _all_alike(o)),
    ),
    by_symptom(
        "writes in the original",
        "The children are real copies, but afterwards the parent has a digit in its blank. Look "
        "at the line that writes the digit. Which board is on the left of the `=`?",
        with_a_blank(lambda case, o: bool(o.changed_args) and not o.shares),
    ),
    by_symptom(
        "one copy for all nine",
        "All your children are the same board, so each digit replaces the one before. How many "
        "copies do you make, and how many do you need?",
        with_a_blank(lambda case, o: not o.changed_args and o.shares and _all_alike(o)),
    ),
    by_symptom(
        "full board not handled",
        "You are right whenever there is a blank, and wrong only on a full board. What does your "
        "code do next when its search for a blank finds nothing?",
        _only_when_full,
    ),
    by_symptom(
        "digits off by one",
        "One digit is never tried. What are the first and the last number that your `range` gives?",
        with_a_blank(_one_digit_short),
        HAS_RANGE,
    ),
    by_symptom(
        "fills more than one blank",
        "You make nine children for one blank, and then continue with another blank. One step of "
        "the search fills only one blank. What ends all your loops when the blank is found?",
        _several_blanks,
    ),
    by_symptom(
        "leaves out illegal children",
        "You keep only the children that break no rule. This step has to make all nine, legal or "
        "not, because `evaluate` tests them later.",
        with_a_blank(_drops_illegal),
    ),
)


def _giving(if_legal: _Verdicts, if_illegal: _Verdicts) -> Function:
    return lambda board: (if_legal if is_valid(board) else if_illegal)[is_full(board)]


EVALUATE = (
    Mistake(
        "accepts any full board",
        "You accept every full board, even one that breaks a rule. Which of your two questions do "
        "you ask first?",
        (_giving((CONTINUE, ACCEPT), (ABANDON, ACCEPT)),),
    ),
    Mistake(
        "abandons only full boards",
        "You abandon an illegal board only when it is full, so a search would fill every blank "
        "before it noticed a clash. Can filling more blanks ever remove a clash?",
        (_giving((CONTINUE, ACCEPT), (CONTINUE, ABANDON)),),
    ),
    Mistake(
        "never abandons",
        "You never abandon a board, whatever is on it. Which line asks whether it is legal?",
        (
            _giving((CONTINUE, ACCEPT), (CONTINUE, ACCEPT)),
            _giving((CONTINUE, ACCEPT), (CONTINUE, CONTINUE)),
        ),
    ),
    Mistake(
        "abandons unfinished boards",
        "You abandon every board that is not solved yet. Is a board with blanks wrong, or only "
        "unfinished?",
        (_giving((ABANDON, ACCEPT), (ABANDON, ABANDON)),),
    ),
)
