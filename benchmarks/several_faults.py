"""Made-up answers with several faults or with logic missing, and model-labelled faulty lines.

They are in the form of wrong_answers.py. A model wrote them from the lessons alone, after the
feedback was built.
"""
CASES = [
    ('starts at index 1 and sets the count instead of adding', 'blanks_in', 'failed', 'several', [3, 5],
     'The loop skips the first cell, and =+ stores 1 instead of adding 1.',
     r'''def blanks_in(unit):
    n = 0
    for i in range(1, len(unit)):
        if unit[i] == 0:
            n =+ 1
    return n
'''),
    ('measures from the first blank to the end', 'blanks_in', 'failed', 'missing', [4, 5],
     'It assumes that all cells after the first blank are blank too.',
     r'''def blanks_in(unit):
    if 0 not in unit:
        return 0
    start = unit.index(0)
    return len(unit) - start
'''),
    ('never tries 9 and returns a list', 'last_digit', 'failed', 'several', [3, 4],
     'The range stops at 8, and the list of digits is returned instead of the digit.',
     r'''def last_digit(unit):
    """The digit that belongs in the unit's only blank."""
    left = [d for d in range(1, 9) if d not in unit]
    return left
'''),
    ('looks only for a gap between sorted neighbours', 'last_digit', 'failed', 'missing', [3, 4, 5],
     'A missing 9 leaves no gap, and nothing handles that case.',
     r'''def last_digit(unit):
    nums = sorted(unit)
    for i in range(len(nums) - 1):
        if nums[i + 1] - nums[i] == 2:
            return nums[i] + 1
'''),
    ('or before the square, and digits 0 to 8', 'digits_that_fit', 'failed', 'several', [3, 4],
     'The range leaves out 9, and the square test is joined with or.',
     r'''def digits_that_fit(row, column, square):
    fits = []
    for num in range(9):
        if num not in row and num not in column or num not in square:
            fits.append(num)
    return fits
'''),
    ('gathers what each unit lacks', 'digits_that_fit', 'failed', 'missing', [3, 5, 6],
     'It collects digits missing from any one unit and never asks that they be missing from all three.',
     r'''def digits_that_fit(row, column, square):
    answer = []
    for unit in (row, column, square):
        for d in range(1, 10):
            if d not in unit and d not in answer:
                answer.append(d)
    answer.sort()
    return answer
'''),
    ('replace result thrown away and characters kept', 'read_row', 'failed', 'several', [2, 5],
     'The result of replace is not stored, and the characters are never made ints.',
     r'''def read_row(text):
    text.replace(".", "0")
    row = []
    for ch in text:
        row.append(ch)
    return row
'''),
    ('goes through one big number', 'read_row', 'failed', 'missing', [2, 4, 7],
     'Turning the whole row into one int loses the blanks at the start.',
     r'''def read_row(text):
    number = int(text.replace(".", "0"))
    cells = []
    while number > 0:
        cells.insert(0, number % 10)
        number = number // 10
    return cells
'''),
    ('compares with a string and returns after the first row', 'is_full', 'failed', 'several', [4, 6],
     'Cells are compared with "0", and return True is inside the row loop.',
     r'''def is_full(board):
    for row in board:
        for cell in row:
            if cell == "0":
                return False
        return True
'''),
    ('judges fullness by the total', 'is_full', 'failed', 'missing', [5, 6],
     'A sum of 405 is not the same as having no blank when the board breaks rules.',
     r'''def is_full(board):
    # every row adds up to 45
    total = 0
    for row in board:
        total += sum(row)
    return total == 405
'''),
    ('column first and counted from 1', 'first_blank', 'failed', 'several', [2, 3, 5],
     'The loops go down the columns, and the position is counted from 1.',
     r'''def first_blank(board):
    for c in range(9):
        for r in range(9):
            if board[r][c] == 0:
                return (r + 1, c + 1)
    return None
'''),
    ('break leaves only the inner loop', 'first_blank', 'failed', 'missing', [3, 5, 6, 7],
     'Nothing stops the outer loop, so later rows overwrite the position.',
     r'''def first_blank(board):
    found = None
    for r, row in enumerate(board):
        for c, value in enumerate(row):
            if value == 0:
                found = (r, c)
                break
    return found
'''),
    ('one row repeated and indexes swapped', 'copy_board', 'failed', 'several', [2, 5],
     'All nine rows are one list, and the cells are read transposed.',
     r'''def copy_board(board):
    new = [[0] * 9] * 9
    for i in range(9):
        for j in range(9):
            new[i][j] = board[j][i]
    return new
'''),
    ('new outer list with the old rows', 'copy_board', 'failed', 'missing', [5, 6],
     'No row is copied.',
     r'''def copy_board(board):
    result = []
    i = 0
    while i < len(board):
        line = board[i]
        result.append(line)
        i += 1
    return result
'''),
    ('shallow copy and indexes less one', 'with_digit', 'failed', 'several', [2, 3],
     'The copy shares its rows, and the indexes are treated as counted from 1.',
     r'''def with_digit(board, r, c, digit):
    new_board = board.copy()
    new_board[r - 1][c - 1] = digit
    return new_board
'''),
    ('builds only the changed row anew', 'with_digit', 'failed', 'missing', [3, 4, 5],
     'The eight other rows are shared with the old board.',
     r'''def with_digit(board, r, c, digit):
    changed = board[r][:c] + [digit] + board[r][c + 1:]
    above = board[:r]
    below = board[r + 1:]
    return above + [changed] + below
'''),
    ('skips the last row and the flag is overwritten', 'same_board', 'failed', 'several', [3, 7, 8],
     'The row loop stops at 8, and each equal cell sets the flag back to True.',
     r'''def same_board(a, b):
    same = True
    for r in range(0, 8):
        for c in range(0, 9):
            if a[r][c] != b[r][c]:
                same = False
            else:
                same = True
    return same
'''),
    ('compares the rows as sets', 'same_board', 'failed', 'missing', [4],
     'Sets forget where each value is in the row.',
     r'''def same_board(a, b):
    # sets work for tuples and lists
    for row_a, row_b in zip(a, b):
        if set(row_a) != set(row_b):
            return False
    return True
'''),
    ('no 9 and returns a sorted list', 'missing_digits', 'failed', 'several', [2, 4],
     'The full set stops at 8, and a list is returned instead of a set.',
     r'''def missing_digits(values):
    everything = set(range(1, 9))
    have = set(values)
    return sorted(everything - have)
'''),
    ('reports the places of the blanks', 'missing_digits', 'failed', 'missing', [3, 4, 5],
     'It gives the positions of the zeros, not the digits that are absent.',
     r'''def missing_digits(values):
    missing = set()
    for place, value in enumerate(values, start=1):
        if value == 0:
            missing.add(place)
    return missing
'''),
    ('blank not allowed and last column skipped', 'has_only_valid_data', 'failed', 'several', [2, 4],
     'The allowed set lacks 0, and the column loop stops at 8.',
     r'''def has_only_valid_data(board):
    ok = {1, 2, 3, 4, 5, 6, 7, 8, 9}
    for r in range(9):
        for c in range(8):
            if board[r][c] not in ok:
                return False
    return True
'''),
    ('checks only the type', 'has_only_valid_data', 'failed', 'missing', [5, 7],
     'Nothing tests that an int is from 0 to 9.',
     r'''def has_only_valid_data(board):
    bad = 0
    for row in board:
        for x in row:
            if type(x) != int:
                bad += 1
    return bad == 0
'''),
    ('adds before asking and gives None at the end', 'contains_nonzero_repeat', 'failed', 'several', [5, 6, 8],
     'The value is added before the test, and the last False is not returned.',
     r'''def contains_nonzero_repeat(values):
    seen = set()
    for v in values:
        if v != 0:
            seen.add(v)
            if v in seen:
                return True
    print(False)
'''),
    ('takes away just one blank', 'contains_nonzero_repeat', 'failed', 'missing', [2, 3, 4, 6],
     'The list still has its other blanks when the lengths are compared.',
     r'''def contains_nonzero_repeat(values):
    cells = list(values)
    if 0 in cells:
        cells.remove(0)
    unique = set(cells)
    return len(unique) < len(cells)
'''),
    ('one set for all rows and blanks counted', 'rows_are_valid', 'failed', 'several', [2, 3, 5, 7],
     'The set is never emptied between rows, and blanks count as repeats.',
     r'''def rows_are_valid(board):
    seen = set()
    for row in board:
        for number in row:
            if number in seen:
                return False
            seen.add(number)
    return True
'''),
    ('looks for two equal rows', 'rows_are_valid', 'failed', 'missing', [2, 4, 5, 7],
     'It looks for a repeated whole row and never for a repeated digit inside one.',
     r'''def rows_are_valid(board):
    seen = set()
    for row in board:
        key = tuple(row)
        if any(key) and key in seen:
            return False
        seen.add(key)
    return True
'''),
    ('reads rows and has the helper backwards', 'columns_are_valid', 'failed', 'several', [3, 4],
     'The indexes are swapped, and a column without a repeat is rejected.',
     r'''def columns_are_valid(board):
    for c in range(9):
        col = [board[c][r] for r in range(9)]
        if not contains_nonzero_repeat(col):
            return False
    return True
'''),
    ('compares only with the cell below', 'columns_are_valid', 'failed', 'missing', [3, 4, 5],
     'Repeats that are not next to each other are never compared.',
     r'''def columns_are_valid(board):
    for c in range(9):
        for r in range(8):
            pair = {board[r][c], board[r + 1][c]}
            if len(pair) == 1 and 0 not in pair:
                return False
    return True
'''),
    ('top not counted from 0 and left lacks parentheses', 'corner_of', 'failed', 'several', [2, 3],
     'top uses spot without taking 1 away, and left works out 1 % 3 first.',
     r'''def corner_of(spot):
    top = spot // 3 * 3
    left = (spot - 1 % 3) * 3
    return (top, left)
'''),
    ('left never starts again', 'corner_of', 'failed', 'missing', [8, 9],
     'The left index keeps growing past the first three spots.',
     r'''def corner_of(spot):
    if spot <= 3:
        top = 0
    elif spot <= 6:
        top = 3
    else:
        top = 6
    left = (spot - 1) * 3
    return top, left
'''),
    ('corner unpacked backwards and slice too short', 'mini_square', 'failed', 'several', [2, 5],
     'top and left are swapped, and each slice has two cells.',
     r'''def mini_square(board, spot):
    left, top = corner_of(spot)
    square = []
    for row in board[top:top + 3]:
        square.append(row[left:left + 2])
    return square
'''),
    ('nine cells in one flat list', 'mini_square', 'failed', 'missing', [4, 6, 7],
     'The cells are never grouped into three rows.',
     r'''def mini_square(board, spot):
    top, left = corner_of(spot)
    out = []
    for i in range(3):
        for j in range(3):
            out.append(board[top + i][left + j])
    return out
'''),
    ('skips spot 9 and keeps old cells', 'mini_squares_are_valid', 'failed', 'several', [2, 3],
     'The spots stop at 8, and the list of cells is not emptied for each spot.',
     r'''def mini_squares_are_valid(board):
    cells = []
    for spot in range(1, 9):
        for row in mini_square(board, spot):
            cells.extend(row)
        if contains_nonzero_repeat(cells):
            return False
    return True
'''),
    ('only the three squares on the diagonal', 'mini_squares_are_valid', 'failed', 'missing', [2, 3, 6],
     'One loop gives both top and left, so six mini-squares are not checked.',
     r'''def mini_squares_are_valid(board):
    for k in (0, 3, 6):
        box = board[k][k:k+3] + board[k+1][k:k+3] + board[k+2][k:k+3]
        if contains_nonzero_repeat(box):
            return False
    return True
'''),
    ('remainder for across and no plus one', 'spot_at', 'failed', 'several', [3, 4, 5],
     'across uses % instead of //, and the spot is counted from 0.',
     r'''def spot_at(r, c):
    down = r // 3
    across = c % 3
    spot = down * 3 + across
    return spot
'''),
    ('multiplies band by stack', 'spot_at', 'failed', 'missing', [4],
     'The product of the band and the stack is not the reading-order number.',
     r'''def spot_at(r, c):
    band = r // 3 + 1
    stack = c // 3 + 1
    return band * stack
'''),
    ('column read as a row, spot arguments swapped, no 9', 'digits_allowed', 'failed', 'several', [3, 4, 6],
     'board[c] is a row, spot_at gets (c, r), and the digits run from 0 to 8.',
     r'''def digits_allowed(board, r, c):
    used = set(board[r])
    used |= set(board[c])
    for line in mini_square(board, spot_at(c, r)):
        used |= set(line)
    return set(range(9)) - used
'''),
    ('uses the cells around the blank as its square', 'digits_allowed', 'failed', 'missing', [6, 7],
     "The 3x3 area is centred on the cell instead of starting at the mini-square's corner.",
     r'''def digits_allowed(board, r, c):
    allowed = {1, 2, 3, 4, 5, 6, 7, 8, 9}
    for i in range(9):
        allowed.discard(board[r][i])
        allowed.discard(board[i][c])
    for i in range(max(r - 1, 0), min(r + 2, 9)):
        for j in range(max(c - 1, 0), min(c + 2, 9)):
            allowed.discard(board[i][j])
    return allowed
'''),
    ('last row is 9 and parts joined with or', 'is_corner', 'failed', 'several', [2, 4],
     'The bottom row is tested as 9, and either edge is taken to be enough.',
     r'''def is_corner(r, c):
    top_or_bottom = r == 0 or r == 9
    left_or_right = c == 0 or c == 8
    return top_or_bottom or left_or_right
'''),
    ('knows just two corners', 'is_corner', 'failed', 'missing', [4, 5],
     'The top right and bottom left corners are left out.',
     r'''def is_corner(r, c):
    """True when (r, c) is one of the board's four corners."""
    first = (r, c) == (0, 0)
    last = (r, c) == (8, 8)
    return first or last
'''),
    ('square test uses or and parentheses are missing', 'can_clash', 'failed', 'several', [6, 7],
     'Sharing a band or a stack counts as a square, and the different-cells test binds only to the row.',
     r'''def can_clash(a, b):
    r1, c1 = a
    r2, c2 = b
    same_row = r1 == r2
    same_col = c1 == c2
    same_box = r1 // 3 == r2 // 3 or c1 // 3 == c2 // 3
    return a != b and same_row or same_col or same_box
'''),
    ('near cells taken to share a square', 'can_clash', 'failed', 'missing', [3],
     'Being less than three apart is not the same as sharing a mini-square.',
     r'''def can_clash(a, b):
    in_line = a[0] == b[0] or a[1] == b[1]
    close = abs(a[0] - b[0]) < 3 and abs(a[1] - b[1]) < 3
    return a != b and (in_line or close)
'''),
    ('allows 0 and the guard comes too late', 'is_digit', 'failed', 'several', [2, 4],
     'The range includes the blank, and it is compared before the type is known.',
     r'''def is_digit(cell):
    in_range = cell >= 0 and cell <= 9
    is_int = isinstance(cell, int)
    return in_range and is_int
'''),
    ('asks whether the text is a digit', 'is_digit', 'failed', 'missing', [2, 3],
     'The type is never tested, so the string "5" passes.',
     r'''def is_digit(cell):
    text = str(cell)
    return len(text) == 1 and text.isdigit() and text != "0"
'''),
    ('any and all exchanged', 'has_full_row', 'failed', 'several', [2, 3],
     'A row counts as full with any digit, and every row is asked to be full.',
     r'''def has_full_row(board):
    full = [any(cell != 0 for cell in row) for row in board]
    return all(full)
'''),
    ('asks for nine different digits', 'has_full_row', 'failed', 'missing', [2, 3],
     'A row with no blank but a repeat is not seen as full.',
     r'''def has_full_row(board):
    digits = set(range(1, 10))
    return any(set(row) == digits for row in board)
'''),
    ('one helper not called and one joined with or', 'is_valid', 'failed', 'several', [5, 6],
     'columns_are_valid is never called, and the last rule is joined with or.',
     r'''def is_valid(board):
    return (
        has_only_valid_data(board)
        and rows_are_valid(board)
        and columns_are_valid
        or mini_squares_are_valid(board)
    )
'''),
    ('no rule about data', 'is_valid', 'failed', 'missing', [2, 3],
     'Nothing checks that the cells hold valid data.',
     r'''def is_valid(board):
    rules = [rows_are_valid, columns_are_valid, mini_squares_are_valid]
    return all(rule(board) for rule in rules)
'''),
    ('keys from 0 and a running total', 'blanks_per_row', 'failed', 'several', [3, 4, 8],
     'The keys start at 0, and the count is not reset for each row.',
     r'''def blanks_per_row(board):
    d = {}
    blanks = 0
    for i, row in enumerate(board):
        for cell in row:
            if cell == 0:
                blanks += 1
        d[i] = blanks
    return d
'''),
    ('full rows get no key', 'blanks_per_row', 'failed', 'missing', [2, 3, 5, 6, 7],
     'A key is made only when a blank is met.',
     r'''def blanks_per_row(board):
    tally = {}
    for r in range(1, 10):
        for cell in board[r - 1]:
            if cell == 0:
                tally[r] = tally.get(r, 0) + 1
    return tally
'''),
    ('first sighting counts 0 and blank ends the row', 'count_digits', 'failed', 'several', [6, 10],
     'A new digit starts at 0, and break is used instead of continue.',
     r'''def count_digits(board):
    counts = {}
    for row in board:
        for digit in row:
            if digit == 0:
                break
            if digit in counts:
                counts[digit] += 1
            else:
                counts[digit] = 0
    return counts
'''),
    ('counts the rows that have the digit', 'count_digits', 'failed', 'missing', [5, 6],
     'A digit repeated in a row is counted once.',
     r'''def count_digits(board):
    result = dict.fromkeys(range(1, 10), 0)
    for d in result:
        for row in board:
            if d in row:
                result[d] += 1
    return result
'''),
    ('keeps finished digits and subtracts backwards', 'still_needed', 'failed', 'several', [5, 6],
     'The test lets a count of nine through, and the difference has the wrong sign.',
     r'''def still_needed(counts):
    need = {}
    for digit in range(1, 10):
        have = counts.get(digit, 0)
        if have <= 9:
            need[digit] = have - 9
    return need
'''),
    ('only digits already in the tally', 'still_needed', 'failed', 'missing', [2, 4, 5, 6],
     'Digits that have no key are never considered.',
     r'''def still_needed(counts):
    unfinished = [k for k in counts.keys() if counts[k] < 9]
    answer = {}
    for k in unfinished:
        answer[k] = 9 - counts[k]
    return answer
'''),
    ('reads absent keys and never calls is_valid', 'is_solved', 'failed', 'several', [6, 8],
     'A digit without a key raises KeyError, and is_valid is named but not called.',
     r'''def is_solved(board):
    if not has_good_cells(board):
        return False
    counts = count_digits(board)
    for d in range(1, 10):
        if counts[d] != 9:
            return False
    return is_valid

def has_good_cells(board):
    return all(x in range(10) for row in board for x in row)
'''),
    ('asks only that all counts are equal', 'is_solved', 'failed', 'missing', [4, 5],
     'Nothing demands that all nine digits occur, nine times each.',
     r'''def is_solved(board):
    if not is_valid(board):
        return False
    amounts = set(count_digits(board).values())
    return len(amounts) == 1
'''),
    ('flag reset per cell and rows from 0', 'unfinished_rows', 'failed', 'several', [6, 10],
     'The flag is cleared for each cell, and the index is appended without adding 1.',
     r'''def unfinished_rows(board):
    """The numbers, counted from 1, of the rows that have a blank."""
    numbers = []
    for r in range(9):
        for c in range(9):
            has_blank = False
            if board[r][c] == 0:
                has_blank = True
        if has_blank:
            numbers.append(r)
    return numbers
'''),
    ('lists a row once for every blank', 'unfinished_rows', 'failed', 'missing', [5, 6, 7],
     'Nothing stops after the first blank of a row.',
     r'''def unfinished_rows(board):
    numbers = []
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                numbers.append(r + 1)
    return numbers
'''),
    ('match not counted and -1 when absent', 'comparisons_to_find', 'failed', 'several', [5, 6, 7],
     'The matching comparison is not counted, and an absent target gives -1.',
     r'''def comparisons_to_find(values, target):
    steps = 0
    for item in values:
        if item == target:
            return steps
        steps += 1
    return -1
'''),
    ('assumes the target is there', 'comparisons_to_find', 'failed', 'missing', [3, 5],
     'Nothing handles a target that is not in the list.',
     r'''def comparisons_to_find(values, target):
    i = 0
    while values[i] != target:
        i = i + 1
    return i + 1
'''),
    ('stops one early and compares the index', 'in_sorted', 'failed', 'several', [3, 7],
     'The loop skips a range of one item, and the direction is chosen from mid instead of values[mid].',
     r'''def in_sorted(values, target):
    lo, hi = 0, len(values) - 1
    while lo < hi:
        mid = (lo + hi) // 2
        if values[mid] == target:
            return True
        elif mid < target:
            lo = mid + 1
        else:
            hi = mid - 1
    return False
'''),
    ('never looks at the item that is left', 'in_sorted', 'failed', 'missing', [10],
     'After the halving, it answers from the position alone and does not compare the item with the target.',
     r'''def in_sorted(values, target):
    start = 0
    end = len(values)
    while start < end:
        middle = (start + end) // 2
        if values[middle] < target:
            start = middle + 1
        else:
            end = middle
    return start < len(values)
'''),
    ('log of a difference and upside down', 'growth_power', 'failed', 'several', [3, 4],
     'The size distance is a log of a difference, and the quotient is inverted.',
     r'''def growth_power(size1, cost1, size2, cost2):
    rise = log(cost2 / cost1)
    run = log(size2 - size1)
    return run / rise
'''),
    ('ratio of ratios with no logs', 'growth_power', 'failed', 'missing', [2, 3, 4],
     'The distances are not measured on log axes.',
     r'''def growth_power(size1, cost1, size2, cost2):
    times_cost = cost2 / cost1
    times_size = size2 / size1
    return times_cost / times_size
'''),
    ('set of the wrong list and early return', 'count_known', 'failed', 'several', [2, 7],
     'The set is made from new, and the return is inside the loop.',
     r'''def count_known(new, old):
    known = set(new)
    total = 0
    for item in new:
        if item in known:
            total += 1
        return total
'''),
    ('counts by how much the union shrinks', 'count_known', 'failed', 'missing', [2, 4, 5],
     'Sets lose the repeats in new, which must each be counted.',
     r'''def count_known(new, old):
    a = set(new)
    b = set(old)
    together = a | b
    return len(a) + len(b) - len(together)
'''),
    ('range test without a type test', 'SudokuBoard._has_only_valid_data', 'failed', 'missing', [7, 8],
     'A string cell raises TypeError because nothing guards the comparison.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def _has_only_valid_data(self):
        for row in self.board:
            for cell in row:
                if cell < 0 or cell > 9:
                    return False
        return True
'''),
    ('dict for a set and first row skipped', 'SudokuBoard._rows_are_valid', 'failed', 'several', [6, 7],
     'The rows start at index 1, and {} makes a dict that has no add.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def _rows_are_valid(self):
        for r in range(1, 9):
            seen = {}
            for value in self.board[r]:
                if value != 0 and value in seen:
                    return False
                seen.add(value)
        return True
'''),
    ('never records what it has seen', 'SudokuBoard._columns_are_valid', 'failed', 'missing', [11, 12, 13],
     'Nothing is ever added to the set.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def _columns_are_valid(self):
        for col in range(9):
            found = set()
            for row in self.board:
                if row[col] == 0:
                    continue
                if row[col] in found:
                    return False
        return True
'''),
    ('top not times three and board without self', 'SudokuBoard.mini_square', 'failed', 'several', [6, 10],
     'The top row is not multiplied by 3, and board is used without self.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def mini_square(self, spot):
        top = (spot - 1) // 3
        left = (spot - 1) % 3 * 3
        mini = []
        for r in range(top, top + 3):
            mini.append(board[r][left:left + 3])
        return mini
'''),
    ('checks each little row by itself', 'SudokuBoard._mini_squares_are_valid', 'failed', 'missing', [11, 12, 13],
     'The three rows of a mini-square are never joined into one unit.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def mini_square(self, spot):
        top, left = (spot - 1) // 3 * 3, (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        for spot in range(1, 10):
            for row in self.mini_square(spot):
                digits = [x for x in row if x != 0]
                if len(set(digits)) != len(digits):
                    return False
        return True
'''),
    ('data helper not called and rows checked twice', 'SudokuBoard.is_valid', 'failed', 'several', [26, 28],
     'The data helper has no parentheses, and the rows helper stands in for the columns.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def _has_only_valid_data(self):
        return all(x in range(10) for row in self.board for x in row)

    def _ok(self, cells):
        digits = [x for x in cells if x != 0]
        return len(digits) == len(set(digits))

    def _rows_are_valid(self):
        return all(self._ok(row) for row in self.board)

    def _columns_are_valid(self):
        return all(self._ok(col) for col in zip(*self.board))

    def mini_square(self, spot):
        top, left = (spot - 1) // 3 * 3, (spot - 1) % 3 * 3
        return [row[left:left + 3] for row in self.board[top:top + 3]]

    def _mini_squares_are_valid(self):
        return all(self._ok(sum(self.mini_square(s), [])) for s in range(1, 10))

    def is_valid(self):
        data = self._has_only_valid_data
        rows = self._rows_are_valid()
        cols = self._rows_are_valid()
        squares = self._mini_squares_are_valid()
        return data and rows and cols and squares
'''),
    ('counts without checking the rules', 'SudokuBoard.is_solved', 'failed', 'missing', [5, 11],
     'It never asks whether the board is valid.',
     r'''class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()

    def is_solved(self):
        tally = {}
        for row in self.board:
            for n in row:
                tally[n] = tally.get(n, 0) + 1
        goal = {n: 9 for n in range(1, 10)}
        return tally == goal
'''),
    ('looks for a dot and skips the last row', 'Grid.is_full', 'failed', 'several', [7, 8],
     'Blanks are 0 and not ".", and the loop stops before the last row.',
     r'''class Grid:
    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def is_full(self):
        r = 0
        while r < 8:
            if "." in self.values[r]:
                return False
            r += 1
        return True
'''),
    ('compares the printed text only', 'Grid.__eq__', 'failed', 'missing', [9, 11, 12],
     'Nothing tests that other is a Grid, so a string with the same text is equal.',
     r'''class Grid:
    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def __str__(self):
        lines = ["".join(str(cell) for cell in row) for row in self.values]
        return "\n".join(lines).replace("0", ".")

    def __eq__(self, other):
        mine = str(self)
        theirs = str(other)
        return mine == theirs
'''),
    ('columns read as rows and last blocks skipped', 'Grid.is_legal', 'failed', 'several', [14, 17],
     'The column list has its indexes swapped, and the blocks on the right are never visited.',
     r'''class Grid:
    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def _repeats(self, cells):
        digits = [x for x in cells if x]
        return len(digits) != len(set(digits))

    def is_legal(self):
        v = self.values
        for i in range(9):
            if self._repeats(v[i]):
                return False
            if self._repeats([v[i][j] for j in range(9)]):
                return False
        for top in range(0, 9, 3):
            for left in range(0, 6, 3):
                block = [v[top + a][left + b] for a in range(3) for b in range(3)]
                if self._repeats(block):
                    return False
        return True
'''),
    ('one copy for all children and empty list when full', 'Grid.next9_grids', 'failed', 'several', [15, 18, 20],
     'The copy is made once outside the digit loop, and a full grid gives [] instead of None.',
     r'''class Grid:
    def __init__(self, rows):
        self.values = [[int(cell) for cell in row.replace(".", "0")] for row in rows]

    def copy(self):
        twin = Grid([])
        twin.values = [list(row) for row in self.values]
        return twin

    def next9_grids(self):
        grids = []
        for r in range(9):
            for c in range(9):
                if self.values[r][c] == 0:
                    g = self.copy()
                    for d in range(1, 10):
                        g.values[r][c] = d
                        grids.append(g)
                    return grids
        return grids
'''),
    ('a full grid is accepted unchecked', 'Solver.evaluate', 'failed', 'missing', [12, 16, 17],
     'Legality is asked only for grids that have blanks.',
     r'''class Solver:
    def __init__(self, problem):
        self.problem = problem
        self.solutions = []

    def solve(self):
        self.solutions = []
        self.solve_recurse(self.problem)
        return self.solutions

    def evaluate(self, grid):
        if not grid.is_full():
            if grid.is_legal():
                return Evaluation.CONTINUE
            return Evaluation.ABANDON
        else:
            return Evaluation.ACCEPT
'''),
    ('keeps the problem and returns in the loop', 'Solver.solve_recurse', 'failed', 'several', [19, 22],
     'It appends self.problem instead of grid, and returns after the first child.',
     r'''class Solver:
    def __init__(self, problem):
        self.problem = problem
        self.solutions = []

    def solve(self):
        self.solutions = []
        self.solve_recurse(self.problem)
        return self.solutions

    def evaluate(self, grid):
        if not grid.is_legal():
            return Evaluation.ABANDON
        return Evaluation.ACCEPT if grid.is_full() else Evaluation.CONTINUE

    def solve_recurse(self, grid):
        result = self.evaluate(grid)
        if result == Evaluation.ACCEPT:
            self.solutions.append(self.problem)
        elif result == Evaluation.CONTINUE:
            for g in grid.next9_grids():
                return self.solve_recurse(g)
'''),
    ('judges only the children', 'Solver.solve_recurse', 'failed', 'missing', [16, 17, 18],
     'The first grid is never evaluated, so a solved problem crashes.',
     r'''class Solver:
    def __init__(self, problem):
        self.problem = problem
        self.solutions = []

    def solve(self):
        self.solutions = []
        self.solve_recurse(self.problem)
        return self.solutions

    def evaluate(self, grid):
        if not grid.is_legal():
            return Evaluation.ABANDON
        return Evaluation.ACCEPT if grid.is_full() else Evaluation.CONTINUE

    def solve_recurse(self, grid):
        children = grid.next9_grids()
        for child in children:
            verdict = self.evaluate(child)
            if verdict is Evaluation.ACCEPT:
                self.solutions.append(child)
            if verdict is Evaluation.CONTINUE:
                self.solve_recurse(child)
'''),
    ('count overwritten and caret for power', 'ways_to_fill', 'failed', 'several', [4, 5],
     "Only the last row's blanks are kept, and ^ is not a power.",
     r'''def ways_to_fill(board):
    blanks = 0
    for row in board:
        blanks = row.count(0)
    return 9 ^ blanks
'''),
    ('adds the ways of the rows', 'ways_to_fill', 'failed', 'missing', [5],
     'The ways of different rows are added, though they should multiply.',
     r'''def ways_to_fill(board):
    per_row = [9 ** row.count(0) for row in board if 0 in row]
    if not per_row:
        return 1
    return sum(per_row)
'''),
    ('shallow copies and digits 0 to 8', 'next9_grids', 'failed', 'several', [6, 7],
     'The digits run from 0 to 8, and each child shares its rows with the parent.',
     r'''def next9_grids(board):
    pos = first_blank(board)
    if pos == None:
        return None
    kids = []
    for n in range(9):
        kid = list(board)
        kid[pos[0]][pos[1]] = n
        kids.append(kid)
    return kids
'''),
    ('makes children for every blank', 'next9_grids', 'failed', 'missing', [3, 4, 5, 9, 10],
     'It never stops after one blank.',
     r'''def next9_grids(board):
    boards = []
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                for digit in range(1, 10):
                    b = copy_board(board)
                    b[r][c] = digit
                    boards.append(b)
    return boards or None
'''),
    ('full tested first and a string verdict', 'evaluate', 'failed', 'several', [2, 3, 7],
     'A full illegal board is accepted, and CONTINUE is returned as a string.',
     r'''def evaluate(board):
    if is_full(board):
        return Evaluation.ACCEPT
    elif not is_valid(board):
        return Evaluation.ABANDON
    else:
        return "CONTINUE"
'''),
    ('abandons only full boards', 'evaluate', 'failed', 'missing', [2, 3, 5],
     'An illegal board that still has blanks is not abandoned.',
     r'''def evaluate(board):
    verdict = Evaluation.CONTINUE
    if is_full(board):
        verdict = Evaluation.ACCEPT if is_valid(board) else Evaluation.ABANDON
    return verdict
'''),
    ('None for a full board and judges the parent', 'legal_children', 'failed', 'several', [4, 7],
     'A full board gives None, and the parent is evaluated instead of each child.',
     r'''def legal_children(board):
    children = next9_grids(board)
    if children is None:
        return None
    good = []
    for child in children:
        if evaluate(board) != Evaluation.ABANDON:
            good.append(child)
    return good
'''),
    ('removes from the list while looping', 'legal_children', 'failed', 'missing', [5, 7],
     'Removing during the loop skips the child after each removed one.',
     r'''def legal_children(board):
    if is_full(board):
        return []
    options = next9_grids(board)
    for option in options:
        if not is_valid(option):
            options.remove(option)
    return options
'''),
    ('base case gives 1 and a return is missing', 'count_zeros', 'failed', 'several', [3, 7],
     'The empty list counts as 1, and the other recursive result is dropped.',
     r'''def count_zeros(values):
    if values == []:
        return 1
    if values[0] == 0:
        return 1 + count_zeros(values[1:])
    else:
        count_zeros(values[1:])
'''),
    ('halves with no case for the empty list', 'count_zeros', 'failed', 'missing', [1, 2, 4],
     'The empty list never reaches a base case.',
     r'''def count_zeros(values):
    if len(values) == 1:
        return 1 if values[0] == 0 else 0
    half = len(values) // 2
    return count_zeros(values[:half]) + count_zeros(values[half:])
'''),
    ('leaf counts 0 and total overwritten', 'count_leaves', 'failed', 'several', [3, 6],
     'A leaf gives 0, and each child replaces the total.',
     r'''def count_leaves(tree):
    if not tree:
        return 0
    leaves = 0
    for branch in tree:
        leaves = count_leaves(branch)
    return leaves
'''),
    ('assumes at most two children', 'count_leaves', 'failed', 'missing', [6, 7, 8],
     'Children after the second are never visited.',
     r'''def count_leaves(tree):
    if len(tree) == 0:
        return 1
    if len(tree) == 1:
        return count_leaves(tree[0])
    left = count_leaves(tree[0])
    right = count_leaves(tree[1])
    return left + right
'''),
    ('rebinds the list and skips the ninth child', 'solve_recurse', 'failed', 'several', [6, 9],
     'The solution goes in a new local list, and only eight children are searched.',
     r'''def solve_recurse(board, solutions):
    v = evaluate(board)
    if v == Evaluation.ABANDON:
        return
    if v == Evaluation.ACCEPT:
        solutions = solutions + [board]
        return
    grids = next9_grids(board)
    for i in range(8):
        solve_recurse(grids[i], solutions)
'''),
    ('follows only the first legal child', 'solve_recurse', 'failed', 'missing', [6, 7],
     'It commits to one legal child and never tries the others.',
     r'''def solve_recurse(board, solutions):
    if evaluate(board) == Evaluation.ACCEPT:
        solutions.append(board)
    elif evaluate(board) == Evaluation.CONTINUE:
        legal = [g for g in next9_grids(board) if evaluate(g) != Evaluation.ABANDON]
        if len(legal) > 0:
            solve_recurse(legal[0], solutions)
'''),
    ('False for a dead end and returns the child', 'first_solution', 'failed', 'several', [4, 8, 9],
     'An abandoned board gives False, and the child is returned instead of the solution below it.',
     r'''def first_solution(board):
    state = evaluate(board)
    if state == Evaluation.ABANDON:
        return False
    if state == Evaluation.ACCEPT:
        return board
    for child in next9_grids(board):
        if first_solution(child):
            return child
    return None
'''),
    ('never looks at what a child returned', 'first_solution', 'failed', 'missing', [7, 8, 9],
     "The loop does not stop at a solution, so only the last child's answer survives.",
     r'''def first_solution(board):
    answer = None
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        answer = board
    elif verdict == Evaluation.CONTINUE:
        for nxt in next9_grids(board):
            answer = first_solution(nxt)
    return answer
'''),
    ('undo with == and gives up after one digit', 'solve_in_place', 'failed', 'several', [12, 13],
     'The undo compares instead of assigning, and return False is inside the loop.',
     r'''def solve_in_place(board):
    if not is_valid(board):
        return False
    blank = first_blank(board)
    if blank is None:
        return True
    r, c = blank
    for digit in sorted(candidates(board, r, c)):
        board[r][c] = digit
        if solve_in_place(board):
            return True
        board[r][c] == 0
        return False
    return False
'''),
    ('only fills naked singles', 'solve_in_place', 'failed', 'missing', [5, 11, 12, 14],
     'It never guesses, and it does not undo its digits when it gets stuck.',
     r'''def solve_in_place(board):
    if not is_valid(board):
        return False
    changed = True
    while changed:
        changed = False
        for r in range(9):
            for c in range(9):
                if board[r][c] == 0:
                    opts = candidates(board, r, c)
                    if len(opts) == 1:
                        board[r][c] = min(opts)
                        changed = True
    return first_blank(board) is None
'''),
    ('ignores zero candidates and misses nine', 'tightest_blank', 'failed', 'several', [3, 8],
     'Blanks with no candidates are skipped, and starting at 9 gives None on an empty board.',
     r'''def tightest_blank(board):
    best = None
    fewest = 9
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                n = len(candidates(board, r, c))
                if 0 < n < fewest:
                    fewest = n
                    best = (r, c)
    return best
'''),
    ('no case for a full board', 'tightest_blank', 'failed', 'missing', [7],
     'min is called on an empty dict when there is no blank.',
     r'''def tightest_blank(board):
    sizes = {}
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if not cell:
                sizes[r, c] = len(candidates(board, r, c))
    return min(sizes, key=sizes.get)
'''),
    ('no 9, at least one place, and a list as value', 'hidden_singles', 'failed', 'several', [3, 5, 6],
     'The digits stop at 8, any number of places passes, and the list of places is stored.',
     r'''def hidden_singles(options):
    singles = {}
    for digit in range(1, 9):
        places = [pos for pos in options if digit in options[pos]]
        if len(places) >= 1:
            singles[digit] = places
    return singles
'''),
    ('forgets a digit it has struck out', 'hidden_singles', 'failed', 'missing', [2, 5, 6, 7, 8],
     'A digit seen a third time is added again, because nothing remembers that it repeated.',
     r'''def hidden_singles(options):
    found = {}
    for blank, digits in options.items():
        for d in digits:
            if d in found:
                del found[d]
            else:
                found[d] = blank
    return found
'''),
    ('starts at 1 and shifts backwards', 'to_bits', 'failed', 'several', [2, 4],
     'Bit 0 is on from the start, and the digit is shifted instead of the 1.',
     r'''def to_bits(digits):
    bits = 1
    for d in digits:
        bits |= d << 1
    return bits
'''),
    ('no case for zero', 'is_single', 'failed', 'missing', [1, 3],
     'Zero has no bit on, but nothing rules it out.',
     r'''def is_single(bits):
    rest = bits & (bits - 1)
    return rest == 0
'''),
    ('only rules out many solutions', 'is_proper', 'failed', 'missing', [3, 5],
     'A board with no solution is called proper.',
     r'''def is_proper(board):
    n = count_solutions(board)
    if n >= 2:
        return False
    return True
'''),
    ('erases in an alias and accepts any solution', 'can_spare', 'failed', 'several', [2, 3, 5],
     'The puzzle itself is changed, and two solutions count as proper.',
     r'''def can_spare(puzzle, r, c):
    trial = puzzle
    trial[r][c] = 0
    ways = count_solutions(trial)
    return ways >= 1
'''),
    ('puts the given back on one path only', 'can_spare', 'failed', 'missing', [3, 4, 5, 6],
     'The given is not restored when the answer is True.',
     r'''def can_spare(puzzle, r, c):
    old = puzzle[r][c]
    puzzle[r][c] = 0
    if is_proper(puzzle):
        return True
    puzzle[r][c] = old
    return False
'''),
    ('shallow copy and stops at the first needed given', 'dig', 'failed', 'several', [2, 5],
     'The copy shares rows with answer, and the loop ends at a cell that cannot be spared.',
     r'''def dig(answer, order):
    puzzle = answer[:]
    for r, c in order:
        if not can_spare(puzzle, r, c):
            break
        puzzle[r][c] = 0
    return puzzle
'''),
    ('asks about blanks and skips the last row', 'is_minimal', 'failed', 'several', [4, 6],
     'Blanks are tested as if they were givens, and the last row is left out.',
     r'''def is_minimal(board):
    if not is_proper(board):
        return False
    for r in range(8):
        for c in range(9):
            if board[r][c] is not None and can_spare(board, r, c):
                return False
    return True
'''),
    ('never asks whether the board is proper', 'is_minimal', 'failed', 'missing', [1, 4],
     'A board with many solutions can spare nothing and is called minimal.',
     r'''def is_minimal(board):
    givens = [(r, c) for r in range(9) for c in range(9) if board[r][c]]
    spare = [g for g in givens if can_spare(board, g[0], g[1])]
    return len(spare) == 0
'''),
    ('tests the two cells one at a time', 'dig_pairs', 'failed', 'missing', [6, 7, 8],
     'The puzzle is never tested with both cells erased together.',
     r'''def dig_pairs(answer, order):
    board = copy_board(answer)
    for (r, c) in order:
        if board[r][c] == 0:
            continue
        first_ok = can_spare(board, r, c)
        second_ok = can_spare(board, 8 - r, 8 - c)
        if first_ok and second_ok:
            board[r][c] = 0
            board[8 - r][8 - c] = 0
    return board
'''),
    ('column compared with a row and one diagonal', 'attacks', 'failed', 'several', [4, 6],
     "The column test uses b's row, and the diagonal test has no abs.",
     r'''def attacks(a, b):
    if a[0] == b[0]:
        return True
    if a[1] == b[0]:
        return True
    return a[0] - b[0] == a[1] - b[1]
'''),
    ('a queen meets itself and accepts one early', 'judge_queens', 'failed', 'several', [4, 7],
     'The inner loop starts at i, and size - 1 queens are accepted.',
     r'''def judge_queens(size, columns):
    n = len(columns)
    for i in range(n):
        for j in range(i, n):
            if attacks((i, columns[i]), (j, columns[j])):
                return Evaluation.ABANDON
    if n == size - 1:
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE
'''),
    ('checks only the newest queen', 'judge_queens', 'failed', 'missing', [3, 4],
     'Attacks between earlier queens are not looked for.',
     r'''def judge_queens(size, columns):
    queens = list(enumerate(columns))
    for other in queens[:-1]:
        if attacks(queens[-1], other):
            return Evaluation.ABANDON
    return Evaluation.ACCEPT if len(queens) == size else Evaluation.CONTINUE
'''),
    ('bare solution and nested results', 'backtrack', 'failed', 'several', [6, 9],
     "ACCEPT returns chosen without a list around it, and append nests the children's lists.",
     r'''def backtrack(judge, problem, options, chosen):
    verdict = judge(problem, chosen)
    if verdict == Evaluation.ABANDON:
        return []
    elif verdict == Evaluation.ACCEPT:
        return chosen
    results = []
    for opt in options:
        results.append(backtrack(judge, problem, options, chosen + [opt]))
    return results
'''),
    ('appends choices and never takes them back', 'backtrack', 'failed', 'missing', [8, 9],
     'One shared list is grown, with no undo and no copy.',
     r'''def backtrack(judge, problem, options, chosen):
    v = judge(problem, chosen)
    if v is Evaluation.ACCEPT:
        return [list(chosen)]
    out = []
    if v is Evaluation.CONTINUE:
        for choice in options:
            chosen.append(choice)
            out += backtrack(judge, problem, options, chosen)
    return out
'''),
    ('guard off by one and counts different colours', 'judge_map', 'failed', 'several', [4, 6],
     'The guard lets the first uncoloured region through, and completeness uses the set of colours.',
     r'''def judge_map(neighbours, colours):
    for region, colour in enumerate(colours):
        for other in neighbours[region]:
            if other <= len(colours) and colours[other] == colour:
                return Evaluation.ABANDON
    if len(set(colours)) == len(neighbours):
        return Evaluation.ACCEPT
    else:
        return Evaluation.CONTINUE
'''),
    ('takes regions next in the list as the only neighbours', 'judge_map', 'failed', 'missing', [2, 3],
     'Only regions with consecutive numbers are compared.',
     r'''def judge_map(neighbours, colours):
    for i in range(1, len(colours)):
        if i - 1 in neighbours[i] and colours[i] == colours[i - 1]:
            return Evaluation.ABANDON
    if len(colours) < len(neighbours):
        return Evaluation.CONTINUE
    return Evaluation.ACCEPT
'''),
    ('full slot rejected, equal groups only, length of the dict', 'judge_timetable', 'failed', 'several', [4, 7, 9],
     'A slot that just fills the rooms is abandoned, groups are compared with ==, and len(week) is not the number of exams.',
     r'''def judge_timetable(week, slots):
    exams = week["exams"]
    for i in range(len(slots)):
        if slots.count(slots[i]) >= week["rooms"]:
            return Evaluation.ABANDON
        for j in range(i):
            if slots[i] == slots[j] and exams[i][1] == exams[j][1]:
                return Evaluation.ABANDON
    if len(slots) == len(week):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE
'''),
    ('no rule about rooms', 'judge_timetable', 'failed', 'missing', [3, 5, 7, 8, 9, 10],
     'Nothing counts the exams in a slot against the rooms.',
     r'''def judge_timetable(week, slots):
    busy = set()
    for (subject, groups), slot in zip(week["exams"], slots):
        for g in groups:
            if (g, slot) in busy:
                return Evaluation.ABANDON
            busy.add((g, slot))
    if len(slots) == len(week["exams"]):
        return Evaluation.ACCEPT
    return Evaluation.CONTINUE
'''),
]
