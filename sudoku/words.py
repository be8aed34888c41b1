"""Wording that messages share."""

from collections.abc import Callable


def plural(
    count: float, noun: str, many: str = "", write: Callable[[float], str] = "{:,.15g}".format
) -> str:
    """A count with its noun. `many` is for a noun that does not just add an s."""
    return f"{write(count)} {noun if count == 1 else many or noun + 's'}"


def printable(text: str) -> str:
    """Without the characters that could drive a terminal."""
    return "".join(filter(str.isprintable, text))
