from functools import cache

import pytest
import verifier
from learner import cell, checked, find
from sampling import sampled
from test_lesson09 import LAST_BLANK, ticks
from test_mutants import survives

from sudoku import is_valid
from sudoku.checking.exercise import cases_of
from sudoku.exercises.shared.search_checks import allowance
from sudoku.geometry import peers, positions

IMPORTS = """
from sudoku import Evaluation, Grid, copy_board, evaluate, first_blank, next9_grids
from sudoku import is_full, is_solved, is_valid
"""

FITS = """
def fits(board, r, c):
    square = [board[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)]
    return sorted(set(range(1, 10)) - {*board[r], *(row[c] for row in board), *square})
"""

SEARCH = """
def solve_recurse(board, solutions):
    verdict = evaluate(board)
    if verdict == Evaluation.ABANDON:
        return
    if verdict == Evaluation.ACCEPT:
        solutions.append(board)
        return
    for child in next9_grids(board):
        solve_recurse(child, solutions)
"""

IN_PLACE = f"""{FITS}
def solve_recurse(board, solutions):
    if not is_valid(board):
        return
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                for digit in fits(board, r, c):
                    board[r][c] = digit
                    solve_recurse(board, solutions)
                    board[r][c] = 0
                return
    solutions.append(copy_board(board))
"""

FIRST = """
def first_solution(board):
    if not is_valid(board):
        return None
    if is_full(board):
        return board
    for child in next9_grids(board):
        answer = first_solution(child)
        if answer:
            return answer
"""

EVERY_PAIR = """
def is_valid(board):
    for r, c in [(r, c) for r in range(9) for c in range(9)]:
        for s in range(9):
            for d in range(9):
                if (r, c) != (s, d) and board[r][c] == board[s][d] != 0:
                    if r == s or c == d or (r // 3, c // 3) == (s // 3, d // 3):
                        return False
    return True
"""

RIGHT = {
    "count_zeros": [
        "def count_zeros(v): return (v[0] == 0) + count_zeros(v[1:]) if v else 0",
        """
def count_zeros(values, i=0):
    if i == len(values):
        return 0
    return int(values[i] == 0) + count_zeros(values, i + 1)""",
        """
def count_zeros(values):
    def halves(part):
        if len(part) < 2:
            return 1 if part == [0] else 0
        return halves(part[: len(part) // 2]) + halves(part[len(part) // 2 :])
    return halves(values)""",
    ],
    "count_leaves": [
        "def count_leaves(tree): return sum(map(count_leaves, tree)) or 1",
        "def count_leaves(t): return sum(count_leaves(c) for c in t) if t else 1",
        """
def leaves(tree):
    if tree == []:
        yield tree
    for child in tree:
        yield from leaves(child)
def count_leaves(tree): return len(list(leaves(tree)))""",
    ],
    "solve_recurse": [
        IMPORTS + LAST_BLANK + SEARCH,
        IMPORTS + IN_PLACE,
        """
from sudoku import Grid
def solve_recurse(board, solutions):
    grid = Grid(board)
    if grid.is_legal():
        if grid.next9_grids() is None:
            solutions.insert(0, grid)
        for child in grid.next9_grids() or []:
            solve_recurse(solutions=solutions, board=child)
    return solutions""",
        f"""{IMPORTS}{FITS}
def solve_recurse(board, solutions):
    def search(board):
        blanks = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
        if not blanks:
            yield tuple(map(tuple, board))
            return
        r, c = min(blanks, key=lambda cell: len(fits(board, *cell)))
        for digit in fits(board, r, c):
            board[r][c] = digit
            yield from search(board)
        board[r][c] = 0
    if is_valid(board):
        solutions += search(copy_board(board))""",
        f"""{IMPORTS}{FITS}
def solve_recurse(board, solutions, i=0):
    if i == 0 and not is_valid(board):
        return
    r, c = divmod(i, 9)
    if i == 81:
        solutions.append([row[:] for row in board])
    elif board[r][c]:
        solve_recurse(board, solutions, i + 1)
    else:
        for board[r][c] in fits(board, r, c):
            solve_recurse(board, solutions, i + 1)
        board[r][c] = 0""",
    ],
    "first_solution": [
        IMPORTS + LAST_BLANK + FIRST,
        IMPORTS
        + """
def first_solution(board):
    if evaluate(board) != Evaluation.CONTINUE:
        return Grid(board) if is_solved(board) else None
    return next(filter(None, map(first_solution, next9_grids(board))), None)""",
        f"""{IMPORTS}{FITS}
def fill(board):
    if is_full(board):
        return True
    r, c = first_blank(board)
    for digit in fits(board, r, c):
        board[r][c] = digit
        if fill(board):
            return True
    board[r][c] = 0
    return False
def first_solution(board):
    board = copy_board(board)
    return board if is_valid(board) and fill(board) else None""",
    ],
}

CALL = "solve_recurse(child, solutions)"


def edited(source, old, new):
    assert old in source
    return IMPORTS + source.replace(old, new)


@pytest.mark.parametrize(
    ("source", "old", "new", "mistake"),
    [
        (SEARCH, "(child, ", "(next9_grids(board), ", ""),
        (SEARCH, CALL, f"{CALL}\n        if solutions: break", ""),
        (SEARCH, "solutions.append(board)", "return board", "returns in place of appending"),
        (SEARCH, "ABANDON:", "ABANDON and is_full(board):", "does not prune"),
        (IN_PLACE, "board[r][c] = 0", "pass", "never undoes a guess"),
        (IN_PLACE, "copy_board(board)", "board[:]", "keeps an alias as the solution"),
        (IN_PLACE, "not is_valid(board)", "False", "never checks the givens"),
        (IN_PLACE, "range(1, 10)", "range(1, 9)", ""),
        (
            IN_PLACE,
            "                return\n    solutions",
            "    if is_full(board): solutions",
            "moves on to the next blank",
        ),
    ],
    ids=lambda value: value[:30].strip(),
)
def test_a_slip_fails_and_only_its_own_known_mistake_is_named(source, old, new, mistake):
    result = checked("solve_recurse", edited(source, old, new))
    known = {known.name for known in find("solve_recurse").mistakes}
    assert (result.status, {result.mistake} & known) == ("failed", {mistake} & known), result


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("answer = first", "answer = None; first", "result not used"),
        ("if answer:", "if True:", ""),
    ],
)
def test_one_slip_in_first_solution_fails(old, new, mistake):
    result = checked("first_solution", edited(FIRST, old, new))
    assert (result.status, result.mistake) == ("failed", mistake), result


def test_the_failing_board_that_is_shown_has_the_fewest_blanks():
    result = checked("solve_recurse", edited(SEARCH, CALL, "solve_recurse(child, [])"))
    rows = [line for line in result.message.splitlines() if line.startswith("|")]
    assert "".join(rows).count(".") == 1


def test_making_the_children_for_each_child_is_partial():
    loop = "for i in range(9):\n        child = next9_grids(board)[i]"
    result = sampled("solve_recurse", edited(SEARCH, "for child in next9_grids(board):", loop))
    assert (result.status, result.mistake) == ("partial", "calls next9_grids inside the loop")
    assert "`next9_grids` ran 9 times" in result.message


@pytest.mark.parametrize(
    ("name", "source", "mistake"),
    [
        ("count_zeros", "def count_zeros(v): return sum(x == 0 for x in v)", "no recursion"),
        ("count_leaves", "def count_leaves(t): return str(t).count('[]')", "no recursion"),
        (
            "solve_recurse",
            """
def solve_recurse(board, solutions):
    stack = [board]
    while stack:
        board = stack.pop()
        if is_solved(board):
            solutions.append(board)
        elif is_valid(board):
            stack += next9_grids(board)""",
            "no recursion",
        ),
        (
            "first_solution",
            SEARCH
            + """
def first_solution(board):
    found = []
    solve_recurse(board, found)
    return found[0] if found else None""",
            "does not stop at the first solution",
        ),
    ],
    ids=["count", "text", "stack", "all"],
)
def test_right_results_without_the_technique_are_partial(name, source, mistake):
    result = sampled(name, IMPORTS + source)
    assert (result.status, result.mistake) == ("partial", mistake)


@pytest.mark.parametrize(
    "call",
    [
        "sudoku.Solver(board).solve()",
        "sudoku.solve(board)",
        "sudoku.count_solutions(board)",
        "sudoku.solve_recurse(board, [])",
        "sudoku.engine.solutions(board)",
        "sudoku.strategies.solve_in_place(board)",
        "sudoku.strategies.solve_with_bits(board)",
    ],
)
def test_no_solver_of_the_packages_may_be_called(call):
    source = f"import sudoku.strategies\ndef solve_recurse(board, solutions): {call}"
    result = checked("solve_recurse", source)
    assert (result.score, result.mistake) == (0, "uses the package's answer")


@pytest.mark.repeat
@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "legal_children",
            "def legal_children(b): return [*filter(is_valid, next9_grids(b) or [])]",
        ),
        ("solve_recurse", IN_PLACE.replace("fits(board, r, c):\n     ", "range(1, 10):\n     ")),
        pytest.param("first_solution", FIRST, marks=pytest.mark.exhaustive),
        pytest.param("first_solution", LAST_BLANK + FIRST, marks=pytest.mark.exhaustive),
    ],
    ids=["children", "all", "first blank", "last blank"],
)
def test_a_very_slow_test_for_legality_still_passes(name, source, only_steps_count):
    assert survives(find(name), cell(IMPORTS + EVERY_PAIR + source))


@pytest.mark.exhaustive
def test_a_search_from_the_blank_with_the_most_candidates_passes(only_steps_count):
    widest = LAST_BLANK.replace("blanks[-1]", "max(blanks, key=lambda p: len(fits(board, *p)))")
    widest = widest.replace("copy.deepcopy", "copy_board")
    assert survives(find("first_solution"), cell(IMPORTS + FITS + widest + FIRST))


def options(board):
    return {
        (r, c): set(range(1, 10)) - {board[i][j] for i, j in peers((r, c))}
        for r, c in positions()
        if not board[r][c]
    }


def worst_search(board):
    """The most boards that a pruning search can visit, whichever blank it picks at each."""
    fits = options(board)

    @cache
    def below(guesses):
        sizes = [0]
        for blank in fits.keys() - dict(guesses):
            left = fits[blank] - {digit for other, digit in guesses if other in peers(blank)}
            sizes.append(9 + sum(below(guesses | {(blank, digit)}) for digit in left))
        return max(sizes)

    return 1 + below(frozenset())


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.repeat)])
def test_the_cases_are_small_in_any_order_and_cover_every_kind(seed):
    cases = [(case.args[0], case.expected) for case in cases_of(find("solve_recurse"), seed)]
    assert all(worst_search(board) <= allowance(board) for board, _ in cases if is_valid(board))
    for board, solutions in cases:
        assert sorted(tuple(map(tuple, rows)) for rows in solutions) == verifier.all_solutions(
            board
        )
    kinds = {(is_valid(board), bool(options(board)), len(found)) for board, found in cases}
    assert kinds >= {(True, True, n) for n in (0, 1, 2, 3)}
    assert kinds >= {(True, False, 1), (False, True, 0), (False, False, 0)}


@pytest.mark.parametrize("children", ["", LAST_BLANK], ids=["first blank", "last blank"])
def test_a_search_that_looks_ahead_but_never_goes_back_fails(children):
    greedy = """
from sudoku.exercises.boards import board_with, options
def survives(board):
    forced = {cell: min(digits) for cell, digits in options(board).items() if len(digits) == 1}
    is_open = is_valid(board) and all(options(board).values())
    return is_open and (not forced or survives(board_with(forced, board)))
def first_solution(board):
    if evaluate(board) != Evaluation.CONTINUE:
        return board if is_valid(board) else None
    for child in sorted(next9_grids(board)):
        if survives(child):
            return first_solution(child)"""
    assert checked("first_solution", IMPORTS + children + greedy).status == "failed"


@pytest.mark.parametrize("children", ["", LAST_BLANK], ids=["first blank", "last blank"])
def test_searching_a_child_twice_is_right_but_wasteful(children):
    twice = """
def first_solution(board):
    if evaluate(board) != Evaluation.CONTINUE:
        return board if is_valid(board) else None
    for child in next9_grids(board):
        if first_solution(child) is not None:
            return first_solution(child)
"""
    result = sampled("first_solution", IMPORTS + children + twice)
    assert (result.status, result.mistake) == ("partial", "searches a child twice")


@pytest.mark.parametrize("pick", ["min", "max"])
def test_a_greedy_search_from_the_tightest_blank_fails(pick):
    greedy = f"""
from sudoku import is_valid
from sudoku.strategies import candidates, tightest_blank
def first_solution(board):
    if not is_valid(board) or not tightest_blank(board):
        return board if is_valid(board) else None
    r, c = tightest_blank(board)
    if candidates(board, r, c):
        child = [row[:] for row in board]
        child[r][c] = {pick}(candidates(board, r, c))
        return first_solution(child)"""
    assert "returned `None`, but the board has" in checked("first_solution", greedy).message


@pytest.mark.parametrize(
    ("name", "idea", "met"),
    [
        ("count_zeros", "v: str(v).count('0')", "++-"),
        ("count_zeros", "v: sum(not item for item in v)", "++-"),
        ("count_zeros", "v: v[:20].count(0)", "+-+"),
        ("count_leaves", "t: sum(len(child) or 1 for child in t) or 1", "++-"),
        ("count_leaves", "t: len(t) or 1", "---"),
        ("solve_recurse", "b, found: found.extend(every(b)[:2])", "++-"),
        ("solve_recurse", "b, found: found.extend(every(b) * 2)", "++-"),
        ("solve_recurse", "b, found: found.extend(every(b) * (len(found) < 10))", "++-"),
        ("solve_recurse", "b, found: found.clear() or found.extend(every(b))", "++-"),
        ("solve_recurse", "b, found: found.extend(every(b, by_sums))", "+-+"),
        ("solve_recurse", "b, found: print(b)", "---"),
        ("solve_recurse", "b, found: found.extend([b] * is_solved(b))", "---"),
        ("first_solution", "b: next(iter(every(b, keep=2)), None)", "++-"),
        ("first_solution", "b: next((b for b[:] in every(b)), None)", "+++-"),
        ("first_solution", "b: b if is_valid(b) else None", "---"),
    ],
)
def test_a_wrong_idea_earns_the_requirements_that_it_meets(name, idea, met):
    assert ticks(name, idea) == met


@pytest.mark.parametrize("body", ["solutions.append(board)", "board.clear()"])
def test_code_that_does_not_search_is_told_of_no_mistake_in_a_search(body):
    result = sampled("solve_recurse", f"def solve_recurse(board, solutions): {body}")
    assert result.mistake not in {known.name for known in find("solve_recurse").mistakes}
