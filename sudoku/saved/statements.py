"""A cell's text as top-level statements, as Jupyter reads it, less whatever does not compile."""

import ast
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from sudoku.saved.magics import as_python, cell_as_python

_PROMPT = re.compile(r"(>>>|In \[\d*\]:)( |$)")
_ANY_PROMPT = re.compile(r"^(>>>|In \[\d*\]:|\s*\.{3,}:|\.\.\.)( |$)")
_OPENS = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_DEFINITION = re.compile(r"(?:async +)?(def|class) +(\w+)(?!\w|\s*\(\s*self\b)")
_METHOD = re.compile(r"(\s*)(?:(?:async +)?def +(\w+)|(?:\w+ +)?(\w+) *\(\s*self\b.*:\s*$)")
_UNFINISHED = re.compile("never closed|unterminated triple|EOF")
_MAX_PIECES = 100  # how many unindented lines one statement may span, in a cell with a slip
_FAILURES = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Slip:
    """A line that Python cannot read, and why. `defines` is the definition that it is in."""

    line: int
    reason: str
    defines: str = ""


@dataclass(frozen=True)
class Parsed:
    """`lines` are numbered as Jupyter would number them."""

    lines: list[str]
    statements: list[ast.stmt] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)


def parse_cell(text: str, in_notebook: bool = True) -> Parsed:
    """Every statement that can be saved from a cell."""
    lines = text.split("\n")
    if in_notebook:  # Jupyter drops blank lines at the top, and the first line's indent
        lines = lines[next((i for i, line in enumerate(lines) if line.strip()), 0) :]
        lines = [line.removeprefix(_indent(lines[0])) for line in lines]
    if any(map(_PROMPT.match, lines)) and _error(lines):
        lines = [_ANY_PROMPT.sub("", line) for line in lines]
    parsed, code = Parsed(lines), cell_as_python(lines)
    try:
        parsed.statements.extend(_parse(code))
    except _FAILURES:
        _salvage(code, parsed)
    return parsed


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _parse(lines: list[str], offset: int = 0) -> list[ast.stmt]:
    tree = ast.parse(as_python("\n".join(lines) + "\n"))
    # Some slips, such as a `return` outside a function, are found only by the compiler.
    compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return (ast.increment_lineno(tree, offset) if offset else tree).body


def _error(lines: list[str]) -> Exception | None:
    try:
        _parse(lines)
    except _FAILURES as error:
        return error
    return None


def _slip(error: Exception, offset: int, end: int, defines: str) -> Slip:
    cause = re.sub(r" (\(detected at|on) line \d+\)?", "", getattr(error, "msg", ""))
    line = min(offset + (getattr(error, "lineno", 0) or 1), end)
    return Slip(line, f"it has a syntax error ({cause or 'Python cannot read it'})", defines)


def _salvage(lines: list[str], parsed: Parsed) -> None:
    """A slip never reaches past the next `def` or `class`, so take the cell a section at a time."""
    cuts = [i for i, line in enumerate(lines) if _OPENS.match(line) and lines[i - 1][:1] != "@"]
    sections: list[list[int]] = []
    for cut in sorted({0, *cuts}):
        if not sections or _DEFINITION.match(lines[cut]) or lines[cut][0] == "@":
            sections.append([])
        sections[-1].append(cut)
    for starts, after in pairwise([*sections, [len(lines)]]):
        _salvage_section(lines, [*starts, after[0]], parsed)


def _salvage_section(lines: list[str], cuts: list[int], parsed: Parsed) -> None:
    """`cuts` are its unindented lines, and its end."""
    top = next((i for i in range(*cuts[:2]) if lines[i][:1] != "@"), cuts[0])
    head = _DEFINITION.match(lines[top])
    if head and head[1] == "class" and _error(lines[cuts[0] : cuts[-1]]):
        # A line that has lost its indent does not end the class, if methods follow it.
        strays = (
            n
            for n, (start, end) in enumerate(pairwise(cuts))
            if any(map(_METHOD.match, lines[start:end])) and _error(lines[start:end])
        )
        cuts = [cuts[0], *cuts[max(strays, default=0) + 1 :]]
        if _error(lines[cuts[0] : cuts[1]]):
            _mend_class(lines, head[2], top, cuts[1], parsed.slips)
    at = 0
    while at < len(cuts) - 1:
        errors = []
        for to in range(at + 1, min(at + _MAX_PIECES, len(cuts))):
            try:
                parsed.statements.extend(_parse(lines[cuts[at] : cuts[to]], cuts[at]))
                break
            except _FAILURES as error:
                errors.append(error)
                if not _UNFINISHED.search(str(error)):
                    break
        if len(errors) == to - at:
            to, name = at + 1, head[2] if head and not at else ""
            parsed.slips.append(_slip(errors[0], cuts[at], cuts[to], name))
            if head and name and head[1] == "def":  # so that its callers can be lent a stand-in
                stub = ast.parse(f"globals().setdefault({name!r}, lambda *args: ...)")
                parsed.statements.extend(ast.increment_lineno(stub, top).body)
        at = to


def _mend_class(lines: list[str], name: str, top: int, end: int, slips: list[Slip]) -> None:
    """Try each method by itself, and make a stub of any that fails."""
    heads = {i: match for i in range(top + 1, end) if (match := _METHOD.match(lines[i]))}
    takes_self = {i for i in heads if re.search(r"\(\s*self\b", lines[i])}
    indents = Counter(heads[i][1] for i in sorted(takes_self or heads) if heads[i][1])
    margin = max(indents, key=indents.__getitem__, default="    ")
    methods = {}
    for i, match in heads.items():
        if len(match[1]) <= len(margin) or (match[2] and i in takes_self):
            while lines[i - 1].lstrip().startswith("@"):
                i -= 1
            methods[i] = match[2] or match[3]
    for start, stop in pairwise([top, *methods, end]):
        if start == top:
            if error := _error([*lines[top:stop], f"{margin}pass"]):
                slips.append(_slip(error, top, stop, ""))
                first = f"class {name}:" if _error([lines[top], " pass"]) else lines[top]
                lines[top:stop] = [first] + [""] * (stop - top - 1)
        # The second `pass` fails if the method has left the class.
        elif error := _error(["class _:", f"{margin}pass", *lines[start:stop], f"{margin}pass"]):
            slips.append(_slip(error, start - 2, stop, f"{name}.{methods[start]}"))
            stub = f"{margin}def {methods[start]}(self, *args): ..."
            lines[start:stop] = [stub] + [""] * (stop - start - 1)
