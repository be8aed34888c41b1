"""Print the names that a copy of the project promises, one to a line, with their parameters.

Run it in the root of a release's checkout. It lists the package that it finds there.
"""

import ast
import inspect
import json
import pkgutil
import re
import sys
from pathlib import Path

# Of these modules, docs/reference.md promises all that `__all__` lists.
WHOLE_MODULES = (
    "sudoku sudoku.checking sudoku.display.beyond sudoku.display.plots sudoku.display.widgets "
    "sudoku.efficiency sudoku.questions"
)
SINGLE_NAMES = {
    "sudoku.display.running": "run_safely",
    "sudoku.display.sheet": "sheet write_pdf",
    "sudoku.strategies": "solve_in_place solve_fewest_first solve_with_singles solve_with_bits",
    "sudoku.techniques": "difficulty next_move",
}


def described(name):
    """A function with its parameters, or a class and then its public members."""
    value = pkgutil.resolve_name(name)
    if inspect.isfunction(value):
        yield f"{name}({', '.join(inspect.signature(value).parameters)})"
        return
    yield name
    if inspect.isclass(value):
        for member in vars(value):
            if member == "__init__" or not member.startswith("_"):
                yield from described(f"{name}.{member}")


def imported_by_notebooks():
    """Worked copies count too, since learners paste model answers into their own notebooks."""
    for path in Path("notebooks").rglob("*.ipynb"):
        for cell in json.loads(path.read_bytes())["cells"]:
            code = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
            for node in ast.walk(ast.parse(re.sub(r"(?m)^%.*", "", code))):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("sudoku"):
                    yield from (f"{node.module}.{alias.name}" for alias in node.names)


def promised():
    names = set(imported_by_notebooks())
    for module in WHOLE_MODULES.split():
        names |= {f"{module}.{name}" for name in pkgutil.resolve_name(module).__all__}
    for module, members in SINGLE_NAMES.items():
        names |= {f"{module}.{member}" for member in members.split()}
    return {line for name in names for line in described(name)}


if __name__ == "__main__":
    sys.path.insert(0, "")
    print(*sorted(promised()), sep="\n")
