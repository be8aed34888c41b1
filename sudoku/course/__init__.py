"""A course as one value: its lessons, its exercises and its teacher's settings.

A command reads it from the course file, a learner's kernel finds it with `learner.lookup`, and
everything else is given it. The modules here also read saved notebooks, without running them.
"""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from sudoku.checking import Exercise, Result
from sudoku.course.late import LatePolicy
from sudoku.course.syllabus import Syllabus
from sudoku.errors import SudokuError
from sudoku.exercises import built_in, exercises_in, key_of, lesson_number
from sudoku.exercises.assignments import exercises_of
from sudoku.feedback.subject import Watchable
from sudoku.files import is_numbered, shipped_lessons

PROJECT = "15"
QUIZ = "quiz"  # in `written`, the points for the quiz on a student's own code


@dataclass(frozen=True, eq=False)
class Course:
    """With no arguments, it is the course as it comes."""

    syllabus: Syllabus = field(default_factory=Syllabus)
    own: tuple[Exercise, ...] = ()  # the teacher's exercises
    path: Path | None = None  # of the course file
    written: dict[str, dict[str, float]] = field(default_factory=dict)  # points, by lesson and name
    late: dict[str, LatePolicy] = field(default_factory=dict)  # by lesson

    @classmethod
    def of(cls, syllabus: Syllabus) -> "Course":
        """Run the syllabus's files of exercises, which gives the rest of the course."""
        own = (exercise for path in syllabus.exercise_files for exercise in exercises_in(path))
        return cls(syllabus, tuple(own))

    def with_files(self, paths: Sequence[Path]) -> "Course":
        """The same course, with the exercises in some more files."""
        files = dict.fromkeys([*self.syllabus.exercise_files, *(str(p.resolve()) for p in paths)])
        own = (exercise for path in paths for exercise in exercises_in(path))
        syllabus = replace(self.syllabus, exercise_files=list(files))
        return replace(self, syllabus=syllabus, own=(*self.own, *own))

    @cached_property
    def as_written(self) -> list[Exercise]:
        """Before any is skipped or given other points. A teacher's replaces ours of its key."""
        replaced = {*self.syllabus.variants, *self.taken}
        ours = [e for e in built_in() if e.lesson not in replaced]
        ours = sorted([*ours, *self.drawn], key=lambda exercise: exercise.lesson)
        return list({key_of(e): e for e in (*ours, *self.own)}.values())

    @property
    def drawn(self) -> list[Exercise]:
        """Those of the course's variants."""
        return [e for variant in self.syllabus.variants.items() for e in exercises_of(*variant)]

    @property
    def taken(self) -> set[str]:
        """The final project's number, where a teacher has used it for a lesson of their own."""
        is_ours = self.syllabus.has_our_project
        if is_ours is None:
            is_ours = all(exercise.lesson != PROJECT for exercise in self.own)
        return set() if is_ours else {PROJECT}

    @cached_property
    def exercises(self) -> list[Exercise]:
        """Those that students are set, in order, with the course's points and scheme."""
        kept = []
        for exercise in self.as_written:
            if not self.syllabus.skips(exercise):
                points = self.syllabus.points_for(exercise) or exercise.points
                scheme = self.syllabus.scheme_for(exercise.lesson)
                if (points, scheme) != (exercise.points, exercise.scheme):
                    exercise = replace(exercise, points=points, scheme=scheme)
                kept.append(exercise)
        return kept

    def in_lesson(self, lesson: str | int) -> list[Exercise]:
        """One lesson's exercises, in order. "02", "2" and 2 are the same lesson."""
        found = [e for e in self.exercises if e.lesson == lesson_number(lesson)]
        if not found:
            known = ", ".join(dict.fromkeys(e.lesson for e in self.exercises))
            raise SudokuError(f"There is no lesson {lesson!r}. The lessons are {known}.")
        return found

    def names_in(self, lesson: str) -> set[str]:
        """The functions and classes that a learner writes in one lesson."""
        return {exercise.name.partition(".")[0] for exercise in self.in_lesson(lesson)}

    def seen_from(self, lesson: str) -> dict[str, Exercise]:
        """What each name means in one lesson's notebook.

        Where lessons share a name, it is this lesson's exercise, or else the latest earlier one.
        """
        later = [e for e in self.exercises if e.lesson > lesson]
        so_far = sorted((e for e in self.exercises if e.lesson <= lesson), key=lambda e: e.lesson)
        meant = {e.name: e for e in (*reversed(later), *so_far)}
        return {e.name: e for e in self.exercises if meant[e.name] is e}

    def find(self, name: str, lesson: str = "") -> Exercise:
        """The exercise that a name means in that lesson. A method's name is "Class.method"."""
        known = self.seen_from(lesson)
        skipped = {e.lesson for e in self.as_written if e.name == name and self.syllabus.skips(e)}
        if lesson in skipped or (skipped and name not in known):
            raise SudokuError(
                f"Your teacher has left `{name}` out of the course, so it has no check."
            )
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            advice = "Keep the name that the lesson gives."
            advice = f"Did you mean {close[0]}?" if close else advice
            raise SudokuError(f"There is no exercise named {name!r}. {advice}")
        return known[name]

    def mark(self, exercise: Exercise, subject: Watchable, seed: int = 0) -> Result:
        """The one checker: `check()`, pytest, the grader and every export end up here."""
        # A submission's own process starts sooner without this.
        from sudoku.checking.faults import unchecked
        from sudoku.feedback.diagnosis import mark_with_feedback

        everything = list(self.seen_from(exercise.lesson).values())
        place = everything.index(exercise)
        earlier = everything[:place]
        if "." in exercise.name:  # an assignment stands alone: no lesson's answer is lent to it
            earlier = [e for e in earlier if e.lesson == exercise.lesson]
        earlier += [e for e in everything if e.name in exercise.may_call]
        later = [e for e in everything[place + 1 :] if e.lesson == exercise.lesson]
        try:
            return mark_with_feedback(exercise, subject, earlier, seed, later)
        except Exception as error:
            if self.own and (result := unchecked(exercise, error)) is not None:
                return result
            raise

    @cached_property
    def lesson_files(self) -> dict[str, Path]:
        """Each lesson's notebook by its number, in order. It is ours wherever we have one."""
        theirs = {number: Path(file) for number, file in self.syllabus.notebooks.items()}
        new = [path for n, path in theirs.items() if is_numbered(path) and path.name[:2] == n]
        gone = () if self.syllabus.is_published else self.taken  # a handout ships the teacher's
        ours = [path for path in shipped_lessons() if path.name[:2] not in gone]
        files = {path.name[:2]: path for path in [*new, *ours]}
        return {n: files[n] for n in sorted(files) if n in (self.syllabus.lessons or files)}

    def as_taught(self, path: Path) -> Path:
        """For one of the `lesson_files`: the teacher's edited copy, if the course has one."""
        number = path.name[:2]
        is_lesson = path == self.lesson_files.get(number)
        return Path(self.syllabus.notebooks.get(number, path)) if is_lesson else path

    def chosen_lessons(self, numbers: Iterable[str] | None = None) -> list[Path]:
        """The notebooks of some lessons, in course order, or of all. "2,03" names two of them."""
        files = self.lesson_files
        wanted = {lesson_number(n.strip()) for text in numbers or files for n in text.split(",")}
        if unknown := sorted(wanted - files.keys()):
            known = ", ".join(files)
            raise SudokuError(f"There is no lesson {unknown[0]}. The lessons are {known}.")
        return [path for number, path in files.items() if number in wanted]
