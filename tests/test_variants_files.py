"""Other rules in puzzle files and in the commands."""

import io
import json

import pytest

from sudoku import FormatError, examples, generate, load_all, parse, solve
from sudoku.variants import diagonals, jigsaw, king, named

PUZZLE = examples.CLASSIC
LINE, ROWS = PUZZLE.to_line(), str(PUZZLE)
HOMES = {cell: unit.number for unit in jigsaw(7).units for cell in unit.cells}
MAP = "".join(str(HOMES[cell]) for cell in sorted(HOMES))


def record(**keys):
    return json.dumps({"puzzle": LINE, **keys}, indent=1)


def xml(inside="", attribute=""):
    return f"<opensudoku>\n{inside}\n<game {attribute} data='{LINE}'/></opensudoku>"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"# rules: jigsaw:Week-7,king\n{ROWS}", "jigsaw:Week-7,king"),
        (f"{LINE} # rules: diagonals", "diagonals"),
        (f"{ROWS}\n\nVariant = Windoku", "windows"),
        (f"Rules: Normal rules apply. Cells a knight's move apart differ.\n{ROWS}", "knight"),
        (f"// anti-king: yes\n{ROWS}", "king"),
        (f"Sudoku X\n{ROWS}", "diagonals"),
        (f"== Diagonal Sudoku No. 12 ==\n{ROWS}", "diagonals"),
        (f"#AAnn\n#DHyper Sudoku\n{ROWS}", "windows"),
        (f"#C X-Sudoku\n[Puzzle]\n{ROWS}", "diagonals"),
        (f"{LINE} Windoku", "windows"),
        (f"https://example.org/SudokuX.aspx?bd={LINE}", "diagonals"),
        (f"id,variant,puzzle\n1,diagonal,{LINE}", "diagonals"),
        (f"puzzle;antiknight\n{LINE};TRUE", "knight"),
        (record(main_diagonals=True), "diagonals"),
        (record(isDiagonal=1), "diagonals"),
        (record(options={"antiKnight": True, "antiKing": False}), "knight"),
        (record(constraints=["anti-knight", "windoku"]), "knight,windows"),
        (record(type="XSudoku"), "diagonals"),
        (f"{{'grid': '{LINE}', 'hyper': True}}", "windows"),
        (xml("<name>Sudoku X</name>"), "diagonals"),
        (xml("<variant>diagonal</variant>"), "diagonals"),
        (xml(attribute="type='hyper'"), "windows"),
    ],
)
def test_declared_rules_are_refused_by_name_or_read_with_them(text, names):
    for others in (None, named("jigsaw:1")):
        with pytest.raises(FormatError, match=f"Read it with --rules {names} "):
            parse(text, rules=others)
    assert parse(text, rules=named(names)) == PUZZLE


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("3x3x:a7a9c1_6b4h5e7_7f6_1a3_1_2a", "diagonals"),
        ("9jx:e6b9_8a6_1d7_7_3b5l,baead_c__aa", "jigsaw,diagonals"),
        ("3x3kdu#1234567890123", "killer"),
        ("GAME    :4:Solo\nPARAMS  :4:3x3x\n", "diagonals"),
        ("3x3::k:" + "2561:" * 81, "killer"),
        ("SumoCueV1" + "=0J0" * 81, "jigsaw"),
        (f"Killer Sudoku #5\n{ROWS}", "killer"),
        (f"{ROWS}\n[Regions]\n{MAP}", "regions"),
        (f"{LINE} {MAP}", "jigsaw"),
        (LINE + MAP.translate(str.maketrans("123456789", "ABCDEFGHI")), "jigsaw"),
        (f"puzzle,regions\n{LINE},{MAP}", "jigsaw"),
        (record(regions=[[0, 1], [2, 3]]), "regions"),
        (record(killercage=[{"cells": ["R1C1"], "value": "5"}]), "killercage"),
        (record(**{"diagonal+": True}), r"diagonal\+"),
        (f"Variant: even-odd\n{ROWS}", "even-odd"),
        (record(nonconsecutive=True), "nonconsecutive"),
    ],
)
def test_rules_that_cannot_be_read_are_refused_by_name(text, names):
    with pytest.raises(FormatError, match=f"other rules.*{names}.*cannot be read"):
        parse(text, rules=king())


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{title}\n{ROWS}"
            for title in (
                "A killer of a puzzle",
                "Level: Killer",
                "King's Cross Sudoku",
                "# Burger King Sudoku",
                "#AStephen King",
                "Sudoku Xmas special",
                "Sudoku X-Wing practice",
                "Sudoku for Windows",
                "Symmetry: diagonal",
                "Diagonal: 1 of the 4 symmetries",
                "Type: daily",
                "Variant: Classic",
                "# variant = 3",
                "Rules: fill the grid by looking and thinking",
                "Rules: no digit repeats in the rows, columns or 3x3 regions",
                "# Harder than a jigsaw sudoku, they say",
            )
        ),
        record(title="The knight's puzzle", author="King", diagonal=False, cages=[], regions=None),
        json.dumps({"type": "classic", "author": "King", "puzzle": LINE}),
        f"type,author,diagonal,puzzle\nclassic,King,0,{LINE}",
        f"{LINE},{examples.CLASSIC_SOLUTION.to_line()}",
        xml("<name>Killer collection</name><author>Knight</author>"),
    ],
)
def test_a_word_alone_declares_nothing(text):
    assert parse(text) == PUZZLE


def test_the_error_gives_the_line_of_the_declaration():
    with pytest.raises(FormatError, match="line 4: "):
        parse(f"# Monday\n{record(antiking=True)}")


@pytest.mark.parametrize(
    ("layout", "names", "size"),
    [
        *((layout, "jigsaw:7", 6) for layout in ("line", "rows", "grid")),
        ("grid", "diagonals,windows", 9),
    ],
)
def test_what_the_commands_write_is_never_read_as_classic(command, layout, names, size):
    rules, options = named(names, size), ["--rules", names, "--format", layout]
    made = command("generate", "-n", 2, "--seed", 1, "--size", size, *options).stdout
    puzzles = load_all(io.StringIO(made), rules=rules)
    assert len(puzzles) == 2 and puzzles[0] == generate(1, rules=rules)
    solved = command("solve", "-", *options, stdin=made).stdout
    assert load_all(io.StringIO(solved), rules=rules) == [solve(p, rules=rules) for p in puzzles]
    assert command("check", "-", "--rules", names, stdin=solved).stdout.count("valid, solved") == 2
    for text in (made, solved):
        for name in ("solve", "check"):
            done = command(name, "-", stdin=text)
            assert (done.returncode, done.stdout) == (2, "") and f"--rules {names}" in done.stderr


def test_the_commands_name_the_rule_that_is_broken(command):
    solved = examples.CLASSIC_SOLUTION.to_line()
    for name in ("solve", "check"):
        assert command(name, "-", "--rules", "classic", stdin=solved).returncode == 0
        done = command(name, "-", "--rules", "diagonals", stdin=solved)
        assert done.returncode == 1 and "diagonal 1 repeats" in done.stdout


def test_a_pdf_takes_the_rules(command, tmp_path):
    from sudoku.display.sheet import pdf_bytes

    command("generate", "--rules", "diagonals", "--size", 6, "--seed", 1, "-o", "x.pdf")
    expected = pdf_bytes([generate(1, rules=diagonals(6))], rules=diagonals(6))
    assert (tmp_path / "x.pdf").read_bytes() == expected


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("generate --rules knight,king --size 6", "No 6x6 board can be filled in"),
        ("solve - --rules knight,king", "No 6x6 board can be filled in"),
        ("check - --rules windows", "only a 9x9"),
        ("solve - --rules queen", "no rules called 'queen'"),
        ("generate --rules king -d hard", "only for classic rules"),
    ],
)
def test_the_commands_refuse_rules_that_cannot_work(command, args, cause):
    done = command(*args.split(), stdin="1" + "." * 35)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
