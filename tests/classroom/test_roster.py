"""A teacher's own export is read however it was saved, and only our marks go back."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from sudoku import SudokuError
from sudoku.classroom.grading import Grade
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports import upload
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
    person, grade = Person(name, system, number), Grade("02", ())
    return Row(person, name, "f", 1, "p", "02", score, 10, (), problem, grade, {}, {})


def fill(sheet, rows):
    """The lines of the file to import, what is said about it, and who handed nothing in."""
    matches = Matcher(sheet).match([row.person for row in rows])
    rows = [replace(r, places=m.places) for r, m in zip(rows, matches, strict=True)]
    marks = sheet.marks(rows)
    new = upload.new_marks(sheet, marks)
    lines = upload.upload_file(sheet, new, 10).decode().splitlines()
    said = list(upload.about(sheet, marks, new, 10))
    return SimpleNamespace(lines=lines, summary=said, missing=sheet.missing(rows))


def two(system):
    return [row("ashzoe", system, "11", 7.25), row("birchbo", system, "12", 0)]


@pytest.fixture
def roster(tmp_path):
    def read(content, column=None):
        (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "r.csv", column)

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
def test_canvas_gets_two_cells_in_utf_8(roster, form):
    save = SAVED_AS[form]
    filled = fill(roster(save(CANVAS.format("", "")), "sets"), two("Canvas"))
    assert filled.lines == [
        "Student,ID,SIS Login ID,Section,Sets (8)",
        "Points Possible,,,,20",
        '"Ash, Zoë",11,zoe,A,14.5',
        '"Birch, Bo",12,bo,A,0',
    ]
    assert filled.missing == ("Cedar, Cy",)
    assert "scaled from 10 to the gradebook's 20" in filled.summary[1]


@pytest.mark.parametrize("form", SAVED_AS)
def test_moodle_is_filled_by_participant(roster, form):
    save = SAVED_AS[form]
    sheet = roster(save(MOODLE.format("", "")))
    assert fill(sheet, two("Moodle")).lines == [
        "Identifier,Full name,Grade,Last modified (grade)",
        "Participant 11,Zoë Ash,72.5,-",
        "Participant 12,Bo Birch,0,-",
    ]


def test_titles_go_back_as_the_importer_spells_them(roster):
    text = MOODLE.format("", "").replace(",Grade", ", GRADE ").replace("Identifier", "identifier")
    assert fill(roster(text), []).lines == ["Identifier,Full name,Grade,Last modified (grade)"]
    text = "student,section,id,Sets （8）\nZoë,A,11,\n"
    assert fill(roster(text), []).lines == ["Student,ID,Section,Sets (8)"]


def test_a_translated_worksheet_needs_its_column_named(roster):
    text = "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Am (Abgabe),Am (Bewertung),Kommentar\n"
    text += 'Teilnehmer/in11,Zoë,z,Abgegeben,{},"10,00",1,2,Alt\n'
    with pytest.raises(SudokuError, match='--column.*"Bewertung"'):
        roster(text.format(""))
    filled = fill(roster(text.format(""), "Bewertung"), two("Moodle")[:1])
    assert filled.lines == [
        "ID,Name,E-Mail,Bewertung,Am (Bewertung)",
        'Teilnehmer/in11,Zoë,z,"7,25",2',
    ]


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
    assert filled.lines[-1] in (f"Zoë,11,A,{mark}", f"{mark},Participant 11")
    assert ("states no maximum" in filled.summary[1]) == (mark == "7.25")


def test_a_row_without_the_maximum_is_scaled_like_the_rest(roster):
    text = MOODLE.replace("100.00", "", 1)
    assert "Zoë Ash,72.5," in fill(roster(text.format("", "")), two("Moodle")).lines[1]


def test_nobody_is_guessed(roster):
    rows = [
        row("zoe", "Canvas", "99", 1),  # her login, with someone else's number
        row("bo", "", "", 2),
        row("12", "", "", 3),  # a second claim on Bo's row
        row("Cy", "Moodle", "11", 4, problem="a PDF"),  # Moodle's numbers are not Canvas's
    ]
    text = CANVAS.format("1", "2")
    filled = fill(roster(text, "Sets (8)"), rows)
    assert filled.lines[2:] == []
    assert filled.missing == ("Ash, Zoë", "Birch, Bo")


def test_replaced_marks_are_listed(roster):
    filled = fill(roster(CANVAS.format("14.50", "3"), "8"), two("Canvas"))
    assert filled.summary[-1] == "Earlier marks are replaced: Birch, Bo (was 3)."


@pytest.mark.parametrize("column", ["72", "Old name (72)"])
def test_canvas_gets_no_column_that_it_would_refuse_or_add(roster, column):
    text = "\ufeffLastName,FirstName,ID,Group,Section,Notes,Sudoku Final Grade (72),Group\n"
    text += ",,,,,,Manual Posting,\nPoints Possible,,,,,,10,\n"
    text += "Ash,Zoë,11,Red,A,extra time,,Red\nStudent,Test,900,,A,,,\n"
    filled = fill(roster(text, column), two("Canvas")[:1])
    assert filled.lines == [
        "LastName,FirstName,ID,Section,Sudoku Final Grade (72)",
        "Points Possible,,,,10",
        "Ash,Zoë,11,A,7.25",
    ]
    assert (
        filled.missing == () and "Canvas ignores a column with “Final Grade”" in filled.summary[1]
    )
    with pytest.raises(SudokuError, match="There is no column"):
        roster(text.replace("72", "73"), column)


def test_a_new_title_adds_a_column(roster):
    lines = fill(roster(CANVAS.format("", ""), "Lab"), two("Canvas")).lines
    assert [line.rpartition(",")[2] for line in lines] == ["Lab", "10", "7.25", "0"]


def test_a_new_title_that_is_part_of_an_old_one_is_pointed_out(roster):
    text = CANVAS.format("", "").replace("Sets (8)", "Week 2: sets (8)")
    assert '--column "Week 2: sets (8)"' in fill(roster(text, "Week 2"), []).summary[1]
    assert len(fill(roster(text, "Week 3"), []).summary) == 1


def test_a_plain_list_is_matched_by_any_identifying_cell(roster):
    sheet = roster("Name,Login\nZoë Ash,za\nBo Birch,bb\nBo Birch,bb2\n", "New")
    rows = [row("ZOË ASH", "", "", 1), row("bb", "", "", 2)]
    assert fill(sheet, rows).lines == [
        "Name,Login,New",
        "Zoë Ash,za,1",
        "Bo Birch,bb,2",
        "Bo Birch,bb2,",
    ]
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
