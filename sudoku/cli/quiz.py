"""`sudoku quiz`: write paper quizzes and their keys."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.output import reporter
from sudoku.cli.teacher_options import CourseFile, Lessons
from sudoku.course import QUIZ, Course
from sudoku.course.course_file import open_course
from sudoku.course.vetting import vetted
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
    roster: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Your gradebook or class list, for names and sections."),
    ] = None,
    results: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where `grade` wrote their results, if you gave it --out."
        ),
    ] = None,
    bubblewrap: Annotated[bool, typer.Option(help="Use bubblewrap where it works.")] = True,
    course_file: CourseFile = None,
) -> None:
    """Write quizzes to print, and their keys."""
    # Imported here, so that the other commands start no slower for them.
    from sudoku.publish.paper_quiz import quiz_files
    from sudoku.questions import LESSONS

    course = vetted(open_course(course_file))
    title = course.syllabus.title
    seed = secrets.randbelow(10**9) if seed is None else seed  # students have this command too
    if submissions:
        if "," in ",".join(lesson or ()):
            raise SudokuError("Submissions answer one lesson. Give one --lesson, or none.")
        number = course.in_lesson(lesson[0])[0].lesson if lesson else ""
        files = _own_code(course, submissions, roster, results, number, seed, bubblewrap, folder)
        files |= quiz_files(title, {number} & set(LESSONS), versions, seed)
    elif roster or results:
        raise SudokuError("Add --submissions, for the quiz on students' own code.")
    else:
        numbers = (path.name[:2] for path in course.chosen_lessons(lesson))
        files = quiz_files(title, [n for n in numbers if lesson or n in LESSONS], versions, seed)
    write_new(folder, files)
    print(f"Wrote {', '.join(files)} to {folder}. Print the pages from a browser.")
    print(f"To make the same ones again, add --seed {seed}. Whoever has it can print the keys.")


def _own_code(
    course: Course,
    path: Path,
    csv: Path | None,
    results: Path | None,
    lesson: str,
    seed: int,
    wrap: bool,
    out: Path,
) -> Files:
    from sudoku.classroom.intake.choice import choose_file
    from sudoku.classroom.isolation.sandbox import find_sandbox
    from sudoku.publish.own_code_quiz import MARKS, Page, own_code_files, page_for
    from sudoku.publish.quiz_seats import open_seats

    private = tuple(filter(None, [path, out, csv, results]))
    sandbox = find_sandbox(course.syllabus.exercise_files, private, wrap)
    print(f"Protection: {sandbox.protection}", file=sys.stderr)
    pages = []
    with open_seats(course, path, csv, results, lesson) as (lesson, seats):
        with reporter("Running their code") as progress:
            for seat in seats:
                if seat.hand_in:
                    chosen = choose_file(course, seat.hand_in, lesson)
                    pages.append(page_for(course, seat, chosen, lesson, seed, sandbox))
                else:
                    pages.append(Page(seat))
                progress.tick(len(pages), len(pages) / len(seats))
    for page in pages:
        if page.seat.doubt:
            print(printable(f"Not matched to the roster: {page.seat.student}. {page.seat.doubt}"))
        if not page.sheet:
            print(printable(f"No questions for {page.seat.student}. {page.problem}"))
    points = course.written.get(lesson, {}).get(QUIZ, 0)
    print(f"Fill in {MARKS}, and put it in `marks` among the results.")
    if not points:
        print(f"The course file gives `{QUIZ}` no points, so its lines adjust the lesson's mark.")
        print("Enter 0 to leave a mark as it is, or -2 to take 2 points off.")
    return own_code_files(course.syllabus.title, pages, points)
