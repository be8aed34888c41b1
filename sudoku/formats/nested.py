"""Finding the boards in nested lists and maps."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sudoku.errors import FormatError
from sudoku.formats import oneline, prose
from sudoku.formats.cells import Cells, clean_share, is_clean, solves
from sudoku.formats.lines import plain
from sudoku.formats.options import MAX_LINE, Options
from sudoku.geometry import BOX_SHAPES
from sudoku.grid import Grid


def boards_in(value: Any, options: Options, inner: bool = False) -> list[Grid]:
    """Every board in a value. What is nearly a board is an error."""
    if isinstance(value, dict):
        return _in_map(value, options)
    if not isinstance(value, list):
        text = _text(value)
        if (whole := oneline.whole_board(text)) and not prose.is_gap(text):
            return [oneline.board_of(whole, options.sizes)]
        pieces = prose.tokens(text)
        if any(map(prose.is_cut, pieces)) or (len(pieces) > 30 and not prose.has_word(text)):
            raise oneline.wrong_length("".join(pieces), options.sizes)
        return []
    if cells := _as_row(value):
        if oneline.is_board(cells):
            return [oneline.board_of(cells, options.sizes)]
        if len(cells) > 30:
            raise oneline.wrong_length(cells, options.sizes)
        return []
    return _from_rows(value, options) or _in_list(value, options, inner)


def _text(value: Any) -> str:
    # A string that is longer than a line is no board, and would be costly to split.
    return plain(value[:MAX_LINE]) if isinstance(value, str) else json.dumps(value)


def _as_row(value: Any) -> Cells:
    """The cells of a list or a string that holds single cells. Anything else has none."""
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        cells = [_text(item) for item in value]
        single = sum(len(cell) <= 2 or (is_clean(cell) and not cell.isdigit()) for cell in cells)
        return cells if single > len(cells) / 2 else []
    if not isinstance(value, str) or len(value) > 400:
        return []
    row: Cells = (text := _text(value))  # in which a space is a blank
    spaced = text.replace("|", " ").replace(",", " ").split()
    if "," in text or (len(spaced) > 1 and len(text) not in BOX_SHAPES):
        row = spaced if len(spaced) > 4 or "," in text else "".join(spaced)
    return row if row and clean_share(row) > 0.5 else []


def _from_rows(items: list[Any], options: Options) -> list[Grid]:
    """The board that these items are the rows of, if most of them look like rows."""
    rows = [_as_row(item) for item in items]
    widths = [len(row) for row in rows if 4 <= len(row) <= 20]
    if len(widths) <= max(len(rows) / 2, 1):
        return []
    size = max(widths, key=widths[:20].count)
    cells = [cell for row in rows for cell in row]
    if size == 16 and oneline.are_small(cells, options.size):
        return []
    if len(rows) != size or size not in BOX_SHAPES:
        raise FormatError(
            f"This board has {len(rows)} rows of {size} cells, but a board is 4x4, 6x6, 9x9 or "
            "16x16. Compare it with the original."
        )
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            fault = f"has {len(row)} cells, but needs {size}" if row else "is not a row of cells"
            advice = "Write every cell as one value, with 0 for a blank."
            raise FormatError(f"Row {number} of this board {fault}. {advice}")
    return [oneline.board_of(cells, options.sizes)]


def _in_list(items: list[Any], options: Options, inner: bool) -> list[Grid]:
    found = []
    for number, item in enumerate(items, 1):
        try:
            found.append(tuple(boards_in(item, options, inner=True)))
        except FormatError as error:
            raise FormatError(f"Item {number} of this list: {error.cause}") from None
    boards = [board for some in found for board in some]
    if inner:
        boards = _without_solution(boards, options)
    if not boards or (inner and len(boards) == 1):  # the second is a record: ("easy", puzzle)
        return boards
    largest = max(map(len, boards))
    for number, (item, some) in enumerate(zip(items, found, strict=True), 1):
        # A short string may be a large puzzle that was cut. A list of rows cannot be.
        in_rows = isinstance(item, list) and not _as_row(item)
        if not some or (len(some[0]) < largest and not in_rows):
            raise FormatError(
                f"Item {number} of this list holds no whole {largest}x{largest} board, but "
                "others do. Mend it, or delete it."
            )
    return boards


def _in_map(items: dict[str, Any], options: Options) -> list[Grid]:
    def read(keys: Iterable[str], options: Options = options) -> list[Grid]:
        return [board for key in keys for board in boards_in(items[key], options)]

    if options.column:
        if chosen := [key for key in items if key.casefold() == options.column.casefold()]:
            return read(chosen, replace(options, column=None))
        return read(key for key in items if _has_map(items[key]))
    solutions = [key for key in items if prose.names_solution(key)]
    others = [key for key in items if not (prose.names_solution(key) or prose.names_working(key))]
    named = {key: None for key in others if prose.names_puzzle(key) or key == "value"}
    boards = read(named)
    if len(boards) == 1:
        for key in others:
            if key not in named and _is_rival(items[key], boards[0]):
                raise FormatError(
                    f"{key!r} holds a second puzzle in this record. "
                    "Choose a key with --column NAME (in Python, column=...)."
                )
    elif len(others) > len(named):
        boards = _without_solution(read(others), options)
    if boards and not options.keep_solutions:
        return boards
    answers = read(solutions)
    if answers and named and not boards:
        raise FormatError(
            f"{next(iter(named))!r} holds no whole board. Mend it, or read the solution with "
            f"--column {solutions[0]} (in Python, column=...)."
        )
    return boards + answers


def _is_rival(value: Any, puzzle: Grid) -> bool:
    """True when the value beside a puzzle could be the puzzle too. An id or a mask could not."""
    try:
        boards = boards_in(value, Options(len(puzzle)))
    except FormatError:
        return False
    return any(b != puzzle and b.is_legal() and not solves(b, puzzle) for b in boards)


def _has_map(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_has_map, value)))


def _without_solution(boards: list[Grid], options: Options) -> list[Grid]:
    """A record's boards: just the puzzle, if they are a puzzle and its solution."""
    if len(boards) == 2 and not options.keep_solutions and solves(boards[1], boards[0]):
        return boards[:1]
    return boards
