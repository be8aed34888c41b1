"""The second attempt at a submission, which is made when the first has lost points.

Each statement runs by itself, and what Python cannot read is left out. Once the student has written
an answer, only a later answer of theirs may replace it: a stub or an import may not.
"""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from sudoku.checking import Exercise
from sudoku.classroom.isolation.mending import mend
from sudoku.classroom.isolation.shell import Place, Session, quote, syntax_note
from sudoku.running.frames import ANSWERS, origin
from sudoku.running.reach import function_of, is_stub, learners_function

RETRIES = 4  # rounds, for a chain of statements that each need a later one


class _Statement(NamedTuple):
    place: Place
    node: ast.stmt
    filename: str
    words: str  # its place, for a note


def run_forgivingly(
    session: Session, cells: Sequence[tuple[int, str]], exercises: Sequence[Exercise]
) -> None:
    """A definition with a syntax error is sent as "unreadable"."""
    shell, answers = session.shell, _Answers(session, exercises)

    def lacks_a_name(statement: _Statement) -> bool:
        running = shell.run_ast_nodes([statement.node], statement.filename, compiler=shell.compile)
        outcome = session.run(statement.place, lambda: shell.loop_runner(running))
        answers.keep(statement)
        return outcome.error.startswith("NameError")

    waiting = []
    for number, source in cells:
        code, slips = mend(source, shell.transform_cell)
        for slip in (slip for slip in slips if slip.defines):
            note = syntax_note(number, slip.line, source, slip.cause)
            session.send("unreadable", (slip.defines, note))
        filename = shell.compile.cache(code, number)
        for node in ast.parse(code).body:
            words = quote(number, node.lineno, source)
            if lacks_a_name(statement := _Statement((number, node.lineno), node, filename, words)):
                waiting.append(statement)
    for _ in range(RETRIES):
        for statement in waiting[:]:
            if not answers.would_undo(statement.node) and not lacks_a_name(statement):
                waiting.remove(statement)
                session.send("note", f"{statement.words} needs a later cell, so it was run last.")


class _Answers:
    """The last real definition of each answer, and of each method."""

    def __init__(self, session: Session, exercises: Sequence[Exercise]) -> None:
        self._names, self._note = session.shell.user_ns, session.shell.note
        self._starters = {exercise.name: exercise.starter for exercise in exercises}
        self._seen: dict[str, Any] = {name.partition(".")[0]: None for name in self._starters}
        self._places: dict[str, Place] = {}

    def would_undo(self, node: ast.stmt) -> bool:
        """True for an assignment to a variable that a later statement has set."""
        targets = node.targets if isinstance(node, ast.Assign) else []
        made = {name.id for t in targets for name in ast.walk(t) if isinstance(name, ast.Name)}
        return bool((made & self._names.keys()) - self._seen.keys())

    def keep(self, statement: _Statement) -> None:
        """Put back any real answer that this statement has replaced with something less."""
        for name, old in self._seen.items():
            if (new := self._names.get(name)) is old:
                continue
            is_later = statement.place >= self._places.get(name, (0, 0))
            if self._is_real(name, old) and not (is_later and self._is_real(name, new)):
                self._names[name] = old
                self._note(f"{statement.words} was not allowed to replace `{name}`.")
                continue
            if isinstance(new, type) and isinstance(old, type):
                self._keep_methods(name, old, new)
            self._seen[name], self._places[name] = new, statement.place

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
                    self._note(f"`{full}` was taken from an earlier copy of the class.")
