"""A handout without solutions holds no model answer, and its checks give the same marks."""

import ast
import json
import re
import zipfile

import pytest
from learner import COURSE, in_lesson, model_answers
from test_course import as_a_student

from sudoku.publish.student_pack import student_pack


def wheel_for(folder, lessons, solutions):
    _, name, content = student_pack(COURSE, COURSE.chosen_lessons(lessons), solutions)
    (folder / name).write_bytes(content)
    return folder / name


def test_week_1_shows_its_own_answers_and_no_others(tmp_path):
    wheel = wheel_for(tmp_path, ["02", "08"], solutions=None)
    names = "rows_are_valid", "solve_recurse", "SudokuBoard.is_solved"
    code = f"from sudoku import *\nfor n in {names}: print(solution(n), *map(hint, [n] * 5))"
    shown = as_a_student(code, tmp_path, wheel)
    assert set(re.findall(r"def (\w+)", shown)) == {"rows_are_valid"}
    assert "has not given out those of lesson 10" in shown


def test_a_students_folder_remembers_no_solutions(tmp_path):
    code = "from sudoku import *\nprint(solution('rows_are_valid'))"
    lab = "from sudoku.cli import app\napp(['lab', '.', '--copy-only'], standalone_mode=False)"
    shown = []
    for solutions in (None, False, None, True):
        wheel = wheel_for(tmp_path, ["02"], solutions)
        shown.append("def " in as_a_student(f"{lab}\n{code}", tmp_path, wheel))
    assert shown == [True, False, False, True]


def with_one_broken(lesson):
    """The lesson's model answers, with each in turn made to fail, and the names of the others."""
    source = model_answers(lesson)
    for exercise in in_lesson(lesson):
        tree, (owner, _, name) = ast.parse(source), exercise.name.rpartition(".")
        scope = next((n for n in tree.body if getattr(n, "name", None) == owner), tree)
        function = next(n for n in scope.body if getattr(n, "name", None) == name)
        function.body = ast.parse("return 1 / 0").body
        is_called = len(re.findall(rf"\b{name}\(", ast.unparse(tree))) > 1
        if is_called:
            yield exercise.name, ast.unparse(tree)


MARKING = """
import json, linecache, sudoku
marks = {}
for broken, source in %r:
    linecache.cache[broken] = len(source), None, source.splitlines(True), broken
    names = {"__name__": "__main__", "_progress": sudoku.progress}
    exec(compile(source, broken, "exec"), names)
    marks[broken] = [r.name for r in eval("_progress(%r)", names).results if r.score < r.max_score]
print(json.dumps(marks))
"""


MARKS = {"03": (), "08": pytest.mark.repeat}


@pytest.mark.parametrize(
    "lesson",
    [pytest.param(n, marks=MARKS.get(n, pytest.mark.exhaustive)) for n in COURSE.lesson_files],
)
def test_a_fault_still_costs_once(lesson, tmp_path):
    answers = [("nothing", model_answers(lesson)), *with_one_broken(lesson)]
    wheel = wheel_for(tmp_path, [lesson], solutions=False)
    lost = json.loads(as_a_student(MARKING % (answers, lesson), tmp_path, wheel))
    assert lost == {name: [name] for name, _ in answers} | {"nothing": []}


def test_the_solver_is_marked_without_the_learners_grid(tmp_path):
    answers = [("no grid", model_answers("11") + "del Grid")]
    wheel = wheel_for(tmp_path, ["11"], solutions=False)
    lost = json.loads(as_a_student(MARKING % (answers, "11"), tmp_path, wheel))
    assert {name.partition(".")[0] for name in lost["no grid"]} == {"Grid"}


def test_a_corrected_handout_has_another_version(tmp_path):
    names = [wheel_for(tmp_path, ["02"], solutions).name for solutions in (True, True, False)]
    assert names[0] == names[1] != names[2]
    version = names[2].split("-")[1]
    metadata = zipfile.ZipFile(tmp_path / names[2]).read(
        f"sudoku_course-{version}.dist-info/METADATA"
    )
    assert f"\nVersion: {version}\n" in metadata.decode()
