"""Mistakes in lesson 04's exercises."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sudoku.checking import Mistake
from sudoku.checking.exercise import Function
from sudoku.exercises.boards import KINDS
from sudoku.exercises.lesson02.mistakes import COLUMNS, ROWS, VALID_DATA
from sudoku.exercises.lesson03.mistakes import MINI_SQUARES
from sudoku.exercises.shared.recognising import HAS_OR, HAS_RANGE
from sudoku.exercises.shared.unit_mistakes import Answer, checks, unit_mistakes
from sudoku.geometry import Position, spot_of

IS_CORNER = (
    Mistake(
        "or in place of and",
        "You accept every cell on the edge of the board. Is it enough for a corner to be in the "
        "first or last row, or does its column matter too?",
        (lambda r, c: r in (0, 8) or c in (0, 8),),
        sign=HAS_OR,
    ),
    Mistake(
        "and binds before or",
        "You accept a whole row and a whole column. Python reads `a or b and c or d` as "
        "`a or (b and c) or d`. Which parts did you mean to keep together?",
        (lambda r, c: r == 0 or (r == 8 and c == 0) or c == 8,),
        sign=HAS_OR,
    ),
)


def _by_units(decide: Callable[[bool, bool, bool, bool], bool]) -> Function:
    """An answer made from: are they different, in one row, in one column, in one mini-square?"""

    def answer(a: Position, b: Position) -> bool:
        return decide(a != b, a[0] == b[0], a[1] == b[1], spot_of(a) == spot_of(b))

    return answer


def _in_line_or(test: Callable[[Position, Position], bool]) -> Function:
    return lambda a, b: a != b and (a[0] == b[0] or a[1] == b[1] or test(a, b))


CAN_CLASH = (
    Mistake(
        "a cell clashes with itself",
        "You are wrong only when both positions are the same. Do you test that they are different? "
        "Python works out `and` before `or`, so does that test apply to all three units?",
        (_by_units(lambda differ, row, column, square: row or column or square),),
    ),
    Mistake(
        "leaves out the mini-square",
        "You find a shared row or column, but not a shared mini-square. What does `// 3` give for "
        "the indexes 3, 4 and 5?",
        (_by_units(lambda differ, row, column, square: differ and (row or column)),),
    ),
    Mistake(
        "half a mini-square test",
        "You accept two cells whose mini-squares are different, but in line with each other. Is it "
        "enough that `// 3` gives the same result for their rows, or only for their columns?",
        (
            _in_line_or(lambda a, b: a[0] // 3 == b[0] // 3 or a[1] // 3 == b[1] // 3),
            _in_line_or(lambda a, b: a[0] // 3 == b[0] // 3),
        ),
    ),
)


def _int_and(test: Callable[[Any], bool]) -> Function:
    return lambda cell: isinstance(cell, int) and test(cell)


IS_DIGIT = (
    Mistake(
        "compares before it checks the type",
        "You are right about numbers, but a string reaches your comparison. `and` stops at the "
        "first false part, from left to right. Which test has to come first, to protect the other?",
        (lambda cell: 1 <= cell <= 9,),
        sign=r"\band\b",
    ),
    Mistake(
        "range test is always true",
        "You accept every int. Try 10 in your condition by hand, then -1. Is there any number that "
        "makes it false?",
        (_int_and(lambda cell: cell >= 1 or cell <= 9),),
        sign="[<>]",
    ),
)

HAS_FULL_ROW = (
    Mistake(
        "any and all are swapped",
        "You ask whether every row has some digit. Which of `any` and `all` belongs with the rows, "
        "and which with the cells?",
        (lambda board: all(map(any, board)),),
    ),
)


_RULES: dict[str, Answer] = {
    "data": lambda board: set().union(*board) <= set(range(10)),
    **{kind: checks(kind) for kind in KINDS},
}


def joined(changes: Mapping[str, Answer | None]) -> Answer:
    """The four rules joined by `and`, with some replaced, or left out by None."""
    chain = tuple(rule for rule in {**_RULES, **changes}.values() if rule)
    return lambda board: all(rule(board) for rule in chain)


obeys_the_rules = joined({})

_IS_IT_TESTED = "Which line tests that rule, and do you use its result?"
# Checking a mini-square row by row finds only what the row check finds, so the two look alike.
_ROW_BY_ROW = " Do you test all nine cells together, or each row of three separately?"

_JOINING = (
    Mistake(
        "no data check",
        "You notice bad data only when two bad cells happen to look like a repeat. One bad cell "
        f"breaks a rule by itself. {_IS_IT_TESTED}",
        (joined({"data": None}),),
    ),
    Mistake(
        "only rows and columns",
        "You notice repeats in rows and columns, and nothing else. A board has four rules. Which "
        "two are left?",
        (joined({"data": None, "mini-square": None}),),
    ),
    Mistake(
        "or in place of and",
        "You accept a board that follows some rules and breaks another. How many of the four rules "
        "must it follow, and which operator says that?",
        (lambda board: any(rule(board) for rule in _RULES.values()),),
        sign=HAS_OR,
    ),
    Mistake(
        "only one rule counts",
        "Only one of the four rules affects your answer. Do you return before the other rules are "
        "tested, or does each result replace the one before?",
        tuple(joined(dict.fromkeys(_RULES.keys() - {rule})) for rule in ("data", "mini-square")),
    ),
)

_BY_RULE = {
    "data": VALID_DATA,
    "row": ROWS,
    "column": COLUMNS,
    "mini-square": MINI_SQUARES,
}


def _find(rule: str, name: str) -> Mistake:
    return next(mistake for mistake in _BY_RULE[rule] if mistake.name == name)


def _inside_one_rule(rule: str, *names: str) -> Iterator[Mistake]:
    """An earlier lesson's mistakes, as they show when the other three rules are right."""
    for name in names:
        mistake = _find(rule, name)
        examples = tuple(joined({rule: example}) for example in mistake.examples)
        message = f"In the {rule} check, {mistake.message[0].lower()}{mistake.message[1:]}"
        yield replace(mistake, message=message, examples=examples)


def _in_every_unit(*names: str) -> Iterator[Mistake]:
    """Mistakes that are made three times over, or once in a helper that all units share."""
    for mistake in unit_mistakes("row, column or mini-square"):
        if mistake.name in names:
            versions = zip(*(_find(kind, mistake.name).examples for kind in KINDS), strict=True)
            examples = tuple(joined(dict(zip(KINDS, v, strict=True))) for v in versions)
            yield replace(mistake, examples=examples)


def _stopping_short() -> Iterator[Answer]:
    """In one loop or in both, and in one check or in all that use `range(9)`."""
    data, rows, columns = (_find(r, "stops one short").examples for r in ("data", "row", "column"))
    yield from (joined({"row": rows[0]}), joined({"column": columns[0]}))
    yield from (joined({"row": r, "column": c}) for r, c in zip(rows, columns, strict=True))
    yield joined({"data": data[-1]})
    yield joined({"data": data[-1], "row": rows[-1], "column": columns[-1]})


# For any function that looks for repeats in all three kinds of unit.
FINDING_REPEATS = (
    *(
        Mistake(
            f"no {kind} check",
            f"You never notice a repeat that is only in a {kind}. {_IS_IT_TESTED}{also}",
            (joined({kind: None}),),
        )
        for kind, also in (("row", ""), ("column", ""), ("mini-square", _ROW_BY_ROW))
    ),
    *_in_every_unit(
        "one set for the whole board",
        "blanks count as repeats",
        "valid confused with complete",
        "compares only neighbours",
    ),
    *_inside_one_rule("mini-square", "only the diagonal", "offsets 0, 1, 2 in place of 0, 3, 6"),
)

IS_VALID = (
    *_JOINING,
    *FINDING_REPEATS,
    *_in_every_unit("adds up to 45"),
    *_inside_one_rule("data", "range test is always true", "compares text with <"),
    *_inside_one_rule("mini-square", "never reaches spot 9", "spots counted from 0"),
    Mistake(
        "stops one short",
        "You miss a fault only when it involves the last row or the last column. What is the last "
        "number that your `range` gives?",
        tuple(_stopping_short()),
        sign=HAS_RANGE,
    ),
)
