"""Who handed in what, from the names of files."""

import io
import os
import unicodedata
import zipfile

import pytest
from learner import COURSE
from submissions import MISSING, ROWS, notebook

from sudoku import SudokuError
from sudoku.classroom.intake import uploads
from sudoku.classroom.intake.choice import choose_file
from sudoku.classroom.intake.people import open_class
from sudoku.classroom.intake.systems import Person


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def run(files):
        files = files if isinstance(files, dict) else dict.fromkeys(files, notebook(MISSING))
        (tmp_path / "class.zip").write_bytes(zipped(files))
        with open_class(COURSE, tmp_path / "class.zip") as entries:
            return [choose_file(COURSE, entry, "02") for entry in entries.students]

    return run


def test_canvas_names(read):
    found = read(
        [
            "van_ada_12_900_02_sets.ipynb",
            "van_ada_12_1000_02_sets-1.ipynb",
            "bo_LATE_13_901_hw_2_1_final.ipynb",
            "bo_14_902_x.ipynb",
            "LATE_anon_aB3xZ_903_x.ipynb",
            "anon_12345_904_x.ipynb",
        ]
    )
    assert [(h.person, len(h.versions)) for h in found] == [
        (Person("anon_12345", "Canvas", "anon_12345"), 1),
        (Person("anon_aB3xZ", "Canvas", "anon_aB3xZ", late=True), 1),
        (Person("bo", "Canvas", "13", late=True), 1),
        (Person("bo", "Canvas", "14"), 1),
        (Person("van_ada", "Canvas", "12"), 2),
    ]
    assert found[-1].file == "van_ada_12_1000_02_sets-1.ipynb"


def test_a_files_own_name_cannot_make_it_someone_elses(read):
    (moodle,) = read(["Ada_7_assignsubmission_file_Bo_9_assignsubmission_file_x.ipynb"])
    (canvas,) = read(["ada_7_70_bo_9_90_x.ipynb"])
    assert (moodle.person.id, canvas.person.id) == ("7", "7")


def test_moodle_names(read):
    found = read(
        [
            "Ada A_7_assignsubmission_file/02_sets.ipynb",
            "Bo B_8_assignsubmission_file_/work/02_sets.ipynb",
            unicodedata.normalize("NFD", "Zoë C_9_assignsubmission_file_02_sets.ipynb"),
        ]
    )
    assert [(h.person.name, h.person.id) for h in found] == [
        ("Ada A", "7"),
        ("Bo B", "8"),
        ("Zoë C", "9"),
    ]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["hw/ada.ipynb", "hw/ada.py", "hw/b.o.ipynb", "hw/list.csv", "README.txt"], "ada b.o"),
        (["ada.ipynb", "__MACOSX/._ada.ipynb", ".DS_Store", ".ipynb_checkpoints/a.ipynb"], "ada"),
        (["ada/02_sets.ipynb", "bo/02_sets.ipynb", "cy/mine.ipynb"], "ada bo cy"),
        (["ada/hw.ipynb", "bo/hw.ipynb"], "ada bo"),
        (["a/ada.py", "a/bo.py", "a/cy.py", "b/ada.py", "b/di.py"], "a/ada b/ada bo cy di"),
        (["hw_2_1_ada.ipynb", "hw_2_1_bo.ipynb"], "hw_2_1_ada hw_2_1_bo"),
        (["student_1_02_sets.ipynb"], "student_1_02_sets"),
        (["../../ada.ipynb", "/bo.ipynb", "..\\cy.ipynb"], "ada bo cy"),
    ],
)
def test_plain_names(read, files, students):
    assert [h.person.name for h in read(files)] == students.split()


def test_the_file_that_answers_the_lesson_is_chosen_and_modules_come_with_it(read):
    (found,) = read(
        {
            "ada_1_10_sets.ipynb": notebook("import helpers", ROWS),
            "ada_1_11_helpers.py": "X = 1",
            "ada_1_12_old.ipynb": notebook("def is_full(board): return 1"),
            "ada_1_13_sets.pdf": "%PDF-",
        }
    )
    assert (found.file, len(found.versions)) == ("ada_1_10_sets.ipynb", 1)
    assert found.work.modules == {"helpers.py": "X = 1"}


def test_a_students_own_zip_is_opened_once(read):
    inner = zipped({"work/02_sets.ipynb": notebook(ROWS)})
    ada, bo, cy = read({"ada.zip": inner, "bo.zip": zipped({"a.zip": inner}), "cy.zip": inner[:50]})
    assert ada.work.code == [(1, ROWS)]
    assert "zip inside" in bo.problem
    assert "cut off" in cy.problem


def test_limits(read, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE", 1000)
    big, small = read({"a.ipynb": " " * 2000, "b.py": ROWS})
    assert big.problem and not big.work and small.work
    (both,) = read({"a.zip": zipped({"x.py": ROWS, "y.py": " " * 2000})})
    (flag,) = both.work.flags
    assert flag.withhold and "y.py" in flag.reason
    monkeypatch.setattr(uploads, "MAX_FILES", 2)
    with pytest.raises(SudokuError, match="over the limit of 2 files"):
        read(["a.py", "b.py", "c.py"])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and named pipes")
def test_links_and_pipes_get_a_row_and_are_not_read(tmp_path):
    (tmp_path / "ada.py").write_text(ROWS, encoding="utf-8")
    (tmp_path / "bo.py").symlink_to(tmp_path / "ada.py")
    os.mkfifo(tmp_path / "cy.py")
    with open_class(COURSE, tmp_path) as entries:
        assert ["not followed" in choose_file(COURSE, e).problem for e in entries.students] == [
            False,
            True,
            True,
        ]
