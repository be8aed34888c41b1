"""What Canvas, Moodle, Blackboard and Brightspace say in the names of the files that they send."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from pathlib import Path, PurePosixPath

from sudoku.classroom.intake.uploads import File
from sudoku.course import Course
from sudoku.course.notebook import Unreadable
from sudoku.files import shipped_lessons

_CANVAS = re.compile(
    r"(?:(?P<name>[^\s.]*?)_)??(?P<late>LATE_|late_)?(?P<id>anon_[^\W_]{5}|[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)"
)
_QUIZ = re.compile(
    r"(?P<name>.*?)_?(?P<id>[1-9]\d*)_question_(?P<question>\d+)_(?P<upload>\d+)_(?P<file>.+)"
)
_MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<name>.+?)_[^\W\d_]+_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|(?P<receipt>\.txt))?"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>((?! - ).)*\d{4}.*?)( - (?P<file>.+))?"
)
_ABOUT_WORK = (
    "my|new|old|final|first|second|draft|copy|backup|bak|untitled|scratch|"
    "test|try|attempt|version|v|fixed|done|latest|late|home|work|hw|lab|ps|lesson|week|exercise|"
    "task|part|project|course|notebook|src|code|main|master|solution|answer|submission|helper|"
    "util|tool|lib|function|func|common|of|py|set"
)
_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y %m %d")


@dataclass(frozen=True, slots=True)
class Person:
    """Whose work it is: a student or a group. `id` is what `system` knows them by."""

    name: str
    system: str = ""  # "Canvas", "Moodle", "Blackboard", "Brightspace" or ""
    id: str = ""
    late: bool = False


def owners(
    course: Course, files: Sequence[File], canvas_ids: Collection[str] = ()
) -> list[tuple[Person, File] | None]:
    """For each file, its owner and the file as they named it, or None where no system says."""
    found = [_first_match(file) for file in files]
    matches = [pair[1] for pair in found if pair]
    canvas = [match for match in matches if match.re is _CANVAS]
    folders = {file.path.parent for file, pair in zip(files, found, strict=True) if pair}
    pairs = zip(files, found, strict=True)
    others = sum(not pair and file.path.parent in folders for file, pair in pairs)
    is_listed = any(match["id"] in canvas_ids for match in canvas)
    is_canvas = _is_canvas(course, canvas, is_listed) and (is_listed or len(canvas) > others)
    title = _shared_start([match["name"] for match in matches if match.re is _BLACKBOARD])
    known = [
        _owner(file, *pair, title) if pair and (is_canvas or pair[1].re is not _CANVAS) else None
        for file, pair in zip(files, found, strict=True)
    ]
    named = {p: _on_receipt(p, file, title) for p, file in filter(None, known) if file.is_receipt}
    return [(named.get(pair[0], pair[0]), pair[1]) if pair else None for pair in known]


def _shared_start(names: Sequence[str]) -> str:
    """The whole words, short of the last, with which every name begins."""
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    return "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))


def _first_match(file: File) -> tuple[int, re.Match[str]] | None:
    """The outermost name that a system gave, since the student chose those inside it."""
    for depth, part in enumerate(file.path.parts):
        fits = [p.fullmatch(part) for p in (_MOODLE, _BLACKBOARD, _BRIGHTSPACE, _QUIZ, _CANVAS)]
        if fits[-1] and depth < len(file.path.parts) - 1 and not re.match(r"\D", part):
            fits.pop()  # a folder named after a date
        if any(fits):
            return depth, min(filter(None, fits), key=lambda match: len(match["name"] or ""))
    return None


def _is_canvas(course: Course, matches: Sequence[re.Match[str]], is_listed: bool) -> bool:
    """Unlike hw_2_1_ada and CS_101_2023_ada, Canvas numbers each upload and each name once."""
    parts = {match[0]: match for match in matches if match["upload"]}.values()
    people = {(match["name"], match["id"]) for match in parts}
    names = {name or number for name, number in people if name or number.startswith("anon")}
    titles = {PurePosixPath(true_name(match["file"])) for match in parts}
    signed = [title.suffix for title in titles if personal_words(course, title.stem)]
    is_one_prefix = len(names) < 2 and len(set(signed)) < len(signed)
    return not parts or (
        2 * len({match["upload"] for match in parts}) > len(parts)
        and 2 * len({number for _, number in people}) > len(people)
        and (is_listed or not is_one_prefix)
    )


def _owner(file: File, depth: int, match: re.Match[str], title: str) -> tuple[Person, File]:
    said = defaultdict(str, match.groupdict(""))
    name, number, time = said["name"], said["id"], read_time(said["time"])
    system = {_MOODLE: "Moodle", _BLACKBOARD: "Blackboard", _BRIGHTSPACE: "Brightspace"}
    if match.re is _BLACKBOARD:
        name = number = name.removeprefix(f"{title}_")
    person = Person(name or number, system.get(match.re, "Canvas"), number, bool(said["late"]))
    order = int(f"{time:%Y%m%d%H%M%S}" if time else said["upload"] or 0)
    own = "/".join(filter(None, [said["file"], *file.path.parts[depth + 1 :]])) or file.name
    receipt = bool(said["receipt"])
    return person, replace(
        file, name=own, order=order, time=time, late=person.late, is_receipt=receipt
    )


def _on_receipt(person: Person, receipt: File, title: str) -> Person:
    """Blackboard's receipt starts "Name: Ada One (ada)", which tells where the title ends."""
    with suppress(Unreadable):
        line = receipt.read()[:300].decode("utf-8", "replace")
        match = re.match(r".{1,20}?: *.+ \((.+)\)", line)
        if match and match[0].isprintable() and f"{title}_{person.id}".endswith(f"_{match[1]}"):
            return replace(person, name=match[1], id=match[1])
    return person


def is_canvas_attachment(name: str) -> bool:
    """True for a file that Canvas takes feedback on, which a quiz's and a text entry's are not."""
    match = _CANVAS.fullmatch(name)
    return bool(match and match["upload"] and not _QUIZ.fullmatch(name))


def moodle_folder(path: str) -> str:
    """The name under which Moodle sent a file, which is how it knows whose the feedback is."""
    match = next(filter(None, map(_MOODLE.fullmatch, path.split("/"))))
    return match.string[: match.start("file")]


def read_time(text: str) -> datetime | None:
    """A hand-in's time, in the system's own zone. A date in another language gives None."""
    text = re.sub(r"^[A-Za-z]+day,", "", text)
    text = re.sub(r"\b(\d{1,2})(\d\d)(?=\s*([AP]M)?$)", r"\1 \2", text)
    text = " ".join(re.findall(r"\w+", text))
    for date in _DATES if text else ():
        for clock in ("%I %M %p", "%H %M", "%H %M %S"):
            with suppress(ValueError):
                return datetime.strptime(text, f"{date} {clock}")
    return None


def personal_words(course: Course, title: str) -> set[str]:
    """What may name a person: `ada` in `hw2_ada`, and nothing in `02_sets-Copy1` or `mytools`."""
    words = re.findall(r"[^\W\d_]+|(?<!\d)\d{5,10}(?!\d)", title.lower())
    return {word for word in words if _about_work(course).sub("", word)}


@lru_cache(maxsize=8)
def _about_work(course: Course) -> re.Pattern[str]:
    """Words that name no person. The titles of lessons are among them, even of those left out."""
    paths = [*shipped_lessons(), *map(Path, course.syllabus.notebooks.values())]
    titles = re.findall("[a-z]{3,}", " ".join(path.stem for path in paths))
    return re.compile(f"(?:{'|'.join([*titles, _ABOUT_WORK])})s?")


def without_added_suffix(name: str) -> str:
    """A browser or Windows may save a.ipynb as a.ipynb.json or a.ipynb.txt."""
    return re.sub(r"(?i)(\.ipynb|\.py)\.(json|txt)$", r"\1", name)


def true_name(name: str) -> str:
    """Without what Canvas, a browser or Windows added: helpers-1.py and helpers (1).py."""
    name = without_added_suffix(name)
    return re.sub(r"(-\d{1,2}| ?\(\d{1,2}\))+(?=\.\w+$)", "", name)
