"""Lesson 08's model answers."""

from sudoku.formats import load


def repeats_a_digit(values):
    """True when some value other than 0 occurs twice."""
    digits = [value for value in values if value != 0]
    return len(set(digits)) < len(digits)


class SudokuBoard:
    """The model answers. Each may be lent to a learner's class, so it calls no extra method."""

    def __init__(self, path):
        self.board = load(path).to_lists()

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        allowed = set(range(10))
        return all(cell in allowed for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        return not any(repeats_a_digit(row) for row in self.board)

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        columns = [[row[c] for row in self.board] for c in range(9)]
        return not any(repeats_a_digit(column) for column in columns)

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left : left + 3] for row in self.board[top : top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            top, middle, bottom = self.mini_square(spot)
            if repeats_a_digit(top + middle + bottom):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (
            self._has_only_valid_data()
            and self._rows_are_valid()
            and self._columns_are_valid()
            and self._mini_squares_are_valid()
        )

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        counts = {}
        for row in self.board:
            for cell in row:
                counts[cell] = counts.get(cell, 0) + 1
        return all(counts.get(digit, 0) == 9 for digit in range(1, 10)) and self.is_valid()
