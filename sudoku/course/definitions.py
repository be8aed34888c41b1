"""What a notebook defines, and whether that is still a stub, read from its text alone.

The code may be a student's, with slips in it, so nothing here parses it. `parsed` does.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from sudoku.course.notebook import Cell, Notebook

STUB, PLACEHOLDER = "...  # Your code here", "*Your answer here.*"

_NOT_CODE = re.compile(r'(?s:""".*?"""|\'\'\'.*?\'\'\')|#.*')
_STUB = re.compile(r"def\w+\([^()]*\)(->[^:]+)?:(\.\.\.|pass|raiseNotImplementedError(\(.*\))?)*")
_DEFINITION = re.compile(r"^([ \t]*)def +(\w+).*(?:\n(?:\1[ \t)].*)?$)*|^(\w+) *=[^=].*", re.M)


def without_comments(source: str) -> str:
    """Docstrings go too."""
    return _NOT_CODE.sub("", source)


def is_stub_text(function: str) -> bool:
    """True for a `def` whose body is only `...`, `pass` or `raise NotImplementedError`."""
    return bool(_STUB.fullmatch("".join(without_comments(function).split())))


def definitions(sources: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each function, "Class.method" and variable, with its code less comments and spaces."""
    for source in sources:
        for outer in re.split(r"^(?=[^\s)])", without_comments(source).strip(), flags=re.M):
            owner = re.match(r"class +(\w+)", outer)
            for match in _DEFINITION.finditer(outer):
                name = (f"{owner[1]}." if owner else "") + (match[2] or match[3])
                yield name, "".join(match[0].split())


def short_name(name: str) -> str:
    """A method's name without its class."""
    return name.rpartition(".")[2]


def defines(cell: Cell, exercise: str) -> bool:
    """True for a code cell that has a `def` of the exercise, or assigns a function to its name."""
    names = (short_name(name) for name, _ in definitions([cell.source]))
    return cell.cell_type == "code" and short_name(exercise) in names


def functions_written(text: str, names: Collection[str]) -> dict[str, str]:
    """The code of each `def` of these short names that is more than a stub."""
    found = ((short_name(name), code) for name, code in definitions([text]))
    functions = ((name, code) for name, code in found if code.startswith(f"def{name}"))
    return {name: code for name, code in functions if name in names and not is_stub_text(code)}


def answers_in_text(cells: Sequence[Cell], names: Iterable[str]) -> dict[str, int]:
    """Those of some exercises that are defined in a Markdown or raw cell, and in which."""
    return {
        name: number
        for name in names
        for number, cell in enumerate(cells, start=1)
        if cell.cell_type != "code"
        and re.search(rf"^[ \t>`]*def +{short_name(name)} *\(.*:", cell.source, re.M)
    }


def heading_of(exercise: str, notebook: Notebook) -> tuple[str, str]:
    """The heading that names an exercise, or else the one above its code, and its cell's id."""
    place = "", ""
    above_a_stub: list[tuple[str, str]] = []
    above_a_copy: list[tuple[str, str]] = []
    for cell in notebook.cells:
        for heading in cell.headings:
            place = heading, cell.id
            if f"`{short_name(exercise)}`" in heading:
                return place
        if defines(cell, exercise):
            (above_a_stub if "exercise" in cell.tags else above_a_copy).append(place)
    return next(iter(above_a_stub + above_a_copy), ("", ""))
