"""One lesson's points as a table, and the results that a saved notebook's checks already show."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from sudoku.checking.result import CHECKED_AT, LOOKS, Result, Totals, checked_now, words_html
from sudoku.course import Course
from sudoku.course.notebook import Notebook
from sudoku.feedback.subject import LocalSubject

NOT_CHECKED = "not checked yet"

# `Result.title`, as every release has shown it in the output of `check()` and `progress()`.
_TITLE = re.compile(r"^ *([\w.]+): ([a-z ]+) \((\d+\.?\d*) of (\d+\.?\d*) points?\)$", re.M)
_STATUSES = {words: status for status, (_, words, _) in LOOKS.items()}


@dataclass(frozen=True, repr=False)
class Progress(Totals):
    """One lesson's results. `unknown` says, for some exercises, why there is no true result."""

    lesson: str
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    unknown: Mapping[str, str] = field(default_factory=dict)

    @property
    def _title(self) -> str:
        return f"Lesson {self.lesson}: {self.score:g} of {self.max_score:g} points"

    def __repr__(self) -> str:
        lines = (
            f"  {r.name}: {self.unknown[r.name]}" if r.name in self.unknown else f"  {r.title}"
            for r in self.results
        )
        return "\n".join([self._title, *lines, *self.notes])

    def _repr_html_(self) -> str:
        """In a narrow window a row goes on to a second line, so that no word is broken."""
        part = '<span style="display:inline-block;white-space:nowrap;min-width:{:g}em">{}</span> '
        rows, longest = "", max((len(result.name) for result in self.results), default=0)
        for result in self.results:
            sign, words, colour = LOOKS[result.status]
            status = f'<b style="color:{colour}">{sign}</b> {self.unknown.get(result.name, words)}'
            points = f"{result.score:g} of {result.max_score:g}"
            name = part.format(0.6 * longest + 1.5, f"<code>{escape(result.name)}</code>")
            mark = part.format(15, part.format(10, f"{status}&emsp;") + points)
            rows += f'<tr><td style="text-align:left;padding:.25em .5em">{name}{mark}</td></tr>'
        notes = "".join(f"<p>{words_html(note)}</p>" for note in self.notes)
        table = f'<table style="font-size:1em;margin:.4em 0">{rows}</table>'
        return f"<b>{escape(self._title)}</b>{table}{notes}"

    _repr_mimebundle_ = checked_now


def points_of(course: Course, names: dict[str, Any], lesson: str) -> Progress:
    subject = LocalSubject(names)
    subject.find_lines = False  # only the points are shown
    return Progress(lesson, tuple(course.mark(e, subject) for e in course.in_lesson(lesson)))


def as_last_checked(course: Course, notebook: Notebook, lesson: str) -> Progress:
    """The latest result that is shown for each exercise. Read the notebook with its outputs."""
    shown = {
        name: (_STATUSES[words], float(score) / float(most))
        for _, text in sorted(_outputs(notebook), key=lambda output: output[0])
        for name, words, score, most in _TITLE.findall(text)
        if words in _STATUSES and float(score) <= float(most) > 0
    }
    results = []
    for exercise in course.in_lesson(lesson):
        status, share = shown.get(exercise.name, ("not_attempted", 0))
        score = round(share * exercise.points, 2)  # the course may have changed the points since
        results.append(Result(exercise.name, status, score, exercise.points))
    unknown = {result.name: NOT_CHECKED for result in results if result.name not in shown}
    return Progress(lesson, tuple(results), unknown=unknown)


def _outputs(notebook: Notebook) -> Iterator[tuple[tuple[float, float], str]]:
    """When each was made, and its text. Without a time, the number beside its cell has to do."""
    for cell in notebook.cells:
        outputs, count = cell.last_run.get("outputs"), _number(cell.last_run, "execution_count")
        for output in outputs if isinstance(outputs, list) else ():
            match output:
                case {"data": {"text/plain": text}} | {"text": text}:
                    text = "".join(map(str, text)) if isinstance(text, list) else str(text)
                    yield (_number(output.get("metadata"), CHECKED_AT), count), text


def _number(item: Any, key: str) -> float:
    value = item.get(key) if isinstance(item, dict) else None
    return value if isinstance(value, int | float) else 0
