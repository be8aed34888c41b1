"""`sudoku quiz`: write paper quizzes and their keys."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.output import reporter
from sudoku.cli.teacher_options import CourseFile, Lessons
from sudoku.course import Course
from sudoku.course.course_file import open_course
from sudoku.errors import SudokuError
from sudoku.files import Files
from sudoku.publish.bundle import write_new
from sudoku.words import printable


def quiz(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write.")],
    lesson: Lessons = None,
    versions: Annotated[int, typer.Option(min=1, max=500, help="How many of each quiz.")] = 2,
    seed: Annotated[
        int | None, typer.Option(help="The same number gives the same questions. By default, any.")
    ] = None,
    submissions: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="What `grade` takes: ask each about their own code."),
    ] = None,
    bubblewrap: Annotated[bool, typer.Option(help="Use bubblewrap where it works.")] = True,
    course_file: CourseFile = None,
) -> None:
    """Write quizzes to print, and their keys."""
    # Imported here, so that the other commands start no slower for them.
    from sudoku.publish.paper_quiz import quiz_files
    from sudoku.questions import LESSONS

    course = open_course(course_file)
    title = course.syllabus.title
    seed = secrets.randbelow(10**9) if seed is None else seed  # students have this command too
    if submissions:
        if "," in ",".join(lesson or ()):
            raise SudokuError("Submissions answer one lesson. Give one --lesson, or none.")
        number = course.in_lesson(lesson[0])[0].lesson if lesson else ""
        files = _own_code(course, submissions, number, seed, bubblewrap, folder)
        files |= quiz_files(title, {number} & set(LESSONS), versions, seed)
    else:
        numbers = [
            p.name[:2] for p in course.chosen_lessons(lesson) if lesson or p.name[:2] in LESSONS
        ]
        files = quiz_files(title, numbers, versions, seed)
    write_new(folder, files)
    print(f"Wrote {', '.join(files)} to {folder}. Open them in a browser to print them.")
    print(f"To make the same ones again, add --seed {seed}. Whoever has it can print the keys.")


def _own_code(
    course: Course, path: Path, lesson: str, seed: int, bubblewrap: bool, out: Path
) -> Files:
    from sudoku.classroom.intake.choice import choose_file
    from sudoku.classroom.intake.people import open_class
    from sudoku.classroom.isolation.sandbox import find_sandbox
    from sudoku.publish.own_code_quiz import own_code_files, page_for

    sandbox, pages = find_sandbox(course.syllabus.exercise_files, (path, out), bubblewrap), []
    print(f"Protection: {sandbox.protection}", file=sys.stderr)
    teachers = list(map(Path, course.syllabus.exercise_files))
    with open_class(course, path, teachers) as found, reporter("Running their code") as progress:
        for student in found.students:
            pages.append(
                page_for(course, choose_file(course, student, lesson), lesson, seed, sandbox)
            )
            progress.tick(len(pages), len(pages) / len(found.students))
    for page in (page for page in pages if not page.sheet):
        print(printable(f"No questions for {page.student}. {page.problem}"))
    return own_code_files(course.syllabus.title, pages)
