"""Find whose each handed-in file is: a system says, or else the roster, its folder or its name."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from sudoku.classroom.intake.helpers import helpers_of
from sudoku.classroom.intake.shipped import Answers, course_files, read_answers
from sudoku.classroom.intake.systems import (
    Person,
    owners,
    personal_words,
    true_name,
    without_added_suffix,
)
from sudoku.classroom.intake.uploads import File, disk_file, open_files
from sudoku.course import Course
from sudoku.course.helpers import files_near
from sudoku.errors import SudokuError

_NOT_WORK = (".csv", ".tsv", ".xls", ".xlsx", ".md", ".sdk", ".toml", ".cfg", ".yml", ".yaml")
_PAPERWORK = re.compile(r"(?i)(readme|license|requirements|index)(\.\w+)?|.*\.(pyc|whl)")


@dataclass(frozen=True, slots=True)
class StudentFiles:
    """All that one student handed in. `beside` may hold helpers that are not theirs alone."""

    person: Person
    files: tuple[File, ...]
    beside: Sequence[File] = ()
    is_given: bool = False  # the teacher named this very file, so it is marked even if it is ours


@dataclass(frozen=True)
class Class:
    students: list[StudentFiles]
    ignored: list[File]  # files that are nobody's work


@contextmanager
def open_class(
    course: Course,
    path: Path,
    leave_out: Sequence[Path] = (),
    is_listed: Callable[[str], bool] | None = None,
    canvas_ids: Collection[str] = (),
    by_lesson: bool = False,
) -> Iterator[Class]:
    """Every student with their files, which can be read until the block ends.

    With `by_lesson`, an input that is one person's several lessons has a row for each of them.
    """
    if path.is_file() and path.suffix.lower() != ".zip":
        yield Class([given_by_path(course, path)], [])
        return
    with open_files(path, leave_out) as found:
        files = course_files(found)
        ignored = [file for file in files if file.skip]
        files = [file for file in files if not file.skip]
        known = owners(course, files, canvas_ids)
        plain = [file for file, pair in zip(files, known, strict=True) if not pair]
        groups = defaultdict(list)
        for person, file in filter(None, known):
            groups[replace(person, late=False)].append(file)
        students = [
            StudentFiles(replace(person, late=max(own, key=lambda f: f.order).late), tuple(own))
            for person, own in groups.items()
        ]
        if students or len(plain) > 1:
            ignored += [replace(f, skip="not a submission") for f in plain if _is_aside(f)]
            plain = [file for file in plain if not _is_aside(file)]
        folders = _Folders(course, is_listed or (lambda _: False), ignored, by_lesson)
        students += folders.students(plain, path.resolve().stem)
        if not students:
            raise SudokuError(f"{path} holds no submissions: no notebook and no Python file.")
        students.sort(key=lambda s: (s.person.name.casefold(), s.person.name, s.person.id))
        yield Class(students, ignored)


def given_by_path(course: Course, path: Path) -> StudentFiles:
    """One file. Of the files beside it, only its owner's can be its helpers."""
    file = disk_file(path.name, path.resolve())
    others = (
        disk_file(near.relative_to(path.parent).as_posix(), near) for near in files_near(path)
    )
    person, file = owners(course, [file])[0] or (Person(path.stem), file)
    pairs = (owners(course, [other])[0] or (Person(""), other) for other in others)
    beside = [other for owner, other in pairs if owner.id == person.id]
    return StudentFiles(person, (file,), beside, is_given=True)


def _is_aside(file: File) -> bool:
    return file.name.lower().endswith(_NOT_WORK) or bool(_PAPERWORK.fullmatch(file.path.name))


@dataclass(frozen=True)
class _Folders:
    """A folder is one student's, unless it holds work under several people's names."""

    course: Course
    is_listed: Callable[[str], bool]
    ignored: list[File]
    by_lesson: bool

    def students(self, files: list[File], name: str) -> list[StudentFiles]:
        depth = len(os.path.commonprefix([file.path.parent.parts for file in files]))
        loose, folders = _split(files, depth)
        wrappers = [name, *(files[0].path.parts[:depth] if files else ())]
        titles = [*map(_stem, loose), *folders]
        has_lesson = any(re.match(r"\d\d_[a-z]", _stem(file)) for file in loose)
        is_course = has_lesson or "notebooks" in folders
        done = _answered(self.course, loose) if is_course else {}
        own = [read.lesson for read in done.values() if not read.is_ours]
        is_one_person = is_course and len(own) == len(set(own)) and not self._people(files, depth)
        if is_one_person and not any(map(self.is_listed, titles)):
            if not depth and len(done) > 1 and (self.by_lesson or not own):
                rest = (file for file in files if file not in done)
                self.ignored.extend(replace(f, skip="not an answered notebook") for f in rest)
                return [StudentFiles(Person(_stem(f)), (f,), files, is_given=True) for f in done]
            owner = next(filter(self._is_name, wrappers[::-1]), wrappers[-1])
            return [_student(owner, files, depth)]
        found = list(self._members(files, depth))
        names = Counter(path.name for path, _ in found)
        full = {path: "/".join(path.parts[depth:]) for path, _ in found if names[path.name] > 1}
        return [replace(s, person=Person(full.get(path, path.name))) for path, s in found]

    def _members(
        self, files: list[File], depth: int
    ) -> Iterator[tuple[PurePosixPath, StudentFiles]]:
        """The students in a folder that is known to hold several."""
        loose, folders = _split(files, depth)
        modules = [file for file in loose if true_name(file.name).endswith(".py")]
        shared: dict[PurePosixPath, File] = {}
        for file in loose:
            if work := read_answers(self.course, file).work:
                may_run_one = any(".ipynb" in source for _, source in work.code)
                if others := loose if may_run_one else modules:
                    helpers = helpers_of(self.course, file, work, others, are_theirs=False).files
                    shared |= {helper.path: helper for helper in helpers}
        modules += [file for file in shared.values() if file not in modules]
        by_stem = defaultdict(list)
        for file in loose:
            if file.path in shared:
                self.ignored.append(replace(file, skip="a helper of the files beside it"))
            else:
                by_stem[file.path.with_name(_stem(file))].append(file)
        for path, own in by_stem.items():
            yield path, replace(_student("", own, depth), beside=modules)
        inside = {name: self._people(own, depth + 1) for name, own in folders.items()}
        has_sections = 2 * sum(len(people) > 1 for people in inside.values()) >= len(inside)
        for name, own in folders.items():
            people = inside[name]
            is_section = len(people) > (0 if has_sections else 2) or any(
                map(self.is_listed, people)
            )
            if is_section and not self.is_listed(name):
                yield from self._members(own, depth + 1)
            else:
                yield PurePosixPath(*own[0].path.parts[: depth + 1]), _student("", own, depth + 1)

    def _people(self, files: list[File], depth: int) -> set[str]:
        """The names of people that answers in this folder are filed under."""
        people: set[str] = set()
        for file in files:
            titles = (*file.path.parts[depth:-1], _stem(file))
            numbered = (title for title in titles[:-1] if re.fullmatch(r"[^\Wv]?\d+", title))
            name = next(filter(self._is_name, titles), "") or next(numbered, "")
            is_new = name and name not in people and len(people) < 3
            if is_new and (self.is_listed(name) or read_answers(self.course, file).lesson):
                people.add(name)
        return people

    def _is_name(self, title: str) -> bool:
        return self.is_listed(title) or bool(personal_words(self.course, title))


def _split(files: list[File], depth: int) -> tuple[list[File], dict[str, list[File]]]:
    """The files that lie directly in a folder, and those in each of its folders."""
    folders = defaultdict(list)
    for file in files:
        folders[file.path.parts[depth] if len(file.path.parts) > depth + 1 else ""].append(file)
    return folders.pop("", []), folders


def _answered(course: Course, files: list[File]) -> dict[File, Answers]:
    """The notebooks that have answers. Their cells are let go, so that memory stays flat."""
    reads = ((file, read_answers(course, file)) for file in files if ".ipynb" in file.name)
    return {file: replace(read, work=None) for file, read in reads if read.answers}


def _stem(file: File) -> str:
    """A number stays, since student-1 and student-2 are two people."""
    return PurePosixPath(without_added_suffix(file.path.name)).stem


def _student(name: str, files: list[File], depth: int) -> StudentFiles:
    own = (replace(file, name="/".join(file.path.parts[depth:])) for file in files)
    return StudentFiles(Person(name), tuple(own))
