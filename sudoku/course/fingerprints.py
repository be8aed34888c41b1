"""A short code for a text, by which a cell or a hand-in is known again."""

import hashlib


def fingerprint(source: str) -> str:
    """The same for the same lines, whatever editors do to line ends and to empty lines."""
    text = "\n".join(line.rstrip() for line in source.splitlines() if line.strip())
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]
