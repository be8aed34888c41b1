"""A teacher's own export comes back with marks in it, and otherwise as it was."""

from dataclasses import replace

import pytest

from sudoku import SudokuError
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.matching import Matcher
from sudoku.classroom.reports.roster import read_roster

CANVAS = """Student,ID,SIS Login ID,Section,Quiz (7),Sets (8),Current Score
,,,,Manual Posting,,
    Points Possible,,,,5.00,20.00,(read only)
"Ash, Zoë",11,zoe,A,4.00,{},80
"Birch, Bo",12,bo,A,EX,{},
"Cedar, Cy",13,cy,A,,,
"""
MOODLE = """Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"
Participant 11,Zoë Ash,Submitted for grading - 2 hours late,{},100.00,-
Participant 12,Bo Birch,Submitted for grading,{},100.00,-
"""


def row(name, system, number, score, problem=""):
    return Row(Person(name, system, number), "f", 1, "p", "02", score, 10, (), problem, ())


def fill(sheet, rows):
    matches = Matcher(sheet).match([row.person for row in rows])
    return sheet.fill([replace(r, places=m.places) for r, m in zip(rows, matches, strict=True)], 10)


def two(system):
    return [row("ashzoe", system, "11", 7.25), row("birchbo", system, "12", 0)]


@pytest.fixture
def roster(tmp_path):
    def read(content, column=None):
        (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "r.csv", column, "New")

    return read


def semicolons(text):
    return text.replace(", ", "\0").replace(",", ";").replace("\0", ", ").replace('"', "")


SAVED_AS = {
    "plain": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows": lambda text: text.encode("cp1252"),
    "semicolons": lambda text: semicolons(text).encode(),
    "decimal commas": lambda text: semicolons(text).replace(".", ",").encode(),
    "Unicode text": lambda text: semicolons(text).replace(";", "\t").encode("utf-16"),
    "a title and gaps": lambda text: f"sep=,\nMy class\n\n{text},,,\n\n".encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_canvas_changes_in_two_cells_alone(roster, form):
    save = SAVED_AS[form]
    filled = fill(roster(save(CANVAS.format("", "")), "sets"), two("Canvas"))
    assert filled.data == save(CANVAS.format("14.5", "0"))
    assert (filled.missing, filled.unmatched) == (("Cedar, Cy",), ())
    assert "scaled from 10 to the gradebook's 20" in filled.summary[1]


@pytest.mark.parametrize("form", SAVED_AS)
def test_moodle_is_filled_by_participant(roster, form):
    save = SAVED_AS[form]
    sheet = roster(save(MOODLE.format("", "")))
    assert fill(sheet, two("Moodle")).data == save(MOODLE.format("72.5", "0"))


def test_a_translated_worksheet_needs_its_column_named(roster):
    text = "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Geändert\n"
    text += 'Teilnehmer/in11,Zoë,z,Abgegeben,{},"10,00",-\n'
    with pytest.raises(SudokuError, match='--column.*"Bewertung"'):
        roster(text.format(""))
    filled = fill(roster(text.format(""), "Bewertung"), two("Moodle")[:1])
    assert filled.data.decode() == text.format('"7,25"')


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Student,ID,Section,Sets (8)\nMögliche Punkte,,,20\nZoë,11,A,{}\n", "14.5"),
        ("Student,ID,Section,Sets (8)\nZoë,11.0,A,{}\nPoints Possible,,,2.00E+01\n", "14.5"),
        ("Student,ID,Section,Sets （8）\nPoints Possible,,,２０\nZoë,１１,A,{}\n", "14.5"),
        ("Student,ID,Section,Sets (8)\nZoë,11,A,{}\n", "7.25"),
        ("Maximum grade,Grade,Identifier\n40,{},Participant 11\n", "29"),
    ],
)
def test_the_maximum_is_found_however_it_is_written(roster, text, mark):
    sheet = roster(text.format(""))
    filled = fill(sheet, two(sheet.system))
    assert filled.data.decode() == text.format(mark)
    assert ("states no maximum" in filled.summary[1]) == (mark == "7.25")


def test_a_row_without_the_maximum_is_scaled_like_the_rest(roster):
    text = MOODLE.replace("100.00", "", 1)
    assert fill(roster(text.format("", "")), two("Moodle")).data.decode() == text.format(72.5, 0)


def test_nobody_is_guessed(roster):
    rows = [
        row("zoe", "Canvas", "99", 1),  # her login, with someone else's number
        row("bo", "", "", 2),
        row("12", "", "", 3),  # a second claim on Bo's row
        row("Cy", "Moodle", "11", 4, problem="a PDF"),  # Moodle's numbers are not Canvas's
    ]
    text = CANVAS.format("1", "2")
    filled = fill(roster(text, "Sets (8)"), rows)
    assert filled.data.decode() == text
    assert filled.unmatched == ("zoe (f)", "bo (f)", "12 (f)")
    assert filled.missing == ("Ash, Zoë", "Birch, Bo")


def test_replaced_marks_are_listed(roster):
    filled = fill(roster(CANVAS.format("14.50", "3"), "8"), two("Canvas"))
    assert filled.summary[-1] == "Earlier marks are replaced: Birch, Bo (was 3)."


def test_a_new_title_adds_a_column(roster):
    lines = fill(roster(CANVAS.format("", ""), "Lab"), two("Canvas")).data.decode().splitlines()
    assert [line.rpartition(",")[2] for line in lines] == ["Lab", "", "10", "7.25", "0", ""]


def test_a_plain_list_is_matched_by_any_identifying_cell(roster):
    sheet = roster("Name,Login\nZoë Ash,za\nBo Birch,bb\nBo Birch,bb2\n")
    rows = [row("ZOË ASH", "", "", 1), row("bb", "", "", 2)]
    assert fill(sheet, rows).data.decode() == (
        "Name,Login,New\nZoë Ash,za,1\nBo Birch,bb,2\nBo Birch,bb2,\n"
    )
    assert Matcher(sheet).match([Person("Bo Birch")])[0].places == ()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CANVAS.format("", ""), r'--column. It has "Quiz \(7\)", "Sets \(8\)"'),
        ("Student,ID,Section,Quiz (7)\nAda,1,A,3\n", "has marks already"),
        ("Student,ID,Section\n", "lists no students"),
        ('Student,ID,Section\n"Ada,1,A\nBo,2,A\n', "line 2: a quotation mark"),
        ("Student,ID,Section\nAsh, Zoë,1,A\n", "row 2: there are more cells"),
        (MOODLE.format("", "").replace("100.00", "#REF!"), "row 2: the most points.*#REF!"),
        (MOODLE.format("", "").replace("100.00", "10", 1), "row 3: .* not the 10 above"),
        ("a,b\n1,2\n", "not a Canvas gradebook"),
        ("", "not a Canvas gradebook"),
        (b"PK\x03\x04\x14\0\0\0", "r.csv: This is not a text file. Save a workbook"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(roster, content, words):
    with pytest.raises(SudokuError, match=words):
        roster(content)
