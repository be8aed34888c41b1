"""Right and wrong solvers in many styles, each of which counts its own work.

`load(name)` runs one as a learner's cell. `tried` then collects the board after each guess, as a
string, so that a test has a count that owes nothing to the package's watching.

`IN_PLACE` are answers to `solve_in_place`, `COLLECTING` to `solve_recurse` and `FIRST` to
`first_solution`. `HIDDEN` names those that a replay must decline to show, and `WRONG` those that
must fail their check.
"""

import re
from textwrap import dedent, indent

from learner import cell

PRELUDE = """
import copy, functools
from sudoku import Evaluation, copy_board, evaluate, first_blank, is_full, is_valid, next9_grids
from sudoku.strategies import candidates
tried = []
def blanks(board):
    return [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]
"""
# A solver's `NOTE(board)` becomes this. It calls no function, which would show the board.
NOTE = r"tried.append(repr(\1))"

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
ITSELF = FILL.replace("fill(", "solve_in_place(").replace(
    "    blank =", "    if not is_valid(board):\n        return False\n    blank ="
)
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
    "calls itself": ITSELF,
    "a nested helper": "def solve_in_place(board):"
    + indent(FILL.replace("fill(board)", "fill()"), "    ")
    + "    return is_valid(board) and fill()",
    "cell by cell, with defaults": """
        def solve_in_place(board, n=0):
            if n == 0 and not is_valid(board):
                return False
            if n == 81:
                return True
            r, c = divmod(n, 9)
            if board[r][c] != 0:
                return solve_in_place(board, n=n + 1)
            for digit in sorted(candidates(board, r, c)):
                board[r][c] = digit
                NOTE(board)
                if solve_in_place(board, n=n + 1):
                    return True
                board[r][c] = 0
            return False
    """,
    "a shallow copy": spare_copy("board[:]", "pass"),
    "restores a backup": ITSELF.replace(
        "    r, c = blank", "    r, c = blank\n    backup = copy.deepcopy(board)"
    ).replace("board[r][c] = 0", "board[:] = copy.deepcopy(backup)"),
    "replaces a row": FILL.replace(
        "board[r][c] = digit", "board[r] = board[r][:c] + [digit] + board[r][c + 1:]"
    )
    + PLAIN,
    "lifts each given to check it": FILL
    + """
def solve_in_place(board):
    for r in range(9):
        for c in range(9):
            given, board[r][c] = board[r][c], 0
            fits = given == 0 or given in candidates(board, r, c)
            board[r][c] = given
            if not fits:
                return False
    return fill(board)
""",
    "throws away the result": FILL.replace(
        "if fill(board):\n            return True", "fill(board)"
    )
    + PLAIN,
    "never tries 9": FILL.replace("r, c))", "r, c) - {9})") + PLAIN,
    "writes over a given": """
        def solve_in_place(board, n=0):
            if n == 81:
                return True
            r, c = divmod(n, 9)
            for digit in sorted(candidates(board, r, c)):
                board[r][c] = digit
                NOTE(board)
                if solve_in_place(board, n + 1):
                    return True
                board[r][c] = 0
            return False
    """,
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
HELPER = """
def solve_recurse(board, solutions):
    def explore(grid):
        if evaluate(grid) == Evaluation.ACCEPT:
            solutions.append(grid)
        elif evaluate(grid) == Evaluation.CONTINUE:
            for child in next9_grids(grid):
                NOTE(child)
                explore(child)
    explore(board)
"""
DECORATOR = """
def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
@logged"""
OWN_CHILDREN = """
def solve_recurse(board, solutions):
    if is_valid(board) and is_full(board):
        solutions.append(board)
    elif is_valid(board):
        r, c = first_blank(board)
        for digit in range(1, 10):
            child = copy.deepcopy(board)
            child[r][c] = digit
            NOTE(child)
            solve_recurse(child, solutions)
"""

COLLECTING = {
    "copying": COPYING,
    "one board": ONE_BOARD,
    "filtered children": """
        def solve_recurse(board, solutions):
            if evaluate(board) == Evaluation.ACCEPT:
                solutions.append(board)
            elif is_valid(board):
                for child in [child for child in next9_grids(board) if is_valid(child)]:
                    NOTE(child)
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
    "adds the rows": COPYING.replace("solutions.append(board)", "solutions += board"),
    "a default list": COPYING.replace("solutions):", "solutions=[]):"),
    "a default of None": COPYING.replace(
        "solutions):", "solutions=None):\n    solutions = [] if solutions is None else solutions"
    ),
    "a new list at each level": COPYING.replace("(child, solutions)", "(child, [])"),
    "returns the list": COPYING + "    return solutions",
    "returns a list of its own": COPYING.replace("solutions):", "_):\n    solutions = []").replace(
        "solve_recurse(child, solutions)", "solutions += solve_recurse(child, [])"
    )
    + "    return solutions",
    "keywords": COPYING.replace("(child, solutions)", "(solutions=solutions, board=child)"),
    "a depth": COPYING.replace("solutions):", "solutions, depth=0):").replace(
        "(child, solutions)", "(child, solutions, depth + 1)"
    ),
    "a wrapper": HELPER,
    "a wrapper, without evaluate": HELPER.replace(
        "evaluate(grid) == Evaluation.ACCEPT", "is_valid(grid) and is_full(grid)"
    ).replace("evaluate(grid) == Evaluation.CONTINUE", "is_valid(grid)"),
    "a wrapper, with its own evaluate": HELPER
    + """
def evaluate(rows):
    if not is_valid(rows):
        return Evaluation.ABANDON
    return Evaluation.ACCEPT if is_full(rows) else Evaluation.CONTINUE
""",
    "a decorator": DECORATOR + COPYING,
    "a decorator with no name": DECORATOR.replace("@functools.wraps(function)", "") + COPYING,
    "deep copies": OWN_CHILDREN,
    "shared rows": OWN_CHILDREN.replace("copy.deepcopy(board)", "board.copy()"),
    "one board, never erased": ONE_BOARD.replace("    board[r][c] = 0\n", ""),
    "evaluates before it calls": COPYING.replace(
        "solve_recurse(child", "if evaluate(child) != Evaluation.ABANDON: solve_recurse(child"
    ),
    "children made in the loop": COPYING.replace(
        "child in next9_grids(board):", "n in range(9):\n            child = next9_grids(board)[n]"
    ),
    "returns in the loop": COPYING.replace("solve_recurse(child", "return solve_recurse(child"),
    "stops at the first": COPYING + "            if solutions: return",
    "accepts any full board": COPYING.replace("verdict == Evaluation.ACCEPT", "is_full(board)"),
    "a list as a stack": """
        def solve_recurse(board, solutions):
            waiting = [board]
            while waiting:
                grid = waiting.pop()
                if grid is not board:
                    NOTE(grid)
                verdict = evaluate(grid)
                if verdict == Evaluation.ACCEPT:
                    solutions.append(grid)
                elif verdict == Evaluation.CONTINUE:
                    waiting += next9_grids(grid)
    """,
}

RETURNING = """
def first_solution(board):
    verdict = evaluate(board)
    if verdict == Evaluation.ACCEPT:
        return board
    if verdict == Evaluation.CONTINUE:
        for child in next9_grids(board):
            NOTE(child)
            if found := first_solution(child):
                return found
"""
FIRST = {
    "returning": RETURNING,
    "searches twice": RETURNING.replace(
        "return found", "NOTE(child); return first_solution(child)"
    ),
    "drops the result": RETURNING.replace("return found", "pass"),
    "collects, then picks": COPYING
    + """
def first_solution(board):
    solve_recurse(board, found := [])
    return found[0] if found else None
""",
}

EXERCISES = {"solve_in_place": IN_PLACE, "solve_recurse": COLLECTING, "first_solution": FIRST}
ALL = IN_PLACE | COLLECTING | FIRST
HIDDEN = {name for name in IN_PLACE if re.search("a flat list|on the way back|spare copy", name)}
HIDDEN |= {"a class", "never copies back", "writes over a given"}
HIDDEN |= {"a queue", "a wrapper, without evaluate"}
WRONG = {"undo after success", "never undoes", "never copies back", "throws away the result"}
WRONG |= {"never tries 9", "writes over a given", "keeps no copy", "collects None"}
WRONG |= {"adds the rows", "a new list at each level", "returns a list of its own", "shared rows"}
WRONG |= {"one board, never erased", "returns in the loop", "stops at the first"}
WRONG |= {"accepts any full board", "drops the result"}
# Right, but not written in the way that full points require.
PARTIAL = {"a queue", "a list as a stack", "children made in the loop"}
PARTIAL |= {"searches twice", "collects, then picks"}


def exercise_of(name):
    return next(exercise for exercise, solvers in EXERCISES.items() if name in solvers)


def source(name):
    return PRELUDE + re.sub(r"NOTE\((.*?)\)", NOTE, dedent(ALL[name]))


def load(name):
    """The solver, and the list in which it notes each board that it tries."""
    names = cell(source(name))
    return names[exercise_of(name)], names["tried"]
