"""`pytest --answers my.ipynb`: one test for each exercise, for GitHub Classroom or any CI.

Every pytest run in the environment loads this. So it uses only what old versions of pytest and
pluggy have, and it imports the grader only when it is asked to grade.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from sudoku.errors import SudokuError

if TYPE_CHECKING:
    from sudoku.checking import Result


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("sudoku", "the Sudoku course")
    group.addoption("--answers", action="append", metavar="FILE", help="a notebook or .py to check")
    group.addoption("--answers-lesson", metavar="NN", help="the lesson that it has to be")
    group.addoption("--answers-seed", type=int, default=0, metavar="N", help="draw other boards")
    group.addoption("--answers-course", metavar="FILE", help="the course file (course.toml)")
    group.addoption("--answers-exercises", metavar="FILE.py", help="a teacher's own exercises")


def pytest_configure(config: pytest.Config) -> None:
    for name in config.option.answers or ():
        if not Path(name).is_file():
            raise pytest.UsageError(f"--answers: there is no file {name}")
    if config.option.answers and config.args_source != pytest.Config.ArgsSource.ARGS:
        config.args = []  # the answers alone, unless other tests are named too


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    for name in session.config.option.answers or ():
        answers = Answers.from_parent(session, path=Path(name).resolve(), nodeid=Path(name).name)
        items.extend(session.genitems(answers))


class Answers(pytest.File):
    """A learner's file. It is graded in a process of its own, and never imported."""

    def collect(self) -> Iterator[pytest.Item]:
        from sudoku.classroom.grading import grade_file
        from sudoku.course.course_file import open_course
        from sudoku.course.vetting import vetted

        options = self.config.option
        own = (Path(options.answers_exercises),) if options.answers_exercises else ()
        try:
            course = open_course(options.answers_course and Path(options.answers_course))
            course = vetted(course.with_files(own), options.answers_seed)
            graded = grade_file(
                self.path, options.answers_lesson, options.answers_seed, course=course
            )
        except SudokuError as error:
            raise self.CollectError(str(error)) from None
        if not graded.results:
            raise self.CollectError("\n".join(graded.notes))
        notes = (*graded.notes, *(f"{flag.reason} {flag.next_step}" for flag in graded.flags))
        for result in graded.results:
            yield Answer.from_parent(self, name=result.name, result=result, notes=notes)


class Answer(pytest.Item):
    """One exercise. Only full marks pass."""

    def __init__(self, *, result: Result, notes: tuple[str, ...], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.result = result
        self.notes = notes
        self.user_properties += [("score", result.score), ("max_score", result.max_score)]

    def runtest(self) -> None:
        if not self.result:
            pytest.fail("\n\n".join([repr(self.result), *self.notes]), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name
