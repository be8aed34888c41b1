"""The file to import into a gradebook: who each student is, and the one column that we marked.

A system takes every cell that it is sent for a change, so an old export would undo newer marks.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape

from sudoku.classroom.reports.folder import FILLED, whole_set
from sudoku.classroom.reports.gradebook import Row
from sudoku.classroom.reports.roster import Roster, squeezed
from sudoku.classroom.reports.table import as_text
from sudoku.words import plural

Marks = Mapping[int, Row]  # by the student's row in the roster

_CANVAS = (  # as its importer wants them spelt, and in its order
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_MOODLE = "Identifier", "Grade", "Last modified (grade)", "Feedback comments"  # likewise
_CANVAS_IGNORES = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")


def new_marks(roster: Roster, marks: Marks) -> Marks:
    """Those that the export does not show yet."""

    def is_new(place: int, row: Row) -> bool:
        old = roster.comment(place)
        has_new_comment = _is_ours(old, row) and _words(_comment("", row)) not in _words(old)
        return roster.mark_in(place) != row.scaled(roster.most) or has_new_comment

    return {place: row for place, row in marks.items() if is_new(place, row)}


def upload_file(roster: Roster, marks: Marks, max_score: float) -> bytes:
    """A class list of the teacher's own goes to no system, so it comes back whole."""
    table, header = roster.table, roster.header
    width = max(len(table.rows[header]), roster.column + 1)
    lines = {i: cells + [""] * (width - len(cells)) for i, cells in enumerate(table.rows)}
    if roster.adds_column:
        lines[header][roster.column] = as_text(roster.title)
    sign = _decimal_sign(roster)
    for place, row in marks.items():
        lines[place][roster.column] = f"{row.scaled(roster.most):g}".replace(".", sign)
        if roster.system == "Moodle" and "comments" in roster.columns:
            lines[place][roster.columns["comments"]] = _comment(roster.comment(place), row)
    if not roster.system:
        return table.saved(line if any(line) else [] for line in lines.values())
    if roster.system == "Canvas":
        return _in_utf_8(_for_canvas(roster, lines, sorted(marks), max_score))
    columns = _columns(roster)
    rows = [[lines[place][i].strip() for i in columns] for place in (header, *sorted(marks))]
    if roster.system != "Moodle":
        return table.saved(rows)
    spelt = {squeezed(title): title for title in _MOODLE}
    return _in_utf_8([[spelt.get(squeezed(title), title) for title in rows[0]], *rows[1:]])


def _in_utf_8(rows: Sequence[Sequence[str]]) -> bytes:
    """With commas, and no byte order mark, which would hide Canvas's LastName."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8", "replace")


def _for_canvas(
    roster: Roster, lines: Mapping[int, list[str]], places: Sequence[int], max_score: float
) -> list[list[str]]:
    words = [squeezed(title) for title in lines[roster.header]]
    columns = {title: words.index(squeezed(title)) for title in _CANVAS if squeezed(title) in words}
    rows = [[*columns, unicodedata.normalize("NFKC", as_text(roster.title))]]
    if most := max_score if roster.adds_column else roster.most:
        rows.append(["Points Possible", *[""] * (len(columns) - 1), f"{most:g}"])
    for place in places:
        cells = {title: lines[place][i].strip() for title, i in columns.items()}
        cells["ID"] = roster.students[place]  # Canvas would read a spreadsheet's 1,011 as 1
        rows.append([*cells.values(), lines[place][roster.column]])
    return rows


def _columns(roster: Roster) -> list[int]:
    titles = roster.table.rows[roster.header]
    kinds, kept = ["first", "last", "end"], {*roster.names, roster.column}
    if roster.system == "Moodle":
        kinds.append("comments")
        # It needs "Last modified (grade)": in any language, the last title with a parenthesis.
        timed = [i for i, t in enumerate(titles) if "(" in unicodedata.normalize("NFKC", t)]
        kept |= {*timed[-1:]} or {*range(roster.column, len(titles))}
    return sorted(kept | {i for kind, i in roster.columns.items() if kind in kinds})


def _decimal_sign(roster: Roster) -> str:
    """A comma where the file has one, unless a spreadsheet may have put it there."""
    sample = roster.table.rows[next(iter(roster.students))]
    has_comma = any(re.fullmatch(r"\s*\d+,\d\d?\s*", cell) for cell in sample)
    is_english = "identifier" in map(squeezed, roster.table.rows[roster.header])
    wants_point = roster.system == "Canvas" or (roster.system == "Moodle" and is_english)
    return "," if has_comma and not wants_point else "."


def _comment(old: str, row: Row) -> str:
    """Moodle reads it as HTML. A teacher's comment stays, and a regrade goes under our own."""
    html = escape(row.summary).replace("\n", "<br>").encode("ascii", "xmlcharrefreplace").decode()
    if not old:
        return html
    if not _is_ours(old, row) or _words(old).endswith(_words(html)):
        return old
    return f"{old}<br><br>Marked again:<br>{html}"


def _is_ours(comment: str, row: Row) -> bool:
    return comment.startswith(row.summary.partition(":")[0] + ":")


def _words(html: str) -> str:
    """A worksheet may give a comment back without its tags."""
    return squeezed(unescape(re.sub(r"</?\w+ ?/?>", "", html)))


def about(roster: Roster, marks: Marks, new: Marks, max_score: float) -> Iterator[str]:
    """What the teacher has to know before the import."""
    everyone = plural(len(roster.students), "student has", "students have")
    column = f"the {'new ' if roster.adds_column else ''}column “{roster.title}”"
    yield f"{len(marks):,} of {everyone} a mark for {column}."
    titles = roster.table.rows[roster.header] if roster.adds_column else []
    if alike := [title for title in titles if squeezed(roster.title) in squeezed(title)]:
        yield f'If you meant the column that is there, grade again with --column "{alike[0]}".'
    if roster.system and (old_count := len(marks) - len(new)):
        yield f"Already in the export, and so only in {whole_set(FILLED)}: {old_count:,}."
    if marks and not roster.most and not roster.adds_column:
        yield f"The file states no maximum, so the marks are out of {max_score:g}."
    if marks and roster.most not in (0, max_score):
        yield f"Marks are scaled from {max_score:g} to the gradebook's {roster.most:g} points."
    old = {place: roster.mark_in(place) for place in new}
    changed = [p for p, row in new.items() if old[p] not in (None, row.scaled(roster.most))]
    if whose := "; ".join(f"{roster.name(place)} (was {old[place]:g})" for place in changed):
        yield f"Earlier marks are replaced: {whose}."
    if roster.system == "Canvas" and (found := _CANVAS_IGNORES.search(roster.title)):
        yield (
            f"Canvas ignores a column with “{found[0]}” in its title, and does not say so. Rename "
            "the assignment in Canvas, export the gradebook again, and grade again."
        )
    if roster.system == "Moodle":
        yield from _about_moodle(roster, new)


def _about_moodle(roster: Roster, new: Marks) -> Iterator[str]:
    kept = (
        p for p, row in new.items() if roster.comment(p) and not _is_ours(roster.comment(p), row)
    )
    if "comments" not in roster.columns:
        yield "No column for feedback comments was found, so none are filled in."
    elif whose := "; ".join(map(roster.name, kept)):
        yield f"These have a comment already, which is kept: {whose}."
    if new:
        yield "Moodle will skip any grade that has changed since you downloaded this worksheet."
