"""The grader's guard for one cell, which lets it run at full speed until a timer looks in."""

import gc
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import Any

from sudoku.running import kernel
from sudoku.running.guard import Guard
from sudoku.running.outcome import Outcome

TICK = 0.1  # seconds of processor time


class CellLimit(Guard):
    """Any `steps` are counted from the first tick on."""

    def __init__(self, seconds: float, steps: int | None) -> None:
        super().__init__(steps or sys.maxsize, max_seconds=3 * seconds)
        self._counts_steps = bool(steps)
        self._last_tick = time.process_time() + seconds
        self._is_paused = False

    def run(self, work: Callable[[], Any]) -> Outcome:
        usual, kernel.pause = kernel.pause, self._pause
        try:
            # Windows has no such timer, so there the cell is traced, and gets longer.
            return super().run(work if sys.platform == "win32" else partial(self._untraced, work))
        finally:
            self._tick_every(0)
            kernel.pause = usual

    def _untraced(self, work: Callable[[], Any]) -> None:
        sys.settrace(None)
        gc.enable()  # the guard collects garbage only while it traces
        self._tick_every(TICK)
        work()

    def _tick_every(self, seconds: float) -> None:
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, self._tick)
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)

    def _tick(self, _: int, frame: FrameType | None) -> None:
        if self._is_paused:
            return
        if time.process_time() > self._last_tick:
            self.stop("time", frame)
        if self._counts_steps:
            self.resume()

    @contextmanager
    def _pause(self) -> Iterator[None]:
        """A check or a plot changes the learner's functions for a while, and has its own guard.

        A stop in the middle of one could leave them changed, and they would then be marked so.
        """
        if self._is_paused:
            yield
            return
        self._is_paused, tracer = True, sys.gettrace()
        sys.settrace(None)
        try:
            yield
        finally:
            sys.settrace(tracer)
            self._is_paused = False
        if sys.platform != "win32" and time.process_time() > self._last_tick:
            self.stop("time")
