"""Find the student whom a teacher means, by any name, number or login that is theirs alone."""

import difflib
import re
from collections import defaultdict
from collections.abc import Sequence

from sudoku.classroom.intake.systems import Person
from sudoku.classroom.reports.matching import Match, spellings
from sudoku.classroom.reports.roster import Roster, squeezed
from sudoku.errors import SudokuError


class Names:
    """A hand-in is known by its position. After those come the rest of the roster's students."""

    def __init__(self, people: Sequence[Person], matches: Sequence[Match], roster: Roster | None):
        self.labels = [person.name for person in people]  # each fits that hand-in alone
        self.hand_ins = len(people)
        self.groups: dict[int, int] = {}  # a member -> their group's hand-in
        self._known: dict[str, set[int]] = defaultdict(set)
        for i, (person, match) in enumerate(zip(people, matches, strict=True)):
            own_id = person.id if len(match.places) < 2 else ""  # a group has one member's
            self._add(i, person.name, own_id)
        owners = {place: i for i, match in enumerate(matches) for place in match.places}
        for row, number in roster.students.items() if roster else ():
            assert roster
            who = owners.get(row)
            if who is None or len(matches[who].places) > 1:
                if who is not None:
                    self.groups[len(self.labels)] = who
                who = len(self.labels)
                self.labels.append(roster.name(row))
            self._add(who, number, roster.name(row), *roster.identifiers(row))
        self._own = [person.name for person in people]
        for i, person in enumerate(people):
            in_full = f"{person.name} ({person.id or 'hand-in'})"
            self._known[f"={in_full.casefold()}"].add(i)
            if self.fitting(person.name) != {i}:
                self.labels[i] = in_full

    def _add(self, who: int, *texts: str) -> None:
        for key in (key for text in texts for key in spellings(text) if key.strip("=")):
            self._known[key].add(who)

    def fitting(self, name: str) -> set[int]:
        name = re.sub(r"(?<=\d)[.,]00?$", "", name)  # a spreadsheet's 101.0 is not student 1010
        return self._known.get(f"={name.casefold()}") or self._known.get(squeezed(name), set())

    def find(self, name: str, suggest: bool = True, is_label: bool = False) -> int | None:
        """The position of their hand-in, or None for a student in the roster who has none.

        To `suggest` the nearest name in an error takes a search of the whole class. A name that
        `is_label` fitted one hand-in alone when we wrote it, and still means the one of that name.
        """
        found = sorted(self.fitting(name))
        if is_label and len(found) > 1 and self._own.count(name) == 1:
            return self._own.index(name)
        if len(found) > 1:
            listed = "; ".join(self.labels[who] for who in found)
            raise SudokuError(f"“{name}” fits several students: {listed}. Use a number or a login.")
        if not found:
            near = difflib.get_close_matches(name, self.labels, n=1) if suggest else []
            advice = f"Did you mean “{near[0]}”?" if near else "Use a name from grades.csv."
            if "?" in name:
                advice += " Excel saves some letters as ?, unless you choose CSV UTF-8."
            raise SudokuError(f"No student is called “{name}”. {advice}")
        if found[0] in self.groups:
            group = self.labels[self.groups[found[0]]]
            raise SudokuError(f"“{name}” is in a group, which has one mark. Write “{group}”.")
        return found[0] if found[0] < self.hand_ins else None
