"""Numbered lines in plain characters, with a view of the lines to come."""

import codecs
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any, NamedTuple

from sudoku.formats.charsets import encoding_of
from sudoku.formats.options import MAX_DOCUMENT, MAX_LINE, too_large

_PIECE = 1 << 16
_DOCUMENT = re.compile(r"\s*(\w+\s*=\s*)?[\[{<]")  # JSON and XML are often written on one line

# Not Unicode's own NFKC, which would also turn the bad data "²" into the digit 2.
_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF03, 0xFF5F)},  # full-width forms
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # box drawing: corners, unless named below
    **dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍"), "="),
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|"),
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060], ""),  # invisible
    **dict.fromkeys(map(ord, "·•∙⋅・□☐"), "."),
    **dict.fromkeys(map(ord, "‐‑‒–—−"), "-"),
    ord("…"): "...",  # a word processor's idea of three blanks
}
# What forums, mail, terminals and source code put round a puzzle.
_WRAPPING = re.compile(
    r"""\A(?:>\ )+ | \A>\Z | \[/?(?:code|pre)\] | </?(?:code|pre)> | ```\w*\Z | ```
    | \x1b\[[0-9;]*m | [\f\x1a]
    | \A(?:[\w .=(]{0,60}[=(])?\ *r?(?:"{3}|'{3})\\? | (?<![",])(?:"{3}|'{3})\)?\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_WRAPPED = re.compile("[>\\]`\x1b\f\x1a\"']")


class Line(NamedTuple):
    number: int
    text: str


def read_lines(file: IO[Any]) -> Iterator[str]:
    """Each line of an open file, without its line end."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    line, number = "", 1
    for piece in _pieces(file):
        # Files that were joined end to end keep their byte order marks.
        more, *others = line_ends.decode(piece.replace("\ufeff", "")).split("\n")
        line += more
        if len(line) > MAX_LINE and not _DOCUMENT.match(line[:200]):
            raise too_large("a line", number, f"{MAX_LINE:,} characters")
        if len(line) > MAX_DOCUMENT:
            raise too_large("JSON or XML", number)
        for following in others:
            yield line
            line, number = following, number + 1
    if line:
        yield line


def _pieces(file: IO[Any]) -> Iterator[str]:
    read = getattr(file, "read1", file.read)  # read1 does not wait on a pipe
    start = read(_PIECE)
    if isinstance(start, str):
        return chain([start], iter(partial(read, _PIECE), ""))
    # Bytes that stop in the middle of a character would not be valid in their own encoding.
    while not start[-1:].isascii() and len(start) < 2 * _PIECE:
        if not (more := file.read(4 - len(start) % 4)):
            break
        start += more
    pieces = chain([start], iter(partial(read, _PIECE), b""))
    return codecs.iterdecode(pieces, encoding_of(start), "replace")


def plain(text: str) -> str:
    """The text, with ASCII in place of each character that only looks like it."""
    if not text.isascii():
        text = text.translate(_PLAIN)
    if len(text) < 2000 and _MAY_BE_WRAPPED.search(text):
        text = _WRAPPING.sub("", text)
    return text


class Lines:
    """A file's lines. Only those that a reader has looked ahead to are held in memory."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = enumerate(texts, 1)
        self._ahead: deque[Line] = deque()

    def peek(self, distance: int = 0) -> Line | None:
        """The line that is `distance` ahead, or None past the end."""
        while len(self._ahead) <= distance:
            number, text = next(self._texts, (0, ""))
            if not number:
                return None
            self._ahead.append(Line(number, plain(text)))
        return self._ahead[distance]

    def ahead(self, start: int = 0) -> Iterator[Line]:
        """The lines from `start` ahead to the end, without moving past them."""
        while line := self.peek(start):
            yield line
            start += 1

    def drop(self, count: int = 1) -> None:
        """Move past lines that have been peeked at."""
        for _ in range(count):
            self._ahead.popleft()

    def put_back(self, line: Line) -> None:
        """Make this the next line."""
        self._ahead.appendleft(line)
