"""A model answer with its lines out of order: more help than a hint, and less than the answer."""

import ast
import tokenize
from collections.abc import Iterator
from io import StringIO
from random import Random
from textwrap import indent

from sudoku.checking.result import Block, Code
from sudoku.checking.source import Source

_AS_IT_STANDS = "Each `def` line is in its place, and every line has the right indentation."


def shuffled(source: Source, owner: str = "") -> tuple[Block, ...]:
    """What to do, then the code. `owner` is a method's class. The order is always the same."""
    helpers = tuple(_shuffle(text) if text.startswith("def ") else text for text in source.helpers)
    if not owner:
        words = "Here is a model answer, out of order. Copy it into a cell, put it in order, and "
        whole = Source(source.imports, helpers, _shuffle(source.code))
        return f"{words}check it. {_AS_IT_STANDS}", Code(str(whole))
    words = (
        f"Here is a model answer, out of order. Copy it into your `{owner}` class, in place of "
        f"your method. Put it in order, run the class's cell, and check it. {_AS_IT_STANDS}"
    )
    method = words, Code(indent(_shuffle(source.code), "    "))
    if outside := str(Source(source.imports, helpers, "")):
        order = " It is out of order too." if helpers != source.helpers else ""
        return *method, f"Copy this into the same cell, above the class.{order}", Code(outside)
    return method


def _shuffle(code: str) -> str:
    head, *lines = _statements(code)
    if len(lines) > 1:
        return "\n".join([head, *_in_another_order(lines)])
    pieces = "   ".join(_in_another_order([*_pieces(lines[0])]))
    return f"{head}\n    # Make one line from these pieces:\n    {pieces}"


def _pieces(statement: str) -> Iterator[str]:
    """The words of a statement. A call, or anything else in brackets, stays whole."""
    line, start, depth = statement.strip(), 0, 0
    if "\n" in line:  # the parentheses that join its lines have to go
        line = ast.unparse(ast.parse(line))
    for token in tokenize.generate_tokens(StringIO(line).readline):
        depth += (token.string in ("(", "[", "{")) - (token.string in (")", "]", "}"))
        end = token.end[1]
        if token.string and not depth and line[end : end + 1] in (" ", ""):
            yield line[start:end].strip()
            start = end


def _statements(code: str) -> Iterator[str]:
    """Each stays whole, however many lines it has. Comments would give the order away."""
    lines = code.splitlines()
    tokens: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(StringIO(code).readline):
        if token.type == tokenize.NEWLINE:
            if [t.type for t in tokens] != [tokenize.STRING]:  # a docstring
                (first, _), (last, end) = tokens[0].start, tokens[-1].end
                yield "\n".join([*lines[first - 1 : last - 1], lines[last - 1][:end]])
            tokens = []
        elif token.string.strip() and token.type != tokenize.COMMENT:
            tokens.append(token)


def _in_another_order(items: list[str]) -> list[str]:
    rng, mixed = Random("\n".join(items)), items[:]
    while mixed == items and len(set(items)) > 1:
        rng.shuffle(mixed)
    return mixed
