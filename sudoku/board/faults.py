"""Where a board breaks the rules. `is_valid` says whether; this says which cells."""

from dataclasses import dataclass

from sudoku.geometry import BLANK, Board, Position, Unit, cell_name, positions, size_of, units


@dataclass(frozen=True)
class Fault:
    """One cell of bad data (`unit` is None), or one digit that repeats in one unit."""

    value: object
    cells: tuple[Position, ...]
    unit: Unit | None = None

    def __str__(self) -> str:
        places = " and ".join(f"({cell_name(cell)})" for cell in self.cells)
        if self.unit is None:
            return f"bad data: {self.value!r} at {places} is not a blank or a digit"
        return f"{self.unit} repeats {self.value}: at {places}"


def find_faults(board: Board) -> list[Fault]:
    """Every fault: bad data first, then rows, columns and mini-squares."""
    size = size_of(board)
    faults = []
    digit_at = {}
    for r, c in positions(size):
        cell = board[r][c]
        if type(cell) is not int or not 0 <= cell <= size:
            faults.append(Fault(cell, ((r, c),)))
        elif cell != BLANK:
            digit_at[r, c] = cell
    for unit in units(size):
        places: dict[int, list[Position]] = {}
        for position in unit.cells:
            if position in digit_at:
                places.setdefault(digit_at[position], []).append(position)
        faults += [Fault(d, tuple(cells), unit) for d, cells in places.items() if len(cells) > 1]
    return faults


def clashes(board: Board) -> set[Position]:
    """The cells that take part in any fault, ready for `draw(board, marks=...)`."""
    return {cell for fault in find_faults(board) for cell in fault.cells}
