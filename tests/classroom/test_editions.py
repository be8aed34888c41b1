"""No copy of a lesson that leaves the teacher's hands holds a model written answer."""

import json
import zipfile

import nbformat
import pytest
from learner import COURSE

from sudoku.files import companion_files
from sudoku.publish.editions import learners_copies


def notebooks_in(folder):
    yield from (path.read_bytes() for path in folder.rglob("*.ipynb"))
    for path in [*folder.glob("*.zip"), *folder.rglob("*.whl")]:
        with zipfile.ZipFile(path) as archive:
            yield from (archive.read(n) for n in archive.namelist() if n.endswith(".ipynb"))


@pytest.mark.parametrize(
    ("words", "copies"),
    [("lab --copy-only", 1), ("handout out", 2), ("export gradescope", 1), ("export nbgrader", 1)],
)
def test_no_edition_holds_a_model_written_answer(command, tmp_path, words, copies):
    cells = [cell for path in COURSE.lesson_files.values() for cell in nbformat.read(path, 4).cells]
    answers = [cell.metadata.answer for cell in cells if "answer" in cell.metadata]
    assert answers and command(*words.split()).returncode == 0
    found = list(notebooks_in(tmp_path))
    companions = [] if "nbgrader" in words else companion_files()
    assert len(found) == copies * (len(COURSE.lesson_files) + len(companions))
    for data in found:
        nbformat.validate(json.loads(data))
        assert not any(json.dumps(a, ensure_ascii=False).encode() in data for a in answers)


def test_a_further_step_sees_the_learners_copy():
    def only_written(notebook):
        notebook.cells = notebook.tagged("written")

    (data,) = learners_copies(
        COURSE, [COURSE.lesson_files["02"]], only_written, companions=False
    ).values()
    assert [cell["metadata"] for cell in json.loads(data)["cells"]] == [{"tags": ["written"]}]
