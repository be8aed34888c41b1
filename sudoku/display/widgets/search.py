"""A recorded search, sent to the browser whole so that scrubbing never waits for Python."""

import zlib
from functools import cached_property

import traitlets

from sudoku.board.faults import clashes
from sudoku.board.picture import Gallery, draw, side_by_side
from sudoku.display.recording import Recording, Search, record
from sudoku.display.widgets.base import Widget, board_json, static
from sudoku.geometry import Board
from sudoku.running.kernel import only_shows
from sudoku.words import plural

KINDS = ("placed", "abandoned", "accepted", "undone")


def pack(recording: Recording) -> bytes:
    """The steps, compressed. Five bytes each: kind, cell, digit, and depth in two."""
    size, packed = len(recording.start), bytearray()
    for step in recording.steps:
        r, c = step.cell or (0, 0)
        packed.extend((KINDS.index(step.kind), r * size + c, step.digit, *divmod(step.depth, 256)))
    return zlib.compress(packed, 3)


class Replay(Widget):
    """A search to play, step and scrub. `recording` holds its steps."""

    _esm = static("common.js", "board.js", "transport.js", "timeline.js", "tree.js", "search.js")
    steps = traitlets.Bytes().tag(sync=True)

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        data = board_json(recording.start) | {"ending": recording.ending, "line": recording.line}
        data |= {"whole": recording.whole, "recursive": recording.recursive, "note": recording.note}
        data["end"] = recording.end and board_json(recording.end)["cells"]
        super().__init__(data=data, steps=pack(recording))

    def still(self) -> tuple[Gallery, list[str]]:
        return self._still

    @cached_property
    def _still(self) -> tuple[Gallery, list[str]]:
        """Showing the widget asks for this three times, and a recording never changes."""
        recording = self.recording
        kinds = [step.kind for step in recording.steps]
        pictures = [draw(recording.start, caption="The start")]
        if "placed" in kinds:
            if "accepted" in kinds:
                count, caption = kinds.index("accepted"), "The first grid accepted"
            else:
                count, caption = len(kinds) - kinds[::-1].index("placed"), "The last grid tried"
            board = recording.board_after(count)
            marks = clashes(board)
            pictures.append(draw(board, givens=recording.start, marks=marks, caption=caption))
        if recording.end and recording.broke_promise:
            pictures.append(draw(recording.end, givens=recording.start, caption="As it was left"))
        tally = f"{plural(recording.grids, 'grid')} tried, {kinds.count('abandoned'):,} abandoned."
        lines = [tally if kinds else "", recording.ending, recording.line, recording.note]
        return side_by_side(*pictures), list(filter(None, lines))


@only_shows
def replay(board: Board, search: Search | None = None, *, limit: int | None = None) -> Replay:
    """Record a search on a copy of the board, then play it, step through it or scrub it.

    Each step is one grid, with its guess, its verdict and the stack of guesses that led to it.
    A search of up to 200 grids also shows its tree.

    With no `search` it is `Solver`'s, for up to 100,000 grids. Or pass a function that works like
    `solve_recurse(board, solutions)` or `solve_in_place(board)`. That is recorded for up to 2,000
    grids, and may be unwritten, wrong or endless: the replay says how it ended, and says so if
    the search cannot be shown. `limit` sets another number of grids.
    """
    return Replay(record(board, search, limit))
