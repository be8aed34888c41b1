"""Choose which of one student's files is marked, and say what became of the others."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.helpers import helpers_of
from sudoku.classroom.intake.people import StudentFiles, given_by_path
from sudoku.classroom.intake.shipped import Answers, course_files, read_answers
from sudoku.classroom.intake.submission import Work
from sudoku.classroom.intake.systems import Person, true_name
from sudoku.classroom.intake.uploads import File, list_files, zip_files
from sudoku.course import Course
from sudoku.course.notebook import Unreadable

MAX_EACH = 500  # files read for one student
MAX_BYTES_EACH = 200_000_000
_MAY_BE_CODE = re.compile(r"(?i).*\.(ipynb|py)\b.*|.*\.(json|txt)|(.*/)?[^.]*")
_WHOLE_WORK = ".ipynb", ".zip"
_ALONE = "Grade the right file by itself, and enter that mark."
_OURS = "This is one of the course's own files, with no change."


@dataclass(frozen=True)
class ChosenFile:
    """The file that is to be marked, and what is in it, or else the problem with it."""

    person: Person
    file: str
    work: Work | None
    problem: str = ""
    lesson: str = ""  # the one that the file is
    versions: tuple[File, ...] = ()  # those that answer the lesson, with the chosen one first
    rivals: tuple[str, ...] = ()  # files that nothing but their dates tell from this one
    helpers: tuple[str, ...] = ()  # the files that go with it into the grader
    uses: dict[str, str] = field(default_factory=dict)  # what became of each file, in words
    answered: frozenset[str] = frozenset()  # the lessons done in any of their files


@dataclass(frozen=True)
class _Unread:
    """A file that was not read, or not to its end."""

    file: File
    problem: str
    may_be_work: bool = True


@dataclass(frozen=True)
class _Candidate:
    file: File
    read: Answers  # with the work only if it is the one file, so that memory stays flat
    answers: set[str]  # to the lesson
    is_notebook: bool
    is_aside: bool  # a test file, or in the place of a worked copy

    def claim(self, lesson: str) -> tuple[int, ...]:
        """The reasons to mark this file, with the strongest first."""
        lesson = lesson or self.read.lesson
        return (
            bool(self.answers),
            not self.is_aside,
            bool(self.read.answers),
            self.read.lesson == lesson,
            self.file.order,
            self.is_notebook,
            PurePosixPath(self.file.name).name.startswith(lesson),
            len(self.answers),
        )


def read_path(course: Course, path: Path, lesson: str = "") -> Work:
    """A file that is named by its path, with its helpers. Raises `Unreadable`."""
    chosen = choose_file(course, given_by_path(course, path), lesson)
    if not chosen.work:
        raise Unreadable(chosen.problem)
    return chosen.work


def choose_file(
    course: Course, entry: StudentFiles, lesson: str = "", up_to: int | None = None
) -> ChosenFile:
    """The latest file that answers the lesson, of those whose `order` is at most `up_to`."""
    uses: dict[str, str] = {}
    unread: list[_Unread] = []
    handed_in = [file for file in entry.files if up_to is None or file.order <= up_to]
    files = [f for file in handed_in for f in _opened(file, uses, unread)]
    for file in files:
        uses[str(file.path)] = file.skip or ("a receipt" if file.is_receipt else "not code")
    files = [file for file in files if not file.skip and not file.is_receipt]
    found = list(_candidates(course, files, lesson, entry.is_given, uses, unread))
    uses |= {str(one.file.path): one.problem for one in unread}
    if not found:
        first = unread[0] if unread else _Unread(handed_in[0], "No file of theirs is here.")
        return ChosenFile(entry.person, str(first.file.path), None, first.problem, uses=uses)

    best = max(found, key=lambda c: (c.claim(lesson), c.read.lesson, c.file.age, c.file.path))
    for other in found if not best.is_notebook else ():  # a script may be its export or its helper
        if other.is_notebook and other.answers and _comes_with(course, other, best):
            best = other
    read = best.read if best.read.work else read_answers(course, best.file)
    if not read.work:
        return ChosenFile(entry.person, str(best.file.path), None, read.problem, uses=uses)
    helpers = helpers_of(course, best.file, read.work, entry.beside or files, not entry.beside)
    others = [c for c in found if c is not best and c.file not in helpers.files and c.answers]
    others.sort(key=lambda c: (c.file.order, c.file.age), reverse=True)
    is_blank = not (read.answers or helpers.files or entry.is_given) and read.lesson
    flags = [*read.work.flags, *helpers.flags, *_doubts(best, others, unread, lesson)]
    if is_blank:
        step = "Ask whether they saved their work and sent the right file."
        flags.append(Flag("No exercise is answered in this file.", step, True))
    versions = [best, *(c for c in others if not c.is_aside and c.read.lesson == read.lesson)]
    notes = [
        one.problem if one.file is best.file else f"{one.file.path} was not marked. {one.problem}"
        for one in unread[:5]
    ]
    if rest := ", ".join(str(c.file.path) for c in versions[1:]):
        notes.insert(
            0, f"Handed in {len(versions)} times. Marked {best.file.path}, and not {rest}."
        )
    uses |= {str(c.file.path): "another version" for c in versions}
    uses |= {str(file.path): "a helper" for file in helpers.files} | {str(best.file.path): "marked"}
    work = replace(read.work, notes=(*notes, *read.work.notes), flags=tuple(flags))
    tied = (c for c in versions[1:] if c.claim(lesson) == best.claim(lesson))
    return ChosenFile(
        entry.person,
        str(best.file.path),
        replace(work, files=tuple(helpers.contents.items())),
        lesson=read.lesson,
        versions=tuple(c.file for c in versions),
        rivals=tuple(str(c.file.path) for c in tied if c.answers != best.answers),
        helpers=tuple(str(file.path) for file in helpers.files),
        uses=uses,
        answered=frozenset(c.read.lesson for c in (best, *others) if c.answers and not c.is_aside),
    )


def _comes_with(course: Course, notebook: _Candidate, script: _Candidate) -> bool:
    if script.answers == notebook.answers:
        return True
    work = read_answers(course, notebook.file).work
    return bool(work and helpers_of(course, notebook.file, work, [script.file]).files)


def _candidates(
    course: Course,
    files: list[File],
    lesson: str,
    is_given: bool,
    uses: dict[str, str],
    unread: list[_Unread],
) -> Iterator[_Candidate]:
    code = [file for file in files if _MAY_BE_CODE.fullmatch(file.name)] or files[:1]
    code.sort(key=lambda file: (".ipynb" in file.name.lower(), file.order, file.age), reverse=True)
    paths, size = {file.path for file in files}, 0
    for count, file in enumerate(code, start=1):
        if count > MAX_EACH or size > MAX_BYTES_EACH:
            limit = f"{MAX_EACH} files and {MAX_BYTES_EACH // 10**6} MB"
            unread.append(_Unread(file, f"The hand-in is over the limit of {limit}."))
            continue
        read, path = read_answers(course, file), file.path
        size += file.size if read.work else 0
        may_be_work = read.is_over_limit or true_name(file.name).lower().endswith(_WHOLE_WORK)
        if not read.work:
            unread.append(_Unread(file, read.problem, may_be_work))
            continue
        if read.is_ours and not is_given:
            unread.append(_Unread(file, _OURS, may_be_work=False))
            continue
        if read.work.flags:  # damaged, so that it may hold more than was read
            unread.append(_Unread(file, read.work.flags[0].reason, may_be_work))
        answers = read.to(course, lesson or read.lesson)
        is_worked = path.parent.name == "solutions" and path.parents[1] / path.name in paths
        is_test = re.fullmatch(r"(.*/)?(test_\w+|\w+_test|conftest)\.py", true_name(file.name))
        uses[str(path)] = f"answers to lesson {read.lesson}" if read.answers else "no answers"
        is_aside = bool(is_worked or is_test)
        kept = read if len(code) == 1 else replace(read, work=None)
        yield _Candidate(file, kept, answers, not read.work.is_script, is_aside)


def _doubts(
    best: _Candidate, others: list[_Candidate], unread: list[_Unread], lesson: str
) -> Iterator[Flag]:
    chosen = best.file
    if best.read.is_ours:
        yield Flag(_OURS, "Ask for the student's own work.", True)
    elif best.is_aside and best.is_notebook:
        yield Flag(f"{chosen.path} lies where our worked copy does.", "Ask for their own.", True)
    for one in unread:
        if one.may_be_work and one.file is not chosen and not _is_replaced(one.file, chosen):
            reason = f"{one.file.path} was not read in full. {one.problem}"
            yield Flag(reason, "Look at it. If it is the work, ask for it again.", True)
            break
    others = [other for other in others if not other.is_aside]
    if not lesson and (also := {c.read.lesson for c in others} - {best.read.lesson}):
        numbers = ", ".join(sorted({best.read.lesson, *also}))
        yield Flag(f"Lessons {numbers} are all answered.", "Name the lesson with --lesson.", True)
    for other in others:
        if other.read.lesson != best.read.lesson:
            continue
        has_more = len(other.answers) - len(best.answers)
        if _is_replaced(other.file, chosen):
            if has_more > 0:
                reason = (
                    f"The earlier {other.file.path} answers more than the latest, {chosen.path}."
                )
                yield Flag(reason, f"If the latest was a mistake: {_ALONE.lower()}", False)
        elif not other.answers <= best.answers:
            is_open = has_more > 0 or (has_more == 0 and other.file.order == chosen.order)
            reason = f"{chosen.path} was marked, but {other.file.path} has other answers."
            yield Flag(
                reason, f"Check which is the work. If it is the other: {_ALONE.lower()}", is_open
            )


def _is_replaced(file: File, by: File) -> bool:
    """True when the system shows that `by` was handed in again, in place of this file."""
    return file.order < by.order and (bool(by.time) or true_name(file.name) == true_name(by.name))


def _opened(file: File, uses: dict[str, str], unread: list[_Unread]) -> list[File]:
    """The file, or what is in it if it is a zip."""
    if file.skip or not file.name.lower().endswith(".zip"):
        return [file]
    try:
        inside = course_files(list_files(zip_files(zipfile.ZipFile(io.BytesIO(file.read())))))
    except Unreadable as error:
        unread.append(_Unread(file, str(error)))
        return []
    except Exception:  # zipfile, zlib and struct each have errors of their own
        unread.append(_Unread(file, "The zip is cut off or damaged."))
        return []
    uses[str(file.path)] = "a zip, which was opened"
    files = [
        replace(f, path=file.path / f.path, order=file.order, time=file.time, late=file.late)
        for f in inside
    ]
    zips = (f for f in files if f.name.lower().endswith(".zip") and not f.skip)
    unread += [_Unread(f, "A zip inside a student's zip is not opened. Unpack it.") for f in zips]
    if not any(_MAY_BE_CODE.fullmatch(f.name) and not f.skip for f in files):
        unread.append(_Unread(file, "The zip holds no notebook and no Python file."))
    return files
