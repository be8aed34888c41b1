"""`sudoku site`: build the course as a web site."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sudoku.cli.teacher_options import CourseFile, Lessons, Solutions, as_remembered, print_summary
from sudoku.course.course_file import open_course
from sudoku.course.vetting import vetted
from sudoku.words import plural

SITE_PYTHON = 3, 14  # that of the Pyodide which requirements-site.txt brings


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write.")],
    lesson: Lessons = None,
    solutions: Solutions = None,
    pyodide: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="An unpacked Pyodide, to serve from the site itself."),
    ] = None,
    course_file: CourseFile = None,
) -> None:
    """Build a static site on which the lessons run in a browser, with nothing to install."""
    from sudoku.publish.static_site import build_site  # slow to import

    course = vetted(open_course(course_file))
    paths, solutions = course.chosen_lessons(lesson), as_remembered(course, solutions)
    files = build_site(course, folder, paths, solutions, pyodide)
    worked = ", ".join(Path(n).name[:2] for n in files if n.startswith("solutions/")) or "none"
    print(f"Wrote a site with {plural(len(paths), 'lesson')} to {folder}. Worked copies: {worked}.")
    print_summary(course, files, paths, solutions)
    if sys.version_info < SITE_PYTHON:
        print(
            "The site runs Python {}.{}, which is newer than this one. Install the course on that "
            "Python for grading, or each mark that is not full is withheld.".format(*SITE_PYTHON)
        )
    print("Publish it at an https address that will not change: browsers keep work by address.")
    print(f'To try it first, run: python3 -m http.server --bind 127.0.0.1 --directory "{folder}"')
