"""Finding the boards in nested lists and maps."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sudoku.errors import FormatError
from sudoku.formats import oneline, prose
from sudoku.formats.brackets import Node
from sudoku.formats.cells import Cells, clean_share, is_clean, solves, to_grid
from sudoku.formats.options import Options
from sudoku.geometry import BOX_SHAPES
from sudoku.grid import Grid


def boards_in(item: Node | str, line: int, options: Options, inner: bool = False) -> list[Grid]:
    """Every board in a value. Something that is nearly a board is an error."""
    if isinstance(item, str):
        return _in_string(item, line, options)
    if item.keys:
        return _in_map(item, options)
    if _is_flat(item):
        cells = [cell for cell in item.items if isinstance(cell, str)]
        if oneline.is_board(cells):
            return [_grid(cells, item.line, options)]
        if len(cells) > 30:
            raise oneline.wrong_length(cells, item.line, options.sizes)
        return []
    rows = [_as_row(child) for child in item.items]
    if sum(4 <= len(row or ()) <= 20 for row in rows) > max(len(rows) / 2, 1):
        if boards := _from_rows(item, rows, options):
            return boards
    return _in_list(item, options, inner)


def _grid(cells: Cells, line: int, options: Options) -> Grid:
    if oneline.size_of_cells(cells) not in options.sizes:
        raise oneline.wrong_length(cells, line, options.sizes)
    return to_grid(cells, line)


def _in_string(text: str, line: int, options: Options) -> list[Grid]:
    cells = oneline.whole_board(text)
    if cells and not prose.is_gap(text):
        return [_grid(cells, line, options)]
    pieces = prose.tokens(text)
    if any(map(prose.is_cut, pieces)) or (len(pieces) > 30 and not prose.has_word(text)):
        raise oneline.wrong_length("".join(pieces), line, options.sizes)
    return []


def _is_flat(node: Node) -> bool:
    """True for a list of single cells."""
    cells = [cell for cell in node.items if isinstance(cell, str)]
    single = sum(len(cell) <= 2 or (is_clean(cell) and not cell.isdigit()) for cell in cells)
    return len(cells) == len(node.items) and not node.keys and single > len(cells) / 2


def _as_row(item: Node | str) -> Cells | None:
    if isinstance(item, Node):
        return [cell for cell in item.items if isinstance(cell, str)] if _is_flat(item) else None
    spaced = item.replace("|", " ").replace(",", " ").split()
    row: Cells = item  # where a space is a blank
    if len(spaced) > 1 and len(item) not in BOX_SHAPES:
        row = spaced if len(spaced) > 4 else "".join(spaced)
    return row if row and clean_share(row) > 0.5 else None


def _from_rows(node: Node, rows: Sequence[Cells | None], options: Options) -> list[Grid]:
    """The board that these rows make, or nothing if each is a 4x4 of its own."""
    cells = [cell for row in rows for cell in row or ()]
    widths = [len(row) for row in rows if row]
    width = max(widths, key=widths[:20].count)
    if width == 16 and options.size != 16 and (options.size or oneline.could_be_small(cells)):
        if len(rows) == 16 and not options.size:
            raise oneline.two_readings(node.line)
        return []
    size = len(rows) if len(rows) in BOX_SHAPES and width not in BOX_SHAPES else width
    pairs = zip(node.items, rows, strict=True)
    as_written = [row or (item.items if isinstance(item, Node) else item) for item, row in pairs]
    for index, written in enumerate(as_written):
        if len(written) != size or not all(isinstance(cell, str) for cell in written):
            raise FormatError(
                f"Row {index + 1} has {len(written)} cells, but this board needs {size} in each "
                "row. Write every cell as one value, with 0 for a blank.",
                line=node.line_of(index),
            )
    if len(rows) != size or size not in BOX_SHAPES:
        raise FormatError(
            f"This board has {len(rows)} rows of {size} cells, but a board is 4x4, 6x6, 9x9 or "
            "16x16. Compare it with the original.",
            line=node.line,
        )
    return [_grid([str(cell) for row in as_written for cell in row], node.line, options)]


def _in_list(node: Node, options: Options, inner: bool) -> list[Grid]:
    each = (boards_in(item, node.line_of(i), options, True) for i, item in enumerate(node.items))
    found = [tuple(some) for some in each]  # an empty tuple takes no memory, unlike a list
    boards = [board for some in found for board in some]
    if not boards:
        return []
    # ("easy", puzzle, solution) is one record of a list. Elsewhere, each item must hold a board.
    is_record = inner and (len(boards) == 1 or (len(boards) == 2 and solves(boards[1], boards[0])))
    largest = max(map(len, boards))
    for index, (item, some) in enumerate(zip(node.items, found, strict=True)):
        # A short string may be a large puzzle that was cut. A list of rows cannot be.
        in_rows = isinstance(item, Node) and any(isinstance(part, Node) for part in item.items)
        if some and (len(some[0]) == largest or in_rows):
            continue
        if not (is_record and isinstance(item, str) and _is_label(item)):
            raise FormatError(
                f"Item {index + 1} of this list holds no whole {largest}x{largest} board, but "
                "others do. Mend it, or delete it.",
                line=node.line_of(index),
            )
    return _without_solutions(boards, options) if is_record else boards


def _is_label(text: str) -> bool:
    return bool(text and prose.is_prose(text) or re.fullmatch(r"\d{1,4}(\.\d+)?", text))


def _in_map(node: Node, options: Options) -> list[Grid]:
    names = [node.keys.get(index, "") for index in range(len(node.items))]
    if options.column:
        for index, name in enumerate(names):
            if name.casefold() == options.column.casefold():
                return _read(node, [index], replace(options, column=None))
        return _read(node, [i for i, item in enumerate(node.items) if _has_map(item)], options)
    solutions = [i for i, name in enumerate(names) if prose.names_solution(name)]
    ignored = {*solutions, *(i for i, name in enumerate(names) if prose.names_working(name))}
    others = [i for i in range(len(names)) if i not in ignored]
    named = [i for i in others if prose.names_puzzle(names[i]) or names[i] == "value"]
    boards = _read(node, named, options)
    if len(boards) == 1:
        for index in others:
            if index not in named and _is_rival(node.items[index], boards[0]):
                raise FormatError(
                    f"{names[index]!r} holds a second puzzle in this record. "
                    "Choose a key with --column NAME (in Python, column=...).",
                    line=node.line_of(index),
                )
    elif len(others) > len(named):
        boards = _without_solutions(_read(node, others, options), options)
    if boards and not options.keep_solutions:
        return boards
    answers = _read(node, solutions, options)
    if answers and named and not boards:
        raise FormatError(
            f"{names[named[0]]!r} holds no whole board. Mend it, or read the solution with "
            f"--column {names[solutions[0]]} (in Python, column=...).",
            line=node.line_of(named[0]),
        )
    return boards + answers


def _read(node: Node, indexes: Sequence[int], options: Options) -> list[Grid]:
    return [board for i in indexes for board in boards_in(node.items[i], node.line_of(i), options)]


def _is_rival(item: Node | str, puzzle: Grid) -> bool:
    """True when the value beside a puzzle could be the puzzle too. An id or a mask could not."""
    try:
        boards = boards_in(item, 0, Options(len(puzzle)))
    except FormatError:
        return False
    return any(
        board != puzzle and board.is_legal() and not solves(board, puzzle) for board in boards
    )


def _has_map(item: Node | str) -> bool:
    return isinstance(item, Node) and (bool(item.keys) or any(map(_has_map, item.items)))


def _without_solutions(boards: list[Grid], options: Options) -> list[Grid]:
    """A record's boards: just the puzzle, if they are a puzzle and its solution."""
    if len(boards) == 2 and not options.keep_solutions and solves(boards[1], boards[0]):
        return boards[:1]
    return boards
