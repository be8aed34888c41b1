import nbformat
import pytest
import verifier
from learner import COURSE, cell, checked, find
from one_liners import passes, ticks

from sudoku import Grid, SudokuError, examples
from sudoku.checking.exercise import cases_of
from sudoku.display.plots.givens import plot_givens
from sudoku.exercises.boards import erased
from sudoku.exercises.lesson13 import MINIMAL

PROPER = """
from copy import deepcopy
from sudoku import Grid, copy_board, count_solutions, is_valid, solve
def is_proper(board): return count_solutions(board) == 1
"""
SPARE = (
    PROPER
    + """
def can_spare(puzzle, r, c):
    digit = puzzle[r][c]
    puzzle[r][c] = 0
    result = is_proper(puzzle)
    puzzle[r][c] = digit
    return result
"""
)

RIGHT = {
    "is_proper": [
        PROPER,
        PROPER + "def is_proper(b): return is_valid(b) and count_solutions(b, limit=100) == 1",
        "from sudoku.engine import solutions\ndef is_proper(b): return len(solutions(b)) == 1",
    ],
    "can_spare": [
        SPARE,
        PROPER
        + """
def can_spare(puzzle, row, col):
    other = deepcopy(puzzle)
    other[row][col] = 0
    return count_solutions(other) < 2""",
        PROPER
        + """
def can_spare(p, r, c):
    for digit in set(range(1, 10)) - {p[r][c]}:
        if solve(p[:r] + [p[r][:c] + [digit] + p[r][c + 1:]] + p[r + 1:]):
            return False
    return True""",
    ],
    "dig": [
        SPARE
        + """
def dig(answer, order):
    board = [row[:] for row in answer]
    for cell in order:
        if can_spare(board, *cell):
            board[cell[0]][cell[1]] = 0
    return Grid(board)""",
        PROPER
        + """
def dig(answer, order):
    board = deepcopy(answer)
    for r, c in order:
        board[r][c] = 0
        if not (is_valid(board) and is_proper(deepcopy(board))):
            board[r][c] = answer[r][c]
    return board""",
        PROPER
        + """
def dig(board, order):
    if not order:
        return board
    (r, c), trial = order[0], copy_board(board)
    trial[r][c] = 0
    return dig(trial if is_proper(trial) else board, order[1:])""",
    ],
    "is_minimal": [
        SPARE
        + """
def is_minimal(board):
    for r, row in enumerate(board):
        for c, value in enumerate(row):
            if value and can_spare(board, r, c):
                return False
    return is_proper(board)""",
        SPARE
        + """
def is_minimal(b):
    spare = [i for i in range(81) if b[i // 9][i % 9] and can_spare(b, i // 9, i % 9)]
    return is_proper(b) and spare == []""",
        SPARE
        + """
def is_minimal(b):
    return is_proper(b) and all(
        b[r][c] == 0 or not can_spare(b, r, c) for c in range(9) for r in range(9))""",
    ],
    "dig_pairs": [
        PROPER
        + """
def dig_pairs(answer, order):
    b = copy_board(answer)
    for r, c in order:
        saved = b[r][c], b[8 - r][8 - c]
        b[r][c] = b[8 - r][8 - c] = 0
        if not is_proper(b):
            b[r][c], b[8 - r][8 - c] = saved
    return b""",
        SPARE
        + """
def dig_pairs(answer, order):
    b = copy_board(answer)
    for r, c in order:
        if can_spare(b, r, c):
            b[r][c] = 0
            if can_spare(b, 8 - r, 8 - c):
                b[-1 - r][-1 - c] = 0
            else:
                b[r][c] = answer[r][c]
    return b""",
        PROPER
        + """
def without(board, gone):
    return [[0 if (r, c) in gone else board[r][c] for c in range(9)] for r in range(9)]
def dig_pairs(answer, order):
    gone = set()
    for r, c in order:
        if is_proper(without(answer, gone | {(r, c), (8 - r, 8 - c)})):
            gone |= {(r, c), (8 - r, 8 - c)}
    return without(answer, gone)""",
    ],
}

DIGGER = """
def {name}(answer, order):
    puzzle = {copy}
    for r, c in order:
        if {test}:
            puzzle[r][c] = {also} 0
        {rest}
    return puzzle
"""


def digger(name="dig", copy="copy_board(answer)", test="can_spare(puzzle, r, c)", also="", rest=""):
    return SPARE + DIGGER.format(name=name, copy=copy, test=test, also=also, rest=rest)


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        ({"copy": "answer[:]"}, "changes its argument"),
        ({"test": "can_spare(answer, r, c)"}, "erases every cell in the order"),
        ({"rest": "return puzzle"}, "returns on the first pass"),
    ],
)
def test_a_wrong_digger_is_named(change, mistake):
    assert checked("dig", digger(**change)).mistake == mistake


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(1, 8))]
)
def test_two_cells_that_are_only_spare_separately_are_shown_on_a_short_order(seed):
    test = "can_spare(puzzle, r, c) and can_spare(puzzle, 8 - r, 8 - c)"
    source = digger("dig_pairs", test=test, also="puzzle[8 - r][8 - c] =")
    result = checked("dig_pairs", source, seed)
    assert result.mistake == "tests the two cells separately"
    assert "row 4, column 2 (index 3, 1) should still hold" in result.message


def test_the_packages_digger_earns_nothing():
    source = "from sudoku import Grid, generator\ndef dig(a, o): return generator.dig(Grid(a), o)"
    assert checked("dig", source).mistake == "uses the package's answer"


def test_a_digger_is_not_charged_for_an_unwritten_helper():
    result = checked("dig", digger() + "def can_spare(puzzle, r, c): ...")
    assert result.status == "passed"
    assert "`can_spare`, which did not pass" in result.message


def test_the_nearly_full_boards_agree_with_the_verifier():
    def count(board, *gone):
        return len(verifier.all_solutions(erased(board, gone)))

    for case in cases_of(find("dig"), 0):
        if len(case.args[1]) == 5:
            assert (count(case.expected), count(case.expected, case.args[1][3])) == (1, 2)
    for case in cases_of(find("can_spare"), 0):
        if "nearly full" in case.requirement:
            assert count(case.args[0]) == 1
            assert case.expected is (count(case.args[0], case.args[1:]) == 1)


def test_the_minimal_puzzles_have_few_givens_and_many():
    puzzles = [Grid(rows.split()).to_lists() for rows in MINIMAL]
    few, many = (81 - sum(puzzle, []).count(0) for puzzle in puzzles)
    assert few < 23 and many > 26
    assert all(map(find("is_minimal").model, puzzles))


def test_saving_the_sheet_twice_keeps_the_first_file(tmp_path, monkeypatch):
    cells = nbformat.read(COURSE.lesson_files["13"], as_version=4).cells
    source = "from sudoku.display.sheet import write_pdf\n"
    source += next(c.source for c in cells if c.id == "pdf")
    monkeypatch.chdir(tmp_path)
    cell(source, {"page": [examples.PUZZLE_1]})
    assert not list(tmp_path.iterdir())
    source = source.replace("False", "True")
    cell(source, {"page": [examples.PUZZLE_1]})
    first = (tmp_path / "my-puzzles.pdf").read_bytes()
    with pytest.raises(SudokuError, match="already exists"):
        cell(source, {"page": [examples.PUZZLE_2]})
    assert (tmp_path / "my-puzzles.pdf").read_bytes() == first


def test_the_plot_of_givens_draws_the_counts():
    plot = plot_givens({"easy": [22, 24, 24, 26], "hard": [25, 26]})
    assert plot.data == {"easy": 24, "hard": 25.5}
    assert "within 1.5" in plot.title
    assert [bar.get_height() for bar in plot.figure.axes[0].patches] == [1, 2, 1]
    with pytest.raises(SudokuError, match="at least one count"):
        plot_givens({"easy": []})


HELPERS = """
def givens(b): return 81 - cells(b).count(0)
"""


@pytest.mark.parametrize(
    ("name", "idea"),
    [
        ("is_proper", "b: is_full(b) or proper(b)"),
        ("is_proper", "b: proper(b) and givens(b) >= 23"),
        ("is_proper", "b: proper(b) and set(cells(b)) >= set(range(1, 10))"),
        ("can_spare", "b, r, c: b[r].count(0) < 8 and proper(erased(b, [(r, c)]))"),
        ("is_minimal", "b: givens(b) == 17 or proper(b) and not any(spare(b))"),
        ("can_spare", "b, r, c: not is_full(b) and proper(erased(b, [(r, c)]))"),
        ("dig", "b, order: one_by_one(b, order or CELLS)"),
        ("dig", "b, order: one_by_one(b, order[:-1] if len(order) > 6 else order)"),
        ("is_minimal", "b: proper(b) and not any(spare(b)[1:])"),
        ("is_minimal", "b: proper(b) and givens(b) < 26 and not any(spare(b))"),
    ],
)
def test_a_wrong_idea_fails(name, idea):
    assert not passes(name, idea, HELPERS)


@pytest.mark.parametrize(
    ("name", "slip", "met"),
    [
        ("is_proper", "b: count_solutions(b) >= 1", "-+"),
        ("is_proper", "b: is_valid(b)", "--"),
        ("can_spare", "b, r, c: len(options(erased(b, [(r, c)]))[r, c]) == 1", "+-"),
        ("can_spare", "b, r, c: givens(b) > 78", "--"),
        ("dig", "b, order: erased(b, order)", "---"),
        ("dig", "b, order: [*map(tuple, one_by_one(b, order))]", "+-+"),
        ("is_minimal", "b: proper(b)", "---"),
        ("is_minimal", "b: givens(b) < 30", "---"),
        ("is_minimal", "b: not any(spare(b))", "++-"),
        ("dig_pairs", "b, order: erased(b, order + [(8 - r, 8 - c) for r, c in order])", "----"),
        ("dig_pairs", "b, order: loses_the_centre(b, order)", "++--"),
    ],
)
def test_a_slip_keeps_the_requirements_that_it_meets(name, slip, met):
    assert ticks(name, slip, HELPERS) == met
