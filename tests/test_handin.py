import json
import os
import sys
from types import SimpleNamespace

import pytest
from jupyter_client.manager import start_new_kernel
from learner import COURSE, cell, with_answers

import sudoku
from sudoku.course import Course
from sudoku.course.notebook import Cell
from sudoku.course.syllabus import Syllabus
from sudoku.publish.editions import drop_written_answers, edition

AFRESH = "Not ready yet: restart, and run all cells"
both_assignments = pytest.mark.parametrize("lesson", ["08", "11"], indirect=True)


@pytest.fixture
def lesson(request, tmp_path, monkeypatch):
    """As in a handout, whose package has no model answer to compare the header with."""
    number = getattr(request, "param", "08")
    notebook = edition(COURSE, COURSE.lesson_files[number], drop_written_answers)
    path = tmp_path / "package" / notebook.name
    path.parent.mkdir()
    path.write_bytes(bytes(notebook))
    course = Course(Syllabus(notebooks={number: str(path)}, is_published=True))
    monkeypatch.setattr("sudoku.learner.ready.learners_course", lambda: course)
    return notebook


def answered(lesson):
    return edition(COURSE, COURSE.lesson_files[lesson.name[:2]], with_answers)


def code_of(notebook):
    return [c.source for c in notebook.cells if c.cell_type == "code"]


@pytest.fixture
def ready(tmp_path, monkeypatch):
    """What ready() says when one notebook is running and another is on disk."""

    def ask(running, saved, session="mine.ipynb", call="_ready()", **names):
        (tmp_path / "mine.ipynb").write_bytes(bytes(saved))
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / session))
        history = SimpleNamespace(input_hist_raw=["", *code_of(running)])
        shell = SimpleNamespace(history_manager=history)
        monkeypatch.setattr("IPython.get_ipython", lambda: shell)
        names |= {"__name__": "__main__", "_ready": sudoku.ready}
        for c in running.tagged("setup", "exercise"):
            cell(c.source, names)
        return repr(eval(call, names))

    return ask


@both_assignments
def test_an_untouched_assignment_lists_its_methods_and_its_header(lesson, ready):
    text = ready(lesson, lesson)
    assert text.startswith("Not ready yet: 0 of")
    assert "not attempted" in text and "header are still to be filled in" in text


@both_assignments
def test_a_finished_one_is_ready_only_once_it_is_saved(lesson, ready):
    done = answered(lesson)
    unsaved = ready(done, lesson)
    assert unsaved.startswith(AFRESH) and "class " in unsaved
    text = ready(done, done)
    assert text.startswith("Ready to hand in") and "mine.ipynb" in text


@pytest.mark.parametrize("text", ["*Your answer here.*", " \n"])
def test_a_missing_written_answer_is_listed(lesson, ready, text):
    done = answered(lesson)
    done.tagged("written")[0].source = text
    said = ready(done, done)
    assert said.startswith("Not ready yet") and "Written answer 1 is missing" in said
    assert "Written answer 2" not in said


@both_assignments
def test_only_the_header_lines_that_are_left_are_listed(lesson, ready):
    (header,) = lesson.tagged("header")
    header.source = header.source.replace("*your name*", "*Ada*")
    said = ready(lesson, lesson)
    assert all(f"**{field}:**" in said for field in ("Course", "Topics", "Description"))
    assert "Name:" not in said and "Double-click" not in said


@pytest.mark.parametrize(
    "edit",
    [
        lambda code: code.replace("        return", "            return", 1),
        lambda code: code.rpartition("\n")[0],
        lambda code: code.replace("9", "8", 1),
        lambda code: f"{code}\nmore = 1",
    ],
)
def test_any_difference_between_the_file_and_what_ran_is_found(lesson, ready, edit):
    done, other = answered(lesson), answered(lesson)
    other.tagged("exercise")[0].source = edit(other.tagged("exercise")[0].source)
    assert ready(done, other).startswith(AFRESH)


def test_a_cell_that_was_deleted_run_twice_or_moved_is_found(lesson, ready):
    cells = {name: Cell("code", f"{name} = 1") for name in "ab"} | {"c": Cell("code", "check(f)")}

    def ending_in(names):
        notebook = answered(lesson)
        notebook.cells += [cells[name] for name in names]
        return notebook

    for ran in ("aab", "ba", "a", "aba"):
        assert ready(ending_in(ran), ending_in("ab")).startswith(AFRESH)
    assert ready(ending_in("cacbc"), ending_in("ab")).startswith("Ready to hand in")


def test_a_helper_is_listed_and_must_be_as_it_was_imported(lesson, ready, tmp_path):
    done = answered(lesson)
    done.cells.append(Cell("code", "import my_tools"))
    (tmp_path / "my_tools.py").write_text("SIZE = 9")
    assert "`my_tools.py` has changed" in ready(done, done)
    os.utime(tmp_path / "my_tools.py", (0, 0))
    assert "Hand in `mine.ipynb`, `my_tools.py`." in ready(done, done)


def test_unfinished_code_can_be_handed_in_with_its_helper(lesson, ready, tmp_path):
    done = answered(lesson)
    done.tagged("exercise")[0].source += "\nSudokuBoard.is_solved = lambda self: True"
    done.cells.append(Cell("code", "import my_tools"))
    (tmp_path / "my_tools.py").write_text("SIZE = 9")
    os.utime(tmp_path / "my_tools.py", (0, 0))
    said = ready(done, done)
    assert said.startswith("Not ready yet") and "is_solved: not yet" in said
    assert "If you stop here, hand in `mine.ipynb`, `my_tools.py`" in said


def test_the_file_is_found_after_a_rename_and_never_guessed(lesson, ready, tmp_path):
    done = answered(lesson)
    assert "header are still" in ready(lesson, lesson, session="old name.ipynb")
    (tmp_path / "fresh.ipynb").write_bytes(bytes(lesson))
    assert "Hand in `mine.ipynb`" in ready(done, done, session="old name.ipynb")
    (tmp_path / "backup.ipynb").write_bytes(bytes(done))
    said = ready(done, done, session="old name.ipynb")
    assert said.startswith("Not ready yet") and "backup.ipynb" in said and "mine.ipynb" in said
    path = str(tmp_path / "mine.ipynb")
    assert "Hand in `mine" in ready(done, done, "old name.ipynb", __vsc_ipynb_file__=path)
    assert "Hand in `mine" in ready(done, done, "old name.ipynb", f"_ready({path!r})")


def test_it_never_speaks_for_another_copy(lesson, ready, tmp_path):
    done, copy = answered(lesson), tmp_path / "copy.ipynb"
    copy.write_bytes(bytes(done))
    assert ready(done, done, call=f"_ready({str(copy)!r})").startswith("Not ready yet")
    os.utime(copy, (2**31, 2**31))  # as after Save As, when Jupyter still names the old file
    assert "`copy.ipynb` was saved after `mine.ipynb`" in ready(done, done)


def test_a_file_that_cannot_be_read_is_never_ready(lesson, ready):
    done = answered(lesson)
    assert ready(done, bytes(done)[:-200]).startswith("Not ready yet: the saved file could not")
    assert ready(done, done, call="_ready(path='gone.ipynb')").startswith("Not ready yet")


def test_colab_is_asked_for_its_notebook(lesson, ready, monkeypatch):
    done = answered(lesson)

    def slow_reply(request, timeout_sec=5):
        return {"ipynb": json.loads(bytes(done))} if timeout_sec > 30 else None

    message = SimpleNamespace(blocking_request=slow_reply)
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(_message=message))
    assert ready(done, b"").startswith("Ready to hand in")
    assert "Restart session and run all" in ready(lesson, b"")
    message.blocking_request = lambda *_, **__: None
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


def test_in_a_real_kernel_from_a_restart_to_an_unsaved_change(tmp_path):
    done, path = edition(COURSE, COURSE.lesson_files["00"], with_answers), tmp_path / "mine.ipynb"
    done.cells.append(Cell("code", ask := "from sudoku import ready\nready()"))
    path.write_bytes(bytes(done))
    env = os.environ | {"JPY_SESSION_NAME": str(path)}
    manager, client = start_new_kernel(cwd=tmp_path, env=env)

    def shown(code):
        outputs = []
        client.execute_interactive(code, output_hook=outputs.append, timeout=120)
        return "".join(o["content"].get("data", {}).get("text/plain", "") for o in outputs)

    try:
        first, *rest = code_of(done)
        shown(first)
        said = shown("progress()")
        assert "not run yet: choose Run All Cells" in said and "not attempted" not in said
        for code in rest:
            shown(code)
        assert shown(ask).startswith("Ready to hand in: 10 of 10")
        shown(done.tagged("exercise")[0].source + "\n    pass")
        assert shown(ask).startswith(AFRESH)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
