"""What one student is told about work that is final, as a page and as plain text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sudoku.checking.result import LOOKS, Advice, Result, card_html
from sudoku.classroom.flags import ADJUSTMENT, COMMENT, LATE, TOTAL
from sudoku.classroom.intake.submission import Work, own_code
from sudoku.classroom.reports.gradebook import VERDICTS, Entry, Row
from sudoku.course import Course
from sudoku.words import plural

Line = tuple[int, str, bool]  # its number, its text, and whether the feedback points at it

_LABELS = {
    ADJUSTMENT: "Adjustment",
    LATE: "Late penalty",
    TOTAL: "Total, set by your teacher",
    COMMENT: "From your teacher",
}


@dataclass(frozen=True)
class Feedback:
    """`scale` is what the gradebook's column is out of, or 0 if it does not say."""

    course: Course
    row: Row
    work: Work | None
    scale: float = 0

    @property
    def headline(self) -> str:
        row = self.row
        words = f"Lesson {row.lesson}: {row.score:g} of {plural(row.max_score, 'point')}"
        if self.scale in (0, row.max_score):
            return words
        return f"{words}, which is {row.scaled(self.scale):g} of {self.scale:g} in the gradebook"

    @property
    def sums(self) -> Iterator[tuple[str, str, str]]:
        """How the total comes about: a label, the points and a comment for each part."""
        row, names = self.row, {mark.name for mark in self.row.marks}
        total = round(sum(mark.score for mark in row.marks), 2)
        yield "Exercises", f"{total:g} of {self.row.grade.max_score:g}", ""
        for entry in (entry for entry in row.entries if entry.name not in names):
            total += entry.points or 0
            yield _LABELS.get(entry.name, f"Written: {entry.name}"), _points(entry), entry.comment
        if row.entry(TOTAL).points is None and abs(total - row.score) > 0.01:
            yield "Limit", f"{row.score - total:+g}", f"A total is from 0 to {row.max_score:g}."

    @cached_property
    def results(self) -> list[tuple[str, Result, str]]:
        """Each exercise's title, its result without `Advice`, and the teacher's comment."""
        found = []
        for result, mark in zip(self.row.grade.results, self.row.marks, strict=True):
            entry, verdict = self.row.entry(result.name), VERDICTS[result.status]
            blocks = [block for block in result.blocks if not isinstance(block, Advice)]
            if entry.points is not None:
                verdict = "marked by your teacher"
                blocks.insert(0, f"The automatic check gave {plural(result.score, 'point')}.")
            points = f"{mark.score:g} of {plural(mark.max_score, 'point')}"
            title = f"{result.name}: {verdict} ({points})"
            found.append((title, replace(result, blocks=tuple(blocks)), entry.comment))
        return found

    def card(self, title: str, result: Result) -> str:
        sign, _, colour = LOOKS[result.status]
        if self.row.entry(result.name).points is not None:
            sign, colour = "✎", "#428cff"
        return card_html(f"{sign} {title}", result.blocks, colour)

    def excerpt(self, result: Result) -> list[Line]:
        """The lines round the one that this result points at."""
        at = result.line
        lines = enumerate(result.source.split("\n"), start=1)
        return [(n, text, n == at) for n, text in lines if at and -6 <= n - at <= 3]

    @property
    def code(self) -> Iterator[tuple[str, list[Line]]]:
        """Each cell or file that the student wrote in, under its name."""
        marked = {(result.source.rstrip(), result.line) for result in self.row.grade.results}
        for name, source in own_code(self.course, self.work, self.row.lesson) if self.work else ():
            lines = enumerate((source := source.rstrip()).split("\n"), start=1)
            yield name, [(n, text, (source, n) in marked) for n, text in lines]

    def text(self, in_full: bool = True) -> str:
        """In short, it has the points and the teacher's comments alone."""
        parts = [self.headline]
        parts += [f"{label}: {'. '.join(filter(None, said))}" for label, *said in self.sums]
        for title, result, comment in self.results:
            if in_full:
                lines = self.excerpt(result)
                code = "\n".join(f"{'>' if at else ' '}{n:4}  {text}" for n, text, at in lines)
                parts += ["", title, *filter(None, [result.message, code])]
            elif comment or not result:
                parts.append(title)
            parts += [f"From your teacher: {comment}"] if comment else []
        return "\n".join([*parts, *(["", *self.row.grade.notes] if in_full else [])])


def _points(entry: Entry) -> str:
    if entry.points is None:
        return "not marked" if entry.max_score else ""
    if entry.max_score:
        return f"{entry.points:g} of {entry.max_score:g}"
    return f"{entry.points:g}" if entry.name == TOTAL else f"{entry.points:+g}"
