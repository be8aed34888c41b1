"""A Gradescope autograder: the zip that is uploaded, and the program that runs inside it.

The package travels in the zip, and grading needs the standard library alone, so nothing is
installed with pip.
"""

import json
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
from sudoku.classroom.isolation.sandbox import find_sandbox
from sudoku.classroom.publish.bundle import zipped
from sudoku.classroom.publish.editions import learners_copies
from sudoku.classroom.publish.student_edition import files_beside, student_package
from sudoku.classroom.publish.student_pack import hidden_lessons
from sudoku.exercises import load_file
from sudoku.files import chosen_lessons

SETUP = """\
#!/usr/bin/env bash
set -eu
if ! command -v python3 >/dev/null; then
    apt-get update
    apt-get install -y python3
fi
python3 -c 'import sys; sys.exit(sys.version_info < (3, 10) and "Choose Ubuntu 22.04 or newer.")'
"""

RUN = """\
#!/usr/bin/env bash
set -eu
# Gradescope starts this in /autograder. Any folder that is laid out like it will do.
for root in "$PWD" "$(dirname "$0")" "$(dirname "$0")/.." /autograder; do
    if [ -d "$root/submission" ] && [ -d "$root/source/sudoku" ]; then break; fi
done
cd "$root/source"
exec python3 -m sudoku.classroom.publish.gradescope ..
"""


def autograder_zip(lesson: str | None, seed: int, exercise_files: Sequence[Path]) -> bytes:
    """With no `lesson`, each submission is graded as the lesson that it turns out to be.

    A submission can read the package and show it in an error, which its author sees at once. So
    the package is the students' edition. The teacher's own models stay, to draw other cases.
    """
    own = {f"exercises/{i}/{p.name}": p.read_bytes() for i, p in enumerate(exercise_files)}
    settings = {"lesson": lesson, "seed": seed, "exercises": list(own)}
    paths = chosen_lessons(None)
    notebooks = learners_copies(paths)
    hidden = hidden_lessons([p for p in paths if lesson in (None, p.name[:2])], solutions=True)
    files = {
        "setup.sh": SETUP.encode(),
        "run_autograder": RUN.encode(),
        "settings.json": json.dumps(settings).encode(),
        **own,
        **student_package(notebooks, files_beside(hidden, keep_models=True), hidden),
    }
    return zipped(files, executable=("setup.sh", "run_autograder"))


def results(root: Path) -> dict[str, Any]:
    """What Gradescope is told about the files in `root`/submission."""
    settings = json.loads((root / "source" / "settings.json").read_text(encoding="utf-8"))
    own = tuple(root / "source" / name for name in settings["exercises"])
    for path in own:
        load_file(path)
    lesson = settings["lesson"] or ""
    with open_files(root / "submission") as found:
        if all(file.skip for file in found):
            return {"score": 0, "output": "Hand in one notebook or one .py file. Found: none."}
        files = tuple(replace(file, age=0) for file in course_files(found))  # they came together
        chosen = choose_file(StudentFiles(Person(""), files), lesson)
    if not chosen.work or chosen.rivals:
        why = chosen.problem or "Each of them has answers. Hand in only the one to be marked."
        return {"score": 0, "output": f"{', '.join([chosen.file, *chosen.rivals])}: {why}"}
    graded = grade_work("", chosen.work, lesson, settings["seed"], find_sandbox(own))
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
    doubts = (flag.reason for flag in graded.flags)
    output = "\n".join([f"Graded {chosen.file}.", *dict.fromkeys([*graded.notes, *doubts])])
    return {"score": graded.score, "output": output, "tests": tests}


def main(root: Path) -> None:
    start = time.monotonic()
    report = results(root) | {"output_format": "text", "stdout_visibility": "hidden"}
    report["execution_time"] = round(time.monotonic() - start)
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
