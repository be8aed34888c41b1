"""`sudoku progress`, the contents notebook, and the page that `sudoku lab` opens."""

import json
import os
import shutil
from importlib import import_module

import pytest
from learner import COURSE, catalogue

from sudoku import contents, progress
from sudoku.checking.result import CHECKED_AT, Result
from sudoku.course.definitions import heading_of
from sudoku.course.notebook import Cell, parse_notebook, read_notebook
from sudoku.files import CONTENTS, NOTEBOOKS
from sudoku.publish.answering import answer_cell
from sudoku.publish.editions import learners_copies

WORKED = NOTEBOOKS / "solutions"


@pytest.fixture
def folder(command, tmp_path):
    assert command("lab", "--copy-only").returncode == 0
    return tmp_path / "my-course"


def answer(path, count):
    """Save the first answers, with their checks' results, and code that must never be run."""
    notebook, worked = read_notebook(path), read_notebook(WORKED / path.name, outputs=True)
    for cell in notebook.tagged("exercise")[:count]:
        cell.source = answer_cell(COURSE, path.name[:2], cell.source)
    checks = [cell for cell in worked.cells if cell.source.startswith("check(")][:count]
    notebook.cells = [next((c for c in checks if c.id == cell.id), cell) for cell in notebook.cells]
    notebook.tagged("setup")[0].source += f"\nopen({str(path)!r}, 'w')\nwhile True: pass"
    path.write_bytes(bytes(notebook))


def test_points_and_the_next_exercise_with_no_file_changed(folder, command):
    answer(folder / "02_sets.ipynb", 1)
    shutil.copy(NOTEBOOKS / "solutions" / "00_start_here.ipynb", folder)
    os.utime(folder / "00_start_here.ipynb", (0, 0))
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    shown = json.loads(command("progress", "--json").stdout)
    rows = [(s["lesson"], s["score"], s["max_score"], s["next"]) for s in shown["lessons"]]
    assert rows[:3] == [
        ("00", 10, 10, None),
        ("01", 0, 10, "read_row"),
        ("02", catalogue()["missing_digits"].points, 10, "has_only_valid_data"),
    ]
    assert len(rows) == 16 and shown["notes"] == []
    assert "Next: Exercise 2: valid data (in 02_sets.ipynb)" in command("progress").stdout
    assert before == {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("release", ["released", "released_2"])
def test_the_results_that_each_release_saved_are_read(release, request):
    found = contents(request.getfixturevalue(release) / "notebooks" / "solutions")
    assert "170 of 170 points, as last checked" in repr(found)
    assert found.notes == ("This folder has no readable copy of lesson 15.",)  # it came later


def test_an_answer_with_no_saved_check_is_not_checked_yet(folder):
    answer(folder / "02_sets.ipynb", 1)
    untouched, begun = contents(folder).lessons[1:3]
    assert untouched.points == "not checked yet"
    assert begun.points == "1 of 10 (4 exercises not checked yet)"


def test_the_latest_check_counts_wherever_it_stands(folder):
    notebook = read_notebook(folder / "02_sets.ipynb")
    for seconds, status, score in [(20, "failed", 0), (10, "passed", 1)]:
        data = {"text/plain": repr(Result("missing_digits", status, score, 1))}
        output = {"output_type": "display_data", "data": data, "metadata": {CHECKED_AT: seconds}}
        notebook.cells.append(Cell("code", "", last_run={"outputs": [output]}))
    (folder / notebook.name).write_bytes(bytes(notebook))
    assert contents(folder).lessons[2].points == "0 of 10 (4 exercises not checked yet)"


def test_the_next_exercise_is_linked_by_its_cell(folder):
    cells = read_notebook(folder / "00_start_here.ipynb").cells
    (first,) = (cell.id for cell in cells if "# Exercise 1: count" in cell.source)
    assert f'href="00_start_here.ipynb#cell-id={first}"' in contents(folder)._repr_html_()


def test_a_lesson_saved_without_ids_is_linked_by_its_heading(folder):
    path = folder / "00_start_here.ipynb"
    saved = json.loads(path.read_bytes())
    for cell in saved["cells"]:
        del cell["id"]
    path.write_text(json.dumps(saved))
    assert 'href="00_start_here.ipynb#Exercise-1:-count' in contents(folder)._repr_html_()


def test_each_exercise_is_found_under_its_own_heading():
    for number, path in COURSE.lesson_files.items():
        names = [e.name for e in catalogue().values() if e.lesson == number]
        found = [heading_of(name, read_notebook(path)) for name in names]
        word = "Step" if number == "11" else "Exercise"
        wanted = [f"{word} {n + 1}" if number != "08" else "Your class" for n in range(len(names))]
        assert [heading.partition(":")[0] for heading, _ in found] == wanted


def test_a_damaged_file_a_second_copy_and_a_shadow_are_named(folder, command):
    answer(folder / "02_sets.ipynb", 1)
    (folder / "02_sets.ipynb").rename(folder / "my & sets #2.ipynb")
    (folder / "sudoku.py").write_text("raise SystemExit")
    assert "rename your file" in command("lab", "--copy-only").stderr
    (folder / "03_mini_squares.ipynb").write_text('{"cells": [')
    found = contents(folder)
    assert found.lessons[2].score > 0 and "03" not in [saved.lesson for saved in found.lessons]
    for words in ["rename your file", "`03_mini_squares.ipynb` cannot be read", "02 has 2 copies"]:
        assert words in repr(found)
    assert 'href="my%20%26%20sets%20%232.ipynb#' in found._repr_html_()


def test_progress_and_the_contents_choose_the_same_copy(folder, command, monkeypatch):
    answer(folder / "02_sets.ipynb", 1)
    (folder / "02_sets.ipynb").rename(folder / "mine.ipynb")
    os.utime(folder / "mine.ipynb", (0, 0))
    command("lab", "--copy-only")  # a newer copy, with nothing in it
    answer(folder / "08_assignment_checker.ipynb", 1)
    os.utime(folder / "08_assignment_checker.ipynb", (0, 0))
    practice = read_notebook(folder / "practice_classes.ipynb")
    practice.tagged("task")[0].source += "\nmine = 1"
    (folder / practice.name).write_bytes(bytes(practice))
    monkeypatch.chdir(folder)
    shown = {saved.lesson: saved.score for saved in contents().lessons}
    assert (shown["02"], shown["08"]) == (progress("02").score, progress("08").score) == (1, 2)


def test_a_lesson_that_the_teacher_adapted_is_not_yet_started(command, tmp_path):
    (tmp_path / "course.toml").write_text("[lessons.05]\nsolutions = false")
    command("lab", "--copy-only")
    assert contents(tmp_path / "my-course").next.lesson == "00"


@pytest.mark.parametrize("words", [[], ["nowhere"]])
def test_a_folder_without_lessons_is_an_error(command, words):
    result = command("progress", *words)
    assert result.returncode == 2 and "folder" in result.stderr


def test_the_contents_and_the_points_follow_the_course_file(command, tmp_path):
    (tmp_path / "course.toml").write_text(
        'title = "<b>CS_2</b>"\n[lessons.02]\npoints = { missing_digits = 50 }\n'
    )
    command("lab", "--copy-only")
    title = read_notebook(tmp_path / "my-course" / CONTENTS.name).title
    assert title == "&#60;b&#62;CS&#95;2&#60;/b&#62;"
    lessons = json.loads(command("progress", "--json").stdout)["lessons"]
    assert next(saved["max_score"] for saved in lessons if saved["lesson"] == "02") > 50


def test_the_contents_list_what_goes_out():
    def listed(numbers):
        return parse_notebook(
            "", learners_copies(COURSE, COURSE.chosen_lessons(numbers))[CONTENTS.name]
        ).cells

    assert listed(None) == read_notebook(CONTENTS).cells
    links = "## Contents\n\n- [02 · Sets](02_sets.ipynb)\n- [Glossary](glossary.ipynb)"
    assert links in [cell.source for cell in listed(["02"])]


def test_lab_opens_the_first_lesson_until_some_work_is_saved(folder, command, monkeypatch):
    opened = []
    lab = import_module("sudoku.cli.lab")
    monkeypatch.setattr(lab, "launch", lambda _, options: opened.append(options[0]))
    command("lab")  # the files are there already, as after a launch that failed
    notebook = read_notebook(folder / "00_start_here.ipynb")
    notebook.tagged("setup")[0].last_run = {"execution_count": 1}
    (folder / notebook.name).write_bytes(bytes(notebook))
    command("lab")
    assert [url.rpartition("/")[2] for url in opened] == [notebook.name, CONTENTS.name]


def test_help_puts_every_command_in_a_group(command):
    text = command("--help").stdout
    order = ["For learners", " progress ", "For teachers", " grade ", "Puzzles", " solve "]
    assert sorted(order, key=text.index) == order and "Commands" not in text
