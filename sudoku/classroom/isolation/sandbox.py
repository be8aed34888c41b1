"""Start a submission's process, talk to it against the clock, and leave nothing behind."""

import compileall
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import IO, Any

from sudoku.classroom.isolation import wire
from sudoku.classroom.isolation.launch import Fork, Python, library_folders
from sudoku.errors import SudokuError
from sudoku.files import DATA, PACKAGE

START_SECONDS = 60.0
# By the clock, for a process that waits and so never uses up its processor time.
SILENT_SECONDS, REQUEST_SECONDS = 60.0, 600.0
MAX_REPLY = 32_000_000  # bytes, for all the messages that answer one request
SCRATCH_SIZE = 64 << 20

_SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_REMEDY = (
    "On Ubuntu 24.04 and later, AppArmor blocks bubblewrap until its `bwrap-userns-restrict` "
    "profile is loaded. A container has to allow user namespaces. Protection, in "
    "docs/submissions.md, has the steps."
)


class ProcessLost(Exception):
    """The process can no longer be used. `why` is "time", "clock" or "crash", as in `STOPS`."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(detail or why)
        self.why = why


@dataclass(frozen=True)
class Sandbox:
    """How submissions are run on this machine. `find_sandbox` makes one."""

    bubblewrap: tuple[str, ...] = ()  # the start of its command line, where it works
    why_not: str = ""
    limits: tuple[str, ...] = ()
    remedy: str = ""
    user: int | None = None  # who runs the code where there is no bubblewrap, if not this user
    forks: bool = sys.platform == "linux"  # macOS cannot fork safely, and Windows not at all

    @property
    def protection(self) -> str:
        """What is in force, for the teacher."""
        *others, last = "time", "output", *self.limits
        limits = f"a separate process with limits on {', '.join(others)} and {last}"
        if self.bubblewrap:
            return (
                "bubblewrap (no network, no writing outside a scratch folder, no sight of your "
                f"files or of other submissions), and {limits}."
            )
        return (
            f"only {limits}. {self.why_not}, so a submission can use the network, and read and "
            f"write whatever you can. {self.remedy}"
        ).strip()


def find_sandbox(
    exercise_files: Sequence[str] = (),
    private: tuple[Path, ...] = (),
    bubblewrap: bool = True,
    user: int | None = None,
) -> Sandbox:
    """The best protection that proves to work. The `private` paths are kept out of sight.

    A file of exercises that fails inside it is an error, and no reason to use less protection.
    Root may give the number of another `user`, to run the submissions as.
    """
    sandbox = _best_sandbox(private, bubblewrap, user)
    return _tried(sandbox, exercise_files) if exercise_files else sandbox


@cache
def _best_sandbox(private: tuple[Path, ...], bubblewrap: bool, user: int | None) -> Sandbox:
    # Inside bubblewrap Python cannot save bytecode, and would compile anew for each student.
    compileall.compile_dir(PACKAGE, quiet=2, optimize=0, rx=re.compile(r"[/\\]_course[/\\]"))
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    why_not = "Bubblewrap is not installed" if sys.platform == "linux" else "Bubblewrap needs Linux"
    remedy = ""
    if not bubblewrap:
        why_not = "Bubblewrap was switched off"
    elif program:
        as_user = ("--unshare-user", "--uid", str(user), "--gid", str(user)) if user else ()
        for command in _bubblewrap_commands(program, private):
            with suppress(SudokuError):
                return _tried(Sandbox((*command, *as_user)))
        why_not, remedy = _why_it_fails(command), _REMEDY
    return _tried(Sandbox(why_not=why_not, remedy=remedy, user=user))


def _tried(sandbox: Sandbox, exercise_files: Sequence[str] = ()) -> Sandbox:
    with closing(Process(replace(sandbox, forks=False), exercise_files)) as process:
        return replace(sandbox, limits=process.limits)


def _why_it_fails(command: Sequence[str]) -> str:
    """In bubblewrap's own words."""
    try:
        trial = [*command, sys.executable, "-c", ""]
        said = subprocess.run(trial, capture_output=True, timeout=START_SECONDS).stderr
        reason = said.decode(errors="replace").strip().rpartition("\n")[2][:300]
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = type(error).__name__
    return f"Bubblewrap is installed but fails here ({reason or 'it gives no reason'})"


def _bubblewrap_commands(program: str, private: Sequence[Path]) -> Iterator[tuple[str, ...]]:
    """The strictest first. Old versions have no --size, and some containers allow no /proc."""
    python = {sys.prefix, sys.base_prefix, sys.exec_prefix, *library_folders()}
    python.add(os.path.realpath(sys.base_prefix))
    data = [str(path) for path in DATA.glob("*") if path.name != "class"]
    visible = [*_SYSTEM, *sorted(python - {"/"}), str(PACKAGE)]
    command = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    for path in visible:
        command += ["--ro-bind-try", path, path]
    for secret in (path.resolve() for path in private if path.exists()):
        for shown in visible:  # as when a class's folder is inside a virtual environment's
            real = Path(shown).resolve()
            if real in secret.parents:
                inside = str(Path(shown, secret.relative_to(real)))
                folder = ["--tmpfs", inside, "--remount-ro", inside]
                command += folder if secret.is_dir() else ["--ro-bind", os.devnull, inside]
    link = Path(sys.executable)
    while link.is_symlink():  # the way to the real Python may lead through other folders
        if not any(link.is_relative_to(path) for path in visible):
            command += ["--symlink", os.readlink(link), str(link)]
        link = Path(os.path.normpath(link.parent / os.readlink(link)))
    for path in data:
        command += ["--ro-bind", path, path]
    command += ["--dev", "/dev", "--remount-ro", "/dev"]
    for proc in (["--proc", "/proc"], []):
        for size in (["--size", str(SCRATCH_SIZE)], []):
            scratch = [*size, "--tmpfs", "/scratch", "--chdir", "/scratch"]
            yield (*command, *proc, *scratch)


class Process:
    """One running copy of `runner`, in a scratch folder of its own."""

    def __init__(self, sandbox: Sandbox, exercise_files: Sequence[str] = ()) -> None:
        files = [os.path.realpath(path) for path in exercise_files]
        binds = (word for path in files for word in ("--ro-bind", path, path))
        command = (*sandbox.bubblewrap, *binds, "--remount-ro", "/") if sandbox.bubblewrap else ()
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        pipes = open(requests, "wb", buffering=0), open(replies, "rb", buffering=0)
        try:
            start = Fork if sandbox.forks else Python
            self._child = start(command, sandbox.user, (their_input, their_output))
        finally:
            os.close(their_input)
            os.close(their_output)
        self._number = 0
        self._closed = threading.Event()
        self._lines: deque[bytes] = deque()
        self._unfinished = b""
        # Threads do the waiting, because Windows cannot put a time limit on a pipe.
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._inbox: queue.Queue[bytes] = queue.Queue(maxsize=64)
        threading.Thread(target=self._write, args=pipes[:1], daemon=True).start()
        threading.Thread(target=self._read, args=pipes[1:], daemon=True).start()
        try:
            *_, (_, self.limits) = self.ask("start", (bool(command), files), START_SECONDS)
        except BaseException as error:
            self.close()
            if isinstance(error, ProcessLost):
                raise SudokuError(f"A process for marking would not start: {error}") from None
            raise

    def ask(
        self, request: str, arguments: tuple[Any, ...], seconds: float
    ) -> Iterator[tuple[str, Any]]:
        """Each (kind, content) up to "done". Each may take `seconds` of processor time."""
        self._number += 1
        self._outbox.put(wire.encode((self._number, request, arguments, seconds)))
        deadline, size, kind = time.monotonic() + REQUEST_SECONDS, 0, ""
        while kind != "done":
            line = self._next_line(min(deadline, time.monotonic() + SILENT_SECONDS))
            size += len(line)
            try:
                number, kind, content = wire.expect(wire.decode(line), int, str, object)
            except wire.Malformed:
                raise ProcessLost("crash") from None
            if kind == "error" or number != self._number or size > MAX_REPLY:
                raise ProcessLost("crash", content if type(content) is str else "")
            yield kind, content

    def _next_line(self, deadline: float) -> bytes:
        while not self._lines:
            try:
                if time.monotonic() > deadline:
                    raise queue.Empty
                chunk = self._inbox.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise ProcessLost("clock") from None
            if not chunk or len(self._unfinished) > wire.MAX_MESSAGE:
                raise ProcessLost("time" if self._end(is_ending=not chunk) else "crash")
            *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
            self._lines += lines
        return self._lines.popleft()

    def _end(self, is_ending: bool = False) -> bool:
        """True if it had used up its processor time."""
        was_open = not self._closed.is_set()
        self._closed.set()
        return was_open and self._child.end(is_ending)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outbox.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while not self._closed.is_set() and (chunk := pipe.read(1 << 16)):
                self._inbox.put(chunk)
                if len(chunk) < 4096 and b'"done"' not in chunk:
                    self._closed.wait(0.003)  # waking for every outcome costs more than the outcome
        self._inbox.put(b"")

    def close(self) -> None:
        """End the process and all that it started, and remove its folder."""
        self._end()
        self._outbox.put(b"")
        with suppress(queue.Empty):
            while True:  # so that the reader is not left waiting for room
                self._inbox.get_nowait()
