"""Start a submission's process, talk to it against the clock, and leave nothing behind."""

import compileall
import os
import queue
import re
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import IO, Any

from sudoku import syllabus
from sudoku.classroom.isolation import wire
from sudoku.errors import SudokuError
from sudoku.files import DATA, PACKAGE

START_SECONDS = 60.0
# By the clock, for a process that waits and so never uses up its processor time.
SILENT_SECONDS, REQUEST_SECONDS = 60.0, 600.0
MAX_REPLY = 32_000_000  # bytes, for all the messages that answer one request
SCRATCH_SIZE = 64 << 20

_PROGRAM = """
import gc, sys
gc.disable()  # imports leave no garbage, and starting up is much of a submission's cost
sys.path[0] = sys.argv.pop()
from sudoku.classroom.isolation.runner import main
gc.freeze()
gc.enable()
main()
"""
_SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_KEPT_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "SYSTEMROOT")


class ProcessLost(Exception):
    """The process can no longer be used. `why` is "time", "clock" or "crash", as in `STOPS`."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(detail or why)
        self.why = why


@dataclass(frozen=True)
class Sandbox:
    """How submissions are run on this machine. `find_sandbox` makes one."""

    bubblewrap: tuple[str, ...] = ()  # its command line, where it works
    why_not: str = ""
    limits: tuple[str, ...] = ()
    exercise_files: tuple[str, ...] = ()
    remedy: str = ""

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
    exercise_files: tuple[Path, ...] = (), private: tuple[Path, ...] = (), bubblewrap: bool = True
) -> Sandbox:
    """The best protection that proves to work. The `private` paths are kept out of sight."""
    files = *(str(path.resolve()) for path in exercise_files), *syllabus.current().exercise_files
    return _best_sandbox(files, private, bubblewrap)


@cache
def _best_sandbox(files: tuple[str, ...], private: tuple[Path, ...], bubblewrap: bool) -> Sandbox:
    _compile_package()
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    why_not = "Bubblewrap is not installed" if sys.platform == "linux" else "Bubblewrap needs Linux"
    if not bubblewrap:
        why_not = "Bubblewrap was switched off"
    elif program:
        for command in _bubblewrap_commands(program, files, private):
            with suppress(SudokuError):
                working = _tried(Sandbox(command))
                break
        else:
            why_not, remedy = _why_it_fails(command)
            return _tried(Sandbox(why_not=why_not, remedy=remedy, exercise_files=files))
        # A teacher's file that fails inside is an error, and no reason to do without.
        return _tried(replace(working, exercise_files=files)) if files else working
    return _tried(Sandbox(why_not=why_not, exercise_files=files))


def _why_it_fails(command: Sequence[str]) -> tuple[str, str]:
    """Bubblewrap's own words, and what to do about them."""
    try:
        trial = [*command, sys.executable, "-c", ""]
        said = subprocess.run(trial, capture_output=True, timeout=START_SECONDS).stderr
        reason = said.decode(errors="replace").strip().rpartition("\n")[2][:300]
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = type(error).__name__
    remedy = (
        "On Ubuntu 24.04 and later, AppArmor blocks bubblewrap until its `bwrap-userns-restrict` "
        "profile is loaded. A container has to allow user namespaces. Protection, in "
        "docs/submissions.md, has the steps."
    )
    return f"Bubblewrap is installed but fails here ({reason or 'it gives no reason'})", remedy


def _compile_package() -> None:
    """Inside bubblewrap Python cannot save bytecode, and would compile anew for each student."""
    compileall.compile_dir(PACKAGE, quiet=2, optimize=0, rx=re.compile(r"[/\\]_course[/\\]"))


def _tried(sandbox: Sandbox) -> Sandbox:
    with closing(Process(sandbox)) as process:
        return replace(sandbox, limits=process.limits)


def _bubblewrap_commands(
    program: str, files: Sequence[str], private: Sequence[Path]
) -> Iterator[tuple[str, ...]]:
    """The strictest first. Old versions have no --size, and some containers allow no /proc."""
    python = {sys.prefix, sys.base_prefix, sys.exec_prefix, *_library_folders()}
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
    for path in (*data, *files):
        command += ["--ro-bind", path, path]
    command += ["--dev", "/dev", "--remount-ro", "/dev"]
    for proc in (["--proc", "/proc"], []):
        for size in (["--size", str(SCRATCH_SIZE)], []):
            scratch = [*size, "--tmpfs", "/scratch", "--chdir", "/scratch"]
            yield (*command, *proc, *scratch, "--remount-ro", "/")


def _library_folders() -> list[str]:
    user = site.getusersitepackages()
    return [user] if user in sys.path else []


def _environment(scratch: str) -> dict[str, str]:
    """None of the teacher's secrets, and the same order in a set of strings on every run."""
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch),
        **dict.fromkeys(("PYTHONUTF8", "OPENBLAS_NUM_THREADS", "MALLOC_ARENA_MAX"), "1"),
        "PYTHONPATH": os.pathsep.join(_library_folders()),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }


class Process:
    """One running copy of `runner`, in a scratch folder of its own."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._in_bubblewrap = bool(sandbox.bubblewrap)
        self._folder = tempfile.TemporaryDirectory(prefix="sudoku-", ignore_cleanup_errors=True)
        self._child = subprocess.Popen(
            [*sandbox.bubblewrap, sys.executable, "-c", _PROGRAM, str(PACKAGE.parent)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env=_environment("/scratch" if self._in_bubblewrap else self._folder.name),
            start_new_session=True,
        )
        self._number = 0
        self._closed = threading.Event()
        self._lines: deque[bytes] = deque()
        self._unfinished = b""
        # Threads do the waiting, because Windows cannot put a time limit on a pipe.
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._inbox: queue.Queue[bytes] = queue.Queue(maxsize=64)
        threading.Thread(target=self._write, args=[self._child.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._child.stdout], daemon=True).start()
        try:
            arguments = self._in_bubblewrap, list(sandbox.exercise_files)
            *_, (_, self.limits) = self.ask("start", arguments, START_SECONDS)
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
                raise ProcessLost("time" if not chunk and self._used_up_its_time() else "crash")
            *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
            self._lines += lines
        return self._lines.popleft()

    def _used_up_its_time(self) -> bool:
        if sys.platform != "win32":
            with suppress(subprocess.TimeoutExpired):  # bubblewrap reports a signal as a shell does
                return self._child.wait(2) in (-signal.SIGPROF, 128 + signal.SIGPROF)
        return False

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
        self._closed.set()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        if sys.platform == "linux" and not self._in_bubblewrap:
            _end_strays(os.path.realpath(self._folder.name))
        self._outbox.put(b"")
        with suppress(queue.Empty):
            while True:  # so that the reader is not left waiting for room
                self._inbox.get_nowait()
        with suppress(OSError, RecursionError):
            self._folder.cleanup()


def _end_strays(scratch: str) -> None:
    """A child that has left the process group still has the scratch folder as its own."""
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if Path(os.readlink(entry / "cwd")).is_relative_to(scratch):
                os.kill(int(entry.name), 9)
