import csv

import pytest

from sudoku.classroom.reports.table import read_table

WESTERN = ["É", "José Núñez", "Šimon Žák", "Þór O’Neil", "Weiß"]
MARKED = ["utf-8", "utf-16-le", "utf-32-le"]


@pytest.mark.parametrize(
    "name, encoding, mark",
    [
        *((name, "cp1252", "") for name in WESTERN),
        *((name, "utf-8", "") for name in [*WESTERN, "Иван", "李明", "Ann"]),
        *(("Zoë", encoding, "\ufeff") for encoding in MARKED),
    ],
)
def test_a_small_table_is_read_and_written_in_its_own_encoding(name, encoding, mark, tmp_path):
    end = "\n" if encoding == "utf-8" else "\r\n"
    text = f"{mark}name,id{end}{name},32{end}"
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    table = read_table(tmp_path / "r.csv")
    assert table.rows == [["name", "id"], [name, "32"]]
    assert table.saved([table.rows[0], [name, "7"]]) == text.replace("32", "7").encode(encoding)


@pytest.mark.parametrize("gap", ",;\t|")
def test_commas_in_titles_names_and_comments_are_not_the_separator(gap, tmp_path):
    rows = [["Sets, week 2"], [], ["Name", "Points", "Comment"]]
    rows += [["Ash, Zoë", "7,5", "Good, but;\nsee a, b, c\nand d, e, f"], ["Lee, Bo", "8", ""]]
    with open(tmp_path / "r.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=gap).writerows(rows)
    assert read_table(tmp_path / "r.csv").rows == rows
