"""Any grid in any style reads back the same, and no damage to it reads as another grid."""

import io
import json
import random
import re
from itertools import product

import pytest

from sudoku import FormatError, Grid, draw, examples, load_all, parse
from sudoku.geometry import BOX_SHAPES, SYMBOLS


def read(text, **options):
    return load_all(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def symbols(grid, blank="."):
    return [[SYMBOLS[n] if n else blank for n in row] for row in grid]


def numbers(grid, blank="0", form="{}"):
    return [[form.format(n) if n else blank for n in row] for row in grid]


def joined(rows, gap=""):
    return "\n".join(gap.join(row) for row in rows)


def boxed(rows, gap, wall, rule=None, left="", right="", frame=False):
    height, width = BOX_SHAPES[len(rows)]
    lines = []
    for r, row in enumerate(rows):
        line = left + wall.join(gap.join(row[c : c + width]) for c in range(0, len(row), width))
        border = rule and re.sub(r"[^|]", rule[0], line + right).replace("|", rule[-1])
        if rule is not None and r % height == 0 and (r or frame):
            lines.append(border)
        lines.append(line + right)
    return "\n".join(lines + [border] * frame)


def ruled(grid):
    rule = "╟" + "┼".join(["───"] * len(grid)) + "╢"
    rows = [f"║ {' │ '.join(row)} ║" for row in symbols(grid, " ")]
    return "\n".join([rule, f"\n{rule}\n".join(rows), rule])


def indexed(rows, gap, corner="", name="{}".format, first=1):
    labels = [name(n + first) for n in range(len(rows))]
    body = [[label, *row] for label, row in zip(labels, rows, strict=True)]
    return joined([[corner, *labels], *body], gap)


def markdown(grid):
    head = [[chr(65 + c) for c in range(len(grid))], ["---"] * len(grid)]
    return "\n".join(f"| {' | '.join(row)} |" for row in head + symbols(grid, " "))


ROWS = {
    "packed": str,
    "zeros": lambda g: joined(symbols(g, "0")),
    "underscores": lambda g: joined(symbols(g, "_")),
    "dashes": lambda g: joined(symbols(g, "-")),
    "crosses": lambda g: joined(symbols(g, "X")),
    "spaces": lambda g: joined(symbols(g, " ")),
    "spaced": lambda g: joined(numbers(g, "."), " "),
    "spaced dashes": lambda g: boxed(numbers(g, "-"), " ", " | ", "-+"),
    "spaced spaces": lambda g: joined(symbols(g, " "), " "),
    "minus one": lambda g: joined(numbers(g, "-1"), " "),
    "two digits": lambda g: boxed(numbers(g, "__", "{:02}"), " ", " | ", "-"),
    "indented": lambda g: "    " + str(g).replace("\n", "\n    "),
    "quoted mail": lambda g: "> " + str(g).replace("\n", "\n> "),
    "double-spaced": lambda g: str(g).replace("\n", "\n\n"),
    "bands": lambda g: boxed(symbols(g), "", " ", ""),
    "bars": lambda g: boxed(symbols(g), "", "|", "-"),
    "exclamations": lambda g: boxed(symbols(g), "", "|", "-!").replace("|", "!"),
    "forum": lambda g: f"[code]\n{boxed(symbols(g), ' ', ' | ', '-+', '| ', ' |', True)}\n[/code]",
    "boxed spaces": lambda g: boxed(symbols(g, " "), " ", " | ", "-+", "| ", " |", True),
    "inner spaces": lambda g: boxed(symbols(g, " "), " ", " | ", "-+"),
    "tight spaces": lambda g: boxed(symbols(g, " "), "", "|", "-+", "|", "|", True),
    "wide spaces": lambda g: boxed(numbers(g, "  ", "{:2}"), " ", " | ", "=+", "| ", " |", True),
    "ruled": ruled,
    "markdown": markdown,
    "drawn": lambda g: repr(draw(g, marks=[(0, 0), (0, 1)], caption="A board")),
    "labelled": lambda g: indexed(numbers(g, "."), " ", " "),
    "row names": lambda g: "\n".join(f"Row {n}: {r}" for n, r in enumerate(str(g).split(), 1)),
    "full-width": lambda g: joined(symbols(g, "0")).translate(
        {48 + n: 65296 + n for n in range(10)}
    ),
    "no-break": lambda g: joined(numbers(g, "·"), "\xa0"),
    "ellipses": lambda g: str(g).replace("...", "…"),
    "csv": lambda g: joined(numbers(g), ","),
    "csv empty": lambda g: joined(numbers(g, ""), ","),
    "csv quoted": lambda g: joined(numbers(g, '""', '"{}"'), ","),
    "csv last comma": lambda g: "\n".join(",".join(row) + "," for row in numbers(g)),
    "csv named": lambda g: indexed(numbers(g, ""), ",", "row", "c{}".format),
    "pandas": lambda g: indexed(numbers(g, "", "{}.0"), ",", first=0),
    "tsv": lambda g: joined(numbers(g, ""), "\t"),
    "semicolons": lambda g: joined(numbers(g, "", "{},0"), ";"),
    "printed rows": lambda g: "\n".join(map(str, g.to_lists())),
    "numpy": lambda g: "[[" + joined(numbers(g, "0.", "{}."), " ").replace("\n", "]\n [") + "]]",
    "json": lambda g: json.dumps({"id": 3, "grid": [[n or None for n in r] for r in g]}, indent=1),
    "python": lambda g: "board = [\n" + "".join(f"    {row},  # a row\n" for row in g) + "]",
    "java": lambda g: "int[][] b = {\n{" + joined(numbers(g), ", ").replace("\n", "},\n{") + "}};",
    "leetcode": lambda g: "Input: board = \n" + json.dumps(symbols(g)).replace("], ", "]\n,"),
    "repr": repr,
}
LINES = {
    "line": Grid.to_line,
    "line of zeros": lambda g: g.to_line().replace(".", "0"),
    "rated": lambda g: f"00ab12cd34ef {g.to_line()}  7.2",
    "remark": lambda g: f"{g.to_line()} # from the paper",
    "titled": lambda g: f"Puzzle 7: {g.to_line()}",
    "record": lambda g: f'7,"hard, very",{g.to_line()},2024-01-15',
    "cells": lambda g: ",".join(sum(numbers(g), [])),
    "slashes": lambda g: str(g).replace("\n", "/"),
    "json line": lambda g: json.dumps({"id": 7, "puzzle": g.to_line()}),
    "flat list": lambda g: json.dumps(sum(g.to_lists(), [])),
}
STYLES = ROWS | LINES


def random_grid(seed, size, share):
    """A legal grid with about this share of its cells given."""
    rng = random.Random(seed)
    height, width = BOX_SHAPES[size]
    order = rng.sample(range(1, size + 1), size)
    return Grid(
        [order[(r * width + r // height + c) % size] * (rng.random() < share) for c in range(size)]
        for r in range(size)
    )


@pytest.mark.parametrize("style", STYLES)
def test_any_grid_reads_back(style):
    rng = random.Random(style)
    sizes = [(4, 0.5), (6, 0.2), (9, 0.2), (9, 1), (16, 0.5)]
    for grid in [examples.EMPTY, *(random_grid(rng.random(), *size) for size in sizes)]:
        text = STYLES[style](grid) + rng.choice(["", "\n"])
        text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        assert read(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))) == [grid]


THREE = [examples.CLASSIC, examples.PUZZLE_2, examples.PUZZLE_3]


@pytest.mark.parametrize("style", STYLES)
def test_several_grids_read_back(style):
    for title in ["", "\n", "Puzzle 0{}\n", "\n# No. {}\n", "\n{}.\n"]:
        text = "".join(f"{title.format(n)}{STYLES[style](g)}\n" for n, g in enumerate(THREE, 1))
        assert read(text) == THREE, title


def damaged(text):
    """The text with one row lost or doubled, or with one cell lost or added, in every place."""
    lines = text.split("\n")
    for i, line in enumerate(lines):
        if cell := re.search(r'"?0?[1-9](\.0|\.(?= )|,0(?=;))?"?( [│|] |, ?|[; \t])?', line):
            start, end = cell.span()
            for change in (
                [],
                [line] * 2,
                [line[:start] + line[end:]],
                [line[:end] + line[start:]],
            ):
                yield "\n".join([*lines[:i], *change, *lines[i + 1 :]])


@pytest.mark.parametrize("style", sorted(ROWS.keys() - {"json", "repr"}))
@pytest.mark.parametrize("every", [5, pytest.param(1, marks=pytest.mark.exhaustive)])
def test_a_damaged_board_is_never_another_valid_board(style, every):
    cases = [(place, text) for place in (0, 1) for text in damaged(ROWS[style](THREE[place]))]
    for place, text in cases[len(style) % every :: every]:
        parts = [ROWS[style](grid) for grid in THREE[:2]]
        parts[place] = text
        try:
            found = read("\n\n".join(parts))
        except FormatError as error:
            assert error.line
        else:
            assert found == THREE[:2] or (len(found) == 2 and not found[place].is_legal()), text


@pytest.mark.parametrize(
    "form",
    ["{}", "{} easy", "easy {}", "a1b2c3 {} 7.2", "Puzzle 1: {}", "easy,{}", "{},{s}", "{}:1:{s}"],
)
@pytest.mark.parametrize("place, blank", [(0, "0"), (0, "."), (1, "0"), (2, ".")])
def test_a_puzzle_of_any_wrong_length_stops_a_list(form, place, blank):
    puzzle = examples.PUZZLE_2.to_line().replace(".", blank)
    for length in [8, 9, 15, 16, 17, 20, 21, 36, 41, 64, 80, 82, 162]:
        lines = [form.format(puzzle, s=examples.SOLUTION_2.to_line())] * 3
        lines[place] = lines[place].replace(puzzle, (puzzle * 2)[:length])
        with pytest.raises(FormatError) as error:
            read("\n".join(lines))
        assert f"line {place + 1}" in str(error.value), length


@pytest.mark.parametrize("style", ["packed", "zeros", "spaced", "bars", "csv", "csv empty", "line"])
def test_bad_data_in_any_cell_loads(style):
    for dirt, (r, c) in product("#w%?@é", [(0, 0), (3, 0), (3, 4), (8, 0), (8, 8)]):
        rows = examples.CLASSIC.to_lists()
        rows[r][c] = 16  # a stand-in that every style can write
        text = STYLES[style](Grid(rows))
        text = text.replace("?", dirt).replace("G", dirt)
        text = re.sub(r"\b16\b", dirt, text)
        rows[r][c] = dirt
        assert parse(text) == Grid(rows), text


def grids_or_error(data):
    try:
        found = read(data)
    except FormatError as error:
        assert error.cause.endswith(".")
    else:
        assert found and all(isinstance(grid, Grid) for grid in found)


def test_arbitrary_bytes_give_grids_or_a_format_error():
    rng = random.Random(0)
    for length in range(100):
        grids_or_error(rng.randbytes(length))
        grids_or_error("".join(rng.choices(" \n\t,;|[]{}()\"'#:=.-0159Ax<>", k=length)))


@pytest.mark.parametrize("count", [4, pytest.param(20, marks=pytest.mark.exhaustive)])
def test_mangled_files_give_grids_or_a_format_error(count):
    for style, seed in product(STYLES, range(count)):
        grids_or_error(mangled(style, random.Random(f"{style} {seed}")))


def mangled(style, rng):
    data = bytearray("\n".join(STYLES[style](grid) for grid in THREE[:2]).encode())
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 1, 9])] = rng.choices(
            b' \n,[]{}":#5.\xff', k=rng.randint(0, 2)
        )
    return bytes(data)


@pytest.mark.parametrize("style", ROWS)
def test_empty_rows_stay_with_their_own_board(style):
    grids = []
    for empty in [(0,), (8,), (0, 1, 8), (3, 6), (7, 8)]:
        grids.append(Grid([0] * 9 if r in empty else row for r, row in enumerate(THREE[0])))
    assert read("\n\n".join(map(ROWS[style], grids))) == grids


@pytest.mark.parametrize("style", ["csv last comma", "exclamations"])
def test_a_first_column_that_counts_up_is_no_index(style):
    grid = Grid(["1324", "2413", "3241", "4132"])
    assert read(ROWS[style](grid)) == [grid]


def test_spaced_small_boards_are_no_packed_6x6():
    grids = [examples.SMALL, Grid(["2.3.", ".421", "....", "...."])]
    assert read("\n\n".join(map(ROWS["inner spaces"], grids))) == grids
