"""One draw of the two assignments: the choices that a number stands for, and their boards."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from random import Random
from typing import Any

from sudoku.board.picture import Picture, draw
from sudoku.checking import Case
from sudoku.exercises.assignments import choices
from sudoku.exercises.boards import DIGITS, board_with, lists_of, rewritten, transposed
from sudoku.generator import shuffled
from sudoku.geometry import BLANK, Board, Lists, Position, units
from sudoku.variants import Rules, named

COUNT = 60  # after so many numbers, the same variants come round again

# An answer may draw its board, but may not make `Rules`. So they are made once, before any check.
_named = cache(named)


@dataclass(frozen=True)
class Variant:
    """The lists' lengths share no factor, so two numbers in a row differ in every choice."""

    number: int

    @property
    def extra(self) -> choices.Extra:
        return choices.EXTRAS[self.number % 4]

    @property
    def blank(self) -> Any:
        return choices.BLANKS[self.number % 3]

    @property
    def spots(self) -> choices.Spots:
        return choices.NUMBERINGS[self.number % 5]

    @property
    def order(self) -> choices.Order:
        return choices.SEARCHES[self.number % 5][0]

    @property
    def digits(self) -> range:
        """In the order in which a search tries them."""
        return choices.SEARCHES[self.number % 5][1]

    @property
    def question(self) -> str:
        """It takes an extra step every 20 numbers, so that it meets each kind of blank."""
        return choices.QUESTIONS[(self.number + self.number // 20) % 3]

    @property
    def names(self) -> set[str]:
        """Those of its choices. The keys and the notebooks have passages under these names."""
        return {"variant", self.extra.name, self.spots.name, self.order.name, self.question}

    @property
    def words(self) -> dict[str, object]:
        """What a `$field` in those passages stands for."""
        blank = repr(self.blank).replace("'", '"')
        equal, unequal = ("is", "is not") if self.blank is None else ("==", "!=")
        return self.extra._asdict() | {
            "number": self.number,
            "Word": self.extra.word.title(),
            "WORD": self.extra.word.upper(),
            "blank": blank,
            "blank_text": self.blank,
            "is_blank": f"{equal} {blank}",
            "not_blank": f"{unequal} {blank}",
            "spot_range": f"{min(self.spots.numbers)} to {max(self.spots.numbers)}",
            "spot_order": self.spots.order,
            "next_blank": self.order.blank,
            "digits": self.digits,
            "digit_list": f"{self.digits[0]}, {self.digits[1]}, ... {self.digits[-1]}",
            "first_digit": self.digits[0],
            "last_digit": self.digits[-1],
        }

    @property
    def rules(self) -> Rules:
        return _named(self.extra.name)

    @cached_property
    def added(self) -> Rules:
        """The extra rule alone. Cells that share a side are left to the rows and the columns."""
        pairs = [(a, b) for a, b in self.rules.pairs if a[0] != b[0] and a[1] != b[1]]
        return Rules(9, [unit for unit in self.rules.units if unit not in units()], pairs)

    @cached_property
    def linked(self) -> list[tuple[Position, Position]]:
        """Every two cells that the extra rule keeps from matching."""
        in_units = (pair for unit in self.added.units for pair in combinations(unit.cells, 2))
        return [*in_units, *self.added.pairs]

    @cached_property
    def solved(self) -> Lists:
        return lists_of(self.extra.solved)

    @property
    def dead_end(self) -> Lists:
        """Legal, with no solution: opposite corners of a swap must match, and these differ."""
        _, second, third, last = self.extra.swaps[0]
        digit = self.solved[second[0]][second[1]]
        return board_with({second: BLANK, third: BLANK, last: digit}, self.solved)

    def deal(self, rng: Random) -> Lists:
        """A solved board: ours, turned or mirrored, with its digits renamed."""
        board = renamed(rng, self.solved)
        for _ in range(int(4 * rng.random())):
            board = transposed(board[::-1])
        return board[::-1] if rng.random() < 0.5 else board

    def swapped(self, board: Board) -> Lists:
        """With 0 and this variant's blank in each other's places, which converts either way."""
        return rewritten(board, {BLANK: self.blank, self.blank: BLANK})

    def picture(self, case: Case, rows: Board, blank: object, **options: Any) -> Picture:
        """For feedback. `blank` is what the cases hold in an empty cell."""
        if [len(row) for row in rows] != [9] * 9:
            return draw(rows, blank=..., **options)
        if rows is case.args[0]:
            options["caption"] += f". A blank is {self.words['blank']}."
        return draw(rows, rules=self.rules, blank=blank, **options)


def renamed(rng: Random, board: Board) -> Lists:
    return rewritten(board, dict(enumerate(shuffled(DIGITS, rng), 1)))
