"""Which lines may be skipped. Whatever is not recognised here must be read, or is an error."""

import re
from collections.abc import Sequence

from sudoku.formats.cells import clean_share
from sudoku.geometry import BOX_SHAPES

NUMBERED = re.compile(r"[A-Za-z][A-Za-z_ ]*(\d\d?)")  # a column's name, such as c1

_NO_CELLS = re.compile(r"""[-=+*|_~#:;,!/\\'"`^<>\[\](){}\s]*""")
_DOTTED_RULE = re.compile(r"[-=+|:.'\s]*")
_DATE = re.compile(
    r"(?:(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)\d\d"
    r"|\d\d?/\d\d?/\d\d|\d\d?:\d\d|20[0-3]\d(?:0[1-9]|1[0-2])[0-3]\d)(?![\d.])"
)
_NUMBER = re.compile(r"[#A-Z]? ?(\d{1,7})(?:\.|[ /]\d\d?| ?[x×] ?\d\d?)?")
_WORD = re.compile(r"[^\W\d_]{2,}|(?<=\d)(?: ?s\b|%\Z)|[\u3040-\ud7ff]")
_CELLS = re.compile(r"[A-GX]+|[a-gx]+|(?i:null|none|nan?|nil)|([a-zA-Z])\1+")
_PLAIN_TITLE = re.compile(r"[\s#\"]*[A-Z][a-z]{3}(?<!None)(?<!Null)|\s*(#|//) +[^\W\d_]{2}")
_EMPTY_FIELD = re.compile(r"^[,;\t]|[,;\t|][ \"]*[,;\t|]|[,;\t]$")
_TOKEN = re.compile(r"""[^\s,;:|"'`=()\[\]{}<>/&“”‘’]+""")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d+", re.IGNORECASE)
_ROW_LABEL = re.compile(r"\A(\W{0,8})(?:row ?|r)(\d\d?)\b", re.IGNORECASE)
_COUNTED = re.compile(r"(\D*)(\d{1,7})(?:\.0|\W)?")

_SOLUTION_NAME = re.compile(r"solution|solved|answer|soln|l(ö|oe)sung|soluc", re.IGNORECASE)
_PUZZLE_NAME = re.compile(
    r"(puzzle|quiz(ze)?|question|problem|given|board|grid|sudoku|mission)s?[ _]?(string|data|\d+)?",
    re.IGNORECASE,
)
_WORKING_NAME = re.compile(
    r"state|pencil[ _]?marks?|colou?rs?|candidates|notes|progress|history|moves", re.IGNORECASE
)


def names_puzzle(name: str) -> bool:
    """True for a column or key such as "quizzes"."""
    return bool(_PUZZLE_NAME.fullmatch(name.strip()))


def names_solution(name: str) -> bool:
    """True for a column or key such as "solutions"."""
    return bool(_SOLUTION_NAME.search(name)) and "unsolved" not in name.lower()


def names_working(name: str) -> bool:
    """True for a section or key that holds a player's working, which only looks like a board."""
    return bool(_WORKING_NAME.fullmatch(name))


def tokens(text: str) -> list[str]:
    """The pieces of a line, between its spaces, separators, quotes and brackets."""
    return _TOKEN.findall(text)


def short_label(text: str) -> str:
    """The line with "Row 3" as "r3", which is one piece and no word."""
    return _ROW_LABEL.sub(r"\1r\2", text)


def is_gap(text: str) -> bool:
    """True for an empty line or a border. A row of dashes or of empty fields also looks so."""
    return bool(_NO_CELLS.fullmatch(text) or ("--" in text and _DOTTED_RULE.fullmatch(text)))


def has_word(text: str) -> bool:
    """True when some letters cannot be a 16x16's digits, blanks, or one repeated slip."""
    return _before_words(text) != text


def _before_words(text: str) -> str:
    words = (word for word in _WORD.finditer(text) if not _CELLS.fullmatch(word[0]))
    return next((text[: word.start()] for word in words), text)


def is_plain_title(text: str) -> bool:
    """True for "Grid00001" or "# by Ann", which are never taken for a row with bad data."""
    return bool(_PLAIN_TITLE.match(text)) and is_title(text)


def is_title(text: str) -> bool:
    """True for a line that may be skipped, unless it turns out to be a row with bad data."""
    return is_comment(text) or is_prose(text) or is_heading(text)


def is_number(text: str, following: str = "") -> bool:
    """True for a line such as "12.", "-- 3 --" or "9x9", unless it may be a row like the next."""
    number = _NUMBER.fullmatch(re.sub(r"[^\w\0-\xff]", "", text).strip(' \t-=*~()[]:,;"'))
    is_sheet_row = len(re.findall("[,;\t|]", text)) > 2 and _EMPTY_FIELD.search(following)
    is_sparse_row = len(text) in BOX_SHAPES and text != text.strip()
    is_like_next = len(text) == len(following) > 3 and re.fullmatch(r" *[\d.-]+", text)
    return bool(number) and not (is_sheet_row or is_sparse_row or is_like_next)


def is_comment(text: str) -> bool:
    """True after # or //, unless the # may be bad data in the first cell of a row or puzzle."""
    text = text.strip()
    if not text.startswith("#"):
        return text.startswith(("//", "% ", "; ", "/*"))
    if re.match(r"#[,;]|#\d{1,7}[^\w.]+[\dA-G.]{16}", text):  # a field, or a puzzle's id
        return False
    rest = text.split()[0][1:]
    if len(rest) < 7 or has_word(rest) or _DATE.match(rest) or re.fullmatch("[A-Z].{,14}", rest):
        return True  # the last is SudoCue's "#B01-02-2020"
    return clean_share(rest) <= 0.5 or len(rest) in (9, 16, 36, 81, 256)


def is_cut(token: str, longer_than: int = 20) -> bool:
    """True for what seems to be a one-line puzzle, or what is left of one."""
    if _ROUNDED.fullmatch(token):
        return True
    if len(token) <= longer_than and not (len(token) >= 8 and ".." in token):
        return False
    if len(token) >= 70 and token.isalnum() and not re.fullmatch("[0-9a-fA-F]+", token):
        return len(token) in (80, 81, 82)
    is_hash = len(token) <= 64 and re.fullmatch(r"(?:[0-9-]*[a-fA-F]){2}[0-9a-fA-F-]*", token)
    is_decimal = len(token) < 30 and re.fullmatch(r"\d{1,4}\.\d+", token)
    if is_hash or is_decimal or _DATE.match(token):
        return False
    if re.fullmatch(r"\D*|\D*[A-Za-z]\D*\d{1,12}(\.\d{1,9})?", token):  # such as Givens.......30
        return False
    return clean_share(token) >= 0.75


def is_prose(text: str) -> bool:
    """True for a title, a statistic or a sentence: words, with no row or puzzle among them."""
    text = short_label(text.strip())
    pieces = tokens(text)
    if any(map(is_cut, pieces)) or re.match(r"\W*r\d\d?\b\W+[\d._]", text):
        return False
    cells = [piece for piece in pieces if re.fullmatch(r"[\d._]+", piece)]
    if sum(len(piece) for piece in cells if len(piece) in (1, 9)) >= 30:
        return False
    if _DATE.match(text.lstrip('"([-=* ')):
        return True
    if (before := _before_words(text)) == text:
        return not re.search(r"[\d.]", text) and len(re.findall(r"\w", text)) <= 3
    # Words that come after a row's worth of cells are a slip in that row, or a note on it.
    if re.fullmatch(r"\W*(\d{1,3}(,\d{3})+|\d{1,7}|\d{1,4}\.\d+) ", before):  # 41,680 grids
        return True
    return len(re.findall(r"[\d.]", before)) < 7 and ".." not in before


def counts_up(labels: Sequence[str]) -> bool:
    """True for labels such as 1, 2, 3 or c1, c2, c3 or A, B, C."""
    letters = "".join(label.rstrip(":.)") for label in labels).upper()
    if len(letters) == len(labels) and letters.isalpha():
        return any(run.startswith(letters) for run in ("ABCDEFGHIJKLMNOP", "ABCDEFGHJKLMNOPQ"))
    found = [match for label in labels if (match := _COUNTED.fullmatch(label))]
    steps = {(match[1], int(match[2]) - index) for index, match in enumerate(found)}
    return len(found) == len(labels) and len(steps) == 1


def is_heading(text: str) -> bool:
    """True for a line that counts or numbers the columns, perhaps after a label for the corner."""
    pieces = tokens(text[:2000])
    for labels in (pieces[1:], pieces, [] if text.isdigit() else list("".join(pieces))):
        is_width = len(labels) in BOX_SHAPES or len(labels) >= 36
        if is_width and counts_up(labels) and not re.match("[2-9]", labels[0]):
            return True
    return len(pieces) > 3 and all(map(NUMBERED.fullmatch, pieces[1:]))


def has_corner(heading: str, size: int) -> bool:
    """True when a heading has a place above an index column, before its labels."""
    names = tokens(heading)
    is_plain = counts_up(names) and len(names) == size and heading[0] not in ",;\t"
    return len(names) >= size - 1 and not is_plain
