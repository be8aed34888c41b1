"""`sudoku lab`: give a learner their own copy of the lessons, and open it."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from sudoku.cli.teacher_options import CourseFile
from sudoku.course import Course
from sudoku.course.course_file import open_course
from sudoku.course.staging import write_files
from sudoku.course.syllabus import FILE_NAME, found_in
from sudoku.course.vetting import vetted
from sudoku.errors import SudokuError
from sudoku.files import CONTENTS, Files
from sudoku.learner.contents import shadow_warnings
from sudoku.publish.bundle import data_files
from sudoku.publish.editions import learners_copies
from sudoku.publish.student_edition import files_beside
from sudoku.publish.updates import has_been_used, updates_for
from sudoku.words import plural


def _course_files(course: Course, folder: Path) -> Files:
    """What belongs in a learner's folder, whose kernels find the course beside the notebooks."""
    beside = {}
    if course.path or course.syllabus.is_published:  # the next wheel may omit its --no-solutions
        beside = files_beside(course)
        write_files(folder, {FILE_NAME: beside[FILE_NAME]})
    for path in map(Path, course.syllabus.exercise_files):
        beside.setdefault(path.name, path.read_bytes())
        if path.resolve().parent == folder.resolve():  # the teacher's original
            del beside[path.name]
    return learners_copies(course, course.chosen_lessons()) | data_files() | beside


def _bring_in(course: Course, folder: Path, files: Files, update: bool) -> Iterator[str]:
    """Copy the files that `folder` lacks, update the others if asked to, and say what was done."""
    missing = {name: files[name] for name in files if not os.path.lexists(folder / name)}
    if missing:
        write_files(folder, missing)
    count = sum(lesson.name in missing for lesson in course.chosen_lessons())
    yield f"Your course is in {folder} ({plural(count, 'new lesson')} copied)."
    changes = updates_for(folder, files)
    if update:
        yield from (change.apply() for change in changes)
    elif names := ", ".join(change.path.stem for change in changes):
        yield (
            f"These have changed since you copied them: {names}.\nTo bring in the new text, close "
            "JupyterLab, and start again with --update at the end of the command. Every cell that "
            "you wrote or changed is kept."
        )
    yield from shadow_warnings(folder)


def lab(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Where your copy of the course lives.")
    ] = Path("my-course"),
    copy_only: Annotated[
        bool, typer.Option("--copy-only", help="Copy the lessons, and do not start JupyterLab.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Bring in changed lessons, and keep your own cells.")
    ] = False,
    course_file: CourseFile = None,
) -> None:
    """Copy the lessons that DIR lacks, never over your work, and open JupyterLab there.

    Other options, such as --no-browser or --port=8899, go to JupyterLab.
    """
    options = list(context.args)
    if str(folder).startswith("-"):  # no DIR was given, so this is one of JupyterLab's options
        folder, options = Path("my-course"), [str(folder), *options]
    if folder.exists() and not folder.is_dir():
        raise SudokuError(f"{folder} is a file. Name a folder for your copy of the course.")
    course = vetted(open_course(course_file))
    if not course.path:
        course = Course.of(found_in(folder))
    for line in _bring_in(course, folder, _course_files(course, folder), update):
        print(line, file=sys.stderr)
    if copy_only:
        return
    is_returning = any(map(has_been_used, folder.glob("[!.]*.ipynb")))
    page = CONTENTS if is_returning else course.chosen_lessons()[0]
    if not any("default_url" in option for option in options):
        options.insert(0, f"--LabApp.default_url=/lab/tree/{quote(page.name)}")
    launch(folder, options)


def launch(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in this process, so that Ctrl+C reaches it on every system."""
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise SudokuError("JupyterLab is not installed. Run: pip install jupyterlab") from None
    os.chdir(folder)
    LabApp.launch_instance(argv=[f"--ServerApp.root_dir={Path.cwd()}", *options])
