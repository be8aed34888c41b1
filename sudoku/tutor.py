"""What a learner calls in a notebook: `check`, `hint`, `solution` and `progress`."""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sudoku.checking import Result
from sudoku.checking.result import Advice, Block, Code, Note, Status
from sudoku.checking.shuffle import shuffled
from sudoku.checking.source import source_of
from sudoku.course import syllabus
from sudoku.course.definitions import answers_in
from sudoku.course.fingerprints import fingerprint
from sudoku.course.notebook import Unreadable, read_notebook
from sudoku.errors import SudokuError
from sudoku.exercises import catalogue, find, in_lesson, mark
from sudoku.feedback.subject import LocalSubject
from sudoku.learner.progress import Progress, as_last_checked
from sudoku.learner.whereabouts import named_file, saved_copies, this_lesson
from sudoku.running.frames import origin, variables_of
from sudoku.running.kernel import cells_run, only_shows
from sudoku.running.reach import function_of, learners_function, look_up, reach

_NOT_RUN = "not run yet: choose Run All Cells"
_hints_given: Counter[str] = Counter()
_solutions_hidden = False


@only_shows
def check(answer: Any, seed: int = 0) -> Result:
    """Try a function, a method or a whole class, and say what is right and what is not.

    The exercise is found by the answer's name. Another `seed` draws other boards.
    """
    names = callers_names()
    offer = partial(_with_offer, seed=seed, is_imported="step_through" in names)
    name, subject = subject_for(answer, names)
    methods = [e for e in catalogue().values() if e.name.startswith(f"{name}.")]
    if methods:
        results: list[Result] = []
        for method in methods:
            subject.find_lines = all(results)  # only the first one's trouble is shown
            results.append(offer(mark(method, subject, seed)))
        return _combine(name, results)
    return offer(mark(find(name), subject, seed))


def _with_offer(result: Result, seed: int, is_imported: bool) -> Result:
    """Only a notebook can replay the run, so the grader's feedback does not offer it."""
    if result.shown.case is None:
        return result
    call = f"step_through({result.name}{f', seed={seed}' if seed else ''})"
    call = call if is_imported else f"from sudoku import step_through; {call}"
    offer = f"To watch your code run on this case, a line at a time, run `{call}`."
    return replace(result, blocks=(*result.blocks, Advice(offer)))


def subject_for(answer: Any, names: dict[str, Any]) -> tuple[str, LocalSubject]:
    """The name that an answer goes by, and the learner's code around it."""
    name = _name_of(answer, names)
    if not isinstance(answer, str) and "." not in name:
        function = learners_function(answer)
        names |= function.__globals__ if function else {}
        names[name] = answer
        names |= {b.name: b.value for b in reach(names, name) if callable(b.value)}
        names[name] = answer
    return name, LocalSubject(names)


def hint(name: Any) -> Note:
    """The next hint for an exercise. After the last come the model answer's lines, shuffled."""
    exercise = find(_name_of(name, callers_names()))
    hints = exercise.hints
    last = len(hints) + (not solutions_are_off(exercise.lesson))
    _hints_given[exercise.name] = given = min(_hints_given[exercise.name] + 1, last)
    title = f"Hint {given} of {len(hints)} for {exercise.name}"
    # Running the cell again replaces its output, so the earlier hints are shown again.
    before = [f"(Hint {i}: {text})" for i, text in enumerate(hints[: given - 1], start=1)]
    if given > len(hints):
        source = source_of(exercise.model, defined=names_in(exercise.lesson))
        after = f"If you are still stuck, `solution({exercise.name!r})` shows the right order."
        return Note(f"Put {exercise.name} in order", (*shuffled(source), after, *before))
    coming = "the next hint" if given < len(hints) else "the lines of a model answer, shuffled"
    more = [f"Run this again for {coming}."] if given < last else []
    return Note(title, (hints[given - 1], *before, *more))


def solution(name: Any) -> Note:
    """The model answer to an exercise, and why it is written as it is."""
    exercise = find(_name_of(name, callers_names()))
    if solutions_are_off(exercise.lesson):
        advice = f"`hint({exercise.name!r})` still works."
        if exercise.lesson.zfill(2) in syllabus.current().held_back:
            why = f"Your teacher has not given out those of lesson {exercise.lesson}."
            return Note("No model answer in this handout", (f"{why} {advice}",))
        advice = f"Your teacher has switched them off. {advice}"
        return Note("No model answers in this handout", (advice,))
    source = source_of(exercise.model, defined=names_in(exercise.lesson))
    return Note(f"A model answer for {exercise.name}", (Code(str(source)), exercise.why))


def solutions_are_off(lesson: str) -> bool:
    course = syllabus.current()
    return _solutions_hidden or course.solutions is False or lesson.zfill(2) in course.hidden


def hide_solutions() -> None:
    """Switch `solution()` off for this kernel. `sudoku handout --no-solutions` calls for it."""
    global _solutions_hidden
    _solutions_hidden = True


@only_shows
def progress(lesson: str | int | None = None) -> Progress:
    """Check every exercise in this notebook, and add up the points.

    For another notebook's lesson, it shows the results that are saved in that notebook.
    """
    names = callers_names()
    here = this_lesson(names)
    if lesson is None and not here:
        raise SudokuError("No exercise's cell has been run yet. Run them, then try again.")
    number = in_lesson(here if lesson is None else lesson)[0].lesson
    if number == here:
        found = points_of(names, number)
        return replace(found, unknown=dict.fromkeys(_not_run(names, found), _NOT_RUN))
    for path in saved_copies(names, number)[:1]:
        note = f"This is `{path.name}` as last checked and saved. None of its code was run."
        return replace(as_last_checked(read_notebook(path, outputs=True), number), notes=(note,))
    note = (
        f"No notebook of lesson {number} is saved in this folder, so only the code in this "
        "notebook was checked. For that lesson's points, run `progress()` in its own notebook."
    )
    return replace(points_of(names, number), notes=(note,))


def points_of(names: dict[str, Any], lesson: str) -> Progress:
    subject = LocalSubject(names)
    subject.find_lines = False  # only the points are shown
    return Progress(lesson, tuple(mark(exercise, subject) for exercise in in_lesson(lesson)))


def _not_run(names: dict[str, Any], found: Progress) -> set[str]:
    """The exercises that seem not attempted, but are answered in a saved cell that has not run."""
    blank = {result.name for result in found.results if result.status == "not_attempted"}
    ran = set(map(fingerprint, cells_run()))
    with suppress(OSError, Unreadable, IndexError):
        if blank and ran:
            saved = read_notebook(named_file(names) or saved_copies(names, found.lesson)[0])
            waiting = (cell for cell in saved.cells if fingerprint(cell.source) not in ran)
            return blank & answers_in(waiting, found.lesson).keys()
    return set()


def names_in(lesson: str) -> set[str]:
    """The functions and classes that a learner writes in one lesson."""
    return {exercise.name.partition(".")[0] for exercise in in_lesson(lesson)}


def callers_names() -> dict[str, Any]:
    """The variables of whoever called the package."""
    frame = sys._getframe(1)
    while frame.f_back and origin(frame.f_code) == "package":
        frame = frame.f_back
    return {**frame.f_globals, **variables_of(frame)}


def _name_of(answer: Any, names: dict[str, Any]) -> str:
    """The exercise or class that is meant by a name, a function, a method or a class."""
    if isinstance(answer, str):
        methods = [e for e in catalogue().values() if e.name.endswith(f".{answer}")]
        if methods and answer in catalogue():  # a lesson's function has the same name
            methods = [e for e in methods if e.lesson == this_lesson(names)]
        return methods[0].name if methods else answer
    if not callable(answer):
        raise SudokuError(
            f"That is a value of type {type(answer).__name__}. Give the function itself, with no "
            "parentheses after its name: check(is_full), not check(is_full(board))."
        )
    known = list(dict.fromkeys(n for name in catalogue() for n in (name, name.partition(".")[0])))
    own = getattr(function_of(answer) or answer, "__qualname__", "").rpartition("<locals>.")[2]
    bound = [name for name in known if look_up(names, name) is answer]
    return own if own in bound or not bound else bound[0]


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
    score, most = sum(r.score for r in results), sum(r.max_score for r in results)
    whole = Result(name, status, score, most, tuple(blocks))
    return whole if first is None else replace(whole, source=first.source, line=first.line)
