"""Other rules in pictures, in the game and on paper."""

import re

import pytest

from sudoku import SudokuError, draw, examples, find_faults, generate, is_valid, solve
from sudoku.board.markings import markings
from sudoku.display.sheet import pdf_bytes, sheet
from sudoku.display.widgets import play
from sudoku.display.widgets.game import advise
from sudoku.geometry import Unit
from sudoku.variants import Rules, classic, diagonals, jigsaw, king, knight, named, windows

EMPTY, USUAL = examples.EMPTY, list(classic().units)
CORNERS = [(0, 0), (0, 8), (8, 0), (8, 8)]


def styled(picture, style):
    cells = re.findall(r'<td style="([^"]*)"', picture._repr_html_())
    return {divmod(n, 9) for n, found in enumerate(cells) if style in found}


def cells_of(rules, kind):
    return {cell for unit in rules.units if unit.kind == kind for cell in unit.cells}


def test_heavy_lines_go_round_regions_however_they_were_given():
    home = {cell: unit for unit in jigsaw(7).units[18:] for cell in unit.cells}
    plain = Rules(9, [[(i, i) for i in range(9)], *(unit.cells for unit in jigsaw(7).units)])
    for rules in (jigsaw(7), plain):
        picture = draw(EMPTY, rules=rules)
        walls = {(r, c) for r, c in home if home[r, c] != home.get((r, c + 1))}
        assert styled(picture, "border-right:3px") == walls
    letters = "".join(repr(draw(EMPTY, rules=jigsaw(7))).splitlines()[-9:]).replace(" ", "")
    assert letters == "".join("ABCDEFGHI"[home[cell].number - 1] for cell in sorted(home))


def test_diagonals_and_windows_are_drawn_over_a_mark_and_are_printed():
    rules = diagonals() + windows()
    picture = draw(EMPTY, rules=rules, marks=[(1, 1)])
    assert styled(picture, "to top right") == {(i, i) for i in range(9)}
    assert styled(picture, "to top left") == {(i, 8 - i) for i in range(9)}
    assert styled(picture, "rgba(128") == cells_of(rules, "window")
    assert styled(picture, "border-top:2px dashed") >= {(1, 1), (5, 7)}
    assert styled(picture, "color-adjust") == styled(picture, "gradient")
    assert re.search(r'background:rgba\(255[^"]*;background-image', picture._repr_html_())


def test_a_users_units_get_letters_and_their_words_stay_text():
    rules = Rules(9, [*USUAL, CORNERS, Unit("<b>", 1, ((0, 0), (4, 4), (5, 7)))], name="<i>")
    picture = draw(EMPTY, rules=rules, caption="<u>")
    html = picture._repr_html_()
    assert re.findall(r">(\w+)</sup>", html) == ["ab", "a", "b", "b", "a", "a"]
    assert not re.search("<[biu]>", html)
    assert "ab .  .  .  .  .  .  .  a" in re.search('aria-label="([^"]*)"', html)[1]


@pytest.mark.parametrize(
    ("rules", "notes"),
    [
        (knight(), ["a knight's move"]),
        (knight() + king(), ["a knight's move", "a king's move"]),
        (Rules(9, USUAL + list(knight().pairs)), ["a knight's move"]),
        (
            Rules(9, USUAL, [((r, 0), (r + 4, 8)) for r in range(5)]),
            ["4 rows down and 8 columns r"],
        ),
        (Rules(9, USUAL, [((0, 0), (2, 1))]), ["from 1): r1c1 and r3c2."]),
        (
            Rules(9, USUAL, [(divmod(n, 9), divmod(80 - n, 9)) for n in range(40)]),
            ["opposite each other"],
        ),
        (Rules(9, USUAL[1:18]), ["may repeat in row 1.", "no mini-squares"]),
    ],
)
def test_what_cannot_be_drawn_is_stated(rules, notes):
    stated = markings(rules).notes
    assert all(note in sentence for note, sentence in zip(notes, stated, strict=True))
    assert all(sentence in repr(draw(EMPTY, rules=rules)) for sentence in stated)


@pytest.mark.parametrize("blank", [None, -1, "."])
def test_another_blank_makes_0_a_digit(blank):
    row = [[blank, 0, 5]]
    assert repr(draw(row, blank=blank)).splitlines()[1] == "| .  0  5 |"
    assert "<i>7</i>" in draw([[7, 0, 5]], givens=row, blank=blank)._repr_html_()


@pytest.mark.parametrize("names", ["jigsaw:2", "knight", "diagonals,windows"])
def test_hints_lead_to_the_solution_under_the_rules(names):
    rules = named(names)
    puzzle = generate(1, rules=rules, min_givens=24)
    board, answer, said = puzzle.to_lists(), solve(puzzle, rules=rules), ""
    for _ in range(81 - 24):
        (r, c), text = advise(puzzle, board, rules)
        board[r][c] = int(re.search(r"(?:for|Try) (\d)|is (\d)\.", text)[0].strip("forTyis ."))
        said += text
    assert board == answer.to_lists() and "the only place left" in said
    assert ("mini-square" in said) == ("jigsaw" not in names)


def test_a_short_unit_need_not_hold_any_digit():
    rules, board = Rules(9, [*USUAL, [(0, 0), (4, 4)]]), EMPTY.to_lists()
    board[4][8] = 5
    assert advise(board, board, rules)[1].startswith("No simple argument")


def test_a_judge_is_held_to_the_rules():
    board = EMPTY.to_lists()
    board[0][0] = board[8][8] = 5
    assert "breaks a rule" in play(board, is_valid, rules=diagonals()).ruling["text"]
    game = play(board, lambda b: not find_faults(b, rules=diagonals()), rules=diagonals())
    assert game.ruling["tone"] == "good" and "[5]" in repr(game)


def test_a_page_states_the_rules_and_claims_no_difficulty():
    rules = diagonals() + knight()
    puzzle = generate(1, rules=rules)
    page = sheet([puzzle], answers=True, rules=rules)
    [axes] = page.axes
    assert axes.get_title("left") == "Puzzle 1" and len(axes.lines) == 18
    assert "".join(text.get_text() for text in axes.texts) == solve(puzzle, rules=rules).to_line()
    assert "a knight's move" in " ".join(page.texts[-1].get_text().split())
    assert pdf_bytes([puzzle], rules=rules).startswith(b"%PDF")
    with pytest.raises(SudokuError, match=r"Puzzle 1 .*\(diagonals\), and has more than one"):
        sheet([puzzle], rules=diagonals())


def test_rules_with_no_solution_are_neither_played_nor_printed():
    rules, empty = knight(6) + king(6), [[0] * 6] * 6
    for show in (lambda: play(empty, rules=rules), lambda: sheet([empty], rules=rules)):
        with pytest.raises(SudokuError, match="No 6x6 board can be filled in"):
            show()
