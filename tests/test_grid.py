import copy
import pickle

import pytest
import verifier
from hypothesis import given, settings

from sudoku import Grid, draw, examples, first_blank, next9_grids, side_by_side


@settings(max_examples=20)
@given(verifier.boards(sizes=(4, 6, 9, 16)))
def test_a_grid_survives_every_way_of_writing_it(board):
    grid = Grid(board)
    assert grid.to_lists() == board
    assert Grid(str(grid).split()) == eval(repr(grid)) == grid
    assert pickle.loads(pickle.dumps(grid)) == copy.deepcopy(grid) == grid
    assert len({grid, Grid(board)}) == 1


@settings(max_examples=20)
@given(verifier.boards())
def test_children_differ_from_their_parent_in_the_first_blank_alone(board):
    before = copy.deepcopy(board)
    children = next9_grids(board)
    if all(map(all, board)):
        assert children is None and Grid(board).next9_grids() is None
        return
    r, c = first_blank(board)
    assert sum(board, []).index(0) == r * len(board) + c
    assert Grid(board).next9_grids() == [Grid(child) for child in children]
    assert [child[r][c] for child in children] == list(range(1, len(board) + 1))
    for child in children:
        child[r][c] = 0
        assert child == before
        child[-1][-1] = 99
    assert board == before


def test_a_grid_cannot_be_changed():
    board = examples.CLASSIC.to_lists()
    grid = Grid(board)
    board[0][0] = grid.to_lists()[0][0] = 1
    assert grid[0][0] == 5
    with pytest.raises(TypeError):
        grid[0][0] = 1


def test_a_grid_equals_only_a_grid():
    assert examples.CLASSIC not in (None, 5, str(examples.CLASSIC), examples.PUZZLE_1)


def test_bad_data_stays_bad_in_text():
    grid = Grid([[10, "5", "w", 7], [0] * 4, [0] * 4, [0] * 4])
    assert grid.to_line() == "??w7" + "." * 12
    assert Grid(["A...", "....", "....", "...."])[0][0] == "A"


def test_text_picture_marks_cells():
    picture = draw(Grid(["1..1", "....", ".2..", "...."]), marks=[(0, 0), (0, 3)], caption="Row")
    assert repr(picture).splitlines()[:4] == [
        "Row",
        "+------+------+",
        "|[1] . | . [1]|",
        "| .  . | .  . |",
    ]


def test_html_keeps_text_as_text():
    html = side_by_side(draw([["<i>", 0]], caption='"><script>'), [[1]])._repr_html_()
    assert "&lt;i&gt;" in html
    assert "<script>" not in html and "<i>" not in html


def test_entries_are_drawn_lighter_than_givens():
    html = draw(examples.CLASSIC_SOLUTION, givens=examples.CLASSIC)._repr_html_()
    assert (html.count("<b>"), html.count("<i>")) == (30, 51)


def test_a_string_that_looks_like_a_blank_is_drawn_with_its_quotes():
    assert draw([["", " 0 "], [".", 0]]).rows == (("''", " 0 "), ("'.'", ""))
