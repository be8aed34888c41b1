"""`sudoku quiz`: write paper quizzes and their keys."""

import secrets
import sys
from collections import Counter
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
        files = _own_code(course, submissions, roster, number, seed, bubblewrap, folder)
        files |= quiz_files(title, {number} & set(LESSONS), versions, seed)
    elif roster:
        raise SudokuError("--roster is for the quiz on students' own code. Add --submissions.")
    else:
        numbers = [
            p.name[:2] for p in course.chosen_lessons(lesson) if lesson or p.name[:2] in LESSONS
        ]
        files = quiz_files(title, numbers, versions, seed)
    write_new(folder, files)
    print(f"Wrote {', '.join(files)} to {folder}. Print the pages from a browser.")
    print(f"To make the same ones again, add --seed {seed}. Whoever has it can print the keys.")


def _own_code(
    course: Course, path: Path, csv: Path | None, lesson: str, seed: int, wrap: bool, out: Path
) -> Files:
    from sudoku.classroom.intake.choice import choose_file
    from sudoku.classroom.intake.people import open_class
    from sudoku.classroom.isolation.sandbox import find_sandbox
    from sudoku.classroom.reports.matching import Matcher
    from sudoku.classroom.reports.roster import read_roster
    from sudoku.publish.own_code_quiz import MARKS, Page, own_code_files, page_for
    from sudoku.publish.quiz_seats import seats

    roster = read_roster(csv, None, to_fill=False) if csv else None
    is_listed = Matcher(roster).is_listed if roster else None
    ids = roster.canvas_ids if roster else set()
    sandbox = find_sandbox(course.syllabus.exercise_files, (path, out, csv or out), wrap)
    print(f"Protection: {sandbox.protection}", file=sys.stderr)
    teachers, pages, lessons = list(map(Path, course.syllabus.exercise_files)), [], Counter[str]()
    with open_class(course, path, teachers, is_listed, ids) as found:
        order = seats([student.person for student in found.students], roster)
        with reporter("Running their code") as progress:
            for seat in order:
                if seat.hand_in is None:
                    pages.append(Page(seat))
                else:
                    chosen = choose_file(course, found.students[seat.hand_in], lesson)
                    pages.append(page_for(course, seat, chosen, lesson, seed, sandbox))
                    lessons[chosen.lesson] += bool(chosen.lesson)
                progress.tick(len(pages), len(pages) / len(order))
    for page in pages:
        if page.seat.doubt:
            print(printable(f"Not matched to the roster: {page.seat.student}. {page.seat.doubt}"))
        if not page.sheet:
            print(printable(f"No questions for {page.seat.student}. {page.problem}"))
    points = course.written.get(lesson or lessons.most_common(1)[0][0], {}).get(QUIZ, 0)
    print(f"Fill in {MARKS}, and put it in `marks` among the results.")
    if not points:
        print(f"The course file gives `{QUIZ}` no points, so its lines adjust the lesson's mark.")
        print("Enter 0 to leave a mark as it is, or -2 to take 2 points off.")
    return own_code_files(course.syllabus.title, pages, points)
