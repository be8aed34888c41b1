"""A course file's `variant`, from the handout to the gradebook."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from drawn import classes_in, course_of, notebook_of, points
from learner import COURSE, with_answers
from test_leaks import body_of, lessons_answered_in, texts_in

from sudoku import SudokuError
from sudoku.course.course_file import open_course
from sudoku.course.notebook import Cell, code_of, read_notebook
from sudoku.publish.editions import edition
from sudoku.tutor import examples_for

BOTH = "lessons.08.variant = {0}\nlessons.11.variant = {0}\n"


@pytest.fixture
def course(tmp_path):
    def write(text):
        (tmp_path / "course.toml").write_text(text)
        return open_course(tmp_path / "course.toml")

    return write


def holds_a_key(folder):
    """Any five variants in a row have every choice between them."""
    text = "".join("".join(text.split()) for _, text in texts_in(folder))
    bodies = {body_of(exercise) for n in range(5) for exercise in course_of(n).drawn}
    return any(body in text for body in bodies)


@pytest.mark.parametrize(
    "words",
    [
        "handout out --lesson 8,11",
        pytest.param("site out --lesson 8,11", marks=pytest.mark.exhaustive),
        pytest.param("export gradescope out/a.zip --lesson 8", marks=pytest.mark.repeat),
        pytest.param("export nbgrader out --lesson 8,11", marks=pytest.mark.repeat),
    ],
)
def test_no_edition_holds_a_key(words, course, command, build, tmp_path):
    course(BOTH.format(2))
    assert "no model answers." in command(*words.split()).stdout
    assert not holds_a_key(tmp_path / "out")
    assert not lessons_answered_in(tmp_path / "out")
    assert any("_knight_moves_are_valid" in text for _, text in texts_in(tmp_path / "out"))


def test_with_solutions_only_this_variants_key_goes_out(course, command, tmp_path):
    course(BOTH.format(2))
    assert "answers to 08, 11" in command("handout", "out", "--lesson=8,11", "--solutions").stdout
    (wheel,) = (tmp_path / "out").glob("*.whl")
    key = zipfile.ZipFile(wheel).read("sudoku/exercises/assignments/key08.txt").decode()
    assert "moves = [(1, -2)" in key and "window" not in key and "#:" not in key
    assert holds_a_key(tmp_path / "out")


@pytest.mark.parametrize(
    "number",
    [pytest.param(3, marks=pytest.mark.repeat), pytest.param(4, marks=pytest.mark.exhaustive)],
)
def test_the_students_own_package_gives_the_graders_marks(number, course, command, tmp_path):
    """With faults in the helpers, so that its stand-ins are needed."""
    course(BOTH.format(number))
    command("handout", "out", "--lesson=8,11")
    (wheel,) = (tmp_path / "out").glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "package")
    for lesson, old, new in ("08", "top + 3]]", "top + 2]]"), ("11", "self.copy()", "self"):
        source = classes_in(lesson, number, answered=True).replace(old, new)
        report = (
            f"from sudoku import progress\nprint([r.score for r in progress({lesson!r}).results])"
        )
        (tmp_path / "mine.py").write_text(f"{source}\n{report}")
        done = subprocess.run(
            [sys.executable, "../mine.py"],
            cwd=tmp_path / "out",
            env=os.environ | {"PYTHONPATH": str(tmp_path / "package")},
            capture_output=True,
            text=True,
            check=True,
        )
        assert json.loads(done.stdout) == points(lesson, number, source)
        assert 16 <= sum(json.loads(done.stdout)) < 20


@pytest.mark.repeat
def test_a_hand_in_for_another_variant_is_withheld_and_named(course, command, no_pool, tmp_path):
    course(BOTH.format(7))
    right = notebook_of("11", 7, answered=True)
    hand_ins = {
        "ada.ipynb": bytes(right),
        "bo.ipynb": bytes(notebook_of("11", 67, answered=True)),  # the same task, years later
        "cy.ipynb": bytes(edition(COURSE, COURSE.lesson_files["11"], with_answers)),
        "di.py": classes_in("11", 7, answered=True).encode(),
        "ed.py": "\n".join(code_of(right.tagged("setup", "exercise"))).encode(),
    }
    hand_ins["ed.py"] = hand_ins["ed.py"].replace(b"isinstance(other, Grid) and ", b"")
    (tmp_path / "in").mkdir()
    for name, data in hand_ins.items():
        (tmp_path / "in" / name).write_bytes(data)
    done = command("grade", "in", "--lesson=11", "--json", "--no-find-lines")
    rows = json.loads(done.stdout)["submissions"]
    assert [None if row["withheld"] else row["score"] for row in rows] == [
        20,
        None,
        None,
        20,
        19.33,
    ]
    assert "made for variant 67, but lesson 11 of this course is variant 7" in str(rows[1])
    assert "names no variant, like the classic assignment" in str(rows[2])


def test_a_variant_is_withheld_in_a_course_that_has_none(command, no_pool, tmp_path):
    (tmp_path / "ada.ipynb").write_bytes(bytes(notebook_of("08", 0)))
    (row,) = json.loads(command("grade", "ada.ipynb", "--json").stdout)["submissions"]
    assert row["withheld"] and "made for variant 0" in str(row)


def test_a_notebook_will_not_start_beside_another_course():
    with pytest.raises(SudokuError, match="made for variant 7, but .* is the classic assignment"):
        examples_for("08", variant=7)


@pytest.mark.parametrize(
    ("lesson", "number", "shown"),
    [
        ("08", 1, "9 of 9 boards passed"),
        pytest.param("11", 0, "TWO_SOLUTIONS 1 2", marks=pytest.mark.exhaustive),
        pytest.param("11", 1, "it is the known solution: True", marks=pytest.mark.exhaustive),
        pytest.param(
            "11", 2, "1 found, and it is the known one: True", marks=pytest.mark.exhaustive
        ),
    ],
)
def test_the_key_is_run_in_a_real_kernel(lesson, number, shown, course, command, tmp_path):
    course(BOTH.format(number))
    command("solutions", lesson, "--course=course.toml", "--out=key")
    (path,) = (tmp_path / "key").glob("*.ipynb")
    outputs = str([cell.last_run for cell in read_notebook(path, outputs=True).cells])
    assert shown in outputs and "Ready to hand in: 20 of 20 points" in outputs


def test_a_key_replaces_no_file(course, command, tmp_path, monkeypatch):
    monkeypatch.setattr("sudoku.publish.worked.run_answered", lambda course, notebook: "the key")
    course(BOTH.format(1))
    assert "--out" in command("solutions", "8", "--course=course.toml").stderr
    (tmp_path / "08_assignment_checker.ipynb").write_text("mine")
    assert "already exists" in command("solutions", "8", "--out=.").stderr
    assert (tmp_path / "08_assignment_checker.ipynb").read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('lessons.08.variant = "7"', "a whole number with no quotes"),
        ("lessons.08.variant = true", "a whole number"),
        ("lessons.08.variant = -1", "a whole number"),
        ("lessons.02.variant = 7", "Only lessons 08 and 11"),
    ],
)
def test_a_bad_variant_is_named(text, words, course):
    with pytest.raises(SudokuError, match=words):
        course(text)


def test_the_other_keys_still_apply(course):
    keys = "[lessons.08]\nvariant = 0\npoints._diagonals_are_valid = 9\nskip = 'mini_square'\n"
    mine = course(f"{keys}marking.technique = 25")
    text = "\n".join(cell.source for cell in edition(mine, mine.lesson_files["08"]).cells)
    assert "`_diagonals_are_valid` | 9 |" in text and "**22**" in text and "loses 25%" in text
    assert "top = spot // 3 * 3" in text


@pytest.mark.parametrize("start", ["classic", "variant"])
def test_a_teachers_answered_copy_goes_out_as_the_variant(start, course, tmp_path):
    mine = read_notebook(COURSE.lesson_files["08"])
    if start == "variant":
        mine.cells = list(notebook_of("08", 5, answered=True).cells)
    mine.cells.append(Cell("markdown", "Due on Friday."))
    (tmp_path / "mine.ipynb").write_bytes(bytes(mine))
    keys = '[lessons.08]\nnotebook = "mine.ipynb"\nvariant = '
    theirs = course(f"{keys}5")
    text = "\n".join(cell.source for cell in edition(theirs, theirs.lesson_files["08"]).cells)
    assert "Due on Friday." in text and "four **windows**" in text and "(1, 5):" not in text
    if start == "variant":
        with pytest.raises(SudokuError, match="mine.ipynb was made for variant 5"):
            course(f"{keys}6")


def test_a_copy_whose_task_cannot_be_reworded_is_refused(course, tmp_path):
    text = COURSE.lesson_files["08"].read_text(encoding="utf-8")
    (tmp_path / "mine.ipynb").write_text(text.replace("in reading order", "by rows"), "utf-8")
    with pytest.raises(SudokuError, match="has to reword “from 1 to 9, in reading order.”"):
        course('[lessons.08]\nnotebook = "mine.ipynb"\nvariant = 5')


@pytest.mark.repeat
def test_gradescope_marks_the_variant_with_no_key(course, command, tmp_path):
    course(BOTH.format(2))
    command("export", "gradescope", "--lesson=8")
    zipfile.ZipFile(tmp_path / "autograder.zip").extractall(tmp_path / "source")
    (tmp_path / "submission").mkdir()
    mine = bytes(notebook_of("08", 2, answered=True)).replace(b"(1, -2), ", b"")
    (tmp_path / "submission" / "mine.ipynb").write_bytes(mine)
    script = [sys.executable, "-m", "sudoku.publish.gradescope", ".."]
    subprocess.run(script, cwd=tmp_path / "source", check=True)
    tests = json.loads((tmp_path / "results" / "results.json").read_text())["tests"]
    lost = [test["name"] for test in tests if test["score"] < test["max_score"]]
    assert len(tests) == 8 and lost == ["SudokuBoard._knight_moves_are_valid"]


@pytest.mark.exhaustive
@pytest.mark.filterwarnings("ignore:::nbgrader.api")
@pytest.mark.parametrize("lesson", ["08", "11"])
def test_real_nbgrader_marks_the_variant(lesson, course, command, tmp_path, monkeypatch):
    api = pytest.importorskip("nbgrader.api", reason="nbgrader is in requirements-dev.txt")
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.coursedir import CourseDirectory

    name, root = course(BOTH.format(3)).lesson_files[lesson].stem, tmp_path / "nb"
    command("export", "nbgrader", "nb", "--solutions", "--lesson", lesson)
    monkeypatch.setattr(api, "get_alembic_version", lambda: "any")
    shutil.copytree(root / "source" / name, root / "submitted" / "model" / name)
    for step in GenerateAssignment, Autograde:
        step(coursedir=CourseDirectory(root=str(root), assignment_id=name)).start()
    with api.Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        assert book.find_submission(name, "model").score == 20
