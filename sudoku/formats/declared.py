"""A file that says that it has other rules is read only by a caller who names the same rules.

A word alone declares nothing. It has to be a setting, or the whole of a title.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sudoku.board.rule_set import is_connected
from sudoku.errors import FormatError
from sudoku.formats.options import Options
from sudoku.geometry import positions, units

_OFFERED = {  # our name for a rule, and what files call it
    "diagonals": r"diagonals?(?![+-](?!\w))|x[ _-]?sudoku|sudoku[ _-]?x",
    "windows": r"windows|windoku|hyper",
    "knight": r"(?:anti[ _-]?)?knights?",
    "king": r"(?:anti[ _-]?)?kings?",
}
_OTHERS = (
    r"jigsaw(?::[\w-]+)?|irregular|squiggly|nonomino|extra[ _-]?regions?|killer"
    r"|(?:killer[ _-]?)?cages?|thermo(?:meter)?s?|arrows?|sandwich(?:sum)?|kropki|samurai|asterisk"
    r"|(?:non[ _-]?)?consecutive|disjoint(?:[ _-]?groups)?|girandola|diagonal[+-]"
)
_RULE = rf"(?:{'|'.join(_OFFERED.values())}|{_OTHERS})"
_WORD = re.compile(rf"(?<![a-z]){_RULE}(?![a-z])|(?<![a-z]){_RULE}(?=sudoku)", re.IGNORECASE)
_DECLARATION = re.compile(
    rf"""(?:^|[#,;\t|<>"'{{\[(]|[\d.]{{16}}\ ) [-=*/%\ ]{{0,9}}
    (?: (?:(?:puzzle|game|sudoku|extra)[ _-]?)?  # rules: diagonals, "type": "killer"
        (?:(?P<sure>rules|variant)|rule|ruleset|variants|variation|type|kind|mode|constraints?)
        ["']?\ *[:=>]\s*
        (?P<value> \[[^\]]{{0,2000}} | "[^"\n]{{0,2000}} | '[^'\n]{{0,2000}} | [^\n#<"]{{0,2000}} )
      | (?:(?:is|has|use|main)[ _-]?)? (?P<flag>{_RULE}|regions) ["']?\ *[:=>]\s*["']?  # king: on
        (?: (?:true|yes|on|1)\ *(?:$|[^\w\ .]) | [\[{{]\s*[^\]}}\s] | \w{{16}} )
      | (?:(?<=\#)[DC]\ ?)?  # SudoCue's description or comment
        (?P<title> {_RULE}[ _-]?sudokus? | windoku | x[ _-]?sudoku | sudoku[ _-]?x
          | (?<=\[)(?:regions|cages|jigsaw)(?=\]) )
        (?:\ puzzles?)? (?:\ (?:no\.\ ?)?\d+)? \ * (?=$|[#,;\t|<"'\](:=*]|-[-\ ])
    ) | /(?P<link>{_RULE})\w*\.(?:aspx|html?)\?""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_NAME = re.compile(  # one word that stands for rules which we do not know
    r"(?!classic|standard|normal|regular|usual|vanilla|basic|plain|default|original|traditional"
    r"|sudoku$|none|null|false|easy|medium|hard|expert)[a-z][\w-]{3,40}",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[A-Za-z]{4,40}")
_TELLING = re.compile(rf"{_RULE}|sudoku|rules|variant|region", re.IGNORECASE)
# Solo's game ids and saved games, and the killer and jigsaw strings of SumoCue and its kin.
_CODE = re.compile(
    r"\s*(?:C?PARAMS *:\d+:)?(?:\dx\d|\d\d?(?=j))(?P<solo>[jxk]+)\w*(?:[:#][\w,]{12}|$)"
    r"|\s*(?:3x3:d?:k:|SumoCueV1)"
)
_SOLO = {"x": "diagonals", "j": "jigsaw", "k": "killer"}
_MAP_BESIDE = re.compile(r"(?<![\d.])[\d.]{81}\W{0,3}(?=\w{0,8}?(\w)\1)(?P<map>\w{81})(?!\w)")


def check(text: str, line: int, options: Options) -> None:
    """Refuse text, which starts on this line, if it declares rules that the caller did not name."""
    if len(text) <= 81 and not text.strip(".0123456789"):  # most lines of a long file
        return
    if code := _CODE.match(text):
        names = ",".join(_SOLO[letter] for letter in code["solo"] or "") or "killer or jigsaw"
        raise FormatError(
            f"This is another program's code for a puzzle with other rules ({names}), which "
            "cannot be read. Write its cells as rows, and give its rules separately.",
            line=line,
        )
    for start, names in _declarations(text):
        if not set(names.split(",")) <= options.rule_names:
            raise FormatError(_refusal(names), line=line + text.count("\n", 0, start))


def check_fields(names: Sequence[str], values: Sequence[str], line: int, options: Options) -> None:
    """In a table, a column's name and a record's field may together be a setting."""
    for name, value in zip(names, values, strict=False):
        if _may_be_setting(name):
            check(f"{name}: {value}", line, options)


@lru_cache
def _may_be_setting(name: str) -> bool:
    return bool(_DECLARATION.match(f"{name}: true"))


def _declarations(text: str) -> Iterator[tuple[int, str]]:
    """Where each one is, and the names of its rules with commas between."""
    if 161 < len(text) < 400 and (beside := _MAP_BESIDE.search(text)) and _is_jigsaw(beside["map"]):
        yield beside.start(), "jigsaw"
    # Every declaration has a telling word, so most text is spared the slower search.
    if _TELLING.search(" ".join(set(_LETTERS.findall(text)))):
        for found in _DECLARATION.finditer(text):
            said = found[found.lastgroup or 0].strip("\"' ,")
            words = _WORD.findall(said)
            is_name = found["sure"] and _NAME.fullmatch(said)
            if not words and (is_name or found.lastgroup != "value"):
                words = [said]
            if words:
                yield found.end(), ",".join(dict.fromkeys(map(_our_name, words)))


def _our_name(word: str) -> str:
    ours = (name for name, said in _OFFERED.items() if re.fullmatch(said, word, re.IGNORECASE))
    kind, colon, seed = word.partition(":")
    return next(ours, kind.lower() + colon + seed)


def _is_jigsaw(signs: str) -> bool:
    """True when the 81 signs cut a board into nine regions, which are not the usual ones."""
    cells = list(zip(positions(), signs, strict=True))
    regions = {tuple(cell for cell, its in cells if its == sign) for sign in set(signs)}
    is_map = all(len(region) == 9 and is_connected(region) for region in regions)
    return is_map and not regions <= {unit.cells for unit in units()}


def _refusal(names: str) -> str:
    if all(name in _OFFERED or name.startswith("jigsaw:") for name in names.split(",")):
        remedy = f'Read it with --rules {names} (in Python, rules=variants.named("{names}")).'
    else:
        remedy = "They cannot be read from a file."
    return (
        f"This declares other rules than the classic ones: {names}. {remedy} "
        "If the puzzle is a classic one, delete the declaration."
    )
