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
        ("Fran\x8dois", "latin-1", ""),  # a byte that Windows-1252 lacks
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_small_table_is_read_and_written_in_its_own_encoding(name, encoding, mark, end, tmp_path):
    text = f"{mark}name,id{end}{name},32{end}"
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    table = read_table(tmp_path / "r.csv")
    assert table.rows == [["name", "id"], [name, "32"]]
    assert table.saved([table.rows[0], [name, "7"]]) == text.replace("32", "7").encode(encoding)
