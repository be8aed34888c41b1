import json
import sys
from types import SimpleNamespace

import pytest
from learner import cell

import sudoku
from sudoku.classroom.publish.answering import fill_in_answers
from sudoku.classroom.publish.editions import drop_written_answers, edition
from sudoku.files import lesson_files
from sudoku.notebook import Cell
from sudoku.saved import lessons


@pytest.fixture(params=["08", pytest.param("11", marks=pytest.mark.repeat)])
def lesson(request, tmp_path, monkeypatch):
    """As in a handout, whose package has no model answer to compare the header with."""
    notebook = edition(lesson_files()[request.param], drop_written_answers)
    path = tmp_path / "package" / notebook.name
    path.parent.mkdir()
    path.write_bytes(bytes(notebook))
    monkeypatch.setattr(lessons, "lesson_files", lambda: lesson_files() | {request.param: path})
    return notebook


def answered(lesson):
    return edition(lesson_files()[lesson.name[:2]], fill_in_answers)


@pytest.fixture
def ready(tmp_path, monkeypatch):
    """What ready() says when one notebook is running and another is on disk."""

    def ask(running, saved, session="mine.ipynb", call="_ready()", **names):
        (tmp_path / "mine.ipynb").write_bytes(bytes(saved))
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / session))
        names |= {"__name__": "__main__", "_ready": sudoku.ready}
        for c in running.tagged("setup", "exercise"):
            cell(c.source, names)
        return repr(eval(call, names))

    return ask


def test_an_untouched_assignment_lists_its_methods_and_its_header(lesson, ready):
    text = ready(lesson, lesson)
    assert text.startswith("Not ready yet: 0 of")
    assert "not attempted" in text and "header are still to be filled in" in text


def test_a_finished_one_is_ready_only_once_it_is_saved(lesson, ready):
    done = answered(lesson)
    unsaved = ready(done, lesson)
    assert unsaved.startswith("Not ready yet: 0 of") and "does not hold the code" in unsaved
    text = ready(done, done)
    assert text.startswith("Ready to hand in") and "mine.ipynb" in text


@pytest.mark.parametrize("text", ["*Your answer here.*", " \n"])
def test_a_missing_written_answer_is_listed(lesson, ready, text):
    done = answered(lesson)
    done.tagged("written")[0].source = text
    said = ready(done, done)
    assert said.startswith("Not ready yet") and "Written answer 1 is missing" in said
    assert "Written answer 2" not in said


def test_only_the_header_lines_that_are_left_are_listed(lesson, ready):
    (header,) = lesson.tagged("header")
    header.source = header.source.replace("*your name*", "*Ada*")
    said = ready(lesson, lesson)
    assert all(f"**{field}:**" in said for field in ("Course", "Topics", "Description"))
    assert "Name:" not in said and "Double-click" not in said


def test_it_is_the_saved_file_that_is_marked(lesson, ready):
    saved = answered(lesson)
    saved.cells.append(Cell("code", "del load, Evaluation" if "08" in lesson.name else ""))
    saved.cells.append(Cell("code", "del Evaluation"))
    said = ready(answered(lesson), saved)
    assert said.startswith("Not ready yet") and "20 of 20" not in said


def test_the_file_is_found_after_a_rename_and_never_guessed(lesson, ready, tmp_path):
    done = answered(lesson)
    assert "header are still" in ready(lesson, lesson, session="old name.ipynb")
    (tmp_path / "fresh.ipynb").write_bytes(bytes(lesson))
    assert "Hand in `mine.ipynb`" in ready(done, done, session="old name.ipynb")
    (tmp_path / "backup.ipynb").write_bytes(bytes(done))
    said = ready(done, done, session="old name.ipynb")
    assert said.startswith("Not ready yet") and "backup.ipynb" in said and "mine.ipynb" in said
    path = str(tmp_path / "backup.ipynb")
    assert "Hand in `backup" in ready(done, done, "old name.ipynb", __vsc_ipynb_file__=path)
    assert "Hand in `backup" in ready(done, done, "old name.ipynb", f"_ready({path!r})")


def test_a_file_that_cannot_be_read_is_never_ready(lesson, ready):
    done = answered(lesson)
    assert ready(done, bytes(done)[:-200]).startswith("Not ready yet: the saved file could not")
    assert ready(done, done, call="_ready(path='gone.ipynb')").startswith("Not ready yet")


def test_colab_is_asked_for_its_notebook(lesson, ready, monkeypatch):
    done = answered(lesson)
    message = SimpleNamespace(blocking_request=lambda _: {"ipynb": json.loads(bytes(done))})
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(_message=message))
    assert ready(done, b"").startswith("Ready to hand in")
    message.blocking_request = lambda _: None
    assert ready(done, b"").startswith("Not ready yet")


def test_emptied_fields_and_deleted_cells_are_listed(lesson, ready):
    (header,) = lesson.tagged("header")
    header.source = "**Name:**\n\n**Course:** \n\nTopics: sets\n\n**Description:**\n\nIt works."
    first, second = lesson.tagged("written")
    lesson.cells.remove(first)
    lesson.cells[lesson.cells.index(second)] = Cell("markdown", "In a new cell.", "new")
    said = ready(lesson, lesson)
    assert "Name:" in said and "Course:" in said and "Written answer 1" in said
    assert "Topics:" not in said and "Description:" not in said and "answer 2" not in said
