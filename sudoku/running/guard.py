"""The one way to run a learner's code: it always comes back, with an `Outcome`.

A trace function counts lines and calls, so no thread, signal or subprocess is needed. It cannot
interrupt one long call into C, such as `sum(itertools.count())`: only Jupyter's stop button can.

Python's garbage collector is off during a call. It starts at chance moments, and its time and the
`__del__` methods that it runs would be charged to the learner. The guard collects the call's own
garbage from inside the trace function, where nothing is counted.
"""

import builtins
import dis
import gc
import io
import sys
import time
from _thread import get_ident
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from sys import settrace  # a debugger later replaces it with one that prints warnings
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NoReturn

from sudoku.running.frames import ANSWERS, first_learners_line, is_lent, origin
from sudoku.running.outcome import Outcome

IN_BROWSER = sys.platform == "emscripten"
MAX_DEPTH = 450  # a 9x9 search is 82 calls deep, or a few times that with helpers
MAX_SECONDS = 4.0  # of processor time for one call; it catches lines that are slow in themselves
# Every limit in seconds is multiplied by this. Python in a browser is slower, and its processor
# time goes on while the machine does other work.
SLOWDOWN = 5 if IN_BROWSER else 1
KEPT_OUTPUT = 2_000
MAX_GROWTH = 500 << 20  # bytes of memory. A list that doubles would fill any machine in seconds.
LOOK_EVERY = 0.05  # seconds between looks at processor time and memory, which are slow to read

Watch = Callable[[FrameType, str, Any], object]

_real_sleep = time.sleep
_running: dict[int, "Guard | None"] = {}  # by thread


def _sleep(seconds: Any) -> None:
    """Under a guard, charge steps and do not wait. Other threads, such as Jupyter's, do sleep."""
    if guard := _running.get(get_ident()):
        guard.steps_left -= 10
    else:
        _real_sleep(seconds)


@lru_cache(maxsize=256)
def spins(code: CodeType) -> bool:
    """True for code with a jump to itself, as in `while True: pass`, which reports no lines."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))


class Stop(BaseException):
    """Ends the learner's code. It is no Exception, so `except Exception` lets it through.

    A bare `except:` does catch it, and Python turns tracing off whenever a trace function raises.
    So `while True: try: ... except: pass` would then run for ever with nothing to count its lines.
    Such a loop makes no call, so a profile function never runs either, and `sys.monitoring` needs
    Python 3.12. The only code of ours that Python still runs is this exception's `__del__`, as the
    handler ends. That is why tracing is turned on again there.
    """

    def __init__(self, guard: "Guard") -> None:
        self._guard = guard

    def __del__(self) -> None:
        self._guard.resume()


def _with_own_handlers(work: Callable[[], Any]) -> Any:
    """Call `work` inside an `except` block, because leaving one resets `sys.exc_info()`.

    Otherwise a Stop that was raised in a learner's `finally` can stay there, and would be printed
    at the top of every later traceback.
    """
    try:
        raise StopIteration
    except StopIteration:
        return work()


class Output(io.TextIOBase):
    """Keeps the start of what is printed, and counts the rest."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.kept = ""
        self.length = 0

    def write(self, text: str) -> int:
        self.length += len(text)
        if len(self.kept) < KEPT_OUTPUT:
            self.kept += text[: KEPT_OUTPUT - len(self.kept)]
        return len(text)


class Guard:
    """Limits for one call, in steps and in processor time, so that a busy machine changes nothing.

    `forbidden` maps the id of code that may not run to its name. `watch` sees each call and return,
    and each line of an answer, as a trace function would. It may call `stop`, or give a search that
    is getting somewhere more `steps_left`.
    """

    def __init__(
        self,
        max_steps: int,
        forbidden: Mapping[int, str] | None = None,
        watch: Watch | None = None,
        max_seconds: float = MAX_SECONDS,
    ) -> None:
        self.steps_left = max_steps
        self.stopped = ""
        self.exception: BaseException | None = None  # the one that `Outcome.error` describes
        self._borrowed = self._line = ""
        self._output = Output()
        self._forbidden = forbidden or {}
        self._watch = watch
        self._max_seconds = max_seconds * SLOWDOWN
        self._deadline = 0.0
        self._was_collecting = False
        self._next_look = time.monotonic() + min(max_seconds, LOOK_EVERY)
        self._memory = 0  # the most that may be used, which is settled at the first look
        self._depth = 0
        self._active = False
        self._seen: dict[int, bool] = {}  # the id of each answer's code -> whether it spins
        self._replaced: list[tuple[dict[str, Any], str, Any, Any]] = []

    def run(self, work: Callable[[], Any]) -> Outcome:
        """Call `work`. The outcome's value is the very object that it returned."""
        tracer, outer, value = sys.gettrace(), _running.get(get_ident()), None
        try:
            try:
                self._was_collecting = gc.isenabled()
                gc.disable()
                self._deadline = time.process_time() + self._max_seconds
                self._silence()
                _running[get_ident()], self._active = self, True
                settrace(self._on_call)
                value = _with_own_handlers(work)
            finally:
                self._active = False
                settrace(tracer)
                _running[get_ident()] = outer
                self._restore()
        except KeyboardInterrupt:
            # It may have come in the middle of the lines above.
            self._active = False
            settrace(tracer)
            _running[get_ident()] = outer
            self._restore()
            raise
        except Stop:
            pass
        except SystemExit:
            self.stopped = self.stopped or "exit"
        except RecursionError:
            self.stopped = self.stopped or "recursion"
        except BaseException as error:
            if not self.stopped:
                self.exception = error
                line = first_learners_line(reversed([*walk_tb(error.__traceback__)]))
                return Outcome(error=describe(error), line=line, printed=self._output.kept)
        if self._borrowed:
            return Outcome(borrowed=self._borrowed, line=self._line)
        if self.stopped:
            return Outcome(stopped=self.stopped, line=self._line)
        return Outcome(value, printed=self._output.kept)

    def stop(self, reason: str, frame: FrameType | None = None) -> NoReturn:
        """End the call. The first reason given is the one that is kept."""
        if not self.stopped:
            self.stopped = reason
            places = list(walk_stack(frame or sys._getframe()))
            if reason == "recursion":  # the call that repeats, not the helper that came last
                times = Counter((f.f_code, line) for f, line in places)
                places = [(f, line) for f, line in places if times[f.f_code, line] > 5] + places
            self._line = first_learners_line(places)
        self.steps_left = 0
        self._be_ready_to_resume()
        raise Stop(self)

    def _be_ready_to_resume(self) -> None:
        """A handler that recurses keeps its Stop alive, so resume at its next call."""
        if sys.getprofile() is None:
            sys.setprofile(self.resume)

    def resume(self, *event: object) -> None:
        """Trace again, in every frame of the learner's."""
        if not self._active or sys.gettrace():
            return
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not Guard.run.__code__:
            if origin(frame.f_code) in ANSWERS:
                frame.f_trace = self._on_line
            frame = frame.f_back
        settrace(self._on_call)

    def _replace(self, names: dict[str, Any], name: str, value: Any) -> None:
        self._replaced.append((names, name, names[name], value))
        names[name] = value

    def _silence(self) -> None:
        """Catch output, and refuse whatever would wait."""
        streams = {"stdout": self._output, "stderr": Output(), "stdin": io.StringIO()}
        for name, stream in streams.items():
            self._replace(vars(sys), name, stream)
        self._replace(vars(sys), "breakpointhook", lambda *_, **__: self.stop("breakpoint"))
        self._replace(vars(builtins), "input", lambda *_: self.stop("input"))
        self._replace(vars(time), "sleep", _sleep)

    def _meet(self, frame: FrameType) -> bool:
        """Replace what new code would reach by a name of its own, such as an imported `sleep`."""
        for name in frame.f_code.co_names:
            names = frame.f_globals if name in frame.f_globals else frame.f_builtins
            if (value := names.get(name)) is _real_sleep:
                self._replace(names, name, _sleep)
            elif name in _IN_JUPYTER and _is_ipythons(value):
                self._replace(names, name, _IN_JUPYTER[name])
        self._seen[id(frame.f_code)] = spins(frame.f_code)
        return self._seen[id(frame.f_code)]

    def _restore(self) -> None:
        """Safe to do twice. A variable that the learner's code has set since is left as it is."""
        if sys.getprofile() == self.resume:
            sys.setprofile(None)
        for names, name, old, new in reversed(self._replaced):
            if names.get(name) is new or names is vars(sys):
                names[name] = old
        if self._was_collecting:
            gc.enable()

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        self.steps_left -= 1
        if id(code) in self._forbidden and not is_lent(frame):
            self._borrowed = self._forbidden[id(code)]
            self.stop("borrowed", frame.f_back)
        whose = origin(code)
        if whose in ANSWERS:
            self._depth += 1
            it_spins = self._seen.get(id(code))
            if it_spins or (it_spins is None and self._meet(frame)):
                frame.f_trace_opcodes = True
            if self._depth > MAX_DEPTH:
                self.stop("recursion", frame.f_back)
            if self._watch:
                self._watch(frame, event, arg)
            return self._on_line
        if frame.f_globals is globals() or frame.f_globals is origin.__globals__:  # our own work
            return None
        if whose == "library":  # it may be holding a lock, so it is left to finish
            if code.co_name == "set_trace":
                self.stop("breakpoint", frame)
        elif self.steps_left < 0:
            self._give_up(frame)
        if self._watch:
            self._watch(frame, event, arg)
            frame.f_trace_lines = False
            return self._on_foreign_return
        return None

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line" or event == "opcode":
            self.steps_left -= 1
            if self.steps_left < 0:
                self._give_up(frame)
            if time.monotonic() > self._next_look:
                self._look(frame)
        elif event == "return":
            self._depth -= 1
        if self._watch:
            self._watch(frame, event, arg)
        return self._on_line

    def _look(self, frame: FrameType) -> None:
        gc.collect(0)  # only what is new, so this takes no longer in a kernel that holds much
        if time.process_time() >= self._deadline or self._has_grown_too_much():
            self.stop("time", frame)
        self._next_look = time.monotonic() + LOOK_EVERY

    def _has_grown_too_much(self) -> bool:
        if IN_BROWSER:  # its heap never shrinks, so it grows only once all of it is in use
            memory = import_module("pyodide_js")._module.HEAP8.length
            self._memory = self._memory or max(memory, MAX_GROWTH)
        elif psutil := sys.modules.get("psutil"):  # `guard_cells` loads it. The grader has a limit.
            memory = psutil.Process().memory_info().rss
            self._memory = self._memory or memory + MAX_GROWTH
        else:
            return False
        return bool(memory > self._memory)

    def _on_foreign_return(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self._watch and event == "return":
            self._watch(frame, event, arg)
        return self._on_foreign_return

    def _give_up(self, frame: FrameType) -> NoReturn:
        self.stop("printing" if self._output.length > 10 * KEPT_OUTPUT else "loop", frame)


# Jupyter's exit() would shut the kernel down, and its display() would flood the page.
_IN_JUPYTER = {"exit": sys.exit, "quit": sys.exit, "display": lambda *items, **_: print(*items)}


def _is_ipythons(value: object) -> bool:
    return str(getattr(value, "__module__", "")).startswith("IPython")


def describe(error: BaseException) -> str:
    text = Guard(10_000).run(lambda: _text_of(error)).value
    return type(error).__name__ + (f": {text[:300]}" if text else "")


def _text_of(error: BaseException) -> str:
    try:
        return str(error)  # which may be the learner's own __str__
    except Exception:
        return ""
