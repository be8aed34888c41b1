"""IPython's additions to Python, without IPython, which is slow to load and may not be there.

As in IPython, a magic becomes a call of `get_ipython()`, which is what nbconvert writes too.
"""

import ast
import importlib
import os
import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sudoku.notebook import read_notebook
from sudoku.saved.silence import Silent

_WRAPPERS = ("time", "capture", "prun")  # the rest of such a cell runs as it would without them
_ESCAPE = re.compile(
    r"(?P<before>[ \t]*(?:[\w.,()\[\]][\w.,()\[\] ]*= *)?)"
    r"(?:%(?P<magic>[a-zA-Z]\w*)|!)(?P<rest>(?:\\\n|.)*)"
    r"|(?P<indent>[ \t]*)(?:\?.*|[\w.*%]+\?\??[ \t]*$)",
    re.M,
)
_TOKEN = re.compile(
    r"""("{3}|'{3})(?:\\.|.)*?(?:\1|\Z)|(["'])(?:\\.|[^\n])*?(?:\2|$)|#[^\n]*|\\\n|[][(){}\n]""",
    re.S | re.M,
)
_WITHOUT_PERCENT = re.compile(r"(run|time|timeit|cd|pip|conda|ls|matplotlib|load_ext) +[\w.'\"-]")
_OPTIONS = re.compile(r"\A\s*(-[nrpsl] ?\w+\s*|-[a-zA-Z]\b\s*|--[\w-]+\s*)*")


def cell_as_python(lines: list[str]) -> list[str]:
    """A cell's lines, with a `%%magic` at the top translated."""
    if _WITHOUT_PERCENT.match(lines[0]) and not "".join(lines[1:]).strip():
        return [f"%{lines[0]}"] if not re.match(r"\w+ +(if|in|is|and|or)\b", lines[0]) else lines
    lines = list(lines)
    for i, line in enumerate(lines):
        if not (magic := re.match(r"%%(\w+) *(.*)", line)):
            break
        if magic[1] not in _WRAPPERS:
            arguments = *magic.groups(), "\n".join(lines[i + 1 :])
            return [*lines[:i], f"get_ipython().run_cell_magic{arguments!r}"]
        lines[i] = line[1:] if magic[1] == "capture" else ""
    return lines


def as_python(text: str) -> str:
    """Translate each `%magic`, `!command` and `help?` that begins a statement, in one pass."""
    if not re.search(r"(^|=)[ \t]*[%!?]|\?[ \t]*$", text, re.M):
        return text
    parts, at = [], 0
    while at < len(text):
        if escape := _ESCAPE.match(text, at):
            before, magic, rest, indent = escape.groups()
            words = (rest or "").replace("\\\n", " ").strip()
            shell = "getoutput" if "=" in (before or "") else "system"
            call = f"run_line_magic({magic!r}, {words!r})" if magic else f"{shell}({words!r})"
            parts.append(f"{indent}pass" if rest is None else f"{before}get_ipython().{call}")
            parts.append("\n" * escape[0].count("\n"))
            at = escape.end()
        depth, end = 0, len(text)
        for token in _TOKEN.finditer(text, at):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token[0] == "\n" and depth <= 0:
                end = token.end()
                break
        parts.append(text[at:end])
        at = end
    return "".join(parts)


class Shell(Silent):
    """What `get_ipython()` gives. A magic that cannot change a mark does nothing."""

    def __init__(
        self, run: Callable[[str, dict[str, Any]], None], note: Callable[[str], None]
    ) -> None:
        self._run, self._note = run, note

    def system(self, command: str) -> None:
        self._note("Shell commands, such as `!pip install`, were not run.")

    def getoutput(self, command: str) -> None:
        raise OSError("shell commands are not run")

    def run_line_magic(self, magic: str, line: str) -> Any:
        caller, code = sys._getframe(1), _OPTIONS.sub("", line)
        names = caller.f_globals
        if magic in ("time", "prun"):
            scope = names if caller.f_locals is names else {**names, **caller.f_locals}
            statements = ast.parse(as_python(code)).body
            if len(statements) == 1 and isinstance(statements[0], ast.Expr):
                return eval(as_python(code), scope)
            self._run(code, scope)
        elif magic == "timeit":  # once is enough, and what it assigns is its own
            self._run(code, {**names, **caller.f_locals})
        elif magic == "capture" and code:
            names[code.strip()] = Silent()
        elif magic == "env" and len(setting := re.split("[ =]+", code, maxsplit=1)) == 2:
            os.environ[setting[0]] = setting[1]
        elif magic == "cd":
            os.chdir(_path(code))
        elif magic == "run":
            self._run_file(_path(code), names, shares="-i" in line.split())
        return Silent()

    def run_cell_magic(self, magic: str, line: str, cell: str) -> None:
        names, code = sys._getframe(1).f_globals, _OPTIONS.sub("", line)
        if magic in _WRAPPERS:
            self._run(cell, names)
        elif magic == "timeit":
            self._run(f"{code}\n{cell}", dict(names))
        elif magic in ("writefile", "file"):
            mode = "a" if {"-a", "--append"} & set(line.split()) else "w"
            _path(code).parent.mkdir(parents=True, exist_ok=True)  # in place of a `!mkdir`
            with _path(code).open(mode, encoding="utf-8") as file:
                file.write(cell.removesuffix("\n") + "\n")
            importlib.invalidate_caches()
        else:
            self._note(f"A `%%{magic}` cell was not run, because it is not Python.")

    def _run_file(self, path: Path, names: dict[str, Any], shares: bool) -> None:
        if path.suffix == ".ipynb":
            for cell in read_notebook(path).cells:
                self._run(cell.source if cell.cell_type == "code" else "", names)
            return
        path = path if path.suffix else path.with_suffix(".py")
        own = names if shares else {"__name__": "__main__", "__file__": str(path)}
        try:
            exec(compile(path.read_bytes(), str(path.resolve()), "exec", dont_inherit=True), own)
        finally:
            names.update(own)


def _path(arguments: str) -> Path:
    return Path(shlex.split(arguments.replace("\\", "/"))[0])
