"""Write several files so that all of them change, or none does."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from sudoku.errors import SudokuError


@dataclass(frozen=True)
class Stage:
    """Write the new files under `path`. `remove` names files of the folder that are to go."""

    path: Path
    remove: list[str] = field(default_factory=list)


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    """The stage's files move into `folder` when the block ends, unless anything has failed."""
    hidden = folder / f".unfinished-{secrets.token_hex(4)}"  # mkdtemp's would be owner-only
    stage = Stage(hidden / "new")
    try:
        with ExitStack() as undo:
            _make_folder(hidden / "old", undo)
            stage.path.mkdir()
            undo.callback(shutil.rmtree, stage.path, ignore_errors=True)
            yield stage
            _move_in(stage, folder, hidden / "old", undo)
            undo.pop_all()
    except OSError as error:
        if hidden.exists():
            raise SudokuError(f"{error}. Your earlier files are in {hidden / 'old'}.") from None
        named = (Path(name) for name in (error.filename, error.filename2) if isinstance(name, str))
        where = next((path for path in named if hidden not in (path, *path.parents)), folder)
        is_shut = isinstance(error, PermissionError)
        advice = " If it is open in another program, close it and try again." if is_shut else ""
        raise SudokuError(f"{where}: {error.strerror}. Nothing was changed.{advice}") from None
    shutil.rmtree(hidden, ignore_errors=True)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Each name is a path inside the folder."""
    with staged(folder) as stage:
        for name, content in files.items():
            (stage.path / name).parent.mkdir(parents=True, exist_ok=True)
            (stage.path / name).write_bytes(content)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns at writing `path`. Making a folder is atomic, even on a shared drive."""
    lock = path.with_name(f".{path.name}.lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    for _ in range(100):
        with suppress(FileExistsError):
            lock.mkdir()
            break
        time.sleep(0.05)
    else:
        raise SudokuError(
            f"Someone else is writing {path}. Try again. If nobody is, delete {lock}."
        )
    try:
        yield
    finally:
        lock.rmdir()


def _move_in(stage: Stage, folder: Path, old: Path, undo: ExitStack) -> None:
    new = sorted(str(p.relative_to(stage.path)) for p in stage.path.rglob("*") if p.is_file())
    for number, name in enumerate([*stage.remove, *new]):
        source, target = stage.path / name, folder / name
        _make_folder(target.parent, undo)
        if target.exists():
            target.open("r+b").close()  # fails for a folder, or a file that is read-only or in use
            with suppress(OSError):
                shutil.copymode(target, source)
            _move(target, old / f"{number}-{target.name}", undo)
        if source.exists():
            _move(source, target, undo)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    os.replace(source, target)
    undo.callback(os.rename, target, source)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.exists():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
