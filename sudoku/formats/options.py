"""The choices that settle a file that can be read in two ways, and the limits on every file."""

from dataclasses import dataclass

from sudoku.board.rule_set import Rules, other_rules
from sudoku.errors import FormatError
from sudoku.geometry import BOX_SHAPES, box_shape

MAX_LINE = 1_000_000  # characters; a 16x16 with its solution needs about 1,500
MAX_DOCUMENT = 20_000_000  # characters in a JSON value, a Python list or an XML file
MAX_VALUES = 1_200_000  # in one JSON value or Python list, not counting single digits and dots
MAX_DEPTH = 50  # brackets or XML elements, one inside another


@dataclass(frozen=True)
class Options:
    """What the caller knows about a file. `stream` describes each field."""

    size: int | None = None
    column: str | None = None
    keep_solutions: bool = False
    rules: Rules | None = None

    def __post_init__(self) -> None:
        if self.size is not None:
            box_shape(self.size)
        other_rules(self.rules)

    @property
    def rule_names(self) -> set[str]:
        """The rules that a file may declare."""
        return set(self.rules.name.split(",")) if self.rules else set()

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sizes that a board may have."""
        return (self.size,) if self.size else tuple(BOX_SHAPES)


def too_large(
    kind: str, line: int | None = None, limit: str = f"{MAX_DOCUMENT // 10**6} MB"
) -> FormatError:
    """The error for what is too large to hold in memory."""
    advice = "Write one puzzle a line: such a file may have any length."
    return FormatError(f"This is over the limit of {limit} for {kind}. {advice}", line=line)
