"""A folder for a class: chosen lessons, their data, the package, and how to set it up."""

from collections.abc import Sequence
from pathlib import Path

from sudoku.course import Course
from sudoku.files import START, Files
from sudoku.publish.bundle import data_files, wheel
from sudoku.publish.editions import Change, learners_copies
from sudoku.publish.leaks import for_students
from sudoku.publish.student_edition import files_beside, student_package

NOTES = """\
# {title}

You need Python 3.10 or newer. Open a terminal in this folder, and run this command. On Windows,
type `py` in place of `python3`.

    python3 start.py

The first time, it installs {wheel} and JupyterLab in the folder `.venv`.

When you get a later or a corrected handout, copy only its `.whl` file into this folder, and run
this command. It adds the new lessons and brings in corrections, and it keeps all that you wrote.

    python3 start.py --update

Work through these in order. Hand in the saved `.ipynb` file.

{lessons}
"""


def student_pack(
    course: Course,
    paths: Sequence[Path],
    solutions: bool | None,
    *changes: Change,
    version: str = "",
) -> tuple[Files, str, bytes]:
    """What goes in a student's folder, and the name and content of the wheel that goes with it."""
    lessons = {path.name[:2] for path in paths}
    course = for_students(course, lessons, solutions)
    notebooks = learners_copies(course, paths, *changes)
    beside = files_beside(course, absent=[n for n in course.lesson_files if n > max(lessons)])
    package = student_package(course, notebooks, beside)
    return notebooks | data_files() | beside, *wheel(package, version)


def handout_files(course: Course, paths: Sequence[Path], solutions: bool | None) -> Files:
    files, name, content = student_pack(course, paths, solutions)
    lessons = "\n".join(f"- {path.name}" for path in paths)
    notes = NOTES.format(title=course.syllabus.title, wheel=name, lessons=lessons)
    return files | {name: content, "README.md": notes.encode(), START.name: START.read_bytes()}
