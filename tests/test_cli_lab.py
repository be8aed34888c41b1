from learner import COURSE

from sudoku.files import companion_files


def test_lab_copies_what_is_missing_and_keeps_a_learners_edits(cli, tmp_path):
    assert cli("lab", "--copy-only").returncode == 0
    course = tmp_path / "my-course"
    assert sorted(p.name for p in course.rglob("*.ipynb")) == [
        path.name for path in [*COURSE.lesson_files.values(), *companion_files()]
    ]
    (course / "02_sets.ipynb").write_text("my work")
    (course / "06_testing.ipynb").unlink()
    assert "1 new lesson " in cli("lab", "--copy-only").stderr
    assert (course / "02_sets.ipynb").read_text() == "my work"
    assert b"# 06" in (course / "06_testing.ipynb").read_bytes()
    assert (course / "data" / "boards" / "empty.sdk").exists()


def test_lab_refuses_a_file_as_its_folder(cli, tmp_path):
    (tmp_path / "notes").write_text("mine")
    result = cli("lab", "notes")
    assert result.returncode == 2 and "is a file" in result.stderr
