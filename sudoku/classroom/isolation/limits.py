"""The limits that a submission's process puts on itself, before any of the submission runs."""

import os
import signal
import sys
import threading
import time

MAX_MEMORY = 512 << 20  # bytes; Gradescope's default machine has 768 MB for everything
MAX_FILE_SIZE = 16 << 20
MAX_PROCESSES = 32


def restrict(in_bubblewrap: bool) -> tuple[str, ...]:
    """Set what this system allows, and name the limits that took hold."""
    if sys.platform == "win32":
        return ("memory",) if _join_job() else ()
    import resource

    def cap(limit: int, most: int) -> bool:
        try:
            resource.setrlimit(limit, (most, most))
        except (ValueError, OSError):
            return False
        return True

    cap(resource.RLIMIT_CORE, 0)
    if in_bubblewrap:  # outside it, the teacher's own processes would count too
        cap(resource.RLIMIT_NPROC, MAX_PROCESSES)
    held = ["file size"] if cap(resource.RLIMIT_FSIZE, MAX_FILE_SIZE) else []
    if sys.platform != "darwin":
        return ("memory", *held) if cap(resource.RLIMIT_AS, MAX_MEMORY) else tuple(held)

    # macOS does not enforce that limit. A watcher can act only between Python's own steps.
    def watch(sleep=time.sleep) -> None:  # type: ignore[no-untyped-def,unused-ignore]
        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < MAX_MEMORY:
            sleep(0.05)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    return ("memory (loosely)", *held)


def end_after(seconds: float) -> None:
    """Have the system end this process after so much more processor time, even inside C code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _join_job() -> bool:
    """Put this process in a Windows job, which caps memory and ends its children with it."""
    if sys.platform != "win32":
        return False
    import ctypes
    import struct

    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
    kernel.SetErrorMode(0x0003)  # a crash opens no dialogue
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    flags = 0x0008 | 0x0200 | 0x2000  # ACTIVE_PROCESS, JOB_MEMORY, KILL_ON_JOB_CLOSE
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: the basic limits, six I/O counters, four sizes.
    basic = (0, 0, flags, 0, 0, MAX_PROCESSES, 0, 0, 0)
    info = struct.pack("qqINNINII6Q4N", *basic, *[0] * 6, 0, MAX_MEMORY, 0, 0)
    return bool(
        kernel.SetInformationJobObject(job, 9, info, len(info))
        and kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
    )
