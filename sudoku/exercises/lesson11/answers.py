"""The second assignment's two classes: the notebook's starter code, with the model answers in."""

from sudoku.backtracking import Evaluation


def contains_nonzero_repeat(values):
    """True when some value other than 0 occurs twice."""
    digits = [value for value in values if value != 0]
    return len(set(digits)) < len(digits)


class Grid:
    """A 9x9 Sudoku grid. `values[r][c]` is an int, with 0 for a blank."""

    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __str__(self):
        lines = ["".join(str(cell) for cell in row) for row in self.values]
        return "\n".join(lines).replace("0", ".")

    def copy(self):
        """A new Grid with the same values, sharing no row with this one."""
        twin = type(self)([])
        twin.values = [list(row) for row in self.values]
        return twin

    def is_full(self):
        """True when no cell is blank."""
        return all(0 not in row for row in self.values)

    def __eq__(self, other):
        """True when `other` is a Grid with the same value in every cell."""
        return isinstance(other, Grid) and self.values == other.values

    def is_legal(self):
        """True when no row, column or mini-square repeats a digit."""
        for row in self.values:
            if contains_nonzero_repeat(row):
                return False
        for c in range(9):
            if contains_nonzero_repeat([row[c] for row in self.values]):
                return False
        for top in (0, 3, 6):
            for left in (0, 3, 6):
                square = []
                for row in self.values[top : top + 3]:
                    square.extend(row[left : left + 3])
                if contains_nonzero_repeat(square):
                    return False
        return True

    def next9_grids(self):
        """Nine new Grids, with one blank set to 1, 2, ... 9. None when there is no blank."""
        for r, row in enumerate(self.values):
            if 0 in row:
                c = row.index(0)
                children = []
                for digit in range(1, 10):
                    child = self.copy()
                    child.values[r][c] = digit
                    children.append(child)
                return children
        return None


class Solver:
    """Finds every solution of one problem."""

    def __init__(self, problem):
        self.problem = problem
        self.solutions = []

    def solve(self):
        """Search from the start, and return the list of solutions."""
        self.solutions = []
        self.solve_recurse(self.problem)
        return self.solutions

    def evaluate(self, grid):
        """ABANDON an illegal grid, ACCEPT a legal full one, and CONTINUE with any other."""
        if not grid.is_legal():
            return Evaluation.ABANDON
        if grid.is_full():
            return Evaluation.ACCEPT
        return Evaluation.CONTINUE

    def solve_recurse(self, grid):
        """Append every solution of `grid` to `self.solutions`."""
        verdict = self.evaluate(grid)
        if verdict == Evaluation.ACCEPT:
            self.solutions.append(grid)
        elif verdict == Evaluation.CONTINUE:
            for child in grid.next9_grids():
                self.solve_recurse(child)
