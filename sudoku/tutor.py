"""What a learner calls in a notebook: `check`, `hint`, `solution` and `progress`."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sudoku.checking import Exercise, Result
from sudoku.checking.result import Advice, Block, Code, Note, Status
from sudoku.checking.shuffle import shuffled
from sudoku.checking.source import source_of
from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.lessons import answers_in, names_given
from sudoku.course.notebook import Unreadable, read_notebook
from sudoku.course.variant_text import mismatch
from sudoku.errors import SudokuError
from sudoku.exercises import key_of
from sudoku.exercises.assignments.examples import Examples
from sudoku.exercises.assignments.variant import Variant
from sudoku.learner.lookup import (
    callers_names,
    exercises_named,
    learners_course,
    name_of,
    subject_for,
)
from sudoku.learner.progress import Progress, as_last_checked, points_of
from sudoku.learner.whereabouts import named_file, saved_copies, this_lesson
from sudoku.running.cell_guard import guard_cells
from sudoku.running.kernel import cells_run, only_shows, running_shell

guard_cells(running_shell())  # every lesson begins by importing `check`

_NOT_RUN = "not run yet: choose Run All Cells"
_hints_given: Counter[str] = Counter()
_solutions_hidden = False


@only_shows
def check(answer: Any, seed: int = 0) -> Result:
    """Try a function, a method or a whole class, and say what is right and what is not.

    The exercise is found by the answer's name. Another `seed` draws other boards.
    """
    course, names = learners_course(), callers_names()
    offer = partial(_with_offer, seed=seed, is_imported="step_through" in names)
    name, subject = subject_for(course, answer, names)
    results: list[Result] = []
    for exercise in exercises_named(course, name, names):
        if not all(results):
            subject.find_lines = False  # only the first method's trouble is shown
        results.append(offer(course.mark(exercise, subject, seed)))
    return results[0] if results[0].name == name else _combine(name, results)


def _with_offer(result: Result, seed: int, is_imported: bool) -> Result:
    """Only a notebook can replay the run, so the grader's feedback does not offer it."""
    if result.shown.case is None:
        return result
    call = f"step_through({result.name}{f', seed={seed}' if seed else ''})"
    call = call if is_imported else f"from sudoku import step_through; {call}"
    offer = f"To watch your code run on this case, a line at a time, run `{call}`."
    return replace(result, blocks=(*result.blocks, Advice(offer)))


def _asked_about(course: Course, name: Any) -> Exercise:
    """The one exercise that `hint` or `solution` was given. A whole class is none."""
    names = callers_names()
    name = name_of(course, name, names)
    return course.find(name, exercises_named(course, name, names)[0].lesson)


def hint(name: Any) -> Note:
    """The next hint for an exercise. After the last come the model answer's lines, shuffled."""
    course = learners_course()
    exercise = _asked_about(course, name)
    hints = exercise.hints
    last = len(hints) + (not _solutions_are_off(course, exercise.lesson))
    _hints_given[key_of(exercise)] = given = min(_hints_given[key_of(exercise)] + 1, last)
    title = f"Hint {given} of {len(hints)} for {exercise.name}"
    # Running the cell again replaces its output, so the earlier hints are shown again.
    before = [f"(Hint {i}: {text})" for i, text in enumerate(hints[: given - 1], start=1)]
    if given > len(hints):
        source = source_of(exercise.model, defined=names_given(course, exercise))
        owner = exercise.name.rpartition(".")[0]
        after = f"If you are still stuck, `solution({exercise.name!r})` shows the right order."
        return Note(f"Put {exercise.name} in order", (*shuffled(source, owner), after, *before))
    coming = "the next hint" if given < len(hints) else "the lines of a model answer, shuffled"
    more = [f"Run this again for {coming}."] if given < last else []
    return Note(title, (hints[given - 1], *before, *more))


def solution(name: Any) -> Note:
    """The model answer to an exercise, and why it is written as it is."""
    course = learners_course()
    exercise = _asked_about(course, name)
    if _solutions_are_off(course, exercise.lesson):
        advice = f"`hint({exercise.name!r})` still works."
        if exercise.lesson in course.syllabus.held_back:
            why = f"Your teacher has not given out those of lesson {exercise.lesson}."
            return Note("No model answer in this handout", (f"{why} {advice}",))
        advice = f"Your teacher has switched them off. {advice}"
        return Note("No model answers in this handout", (advice,))
    source = source_of(exercise.model, defined=names_given(course, exercise))
    return Note(f"A model answer for {exercise.name}", (Code(str(source)), exercise.why))


def examples_for(lesson: str, variant: int) -> Examples:
    """The boards of an assignment's variant. It has to be the one that `check` will mark."""
    if problem := mismatch(learners_course(), lesson, {variant}):
        raise SudokuError(
            f"This notebook {problem}. Work in the folder of your own handout, on the notebook "
            "that came in it."
        )
    return Examples(Variant(variant))


def _solutions_are_off(course: Course, lesson: str) -> bool:
    syllabus = course.syllabus
    return _solutions_hidden or syllabus.solutions is False or lesson in syllabus.hidden


def hide_solutions() -> None:
    """Switch `solution()` off for this kernel. `sudoku handout --no-solutions` calls for it."""
    global _solutions_hidden
    _solutions_hidden = True


@only_shows
def progress(lesson: str | int | None = None) -> Progress:
    """Check every exercise in this notebook, and add up the points.

    For another notebook's lesson, it shows the results that are saved in that notebook.
    """
    course, names = learners_course(), callers_names()
    here = this_lesson(course, names)
    if lesson is None and not here:
        raise SudokuError("No exercise's cell has been run yet. Run them, then try again.")
    number = course.in_lesson(here if lesson is None else lesson)[0].lesson
    if number == here:
        found = points_of(course, names, number)
        return replace(found, unknown=dict.fromkeys(_not_run(course, names, found), _NOT_RUN))
    for path in saved_copies(course, names, number)[:1]:
        note = f"This is `{path.name}` as last checked and saved. None of its code was run."
        return replace(
            as_last_checked(course, read_notebook(path, outputs=True), number), notes=(note,)
        )
    note = (
        f"No notebook of lesson {number} is saved in this folder, so only the code in this "
        "notebook was checked. For that lesson's points, run `progress()` in its own notebook."
    )
    return replace(points_of(course, names, number), notes=(note,))


def _not_run(course: Course, names: dict[str, Any], found: Progress) -> set[str]:
    """The exercises that seem not attempted, but are answered in a saved cell that has not run."""
    blank = {result.name for result in found.results if result.status == "not_attempted"}
    ran = set(map(fingerprint, cells_run()))
    with suppress(OSError, Unreadable, IndexError):
        if blank and ran:
            saved = read_notebook(named_file(names) or saved_copies(course, names, found.lesson)[0])
            waiting = (cell for cell in saved.cells if fingerprint(cell.source) not in ran)
            return blank & answers_in(course, waiting, found.lesson).keys()
    return set()


def _combine(name: str, results: list[Result]) -> Result:
    """One result for a class: a line for each method, and the first one's trouble in full."""
    statuses = {result.status for result in results}
    status: Status = "partial" if statuses == {"passed", "partial"} else "failed"
    if len(statuses) == 1:
        status = results[0].status
    blocks: list[Block] = [Code("\n".join(result.title for result in results))]
    first = next((result for result in results if not result), None)
    if first is not None:
        blocks += [f"Start with `{first.name}`.", *first.blocks]
    score, most = round(sum(r.score for r in results), 2), sum(r.max_score for r in results)
    whole = Result(name, status, score, most, tuple(blocks))
    return (
        whole
        if first is None
        else replace(whole, source=first.source, line=first.line, blames=first.blames)
    )
