"""A variant's boards, which its notebook has in place of `sudoku.examples` and the board files."""

import tempfile
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from sudoku import examples
from sudoku.board.faults import clashes
from sudoku.board.picture import Gallery, Picture, draw, side_by_side
from sudoku.errors import SudokuError
from sudoku.exercises.assignments.variant import COUNT, Variant
from sudoku.exercises.boards import DIGITS, blanks_of, board_with, erased, shared_kinds
from sudoku.exercises.lesson11.driving import strings_of
from sudoku.files import Files
from sudoku.generator import dig
from sudoku.geometry import BLANK, Lists, cell_name, positions
from sudoku.grid import Grid
from sudoku.rules import mini_square

_BLANKS = 38, 44, 50  # in the three puzzles
_LEAN = 0.004  # with this and the seed, no puzzle costs much more than the classic PUZZLE_3


class Examples:
    """The boards of one variant, by name, as in `examples.PUZZLE_1`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant

    def __getattr__(self, name: str) -> Lists:
        """A new list of lists, with the variant's blank."""
        if not name.isupper() or name not in self._boards:
            raise AttributeError(
                f"There is no example {name}. There are {', '.join(self._boards)}."
            )
        return self._variant.swapped(self._boards[name])

    def __dir__(self) -> list[str]:
        return [*self._boards, "draw", "file", "rows_of", "show_the_rule"]

    def rows_of(self, name: str) -> list[str]:
        """An example as nine strings, with a dot for a blank."""
        return strings_of(self._variant.swapped(getattr(self, name)))

    def draw(self, board: Any, **options: Any) -> Picture:
        """As `sudoku.draw`, for a board with this assignment's rules and its blank."""
        return draw(board, rules=self._variant.rules, blank=self._variant.blank, **options)

    def show_the_rule(self) -> Gallery:
        """The cells that the extra rule is about, and a board that breaks only that rule."""
        variant, word = self._variant, self._variant.extra.word
        if variant.added.units:
            shade = [cell for unit in variant.added.units for cell in unit.cells]
            board, caption = self.EMPTY, f"The {word}s, with the board's indexes"
        else:
            shade = list(variant.added.peers[3, 3])
            board, caption = board_with({(3, 3): 5}, self.EMPTY), "No shaded cell may hold a 5"
        name = f"ABANDON_{word.upper()}"
        marks = clashes(self._boards[name], rules=variant.rules)
        return side_by_side(
            self.draw(board, shade=shade, labels="index", caption=caption),
            self.draw(
                getattr(self, name),
                marks=marks,
                labels="index",
                caption=f"This board breaks only the {word} rule",
            ),
        )

    def words(self) -> dict[str, object]:
        """For the notebook's text, beside the variant's own."""
        variant, numbers = self._variant, self._variant.spots.numbers
        return {
            "spot_table": [list(numbers[i : i + 3]) for i in (0, 3, 6)],
            "top_spot": numbers[1],
            "top_square": mini_square(self.PUZZLE_1, 2),
            "low_spot": numbers[6],
            "low_square": mini_square(self.PUZZLE_1, 7),
            "test_blank": cell_name(next(cell for cell in variant.order.cells if cell != (0, 0))),
        }

    def file(self, name: str) -> Path:
        """The path of a board file, such as "empty.sdk"."""
        if name not in self.files:
            raise SudokuError(
                f"There is no board file {name!r}. There are {', '.join(self.files)}."
            )
        path = Path(self._folder.name, name)
        path.write_bytes(self.files[name])
        return path

    @cached_property
    def _folder(self) -> "tempfile.TemporaryDirectory[str]":
        """A notebook may come alone, as in Colab and in the grader, so it makes its own files."""
        return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    @cached_property
    def files(self) -> Files:
        word = self._variant.extra.word
        names = {
            "empty": "EMPTY",
            "valid-incomplete": "PUZZLE_1",
            "valid-complete": "SOLUTION_1",
            "row-violation": "ABANDON_ROW",
            "column-violation": "ABANDON_COLUMN",
            "row-and-column-violation": "ABANDON_ROW_AND_COLUMN",
            "mini-square-violation": "ABANDON_MINI_SQUARE",
            f"{word}-violation": f"ABANDON_{word.upper()}",
        }
        texts = {file: "\n".join(self.rows_of(name)) for file, name in names.items()}
        texts["dirty-data"] = texts["valid-incomplete"].replace(".", "k", 1)
        return {f"{file}.sdk": f"{text}\n".encode() for file, text in texts.items()}

    @cached_property
    def _boards(self) -> dict[str, Lists]:
        """With 0 for a blank. A solver only counts solutions here, so a better one changes none."""
        variant = self._variant
        rng, found = Random(f"seed {variant.number % COUNT}"), {}
        cells = variant.order.cells
        for n, blanks in enumerate(_BLANKS, start=1):
            solution = found[f"SOLUTION_{n}"] = variant.deal(rng)
            # Cells that the search fills late are erased sooner, which keeps its work small.
            order = sorted(positions(), key=lambda p: rng.random() - _LEAN * cells.index(p))
            found[f"PUZZLE_{n}"] = dig(Grid(solution), order, 81 - blanks, rules=variant.rules)
        word = variant.extra.word
        for kinds in ["row"], ["column"], ["row", "column"], ["mini-square"], [word]:
            name = "_AND_".join(kinds).replace("-", "_").upper()
            found[f"ABANDON_{name}"] = _breaking(variant, found["PUZZLE_3"], set(kinds))
        return found | {
            "ACCEPT_GRID": found["SOLUTION_2"],
            "CONTINUE_GRID": found["PUZZLE_2"],
            "LATIN_SQUARE": examples.LATIN_SQUARE.to_lists(),
            "EMPTY": board_with({}),
            "TWO_SOLUTIONS": erased(variant.solved, variant.extra.swaps[0]),
            "NO_SOLUTION": variant.dead_end,
        }


def _breaking(variant: Variant, puzzle: Lists, kinds: set[str]) -> Lists:
    """The puzzle with one more digit, which breaks the rules of these kinds and no other."""
    for cell in blanks_of(puzzle):
        broken: dict[int, set[str]] = {digit: set() for digit in (BLANK, *DIGITS)}
        for r, c in variant.rules.peers[cell]:
            broken[puzzle[r][c]] |= shared_kinds(cell, (r, c))
            if (r, c) in variant.added.peers[cell]:
                broken[puzzle[r][c]].add(variant.extra.word)
        for digit in DIGITS:
            if broken[digit] == kinds:
                return board_with({cell: digit}, puzzle)
    raise AssertionError(f"No digit breaks only {kinds} in variant {variant.number}.")
