"""Who sits the quiz on their own code, and in what order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports.matching import Match, Matcher
from sudoku.classroom.reports.roster import Roster, squeezed
from sudoku.classroom.reports.student_names import Names


@dataclass(frozen=True)
class Seat:
    student: str
    section: str = ""
    hand_in: int | None = None  # its position in the download
    label: str = ""  # what a marks file calls that hand-in
    doubt: str = ""  # why the hand-in has no place in the roster


def seats(people: Sequence[Person], roster: Roster | None) -> list[Seat]:
    """The roster's students by section and name, and then the hand-ins that are not theirs."""
    matches = Matcher(roster).match(people) if roster else [Match()] * len(people)
    names, listed, others = Names(people, matches, roster), [], []
    owners = {row: who for who, match in enumerate(matches) for row in match.places}
    for row, number in roster.students.items() if roster else ():
        assert roster
        name, who, label = roster.name(row), owners.get(row), ""
        number = number or next((text for text in roster.identifiers(row) if text != name), "")
        if who is not None and len(matches[who].places) > 1:
            label = roster.cell(row, "group")
        elif who is not None:
            label = next(
                (t for t in (name, number) if names.fitting(t) == {who}), names.labels[who]
            )
        listed.append(Seat(_in_full(name, number), roster.section(row), who, label))
    for who, (person, match) in enumerate(zip(people, matches, strict=True)):
        if not match.places:
            doubt = " ".join(flag.reason for flag in match.flags)
            others.append(Seat(_in_full(person.name, person.id), "", who, names.labels[who], doubt))
    return sorted(listed, key=lambda seat: (_words(seat.section), _words(seat.student))) + others


def _in_full(name: str, number: str) -> str:
    return f"{name} ({number})" if number else name


def _words(text: str) -> list[str]:
    """For sorting: section 2 comes before section 10, and Émile before Fay."""
    return [w.zfill(12) if w.isdigit() else squeezed(w) for w in re.split(r"(\d+|[\s,]+)", text)]
