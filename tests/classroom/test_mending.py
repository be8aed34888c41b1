"""In the second attempt, a syntax error costs the method that it is in, and no other."""

import ast
import re

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from sudoku.classroom.isolation.mending import mend

CELL = '''\
class Board:
    def __init__(self, rows):
        self.rows = rows

    def is_full(self):
        """True with no blank."""
        for row in self.rows:
            if 0 in row:
                return False
        return True

    def __str__(self):
        """A row on each line."""
        return "\\n".join(map(str, self.rows))


AFTER = 1'''
SLIPS = {
    "no colon": lambda head, body: [head[:-1], *body],
    "no def": lambda head, body: [head.replace("def ", ""), *body],
    "capital": lambda head, body: [head.replace("def", "Def"), *body],
    "open head": lambda head, body: [head.replace(")", ""), *body],
    "head too far in": lambda head, body: [f"    {head}", *body],
    "head one space in": lambda head, body: [f" {head}", *body],
    "head one space out": lambda head, body: [head[1:], *body],
    "tab": lambda head, body: [head, *body, "\tpass"],
    "no body": lambda head, body: [head],
    "open docstring": lambda head, body: [head, '        """Oops.', *body],
    "open bracket": lambda head, body: [head, "        x = [(1, 2]", "        y = (", *body],
    "print at the margin": lambda head, body: [head, body[0], "print(1)", *body[1:]],
    "if at the margin": lambda head, body: [head, body[0], "if self", *body[1:]],
    "return at the margin": lambda head, body: [head, body[0], "return 1"],
    "return in the class": lambda head, body: [head, *body, "    return 1"],
    "break": lambda head, body: [head, *body, "        break"],
    "curly quotes": lambda head, body: [head, "        x = \u201ca\u201d", *body],
    "prose": lambda head, body: [head, body[0], "it's not done", *body[1:]],
}


def methods(statements):
    (cls,) = (s for s in statements if isinstance(s, ast.ClassDef))
    return {m.name: ast.dump(m) for m in cls.body if isinstance(m, ast.FunctionDef)}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_one_method_leaves_every_other_whole(slip):
    right = methods(ast.parse(CELL).body)
    for name in right:
        found = re.search(rf"    def {name}\(.*\n(        .*\n)+", CELL)
        head, *body = found[0].splitlines()
        broken = CELL.replace(found[0], "\n".join([*SLIPS[slip](head, body), ""]))
        code, slips = mend(broken, TransformerManager().transform_cell)
        statements = ast.parse(code).body
        assert methods(statements) | {name: ""} == right | {name: ""}, name
        assert slips and ast.unparse(statements[-1]) == "AFTER = 1"
