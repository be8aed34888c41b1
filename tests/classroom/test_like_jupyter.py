"""The grader's mark is the one that a real kernel gives, for notebooks in many styles."""

import nbformat
import pytest
from habits import generated, hand_in, kernels_scores
from learner import COURSE
from submissions import COLUMNS, DATA, MISSING, REPEAT, RIGHT, ROWS, markdown, notebook

from sudoku.classroom.grading import grade_file
from sudoku.classroom.isolation import remote
from sudoku.course.notebook import read_notebook
from sudoku.files import NOTEBOOKS


def graded(folder, *cells, **options):
    (folder / "ada.ipynb").write_text(notebook(*cells, **options), encoding="utf-8")
    return grade_file(folder / "ada.ipynb", "02")


def drop_demonstrations(path, lesson):
    """Take out the lesson's own cells, but for its setup. They take a kernel most of its time."""
    cells = read_notebook(NOTEBOOKS / "solutions" / COURSE.lesson_files[lesson].name).cells
    shown = {cell.source for cell in cells if not {"setup", "exercise"} & {*cell.tags}}
    node = nbformat.read(path, as_version=4)
    node.cells = [cell for cell in node.cells if cell.source not in shown]
    nbformat.write(node, path)


@pytest.mark.parametrize(
    ("lesson", "seed", "is_whole"),
    [
        ("02", 0, False),
        pytest.param("05", 1, True, marks=pytest.mark.repeat),
        pytest.param("08", 1, False, marks=pytest.mark.repeat),
    ],
)
def test_the_grader_agrees_with_a_real_kernel(tmp_path, lesson, seed, is_whole):
    """benchmarks/agreement.py does the same for every lesson, with more seeds."""
    path = hand_in(tmp_path / "ada", lesson, seed)
    if not is_whole:
        drop_demonstrations(path, lesson)
    expected, grade = kernels_scores(path, lesson, tmp_path / "kernel"), grade_file(path)
    assert grade.lesson == lesson and not grade.flags
    for result, score in zip(grade.results, expected, strict=True):
        is_forgiven = any("raised the mark" in n and result.name in n for n in grade.notes)
        assert result.score > score if is_forgiven else result.score == score


@pytest.mark.repeat
def test_a_script_from_nbconvert_earns_what_its_notebook_does(tmp_path):
    nbconvert = pytest.importorskip("nbconvert")
    cells = generated("02", 0)
    node = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    (tmp_path / "a.py").write_text(nbconvert.PythonExporter().from_notebook_node(node)[0], "utf-8")
    assert grade_file(tmp_path / "a.py", "02").score == graded(tmp_path, *cells).score


DRAFT = "def missing_digits(values):\n    return set()\n"


@pytest.mark.parametrize(
    "later",
    [
        f"assert False\n{DRAFT}",
        f"{DRAFT}\nmy first try, kept in case",
        f"%%script false\n{DRAFT}",
        "from sudoku.display.running import run_safely\nmine = missing_digits\n"
        "def missing_digits(values):\n    return run_safely(mine, values)",
        "from sudoku import check\nif not check(missing_digits):\n    del missing_digits",
    ],
)
def test_only_what_jupyter_runs_can_replace_an_answer(tmp_path, later):
    grade = graded(tmp_path, *RIGHT, later)
    assert grade.score == 10 and not grade.flags


def test_the_second_attempt_never_lowers_a_mark(tmp_path):
    grade = graded(tmp_path, MISSING, DATA, REPEAT, f"1 / 0\n{DRAFT}{ROWS}", COLUMNS)
    assert grade.score == 10
    assert any(note.endswith("raised the mark for `rows_are_valid`.") for note in grade.notes)


@pytest.mark.parametrize(
    ("answers", "version", "is_withheld"),
    [(RIGHT[1:], "3.99.0", True), (RIGHT, "3.99.0", False), (RIGHT[1:], "3.9.2", False)],
)
def test_lost_points_on_an_older_python_are_withheld(tmp_path, answers, version, is_withheld):
    flags = graded(tmp_path, *answers, language_info={"version": version}).flags
    assert [f.withhold and "Python 3.99" in f.reason for f in flags] == (
        [True] if is_withheld else []
    )


def test_an_answer_that_colabs_export_commented_out_is_withheld(tmp_path):
    hidden = "".join(f"# {line}\n" for line in f"%%time\n{MISSING}".splitlines())
    note = "# Commented out IPython magic to ensure Python compatibility.\n"
    (tmp_path / "a.py").write_text("\n".join([note + hidden, *RIGHT[1:]]), encoding="utf-8")
    (flag,) = grade_file(tmp_path / "a.py", "02").flags
    assert flag.withhold and "Colab" in flag.reason


USES_T = MISSING.replace("set(range(1, 10))", "T")
GROWS = "T = set()\ndef grow():\n    while True:\n        T.add(1)\ngrow()"


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["from mine import T", USES_T], "No module named 'mine'"),
        (["%run mine.py", USES_T], "mine.py"),
        (["T = set(open('digits.txt'))", USES_T], "digits.txt"),
        (["T = !seq 9", USES_T], "shell commands"),
        (["T = input()", USES_T], "input()"),
        ([GROWS, USES_T], "processor time"),
        ([MISSING.replace("return", "import mine; return")], "No module named 'mine'"),
        ([REPEAT, markdown(f"```python\n{ROWS}```")], "`rows_are_valid` is in cell 2"),
        ([c.replace("return", "oops; return") for c in (MISSING, DATA, REPEAT)], "one error"),
        (["import mine\nname = input()", DRAFT, REPEAT], None),
        (["T = 1 / 0", USES_T], None),
        (["from mine import T", MISSING, markdown(MISSING)], None),
        (["def missing_digits(v):\n    while True:\n        pass\nmissing_digits([])"], None),
    ],
)
def test_a_mark_is_withheld_only_when_a_loss_may_not_be_the_codes_fault(
    tmp_path, monkeypatch, cells, words
):
    monkeypatch.setattr(remote, "CELL_SECONDS", 0.25)
    flags = graded(tmp_path, *cells).flags
    if words:
        (flag,) = flags
        assert flag.withhold and words in flag.reason
    else:
        assert flags == ()
