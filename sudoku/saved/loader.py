"""Turn saved cells into variables, as Restart and Run All would, but going on after an error."""

import __future__

import ast
import inspect
import linecache
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from types import ModuleType
from typing import Any

from sudoku.checking import Exercise, Outcome, Result
from sudoku.checking.frames import ANSWERS, origin
from sudoku.checking.guard import Guard
from sudoku.checking.reach import function_of, is_stub, learners_function
from sudoku.checking.stops import what_happened
from sudoku.fingerprints import fingerprint
from sudoku.saved.dependencies import DEFINITIONS, Statement, answers_at_risk, idle_demonstrations
from sudoku.saved.magics import Shell
from sudoku.saved.silence import Silent
from sudoku.saved.statements import parse_cell

STATEMENT_SECONDS = 15.0  # of processor time, for one statement such as a loop that fills a table
MAX_NOTES = 40
# Errors that the student need not have had, with other packages, files and a real IPython.
ELSEWHERE = re.compile(
    r"(ModuleNotFound|Import|FileNotFound|Permission|OS|URL|Memory|EOF)Error"
    r"|FormatError.*([Nn]o (such )?file|not exist)|.*\bSilent\b"
    r"|NameError: name '(_+\d*|In|Out)'"
)

Send = Callable[[str, Any], None]
Run = Callable[[Callable[[], Any], float], Outcome]


def traced(work: Callable[[], Any], seconds: float) -> Outcome:
    """Tracing needs no signal, but makes code slower, so it is given longer."""
    return Guard(sys.maxsize, max_seconds=3 * seconds).run(work)


def load(
    cells: Sequence[tuple[int, str]],
    ours: Collection[str],
    exercises: Sequence[Exercise],
    send: Send,
    avoid: Mapping[int, str] | None = None,
    run: Run = traced,
    seconds: float = STATEMENT_SECONDS,
) -> dict[str, Any]:
    """Run all that the student wrote. `ours` has the fingerprints of the lesson's own cells.

    `send` is given each "note", each "unreadable" definition, and each "doubt" about an answer.
    A statement is announced by "at". If it ends the process, the next can `avoid` it, for a reason.
    """
    statements = _read(cells, ours, send)
    notebook = _Notebook(exercises, send, run, seconds)
    idle = idle_demonstrations(statements, notebook.answers)
    failed = {i: Outcome(stopped=why) for i, why in (avoid or {}).items()}
    waiting = [i for i, s in enumerate(statements) if s not in idle and i not in failed]
    for attempt in range(5):
        for i in waiting:
            send("at", i)
            if not (outcome := notebook.run(statements[i], i)).returned:
                failed[i] = outcome
            elif failed.pop(i, None) and statements[i].binds:
                send("note", f"{_place(statements[i])} needs a later cell, so it was run after it.")
        again = [i for i in waiting if i in failed and notebook.can_retry(statements[i], failed[i])]
        waiting = again if not attempt or len(again) < len(waiting) else []
    for i in [i for i in sorted(failed) if not statements[i].is_ours][:MAX_NOTES]:
        note = f"{_place(statements[i])} was skipped: it {what_happened(failed[i])}."
        send("note", note)
        if failed[i].stopped not in ("", "exit") or ELSEWHERE.match(failed[i].error):
            for name in answers_at_risk(statements[i], statements, notebook.answers):
                send("doubt", (name, note))
    for name, times in notebook.versions.items():
        if times > 1:
            send("note", f"`{name}` is written {times} times. The last was marked.")
    return notebook.names


def with_slip(result: Result, unreadable: Mapping[str, str]) -> Result:
    """An answer that Python could not read was attempted, and is told so."""
    note = unreadable.get(result.name) or unreadable.get(result.name.partition(".")[0])
    if note and result.status == "not_attempted":
        return replace(result, status="failed", blocks=(note,), mistake="syntax error")
    return result


def _place(statement: Statement) -> str:
    return _quote(statement.cell, statement.node.lineno, statement.text)


def _quote(cell: int, line: int, text: str) -> str:
    where = f"Cell {cell}, line {line}" if cell else f"Line {line}"
    return f"{where} (`{text.strip()[:60].replace('`', '')}`)"


def _remember(name: str, lines: list[str]) -> None:
    """Where tracebacks and `inspect` look for source."""
    linecache.cache[name] = len(lines), None, [f"{line}\n" for line in lines], name


def _read(cells: Sequence[tuple[int, str]], ours: Collection[str], send: Send) -> list[Statement]:
    statements = []
    for number, text in cells:
        parsed = parse_cell(text, in_notebook=number > 0)
        _remember(f"<cell {number}>", parsed.lines)
        is_ours: list[bool] = []  # for each line
        # A notebook that was exported as a script has a comment between its cells.
        for part in [text] if number else re.split(r"^# (?:In\[.*\]:|%%.*)$", text, flags=re.M):
            code = part if number else re.sub(r"^#.*", "", part, flags=re.M)
            is_ours += [fingerprint(code) in ours] * part.count("\n")
        is_ours.append(fingerprint(code) in ours)
        for node in parsed.statements:
            line = node.lineno - 1
            statements.append(Statement(node, number, parsed.lines[line], is_ours[line]))
        for slip in parsed.slips:
            place = _quote(number, slip.line, parsed.lines[slip.line - 1])
            send("note", note := f"{place} was skipped: {slip.reason}.")
            if slip.defines:
                send("unreadable", (slip.defines, note))
    return statements


def _await(coroutine: Any) -> None:
    import asyncio  # slow to load, and seldom needed

    running = asyncio._get_running_loop()  # the kernel's, which is waiting for this very call
    asyncio._set_running_loop(None)
    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(coroutine)
    finally:
        loop.close()
        asyncio._set_running_loop(running)


class _Notebook:
    """Variables, in which a real answer is replaced only by a later real one."""

    def __init__(self, exercises: Sequence[Exercise], send: Send, run: Run, seconds: float) -> None:
        module = sys.modules["__main__"] = ModuleType("__main__")
        shell = Shell(self._run_text, lambda note: send("note", note))
        self.names = vars(module)
        self.names |= {"display": Silent(), "exit": sys.exit, "quit": sys.exit}
        self.names |= {"get_ipython": shell._itself}
        self.versions: Counter[str] = Counter()
        self._starters = {exercise.name: exercise.starter for exercise in exercises}
        self.answers = sorted({name.partition(".")[0] for name in self._starters})
        self._best: dict[str, tuple[int, Any]] = {}
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._seconds, self._texts = seconds, count(1)
        self._send, self._run = send, run

    def run(self, statement: Statement, index: int) -> Outcome:
        node, filename = statement.node, f"<cell {statement.cell}>"
        before = {name: self.names.get(name) for name in self.answers}
        outcome = self._run(lambda: self._execute(node, filename, self.names), self._seconds)
        if outcome.stopped == "time":  # the next may well call the same endless loop
            self._seconds = max(self._seconds / 4, 0.5)
        for name, old in before.items():
            if self.names.get(name) is not old:
                self._keep_real_answer(name, old, statement, index)
        return outcome

    def can_retry(self, statement: Statement, outcome: Outcome) -> bool:
        """True if it was moved above a cell that it needs, and would not undo that cell's work."""
        missing = re.match(r"NameError: name '(\w+)'", outcome.error)
        is_assignment = isinstance(statement.node, ast.Assign | ast.AugAssign)
        redone = is_assignment and (statement.binds & self.names.keys()) - {*self.answers}
        return bool(missing and not redone)

    def _execute(self, node: ast.stmt, filename: str, names: dict[str, Any]) -> None:
        code = compile(ast.Module([node], []), filename, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        value = eval(code, names)
        if code.co_flags & inspect.CO_COROUTINE:
            _await(value)

    def _run_text(self, text: str, names: dict[str, Any]) -> None:
        """The code inside a magic."""
        parsed, filename = parse_cell(text), f"<magic {next(self._texts)}>"
        _remember(filename, parsed.lines)
        for node in parsed.statements:
            self._execute(node, filename, names)
        if parsed.slips:
            raise SyntaxError(parsed.lines[parsed.slips[0].line - 1])

    def _keep_real_answer(self, name: str, old: Any, statement: Statement, index: int) -> None:
        new = self.names.get(name)
        # A class can have become real since it was defined, by being given a method.
        position, best = self._best.get(name, (-1, old if self._is_real(name, old) else None))
        if self._is_real(name, new) and index >= position:
            if isinstance(new, type) and isinstance(best, type):
                self._keep_methods(name, best, new)
            self._best[name] = index, new
            self.versions[name] += isinstance(statement.node, DEFINITIONS)
        elif best is not None:
            self.names[name] = best
            self._send("note", f"{_place(statement)} was not allowed to replace `{name}`.")

    def _is_real(self, name: str, value: Any) -> bool:
        """True for the student's own work, as against a stub, our function or a reused name."""
        if isinstance(value, type):
            methods = [m for m in self._starters if m.startswith(f"{name}.")]
            return not value.__module__.startswith("sudoku.") and (
                not methods
                or any(self._is_real(m, getattr(value, m.partition(".")[2], None)) for m in methods)
            )
        if function := function_of(value):
            whose = origin(function.__code__)
            is_stub_ = whose in ANSWERS and is_stub(function, self._starters.get(name))
            return whose in ("learner", "library") and not is_stub_
        return callable(value) and "." not in name

    def _keep_methods(self, name: str, old: type, new: type) -> None:
        """Of two copies of a class, the later one's stubs give way to the earlier one's methods."""
        for method, value in vars(old).items():
            full, later = f"{name}.{method}", getattr(new, method, None)
            is_gap = later is None or (learners_function(later) and not self._is_real(full, later))
            if is_gap and learners_function(value) and self._is_real(full, value):
                setattr(new, method, value)
                if full in self._starters:
                    self._send("note", f"`{full}` was taken from an earlier copy of the class.")
