"""Comment out what Python cannot read in a cell, so a slip costs only its own function."""

import ast
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

_WRAPPER = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # the rest runs as it would without it
_OPENS = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_DEFINITION = re.compile(r"(?:async +)?(def|class) +(\w+)(?!\w|\s*\(\s*self\b)")
_METHOD = re.compile(r"(\s*)(?:(?:async +)?def +(\w+)|(?:\w+ +)?(\w+) *\(\s*self\b.*:\s*$)")
_UNFINISHED = re.compile("never closed|unterminated triple|EOF")
_MAX_PIECES = 100  # how many unindented lines one statement may span
_FAILURES = (SyntaxError, ValueError, RuntimeError, MemoryError)


class Slip(NamedTuple):
    """A line that Python cannot read, and why. `defines` is the definition that it is in."""

    line: int
    cause: str
    defines: str


def mend(source: str, transform: Callable[[str], str]) -> tuple[str, list[Slip]]:
    """A cell as Python that compiles, line for line. `transform` is IPython's, for its magics."""
    source = _WRAPPER.sub("#", source)
    with suppress(*_FAILURES):
        source = transform(source)
    cell = _Cell(source.split("\n"), transform)
    if cell.error(cell.lines):
        cell.mend()
        if cell.error(cell.lines):
            return "", cell.slips
    return transform("\n".join(cell.lines)), cell.slips


class _Cell:
    def __init__(self, lines: list[str], transform: Callable[[str], str]) -> None:
        self.lines, self._transform = lines, transform
        self.slips: list[Slip] = []

    def error(self, lines: list[str]) -> Exception | None:
        try:  # some slips, such as a `return` outside a function, are found only by the compiler
            code = self._transform("\n".join(["#", *lines]))
            compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except _FAILURES as error:
            return error
        return None

    def mend(self) -> None:
        """A slip never reaches past the next `def` or `class`, so take a section at a time."""
        lines, sections = self.lines, list[list[int]]()
        cuts = (i for i, line in enumerate(lines) if _OPENS.match(line) and lines[i - 1][:1] != "@")
        for cut in sorted({0, *cuts}):
            if not sections or _DEFINITION.match(lines[cut]) or lines[cut][0] == "@":
                sections.append([])
            sections[-1].append(cut)
        for starts, after in pairwise([*sections, [len(lines)]]):
            self._mend_section([*starts, after[0]])

    def _mend_section(self, cuts: list[int]) -> None:
        """`cuts` are its unindented lines, and its end."""
        lines = self.lines
        top = next((i for i in range(*cuts[:2]) if lines[i][:1] != "@"), cuts[0])
        head = _DEFINITION.match(lines[top])
        if head and head[1] == "class" and self.error(lines[cuts[0] : cuts[-1]]):
            # A line that has lost its indent does not end the class, if methods follow it.
            strays = (
                n
                for n, (start, end) in enumerate(pairwise(cuts))
                if any(map(_METHOD.match, lines[start:end])) and self.error(lines[start:end])
            )
            cuts = [cuts[0], *cuts[max(strays, default=0) + 1 :]]
            if self.error(lines[cuts[0] : cuts[1]]):
                self._mend_class(head[2], top, cuts[1])
        at = 0
        while at < len(cuts) - 1:
            to, first = at + 1, self.error(lines[cuts[at] : cuts[at + 1]])
            error = first
            while _UNFINISHED.search(str(error)) and to + 1 < min(at + _MAX_PIECES, len(cuts)):
                to += 1
                error = self.error(lines[cuts[at] : cuts[to]])
            if first and error:
                to, name = at + 1, head[2] if head and not at else ""
                is_function = head and name and head[1] == "def"
                # With a stub in its place, the function's callers can be lent a working one.
                stub = f"globals().setdefault({name!r}, lambda *args: ...)"
                self._comment_out(cuts[at], cuts[to], stub if is_function else "#")
                self._slip(first, cuts[at], cuts[to], name)
            at = to

    def _mend_class(self, name: str, top: int, end: int) -> None:
        """Try each method by itself, and make a stub of any that fails."""
        lines = self.lines
        heads = {i: match for i in range(top + 1, end) if (match := _METHOD.match(lines[i]))}
        takes_self = {i for i in heads if re.search(r"\(\s*self\b", lines[i])}
        indents = Counter(heads[i][1] for i in sorted(takes_self or heads) if heads[i][1])
        margin = max(indents, key=indents.__getitem__, default="    ")
        methods, filler = {}, f"{margin}pass"
        for i, match in heads.items():
            if len(match[1]) <= len(margin) or (match[2] and i in takes_self):
                while lines[i - 1].lstrip().startswith("@"):
                    i -= 1
                methods[i] = match[2] or match[3]
        for start, stop in pairwise([top, *methods, end]):
            if start == top:
                if self.error([*lines[top:stop], filler]):
                    is_broken = self.error([lines[top], filler])
                    self._comment_out(top, stop, f"class {name}:" if is_broken else lines[top])
            # The second filler fails if the method has left the class.
            elif error := self.error(["class _:", filler, *lines[start:stop], filler]):
                self._comment_out(start, stop, f"{margin}def {methods[start]}(self, *args): ...")
                self._slip(error, start - 2, stop, f"{name}.{methods[start]}")

    def _comment_out(self, start: int, stop: int, first: str) -> None:
        self.lines[start:stop] = [first, *(f"# {line}" for line in self.lines[start + 1 : stop])]

    def _slip(self, error: Exception, offset: int, end: int, defines: str) -> None:
        line = min(offset + (getattr(error, "lineno", 0) or 2) - 1, end)  # `error` adds a line
        self.slips.append(Slip(line, getattr(error, "msg", ""), defines))
