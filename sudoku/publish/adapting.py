"""The changes that make a lesson agree with a teacher's course file."""

import re
from collections.abc import Mapping

from sudoku.checking import Exercise
from sudoku.checking.exercise import Scheme
from sudoku.checking.rubric import requirements_of, techniques_of
from sudoku.course import Course
from sudoku.course.definitions import defines, heading_of, short_name
from sudoku.course.notebook import Cell, Notebook
from sudoku.course.parsed import bound_by
from sudoku.course.rewording import passages, reworded, source_tags
from sudoku.publish.answering import answer_cell
from sudoku.running.reach import codes, function_of

_HEADING = re.compile(r"^(?=#+ )", re.M)
_POINTS = re.compile(r"(?<=[`*] \| )(\*\*)?[\d.]+(\*\*)?(?= \|)")  # in a table, after a name
_SENTENCE_ON_SOLUTION = r"[^.\n]*`solution\([\"']{}[^.\n]*?\)`[^.\n]*\.?"


def follow_the_course(course: Course, notebook: Notebook) -> None:
    syllabus = course.syllabus
    if syllabus.is_published:
        return
    exercises = [e for e in course.as_written if e.lesson == notebook.name[:2]]
    kept = {e.name: e for e in course.exercises if e.lesson == notebook.name[:2]}
    is_drawn = notebook.name[:2] in syllabus.variants
    for exercise in reversed(exercises):  # so that a helper goes when all that call it have gone
        if syllabus.skips(exercise):
            _skip(course, notebook, exercise, exercises)
    by_hand = course.written.get(notebook.name[:2], {})
    is_changed = any(syllabus.skips(e) or syllabus.points_for(e) or e.place for e in exercises)
    if is_drawn or is_changed or by_hand:
        tags = source_tags(course, notebook.name)
        for cell in (cell for cell in notebook.cells if "points" in tags.get(cell.id, ())):
            cell.source = _with_points(cell.source, exercises, kept, is_drawn)
            cell.source = _with_written_points(cell.source, by_hand)
    _follow_the_scheme(course, notebook)


def _follow_the_scheme(course: Course, notebook: Notebook) -> None:
    """A rubric has other words under the name of each field that is not as it comes."""
    scheme = course.syllabus.scheme_for(notebook.name[:2])
    for field in (field for field, value in vars(scheme).items() if value != vars(Scheme())[field]):
        percent = f"{100 * scheme.technique:g}%"
        words = passages(course, notebook.name, field)
        changes = {old: new.format(percent=percent) for old, new in words.items()}
        for cell in _texts(notebook):
            cell.source = reworded(cell.source, changes)


def turn_solutions_off(notebook: Notebook) -> None:
    """The line in the set-up serves where the package is not a handout's, as under nbgrader."""
    for setup in notebook.tagged("setup")[:1]:
        if "hide_solutions()" not in setup.source:
            setup.source += "\nfrom sudoku.tutor import hide_solutions\n\nhide_solutions()"


def _texts(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown"]


def drop_advice_on_solution(notebook: Notebook, name: str = r"[\w.]+") -> None:
    for cell in _texts(notebook):
        cell.source = re.sub(_SENTENCE_ON_SOLUTION.format(name), "", cell.source)


def calls(caller: Exercise, exercise: Exercise) -> bool:
    """Whether the one's model answer uses the other."""
    model = function_of(caller.model)
    return bool(
        model and any(short_name(exercise.name) in c.co_names for c in codes(model.__code__))
    )


def _subject_of(text: str, exercises: list[Exercise]) -> Exercise | None:
    """The first exercise that some text names as code."""
    known = {short_name(exercise.name): exercise for exercise in exercises}
    return next((known[n] for n in re.findall(r"`(?:\w+\.)?(\w+)[`(]", text) if n in known), None)


def _skip(
    course: Course, notebook: Notebook, exercise: Exercise, exercises: list[Exercise]
) -> None:
    """Take an exercise out. If the rest of the lesson calls it, it stays, as code that is given."""
    name, kept = short_name(exercise.name), [e for e in exercises if not course.syllabus.skips(e)]
    asks = re.compile(rf"[\s#]*(check|hint|solution|step_through)\([\"']?(\w+\.)?{name}\b.*\)\s*")
    notebook.cells = [cell for cell in notebook.cells if not asks.fullmatch(cell.source)]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    owner = exercise.name.partition(".")[0]  # a class has no check once all its methods are given
    unchecked = exercise.name if any(e.name.startswith(f"{owner}.") for e in kept) else owner
    passes = rf"check\({re.escape(unchecked)}\)"
    for cell in code:  # some cells run only once a check has passed
        cell.source = re.sub(f"{passes} and | and {passes}", "", cell.source)
        cell.source = re.sub(passes, "True", cell.source)
    stub = next((cell for cell in code if defines(cell, exercise.name)), None)
    if not stub:
        return  # the teacher has cut it by hand
    is_needed = (
        bound_by([stub]) != {name}
        or any(re.search(rf"\b{name}\b", cell.source) for cell in code if cell is not stub)
        or any(calls(other, exercise) for other in kept)
    )
    words = f"### `{name}` is given\n\nIt is written for you, and has no points. Run its cell.\n\n"
    task = f"### {heading_of(exercise.name, notebook)[0]}"
    heading = words if is_needed else ""
    for cell in _texts(notebook):
        cell.source = "".join(
            heading
            if part.partition("\n")[0] == task and _subject_of(part, exercises) is exercise
            else part
            for part in _HEADING.split(cell.source)
        ).rstrip()
    drop_advice_on_solution(notebook, re.escape(exercise.name))
    if is_needed:
        stub.source = answer_cell(course, exercise.lesson, stub.source, only=exercise.name)
        if not any(words.strip() in cell.source for cell in _texts(notebook)):
            note = Cell("markdown", words.strip(), f"given-{name}")
            notebook.cells.insert(notebook.cells.index(stub), note)
    notebook.cells = [c for c in notebook.cells if c.source and (is_needed or c is not stub)]


def _asked(exercise: Exercise) -> str:
    return "<br>".join(f"• {ask}" for ask in requirements_of(exercise) + techniques_of(exercise))


def _with_points(
    text: str, exercises: list[Exercise], kept: Mapping[str, Exercise], is_drawn: bool
) -> str:
    """Bring a table of points up to date. A row that has a number and no exercise is the total.

    A variant has other requirements too, which stand in the last column.
    """
    lines: list[str] = []
    for line in text.split("\n"):
        exercise = _subject_of(line, exercises) if _POINTS.search(line) else None
        if not exercise:
            if _POINTS.search(line):
                added = (
                    e for e in kept.values() if e.place and f"`{short_name(e.name)}`" not in text
                )
                start = line[: line.index("**")]
                lines += (
                    f"{start}`{short_name(e.name)}` | {e.points:g} | {_asked(e)} |" for e in added
                )
            lines.append(_POINTS.sub(f"**{sum(e.points for e in kept.values()):g}**", line))
        elif exercise.name in kept:
            if is_drawn:
                line = f"{line.rsplit('|', 2)[0]}| {_asked(exercise)} |"
            lines.append(_POINTS.sub(f"{kept[exercise.name].points:g}", line))
    return "\n".join(lines)


def _with_written_points(text: str, points: Mapping[str, float]) -> str:
    """The table's total is the checker's, so the rest of the mark stands under it."""
    if not points:
        return text
    parts = ", ".join(f"{most:g} for *{name}*" for name, most in points.items())
    more = f"Your teacher marks more points by hand, on top of this total: {parts}."
    return re.sub(r"(?m)^\|.*\| \*\*[\d.]+\*\* \|.*", lambda total: f"{total[0]}\n\n{more}", text)
