"""The running package as files, for machines that have neither it nor a copy of the project."""

import base64
import hashlib
import io
import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from sudoku.classroom.intake import shipped
from sudoku.course.staging import write_files
from sudoku.errors import SudokuError
from sudoku.files import PACKAGE, START, Files, data_paths

if TYPE_CHECKING:
    from importlib.metadata import Distribution

# An editor's checkpoints and spare copies of the model answers do not fit this.
_OURS = re.compile(r"(\w+/)*\w+\.(py|typed|json|js|css|html|md)")


def data_files() -> Files:
    return {name: path.read_bytes() for name, path in data_paths().items()}


def package_files(lessons: Files) -> Files:
    """The `sudoku` folder, carrying these notebooks and no others."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE)
        if _OURS.fullmatch(inside.as_posix()) and inside.parts[0] != "_course":
            files[f"sudoku/{inside.as_posix()}"] = path.read_bytes()
    lessons = lessons | {shipped.LIST: " ".join(sorted(shipped.our_files())).encode()}
    course = data_files() | {f"notebooks/{name}": text for name, text in lessons.items()}
    course[START.name] = START.read_bytes()
    return files | {f"sudoku/_course/{name}": content for name, content in course.items()}


def zipped(files: Files, executable: Collection[str] = ()) -> bytes:
    """A zip that is the same, byte for byte, for the same files."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts even if this is Windows
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def installed() -> "Distribution":
    from importlib import metadata  # slow to import, and every command loads this module

    try:
        return metadata.distribution("sudoku-course")
    except metadata.PackageNotFoundError:
        raise SudokuError("Install the course first: pip install -r requirements.txt") from None


def wheel(package: Files, version: str = "") -> tuple[str, bytes]:
    """A wheel's name and content. An installed package has no source tree to build one from.

    By default its version ends in a digest of the files, since pip keeps a version that it has.
    """
    found = installed()
    digest = int(hashlib.sha256(zipped(package)).hexdigest()[:7], 16)
    version = version or f"{found.version.partition('.post')[0]}.post{digest}"
    stem, described = f"sudoku_course-{version}", found.read_text("METADATA") or ""
    info = {
        "METADATA": re.sub(r"(?m)^Version: .*", f"Version: {version}", described, count=1),
        "entry_points.txt": found.read_text("entry_points.txt") or "",
        "licenses/LICENSE": found.read_text("licenses/LICENSE") or "",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: sudoku\n"
        "Root-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files = package | {f"{stem}.dist-info/{n}": t.encode() for n, t in info.items()}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def write_new(folder: Path, files: Files) -> None:
    """Write the files, or none of them if that would replace somebody's work."""
    if folder.exists() and not folder.is_dir():
        raise SudokuError(f"{folder} is a file. Name a folder.")
    for name, content in files.items():
        path = folder / name
        if path.exists() and (path.is_dir() or path.read_bytes() != content):
            raise SudokuError(
                f"{path} already exists and is different, so nothing was written. "
                "Move it away, or choose another place."
            )
    write_files(folder, {n: data for n, data in files.items() if not (folder / n).exists()})
