import pytest
from learner import COURSE, cell, checked, in_lesson, with_answers
from sampling import SAMPLED, sampled

import sudoku
from sudoku.feedback.subject import LocalSubject
from sudoku.publish.editions import edition

START = """
from collections import Counter
from sudoku import load

class SudokuBoard:
    def __init__(self, path):
        self.board = load(path).to_lists()
"""
IS_VALID = """
    def is_valid(self):
        return (self._has_only_valid_data() and self._rows_are_valid()
                and self._columns_are_valid() and self._mini_squares_are_valid())
"""

WITH_LOOPS = f"""{START}
    def _no_repeat(self, values):
        seen = set()
        for value in values:
            if value in seen:
                return False
            if value != 0:
                seen.add(value)
        return True

    def _has_only_valid_data(self):
        for row in self.board:
            for value in row:
                if not isinstance(value, int) or not 0 <= value <= 9:
                    return False
        return True

    def _rows_are_valid(self):
        return all(self._no_repeat(row) for row in self.board)

    def _columns_are_valid(self):
        return all(map(self._no_repeat, zip(*self.board)))

    def mini_square(self, spot):
        down, across = divmod(spot - 1, 3)
        return [self.board[3 * down + r][3 * across:3 * across + 3] for r in range(3)]

    def _mini_squares_are_valid(self):
        return all(self._no_repeat(sum(self.mini_square(s), [])) for s in range(1, 10))
{IS_VALID}
    def is_solved(self):
        counts = Counter(value for row in self.board for value in row)
        return self.is_valid() and all(counts[d] == 9 for d in range(1, 10))
"""

WITH_ATTRIBUTES = f"""{START}
        self.path = path
        self.cells = sum(self.board, [])
        self.columns = [self.cells[c::9] for c in range(9)]
        self.counts = {{}}
        self.__count()

    ALLOWED = set(range(10))

    def __count(self):
        for value in self.cells:
            self.counts[value] = self.counts.get(value, 0) + 1

    @staticmethod
    def _all_fine(units):
        return all(len(set(unit) - {{0}}) == 9 - unit.count(0) for unit in units)

    def _has_only_valid_data(self): return self.ALLOWED.issuperset(self.cells)
    def _rows_are_valid(self): return self._all_fine(self.board)
    def _columns_are_valid(self): return SudokuBoard._all_fine(self.columns)

    def mini_square(self, spot):
        start = [0, 3, 6, 27, 30, 33, 54, 57, 60][spot - 1]
        return [self.cells[start + i:start + i + 3] for i in (0, 9, 18)]

    def _mini_squares_are_valid(self):
        return self._all_fine(sum(self.mini_square(s + 1), []) for s in range(9))
{IS_VALID}
    def is_solved(self):
        return self.counts == dict.fromkeys(range(1, 10), 9) and self.is_valid()
"""

WITH_ITS_OWN_LOADER = WITH_ATTRIBUTES.replace(
    "self.board = load(path).to_lists()",
    """self.board = []
        with open(path, encoding="utf-8") as file:
            for line in file.read().replace(".", "0").split():
                self.board.append([int(c) if c.isdigit() else c for c in line])""",
)

RIGHT = {e.name: [WITH_LOOPS, WITH_ATTRIBUTES, WITH_ITS_OWN_LOADER] for e in in_lesson("08")}


def changed(method, *body, source=WITH_LOOPS):
    """The class with one method written again."""
    arguments = {"mini_square": "self, spot", "__init__": "self, path"}.get(method, "self")
    return source + "\n        ".join([f"\n    def {method}({arguments}):", *body]) + "\n"


def result_of(method, source):
    return sampled(f"SudokuBoard.{method}", source)


@pytest.mark.parametrize(
    "handler", ["self.board = [[0] * 9 for _ in range(9)]", "print('No such file')"]
)
def test_swallowing_a_missing_file_is_named_and_costs_once(handler):
    source = changed(
        "__init__", "try: self.board = load(path).to_lists()", f"except Exception: {handler}"
    )
    result = result_of("is_valid", source)
    assert (result.status, result.mistake) == ("failed", "a missing file leaves an empty board")
    assert "`SudokuBoard('no-such-board.sdk')` raised no error" in result.message
    assert result_of("is_solved", source).status == "passed"


@pytest.mark.parametrize(
    "line",
    [
        "self.board = [list(column) for column in zip(*self.board)]",
        "self.board[:] = map(list, zip(*self.board))",
    ],
)
def test_a_method_that_changes_the_board_is_told_so(line):
    source = changed("_columns_are_valid", line, "return self._rows_are_valid()")
    result = result_of("_columns_are_valid", source)
    assert (result.status, result.mistake) == ("failed", "changes the board")
    assert "changed `self.board`" in result.message
    assert result_of("is_valid", source).status == "passed"


@pytest.mark.parametrize("loading", ["load(path).to_lists()", "open(path).read().split()"])
def test_rows_under_another_name_are_asked_for_by_name(loading):
    source = changed("__init__", f"self.board = {loading}").replace("self.board", "self.grid")
    assert "the check reads self.board" in result_of("_rows_are_valid", source).message


@pytest.mark.parametrize(
    "loading",
    [
        "load(path, size=9).to_lists()",
        "load(path=path).to_lists()",
        "[list(row) for row in load(Path(path))]",
        "sudoku.Grid(str(load(path)).splitlines()).to_lists()",
        "load(path).to_lists() if load(path).to_line() else None",
        "load(path).to_lists(); self.empty = load(sudoku.data_file('boards/empty.sdk'))",
    ],
)
def test_the_class_gets_the_real_load(loading):
    source = changed("__init__", f"self.board = {loading}")
    source = f"import sudoku\nfrom pathlib import Path\n{source}"
    assert result_of("_has_only_valid_data", source)


def test_a_rule_that_load_itself_calls_is_not_borrowed():
    source = changed("__init__", "self.board = sudoku.load(path).to_lists()")
    assert result_of("_mini_squares_are_valid", f"import sudoku\n{source}")


def test_a_board_that_is_kept_as_a_grid_is_checked_too():
    source = changed("__init__", "self.board = load(path)")
    assert result_of("_has_only_valid_data", source) and result_of("_rows_are_valid", source)
    counting = "return all(row.count(d) < 2 for row in self.board for d in range(1, 10))"
    result = result_of("_rows_are_valid", changed("_rows_are_valid", counting, source=source))
    assert result.mistake == "no set"


def test_counts_that_pile_up_in_an_attribute_are_noticed():
    source = changed("__init__", "self.board = load(path).to_lists()", "self.counts = Counter()")
    source = changed(
        "is_solved",
        "self.counts.update(sum(self.board, []))",
        "return all(self.counts[d] == 9 for d in range(1, 10)) and self.is_valid()",
        source=source,
    )
    result = result_of("is_solved", source)
    assert result.mistake == "keeps state between calls"
    assert "returned `True`, and then `False` on a second call" in result.message


def test_a_second_call_is_made_after_false_too():
    source = changed("__init__", "self.board = load(path).to_lists()", "self.it = iter(self.board)")
    source = changed("_rows_are_valid", "return all(map(self._no_repeat, self.it))", source=source)
    assert "`False`, and then `True`" in checked("SudokuBoard._rows_are_valid", source).message


def test_a_mini_square_that_is_kept_is_not_new():
    source = WITH_LOOPS.replace("def mini_square", "def _square")
    kept = "return vars(self).setdefault(str(spot), self._square(spot))"
    result = checked("SudokuBoard.mini_square", changed("mini_square", kept, source=source))
    assert result.score == 2.4 and "not new ones" in result.message


def test_working_from_the_top_down_earns_its_points():
    source = WITH_LOOPS
    for method in ("_rows_are_valid", "mini_square", "_mini_squares_are_valid"):
        source = changed(method, "...", source=source)
    names = cell(source)
    before = dict(vars(names["SudokuBoard"]))
    scores = [SAMPLED.mark(e, LocalSubject(names)).score for e in SAMPLED.in_lesson("08")]
    assert scores == [2, 0, 2, 0, 0, 4, 4]
    assert dict(vars(names["SudokuBoard"])) == before


@pytest.mark.parametrize(
    ("method", "line", "mistake"),
    [
        ("_rows_are_valid", "return all(map(self._no_repeat, board))", "leaves out self."),
        ("is_solved", "return is_valid()", "leaves out self."),
        ("is_solved", "return self.is_valid(self)", "self is not counted"),
        ("_rows_are_valid", "return self._no_repeat(sum(self.board, []))",
         "one set for the whole board"),
        ("_rows_are_valid",
         "return all(r.count(d) < 2 for r in self.board for d in range(1, 10))", "no set"),
        ("is_solved", "return self.is_valid() and all(map(all, self.board))", "no map"),
        ("is_valid", "import sudoku; return sudoku.is_valid(self.board)",
         "uses the package's answer"),
        ("_columns_are_valid",
         "import sudoku; return sudoku.rows_are_valid(list(zip(*self.board)))",
         "uses the package's answer"),
    ],
)  # fmt: skip
def test_the_lessons_mistakes_are_named_in_methods_too(method, line, mistake):
    assert result_of(method, changed(method, line)).mistake == mistake


def test_spots_from_0_to_8_do_not_go_unremarked():
    source = WITH_LOOPS.replace("for s in range(1, 10)", "for s in range(9)")
    assert "spot 0, which does not exist" in result_of("_mini_squares_are_valid", source).message


def test_helpers_that_only_init_calls_are_not_is_valids_helpers():
    source = changed(
        "is_valid",
        "b = self.board",
        "squares = [b[r][c:c + 3] + b[r + 1][c:c + 3] + b[r + 2][c:c + 3]",
        "           for r in (0, 3, 6) for c in (0, 3, 6)]",
        "counts = map(lambda unit: len({0, *unit}) + unit.count(0), b + self.columns + squares)",
        "return set(counts) == {10} and all(map(lambda v: v in self.ALLOWED, self.cells))",
        source=WITH_ATTRIBUTES.replace("self.__count()", "self.__count(); self.mini_square(1)"),
    )
    result = result_of("is_valid", source)
    assert (result.status, result.mistake) == ("partial", "no helpers")


def test_the_notebook_agrees_with_the_exercises_and_the_board_files(capsys):
    cells = {c.id: c.source for c in edition(COURSE, COURSE.lesson_files["08"], with_answers).cells}
    for exercise in in_lesson("08"):
        assert f"| `{exercise.name.split('.')[1]}` | {exercise.points} |" in cells["parts"]
    names = cell("\n".join(cells[i] for i in ("setup", "class", "engine-boards", "engine-run")))
    assert names["expected"] == sudoku.examples.BOARD_FILES
    assert "8 of 8 boards passed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("method", "line", "mistake"),
    [
        ("_has_only_valid_data", "return all(row for row in self)", "wrong type"),
        ("mini_square", "return self[0:3]", "wrong type"),
        ("_rows_are_valid", "return all(map(_no_repeat, self.board))", "leaves out self."),
        ("_rows_are_valid", "return contains_nonzero_repeat([])", "unknown name"),
        ("is_solved", "return self.is_valid", "function is named but not called"),
    ],
)
def test_slips_in_moving_a_function_into_the_class_are_named(method, line, mistake):
    assert result_of(method, changed(method, line)).mistake == mistake


@pytest.mark.parametrize("extra", ["", "#        print(self)", '        """One.\nTwo."""'])
def test_a_line_at_the_margin_does_not_hide_the_long_way(extra):
    long_way = IS_VALID.replace("(self):", f"(self):\n{extra}").replace("return", "valid =")
    source = WITH_LOOPS.replace(IS_VALID, f"{long_way}        return valid == True\n")
    result = sampled("SudokuBoard.is_valid", source)
    assert (result.status, result.score) == ("partial", 2)


@pytest.mark.parametrize(
    ("method", "old", "new", "score"),
    [
        ("is_valid", " and self._mini_squares_are_valid()", "", 3.2),
        ("_mini_squares_are_valid", "s in range(1, 10)", "s in range(1, 9)", 1.5),
        ("mini_square", "[self.board[3 * down + r]", "[tuple(self.board[3 * down + r])", 2.4),
    ],
)
def test_a_method_with_one_slip_keeps_a_part(method, old, new, score):
    result = checked(f"SudokuBoard.{method}", WITH_LOOPS.replace(old, new))
    assert (result.status, result.score) == ("failed", score)


def test_a_bad_cell_is_only_an_int_or_a_string_as_the_assignment_says():
    line = "return all(type(v) is not str and 0 <= v <= 9 for row in self.board for v in row)"
    source = changed("_has_only_valid_data", line)
    for method in ("_has_only_valid_data", "is_valid"):
        assert checked(f"SudokuBoard.{method}", source).status == "passed"
