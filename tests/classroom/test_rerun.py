"""Grading again changes no mark by accident, and sends back only what is new."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from submissions import MISSING
from test_cli_grade import contents, table
from test_marking import ANN, BOB, CANVAS, FULL, MOODLE, PART, WRITTEN, as_canvas_reads, read

from sudoku.classroom.reports import student_names
from sudoku.course.staging import write_files

CY = "threecy_LATE_103_9003_02_sets.ipynb"
MARKS = b"student,item,points,comment\n"


class Canvas:
    """Its importer, as far as it matters: every cell that it is sent replaces its own."""

    def __init__(self, out):
        self.out, self.comments = out, []
        self.cells = {n: {"Quiz (6)": "", "Sets (7)": ""} for n in ("101", "102", "103")}

    def export(self):
        lines = CANVAS.replace("Sets", "Quiz (6),Sets").replace(",24", ",5,10").splitlines()
        cells = (",".join(row.values()) for row in self.cells.values())
        return "\n".join([*lines[:2], *map(str.__add__, lines[2:], cells)])

    def upload(self):
        for row in table(self.out / "gradebook.csv")[1:]:
            self.cells[row["ID"]] |= {title: row[title] for title in row if "(" in title}
        if (self.out / "feedback-canvas.zip").exists():
            self.comments += sorted(n for n, _ in as_canvas_reads(self.out / "feedback-canvas.zip"))

    @property
    def marks(self):
        return [row["Sets (7)"] for row in self.cells.values()]


@pytest.fixture
def canvas(tmp_path):
    return Canvas(tmp_path / "out")


def test_a_term_with_a_late_hand_in_a_hand_edit_and_a_regrade(grade, canvas):
    files, old = {ANN: FULL, BOB: PART}, canvas.export()
    grade(files, roster=old, options=("--column", "Sets"))
    done = grade(files, "ann,,,Good\n", roster=old)  # nothing has been uploaded yet
    assert "repeats its marks for One, Ann; Two, Bob." in done.stderr
    canvas.cells["101"]["Quiz (6)"] = "4"
    canvas.upload()
    assert (canvas.marks, canvas.comments) == (["10", "7", ""], ["101", "102"])
    assert canvas.cells["101"]["Quiz (6)"] == "4"

    files[CY], canvas.cells["102"]["Sets (7)"] = FULL, "9"
    for _ in range(2):
        done = grade(files, roster=canvas.export())
    assert done.marks == [10, 10, None] and '--replace "Two, Bob"' in done.stderr
    assert [row["ID"] for row in table(canvas.out / "gradebook.csv")] == ["", "103"]
    assert [row["ID"] for row in table(canvas.out / "gradebook-all.csv")] == ["", "101", "103"]
    assert len(as_canvas_reads(canvas.out / "feedback-canvas-all.zip")) == 2
    canvas.upload()
    assert (canvas.marks, canvas.comments[2:]) == (["10", "9", "10"], ["103"])

    grade(files, "ann,,,Good\nann,total,8,\n", roster=canvas.export(), options=("--replace", "bob"))
    grade(files, roster=canvas.export())
    canvas.upload()
    assert canvas.marks == ["8", "7", "10"] and "103" not in canvas.comments[3:]


def test_a_new_comment_goes_back_though_the_mark_is_the_same(grade, canvas):
    old = canvas.export()
    grade({ANN: FULL, BOB: PART}, roster=old, options=("--column", "Sets"))
    canvas.upload()
    for roster in old, canvas.export():
        grade({ANN: FULL, BOB: PART, CY: FULL}, "bob,,,See me\n", roster=roster)
    canvas.upload()
    assert canvas.comments == ["101", "102", "102", "103"]


def test_an_adjustment_of_0_sends_nothing_again(grade, canvas):
    grade({ANN: FULL}, roster=canvas.export(), options=("--column", "Sets"))
    canvas.upload()
    assert grade({ANN: FULL}, "ann,adjustment,0,\n", roster=canvas.export()).marks == [10]
    canvas.upload()
    assert canvas.comments == ["101"]


def test_a_mark_that_was_never_sent_is_not_taken_for_ours(grade, canvas):
    grade({ANN: FULL}, roster=canvas.export(), options=("--column", "Sets"))
    grade({ANN: FULL}, "ann,total,0,\n", roster=canvas.export())
    canvas.cells["101"]["Sets (7)"] = "10"  # by hand, after an appeal
    assert grade({ANN: FULL}, roster=canvas.export()).marks == [None]
    assert grade({ANN: FULL}, roster=canvas.export(), options=("--replace", "all")).marks == [0]


def test_an_older_export_or_download_undoes_nothing(grade, canvas):
    old, again = canvas.export(), BOB.replace("9002", "9010")
    grade({ANN: FULL, BOB: PART}, roster=old, options=("--column", "Sets"))
    grade({ANN: FULL, again: FULL}, roster=old)
    canvas.upload()
    canvas.cells["101"]["Sets (7)"] = "9"
    done = grade({ANN: FULL, BOB: PART}, roster=canvas.export())
    assert done.marks == [None, None] and "marked a later hand-in" in done.stderr
    assert "If this export is old" in grade({ANN: FULL, again: FULL}, roster=old).stderr
    canvas.upload()
    assert canvas.marks == ["9", "10", ""]


def test_a_class_list_that_comes_back_gets_no_second_column(grade, tmp_path):
    files = {"ann.ipynb": FULL, "bob.ipynb": PART}
    grade(files, roster="Name\nAnn\nBob\n")
    changed = read(tmp_path / "out" / "gradebook.csv").replace("7", "9")
    assert grade(files, roster=changed).marks == [10, None]
    assert read(tmp_path / "out" / "gradebook.csv") == changed


@pytest.fixture
def term(grade, command, tmp_path, monkeypatch):
    """Results that were made in another folder, with every option that is remembered."""
    files = {f"in/{ANN}": FULL, f"in/{BOB}": PART, f"in/{CY}": FULL, "gb.csv": CANVAS}
    files["teach/course.toml"] = "[late]\nflat = 20"
    write_files(tmp_path, {name: text.encode() for name, text in files.items()})
    (tmp_path / "ta.csv").write_bytes(MARKS + b"ann,total,0,copied\n")
    monkeypatch.chdir(tmp_path / "teach")
    command("grade", "../in", "--roster=../gb.csv", "--marks=../ta.csv", "--out=../out", "--seed=7")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course.toml").write_text("[late]\nflat = 90")

    def again(*options):
        done = command("grade", "in", "--out=out", "--json", *options)
        done.scores = done.stdout and [s["score"] for s in json.loads(done.stdout)["submissions"]]
        return done

    return again


def test_a_rerun_has_the_same_options_and_says_so(term, tmp_path, monkeypatch):
    shutil.copytree(tmp_path, moved := tmp_path.with_name(f"{tmp_path.name}-moved"))
    monkeypatch.chdir(moved)
    (tmp_path / "ta.csv").unlink()
    done = term()
    assert done.scores == [0, 8, 7] and json.loads(done.stdout)["seed"] == 7
    said = "course.toml --roster gb.csv --column Sets (7) --marks ta.csv --seed 7"
    assert f"As last time: --course {Path('teach', said)}" in done.stderr
    assert term("--course=course.toml").scores == [0, 1, 7]
    assert term("--fresh").scores == [10, 1, 7] == term().scores


@pytest.mark.parametrize("name", ["ta.csv", "teach/course.toml", "gb.csv"])
def test_it_stops_if_a_file_has_gone(term, tmp_path, name):
    before = contents(tmp_path / "out")
    (tmp_path / "new").mkdir()
    moved = (tmp_path / name).rename(tmp_path / "new" / f"{name.rpartition('/')[2]}.2")
    assert "which has gone" in term().stderr and contents(tmp_path / "out") == before
    option = {"ta": "--marks", "course": "--course", "gb": "--roster"}[moved.name.partition(".")[0]]
    assert term(option, moved).scores == [0, 8, 7]


def test_a_further_marks_file_adds_and_a_corrected_one_replaces(term, tmp_path):
    (tmp_path / "regrade.csv").write_bytes(MARKS + b"bob,adjustment,1,\n")
    assert term("--marks=regrade.csv").scores == [0, 8, 8]
    (tmp_path / "ta2.csv").write_bytes(MARKS + b"Ann,total,5,on appeal\n")
    assert "Replaced, and no longer used: ta.csv\n" in term("--marks=ta2.csv").stderr
    assert term().scores == [5, 8, 8]


def test_next_weeks_download_of_the_same_name_gets_none_of_this_weeks_marks(term, tmp_path):
    for path in (tmp_path / "in").iterdir():
        path.write_text(path.read_text().replace('"cells": [', '"cells": [{"source": "# 03"}, '))
    before = contents(tmp_path / "out")
    for options in [], ["--lesson=03"]:
        assert "holds the results of lesson 02, and this is lesson 03" in term(*options).stderr
    assert contents(tmp_path / "out") == before


def test_a_download_with_a_new_name_or_with_other_work_stops(term, command, tmp_path):
    shutil.copytree(tmp_path / "in", tmp_path / "in (1)")
    assert 'add --out "out"' in command("grade", "in (1)", "--roster=gb.csv").stderr
    assert command("grade", "in (1)", "--roster=gb.csv", "--fresh").returncode == 0
    before = contents(tmp_path / "out")
    for path in (tmp_path / "in").iterdir():
        path.write_text(path.read_text().replace("values", "cells"))
    assert "has none of the hand-ins" in term().stderr and contents(tmp_path / "out") == before
    assert term("--fresh", "--roster=gb.csv").scores == [10, 1, 7] == term().scores


def worksheet(*students):
    return MOODLE + "".join(f"Participant {who},,10,Yes,-,-,\n" for who in students)


@pytest.mark.parametrize(
    ("names", "ours", "another"),
    [
        (
            ["Ann_1_assignsubmission_file/a.ipynb", "Bob_2_assignsubmission_file/a.ipynb"],
            worksheet("1,Ann,,", "2,Bob,,"),
            worksheet("11,Ann,,", "12,Bob,,"),
        ),
        (
            ["Blue_1_assignsubmission_file/a.ipynb", "Red_2_assignsubmission_file/a.ipynb"],
            worksheet("1,Ann,,Blue", "2,Bob,,Red"),
            worksheet("11,Ann,,Green", "12,Bob,,Green"),
        ),
        ([ANN, BOB], CANVAS, CANVAS.replace(",10", ",20")),
        (["Ann.ipynb", "Bob.ipynb"], "Name\nAnn\nBob\n", "Name\nCy\nDi\n"),
    ],
    ids=["Moodle", "groups", "Canvas", "a list"],
)
def test_another_roster_of_the_same_name_leaves_the_results(
    grade, command, tmp_path, names, ours, another
):
    files = dict(zip(names, (FULL, PART), strict=True))
    assert grade(files, roster=ours).marks == [10, 7]
    before = contents(tmp_path / "out")
    for done in grade(files, roster=another), command("mark", "out", "--update"):
        assert "Most of the hand-ins fit nobody in r.csv" in done.stderr
    assert contents(tmp_path / "out") == before
    assert grade(files, roster=another, options=("--fresh",)).marks == [None, None]
    assert grade(files, roster=ours).marks == [10, 7]


def test_an_owner_can_be_taken_back_while_most_hand_ins_have_none(grade):
    files, roster = {f"{name}.ipynb": FULL for name in "xyz"}, "Name\nAnn\nBob\nCy\n"
    assert grade(files, "x,owner,,Ann\n", roster=roster).marks == [10, None, None]
    assert grade(files, "x,owner,,nobody\n", roster=roster).marks == [None, None, None]


def test_a_student_who_has_left_the_roster_stops_nobody_elses_mark(grade):
    files = {"Ann.ipynb": FULL, "Bob.ipynb": PART}
    assert grade(files, roster="Name\nAnn\nBob\n").marks == [10, 7]
    assert grade(files, roster="Name\nAnn\nCy\n").marks == [10, None]


def test_a_new_student_gets_lines_to_fill_if_the_spreadsheet_is_in_use(grade, tmp_path):
    out, both = tmp_path / "out", {ANN: FULL, BOB: PART}
    grade({ANN: FULL}, course=WRITTEN)
    assert grade(both, course=WRITTEN).marks == [None, None] and not (out / "marks-2.csv").exists()
    filled = read(out / "marks.csv").replace('"",""', '2,""')
    (out / "marks.csv").write_text(filled)
    for options in (), ("--fresh",):
        assert grade(both, course=WRITTEN, options=options).marks == [12, None]
    (line,) = table(out / "marks-2.csv")
    assert (line["student"], line["item"]) == ("twobob", "own-words")
    assert read(out / "marks.csv") == filled and not (out / "marks-3.csv").exists()
    (out / "marks-2.csv").write_text(read(out / "marks-2.csv").replace('"",""', '1,""'))
    assert grade(both, course=WRITTEN).marks == [12, 8]


def test_a_comment_reaches_a_student_whose_file_cannot_be_marked(grade, tmp_path):
    grade({ANN: FULL, "twobob_102_2_a.pdf": "%PDF"}, "102,,,Send the <notebook>.\n")
    page = read(tmp_path / "out" / "students" / "twobob_102.html")
    assert "Not marked" in page and "Send the &lt;notebook&gt;." in page


def test_only_the_faults_that_are_shown_cost_a_search(grade, monkeypatch):
    asked = []
    monkeypatch.setattr(student_names.difflib, "get_close_matches", lambda *a, n: asked.append(a))
    done = grade({ANN: FULL}, "".join(f"nobody{n}x,total,1,\n" for n in range(3000)))
    assert "And 2,980 more." in done.stderr and len(asked) == 20


def test_release_2s_results_open_and_keep_their_marks(released_2, no_pool, command, tmp_path):
    files = {"in/ann_101_1_a.py": MISSING, "in/bob_102_2_a.py": MISSING, "gb.csv": CANVAS}
    write_files(tmp_path, {name: text.encode() for name, text in files.items()})
    (tmp_path / "ta.csv").write_bytes(MARKS + b"101,total,0,copied\n")
    words = ["grade", tmp_path / "in", f"--roster={tmp_path}/gb.csv", f"--out={tmp_path}/out"]
    first = [*words, f"--marks={tmp_path}/ta.csv", "--no-find-lines"]
    subprocess.run([sys.executable, "-m", "sudoku", *first], cwd=released_2, check=True)
    shutil.copy(tmp_path / "out" / "gradebook.csv", tmp_path / "gb.csv")
    words += ["--column=7", "--no-find-lines"]
    assert "One, Ann has 0 in" in command(*words).stderr
    (tmp_path / "ta.csv").write_bytes(MARKS + b"101,total,5,on appeal\n")
    assert command(*words, "--marks=ta.csv").returncode == 0
    assert [row["Sets (7)"] for row in table(tmp_path / "out" / "gradebook.csv")] == ["24", "12"]
