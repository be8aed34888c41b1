"""Where a learner is in the course: what each saved lesson's checks show, and what is next."""

import os
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from sudoku.checking.result import LOOKS, Status, words_html
from sudoku.course import Course
from sudoku.course.definitions import heading_of
from sudoku.course.lessons import is_worked_in, lesson_of
from sudoku.course.notebook import Notebook, Unreadable, read_notebook
from sudoku.errors import SudokuError
from sudoku.learner.lookup import learners_course
from sudoku.learner.progress import NOT_CHECKED, as_last_checked
from sudoku.learner.whereabouts import notebooks_in
from sudoku.words import plural


@dataclass(frozen=True)
class SavedLesson:
    lesson: str
    file: str
    title: str
    score: float
    max_score: float
    exercises: int  # how many the lesson has
    is_started: bool
    unchecked: tuple[str, ...]  # the exercises whose result is not shown in the file
    next: str | None  # the first exercise that lacks its full points
    heading: str  # the one above that exercise
    cell: str  # the id of the cell that holds the heading

    @property
    def points(self) -> str:
        points = f"{self.score:g} of {self.max_score:g}"
        if not self.unchecked:
            return points
        if len(self.unchecked) == self.exercises:
            return NOT_CHECKED
        return f"{points} ({plural(len(self.unchecked), 'exercise')} {NOT_CHECKED})"

    @property
    def task(self) -> str:
        return self.heading or self.next or "finished"

    def row(self) -> list[str]:
        status: Status = "partial" if self.is_started else "not_attempted"
        sign, _, colour = LOOKS[status if self.next else "passed"]
        title = f'<a href="{quote(self.file)}">{escape(self.title)}</a>'
        return [f'<b style="color:{colour}">{sign}</b> {title}', self.points, self.link()]

    def link(self) -> str:
        # JupyterLab 4.6 scrolls to another notebook's cell, but not to its heading.
        place = f"cell-id={self.cell}" if self.cell else self.heading.replace(" ", "-")
        anchor = f"#{quote(place, safe=':?,=')}" if place else ""
        task = escape(self.task)
        return f'<a href="{quote(self.file)}{anchor}">{task}</a>' if self.next else task


@dataclass(frozen=True, repr=False)
class Contents:
    course: str  # its title
    lessons: tuple[SavedLesson, ...]
    next: SavedLesson | None
    notes: tuple[str, ...]

    @property
    def _title(self) -> str:
        score, most = (sum(getattr(s, key) for s in self.lessons) for key in ("score", "max_score"))
        return f"{self.course}: {score:g} of {most:g} points, as last checked"

    def __repr__(self) -> str:
        width = max((len(saved.title) for saved in self.lessons), default=0)
        room = max((len(saved.points) for saved in self.lessons), default=0)
        rows = [f"  {s.title:{width}}  {s.points:{room}}  {s.task}" for s in self.lessons]
        onward = [f"Next: {self.next.task} (in {self.next.file})"] if self.next else []
        return "\n".join([self._title, *rows, *onward, *self.notes])

    def _repr_html_(self) -> str:
        rows = [("th", ["Lesson", "Points", "Next"]), *(("td", s.row()) for s in self.lessons)]
        cell = '<{0} style="text-align:left;padding:.25em .8em">{1}</{0}>'
        table = "".join(f"<tr>{''.join(cell.format(t, x) for x in row)}</tr>" for t, row in rows)
        lines = [f"<b>{escape(self._title)}</b>"]
        if self.next:
            lines.append(f"<b>Next:</b> {self.next.link()} (lesson {self.next.lesson})")
        top = "".join(f"<p>{line}</p>" for line in [*lines, *map(words_html, self.notes)])
        return (
            f'<div class="mathjax_ignore tex2jax_ignore">{top}'
            f'<table style="font-size:1em;margin:.4em 0">{table}</table></div>'
        )


def contents(folder: str | Path = ".") -> Contents:
    """Each saved lesson's points as last checked, and its next exercise. No saved code is run."""
    return contents_of(learners_course(), Path(folder))


def contents_of(course: Course, folder: Path) -> Contents:
    notes, found = shadow_warnings(folder), []
    numbers = {exercise.lesson for exercise in course.exercises}
    for path in notebooks_in(folder):
        try:
            notebook = read_notebook(path, outputs=True)
            if (lesson := lesson_of(course, notebook.cells)) in numbers:
                found.append(_as_saved(course, notebook, lesson))
        except (OSError, Unreadable) as error:
            why = error.strerror if isinstance(error, OSError) else "it is damaged"
            notes.append(f"`{path.name}` cannot be read ({why}), so it is not counted.")
    if not found and not notes:
        raise SudokuError(f"No lesson is saved in {folder.resolve()}. Name your course's folder.")
    found.sort(key=lambda saved: not saved.is_started)
    lessons = []
    for lesson in sorted({saved.lesson for saved in found}):
        shown, *others = (saved for saved in found if saved.lesson == lesson)
        lessons.append(shown)
        if others:
            rest = ", ".join(f"`{other.file}` shows {other.points}" for other in others)
            which = "the newest that you have worked in" if shown.is_started else "the newest"
            notes.append(
                f"Lesson {lesson} has {len(others) + 1} copies. The table shows `{shown.file}`, "
                f"{which}. {rest}."
            )
    if missing := sorted(numbers & course.lesson_files.keys() - {s.lesson for s in lessons}):
        notes.append(f"This folder has no readable copy of lesson {', '.join(missing)}.")
    latest = next((saved.lesson for saved in found if saved.is_started), "")
    onward = sorted((s for s in lessons if s.next), key=lambda saved: saved.lesson < latest)
    return Contents(course.syllabus.title, tuple(lessons), next(iter(onward), None), tuple(notes))


def shadow_warnings(folder: Path) -> list[str]:
    """Python looks in the current folder first, for a kernel and for `python -m sudoku`."""
    if not folder.is_dir() or "sudoku.py" not in os.listdir(folder):
        return []
    return [
        f"Warning: rename your file `{folder / 'sudoku.py'}`, for example to `my_sudoku.py`, and "
        "restart the kernel. Python imports that file instead of the course's `sudoku` package, "
        "so no lesson in that folder can run."
    ]


def _as_saved(course: Course, notebook: Notebook, lesson: str) -> SavedLesson:
    shown = as_last_checked(course, notebook, lesson)
    unfinished = next((result.name for result in shown.results if not result), None)
    heading, cell = heading_of(unfinished, notebook) if unfinished else ("", "")
    return SavedLesson(
        *(lesson, notebook.name, notebook.title, shown.score, shown.max_score),
        exercises=len(shown.results),
        is_started=is_worked_in(course, notebook, lesson),
        unchecked=tuple(shown.unknown),
        next=unfinished,
        heading=re.sub(r"[`*]", "", heading),
        cell=cell,
    )
