"""Start a process that runs `runner`, afresh or as a fork, and end it with all that it started."""

import atexit
import os
import shutil
import signal
import site
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from sudoku.classroom.isolation.forking import OUT_OF_TIME, end_strays
from sudoku.files import PACKAGE

END_SECONDS = 20.0

_PROGRAM = """
import gc, sys
gc.disable()  # imports leave no garbage
_, sys.path[0], forks = sys.argv
del sys.argv[1:]
from sudoku.classroom.isolation.runner import main
main(bool(forks))
"""
_KEPT_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "SYSTEMROOT")


def library_folders() -> list[str]:
    user = site.getusersitepackages()
    return [user] if user in sys.path else []


def _environment(scratch: str) -> dict[str, str]:
    """None of the teacher's secrets, and the same order in a set of strings on every run."""
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch),
        **dict.fromkeys(("PYTHONUTF8", "OPENBLAS_NUM_THREADS", "MALLOC_ARENA_MAX"), "1"),
        "PYTHONPATH": os.pathsep.join(library_folders()),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }


class Python:
    """A new Python in a scratch folder of its own, under a `bubblewrap` command or as a `user`."""

    def __init__(
        self, bubblewrap: Sequence[str], user: int | None, pipes: Sequence[int], forks: bool = False
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="sudoku-", ignore_cleanup_errors=True)
        if user:
            shutil.chown(self._folder.name, user, user)
        # As process 1, it takes no signal from a submission.
        command = [*bubblewrap, "--as-pid-1"] if bubblewrap and forks else bubblewrap
        self._child = subprocess.Popen(
            [*command, sys.executable, "-c", _PROGRAM, str(PACKAGE.parent), "yes" if forks else ""],
            stdin=pipes[0],
            stdout=pipes[1],
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env=_environment("/scratch" if bubblewrap else self._folder.name),
            start_new_session=True,
            user=user,
            group=user,
            extra_groups=[] if user else None,
        )

    def end(self, is_ending: bool = False) -> bool:
        """True if it had used up its processor time."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(2 if is_ending else 0)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        status = self._child.wait()
        end_strays(os.path.realpath(self._folder.name))
        with suppress(OSError, RecursionError):
            self._folder.cleanup()
        # Bubblewrap reports a signal as a shell does.
        return sys.platform != "win32" and status in (-signal.SIGPROF, 128 + signal.SIGPROF)


class _Parent:
    """A Python that runs `fork_on_request`, and the socket on which it is asked."""

    def __init__(self, bubblewrap: Sequence[str], user: int | None) -> None:
        self.control, theirs = socket.socketpair()
        self.control.settimeout(END_SECONDS)
        with theirs:
            pipes = theirs.fileno(), subprocess.DEVNULL
            self._python = Python(bubblewrap, user, pipes, forks=True)

    def end(self) -> None:
        self.control.close()
        self._python.end()


_idle = defaultdict[object, list[_Parent]](list)


class Fork:
    """A copy of a Python that has loaded IPython and the course, which is much quicker to start."""

    def __init__(self, bubblewrap: Sequence[str], user: int | None, pipes: Sequence[int]) -> None:
        self._idle = _idle[tuple(bubblewrap), user]
        while True:
            is_new = not self._idle
            self._parent = _Parent(bubblewrap, user) if is_new else self._idle.pop()
            try:
                socket.send_fds(self._parent.control, [b"+"], pipes)
                return
            except OSError:
                self._parent.end()
                if is_new:
                    raise

    def end(self, is_ending: bool = False) -> bool:
        """True if it had used up its processor time."""
        reply = b""
        try:
            with suppress(OSError):
                self._parent.control.send(b"-")
                reply = self._parent.control.recv(1)
        finally:
            if reply:
                self._idle.append(self._parent)
            else:
                self._parent.end()
        return reply == OUT_OF_TIME


@atexit.register
def _end_idle() -> None:
    for parents in _idle.values():
        for parent in parents:
            parent.end()
