"""Files as people really write them, and the errors for those that cannot be read."""

import io
import itertools
import json
import re
import subprocess
import sys
import zipfile

import pytest

from sudoku import (
    FormatError,
    Grid,
    data_file,
    examples,
    is_solved,
    is_valid,
    load,
    load_all,
    parse,
)
from sudoku.formats import stream
from sudoku.formats.options import MAX_DEPTH, MAX_LINE

A, B, SOLVED_A, SOLVED_B = (
    examples.CLASSIC,
    examples.PUZZLE_2,
    examples.CLASSIC_SOLUTION,
    examples.SOLUTION_2,
)
a, b, solved_a, solved_b = (grid.to_line() for grid in (A, B, SOLVED_A, SOLVED_B))
SMALL, small = examples.SMALL, examples.SMALL.to_line()
ROWS = str(A).split()
HEX = ["".join(f"{(4 * r + r // 4 + c) % 16:X}" for c in range(16)) for r in range(16)]
HOLLOW = Grid([".........", *ROWS[1:4], ".........", *ROWS[5:8], "........."])


def read(text, **options):
    return load_all(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def sheet(grid, gap=",", blank="", left="", right=""):
    return "\n".join(left + gap.join(str(n or blank) for n in row) + right for row in grid)


def lines(*parts):
    return "\n".join(parts)


def test_the_samples(samples):
    expected = json.loads((samples / "formats" / "expected.json").read_text(encoding="utf-8"))
    assert len(expected) == 36
    for name, puzzles in expected.items():
        assert [grid.to_line() for grid in load_all(samples / "formats" / name)] == puzzles, name


@pytest.mark.parametrize("name", examples.BOARD_FILES)
def test_the_eight_boards(name):
    board = load(data_file(f"boards/{name}"))
    assert (is_valid(board), is_solved(board)) == examples.BOARD_FILES[name]


@pytest.mark.parametrize(
    "title",
    [
        *"Difficult Grid00001 Puzzle123 Easy 1 12. (3) #1 #001 0001 9x9 Q7 数独 2024-01-15".split(),
        "Sudoku #1",
        "No. 12345",
        "3 3",
        "--- 4 ---",
        "15.01.2024 Daily",
        "Easy Puzzle 7,123,456,789",
        "Seed 1234567890123456",
        "SE 7.2/1.2/1.2",
        "# 1234567",
        "# 3 x 3",
        "#########",
        "// 53..7....",
        "#53..7....",
        f"# {b}",
        "[Easy]",
        "[1] From the paper",
        'Puzzle 3 ("the snail")',
        "Can't solve this one :(",
        "A 5\" square (it's hard",
        "Help!!! I'm stuck at r1c3... any ideas?",
        "id 3f2504e0-4f89-11d3-9a0c-0305e82c3301",
        "md5 0123456789012345678901234567ab12",
        "https://example.org/sudoku/2024/01/15?level=3",
        "Givens ................ 30",
        "17-clue puzzles",
        "41,680 grids evaluated",
        "0.001234 seconds",
        "20240115 Daily",
        "★★★☆☆",
        "🧩 #12",
        "#A Jo",
        "Level: 3 (30 givens, 51 blanks)",
    ],
)
def test_titles_are_skipped(title):
    for body in (str(A), a, sheet(A), sheet(A, " ", "0")):
        assert parse(f"{title}\n{body}\n") == A


READABLE = {
    "statistics": (f"{A}\nGivens: 30\nTime: 0.00123456 s\n12 ms\nDifficulty: Easy", [A]),
    "comment between rows": (lines(*ROWS[:3], "# band two", *ROWS[3:]), [A]),
    "note after a row": (lines(ROWS[0] + "  # start here", *ROWS[1:]), [A]),
    "stray empty line": (lines(*ROWS[:4], "", *ROWS[4:]), [A]),
    "dashes as borders": (lines(*ROWS[:3], "-" * 9, *ROWS[3:6], "-" * 9, *ROWS[6:]), [A]),
    "dashes as both": (
        lines(*ROWS[:3], "-" * 9, *ROWS[3:6], "-" * 9, *ROWS[6:]).replace(".", "-"),
        [A],
    ),
    "dashes as rows": (str(HOLLOW).replace(".", "-"), [HOLLOW]),
    "spaces as rows": (str(HOLLOW).replace(".", " "), [HOLLOW]),
    "stars": (str(A).replace(".", "*"), [A]),
    "code fence": (f"```text\n{A}\n```", [A]),
    "triple quotes": (f'board = """{A}"""', [A]),
    "quoted rows": (lines(*(f'"{row}",' for row in ROWS)), [A]),
    "own solution": (f"{A}\n\nSolution:\n{SOLVED_A}\n\n{B}\n\n{SOLVED_B}", [A, B]),
    "own solution on a line": (lines(a, solved_a, b, solved_b), [A, B]),
    "another's solution": (f"{A}\n\n{SOLVED_B}", [A, SOLVED_B]),
    "two solved boards": (f"{SOLVED_A}\n\n{SOLVED_A}", [SOLVED_A, SOLVED_A]),
    "empty then solved": (f"{examples.EMPTY}\n\n{SOLVED_A}", [examples.EMPTY, SOLVED_A]),
    "sections": (f"[Puzzle]\n{A}\n[State]\n{B}\n[Solution]\n{SOLVED_A}\n[Puzzle]\n{B}", [A, B]),
    "board after a section": (f"[Puzzle]\n{A}\n[State]\n{A}\n\n{B}", [A, B]),
    "two sizes": (f"{SMALL}\n\n{A}\n\n{SMALL}", [SMALL, A, SMALL]),
    "grid and line": (f"{A}\n\n{b}", [A, B]),
    "count first": (lines("2", a, b), [A, B]),
    "hash ids": (f"#1 {a}\n#2 {b}", [A, B]),
    "remark with no space": (f"{a}#easy", [A]),
    "link": (f"https://example.org/solve?bd={a}&x=1", [A]),
    "spaces on a line": (a.replace(".", " "), [A]),
    "rows on a line": (f"Monday: {' '.join(ROWS)}", [A]),
    "four small": (lines(*[small] * 4), [SMALL] * 4),
    "thirty-two small": (lines(*[small] * 32), [SMALL] * 32),
    "nine lines": (lines(*[a] * 9), [A] * 9),
    "sheet with letters": (f"A,B,C,D,E,F,G,H,I\n{sheet(A)}", [A]),
    "sheet with numbers": (f"1,2,3,4,5,6,7,8,9\n{sheet(A)}", [A]),
    "sheet from pandas": (f"0,1,2,3,4,5,6,7,8\n{sheet(A, blank='0')}", [A]),
    "sheet with padding": (f"Monday,,,,,,,,\n,,,,,,,,\n{sheet(A)}\n,,,,,,,,\n,,,,,,,,", [A]),
    "sheet with a margin": (f",,,,,,,,,\n{sheet(A, left=',')}", [A]),
    "sheet with empty rows": (sheet(HOLLOW), [HOLLOW]),
    "two sheets": (f"{sheet(A)}\n,,,,,,,,\n{sheet(B)}", [A, B]),
    "columns out of order": (f"c2,c1,c3,c4\n{sheet((r[1], r[0], *r[2:]) for r in SMALL)}", [SMALL]),
    "a column of notes": (f"note,c1,c2,c3,c4\n{sheet(SMALL, left='Seen,')}", [SMALL]),
    "exponents": (lines(*(",".join(f"{n:.0E}" for n in row) for row in A)), [A]),
    "sheet from numpy": (lines(*(" ".join(f"{n:.18e}" for n in row) for row in A)), [A]),
    "spaces in a field": (f"1,{b.replace('.', ' ')}", [B]),
    "spaces in json rows": (json.dumps([row.replace(".", " ") for row in ROWS]), [A]),
    "remarks with commas": (f"{a} easy, nice\nHarder, from Monday\n{b} hard", [A, B]),
    "json pairs": (json.dumps([[a, solved_a], [b, solved_b]]), [A, B]),
    "json id and mask": (
        json.dumps({"id": "1234" * 4, "board": a, "fixed": [[n > 0 for n in row] for row in A]}),
        [A],
    ),
    "sep hint": (f"sep=;\n{sheet(A, ';')}", [A]),
    "solution first": (f"{solved_a},{a}\n{solved_b},{b}", [A, B]),
    "named column": (f"attempt;puzzle\n{b};{a}", [A]),
    "table with notes": (f'id,puzzle,note\n1,{a},"two\nlines"\n,,\n2,{b},\nTotal,2,', [A, B]),
    "header again": (f"id,puzzle\n1,{a}\nid,puzzle\n2,{b}", [A, B]),
    "rows in a field": (f'id,puzzle\n1,"{A}"\n2,"{B}"', [A, B]),
    "list in a field": (f'id,puzzle\n1,"{A.to_lists()}"', [A]),
    "kept as text": (f'\'{a},easy\n="{b}",hard', [A, B]),
    "markdown list": (f"| id | puzzle |\n|---|---|\n| 1 | `{a}` |\n| 2 | `{b}` |", [A, B]),
    "a column a cell": (f"id,{','.join(f'c{n}' for n in range(81))}\n7,{','.join(a)}", [A]),
    "json strings": (json.dumps([a, b], indent=2), [A, B]),
    "json boards": (json.dumps([A.to_lists(), B.to_lists()]), [A, B]),
    "json records": (
        json.dumps({"n": 2, "all": [{"solution": solved_a, "q": a}, {"q": b}]}),
        [A, B],
    ),
    "json by level": (json.dumps({"easy": [a], "hard": [b], "tags": [1, 2, 3]}), [A, B]),
    "json text": (json.dumps({"puzzle": str(A), "by": "“Zoë”"}, ensure_ascii=False), [A]),
    "json escapes": (json.dumps({"by": 'a\\"b\\', "note": "", "puzzle": a}), [A]),
    "json floats": (json.dumps([[float(n) for n in row] for row in A]), [A]),
    "json empty strings": (json.dumps([[str(n or "") for n in row] for row in A]), [A]),
    "json spaced rows": (json.dumps([" ".join(row) for row in ROWS]), [A]),
    "json solution only": (json.dumps({"solution": solved_a}), [SOLVED_A]),
    "leetcode page": (f"Input: board = {A.to_lists()}\nOutput: {SOLVED_A.to_lists()}", [A]),
    "curly quotes": (
        json.dumps(ROWS).replace('["', "[“").replace(' "', " “").replace('"', "”"),
        [A],
    ),
    "numpy": (f"import numpy as np\nx = np.array({A.to_lists()}, dtype=int)\nprint(x[0])", [A]),
    "annotated": (f"board: list[list[int]] = {A.to_lists()}", [A]),
    "tuples": (f"PUZZLES = ('{a}', '{b}')", [A, B]),
    "labelled tuples": (f"PUZZLES = [('easy', '{a}'), ('hard', '{b}')]", [A, B]),
    "numbered sheets": (
        f"1,,,,,,,,\n{sheet(A, blank='0')}\n2,,,,,,,,\n{sheet(B, blank='0')}",
        [A, B],
    ),
    "columns in reverse, and an id": (
        f"c4,c3,c2,c1,id\n{sheet((*row[::-1], n) for n, row in enumerate(SMALL, 1))}",
        [SMALL],
    ),
    "keywords": (f"game = dict(level='easy', puzzle={A.to_lists()})", [A]),
    "numpy's own ints": (re.sub(r"\d", r"np.int64(\g<0>)", str(A.to_lists())), [A]),
    "a sparse 6x6 is no 4x4": (
        lines(*["|   |   |"] * 2, "|  2|   |", "| 6 | 5 |", "| 2 |   |", "|   | 2 |"),
        [Grid(["......", "......", "..2...", ".6..5.", ".2....", "....2."])],
    ),
    "an empty board among others": (
        lines(*["|  |  |"] * 4, "Next", small),
        [Grid(["...."] * 4), SMALL],
    ),
    "a key twice": (f'{{"puzzle": "{a}", "puzzle": "{b}"}}', [A, B]),
    "spacer rows": (
        lines(*(f"{'|   ' * 9}|\n{sheet([row], ' | ', ' ', '| ', ' |')}" for row in A)),
        [A],
    ),
    "xml": (
        f'\n<?xml version="1.0"?>\n<opensudoku><!-- <game data="{b}"/> -->'
        f'\n<game data="{a}"/></opensudoku>',
        [A],
    ),
    "xml saved game": (
        '<opensudoku version="2"><folder><game data="version: 1&#10;'
        + "".join(f"{s}|-|{int(p == '.')}|" for p, s in zip(a, solved_a, strict=True))
        + '"/></folder></opensudoku>',
        [A],
    ),
    "rows that end in semicolons": (sheet(A, " ", "0", right=";"), [A]),
    "the same in brackets": (f"A = [{sheet(A, ' ', '0', right=';')}];", [A]),
    "sudocue": (f"#AAbe\n#B01-02-2020\n#B2020-01-02 10:30\n#N1234567890\n#LEasy\n{A}", [A]),
    "large with zeros and no G": ("1F" + "0" * 254, [Grid(["1F" + "." * 14, *["." * 16] * 15])]),
    "windows-1252": (f"Rätsel – “schwer”\n{A}".encode("cp1252"), [A]),
    "joined files": (f"\ufeff{a}\r\n\ufeff{b}\r\n\x1a", [A, B]),
}


@pytest.mark.parametrize("name", READABLE)
def test_readable(name):
    text, expected = READABLE[name]
    assert read(text) == expected


BROKEN = {
    "80 cells": (a[:80], 1, "80 cells"),
    "82 cells": (a + "1", 1, "82 cells"),
    "80 spaced cells": (" ".join(a[:80]), 1, "80 cells"),
    "82 fields": (",".join(a + "1"), 1, "82 cells"),
    "short first row": (lines(ROWS[0][:8], *ROWS[1:]), 1, "8 cells"),
    "short dirty first row": (lines("#..7....", *ROWS[1:]), 1, "8 cells"),
    "short last row": (lines(*ROWS[:8], ROWS[8][:4]), 9, "4 cells"),
    "long row": (lines(*ROWS[:4], ROWS[4] + "1", *ROWS[5:]), 5, "10 cells"),
    "lost space": (sheet(A, " ", ".").replace("7 9", "79"), 9, "8 cells"),
    "short rows": (lines(*(row[:8] for row in ROWS)), 1, "8 cells"),
    "five columns": (lines(*["1,2,3,4,5"] * 9), 1, "5 cells"),
    "five spaced columns": (lines(*["1 2 3 4 5"] * 9), 1, "5 cells"),
    "trimmed spaces": (lines(*(row.replace(".", " ").rstrip() for row in ROWS)), 1, "cells"),
    "last field lost": (sheet(A, blank="0").replace("0,0,3\n", "0,0,\n"), 4, "8 cells"),
    "eight rows": (lines(*ROWS[:8]), 8, "8 rows"),
    "title and eight rows": (lines("Puzzle123", *ROWS[:8]), 9, "8 rows"),
    "letters and eight rows": (lines("A,B,C,D,E,F,G,H,I", *sheet(A).split()[:8]), 9, "8 rows"),
    "ten rows": (lines(*ROWS, ROWS[0]), 10, "10 rows"),
    "ten rows from 1 to 9": (lines("123456789", *ROWS), 10, "10 rows"),
    "ten rows from #": (lines("#3..7....", *ROWS), 10, "10 rows"),
    "eight then ten": (lines(*ROWS[:8], "", *ROWS, ROWS[0]), 8, "8 rows"),
    "cut second board": (f"{A}\n\n5300", 11, "what is left"),
    "broken small board": (f"1234\n3412\n2143\n\n{SMALL}", 3, "3 rows"),
    "index and eight columns": (
        lines(
            "ID,c1,c2,c3,c4,c5,c6,c7,c9",
            *(f"{n},{','.join(r[:8])}" for n, r in enumerate(ROWS, 1)),
        ),
        2,
        "8 columns",
    ),
    "index and an empty column": (
        lines(",A,B,C,D,E,F,G,H,I", *(f"{n},{','.join(r[:8])}," for n, r in enumerate(ROWS, 1))),
        2,
        "8 cells",
    ),
    "index and no last column": (
        lines("id A B C D E F G H I", *(f"{n} {' '.join(r[:8])}" for n, r in enumerate(ROWS, 1))),
        2,
        "8 columns",
    ),
    "a short row among labelled ones": (
        lines(",0,1,2,3", "0,2,0,0,0", "1,0,0,4,2", "2,3,1,0", "3,0,0,0,1"),
        4,
        "3 cells",
    ),
    "a number or a row": (f"{SMALL}\n\n4,,,\n{sheet(SMALL)}", 10, "5 rows"),
    "a number or a row of dashes": (f"4---\n{str(SMALL).replace('.', '-')}", 5, "5 rows"),
    "side by side": (lines(*(f"{row}   {row}" for row in ROWS)), 1, "18 cells"),
    "which empty row": (lines(",,,,,,,,", *sheet(A).split()[:8], ",,,,,,,,"), 2, "unclear"),
    "which empty column": (sheet((r[:3] for r in SMALL), left=",", right=","), 1, "unclear"),
    "sixteen small": (lines(*[small] * 16), 1, "--size"),
    "sixteen small in json": (json.dumps([small] * 16), 1, "--size"),
    "fifteen large rows": (lines("1...............", *["..A..G..9......."] * 14), 15, "15 rows"),
    "counts from 0": ("0F.." + "." * 252, 1, "count from 0"),
    "full from 0 to F": (lines(*HEX), 1, "0 to F"),
    "0 to F with stars": (lines(*(" ".join(row).replace("7", "*") for row in HEX)), 1, "0 to F"),
    "0 to 15 in json": (json.dumps([[int(x, 16) for x in row] for row in HEX]), 1, "0 to 15"),
    "minizinc": (f"% a puzzle\ngivens = [|{sheet(A, ', ', '0', right='|')}];", 2, "MiniZinc"),
    "minizinc after a size": (f"n=9;\np =\n[{sheet(A, ', ', '_', left='| ')} |];", 3, "MiniZinc"),
    "minizinc array": (f"p = array2d(1..9, 1..9, [{','.join(solved_a)}]);", 1, "MiniZinc"),
    "ampl table": (f"param clue:\n1 2 3 4 5 6 7 8 9 :=\n{sheet(A, ' ', '.')} ;", 1, "AMPL"),
    "ampl triples": ("param clue :=\n1 1 5\n1 2 3;", 1, "AMPL"),
    "two puzzle columns": (f"mine,yours\n{a},{b}", 2, "--column"),
    "puzzle missing": (f"puzzle,solution\n{a},{solved_a}\n,{solved_b}", 3, "no puzzle"),
    "first puzzle missing": (f",{solved_b}\n{a},{solved_a}", 1, "no puzzle"),
    "only puzzle missing": (f"puzzle,solution\n,{solved_b}", 2, "no puzzle"),
    "record with no puzzle": (f"easy,1,{a}\nhard,2,", 2, "no puzzle"),
    "first record with no puzzle": (f"level,n,puzzle\nhard,2,n/a\neasy,1,{a}", 2, "no puzzle"),
    "rounded": (f"puzzle,solution\n5.3007E+80,{solved_a}", 2, "spreadsheet has rounded"),
    "zeros dropped": (b.replace(".", "0").lstrip("0"), 1, "leading zeros"),
    "json short row": (json.dumps([*ROWS[:8], "12"], indent=1), 1, "Row 9"),
    "json ten rows": (json.dumps([*A.to_lists(), [0] * 9]), 1, "10 rows"),
    "json short string": (json.dumps([a, b[:80], a], indent=1), 1, "Item 2"),
    "word over a puzzle's start": (lines(a, "oops" + b[5:], a), 2, "80 cells"),
    "word in a row's place": (lines(*ROWS[:4], "oops", *ROWS[5:]), 4, "4 rows"),
    "json word": (json.dumps([a, "oops"]), 1, "Item 2"),
    "json cut to a smaller size": (json.dumps([{"grid": a}, {"grid": "0" * 16}]), 1, "Item 2"),
    "json two keys": (json.dumps({"board": a, "initial": b}), 1, "--column"),
    "json null": (json.dumps([a, None, b], indent=1), 1, "Item 2"),
    "json record": (json.dumps([{"puzzle": a}, {"puzzle": ""}]), 1, "Item 2"),
    "json line": (lines(json.dumps({"puzzle": a}), json.dumps({"id": 2})), 2, "no whole board"),
    "json lost puzzle": (json.dumps({"puzzle": None, "solution": solved_a}), 1, "'puzzle'"),
    "json cut": (json.dumps(A.to_lists())[:-1], 1, "never closed"),
    "json hole": (json.dumps(A.to_lists()).replace("5, 3", "5,, 3"), 1, "not valid JSON"),
    "code": ("board = [[0] * 9 for _ in range(9)]", None, "no puzzle"),
    "deep": ("[" * (MAX_DEPTH + 1) + "1" + "]" * (MAX_DEPTH + 1), 1, "limit"),
    "deep xml": ("<opensudoku>" + "<a>" * MAX_DEPTH, 1, "limit"),
    "xml short": (f'<opensudoku>\n<game data="{a[:36]}"/></opensudoku>', 2, "36 cells"),
    "xml cut": (f'<opensudoku>\n<game data="{a}"/>', 3, "broken"),
    "xml entity": ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku/>', 1, "entities"),
    "empty": ("", None, "nothing"),
    "words": ("Dear diary", None, "no puzzle"),
    "web page": ("<!DOCTYPE html>\n<html>", None, "web page"),
    "png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "not a text file"),
    "utf-16 with no mark": (f"{A}".encode("utf-16-be"), None, "saved as UTF-8"),
    "pdf": (b"%PDF-1.7", None, "not a text file"),
    "rtf": ("{\\rtf1\\ansi\n" + "\\\n".join(ROWS) + "}", None, "not a text file"),
    "a late change of encoding": (
        f"{'#' * 70_000}\n{a.replace('.', '·')}".encode("cp1252"),
        2,
        "UTF-8",
    ),
}


@pytest.mark.parametrize("name", BROKEN)
def test_broken(name, tmp_path):
    text, line, cause = BROKEN[name]
    path = tmp_path / "in.txt"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(FormatError) as error:
        load_all(path)
    assert cause in error.value.cause
    assert (error.value.source, error.value.line) == (str(path), line)


@pytest.mark.parametrize(
    "row, cells",
    [
        ("#3..7....", ["#", 3, 0, 0, 7, 0, 0, 0, 0]),
        ("#30070000", ["#", 3, 0, 0, 7, 0, 0, 0, 0]),
        ("#........", ["#", 0, 0, 0, 0, 0, 0, 0, 0]),
        ("[3..7...]", ["[", 3, 0, 0, 7, 0, 0, 0, "]"]),
        ("abc.7....", ["a", "b", "c", 0, 7, 0, 0, 0, 0]),
        ("X3..²....", ["X", 3, 0, 0, "²", 0, 0, 0, 0]),
    ],
)
@pytest.mark.parametrize("r", [0, 4, 8])
def test_a_dirty_row_is_kept(row, cells, r):
    board = parse(lines(*ROWS[:r], row, *ROWS[r + 1 :]))
    assert list(board[r]) == cells and not board.is_legal()


@pytest.mark.parametrize("bad", [10, -1, "w", "5.5"])
def test_bad_data_in_a_list_or_a_sheet_is_kept(bad):
    rows = A.to_lists()
    rows[0][2] = bad
    assert parse(json.dumps(rows)) == parse(sheet(rows, blank="0")) == Grid(rows)


def test_a_wrong_solution_is_a_board_of_its_own():
    wrong = solved_a[:2] + "1" + solved_a[3:]
    assert read(lines(a, wrong)) == [A, parse(wrong)]


def test_options_settle_what_is_ambiguous():
    assert read(lines(*[small] * 16), size=4) == [SMALL] * 16
    assert read(lines(*[small] * 16), size=16) == [Grid([small] * 16)]
    table = f"mine,Yours\n{a},{b}"
    assert read(table, column="yours") == read(table, column=2) == [B]
    assert read(f"{a} {b}", column=2) == [B]
    assert read(json.dumps([{"puzzle": a, "solution": solved_a}]), column="solution") == [SOLVED_A]
    assert read(f"{A}\n\n{SOLVED_A}", keep_solutions=True) == [A, SOLVED_A]


@pytest.mark.parametrize(
    "text, options, cause",
    [
        (f"mine,yours\n{a},{b}", {"column": "ours"}, "'mine', 'yours'"),
        (a, {"size": 5}, "4, 6, 9 or 16"),
        (a, {"size": 4}, "needs 16"),
        (str(A), {"size": 4}, "9 cells"),
    ],
)
def test_options_that_do_not_fit(text, options, cause):
    with pytest.raises(FormatError, match=cause):
        read(text, **options)


def test_one_puzzle_was_wanted(tmp_path):
    path = tmp_path / "two.txt"
    path.write_text(lines(a, b))
    with pytest.raises(FormatError, match="two.txt: .*more than one.*load_all"):
        load(path)
    with pytest.raises(FormatError, match="load_all"):
        parse(lines(a, b))


def test_the_wrong_function_or_path(tmp_path):
    for call, value, cause in [
        (load, tmp_path / "gone.sdk", "gone.sdk: There is no such file"),
        (load, tmp_path, "folder"),
        (load, str(A), r"parse\(text\)"),
        (load, "a\0b", "no such file"),
        (load, A.to_lists(), r"Grid\(rows\)"),
        (parse, A.to_lists(), r"Grid\(rows\)"),
        (parse, str(data_file("boards/empty.sdk")), r"load\(path\)"),
    ]:
        with pytest.raises(FormatError, match=cause):
            call(value)


def test_a_workbook_says_what_to_do():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    with pytest.raises(FormatError, match="not a text file. Save a workbook's sheet as CSV"):
        read(data.getvalue())


class Endless:
    """A file that repeats for ever, and counts what it has given."""

    def __init__(self, text):
        self.chunk, self.given = text.encode(), 0

    def read(self, size):
        self.given += len(self.chunk[:size])
        assert self.given < 2 * MAX_LINE
        return self.chunk[:size]


@pytest.mark.parametrize("text", [a, f"1,{a}", str(A), sheet(A) + "\n", json.dumps({"grid": a})])
def test_line_based_files_are_streamed(text):
    file = Endless(text + "\n")
    assert list(itertools.islice(stream(file), 3)) == [A] * 3
    assert file.given < 10_000


def test_an_endless_line_is_refused():
    with pytest.raises(FormatError, match="line 1: .*limit of 1,000,000"):
        load(Endless("5" * 10_000))


@pytest.mark.parametrize(
    "module, head, item",
    [("literals", "[", f'"{a}",'), ("opensudoku", "<opensudoku>", f'<game data="{a}"/>')],
)
def test_a_huge_document_is_refused(module, head, item, monkeypatch):
    monkeypatch.setattr(f"sudoku.formats.{module}.MAX_DOCUMENT", 1000)
    with pytest.raises(FormatError, match="limit of 20 MB"):
        read(lines(head, *[item] * 20))


def test_a_line_end_may_be_split_between_reads():
    class Trickle(io.BytesIO):
        def read1(self, size):
            return self.read(1)

    with pytest.raises(FormatError, match="line 3"):
        load_all(Trickle(f"{a}\r\n{b}\r\n{a[:80]}".encode("utf-16")))


@pytest.mark.parametrize("before", [65_534, 65_535, 65_536])
def test_the_first_letter_that_is_not_ascii_may_come_late(before):
    comment = "#" * (before - 1)
    assert read(lines(comment, b.replace(".", "·"))) == [B]
    assert read(lines(comment, "Rätsel", b).encode("cp1252")) == [B]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32-be"])
@pytest.mark.parametrize("shift", range(4))
def test_the_first_read_may_end_inside_a_character(encoding, shift, monkeypatch):
    monkeypatch.setattr("sudoku.formats.lines._PIECE", 64)
    text = "\ufeff#" + " " * shift + "🧩  " * 30 + "\n" + a.replace(".", "·")
    assert read(text.encode(encoding)) == [A]


def test_importing_the_package_loads_no_reader():
    program = """import sys, sudoku
sys.exit("charset_normalizer" in sys.modules or "sudoku.formats.text" in sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("item", ["[]", "{}", '"ab"', "10", "{1:2}"])
def test_a_list_of_too_many_values_is_refused(item, monkeypatch):
    monkeypatch.setattr("sudoku.formats.literals.MAX_VALUES", 100)
    assert read(json.dumps([[list(row) for row in ROWS]] * 9)) == [A] * 9  # cells do not count
    with pytest.raises(FormatError, match="limit of 100 values"):
        read(f"[[],{','.join([item] * 101)}]")


def test_a_long_line_that_only_begins_like_a_list_is_refused():
    with pytest.raises(FormatError, match="limit of 1,000,000"):
        read("[x] " + "ab " * (MAX_LINE // 3))
