"""The marking screen's Python, driven by the messages that its script sends. No code is run."""

import json
import re
import shutil
import threading
import zipfile
from html import unescape
from pathlib import Path

import pytest
from submissions import RIGHT, markdown, notebook
from test_cli_grade import table
from test_marking import ANN, BOB, FULL, MOODLE, PART, TITLE, WRITTEN, as_canvas_reads, read, work

from sudoku.classroom import batch
from sudoku.classroom.desk import Desk
from sudoku.classroom.desk.screen import FLAGS, STUDENTS, MarkingScreen
from sudoku.classroom.reports.marks import read_points
from sudoku.errors import SudokuError

CY, DI = "threecy_103_9003_02_sets.ipynb", "fourdi_104_9004_02_sets.ipynb"
ROSTER = (
    "Student,ID,Section,Sets (7)\nPoints Possible,,,12\n"
    '"One, Ann",101,A,\n"Two, Bob",102,A,\n"Three, Cy",103,B,\n"Four, Di",104,B,\n'
)
CLASS = {ANN: FULL, BOB: PART, CY: work("Two  4s.\n"), DI: work("")}
OUT, WORDS = Path("out"), "own-words"


class Marker:
    def __init__(self, name="eve", section=""):
        self.screen = MarkingScreen(OUT, name, section)

    def __call__(self, do, **fields):
        self.screen.hear(do, **fields)
        assert "error" not in self.screen.page, self.screen.page["error"]
        return self

    def refused(self, do, **fields):
        self.screen.hear(do, **fields)
        return self.screen.page["error"]

    def regrade(self, name, points, item=WORDS, **fields):
        return self("open", view=item)("find", name=name)("mark", points=points, **fields)

    def new_item(self, points, comment):
        self("choice", points=points, comment=comment)
        return self.screen.desk.plan.rubric.choices(WORDS)[-1].id

    @property
    def html(self):
        return self.screen.page["html"]

    @property
    def text(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.html)).split())

    def sent(self):
        """The marks to import, by Canvas's number."""
        self("update")
        return {row["ID"]: row["Sets (7)"] for row in table(OUT / "gradebook.csv")[1:]}


@pytest.fixture
def graded(grade):
    def run(files=CLASS, *marks, course=WRITTEN, roster=ROSTER):
        done = grade(files, *marks, course=course, roster=roster)
        assert done.returncode == 0, done.stderr
        return done

    return run


def test_a_class_is_marked_and_sent_with_no_code_and_no_download(graded, monkeypatch):
    graded()
    shutil.rmtree("in")
    monkeypatch.delattr(batch, "grade_all")
    eve = Marker()
    assert re.search(r'name="points" data-key="p"[^>]*value="0"', eve.html)
    assert "No answer was found" in eve.text and "own-words (4)" in eve.text
    eve("mark", points="0")
    assert (
        "No idea." in eve.text and "def missing_digits" in eve.text and "Marking guide" in eve.text
    )
    assert "number" in eve.refused("mark") and "0 to 2" in eve.refused("mark", points="3")
    eve("mark", points="0,5", words="- Say more.")
    assert "2 identical answers" in eve.text
    eve("mark", points="2")
    assert "do not have the latest marks" in eve.text
    assert eve.sent() == {"101": "12", "102": "7.5", "103": "12", "104": "10"}
    assert "Results are up to date" in eve.text
    assert ">- Say more." in as_canvas_reads(OUT / "feedback-canvas.zip")["102", "9002"].decode()


def test_an_update_writes_what_a_new_run_would(command, no_pool, tmp_path):
    picture = {"attachments": {"a.png": {"image/png": "AAAA"}, "": 1}}
    answer = markdown("![](attachment:a.png)", "written") | {"id": WORDS} | picture
    wrong = [*RIGHT[:3], "def rows_are_valid(board):\n    return sum(board[0]) == 45"]
    Path("in").mkdir()
    Path("in", ANN).write_text(notebook(*wrong, TITLE, answer))
    Path("in", BOB).write_text("damaged")
    Path("in", ".DS_Store").touch()
    Path("r.csv").write_text(ROSTER)
    assert command("grade", "in", "--roster", "r.csv", "--out", "out").returncode == 0

    def results():
        paths = (path for path in OUT.rglob("[!.]*") if path.is_file())
        return {path: path.read_bytes() for path in paths if path.name != "class.html"}

    before = results()
    (OUT / "students" / "One_Ann_101.html").unlink()
    assert command("mark", "out", "--update").returncode == 0
    assert results() == before


def test_text_elsewhere_in_the_file_is_not_taken_for_an_empty_answer(graded):
    graded({ANN: notebook(*RIGHT, TITLE, markdown("I put it here."))})
    eve = Marker()
    assert "I put it here." in eve.text and not re.search(r'data-key="p"[^>]*value="0"', eve.html)


def test_a_script_is_not_taken_for_an_empty_answer(graded):
    script = "".join(RIGHT) + '"""My answer."""'
    graded({name.replace("ipynb", "py"): script for name in (ANN, BOB)})
    eve = Marker()
    assert "Look for the answer in their code" in eve.text and "My answer." in eve.text
    assert not re.search(r'data-key="p"[^>]*value="0"', eve.html)
    assert eve("mark", points="2").sent() == {"101": "12"}


def test_changing_an_item_changes_everyone_who_got_it_whoever_gave_it(graded):
    graded()
    eve, fay = Marker("eve"), Marker("fay")
    item = eve.new_item("1", "No example.")
    eve.regrade("101", "1", ids=[item], words="See me.")
    fay.regrade("102", "1", ids=[item]).regrade("103", "0.5", ids=[item])  # typed over the item's
    theirs = read(OUT / "marks" / "fay.csv")
    eve("choice", version=item, points="1.5", comment="Give an example.")
    assert "3 marks" in eve.screen.page["said"]
    fay.regrade("104", "1", ids=[item])  # from a page that was drawn before the change
    assert eve.sent() == {"101": "11.5", "102": "8.5", "103": "10.5", "104": "11.5"}
    (line,) = table(OUT / "marks" / "eve.csv")
    assert (line["points"], line["comment"]) == ("1.5", "Give an example.\nSee me.")
    assert read(OUT / "marks" / "fay.csv").startswith(theirs)
    again = graded()
    assert again.marks == [10 + 1.5, 11.5, 10.5, 8.5]
    assert {row["by_hand"][0]["comment"].split("\n")[0] for row in again.rows} == {
        "Give an example."
    }


def test_items_add_up_within_the_questions_points(graded):
    graded({ANN: FULL})
    eve = Marker()
    less = eve.new_item("-0.5", "Vague.")
    eve("mark", points="1.5", ids=["p2_0", less])
    for points, total in ("-2", "10"), ("1", "12"), ("-1", "11"):
        eve("open", view=WORDS)("choice", version=less, points=points, comment="Vague.")
        less = eve.screen.desk.plan.rubric.choices(WORDS)[-1].id
        assert eve.sent() == {"101": total}


def test_a_regrade_replaces_the_mark_and_keeps_it_in_view(graded):
    graded(CLASS, "101,own-words,1,From the spreadsheet\n")
    fay = Marker("fay").regrade("One, Ann", "2", words="On appeal.")
    assert re.search(r"1 From the spreadsheet m0 · replaced .*2 On appeal. fay", fay.text)
    assert fay.sent() == {"101": "12"}
    assert "spreadsheet" not in read(OUT / "students" / "One_Ann_101.html")
    assert fay.regrade("101", "1").regrade("101", "1", "rows_are_valid").sent() == {"101": "10"}
    assert fay.regrade("101", "", "rows_are_valid").sent() == {"101": "11"}


def test_answers_that_differ_in_indentation_are_not_marked_together(graded):
    graded({ANN: work("for r in b:\n    a()\n    c()"), BOB: work("for r in b:\n    a()\nc()")})
    assert len(Marker()("mark", points="2").sent()) == 1


def test_another_picture_or_other_points_bring_an_answer_back(graded):
    def pictured(data):
        return {ANN: work(f"![](data:image/png;base64,{data})")}

    graded(pictured("AAAA"))
    eve = Marker()("mark", points="2")
    assert graded(pictured("AAAA")).marks == [12] and graded(pictured("BBBB")).marks == [None]
    assert eve("open", view=WORDS)("mark", points="1").sent() == {"101": "11"}
    Path("course.toml").write_text(WRITTEN.replace("= 2", "= 4"))
    assert eve.sent() == {} and "marked out of 2" in eve("open", view=WORDS).text


def test_two_edits_of_one_item_withhold_its_marks_until_it_is_edited_again(graded):
    graded({ANN: FULL, BOB: PART})
    eve = Marker()
    item = eve.new_item("1", "Short.")
    eve.regrade("101", "1", ids=[item]).regrade("102", "2")("open", view=WORDS)
    fay = Marker("fay")("open", view=WORDS)
    eve("choice", version=item, points="2", comment="Short.")
    fay("choice", version=item, points="0.5", comment="Short.")
    assert "Edit it once more" in fay.text and fay.sent() == {"102": "9"}
    fay("open", view=WORDS)("choice", version=item, points="1.5", comment="Short.")
    assert fay.sent() == {"101": "11.5", "102": "9"}


def test_feedback_does_not_go_to_the_account_of_a_file_that_was_reassigned(graded):
    graded({ANN: FULL, BOB.replace("102", "999"): PART}, course="")
    eve = Marker()("settle", item="owner", words="Two, Bob")
    assert eve.sent() == {"101": "12", "102": "8.4"} and "Send their pages" in eve.text
    assert list(as_canvas_reads(OUT / "feedback-canvas.zip")) == [("101", "9001")]


def test_feedback_does_go_to_an_owner_who_was_only_confirmed(graded):
    graded({ANN.replace("oneann", "team"): FULL}, course="")
    assert Marker()("settle", item="owner", words="One, Ann").sent() == {"101": "12"}
    assert list(as_canvas_reads(OUT / "feedback-canvas.zip")) == [("101", "9001")]


def test_a_group_is_told_from_a_student_of_its_name(graded):
    graded({"x.ipynb": FULL}, course="", roster="Name,Group\nAl,\nBo,Al\nCy,Al\n")
    eve = Marker()
    assert "<option>Al (group)</option>" in eve.html
    eve("settle", item="owner", words="Al (group)")("update")
    assert [row["Sudoku lesson 02"] for row in table(OUT / "gradebook.csv")] == ["", "10", "10"]


def test_a_quiz_on_paper_is_no_pile_of_empty_answers(graded):
    roster = ROSTER.replace(",A,", ",Lab 2,").replace(",B,", ",Lab 10,")
    graded(course="[lessons.02]\nwritten = { quiz = 2 }", roster=roster)
    eve = Marker()
    assert "quiz: One, Ann" in eve.text and not re.search(r'data-key="p"[^>]*value="0"', eve.html)
    assert eve("mark", points="2")("mark", points="1").sent() == {"101": "12", "102": "8"}


def test_one_of_a_pile_can_be_marked_alone(graded):
    graded()
    eve = Marker().regrade("cy", "1")
    assert eve.sent() == {"103": "11"}


def test_two_markers_of_one_answer_are_told_and_neither_mark_is_lost(graded):
    graded({ANN: FULL})
    eve, fay = Marker("eve"), Marker("fay")
    eve("mark", points="2")
    fay("mark", points="1")
    assert "clash" in fay.text and fay.sent() == {}
    assert fay("open", view=WORDS)("mark", points="2").sent() == {"101": "12"}
    assert [len(table(OUT / "marks" / f"{name}.csv")) for name in ("eve", "fay")] == [1, 2]


def test_two_screens_with_one_name_take_turns(graded):
    graded()

    def give(desk, who):
        for number in range(8):
            desk.give([desk.papers[who]], "comment", "", f"Note {number}")

    threads = [threading.Thread(target=give, args=(Desk(OUT, "eve"), who)) for who in (0, 1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(table(OUT / "marks" / "eve.csv")) == 16


def test_the_markers_file_can_be_edited_in_a_spreadsheet_meanwhile(graded):
    graded()
    eve, path = Marker().regrade("101", "2", ids=["p2_0"]), OUT / "marks" / "eve.csv"
    (line,) = table(path)
    cells = line | {"points": "1,5", "comment": "Très bien", "my notes": "=ask"}
    path.write_bytes(f"{';'.join(cells)}\r\n{';'.join(cells.values())}\r\n".encode("cp1252"))
    assert eve.regrade("102", "1", words="很好").sent() == {"101": "11.5", "102": "8"}
    assert [(row["comment"], row["my notes"]) for row in table(path)][0] == ("Très bien", "'=ask")
    assert "很好" in read(OUT / "students" / "Two_Bob_102.html")


def test_a_mark_that_cannot_be_saved_stays_on_the_screen(graded):
    graded()
    eve = Marker()
    shown = eve.html
    (OUT / "marks").write_text("in the way")
    assert "marks" in eve.refused("mark", points="1") and eve.html == shown


def test_an_assistant_takes_a_section_and_can_hide_names(graded, command):
    graded()
    eve = Marker(section="A")
    assert "own-words (2)" in eve.text and "Two, Bob" in eve.text
    eve("filter", section="A", hide="on")
    assert "Bob" not in eve.text and "Two, Bob" in eve.screen.page["hidden"]
    assert eve("mark", points="1")("mark", points="2").sent() == {"101": "12", "102": "8"}
    assert "There are: A, B" in command("mark", "out", "--section", "C").stderr


def test_work_that_is_handed_in_again_comes_back_to_be_marked(graded):
    graded()
    eve = Marker().regrade("101", "2").regrade("102", "0")
    changed = {ANN: work(code=[*RIGHT, "# tidied"]), BOB: work("A better one.")}
    done = graded(CLASS | changed)
    assert done.marks == [None, 12, None, None] and not re.search(r"w\w{6}-\w{6}", done.stderr)
    eve("open", view=FLAGS)
    assert "Keep 2 for own-words" in eve.text and not re.search(r"w\w{6}-\w{6}", eve.html)
    eve("settle", item=WORDS, points="2").regrade("102", "2")
    assert "Flags (0)" in eve.text and eve.sent() == {"101": "12", "102": "12"}


def test_a_release_holds_for_that_work_and_that_mark_alone(graded):
    doubtful = {ANN: work(code=[*RIGHT[:4], "# doubt"])}
    graded(doubtful)
    eve = Marker()("open", view=FLAGS)
    assert "Accept the checker's 8 of 10" in eve.text
    eve("settle", item="release", points="8")
    assert "Flags (0)" in eve.text and eve.sent() == {}  # its written answer still waits
    assert eve.regrade("101", "1").sent() == {"101": "9"}
    assert graded(doubtful).marks == [9]
    assert graded({ANN: work(code=[*RIGHT[:4], "# doubt, again"])}).marks == [None]
    assert graded(doubtful, course=WRITTEN + "points = { missing_digits = 3 }").marks == [None]


def test_the_screen_says_whose_a_file_is_and_which_one_counts(graded):
    files = {"One, Ann.ipynb": PART, "untitled.ipynb": FULL, "104.ipynb": FULL}
    graded(files, course="", roster=ROSTER.replace("Three, Cy", "Two, Bob"))
    eve = Marker().regrade("One, Ann", "", words="Hm.")("open", view=FLAGS)
    assert "<option>Two, Bob (103)</option>" in eve.html
    assert eve("settle", item="owner", words="Two, Bob (103)").sent()["103"] == "12"
    eve("open", view=STUDENTS)("find", name="untitled")("settle", item="owner", words="One, Ann")
    assert eve.sent() == {"104": "12"}
    eve("open", view=FLAGS)("settle", item="owner", words="nobody")
    assert "Flags (0)" in eve.text and eve.sent() == {"101": "12", "104": "12"}
    assert "2 marks are final, and 0 are withheld" in eve.text
    assert "`owner`" in graded(files | {"One, Ann.ipynb": FULL}, course="").stderr


def test_a_penalty_is_waived_and_our_mark_sent_over_another(graded):
    late = {ANN.replace("_101", "_LATE_101"): FULL, BOB: PART}
    roster = ROSTER.replace("102,A,", "102,A,5")
    graded(late, course="[late]\nflat = 50", roster=ROSTER)
    Path("r.csv").write_text(roster)
    eve = Marker()
    assert "the gradebook has 5" in eve.text and eve.sent() == {"101": "6"}
    eve("update", replace="Two, Bob")("open", view=STUDENTS)
    assert "Waive the late penalty" in eve.text
    assert eve("settle", item="late", points="0").sent() == {"101": "12", "102": "8.4"}


def test_a_mark_that_was_typed_in_the_gradebook_can_be_kept(graded):
    graded({BOB: PART}, course="", roster=ROSTER)
    Path("r.csv").write_text(ROSTER.replace("102,A,", "102,A,9"))
    eve = Marker()
    assert "Keep the gradebook's mark, as a total of 7.5" in eve.text
    assert eve("settle", item="total", points="7.5").sent() == {} and "Flags (0)" in eve.text


def test_a_worksheet_that_shows_newer_work_withholds_the_old_mark(graded, command):
    row = (
        'Participant 5,Ann One,Submitted for grading,,,10,Yes,"Monday, {} March 2027, 9:00 AM",-,\n'
    )
    files = {"Ann One_5_assignsubmission_file/a.ipynb": FULL}
    assert graded(files, course="", roster=MOODLE + row.format(1)).marks == [10]
    Path("new.csv").write_text(MOODLE + row.format(8))
    assert "another time" in command("mark", "out", "--update", "--roster", "new.csv").stdout
    assert not table(OUT / "gradebook.csv")


def test_written_points_can_be_added_later_but_other_changes_need_a_run(graded, command):
    graded(course="")
    eve = Marker()
    Path("course.toml").write_text(WRITTEN)
    assert "own-words (4)" in eve("open", view=WORDS).text and eve.sent() == {}
    Path("course.toml").write_text("[marking]\npart_marks = false")
    assert "has changed how lesson 02 is checked" in command("mark", "out", "--update").stderr


def test_a_folder_that_cannot_be_marked_says_what_to_do(graded, command):
    assert "not a folder of results" in command("mark", "nowhere").stderr
    graded()
    store = OUT / ".sudoku-checked"
    whole = store.read_bytes()
    store.write_bytes(whole[:200] + bytes(50) + whole[250:])
    assert "is damaged. Run `sudoku grade` again" in command("mark", "out").stderr
    store.unlink()  # as in the results of an earlier release
    assert "Run `sudoku grade` again" in command("mark", "out").stderr


def test_students_text_stays_text_in_every_view(graded):
    bad = '"><img src=x onerror=alert(1)>'
    roster = ROSTER.replace("One, Ann", bad.replace('"', '""')).replace(",A,", ",<img a>,")
    graded({ANN: work(f"{bad} [a](javascript:b)", [*RIGHT, f"# doubt {bad}"])}, roster=roster)
    eve = Marker()
    eve("mark", points="1", words=f"</textarea>{bad}", ids=[eve.new_item("1", bad)])
    for view in WORDS, "rows_are_valid", FLAGS, STUDENTS:
        html = eve("open", view=view).html
        assert "onerror" in html and "<img" not in html and "<a " not in html


def test_an_exercise_named_total_is_never_taken_for_the_students_total():
    assert read_points("1", "total", {"rows": 2}) == 1
    with pytest.raises(SudokuError, match="Rename yours"):
        read_points("1", "total", {"total": 2})


def test_stored_results_keep_opening(graded):
    """A student's member of the store, with only the fields that it has always had."""
    graded({ANN: FULL}, course="")
    person = {"": "Person", "name": "oneann", "system": "Canvas", "id": "101", "late": False}
    file = {"": "File", "path": ANN, "name": "a.ipynb", "size": 1, "age": 0, "order": 9001}
    cell = {"": "Cell", "cell_type": "code", "source": "mine = 1", "attachments": "null"}
    work = {"": "Work", "cells": [cell], "files": [["h.py", {"": "bytes", "text": "x = 1"}]]}
    chosen = {"": "ChosenFile", "person": person, "file": ANN, "work": work, "uses": {ANN: "used"}}
    blocks = [{"": "Code", "text": "f()"}, {"": "Markup", "text": "1 2", "html": "<i>12</i>"}]
    blocks += [{"": "Checklist", "items": [["finds none", "missed"]]}]
    result = {"": "Result", "name": "missing_digits", "status": "failed", "score": 0.5}
    result |= {"max_score": 1, "blocks": blocks, "mistake": "", "source": "", "line": None}
    said = {"": "WrittenAnswer", "question": "Why?", "answer": "Because.", "name": WORDS}
    flag = {"": "Flag", "reason": "Odd.", "next_step": "Look.", "withhold": False}
    grade = {"": "Grade", "lesson": "02", "results": [result], "writings": [said], "flags": [flag]}
    hand_in = {"": "HandIn", "chosen": chosen, "upload": ANN, "last": file, "count": 1}
    with zipfile.ZipFile(OUT / ".sudoku-checked") as store:
        about = store.read("class.json")
    with zipfile.ZipFile(OUT / ".sudoku-checked", "w") as store:
        store.writestr("class.json", about)
        store.writestr("0.json", json.dumps([hand_in, grade]))
    assert Marker().sent() == {"101": "6"}
    page = read(OUT / "students" / "One_Ann_101.html")
    assert all(text in page for text in ("<i>12</i>", "finds none", "Because.", "x = 1", "mine"))
