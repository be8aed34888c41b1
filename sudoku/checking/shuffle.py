"""A model answer with its lines out of order: more help than a hint, and less than the answer."""

import tokenize
from collections.abc import Iterator
from io import StringIO
from random import Random

from sudoku.checking.result import Block, Code
from sudoku.checking.source import Source


def shuffled(source: Source) -> tuple[Block, ...]:
    """What to do, then the code. The same source is always shuffled in the same way."""
    helpers = tuple(_shuffle(text) if text.startswith("def ") else text for text in source.helpers)
    words = (
        "Here is a model answer, out of order. Copy it into a cell, put it in order, and check it. "
        "Each `def` line is in its place, and every line has the right indentation."
    )
    return words, Code(str(Source(source.imports, helpers, _shuffle(source.code))))


def _shuffle(code: str) -> str:
    head, *lines = _statements(code)
    if len(lines) > 1:
        return "\n".join([head, *_in_another_order(lines)])
    pieces = "   ".join(_in_another_order(lines[0].split()))
    return f"{head}\n    # Make one line from these pieces:\n    {pieces}"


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
