"""The files that a notebook imports, runs or reads. The grader and `ready()` find the same ones."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import TypeVar

MAX_NEAR = 2_000  # files looked at beside a notebook
CODE_SUFFIXES = (".py", ".ipynb")

_RUN = r"[ \t]*(?:%?run |.*run_line_magic\(.run\b).*"
_LOAD = r"[ \t]*(?:from +\S+|import .*|[%!](?:load|a?import).*)|.*(?:\.py\b|import_module).*"
_QUOTED = re.compile(r"""(?<![\w -])[\w -]{1,99}\.(?!ipynb)\w+(?=["'])""")

T = TypeVar("T")


def files_near(notebook: Path) -> list[Path]:
    """Those that it could use: beside it, or in a folder that is."""
    patterns = "*.py", "[!.]*/*.py", "*.*", "[!.]*/*.*", "[!.]*/[!.]*/*.py"
    found = dict.fromkeys(islice(chain(*map(notebook.parent.glob, patterns)), MAX_NEAR))
    return [path for path in found if path != notebook and path.is_file()]


def find_helpers(
    sources: Iterable[str],
    files: Sequence[tuple[str, T]],
    take: Callable[[str, T], Iterable[str] | None],
) -> dict[str, T]:
    """The files that some code names, and those that they name, by where the code looks for them.

    Each file comes with a path from the notebook's folder, and the first for a place is used.
    `take(place, file)` gives the code in a file, or None to refuse it.
    """
    waiting = [(PurePosixPath(path), file) for path, file in files]
    named, found = _Named(), dict[str, T]()
    named.add(sources)
    while pair := next((pair for pair in waiting if named.place_of(pair[0])), None):
        place, file = named.place_of(pair[0]), pair[1]
        waiting = [other for other in waiting if other[1] is not file]
        if place not in found and (code := take(place, file)) is not None:
            found[place] = file
            named.add(code)
    return found


class _Named:
    """What the code read so far says about files."""

    def __init__(self) -> None:
        self._words: set[str] = set()  # of the lines that import or run something
        self._names: set[str] = set()  # in quotes, or after `%run`

    def add(self, sources: Iterable[str]) -> None:
        for source in sources:
            self._names.update(_QUOTED.findall(source))
            for line in (line for line in source.splitlines() if len(line) < 300):
                if match := re.match(f"({_RUN})|{_LOAD}", line):
                    self._words.update(re.findall(r"\w+", match[0]))
                    for pattern in (r"[\w-]+\.\w+", r"[\w -]+\.\w+"):
                        self._names.update(re.findall(pattern, match[1] or ""))
        self._words -= {"sudoku", "from", "import"}

    def place_of(self, path: PurePosixPath) -> str:
        """Where the code looks for this file, or "" if it does not name it."""
        parts = path.with_suffix("").parts
        is_module = path.suffix == ".py" and parts[-1].isidentifier() and len(parts[-1]) < 100
        if "sudoku" in parts:
            return ""
        if path.name in self._names and (not is_module or set(parts[:-1]) <= {".."} | self._words):
            return str(path)
        if is_module and parts[0] in self._words and all(map(str.isidentifier, parts)):
            return str(path)
        return path.name if is_module and parts[-1] in self._words else ""
