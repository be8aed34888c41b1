"""The process behind `launch.Fork`. It loads IPython once, and forks for each submission.

It runs no submission itself. After each, it ends the copy's processes and empties the folder.
"""

import os
import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

OUT_OF_TIME, ENDED = b"t", b"e"
_SET_DUMPABLE = 4


def fork_on_request() -> None:
    """Return in each copy, with the pipes that were sent as its standard input and output."""
    if sys.platform != "linux":
        raise OSError("Only Linux forks safely.")
    import ctypes
    import resource

    def settings() -> object:
        limits = (getattr(resource, name) for name in dir(resource) if name.startswith("RLIMIT_"))
        return [*map(resource.getrlimit, limits)], os.nice(0), os.stat(".").st_mode

    control, at_first, prctl = socket.socket(fileno=os.dup(0)), settings(), ctypes.CDLL(None).prctl
    prctl(_SET_DUMPABLE, 0, 0, 0, 0)  # so that a copy cannot reach into this process's memory
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        if not (child := os.fork()):
            control.close()
            os.setsid()
            prctl(_SET_DUMPABLE, 1, 0, 0, 0)
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
                os.close(pipe)
            return
        for pipe in pipes:
            os.close(pipe)
        with suppress(OSError):
            control.recv(1)  # the grader has finished with it, or is gone
        status = _end_all(child)
        for path in Path().iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        if settings() != at_first:
            break  # as after an error here, the grader starts another
        control.send(OUT_OF_TIME if status == -signal.SIGPROF else ENDED)
    os._exit(0)


def _end_all(child: int) -> int:
    """End a copy and all that it started, and give its exit status."""
    # Under bubblewrap this process is number 1, and the only others in sight are the submission's.
    for target in (child, -1 if os.getpid() == 1 else -child):
        with suppress(OSError):
            os.kill(target, 9)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with suppress(ChildProcessError):
        while True:
            os.wait()
    end_strays(os.getcwd())
    return status


def end_strays(scratch: str) -> None:
    """A child that has left the process group still has the scratch folder as its own."""
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_inside = Path(os.readlink(entry / "cwd")).is_relative_to(scratch)
            if is_inside and int(entry.name) != os.getpid():
                os.kill(int(entry.name), 9)
