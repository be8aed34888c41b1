import pytest
import verifier
from learner import checked, find
from sampling import shortened
from test_lesson09 import ticks
from test_lesson10 import EVERY_PAIR

from sudoku.checking.exercise import cases_of

IMPORTS = """
from sudoku import copy_board, first_blank, is_valid
from sudoku.strategies import candidates, tightest_blank as tightest
"""

TRY_AND_CHECK = f"""{IMPORTS}
def solve_in_place(board):
    if not is_valid(board):
        return False
    blank = first_blank(board)
    if blank is None:
        return True
    r, c = blank
    for digit in range(1, 10):
        board[r][c] = digit
        if solve_in_place(board):
            return True
    board[r][c] = 0
    return False
"""

NESTED_LOOPS = f"""{IMPORTS}
def fits(board, r, c, digit):
    for i in range(9):
        if digit in (board[r][i], board[i][c], board[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3]):
            return False
    return True

def fill(board):
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                for digit in range(1, 10):
                    if fits(board, r, c, digit):
                        board[r][c] = digit
                        if fill(board):
                            return True
                        board[r][c] = 0
                return False
    return True

def solve_in_place(board):
    return is_valid(board) and fill(board)
"""
CHECKS_AT_THE_END = NESTED_LOOPS.replace("True\n\ndef solve", "is_valid(board)\n\ndef solve")

RIGHT = {
    "solve_in_place": [
        TRY_AND_CHECK,
        NESTED_LOOPS,
        TRY_AND_CHECK.replace("first_blank(board)", "tightest(board)"),
        NESTED_LOOPS.replace(
            "range(9):\n        for c", "range(8, -1, -1):\n        for c"
        ).replace("range(1, 10)", "range(9, 0, -1)"),
        f"""{IMPORTS}
def solve_in_place(board):
    if not is_valid(board):
        return False
    blanks = [(r, c) for c in range(9) for r in range(9) if board[r][c] == 0]
    i = 0
    while 0 <= i < len(blanks):
        r, c = blanks[i]
        last, board[r][c] = board[r][c], 0
        board[r][c] = min((d for d in candidates(board, r, c) if d > last), default=0)
        i += 1 if board[r][c] else -1
    return i >= 0""",
    ],
    "tightest_blank": [
        f"""{IMPORTS}
def tightest_blank(board):
    blanks = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    return min(blanks[::-1], key=lambda p: len(candidates(board, *p)), default=None)""",
        f"""{IMPORTS}
def tightest_blank(board):
    for wanted in range(10):
        for c in range(9):
            for r in range(9):
                if board[r][c] == 0 and len(candidates(board, r, c)) == wanted:
                    return [r, c]""",
        f"""{IMPORTS}
def tightest_blank(board):
    found = sorted(
        (len(candidates(board, r, c)), r, c)
        for r in range(9) for c in range(9) if board[r][c] == 0
    )
    return found[0][1:] if found else None""",
    ],
    "hidden_singles": [
        """
def hidden_singles(options):
    result = {}
    for digit in range(1, 10):
        places = [blank for blank in options if digit in options[blank]]
        if len(places) == 1:
            result[digit] = places[0]
    return result""",
        """
def hidden_singles(options):
    return {
        digit: blank
        for blank, digits in options.items()
        for digit in digits.difference(*(options[other] for other in options if other != blank))
    }""",
        """
def hidden_singles(options):
    places = {}
    for blank, digits in options.items():
        for digit in digits:
            places.setdefault(digit, []).append(blank)
    return {digit: found[0] for digit, found in places.items() if len(found) == 1}""",
    ],
    "to_bits": [
        "def to_bits(digits): return sum(2**d for d in set(digits))",
        "def to_bits(digits): return sum(1 << d for d in range(10) if d in digits)",
        "def to_bits(ds): return int(''.join(str(int(d in ds)) for d in range(9, -1, -1)), 2)",
    ],
    "is_single": [
        "def is_single(bits): return bin(bits).count('1') == 1",
        "def is_single(bits): return bits.bit_count() == 1",
        "def is_single(bits): return bits > 0 and not bits & (bits - 1)",
    ],
}


@pytest.mark.repeat
@pytest.mark.parametrize("seed", range(1, 4))
def test_any_order_of_search_passes_on_other_seeds(seed):
    for source in RIGHT["solve_in_place"]:
        assert checked("solve_in_place", source, seed).status == "passed"


@pytest.mark.repeat
def test_a_very_slow_test_of_every_guess_still_passes(only_steps_count):
    assert checked("solve_in_place", TRY_AND_CHECK + EVERY_PAIR).status == "passed"


@pytest.mark.parametrize(
    ("source", "old", "new", "mistake"),
    [
        (
            NESTED_LOOPS,
            "                return False\n    return True\n\ndef s",
            "    return first_blank(board) is None\n\ndef s",
            "",
        ),
        (
            NESTED_LOOPS,
            "if fill(board):\n                            return True",
            "fill(board)",
            "",
        ),
        (NESTED_LOOPS, "board[r][c] = 0\n", "pass\n", ""),
        (NESTED_LOOPS, "board[r][c] = 0\n", "board[r][c] = 0; break\n", ""),
        (NESTED_LOOPS, "is_valid(board) and ", "", "never checks the givens"),
        (NESTED_LOOPS, "= digit", "= board[c][r] = digit", ""),
        (CHECKS_AT_THE_END, "if fits(board, r, c, digit):", "if digit:", ""),
        (NESTED_LOOPS, "and fill(board)", "and fill(copy_board(board))", ""),
        (TRY_AND_CHECK, "    board[r][c] = 0\n", "", ""),
        (TRY_AND_CHECK, "range(1, 10)", "range(1, 9)", ""),
        (TRY_AND_CHECK, "range(1, 10)", "range(10)", ""),
        (
            TRY_AND_CHECK,
            "if solve_in_place(board):\n            return True",
            "solve_in_place(board)",
            "",
        ),
    ],
    ids=lambda value: value[:30].strip(),
)
def test_a_slip_fails_and_only_its_own_known_mistake_is_named(source, old, new, mistake):
    assert old in source
    result = shortened("solve_in_place", source.replace(old, new), None, 30_000)
    known = {known.name for known in find("solve_in_place").mistakes}
    assert (result.status, {result.mistake} & known) == ("failed", {mistake} & known)


@pytest.mark.parametrize(
    "body",
    [
        "board[:] = sudoku.solve(board).to_lists(); return True",
        "return sudoku.strategies.solve_with_bits(board)",
        "return sudoku.is_valid(board) and sudoku.strategies.fill_blanks(board)",
    ],
)
def test_the_packages_solvers_earn_nothing(body):
    result = checked("solve_in_place", f"import sudoku\ndef solve_in_place(board): {body}")
    assert result.mistake == "uses the package's answer"


@pytest.mark.parametrize(
    "body",
    [
        "return True",
        "board.clear(); return True",
        "board[:] = range(9); return True",
        "board[:] = sudoku.examples.SOLUTION_1.to_lists(); return True",
        "return board",
    ],
)
def test_an_answer_that_wrecks_or_ignores_the_board_fails(body):
    source = f"import sudoku\ndef solve_in_place(board): {body}"
    assert checked("solve_in_place", source).status == "failed"


@pytest.mark.parametrize("pick", ["min", "max"])
def test_fewest_candidates_without_going_back_fails(pick):
    source = f"""
from sudoku import is_valid
from sudoku.strategies import candidates
def solve_in_place(board):
    before = [row[:] for row in board]
    while is_valid(board):
        blanks = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
        if not blanks:
            return True
        r, c = min(blanks, key=lambda cell: len(candidates(board, *cell)))
        board[r][c] = {pick}(candidates(board, r, c), default=10)
    board[:] = before
    return False
"""
    assert "should return `True`" in checked("solve_in_place", source).message


def test_a_solver_is_not_charged_for_an_unwritten_tightest_blank():
    source = TRY_AND_CHECK.replace("first_blank(board)", "tightest_blank(board)")
    result = checked("solve_in_place", f"{source}\ndef tightest_blank(board): ...")
    assert result.status == "passed" and "check(tightest_blank)" in result.message


def test_a_copy_for_each_guess_earns_half():
    source = f"""{IMPORTS}
def solve_in_place(board):
    if not is_valid(board) or not first_blank(board):
        return is_valid(board)
    r, c = first_blank(board)
    for digit in candidates(board, r, c):
        child = copy_board(board)
        child[r][c] = digit
        if solve_in_place(child):
            board[:] = child
            return True
    return False
"""
    result = checked("solve_in_place", source)
    assert (result.score, result.mistake) == (2, "copies the board for each guess")


def test_a_guess_left_on_the_board_is_marked():
    result = checked("solve_in_place", NESTED_LOOPS.replace("board[r][c] = 0\n", "pass\n"))
    assert "Afterwards, differences marked" in result.message


def in_place(search):
    return f"b: any(True for b[:] in {search})"


@pytest.mark.parametrize(
    ("name", "idea", "met"),
    [
        ("solve_in_place", in_place("every(b, keep=1)"), "+-++"),
        ("solve_in_place", in_place("every(b, by_sums)"), "+++-"),
        ("solve_in_place", "b: is_valid(b)", "----"),
        (
            "tightest_blank",
            "b: min(o := options(b), key=lambda p: len(o[p]) or 9, default=None)",
            "+++-",
        ),
        (
            "tightest_blank",
            "b: min(o := options(b), key=lambda p: len(o[p]) * is_valid(b), default=None)",
            "+-++",
        ),
        ("tightest_blank", "b: first_blank(b)", "----"),
        (
            "hidden_singles",
            "o: {d: p for p in o for d in o[p] - {9} if sum(d in s for s in o.values()) == 1}",
            "+++-+",
        ),
        ("to_bits", "digits: sum(1 << d for d in digits)", "++-"),
        ("to_bits", "digits: sum(1 << d for d in set(digits[:9]))", "++-"),
        ("is_single", "bits: bits & (bits - 1) == 0", "-++"),
        ("is_single", "bits: bits > 0 and log2(bits) % 1 == 0", "++-"),
        ("is_single", "bits: bits in [2**n for n in range(10)]", "++-"),
    ],
)
def test_a_wrong_idea_earns_the_requirements_that_it_meets(name, idea, met):
    assert ticks(name, idea) == met


def test_the_verifier_agrees_on_which_boards_can_be_solved():
    for case in cases_of(find("solve_in_place"), 0):
        assert case.expected is bool(verifier.all_solutions(*case.args))
