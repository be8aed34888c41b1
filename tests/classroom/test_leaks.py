"""What goes out to students holds only the answers that the teacher means it to."""

import ast
import io
import json
import re
import zipfile
from textwrap import dedent, indent

import nbformat
import pytest
from learner import COURSE, catalogue, with_answers
from submissions import REPEAT, RIGHT, ROWS
from test_course import ENDS, EXERCISE
from test_one_notebook import BEGIN, END, QUEENS, answer

from sudoku import SudokuError
from sudoku.checking.source import source_of
from sudoku.course.course_file import open_course
from sudoku.course.lessons import taught
from sudoku.course.notebook import Cell, parse_notebook, read_notebook
from sudoku.course.writing import questions
from sudoku.files import PACKAGE, companion_files
from sudoku.publish import bundle
from sudoku.publish.editions import edition, learners_copies

# The package needs these itself, and they are written for students to read.
LIBRARY = {
    "sudoku/grid.py": {"first_blank", "copy_board"},
    "sudoku/rules.py": {"contains_nonzero_repeat", "is_valid"},
    "sudoku/backtracking.py": {"evaluate", "solve_recurse"},
    "sudoku/strategies.py": {"solve_in_place", "to_bits"},
}


def texts_in(folder):
    """Every file's name and text, from inside zips too. Code comes as written, and tidied."""
    files = [(path.name, path.read_bytes()) for path in folder.rglob("*") if path.is_file()]
    for name, data in files:
        if name.endswith(".zip") or re.fullmatch(r"sudoku_course.*\.whl", name):
            archive = zipfile.ZipFile(io.BytesIO(data))
            files += [(inside, archive.read(inside)) for inside in archive.namelist()]
            continue
        text = data.decode(errors="replace")
        if name.endswith(".ipynb"):
            nbformat.validate(json.loads(data))
            text += "".join(tidied(cell.source) for cell in parse_notebook(name, data).cells)
        elif name.endswith(".html"):
            text += re.sub("<[^>]*>", "", text)
        yield name, text + (tidied(text) if "answers.py" in name else "")


def tidied(code):
    try:
        return ast.unparse(ast.parse(code))
    except SyntaxError:
        return code


def body_of(exercise):
    node = ast.parse(dedent(source_of(exercise.model).code)).body[0]
    return "".join(" ".join(map(ast.unparse, node.body[bool(ast.get_docstring(node)) :])).split())


def lessons_answered_in(folder):
    bodies, found = {e: body_of(e) for e in catalogue().values()}, set()
    for name, text in texts_in(folder):
        text = "".join(text.split())
        held = (e for e, body in bodies.items() if body in text)
        found |= {e.lesson for e in held if e.name not in LIBRARY.get(name, ())}
    return found


def again(*values):
    return pytest.param(*values, marks=pytest.mark.repeat)


@pytest.mark.parametrize(
    ("words", "course", "lessons"),
    [
        ("handout out --lesson 0,1,2", "", "00, 01, 02"),
        again("handout out", "", "00, 01, 02, 03, 04, 05, 06, 07, 09, 10, 12, 13, 14"),
        ("handout out --no-solutions", "", ""),
        again("handout out --lesson 2,8 --solutions", "", "02, 08"),
        again("handout out --lesson 8,11", "solutions = true\nlessons.11.solutions = true", "11"),
        again("handout out --lesson 2,3 --solutions", "lessons.02.solutions = false", "03"),
        ("handout out --lesson 3,11 --colab https://example.org", "", "03"),
        ("site out --lesson 5,8", "", "05"),
        again("export gradescope out/a.zip", "", ""),
        ("export gradescope out/a.zip --lesson 8", "", ""),
        ("export nbgrader out --lesson 4,11", "", "04"),
    ],
)
def test_every_edition_is_searched_for_every_model(
    words,
    course,
    lessons,
    command,
    build,
    tmp_path,
):
    (tmp_path / "course.toml").write_text(course)
    said = command(*words.split()).stdout
    assert ", ".join(sorted(lessons_answered_in(tmp_path / "out"))) == lessons
    assert (f"answers to {lessons}, and to no other" if lessons else "no model answers.") in said


def test_a_learners_own_checkout_keeps_everything(command, tmp_path):
    command("lab", "--copy-only")
    assert not (tmp_path / "my-course" / "sudoku-course.json").exists()
    assert "hide_solutions" not in "".join(text for _, text in texts_in(tmp_path))


def test_no_solutions_holds_until_the_teacher_says_otherwise(command, tmp_path):
    command("handout", "week1", "--lesson=2", "--no-solutions")
    said = command("handout", "week2", "--lesson=2,3").stdout
    assert "no model answers." in said and "until you delete no-solutions.txt" in said
    assert "answers to 02, 03," in command("handout", "w", "--lesson=2,3", "--solutions").stdout


def test_an_editors_spare_copies_stay_out_of_the_package(tmp_path, monkeypatch):
    for name in ("a/answers.py", "a/answers.py~", "a/.ipynb_checkpoints/answers-checkpoint.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    everything = {path.suffix for path in PACKAGE.rglob("*") if path.is_file()} - {".pyc"}
    everything.remove(".txt")  # the variants' keys, which go out only as stubs
    assert {f".{name.rpartition('.')[2]}" for name in bundle.package_files({})} >= everything
    monkeypatch.setattr(bundle, "PACKAGE", tmp_path)
    assert [n for n in bundle.package_files({}) if "_course" not in n] == ["sudoku/a/answers.py"]


@pytest.mark.parametrize(
    "words", ["handout out", "export nbgrader out", "export gradescope out/a.zip"]
)
@pytest.mark.parametrize("lesson", ["02", "08"])
def test_a_teachers_own_model_waits_for_its_lesson(words, lesson, command, tmp_path):
    mine = edition(COURSE, COURSE.lesson_files["08"])
    mine.cells.append(Cell("code", ENDS, "ends", ("exercise",)))
    (tmp_path / "my_08.ipynb").write_bytes(bytes(mine))
    own = EXERCISE.replace('"02"', '"08"').replace('why=""', "why=WHY")
    own = own.replace("def secret", 'WHY = "A secret reason."\n\ndef secret').replace(
        "(row,), ends(row)", "(row,), secret_helper(row)"
    )
    own = own.replace("return row[0] +", "return secret_helper_2(row) if not row else row[0] +")
    own += "def secret_helper_2(row):\n    return secret_helper([0])\n"
    own += 'if __name__ == "__main__":\n    assert ends([1]) == 2\n'
    (tmp_path / "mine.py").write_text(own)
    (tmp_path / "course.toml").write_text(
        'exercises = "mine.py"\nlessons.08.notebook = "my_08.ipynb"'
    )
    assert command(*words.split(), "--lesson", lesson).returncode == 0
    texts = dict(texts_in(tmp_path / "out"))
    assert ("mine.py" in texts) == (lesson == "08")
    assert not re.search(r"secret_helper|secret reason|row\[8\] \+", "".join(texts.values()))


@pytest.mark.parametrize(
    "words",
    [
        "handout out",
        again("site out"),  # which has the slides too
        again("export nbgrader out"),
        again("export gradescope out/a.zip"),
    ],
)
def test_what_is_marked_in_a_teachers_notebook_stays_behind(words, command, build, tmp_path):
    """The teacher has also answered our methods, in the class that has the new one."""
    mine = read_notebook(COURSE.lesson_files["08"])
    with_answers(mine)
    (board,) = mine.tagged("exercise")
    board.source += "\n\n" + indent(
        answer("corner(self)", "return self.board[0][0]  # SECRET"), "    "
    )
    board.source = board.source.replace("self.is_valid()", "self.is_valid() and self.SECRET()")
    board.source += "\n\n    def SECRET(self):\n        return True"
    helpers = "SECRET = 3\ndef a(n): return n and b(n - 1)\ndef b(n): return SECRET + a(n)\n"
    at = mine.cells.index(board) + 1
    mine.cells[at:at] = [
        Cell("code", "from sudoku import examples as e, exercise\n"
             "exercise(SudokuBoard.corner, [e.EMPTY, e.SOLUTION_1], why='SECRET')"),
        Cell("code", f"{BEGIN}\n{helpers}def thrice(n):\n    return a(n)\n{END}"),
        Cell("code", "SECRET_2 = [1, 2]\nexercise(thrice, SECRET_2, why=f'SECRET {1}')"),
        Cell("markdown", f"Why?\n{BEGIN} why, 1 point\nSECRET\n{END}"),
    ]  # fmt: skip
    (tmp_path / "my_08.ipynb").write_bytes(bytes(mine))
    (tmp_path / "course.toml").write_text('lessons.08.notebook = "my_08.ipynb"')
    done = command(*words.split(), "--lesson=8")
    assert done.returncode == 0, done.stderr
    texts = dict(texts_in(tmp_path / "out"))
    assert [name for name, text in texts.items() if re.search(r"SECRET(?![A-Z])", text)] == []
    assert "thrice" in "".join(texts.values()) and not lessons_answered_in(tmp_path / "out")
    assert not any(QUEENS.stem in name for name in texts)


def test_gradescope_does_not_trade_a_leak_for_a_fault_that_costs_twice(cli, tmp_path):
    twice = "def twice(row):\n    return 2 * ends(row)\n"
    twice += "register(Exercise(name='twice', lesson='x', points=1, model=twice, why='', "
    twice += "hints=('',), cases=lambda r: [Case(c.args, 2 * c.expected) for c in cases(r)]))"
    (tmp_path / "mine.py").write_text(EXERCISE.replace('"02"', '"x"') + twice)
    refused = cli("export", "gradescope", "--exercises=mine.py")
    assert "would also cost the points of `twice`" in refused.stderr


@pytest.fixture
def sent(tmp_path):
    """What students get of a lesson that the teacher has changed."""

    def send(number, change):
        notebook = read_notebook(COURSE.lesson_files[number])
        change(notebook)
        (tmp_path / "mine.ipynb").write_bytes(bytes(notebook))
        (tmp_path / "c.toml").write_text(f'lessons.{number}.notebook = "mine.ipynb"')
        course = open_course(tmp_path / "c.toml")
        (data,) = learners_copies(course, [course.lesson_files[number]], companions=False).values()
        return data.decode()

    return send


def test_our_own_notebooks_lose_nothing():
    for path in [*COURSE.lesson_files.values(), *companion_files()]:
        kept, ours = taught(COURSE, path), read_notebook(path).cells
        assert [cell.source for cell in kept.cells.values()] == [cell.source for cell in ours]
        assert not kept.left_out


@pytest.mark.parametrize("number", COURSE.lesson_files)
def test_a_lesson_that_the_teacher_has_answered_goes_out_unanswered(number, sent):
    (clean,) = learners_copies(COURSE, [COURSE.lesson_files[number]], companions=False).values()
    cells = parse_notebook("", sent(number, with_answers).encode()).cells
    for ours, theirs in zip(parse_notebook("", clean).cells, cells, strict=True):
        if "exercise" in ours.tags:  # the models' docstrings and imports stay
            lines = (
                re.sub(r'(?s)""".*?"""|(?m:^(from|import) .*)', "", c.source)
                for c in (ours, theirs)
            )
            assert next(lines).split() == next(lines).split()
        else:
            assert ours.source == theirs.source


def stub_of_rows(notebook):
    return next(c for c in notebook.tagged("exercise") if "def rows_are_valid" in c.source)


@pytest.mark.parametrize(
    "answer",
    [
        "def rows_are_valid(board):\n    return SECRET(board)\n    ...  # Your code here",
        "def rows_are_valid(board): return SECRET",
        "def rows_are_valid(\n    board,\n):\n    # SECRET first\n    return 1\n    # SECRET last",
        "def rows_are_valid(board):\n    # return SECRET\n    ...",
        "def a(x):\n    return SECRET\n\n@cache\ndef b(x):\n    return a(x)\n"
        "def rows_are_valid(board):\n    return b(board)",
        "def rows_are_valid(board):\n    ...  # return SECRET\n\n# first try:\n# x = SECRET",
        "OK = {'SECRET'}\ndef rows_are_valid(board):\n    return OK\nassert rows_are_valid(SECRET)",
        "def mine(board):\n    return SECRET\n\ndef rows_are_valid(board):\n    pass",
    ],
)
def test_an_answer_in_any_form_becomes_a_stub(answer, sent):
    text = sent("02", lambda notebook: setattr(stub_of_rows(notebook), "source", answer))
    source = stub_of_rows(parse_notebook("", text.encode())).source
    assert "SECRET" not in text
    assert re.fullmatch(r"def rows_are_valid\(board\):\s+(\.\.\.|pass)", tidied(source))


@pytest.mark.parametrize("number", ["02", "11"])
def test_an_exercise_that_a_cell_defines_twice_goes_out_with_neither_answer(number, sent):
    def change(notebook):
        for cell in notebook.tagged("exercise"):
            cell.source = cell.source.replace("...  #", "return SECRET  #") + "\n" + cell.source

    assert "SECRET" not in sent(number, change)


def test_only_what_is_listed_goes_out(tmp_path, sent):
    def change(notebook):
        notebook.metadata = {"kernelspec": {"name": "SECRET"}, "widgets": "SECRET"}
        first = notebook.cells[0]
        first.source += "\n\nMy own words. <!-- SECRET --> ![](attachment:a.png)"
        first.attachments = {"a.png": {"image/png": "shown"}, "b.png": {"image/png": "SECRET"}}
        first.metadata, first.tags = {"executionInfo": "SECRET"}, ("SECRET",)
        notebook.cells[1].last_run = {"outputs": [{"text": "SECRET"}]}
        notebook.cells[1].metadata = {"slideshow": {"slide_type": "skip", "by": "SECRET"}}
        (written,) = notebook.tagged("written")
        written.source = "SECRET"
        at = notebook.cells.index(written)
        notebook.cells[at:at] = [
            Cell("raw", "SECRET"),
            Cell("code", "x = 'SECRET'", metadata={"slideshow": {"slide_type": "skip"}}),
            Cell("code", "def fine(row):\n    return 'SECRET'"),
            Cell("code", "def rows_are_valid(board):\n    return fine(board)"),
            Cell("markdown", "SECRET", metadata={"slideshow": {"slide_type": "notes"}}),
        ]

    text = sent("02", change)
    assert "SECRET" not in text and "My own words." in text and '"shown"' in text
    assert len(json.loads(text)["cells"]) == len(read_notebook(COURSE.lesson_files["02"]).cells)
    assert (
        questions(open_course(tmp_path / "c.toml"), "02")["own-words"].source
        == "*Your answer here.*"
    )


def test_a_task_with_no_check_becomes_a_stub_and_code_in_text_stays(sent):
    def change(notebook):
        notebook.cells.append(Cell("code", "def double(n):\n    return SECRET", "", ("exercise",)))
        notebook.cells.append(Cell("markdown", "HTML has `<!-- these -->`."))

    *_, task, text = parse_notebook("", sent("02", change).encode()).cells
    assert tidied(task.source) == "def double(n):\n    ..." and "these" in text.source


def test_an_autograder_holds_no_other_lesson(command, tmp_path):
    command("export", "gradescope", "--lesson=2")
    names = zipfile.ZipFile(tmp_path / "autograder.zip").namelist()
    assert re.findall(r"/(\d\d)_\w+\.ipynb", " ".join(names)) == ["02"]


def test_a_header_asks_again_and_keeps_the_teachers_own_lines(sent):
    def change(notebook):
        (header,) = notebook.tagged("header")
        header.source = header.source.replace("*your name*", "SECRET\n\n**Due:** Friday")
        header.source = re.sub(r"\*what your.*", "SECRET\n\nSECRET too", header.source)

    text = sent("08", change)
    assert "SECRET" not in text and "**Due:** Friday" in text and "*your name*" in text


@pytest.mark.parametrize(
    "cell",
    [
        Cell("markdown", f"```python\n{ROWS.replace('any', 'all')}```"),
        Cell("code", "".join(f"# {line}\n" for line in ROWS.splitlines())),
        Cell("code", f"%%time\n{ROWS}"),
        Cell("code", "rows_are_valid = lambda board: True"),
        Cell("code", "def solve_recurse(board, solutions):\n    solutions.append(board)"),
        Cell("code", "def fine(row):\n    return True\nprint(fine([]))"),
        Cell("code", "fine = []\nfine.append(1)"),
        Cell("markdown", "Mine:\n\n    return fine(board) and len(board) == 9"),
    ],
)
def test_what_may_be_an_answer_stops_it_unless_it_is_given(cell, sent):
    answer = "def rows_are_valid(board):\n    return fine(board) and len(board) == 9"

    def change(notebook):
        stub_of_rows(notebook).source = answer
        notebook.cells.insert(2, cell)

    with pytest.raises(SudokuError, match="mine.ipynb: cell 3 .* the tag `given`"):
        sent("02", change)
    cell.tags = ("given",)
    assert parse_notebook("", sent("02", change).encode()).cells[2].source == cell.source


def test_starter_code_stays_when_it_is_given(sent):
    def change(notebook):
        stub = stub_of_rows(notebook)
        stub.source, stub.tags = (
            "def rows_are_valid(board):\n    seen = set()",
            ("exercise", "given"),
        )

    assert "seen = set()" in stub_of_rows(parse_notebook("", sent("02", change).encode())).source


def test_the_grader_knows_the_lesson_as_it_went_out(sent, command, tmp_path):
    def change(notebook):
        for cell, source in zip(notebook.tagged("exercise"), RIGHT, strict=True):
            cell.source = source
        note = Cell("markdown", "SECRET", metadata={"slideshow": {"slide_type": "notes"}})
        notebook.cells.insert(notebook.cells.index(notebook.tagged("written")[0]), note)

    lesson = parse_notebook("", sent("02", change).encode())
    lesson.tagged("exercise")[2].source = REPEAT  # the very text of the teacher's answer
    (tmp_path / "ada.ipynb").write_bytes(bytes(lesson))
    done = command("grade", "ada.ipynb", "--course=c.toml", "--json", "--no-find-lines")
    (row,) = json.loads(done.stdout)["submissions"]
    assert (row["score"], row["withheld"]) == (3, False)
    assert "SECRET" not in "".join(text for _, text in texts_in(tmp_path / "ada-grades"))
