"""Each submission's JSON, kept on disk so that memory does not grow with the feedback."""

import json
import os
from collections.abc import Iterator
from typing import IO, Any

Record = dict[str, Any]


class Records:
    """They are added in any order, and read in the order of the students."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets: dict[int, int] = {}

    def add(self, position: int, record: Record) -> None:
        self._offsets[position] = self._file.seek(0, os.SEEK_END)
        self._file.write(json.dumps(record).encode("ascii") + b"\n")

    def __iter__(self) -> Iterator[Record]:
        for position in sorted(self._offsets):
            self._file.seek(self._offsets[position])
            yield json.loads(self._file.readline())
