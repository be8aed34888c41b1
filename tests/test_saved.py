"""Which lesson a notebook is, and what `progress()` says of a saved one."""

import pytest
from learner import COURSE, cell, model_answers

import sudoku
from sudoku.course import Course
from sudoku.course.lessons import lesson_of
from sudoku.course.notebook import read_notebook
from sudoku.files import NOTEBOOKS


def worked(lesson):
    return read_notebook(NOTEBOOKS / "solutions" / COURSE.lesson_files[lesson].name, outputs=True)


def ask(code, source, **names):
    return eval(code, cell(source) | {"progress": sudoku.progress, "hint": sudoku.hint} | names)


def test_progress_is_for_this_lesson_whatever_is_pasted_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pasted, maps = model_answers("02"), worked("05")
    assert ask("progress()", f"{pasted}\n{model_answers('05')}").lesson == "05"
    assert ask("progress()", pasted, _ih=[maps.tagged("setup")[0].source]).lesson == "05"
    (tmp_path / "a.ipynb").write_bytes(bytes(maps))
    monkeypatch.setenv("JPY_SESSION_NAME", "a.ipynb")
    assert ask("progress()", pasted).lesson == "05"


@pytest.mark.parametrize("sent", COURSE.lesson_files)
def test_a_handout_of_one_lesson_knows_the_notebooks_of_earlier_handouts(sent, monkeypatch):
    sources = {n: read_notebook(path).cells for n, path in COURSE.lesson_files.items()}
    monkeypatch.setattr("sudoku.course.shipped_lessons", lambda: [COURSE.lesson_files[sent]])
    course = Course()
    assert list(course.lesson_files) == [sent]
    for number, cells in sources.items():
        assert lesson_of(course, [c for c in cells if c.cell_type == "code"]) == number


def test_progress_of_another_lesson_is_that_of_its_saved_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "No notebook of lesson 05 is saved" in repr(ask("progress(5)", model_answers("02")))
    (tmp_path / "maps.ipynb").write_bytes(bytes(worked("05")))
    said = ask("progress('05')", model_answers("02"))
    assert said.score == 10 and "<code>maps.ipynb</code>" in said._repr_html_()


@pytest.mark.parametrize(
    ("lesson", "name", "meant"),
    [
        ("08", "mini_square", "SudokuBoard.mini_square"),
        ("08", "_rows_are_valid", "SudokuBoard._rows_are_valid"),
        ("11", "is_full", "Grid.is_full"),
        ("11", "evaluate", "Solver.evaluate"),
        ("03", "mini_square", "mini_square"),
    ],
)
def test_in_an_assignment_a_bare_name_is_its_method(lesson, name, meant):
    stubs = "\n".join(
        c.source for c in read_notebook(COURSE.lesson_files[lesson]).tagged("exercise")
    )
    assert ask(f"check({name!r})", stubs, check=sudoku.check).name == meant
    assert f" {meant}" in repr(ask(f"hint({name!r})", stubs)).splitlines()[0]
