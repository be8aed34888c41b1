"""The mistakes that are made alike on rows, on columns and on mini-squares."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter

from sudoku.checking import Mistake
from sudoku.exercises.boards import DIGITS, KINDS
from sudoku.geometry import Board, units

Values = Sequence[int]
Answer = Callable[[Board], bool]

# Every line of a wrong answer is traced on every case, so the inner loops are left to built-ins.
_GETTERS = {
    kind: [itemgetter(*(9 * r + c for r, c in u.cells)) for u in units() if u.kind == kind]
    for kind in KINDS
}


def values_by(kind: str, board: Board) -> list[Values]:
    """The values of the nine rows, columns or mini-squares."""
    cells = sum(map(list, board), [])
    return [get(cells) for get in _GETTERS[kind]]


def has_repeat(values: Values) -> bool:
    return len(set(values) - {0}) < len(values) - values.count(0)


def checks(kind: str, is_wrong: Callable[[Values], bool] = has_repeat) -> Answer:
    """An answer that tests every unit of one kind. With the default test, it is right."""
    return lambda board: not any(map(is_wrong, values_by(kind, board)))


def _neighbours_match(values: Values) -> bool:
    return any(a == b != 0 for a, b in pairwise(values))


BLANKS_REPEAT = Mistake(
    "blanks count as repeats",
    "You take two blanks for a repeat, but blanks are allowed to repeat. Where do you leave out "
    "the 0s?",
    (lambda values: len(set(values)) < len(values),),
)
NEIGHBOURS = Mistake(
    "compares only neighbours",
    "You find a repeat only when the two digits are next to each other. How could you compare "
    "each digit with all the digits before it?",
    (_neighbours_match,),
)


def unit_mistakes(kind: str) -> tuple[Mistake, ...]:
    """Wrong answers for "no unit of this kind repeats a digit"."""
    return (
        Mistake(
            "one set for the whole board",
            f"You report a repeat even when the two digits are not in the same {kind}. What is "
            "still in your set, or your list, when you start to check the next one?",
            (lambda board: not has_repeat(sum(map(list, board), [])),),
        ),
        replace(BLANKS_REPEAT, examples=(checks(kind, BLANKS_REPEAT.examples[0]),)),
        Mistake(
            "valid confused with complete",
            f"You accept a {kind} only when it has all nine digits. It may have blanks and still "
            "follow the rules. What is the one thing that it may not have?",
            (checks(kind, lambda values: set(values) != set(DIGITS)),),
        ),
        Mistake(
            "adds up to 45",
            f"Your results depend only on the total of each {kind}. But 5, 5, 5 has the same total "
            "as 4, 5, 6. Can a total tell you which digits are there?",
            (checks(kind, lambda values: sum(values) != 45),),
            sign=r"45|sum|\+=",  # the source has to add something up
        ),
        replace(NEIGHBOURS, examples=(checks(kind, _neighbours_match),)),
    )
