"""Says what is wrong with lines that were meant as a board, but that no layout fits."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.cells import clean_share
from sudoku.formats.grids import REACH, size_for
from sudoku.formats.layouts import Layout, layouts, split_row
from sudoku.formats.lines import Line, Lines
from sudoku.formats.oneline import whole_board
from sudoku.words import plural


def explain(lines: Lines, sizes: Sequence[int], title: Line | None) -> FormatError:
    """Why the lines ahead are not a board, by the layout that fits most of them."""
    block = _likely_rows(lines)
    layout, width = _best_layout(block)
    size = size_for(width, sizes)
    rows = [(line, split_row(layout, line.text)) for line in block]
    fitting = [line for line, cells in rows if cells and len(cells) == width]
    even = fitting and all(a.number + 1 == b.number for a, b in zip(block, block[1:], strict=False))
    wanted = " or ".join(", ".join(map(str, sizes)).rsplit(", ", 1))
    mend = "Write every cell of the row, with a dot for each blank."
    if size and len(fitting) > 1:
        for index, (line, cells) in enumerate(rows):
            if line not in fitting and (even or index <= size):
                extra = width - size if cells else 0
                count = len(cells or _loose_cells(line.text)) - extra
                cause = f"has {plural(count, 'cell')}, but this board needs {size} in each row"
                if count == size:
                    cause = "is not laid out like the other rows"
                return FormatError(f"This row {cause}. {mend}", line=line.number)
    firsts = [cells[0] for _, cells in rows[1:4] if cells]
    labelled = len(firsts) == 3 and prose.counts_up(firsts)
    if not size or width > size + labelled:
        return FormatError(
            f"This row has {plural(width, 'cell')}, but a row has {wanted}. {mend}",
            line=(fitting or block)[0].number,
        )
    count = _rows_in_board(block, size)
    if count == size:
        cause = "a row that is mostly not digits and blanks, or an empty row too many"
        return FormatError(f"This board has {cause}. Check each row.", line=block[0].number)
    advice = "Remove the extra, or put an empty line between boards"
    if count < size:
        advice = "Add what is missing"
        last = block[count - 1].number
        for near, number in (
            (title, block[0].number - 1),
            (lines.peek(last - block[0].number + 1), last + 1),
        ):
            if near and near.number == number and not prose.is_gap(near.text):
                advice += f". Line {number} does not look like a row, so it was not counted"
    return FormatError(
        f"The board that starts at line {block[0].number} has {plural(count, 'row')}, but rows of "
        f"{size} cells need {size}. {advice}.",
        line=block[min(count - 1, size)].number,
    )


def _likely_rows(lines: Lines) -> list[Line]:
    """The lines that seem meant as rows, from here to the next title."""
    block: list[Line] = []
    for distance in range(REACH):
        line = lines.peek(distance)
        if line is None or (
            block and (prose.is_prose(line.text) or len(whole_board(line.text) or "") > 16)
        ):
            break
        if not block or not (prose.is_gap(line.text) or prose.is_comment(line.text)):
            block.append(line)
    return block


def _best_layout(block: list[Line]) -> tuple[Layout, int]:
    scores: Counter[tuple[Layout, int]] = Counter()
    sample = block[:9]
    for layout in dict.fromkeys(chain.from_iterable(layouts(line.text) for line in sample)):
        for line in sample:
            cells = split_row(layout, line.text)
            if cells and clean_share(cells) > 0.5:
                scores[layout, len(cells)] += 1
    guess = (_loose_cells, len(_loose_cells(block[0].text)))
    return max(scores, key=scores.__getitem__, default=guess)


def _loose_cells(text: str) -> list[str]:
    """A guess at the cells of a row that fits no layout."""
    pieces = prose.tokens(text)
    return pieces if len(pieces) > 4 else list("".join(pieces))


def _rows_in_board(block: list[Line], size: int) -> int:
    """The number of rows up to the break that comes nearest to making a whole board."""
    pairs = enumerate(zip(block, block[1:], strict=False), 1)
    breaks = [count for count, (line, after) in pairs if after.number > line.number + 1]
    return min([*breaks, len(block)], key=lambda count: abs(count - size))
