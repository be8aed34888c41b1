"""What the class page says to teach: the missed requirements, and the mistakes with examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from sudoku.checking.explain import BORROWED
from sudoku.checking.faults import FAULTY_EXERCISE
from sudoku.classroom.reports.gradebook import VERDICTS, Row

Key = tuple[str, str]  # an exercise, and the name of a requirement or of a mistake


@dataclass
class Tally:
    """Of one lesson."""

    rows: list[Row] = field(default_factory=list)
    missed: Counter[Key] = field(default_factory=Counter)
    mistakes: Counter[Key] = field(default_factory=Counter)
    examples: dict[Key, tuple[str, int]] = field(default_factory=dict)


def tallies(rows: Sequence[Row]) -> dict[str, Tally]:
    """By lesson. An example is the shortest of those with a faulty line, if any has one."""
    names = [set(re.findall(r"[^\W\d_]{3,}", row.person.name.casefold())) for row in rows]
    counts = Counter(word for name in names for word in name)
    common = {word for word in counts if counts[word] > max(2, len(rows) / 2)}  # as in ann_01_board
    found: dict[str, Tally] = defaultdict(Tally)
    for row, name in zip(rows, names, strict=True):
        if row.problem:
            continue
        tally = found[row.lesson]
        tally.rows.append(row)
        for result in (r for r in row.grade.results if not r and r.mistake != FAULTY_EXERCISE):
            missed = [asked for asked, state in result.requirements.items() if state == "missed"]
            tally.missed.update((result.name, m) for m in missed or [VERDICTS[result.status]])
            if result.mistake not in ("", BORROWED):  # that one is a fact, for the teacher alone
                tally.mistakes[key := (result.name, result.mistake)] += 1
                new = row.grade.examples.get(result.name, ("", 0))
                if new[0] and not _has_name(new[0].casefold(), name - common):
                    old = tally.examples.get(key, new)
                    tally.examples[key] = min(old, new, key=lambda e: (not e[1], len(e[0])))
    return found


def _has_name(code: str, name: Set[str]) -> bool:
    """A download may join the words of a name, as in leeann."""
    words = tuple(re.findall(r"[^\W\d_]{3,}", code))
    return any(part in code or part.startswith(words) or part.endswith(words) for part in name)
