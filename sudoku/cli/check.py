"""`sudoku check`: the checker engine. Is each board valid? Is it solved? Which cells clash?"""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Annotated

import typer

from sudoku.board.faults import find_faults
from sudoku.board.picture import draw
from sudoku.cli.inputs import (
    Column,
    KeepSolutions,
    RuleNames,
    Size,
    label,
    read_boards,
    rules_named,
)
from sudoku.errors import FormatError
from sudoku.geometry import BLANK, Board, positions, units
from sudoku.grid import Grid
from sudoku.variants import Rules
from sudoku.words import plural


def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Board files, or - for standard input.")
    ],
    names: RuleNames = None,
    size: Size = None,
    column: Column = None,
    keep_solutions: KeepSolutions = False,
) -> None:
    """Say whether each board is valid and whether it is solved, and mark the cells that clash.

    Exit status: 0 when every board is valid, 1 when one is not, 2 when a file cannot be read.
    """
    verdicts: Counter[str] = Counter()
    unreadable = 0
    for file in files:
        try:
            boards = read_boards(file, size, column, keep_solutions, names)
            for name, board in _named(label(file), boards):
                verdicts[_report(name, board, rules_named(names, len(board)))] += 1
        except FormatError as error:
            sys.stdout.flush()  # keep the error in its place when both streams go to one log
            print(f"sudoku: {error}", file=sys.stderr)
            unreadable += 1
    if verdicts.total() > 1:
        sys.stdout.flush()
        print(_summary(verdicts, unreadable), file=sys.stderr)
    raise typer.Exit(2 if unreadable else 1 if verdicts["invalid"] else 0)


def _named(file: str, boards: Iterator[Grid]) -> Iterator[tuple[str, Grid]]:
    """A file's only board goes by the file's name. Several boards are numbered."""
    first = next(boards)
    try:
        second = next(boards, None)
    except FormatError:
        yield f"{file}, board 1", first
        raise
    if second is None:
        yield file, first
        return
    for number, board in enumerate(chain([first, second], boards), 1):
        yield f"{file}, board {number}", board


def _report(name: str, board: Grid, rules: Rules | None) -> str:
    """Print one board's result, and return its verdict."""
    if (rules or not is_faultless(board)) and (faults := find_faults(board, rules=rules)):
        print(f"{name}: invalid, not solved")
        for fault in faults:
            print(f"  {fault}")
        print(draw(board, marks={cell for fault in faults for cell in fault.cells}, rules=rules))
        return "invalid"
    blanks = sum([row.count(0) for row in board])
    if blanks:
        print(f"{name}: valid, not solved ({plural(blanks, 'blank')})")
        return "unfinished"
    print(f"{name}: valid, solved")
    return "solved"


def is_faultless(board: Board) -> bool:
    """What `is_valid` says of a well-shaped board, several times sooner, for long lists."""
    cells = list(chain.from_iterable(board))
    if set(map(type, cells)) != {int}:
        return False
    try:
        total = sum(map(dict.__getitem__, _bits(len(board)), cells))
    except KeyError:
        return False
    # A repeat adds one bit twice, and the carry leaves fewer bits than three for each digit.
    return bool(total.bit_count() == 3 * (len(cells) - cells.count(BLANK)))


@cache
def _bits(size: int) -> list[dict[int, int]]:
    """For each cell and digit, an int with a bit for that digit in each of the cell's units."""
    homes = [
        sum(1 << size * n for n, unit in enumerate(units(size)) if cell in unit.cells)
        for cell in positions(size)
    ]
    return [{BLANK: 0} | {d + 1: home << d for d in range(size)} for home in homes]


def _summary(verdicts: Counter[str], unreadable: int) -> str:
    counts = ", ".join(f"{verdicts[word]:,} {word}" for word in ("solved", "unfinished", "invalid"))
    failed = f" {plural(unreadable, 'file')} could not be read to the end." if unreadable else ""
    return f"{plural(verdicts.total(), 'board')}: {counts}.{failed}"
