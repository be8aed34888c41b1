"""A Gradescope autograder: the zip that is uploaded, and the program that runs inside it.

The package travels in the zip. `setup.sh` installs beside it all that a student's computer has, so
that whatever they could import is there.
"""

import json
import os
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sudoku.classroom.grading import grade_work
from sudoku.classroom.intake.choice import choose_file
from sudoku.classroom.intake.people import StudentFiles
from sudoku.classroom.intake.shipped import course_files
from sudoku.classroom.intake.systems import Person
from sudoku.classroom.intake.uploads import open_files
from sudoku.classroom.isolation.sandbox import Sandbox, find_sandbox
from sudoku.course import Course
from sudoku.course.syllabus import found_in
from sudoku.errors import SudokuError
from sudoku.publish.adapting import calls
from sudoku.publish.bundle import installed, zipped
from sudoku.publish.editions import learners_copies
from sudoku.publish.leaks import for_students
from sudoku.publish.student_edition import files_beside, student_package

NOBODY = 65534  # the user who runs a submission

SETUP = """\
#!/usr/bin/env bash
set -eu
cd "$(dirname "$0")"
[ -d sudoku ] || cd /autograder/source
if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi
python3 -c 'import sys; sys.exit(sys.version_info < (3, 10) and "Choose Ubuntu 22.04 or newer.")'
python3 -m venv .venv
.venv/bin/python -m pip install --disable-pip-version-check --quiet -r requirements.txt
chmod -R a+rX .
chmod a+x ..
.venv/bin/python -c 'from sudoku.publish.gradescope import *; print(sandbox().protection)'
"""

# Gradescope gives no feedback without results.json, and by default stops after ten minutes.
RUN = """\
#!/usr/bin/env bash
# Gradescope starts this in /autograder. Any folder that is laid out like it will do.
for root in "$PWD" "$(dirname "$0")" "$(dirname "$0")/.." /autograder; do
    if [ -d "$root/source/sudoku" ]; then break; fi
done
cd "$root/source"
mkdir -p ../results
chmod go-w ../results
cp unfinished.json ../results/results.json
PATH=$PWD/.venv/bin:$PATH timeout 560 python3 -m sudoku.publish.gradescope .. || true
"""
_PLAIN = {"output_format": "text", "stdout_visibility": "hidden"}
_UNFINISHED = (
    "The autograder could not finish, so this 0 is not a mark for your work. If your notebook "
    "takes minutes to run, take out the slow cells and hand it in again. If not, tell your teacher."
)
_IN_DOUBT = (
    "This score may be too low, for the reasons below. If `progress()` shows more after Restart "
    "and Run All, mend what you can and hand in the notebook again, or tell your teacher."
)


def autograder_zip(course: Course, lesson: str | None, seed: int, solutions: bool | None) -> bytes:
    """With no `lesson`, each submission is graded as the lesson that it turns out to be.

    A submission can read any file here and show it in an error, which its author sees at once. So
    they are the students' edition, with the teacher's own cases drawn for this seed.
    """
    course = for_students(course, [lesson] if lesson else [], solutions)
    _check_stand_ins(course, lesson)
    absent = course.lesson_files.keys() - {lesson} if lesson else ()
    beside = files_beside(course, absent, seed)
    paths = [path for number, path in course.lesson_files.items() if number not in absent]
    notebooks = learners_copies(course, paths)
    needed = (line for line in installed().requires or () if "extra ==" not in line)
    files = {
        "setup.sh": SETUP.encode(),
        "run_autograder": RUN.encode(),
        "settings.json": json.dumps({"lesson": lesson, "seed": seed}).encode(),
        "requirements.txt": "\n".join(needed).encode(),
        "unfinished.json": json.dumps({"score": 0, "output": _UNFINISHED} | _PLAIN).encode(),
        **student_package(course, notebooks, beside),
    }
    return zipped(files, executable=("setup.sh", "run_autograder"))


def _check_stand_ins(course: Course, lesson: str | None) -> None:
    """A fault costs once only if the checker can lend a working function in its place."""
    marked = course.in_lesson(lesson) if lesson else course.exercises
    for exercise in (e for e in marked if e.lesson in course.syllabus.hidden):
        others = (e for e in marked if e is not exercise and e.lesson == exercise.lesson)
        caller = next((e for e in others if calls(e, exercise)), None)
        if caller and not exercise.library and exercise.standin is exercise.model:
            raise SudokuError(
                f"Without its model answer, a fault in `{exercise.name}` would also cost the "
                f"points of `{caller.name}`. Give it a `library` function. Or add --lesson "
                f"{exercise.lesson} --solutions, and a submission can then read the models."
            )


def sandbox(exercise_files: Sequence[str] = ()) -> Sandbox:
    is_root = sys.platform != "win32" and os.geteuid() == 0
    return find_sandbox(exercise_files, user=NOBODY if is_root else None)


def results(root: Path) -> dict[str, Any]:
    """What Gradescope is told about the files in `root`/submission."""
    settings = json.loads((root / "source" / "settings.json").read_text(encoding="utf-8"))
    course, lesson = Course.of(found_in()), settings["lesson"] or ""
    with open_files(root / "submission") as found:
        if all(file.skip for file in found):
            return {"score": 0, "output": "Hand in one notebook or one .py file. Found: none."}
        files = tuple(replace(file, age=0) for file in course_files(found))  # they came together
        chosen = choose_file(course, StudentFiles(Person(""), files), lesson)
    if not chosen.work or chosen.rivals:
        why = "Each of them has answers. Hand in only the one to be marked."
        why = f"{chosen.problem} Hand in your saved notebook again." if chosen.problem else why
        return {"score": 0, "output": f"{', '.join([chosen.file, *chosen.rivals])}: {why}"}
    protected = sandbox(course.syllabus.exercise_files)
    graded = grade_work(course, chosen.work, lesson, settings["seed"], protected)
    tests = [
        {
            "name": result.name,
            "number": str(number),
            "score": result.score,
            "max_score": result.max_score,
            "status": "passed" if result else "failed",
            "output": repr(result),
            "output_format": "text",
            "visibility": "visible",
        }
        for number, result in enumerate(graded.results, start=1)
    ]
    doubts = [flag.reason for flag in graded.flags]
    if graded.score < graded.max_score and any(flag.withhold for flag in graded.flags):
        doubts.insert(0, _IN_DOUBT)
    output = "\n".join([f"Graded {chosen.file}.", *dict.fromkeys([*doubts, *graded.notes])])
    return {"score": graded.score, "output": output, "tests": tests}


def main(root: Path) -> None:
    start = time.monotonic()
    report = results(root) | _PLAIN
    report["execution_time"] = round(time.monotonic() - start)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
