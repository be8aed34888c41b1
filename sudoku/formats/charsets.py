"""Which encoding some bytes are in, for puzzle files, rosters and course files alike."""

import math

from sudoku.errors import FormatError


def encoding_of(data: bytes, source: str | None = None) -> str:
    """The codec that reads these bytes. A UTF-8 byte order mark stays in the text."""
    from charset_normalizer import from_bytes  # here, because it is slow to load

    # The library ranks encodings by how natural the text looks, which goes wrong on a few names.
    # Given one character to look at, it takes UTF-8 whenever the bytes are valid UTF-8.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match) or str(match).startswith(("%PDF-", "{\\rtf")):
        raise FormatError(
            "This is not a text file. Save a workbook's sheet as CSV, unpack an archive, or copy "
            "the text of a document or a picture into a plain text file, saved as UTF-8.",
            source,
        )
    return match.encoding
