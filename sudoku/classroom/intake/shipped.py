"""Tell a student's answers from what the course gave them: stubs, worked copies and our source."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from sudoku.classroom.intake.submission import OverLimit, Work, read_work
from sudoku.classroom.intake.uploads import File
from sudoku.course import Course
from sudoku.course.fingerprints import fingerprint
from sudoku.course.lessons import answers_in, lesson_of
from sudoku.course.notebook import Unreadable, read_notebook
from sudoku.files import NOTEBOOKS, PACKAGE

LIST = "solutions.txt"  # of `our_files()`, in a package that goes out without its worked copies
_IN_COURSE = re.compile(
    r"(sudoku|tests|benchmarks|docs|data|notebooks/solutions)/.*|(start|conftest|hatch_build)\.py"
)
_MADE_UP = re.compile(r"(.*/)?data/class/submissions/\w+example_(LATE_)?\d+_\d+_.*")


@dataclass(frozen=True)
class Answers:
    """What a file holds. `answers` has a fingerprint of each exercise that the student wrote."""

    work: Work | None
    problem: str = ""
    lesson: str = ""  # the one that it is, answered or not
    answers: dict[str, str] = field(default_factory=dict)
    is_ours: bool = False
    is_over_limit: bool = False

    def to(self, course: Course, lesson: str) -> set[str]:
        names = {exercise.name for exercise in course.exercises if exercise.lesson == lesson}
        return {text for name, text in self.answers.items() if name in names}


def read_answers(course: Course, file: File) -> Answers:
    try:
        work = read_work(file.path.name, file.read())
    except Unreadable as error:
        return Answers(None, str(error), is_over_limit=isinstance(error, OverLimit))
    lesson, whole = (
        lesson_of(course, work.cells),
        _of_file(fingerprint(c.source) for c in work.cells),
    )
    return Answers(work, "", lesson, answers_in(course, work.cells, lesson), whole in our_files())


def course_files(files: Sequence[File]) -> list[File]:
    """The same files, with `skip` set on our part of any copy of the project, of any version."""
    sign = "sudoku/tutor.py"
    roots = {str(f.path).removesuffix(sign) for f in files if f.path.match(sign)}

    def is_ours(file: File) -> bool:
        path = str(file.path)
        starts = (0, *(slash.end() for slash in re.finditer("/", path)))
        inside = (path[start:] for start in starts if path[:start] in roots)
        return any(map(_IN_COURSE.fullmatch, inside)) or bool(_MADE_UP.fullmatch(path))

    return [replace(f, skip="part of the course") if is_ours(f) else f for f in files]


@cache
def our_files() -> frozenset[str]:
    """A fingerprint of each worked copy and each module with answers."""
    files = []
    for path in NOTEBOOKS.glob("solutions/*.ipynb"):
        files.append([fingerprint(cell.source) for cell in read_notebook(path).cells])
    for path in (*PACKAGE.glob("*.py"), *PACKAGE.glob("exercises/**/*.py")):
        files.append([fingerprint(path.read_text(encoding="utf-8"))])
    listed = (NOTEBOOKS / LIST).read_text("ascii").split() if (NOTEBOOKS / LIST).exists() else []
    return frozenset([*listed, *map(_of_file, files)])


def _of_file(cells: Iterable[str]) -> str:
    """From its cells' fingerprints, so that opening, running and saving it change nothing."""
    return fingerprint(" ".join(sorted(set(cells) - {fingerprint("")})))
