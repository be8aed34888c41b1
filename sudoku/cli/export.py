"""`sudoku export`: write what other grading systems take."""

from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.teacher_options import (
    CourseFile,
    Lessons,
    Solutions,
    as_remembered,
    print_changes,
    print_summary,
)
from sudoku.course.course_file import open_course
from sudoku.course.vetting import vetted
from sudoku.publish.bundle import write_new
from sudoku.publish.leaks import summary
from sudoku.publish.nbgrader_course import nbgrader_files

export = typer.Typer(help="Write what Gradescope or nbgrader takes.", no_args_is_help=True)


@export.command()
def gradescope(
    target: Annotated[Path, typer.Argument(metavar="[ZIP]")] = Path("autograder.zip"),
    lesson: Annotated[
        str | None, typer.Option(metavar="NN", help="The lesson. By default, any is accepted.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed draws other boards.")] = 0,
    exercises: Annotated[
        list[Path] | None, typer.Option(metavar="FILE.py", help="A file of your own exercises.")
    ] = None,
    solutions: Solutions = None,
    course_file: CourseFile = None,
) -> None:
    """Write an autograder to upload to Gradescope."""
    from sudoku.publish.gradescope import autograder_zip  # loads the whole grader

    course = vetted(open_course(course_file).with_files(exercises or ()), seed)
    marked = course.in_lesson(lesson) if lesson else []
    number, solutions = marked[0].lesson if marked else None, as_remembered(course, solutions)
    content = autograder_zip(course, number, seed, solutions)
    write_new(target.parent, {target.name: content})
    points = sum(exercise.points for exercise in marked)
    print(f"Wrote {target}.", end=" ")
    print(f"Set its points to {points}." if marked else "It accepts any lesson: see --lesson.")
    if number and (written := sum(course.written.get(number, {}).values())):
        print(f"Add {written:g} for the written answers, which you mark there by hand.")
    if any(policy.matters for policy in course.late.values()):
        print("Gradescope's own deadlines apply, and not the course file's late policy.")
    print_changes(course, [path for n, path in course.lesson_files.items() if number in (None, n)])
    print(*summary(course, {"autograder.zip": content}, [], solutions), sep="\n")


@export.command()
def nbgrader(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Your nbgrader course folder.")
    ] = Path("nbgrader-course"),
    lesson: Lessons = None,
    solutions: Solutions = None,
    course_file: CourseFile = None,
) -> None:
    """Write each lesson as an nbgrader assignment, under DIR/source."""
    course = vetted(open_course(course_file))
    paths, solutions = course.chosen_lessons(lesson), as_remembered(course, solutions)
    write_new(folder, files := nbgrader_files(course, paths, solutions))
    print(f"Wrote {folder / 'source'}. In {folder}, run:")
    for path in paths:
        print(f"  nbgrader generate_assignment {path.stem}")
    print_summary(course, files, paths, solutions)
    print("Give students the wheel from `sudoku handout`: the whole package has every answer.")
