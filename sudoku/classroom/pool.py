"""Mark several submissions at once, in processes, since marking swaps `sys.stdout` and `sleep`."""

import multiprocessing
import signal
import sys
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any

from sudoku.classroom.contenders import HandIn
from sudoku.classroom.grading import Grade, grade_work, unmarked
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.isolation.sandbox import Sandbox
from sudoku.course import Course
from sudoku.course.syllabus import Syllabus
from sudoku.errors import SudokuError

LAST_RESORT_SECONDS = 1200  # for one submission, far above what its own limits add up to


@dataclass(frozen=True)
class Settings:
    """What is the same for a whole class. With no `lesson`, each is marked by its own."""

    lesson: str
    seed: int
    sandbox: Sandbox
    syllabus: Syllabus  # a course holds functions, so each process makes its own from this
    find_lines: bool = False


def grade_all(
    course: Course, students: Iterable[Sequence[HandIn]], settings: Settings, jobs: int
) -> Generator[tuple[int, list[tuple[HandIn, Grade]]], None, None]:
    """Each student's position and their hand-ins with their grades, as they are finished.

    Only `jobs` students are taken from `students` at once, so the class is never in memory.
    """
    waiting = enumerate(students)
    workers = [_Worker(course, settings) for _ in range(jobs)]
    try:
        while True:
            for worker in workers:
                if not worker.task and (task := next(waiting, None)):
                    worker.begin(task)
            busy = [worker for worker in workers if worker.task]
            if not busy:
                return
            ready = wait([worker.pipe for worker in busy], timeout=5)
            for worker in busy:
                if worker.pipe in ready or time.monotonic() > worker.deadline:
                    yield worker.finish()
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    """A marking process. If it dies, that costs one row, and another takes its place."""

    def __init__(self, course: Course, settings: Settings) -> None:
        self.task: tuple[int, Sequence[HandIn]] | None = None
        self.deadline = 0.0
        self._course, self._settings = course, settings
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._settings), daemon=True)
        self._process.start()
        theirs.close()

    def begin(self, task: tuple[int, Sequence[HandIn]]) -> None:
        _, hand_ins = self.task = task
        self.deadline = time.monotonic() + LAST_RESORT_SECONDS * len(hand_ins)
        with suppress(OSError):  # `finish` finds out that it has died
            self.pipe.send([(one.chosen.work, one.chosen.problem) for one in hand_ins])

    def finish(self) -> tuple[int, list[tuple[HandIn, Grade]]]:
        assert self.task
        (position, hand_ins), self.task = self.task, None
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                return position, list(zip(hand_ins, self.pipe.recv(), strict=True))
        self.stop()
        self._start()
        failed = _failed(self._course, self._settings, "its process ended")
        return position, [(hand_in, failed) for hand_in in hand_ins]

    def stop(self) -> None:
        self.pipe.close()
        if self.task:
            self._process.terminate()
        self._process.join(timeout=3)
        self._process.kill()
        self._process.join()


def _serve(pipe: Any, settings: Settings) -> None:
    # Ctrl-C is for the parent, which then ends this process in a way that lets it clear up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _interrupt)
    with suppress(EOFError, OSError, KeyboardInterrupt):
        course = Course.of(settings.syllabus)
        while True:
            pipe.send([grade_one(course, settings, *hand_in) for hand_in in pipe.recv()])
    sys.exit(0)


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt  # the one exception that the checker lets through


def grade_one(course: Course, settings: Settings, work: Work | None, problem: str) -> Grade:
    lesson = settings.lesson
    if not work:
        return unmarked(course, lesson, problem)
    try:
        return grade_work(
            course, work, lesson, settings.seed, settings.sandbox, settings.find_lines
        )
    except Exception as error:
        cause = str(error) if isinstance(error, SudokuError) else repr(error)
        return _failed(course, settings, cause[:200])


def _failed(course: Course, settings: Settings, cause: str) -> Grade:
    problem = f"The grader failed on this file ({cause}). Grade it again by itself."
    return unmarked(course, settings.lesson, problem)
