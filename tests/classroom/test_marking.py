"""From the checker's marks to returned feedback. The grades are ready-made: no code is run."""

import csv
import html
import io
import json
import re
import zipfile
from datetime import datetime

import nbformat
import pytest
from learner import COURSE
from submissions import MISSING, RIGHT, markdown, notebook
from test_cli_grade import table
from test_hand_ins import BLACKBOARD, BRIGHTSPACE

from sudoku.classroom import batch
from sudoku.classroom.grading import grade_file
from sudoku.course.late import NO_DEADLINE, LatePolicy
from sudoku.course.notebook import read_notebook
from sudoku.course.writing import questions, written_cells
from sudoku.files import DATA

ANN, BOB = "oneann_101_9001_02_sets.ipynb", "twobob_102_9002_02_sets.ipynb"
CANVAS = (
    "Student,ID,SIS Login ID,Section,Sets (7)\nPoints Possible,,,,24\n"
    '"One, Ann",101,ann,A,\n"Two, Bob",102,bob,A,\n"Three, Cy",103,cy,A,\n'
)
MOODLE = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)
WRITTEN = "[lessons.02]\nwritten = { own-words = 2 }\n"
# Without its title, a notebook has to be compared with every lesson.
TITLE = markdown(read_notebook(COURSE.lesson_files["02"]).cells[0].source)


def work(text="Two 4s.", code=RIGHT):
    return notebook(*code, TITLE, markdown(text, "written") | {"id": "own-words"})


SHORT = [*RIGHT[:2], *RIGHT[3:]]
FULL, PART = work(), work("No idea.", SHORT)  # 10 and 7 of 10


def read(path):
    return path.read_text(encoding="utf-8-sig")


def test_written_points_count_and_are_never_entered_as_zero(grade, tmp_path):
    files, out = {ANN: FULL, BOB: PART}, tmp_path / "out"
    first = grade(files, course=WRITTEN, roster=CANVAS)
    assert first.marks == [None, None] and "2 marks are withheld until" in first.stderr
    assert len(table(out / "gradebook.csv")) == 1 and not list(out.glob("*.zip"))
    assert first.rows[0]["max_score"] == 12 and "10 of 12, written answers to" in first.stderr
    assert [(w["name"], w["answer"]) for w in first.rows[0]["written"]] == [
        ("own-words", "Two 4s.")
    ]
    filled = read(out / "marks.csv").replace('"own-words","",""', '"own-words",1.5,"<Good>"', 1)
    (out / "marks.csv").write_text(filled)
    second = grade(files, course=WRITTEN, roster=CANVAS)
    assert second.marks == [11.5, None] and read(out / "marks.csv") == filled
    assert [row["Sets (7)"] for row in table(out / "gradebook.csv")] == ["24", "23"]
    assert [row["own-words"] for row in table(out / "grades.csv")] == ["1.5", ""]
    page = read(out / "students" / "One_Ann_101.html")
    assert "11.5 of 12 points, which is 23 of 24 in the gradebook" in page
    assert "&lt;Good&gt;" in page and "Bob" not in page


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        (["bob,contains_nonzero_repeat,1.5,Nearly, but no\n"], 8.5),
        (
            [
                'Bob Two,Contains nonzero repeat,"1,5",\n',
                "102.0,contains_nonzero_repeat,1.5,Agreed\n",
            ],
            8.5,
        ),
        (["Marks\n\nItem;Student;Points;Comment\n;;;\nadjustment;Two, Bob;-0,5;\n"], 6.5),
        (["bob,adjustment,9,\n"], 10),
        (["bob,adjustment,-9,\n"], 0),
        (["bob,total,0,\nbob,contains_nonzero_repeat,3,\n"], 0),
        (["bob,late,2,\nbob,,,Only a comment\nann,total,,\n"], 5),
    ],
)
def test_overrides_and_adjustments(grade, files, mark):
    assert grade({ANN: FULL, BOB: PART}, *files, roster=CANVAS).marks == [10, mark]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (['ann,total,1,"a\nb"\nBob Tow,total,1,\n'], "m0.csv, line 4: No student is called"),
        (["ann,total,1,\n,late,1,\n"], "line 3: This line names no student"),
        (["T?o Bob,total,1,\n"], "CSV UTF-8"),
        (["cy,total,1,\n"], "line 2: “cy” has no hand-in"),
        (["ann,row_are_valid,1,\n"], "Did you mean `rows_are_valid`?"),
        (["ann,rows_are_valid,2.5,\n"], "takes 0 to 2 points"),
        (["ann,rows_are_valid,-1,\n"], "takes 0 to 2 points"),
        (["ann,rows_are_valid,1,5\n"], "line 2: Write 1.5"),
        (["ann,rows_are_valid,1/2,\n"], "not a number"),
        (["ann,own-words,1,\n"], "has no points"),
        (["student,item,points,replaces\nann,total,1,yes\n"], "line 2: Under `replaces`"),
        (["who,what,points\nann,total,1\n"], "has no header"),
    ],
)
def test_a_faulty_marks_file_stops_the_run_at_once(grade, tmp_path, monkeypatch, files, words):
    monkeypatch.delattr(batch, "grade_all")
    done = grade({ANN: FULL, BOB: PART}, *files, roster=CANVAS)
    assert done.returncode == 2 and words in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("lines", "mark"),
    [
        (["total,1,", "total,2,"], None),
        (["total,1,", "adjustment,1,"], None),
        (["total,1,", "adjustment,0,"], 1),
        (["total,1,", "total,1,"], 1),
        (["total,2,,1", "total,1,"], 2),
        (["total,1,", "total,2,,1", "total,1,,1 and 2"], 1),
        (["total,1.5,", 'total,2,,"1,5"'], 2),
        (["total,3,", "total,2,,1"], None),  # the earlier line has been edited since
        (["total,1,", "total,2,,1", "total,3,,1"], None),  # two regrades at once
        (["total,1,", "total,2,,1", "total,3,"], None),  # a marker who had not seen the others
        (["total,1,", "total,2,,1", "total,3,", "total,4,,1; 2; 3"], 4),
        (["total,1,", "total,,,1"], 10),
    ],
)
def test_a_regrade_replaces_the_marks_that_it_names_and_a_clash_is_withheld(grade, lines, mark):
    files = [f"student,item,points,comment,replaces\nann,{line}\n" for line in lines]
    done = grade({ANN: FULL, BOB: PART}, *files, roster=CANVAS)
    assert done.marks == [mark, 7]
    assert ("clash" in done.stderr and "m1.csv, line 2" in done.stderr) == (mark is None)


def test_a_name_that_two_students_share_is_not_guessed(grade):
    files = {"lee_1_8_a.ipynb": FULL, "lee_2_9_a.ipynb": FULL, "kim_3_7_a.ipynb": FULL}
    assert "lee (1); lee (2)" in grade(files, "lee,total,1,\n").stderr
    assert grade(files, "lee (2),total,1,\n").marks == [10, 10, 1]
    roster = CANVAS.replace("Three, Cy", "One, Ann")  # the other one has handed nothing in
    assert "fits several" in grade({ANN: FULL}, "Ann One,total,1,\n", roster=roster).stderr
    assert grade({ANN: FULL}, '"One, Ann (101)",total,1,\n', roster=roster, out="b").marks == [1]


def test_an_override_releases_a_doubt_about_the_work_but_not_about_its_owner(grade):
    files = {
        ANN: work(code=[*RIGHT[:3], "# doubt"]),
        "twobob_102_2_a.pdf": "%PDF",
        "x_9_3_a.py": MISSING,
    }
    assert grade(files, "ann,rows_are_valid,2,\n", roster=CANVAS).marks == [None] * 3
    marks = "ann,rows_are_valid,2,\nann,columns_are_valid,0,\nbob,total,4,\nx,total,5,\n"
    assert grade(files, marks, roster=CANVAS).marks == [8, 4, None]


@pytest.mark.parametrize(("was_used", "out"), [(True, "out"), (True, "other"), (False, "out")])
def test_a_mark_on_work_that_was_handed_in_again_is_flagged(grade, was_used, out):
    marks = "101,own-words,2,\n102,own-words,0,\n"
    grade({ANN: FULL, BOB: PART}, *([marks] if was_used else []), course=WRITTEN)
    again = {ANN: work(code=[*RIGHT, "x = 1"]), BOB: work("Now I see.", SHORT)}
    for _ in range(2):  # and running it again does not clear the flag
        done = grade(again, marks, course=WRITTEN, out=out)
        assert done.marks == [12, None]
        assert all("handed in again" in row["flags"][0]["reason"] for row in done.rows)
    code = re.search(r"put (\S+) in", done.rows[1]["flags"][0]["next_step"])[1]
    confirmed = f"student,item,points,work\n101,own-words,1,\n102,own-words,0,{code}\n"
    done = grade(again, confirmed, course=WRITTEN, out=out)
    assert done.marks == [11, 7] and not any(row["flags"] for row in done.rows)
    of_the_whole = confirmed.replace(code, done.rows[1]["work"][""])
    assert grade(again, of_the_whole, course=WRITTEN, out=out).marks == [11, 7]


def test_a_mark_that_may_be_for_an_earlier_hand_in_says_so(grade):
    marks, again = "101,own-words,2,\n102,own-words,0,\n", work("Now I see.", SHORT)

    def doubted(done):
        return ["which hand-in" in str(row["flags"]) for row in done.rows]

    grade({ANN: FULL, BOB: PART}, course=WRITTEN)
    grade({ANN: FULL, BOB: again}, course=WRITTEN)
    for _ in range(2):
        done = grade({ANN: FULL, BOB: again}, marks, course=WRITTEN)
        assert doubted(done) == [False, True] and "no earlier run" not in done.stderr
    marks = marks.replace(",\n", ",Seen\n")
    done = grade({ANN: FULL, BOB.replace(".", "-1."): again}, marks, course=WRITTEN, out="new")
    assert doubted(done) == [False, True] and "2 lines of marks have no `work`" in done.stderr


def test_a_file_with_no_exercise_keeps_its_written_answer(tmp_path):
    written = markdown("Two 4s.", "written") | {"id": "own-words"}
    (tmp_path / "a.ipynb").write_text(notebook("def Missing_Digits(values): return 1", written))
    found = grade_file(tmp_path / "a.ipynb", "02")
    assert found.problem and [writing.answer for writing in found.writings] == ["Two 4s."]


def test_a_questions_page_is_safe_and_has_the_guide(grade, tmp_path):
    text = "**Two** <script>x</script> ![](http://a.test/p.png) [go](javascript:alert(1))"
    grade({ANN: work(text), BOB: PART})
    page = read(tmp_path / "out" / "written" / "02-own-words.html")
    assert "<strong>Two</strong> &lt;script" in page and "No idea." in page
    assert questions(COURSE, "02")["own-words"].metadata["answer"] in page
    assert not re.search(r'<script|<img|href="(?!\.\./students)', page)
    page = read(tmp_path / "out" / "students" / "twobob_102.html")
    assert "<mark><b>▶  2      return set(" in page


DUE = datetime(2027, 3, 1, 17)


@pytest.mark.parametrize(
    ("system", "time", "is_flagged", "extension", "percent"),
    [
        ("Blackboard", DUE, False, None, 0),
        ("Blackboard", DUE.replace(second=1), False, None, 5),
        ("Blackboard", DUE.replace(day=2), False, None, 5),
        ("Moodle", DUE.replace(day=2, minute=1), True, None, 10),
        ("Moodle", DUE.replace(day=4), True, DUE.replace(day=3), 5),
        ("Brightspace", DUE.replace(month=5), False, None, 100),
        ("Canvas", None, True, None, 20),
        ("Canvas", None, True, NO_DEADLINE, 0),
        ("Canvas", None, True, DUE.replace(day=3), None),
        ("Moodle", DUE.replace(hour=18), False, None, None),  # another time zone
        ("Moodle", None, False, None, None),  # a worksheet in another language
        ("Brightspace", None, False, None, None),
    ],
)
def test_lateness(system, time, is_flagged, extension, percent):
    found = LatePolicy(20, 5, due=DUE).lateness(system, time, is_flagged, extension)
    assert (None if found.doubt else found.percent) == percent


@pytest.mark.parametrize(
    ("keys", "marks"),
    [
        ("late = { per_day = 10 }", [8, 7, 9]),
        ("late = { per_day = 20, counts = 'best' }", [7, 10, 8]),
        ("late = { per_day = 10, counts = 'best' }", [8, 10, 9]),
        ("late = { counts = 'on-time' }", [7, 7, None]),
        ("late.flat = 50\nextensions = { ann = '2027-03-03 09:00', cy = true }", [10, 7, 10]),
    ],
)
def test_which_hand_in_counts(grade, keys, marks):
    uploads = [("ann", 1, 9, PART), ("ann", 3, 9, FULL), ("bob", 1, 8, FULL), ("bob", 1, 9, PART)]
    files = {
        f"Sets_{name}_attempt_2027-03-0{day}-0{hour}-00-00_02_sets.ipynb": text
        for name, day, hour, text in [*uploads, ("cy", 2, 9, FULL)]
    }
    assert grade(files, course=f"[lessons.02]\ndue = 2027-03-01 17:00:00\n{keys}").marks == marks


def test_the_best_hand_in_is_withheld_while_one_that_may_be_better_is_in_doubt(grade):
    uploads = {"ann": (work(code=[MISSING, "# doubt"]), PART), "bob": (work(code=[MISSING]), PART)}
    files = {
        f"Sets_{name}_attempt_2027-03-0{day}-09-00-00_02_sets.ipynb": text
        for name, texts in uploads.items()
        for day, text in enumerate(texts, start=1)
    }
    assert grade(files, course="[late]\ncounts = 'best'").marks == [None, 7]


def test_a_helper_that_comes_late_makes_the_work_late(grade):
    files = {
        f"Sets_{name}_attempt_2027-03-0{day}-09-00-00_{file}": text
        for name, line in {"ann": "import tools", "bob": "import os"}.items()
        for day, file, text in [(1, "a.ipynb", work(code=[line, *RIGHT])), (2, "tools.py", "x = 1")]
    }
    course = "[lessons.02]\ndue = 2027-03-01 17:00:00\nlate.flat = 50"
    assert grade(files, course=course).marks == [5, 10]


def test_canvas_has_only_a_flag(grade, tmp_path):
    files = {ANN: FULL, BOB.replace("_102", "_LATE_102"): FULL}
    done = grade(files, course="[late]\nflat = 10\nper_day = 5")
    assert done.marks == [10, 9] and "not by how much" in done.stderr
    assert "10% of 10" in read(tmp_path / "out" / "students" / "twobob_102.html")
    course = "[late]\nper_day = 5\n[lessons.02]\ndue = '2027-03-01 17:00'"
    assert grade(files, course=course).marks == [10, None]
    assert grade(files, "102,late,0,\n", course=course).marks == [10, 10]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("due = 2027-03-01", "a date and a time"),
        ("due = 2027-03-01T17:00:00Z", "no time zone"),
        ("late = { flat = 0.1 }", "a percentage"),
        ("late = { perday = 5 }", "Did you mean `per_day`?"),
        ("late = { counts = 'ontime' }", "Did you mean `on-time`?"),
        ("extensions = { anne = true }", "No student is called “anne”"),
    ],
)
def test_a_faulty_late_policy_is_refused(grade, keys, words):
    done = grade({ANN: FULL}, course=f"[lessons.02]\n{keys}", roster=CANVAS)
    assert done.returncode == 2 and words in done.stderr


def unzipped(source):
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_canvas_reads(path):
    """By user and attachment, which are the first two parts of a name that are all digits."""
    files = unzipped(path).items()
    return {tuple(filter(str.isdigit, n.split("/")[-1].split("_")))[:2]: d for n, d in files}


def test_canvas_gets_back_the_kind_of_file_that_it_sent(grade, tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("02_sets.ipynb", PART)
    files = {"a_LATE_1_11_02_sets-1.ipynb": PART, "b_2_12_my.py": MISSING}
    files |= {
        "c_3_13_all.zip": packed.getvalue(),
        "d_4_14_x.ipynb": work(code=[MISSING, "# doubt"]),
    }
    grade(files, 'a,,,See me\nb,,,"Two\nlines"\n')
    found = as_canvas_reads(tmp_path / "out" / "feedback-canvas.zip")
    assert sorted(found) == [("1", "11"), ("2", "12"), ("3", "13")]
    assert set(unzipped(tmp_path / "out" / "feedback-canvas.zip")) < set(files)
    nbformat.validate(returned := nbformat.reads(found["1", "11"].decode(), 4))
    assert "7 of 10" in returned.cells[0].source and "See me" in returned.cells[0].source
    assert returned.cells[1].source == MISSING
    compile(script := found["2", "12"].decode(), "my.py", "exec")
    assert script.startswith(MISSING) and "# Lesson 02: 1 of 10" in script
    assert b"7 of 10" in unzipped(io.BytesIO(found["3", "13"]))["feedback.html"]


def test_moodle_gets_a_file_for_the_group_and_loses_no_comment(grade, tmp_path):
    files = {"Blue_4_assignsubmission_file/a.ipynb": PART}
    files["Default group_assignsubmission_file/a.ipynb"] = FULL
    roster = MOODLE + "Participant 3,Cy_C,,Blue,,10,Yes,-,-,\nParticipant 4,Di,,,,10,Yes,-,-,\n"
    roster += "Participant 5,Ed,,Blue,,10,Yes,-,-,<p>Mine</p>\n"
    assert "is in a group" in grade(files, "Ed,adjustment,1,\n", roster=roster).stderr
    done = grade(files, "Blue,,,Is 1 < 2?\n", roster=roster)
    assert done.marks == [7, None] and "default group" in done.stderr
    assert "which is kept: Ed" in done.stderr
    out = tmp_path / "out"
    assert [*unzipped(out / "feedback-moodle.zip")] == [
        "Blue_4_assignsubmission_file/feedback.html"
    ]
    first, *rest = (row["Feedback comments"] for row in table(out / "gradebook.csv"))
    assert first.startswith("Lesson 02: 7 of 10 points<br>") and "1 &lt; 2" in first
    assert rest == ["<p>Mine</p>"]
    plain = html.unescape(first.replace("<br>", " "))  # as a worksheet may give it back
    roster = roster.replace("Blue,,10,Yes,-,-,", f'Blue,7,10,Yes,-,-,"{plain} Well done."', 1)
    grade(files, "Blue,,,Is 1 < 2?\n", roster=roster)
    assert [row["Full name"] for row in table(out / "gradebook.csv")] == ["Ed"]
    grade(files, "Blue,adjustment,1,\n", roster=roster)
    second = table(out / "gradebook.csv")[0]["Feedback comments"]
    assert second.startswith(f"{plain} Well done.") and "8 of 10" in second


def test_moodle_group_folders_are_named_as_in_the_download(grade, tmp_path):
    """Each group's number is also the participant number of somebody in another group."""
    folders = "Ramp;D _2_assignsubmission_file", "A+_1_assignsubmission_file_"
    files = {f"{folders[0]}/a.ipynb": FULL, f"{folders[1]}a.ipynb": PART}
    groups = enumerate(["R&D ", "A+", "A-"], start=1)
    roster = MOODLE + "".join(f"Participant {n},P{n},,{g},,10,Yes,-,-,\n" for n, g in groups)
    grade(files, roster=roster)
    assert [row["Grade"] for row in table(tmp_path / "out" / "gradebook.csv")] == ["10", "7"]
    pages = unzipped(tmp_path / "out" / "feedback-moodle.zip")
    assert b"10 of 10" in pages.pop(f"{folders[0]}/feedback.html")
    assert b"7 of 10" in pages.pop(f"{folders[1]}/feedback.html") and not pages


def test_moodles_own_deadlines_count(grade):
    def day(number, time="5:00 PM"):
        return f"Someday, {number} December 2026, {time}"

    lines = [
        (f"Submitted - Extension granted until: {day(23)} -  - ", day(20), day(22), 10),
        (
            f"Submitted - 1 hour late - Extension granted until: {day(23)}",
            day(20),
            day(23, "6:00 PM"),
            9,
        ),
        ("Submitted -  - ", day(21), day(20, "7:00 PM"), 10),
        ("Submitted - 30 secs late -  - ", day(20), day(20), 9),
        ("Submitted - 2 days late -  - ", day(18), day(20), 8),
    ]
    roster = "Identifier,Full name,Status,Due date,Grade,Last modified (submission)\n"
    for n, (status, due, time, _) in enumerate(lines):
        roster += f'Participant {n},P{n},"{status}","{due}",,"{time}"\n'
    files = {f"P{n}_{n}_assignsubmission_file/a.ipynb": FULL for n in range(len(lines))}
    course = '[late]\nper_day = 10\n[lessons.02]\ndue = "2026-12-20 17:00"'
    assert grade(files, roster=roster, course=course).marks == [line[-1] for line in lines]


SPANISH = (
    "\ufeffIdentificador,Nombre completo,Dirección de correo,Estado,Calificación,"
    "Calificación máxima,La calificación puede ser cambiada,Última modificación (entrega),"
    "Última modificación (calificación),Comentarios de retroalimentación\n"
    'Participante10,Ann One,a@x.test,Enviado para calificar,,"7,00",Sí,-,-,\n'
    'Participante13,Bob Two,b@x.test,Enviado para calificar,,"7,00",Sí,-,-,\n'
)


@pytest.mark.parametrize(
    ("names", "roster", "column", "cells"),
    [
        (
            [
                "Ann One_10_assignsubmission_file/a.ipynb",
                "Bob Two_13_assignsubmission_file/a.ipynb",
            ],
            *(SPANISH, "Calificación", ["7", "4,9"]),
        ),
        (["s_ann.ipynb", "s_bob.ipynb"], BLACKBOARD, "55", ["50", "35"]),
        (
            [
                "1-55 - Ann One - Dec 7, 2026 900 AM/a.ipynb",
                "2-55 - Bob Two - Dec 7, 2026 1100 AM/a.ipynb",
                "2-55 - Bob Two - Dec 7, 2026 900 AM/a.ipynb",
            ],
            *(BRIGHTSPACE, "Sets", ["50", "35"]),
        ),
    ],
)
def test_other_gradebooks_are_filled(grade, tmp_path, names, roster, column, cells):
    files = dict(zip(names, [FULL, PART, FULL], strict=False))
    assert grade(files, roster=roster, options=("--column", column)).marks == [10, 7]
    lines = read(tmp_path / "out" / "gradebook.csv").splitlines()
    rows = list(csv.reader(lines, delimiter="\t" if "\t" in roster else ","))
    assert [row[3] for row in rows[1:]] == cells


def test_facts_about_who_wrote_it_are_for_the_teacher_alone(grade, tmp_path):
    model = questions(COURSE, "02")["own-words"].metadata["answer"]
    files = {
        ANN: notebook(markdown("**Name:** Bob Two"), "%time x = 1", *RIGHT),
        BOB: work(model.upper()),
        "threecy_103_9003_a.ipynb": work(model.replace(" ", "  ")),
    }
    assert json.loads(grade(files, roster=CANVAS).stdout)["facts"] == [
        "The header of One, Ann names Two, Bob.",
        "`own-words` of Three, Cy has 2 sentences of the model answer, word for word.",
        "`own-words` of Two, Bob has 2 sentences of the model answer, word for word.",
        f"`own-words` is the same {len(model.split())} words for: Three, Cy; Two, Bob.",
    ]
    assert "Cy" not in read(tmp_path / "out" / "students" / "Two_Bob_102.html")
    compile(code := read(tmp_path / "out" / "code" / "One_Ann_101.py"), "ann.py", "exec")
    assert all(answer in code for answer in RIGHT)


def test_the_example_marks_are_for_the_made_up_class_as_it_is(command, grade):
    options = {"roster": "canvas-gradebook.csv", "course": "course.toml", "marks": "marks.csv"}
    words = [f"--{option}={DATA / 'class' / name}" for option, name in options.items()]
    rows = json.loads(command("grade", DATA / "class/submissions", "--json", *words).stdout)
    flagged = [row["student"] for row in rows["submissions"] if row["flags"]]
    assert flagged == ["strangerexample", "Wrongfile, Example"]


def test_a_header_and_two_written_answers_keep_their_names(grade):
    lesson = read_notebook(COURSE.lesson_files["08"])
    for name, cell in written_cells(lesson).items():
        cell.source = f"On {name}."
    course = "[lessons.08]\nwritten = { header = 1, testing = 2 }"
    marks = "ada,header,1,\nada,testing,1.5,\nada,efficiency,,Good\nada,is_solved,0,\n"
    lesson.tagged("exercise")[0].source += "\n    def is_solved(self):\n        return True"
    (row,) = grade({"ada.ipynb": bytes(lesson)}, marks, course=course).rows
    assert {w["name"]: w["answer"] for w in row["written"]} == {
        name: f"On {name}." for name in ("header", "testing", "efficiency")
    }
    assert (row["score"], row["max_score"], row["withheld"]) == (2.5, 23, False)


def test_the_unit_table(grade, command, tmp_path):
    grade({ANN: FULL, BOB: PART, "threecy_103_3_a.pdf": "%PDF"}, roster=CANVAS)
    (tmp_path / "old.csv").write_text(  # release 1's columns, after a spreadsheet has saved them
        "student;id;lesson;score;max_score;late;hand_ins;file;problem;notes\n"
        "oneann;101;3;1,5;10;;1;a;;\nthreecy;103;3;9;10;;1;c;;\n"
    )
    assert command("unit", "out", "old.csv", "--out", "unit.csv").returncode == 0
    assert [list(row.values())[1:] for row in table(tmp_path / "unit.csv")] == [
        ["102", "7", "", "7", "20", "35", "no 03; under 60%"],
        ["101", "10", "1.5", "11.5", "20", "58", "under 60%"],
        ["103", "withheld", "9", "9", "10", "90", ""],
    ]
    grade({ANN: PART}, out="again")
    assert "two marks for lesson 02" in command("unit", "out", "again").stderr


def test_the_unit_table_has_everyone_in_the_roster(grade, command, tmp_path):
    roster = "Student,ID,Section,Group,Sets (7)\nAnn,101,A,Red,\nBob,102,A,Red,\nCy,103,A,,\n"
    roster += "Di,104,A,,EX\nEd,105,A,,\nFlo,106,A,,\n"
    files = {"red_101_1_a.ipynb": FULL, "ed_105_2_a.ipynb": FULL, "edd_105_3_a.ipynb": FULL}
    done = grade(files, roster=roster, options=("--column", "7"))
    assert json.loads(done.stdout)["missing"] == ["Cy", "Flo"]
    grade({"flo_106_4_a.ipynb": PART}, roster=roster, options=("--column", "7"), out="section")
    assert command("unit", "out", "section", "--out", "unit.csv").returncode == 0
    assert [(r["student"], r["02 (of 10)"], r["behind"]) for r in table(tmp_path / "unit.csv")] == [
        ("Cy", "", "no 02; under 60%"),
        ("Flo", "7", ""),
        ("Ann", "10", ""),
        ("Bob", "10", ""),
        ("Di", "excused", ""),
        ("Ed", "withheld", ""),
    ]


def test_moodles_numbers_change_between_lessons(command, tmp_path):
    lines = ["student,id,lesson,score,max_score", "Ann One,1,02,9,10", "Bob,2,02,1,10"]
    (tmp_path / "g.csv").write_text("\n".join([*lines, '"One, Ann",2,03,9,10', "Bob,3,03,1,10"]))
    command("unit", "g.csv", "--out", "unit.csv")
    assert [(r["student"], r["total"]) for r in table(tmp_path / "unit.csv")] == [
        ("Bob", "2"),
        ("One, Ann", "18"),
    ]
