"""Look in on code that runs at full speed, with no trace function. A browser cannot do this."""

import signal
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from types import FrameType

_SIGNAL = signal.SIGABRT  # Windows has it too, and Python only pretends that it was sent


@contextmanager
def ticking(seconds: float, tick: Callable[[FrameType | None], None]) -> Iterator[None]:
    """Call `tick` this often with the running frame. Only the main thread may ask for that."""
    done = Event()

    def send() -> None:
        while not done.wait(seconds):
            interrupt_main(_SIGNAL)

    old = signal.signal(_SIGNAL, lambda _, frame: tick(frame))
    try:
        (sender := Thread(target=send, daemon=True)).start()
        yield
        done.set()
        sender.join()
    finally:
        done.set()
        signal.signal(_SIGNAL, old or signal.SIG_DFL)
