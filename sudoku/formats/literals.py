"""Lists and maps in brackets, read by `json` or by `ast`. Nothing here is evaluated."""

import ast
import json
import re
import sys
import warnings
from typing import Any

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.lines import Line, Lines
from sudoku.formats.options import MAX_DEPTH, MAX_DOCUMENT, MAX_VALUES, too_large

_START = re.compile(
    r"""(?P<before>\s*,? | \s*[A-Za-z_][\w .:<>\[\]]*?(?:[=:][\w .]*?(?:\[\d*\])*)?\s*)
    (?P<open>[\[{]|(?<![:;])\()
    \s*(?:\Z | \#\s | // | [\[{(] | ["'“‘] | \w+\( | \w+\s*[:=] | [-\w.]+\s*, | [\d.]+\s+\d
         | \d{16})""",
    re.VERBOSE,
)
_FLAT = re.compile(r"\s*[\[({][^\[\](){}:]*[\])}],?\s*")
# A string that is never closed runs to the end of its line.
_STRING = r""" "[^"\\\n]*(?:\\.[^"\\\n]*)*"? | '[^'\\\n]*(?:\\.[^'\\\n]*)*'? """
_MARK = re.compile(
    rf"{_STRING} | (?P<comment>(?:\#|//).* | /\*[^*]*\*/) | [\[\](){{}}]", re.VERBOSE
)
_CELL = r"""[-+.\w]{1,12} | '[\d.]' | "[\d.]" """
_ROW = re.compile(
    rf"""{_STRING} | (?P<end>\](?=\s*\[))
    | (?<![\w)])[\[({{]\s*(?P<cells>(?:(?:{_CELL})(?:\s*[,;]\s*|\s+)){{3,256}}(?:{_CELL})?)
      \s*[\])}}](?:\s*,)?""",
    re.VERBOSE,
)
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def opening(text: str) -> int | None:
    """Where a list begins in this line, if one does. A lone row in brackets is left as text."""
    start = _START.match(head) if re.search(r"[\[{(]", head := text[:200]) else None
    if start is None or any(prose.is_cut(token, 15) for token in prose.tokens(start["before"])):
        return None
    if len(text) < 400 and _FLAT.fullmatch(text):
        items = re.split("," if re.search("[\"'“‘]", text) else r"[,\s]", text.strip(" \t[](){},"))
        if all(len(item.strip()) < 6 for item in items):
            return None
    is_title = start["before"].strip(" \t,") and not re.search(r"=|\[|\{|\w\(", head)
    return None if is_title and prose.is_prose(text) else start.start("open")


def take_brackets(lines: Lines, start: int) -> tuple[str, Line]:
    """The text from a bracket on the next line to its partner, less comments, and what follows."""
    parts: list[str] = []
    depth = length = 0
    while line := lines.peek():
        lines.drop()
        number, text = line
        if not text.isascii() and not re.search("[\"']", text):
            text = text.translate(_STRAIGHT_QUOTES)
        length += len(text) + 1
        if length > MAX_DOCUMENT:
            raise too_large("JSON or a Python list")
        for mark in _MARK.finditer(text, start):
            depth += (mark[0] in "[({") - (mark[0] in "])}")
            if depth > MAX_DEPTH:
                raise too_large("nested brackets", number, f"{MAX_DEPTH} deep")
            if mark["comment"]:
                parts.append(text[start : mark.start()])
                start = mark.end()
            elif depth == 0:
                parts.append(text[start : mark.end()])
                return "".join(parts), Line(number, text[mark.end() :].lstrip(" ,;)"))
        parts.append(f"{text[start:]}\n")
        start = 0
    raise FormatError("A bracket on this line is never closed. Check its quotes too.")


def read_literal(text: str, line: int) -> Any:
    """The lists and dicts in this text, which starts on this line. Numbers stay as written."""
    # Rows are not counted, because a cell takes hardly any memory.
    if text.count(",") > MAX_VALUES and _ROW.sub("", text).count(",") > MAX_VALUES:
        raise too_large("one list", line, f"{MAX_VALUES:,} values")
    try:
        return json.loads(text, parse_int=sys.intern, parse_float=str, object_pairs_hook=_map)
    except json.JSONDecodeError:
        source = _ROW.sub(_as_python, text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about an escape in a string, such as "\d"
            # As the arguments of a call, (rows, dtype=int) is valid Python too.
            tree = ast.parse(f"f{source}" if source[0] == "(" else f"f({source})", mode="eval")
        return _value(tree.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormatError(
            "This list is not valid JSON or Python. Check its commas, quotes and brackets.",
            line=line + (getattr(error, "lineno", None) or 1) - 1,
        ) from None


def _as_python(match: re.Match[str]) -> str:
    """A list of bare cells as one string, because NumPy prints no commas and `.` is no value."""
    if match["cells"]:
        cells = ",".join(prose.tokens(match["cells"]))
        return f'"{cells}",' + "\n" * match[0].count("\n")
    return "]," if match["end"] else match[0]


def _map(pairs: list[tuple[str, Any]]) -> Any:
    """A dict, unless a key is repeated: then a list of maps, so that no puzzle is lost."""
    return dict(pairs) if len(dict(pairs)) == len(pairs) else [dict([pair]) for pair in pairs]


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(str() as text):
            return text
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):  # Java's braces look like a set
            return [_value(item) for item in items]
        case ast.Dict(keys, values):
            return _map([(str(_value(k)), _value(v)) for k, v in zip(keys, values, strict=True)])
        case ast.Call(_, [], keywords):
            return _map([(keyword.arg or "", _value(keyword.value)) for keyword in keywords])
        case ast.Call(_, arguments, keywords):  # np.array(rows, dtype=int), or np.int64(5)
            others = [keyword.value for keyword in keywords if keyword.arg != "dtype"]
            items = [_value(item) for item in [*arguments, *others]]
            return items[0] if len(items) == 1 else items
    return ast.unparse(node) if node else ""
