"""Made-up wrong answers in learners' styles, with model-labelled faulty lines.

Each is (label, exercise, status, group, faulty lines, cause, source). A model wrote them without
sight of the checker, for feedback.py to measure. The feedback has been improved with sight of most
of them, so they show whether it has got worse. To measure it afresh, write new ones.
"""
CASES = [
    ("values used as indexes", "blanks_in", "failed", "slip", [4], "", r'''def blanks_in(unit):
    cnt = 0
    for i in unit:
        if unit[i] == 0:
            cnt = cnt + 1
    return cnt
'''),
    ("prints instead of returning", "last_digit", "failed", "slip", [5], "", r'''def last_digit(unit):
    s = 0
    for x in unit:
        s += x
    print(45 - s)
'''),
    ("removes while iterating", "digits_that_fit", "failed", "slip", [4], "", r'''def digits_that_fit(row, column, square):
    options = [1, 2, 3, 4, 5, 6, 7, 8, 9]
    used = row + column + square
    for o in options:
        if o in used:
            options.remove(o)
    return options
'''),
    ("assigns into an empty list", "read_row", "failed", "slip", [5], "", r'''def read_row(text):
    arr = []
    for i in range(len(text)):
        if text[i] != ".":
            arr[i] = int(text[i])
        else:
            arr[i] = 0
    return arr
'''),
    ("isdigit not called", "read_row", "failed", "slip", [5], "", r'''def read_row(text):
    nums = []
    for letter in text:
        value = 0
        if letter.isdigit:
            value = int(letter)
        nums.append(value)
    return nums
'''),
    ("flag overwritten by later rows", "is_full", "failed", "slip", [7], "", r'''def is_full(board):
    isFull = True
    for i in range(0, 9):
        if 0 in board[i]:
            isFull = False
        else:
            isFull = True
    return isFull
'''),
    ("looks for dots", "is_full", "failed", "slip", [3], "", r'''def is_full(board):
    """True when every cell holds a digit."""
    empties = [x for line in board for x in line if x == "."]
    return len(empties) == 0
'''),
    ("break leaves only inner loop", "first_blank", "failed", "slip", [7], "", r'''def first_blank(board):
    pos = None
    for y in range(9):
        for x in range(9):
            if board[y][x] == 0:
                pos = (y, x)
                break
    return pos
'''),
    ("index raises on a full row", "first_blank", "failed", "slip", [3], "", r'''def first_blank(board):
    for r, row in enumerate(board):
        c = row.index(0)
        if c != -1:
            return r, c
    return None
'''),
    ("row buffer made once", "copy_board", "failed", "slip", [3], "", r'''def copy_board(board):
    result = []
    temp = []
    for row in board:
        for item in row:
            temp.append(item)
        result.append(temp)
    return result
'''),
    ("loop variables shadow parameters", "with_digit", "failed", "slip", [3], "", r'''def with_digit(board, r, c, digit):
    b2 = []
    for r in range(9):
        b2.append(board[r][:])
    b2[r][c] = digit
    return b2
'''),
    ("helper shares rows", "with_digit", "failed", "slip", [4], "", r'''def duplicate(b):
    d = []
    for line in b:
        d.append(line)
    return d

def with_digit(board, r, c, digit):
    new = duplicate(board)
    new[r][c] = digit
    return new
'''),
    ("swapped indexes in second board", "same_board", "failed", "slip", [5], "", r'''def same_board(a, b):
    matches = 0
    for i in range(9):
        for j in range(9):
            if a[i][j] == b[j][i]:
                matches += 1
    return matches == 81
'''),
    ("braces make a dict", "missing_digits", "failed", "slip", [2], "", r'''def missing_digits(values):
    gone = {}
    for d in range(1, 10):
        if d not in values:
            gone.add(d)
    return gone
'''),
    ("shared global set shrinks", "missing_digits", "failed", "slip", [4], "", r'''DIGITS = {1, 2, 3, 4, 5, 6, 7, 8, 9}

def missing_digits(values):
    left = DIGITS
    for v in values:
        left.discard(v)
    return left
'''),
    ("compares before checking type", "has_only_valid_data", "failed", "slip", [5], "", r'''def has_only_valid_data(board):
    bad = 0
    for row in board:
        for cell in row:
            if cell > 9 or cell < 0 or not isinstance(cell, int):
                bad += 1
    return bad == 0
'''),
    ("length compared with unfiltered list", "contains_nonzero_repeat", "failed", "slip", [4], "", r'''def contains_nonzero_repeat(values):
    digits = [v for v in values if v != 0]
    unique = set(digits)
    return len(unique) < len(values)
'''),
    ("stores index instead of value", "contains_nonzero_repeat", "failed", "slip", [8], "", r'''def contains_nonzero_repeat(values):
    before = set()
    found = False
    for k in range(len(values)):
        if values[k] in before:
            found = True
        elif values[k] != 0:
            before.add(k)
    return found
'''),
    ("helper result inverted", "rows_are_valid", "failed", "slip", [7], "", r'''def contains_nonzero_repeat(values):
    nz = [v for v in values if v]
    return len(nz) != len(set(nz))

def rows_are_valid(board):
    for row in board:
        if contains_nonzero_repeat(row) == False:
            return False
    return True
'''),
    ("thinks valid means sums to 45", "rows_are_valid", "failed", "slip", [4], "", r'''def rows_are_valid(board):
    okRows = 0
    for row in board:
        if sum(set(row)) == 45:
            okRows += 1
    return okRows == 9
'''),
    ("test dedented out of loop", "columns_are_valid", "failed", "slip", [7], "", r'''def columns_are_valid(board):
    for c in range(9):
        column = []
        for row in board:
            if row[c] != 0:
                column.append(row[c])
    if len(column) != len(set(column)):
        return False
    return True
'''),
    ("Java contains", "columns_are_valid", "failed", "slip", [6], "", r'''def columns_are_valid(board):
    for col in range(9):
        hs = set()
        for row in range(9):
            num = board[row][col]
            if num != 0 and hs.contains(num):
                return False
            hs.add(num)
    return True
'''),
    ("Java integer division", "corner_of", "failed", "slip", [3], "", r'''def corner_of(spot):
    n = spot - 1
    bigRow = n / 3
    bigCol = n % 3
    return bigRow * 3, bigCol * 3
'''),
    ("boundary wrong in if chain", "corner_of", "failed", "slip", [4], "", r'''def corner_of(spot):
    if spot <= 3:
        top = 0
    elif spot < 6:
        top = 3
    else:
        top = 6
    if spot in (1, 4, 7):
        left = 0
    elif spot in (2, 5, 8):
        left = 3
    else:
        left = 6
    return (top, left)
'''),
    ("offset forgotten when storing", "mini_square", "failed", "slip", [7], "", r'''def mini_square(board, spot):
    startRow = (spot - 1) // 3 * 3
    startCol = (spot - 1) % 3 * 3
    mini = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
    for r in range(startRow, startRow + 3):
        for c in range(startCol, startCol + 3):
            mini[r][c] = board[r][c]
    return mini
'''),
    ("last stack skipped", "mini_squares_are_valid", "failed", "slip", [5], "", r'''from sudoku import contains_nonzero_repeat

def mini_squares_are_valid(board):
    for top in range(0, 9, 3):
        for left in range(0, 6, 3):
            cells = [board[top + i][left + j] for i in range(3) for j in range(3)]
            if contains_nonzero_repeat(cells):
                return False
    return True
'''),
    ("append instead of extend", "mini_squares_are_valid", "failed", "slip", [8], "", r'''from sudoku import contains_nonzero_repeat

def flat_box(board, spot):
    top = (spot - 1) // 3 * 3
    left = (spot - 1) % 3 * 3
    flat = []
    for r in range(top, top + 3):
        flat.append(board[r][left:left + 3])
    return flat

def mini_squares_are_valid(board):
    return not any(contains_nonzero_repeat(flat_box(board, s)) for s in range(1, 10))
'''),
    ("inclusive upper bound", "spot_at", "failed", "slip", [5], "", r'''def spot_at(r, c):
    spot = 1
    for top in [0, 3, 6]:
        for left in [0, 3, 6]:
            if top <= r <= top + 3 and left <= c < left + 3:
                return spot
            spot += 1
'''),
    ("corner not scaled and list returned", "digits_allowed", "failed", "slip", [6], "", r'''def digits_allowed(board, r, c):
    taken = []
    for k in range(9):
        taken.append(board[r][k])
        taken.append(board[k][c])
    top, left = r // 3, c // 3
    for i in range(3):
        for j in range(3):
            taken.append(board[top + i][left + j])
    return [d for d in range(1, 10) if d not in taken]
'''),
    ("or with a bare number", "is_corner", "failed", "slip", [3], "", r'''def is_corner(r, c):
    edge_row = r == 0 or r == 8
    edge_col = c == 0 or 8
    return edge_row and edge_col
'''),
    ("box test uses or", "can_clash", "failed", "slip", [4], "", r'''def can_clash(a, b):
    sameRow = a[0] == b[0]
    sameCol = a[1] == b[1]
    sameSq = a[0] // 3 == b[0] // 3 or a[1] // 3 == b[1] // 3
    return a != b and (sameRow or sameCol or sameSq)
'''),
    ("cell clashes with itself", "can_clash", "failed", "slip", [7], "", r'''def box(p):
    return (p[0] // 3, p[1] // 3)

def can_clash(a, b):
    row = a[0] == b[0]
    col = a[1] == b[1]
    return row or col or box(a) == box(b)
'''),
    ("type compared with a string", "is_digit", "failed", "slip", [2], "", r'''def is_digit(cell):
    return type(cell) == "int" and cell > 0 and cell < 10
'''),
    ("helper does not return", "has_full_row", "failed", "slip", [2], "", r'''def no_blanks(row):
    all(x != 0 for x in row)

def has_full_row(board):
    return any([no_blanks(row) for row in board])
'''),
    ("De Morgan done wrongly", "is_valid", "failed", "slip", [7], "", r'''from sudoku import columns_are_valid, has_only_valid_data, mini_squares_are_valid, rows_are_valid

def is_valid(board):
    bad_rows = not rows_are_valid(board)
    bad_cols = not columns_are_valid(board)
    bad_minis = not mini_squares_are_valid(board)
    repeats = bad_rows and bad_cols and bad_minis
    return has_only_valid_data(board) and not repeats
'''),
    ("row number used as index", "blanks_per_row", "failed", "slip", [4], "", r'''def blanks_per_row(board):
    d = dict()
    for num in range(1, 10):
        d[num] = board[num].count(0)
    return d
'''),
    ("full rows get no key", "blanks_per_row", "failed", "slip", [3], "", r'''def blanks_per_row(board):
    blanks = {}
    for number, row in enumerate(board, 1):
        for x in row:
            if x == 0:
                blanks[number] = blanks.get(number, 0) + 1
    return blanks
'''),
    ("counts rows containing the digit", "count_digits", "failed", "slip", [7], "", r'''def count_digits(board):
    howMany = {}
    for digit in range(1, 10):
        howMany[digit] = 0
        for row in board:
            if digit in row:
                howMany[digit] += 1
    return howMany
'''),
    ("get without default", "count_digits", "failed", "slip", [7], "", r'''def count_digits(board):
    map = {}
    for i in range(9):
        for j in range(9):
            key = board[i][j]
            if key > 0:
                map[key] = map.get(key) + 1
    return map
'''),
    ("changes the given tally", "still_needed", "failed", "slip", [2], "", r'''def still_needed(counts):
    todo = counts
    for d in range(1, 10):
        todo[d] = 9 - todo.get(d, 0)
        if todo[d] == 0:
            todo.pop(d)
    return todo
'''),
    ("empty tally passes", "is_solved", "failed", "slip", [9], "", r'''from sudoku import is_valid

def is_solved(board):
    m = {}
    for row in board:
        for x in row:
            if x != 0:
                m[x] = m.get(x, 0) + 1
    complete = all(v == 9 for v in m.values())
    return is_valid(board) and complete
'''),
    ("lists rejected files", "failing_files", "failed", "slip", [8], "", r'''from sudoku import data_file, examples, load

def failing_files(judge):
    fails = []
    for f in examples.BOARD_FILES:
        result = judge(load(data_file(f)))
        print(f, result)
        if not result:
            fails.append(f)
    return fails
'''),
    ("row listed once per blank", "unfinished_rows", "failed", "slip", [6], "", r'''def unfinished_rows(board):
    numbers = []
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                numbers.append(r + 1)
    return numbers
'''),
    ("expects a board with a blank to be solved", "test_is_solved", "failed", "slip", [9], "", r'''from sudoku import examples

def test_is_solved(is_solved):
    b = examples.SOLUTION_1.to_lists()
    assert is_solved(b)
    b[8][8] = 0
    assert not is_solved(b)
    assert not is_solved(examples.EMPTY.to_lists())
    assert is_solved(b) == True
'''),
    ("last candidate not examined", "in_sorted", "failed", "slip", [5], "", r'''def in_sorted(values, target):
    first = 0
    last = len(values) - 1
    found = False
    while first < last and not found:
        middle = (first + last) // 2
        if target < values[middle]:
            last = middle - 1
        elif target > values[middle]:
            first = middle + 1
        else:
            found = True
    return found
'''),
    ("log of a difference", "growth_power", "failed", "slip", [4], "", r'''from math import log

def growth_power(size1, cost1, size2, cost2):
    rise = log(cost2 - cost1)
    run = log(size2 - size1)
    return rise / run
'''),
    ("duplicates lost", "count_known", "failed", "slip", [4], "", r'''def count_known(new, old):
    known = set(old)
    total = 0
    for item in set(new):
        if item in known:
            total += 1
    return total
'''),
    ("self forgotten", "SudokuBoard._has_only_valid_data", "failed", "slip", [17], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        for i in range(9):
            for j in range(9):
                val = board[i][j]
                if not isinstance(val, int) or val < 0 or val > 9:
                    return False
        return True

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        for c in range(9):
            digits = [row[c] for row in self.board if row[c] != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("strips zeros from the board", "SudokuBoard._rows_are_valid", "failed", "slip", [20], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        for row in self.board:
            temp = row
            while 0 in temp:
                temp.remove(0)
            if len(set(temp)) != len(temp):
                return False
        return True

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        for c in range(9):
            digits = [row[c] for row in self.board if row[c] != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("helper lacks self", "SudokuBoard._columns_are_valid", "failed", "slip", [26], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _get_column(c):
        return [row[c] for row in self.board]

    def _columns_are_valid(self):
        for c in range(9):
            digits = [x for x in self._get_column(c) if x != 0]
            if len(digits) > len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("no final return", "SudokuBoard._columns_are_valid", "failed", "slip", [33], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _columns_are_valid(self):
        for col in zip(*self.board):
            found = set()
            for n in col:
                if n in found:
                    return False
                if n != 0:
                    found.add(n)

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("spot counted from zero and short slice", "SudokuBoard.mini_square", "failed", "slip", [35], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        for c in range(9):
            digits = [row[c] for row in self.board if row[c] != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        top, left = spot // 3 * 3, spot % 3 * 3
        out = []
        for row in self.board[top:top + 3]:
            out.append(row[left:left + 2])
        return out

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("only last square decides", "SudokuBoard._mini_squares_are_valid", "failed", "slip", [45], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        for c in range(9):
            digits = [row[c] for row in self.board if row[c] != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        valid = True
        for s in range(1, 10):
            m = self.mini_square(s)
            cells = [x for x in m[0] + m[1] + m[2] if x != 0]
            valid = len(cells) == len(set(cells))
        return valid

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("passes board to a method", "SudokuBoard.is_valid", "failed", "slip", [50], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        for c in range(9):
            digits = [row[c] for row in self.board if row[c] != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        return (self._has_only_valid_data()
                and self._rows_are_valid(self.board)
                and self._columns_are_valid()
                and self._mini_squares_are_valid())

    def is_solved(self):
        """True when the board has nine of every digit and is valid."""
        ...  # Your code here
'''),
    ("validity forgotten", "SudokuBoard.is_solved", "failed", "slip", [61], "", r'''from sudoku import draw, load

class SudokuBoard:
    """A 9x9 Sudoku board that can say whether it is valid, and whether it is solved."""

    def __init__(self, path):
        """Load the board from a file. A missing or misshapen file raises a FormatError."""
        self.board = load(path).to_lists()

    def __str__(self):
        """The text that print() shows for this object."""
        return str(draw(self.board))

    def _has_only_valid_data(self):
        """True when every cell is a blank or a digit."""
        return all(cell in range(10) for row in self.board for cell in row)

    def _rows_are_valid(self):
        """True when no row repeats a digit."""
        for row in self.board:
            digits = [x for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def _columns_are_valid(self):
        """True when no column repeats a digit."""
        for c in range(9):
            digits = [row[c] for row in self.board if row[c] != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def mini_square(self, spot):
        """A new 3x3 list of lists with the cells of one mini-square. Spots run from 1 to 9."""
        top = (spot - 1) // 3 * 3
        left = (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        """True when no mini-square repeats a digit."""
        for spot in range(1, 10):
            digits = [x for row in self.mini_square(spot) for x in row if x != 0]
            if len(digits) != len(set(digits)):
                return False
        return True

    def is_valid(self):
        """True when the board breaks no rule. It may still have blanks."""
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())

    def is_solved(self):
        freq = {}
        for row in self.board:
            for v in row:
                if v not in freq:
                    freq[v] = 0
                freq[v] += 1
        goal = {d: 9 for d in range(1, 10)}
        return freq == goal
'''),
    ("product starts at zero", "ways_to_fill", "failed", "slip", [2], "", r'''def ways_to_fill(board):
    ways = 0
    for row in board:
        for cell in row:
            if cell == 0:
                ways *= 9
    return ways
'''),
    ("children for every blank", "next9_grids", "failed", "slip", [14], "", r'''from sudoku import copy_board, is_full

def next9_grids(board):
    if is_full(board):
        return None
    res = []
    for i in range(9):
        for j in range(9):
            if board[i][j] == 0:
                for n in range(1, 10):
                    g = copy_board(board)
                    g[i][j] = n
                    res.append(g)
    return res
'''),
    ("digits zero to eight", "next9_grids", "failed", "slip", [11], "", r'''from sudoku import copy_board, first_blank

def next9_grids(board):
    where = first_blank(board)
    if not where:
        return None
    row, col = where
    boards = []
    while len(boards) < 9:
        nb = copy_board(board)
        nb[row][col] = len(boards)
        boards.append(nb)
    return boards
'''),
    ("second if overwrites verdict", "evaluate", "failed", "slip", [7], "", r'''from sudoku import Evaluation, is_full, is_valid

def evaluate(board):
    legal = is_valid(board)
    if not legal:
        verdict = Evaluation.ABANDON
    if legal and is_full(board):
        verdict = Evaluation.ACCEPT
    else:
        verdict = Evaluation.CONTINUE
    return verdict
'''),
    ("None for a full board", "legal_children", "failed", "slip", [6], "", r'''from sudoku import copy_board, first_blank, is_valid

def legal_children(board):
    blank = first_blank(board)
    if blank == None:
        return None
    good = []
    for d in range(1, 10):
        kid = copy_board(board)
        kid[blank[0]][blank[1]] = d
        if is_valid(kid):
            good += [kid]
    return good
'''),
    ("base case misses the empty list", "count_zeros", "failed", "slip", [2], "", r'''def count_zeros(values):
    if len(values) == 1:
        return 1 if values[0] == 0 else 0
    half = len(values) // 2
    return count_zeros(values[:half]) + count_zeros(values[half:])
'''),
    ("index never advances", "count_zeros", "failed", "slip", [6], "", r'''def go(values, i):
    if i == len(values):
        return 0
    if values[i] == 0:
        return 1 + go(values, i + 1)
    return go(values, i)

def count_zeros(values):
    return go(values, 0)
'''),
    ("no base case", "count_leaves", "failed", "slip", [2], "", r'''def count_leaves(tree):
    leaves = 0
    for i in range(len(tree)):
        leaves = leaves + count_leaves(tree[i])
    return leaves
'''),
    ("returns on first child", "solve_recurse", "failed", "slip", [11], "", r'''from sudoku import Evaluation, evaluate, next9_grids

def solve_recurse(board, solutions):
    status = evaluate(board)
    if status == Evaluation.ABANDON:
        return solutions
    if status == Evaluation.ACCEPT:
        solutions.append(board)
        return solutions
    for nxt in next9_grids(board):
        return solve_recurse(nxt, solutions)
'''),
    ("carries on after accepting", "solve_recurse", "failed", "slip", [9], "", r'''from sudoku import Evaluation, evaluate, next9_grids

def solve_recurse(board, solutions):
    e = evaluate(board)
    if e is Evaluation.ABANDON:
        return
    if e is Evaluation.ACCEPT:
        # print("found one")
        solutions.append(board)
    children = next9_grids(board)
    for i in range(len(children)):
        solve_recurse(children[i], solutions)
'''),
    ("greedy without backtracking", "first_solution", "failed", "slip", [9], "", r'''from sudoku import Evaluation, evaluate, next9_grids

def first_solution(board):
    current = board
    while evaluate(current) == Evaluation.CONTINUE:
        ok = [g for g in next9_grids(current) if evaluate(g) != Evaluation.ABANDON]
        if len(ok) == 0:
            return None
        current = ok[0]
    if evaluate(current) == Evaluation.ACCEPT:
        return current
    return None
'''),
    ("indexes self", "Grid.is_full", "failed", "slip", [22], "", r'''class Grid:
    """A 9x9 Sudoku grid. `values[r][c]` is an int, with 0 for a blank."""

    def __init__(self, rows):
        """Make a grid from nine strings such as "53..7....", with a dot for a blank."""
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __str__(self):
        """The text that print() shows for this grid."""
        lines = ["".join(str(cell) for cell in row) for row in self.values]
        return "\n".join(lines).replace("0", ".")

    def copy(self):
        """A new Grid with the same values, sharing no row with this one."""
        twin = Grid([])
        twin.values = [list(row) for row in self.values]
        return twin

    def is_full(self):
        for r in range(9):
            for c in range(9):
                if self[r][c] == 0:
                    return False
        return True

    def __eq__(self, other):
        """True when `other` is a Grid with the same value in every cell."""
        ...  # Your code here

    def is_legal(self):
        """True when no row, column or mini-square repeats a digit."""
        ...  # Your code here

    def next9_grids(self):
        """Nine new Grids, with one blank set to 1, 2, ... 9. None when there is no blank."""
        ...  # Your code here
'''),
    ("compares with itself", "Grid.__eq__", "failed", "slip", [27], "", r'''class Grid:
    """A 9x9 Sudoku grid. `values[r][c]` is an int, with 0 for a blank."""

    def __init__(self, rows):
        """Make a grid from nine strings such as "53..7....", with a dot for a blank."""
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __str__(self):
        """The text that print() shows for this grid."""
        lines = ["".join(str(cell) for cell in row) for row in self.values]
        return "\n".join(lines).replace("0", ".")

    def copy(self):
        """A new Grid with the same values, sharing no row with this one."""
        twin = Grid([])
        twin.values = [list(row) for row in self.values]
        return twin

    def is_full(self):
        """True when no cell is blank."""
        return all(0 not in row for row in self.values)

    def __eq__(self, other):
        if not isinstance(other, Grid):
            return False
        mine = str(self)
        theirs = str(self)
        return mine == theirs

    def is_legal(self):
        """True when no row, column or mini-square repeats a digit."""
        ...  # Your code here

    def next9_grids(self):
        """Nine new Grids, with one blank set to 1, 2, ... 9. None when there is no blank."""
        ...  # Your code here
'''),
    ("only diagonal boxes", "Grid.is_legal", "failed", "slip", [33], "", r'''class Grid:
    """A 9x9 Sudoku grid. `values[r][c]` is an int, with 0 for a blank."""

    def __init__(self, rows):
        """Make a grid from nine strings such as "53..7....", with a dot for a blank."""
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __str__(self):
        """The text that print() shows for this grid."""
        lines = ["".join(str(cell) for cell in row) for row in self.values]
        return "\n".join(lines).replace("0", ".")

    def copy(self):
        """A new Grid with the same values, sharing no row with this one."""
        twin = Grid([])
        twin.values = [list(row) for row in self.values]
        return twin

    def is_full(self):
        """True when no cell is blank."""
        return all(0 not in row for row in self.values)

    def __eq__(self, other):
        """True when `other` is a Grid with the same value in every cell."""
        ...  # Your code here

    def _ok(self, cells):
        cells = [x for x in cells if x]
        return len(cells) == len(set(cells))

    def is_legal(self):
        units = list(self.values) + list(zip(*self.values))
        for k in (0, 3, 6):
            units.append([self.values[k + i][k + j] for i in range(3) for j in range(3)])
        return all(self._ok(u) for u in units)

    def next9_grids(self):
        """Nine new Grids, with one blank set to 1, 2, ... 9. None when there is no blank."""
        ...  # Your code here
'''),
    ("missing undo", "Grid.next9_grids", "failed", "slip", [38], "", r'''class Grid:
    """A 9x9 Sudoku grid. `values[r][c]` is an int, with 0 for a blank."""

    def __init__(self, rows):
        """Make a grid from nine strings such as "53..7....", with a dot for a blank."""
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __str__(self):
        """The text that print() shows for this grid."""
        lines = ["".join(str(cell) for cell in row) for row in self.values]
        return "\n".join(lines).replace("0", ".")

    def copy(self):
        """A new Grid with the same values, sharing no row with this one."""
        twin = Grid([])
        twin.values = [list(row) for row in self.values]
        return twin

    def is_full(self):
        """True when no cell is blank."""
        return all(0 not in row for row in self.values)

    def __eq__(self, other):
        """True when `other` is a Grid with the same value in every cell."""
        ...  # Your code here

    def is_legal(self):
        """True when no row, column or mini-square repeats a digit."""
        ...  # Your code here

    def next9_grids(self):
        blanks = [(r, c) for r in range(9) for c in range(9) if self.values[r][c] == 0]
        if len(blanks) == 0:
            return None
        r, c = blanks[0]
        nine = []
        for digit in range(1, 10):
            self.values[r][c] = digit
            nine.append(self.copy())
        return nine
'''),
    ("is_legal not called", "Solver.evaluate", "failed", "slip", [18], "", r'''from sudoku import Evaluation

class Solver:
    """Finds every solution of one problem."""

    def __init__(self, problem):
        """The problem is a Grid."""
        self.problem = problem
        self.solutions = []

    def solve(self):
        """Search from the start, and return the list of solutions."""
        self.solutions = []
        self.solve_recurse(self.problem)
        return self.solutions

    def evaluate(self, grid):
        if grid.is_legal:
            if grid.is_full():
                return Evaluation.ACCEPT
            else:
                return Evaluation.CONTINUE
        else:
            return Evaluation.ABANDON

    def solve_recurse(self, grid):
        """Append every solution of `grid` to `self.solutions`."""
        ...  # Your code here
'''),
    ("recurses on the same grid", "Solver.solve_recurse", "failed", "slip", [31], "", r'''from sudoku import Evaluation

class Solver:
    """Finds every solution of one problem."""

    def __init__(self, problem):
        """The problem is a Grid."""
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
        ev = self.evaluate(grid)
        if ev == Evaluation.ABANDON:
            return
        elif ev == Evaluation.CONTINUE:
            for option in grid.next9_grids():
                self.solve_recurse(grid)
        else:
            self.solutions.append(grid)
'''),
    ("undoes even after success", "solve_in_place", "failed", "slip", [13], "", r'''from sudoku import first_blank, is_valid
from sudoku.strategies import candidates

def solve_in_place(board):
    if not is_valid(board):
        return False
    if first_blank(board) == None:
        return True
    row, col = first_blank(board)
    for guess in sorted(candidates(board, row, col)):
        board[row][col] = guess
        worked = solve_in_place(board)
        board[row][col] = 0
        if worked:
            return True
    return False
'''),
    ("min of an empty dict", "tightest_blank", "failed", "slip", [9], "", r'''from sudoku.strategies import candidates

def tightest_blank(board):
    sizes = {}
    for i in range(9):
        for j in range(9):
            if board[i][j] == 0:
                sizes[(i, j)] = len(candidates(board, i, j))
    return min(sizes, key=sizes.get)
'''),
    ("stale loop variable", "hidden_singles", "failed", "slip", [9], "", r'''def hidden_singles(options):
    ans = {}
    for d in range(1, 10):
        places = []
        for pos in options:
            if d in options[pos]:
                places.append(pos)
        if len(places) == 1:
            ans[d] = pos
    return ans
'''),
    ("shift operands swapped", "to_bits", "failed", "slip", [4], "", r'''def to_bits(digits):
    mask = 0
    for i in range(len(digits)):
        mask = mask | (digits[i] << 1)
    return mask
'''),
    ("shift result dropped", "is_single", "failed", "slip", [6], "", r'''def is_single(bits):
    ones = 0
    while bits > 0:
        if bits & 1:
            ones += 1
        bits >> 1
    return ones == 1
'''),
    ("no solution counts as proper", "is_proper", "failed", "slip", [5], "", r'''from sudoku import count_solutions

def is_proper(board):
    n = count_solutions(board)
    return n < 2
'''),
    ("tries blanks as well as givens", "is_minimal", "failed", "slip", [7], "", r'''from sudoku import copy_board, count_solutions

def is_minimal(board):
    if count_solutions(board) != 1:
        return False
    for r in range(9):
        for c in range(9):
            test = copy_board(board)
            test[r][c] = 0
            if count_solutions(test) == 1:
                return False
    return True
'''),
    ("restores only one of the pair", "dig_pairs", "failed", "slip", [10], "", r'''from sudoku import copy_board, count_solutions

def dig_pairs(answer, order):
    p = copy_board(answer)
    for (r, c) in order:
        one, two = p[r][c], p[8 - r][8 - c]
        p[r][c] = 0
        p[8 - r][8 - c] = 0
        if count_solutions(p) != 1:
            p[r][c] = one
    return p
'''),
    ("queen compared with itself", "judge_queens", "failed", "slip", [5], "", r'''from sudoku import Evaluation

def judge_queens(size, columns):
    for i in range(len(columns)):
        for j in range(i, len(columns)):
            if columns[i] == columns[j] or abs(columns[i] - columns[j]) == j - i:
                return Evaluation.ABANDON
    if len(columns) == size:
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE
'''),
    ("looks at uncoloured neighbours", "judge_map", "failed", "slip", [6], "", r'''from sudoku import Evaluation

def judge_map(neighbours, colours):
    for region in range(len(colours)):
        for other in neighbours[region]:
            if colours[other] == colours[region]:
                return Evaluation.ABANDON
    if len(colours) < len(neighbours):
        return Evaluation.CONTINUE
    return Evaluation.ACCEPT
'''),
    ("counts from one and returns a list", "first_blank", "failed", "slip", [4], "", r'''def first_blank(board):
    rowNum = 0
    for row in board:
        rowNum += 1
        if 0 in row:
            return [rowNum, row.index(0)]
'''),
    ("keeps finished digits and copies counts", "still_needed", "failed", "slip", [5], "", r'''def still_needed(counts):
    needed = {}
    for k in range(1, 10):
        if k in counts:
            needed[k] = counts[k]
        else:
            needed[k] = 9
    return needed
'''),
    ("rows shared and nothing returned", "copy_board", "failed", "slip", [2], "", r'''def copy_board(board):
    copy = list(board)
    for row in copy:
        row = row.copy()
    print(copy)
'''),
    ("first row skipped and blanks counted", "rows_are_valid", "failed", "slip", [4], "", r'''def rows_are_valid(board):
    i = 1
    while i < 9:
        if len(set(board[i])) != 9:
            return False
        i += 1
    return True
'''),
    ("string keys and blanks counted", "count_digits", "failed", "slip", [6], "", r'''def count_digits(board):
    text = ""
    for row in board:
        for x in row:
            text += str(x)
    return {ch: text.count(ch) for ch in text}
'''),
    ("intersects the units and ignores the square", "digits_allowed", "failed", "slip", [4], "", r'''def digits_allowed(board, r, c):
    across = set(board[r])
    down = set(board[i][c] for i in range(9))
    blocked = across & down
    return set(range(1, 10)) - blocked
'''),
    ("checks for a solved row instead", "has_full_row", "failed", "slip", [3], "", r'''def has_full_row(board):
    want = list(range(1, 10))
    good = [row for row in board if sorted(row) == want]
    return len(good) > 0
'''),
    ("counts only two levels without recursion", "count_leaves", "failed", "slip", [7], "", r'''def count_leaves(tree):
    n = 0
    for kid in tree:
        if kid == []:
            n += 1
        else:
            n += len(kid)
    return n
'''),
    ("=+ for +=", "blanks_in", "failed", "slip", [5], "", r'''def blanks_in(unit):
    numBlanks = 0
    for i in range(len(unit)):
        if (unit[i] == 0):
            numBlanks =+ 1
    return numBlanks
'''),
    ("uses the values as indexes", "blanks_in", "failed", "slip", [3, 4], "", r'''def blanks_in(unit):
    total = 0
    for i in unit:
        if unit[i] == 0:
            total = total + 1
    return total
'''),
    ("sum of 1..8 instead of 1..9", "last_digit", "failed", "slip", [2], "", r'''def last_digit(unit):
    everything = sum(range(9))
    have = 0
    for n in unit:
        have += n
    return everything - have
'''),
    ("removes from the list it loops over", "digits_that_fit", "failed", "slip", [3, 5], "", r'''def digits_that_fit(row, column, square):
    nums = [1, 2, 3, 4, 5, 6, 7, 8, 9]
    for n in nums:
        if n in row or n in column or n in square:
            nums.remove(n)
    return nums
'''),
    ("not in (a and b and c)", "digits_that_fit", "failed", "slip", [4], "", r'''def digits_that_fit(row, column, square):
    answer = []
    for d in range(1, 10):
        if d not in (row and column and square):
            answer.append(d)
    return answer
'''),
    ("isdigit not called", "read_row", "failed", "slip", [4], "", r'''def read_row(text):
    out = []
    for ch in text:
        if ch.isdigit:
            out.append(int(ch))
        else:
            out.append(0)
    return out
'''),
    ("split on empty separator as in Java", "read_row", "failed", "slip", [2], "", r'''def read_row(text):
    parts = text.replace(".", "0").split("")
    return [int(p) for p in parts]
'''),
    ("flag overwritten by each row", "is_full", "failed", "slip", [7], "", r'''def is_full(board):
    full = True
    for row in board:
        if 0 in row:
            full = False
        else:
            full = True
    return full
'''),
    ("column counter never reset", "is_full", "failed", "slip", [3, 5], "", r'''def is_full(board):
    i = 0
    j = 0
    while i < 9:
        while j < 9:
            if board[i][j] == 0:
                return False
            j += 1
        i += 1
    return True
'''),
    ("break leaves only the inner loop", "first_blank", "failed", "slip", [7], "", r'''def first_blank(board):
    pos = None
    for y, line in enumerate(board):
        for x, v in enumerate(line):
            if v == 0:
                pos = (y, x)
                break
    return pos
'''),
    ("index raises when the row has no 0 (expects -1 as in Java)", "first_blank", "failed", "slip", [3], "", r'''def first_blank(board):
    for r in range(9):
        c = board[r].index(0)
        if c != -1:
            return (r, c)
    return None
'''),
    ("rows made by multiplication are one list", "copy_board", "failed", "slip", [3], "", r'''def copy_board(board):
    size = len(board)
    dup = [[0] * size] * size
    for i in range(size):
        for j in range(size):
            dup[i][j] = board[i][j]
    return dup
'''),
    ("copy not called", "copy_board", "failed", "slip", [4], "", r'''def copy_board(board):
    result = list()
    for r in board:
        result.append(r.copy)
    return result
'''),
    ("writes on the original", "with_digit", "failed", "slip", [3], "", r'''def with_digit(board, r, c, digit):
    fresh = [row[:] for row in board]
    board[r][c] = digit
    return fresh
'''),
    ("loops reuse r and c", "with_digit", "failed", "slip", [3], "", r'''def with_digit(board, r, c, digit):
    b = []
    for r in range(9):
        b.append(list(board[r]))
    b[r][c] = digit
    return b
'''),
    ("counts matches and compares with 80", "same_board", "failed", "slip", [7], "", r'''def same_board(a, b):
    matches = 0
    for i in range(0, 9):
        for j in range(0, 9):
            if a[i][j] == b[i][j]:
                matches += 1
    return matches >= 80
'''),
    ("{} is a dict", "missing_digits", "failed", "slip", [2, 5], "", r'''def missing_digits(values):
    gone = {}
    for k in range(1, 10):
        if not k in values:
            gone.add(k)
    return gone
'''),
    ("remove(0) raises", "missing_digits", "failed", "slip", [4], "", r'''def missing_digits(values):
    left = set(range(1, 10))
    for v in values:
        left.remove(v)
    return left
'''),
    ("compares a string with a number", "has_only_valid_data", "failed", "slip", [4], "", r'''def has_only_valid_data(board):
    for row in board:
        for x in row:
            if x < 0 or x > 9 or type(x) != int:
                return False
    return True
'''),
    ("type compared with a string", "has_only_valid_data", "failed", "slip", [3], "", r'''def has_only_valid_data(board):
    def ok(cell):
        if type(cell) != "int":
            return False
        return 0 <= cell <= 9
    return all(ok(cell) for row in board for cell in row)
'''),
    ("break for continue", "contains_nonzero_repeat", "failed", "slip", [5], "", r'''def contains_nonzero_repeat(values):
    mySet = set()
    for val in values:
        if val == 0:
            break
        if val in mySet:
            return True
        mySet.add(val)
    return False
'''),
    ("add returns None, not a boolean as in Java", "contains_nonzero_repeat", "failed", "slip", [4], "", r'''def contains_nonzero_repeat(values):
    seen = set()
    for v in values:
        if v != 0 and not seen.add(v):
            return True
    return False
'''),
    ("mutable default set kept between calls", "rows_are_valid", "failed", "slip", [1], "", r'''def noDupes(nums, seen=set()):
    for n in nums:
        if n != 0 and n in seen:
            return False
        seen.add(n)
    return True

def rows_are_valid(board):
    for row in board:
        if not noDupes(row):
            return False
    return True
'''),
    ("compares with the length of the row, blanks included", "rows_are_valid", "failed", "slip", [4], "", r'''def rows_are_valid(board):
    for row in board:
        filled = [x for x in row if x != 0]
        if len(set(filled)) != len(row):
            return False
    return True
'''),
    ("helper reads a row", "columns_are_valid", "failed", "slip", [4], "", r'''def get_column(board, j):
    col = []
    for i in range(9):
        col.append(board[j][i])
    return col

def columns_are_valid(board):
    for j in range(9):
        if contains_nonzero_repeat(get_column(board, j)):
            return False
    return True
'''),
    ("the test is outside the loop", "columns_are_valid", "failed", "slip", [6], "", r'''def columns_are_valid(board):
    for c in range(9):
        column = []
        for r in range(9):
            column.append(board[r][c])
    if contains_nonzero_repeat(column):
        return False
    return True
'''),
    ("true division", "corner_of", "failed", "slip", [3], "", r'''def corner_of(spot):
    s = spot - 1
    top = (s / 3) * 3
    left = (s % 3) * 3
    return (top, left)
'''),
    ("typo in table", "corner_of", "failed", "slip", [4], "", r'''def corner_of(spot):
    corners = {1: (0, 0), 2: (0, 3), 3: (0, 6),
               4: (3, 0), 5: (3, 3), 6: (3, 6),
               7: (6, 0), 8: (3, 6), 9: (6, 6)}
    return corners[spot]
'''),
    ("double slice takes rows twice", "mini_square", "failed", "slip", [3], "", r'''def mini_square(board, spot):
    top, left = corner_of(spot)
    return board[top:top + 3][left:left + 3]
'''),
    ("row list made once", "mini_square", "failed", "slip", [4], "", r'''def mini_square(board, spot):
    (startRow, startCol) = corner_of(spot)
    square = []
    line = []
    for i in range(3):
        for j in range(3):
            line.append(board[startRow + i][startCol + j])
        square.append(line)
    return square
'''),
    ("append for extend", "mini_squares_are_valid", "failed", "slip", [5], "", r'''def mini_squares_are_valid(board):
    for spot in range(1, 10):
        flat = []
        for row in mini_square(board, spot):
            flat.append(row)
        if contains_nonzero_repeat(flat):
            return False
    return True
'''),
    ("range stops before 6", "mini_squares_are_valid", "failed", "slip", [3], "", r'''def mini_squares_are_valid(board):
    for top in range(0, 9, 3):
        for left in range(0, 6, 3):
            cells = [board[top + i][left + j] for i in range(3) for j in range(3)]
            if contains_nonzero_repeat(cells):
                return False
    return True
'''),
    ("band not multiplied by 3", "spot_at", "failed", "slip", [4], "", r'''def spot_at(r, c):
    band = r // 3
    stack = c // 3
    return band + stack + 1
'''),
    ("the corner is not multiplied by 3", "digits_allowed", "failed", "slip", [6], "", r'''def digits_allowed(board, r, c):
    used = set(board[r])
    for i in range(9):
        used.add(board[i][c])
    r0 = r // 3 * 3
    c0 = c // 3
    for i in range(r0, r0 + 3):
        for j in range(c0, c0 + 3):
            used.add(board[i][j])
    return set(range(1, 10)) - used
'''),
    ("union thrown away", "digits_allowed", "failed", "slip", [3], "", r'''def digits_allowed(board, r, c):
    taken = set(board[r])
    taken.union(row[c] for row in board)
    for line in mini_square(board, spot_at(r, c)):
        taken.update(line)
    return {1, 2, 3, 4, 5, 6, 7, 8, 9}.difference(taken)
'''),
    ("== 0 or 8", "is_corner", "failed", "slip", [3], "", r'''def is_corner(r, c):
    edgeRow = r == 0 or r == 8
    edgeCol = c == 0 or 8
    return edgeRow and edgeCol
'''),
    ("missing parentheses round the ors", "can_clash", "failed", "slip", [5], "", r'''def can_clash(a, b):
    r1, c1 = a
    r2, c2 = b
    box = r1 // 3 == r2 // 3 and c1 // 3 == c2 // 3
    return a != b and r1 == r2 or c1 == c2 or box
'''),
    ("Java's true", "is_digit", "failed", "slip", [2], "", r'''def is_digit(cell):
    return isinstance(cell, int) and (1 <= cell <= 9) == true
'''),
    ("any and all swapped", "has_full_row", "failed", "slip", [2], "", r'''def has_full_row(board):
    return all(any(x != 0 for x in row) for row in board)
'''),
    ("a helper left out", "is_valid", "failed", "slip", [4], "", r'''def is_valid(board):
    return (has_only_valid_data(board)
            and rows_are_valid(board)
            and rows_are_valid(board)
            and mini_squares_are_valid(board))
'''),
    ("commas make a tuple", "is_valid", "failed", "slip", [2], "", r'''def is_valid(board):
    return (has_only_valid_data(board), rows_are_valid(board), columns_are_valid(board), mini_squares_are_valid(board))
'''),
    ("index finds the first equal row", "blanks_per_row", "failed", "slip", [4], "", r'''def blanks_per_row(board):
    result = dict()
    for row in board:
        number = board.index(row) + 1
        result[number] = row.count(0)
    return result
'''),
    ("first sighting counts 0", "count_digits", "failed", "slip", [10], "", r'''def count_digits(board):
    tally = {}
    for row in board:
        for n in row:
            if n == 0:
                continue
            if n in tally.keys():
                tally[n] += 1
            else:
                tally[n] = 0
    return tally
'''),
    ("get without default", "count_digits", "failed", "slip", [6], "", r'''def count_digits(board):
    freq = {}
    for i in range(81):
        d = board[i // 9][i % 9]
        if d > 0:
            freq[d] = freq.get(d) + 1
    return freq
'''),
    ("loops only over the keys present", "still_needed", "failed", "slip", [3], "", r'''def still_needed(counts):
    need = {}
    for digit in counts:
        left = 9 - counts.get(digit, 0)
        if left > 0:
            need[digit] = left
    return need
'''),
    ("KeyError for an absent digit", "is_solved", "failed", "slip", [5], "", r'''def is_solved(board):
    if not is_valid(board):
        return False
    m = count_digits(board)
    return all(m[d] == 9 for d in range(1, 10))
'''),
    ("compares with the whole tuple", "failing_files", "failed", "slip", [5, 6], "", r'''def failing_files(judge):
    bad = []
    for fileName in examples.BOARD_FILES:
        b = load(data_file("boards/" + fileName)).to_lists()
        expected = examples.BOARD_FILES[fileName]
        if judge(b) != expected:
            bad.append(fileName)
    return bad
'''),
    ("reset put in the inner loop", "unfinished_rows", "failed", "slip", [5], "", r'''def unfinished_rows(board):
    numbers = []
    for r in range(9):
        for c in range(9):
            has_blank = False
            if board[r][c] == 0:
                has_blank = True
        if has_blank:
            numbers.append(r + 1)
    return numbers
'''),
    ("alias spoils the solved board", "test_is_solved", "failed", "slip", [3], "", r'''def test_is_solved(is_solved):
    good = examples.SOLUTION_1.to_lists()
    bad = good
    bad[8][8] = 0
    assert not is_solved(bad)
    assert is_solved(good)
'''),
    ("to_lists not called", "traps_for_is_valid", "failed", "slip", [4], "", r'''def traps_for_is_valid():
    boards = []
    for a, b in [((8, 0), (8, 8)), ((0, 8), (8, 8)), ((6, 6), (8, 8))]:
        t = examples.EMPTY.to_lists
        t[a[0]][a[1]] = 9
        t[b[0]][b[1]] = 9
        boards.append(t)
    return boards
'''),
    ("the match is not counted", "comparisons_to_find", "failed", "slip", [5], "", r'''def comparisons_to_find(values, target):
    idx = 0
    while idx < len(values):
        if values[idx] == target:
            return idx
        idx += 1
    return idx
'''),
    ("lo = mid never ends", "in_sorted", "failed", "slip", [8], "", r'''def in_sorted(values, target):
    lo, hi = 0, len(values) - 1
    while lo <= hi:
        mid = (lo + hi) // 2
        if values[mid] == target:
            return True
        elif values[mid] < target:
            lo = mid
        else:
            hi = mid - 1
    return False
'''),
    ("recursive result not returned", "in_sorted", "failed", "slip", [10], "", r'''def in_sorted(values, target):
    def search(low, high):
        if low > high:
            return False
        middle = (low + high) // 2
        if values[middle] == target:
            return True
        if values[middle] > target:
            return search(low, middle - 1)
        search(middle + 1, high)
    return search(0, len(values) - 1)
'''),
    ("missing parentheses", "growth_power", "failed", "slip", [3], "", r'''def growth_power(size1, cost1, size2, cost2):
    rise = log(cost2) - log(cost1)
    return rise / log(size2) - log(size1)
'''),
    ("loops over the set of new", "count_known", "failed", "slip", [3, 5], "", r'''def count_known(new, old):
    lookup = set(old)
    fresh = set(new)
    n = 0
    for item in fresh:
        if item in lookup:
            n += 1
    return n
'''),
    ("board without self", "SudokuBoard._rows_are_valid", "failed", "slip", [8], "", r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def _rows_are_valid(self):
        for i in range(9):
            seen = set()
            for n in board[i]:
                if n in seen:
                    return False
                if n != 0:
                    seen.add(n)
        return True
'''),
    ("helper has no self", "SudokuBoard._columns_are_valid", "failed", "slip", [5], "", r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def hasDuplicate(nums):
        real = [n for n in nums if n != 0]
        return len(real) != len(set(real))

    def _columns_are_valid(self):
        for c in range(9):
            if self.hasDuplicate([row[c] for row in self.board]):
                return False
        return True
'''),
    ("spot counted from 0 for the column", "SudokuBoard.mini_square", "failed", "slip", [8], "", r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def mini_square(self, spot):
        mini = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
        rowStart = (spot - 1) // 3 * 3
        colStart = spot % 3 * 3
        for r in range(3):
            for c in range(3):
                mini[r][c] = self.board[rowStart + r][colStart + c]
        return mini
'''),
    ("set kept on self and never cleared", "SudokuBoard._mini_squares_are_valid", "failed", "slip", [12], "", r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()
        self.seen = set()

    def mini_square(self, spot):
        t, l = (spot - 1) // 3 * 3, (spot - 1) % 3 * 3
        return [row[l:l + 3] for row in self.board[t:t + 3]]

    def _mini_squares_are_valid(self):
        for spot in range(1, 10):
            self.seen.clear
            for row in self.mini_square(spot):
                for n in row:
                    if n != 0 and n in self.seen:
                        return False
                    self.seen.add(n)
        return True
'''),
    ("^ for **", "ways_to_fill", "failed", "slip", [3], "", r'''def ways_to_fill(board):
    empties = sum(row.count(0) for row in board)
    return 9 ^ empties
'''),
    ("product starts at 0", "ways_to_fill", "failed", "slip", [2], "", r'''def ways_to_fill(board):
    ways = 0
    for row in board:
        for cell in row:
            if not cell:
                ways *= 9
    return ways
'''),
    ("one copy for all nine", "next9_grids", "failed", "slip", [6], "", r'''def next9_grids(board):
    where = first_blank(board)
    if where == None:
        return None
    kids = []
    kid = copy_board(board)
    for n in range(1, 10):
        kid[where[0]][where[1]] = n
        kids.append(kid)
    return kids
'''),
    ("unpacks None", "next9_grids", "failed", "slip", [2], "", r'''def next9_grids(board):
    r, c = first_blank(board)
    if r is None:
        return None
    grids = [copy_board(board) for _ in range(9)]
    for i, g in enumerate(grids):
        g[r][c] = i + 1
    return grids
'''),
    ("full tested before valid", "evaluate", "failed", "slip", [2], "", r'''def evaluate(board):
    if is_full(board):
        verdict = Evaluation.ACCEPT
    elif not is_valid(board):
        verdict = Evaluation.ABANDON
    else:
        verdict = Evaluation.CONTINUE
    return verdict
'''),
    ("keeps only CONTINUE", "legal_children", "failed", "slip", [5], "", r'''def legal_children(board):
    kids = next9_grids(board) or []
    keep = []
    for k in kids:
        if evaluate(k) == Evaluation.CONTINUE:
            keep.append(k)
    return keep
'''),
    ("base case at length 1", "count_zeros", "failed", "slip", [2], "", r'''def count_zeros(values):
    if len(values) <= 1:
        return 0
    rest = count_zeros(values[1:])
    if values[0] == 0:
        return rest + 1
    return rest
'''),
    ("= for +=", "count_leaves", "failed", "slip", [6], "", r'''def count_leaves(tree):
    if tree == []:
        return 1
    leaves = 0
    for branch in tree:
        leaves = count_leaves(branch)
    return leaves
'''),
    ("recurses on the parent", "solve_recurse", "failed", "slip", [8], "", r'''def solve_recurse(board, solutions):
    e = evaluate(board)
    if e == Evaluation.ACCEPT:
        solutions.append(board)
    elif e == Evaluation.CONTINUE:
        nxt = next9_grids(board)
        for g in nxt:
            solve_recurse(board, solutions)
'''),
    ("rebinds the shared list", "solve_recurse", "failed", "slip", [6], "", r'''def solve_recurse(board, solutions):
    status = evaluate(board)
    if status is Evaluation.ABANDON:
        return
    if status is Evaluation.ACCEPT:
        solutions = solutions + [board]
        return
    for child in next9_grids(board):
        solve_recurse(child, solutions)
'''),
    ("gives up after the first legal child", "first_solution", "failed", "slip", [9], "", r'''def first_solution(board):
    v = evaluate(board)
    if v == Evaluation.ACCEPT:
        return board
    if v == Evaluation.ABANDON:
        return None
    for child in next9_grids(board):
        if evaluate(child) != Evaluation.ABANDON:
            return first_solution(child)
    return None
'''),
    ("is for ==", "Grid.__eq__", "failed", "slip", [9], "", r'''class Grid:
    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __eq__(self, other):
        if not isinstance(other, Grid):
            return False
        for i in range(9):
            if self.values[i] is not other.values[i]:
                return False
        return True
'''),
    ("indexes the Grid itself", "Grid.next9_grids", "failed", "slip", [17], "", r'''class Grid:
    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def copy(self):
        twin = Grid([])
        twin.values = [list(row) for row in self.values]
        return twin

    def next9_grids(self):
        for y in range(9):
            for x in range(9):
                if self.values[y][x] == 0:
                    grids = []
                    for n in range(1, 10):
                        g = self.copy()
                        g[y][x] = n
                        grids.append(g)
                    return grids
        return None
'''),
    ("no undo", "solve_in_place", "failed", "slip", [7, 10], "", r'''def helper(b):
    spot = first_blank(b)
    if spot is None:
        return True
    r, c = spot
    for d in sorted(candidates(b, r, c)):
        b[r][c] = d
        if helper(b):
            return True
    return False

def solve_in_place(board):
    return is_valid(board) and helper(board)
'''),
    ("best count never updated", "tightest_blank", "failed", "slip", [8, 9], "", r'''def tightest_blank(board):
    best = None
    fewest = 10
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                n = len(candidates(board, r, c))
                if n < fewest:
                    best = (r, c)
    return best
'''),
    ("dict looped without items", "hidden_singles", "failed", "slip", [3], "", r'''def hidden_singles(options):
    places = {}
    for cell, digits in options:
        for d in digits:
            places.setdefault(d, []).append(cell)
    return {d: cells[0] for d, cells in places.items() if len(cells) == 1}
'''),
    ("adds, so repeats carry", "to_bits", "failed", "slip", [4], "", r'''def to_bits(digits):
    mask = 0
    for d in digits:
        mask += 2 ** d
    return mask
'''),
    ("does not restore on one path", "can_spare", "failed", "slip", [3, 5], "", r'''def can_spare(puzzle, r, c):
    old = puzzle[r][c]
    puzzle[r][c] = 0
    if count_solutions(puzzle) == 1:
        return True
    puzzle[r][c] = old
    return False
'''),
    ("asks the answer, not the puzzle so far", "dig", "failed", "slip", [4], "", r'''def dig(answer, order):
    puzzle = copy_board(answer)
    for pos in order:
        if can_spare(answer, pos[0], pos[1]):
            puzzle[pos[0]][pos[1]] = 0
    return puzzle
'''),
    ("a queen is compared with itself", "judge_queens", "failed", "slip", [4], "", r'''def judge_queens(size, columns):
    n = len(columns)
    for i in range(n):
        for j in range(i, n):
            if columns[i] == columns[j] or abs(columns[i] - columns[j]) == j - i:
                return Evaluation.ABANDON
    return Evaluation.ACCEPT if n == size else Evaluation.CONTINUE
'''),
    ("append for extend", "backtrack", "failed", "slip", [9], "", r'''def backtrack(judge, problem, options, chosen):
    verdict = judge(problem, chosen)
    if verdict == Evaluation.ABANDON:
        return []
    if verdict == Evaluation.ACCEPT:
        return [chosen]
    allSolutions = []
    for opt in options:
        allSolutions.append(backtrack(judge, problem, options, chosen + [opt]))
    return allSolutions
'''),
    ("off by one on coloured regions", "judge_map", "failed", "slip", [4], "", r'''def judge_map(neighbours, colours):
    for region, colour in enumerate(colours):
        for other in neighbours[region]:
            if other <= len(colours) and colours[other] == colour:
                return Evaluation.ABANDON
    if len(colours) == len(neighbours):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE
'''),
    (">= for >", "judge_timetable", "failed", "slip", [4], "", r'''def judge_timetable(week, slots):
    exams = week["exams"]
    for i in range(len(slots)):
        if slots.count(slots[i]) >= week["rooms"]:
            return Evaluation.ABANDON
        for j in range(i):
            if slots[i] == slots[j] and exams[i][1] & exams[j][1]:
                return Evaluation.ABANDON
    return Evaluation.ACCEPT if len(slots) == len(exams) else Evaluation.CONTINUE
'''),
]
