"""Downloads as teachers get them: who is marked on what, and what is flagged. No code is run."""

import json
from datetime import datetime

import pytest
from learner import COURSE
from submissions import MISSING, RIGHT, ROWS, markdown, notebook
from test_intake import zipped

from sudoku.classroom.intake import choice
from sudoku.classroom.intake.choice import choose_file, read_path
from sudoku.classroom.intake.people import open_class
from sudoku.classroom.intake.shipped import read_answers
from sudoku.classroom.intake.submission import read_work, writings
from sudoku.classroom.intake.uploads import disk_file
from sudoku.course.notebook import read_notebook
from sudoku.files import NOTEBOOKS, PACKAGE

FULL, PART = notebook(*RIGHT), notebook(MISSING)
OTHER = FULL.replace("values", "numbers")
BLANK = COURSE.lesson_files["02"].read_bytes()
WORKED = (NOTEBOOKS / "solutions" / "02_sets.ipynb").read_bytes()
CANVAS = 'Student,ID,Section,Sets (7)\n"One, Ann",101,A,\n"Two, Bob",102,A,\n"Three, Cy",103,A,\n'
MOODLE = "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed\n"
BLACKBOARD = '"Last Name"\t"First Name"\t"Username"\t"Sets [Total Pts: up to 50 Score] |55"\n'
BLACKBOARD += '"One"\t"Ann"\t"s_ann"\t"Needs Grading"\n"Two"\t"Bob"\t"s_bob"\t\n'
BRIGHTSPACE = "OrgDefinedId,Last Name,First Name,Sets Points Grade <Numeric MaxPoints:50>,"
BRIGHTSPACE += "End-of-Line Indicator\n#2,One,Ann,,#\n#1,Two,Bob,,#\n"
LIST = "Name,Student ID,Email\nAnn One,20231234,ann@x.test\nBob Two,20235678,bob@x.test\n"


@pytest.fixture
def plan(command, tmp_path):
    def run(files, roster="", *options):
        files = files if isinstance(files, dict) else dict.fromkeys(files, FULL)
        (tmp_path / "c.zip").write_bytes(zipped(files))
        (tmp_path / "r.csv").write_text(roster, encoding="utf-8")
        options += ("--roster", "r.csv") if roster else ()
        done = command("grade", "c.zip", "--dry-run", "--json", "--no-bubblewrap", *options)
        assert done.returncode == 0, done.stderr
        assert sorted(path.name for path in tmp_path.iterdir()) == ["c.zip", "r.csv"]
        found = json.loads(done.stdout)
        listed = [*found["ignored"], *(path for s in found["submissions"] for path in s["files"])]
        assert all(name.startswith(tuple(listed)) for name in files)
        return found["submissions"]

    return run


def is_withheld(row):
    return any(flag["withhold"] for flag in row["flags"])


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("mon/ann/02_sets.ipynb mon/bob/02_sets.ipynb fri/cy/02_sets.ipynb", "ann bob cy"),
        (
            "all/s1/ann/x.ipynb all/s1/bob/x.ipynb all/s2/cy/y.ipynb all/s2/di/y.ipynb",
            "ann bob cy di",
        ),
        ("A/ann.ipynb A/bob.ipynb B/cy.ipynb", "ann bob cy"),
        ("ann/homework.ipynb bob/Untitled.ipynb cy/mine.ipynb", "ann bob cy"),
        ("ann/v1/02_sets.ipynb ann/v2/02_sets.ipynb bob/02_sets.ipynb", "ann bob"),
        ("submitted/ann/ps1/02_sets.ipynb submitted/bob/ps1/02_sets.ipynb", "ann bob"),
        (
            "mon/1/02_sets.ipynb mon/2/02_sets.ipynb fri/3/02_sets.ipynb fri/4/02_sets.ipynb",
            "1 2 3 4",
        ),
        ("mon/s1/02_sets.ipynb mon/s2/02_sets.ipynb", "s1 s2"),
        ("ann/notebooks/02_sets.ipynb", "ann"),
        ("02_sets_1.ipynb 02_sets_2.ipynb", "02_sets_1 02_sets_2"),
        ("ann/alpha.ipynb ann/beta.ipynb bob/mine.ipynb cy/x.ipynb", "ann bob cy"),
        ("cs_101_77_ann.ipynb cs_102_78_bob.ipynb", "cs_101_77_ann cs_102_78_bob"),
        ("ann_101_2023_hw.ipynb bob_101_2024_hw.ipynb", "ann_101_2023_hw bob_101_2024_hw"),
        ("ann101_question_5_90_a.ipynb bob102_question_5_91_a.ipynb", "ann bob"),
        ("शर्मा_101_90_a.ipynb สุขใจ_102_91_a.ipynb", "शर्मा สุขใจ"),
        ("mon/ann_101_90_a.ipynb fri/bob_102_91_work/02_sets.ipynb", "ann bob"),
        (
            "HW_2_ann_attempt_2026-03-01-10-00-00_a.py HW_2_al_poging_2026-03-01-10-00-00_a.py",
            "al ann",
        ),
    ],
)
def test_layouts(plan, files, students):
    found = plan(files.split())
    assert [row["student"] for row in found] == students.split()
    assert not any(row["flags"] for row in found)


@pytest.mark.parametrize(
    ("files", "roster", "names"),
    [
        (
            ["Blue_4_assignsubmission_file/a.ipynb", "Default group_assignsubmission_file/a.ipynb"],
            MOODLE + "Participant 3,Cy,,Blue,,10,Yes\nParticipant 4,Ann,,Default group,,10,Yes\n"
            "Participant 5,Bob,,Blue,,10,Yes\n",
            [["Cy", "Bob"], []],
        ),
        (["Red_4_assignsubmission_file/a.ipynb"], MOODLE + "Participant 4,Ann,,,,10,Yes\n", [[]]),
        (
            ["teama_101_90_a.ipynb"],
            "Student,ID,Section,Group\nAnn,101,A,Team A\nBob,102,A,Team A\nCy,103,A,Team B\n",
            [["Ann", "Bob"]],
        ),
        (
            {
                "Sets_s_ann_attempt_2026-03-01-10-00-00_a.ipynb": FULL,
                "Sets_s_ann_attempt_2026-03-01-10-00-00.txt": "Name: Ann One (s_ann)\n",
            },
            BLACKBOARD,
            [["Ann One"]],
        ),
        (["1-55 - Ann One - Mar 9, 2026 905 PM - a - b.ipynb"], BRIGHTSPACE, [["Ann One"]]),
        (["CS_1_20231234_a.ipynb", "CS_1_20235678_b.ipynb"], LIST, [["Ann One"], ["Bob Two"]]),
        (["one_ann.ipynb", "bob.ipynb", "ann_lee.ipynb"], LIST, [[], ["Bob Two"], ["Ann One"]]),
        (["mon/ann/02_sets.ipynb", "fri/bob/02_sets.ipynb"], LIST, [["Ann One"], ["Bob Two"]]),
        (["1.ipynb"], "Name,ID,Group\nAnn,1,2\nBob,2,1\n", [["Ann"]]),
        (
            ["Ann_4_assignsubmission_file/a.ipynb"],
            "Email address,Grade,Full name,Identifier\na1@x.test,,Ann,Participant 4\n",
            [["Ann"]],
        ),
        (["ann.ipynb", "Ann One.ipynb"], LIST, [[], []]),
    ],
)
def test_the_roster_settles_who_is_who(plan, files, roster, names):
    found = plan(files, roster)
    assert [row["roster"] for row in found] == names
    assert [is_withheld(row) for row in found] == [not name for name in names]


def test_a_dry_run_says_what_would_be_marked(command, tmp_path):
    files = {"oneann_101_90_a.ipynb": FULL, "oneann_101_91_b.pdf": "%PDF", ".DS_Store": ""}
    (tmp_path / "c.zip").write_bytes(zipped(files))
    (tmp_path / "r.csv").write_text(CANVAS)
    said = command("grade", "c.zip", "--dry-run", "--no-bubblewrap", "--roster", "r.csv").stdout
    assert said.splitlines()[:4] == [
        "One, Ann (in the roster: One, Ann): lesson 02, oneann_101_90_a.ipynb",
        "  oneann_101_91_b.pdf: not code",
        "Ignored .DS_Store: hidden, or made by a program",
        "No submission: Two, Bob",
    ]


def test_a_canvas_group_is_pointed_out(plan):
    ann, team = plan(["oneann_101_90_a.ipynb", "teama_102_91_a.ipynb"], CANVAS)
    assert not plan(["nean_101_90_a.ipynb"], CANVAS.replace("One, Ann", "Öne, Añn"))[0]["flags"]
    assert not ann["flags"] and "headed Group" in team["flags"][0]["next_step"]


PROJECT = {
    "sudoku/tutor.py": "",
    "sudoku/rules.py": MISSING + ROWS,
    "tests/submissions.py": MISSING + ROWS,
    "data/class/submissions/allrightexample_101_9001_02_sets.ipynb": FULL,
    "notebooks/solutions/02_sets.ipynb": FULL,
    "notebooks/03_mini_squares.ipynb": COURSE.lesson_files["03"].read_bytes(),
}
RESAVED = json.dumps({"cells": [*json.loads(WORKED)["cells"], markdown("")], "nbformat": 4})


@pytest.mark.parametrize(
    ("files", "marked", "withheld"),
    [
        ({"mine.ipynb": PART, "02_sets.ipynb": BLANK}, "mine.ipynb", False),
        ({"mine.ipynb": PART, "02_sets.ipynb": RESAVED}, "mine.ipynb", False),
        ({"mine.py": MISSING, "test_sets.py": "".join(RIGHT)}, "mine.py", False),
        (
            {"a.py": MISSING, "z.py": (PACKAGE / "exercises/lesson02/answers.py").read_bytes()},
            "a.py",
            False,
        ),
        ({"notebooks/02_sets.ipynb": PART, **PROJECT}, "notebooks/02_sets.ipynb", False),
        ({"notebooks/02_sets.ipynb": BLANK, **PROJECT}, "notebooks/02_sets.ipynb", True),
        ({"02_sets.ipynb": PART, "solutions/02_sets.ipynb": FULL}, "02_sets.ipynb", False),
        ({"02_sets.ipynb": WORKED}, "02_sets.ipynb", True),
        ({"02_sets.ipynb": FULL, "old.ipynb": PART}, "02_sets.ipynb", False),
        ({"02_sets.ipynb": FULL, "final.ipynb": OTHER}, "02_sets.ipynb", True),
        ({"02_sets.ipynb": FULL[:300]}, "02_sets.ipynb", True),
        ({"a.ipynb": PART, "b.ipynb": ""}, "a.ipynb", True),
        ({"a.ipynb.json": FULL, "__init__.py": "", "report.pdf": "%PDF"}, "a.ipynb.json", False),
        ({"a.ipynb": FULL, **{f"src/p{n}.py": "x = 1" for n in range(60)}}, "a.ipynb", False),
    ],
)
def test_the_file_that_is_marked(plan, files, marked, withheld):
    ann, _ = plan({"ann_1_10_work.zip": zipped(files), "bob_2_11_a.ipynb": FULL})
    assert (ann["file"], is_withheld(ann)) == (f"ann_1_10_work.zip/{marked}", withheld)


def test_a_limit_that_is_reached_withholds_the_mark(plan, monkeypatch):
    monkeypatch.setattr(choice, "MAX_EACH", 2)
    (ann,) = plan({"ann.zip": zipped({"a.ipynb": FULL, "b.py": "b = 1", "c.py": "c = 1"})})
    assert is_withheld(ann) and "over the limit" in ann["flags"][0]["reason"]


def test_two_lessons_done_need_the_lesson_named(plan):
    both = {"ann/02_sets.ipynb": FULL, "ann/01.ipynb": notebook("def is_full(b):\n    return 1")}
    assert "--lesson" in plan(both)[0]["flags"][0]["next_step"]
    (ann,) = plan(both, "", "--lesson", "02")
    assert (ann["file"], ann["flags"]) == ("ann/02_sets.ipynb", [])


def test_an_input_that_is_one_persons_lessons_has_a_row_for_each(plan):
    files = {"01_the_board.ipynb": notebook("def is_full(b):\n    return 1"), "02_sets.ipynb": FULL}
    files["03_mini_squares.ipynb"] = COURSE.lesson_files["03"].read_bytes()
    found = [(row["student"], row["lesson"], row["flags"]) for row in plan(files)]
    assert found == [("01_the_board", "01", []), ("02_sets", "02", [])]
    assert [row["file"] for row in plan(files, "", "--lesson", "02")] == ["02_sets.ipynb"]
    worked = plan({path.name: path.read_bytes() for path in NOTEBOOKS.glob("solutions/*.ipynb")})
    assert [row["lesson"] for row in worked] == list(COURSE.lesson_files)
    assert all("course's own" in row["flags"][0]["reason"] for row in worked)


def test_every_version_can_be_reached_with_its_time(tmp_path):
    names = [f"1-5 - Bo - Dec 7, 2026 {time}/a.ipynb" for time in ("100 PM", "1100 AM", "900 AM")]
    (tmp_path / "c.zip").write_bytes(zipped(dict.fromkeys(names, FULL)))
    with open_class(COURSE, tmp_path / "c.zip") as found:
        versions = choose_file(COURSE, found.students[0]).versions
        assert [v.time for v in versions] == [datetime(2026, 12, 7, hour) for hour in (13, 11, 9)]
        assert [
            choose_file(COURSE, found.students[0], up_to=v.order).file for v in versions
        ] == names


def test_helpers_of_a_file_given_by_path(tmp_path):
    files = {
        "ann.ipynb": notebook("import tools, bob", "from pkg.more import x", "open('my.txt')"),
        "tools (1).py": "import deep",
        "deep.py": "",
        "pkg/more.py": "x = 1",
        "my.txt": "123",
        "bob.py": ROWS,
        "cy.py": "x = 1",
        "di_1_10_a.ipynb": notebook("%run tools.py", "import deep", MISSING),
        "di_1_11_tools-1.py": "mine = 1",
        "ed_2_12_deep.py": "theirs = 1",
    }
    (tmp_path / "pkg").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    ann = read_path(COURSE, tmp_path / "ann.ipynb")
    assert dict(ann.modules) == {"tools.py": "import deep", "deep.py": "", "pkg/more.py": "x = 1"}
    assert dict(ann.files)["my.txt"] == b"123"
    assert "another student's" in ann.flags[0].reason
    assert read_path(COURSE, tmp_path / "di_1_10_a.ipynb").modules == {"tools.py": "mine = 1"}


def test_a_notebook_that_is_run_is_a_helper_and_no_student(plan, tmp_path):
    files = {
        "ann.ipynb": notebook('%run "my tools.ipynb"', "ready('bob.ipynb')", MISSING),
        "my tools.ipynb": notebook("%run -i lib/two-steps.py\nopen('a.txt'), open('a-1.txt')"),
        "bob.ipynb": FULL,
    }
    assert [found["student"] for found in plan(files)] == ["ann", "bob"]
    (tmp_path / "lib").mkdir()
    for name, text in (files | {"lib/two-steps.py": "", "a.txt": "a", "a-1.txt": "1"}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    found = dict(read_path(COURSE, tmp_path / "ann.ipynb").files)
    assert found.keys() == {"my tools.ipynb", "lib/two-steps.py", "a.txt", "a-1.txt"}
    assert (found["a.txt"], found["a-1.txt"]) == (b"a", b"1")


def test_a_lesson_without_its_title_is_known_by_its_cells_whatever_is_pasted_in(plan):
    cells = json.loads(COURSE.lesson_files["05"].read_bytes())["cells"][1:]
    (found,) = plan({"ann.ipynb": notebook(markdown("Ann, section 2"), *RIGHT, *cells)})
    assert found["lesson"] == "05"


def test_none_of_our_notebooks_is_a_students_work():
    for number, path in COURSE.lesson_files.items():
        assert not read_answers(COURSE, disk_file(path.name, path)).answers, path
        worked = read_answers(COURSE, disk_file(path.name, NOTEBOOKS / "solutions" / path.name))
        assert worked.is_ours and worked.to(COURSE, number), path
    assert read_answers(COURSE, disk_file("a.py", PACKAGE / "rules.py")).is_ours


def test_an_untouched_copy_from_release_1_has_no_answers(released):
    for path in released.glob("notebooks/*.ipynb"):
        read = read_answers(COURSE, disk_file(path.name, path))
        assert not read.answers, path
        found = writings(COURSE, read.work, path.name[:2])
        assert [w.name for w in found if w.name and w.answer] == [], path


def test_words_in_a_copy_from_release_1_reach_the_teacher(released):
    lesson = read_notebook(released / "notebooks/02_sets.ipynb")
    (answer,) = lesson.tagged("written")
    answer.source = "My answer."
    lesson.cells[lesson.cells.index(answer) - 1].source += "\n\nMore words."
    found = {w.name: w.answer for w in writings(COURSE, read_work("a.ipynb", bytes(lesson)), "02")}
    assert found["own-words"] == "My answer." and found[""].endswith("More words.")
