"""Lists in brackets, as JSON, Python, NumPy and Java write them. Nothing here is evaluated.

`json` and `ast` each read only one of these, and neither says on which line a list stands.
"""

import re
from dataclasses import dataclass, field

from sudoku.errors import FormatError
from sudoku.formats import prose
from sudoku.formats.lines import Line, Lines, plain
from sudoku.formats.options import MAX_DEPTH, MAX_LINE, MAX_VALUES, too_large

_PAIRS = {"[": "]", "(": ")", "{": "}"}
_CHEAP = {*"0123456789.,])}", ""}  # tokens that take next to no memory
_TOKEN = re.compile(
    r"""(?P<row>\[[0-9](?:,\ ?[0-9]){3,255}\])
    | (?P<string>(?P<q>["']).*?(?<!\\)(?:\\\\){0,50}(?P=q) | “[^”]*” | ‘[^’]*’)
    | (?P<skip>(?:\#|//).* | /\*[^*]*\*/ | \b[A-Za-z_][\w.]{0,40}(?=\() | dtype=[\w.]+)
    | (?P<mark>[\[\](){},:=])
    | (?P<word>[^\s\[\](){},:;="'+\\]+)
    | (?P<quote>["'])""",
    re.VERBOSE,
)
_START = re.compile(
    r"""(?P<before>\s*,? | \s*[A-Za-z_][\w .:<>\[\]]*?(?:[=:][\w .]*?(?:\[\d*\])*)?\s*)
    (?P<open>[\[{]|(?<![:;])\()
    \s*(?:\Z | \#\s | // | [\[{(] | ["'“‘] | \w+\( | \w+\s*[:=] | [-\w.]+\s*, | [\d.]+\s+\d
         | \d{16})""",
    re.VERBOSE,
)
_FLAT = re.compile(r"\s*[\[({][^\[\](){}:]*[\])}],?\s*")


@dataclass(slots=True)
class Node:
    """What one pair of brackets holds. It has a key for each item if it is a map."""

    line: int
    items: list["Node | str"] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # of each item; empty when all are on `line`
    keys: dict[int, str] = field(default_factory=dict)  # by the item's index

    def line_of(self, index: int) -> int:
        return self.lines[index] if self.lines else self.line


def opening(text: str) -> int | None:
    """Where a list begins in this line, if one does. A lone row in brackets is left as text."""
    if not re.search(r"[\[{(]", head := text[:200]):
        return None
    start = _START.match(head)
    if start is None or any(prose.is_cut(token, 15) for token in prose.tokens(start["before"])):
        return None
    if len(text) < 400 and _FLAT.fullmatch(text):
        items = re.split(r"," if re.search("[\"'“‘]", text) else r"[,\s]", text.strip(" \t[](){},"))
        if all(len(item.strip()) < 6 for item in items):
            return None
    return start.start("open")


def read_brackets(lines: Lines, start: int, limit: int) -> Node:
    """Read from a bracket on the next line to its partner, and leave what follows unread."""
    top = Node(0)
    stack: list[tuple[Node, str]] = [(top, "")]
    length, values, comma = 0, 0, False
    while line := lines.peek():
        lines.drop()
        length += len(line.text) + 1
        if length > limit:
            raise too_large("JSON or a Python list", top.lines[0] if top.lines else line.number)
        for token in _TOKEN.finditer(line.text, start):
            if token[0] == "," and comma:
                raise FormatError(
                    "Two commas have nothing between them. Write 0 for a blank.", line=line.number
                )
            comma = token[0] in ",[" if token.lastgroup != "skip" else comma
            values += token[0].strip("\"'") not in _CHEAP
            if values > MAX_VALUES:
                raise too_large("one list", top.lines[0], f"{MAX_VALUES:,} values")
            _take(token, stack, line.number)
            if len(stack) == 1 and isinstance(node := top.items[0], Node):
                if rest := line.text[token.end() :].lstrip(" ,;)"):
                    lines.put_back(Line(line.number, rest))
                return node
        start = 0
    node, closer = stack[-1]
    advice = f"Add the {closer}, or copy the puzzle again."
    raise FormatError(f"A bracket on this line is never closed. {advice}", line=node.line)


def _take(token: re.Match[str], stack: list[tuple[Node, str]], line: int) -> None:
    kind, text = token.lastgroup, token[0]
    node, closer = stack[-1]
    item: Node | str
    if kind == "row":  # the commonest thing by far, so it is read in one step
        item = Node(line, [*text[1:-1].replace(" ", "").split(",")])
    elif kind == "string":
        item = _unescape(text[1:-1][:MAX_LINE])  # a longer one is no board, and costly to split
    elif kind == "word":
        item = text
    elif kind == "quote":
        raise FormatError(f"A quote on this line is never closed. Add the {text}.", line=line)
    elif text in _PAIRS:
        if len(stack) > MAX_DEPTH:
            raise FormatError(
                f"Brackets are nested over the limit of {MAX_DEPTH} deep. "
                "Give the puzzles as a plain list.",
                line=line,
            )
        item = Node(line)
        stack.append((item, _PAIRS[text]))
    else:
        if text == closer:
            stack.pop()
            parent = stack[-1][0]
            if closer == ")" and len(node.items) == 1 and len(stack) > 1:  # np.int64(5) is 5
                parent.items[-1] = node.items[0]
        elif text in _PAIRS.values():
            raise FormatError(
                f"This {text} does not match the bracket that opens on line {node.line}. "
                f"Add the missing {closer}.",
                line=line,
            )
        elif text in (":", "=") and node.items:
            node.lines.pop()
            key = node.items.pop()
            node.keys[len(node.items)] = key if isinstance(key, str) else ""
        return
    node.items.append(item)
    node.lines.append(line)


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    return plain(re.sub(r"\\(.)", lambda m: "\n" if m[1] in "nrt" else m[1], text))
