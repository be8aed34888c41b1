"""Learners keep their copies, so release 1's notebooks have to work with today's package."""

import nbformat
import pytest
from nbclient import NotebookClient

from sudoku.classroom.grading import grade_file

NUMBERS = [f"{n:02}" for n in range(15)]
MARKS = {"02": (), "08": pytest.mark.repeat, "11": pytest.mark.repeat}


def points(number):
    return 20 if number in ("08", "11") else 10


def shown_by(path, folder):
    """Run a notebook in a real kernel, and return the text of its outputs."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return [output.get("data", {}).get("text/plain", "") for output in outputs]


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", NUMBERS)
def test_a_learners_copy_runs_unanswered(released, number, tmp_path):
    (path,) = released.glob(f"notebooks/{number}_*.ipynb")
    total = f"Lesson {number}: 0 of {points(number)} points"
    assert any(text.startswith(total) for text in shown_by(path, tmp_path))


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=MARKS.get(n, pytest.mark.exhaustive)) for n in NUMBERS]
)
def test_a_worked_copy_earns_full_points_in_jupyter_and_from_the_grader(released, number, tmp_path):
    (path,) = released.glob(f"notebooks/solutions/{number}_*.ipynb")
    total = f"Lesson {number}: {points(number)} of {points(number)} points"
    assert any(text.startswith(total) for text in shown_by(path, tmp_path))
    grade = grade_file(path)
    assert (grade.lesson, grade.score, grade.max_score) == (number, points(number), points(number))
