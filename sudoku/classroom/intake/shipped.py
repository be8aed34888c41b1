"""Tell a student's answers from what the course gave them: stubs, worked copies and our source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from sudoku.classroom.intake.submission import Work, lessons_in, read_work
from sudoku.classroom.intake.uploads import File
from sudoku.exercises import catalogue
from sudoku.files import NOTEBOOKS, PACKAGE
from sudoku.fingerprints import fingerprint, release_1
from sudoku.notebook import Unreadable, read_notebook
from sudoku.saved.lessons import lesson_cells

LIST = "solutions.txt"  # of `our_files()`, in a package that goes out without its worked copies
_NOT_CODE = re.compile(r'(?s:""".*?"""|\'\'\'.*?\'\'\')|#.*')
_DEFINITION = re.compile(r"^([ \t]*)def +(\w+).*(?:\n(?:\1[ \t)].*)?$)*|^(\w+) *=[^=].*", re.M)
_STUB = re.compile(r"def\w+\([^()]*\)(->[^:]+)?:(\.\.\.|pass|raiseNotImplementedError(\(.*\))?)*")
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

    def to(self, lesson: str) -> set[str]:
        return {text for name, text in self.answers.items() if catalogue()[name].lesson == lesson}


def read_answers(file: File) -> Answers:
    try:
        work = read_work(file.path.name, file.read())
    except Unreadable as error:
        return Answers(None, str(error))
    lesson, exercises = next(iter(lessons_in(work)), ""), catalogue()
    cells = {fingerprint(cell.source): cell for cell in work.cells}
    old = release_1()["learner"].get(lesson, {}).values()
    own = (
        cell.source for key, cell in cells.items() if cell.cell_type == "code" and key not in old
    )
    found = [(name, text) for name, text in _definitions(own) if not _STUB.fullmatch(text)]
    given = set().union(*map(_given, {lesson, *(exercises[name].lesson for name, _ in found)}))
    written = {name: fingerprint(text) for name, text in found if text not in given}
    return Answers(work, "", lesson, written, _of_file(cells) in our_files())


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
    """A fingerprint of each worked copy and each module with answers, now and in release 1."""
    files: list[Iterable[str]] = [cells.values() for cells in release_1()["worked"].values()]
    files += [cells.values() for cells in release_1()["source"].values()]
    for path in NOTEBOOKS.glob("solutions/*.ipynb"):
        files.append([fingerprint(cell.source) for cell in read_notebook(path).cells])
    for path in (*PACKAGE.glob("*.py"), *PACKAGE.glob("exercises/**/*.py")):
        files.append([fingerprint(path.read_text(encoding="utf-8"))])
    listed = (NOTEBOOKS / LIST).read_text("ascii").split() if (NOTEBOOKS / LIST).exists() else []
    return frozenset([*listed, *map(_of_file, files)])


def _of_file(cells: Iterable[str]) -> str:
    """From its cells' fingerprints, so that opening, running and saving it change nothing."""
    return fingerprint(" ".join(sorted(set(cells) - {fingerprint("")})))


def _given(lesson: str) -> set[str]:
    """The code that a lesson comes with, such as a function that is there to be improved."""
    return _texts(tuple(cell.source for cell in lesson_cells(lesson) if cell.cell_type == "code"))


@cache
def _texts(sources: tuple[str, ...]) -> set[str]:
    return {text for _, text in _definitions(sources)}


def _definitions(sources: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each exercise's name and code, without comments or spaces. The code may not be valid."""
    exercises = catalogue()
    for source in sources:
        code = _NOT_CODE.sub("", source).strip()
        for outer in re.split(r"^(?=[^\s)])", code, flags=re.M):
            owner = re.match(r"class +(\w+)", outer)
            for match in _DEFINITION.finditer(outer):
                name = (f"{owner[1]}." if owner else "") + (match[2] or match[3])
                if name in exercises:
                    yield name, "".join(match[0].split())
