"""The files in a folder or a zip, within limits. A zip is read and never unpacked."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath

from sudoku.classroom.intake.submission import MAX_FILE, TOO_LARGE, OverLimit
from sudoku.course.notebook import Unreadable
from sudoku.errors import SudokuError

MAX_FILES = 20_000
MAX_TOTAL = 4_000_000_000  # bytes, unpacked
RESULTS_MARK = ".sudoku-grades"  # lies in a folder of results, and lists them
RESULTS = re.compile(
    r"(.*/)??(class\.html|(grades|gradebook(-all)?|files|roll)\.csv|code/[^/]*\.py|starter\.py|"
    r"(students|written)/[^/]*\.html|feedback-(canvas|moodle)(-all)?\.zip)"
)
_HIDDEN = "hidden, or made by a program"
_CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|site-packages|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb"
)


@dataclass(frozen=True, slots=True)
class File:
    """A handed-in file. `read` raises `Unreadable`."""

    path: PurePosixPath  # in the input, under the name that it was downloaded with
    name: str  # the path within the student's hand-in, as they named it
    read: Callable[[], bytes]
    size: int
    age: float  # larger for a file that was saved later, which a download often resets
    skip: str = ""  # why it is nobody's work
    order: int = 0  # larger for a later hand-in, where the system says
    time: datetime | None = None  # of the hand-in, where the system says
    late: bool = False
    is_receipt: bool = False


@contextmanager
def open_files(path: Path, leave_out: Sequence[Path] = ()) -> Iterator[list[File]]:
    """Every file in a folder or a zip. They can be read until the block ends."""
    with ExitStack() as stack:
        if not path.exists():
            raise SudokuError(f"There is no file or folder named {path}.")
        if path.is_dir():
            found = _folder_files(path.resolve(), {p.resolve() for p in leave_out})
        else:
            try:
                found = zip_files(stack.enter_context(zipfile.ZipFile(path)))
            except (zipfile.BadZipFile, NotImplementedError, ValueError):
                raise SudokuError(f"{path} is not a whole zip file. Download it again.") from None
        try:
            files = list_files(found)
        except Unreadable as error:
            raise SudokuError(f"{path}: {error} Grade it in parts.") from None
        yield files


def list_files(found: Iterator[File]) -> list[File]:
    """Within the limits, and with `skip` set on the results of an earlier run."""
    files, total = [], 0
    for file in found:
        files.append(file)
        total += file.size if file.size <= MAX_FILE else 0  # a larger file is never read
        if len(files) > MAX_FILES or total > MAX_TOTAL:
            limit = f"{MAX_FILES:,} files and {MAX_TOTAL // 10**9} GB"
            raise Unreadable(f"It is over the limit of {limit}.")
    marked = {f.name.removesuffix(RESULTS_MARK) for f in files if f.path.name == RESULTS_MARK}
    for i, file in enumerate(files):
        if (match := RESULTS.fullmatch(file.name)) and (match[1] or "") in marked:
            files[i] = replace(file, skip="results of an earlier run")
    return files


def _file(path: str, read: Callable[[], bytes], size: int, age: float, skip: str = "") -> File:
    text = unicodedata.normalize("NFC", path.encode("utf-8", "replace").decode("utf-8"))
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)  # a name must not drive the terminal
    short = PurePosixPath(*(part[-255:] for part in text.split("/")[:30]))
    return File(short, str(short), read, size, age, skip)


def disk_file(name: str, path: Path, skip: str = "") -> File:
    status = path.lstat()
    return _file(name, partial(_read_path, str(path)), status.st_size, status.st_mtime, skip)


def _folder_files(root: Path, leave_out: set[Path]) -> Iterator[File]:
    for folder, folders, names in os.walk(root):
        # A folder that will not be entered is listed as a file, so that it is accounted for.
        shut = [n for n in folders if _CLUTTER.fullmatch(n) or not _can_enter(Path(folder, n))]
        folders[:] = sorted(set(folders) - set(shut))
        for path in (Path(folder, name) for name in sorted(names + shut)):
            skip = "given as an option" if path in leave_out else ""
            skip = _HIDDEN if _CLUTTER.fullmatch(path.name) else skip
            yield disk_file(path.relative_to(root).as_posix(), path, skip)


def _can_enter(folder: Path) -> bool:
    return not folder.is_symlink() and os.access(folder, os.R_OK | os.X_OK)


def _read_path(name: str | Path) -> bytes:
    path = Path(name)
    if path.is_symlink() or not path.is_file():
        raise Unreadable("This is a link, a device or a locked folder, and is not followed.")
    try:
        if path.stat().st_size > MAX_FILE:
            raise OverLimit(TOO_LARGE)
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"The file cannot be read: {error.strerror}.") from None


def zip_files(archive: zipfile.ZipFile) -> Iterator[File]:
    hidden = set()
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        parts = [part for part in re.split(r"[/\\]", name) if part.strip(".")]
        end = next((i + 1 for i, part in enumerate(parts) if _CLUTTER.fullmatch(part)), None)
        path = "/".join(parts[:end])  # a hidden folder is listed once
        if parts and not name.endswith(("/", "\\")) and path not in hidden:
            age = int("".join(f"{number:02}" for number in info.date_time))
            read = partial(_read_member, archive, info)
            yield _file(path, read, info.file_size, age, _HIDDEN if end else "")
            if end:
                hidden.add(path)


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.file_size > MAX_FILE:
        raise OverLimit(TOO_LARGE)
    # The other methods cannot be stopped at a size, so a few bytes could fill the memory.
    if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("The zip has a password or unusual compression. Unpack it first.")
    try:
        with archive.open(info) as member:
            return member.read(MAX_FILE + 1)
    except Exception:  # zipfile, zlib and struct each have errors of their own
        raise Unreadable("The file is damaged inside the zip. Download it again.") from None
