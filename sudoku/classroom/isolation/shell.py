"""Run a submission's cells in IPython's own shell, whole and in order, going on after an error."""

import ast
import os
import re
import sys
import timeit
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from sudoku.classroom.isolation.cell_limit import CellLimit
from sudoku.files import data_paths
from sudoku.running import kernel
from sudoku.running.guard import describe
from sudoku.running.outcome import MAX_TEXT, Outcome
from sudoku.running.stops import what_happened

# Lines and calls allowed to one of the lesson's own cells, which may call an endless answer.
DEMONSTRATION_LINES = 500_000
_OTHER_PROGRAMS = {"bash", "cmd", "perl", "pypy", "python", "python3", "ruby", "script", "sh"}
_measure = timeit.Timer.timeit

Send = Callable[[str, Any], None]
Place = tuple[int, int]  # a cell's number and a line in it, or 0 for the whole cell


class Shell(InteractiveShell):
    """An IPython shell that starts no other program, and collects errors without showing them."""

    note: Callable[[str], None]
    errors: list[BaseException] = []
    unfinished: list[list[ast.stmt]] = []  # the statement that failed, and those after it

    def system(self, command: str) -> None:
        self.note("Shell commands, such as `!pip install`, were not run.")

    def getoutput(self, *args: Any, **options: Any) -> None:
        raise OSError("shell commands are not run")

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name == "pip":  # a Colab handout begins with it, so it gets no note
            return None
        return super().run_line_magic(magic_name, _timed_once(magic_name, line), _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in _OTHER_PROGRAMS:
            return self.note(f"A `%%{magic_name}` cell was not run, because it is not Python.")
        line = _timed_once(magic_name, line)
        return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, interactivity: str = "none", **options: Any
    ) -> bool:
        """As IPython does, keeping track of how far it got."""
        for i, node in enumerate(nodelist):
            is_last = node is nodelist[-1]
            self.unfinished.append(rest := nodelist[i:])
            kernel.unseen = _function_called(node) if is_last else ""
            shown = interactivity if is_last else "none"
            if await super().run_ast_nodes([node], cell_name, shown, **options):
                return True
            self.unfinished.remove(rest)
        return False

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **options: Any) -> None:
        if isinstance(error := (exc_tuple or sys.exc_info())[1], BaseException):
            self.errors.append(error)

    def showsyntaxerror(self, *args: Any, **options: Any) -> None:
        self.showtraceback()

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        """There is no screen, so `%matplotlib` need not load anything."""
        return None, "agg"

    def ask_exit(self) -> None:
        sys.exit()


@cache
def the_shell() -> Shell:
    config = Config()
    config.HistoryManager.enabled = False  # it would start a thread, and write a database
    config.DisplayFormatter.active_types = ["text/plain"]
    config.InteractiveShell.xmode = "Minimal"
    config.MagicsManager.lazy_magics = {"store": "storemagic"}  # which a kernel loads
    return Shell.instance(config=config)


def _timed_once(magic: str, line: str) -> str:
    """Left to itself, each `%timeit` would run for several seconds."""
    return f"-n1 -r1 {line}" if magic == "timeit" and not re.search(r"-\w*n ?\d", line) else line


def _estimate(self: timeit.Timer, number: int = 1_000_000) -> float:
    """For a timing in one of the lesson's own cells, which nobody will read, one run will do."""
    return _measure(self, 1) * number


def _function_called(node: ast.stmt) -> str:
    match node:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
            return name
    return ""


def move_into(root: Path, files: Mapping[str, bytes], sources: Sequence[str]) -> None:
    """Lay out `root` like the course's folder, with `files` beside the notebook, and go there."""
    here, contents = root / "notebooks", {}
    if any(re.search(r"""\bdata["'/\\]""", source) for source in sources):
        data = {name: path.read_bytes() for name, path in data_paths().items()}
        contents = {top / name: data[name] for name in data for top in (root, here)}
    here.mkdir(exist_ok=True)
    for path, content in (contents | {here / name: data for name, data in files.items()}).items():
        if path.resolve().is_relative_to(root.resolve()):
            with suppress(OSError):  # the code that needs it will say so
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    os.chdir(here)
    installed = (i for i, entry in enumerate(sys.path) if entry.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), "")  # where Jupyter puts it
    sys.dont_write_bytecode = True  # a helper may be written twice in one second


class Session:
    """One run of a notebook. `ours` has the numbers of the lesson's own cells, unchanged.

    Each piece of code is announced by an "at". If it ends the process, the next process can
    `avoid` it, for a reason that is a key of `STOPS`.
    """

    def __init__(
        self, send: Send, ours: Collection[int], avoid: Mapping[Place, str], seconds: float
    ) -> None:
        self.shell, self.send = the_shell(), send
        self.shell.note = partial(send, "note")
        self._ours, self._avoid, self._seconds = ours, avoid, seconds

    def run(self, place: Place, work: Callable[[], object]) -> Outcome:
        """How some work with the shell ended."""
        self.shell.errors, self.shell.unfinished = [], []
        if place in self._avoid:
            return Outcome(stopped=self._avoid[place])
        self.send("at", place)
        is_ours = place[0] in self._ours
        timeit.Timer.timeit = _estimate if is_ours else _measure  # type: ignore[method-assign]
        outcome = CellLimit(self._seconds, DEMONSTRATION_LINES if is_ours else None).run(work)
        kernel.unseen, timeit.Timer.timeit = "", _measure  # type: ignore[method-assign]
        if outcome.stopped == "time":  # the next may well call the same endless loop
            self._seconds = max(self._seconds / 4, 0.5)
        if any(isinstance(error, MemoryError) for error in self.shell.errors):
            os._exit(1)  # the answers need a new process, with its memory free
        if outcome.returned and self.shell.errors:
            return Outcome(error=describe(self.shell.errors[0]))
        return outcome

    def run_cells(self, cells: Sequence[tuple[int, str]]) -> None:
        """Each cell that fails is sent as a "failure", with the code that was left unrun."""
        for number, source in cells:
            work = partial(self.shell.run_cell, source, store_history=True)
            if (outcome := self.run((number, 0), work)).returned:
                continue
            left, error = self.shell.unfinished, next(iter(self.shell.errors), None)
            unrun = "\n".join(ast.unparse(node) for nodes in left for node in nodes) or source
            line = left[0][0].lineno if left else 0
            note = f"{quote(number, line, source)} {what_happened(outcome)}."
            if isinstance(error, SyntaxError) and str(error.filename).startswith("<ipython"):
                note = syntax_note(number, error.lineno or 0, source, error.msg)
            self.send("failure", (number, note, outcome.stopped, outcome.error, unrun[:MAX_TEXT]))


def syntax_note(cell: int, line: int, source: str, cause: str) -> str:
    cause = re.sub(r" (\(detected at|on) line \d+\)?", "", cause) or "Python cannot read it"
    return f"{quote(cell, line, source)} has a syntax error ({cause})."


def quote(cell: int, line: int, source: str) -> str:
    """A place in words. IPython does not count the empty lines at the top of a cell."""
    lines = re.sub(r"\A\s*\n", "", source).split("\n")
    if not 0 < line <= len(lines):
        return f"Cell {cell}"
    text = lines[line - 1].strip().replace("`", "")
    return f"Cell {cell}, line {line} (`{text[:60]}{'…' if text[60:] else ''}`)"
