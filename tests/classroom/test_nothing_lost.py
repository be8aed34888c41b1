"""A teacher's files survive a second run, a full disk and a file that is open in Excel."""

import os
from pathlib import Path

import pytest
from submissions import MISSING, notebook
from test_cli_grade import contents, table

from sudoku import SudokuError
from sudoku.classroom.intake.uploads import RESULTS_MARK
from sudoku.classroom.reports.folder import new_results
from sudoku.course.staging import write_files


def run_with(out, *names):
    with new_results(out, []) as folder:
        for name in names:
            (folder / name).write_text(f"one of {names}")


def test_only_our_own_unchanged_results_go(tmp_path):
    (tmp_path / "gradebook.csv").write_text("mine")
    run_with(tmp_path, "grades.csv", "students/a.html", "students/b.html")
    for name in ("students/b.html", "students/notes.html"):
        (tmp_path / name).write_text("mine")
    run_with(tmp_path, "grades.csv")
    kept = sorted(path.name for path, data in contents(tmp_path).items() if data == b"mine")
    assert kept == ["b.html", "gradebook.csv", "notes.html"]
    assert not (tmp_path / "students" / "a.html").exists()
    (tmp_path / "grades.csv").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(SudokuError, match="has been changed since"):
        run_with(tmp_path, "grades.csv", "class.html")
    assert contents(tmp_path) == before


def test_results_with_no_list_of_files_are_never_replaced(tmp_path):
    write_files(tmp_path, {RESULTS_MARK: b"Written by release 1.", "grades.csv": b"ada,10"})
    before = contents(tmp_path)
    with pytest.raises(SudokuError, match="grades.csv"):
        run_with(tmp_path, "grades.csv", "class.html")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("shut", ["a.csv", "b.csv", "z/c.csv"])
def test_a_file_that_is_open_elsewhere_changes_nothing(tmp_path, monkeypatch, shut):
    write_files(tmp_path, dict.fromkeys(["a.csv", "b.csv", "z/c.csv"], b"old"))
    before, replace = contents(tmp_path), os.replace

    def as_on_windows(source, target):
        if tmp_path / shut in (Path(source), Path(target)):
            raise PermissionError(13, "Permission denied", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    with pytest.raises(SudokuError, match=f"{Path(shut).name}: .*Nothing was changed.*close it"):
        write_files(tmp_path, dict.fromkeys(["a.csv", "b.csv", "new/d.csv", "z/c.csv"], b"new"))
    assert contents(tmp_path) == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.csv", "z"]


@pytest.mark.parametrize(
    "arguments", ["generate --size 4 -n 99 -o mine.txt --force", "handout a/b --lesson 02"]
)
def test_a_full_disk_changes_nothing(command, tmp_path, arguments):
    resource = pytest.importorskip("resource")
    (tmp_path / "mine.txt").write_text("mine")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        done = command(*arguments.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert done.returncode == 2 and "Nothing was changed" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_permissions_are_ordinary(tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain" / "a").touch()
    write_files(tmp_path / "new", {"a": b""})
    for name in ("", "a"):
        assert len({(tmp_path / top / name).stat().st_mode for top in ("plain", "new")}) == 1


def test_flags_are_shown_everywhere_and_withheld_cells_stay(command, no_pool, tmp_path):
    whole = notebook(MISSING, "x = 1")
    for name, text in {"ann": whole, "bob": whole[:-90], "cy": whole, "di": whole}.items():
        (tmp_path / "c" / name).mkdir(parents=True)
        (tmp_path / "c" / name / "02_sets.ipynb").write_text(text)
    run_with(tmp_path / "c" / "ann", "class.html", "students/ann.html")  # she graded herself
    roster = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed\n"
    roster += "Participant 1,Ann,1 day late,,20,Yes\nParticipant 2,Bob,,4,20,Yes\n"
    roster += "Participant 3,Cy,Draft (not submitted),,20,Yes\nParticipant 4,Di,,5,20,No\n"
    (tmp_path / "r.csv").write_text(roster)
    done = command("grade", "c", "--roster", "r.csv", "--out", ".")
    assert [(r["Full name"], r["Grade"]) for r in table(tmp_path / "gradebook.csv")] == [
        ("Ann", "2")
    ]
    rows = table(tmp_path / "grades.csv")
    assert [row["withheld"] for row in rows] == ["", *["withheld"] * 3]
    assert rows[0]["late"] == "late"
    top = (tmp_path / "class.html").read_text(encoding="utf-8").partition("</details>")[0]
    for row, word in zip(rows[1:], ["damaged", "draft", "locked"], strict=True):
        assert word in row["flags"]
        assert all(
            row[key] in text for key in ("flags", "next_step") for text in (top, done.stdout)
        )
    assert len(table(tmp_path / "files.csv")) == len(contents(tmp_path / "c"))
