"""Bytes in, text out, for puzzle files and rosters alike."""

import codecs
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from sudoku.errors import FormatError

# A few names are too little text for the library to rank by, so this order settles a tie.
ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
_NOT_TEXT = (
    "This is not a text file. Save a workbook's sheet as CSV, unpack an archive, or copy "
    "the text of a document or a picture into a plain text file, saved as UTF-8."
)


def encoding_of(data: bytes) -> str:
    """The codec that reads these bytes."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    fitting = [name for match in matches for name in match.could_be_from_charset]
    name = min(fitting, key=ENCODINGS.index, default="")
    if not name or not _is_text(data.decode(name)):
        raise FormatError(_NOT_TEXT)
    return name


def _is_text(text: str) -> bool:
    return "\0" not in text and not text.startswith(("%PDF-", "{\\rtf"))


def decode_stream(read: Callable[[int], bytes], size: int) -> Iterator[str]:
    """The text, in pieces. ASCII shows nothing of an encoding, so the sample starts after it."""
    pieces = iter(partial(read, size), b"")
    for piece in pieces:
        if piece.isascii() and _is_text(text := piece.decode("ascii")):
            yield text
            continue
        for _ in range(1000):  # the sample must not end inside a character
            unit, tail = (4, 2) if b"\0" in piece else (1, 1)
            if len(piece) > 3 and len(piece) % unit == 0 and piece[-tail:].isascii():
                break
            piece += read(1)
        for text in codecs.iterdecode(chain([piece], pieces), encoding_of(piece), "replace"):
            if not _is_text(text):
                raise FormatError(_NOT_TEXT)
            yield text
