"""Recognise the cells that we wrote, in today's lessons and in those of release 1."""

import hashlib
import json
from functools import cache
from pathlib import Path


def fingerprint(source: str) -> str:
    """The same for the same lines, whatever editors do to line ends and to empty lines."""
    text = "\n".join(line.rstrip() for line in source.splitlines() if line.strip())
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]


@cache
def release_1() -> dict[str, dict[str, dict[str, str]]]:
    """By "learner" or "worked", then by lesson and cell id: the fingerprint of each cell.

    Under "source", each module that defines an exercise's name is listed by path, as one cell.
    """
    return dict(json.loads(Path(__file__).with_name("release_1.json").read_bytes()))
