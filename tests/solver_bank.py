"""Right and wrong solvers in many styles, each of which counts its own work.

`load(name)` runs one as a learner's cell. `tried` then collects the board after each guess, as a
string, so that a test has a count that owes nothing to the package's watching.

`IN_PLACE` are answers to `solve_in_place`, and `COLLECTING` to `solve_recurse`. `HIDDEN` names
those whose guesses are never on a board of rows, and `WRONG` those that must fail their check.
"""

from textwrap import dedent

from learner import cell

PRELUDE = """
import copy
from sudoku import Evaluation, copy_board, evaluate, first_blank, is_full, is_valid, next9_grids
from sudoku.strategies import candidates
tried = []
def blanks(board):
    return [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]
"""
# A solver's `NOTE(board)` becomes this. It calls no function, which would show the board.
NOTE = "tried.append(repr({}))"

FILL = """
def fill(board):
    blank = first_blank(board)
    if blank is None:
        return True
    r, c = blank
    for digit in sorted(candidates(board, r, c)):
        board[r][c] = digit
        NOTE(board)
        if fill(board):
            return True
        board[r][c] = 0
    return False
"""
PLAIN = """
def solve_in_place(board):
    return is_valid(board) and fill(board)
"""
TIGHTEST = """
def first_blank(board):
    return min(blanks(board), key=lambda cell: len(candidates(board, *cell)), default=None)
"""
SLOW_CANDIDATES = """
def candidates(board, r, c):
    found = set()
    for digit in range(1, 10):
        fits = True
        for i in range(9):
            for j in range(9):
                if board[i][j] == digit and (i == r or j == c or (i//3, j//3) == (r//3, c//3)):
                    fits = False
        if fits:
            found.add(digit)
    return found
"""
SETS = """
def solve_in_place(board):
    if not is_valid(board):
        return False
    rows = [set(row) for row in board]
    columns = [set(column) for column in zip(*board)]
    squares = [{board[s//3*3 + i//3][s%3*3 + i%3] for i in range(9)} for s in range(9)]
    todo = blanks(board)
    def fill(n):
        if n == len(todo):
            return True
        r, c = todo[n]
        units = rows[r], columns[c], squares[r//3*3 + c//3]
        for digit in range(1, 10):
            if all(digit not in unit for unit in units):
                for unit in units:
                    unit.add(digit)
                board[r][c] = digit; NOTE(board)
                if fill(n + 1):
                    return True
                board[r][c] = 0
                for unit in units:
                    unit.remove(digit)
        return False
    return fill(0)
"""
FLAT = """
def solve_in_place(board):
    flat = sum(board, [])
    def fill():
        if 0 not in flat:
            return True
        r, c = divmod(n := flat.index(0), 9)
        corner = r//3*27 + c//3*3
        square = [flat[corner + i//3*9 + i%3] for i in range(9)]
        for digit in set(range(1, 10)) - {*flat[r*9:r*9 + 9], *flat[c::9], *square}:
            flat[n] = digit
            if fill():
                return True
        flat[n] = 0
        return False
    if not (is_valid(board) and fill()):
        return False
    for n in range(81):
        board[n // 9][n % 9] = flat[n]
    return is_valid(board)
"""


def spare_copy(make, copy_back):
    return f"""{FILL}
def solve_in_place(board):
    work = {make}
    if not (is_valid(work) and fill(work)):
        return False
    {copy_back}
    return True
"""


BY_CELL = "for r, c in blanks(board):\n        board[r][c] = work[r][c]"

IN_PLACE = {
    "in place": FILL + PLAIN,
    "fewest first": FILL + PLAIN + TIGHTEST,
    "slow helpers": FILL + PLAIN + TIGHTEST + SLOW_CANDIDATES,
    "spare copy, back by cell": spare_copy("copy_board(board)", BY_CELL),
    "spare copy, back by row": spare_copy(
        "copy.deepcopy(board)", "for r in range(9):\n        board[r][:] = work[r]"
    ),
    "spare copy, back at once": spare_copy("[row[:] for row in board]", "board[:] = work"),
    "sets for each unit": SETS,
    "all nine digits": FILL.replace("sorted(candidates(board, r, c))", "range(1, 10)").replace(
        "if fill(", "if is_valid(board) and fill("
    )
    + PLAIN,
    "erases once": FILL.replace("        board[r][c] = 0", "    board[r][c] = 0") + PLAIN,
    "a stack": """
        def solve_in_place(board):
            if not is_valid(board):
                return False
            todo, stack = blanks(board), []
            while len(stack) < len(todo):
                stack.append(sorted(candidates(board, *todo[len(stack)])))
                while not stack[-1]:
                    stack.pop()
                    r, c = todo[len(stack)]
                    board[r][c] = 0
                    if not stack:
                        return False
                r, c = todo[len(stack) - 1]
                board[r][c] = stack[-1].pop(0)
                NOTE(board)
            return True
    """,
    "a generator": """
        def fillings(board):
            if is_full(board):
                yield True
                return
            r, c = first_blank(board)
            for digit in sorted(candidates(board, r, c)):
                board[r][c] = digit
                NOTE(board)
                yield from fillings(board)
                board[r][c] = 0
        def solve_in_place(board):
            return is_valid(board) and next(fillings(board), False)
    """,
    "a class": """
        class Search:
            def __init__(self, board):
                self.rows = copy_board(board)
            def put(self, r, c, digit):
                self.rows[r][c] = digit
            def run(self):
                for r, c in blanks(self.rows)[:1]:
                    for digit in sorted(candidates(self.rows, r, c)):
                        self.put(r, c, digit)
                        NOTE(self.rows)
                        if self.run():
                            return True
                    self.put(r, c, 0)
                    return False
                return True
        def solve_in_place(board):
            search = Search(board)
            solved = is_valid(board) and search.run()
            board[:] = search.rows
            return solved
    """,
    "tests by writing": """
        def fits(board, r, c, digit):
            board[r][c] = digit
            NOTE(board)
            is_legal = is_valid(board)
            board[r][c] = 0
            return is_legal
        def fill(board):
            for r, c in blanks(board)[:1]:
                for digit in [digit for digit in range(1, 10) if fits(board, r, c, digit)]:
                    board[r][c] = digit
                    NOTE(board)
                    if fill(board):
                        return True
                    board[r][c] = 0
                return False
            return True
        def solve_in_place(board):
            return is_valid(board) and fill(board)
    """,
    "singles on a line of their own": """
        def fill(board):
            options = {cell: sorted(candidates(board, *cell)) for cell in blanks(board)}
            if not options:
                return True
            r, c = min(options, key=lambda cell: len(options[cell]))
            if len(options[r, c]) == 1:
                board[r][c] = options[r, c][0]
                NOTE(board)
                if fill(board):
                    return True
            else:
                for digit in options[r, c]:
                    board[r][c] = digit
                    NOTE(board)
                    if fill(board):
                        return True
            board[r][c] = 0
            return False
        def solve_in_place(board):
            return is_valid(board) and fill(board)
    """,
    "a flat list": FLAT,
    "writes on the way back": SETS.replace("board[r][c] = digit; NOTE(board)", "pass")
    .replace("board[r][c] = 0", "pass")
    .replace("fill(n + 1):", "fill(n + 1):\n                    board[r][c] = digit"),
    "writes on the way back, and checks": SETS.replace("board[r][c] = digit; NOTE(board)", "pass")
    .replace("board[r][c] = 0", "pass")
    .replace("fill(n + 1):", "fill(n + 1):\n" + " " * 20 + "board[r][c] = digit; is_valid(board)"),
    "a flat list, checked as it is copied": FLAT.replace(
        "= flat[n]\n", "= flat[n]\n        assert is_valid(board)\n"
    ),
    "a flat list, copied through new boards": FLAT.replace(
        "board[n // 9][n % 9] = flat[n]",
        "new = copy_board(board); new[n // 9][n % 9] = flat[n]; is_valid(new); board[:] = new",
    ),
    "singles, then a flat list": FLAT.replace(
        "    flat = sum(board, [])\n",
        """    given = copy_board(board)
    for r, c in blanks(board)[:20]:
        if len(fits := candidates(board, r, c)) == 1:
            board[r][c] = min(fits)
    flat = sum(board, [])
""",
    )
    .replace(
        "        return False\n    for n",
        "        board[:] = given\n        return False\n    for n",
    )
    .replace("= flat[n]\n", "= flat[n]\n        assert is_valid(board)\n"),
    "undo after success": FILL.replace("if fill(board):", "done = fill(board)\n        ERASE")
    .replace("        board[r][c] = 0\n", "")
    .replace("ERASE", "board[r][c] = 0\n        if done:")
    + PLAIN,
    "never undoes": FILL.replace("        board[r][c] = 0\n", "") + PLAIN,
    "never copies back": spare_copy("copy_board(board)", "pass"),
}

COPYING = """
def solve_recurse(board, solutions):
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        solutions.append(board)
    elif verdict == Evaluation.CONTINUE:
        for child in next9_grids(board):
            NOTE(child)
            solve_recurse(child, solutions)
"""
ONE_BOARD = """
def solve_recurse(board, solutions):
    if not is_valid(board):
        return
    if is_full(board):
        return solutions.append(copy_board(board))
    r, c = first_blank(board)
    for digit in range(1, 10):
        board[r][c] = digit
        NOTE(board)
        solve_recurse(board, solutions)
    board[r][c] = 0
"""

COLLECTING = {
    "copying": COPYING,
    "one board": ONE_BOARD,
    "filtered children": """
        def solve_recurse(board, solutions):
            if evaluate(board) == Evaluation.ACCEPT:
                solutions.append(board)
            elif is_valid(board):
                children = next9_grids(board)
                tried.extend(map(repr, children))
                for child in [child for child in children if is_valid(child)]:
                    solve_recurse(child, solutions)
    """,
    "write, copy, erase": COPYING
    + """
def next9_grids(board):
    r, c = first_blank(board)
    children = []
    for digit in range(1, 10):
        board[r][c] = digit
        children.append(copy_board(board))
    board[r][c] = 0
    return children
""",
    "generators": """
        def found(board):
            if evaluate(board) == Evaluation.ACCEPT:
                yield board
            elif is_valid(board):
                for child in next9_grids(board):
                    NOTE(child)
                    yield from found(child)
        def solve_recurse(board, solutions):
            solutions.extend(found(board))
    """,
    "a queue": """
        def solve_recurse(board, solutions):
            waiting = [board]
            for board in waiting:
                if evaluate(board) == Evaluation.ACCEPT:
                    solutions.append(board)
                elif is_valid(board):
                    waiting += next9_grids(board)
            tried.extend(map(repr, waiting[1:]))
    """,
    "keeps no copy": ONE_BOARD.replace("copy_board(board)", "board"),
    "collects None": COPYING.replace(
        "solve_recurse(child, solutions)", "solutions.append(solve_recurse(child, solutions))"
    ),
}

HIDDEN = {name for name in IN_PLACE if "a flat list" in name or "on the way back" in name}
WRONG = {"undo after success", "never undoes", "never copies back", "keeps no copy"}
WRONG |= {"collects None"}
NOT_RECURSIVE = {"a queue"}  # right, but `solve_recurse` has to be recursive for full points


def source(name):
    text = dedent((IN_PLACE | COLLECTING)[name])
    for board in ("board", "child", "self.rows"):
        text = text.replace(f"NOTE({board})", NOTE.format(board))
    return PRELUDE + text


def load(name):
    """The solver, and the list in which it notes each board that it tries."""
    names = cell(source(name))
    return names["solve_in_place" if name in IN_PLACE else "solve_recurse"], names["tried"]
