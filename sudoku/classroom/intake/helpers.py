"""The files that a notebook imports, runs or reads, among those that came with it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from sudoku.classroom.flags import Flag
from sudoku.classroom.intake.shipped import read_answers
from sudoku.classroom.intake.submission import MAX_CODE, Work
from sudoku.classroom.intake.systems import personal_words, true_name
from sudoku.classroom.intake.uploads import File, disk_file
from sudoku.notebook import Unreadable

MAX_NEAR = 2_000  # files looked at beside one that is given by its path
MAX_DATA = 2_000_000  # bytes


def near(path: Path) -> list[File]:
    """A file, and those that it could use: beside it, or one folder down."""
    found = chain(*map(path.parent.glob, ("*.py", "[!.]*/*.py", "*.*", "[!.]*/*.*")))
    others = (
        other
        for other in dict.fromkeys(islice(found, MAX_NEAR))
        if other != path and other.is_file()
    )
    return [
        disk_file(path.name, path.resolve()),
        *(disk_file(other.relative_to(path.parent).as_posix(), other) for other in others),
    ]


@dataclass
class Helpers:
    modules: dict[str, str] = field(default_factory=dict)  # as in `Work.modules`
    data: dict[str, bytes] = field(default_factory=dict)  # as in `Work.files`
    files: list[File] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)


def helpers_of(main: File, work: Work, files: Sequence[File], are_theirs: bool = True) -> Helpers:
    """Unless the files `are_theirs`, one with answers under someone else's name is refused."""
    found, words = Helpers(), _named_in(work)
    home = PurePosixPath(main.name).parent
    waiting = [f for f in files if true_name(f.name).endswith(".py") and f.path != main.path]
    waiting.sort(key=lambda f: (f.order, PurePosixPath(f.name).parent == home, f.age), reverse=True)
    while file := next((f for f in waiting if _module(f, home, words)), None):
        waiting.remove(file)
        name = _module(file, home, words)
        if name in found.modules:
            continue
        read = read_answers(file)
        theirs, mine = personal_words(name), personal_words(PurePosixPath(main.name).stem)
        problem = "" if file.size == 0 else read.problem
        if not are_theirs and read.answers and theirs and mine and not theirs & mine:
            problem = "It has answers of its own, so it may be another student's."
        elif sum(map(len, found.modules.values())) > MAX_CODE:
            problem = f"The helpers are over the limit of {MAX_CODE:,} characters."
        if problem:
            step = "If it is their own, put the two files in a folder named after the student."
            found.flags.append(Flag(f"The helper {file.path} was not used. {problem}", step, True))
            continue
        found.modules[name] = read.work.cells[0].source if read.work else ""
        found.files.append(file)
        words |= _named_in(read.work) if read.work else set()
    code = "\n".join([*(source for _, source in work.code), *found.modules.values()])
    quoted = set(re.findall(r"""(?<![\w -])[\w -]{1,99}\.(?!py|ipynb)\w+(?=["'])""", code))
    for file in sorted(files, key=lambda file: file.order):
        path = PurePosixPath(true_name(file.name))
        path = path.with_name(own) if (own := PurePosixPath(file.name).name) in quoted else path
        room = MAX_DATA - sum(map(len, found.data.values()))
        if path.name in quoted and path.is_relative_to(home) and file.size <= room:
            with suppress(Unreadable):
                found.data[str(path.relative_to(home))] = file.read()
                found.files.append(file)
    return found


def _named_in(work: Work) -> set[str]:
    loads = (
        r"^[ \t]*(?:from +\S+|import .*|[%!](?:run|load|a?import).*)|.*(?:\.py\b|import_module).*"
    )
    lines = (line for _, source in work.code for line in source.splitlines() if len(line) < 300)
    text = " ".join(match[0] for line in lines if (match := re.match(loads, line)))
    return set(re.findall(r"\w+", text)) - {"sudoku", "from", "import"}


def _module(file: File, home: PurePosixPath, words: set[str]) -> str:
    """The name that the code knows this file by, or "" if it does not name it."""
    path = PurePosixPath(true_name(file.name)).with_suffix("")
    inside = path.relative_to(home).parts if path.is_relative_to(home) else path.parts
    if not path.name.isidentifier() or len(path.name) > 99 or "sudoku" in inside:
        return ""
    if len(inside) > 1 and inside[0] in words and all(map(str.isidentifier, inside)):
        return "/".join(inside)
    return path.name if path.name in words else ""
