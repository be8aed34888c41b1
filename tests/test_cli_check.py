import csv
import random
import re

import pytest

from sudoku import data_file, examples, is_valid
from sudoku.cli.check import is_faultless


def verdict(valid, solved):
    return f"{'valid' if valid else 'invalid'}, {'solved' if solved else 'not solved'}"


def test_the_eight_boards(command):
    paths = {data_file(f"boards/{name}"): answer for name, answer in examples.BOARD_FILES.items()}
    result = command("check", *paths)
    assert result.returncode == 1
    for path, answer in paths.items():
        assert f"{path}: {verdict(*answer)}" in result.stdout
    assert result.stderr == "8 boards: 1 solved, 2 unfinished, 5 invalid.\n"


def test_the_assignments_boards(command, samples):
    with open(samples / "course" / "expected.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    result = command("check", *(samples / "course" / row["file"] for row in rows))
    reports = result.stdout.split(str(samples / "course"))[1:]
    short = {"row": "row", "column": "col", "mini-square": "box"}
    for row, report in zip(rows, reports, strict=True):
        assert (
            f"{row['file']}: {verdict(row['valid'] == 'true', row['solved'] == 'true')}" in report
        )
        faults = {short[kind] + n for kind, n in re.findall(r"(\S+) (\d) repeats", report)}
        faults |= {"data"} if "bad data" in report else set()
        assert (faults or {"-"}) == set(row["faults"].split(","))


def test_dirty_cells_are_named_and_marked(command):
    result = command("check", "-", stdin="#" + str(examples.CLASSIC)[1:])
    assert result.returncode == 1
    assert "'#' at (row 1, column 1)" in result.stdout
    assert "|[#] 3  . |" in result.stdout


def test_several_boards_are_numbered(command):
    result = command(
        "check", "-", stdin=f"{examples.CLASSIC.to_line()}\n{examples.SOLUTION_1.to_line()}"
    )
    assert result.returncode == 0
    assert result.stdout.splitlines() == [
        "standard input, board 1: valid, not solved (51 blanks)",
        "standard input, board 2: valid, solved",
    ]


def test_an_unreadable_file_hides_no_other_result(command, tmp_path):
    (tmp_path / "short.sdk").write_text(str(examples.CLASSIC).replace("6..195...", "6..195.."))
    (tmp_path / "good.sdk").write_text(str(examples.SOLUTION_1))
    result = command("check", "missing.sdk", "short.sdk", "good.sdk")
    assert result.returncode == 2
    assert result.stdout == "good.sdk: valid, solved\n"
    missing, short = result.stderr.splitlines()
    assert missing.startswith("sudoku: missing.sdk: ")
    assert short.startswith("sudoku: short.sdk, line 2: ") and "8 cells" in short


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_the_quick_verdict_is_the_rules_verdict(size):
    rng, verdicts = random.Random(size), []
    for _ in range(300):
        board = [[0] * size for _ in range(size)]
        for value in rng.choices([*range(1, size + 1)] * 9 + [size + 1, -1, True, 1.0, []], k=size):
            board[rng.randrange(size)][rng.randrange(size)] = value
        verdicts.append(is_valid(board))
        assert is_faultless(board) == verdicts[-1], board
    assert 20 < sum(verdicts) < 280
